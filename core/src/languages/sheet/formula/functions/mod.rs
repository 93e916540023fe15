//! The functions that formulas may call, with Excel's meaning.

mod array;
mod date;
mod logic;
mod number;
#[cfg(feature = "regex")]
mod regex;
mod text;

use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

#[cfg(feature = "regex")]
pub(super) use self::regex::Compiled;
use super::Expression;
use super::eval::{Machine, Names};
use super::value::{Failure, Outcome, Value};
use crate::gather::Gather;

/// As many arguments as Excel allows.
const MANY: usize = 254;

pub(super) struct Function {
    pub(super) name: &'static str,
    /// How many it takes.
    pub(super) arguments: RangeInclusive<usize>,
    pub(super) meaning: Meaning,
}

type Plain = for<'a> fn(&Arguments<'_, 'a>) -> Outcome<'a>;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// Of single values: given arrays, it is applied to each item.
    Each(Plain),
    /// It takes arrays as they are.
    Whole(Plain),
    /// It binds names, so it evaluates its arguments itself.
    Binding(for<'a> fn(&Machine<'a>, &[Expression], Names<'_, 'a>) -> Outcome<'a>),
}

const fn each(name: &'static str, arguments: RangeInclusive<usize>, meaning: Plain) -> Function {
    Function { name, arguments, meaning: Meaning::Each(meaning) }
}

const fn whole(name: &'static str, arguments: RangeInclusive<usize>, meaning: Plain) -> Function {
    Function { name, arguments, meaning: Meaning::Whole(meaning) }
}

impl Function {
    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        let groups = [
            text::FUNCTIONS,
            logic::FUNCTIONS,
            number::FUNCTIONS,
            date::FUNCTIONS,
            array::FUNCTIONS,
            #[cfg(feature = "regex")]
            regex::FUNCTIONS,
        ];
        groups.into_iter().flatten()
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|function| function.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The values of a call's arguments. An error among them matters only if it is asked for.
pub(super) struct Arguments<'v, 'a> {
    pub(super) machine: &'v Machine<'a>,
    pub(super) values: &'v [Outcome<'a>],
}

impl<'a> Arguments<'_, 'a> {
    pub(super) fn value(&self, at: usize) -> Outcome<'a> {
        *self.values.get(at).unwrap_or(&Ok(Value::Omitted))
    }

    fn is_given(&self, at: usize) -> bool {
        !matches!(self.value(at), Ok(Value::Omitted))
    }

    /// The argument if it was given, and otherwise an error.
    fn fallback(&self, at: usize) -> Outcome<'a> {
        if self.is_given(at) { self.value(at) } else { Err(Failure) }
    }

    pub(super) fn text(&self, at: usize) -> Result<&'a str, Failure> {
        self.value(at)?.text(self.machine)
    }

    pub(super) fn number(&self, at: usize) -> Result<f64, Failure> {
        match self.value(at)? {
            Value::Text(text) if self.machine.is_strict && !is_plain_number(text) => Err(Failure),
            value => value.number(),
        }
    }

    fn number_or(&self, at: usize, default: f64) -> Result<f64, Failure> {
        if self.is_given(at) { self.number(at) } else { Ok(default) }
    }

    fn integer_or(&self, at: usize, default: i32) -> Result<i32, Failure> {
        self.number_or(at, default.into()).map(|number| number as i32)
    }

    /// A whole number that is not negative.
    fn count_or(&self, at: usize, default: i32) -> Result<usize, Failure> {
        self.integer_or(at, default)?.try_into().map_err(|_| Failure)
    }

    /// An array's items, or else the one value.
    fn items(&self, at: usize) -> &[Outcome<'a>] {
        match self.values.get(at) {
            Some(Ok(Value::Array(items))) => items,
            None | Some(Ok(Value::Omitted)) => &[],
            Some(value) => core::slice::from_ref(value),
        }
    }

    /// The items of all the arguments from `first` on.
    fn flat(&self, first: usize) -> impl Iterator<Item = Outcome<'a>> {
        (first..self.values.len()).flat_map(|at| self.items(at).iter().copied())
    }

    fn texts(&self, items: impl IntoIterator<Item = Outcome<'a>>) -> Result<Vec<&'a str>, Failure> {
        items.into_iter().map(|item| item?.text(self.machine)).gather()
    }
}

/// Whether every English spreadsheet reads the text as the same number.
fn is_plain_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_group =
        |(index, group): (usize, &str)| is_digits(group) && (index == 0 || group.len() == 3);
    !whole.is_empty() && whole.split(',').enumerate().all(is_group) && is_digits(fraction)
}

fn count<'a>(count: usize) -> Outcome<'a> {
    Ok(Value::Number(count as f64))
}

fn truth<'a>(truth: bool) -> Outcome<'a> {
    Ok(Value::Boolean(truth))
}
