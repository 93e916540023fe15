//! The rows of a task, as the operators see them during a search. A key is a source's index.

use super::Source;
use crate::grammar::{Cell, Task};
use crate::languages::sheet::quantity::value::{Inputs, Key};

#[derive(Clone, Copy)]
pub(super) struct Table<'s> {
    pub(super) task: Task<'s>,
    pub(super) sources: &'s [Source<'s>],
}

impl<'s> Table<'s> {
    pub(super) fn row(self, index: usize) -> TableRow<'s> {
        TableRow { table: self, index }
    }

    /// Enough rows to judge an expression by.
    pub(super) fn sample(self) -> impl Iterator<Item = TableRow<'s>> {
        let len = self.task.rows.len();
        (0..len).step_by(len / 32 + 1).map(move |index| self.row(index))
    }
}

pub(super) struct TableRow<'s> {
    table: Table<'s>,
    index: usize,
}

impl Inputs for TableRow<'_> {
    fn cell(&self, key: Key) -> Cell<'_> {
        self.table.sources[key].cells.get(self.index).copied().unwrap_or(Cell::ERROR)
    }

    fn position(&self) -> u64 {
        self.table.task.rows.row(self.index).position()
    }
}
