//! Reads the date part of a moment, in any of its common spellings.

use jiff::civil::{Date, ISOWeekDate, Weekday};

use super::cursor::{Cursor, Run};
use super::known::{DATE, DAY, MONTH, QUARTER, YEAR};
use super::tokens::Separator;
use super::{Moment, SOME_DATE};

/// How to read what a date does not settle itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    /// The separators with which the day comes before the month, as bits.
    pub(crate) day_first: u8,
    /// A year of two digits comes first.
    pub(crate) year_first: bool,
    /// After a year of four digits, the day comes before the month.
    pub(crate) day_after_year: bool,
    /// The first of the hundred years that two digits can mean.
    pub(crate) pivot: u16,
}

impl Order {
    pub(super) fn full_year(self, short: i64) -> i64 {
        let pivot = i64::from(self.pivot);
        pivot + (short - pivot).rem_euclid(100)
    }
}

/// What a spelling says about the column that it is in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shows {
    /// Set if the order of day and month had to be chosen.
    pub(crate) separator: Option<Separator>,
    /// The other order gives a date too.
    pub(crate) ambiguous: bool,
    /// Only the other order gives a date, and that one was taken.
    pub(crate) swapped: bool,
    pub(crate) short_year: bool,
    /// In digits, with a year of four first.
    pub(crate) year_leads: bool,
    /// Codes and fractions are spelled like this too.
    pub(crate) weak: bool,
}

/// Reads one date.
pub(super) struct Calendar {
    pub(super) order: Order,
    /// The weekday named before the date, from Sunday.
    pub(super) weekday: Option<i8>,
    pub(super) shows: Shows,
}

impl Calendar {
    pub(super) fn date(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let start = cursor.at;
        if !cursor.peek(0).is_ascii_digit() {
            return self.first(cursor, &[Self::month_first, Self::quarter_first, Self::week_first]);
        }
        if cursor.is_chained(b"./:") {
            return None;
        }
        let mut ahead = *cursor;
        match ahead.digits(1, 14)?.len {
            1 | 2 => self.first(cursor, &[Self::in_digits, Self::day_first]),
            4 => self.first(cursor, &[Self::year_first]),
            6 if !ahead.is_whole_from(start) => None,
            _ => self.first(cursor, &[Self::compact]),
        }
    }

    /// A spelling that starts with `#`, as in `Sunday #2 May 2021`.
    pub(super) fn occurrence_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        cursor.attempt(|cursor| {
            cursor.eat(b"#")?;
            let nth = cursor.digits(1, 1)?.value;
            let month = cursor.gap().month()?;
            nth_weekday(cursor.gap().digits(4, 4)?.value, month, nth, self.weekday?)
        })
    }

    fn first(&mut self, cursor: &mut Cursor<'_>, spellings: &[Spelling]) -> Option<Moment> {
        spellings.iter().find_map(|spelling| {
            self.shows = Shows::default();
            cursor.attempt(|cursor| spelling(self, cursor))
        })
    }

    fn full_year(&mut self, run: Run) -> i64 {
        if run.len > 2 {
            return run.value;
        }
        self.shows.short_year = true;
        self.order.full_year(run.value)
    }

    /// The year after a month's name or a day, unless those digits start a time.
    fn trailing_year(&mut self, cursor: &mut Cursor<'_>) -> Option<i64> {
        let run = cursor.attempt(|cursor| {
            cursor.gap().at += cursor.rest().strip_prefix('’').map_or(0, |_| '’'.len_utf8());
            cursor.eat(b"'");
            let is_time = { *cursor }.clock(false).is_some();
            cursor.digits(2, 4).filter(|run| run.len == 4 || (run.len == 2 && !is_time))
        })?;
        Some(self.full_year(run))
    }

    /// `March 5th, 2021`, `Mar 2021`, `Mar 5`, `Mar 2021 Tue 3`, `March`
    fn month_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let start = cursor.at;
        let month = cursor.month()?;
        let day = cursor.attempt(|cursor| cursor.gap().day().filter(|day| (1..=31).contains(day)));
        // In `mar. 5 mars`, the first word is a weekday.
        if day.is_some() && { *cursor }.gap().month().is_some_and(|_| start == 0 && month == 3) {
            return None;
        }
        let year = self.trailing_year(cursor);
        if let (Some(year), None) = (year, day) {
            // A day that stands before the month, and was not read with it, does not exist.
            let before = cursor.text[..start].trim_end_matches([' ', '-', '.']);
            let digits = before.bytes().rev().take(3).take_while(u8::is_ascii_digit).count();
            (!matches!(digits, 1 | 2) || before.len() > digits).then_some(())?;
            let nth = cursor.attempt(|cursor| {
                let weekday = cursor.gap().weekday()?;
                nth_weekday(year, month, cursor.gap().digits(1, 1)?.value, weekday)
            });
            return nth.or_else(|| moment(Some(year), month.into(), None));
        }
        if day.is_none() {
            cursor.eat(b".");
            cursor.is_whole_from(start).then_some(())?;
        }
        moment(year, month.into(), day)
    }

    /// `5th of March 2021`, `05-MAR-21`, `5 March`
    fn day_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let first = cursor.day()?;
        let month = cursor.gap().month()?.into();
        if self.order.year_first
            && let Some(day) = cursor.attempt(|cursor| cursor.gap().day())
        {
            return moment(Some(self.full_year(Run { value: first, len: 2 })), month, Some(day));
        }
        moment(self.trailing_year(cursor), month, Some(first))
    }

    /// `Q1 2021`, `Q1`
    fn quarter_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let start = cursor.at;
        let quarter = cursor.quarter()?;
        let year = self.trailing_year(cursor);
        (year.is_some() || cursor.is_whole_from(start)).then_some(())?;
        in_quarter(year, quarter)
    }

    /// `week 10 of 2021`
    fn week_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let week = cursor.week()?;
        in_week(cursor.gap().digits(4, 4)?.value, week, self.weekday)
    }

    /// `2021-03-05`, `2021年3月5日`, `2021 Mar 5`, `2021-W09-5`, `2021 Q1`, `2021-03`, `2021 64`
    fn year_first(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let start = cursor.at;
        let year = cursor.digits(4, 4).filter(|run| (1000..3000).contains(&run.value))?.value;
        if cursor.is_whole_from(start) {
            self.shows.weak = true;
            return Some(Moment { known: YEAR, ..moment(Some(year), 1, None)? });
        }
        if !cursor.chains(b"-/.")
            && let found @ Some(_) = cursor.attempt(|cursor| self.in_words(year, cursor.gap()))
        {
            return found;
        }
        let separator = cursor.separator()?;
        let second = cursor.digits(1, 3)?;
        if let Some(day) = cursor.attempt(|cursor| cursor.last_number(separator, 2)) {
            self.shows.year_leads = true;
            let (month, day) =
                if self.order.day_after_year { (day, second) } else { (second, day) };
            return moment(Some(year), month.value, Some(day.value));
        }
        let is_counted = second.len == 3 || separator == Separator::Blank;
        let is_month = cursor.unit_sign();
        let alone = cursor.is_whole_from(start);
        self.shows.weak = !is_month && (is_counted || separator == Separator::Dot);
        if is_counted && !is_month {
            let first = moment(Some(year), 1, Some(1)).filter(|_| alone)?.at.date();
            return Some(Moment::on(
                first.with().day_of_year(second.value as i16).build().ok()?,
                DATE,
            ));
        }
        let is_plain = second.len == 2 && !self.shows.weak && !cursor.chains(b"./-:");
        moment(Some(year), second.value, None).filter(|_| alone || is_month || is_plain)
    }

    /// What follows the year in `2021 Mar 5`, `2021 Q1` and `2021-W09-5`.
    fn in_words(&self, year: i64, cursor: &mut Cursor<'_>) -> Option<Moment> {
        if let Some(month) = cursor.month() {
            return moment(Some(year), month.into(), cursor.attempt(|cursor| cursor.gap().day()));
        }
        if let Some(quarter) = cursor.attempt(Cursor::quarter) {
            return in_quarter(Some(year), quarter);
        }
        let week = cursor.week()?;
        let day = cursor.attempt(|cursor| cursor.eat(b"-").and_then(|_| cursor.digits(1, 1)));
        in_week(year, week, day.map(|day| day.value as i8 % 7).or(self.weekday))
    }

    /// `3/5/2021`, `05.03.21`, `3/2021`, `3/5`
    fn in_digits(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        let start = cursor.at;
        let first = cursor.digits(1, 2)?;
        let separator = cursor.separator()?;
        let second = cursor.digits(1, 4).filter(|run| run.len != 3)?;
        if second.len <= 2
            && let Some(third) = cursor.attempt(|cursor| cursor.last_number(separator, 4))
        {
            let spaced = separator == Separator::Blank;
            self.shows.weak = third.len < 4 && (spaced || separator == Separator::Dot);
            if third.len <= 2 && (self.order.year_first || first.value > 31) {
                return moment(Some(self.full_year(first)), second.value, Some(third.value));
            }
            let year = self.full_year(Some(third).filter(|run| run.len % 2 == 0)?);
            return self.ordered(Some(year), first.value, second.value, separator);
        }
        let is_pair = match separator {
            Separator::Slash => !cursor.chains(b"./"),
            Separator::Dot if second.len <= 2 => cursor.eat(b".").is_some(),
            _ => cursor.is_whole_from(start),
        };
        (is_pair && !cursor.peek(0).is_ascii_digit()).then_some(())?;
        self.shows.weak = second.len <= 2 || separator != Separator::Slash;
        if second.len == 4 {
            return moment(Some(second.value), first.value, None).filter(|_| second.value >= 1000);
        }
        self.ordered(None, first.value, second.value, separator)
    }

    /// `20210305`, `03052021`, `3052021`, `050321`, `202103`, `20210305143000`
    fn compact(&mut self, cursor: &mut Cursor<'_>) -> Option<Moment> {
        self.shows.weak = true;
        let Run { mut value, len } = cursor.digits(6, 14).filter(|_| !cursor.chains(b".,"))?;
        if len == 12 || len == 14 {
            // The time is left for whoever reads on.
            cursor.at -= len - 8;
            value /= 10_i64.pow(len as u32 - 8);
        }
        let is_year = |year: i64| (1600..2400).contains(&year);
        let [head, middle, tail] = [value / 10_000, value / 100 % 100, value % 100];
        let short = |value| Run { value, len: 2 };
        match len {
            6 if self.order.year_first => {
                moment(Some(self.full_year(short(head))), middle, Some(tail))
            }
            6 => {
                let year = self.full_year(short(tail));
                let by_month =
                    || moment(Some(value / 100), tail, None).filter(|_| is_year(value / 100));
                self.ordered(Some(year), head, middle, Separator::Blank).or_else(by_month)
            }
            7 | 8 | 12 | 14 => {
                let year_first = moment(Some(head), middle, Some(tail)).filter(|_| is_year(head));
                year_first.or_else(|| {
                    let year = Some(value % 10_000).filter(|&year| is_year(year))?;
                    self.ordered(Some(year), head / 100, head % 100, Separator::Blank)
                })
            }
            _ => None,
        }
    }

    /// The date of a day and a month in the separator's order, or failing that in the other.
    fn ordered(&mut self, year: Option<i64>, a: i64, b: i64, by: Separator) -> Option<Moment> {
        let (month, day) = if self.order.day_first & by.bit() == 0 { (a, b) } else { (b, a) };
        let (date, other) = (moment(year, month, Some(day)), moment(year, day, Some(month)));
        self.shows.separator = Some(by);
        self.shows.ambiguous = date.is_some() && other.is_some();
        self.shows.swapped = date.is_none();
        date.or(other)
    }
}

type Spelling = fn(&mut Calendar, &mut Cursor<'_>) -> Option<Moment>;

fn moment(year: Option<i64>, month: i64, day: Option<i64>) -> Option<Moment> {
    let known = match (year, day) {
        (Some(_), Some(_)) => DATE,
        (Some(_), None) => MONTH | YEAR,
        (None, Some(_)) => MONTH | DAY,
        (None, None) => MONTH,
    };
    let year = year.map_or(Some(SOME_DATE.year()), |year| i16::try_from(year).ok())?;
    let month = i8::try_from(month).ok().filter(|month| (1..=12).contains(month))?;
    Some(Moment::on(Date::new(year, month, i8::try_from(day.unwrap_or(1)).ok()?).ok()?, known))
}

pub(super) fn month(year: Option<i64>, month: i64) -> Option<Moment> {
    moment(year, month, None)
}

fn in_quarter(year: Option<i64>, quarter: i64) -> Option<Moment> {
    let first = moment(year, quarter * 3 - 2, None)?;
    Some(Moment { known: first.known & (YEAR | QUARTER), ..first })
}

/// A day of an ISO week: its Monday, unless another is named.
fn in_week(year: i64, week: i64, weekday: Option<i8>) -> Option<Moment> {
    let weekday = Weekday::from_sunday_zero_offset(weekday.unwrap_or(1)).ok()?;
    Some(Moment::on(ISOWeekDate::new(year as i16, week as i8, weekday).ok()?.date(), DATE))
}

fn nth_weekday(year: i64, month: i8, nth: i64, weekday: i8) -> Option<Moment> {
    let first = moment(Some(year), month.into(), None)?.at.date();
    let weekday = Weekday::from_sunday_zero_offset(weekday).ok()?;
    Some(Moment::on(first.nth_weekday_of_month(nth as i8, weekday).ok()?, DATE))
}
