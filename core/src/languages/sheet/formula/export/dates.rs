//! Spellings of dates and times.
//!
//! What a spreadsheet makes of a date in text depends on its locale, and Excel knows no day before
//! 1900. So a moment is kept as its parts, each taken from the text by a formula of its own.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::edits::recased;
use super::numbers::Speller;
use super::{Source, joined, quoted, values};
use crate::gather::Gather;
use crate::grammar::Row;
use crate::languages::sheet::program::Program;
use crate::languages::sheet::quantity::serials;
use crate::languages::sheet::text::Case;
use crate::term::{Term, TermId};

/// The calendar repeats after this many years, so early dates can be counted this much later.
const CYCLES: i32 = 2000;
const MONTHS: &str = "janfebmaraprmayjunjulaugsepoctnovdec";
/// The kinds of cell that a column of mixed spellings is split by.
const SPELLINGS: [&str; 5] = [r"^\d{8}", r"\p{L}{3}", r"^\d{4}\D", r"\.", ":"];

/// The parts of a moment. One that the text lacks, or that no formula finds, is `None`.
#[derive(Clone, Default)]
pub(super) struct Moment {
    /// Year, month and day.
    date: [Option<Source>; 3],
    /// Hour, minute and second.
    time: [Option<Source>; 3],
    /// The serial number of the day, `late` years on.
    day: Option<Source>,
    late: i32,
    /// Since that day's midnight. It may be negative, or more than a day.
    seconds: Option<Source>,
}

impl Moment {
    fn on(self, day: Source) -> Self {
        let year = if self.late == 0 {
            format!("YEAR({day})")
        } else {
            format!("(YEAR({day})-{})", self.late)
        };
        Self {
            date: [year, format!("MONTH({day})"), format!("DAY({day})")].map(Some),
            day: Some(day),
            ..self
        }
    }

    fn at(self, seconds: Source) -> Self {
        let time = [
            format!("MOD(INT({seconds}/3600),24)"),
            format!("MOD(INT({seconds}/60),60)"),
            format!("MOD({seconds},60)"),
        ];
        let moved = Self { time: time.map(Some), seconds: Some(seconds.clone()), ..self };
        match moved.day.clone() {
            Some(day) => {
                Self { day: Some(day.clone()), ..moved.on(format!("({day}+INT({seconds}/86400))")) }
            }
            None => moved,
        }
    }

    /// The day with what the seconds carry into it.
    fn serial(&self) -> Option<Source> {
        let shown = self.date[2].as_deref().and_then(|it| it.strip_prefix("DAY"));
        shown.filter(|_| self.day.is_some()).map(String::from).or(self.day.clone())
    }

    /// The serial numbers of its day, its month, its time of day and the whole.
    pub(super) fn serials(&self) -> Vec<Source> {
        let mut serials = Vec::from_iter(self.serial());
        if let [Some(year), Some(month), _] = &self.date {
            serials.push(format!("DATE({year},{month},1)"));
        }
        if let Some(seconds) = &self.seconds {
            serials.push(format!("MOD({seconds},86400)/86400"));
            serials.extend(self.day.as_ref().map(|day| format!("{day}+{seconds}/86400")));
        }
        serials
    }

    pub(super) fn field(&self, name: &str) -> Option<Source> {
        let [year, month, day] = self.date.each_ref().map(Option::as_deref);
        let [hour, minute, second] = self.time.each_ref().map(Option::as_deref);
        Some(match name {
            "year" => year?.into(),
            "short-year" => format!("MOD({},100)", year?),
            "week-year" => format!("(YEAR({0}+4-WEEKDAY({0},2))-{1})", self.serial()?, self.late),
            "half-year" => format!("ROUNDUP({}/6,0)", month?),
            "quarter" => format!("ROUNDUP({}/3,0)", month?),
            "month" => month?.into(),
            "week" => format!("ISOWEEKNUM({})", self.serial()?),
            "sunday-week" => format!("WEEKNUM({})", self.serial()?),
            "day-of-year" => format!("({0}-DATE(YEAR({0}),1,1)+1)", self.serial()?),
            "day" => day?.into(),
            "weekday" => format!("WEEKDAY({},2)", self.serial()?),
            "occurrence" => format!("ROUNDUP({}/7,0)", day?),
            "hour" => hour?.into(),
            "hour-of-twelve" => format!("(MOD({}+11,12)+1)", hour?),
            "minute" => minute?.into(),
            "second" => second?.into(),
            _ => return None,
        })
    }

    pub(super) fn until(&self, other: &Self, period: &str) -> Option<Source> {
        let days =
            self.day.as_ref().zip(other.day.as_ref()).map(|(from, to)| format!("({to}-{from})"));
        let seconds = self
            .seconds
            .as_ref()
            .zip(other.seconds.as_ref())
            .map(|(from, to)| format!("({to}-{from})"));
        Some(match (days, seconds_in(period)?) {
            (Some(days), 86_400) => days,
            (Some(days), unit) => format!("(({days}*86400+{})/{unit})", seconds?),
            (None, unit) => format!("(MOD({},86400)/{unit})", seconds?),
        })
    }
}

fn seconds_in(period: &str) -> Option<u32> {
    let units = [("second", 1), ("minute", 60), ("hour", 3600), ("day", 86_400), ("week", 604_800)];
    units.into_iter().find(|&(name, _)| name == period).map(|(_, seconds)| seconds)
}

impl Speller<'_> {
    pub(super) fn moment(mut self, term: TermId) -> Option<Moment> {
        self.descend()?;
        Some(match self.terms.as_call(term)? {
            ("read-date", [texts @ .., _, _]) => self.read_moment(term, texts)?,
            ("moment", _) => self.read_moment(term, &[])?,
            ("round-time", &[inner, ref rounding @ ..]) => {
                let inner = self.moment(inner)?;
                let seconds = self.rounded(inner.seconds.as_ref()?, rounding)?;
                inner.at(seconds)
            }
            ("shift", &[inner, count, period]) => {
                let (inner, count, period) =
                    (self.moment(inner)?, self.number(count)?, self.symbol(period)?);
                let months = [("month", ""), ("quarter", "*3"), ("year", "*12")]
                    .into_iter()
                    .find(|it| it.0 == period);
                match (months, seconds_in(period)) {
                    (Some((_, times)), _) => {
                        inner.clone().on(format!("EDATE({},{count}{times})", inner.serial()?))
                    }
                    (_, Some(86_400)) => inner.clone().on(format!("({}+{count})", inner.serial()?)),
                    (_, Some(604_800)) => {
                        inner.clone().on(format!("({}+{count}*7)", inner.serial()?))
                    }
                    (_, unit) => {
                        inner.clone().at(format!("({}+{count}*{})", inner.seconds?, unit?))
                    }
                }
            }
            (side @ ("start-of" | "end-of"), &[inner, period]) => {
                let inner = self.moment(inner)?;
                let day = inner.serial()?;
                inner.on(match (side, self.symbol(period)?) {
                    ("start-of", "week") => format!("({day}-WEEKDAY({day},2)+1)"),
                    ("end-of", "week") => format!("({day}-WEEKDAY({day},2)+7)"),
                    ("start-of", "month") => format!("(EOMONTH({day},-1)+1)"),
                    ("end-of", "month") => format!("EOMONTH({day},0)"),
                    _ => return None,
                })
            }
            _ => return None,
        })
    }

    fn read_moment(self, moment: TermId, texts: &[TermId]) -> Option<Moment> {
        let texts: Vec<_> = texts
            .iter()
            .map(|&it| self.exporter.spelled_anyhow(&self.text(it)?, self.rows))
            .gather::<Option<_>>()?;
        let text = joined(texts.iter().flat_map(|it| [quoted(" "), it.clone()]).skip(1));
        let mut terms = self.terms.clone();
        let mut is_early = false;
        let mut part = |field: &str| {
            let name = terms.symbol(field).ok()?;
            let number = terms.call("field", &[moment, name]).ok()?;
            let written = terms.call("write-number", &[number]).ok()?;
            let values = values(&Program::parse(&terms, written).ok()?.text, self.rows);
            is_early |= field == "year"
                && values.iter().flatten().any(|year| year.parse().is_ok_and(|it: i32| it <= 1900));
            let known: Vec<_> =
                self.rows.iter().copied().zip(values).filter(|(_, value)| value.is_some()).gather();
            let first = known.first()?.1.clone()?;
            // A part that is always 0 is one that the column does not show.
            let is_fixed = texts.is_empty()
                || first == "0" && known.iter().all(|(_, value)| *value == known[0].1);
            if is_fixed {
                Some(first)
            } else {
                self.find_part(&text, &self.ways(&text, field), &known, 2)
            }
        };
        let part: &mut dyn FnMut(&str) -> _ = &mut part;
        let date = [part("year"), part("month"), part("day")];
        let time = [part("hour"), part("minute"), part("second")];
        let late = if is_early { CYCLES } else { 0 };
        let day = if let [Some(year), Some(month), Some(day)] = &date {
            Some(format!(
                "DATE({year}{},{month},{day})",
                if is_early { format!("+{late}") } else { String::new() }
            ))
        } else {
            None
        };
        let shown =
            time.iter().zip(["*3600", "*60", ""]).filter(|(part, _)| part.as_deref() != Some("0"));
        let shown: Option<Vec<_>> =
            shown.map(|(part, unit)| Some(format!("{}{unit}", part.as_ref()?))).gather();
        let seconds =
            shown.map(
                |parts| {
                    if parts.is_empty() { "0".into() } else { format!("({})", parts.join("+")) }
                },
            );
        Some(Moment { date, time, day, late, seconds })
    }

    /// The places in a text where one part of a moment may be.
    fn ways(self, t: &str, field: &str) -> Vec<Source> {
        let exporter = self.exporter;
        let matched = |regex: &str, nth| exporter.regex_match(t, regex, nth);
        let mut texts: Vec<_> = (1..=9).map(|nth| matched(r"\d+", nth)).gather();
        texts.extend(["0".into(), format!("LEFT({t},LEN({t})-2)"), format!("RIGHT({t},2)")]);
        let (digits, places) = if field == "year" {
            (4, &[1, 5, 7][..])
        } else {
            (2, &[1, 3, 4, 5, 6, 7, 9, 12, 15, 18][..])
        };
        texts.extend(places.iter().map(|place| format!("MID({t},{place},{digits})")));
        texts.extend(match field {
            "year" => [matched(r"\b\d{4}\b", 1), matched(r"\b\d{4}\b", 2)],
            "hour" => {
                [format!("SUBSTITUTE({},\":\",\"\")", matched(r"\d\d?:", 1)), matched(r"\d\d?", 1)]
            }
            "minute" | "second" => [1, 2].map(|nth| format!("RIGHT({},2)", matched(r":\d\d", nth))),
            _ => [matched(r"\b\d\d?\b", 1), matched(r"\b\d\d?\b", 2)],
        });
        let numbers: Vec<_> = texts
            .iter()
            .map(|it| if it == "0" { it.clone() } else { format!("VALUE({it})") })
            .gather();
        let is_late = exporter.regex_test(t, r"(?i)\d ?p\.?m");
        let others: Vec<_> = match field {
            "year" => numbers.iter().map(|it| format!("(MOD({it}+70,100)+1930)")).gather(),
            "hour" => {
                numbers.iter().map(|it| format!("(MOD({it},12)+IF({is_late},12,0))")).gather()
            }
            "month" => {
                let names = MONTHS
                    .as_bytes()
                    .chunks(3)
                    .flat_map(str::from_utf8)
                    .gather::<Vec<_>>()
                    .join("|");
                let name = [matched(r"\p{L}{3}", 1), matched(&format!("(?i){names}"), 1)];
                name.iter().map(|it| format!("((FIND(LOWER({it}),\"{MONTHS}\")+2)/3)")).gather()
            }
            _ => Vec::new(),
        };
        // The date functions are trusted on a typed cell only: the check gives them no text.
        numbers.into_iter().chain(others).chain([format!("{field}({t})")]).gather()
    }

    /// One of the ways, or one for each of the spellings that the column mixes.
    fn find_part(
        self,
        t: &str,
        ways: &[Source],
        known: &[(Row<'_>, Option<String>)],
        splits: usize,
    ) -> Option<Source> {
        let (rows, values): (Vec<_>, Vec<_>) = known.iter().cloned().unzip();
        let single =
            self.exporter.shortest(ways.into(), &rows, &values, true).map(|it| format!("({it})"));
        single.or_else(|| {
            SPELLINGS.iter().filter(|_| splits > 0).find_map(|regex| {
                let test = self.exporter.regex_test(t, regex);
                let holds = self.exporter.truth_of(&test)?;
                let (taken, others): (Vec<_>, Vec<_>) =
                    known.iter().cloned().partition(|(row, _)| holds(*row));
                (!taken.is_empty() && !others.is_empty()).then_some(())?;
                let (yes, no) = (
                    self.find_part(t, ways, &taken, 0)?,
                    self.find_part(t, ways, &others, splits - 1)?,
                );
                Some(format!("IF({test},{yes},{no})"))
            })
        })
    }

    /// A moment as text, after `more` seconds are added to it.
    pub(super) fn dated(
        self,
        moment: TermId,
        more: &str,
        language: &str,
        items: &[TermId],
    ) -> Option<Vec<Source>> {
        let typed = self.in_one_code(moment, language, items).filter(|_| more.is_empty());
        let in_parts = || {
            let moment = self.moment(moment)?;
            let moment = if more.is_empty() {
                moment
            } else {
                moment.clone().at(format!("({}{more})", moment.seconds?))
            };
            Some(joined(
                items
                    .iter()
                    .map(|&item| self.item(&moment, language, item))
                    .gather::<Option<Vec<_>>>()?,
            ))
        };
        Some(in_parts().map(|it| it + "&\"\"").into_iter().chain(typed).gather())
    }

    /// `TEXT` of a typed cell.
    fn in_one_code(self, moment: TermId, language: &str, items: &[TermId]) -> Option<Source> {
        let ("read-date", &[text, _, _]) = self.terms.as_call(moment)? else { return None };
        let code = items.iter().map(|&item| match self.terms.get(item) {
            Term::Text(text) if text.chars().all(|c| " /-:,.".contains(c)) => {
                Some(text.to_string())
            }
            Term::Symbol("A") => Some("AM/PM".into()),
            Term::Symbol(name) if name.chars().all(|c| "YMDdHhms".contains(c)) => {
                Some(name.to_lowercase())
            }
            _ => None,
        });
        let (code, cell) = (
            code.collect::<Option<String>>()?,
            self.exporter.spelled_anyhow(&self.text(text)?, self.rows)?,
        );
        (language == "en" && self.exporter.host.is_english)
            .then(|| format!("TEXT({cell},\"{code}\")"))
    }

    fn item(self, moment: &Moment, language: &str, item: TermId) -> Option<Source> {
        const FIELDS: [(&str, &str); 16] = [
            ("YYYY", "year"),
            ("Y", "short-year"),
            ("GGGG", "week-year"),
            ("B", "half-year"),
            ("Q", "quarter"),
            ("M", "month"),
            ("W", "week"),
            ("w", "sunday-week"),
            ("D", "day"),
            ("DDD", "day-of-year"),
            ("E", "weekday"),
            ("F", "occurrence"),
            ("H", "hour"),
            ("h", "hour-of-twelve"),
            ("m", "minute"),
            ("s", "second"),
        ];
        let field = |symbol: &str| moment.field(FIELDS.iter().find(|it| it.0 == symbol)?.1);
        let symbol = match self.terms.get(item) {
            Term::Text(text) => return Some(quoted(text)),
            Term::Symbol(symbol) => symbol,
            Term::List(_) => {
                let (case, &[inner]) = self.terms.as_call(item)? else { return None };
                return recased(&self.item(moment, language, inner)?, Case::named(case)?);
            }
        };
        Some(match (symbol, serials::names(language, symbol)) {
            (_, Some(names)) => {
                let index = if names.len() == 12 {
                    field("M")?
                } else {
                    format!("WEEKDAY({})", moment.serial()?)
                };
                format!(
                    "CHOOSE({index},{})",
                    names.iter().map(|it| quoted(it)).gather::<Vec<_>>().join(",")
                )
            }
            ("A", _) => format!("IF({}<12,\"AM\",\"PM\")", field("H")?),
            ("a.a.", _) => format!("IF({}<12,\"a.m.\",\"p.m.\")", field("H")?),
            ("DDDD", _) => format!("TEXT({},\"000\")", field("DDD")?),
            _ if symbol.len() == 2 && symbol[..1] == symbol[1..] => {
                format!("TEXT({},\"00\")", field(&symbol[..1])?)
            }
            _ => field(symbol)?,
        })
    }
}
