//! Spreadsheet formulas, which every language model and most people already know.
//!
//! A formula is read into a tree, and can then be run as one more operator of the language. A
//! program is exported by running its possible spellings in just that way.

mod codes;
mod eval;
mod export;
mod functions;
mod proposals;
mod read;
mod value;
mod write;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use self::functions::Function;
use super::program::Context;
use crate::gather::Gather;
use crate::order::Ordered;

pub use self::export::Spreadsheet;
pub(crate) use self::export::export;
pub(super) use self::proposals::{BRIEF, format_reference, read_proposals};

/// The limits of Excel.
const MAX_LENGTH: usize = 8192;
const MAX_NESTING: usize = 64;

/// A formula for one row. Column A is the first input, and every reference is to that same row.
#[derive(Clone, Debug)]
pub(super) struct Formula {
    expression: Expression,
    /// Whether the numbers of typed dates count from 1904.
    pub(super) from_1904: bool,
    /// Whether cells are taken as every spreadsheet takes them, and not as a model would expect:
    /// a typed cell is only its number, and no text is a date.
    is_strict: bool,
    #[cfg(feature = "regex")]
    patterns: functions::Compiled,
}

#[derive(Clone, Debug)]
enum Expression {
    Number(f64),
    Text(Box<str>),
    Boolean(bool),
    /// An argument that was left out.
    Omitted,
    Cell(usize),
    /// The cells from one column to another.
    Range(usize, usize),
    /// Bound by `LET` or `LAMBDA`.
    Name(Box<str>),
    Array(Vec<Expression>),
    Negation(Box<Expression>),
    /// Operators that bind equally, taken from the left. A long join is one level deep.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    Call(&'static Function, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    AtMost,
    AtLeast,
    Unequal,
    Less,
    Greater,
    Equal,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Operator {
    /// Each with its sign and how tightly it binds. A sign comes before those that it starts with.
    const ALL: [(Self, &str, u8); 12] = [
        (Self::AtMost, "<=", 1),
        (Self::AtLeast, ">=", 1),
        (Self::Unequal, "<>", 1),
        (Self::Less, "<", 1),
        (Self::Greater, ">", 1),
        (Self::Equal, "=", 1),
        (Self::Join, "&", 2),
        (Self::Add, "+", 3),
        (Self::Subtract, "-", 3),
        (Self::Multiply, "*", 4),
        (Self::Divide, "/", 4),
        (Self::Power, "^", 5),
    ];

    fn sign(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn binding(self) -> u8 {
        Self::ALL[self as usize].2
    }
}

impl Formula {
    fn new(expression: Expression, from_1904: bool) -> Self {
        Self {
            #[cfg(feature = "regex")]
            patterns: functions::Compiled::of(&expression),
            expression,
            from_1904,
            is_strict: false,
        }
    }

    /// Appends what a spreadsheet would show. `None` for an error.
    pub(super) fn write(&self, context: &Context<'_>, out: &mut String) -> Option<()> {
        let machine = eval::Machine::new(*context, self);
        out.push_str(machine.value(&self.expression, None).ok()?.text(&machine).ok()?);
        Some(())
    }

    /// The result, if it is a number or a boolean (1 or 0). `None` for text, a blank or an error.
    /// A date is a serial number from 30 December 1899, even if `from_1904` is set.
    pub(super) fn evaluate_number(&self, context: &Context<'_>) -> Option<f64> {
        let machine = eval::Machine::new(*context, self);
        match machine.value(&self.expression, None).ok()?.single().ok()? {
            value::Value::Number(number) | value::Value::Shown(_, number) => Some(number),
            value::Value::Boolean(boolean) => Some(boolean.into()),
            _ => None,
        }
    }

    /// The columns that it reads, in order.
    pub(super) fn columns(&self) -> Vec<usize> {
        let spans = self.expression.parts().into_iter().filter_map(|part| match *part {
            Expression::Cell(column) => Some(column..=column),
            Expression::Range(first, last) => Some(first..=last),
            _ => None,
        });
        let (mut spans, mut columns): (Vec<_>, Vec<usize>) = (spans.gather(), Vec::new());
        spans.order_by_key(|span| *span.start());
        for span in spans {
            let unseen = columns.last().map_or(0, |last| last + 1);
            columns.extend(unseen.max(*span.start())..=*span.end());
        }
        columns
    }

    /// The calls and operations within it that mean something on their own.
    pub(super) fn fragments(&self) -> Vec<Self> {
        let is_closed = |part: &Expression| {
            let binds = matches!(part, Expression::Call(function, _) if function.name == "LET");
            binds || !part.parts().iter().any(|it| matches!(it, Expression::Name(_)))
        };
        let parts = self.expression.parts().into_iter();
        let compound =
            parts.filter(|it| matches!(it, Expression::Call(..) | Expression::Chain(..)));
        compound
            .filter(|it| is_closed(it))
            .map(|it| Self {
                expression: it.clone(),
                #[cfg(feature = "regex")]
                patterns: self.patterns.clone(),
                ..*self
            })
            .gather()
    }

    /// It with one whole number off by one, as a model's count of characters so often is.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = Self> {
        let count =
            self.expression.parts().iter().filter(|it| matches!(it, Expression::Number(_))).count();
        (0..count).flat_map(|index| [(index, 1.0), (index, -1.0)]).map(|(mut index, change)| {
            let mut neighbour = self.clone();
            neighbour.expression.visit(|part| {
                if let Expression::Number(number) = part {
                    *number += if index == 0 { change } else { 0.0 };
                    index = index.wrapping_sub(1);
                }
            });
            neighbour
        })
    }
}

impl Expression {
    /// Lets `change` at itself, and then at all that it is made of.
    fn visit(&mut self, mut change: impl FnMut(&mut Self)) {
        let mut waiting = alloc::vec![self];
        while let Some(part) = waiting.pop() {
            change(part);
            match part {
                Self::Negation(inner) => waiting.push(inner),
                Self::Array(inner) | Self::Call(_, inner) => waiting.extend(inner),
                Self::Chain(first, rest) => {
                    waiting.extend(rest.iter_mut().map(|(_, it)| it).chain([&mut **first]))
                }
                _ => {}
            }
        }
    }

    /// Adds what it is directly made of.
    fn add_parts_to<'a>(&'a self, parts: &mut Vec<&'a Self>) {
        match self {
            Self::Negation(inner) => parts.push(inner),
            Self::Array(inner) | Self::Call(_, inner) => parts.extend(inner),
            Self::Chain(first, rest) => {
                parts.extend([&**first].into_iter().chain(rest.iter().map(|(_, it)| it)))
            }
            _ => {}
        }
    }

    /// Itself and all that it is made of, the outermost first.
    fn parts(&self) -> Vec<&Self> {
        let (mut parts, mut visited) = (alloc::vec![self], 0);
        while let Some(&part) = parts.get(visited) {
            part.add_parts_to(&mut parts);
            visited += 1;
        }
        parts
    }

    fn depth(&self) -> usize {
        let (mut level, mut depth) = (alloc::vec![self], 0);
        while !level.is_empty() {
            core::mem::take(&mut level).iter().for_each(|part| part.add_parts_to(&mut level));
            depth += 1;
        }
        depth
    }
}

#[cfg(test)]
mod tests;
