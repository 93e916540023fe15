//! Values that reach a typed cell without passing through a format.
//!
//! The search matches texts, so each value has a canonical text: `38.5`, `2031-07-23 18:45:00`,
//! `36:00:00`. Two values that compare as equal have the same one. Typed examples are searched for
//! by that text, whatever they display, and a cell takes the value itself.

use alloc::string::String;

use rust_decimal::{Decimal, RoundingStrategy};

use super::date::{Field, Moment, known};
use super::number::{
    Decimals, NumberFormat, SPREADSHEET_DIGITS, convert_to_decimal, convert_to_double, decimal,
    magnitude, push_digits, read_typed_number,
};
use super::value::{Date, Inputs, Key, Number};
use super::{Arithmetic, Epoch};
use crate::grammar::{Cell, Kind, get_compared_decimals};

pub(super) const SECONDS_PER_DAY: Decimal = decimal(86_400, 0);

/// Writes every decimal place that a value has.
pub(super) const ALL_DECIMALS: Decimals = Decimals { least: 0, most: 28, keep_zeros: false };

/// What a typed cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::languages::sheet) enum TypedValue {
    Number(Decimal),
    Date(Moment),
    /// In seconds.
    Duration(Decimal),
    Boolean(bool),
}

/// An expression whose value is written as its canonical text.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Exact {
    Number(Number),
    Date(Date),
    /// In seconds.
    Duration(Number),
    /// An input's own value. An input that is not typed has none, and is written as its text.
    Cell(Key, Epoch),
}

impl Exact {
    pub(super) fn evaluate(&self, row: &dyn Inputs) -> Option<TypedValue> {
        match self {
            Self::Number(number) => number.on(row).map(TypedValue::Number),
            Self::Date(date) => TypedValue::from_moment(date.on(row)?),
            Self::Duration(seconds) => seconds.on(row).map(TypedValue::Duration),
            Self::Cell(key, epoch) => TypedValue::from_cell(row.cell(*key), *epoch),
        }
    }

    pub(super) fn write(&self, row: &dyn Inputs, out: &mut String) -> Option<()> {
        if let Self::Cell(key, _) = self
            && !row.cell(*key).kind.is_typed()
        {
            out.push_str(row.cell(*key).value()?);
            return Some(());
        }
        self.evaluate(row)?.write_canonical(out)
    }
}

impl TypedValue {
    /// `None` for a cell that is not typed, or whose number is out of range.
    pub(in crate::languages::sheet) fn from_cell(cell: Cell<'_>, epoch: Epoch) -> Option<Self> {
        Some(match cell.kind {
            Kind::Number => Self::Number(read_typed_number(cell)?),
            Kind::DateTime => Self::Date(epoch.moment(cell.number)?),
            Kind::Duration => {
                let microseconds = convert_to_decimal(libm::round(cell.number * 86_400e6))?;
                Self::Duration(microseconds.times(decimal(1, 6))?.normalize())
            }
            Kind::Boolean => Self::Boolean(cell.number != 0.0),
            Kind::Blank | Kind::Text | Kind::Error => return None,
        })
    }

    /// `None` for a moment that no serial number stands for: one with a day or month but no year,
    /// or with a time that could not be read.
    fn from_moment(moment: Moment) -> Option<Self> {
        let is_complete = moment.known == known::TIME || moment.has(known::YEAR);
        (is_complete && !moment.has(known::UNREAD_TIME)).then_some(Self::Date(moment))
    }

    /// The kind and number of its cell; `None` for a day that `epoch` cannot number.
    pub(super) fn convert_to_cell(self, epoch: Epoch) -> Option<(Kind, f64)> {
        Some(match self {
            Self::Number(number) => (Kind::Number, convert_to_double(number)),
            Self::Date(moment) => (Kind::DateTime, epoch.serial(&moment)?),
            Self::Duration(seconds) => (Kind::Duration, convert_to_double(seconds) / 86_400.0),
            Self::Boolean(truth) => (Kind::Boolean, f64::from(u8::from(truth))),
        })
    }

    /// Writes the value at the precision at which values are compared.
    pub(super) fn write_canonical(self, out: &mut String) -> Option<()> {
        match self {
            Self::Number(number) => {
                let number = round_for_display(number);
                let decimals = get_compared_decimals(magnitude(number));
                write_all_digits(round_half_up(number, decimals), out)
            }
            _ => self.write_unformatted(out),
        }
    }

    /// Writes the value as a cell without a number format displays it.
    pub(in crate::languages::sheet) fn write_unformatted(self, out: &mut String) -> Option<()> {
        match self {
            Self::Number(number) => write_all_digits(round_for_display(number), out)?,
            Self::Date(moment) => write_iso_8601(&moment, out)?,
            Self::Duration(seconds) => {
                let milliseconds = round_half_up(seconds.times(Decimal::ONE_THOUSAND)?, 0);
                out.extend((milliseconds < Decimal::ZERO).then_some('-'));
                write_clock(u64::try_from(milliseconds.abs()).ok()?, 1, out);
            }
            Self::Boolean(truth) => out.push_str(if truth { "TRUE" } else { "FALSE" }),
        }
        Some(())
    }
}

fn round_half_up(number: Decimal, decimals: i32) -> Decimal {
    let decimals = decimals.clamp(0, Decimal::MAX_SCALE as i32) as u32;
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero)
}

/// Rounds to the digits that a spreadsheet shows, but keeps the whole part and three decimals.
pub(super) fn round_for_display(number: Decimal) -> Decimal {
    round_half_up(number, (SPREADSHEET_DIGITS as i32 - 1 - magnitude(number)).max(3))
}

fn write_all_digits(number: Decimal, out: &mut String) -> Option<()> {
    NumberFormat { decimals: ALL_DECIMALS, ..NumberFormat::GENERAL }.write(number, 1, out)
}

/// The date, unless the moment is a time alone, then the time, unless it is a date's midnight.
fn write_iso_8601(moment: &Moment, out: &mut String) -> Option<()> {
    let since_midnight = moment.at.time().duration_since(jiff::civil::Time::midnight());
    let milliseconds = since_midnight.as_millis() as u64;
    if moment.known != known::TIME {
        push_digits(Field::Year.of(moment)?.into(), 4, out);
        for field in [moment.at.month(), moment.at.day()] {
            out.push('-');
            push_digits(field as u64, 2, out);
        }
        if milliseconds == 0 {
            return Some(());
        }
        out.push(' ');
    }
    write_clock(milliseconds, 2, out);
    Some(())
}

fn write_clock(milliseconds: u64, hour_width: u8, out: &mut String) {
    push_digits(milliseconds / 3_600_000, hour_width, out);
    for unit in [60_000, 1000] {
        out.push(':');
        push_digits(milliseconds / unit % 60, 2, out);
    }
    if !milliseconds.is_multiple_of(1000) {
        out.push('.');
        push_digits(milliseconds % 1000, 3, out);
    }
}
