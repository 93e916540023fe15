//! Any program as numbered steps, each with its value on each row.
//!
//! No language takes part: a step is a part of the term that compiles as a program on its own.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::error::Error;
use crate::grammar::{Batch, Cells};
use crate::map::Map;
use crate::message::Message;
use crate::space::Program;
use crate::term::{Term, TermId, Terms, calls};

/// One step of a program, with its values.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) text: String,
    pub(super) values: Cells,
    pub(super) description: Option<Message>,
}

impl Step {
    /// The step as an s-expression. In an explanation, `#1` stands for the first step.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it gives on each row: an error cell where it does not apply.
    pub fn values(&self) -> &Cells {
        &self.values
    }

    /// What it gives in plain words, if its language has them.
    pub fn description(&self) -> Option<&Message> {
        self.description.as_ref()
    }
}

impl Program {
    /// The program as steps, each after those that it reads. The last gives the output, and a
    /// result that is used twice is one step.
    pub fn explain(&self, rows: &Batch<'_>) -> Result<Vec<Step>, Error> {
        self.require_columns(rows)?;
        let (mut steps, mut names) = (Vec::new(), Names::default());
        let mut parts = calls(&self.terms, self.term);
        if parts.is_empty() {
            parts.push(self.term);
        }
        for part in parts {
            let shown = names.show(&self.terms, part)?;
            let Ok(program) = Self::compile(self.layout.clone(), self.terms.clone(), part) else {
                names.known.insert(part, shown);
                continue;
            };
            let (text, mut values) = (names.terms.display(shown).to_string(), Cells::default());
            program.apply(rows, &mut values)?;
            steps.push(Step { text, values, description: program.description() });
            names.known.insert(part, names.terms.symbol(&format!("#{}", steps.len()))?);
        }
        Ok(steps)
    }
}

/// How the parts of a program are shown within later ones: a step by its number.
#[derive(Default)]
struct Names {
    terms: Terms,
    known: Map<TermId, TermId>,
}

impl Names {
    /// A part of `program`, all of whose lists are known.
    fn show(&mut self, program: &Terms, part: TermId) -> Result<TermId, Error> {
        let Term::List(items) = program.get(part) else {
            return Ok(self.terms.add(program.get(part))?);
        };
        let show = |&item| match self.known.get(&item) {
            Some(&known) => Ok(known),
            None => self.terms.add(program.get(item)),
        };
        let items = items.iter().map(show).collect::<Result<Vec<_>, _>>()?;
        Ok(self.terms.add(Term::List(&items))?)
    }
}
