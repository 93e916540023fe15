//! The values of formulas, and how each kind stands in for another.

use alloc::format;
use core::cmp::Ordering;

use super::super::quantity::{number_in, serials};
use super::eval::Machine;
use crate::grammar::Cell;

/// Any of a spreadsheet's error values. They are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Failure;

pub(super) type Outcome<'a> = Result<Value<'a>, Failure>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Value<'a> {
    Blank,
    /// An argument that was left out.
    Omitted,
    Text(&'a str),
    Number(f64),
    /// A typed cell. A model has seen only its text, so that is what text functions get.
    Shown(&'a str, f64),
    Boolean(bool),
    /// One row or one column: they are not told apart.
    Array(&'a [Outcome<'a>]),
}

impl<'a> Value<'a> {
    /// An array stands for its item only if it has just one.
    pub(super) fn single(self) -> Outcome<'a> {
        match self {
            Self::Array([only]) => *only,
            Self::Array(_) => Err(Failure),
            _ => Ok(self),
        }
    }

    pub(super) fn text(self, machine: &Machine<'a>) -> Result<&'a str, Failure> {
        match self.single()? {
            Self::Text(text) | Self::Shown(text, _) => Ok(text),
            Self::Number(number) => machine.keep(&format!("{}", significant(number))),
            Self::Boolean(truth) => Ok(if truth { "TRUE" } else { "FALSE" }),
            Self::Blank | Self::Omitted | Self::Array(_) => Ok(""),
        }
    }

    pub(super) fn number(self) -> Result<f64, Failure> {
        match self.single()? {
            Self::Number(number) | Self::Shown(_, number) => Ok(number),
            Self::Text(text) => number_of(text).ok_or(Failure),
            Self::Boolean(truth) => Ok(f64::from(u8::from(truth))),
            Self::Blank | Self::Omitted | Self::Array(_) => Ok(0.0),
        }
    }

    pub(super) fn truth(self) -> Result<bool, Failure> {
        Ok(self.number()? != 0.0)
    }

    /// As `<` and `=` compare: whatever the case, with numbers before texts. A cell of a text file
    /// has no kind, so a text that reads as a number compares as one with a number.
    pub(super) fn compare(self, other: Self) -> Ordering {
        let letters = |text: &'a str| text.chars().flat_map(char::to_lowercase);
        let text = |value| match value {
            Self::Text(text) | Self::Shown(text, _) => Some(text),
            Self::Blank | Self::Omitted => Some(""),
            _ => None,
        };
        let has_text = matches!(self, Self::Text(_)) || matches!(other, Self::Text(_));
        if let (true, Some(a), Some(b)) = (has_text, text(self), text(other)) {
            return letters(a).cmp(letters(b));
        }
        match (self.number(), other.number()) {
            (Ok(a), Ok(b)) => significant(a).total_cmp(&significant(b)),
            (Ok(_), Err(_)) => Ordering::Less,
            (Err(_), _) => Ordering::Greater,
        }
    }
}

/// A number as an outcome, which is an error if it is not finite.
pub(super) fn finite<'a>(number: f64) -> Outcome<'a> {
    if number.is_finite() { Ok(Value::Number(number)) } else { Err(Failure) }
}

/// Rounded to the fifteen digits that a spreadsheet shows, which hides binary noise.
pub(super) fn significant(number: f64) -> f64 {
    let is_whole = number.abs() < 1e15 && libm::trunc(number) == number;
    if is_whole { number + 0.0 } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

/// What typing `text` into a cell would give: an amount, a percentage, a date or a time.
fn number_of(text: &str) -> Option<f64> {
    let text = text.trim();
    let bare = text.trim_matches(['$', '€', '£', '%', '(', ')', '-', '+', ' ']);
    if let Ok(number) = text.parse::<f64>() {
        return Some(number).filter(|number| number.is_finite());
    }
    if !bare.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b',' | b'.')) {
        return serials::serial_in(text)
            .filter(|_| text.len() <= 40 && text.contains(char::is_numeric));
    }
    let amount = f64::try_from(number_in(Cell::from(text.trim_end_matches('%')))?).ok()?;
    Some(if text.ends_with('%') { amount / 100.0 } else { amount })
}
