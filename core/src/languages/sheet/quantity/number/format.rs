//! Writes a number as a spreadsheet's number format would.

use alloc::string::String;
use core::iter::repeat_n;

use rust_decimal::{Decimal, RoundingStrategy};

use super::{magnitude, power_of_ten};
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::named;

named! {
    /// What makes up the least width of the whole part.
    enum Fill {
        Zeros = "zeros",
        Spaces = "spaces",
        /// Zeros, to the width of the number that was read, if that had any.
        AsRead = "as-read",
    }
}

named! {
    enum Negative {
        Minus = "minus",
        TrueMinus = "true-minus",
        Brackets = "brackets",
        Trailing = "trailing",
        /// A minus, and a plus on the other numbers.
        Signed = "signed",
    }
}

/// How many digits follow the mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decimals {
    pub(crate) least: u8,
    pub(crate) most: u8,
    /// Zeros at the end of the value stay, even past `least`.
    pub(crate) keep_zeros: bool,
}

impl Decimals {
    /// As many as it takes, up to the ten that hide the noise of a division.
    pub(crate) const GENERAL: Self = Self { least: 0, most: 10, keep_zeros: false };
    pub(crate) const AS_READ: Self = Self { least: 0, most: 28, keep_zeros: true };

    pub(crate) const fn fixed(decimals: u8) -> Self {
        Self { least: decimals, most: decimals, keep_zeros: false }
    }
}

/// The suffixes of successive powers of a thousand.
pub(crate) const ABBREVIATIONS: [[&str; 5]; 6] = [
    ["", "K", "M", "B", "T"],
    ["", "k", "M", "B", "T"],
    ["", "k", "m", "bn", "tn"],
    ["", " thousand", " million", " billion", " trillion"],
    [" B", " KB", " MB", " GB", " TB"],
    ["B", "KB", "MB", "GB", "TB"],
];

/// What follows the digits, and depends on the value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    None,
    Ordinal,
    /// The value is divided by `base` until it is less than that.
    Abbreviation {
        base: u16,
        suffixes: &'static [&'static str; 5],
    },
    Exponent {
        letter: char,
        plus: bool,
        digits: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NumberFormat {
    /// The least width of the whole part.
    pub(crate) width: u8,
    pub(crate) fill: Fill,
    pub(crate) decimals: Decimals,
    /// Spaces make up this many decimals, after a mark that is always there.
    pub(crate) aligned: u8,
    pub(crate) mark: char,
    pub(crate) group: Option<char>,
    pub(crate) indian: bool,
    pub(crate) negative: Negative,
    /// It goes between the sign and the digits.
    pub(crate) currency: Option<char>,
    pub(crate) ending: Ending,
}

impl NumberFormat {
    pub(crate) const GENERAL: Self = Self {
        width: 1,
        fill: Fill::Zeros,
        decimals: Decimals::GENERAL,
        aligned: 0,
        mark: '.',
        group: None,
        indian: false,
        negative: Negative::Minus,
        currency: None,
        ending: Ending::None,
    };

    pub(crate) fn write(&self, value: Decimal, width_read: usize, out: &mut String) -> Option<()> {
        let (shown, power) = self.scale(value)?;
        let negative = shown.is_sign_negative() && !shown.is_zero();
        let (open, close) = match (self.negative, negative) {
            (Negative::Signed, false) if !shown.is_zero() => (Some('+'), None),
            (_, false) => (None, None),
            (Negative::Minus | Negative::Signed, _) => (Some('-'), None),
            (Negative::TrueMinus, _) => (Some('−'), None),
            (Negative::Brackets, _) => (Some('('), Some(')')),
            (Negative::Trailing, _) => (None, Some('-')),
        };
        let digits = Digits::of(shown.mantissa().unsigned_abs());
        let (whole, fraction) = digits.split(shown.scale() as usize);
        let width = usize::from(self.width);
        let zeros = match self.fill {
            Fill::Zeros => width,
            Fill::AsRead => width_read.clamp(1, Digits::CAPACITY),
            Fill::Spaces => {
                let used = whole.len().max(1) + usize::from(open.is_some());
                out.extend(repeat_n(' ', width.saturating_sub(used)));
                1
            }
        };
        open.into_iter().chain(self.currency).for_each(|c| out.push(c));
        self.write_whole(whole, zeros.max(usize::from(shown.is_zero())), out);
        let unabbreviated = power == 0 && matches!(self.ending, Ending::Abbreviation { .. });
        self.write_fraction(fraction, if unabbreviated { 0 } else { self.decimals.least }, out);
        match self.ending {
            Ending::None => {}
            Ending::Ordinal => {
                out.push_str(ordinal_suffix(u64::try_from(shown.abs()).ok()?));
                value.is_integer().then_some(())?;
            }
            Ending::Abbreviation { suffixes, .. } => out.push_str(suffixes[power as usize]),
            Ending::Exponent { letter, plus, digits } => {
                out.push(letter);
                out.extend(if power < 0 { Some('-') } else { plus.then_some('+') });
                push_digits(power.unsigned_abs().into(), digits, out);
            }
        }
        out.extend(close);
        Some(())
    }

    /// Whether `value` is still negative once it is rounded to this format.
    pub(crate) fn shows_negative(&self, value: Decimal) -> bool {
        value.is_sign_negative() && self.scale(value).is_some_and(|(shown, _)| !shown.is_zero())
    }

    /// The rounded number that the digits show, and the power that the ending stands for.
    fn scale(&self, value: Decimal) -> Option<(Decimal, i32)> {
        let round = |value: Decimal| {
            let places = self.decimals.most.into();
            value.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
        };
        let (mut value, mut power, base, last) = match self.ending {
            Ending::None | Ending::Ordinal => return Some((round(value), 0)),
            Ending::Abbreviation { base, suffixes } => (value, 0, base, suffixes.len() as i32 - 1),
            Ending::Exponent { .. } => {
                let power = magnitude(value);
                (value.over(power_of_ten(power)?)?, power, 10, power + 1)
            }
        };
        while power < last && round(value).abs() >= base.into() {
            (value, power) = (value.over(base.into())?, power + 1);
        }
        Some((round(value), power))
    }

    fn write_whole(&self, digits: &[u8], width: usize, out: &mut String) {
        let mut left = digits.len().max(width);
        for &digit in repeat_n(&b'0', left - digits.len()).chain(digits) {
            out.push(char::from(digit));
            left -= 1;
            if let Some(group) = self.group
                && left >= 3
                && (if self.indian { left % 2 == 1 } else { left.is_multiple_of(3) })
            {
                out.push(group);
            }
        }
    }

    fn write_fraction(&self, mut digits: &[u8], least: u8, out: &mut String) {
        while let (false, [rest @ .., b'0']) = (self.decimals.keep_zeros, digits) {
            digits = rest;
        }
        let len = digits.len().max(least.into());
        if len > 0 || self.aligned > 0 {
            out.push(self.mark);
            digits.iter().for_each(|&digit| out.push(char::from(digit)));
            (digits.len()..len).for_each(|_| out.push('0'));
            (len..self.aligned.into()).for_each(|_| out.push(' '));
        }
    }
}

/// The ASCII digits of a whole number, at the end of a buffer of zeros.
struct Digits {
    buffer: [u8; Self::CAPACITY],
    start: usize,
}

impl Digits {
    const CAPACITY: usize = 40;

    fn of(mut value: u128) -> Self {
        let mut digits = Self { buffer: [b'0'; Self::CAPACITY], start: Self::CAPACITY };
        let mut push = |digit: u8| {
            digits.start -= 1;
            digits.buffer[digits.start] += digit;
        };
        // Wide division is slow, and seldom needed.
        while value > u64::MAX.into() {
            push((value % 10) as u8);
            value /= 10;
        }
        let mut value = value as u64;
        while value > 0 {
            push((value % 10) as u8);
            value /= 10;
        }
        digits
    }

    /// The whole part, which is empty for zero, and the decimals.
    fn split(&self, decimals: usize) -> (&[u8], &[u8]) {
        let mark = Self::CAPACITY - decimals;
        (&self.buffer[self.start.min(mark)..mark], &self.buffer[mark..])
    }
}

/// Appends a whole number, with zeros before it to make up `width`.
pub(crate) fn push_digits(value: u64, width: u8, out: &mut String) {
    // Most are fields of a date.
    if value < 10_000 && width <= 4 {
        let value = value as u16;
        let digits = [value / 1000, value / 100 % 10, value / 10 % 10, value % 10];
        let len = 1 + u8::from(value >= 10) + u8::from(value >= 100) + u8::from(value >= 1000);
        for &digit in &digits[usize::from(4 - len.max(width))..] {
            out.push(char::from(b'0' | digit as u8 & 0xF));
        }
        return;
    }
    let digits = Digits::of(value.into());
    let start = digits.start.min(Digits::CAPACITY.saturating_sub(width.max(1).into()));
    digits.buffer[start..].iter().for_each(|&digit| out.push(char::from(digit)));
}

pub(crate) fn ordinal_suffix(value: u64) -> &'static str {
    match (value % 100, value % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}
