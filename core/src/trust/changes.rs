//! The rows to fill, and how another program would fill them differently.

use alloc::vec::Vec;

use bumpalo::Bump;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::grammar::{Batch, Cell, Cells, Row, Unbound};
use crate::message::Message;
use crate::space::{Choice, Program};

/// The rows of a table that have no example. There is at least one.
pub(crate) struct OpenRows<'a> {
    table: &'a Batch<'a>,
    indices: Vec<usize>,
}

impl<'a> OpenRows<'a> {
    pub(crate) fn of(table: &'a Batch<'a>, is_open: impl Fn(Row) -> bool) -> Result<Self, Error> {
        let mut indices = Vec::new();
        indices.try_reserve_exact(table.len())?;
        indices.extend((0..table.len()).filter(|&index| is_open(table.row(index))));
        if indices.is_empty() {
            let english = "every row has an example, so there is no filled cell to examine; \
                           leave some rows to be filled";
            return Err(Error::new(ErrorKind::Invalid, Message::new("no-rows-to-fill", english)));
        }
        Ok(Self { table, indices })
    }

    pub(super) fn len(&self) -> usize {
        self.indices.len()
    }

    /// Each with its index in the table.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Row<'a>)> {
        self.indices.iter().map(|&index| (index, self.table.row(index)))
    }
}

/// Runs programs a row at a time, and charges for it.
#[derive(Default)]
pub(super) struct Evaluator {
    scratch: Bump,
    output: Cells,
}

impl Evaluator {
    pub(super) fn run(
        &mut self,
        program: &Program,
        row: Row<'_>,
        account: &mut Budget<'_>,
    ) -> Result<Cell<'_>, Unbound> {
        self.output.clear();
        program.run(row, &mut self.scratch, &mut self.output)?;
        let output = self.output.get(0);
        let bytes = output.text.len() + row.cells().map(|cell| cell.text.len()).sum::<usize>();
        account.charge(8 + bytes / 8)?;
        Ok(output)
    }
}

/// The filled cells that would be different.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    count: usize,
    listed: Vec<Change>,
}

impl Changes {
    const MAX_LISTED: usize = 64;

    /// Where `program` departs from `filled`, which has a cell for every row of the table.
    pub(super) fn between<'a>(
        filled: &Cells,
        program: &Program,
        rows: impl Iterator<Item = (usize, Row<'a>)>,
        account: &mut Budget<'_>,
    ) -> Result<Self, Unbound> {
        let (mut changes, mut evaluator) = (Self::default(), Evaluator::default());
        for (index, row) in rows {
            let (before, after) = (filled.get(index), evaluator.run(program, row, account)?);
            if before.has_same_value(after) {
                continue;
            }
            changes.count += 1;
            if changes.count <= Self::MAX_LISTED {
                account.charge_bytes(before.text.len() + after.text.len())?;
                let (before, after) = (Choice::of(before), Choice::of(after));
                changes.listed.push(Change { row: row.id(), before, after });
            }
        }
        Ok(changes)
    }

    /// How many there are in the whole table.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The first 64 at most, in the order of the table. To see them all, apply the other program.
    pub fn listed(&self) -> &[Change] {
        &self.listed
    }
}

/// One filled cell that would be different.
#[derive(Clone, Debug)]
pub struct Change {
    row: u64,
    before: Choice,
    after: Choice,
}

impl Change {
    /// The host's id for its row.
    pub fn row(&self) -> u64 {
        self.row
    }

    /// What it is now: an error cell if it has no value.
    pub fn before(&self) -> Cell<'_> {
        self.before.value()
    }

    /// What it would be: an error cell if it would have no value.
    pub fn after(&self) -> Cell<'_> {
        self.after.value()
    }

    /// The change in words.
    pub fn message(&self) -> Message {
        let shown = |cell: Cell<'_>| match cell.value() {
            Some(text) => Message::new("cell-value", "\"{}\"").with(text),
            None => Message::new("cell-no-value", "no value"),
        };
        let message = Message::new("change", "row {} would have {} instead of {}").with(self.row);
        message.with_phrase(shown(self.after())).with_phrase(shown(self.before()))
    }
}
