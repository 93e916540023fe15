//! Dates as formulas know them: days since 30 December 1899, with English names.

use jiff::civil::DateTime;

use super::date::{DateReader, LANGUAGES, List, Moment, known};
use super::{Conventions, Epoch};
use crate::grammar::Cell;

pub(in crate::languages::sheet) fn serial_of(at: DateTime) -> Option<f64> {
    Epoch::Year1899.serial(&Moment { at, known: known::DATE | known::TIME, offset: None })
}

/// The serial of the first date or time in a text, read as an American spreadsheet would.
pub(in crate::languages::sheet) fn serial_in(text: &str) -> Option<f64> {
    Epoch::Year1899.serial(&DateReader::of_host(&Conventions::default()).read(Cell::from(text))?)
}

pub(in crate::languages::sheet) fn moment_at(serial: f64) -> Option<DateTime> {
    Some(Epoch::Year1899.moment(serial)?.at)
}

pub(in crate::languages::sheet) fn month_name(at: DateTime, is_short: bool) -> &'static str {
    LANGUAGES[0].names(if is_short { List::ShortMonths } else { List::Months })
        [at.month() as usize - 1]
}

pub(in crate::languages::sheet) fn weekday_name(at: DateTime, is_short: bool) -> &'static str {
    let names = LANGUAGES[0].names(if is_short { List::ShortWeekdays } else { List::Weekdays });
    names[at.weekday().to_sunday_zero_offset() as usize]
}

/// The names that an item of a date format picks from: twelve months, or seven days from Sunday.
pub(in crate::languages::sheet) fn names(
    language: &str,
    item: &str,
) -> Option<&'static [&'static str]> {
    let list = match item {
        "MMM" => List::ShortMonths,
        "MMMM" => List::Months,
        "LLLL" => List::MonthsAlone,
        "ddd" => List::ShortWeekdays,
        "dddd" => List::Weekdays,
        _ => return None,
    };
    Some(LANGUAGES.iter().find(|it| it.code == language)?.names(list))
}
