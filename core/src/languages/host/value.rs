//! The values that cross between the engine and a host's callbacks.

use alloc::string::String;
use core::fmt;

use bumpalo::Bump;

use crate::grammar::{Cell, MAX_CELL_BYTES};

/// How the values of a type cross to and from the host. Two are equal if they cross alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representation {
    /// Any `i64` but the least. It is the faster of the two, and suits whatever packs into one,
    /// such as a truth value. Its cell is the number in decimal.
    Integer,
    /// Text of up to [`MAX_CELL_BYTES`], in any encoding of the host's. Its cell is that text.
    Text,
}

impl Representation {
    pub(super) fn read(self, cell: Cell<'_>) -> Option<HostValue<'_>> {
        match self {
            Self::Integer => integer(cell.value()?.trim().parse().ok()?),
            Self::Text => cell.value().map(HostValue::Text),
        }
    }

    /// The value that a callback gives. A text is appended to `buffer`.
    pub(super) fn make(
        self,
        buffer: &mut String,
        callback: impl FnOnce(&mut HostOutput<'_>),
    ) -> Option<HostValue<'_>> {
        let start = buffer.len();
        let mut output = HostOutput {
            text: buffer,
            start,
            representation: self,
            integer: None,
            has_text: false,
            is_spoilt: false,
        };
        callback(&mut output);
        match self {
            Self::Integer => integer(output.integer?),
            Self::Text => {
                (output.has_text && !output.is_spoilt).then(|| HostValue::Text(&buffer[start..]))
            }
        }
    }
}

fn integer(number: i64) -> Option<HostValue<'static>> {
    (number != i64::MIN).then_some(HostValue::Integer(number))
}

/// An argument of a callback, in the [`Representation`] of its type. It displays as its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostValue<'a> {
    /// A value of an integer type.
    Integer(i64),
    /// A value of a text type.
    Text(&'a str),
}

impl<'a> HostValue<'a> {
    /// The integer, or 0 for a text.
    pub fn integer(self) -> i64 {
        if let Self::Integer(number) = self { number } else { 0 }
    }

    /// The text, or nothing for an integer.
    pub fn text(self) -> &'a str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(super) fn copy_in(self, arena: &Bump) -> Option<HostValue<'_>> {
        match self {
            Self::Integer(number) => Some(HostValue::Integer(number)),
            Self::Text(text) => Some(HostValue::Text(arena.try_alloc_str(text).ok()?)),
        }
    }
}

impl fmt::Display for HostValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// Where a callback puts its value. If it puts none of its type's representation, the operator
/// does not apply to those arguments.
#[derive(Debug)]
pub struct HostOutput<'a> {
    text: &'a mut String,
    start: usize,
    representation: Representation,
    integer: Option<i64>,
    has_text: bool,
    is_spoilt: bool,
}

impl HostOutput<'_> {
    /// That of the value that is wanted.
    pub fn representation(&self) -> Representation {
        self.representation
    }

    /// Gives an integer. `None`, as from checked arithmetic, gives nothing.
    pub fn set_integer(&mut self, number: impl Into<Option<i64>>) {
        self.integer = number.into();
    }

    /// Gives a text, or adds to the end of the one given so far.
    pub fn push_text(&mut self, text: &str) {
        let fits = self.text.len() - self.start + text.len() <= MAX_CELL_BYTES;
        self.is_spoilt |= !fits || self.text.try_reserve(text.len()).is_err();
        self.has_text = true;
        if !self.is_spoilt {
            self.text.push_str(text);
        }
    }

    /// Takes back whatever was given: the operator does not apply.
    pub fn fail(&mut self) {
        (self.integer, self.is_spoilt) = (None, true);
    }
}

impl fmt::Write for HostOutput<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_text(text);
        Ok(())
    }
}
