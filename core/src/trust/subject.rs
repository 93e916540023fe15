//! A fill under examination, and the one way of trying edits on it.

use alloc::vec::Vec;

use super::{Changes, Edit, EditKind, Finding, OpenRows, is_fatal, metered};
use crate::budget::{Budget, Poll};
use crate::error::Error;
use crate::grammar::{Cells, Example, Task, Unbound};
use crate::learn::{Lesson, Options};
use crate::order::Ordered;
use crate::space::{Program, Record};

/// How much of the table a run looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The rows that the fill was learned on.
    Sample,
    /// All of it, exactly as a fill would.
    Table,
}

/// Makes some edits on a copy of the examples, and gives the program that then fills the column.
pub(crate) type Refill<'a> = &'a dyn Fn(&[&Edit], Reach, Poll<'_>) -> Result<Program, Error>;

pub(crate) struct Subject<'a> {
    pub(crate) task: Task<'a>,
    /// The task's rows.
    pub(crate) records: &'a [Record],
    pub(crate) options: &'a Options,
    pub(crate) lesson: &'a Lesson,
    /// The hypothesis of `lesson` that won.
    pub(crate) winner: usize,
    /// The program that filled the column, and its cell for every row of the table.
    pub(crate) program: &'a Program,
    pub(crate) filled: &'a Cells,
    pub(crate) open: &'a OpenRows<'a>,
    pub(crate) refill: Refill<'a>,
    /// A vote looks at the whole table, whatever the reach.
    pub(crate) is_vote: bool,
}

impl Subject<'_> {
    /// The indices of the task's rows that have no example.
    pub(super) fn open_in_sample(&self) -> impl Iterator<Item = usize> + Clone {
        let examples = self.task.examples;
        (0..self.records.len())
            .filter(|row| examples.binary_search_by_key(row, |example| example.row).is_err())
    }

    /// The examples that may be edited: a person has vouched for the others.
    pub(super) fn editable(&self) -> impl Iterator<Item = &Example<'_>> + Clone {
        self.task.examples.iter().filter(|example| !example.confirmed)
    }

    pub(super) fn changes(
        &self,
        program: &Program,
        edits: &[&Edit],
        account: &mut Budget<'_>,
    ) -> Result<Changes, Unbound> {
        let insertions = edits.iter().filter(|edit| edit.kind == EditKind::Insertion);
        let typed: Vec<_> = insertions.map(|edit| edit.row()).collect();
        let rows = self.open.iter().filter(|(_, row)| !typed.contains(&row.id()));
        Changes::between(self.filled, program, rows, account)
    }

    /// Learns again with `edits` made. Edits that leave no program are no finding: the host hears
    /// of that at once, and the danger is a fill that changes in silence.
    pub(super) fn try_edits(
        &self,
        edits: &[&Edit],
        account: &mut Budget<'_>,
    ) -> Result<Option<Finding>, Unbound> {
        // A pass over a large table costs far more than a search, so the sample goes first.
        let on_sample = self.refill(edits, Reach::Sample, account)?;
        let mut program = on_sample.filter(|other| other.save() != self.program.save());
        if program.is_some() && !self.is_vote && self.open_in_sample().count() < self.open.len() {
            program = self.refill(edits, Reach::Table, account)?;
        }
        let Some(program) = program else { return Ok(None) };
        let changes = self.changes(&program, edits, account)?;
        let mut edits: Vec<_> = edits.iter().map(|&edit| edit.clone()).collect();
        edits.order_by_key(|edit| edit.record.position);
        Ok((changes.count() > 0).then_some(Finding { edits, program, changes }))
    }

    fn refill(
        &self,
        edits: &[&Edit],
        reach: Reach,
        account: &mut Budget<'_>,
    ) -> Result<Option<Program>, Unbound> {
        let program = metered(account, |poll| (self.refill)(edits, reach, poll));
        // What a cancelled search had found so far is not what a fill would give.
        account.charge(self.records.len())?;
        match program {
            Err(error) if is_fatal(&error) => Err(error.into()),
            program => Ok(program.ok()),
        }
    }
}
