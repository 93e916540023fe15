//! Writes a term as the text that the reader takes back.

use core::fmt::{self, Write};

use super::{Term, TermId, Terms};

impl Terms {
    /// The term on one line. A shared subterm is written each time it is used.
    pub(crate) fn display(&self, id: TermId) -> impl fmt::Display {
        Printed { terms: self, id }
    }
}

struct Printed<'a> {
    terms: &'a Terms,
    id: TermId,
}

impl fmt::Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.terms.get(self.id) {
            Term::Symbol(name) => f.write_str(name),
            Term::Text(text) => write!(f, "\"{}\"", text.replace('"', "\"\"")),
            Term::List(items) => {
                f.write_char('(')?;
                for (index, &id) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { " " })?;
                    Printed { terms: self.terms, id }.fmt(f)?;
                }
                f.write_char(')')
            }
        }
    }
}
