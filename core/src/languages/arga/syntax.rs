//! Programs as trees of operators, read from terms.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::vocabulary::{Op, Sort};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

/// The most symbols of a program, and how deep its brackets may nest.
const MAX_SYMBOLS: usize = 20_000;
const MAX_NESTING: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expr {
    pub(super) op: Op,
    /// Of the sorts that the operator takes.
    pub(super) arguments: Vec<Expr>,
}

impl Op {
    pub(super) fn of(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr { op: self, arguments: arguments.into() }
    }
}

impl From<Op> for Expr {
    fn from(op: Op) -> Self {
        op.of([])
    }
}

impl core::ops::Index<usize> for Expr {
    type Output = Self;

    fn index(&self, argument: usize) -> &Self {
        &self.arguments[argument]
    }
}

impl Expr {
    pub(super) fn read(terms: &Terms, program: TermId) -> Result<Self, Error> {
        let too_large = || {
            let english = "a program has at most {} symbols, nested at most {} deep";
            let message = Message::new("arga-too-large", english).with(MAX_SYMBOLS);
            Error::new(ErrorKind::TooLarge, message.with(MAX_NESTING))
        };
        if terms.size(program) > MAX_SYMBOLS {
            return Err(too_large());
        }
        let program = read(terms, program, Sort::Program).map_err(|(culprit, sort)| {
            let shown: String = terms.display(culprit).to_string().chars().take(60).collect();
            let sort = alloc::format!("{sort:?}").to_ascii_uppercase();
            let message = Message::new("arga-syntax", "`{}` stands where {} belongs");
            Error::new(ErrorKind::Syntax, message.with(shown).with(sort))
        })?;
        if program.is_too_deep() { Err(too_large()) } else { Ok(program) }
    }

    pub(super) fn is_too_deep(&self) -> bool {
        fn exceeds(expr: &Expr, depth: usize) -> bool {
            depth == 0 || expr.arguments.iter().any(|it| exceeds(it, depth - 1))
        }
        exceeds(self, MAX_NESTING + 1)
    }

    /// Whether it speaks of the rule's `other`. That of an `exists` is its own.
    pub(super) fn has_other(&self) -> bool {
        self.op == Op::Other || self.op != Op::Exists && self.arguments.iter().any(Self::has_other)
    }

    /// Appends the parts that `joins` put together, however they nest.
    pub(super) fn flatten<'a>(&'a self, joins: &[Op], parts: &mut Vec<&'a Self>) {
        if joins.contains(&self.op) {
            self.arguments.iter().for_each(|it| it.flatten(joins, parts));
        } else {
            parts.push(self);
        }
    }
}

/// The expression, or the part of it that is not of its sort.
fn read(terms: &Terms, term: TermId, sort: Sort) -> Result<Expr, (TermId, Sort)> {
    let (name, mut items) = match (terms.get(term), terms.as_call(term)) {
        (Term::Symbol(name), _) => (name, &[][..]),
        (_, Some(call)) => call,
        _ => return Err((term, sort)),
    };
    if let (Some(_), Ok(integer @ 0..), []) = (sort.integers(), name.parse::<i16>(), items) {
        return Ok(Op::Integer(integer.into()).into());
    }
    let entry = sort.entries().iter().find(|entry| entry.name == name).ok_or((term, sort))?;
    // Which variables a rule has shows in what it says.
    if let (Op::Rule { .. }, [variables, rest @ ..]) = (entry.op, items)
        && matches!(terms.as_call(*variables), Some(("vars", _)))
    {
        items = rest;
    }
    let sorts = entry.arguments.unwrap_or_default();
    let is_repeated = entry.op.repeats().is_some() && terms.as_symbol(term).is_none();
    if items.len() != sorts.len() && !is_repeated {
        return Err((term, sort));
    }
    let mut arguments = Vec::with_capacity(items.len());
    for (&item, &sort) in items.iter().zip(sorts.iter().cycle()) {
        arguments.push(read(terms, item, sort)?);
    }
    Ok(entry.op.of(arguments))
}
