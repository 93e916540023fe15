//! Finds the moments in a text: a date, a time, or one beside the other.

use core::ops::Range;

use arrayvec::ArrayString;
use jiff::civil::{Time, date};

use super::calendar::{Calendar, Order, Shows, month};
use super::cursor::Cursor;
use super::tokens::Separator;
use super::{Moment, SOME_DATE, known};
use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::{Conventions, DateOrder, Epoch, Which, named};

/// How many bytes after a date its time may begin.
const TIME_GAP: usize = 12;

named! {
    /// What a cell means that is too short to tell.
    enum Bare {
        Date = "date",
        Time = "time",
        /// As `Time`, but one or two digits are minutes: a number has lost the zeros of `0045`.
        Packed = "hhmm",
        Month = "month",
        /// `04/27` and `Apr-27` have a year, and no day.
        MonthAndYear = "month-year",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DateReader {
    pub(crate) which: Which,
    pub(crate) bare: Bare,
    pub(crate) order: Order,
    /// A date that is impossible in the order is read in the other, for a column that mixes them.
    pub(crate) either_order: bool,
    pub(crate) epoch: Epoch,
}

/// One moment in a text.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) moment: Moment,
    /// Without the zone.
    pub(crate) span: Range<usize>,
    pub(crate) shows: Shows,
}

impl DateReader {
    /// Reads a cell's first moment as the host would. Dots mean day first, wherever one lives.
    pub(crate) fn of_host(conventions: &Conventions) -> Self {
        let order = Order {
            day_first: match conventions.date_order {
                DateOrder::DayFirst => Separator::EVERY,
                DateOrder::MonthFirst | DateOrder::YearFirst => Separator::Dot.bit(),
            },
            year_first: conventions.date_order == DateOrder::YearFirst,
            day_after_year: false,
            pivot: conventions.pivot,
        };
        let (which, epoch) = (Which::FIRST, conventions.epoch);
        Self { which, bare: Bare::Date, order, either_order: false, epoch }
    }

    /// A cell's moment. A typed cell has its value, whatever its text shows.
    pub(crate) fn read(&self, cell: Cell<'_>) -> Option<Moment> {
        if cell.kind == Kind::DateTime {
            return self.epoch.moment(self.which.of([cell.number].into_iter())?);
        }
        let text = cell.value()?;
        let found = match self.which {
            Which::FIRST => self.next(&mut Cursor { text, at: 0 })?,
            which => which.of(self.moments(text))?,
        };
        (self.either_order || !found.shows.swapped).then_some(found.moment)
    }

    /// The cells as one text, with a space between them.
    pub(crate) fn join<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Option<ArrayString<96>> {
        let mut text = ArrayString::new();
        for cell in cells {
            text.try_push_str(cell.value()?.trim()).ok()?;
            text.try_push(' ').ok()?;
        }
        Some(text)
    }

    pub(crate) fn moments<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = Found> + Clone + use<'a> {
        let (reader, mut cursor) = (*self, Cursor { text, at: 0 });
        core::iter::from_fn(move || reader.next(&mut cursor))
    }

    fn next(&self, cursor: &mut Cursor<'_>) -> Option<Found> {
        cursor.skip_to_token();
        while cursor.at < cursor.text.len() {
            let start = cursor.at;
            if let found @ Some(_) = self.bare_moment(cursor) {
                return found;
            }
            cursor.at = start;
            if let found @ Some(_) = self.moment(cursor) {
                return found;
            }
            cursor.at = start;
            cursor.next_token();
        }
        None
    }

    fn bare_moment(&self, cursor: &mut Cursor<'_>) -> Option<Found> {
        let start = cursor.at;
        let moment = match self.bare {
            Bare::Date => return None,
            Bare::Time | Bare::Packed => {
                let minutes = |cursor: &mut Cursor| {
                    let run = cursor
                        .digits(1, 2)
                        .filter(|_| self.bare == Bare::Packed && cursor.is_whole_from(start))?;
                    Time::new(0, run.value as i8, 0, 0).ok()
                };
                let time = cursor.attempt(minutes).or_else(|| Some(cursor.clock(true)?.time))?;
                Moment::on(SOME_DATE, 0).with_time(time)
            }
            Bare::Month => month(None, cursor.digits(1, 2)?.value)?,
            Bare::MonthAndYear => {
                let number =
                    cursor.month().map(i64::from).or_else(|| Some(cursor.digits(1, 2)?.value))?;
                cursor.eat(b"/- ");
                month(Some(self.order.full_year(cursor.digits(2, 2)?.value)), number)?
            }
        };
        let shows = Shows { short_year: self.bare == Bare::MonthAndYear, ..Shows::default() };
        let found = Found { moment, span: start..cursor.at, shows };
        cursor.is_whole_from(start).then_some(found)
    }

    /// Whether digits come soon after a date, and are not the start of another.
    fn may_have_time(&self, mut cursor: Cursor<'_>) -> bool {
        let Some(gap) = cursor.rest().bytes().take(TIME_GAP).position(|it| it.is_ascii_digit())
        else {
            return false;
        };
        let starts = cursor.at..=cursor.at + gap;
        cursor.skip_to_token();
        while starts.contains(&cursor.at) {
            let mut calendar =
                Calendar { order: self.order, weekday: None, shows: Shows::default() };
            if calendar.date(&mut { cursor }).is_some_and(|date| date.has(known::DAY)) {
                return false;
            }
            cursor.next_token();
        }
        true
    }

    fn moment(&self, cursor: &mut Cursor<'_>) -> Option<Found> {
        let start = cursor.at;
        let weekday = if cursor.peek(0).is_ascii_digit() { None } else { cursor.weekday() };
        let mut calendar = Calendar { order: self.order, weekday, shows: Shows::default() };
        let lone_weekday = weekday.map(|day| Moment::on(date(2000, 1, 2 + day), known::WEEKDAY));
        if weekday.is_some() {
            let mut end = *cursor;
            end.eat(b".");
            if end.is_whole_from(start) {
                *cursor = end;
                return Some(Found {
                    moment: lone_weekday?,
                    span: start..end.at,
                    shows: calendar.shows,
                });
            }
            cursor.gap();
        }
        let date = calendar.date(cursor).or_else(|| calendar.occurrence_first(cursor));
        let (moment, end) = match date {
            Some(date) if cursor.rest().is_empty() => (date, cursor.at),
            Some(date) => {
                let end = cursor.at;
                let timed = cursor.attempt(|cursor| time_after(date, cursor));
                timed.unwrap_or_else(|| {
                    let unread = if self.may_have_time(*cursor) { known::UNREAD_TIME } else { 0 };
                    (Moment { known: date.known | unread, ..date }, end)
                })
            }
            None if weekday.is_none() && cursor.is_chained(b":") => return None,
            None => {
                let time = cursor.clock(false)?.time;
                let end = cursor.at;
                let offset = cursor.zone(false);
                let date = cursor.attempt(|cursor| {
                    calendar.weekday = cursor.gap().weekday();
                    calendar.date(cursor.gap()).filter(|date| date.has(known::DAY))
                });
                if date.is_none() {
                    calendar.shows = Shows::default();
                }
                let day = date.or(lone_weekday).unwrap_or(Moment::on(SOME_DATE, 0));
                let end = date.map_or(end, |_| cursor.at);
                // As in `06:14 Jun 10, 2022 PDT`.
                let offset = offset.or_else(|| date.and_then(|_| cursor.zone(false)));
                (Moment { offset, ..day.with_time(time) }, end)
            }
        };
        Some(Found { moment, span: start..end, shows: calendar.shows })
    }
}

/// The date with the time that follows it, and where that time ends.
fn time_after(date: Moment, cursor: &mut Cursor<'_>) -> Option<(Moment, usize)> {
    // Digits at once are the rest of a compact stamp.
    let stamp = cursor.peek(0).is_ascii_digit() || cursor.eat(b"T").is_some();
    if !stamp && cursor.eat(b":").is_none() {
        cursor.gap();
    }
    let is_dotted = matches!(cursor.rest().as_bytes(), [_, _, b'.', _, _]);
    let is_bare = is_dotted || stamp && cursor.peek(2) != b':';
    let clock = cursor.clock(is_bare).filter(|_| date.has(known::DAY))?;
    let mut end = cursor.at;
    let mut moment = date.with_time(clock.time);
    // A range has a space on both sides of its dash, or on neither.
    moment.offset = cursor.zone(stamp || clock.precision == 1 || cursor.rest().starts_with(" -"));
    // As in `Mon Jan 4 12:42:18 UTC 2027`.
    if !date.has(known::YEAR)
        && let Some(year) = cursor.attempt(|cursor| cursor.spaces().digits(4, 4))
    {
        moment.at = moment.at.with().year(year.value as i16).build().ok()?;
        (moment.known, end) = (moment.known | known::DATE, cursor.at);
        moment.offset = moment.offset.or_else(|| cursor.zone(false));
    }
    if clock.ends_day {
        moment.at = moment.at.tomorrow().ok()?;
    }
    Some((moment, end))
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    fn read(text: &str, bare: Bare) -> Option<Moment> {
        DateReader { bare, ..DateReader::of_host(&Conventions::default()) }.read(text.into())
    }

    #[test]
    fn one_day_has_many_spellings() {
        for text in [
            "2021-03-05",
            "2021/3/5",
            "3/5/21",
            "5. 3. 2021",
            "due 05-MAR-21, or so",
            "05MAR2021",
            "Friday, March 5th, 2021",
            "the 5th of March '21",
            "5 de marzo de 2021",
            "5. März 2021",
            "5 марта 2021 г.",
            "2021年3月5日",
            "2021 Mar 5",
            "20210305",
            "03052021",
            "2021-W09-5",
            "Fri wk 9 in 2021",
            "Friday #1 March 2021",
            "2021-064",
        ] {
            let read = read(text, Bare::Date).map(|moment| moment.to_string());
            assert_eq!(read.as_deref(), Some("2021-03-05"), "{text}");
        }
    }

    #[test]
    fn times_and_parts_of_dates_read_back_from_their_display() {
        for (text, bare, shown) in [
            ("[05/Mar/2021:14:30:09 +0100]", Bare::Date, "2021-03-05 14:30:09"),
            ("Fri Mar  5 14:30:09 UTC 2021", Bare::Date, "2021-03-05 14:30:09"),
            ("20210305T143009Z", Bare::Date, "2021-03-05 14:30:09"),
            ("20210305143009", Bare::Date, "2021-03-05 14:30:09"),
            ("2.30 p.m. on 5 Mar 2021", Bare::Date, "2021-03-05 14:30:00"),
            ("Mar 5 10:15", Bare::Date, "5 March 10:15:00"),
            ("12am", Bare::Date, "00:00:00"),
            ("2021-05-09 14.30", Bare::Date, "2021-05-09 14:30:00"),
            ("2021-05-08T24:00:00", Bare::Date, "2021-05-09 00:00:00"),
            ("930", Bare::Time, "09:30:00"),
            ("03/2021", Bare::Date, "March 2021"),
            ("3", Bare::Month, "March"),
            ("2021-Q2", Bare::Date, "Q2 2021"),
            ("Q2", Bare::Date, "Q2"),
            ("vendredi", Bare::Date, "Friday"),
        ] {
            let moment = Moment { offset: None, ..read(text, bare).expect(text) };
            assert_eq!(moment.to_string(), shown);
            assert_eq!(read(shown, Bare::Date), Some(moment), "{text}");
        }
    }

    #[test]
    fn what_is_no_date_is_not_read() {
        for text in [
            "25/12/2020",
            "2/30/2021",
            "10.1.12.13",
            "3.5",
            "555-0121",
            "may I",
            "25:61",
            "31 April 2021",
        ] {
            assert_eq!(read(text, Bare::Date), None, "{text}");
        }
    }

    #[test]
    fn a_dash_after_a_time_is_an_offset_only_in_a_stamp() {
        let offset = |text| read(text, Bare::Date).unwrap().offset;
        assert_eq!(offset("2021-03-05T09:15-05:30"), Some(-330));
        assert_eq!(offset("2021-03-05 09:15-10:30"), None);
        assert_eq!(offset("9:15 GMT+2"), Some(120));
        assert_eq!(offset("9:15 5 Mar 2021 ACST"), Some(570));
        assert_eq!(offset("Fri Mar 5 09:15:00 2021 -0800"), Some(-480));
        assert_eq!(offset("2021-03-05 09:15 (NZDT)"), Some(780));
        assert_eq!(offset("2021-03-05 09:15 IST"), None);
        assert_eq!(offset("2021-03-05 14:30 -05:00"), Some(-300));
        assert_eq!(offset("2021-03-05 09:15 - 10:30"), None);
    }

    #[test]
    fn midnight_does_not_stand_in_for_a_time_that_was_not_read() {
        let seconds = |text| read(text, Bare::Date).unwrap().seconds_of_day();
        for text in ["2021-05-09 (Sun) 14:30", "2021-05-08 25:10", "2021-03-05 1430"] {
            assert_eq!(seconds(text), None, "{text}");
        }
        for text in ["2021-05-09", "2021-05-09 to 2021-05-12", "9 May 2021 - May 12, 2021"] {
            assert_eq!(seconds(text), Some(0.into()), "{text}");
        }
    }
}
