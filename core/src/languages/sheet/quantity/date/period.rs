//! Arithmetic on moments: moving them, and measuring between them.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use rust_decimal::Decimal;

use super::{Moment, known};
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::named;
use crate::languages::sheet::quantity::number::Rounding;

named! {
    enum Period {
        Second = "second",
        Minute = "minute",
        Hour = "hour",
        Day = "day",
        /// Monday to Friday.
        Workday = "workday",
        /// From Monday.
        Week = "week",
        Month = "month",
        Quarter = "quarter",
        Year = "year",
    }
}

named! {
    enum Side {
        Start = "start-of",
        End = "end-of",
    }
}

const DAY_MILLISECONDS: i64 = 86_400_000;

/// Any Monday, to count days and weeks from.
const MONDAY: Date = jiff::civil::date(2000, 1, 3);

enum Length {
    Milliseconds(i64),
    Workdays,
    Months(i64),
}

impl Period {
    fn length(self) -> Length {
        match self {
            Period::Second => Length::Milliseconds(1000),
            Period::Minute => Length::Milliseconds(60_000),
            Period::Hour => Length::Milliseconds(3_600_000),
            Period::Day => Length::Milliseconds(DAY_MILLISECONDS),
            Period::Week => Length::Milliseconds(7 * DAY_MILLISECONDS),
            Period::Workday => Length::Workdays,
            Period::Month => Length::Months(1),
            Period::Quarter => Length::Months(3),
            Period::Year => Length::Months(12),
        }
    }

    pub(crate) fn is_of_clock(self) -> bool {
        matches!(self, Period::Second | Period::Minute | Period::Hour)
    }

    fn applies_to(self, moment: &Moment) -> bool {
        match self {
            Period::Second | Period::Minute | Period::Hour => moment.has_time(),
            Period::Day | Period::Week => moment.known & (known::DAY | known::WEEKDAY) != 0,
            Period::Workday => moment.has(known::WEEKDAY),
            Period::Month => moment.has(known::MONTH),
            Period::Quarter => moment.has(known::QUARTER),
            Period::Year => moment.has(known::YEAR),
        }
    }
}

/// In the year that stands in for one that was not given.
const LEAP_DAY: Date = Date::constant(2000, 2, 29);

impl Moment {
    /// `count` periods later. A day that the month lacks becomes its last.
    pub(crate) fn shifted(self, count: Decimal, period: Period) -> Option<Self> {
        let shifted = self.shifted_in_any_year(count, period)?;
        let is_counted = !matches!(period.length(), Length::Months(_));
        Some(shifted).filter(|shifted| !is_counted || !self.needs_year_to_reach(shifted))
    }

    /// Whether the days between the two depend on a year that was not given: on whether it has a
    /// 29 February.
    fn needs_year_to_reach(&self, other: &Self) -> bool {
        let (from, to) = (self.at.date(), other.at.date());
        self.has(known::DAY)
            && !self.has(known::YEAR)
            && from != LEAP_DAY
            && from.min(to) <= LEAP_DAY
            && LEAP_DAY <= from.max(to)
    }

    fn shifted_in_any_year(mut self, count: Decimal, period: Period) -> Option<Self> {
        period.applies_to(&self).then_some(())?;
        let whole = || i32::try_from(count).ok().filter(|_| count.is_integer()).map(i64::from);
        match period.length() {
            Length::Milliseconds(length) => {
                let by = i64::try_from(count.times(length.into())?.round()).ok()?;
                self.known |= if by % DAY_MILLISECONDS == 0 { 0 } else { known::TIME };
                self.at = later(self.at, by)?;
                Some(self)
            }
            Length::Workdays if count.is_zero() => Some(self),
            Length::Workdays => {
                // Going back from a weekend, its Friday is the first step.
                let back = count.is_sign_negative() && self.day_number().rem_euclid(7) > 4;
                let target = self.workday_number() + i64::from(back) + whole()?;
                self.plus_days(target.div_euclid(5) * 7 + target.rem_euclid(5) - self.day_number())
            }
            Length::Months(months) => {
                let first = first_of_month(self.month_number() + whole()? * months)?;
                let day = self.at.day().min(first.days_in_month());
                self.at =
                    Date::new(first.year(), first.month(), day).ok()?.to_datetime(self.at.time());
                Some(self)
            }
        }
    }

    /// The periods from here to `end`: whole ones for workdays, months and longer. From one time of
    /// day to an earlier one is across midnight.
    pub(crate) fn until(&self, end: &Self, period: Period) -> Option<Decimal> {
        let dated = |moment: &Self| moment.known & known::DATE;
        (period.applies_to(self) && dated(self) == dated(end)).then_some(())?;
        Some(match period.length() {
            Length::Milliseconds(length) => {
                let mut span = end.at.duration_since(self.at).as_millis() as i64;
                if let (Some(from), Some(to)) = (self.offset, end.offset) {
                    span -= i64::from(to - from) * 60_000;
                }
                if dated(self) == 0 {
                    span = span.rem_euclid(DAY_MILLISECONDS);
                } else if self.needs_year_to_reach(end) && end.at.day() != 29
                    || span < 0 && !self.has(known::YEAR) && self.has(known::DAY)
                {
                    // Without a year, an earlier day may be in the next one.
                    return None;
                }
                Decimal::from(span).over(length.into())?
            }
            Length::Workdays => (end.workday_number() - self.workday_number()).into(),
            Length::Months(months) => {
                let span = end.month_number() - self.month_number();
                let days = i64::from(end.at.day() - self.at.day());
                let unfinished = if span * days < 0 { span.signum() } else { 0 };
                ((span - unfinished) / months).into()
            }
        })
    }

    /// The first or last day of the week, month, quarter or year that holds it.
    pub(crate) fn edge(self, side: Side, period: Period) -> Option<Self> {
        (period.applies_to(&self) && self.has(known::YEAR)).then_some(())?;
        let day = |date| Self::on(date, known::DATE);
        match (period.length(), side) {
            (Length::Months(months), _) => {
                let first = self.month_number() - self.month_number().rem_euclid(months);
                Some(day(match side {
                    Side::Start => first_of_month(first)?,
                    Side::End => first_of_month(first + months - 1)?.last_of_month(),
                }))
            }
            _ if period != Period::Week => None,
            (_, Side::Start) => day(self.at.date()).plus_days(-self.day_number().rem_euclid(7)),
            (_, Side::End) => day(self.at.date()).plus_days(6 - self.day_number().rem_euclid(7)),
        }
    }

    /// Rounds the seconds since midnight, which may reach another day.
    pub(crate) fn rounded(self, rounding: &Rounding) -> Option<Self> {
        let seconds = self.seconds_of_day()?;
        self.shifted(rounding.apply(seconds)?.minus(seconds)?, Period::Second)
    }

    pub(crate) fn in_utc(self) -> Option<Self> {
        let moved = self.shifted(Decimal::from(-self.offset?), Period::Minute)?;
        Some(Self { offset: Some(0), ..moved })
    }

    fn plus_days(self, days: i64) -> Option<Self> {
        self.shifted(days.into(), Period::Day)
    }

    fn day_number(&self) -> i64 {
        self.at.date().duration_since(MONDAY).as_hours() / 24
    }

    /// A weekend counts as its Friday.
    fn workday_number(&self) -> i64 {
        let day = self.day_number();
        day.div_euclid(7) * 5 + day.rem_euclid(7).min(4)
    }

    fn month_number(&self) -> i64 {
        i64::from(self.at.year()) * 12 + i64::from(self.at.month()) - 1
    }
}

/// The library's own addition would link the wording of all its errors, some 80 KiB.
pub(super) fn later(at: DateTime, milliseconds: i64) -> Option<DateTime> {
    let of_day = at.time().duration_since(Time::midnight()).as_millis() as i64;
    let total = of_day.checked_add(milliseconds)?;
    let (days, rest) = (total.div_euclid(DAY_MILLISECONDS), total.rem_euclid(DAY_MILLISECONDS));
    let date = at.date().checked_add(SignedDuration::from_secs(days * 86_400)).ok()?;
    let [hour, minute, second] = [3_600_000, 60_000, 1000].map(|unit| (rest / unit % 60) as i8);
    let nanoseconds = (rest % 1000) as i32 * 1_000_000 + at.subsec_nanosecond() % 1_000_000;
    Some(date.to_datetime(Time::new(hour, minute, second, nanoseconds).ok()?))
}

fn first_of_month(number: i64) -> Option<Date> {
    Date::new(number.div_euclid(12).try_into().ok()?, number.rem_euclid(12) as i8 + 1, 1).ok()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn day(year: i16, month: i8, day: i8) -> Moment {
        Moment::on(date(year, month, day), known::DATE)
    }

    #[test]
    fn shifts_respect_short_months_and_weekends() {
        let shift = |from: Moment, count: i32, period| from.shifted(count.into(), period);
        assert_eq!(shift(day(2024, 1, 31), 1, Period::Month), Some(day(2024, 2, 29)));
        assert_eq!(shift(day(2024, 3, 1), 1, Period::Workday), Some(day(2024, 3, 4)));
        assert_eq!(shift(day(2024, 3, 3), -1, Period::Workday), Some(day(2024, 3, 1)));
        assert_eq!(shift(day(2024, 3, 1), i32::MAX, Period::Year), None);
    }

    #[test]
    fn a_year_counts_once_it_is_complete() {
        let age = |on: Moment| day(2000, 6, 15).until(&on, Period::Year).unwrap();
        assert_eq!([age(day(2020, 6, 14)), age(day(2020, 6, 15))], [19.into(), 20.into()]);
    }
}
