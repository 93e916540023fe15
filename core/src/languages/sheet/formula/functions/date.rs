//! Functions of dates and times, which are numbers of days.

use jiff::Span;
use jiff::civil::{Date, DateTime, Time};

use super::super::super::quantity::serials::{moment_at, serial_in, serial_of};
use super::super::value::{Failure, Outcome, finite};
use super::{Arguments, Function, each};

const SECONDS_A_DAY: f64 = 86_400.0;

pub(super) const FUNCTIONS: &[Function] = &[
    each("DATE", 3..=3, |a| {
        let year = a.integer_or(0, 0)?;
        let january = Date::new(
            (if year < if a.machine.is_strict { 1900 } else { 1000 } { year + 1900 } else { year })
                .try_into()
                .map_err(|_| Failure)?,
            1,
            1,
        );
        let first =
            months_after(january.map_err(|_| Failure)?, a.integer_or(1, 0)?.saturating_sub(1))?;
        finite(serial(first)? + libm::trunc(a.number(2)?) - 1.0)
    }),
    each("TIME", 3..=3, |a| {
        let [hours, minutes, seconds] = [0, 1, 2].map(|at| a.number(at).map(libm::trunc));
        finite((hours? * 3600.0 + minutes? * 60.0 + seconds?) % SECONDS_A_DAY / SECONDS_A_DAY)
    }),
    each("DATEVALUE", 1..=1, |a| finite(libm::floor(serial_in(a.text(0)?).ok_or(Failure)?))),
    each("TIMEVALUE", 1..=1, |a| {
        serial_in(a.text(0)?).ok_or(Failure).and_then(|it| finite(it - libm::floor(it)))
    }),
    each("YEAR", 1..=1, |a| finite(moment(a, 0)?.year().into())),
    each("MONTH", 1..=1, |a| finite(moment(a, 0)?.month().into())),
    each("DAY", 1..=1, |a| finite(moment(a, 0)?.day().into())),
    each("HOUR", 1..=1, |a| finite(moment(a, 0)?.hour().into())),
    each("MINUTE", 1..=1, |a| finite(moment(a, 0)?.minute().into())),
    each("SECOND", 1..=1, |a| finite(moment(a, 0)?.second().into())),
    each("WEEKDAY", 1..=2, |a| {
        let weekday = moment(a, 0)?.weekday();
        finite(f64::from(match a.integer_or(1, 1)? {
            1 | 17 => weekday.to_sunday_one_offset(),
            2 | 11 => weekday.to_monday_one_offset(),
            3 => weekday.to_monday_zero_offset(),
            _ => return Err(Failure),
        }))
    }),
    each("ISOWEEKNUM", 1..=1, iso_week),
    each("WEEKNUM", 1..=2, |a| {
        let at = moment(a, 0)?;
        let days_before = match a.integer_or(1, 1)? {
            1 | 17 => at.first_of_year().weekday().to_sunday_zero_offset(),
            2 | 11 => at.first_of_year().weekday().to_monday_zero_offset(),
            21 => return iso_week(a),
            _ => return Err(Failure),
        };
        finite(((at.day_of_year() + i16::from(days_before) + 6) / 7).into())
    }),
    each("EDATE", 2..=2, |a| {
        finite(serial(months_after(moment(a, 0)?.date(), a.integer_or(1, 0)?)?)?)
    }),
    each("EOMONTH", 2..=2, |a| {
        finite(serial(months_after(moment(a, 0)?.date(), a.integer_or(1, 0)?)?.last_of_month())?)
    }),
    each("DAYS", 2..=2, |a| finite(libm::floor(a.number(0)?) - libm::floor(a.number(1)?))),
    each("DATEDIF", 3..=3, |a| {
        let (from, to) = (moment(a, 0)?.date(), moment(a, 1)?.date());
        let months = |date: Date| i32::from(date.year()) * 12 + i32::from(date.month());
        let months = months(to) - months(from) - i32::from(to.day() < from.day());
        finite(match &*a.text(2)?.to_ascii_uppercase() {
            _ if to < from => return Err(Failure),
            "D" => serial(to)? - serial(from)?,
            "M" => months.into(),
            "Y" => (months / 12).into(),
            "YM" => (months % 12).into(),
            _ => return Err(Failure),
        })
    }),
];

fn moment(a: &Arguments<'_, '_>, at: usize) -> Result<DateTime, Failure> {
    moment_at(libm::round(a.number(at)? * SECONDS_A_DAY) / SECONDS_A_DAY).ok_or(Failure)
}

fn serial(date: Date) -> Result<f64, Failure> {
    serial_of(date.to_datetime(Time::midnight())).ok_or(Failure)
}

fn months_after(date: Date, months: i32) -> Result<Date, Failure> {
    Span::new().try_months(months).and_then(|span| date.checked_add(span)).map_err(|_| Failure)
}

fn iso_week<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    finite(moment(a, 0)?.date().iso_week_date().week().into())
}
