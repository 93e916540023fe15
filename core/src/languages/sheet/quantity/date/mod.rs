//! Dates and times of day: how they are read, moved and written.

mod calendar;
mod clock;
mod cursor;
mod names;
mod pattern;
mod period;
mod read;
mod serial;
mod tokens;
mod zone;

use alloc::string::String;
use core::fmt;

use jiff::civil::{Date, DateTime, Time, date};
use rust_decimal::Decimal;

pub(super) use calendar::Order;
pub(super) use clock::{Clock, clocks};
pub(super) use names::{Case, LANGUAGES, List, Meaning, meaning};
pub(super) use pattern::{Field, Item, Pattern, SYMBOLS};
pub(super) use period::{Period, Side};
pub(super) use read::{Bare, DateReader, Found};
pub(super) use tokens::Separator;
pub(in crate::languages::sheet) use zone::{ZoneLabel, contains_time, find_zone_label};

/// Which parts of a [`Moment`] were given, as bits.
pub(super) mod known {
    pub(crate) const YEAR: u8 = 1;
    pub(crate) const QUARTER: u8 = 2;
    /// A month settles its quarter.
    pub(crate) const MONTH: u8 = 4 | QUARTER;
    pub(crate) const DAY: u8 = 8;
    pub(crate) const WEEKDAY: u8 = 16;
    pub(crate) const DATE: u8 = YEAR | MONTH | DAY | WEEKDAY;
    pub(crate) const TIME: u8 = 32;
    /// Digits follow the date, and may be a time that could not be read.
    pub(crate) const UNREAD_TIME: u8 = 64;
}

/// Stands in for a date that was not given. Its year has a 29 February.
const SOME_DATE: Date = date(2000, 1, 1);

/// A date, a time of day, both, or a part such as a month. What was not given is never written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::languages::sheet) struct Moment {
    pub(super) at: DateTime,
    pub(super) known: u8,
    /// Minutes ahead of UTC.
    pub(super) offset: Option<i16>,
}

impl Moment {
    pub(super) const fn on(date: Date, known: u8) -> Self {
        Self { at: DateTime::from_parts(date, Time::midnight()), known, offset: None }
    }

    fn with_time(self, time: Time) -> Self {
        Self { at: self.at.date().to_datetime(time), known: self.known | known::TIME, ..self }
    }

    pub(super) fn has(&self, parts: u8) -> bool {
        self.known & parts == parts
    }

    /// A whole date without a time is at midnight, as in a spreadsheet.
    fn has_time(&self) -> bool {
        self.has(known::TIME) || self.has(known::DATE) && !self.has(known::UNREAD_TIME)
    }

    pub(super) fn seconds_of_day(&self) -> Option<Decimal> {
        let since = self.at.time().duration_since(Time::midnight());
        self.has_time().then(|| Decimal::new(since.as_millis() as i64, 3).normalize())
    }

    /// Itself, cut down to the parts that `other` gives.
    pub(super) fn like(&self, other: &Self) -> Option<Self> {
        let from = |parts| if other.has(parts) { self.at } else { other.at };
        let month = from(known::QUARTER).month();
        let month = if other.has(known::MONTH) { month } else { (month - 1) / 3 * 3 + 1 };
        let date = Date::new(from(known::YEAR).year(), month, from(known::DAY).day()).ok()?;
        let at = date.to_datetime(from(known::TIME).time());
        Some(Self { at, known: other.known, offset: None })
    }

    /// Whether it has every part that `other` gives, and alike.
    pub(super) fn matches(&self, other: &Self) -> bool {
        use Field::*;
        let fields = [Year, Quarter, Month, Day, Weekday, Hour, Minute];
        let compared = if other.has(known::TIME) { &fields[..] } else { &fields[..5] };
        compared.iter().all(|field| field.of(other).is_none_or(|v| field.of(self) == Some(v)))
    }
}

/// The known parts, in a spelling that every reader takes back.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = match self.known & known::DATE {
            known::DATE => "YYYY - MM - DD",
            known::WEEKDAY => "dddd",
            _ if self.has(known::DAY) => "D _ MMMM",
            _ if self.has(known::MONTH | known::YEAR) => "MMMM _ YYYY",
            _ if self.has(known::MONTH) => "MMMM",
            _ if self.has(known::QUARTER) => "q Q _ YYYY",
            _ => "YYYY",
        };
        let time = if self.has(known::TIME) { "_ HH : mm : ss" } else { "_" };
        let mut text = String::new();
        for word in date.split(' ').chain(time.split(' ')) {
            match SYMBOLS.iter().find(|(symbol, _)| *symbol == word) {
                Some((_, item)) => _ = item.write(self, &LANGUAGES[0], &mut text),
                None => text.push_str(if word == "_" { " " } else { word }),
            }
        }
        f.write_str(text.replace("q", "Q").trim())
    }
}
