//! Writes a moment as a row of fields and literal texts.

use alloc::string::String;
use alloc::vec::Vec;

use super::names::{Case, Language, List};
use super::{Moment, known};
use crate::languages::sheet::quantity::number::{ordinal_suffix, push_digits};
use crate::languages::sheet::quantity::{Literal, named};
use crate::languages::sheet::text::append;

named! {
    /// A number that a moment has.
    enum Field {
        Year = "year",
        ShortYear = "short-year",
        /// The year that the ISO week belongs to.
        WeekYear = "week-year",
        Half = "half-year",
        Quarter = "quarter",
        Month = "month",
        /// As in ISO 8601.
        Week = "week",
        /// Weeks start on Sunday, and the first holds 1 January.
        SundayWeek = "sunday-week",
        DayOfYear = "day-of-year",
        Day = "day",
        /// Monday is 1.
        Weekday = "weekday",
        /// 2 on the second Friday of a month.
        Occurrence = "occurrence",
        Hour = "hour",
        Hour12 = "hour-of-twelve",
        Minute = "minute",
        Second = "second",
        Millisecond = "millisecond",
    }
}

impl Field {
    pub(crate) fn is_of_clock(self) -> bool {
        self as u8 >= Field::Hour as u8
    }

    pub(crate) fn of(self, moment: &Moment) -> Option<u16> {
        let at = moment.at;
        let given = |parts| moment.has(parts).then_some(at.date());
        let time = || moment.has_time().then_some(at.time());
        let value: i16 = match self {
            Field::Year => given(known::YEAR)?.year(),
            Field::ShortYear => given(known::YEAR)?.year() % 100,
            Field::WeekYear => given(known::DATE)?.iso_week_date().year(),
            Field::Half => (i16::from(given(known::QUARTER)?.month()) + 5) / 6,
            Field::Quarter => (i16::from(given(known::QUARTER)?.month()) + 2) / 3,
            Field::Month => given(known::MONTH)?.month().into(),
            Field::Week => given(known::DATE)?.iso_week_date().week().into(),
            Field::SundayWeek => {
                let start = given(known::DATE)?.first_of_year().weekday().to_sunday_zero_offset();
                (at.day_of_year() + i16::from(start) + 6) / 7
            }
            Field::DayOfYear => given(known::DATE)?.day_of_year(),
            Field::Day => given(known::DAY)?.day().into(),
            Field::Weekday => given(known::WEEKDAY)?.weekday().to_monday_one_offset().into(),
            Field::Occurrence => (i16::from(given(known::DAY)?.day()) + 6) / 7,
            Field::Hour => time()?.hour().into(),
            Field::Hour12 => (i16::from(time()?.hour()) + 11) % 12 + 1,
            Field::Minute => time()?.minute().into(),
            Field::Second => time()?.second().into(),
            Field::Millisecond => time()?.millisecond(),
        };
        value.try_into().ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Text(Literal),
    /// With its least width.
    Digits(Field, u8),
    OrdinalDay,
    Name(List, Case),
    Offset {
        colon: bool,
    },
}

/// Every item but texts and changes of case, with its name in a term.
pub(crate) static SYMBOLS: [(&str, Item); 36] = {
    use Field::*;
    use Item::{Digits, Name};
    [
        ("YYYY", Digits(Year, 4)),
        ("YY", Digits(ShortYear, 2)),
        ("GGGG", Digits(WeekYear, 4)),
        ("B", Digits(Half, 1)),
        ("Q", Digits(Quarter, 1)),
        ("M", Digits(Month, 1)),
        ("MM", Digits(Month, 2)),
        ("W", Digits(Week, 1)),
        ("WW", Digits(Week, 2)),
        ("w", Digits(SundayWeek, 1)),
        ("ww", Digits(SundayWeek, 2)),
        ("DDD", Digits(DayOfYear, 1)),
        ("DDDD", Digits(DayOfYear, 3)),
        ("D", Digits(Day, 1)),
        ("DD", Digits(Day, 2)),
        ("E", Digits(Weekday, 1)),
        ("F", Digits(Occurrence, 1)),
        ("H", Digits(Hour, 1)),
        ("HH", Digits(Hour, 2)),
        ("h", Digits(Hour12, 1)),
        ("hh", Digits(Hour12, 2)),
        ("m", Digits(Minute, 1)),
        ("mm", Digits(Minute, 2)),
        ("s", Digits(Second, 1)),
        ("ss", Digits(Second, 2)),
        ("SSS", Digits(Millisecond, 3)),
        ("Do", Item::OrdinalDay),
        ("MMM", Name(List::ShortMonths, Case::Usual)),
        ("MMMM", Name(List::Months, Case::Usual)),
        ("LLLL", Name(List::MonthsAlone, Case::Usual)),
        ("ddd", Name(List::ShortWeekdays, Case::Usual)),
        ("dddd", Name(List::Weekdays, Case::Usual)),
        ("A", Name(List::Meridiems, Case::Usual)),
        ("a.a.", Name(List::DottedMeridiems, Case::Usual)),
        ("Z", Item::Offset { colon: true }),
        ("ZZ", Item::Offset { colon: false }),
    ]
};

impl Item {
    pub(crate) fn write(
        &self,
        moment: &Moment,
        language: &Language,
        out: &mut String,
    ) -> Option<()> {
        match *self {
            Item::Text(ref text) => append(out, text),
            Item::Digits(field, width) => push_digits(field.of(moment)?.into(), width, out),
            Item::OrdinalDay => {
                let day = Field::Day.of(moment)?.into();
                push_digits(day, 1, out);
                out.push_str(ordinal_suffix(day));
            }
            Item::Name(list, case) => {
                let index = match list {
                    List::ShortMonths | List::Months | List::MonthsAlone => {
                        Field::Month.of(moment)? - 1
                    }
                    List::ShortWeekdays | List::Weekdays => Field::Weekday.of(moment)? % 7,
                    List::Meridiems | List::DottedMeridiems => Field::Hour.of(moment)? / 12,
                };
                case.write(language.names(list)[usize::from(index)], out);
            }
            Item::Offset { colon } => {
                let minutes = u64::from(moment.offset?.unsigned_abs());
                out.push(if moment.offset? < 0 { '-' } else { '+' });
                push_digits(minutes / 60, 2, out);
                out.extend(colon.then_some(':'));
                push_digits(minutes % 60, 2, out);
            }
        }
        Some(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub(crate) items: Vec<Item>,
    pub(crate) language: &'static Language,
}

impl Pattern {
    pub(crate) fn write(&self, moment: &Moment, out: &mut String) -> Option<()> {
        self.items.iter().try_for_each(|item| item.write(moment, self.language, out))
    }
}
