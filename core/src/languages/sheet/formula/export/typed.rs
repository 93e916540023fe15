//! Spellings of the value of a typed program: a number, a serial or a truth, and not its text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::numbers::{READINGS, Speller};
use super::{Exporter, Expression, Formula, Source, quoted, run, values};
use crate::gather::Gather;
use crate::grammar::{Cell, Kind, Row};
use crate::languages::sheet::program::{Node, Text};
use crate::languages::sheet::quantity::Typing;
use crate::term::{TermId, Terms};

/// The most different signs and letters that are taken from around a number.
const MOST_SIGNS: usize = 8;

/// The value of a typed program's `body` on `row`, as a formula's result is written.
pub(super) fn format_result(body: &Text, typing: &Typing, row: Row<'_>) -> Option<String> {
    run(row, &|context, out| {
        let value = match body.write_typed(typing, context, out)? {
            (Kind::Text, _) => return Some(()),
            (Kind::Boolean, truth) => Expression::Boolean(truth != 0.0),
            (_, number) => Expression::Number(number),
        };
        out.clear();
        Formula::new(value, false).write(context, out)
    })
}

impl Exporter<'_> {
    /// Compares two results. A formula computes in binary, so its numbers are compared as values.
    pub(super) fn is_same_result(
        &self,
        actual: &Option<String>,
        expected: &Option<String>,
    ) -> bool {
        let parse = |text: &Option<String>| {
            let number = text.as_ref().filter(|_| self.output_kind.is_typed())?.parse().ok()?;
            Some(Cell { kind: self.output_kind, text: "", number })
        };
        actual == expected
            || parse(actual)
                .zip(parse(expected))
                .is_some_and(|(actual, expected)| actual.has_same_value(expected))
    }

    pub(super) fn typed(&self, text: &Text, typing: &Typing, rows: &[Row<'_>]) -> Option<Source> {
        let spellings = match text.untrimmed().node() {
            Node::If(test, yes, no) => {
                self.build_condition(test, rows, [yes, no], &|branch, rows| {
                    self.typed(branch, typing, rows)
                })?
            }
            Node::Formula(formula) => {
                let mut spellings = self.list_value_spellings(text, typing, rows)?;
                spellings.push(formula.to_string()[1..].into());
                spellings
            }
            _ => self.list_value_spellings(text, typing, rows)?,
        };
        let expected: Vec<_> = rows.iter().map(|&row| format_result(text, typing, row)).gather();
        self.shortest(spellings, rows, &expected, false)
    }

    /// Formulas that compute the value of `text`, and formulas that parse it from its text.
    fn list_value_spellings(
        &self,
        text: &Text,
        typing: &Typing,
        rows: &[Row<'_>],
    ) -> Option<Vec<Source>> {
        let mut terms = Terms::default();
        let body = text.untrimmed().print(&mut terms).ok()?;
        let whole = typing.print(body, &mut terms).ok()?;
        let (reading, first) = (*terms.as_call(whole)?.1.get(1)?, terms.symbol("1").ok()?);
        let read_back = terms.call("read-date", &[body, first, reading]).ok()?;

        let mut spellings = Vec::new();
        let speller = |reading| Speller { exporter: self, terms: &terms, rows, reading, depth: 0 };
        for reading in READINGS {
            spellings.extend(speller(reading).computed(body).unwrap_or_default());
        }
        if let Some(t) = self.text(text, rows) {
            spellings.extend(match terms.as_call(reading)? {
                ("number" | "amount", _) => self.numbers_in(t.clone(), &values(text, rows)),
                ("duration", _) => durations_in(&t),
                ("boolean", &[_, yes]) => {
                    [format!("EXACT({t},{})", quoted(terms.as_text(yes)?))].into()
                }
                _ => speller(READINGS[0]).moment(read_back).unwrap_or_default().serials(),
            });
            // Text that shows no value stays text.
            let or_text: Vec<_> = spellings.iter().map(|it| format!("IFERROR({it},{t})")).gather();
            spellings.extend(or_text);
            spellings.push(t);
        }
        Some(spellings)
    }

    /// Hosts differ in the signs that they read past, so those in `outputs` are taken out first.
    fn numbers_in(&self, mut t: Source, outputs: &[Option<String>]) -> Vec<Source> {
        let mut signs = Vec::new();
        let numerals =
            outputs.iter().flatten().filter(|it| it.contains(|c: char| c.is_ascii_digit()));
        for c in numerals.flat_map(|it| it.chars()) {
            if !matches!(c, '0'..='9' | '-' | '.' | ',')
                && !signs.contains(&c)
                && signs.len() < MOST_SIGNS
            {
                let new = if matches!(c, '(' | '−' | '–') { "-" } else { "" };
                t = format!("SUBSTITUTE({t},{},\"{new}\")", quoted(c.encode_utf8(&mut [0; 4])));
                signs.push(c);
            }
        }
        let marked = outputs.iter().flatten().any(|it| it.contains(','));
        let pointed = if marked { format!("SUBSTITUTE({t},\",\",\"\")") } else { t.clone() };
        with_percentages(&[self.value_of(&pointed), format!("NUMBERVALUE({t},\",\",\".\")")])
    }
}

impl Speller<'_> {
    /// The values of the quantities that `term` writes, with no text in between.
    fn computed(self, term: TermId) -> Option<Vec<Source>> {
        Some(match self.terms.as_call(term)? {
            ("concat", parts) => parts.iter().find_map(|&part| self.computed(part))?,
            ("write-date" | "exact-date", &[moment, ..]) => self.moment(moment)?.serials(),
            ("exact-number", &[number]) => [self.number(number)?].into(),
            ("exact-duration", &[seconds]) => [format!("{}/86400", self.number(seconds)?)].into(),
            ("exact-cell", &[input, _]) => [self.exporter.text(&self.text(input)?, &[])?].into(),
            ("write-number", &[number, ref settings @ ..]) => {
                let mut settings = settings.iter().filter_map(|&it| self.terms.as_call(it));
                let decimals = settings.find(|it| it.0 == "decimals").and_then(|it| it.1.get(1));
                let most = decimals.and_then(|&it| self.symbol(it)).unwrap_or("10");
                with_percentages(&[format!("ROUND({},{most})", self.number(number)?)])
            }
            _ => return None,
        })
    }
}

fn with_percentages(numbers: &[Source]) -> Vec<Source> {
    numbers.iter().map(|it| format!("{it}/100")).chain(numbers.iter().cloned()).gather()
}

/// As hours and minutes, as minutes and seconds, and as all three.
fn durations_in(t: &str) -> Vec<Source> {
    let two =
        format!("(VALUE(LEFT({t},FIND(\":\",{t})-1))*60+VALUE(MID({t},FIND(\":\",{t})+1,2)))");
    let three = format!("({two}*60+VALUE(RIGHT({t},2)))/86400");
    [format!("{two}/1440"), format!("{two}/86400"), three].into()
}
