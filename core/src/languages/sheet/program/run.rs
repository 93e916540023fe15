//! The interpreter.
//!
//! A cut borrows from its subject and everything else writes straight into the output, so a typical
//! program copies each byte once. A text that is needed as a value is written at the end of the
//! output, moved to the scratch arena and taken off again.

use alloc::string::String;
use core::ops::Range;

use bumpalo::Bump;

use super::super::quantity::{MAX_INPUTS, Quantity, number_in};
use super::super::text::{
    Edit, Pattern, Tidy, append, check_length, is_token_edge, same_ignoring_case, trim,
};
use super::{Anchor, Comparison, Node, Program, Test, Text};
use crate::error::Error;
use crate::grammar::{Batch, Cell, Kind, Row, Runner};

/// What an expression can read.
#[derive(Clone, Copy)]
pub(in crate::languages::sheet) struct Context<'a> {
    pub(crate) row: Row<'a>,
    pub(crate) item: &'a str,
    pub(crate) scratch: &'a Bump,
}

impl Runner for Program {
    fn run(&self, row: Row<'_>, scratch: &Bump, out: &mut String) -> Option<(Kind, f64)> {
        // A fallback or a condition must not turn an unreadable cell into a value.
        if self.has_branches
            && self.columns.iter().any(|&column| row.cell(column).kind == Kind::Error)
        {
            return None;
        }
        let context = &Context { row, item: "", scratch };
        match &self.typing {
            Some(typing) => self.text.write_typed(typing, context, out),
            None => self.text.write_inline(context, out).map(|()| (Kind::Text, 0.0)),
        }
    }

    fn verify_rows(&self, rows: &Batch<'_>) -> Result<(), Error> {
        self.verify_conventions(rows)
    }

    fn width(&self) -> usize {
        self.columns.last().map_or(0, |last| last + 1)
    }

    fn reads(&self, column: usize) -> bool {
        self.columns.binary_search(&column).is_ok()
    }

    fn is_typed(&self) -> bool {
        self.typing.is_some()
    }

    fn number_format(&self) -> Option<&str> {
        self.typing.as_ref()?.get_number_format()
    }
}

impl Text {
    /// The value. `buffer` is left as it was.
    #[inline(never)]
    pub(crate) fn value<'a>(&self, context: &Context<'a>, buffer: &mut String) -> Option<&'a str> {
        self.value_inline(context, buffer)
    }

    #[inline(always)]
    fn value_inline<'a>(&self, context: &Context<'a>, buffer: &mut String) -> Option<&'a str> {
        match self.node() {
            Node::Column(column) => context.row.value(*column),
            _ => self.computed(context, buffer),
        }
    }

    #[inline(never)]
    fn computed<'a>(&self, context: &Context<'a>, buffer: &mut String) -> Option<&'a str> {
        match self.node() {
            Node::Item => Some(context.item),
            Node::Cut(text, cut) => cut.apply(text.value(context, buffer)?),
            Node::Edit(text, Edit::Tidy(Tidy::Trim)) => text.value(context, buffer).map(trim),
            _ => context.written(buffer, |buffer| self.write(context, buffer)),
        }
    }

    /// The value as a cell, which keeps the kind and number of a column.
    #[inline(always)]
    pub(super) fn cell<'a>(&self, context: &Context<'a>, buffer: &mut String) -> Option<Cell<'a>> {
        match self.node() {
            Node::Column(column) => {
                Some(context.row.cell(*column)).filter(|it| it.kind != Kind::Error)
            }
            _ => self.value(context, buffer).map(Cell::from),
        }
    }

    /// Appends the value. On `None`, `out` may end with a part of it.
    #[inline(never)]
    pub(crate) fn write(&self, context: &Context<'_>, out: &mut String) -> Option<()> {
        self.write_inline(context, out)
    }

    #[inline(always)]
    fn write_inline(&self, context: &Context<'_>, out: &mut String) -> Option<()> {
        let value = match self.node() {
            Node::Constant(text) => text,
            Node::Cut(text, cut) => cut.apply(text.value_inline(context, out)?)?,
            _ => return self.build(context, out),
        };
        append(out, value);
        Some(())
    }

    /// The rest of [`Self::write`], apart so that the commonest parts do not pay for its frame.
    #[inline(never)]
    fn build(&self, context: &Context<'_>, out: &mut String) -> Option<()> {
        let start = out.len();
        match self.node() {
            Node::Constant(_) | Node::Cut(..) => self.write(context, out)?,
            Node::Column(_) | Node::Item => {
                let value = self.value(context, out)?;
                out.push_str(value);
            }
            Node::Edit(text, edit) => edit.write(text.value(context, out)?, out)?,
            Node::Without(text, part) => write_without(text, part, context, out)?,
            Node::List(text, list) => list.write(text.value(context, out)?, context, out)?,
            Node::Quantity(inputs, quantity) => write_quantity(inputs, quantity, context, out)?,
            Node::Formula(formula) => formula.write(context, out)?,
            Node::Concat(parts) => {
                for part in parts {
                    part.write_inline(context, out)?;
                    check_length(out, start)?;
                }
            }
            Node::JoinFilled(separator, parts) => {
                for part in parts {
                    let value = trim(part.value(context, out)?);
                    let is_separated = out.len() > start && !value.is_empty();
                    out.extend([if is_separated { separator } else { "" }, value]);
                    check_length(out, start)?;
                }
            }
            Node::If(test, yes, no) => {
                if test.holds(context, out) { yes } else { no }.write(context, out)?
            }
            Node::Or(first, second) => {
                if first.write(context, out).is_none() {
                    out.truncate(start);
                    second.write(context, out)?;
                }
            }
            Node::Lookup(key, table) => {
                let key = trim(key.value(context, out)?);
                out.push_str(&table.iter().find(|(listed, _)| same_ignoring_case(listed, key))?.1);
            }
        }
        Some(())
    }
}

#[inline(never)]
fn write_quantity(
    inputs: &[Text],
    quantity: &Quantity,
    context: &Context<'_>,
    out: &mut String,
) -> Option<()> {
    quantity.write(&evaluate_inputs(inputs, context, out)?, context.row.position(), out)
}

/// The cells of a quantity's inputs. `buffer` is left as it was.
#[inline(always)]
pub(super) fn evaluate_inputs<'a>(
    inputs: &[Text],
    context: &Context<'a>,
    buffer: &mut String,
) -> Option<[Cell<'a>; MAX_INPUTS]> {
    let mut cells = [Cell::ERROR; MAX_INPUTS];
    for (cell, input) in cells.iter_mut().zip(inputs) {
        *cell = input.cell(context, buffer)?;
    }
    Some(cells)
}

#[inline(never)]
fn write_without(text: &Text, part: &Text, context: &Context<'_>, out: &mut String) -> Option<()> {
    let (text, part) = (text.value(context, out)?, trim(part.value(context, out)?));
    let rest = context.written(out, |buffer| {
        let places = Pattern::literal(part);
        let is_whole =
            |it: &Range<usize>| is_token_edge(text, it.start) && is_token_edge(text, it.end);
        let found =
            places.matches(text).find(is_whole).or_else(|| places.find(text, 0)).unwrap_or(0..0);
        buffer.extend([&text[..found.start], &text[found.end..]]);
        Some(())
    })?;
    Edit::Tidy(Tidy::Squeeze).write(rest, out)
}

impl<'a> Context<'a> {
    /// What `write` appends to `buffer`, moved to the scratch arena.
    #[inline]
    pub(crate) fn written(
        &self,
        buffer: &mut String,
        write: impl FnOnce(&mut String) -> Option<()>,
    ) -> Option<&'a str> {
        let start = buffer.len();
        let value = write(buffer).and_then(|()| self.scratch.try_alloc_str(&buffer[start..]).ok());
        buffer.truncate(start);
        value.map(|value| &*value)
    }
}

impl Test {
    pub(crate) fn holds(&self, context: &Context<'_>, buffer: &mut String) -> bool {
        match self {
            Self::Has(text, pattern, count) => text
                .value(context, buffer)
                .is_some_and(|text| pattern.matches(trim(text)).take(*count).count() == *count),
            Self::Matches(text, anchor, pattern) => {
                text.value(context, buffer).is_some_and(|text| anchor.holds(pattern, trim(text)))
            }
            Self::Compare(left, comparison, right) => {
                let sides = left.cell(context, buffer).zip(right.cell(context, buffer));
                sides.is_some_and(|(left, right)| comparison.holds(left, right))
            }
            Self::Not(test) => !test.holds(context, buffer),
        }
    }
}

impl Anchor {
    fn holds(self, pattern: &Pattern, text: &str) -> bool {
        match self {
            Self::Start => pattern.matches(text).next().is_some_and(|found| found.start == 0),
            Self::End => pattern.last(text).is_some_and(|found| found.end == text.len()),
        }
    }
}

impl Comparison {
    fn holds(self, left: Cell<'_>, right: Cell<'_>) -> bool {
        let numbers = || number_in(left).zip(number_in(right));
        match self {
            Self::Same => same_ignoring_case(trim(left.text), trim(right.text)),
            Self::AtLeast => numbers().is_some_and(|(left, right)| left >= right),
            Self::Above => numbers().is_some_and(|(left, right)| left > right),
        }
    }
}
