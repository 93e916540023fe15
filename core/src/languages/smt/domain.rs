//! A grammar's rules, bound to the rows of a task.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::code::{Code, Node};
use super::constants;
use super::operator::Operator;
use super::runner::word;
use super::strings::{Store, find};
use super::value::{Type, Value};
use super::{Signature, Syntax};
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{
    Domain, Enumerable, Interner, Inverses, MAX_CELL_BYTES, NODE_COST, RuleId, Task, UNDEFINED,
    Unbound, Word, number_distance, text_distance,
};
use crate::message::Message;

/// The interned strings of a run.
#[derive(Default)]
pub(super) struct Strings {
    interner: Interner,
    /// The string being made.
    pending: Vec<u8>,
}

/// The strings, with the budget that pays for them.
pub(super) struct Interning<'a, 'b>(pub(super) &'a mut Strings, pub(super) &'a mut Budget<'b>);

impl Store for Interning<'_, '_> {
    #[inline]
    fn get(&self, word: Word) -> &[u8] {
        self.0.interner.get(word)
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        self.0.pending.extend_from_slice(bytes);
    }

    #[inline]
    fn copy(&mut self, word: Word, part: Range<usize>) {
        if self.0.pending.len() <= MAX_CELL_BYTES {
            self.0.pending.extend_from_slice(&self.0.interner.get(word)[part]);
        }
    }

    #[inline]
    fn finish(&mut self) -> Result<Word, Stop> {
        let Strings { interner, pending } = self.0;
        let len = pending.len();
        let word =
            if len > MAX_CELL_BYTES { Ok(UNDEFINED) } else { interner.intern(pending, self.1) };
        pending.clear();
        self.1.charge(3 + len / 32).and(word)
    }

    #[inline]
    fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        self.1.charge(1 + bytes / 32)
    }
}

pub(super) struct Bound<'a> {
    /// The meaning of each rule, and its operator if it is no more than one.
    pub(super) rules: Vec<(Cow<'a, Code>, Option<Operator>)>,
    /// Each input column.
    inputs: Vec<Vec<Word>>,
    result: Type,
    pub(super) strings: Strings,
    /// How many strings the task itself has.
    lasting: usize,
    registers: Vec<Word>,
}

pub(super) fn bind<'a>(
    signature: &Signature,
    syntax: &'a Syntax,
    task: Task<'_>,
    budget: &mut Budget<'_>,
) -> Result<Enumerable<'a>, Unbound> {
    let mut strings = Strings::default();
    let mut store = Interning(&mut strings, budget);
    store.add("")?;
    let mut inputs = Vec::new();
    for (column, &(_, of)) in signature.parameters.iter().enumerate() {
        store.1.charge_bytes(task.rows.len() * size_of::<Word>())?;
        let cells = task.rows.rows().map(|row| word(of, row.cell(column), &mut store));
        inputs.push(cells.collect::<Result<Vec<_>, _>>()?);
    }
    let mut outputs = Vec::new();
    for example in task.examples {
        let row = task.rows.row(example.row);
        let misfit = |of: Type, text: &str| {
            let english = "row {} has \"{}\" where a value of the sort {} belongs";
            let message = Message::new("smt-cell", english).with(row.id()).with(text).with(of);
            Error::new(ErrorKind::Invalid, message)
        };
        if let Some(column) = inputs.iter().position(|cells| cells[example.row].is_none()) {
            return Err(misfit(signature.parameters[column].1, row.cell(column).text).into());
        }
        let output = word(signature.result, example.output, &mut store)?;
        outputs.push(output.ok_or_else(|| misfit(signature.result, example.output.text))?);
    }
    let lasting = strings.interner.len();

    let mut grammar = syntax.grammar.clone();
    let mut codes: Vec<_> = syntax.codes.iter().map(Cow::Borrowed).collect();
    for &(sort, of) in &syntax.open_constants {
        for value in constants::likely(of, signature, task) {
            grammar.add_rule(sort, constants::form(&value)).cost = NODE_COST;
            codes.push(Cow::Owned(Code { nodes: [(Node::Constant(value), of)].into() }));
        }
    }
    // A string that no example holds is seldom of use, and some grammars list dozens.
    for (rule, code) in grammar.rules.iter_mut().zip(&codes) {
        if let Node::Constant(Value::Text(constant)) = code.root() {
            let mut cells = (0..lasting as Word).map(|word| strings.interner.get(word));
            budget.charge(lasting)?;
            if !cells.any(|cell| find(cell, constant.as_bytes()).is_some()) {
                rule.cost += 2 * NODE_COST;
            }
        }
    }
    let arities = grammar.rules.iter().map(|rule| rule.arguments.len());
    let operators: Vec<_> =
        codes.iter().zip(arities).map(|(code, arity)| code.operator(arity)).collect();
    let defined = |(cells, &(_, of)): (Vec<Option<Word>>, &(_, Type))| {
        let missing = if of.is_partial() { UNDEFINED } else { 0 };
        cells.into_iter().map(|cell| cell.unwrap_or(missing)).collect()
    };
    let domain = Box::new(Bound {
        rules: codes.into_iter().zip(operators).collect(),
        inputs: inputs.into_iter().zip(&signature.parameters).map(defined).collect(),
        result: signature.result,
        strings,
        lasting,
        registers: Vec::new(),
    });
    Ok(Enumerable { grammar, domain, outputs })
}

impl Domain for Bound<'_> {
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (code, operator) = &self.rules[rule as usize];
        if let Some(operator) = operator {
            let operands = [0, 1, 2].map(|at| arguments[at.min(arguments.len() - 1)]);
            return operator.apply(operands, values, &mut Interning(&mut self.strings, budget));
        }
        let words = (code.nodes.len() - 1) * rows.len();
        budget.charge(code.nodes.len() + words / 16)?;
        if let Some(more) = words.checked_sub(self.registers.len()) {
            budget.reserve(&mut self.registers, more)?;
            self.registers.resize(words, 0);
        }
        let input = |column: usize, _, values: &mut [Word], _: &mut _| {
            let cells = &self.inputs[column];
            values.iter_mut().zip(rows).for_each(|(value, &row)| *value = cells[row]);
            Ok(())
        };
        let mut store = Interning(&mut self.strings, budget);
        code.evaluate(arguments, input, &mut self.registers, values, &mut store).map(drop)
    }

    fn forget(&mut self) {
        self.strings.interner.truncate(self.lasting);
    }

    fn distance(&self, value: Word, output: Word) -> f32 {
        match self.result {
            Type::Bool => 1.0,
            Type::Bits(width) => (value ^ output).count_ones() as f32 / width as f32,
            Type::Int => number_distance(value as i64, output as i64),
            Type::Text => {
                text_distance(self.strings.interner.get(value), self.strings.interner.get(output))
            }
        }
    }

    fn text(&self, word: Word) -> Option<&str> {
        str::from_utf8((word != UNDEFINED).then(|| self.strings.interner.get(word))?).ok()
    }

    fn word(&mut self, text: &str, budget: &mut Budget<'_>) -> Result<Word, Stop> {
        Interning(&mut self.strings, budget).add(text)
    }

    fn inverses(&mut self) -> Option<&mut dyn Inverses> {
        Some(self)
    }
}
