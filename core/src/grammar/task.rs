//! What one run learns from.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Batch, Cell, Language, RowSet};

/// A sample of rows, some of which have an example. The others are evidence too: they tell apart
/// the programs that fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task<'a> {
    pub(crate) rows: &'a Batch<'a>,
    /// At least one, each on a row of its own.
    pub(crate) examples: &'a [Example<'a>],
    /// The names of the input columns; empty if the host gave none.
    pub(crate) headers: &'a [String],
    /// The name of the column to fill; empty if the host gave none.
    pub(crate) output_header: &'a str,
    /// Raw replies of a language model.
    pub(crate) proposals: &'a [String],
    /// Parts of programs that served earlier tasks, as s-expressions.
    pub(crate) fragments: &'a [String],
    /// What some steps on the way to the output may give, in order. None is empty.
    pub(crate) subgoals: &'a [Vec<Example<'a>>],
}

impl Task<'_> {
    /// Whether blank is an input like any other, or an example gives a blank row a value.
    pub(crate) fn fills_blank_rows(&self, language: &dyn Language) -> bool {
        let mut valued = self.examples.iter().filter(|example| !example.output.text.is_empty());
        language.reads_blank_rows()
            || valued.any(|example| self.rows.row(example.row).is_blank(self.rows.width()))
    }

    /// The rows that have no example.
    pub(crate) fn open_rows(&self) -> Vec<usize> {
        let mut is_open = alloc::vec![true; self.rows.len()];
        self.examples.iter().for_each(|example| is_open[example.row] = false);
        (0..is_open.len()).filter(|&row| is_open[row]).collect()
    }
}

/// These are for a task that fits a [`RowSet`].
impl Task<'_> {
    pub(crate) fn example_rows(&self) -> RowSet {
        self.examples.iter().map(|example| example.row).collect()
    }

    /// The rows that have no example and are not blank.
    pub(crate) fn evidence_rows(&self) -> RowSet {
        let is_filled = |&row: &usize| {
            self.rows.width() == 0 || self.rows.row(row).cells().any(|cell| !cell.is_empty())
        };
        (0..self.rows.len()).filter(is_filled).collect::<RowSet>() - self.example_rows()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Example<'a> {
    /// An index into the task's rows.
    pub(crate) row: usize,
    pub(crate) output: Cell<'a>,
    /// A person vouched for it, so it is no slip.
    pub(crate) confirmed: bool,
}
