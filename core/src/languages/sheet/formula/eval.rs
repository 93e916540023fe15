//! Runs a formula on one row.

use core::cell::Cell;

use super::super::program::Context;
use super::functions::{Arguments, Meaning};
use super::value::{Failure, Outcome, Value, finite};
use super::{Expression, Formula, Operator};
use crate::grammar::{Kind, MAX_CELL_BYTES};

/// The most work for one row, in operations and bytes. Past it, everything is an error.
const FUEL: usize = 4 * MAX_CELL_BYTES;
const FUEL_PER_OPERATION: usize = 32;
const DAYS_FROM_1900_TO_1904: f64 = 1462.0;

pub(super) struct Machine<'a> {
    pub(super) context: Context<'a>,
    from_1904: bool,
    pub(super) is_strict: bool,
    #[cfg(feature = "regex")]
    pub(super) patterns: super::functions::Compiled,
    fuel: Cell<usize>,
}

/// The names in force: the innermost, and those around it.
pub(super) struct Scope<'s, 'a> {
    pub(super) name: &'s str,
    pub(super) value: Outcome<'a>,
    pub(super) outer: Names<'s, 'a>,
}

pub(super) type Names<'s, 'a> = Option<&'s Scope<'s, 'a>>;

impl<'a> Machine<'a> {
    pub(super) fn new(context: Context<'a>, formula: &Formula) -> Self {
        Self {
            context,
            from_1904: formula.from_1904,
            is_strict: formula.is_strict,
            #[cfg(feature = "regex")]
            patterns: formula.patterns.clone(),
            fuel: Cell::new(FUEL),
        }
    }

    pub(super) fn spend(&self, fuel: usize) -> Result<(), Failure> {
        let left = self.fuel.get().checked_sub(fuel);
        self.fuel.set(left.unwrap_or(0));
        left.map(drop).ok_or(Failure)
    }

    /// A copy of `text` that lasts for the row.
    pub(super) fn keep(&self, text: &str) -> Result<&'a str, Failure> {
        self.spend(text.len())?;
        self.context.scratch.try_alloc_str(text).map(|text| &*text).map_err(|_| Failure)
    }

    pub(super) fn text(&self, text: &str) -> Outcome<'a> {
        self.keep(text).map(Value::Text)
    }

    /// The texts, one after another.
    pub(super) fn joined<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> Outcome<'a> {
        let mut joined = bumpalo::collections::String::new_in(self.context.scratch);
        for text in texts {
            self.append(&mut joined, text)?;
        }
        Ok(Value::Text(joined.into_bump_str()))
    }

    #[inline(never)]
    fn append(&self, joined: &mut bumpalo::collections::String, text: &str) -> Result<(), Failure> {
        self.spend(1 + text.len()).map(|()| joined.push_str(text))
    }

    #[inline(never)]
    fn push(
        &self,
        array: &mut bumpalo::collections::Vec<Outcome<'a>>,
        item: Outcome<'a>,
    ) -> Result<(), Failure> {
        self.spend(FUEL_PER_OPERATION).map(|()| array.push(item.and_then(Value::single)))
    }

    pub(super) fn array(&self, items: impl IntoIterator<Item = Outcome<'a>>) -> Outcome<'a> {
        let mut array = bumpalo::collections::Vec::new_in(self.context.scratch);
        for item in items {
            self.push(&mut array, item)?;
        }
        Ok(Value::Array(array.into_bump_slice()))
    }

    pub(super) fn value(&self, expression: &Expression, names: Names<'_, 'a>) -> Outcome<'a> {
        self.spend(FUEL_PER_OPERATION)?;
        match expression {
            Expression::Number(number) => Ok(Value::Number(*number)),
            Expression::Text(text) => self.text(text),
            Expression::Boolean(truth) => Ok(Value::Boolean(*truth)),
            Expression::Omitted => Ok(Value::Omitted),
            Expression::Cell(column) => self.cell(*column),
            Expression::Range(first, last) => self.array((*first..=*last).map(|it| self.cell(it))),
            Expression::Name(name) => {
                let mut scopes = core::iter::successors(names, |scope| scope.outer);
                scopes.find(|scope| scope.name == &**name).ok_or(Failure)?.value
            }
            Expression::Array(items) => {
                self.array(items.iter().map(|item| self.value(item, names)))
            }
            Expression::Negation(inner) => {
                self.each(&[self.value(inner, names)], &|it| finite(-it.number(0)?))
            }
            Expression::Chain(first, rest) => {
                rest.iter().fold(self.value(first, names), |left, (operator, right)| {
                    self.each(&[left, self.value(right, names)], &|it| operator.apply(it))
                })
            }
            Expression::Call(function, arguments) => {
                let values = || {
                    let values = arguments.iter().map(|argument| self.value(argument, names));
                    &*self.context.scratch.alloc_slice_fill_iter(values)
                };
                match function.meaning {
                    Meaning::Binding(meaning) => meaning(self, arguments, names),
                    Meaning::Whole(meaning) => self.call(values(), &meaning),
                    Meaning::Each(meaning) => self.each(values(), &meaning),
                }
            }
        }
    }

    fn cell(&self, column: usize) -> Outcome<'a> {
        let cell = self.context.row.cell(column);
        Ok(match cell.kind {
            Kind::Blank => Value::Blank,
            Kind::Text => Value::Text(cell.text),
            Kind::Number | Kind::DateTime | Kind::Duration if self.is_strict => {
                Value::Number(cell.number)
            }
            Kind::DateTime if self.from_1904 && cell.number >= 1.0 => {
                Value::Shown(cell.text, cell.number + DAYS_FROM_1900_TO_1904)
            }
            Kind::Number | Kind::DateTime | Kind::Duration => Value::Shown(cell.text, cell.number),
            Kind::Boolean => Value::Boolean(cell.number != 0.0),
            Kind::Error => return Err(Failure),
        })
    }

    fn call(
        &self,
        values: &[Outcome<'a>],
        meaning: &dyn Fn(&Arguments<'_, 'a>) -> Outcome<'a>,
    ) -> Outcome<'a> {
        let bytes = |value: &Outcome| match value {
            Ok(Value::Text(text) | Value::Shown(text, _)) => text.len() / 8,
            Ok(Value::Array(items)) => items.len(),
            _ => 0,
        };
        self.spend(values.iter().map(bytes).sum())?;
        meaning(&Arguments { machine: self, values })
    }

    /// Applies a function of single values, once for each item if some of them are arrays.
    fn each(
        &self,
        values: &[Outcome<'a>],
        meaning: &dyn Fn(&Arguments<'_, 'a>) -> Outcome<'a>,
    ) -> Outcome<'a> {
        let items = |value: &Outcome<'a>| {
            if let Ok(Value::Array(items)) = *value { Some(items) } else { None }
        };
        let Some(len) = values.iter().filter_map(items).map(<[_]>::len).max() else {
            return self.call(values, meaning);
        };
        self.array((0..len).map(|at| {
            let item = |value| match items(value) {
                Some([only]) => *only,
                Some(items) => *items.get(at).unwrap_or(&Err(Failure)),
                None => *value,
            };
            self.spend(FUEL_PER_OPERATION * values.len())?;
            self.call(self.context.scratch.alloc_slice_fill_iter(values.iter().map(item)), meaning)
        }))
    }
}

impl Operator {
    fn apply<'a>(self, operands: &Arguments<'_, 'a>) -> Outcome<'a> {
        let numbers = |combine: fn(f64, f64) -> f64| {
            finite(combine(operands.number(0)?, operands.number(1)?))
        };
        let order = |holds: fn(core::cmp::Ordering) -> bool| {
            Ok(Value::Boolean(holds(operands.value(0)?.compare(operands.value(1)?))))
        };
        match self {
            Self::AtMost => order(|it| it.is_le()),
            Self::AtLeast => order(|it| it.is_ge()),
            Self::Unequal => order(|it| it.is_ne()),
            Self::Less => order(|it| it.is_lt()),
            Self::Greater => order(|it| it.is_gt()),
            Self::Equal => order(|it| it.is_eq()),
            Self::Join => operands.machine.joined([operands.text(0)?, operands.text(1)?]),
            Self::Add => numbers(|a, b| a + b),
            Self::Subtract => numbers(|a, b| a - b),
            Self::Multiply => numbers(|a, b| a * b),
            Self::Divide => numbers(|a, b| a / b),
            Self::Power => numbers(libm::pow),
        }
    }
}
