//! Edits to the examples, and the cells that they change.

use core::ptr::null;

use engine::{Change, Changes, Edit, EditKind, Finding};

use self::lw_edit_kind::*;
use crate::boundary::{Outcome, Parts};
use crate::cell::lw_cell;
use crate::message::lw_message;
use crate::program::lw_rule;

/// What an edit does. Each is a bit of its own, so that a set of them is their sum.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_edit_kind {
    /// It gives an example another output.
    LW_EDIT_OUTPUT = 1,
    /// It gives an example other inputs.
    LW_EDIT_INPUTS = 2,
    /// It removes an example.
    LW_EDIT_DELETION = 4,
    /// It adds an example on a row that had none.
    LW_EDIT_INSERTION = 8,
}

/// An edit to one row's example. It is only ever tried on a copy of the session.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_edit {
    kind: lw_edit_kind,
    /// The id of the row.
    id: u64,
    /// Its input cells after the edit, from the left.
    inputs: *const lw_cell,
    input_count: usize,
    /// The example's output after the edit, or the one that a deletion removes.
    output: lw_cell,
    /// The edit in words.
    message: *const lw_message,
}

impl lw_edit {
    pub(crate) fn new(edit: &Edit, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            kind: match edit.kind() {
                EditKind::Output => LW_EDIT_OUTPUT,
                EditKind::Inputs => LW_EDIT_INPUTS,
                EditKind::Deletion => LW_EDIT_DELETION,
                EditKind::Insertion => LW_EDIT_INSERTION,
            },
            id: edit.row(),
            inputs: parts.array(edit.inputs().iter(), |cell| lw_cell::copy(cell, parts))?,
            input_count: edit.inputs().len(),
            output: lw_cell::copy(edit.output(), parts)?,
            message: lw_message::optional(Some(edit.message()), parts)?,
        })
    }
}

/// One filled cell that would be different. An error cell stands for no value.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_change {
    /// The id of its row.
    id: u64,
    before: lw_cell,
    after: lw_cell,
    /// The change in words.
    message: *const lw_message,
}

/// The filled cells that would be different.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_changes {
    /// How many there are in the whole table.
    total: usize,
    /// The first 64 at most, in the order of the table.
    listed: *const lw_change,
    listed_count: usize,
}

impl lw_changes {
    pub(crate) fn new(changes: &Changes, parts: &Parts) -> Outcome<Self> {
        let copy = |change: &Change| {
            Ok(lw_change {
                id: change.row(),
                before: lw_cell::copy(change.before(), parts)?,
                after: lw_cell::copy(change.after(), parts)?,
                message: lw_message::optional(Some(change.message()), parts)?,
            })
        };
        let listed = parts.array(changes.listed(), copy)?;
        Ok(Self { total: changes.count(), listed, listed_count: changes.listed().len() })
    }
}

/// Edits that change the fill. This is no forecast: they were made, and the column filled again.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_finding {
    /// Each on a row of its own, in the order of the table.
    edits: *const lw_edit,
    edit_count: usize,
    /// What then fills the column.
    rule: lw_rule,
    /// The cells that change, not counting those in the edited rows.
    changes: lw_changes,
    /// The finding in words.
    message: *const lw_message,
}

impl lw_finding {
    /// Copies a finding into a record, or gives null.
    pub(crate) fn optional(finding: Option<&Finding>, parts: &Parts) -> Outcome<*const Self> {
        let Some(finding) = finding else { return Ok(null()) };
        parts.one(Self {
            edits: parts.array(finding.edits(), |edit| lw_edit::new(edit, parts))?,
            edit_count: finding.edits().len(),
            rule: lw_rule::new(Some(finding.program()), parts)?,
            changes: lw_changes::new(finding.changes(), parts)?,
            message: lw_message::optional(Some(finding.message()), parts)?,
        })
    }
}
