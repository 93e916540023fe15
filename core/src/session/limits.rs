//! The most that a session takes. Past a limit, a call fails at once and changes nothing.

use alloc::string::String;

use crate::error::{Error, ErrorKind};
use crate::grammar::MAX_CELL_BYTES;
use crate::map::Map;
use crate::message::Message;

/// The most input columns: as many as a spreadsheet has.
pub const MAX_COLUMNS: usize = 1 << 14;
/// The most examples.
pub const MAX_EXAMPLES: usize = 100_000;
/// The most rows that a host can keep in the sample, and the most with a prefix, a skip or a
/// model's answer.
const MAX_KEPT_ROWS: usize = 10_000;
/// The most proposals.
const MAX_PROPOSALS: usize = 10_000;
/// The longest proposal, in bytes.
const MAX_PROPOSAL_BYTES: usize = 1 << 20;

pub(super) struct Limit {
    most: usize,
    code: &'static str,
    english: &'static str,
}

impl Limit {
    pub(super) const COLUMNS: Self = Self {
        most: MAX_COLUMNS,
        code: "too-many-columns",
        english: "a table has at most {} input columns; leave out those that play no part",
    };
    pub(super) const EXAMPLES: Self = Self {
        most: MAX_EXAMPLES,
        code: "too-many-examples",
        english: "a column has at most {} examples; a few of each kind are enough",
    };
    pub(super) const KEPT_ROWS: Self = Self {
        most: MAX_KEPT_ROWS,
        code: "too-many-kept-rows",
        english: "at most {} rows can be kept in the sample",
    };
    pub(super) const HINTS: Self = Self {
        most: MAX_KEPT_ROWS,
        code: "too-many-hints",
        english: "at most {} rows can have a prefix, a skip or a model's answer",
    };
    pub(super) const ALL_PROPOSAL_BYTES: Self = Self {
        most: 16 * MAX_PROPOSAL_BYTES,
        code: "proposals-too-long",
        english: "the proposals of a session have at most {} bytes in all",
    };
    pub(super) const PROPOSALS: Self = Self {
        most: MAX_PROPOSALS,
        code: "too-many-proposals",
        english: "a session takes at most {} proposals",
    };
    pub(super) const PROPOSAL_BYTES: Self = Self {
        most: MAX_PROPOSAL_BYTES,
        code: "proposal-too-long",
        english: "a proposal has at most {} bytes",
    };
    pub(super) const TEXT_BYTES: Self = Self {
        most: MAX_CELL_BYTES,
        code: "text-too-long",
        english: "a cell, header or instruction has at most {} bytes",
    };

    /// Admits one more entry, or the replacement of one.
    pub(super) fn admit_to<T>(&self, entries: &Map<u64, T>, id: u64) -> Result<(), Error> {
        self.admit(entries.len() + usize::from(!entries.contains_key(&id)))
    }

    pub(super) fn admit(&self, count: usize) -> Result<(), Error> {
        if count <= self.most {
            return Ok(());
        }
        Err(Error::new(ErrorKind::TooLarge, Message::new(self.code, self.english).with(self.most)))
    }
}

/// A copy of a text that is no longer than a cell.
pub(super) fn short_text(text: &str) -> Result<String, Error> {
    Limit::TEXT_BYTES.admit(text.len()).map(|()| text.into())
}
