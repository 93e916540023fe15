//! The operators that compute a number or a moment from a row.

use alloc::sync::Arc;

use arrayvec::ArrayVec;
use rust_decimal::Decimal;

use super::date::{DateReader, Field, Moment, Period, Side};
use super::number::{Notation, Numerals, Rounding, System, Unit, measure, number_at};
use super::{MAX_INPUTS, Which, named};
use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::Arithmetic;

/// Names one of the texts that a quantity reads.
pub(super) type Key = usize;

pub(super) type Keys = ArrayVec<Key, MAX_INPUTS>;

/// One row, as the operators see it.
pub(super) trait Inputs {
    fn cell(&self, key: Key) -> Cell<'_>;
    fn position(&self) -> u64;
}

named! {
    enum Operator {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Least = "min",
        Greatest = "max",
    }
}

impl Operator {
    pub(super) fn apply(self, a: Decimal, b: Decimal) -> Option<Decimal> {
        match self {
            Operator::Add => a.plus(b),
            Operator::Subtract => a.minus(b),
            // A product has the decimals of both factors, which the library drops from a zero.
            Operator::Multiply if a.is_zero() => {
                Some(Decimal::new(0, (a.scale() + b.scale()).min(Decimal::MAX_SCALE)))
            }
            Operator::Multiply => a.times(b),
            Operator::Divide => a.over(b),
            Operator::Least => Some(a.min(b)),
            Operator::Greatest => Some(a.max(b)),
        }
    }
}

named! {
    /// One number from all those in a cell.
    enum Summary {
        Sum = "sum",
        Product = "product",
        Mean = "mean",
        Least = "least",
        Greatest = "greatest",
        /// The only number, or zero for a blank.
        Addend = "addend",
    }
}

impl Summary {
    fn of(self, cell: Cell<'_>, notation: Notation) -> Option<Decimal> {
        let operator = match self {
            Summary::Addend if cell.value()?.trim().is_empty() => return Some(Decimal::ZERO),
            Summary::Addend => return number_at(cell, Which::Only, notation),
            _ if cell.kind == Kind::Number => return number_at(cell, Which::Only, notation),
            Summary::Sum | Summary::Mean => Operator::Add,
            Summary::Product => Operator::Multiply,
            Summary::Least => Operator::Least,
            Summary::Greatest => Operator::Greatest,
        };
        let mut values = Numerals::new(cell.value()?, notation).map(|numeral| numeral.value);
        let (mut total, mut count) = (values.next()??, 1);
        for value in values {
            (total, count) = (operator.apply(total, value?)?, count + 1);
        }
        if self == Summary::Mean { total.over(count.into()) } else { Some(total) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Number {
    Constant(Decimal),
    /// How many rows come before this one.
    Position,
    Read(Key, Which, Notation),
    Summary(Summary, Key, Notation),
    Measure(Key, &'static Unit, Notation),
    Decode(Key, System),
    Field(Field, Arc<Date>),
    Between(Period, Arc<[Date; 2]>),
    Absolute(Arc<Number>),
    Arithmetic(Operator, Arc<[Number; 2]>),
    Round(Arc<Number>, Rounding),
}

impl Number {
    pub(super) fn with(self, operator: Operator, other: Number) -> Self {
        Number::Arithmetic(operator, Arc::new([self, other]))
    }

    /// Plus a constant, in the simplest terms.
    pub(super) fn plus(self, constant: Decimal) -> Self {
        let operator = if constant.is_sign_negative() { Operator::Subtract } else { Operator::Add };
        let amount = Number::Constant(constant.abs().normalize());
        if constant.is_zero() { self } else { self.with(operator, amount) }
    }

    /// Times a constant, in the simplest terms.
    pub(super) fn times(self, constant: Decimal) -> Self {
        let factor = Number::Constant(constant.normalize());
        if constant == Decimal::ONE { self } else { self.with(Operator::Multiply, factor) }
    }

    pub(super) fn on(&self, row: &dyn Inputs) -> Option<Decimal> {
        match self {
            Number::Constant(value) => Some(*value),
            Number::Position => Some(row.position().into()),
            Number::Read(key, which, notation) => number_at(row.cell(*key), *which, *notation),
            Number::Summary(summary, key, notation) => summary.of(row.cell(*key), *notation),
            Number::Measure(key, unit, notation) => measure(row.cell(*key), unit, *notation),
            Number::Decode(key, system) => Some(system.read(row.cell(*key).value()?)?.into()),
            Number::Field(field, date) => Some(field.of(&date.on(row)?)?.into()),
            Number::Between(period, ends) => ends[0].on(row)?.until(&ends[1].on(row)?, *period),
            Number::Absolute(number) => Some(number.on(row)?.abs()),
            Number::Arithmetic(operator, pair) => {
                operator.apply(pair[0].on(row)?, pair[1].on(row)?)
            }
            Number::Round(number, rounding) => rounding.apply(number.on(row)?),
        }
    }

    /// The width of the first number that it reads, if zeros pad that number.
    pub(super) fn padded_width(&self, row: &dyn Inputs) -> Option<usize> {
        match self {
            Number::Read(key, which, notation) => {
                let numeral = which.of(Numerals::new(row.cell(*key).text, *notation))?;
                numeral.zero_padded.then_some(numeral.digits)
            }
            Number::Absolute(number) | Number::Round(number, _) => number.padded_width(row),
            Number::Arithmetic(_, pair) => pair[0].padded_width(row),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Date {
    Constant(Moment),
    /// Several texts are read as one.
    Read(Keys, DateReader),
    Shift(Arc<Date>, Number, Period),
    Edge(Side, Period, Arc<Date>),
    /// In seconds of the day.
    Round(Arc<Date>, Rounding),
    Utc(Arc<Date>),
}

impl Date {
    pub(super) fn shifted(self, count: Number, period: Period) -> Self {
        Date::Shift(Arc::new(self), count, period)
    }

    pub(super) fn on(&self, row: &dyn Inputs) -> Option<Moment> {
        match self {
            Date::Constant(moment) => Some(*moment),
            Date::Read(keys, reader) => match keys[..] {
                [key] => reader.read(row.cell(key)),
                _ => {
                    reader.read(DateReader::join(keys.iter().map(|&key| row.cell(key)))?[..].into())
                }
            },
            Date::Shift(date, count, period) => date.on(row)?.shifted(count.on(row)?, *period),
            Date::Edge(side, period, date) => date.on(row)?.edge(*side, *period),
            Date::Round(date, rounding) => date.on(row)?.rounded(rounding),
            Date::Utc(date) => date.on(row)?.in_utc(),
        }
    }
}
