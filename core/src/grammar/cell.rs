//! The value that crosses between host and engine, in every language.
//!
//! A cell has text: what a spreadsheet displays, or a list or grid as JSON. A typed cell also has a
//! number, which is its value. Outputs are compared, voted on and asked about by that number or
//! else that text, so no stage needs to know a language's types.

/// The longest cell, in bytes: room for a spreadsheet's 32,767 characters in any script.
pub const MAX_CELL_BYTES: usize = 1 << 17;

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    /// Nothing.
    #[default]
    Blank = 0,
    /// Text, even if it looks like a number: `007` stays `007`.
    Text = 1,
    /// A number.
    Number = 2,
    /// A date, a time of day or both, as days since the host's epoch.
    DateTime = 3,
    /// A length of time, in days.
    Duration = 4,
    /// True (1) or false (0).
    Boolean = 5,
    /// As an input, a cell that cannot be read. As an output, the program does not apply.
    Error = 6,
}

impl Kind {
    /// The kind with this discriminant. Any other byte is an unreadable cell.
    pub(super) fn from_byte(byte: u8) -> Self {
        use Kind::*;
        let kinds = [Blank, Text, Number, DateTime, Duration, Boolean];
        kinds.get(usize::from(byte)).copied().unwrap_or(Error)
    }
}

/// One cell, borrowed from wherever it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell<'a> {
    /// What it holds.
    pub kind: Kind,
    /// What it displays. For a typed cell it may be rounded, or empty.
    pub text: &'a str,
    /// Its value, for the kinds that have one, and otherwise 0.
    pub number: f64,
}

impl<'a> Cell<'a> {
    /// A cell that cannot be read, or the output of a program that does not apply.
    pub const ERROR: Self = Self { kind: Kind::Error, text: "", number: 0.0 };

    /// The cell of what a compiled program returned and the `text` that it wrote.
    #[inline]
    pub(crate) fn from_result(result: Option<(Kind, f64)>, text: &'a str) -> Self {
        match result {
            Some((Kind::Text, _)) if text.len() <= MAX_CELL_BYTES => text.into(),
            Some((kind, number)) if text.len() <= MAX_CELL_BYTES => Self { kind, text, number },
            _ => Self::ERROR,
        }
    }

    /// The text, unless the cell is an error.
    #[inline]
    pub fn value(&self) -> Option<&'a str> {
        (self.kind != Kind::Error).then_some(self.text)
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    /// A text cell, or a blank one for `""`.
    #[inline]
    fn from(text: &'a str) -> Self {
        Self { kind: if text.is_empty() { Kind::Blank } else { Kind::Text }, text, number: 0.0 }
    }
}
