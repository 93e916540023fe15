//! A program as lines, so that a result that is used twice is computed once.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use super::operator::Operator;
use super::value::{self, Type};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Kind, Row, Runner};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

enum Line {
    Input(u16),
    /// The lines of its first and last arguments.
    Call(Operator, [usize; 2]),
}

pub(super) struct Lines {
    /// The last gives the output.
    lines: Vec<Line>,
    bound: i32,
}

impl Lines {
    pub(super) fn read(terms: &Terms, program: TermId, bound: i32) -> Result<Self, Error> {
        let mut lines = Self { lines: Vec::new(), bound };
        lines.add(terms, program, &mut BTreeMap::new()).map_err(|culprit| {
            let shown: String = terms.display(culprit).to_string().chars().take(60).collect();
            let english = "`{}` is no input and no operator on arguments of the right types";
            Error::new(ErrorKind::Syntax, Message::new("deepcoder-syntax", english).with(shown))
        })?;
        Ok(lines)
    }

    /// The line of `term`, or the part of it that has no meaning.
    fn add(
        &mut self,
        terms: &Terms,
        term: TermId,
        known: &mut BTreeMap<TermId, usize>,
    ) -> Result<usize, TermId> {
        if let Some(&line) = known.get(&term) {
            return Ok(line);
        }
        let line = match terms.get(term) {
            Term::Symbol(name) => {
                Line::Input(name.strip_prefix('x').and_then(|it| it.parse().ok()).ok_or(term)?)
            }
            Term::List(items) => {
                let (operator, arguments) = call(terms, items).ok_or(term)?;
                let mut lines = [0; 2];
                for (at, (&argument, &kind)) in
                    arguments.iter().zip(operator.arguments()).enumerate()
                {
                    lines[at..].fill(self.add(terms, argument, known)?);
                    if matches!(self.lines[lines[at]], Line::Call(it, _) if it.result() != kind) {
                        return Err(term);
                    }
                }
                Line::Call(operator, lines)
            }
            Term::Text(_) => return Err(term),
        };
        known.insert(term, self.lines.len());
        self.lines.push(line);
        Ok(self.lines.len() - 1)
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().filter_map(|line| match *line {
            Line::Input(column) => Some(column.into()),
            Line::Call(..) => None,
        })
    }
}

fn call<'a>(terms: &Terms, items: &'a [TermId]) -> Option<(Operator, &'a [TermId])> {
    Operator::all().find_map(|operator| {
        let (words, arguments) =
            items.split_at(items.len().checked_sub(operator.arguments().len())?);
        let mut pairs = words.iter().zip(operator.words());
        let is_named = words.len() == operator.words().count()
            && pairs.all(|(&word, name)| terms.as_symbol(word) == Some(name));
        is_named.then_some((operator, arguments))
    })
}

impl Runner for Lines {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        let mut values = BumpVec::<(Type, &[i32])>::with_capacity_in(self.lines.len(), scratch);
        for line in &self.lines {
            values.push(match *line {
                Line::Input(column) => {
                    let mut items = BumpVec::new_in(scratch);
                    let kind = value::read(row.cell(column.into()).text, |item| items.push(item))?;
                    (kind, items.into_bump_slice())
                }
                Line::Call(operator, lines) => {
                    let [first, list] = lines.map(|line| values[line]);
                    if (first.0, list.0) != (operator.arguments()[0], Type::List) {
                        return None;
                    }
                    let result = scratch.try_alloc_slice_fill_copy(list.1.len() + 1, 0).ok()?;
                    let len = operator.apply([first.1, list.1], self.bound, result)?;
                    (operator.result(), &result[..len])
                }
            });
        }
        let &(kind, items) = values.last()?;
        value::write(kind, items, text)
    }

    fn width(&self) -> usize {
        self.columns().max().map_or(0, |last| last + 1)
    }

    fn reads(&self, column: usize) -> bool {
        self.columns().any(|read| read == column)
    }
}
