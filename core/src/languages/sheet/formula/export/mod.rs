//! Writes a program as a formula.
//!
//! Most operators have no exact counterpart in a spreadsheet, but several near ones. So each part of
//! a program is spelled in a few ways, each spelling is run on the rows, and the shortest that
//! agrees with the part is kept. A formula is never given unchecked.

mod cuts;
mod dates;
mod edits;
mod host;
mod numbers;
mod patterns;
mod sharing;
mod typed;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;

use bumpalo::Bump;

pub use self::host::Spreadsheet;
use super::super::program::{Anchor, Comparison, Context, Node, Program, Test, Text};
use super::super::quantity::{Epoch, Typing};
use super::super::text::{Class, Pattern};
use super::{Expression, Formula, MAX_LENGTH};
use crate::error::{Error, ErrorKind};
use crate::gather::Gather;
use crate::grammar::{Kind, Row};
use crate::message::Message;
use crate::order::Ordered;
use crate::term::{TermId, Terms};

/// The most characters in one of Excel's string literals.
const MAX_LITERAL: usize = 255;
/// Each level of a program takes up to 2 KiB of stack here, with a formula run on top of it all.
const MAX_DEPTH: usize = 24;
/// A quantity spells its inputs once for each way to read them, which multiplies when they nest.
const SPELLINGS_PER_SYMBOL: usize = 16;

/// A formula's source without its `=`: in English, with the inputs at A2, B2 and so on.
type Source = String;

/// A row, and the program's text there.
type Expected<'a> = (Row<'a>, Option<&'a str>);

/// A formula is chosen on about this many rows and tried on all. Some of those that it gets wrong
/// join them, and it is chosen again, a few times at most.
const SAMPLE: usize = 200;
const MOST_ADDED: usize = 64;
const ROUNDS: usize = 6;

/// The formula that gives `expected` on each row, of which there is at least one.
pub(crate) fn export(
    terms: &Terms,
    program: TermId,
    host: &Spreadsheet,
    expected: &[Expected<'_>],
) -> Result<String, Error> {
    let (size, is_shallow) = (terms.size(program), terms.depth(program) <= MAX_DEPTH);
    let program = Program::parse(terms, program)?;
    host.check(&program.columns)?;
    let exporter = Exporter {
        host,
        from_1904: program
            .typing
            .as_ref()
            .is_some_and(|typing| typing.get_epoch() == Epoch::Year1904),
        output_kind: program.typing.as_ref().map_or(Kind::Text, Typing::get_kind),
        spellings_left: Cell::new(0),
    };
    let mut sample: Vec<_> =
        expected.iter().copied().step_by(expected.len().div_ceil(SAMPLE)).gather();
    let whole = (0..ROUNDS)
        .find_map(|_| {
            exporter.spellings_left.set(SPELLINGS_PER_SYMBOL * size);
            let source = is_shallow.then(|| exporter.whole(&program, &sample)).flatten();
            let Some(formula) = source.as_deref().and_then(|it| exporter.strict(it)) else {
                return Some(None);
            };
            let differs = |&&(row, text): &&Expected<'_>| {
                !exporter.is_same_result(
                    &run(row, &|context, out| formula.write(context, out)),
                    &shown(&program, row, text),
                )
            };
            let before = sample.len();
            sample.extend(expected.iter().filter(differs).take(MOST_ADDED));
            (sample.len() == before).then_some(source)
        })
        .flatten();
    let written = whole
        .and_then(|source| Formula::parse(&source, false).ok())
        .map(|it| host.write(it.expression));
    written.filter(|it| it.encode_utf16().count() <= MAX_LENGTH).ok_or_else(|| {
        let english =
            "no formula that this spreadsheet has gives the same cells; fill with values instead";
        Error::new(ErrorKind::Unsupported, Message::new("no-faithful-formula", english))
    })
}

fn may_be_reference(expression: &Expression) -> bool {
    match expression {
        Expression::Cell(_) => true,
        Expression::Call(function, arguments) if function.name.starts_with("IF") => {
            arguments.iter().any(may_be_reference)
        }
        _ => false,
    }
}

struct Exporter<'a> {
    host: &'a Spreadsheet,
    /// Whether the dates that the formula gives count from 1904.
    from_1904: bool,
    output_kind: Kind,
    spellings_left: Cell<usize>,
}

/// The value that `write` gives on a row.
fn run(row: Row<'_>, write: &dyn Fn(&Context<'_>, &mut String) -> Option<()>) -> Option<String> {
    let mut text = String::new();
    write(&Context { row, item: "", scratch: &Bump::new() }, &mut text).map(|()| text)
}

fn values(text: &Text, rows: &[Row<'_>]) -> Vec<Option<String>> {
    rows.iter().map(|&row| run(row, &|context, out| text.write(context, out))).gather()
}

/// What the formula should give where the program gives `text`. If that is nothing, it is empty.
fn shown(program: &Program, row: Row<'_>, text: Option<&str>) -> Option<String> {
    match (&program.typing, text.unwrap_or("")) {
        (Some(typing), text) if !text.is_empty() => {
            typed::format_result(&program.text, typing, row)
        }
        (_, text) => Some(text.into()),
    }
}

impl Exporter<'_> {
    /// The shortest formula for a program that is right on these rows.
    fn whole(&self, program: &Program, expected: &[Expected<'_>]) -> Option<Source> {
        let typing = program.typing.as_ref();
        let rows = expected.iter().map(|&(row, _)| row);
        let is_blank =
            |row: &Row| row.cells().len() > 0 && row.cells().all(|it| it.kind == Kind::Blank);
        let filled: Vec<_> = expected
            .iter()
            .filter(|(row, value)| !is_blank(row) || *value != Some(""))
            .map(|it| it.0)
            .gather();

        let body = match typing {
            Some(typing) => self.typed(&program.text, typing, &filled),
            None => self.text(&program.text, &filled),
        };
        body.and_then(|body| {
            // A formula that gives a blank cell shows 0.
            let is_reference =
                Formula::parse(&body, false).is_ok_and(|it| may_be_reference(&it.expression));
            let body = if is_reference { format!("{body}&\"\"") } else { body };
            let width = rows.clone().next().map_or(0, |row| row.cells().len());
            let all = (0..width)
                .filter(|_| self.host.references.is_empty() || self.host.references.len() >= width);
            let cells = [joined(program.columns.iter().copied().map(cell)), joined(all.map(cell))];
            let mut spellings = Vec::new();
            for it in &[format!("IFERROR({body},\"\")"), body] {
                spellings.push(it.clone());
                spellings.extend(cells.iter().map(|cells| format!("IF({cells}=\"\",\"\",{it})")));
            }
            let values: Vec<_> =
                expected.iter().map(|&(row, text)| shown(program, row, text)).gather();
            self.shortest(spellings, &rows.gather::<Vec<_>>(), &values, true)
        })
    }

    /// The formula, if the host has all that it needs, made to fail wherever hosts may differ.
    fn strict(&self, source: &str) -> Option<Formula> {
        let formula = Formula::parse(source, self.from_1904).ok()?;
        self.host.has_all_of(&formula.expression).then_some(Formula { is_strict: true, ..formula })
    }

    /// The shortest spelling that the host has and that gives these values. Unless it must be
    /// `exact`, it may give anything where there is no value.
    fn shortest(
        &self,
        spellings: Vec<Source>,
        rows: &[Row<'_>],
        values: &[Option<String>],
        exact: bool,
    ) -> Option<Source> {
        let formulas = spellings.iter().filter_map(|source| self.strict(source));
        let mut formulas: Vec<_> = formulas.map(|it| (it.to_string(), it)).gather();
        formulas.order_by_key(|(source, _)| source.len());
        let agrees = |formula: &Formula, fails_alike: bool| {
            let compared =
                rows.iter().zip(values).filter(|(_, value)| fails_alike || value.is_some());
            compared.into_iter().all(|(&row, value)| {
                self.is_same_result(&run(row, &|context, out| formula.write(context, out)), value)
            })
        };
        let find = |fails_alike| formulas.iter().find(|(_, formula)| agrees(formula, fails_alike));
        let (source, _) = find(true).or_else(|| if exact { None } else { find(false) })?;
        Some(source[1..].into())
    }

    fn text(&self, text: &Text, rows: &[Row<'_>]) -> Option<Source> {
        self.spellings_left.set(self.spellings_left.get().checked_sub(1)?);
        self.shortest(self.spellings(text, rows)?, rows, &values(text, rows), false)
    }

    /// A typed cell is not the text that it shows, but will do for reading a number or a date.
    fn spelled_anyhow(&self, text: &Text, rows: &[Row<'_>]) -> Option<Source> {
        match text.untrimmed().node() {
            Node::Column(column) => Some(cell(*column)),
            _ => self.text(text, rows),
        }
    }

    fn truth_of(&self, test: &str) -> Option<impl Fn(Row<'_>) -> bool> {
        let test = Formula::parse(test, false).ok()?;
        Some(move |row: Row<'_>| {
            run(row, &|context, out| test.write(context, out)).is_some_and(|it| it == "TRUE")
        })
    }

    /// An `IF` whose branches `build_branch` writes, each for the rows that take it.
    fn build_condition(
        &self,
        test: &Test,
        rows: &[Row<'_>],
        [yes, no]: [&Text; 2],
        build_branch: &dyn Fn(&Text, &[Row<'_>]) -> Option<Source>,
    ) -> Option<Vec<Source>> {
        let holds =
            |row: &Row| run(*row, &|context, out| test.holds(context, out).then_some(())).is_some();
        let (taken, others): (Vec<Row>, Vec<Row>) = rows.iter().partition(|row| holds(row));
        let truths: Vec<_> =
            rows.iter().map(|row| Some(if holds(row) { "TRUE" } else { "FALSE" }.into())).gather();
        let test = self.shortest(self.test(test, rows)?, rows, &truths, true)?;
        Some(
            [format!("IF({test},{},{})", build_branch(yes, &taken)?, build_branch(no, &others)?)]
                .into(),
        )
    }

    fn spellings(&self, text: &Text, rows: &[Row<'_>]) -> Option<Vec<Source>> {
        let all =
            |texts: &[Text]| texts.iter().map(|it| self.text(it, rows)).gather::<Option<Vec<_>>>();
        Some(match text.node() {
            Node::Column(column) => [cell(*column)].into(),
            Node::Item => return None,
            Node::Constant(text) => [quoted(text)].into(),
            Node::Formula(formula) => [formula.to_string()].into(),
            Node::Cut(subject, cut) => self.cut(&self.subject(subject, rows)?, cut),
            Node::Edit(subject, edit) => self.edit(&self.subject(subject, rows)?, edit),
            Node::List(subject, list) => self.list(&self.text(subject, rows)?, list),
            Node::Quantity(..) => self.quantity(text, rows)?,
            Node::Without(whole, part) => {
                let (whole, part) = (self.text(whole, rows)?, self.text(part, rows)?);
                [format!("TRIM(SUBSTITUTE({whole},TRIM({part}),\"\",1))")].into()
            }
            Node::Concat(parts) => [joined(all(parts)?)].into(),
            Node::JoinFilled(separator, parts) => {
                let (separator, parts) = (quoted(separator), all(parts)?);
                let trimmed: Vec<_> = parts.iter().map(|part| format!("TRIM({part})")).gather();
                [parts, trimmed]
                    .map(|parts| format!("TEXTJOIN({separator},TRUE,{})", parts.join(",")))
                    .into()
            }
            Node::If(test, yes, no) => {
                self.build_condition(test, rows, [yes, no], &|branch, rows| {
                    self.text(branch, rows)
                })?
            }
            Node::Or(first, second) => {
                let failed =
                    rows.iter().zip(values(first, rows)).filter(|(_, value)| value.is_none());
                let second = self.text(second, &failed.map(|(&row, _)| row).gather::<Vec<_>>())?;
                [format!("IFERROR({},{second})", self.text(first, rows)?)].into()
            }
            Node::Lookup(key, table) => {
                let pairs: Vec<_> = table
                    .iter()
                    .flat_map(|(key, value)| [quoted(&key.to_lowercase()), quoted(value)])
                    .gather();
                let switch = |key| format!("SWITCH(LOWER({key}),{})", pairs.join(","));
                with_trimmed(self.text(key, rows)?).map(switch).into()
            }
        })
    }

    fn subject(&self, text: &Text, rows: &[Row<'_>]) -> Option<Subject> {
        let values = values(text, rows);
        let is_countable =
            values.iter().flatten().all(|text| text.chars().all(|c| c.len_utf16() == 1));
        Some(Subject { source: self.text(text, rows)?, is_countable })
    }

    fn test(&self, test: &Test, rows: &[Row<'_>]) -> Option<Vec<Source>> {
        let spellings: Vec<_> = match test {
            Test::Not(test) => {
                return Some(self.test(test, rows)?.iter().map(|it| format!("NOT({it})")).gather());
            }
            Test::Has(text, pattern, count) => {
                let t = self.text(text, rows)?;
                let counts =
                    self.counts(&t, pattern).into_iter().map(|it| format!("{it}>={count}"));
                let once = match pattern {
                    Pattern::One(Class::Character) => Some(format!("TRIM({t})<>\"\"")),
                    Pattern::Literal(literal) => {
                        Some(format!("ISNUMBER(FIND({},{t}))", quoted(literal)))
                    }
                    _ => patterns::regex(pattern).map(|regex| self.regex_test(&t, &regex)),
                };
                counts.chain(once.filter(|_| *count == 1)).gather()
            }
            Test::Matches(text, anchor, pattern) => {
                let (t, is_start) = (self.text(text, rows)?, *anchor == Anchor::Start);
                let anchored =
                    |it| if is_start { format!(r"^\s*(?:{it})") } else { format!(r"(?:{it})\s*$") };
                let plain = if let Pattern::Literal(literal) = pattern {
                    Some(quoted(literal))
                } else {
                    None
                };
                let side = if is_start { "LEFT" } else { "RIGHT" };
                let plain =
                    plain.map(|literal| format!("EXACT({side}({t},LEN({literal})),{literal})"));
                plain
                    .into_iter()
                    .chain(patterns::regex(pattern).map(|it| self.regex_test(&t, &anchored(it))))
                    .gather()
            }
            Test::Compare(left, comparison, right) => {
                let side = |text: &Text| {
                    Some(match (text.node(), comparison) {
                        (Node::Constant(it), Comparison::Same) => quoted(&it.trim().to_lowercase()),
                        (Node::Constant(it), _) if it.parse::<f64>().is_ok() => format!("({it})"),
                        (_, Comparison::Same) => format!("LOWER(TRIM({}))", self.text(text, rows)?),
                        _ => self.value_of(&self.text(text, rows)?),
                    })
                };
                let sign = match comparison {
                    Comparison::Same => "=",
                    Comparison::AtLeast => ">=",
                    Comparison::Above => ">",
                };
                [format!("{}{sign}{}", side(left)?, side(right)?)].into()
            }
        };
        Some(spellings.into_iter().flat_map(|it| [format!("IFERROR({it},FALSE)"), it]).gather())
    }
}

/// A text that an operator works on.
struct Subject {
    source: Source,
    /// Whether all hosts count its characters alike. Some count an emoji as two.
    is_countable: bool,
}

fn with_trimmed(source: Source) -> [Source; 2] {
    [format!("TRIM({source})"), source]
}

fn cell(column: usize) -> Source {
    Formula::new(Expression::Cell(column), false).to_string()[1..].into()
}

fn joined(parts: impl IntoIterator<Item = Source>) -> Source {
    let parts: Vec<_> = parts.into_iter().gather();
    if parts.is_empty() { "\"\"".into() } else { format!("({})", parts.join(")&(")) }
}

/// Any text as a formula that gives it, however long, and with no control character in a literal.
fn quoted(text: &str) -> Source {
    let (mut parts, mut literal) = (Vec::new(), String::new());
    for c in text.chars().map(Some).chain([None]) {
        let is_full = literal.encode_utf16().count() + 2 > MAX_LITERAL;
        if !literal.is_empty() && (is_full || c.is_none_or(char::is_control)) {
            parts.push(format!("\"{}\"", core::mem::take(&mut literal).replace('"', "\"\"")));
        }
        match c {
            Some(c) if c.is_control() => parts.push(format!("UNICHAR({})", u32::from(c))),
            _ => literal.extend(c),
        }
    }
    format!("({})", joined(parts))
}

#[cfg(test)]
mod tests;
