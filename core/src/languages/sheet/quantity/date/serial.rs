//! Converts between moments and a spreadsheet's serial numbers.

use jiff::civil::{Date, Time, date};

use super::period::later;
use super::{Moment, SOME_DATE, known};
use crate::languages::sheet::quantity::Epoch;

const DAY_MILLISECONDS: f64 = 86_400_000.0;

/// How far, in milliseconds, a serial that a file stores with 15 digits can be from its time.
const MAX_SERIAL_ERROR: f64 = 0.005;

/// The serial of 29 February 1900. Every earlier day is numbered one too low.
const FALSE_LEAP_DAY: f64 = 60.0;

impl Epoch {
    /// Day 0, for days after February 1900.
    pub(crate) fn origin(self) -> Date {
        if self == Epoch::Year1904 { date(1904, 1, 1) } else { date(1899, 12, 30) }
    }

    /// A serial from 0 up to 1 is a time of day alone.
    pub(in crate::languages::sheet::quantity) fn moment(self, serial: f64) -> Option<Moment> {
        let early = self == Epoch::Year1900 && serial < FALSE_LEAP_DAY + 1.0;
        if !serial.is_finite() || (early && !(0.0..FALSE_LEAP_DAY).contains(&serial)) {
            return None;
        }
        let days = libm::floor(serial);
        let since_midnight = (serial - days) * DAY_MILLISECONDS;
        let mut milliseconds = libm::round(since_midnight);
        let mut microseconds = 0;
        if (since_midnight - milliseconds).abs() > MAX_SERIAL_ERROR {
            milliseconds = libm::floor(since_midnight);
            microseconds = libm::round((since_midnight - milliseconds) * 1000.0) as i32;
        }
        let origin = self.origin().to_datetime(Time::new(0, 0, 0, 1000 * microseconds).ok()?);
        let at =
            later(origin, ((days + f64::from(early)) * DAY_MILLISECONDS + milliseconds) as i64)?;
        let day = Moment::on(at.date(), known::DATE);
        Some(match at.time() {
            time if (0.0..1.0).contains(&serial) => Moment::on(SOME_DATE, 0).with_time(time),
            time if time == Time::midnight() => day,
            time => day.with_time(time),
        })
    }

    /// `None` for a day that the epoch cannot number, or a part of a date without its year.
    pub(in crate::languages::sheet::quantity) fn serial(self, moment: &Moment) -> Option<f64> {
        let time = moment.at.time().duration_since(Time::midnight()).as_micros() as f64;
        let mut days = (moment.at.date().duration_since(self.origin()).as_hours() / 24) as f64;
        if moment.known == known::TIME {
            days = 0.0;
        } else if !moment.has(known::YEAR) || (self == Epoch::Year1904 && days < 0.0) {
            return None;
        } else if self == Epoch::Year1900 && days <= FALSE_LEAP_DAY {
            days = Some(days - 1.0).filter(|&days| days >= 1.0)?;
        }
        Some(days + time / (1000.0 * DAY_MILLISECONDS))
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn each_epoch_numbers_its_days() {
        for (epoch, serial, shown) in [
            (Epoch::Year1900, 1.0, "1900-01-01"),
            (Epoch::Year1900, 59.0, "1900-02-28"),
            (Epoch::Year1900, 61.0, "1900-03-01"),
            (Epoch::Year1900, 45_000.75, "2023-03-15 18:00:00"),
            (Epoch::Year1900, 0.5, "12:00:00"),
            (Epoch::Year1899, 60.0, "1900-02-28"),
            (Epoch::Year1899, -1.0, "1899-12-29"),
            (Epoch::Year1904, 43_538.0, "2023-03-15"),
        ] {
            let moment = epoch.moment(serial).unwrap();
            assert_eq!((&*moment.to_string(), epoch.serial(&moment)), (shown, Some(serial)));
        }
        assert!([60.5, -1.0, 1e300, f64::NAN].iter().all(|&s| Epoch::Year1900.moment(s).is_none()));
    }
}
