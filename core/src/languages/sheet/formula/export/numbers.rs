//! Spellings of quantities, read from their terms, and of the numbers in them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Exporter, Source, quoted};
use crate::gather::Gather;
use crate::grammar::Row;
use crate::languages::sheet::program::{Program, Text};
use crate::languages::sheet::text::{Class, Cut, Pattern, Take, Token};
use crate::term::{TermId, Terms};

/// How a number is taken out of its text. One way serves a whole quantity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Whole,
    Signed,
    Unsigned,
    Digits,
}

pub(super) const READINGS: [Reading; 4] =
    [Reading::Whole, Reading::Signed, Reading::Unsigned, Reading::Digits];

/// An operator may repeat its operands, so that a spelling doubles with each level.
const MAX_DEPTH: usize = 8;

/// Spells the parts of one quantity.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) exporter: &'a Exporter<'a>,
    pub(super) terms: &'a Terms,
    pub(super) rows: &'a [Row<'a>],
    pub(super) reading: Reading,
    pub(super) depth: usize,
}

impl Exporter<'_> {
    pub(super) fn quantity(&self, text: &Text, rows: &[Row<'_>]) -> Option<Vec<Source>> {
        let mut terms = Terms::default();
        let term = text.print(&mut terms).ok()?;
        let has_numbers = format!("{}", terms.display(term)).contains("(read-number ");
        let spellers = READINGS.map(|reading| Speller {
            exporter: self,
            terms: &terms,
            rows,
            reading,
            depth: 0,
        });
        let spellers = spellers.iter().take(if has_numbers { READINGS.len() } else { 1 });
        Some(spellers.flat_map(|speller| speller.written(term, "").unwrap_or_default()).gather())
    }
}

impl<'a> Speller<'a> {
    pub(super) fn symbol(self, term: TermId) -> Option<&'a str> {
        self.terms.as_symbol(term)
    }

    pub(super) fn text(self, term: TermId) -> Option<Text> {
        Some(Program::parse(self.terms, term).ok()?.text)
    }

    /// A number or a moment as text, after `more` (such as `+10`) is added to it.
    fn written(self, term: TermId, more: &str) -> Option<Vec<Source>> {
        match self.terms.as_call(term)? {
            ("write-number", &[number, ref settings @ ..]) => {
                let is_read = more.is_empty()
                    && self.terms.as_call(number).is_some_and(|it| it.0 == "read-number");
                self.formatted(&format!("{}{more}", self.number(number)?), is_read, settings)
            }
            ("write-date", &[moment, language, ref items @ ..]) => {
                self.dated(moment, more, self.symbol(language)?, items)
            }
            ("exact-number", &[number]) => Some([self.number(number)?].into()),
            ("exact-cell", &[input, _]) => {
                let input = self.exporter.text(&self.text(input)?, &[])?;
                Some([format!("TEXT({input},\"yyyy-mm-dd\")"), input].into())
            }
            ("write-range", &[write, separator, width]) => {
                let (separator, more) =
                    (quoted(self.terms.as_text(separator)?), format!("+({})", self.symbol(width)?));
                let ends = self.written(write, "")?.into_iter().zip(self.written(write, &more)?);
                Some(ends.map(|(low, high)| format!("({low})&{separator}&({high})")).gather())
            }
            _ => None,
        }
    }

    /// Goes down a level, unless that is too deep.
    pub(super) fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    pub(super) fn number(mut self, term: TermId) -> Option<Source> {
        self.descend()?;
        let Some((operator, arguments)) = self.terms.as_call(term) else {
            return self.symbol(term).map(|constant| format!("({constant})"));
        };
        Some(match (operator, arguments) {
            ("position", []) => "(ROW()-2)".into(),
            ("read-number", &[text, which, notation]) => {
                self.read(&self.text(text)?, self.symbol(which)?, self.symbol(notation)?)?
            }
            ("+" | "-" | "*" | "/", &[a, b]) => {
                format!("({}{operator}{})", self.number(a)?, self.number(b)?)
            }
            ("min" | "max", &[a, b]) => {
                format!("{operator}({},{})", self.number(a)?, self.number(b)?)
            }
            ("abs", &[a]) => format!("ABS({})", self.number(a)?),
            ("round", &[a, ref rounding @ ..]) => self.rounded(&self.number(a)?, rounding)?,
            ("field", &[moment, field]) => self.moment(moment)?.field(self.symbol(field)?)?,
            ("between", &[from, to, period]) => {
                self.moment(from)?.until(&self.moment(to)?, self.symbol(period)?)?
            }
            _ => return None,
        })
    }

    fn read(self, text: &Text, which: &str, notation: &str) -> Option<Source> {
        let cut = |pattern| {
            text.cut(Cut { take: Take::Match, pattern, index: which.parse().unwrap_or(1) })
        };
        let numeral = match self.reading {
            Reading::Whole => text.clone(),
            Reading::Signed => cut(Pattern::Token(Token::SignedNumber)),
            Reading::Unsigned => cut(Pattern::Token(Token::Number)),
            Reading::Digits => cut(Pattern::Run(Class::Digit)),
        };
        let numeral = self.exporter.spelled_anyhow(&numeral, self.rows)?;
        Some(match notation {
            "comma" => format!("NUMBERVALUE({numeral},\",\",\".\")"),
            _ => self.exporter.value_of(&numeral),
        })
    }

    /// `rounding` is a mode, a step and perhaps an offset.
    pub(super) fn rounded(self, n: &str, rounding: &[TermId]) -> Option<Source> {
        let symbols: Vec<_> = rounding.iter().map(|&it| self.symbol(it)).gather::<Option<_>>()?;
        let (mode, step, n, back) = match symbols[..] {
            [mode, step] | [mode, step, "0"] => (mode, step, String::from(n), String::new()),
            [mode, step, offset] => {
                (mode, step, format!("({n}-({offset}))"), format!("+({offset})"))
            }
            _ => return None,
        };
        let function = match mode {
            "nearest" | "nearest-even" => "ROUND",
            "toward-zero" => "ROUNDDOWN",
            "away-from-zero" => "ROUNDUP",
            _ => "",
        };
        let digits = libm::log10(step.parse().ok()?);
        // A quotient of decimals can fall a hair short of the whole number that it should be.
        let steps =
            if step.contains('.') { format!("ROUND({n}/{step},9)") } else { format!("{n}/{step}") };
        Some(match mode {
            "down" => format!("(INT({steps})*{step}{back})"),
            "up" => format!("(-INT(-{steps})*{step}{back})"),
            _ if digits == libm::round(digits) => {
                format!("({function}({n},{}){back})", 0 - digits as i32)
            }
            _ => format!("({function}({steps},0)*{step}{back})"),
        })
    }

    fn formatted(self, n: &str, is_read: bool, settings: &[TermId]) -> Option<Vec<Source>> {
        let settings: Vec<_> =
            settings.iter().map(|&it| self.terms.as_call(it)).gather::<Option<_>>()?;
        let setting = |name| settings.iter().find(|it| it.0 == name).map(|it| it.1);
        let count = |name, at: usize| self.symbol(*setting(name)?.get(at)?)?.parse::<usize>().ok();
        let text = |name| self.terms.as_text(*setting(name)?.first()?);
        let (least, most) =
            (count("decimals", 0).unwrap_or(0), count("decimals", 1).unwrap_or(10).min(10));
        let (width, group, mark) = (
            count("width", 0).unwrap_or(1).clamp(1, 30),
            text("group"),
            text("mark").unwrap_or("."),
        );

        let general = if is_read && most == 10 {
            format!("{n}&\"\"")
        } else {
            format!("ROUND({n},{most})&\"\"")
        };
        let mut spellings = Vec::from_iter((least == 0 && width == 1).then_some(general));
        let counts = if setting("keep-zeros").is_some() {
            (0..=4).map(|it| (it, it)).gather()
        } else {
            alloc::vec![(least.min(most), most), (0, 0)]
        };
        for (least, most) in counts {
            let whole = if group.is_some() { "#,##0".into() } else { "0".repeat(width) };
            let code = format!(
                "{whole}{}{}{}",
                if most > 0 { "." } else { "" },
                "0".repeat(least),
                "#".repeat(most - least)
            );
            // Where the comma is the decimal mark, a code with either mark means something else.
            match (self.exporter.host.decimal_comma, code.contains(['.', ','])) {
                (true, true) if least == most && group.is_none() => {
                    spellings.push(format!("FIXED({n},{most},TRUE)"))
                }
                (true, true) => {}
                // Hosts differ in how `TEXT` rounds a half.
                _ => spellings.push(format!("TEXT(ROUND({n},{most}),\"{code}\")")),
            }
        }
        let swap = |text: Source, old: &str, new: &str| {
            if old == new {
                text
            } else {
                format!("SUBSTITUTE({text},{},{})", quoted(old), quoted(new))
            }
        };
        let dressed = spellings.into_iter().map(|digits| {
            let digits = if self.exporter.host.decimal_comma && most > 0 {
                swap(digits, ",", ".")
            } else {
                digits
            };
            let digits = match (group.unwrap_or(","), mark) {
                (group, ".") => swap(digits, ",", group),
                (group, mark) => swap(swap(swap(digits, ".", "¦"), ",", group), "¦", mark),
            };
            text("currency")
                .map_or(digits.clone(), |currency| format!("{}&{digits}", quoted(currency)))
        });
        Some(dressed.gather())
    }
}
