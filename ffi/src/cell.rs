//! One cell.

use engine::{Cell, Kind};

use self::lw_kind::*;
use crate::boundary::{Enum, Outcome, Parts};
use crate::text::lw_text;

/// What a cell holds.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_kind {
    /// Nothing.
    LW_KIND_BLANK = 0,
    /// Text, even if it looks like a number: `007` stays `007`.
    LW_KIND_TEXT = 1,
    /// A number.
    LW_KIND_NUMBER = 2,
    /// A date, a time of day or both, as days since the host's epoch.
    LW_KIND_DATE_TIME = 3,
    /// A length of time, in days.
    LW_KIND_DURATION = 4,
    /// True (1) or false (0).
    LW_KIND_BOOLEAN = 5,
    /// As an input, a cell that cannot be read. As an output, the program does not apply.
    LW_KIND_ERROR = 6,
}

/// Each at the index of its discriminant, which is the same on both sides.
const KINDS: [(lw_kind, Kind); 7] = [
    (LW_KIND_BLANK, Kind::Blank),
    (LW_KIND_TEXT, Kind::Text),
    (LW_KIND_NUMBER, Kind::Number),
    (LW_KIND_DATE_TIME, Kind::DateTime),
    (LW_KIND_DURATION, Kind::Duration),
    (LW_KIND_BOOLEAN, Kind::Boolean),
    (LW_KIND_ERROR, Kind::Error),
];

/// One cell, borrowed.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_cell {
    /// What it displays.
    text: lw_text,
    /// Left at 0, the cell is text, or blank if it has none.
    kind: Enum<lw_kind>,
    /// Its value, for the kinds that have one, and otherwise 0.
    number: f64,
}

impl lw_cell {
    /// Lends a cell to the host. The call's documentation must say how long it lives.
    pub(crate) fn lend(cell: Cell<'_>) -> Self {
        let kind = KINDS[cell.kind as usize].0.into();
        Self { text: lw_text::lend(cell.text), kind, number: cell.number }
    }

    /// Copies a cell into a record.
    pub(crate) fn copy(cell: Cell<'_>, parts: &Parts) -> Outcome<Self> {
        Ok(Self { text: lw_text::copy(cell.text, parts)?, ..Self::lend(cell) })
    }

    /// Runs `work` on the host's cell in the argument `name`.
    pub(crate) fn read<T>(
        &self,
        name: &'static str,
        work: impl FnOnce(Cell<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let text = &*self.text.get(name)?;
        work(match self.kind.choose(&KINDS)? {
            Kind::Blank | Kind::Text => Cell::from(text),
            kind => Cell { kind, text, number: self.number },
        })
    }
}
