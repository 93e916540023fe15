//! Edits to the examples, and a set of them that was seen to change the fill.

use alloc::vec::Vec;

use super::Changes;
use crate::grammar::{Cell, Cells};
use crate::message::Message;
use crate::space::{Choice, Program, Record};

/// What an [`Edit`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum EditKind {
    /// It gives an example another output.
    Output = 1,
    /// It gives an example other inputs.
    Inputs = 2,
    /// It removes an example.
    Deletion = 3,
    /// It adds an example on a row that had none.
    Insertion = 4,
}

/// An edit to one row's example. It is only ever tried on a copy of the session.
#[derive(Clone, Debug)]
pub struct Edit {
    pub(crate) kind: EditKind,
    pub(crate) record: Record,
    output: Choice,
}

impl PartialEq for Edit {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.record, self.output().text)
            == (other.kind, &other.record, other.output().text)
    }
}

impl Edit {
    pub(super) fn new(kind: EditKind, record: Record, output: Cell<'_>) -> Self {
        Self { kind, record, output: Choice::of(output) }
    }

    /// What it does.
    pub fn kind(&self) -> EditKind {
        self.kind
    }

    /// The host's id for the row.
    pub fn row(&self) -> u64 {
        self.record.id
    }

    /// The row's input cells after the edit, from the left.
    pub fn inputs(&self) -> &Cells {
        &self.record.cells
    }

    /// The example's output after the edit, or the one that a deletion removes.
    pub fn output(&self) -> Cell<'_> {
        self.output.value()
    }

    /// The edit in words.
    pub fn message(&self) -> Message {
        let about = |code, english| Message::new(code, english).with(self.row());
        let output = self.output().text;
        match self.kind {
            EditKind::Output => {
                about("edit-output", "retype the example in row {} as \"{}\"").with(output)
            }
            EditKind::Inputs => {
                let inputs: Vec<_> = self.inputs().iter().map(|cell| cell.text).collect();
                about("edit-inputs", "change the inputs of row {} to \"{}\"")
                    .with(inputs.join("\", \""))
            }
            EditKind::Deletion => about("edit-deletion", "remove the example in row {}"),
            EditKind::Insertion => {
                about("edit-insertion", "add an example in row {}, \"{}\"").with(output)
            }
        }
    }
}

/// Edits that change the fill. This is no forecast: they were made, and the column filled again.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(super) edits: Vec<Edit>,
    pub(super) program: Program,
    pub(super) changes: Changes,
}

impl Finding {
    /// The edits, each on a row of its own, in the order of the table.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The program that then fills the column.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The cells that change, not counting those in the edited rows. There is at least one.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// The finding in words.
    pub fn message(&self) -> Message {
        let english = "editing {} of the examples would change {} of the filled cells";
        Message::new("finding", english).with(self.edits.len()).with(self.changes.count())
    }
}
