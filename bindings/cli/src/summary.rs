//! What a run did to a table, in a few lines and in bounded memory.

use std::fmt;

use crate::failure::{Result, Status};
use crate::terminal::note;

const MOST_NAMED: usize = 5;

/// Some rows: how many, and the first few. It displays as `rows 3, 7 and 12 more`.
#[derive(Default)]
pub(crate) struct Rows {
    count: usize,
    first: Vec<usize>,
}

impl Rows {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn merge(&mut self, later: Self) {
        self.count += later.count - later.first.len();
        self.extend(later.first);
    }
}

impl Extend<usize> for Rows {
    fn extend<T: IntoIterator<Item = usize>>(&mut self, rows: T) {
        for row in rows {
            self.count += 1;
            if self.first.len() < MOST_NAMED {
                self.first.push(row);
            }
        }
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.first.iter().map(|row| (row + 1).to_string()).collect();
        write!(f, "row{} {}", if self.count == 1 { "" } else { "s" }, numbers.join(", "))?;
        match self.count - self.first.len() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) filled: usize,
    pub(crate) unsure: Rows,
    /// The program does not apply to these.
    pub(crate) left_empty: Rows,
    /// A merged cell hides the one to fill.
    pub(crate) hidden: Rows,
    pub(crate) suspects: Rows,
    pub(crate) guarded: Rows,
}

impl Summary {
    pub(crate) fn merge(&mut self, later: Self) {
        self.filled += later.filled;
        self.unsure.merge(later.unsure);
        self.left_empty.merge(later.left_empty);
        self.hidden.merge(later.hidden);
        self.suspects.merge(later.suspects);
        self.guarded.merge(later.guarded);
    }

    pub(crate) fn print(&self) {
        if self.unsure.count > 0 {
            note(format_args!(
                "Unsure of {}: {}.",
                counted(self.unsure.count, "cell"),
                self.unsure
            ));
        }
        if self.left_empty.count > 0 {
            let (cells, rows) = (counted(self.left_empty.count, "cell"), &self.left_empty);
            note(format_args!("Left {cells} empty, where the rule does not apply: {rows}."));
        }
        if self.hidden.count > 0 {
            note(format_args!("Left {}, where a merged cell hides the one to fill.", self.hidden));
        }
        if self.guarded.count > 0 {
            note(format_args!(
                "Put an apostrophe before text that a spreadsheet would run as a formula: {}.",
                self.guarded
            ));
        }
    }

    /// What `--strict` asks for.
    pub(crate) fn require_certainty(&self) -> Result<()> {
        let kinds = [
            ("unsure of", &self.unsure),
            ("no value for", &self.left_empty),
            ("a likely slip in", &self.suspects),
        ];
        let doubts = kinds
            .iter()
            .filter(|(_, rows)| rows.count > 0)
            .map(|(what, rows)| format!("{what} {rows}"));
        match doubts.collect::<Vec<_>>().join("; ") {
            doubts if doubts.is_empty() => Ok(()),
            doubts => Err(Status::Doubt
                .because(format!("{doubts}; give an example there, or drop `--strict`"))),
        }
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
