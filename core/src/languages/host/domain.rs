//! A host's language, bound to the rows of a task. Integers are their own words; texts are interned.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::{HostGrammar, HostOutput, HostValue, Meaning, Representation};
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{
    Batch, Domain, Enumerable, Interner, Inverses, MAX_ARITY, RuleId, Sort, Task, UNDEFINED,
    Unbound, Want, Word, number_distance, text_distance,
};
use crate::message::Message;

/// What a call of the host is taken to cost, in work steps.
const CALL_STEPS: usize = 3;

struct Bound<'a> {
    host: &'a HostGrammar,
    rows: &'a Batch<'a>,
    texts: Interner,
    /// How many of the texts are outputs.
    lasting: usize,
    buffer: String,
}

pub(super) fn bind<'a>(
    host: &'a HostGrammar,
    task: Task<'a>,
    budget: &mut Budget<'_>,
) -> Result<Enumerable<'a>, Unbound> {
    let (mut texts, mut outputs) = (Interner::default(), Vec::new());
    for example in task.examples {
        let Some(output) = host.types[host.grammar.start].read(example.output) else {
            let message =
                Message::new("host-example", "row {} has \"{}\" where an integer belongs");
            let message = message.with(task.rows.row(example.row).id()).with(example.output.text);
            return Err(Error::new(ErrorKind::Invalid, message).into());
        };
        outputs.push(word(&mut texts, Some(output), budget)?);
    }
    let bound = Bound { host, rows: task.rows, lasting: texts.len(), texts, buffer: String::new() };
    Ok(Enumerable { grammar: host.grammar.clone(), domain: Box::new(bound), outputs })
}

fn word(
    texts: &mut Interner,
    value: Option<HostValue<'_>>,
    budget: &mut Budget<'_>,
) -> Result<Word, Stop> {
    match value {
        None => Ok(UNDEFINED),
        Some(HostValue::Integer(number)) => Ok(number as Word),
        Some(HostValue::Text(text)) => {
            budget.charge(3 + text.len() / 16)?;
            texts.intern(text.as_bytes(), budget)
        }
    }
}

fn text(texts: &Interner, word: Word) -> Option<&str> {
    str::from_utf8((word != UNDEFINED).then(|| texts.get(word))?).ok()
}

impl Bound<'_> {
    /// The word that `callback` makes of these, unless one of them is undefined.
    fn call(
        &mut self,
        arguments: impl Iterator<Item = (Sort, Word)>,
        result: Sort,
        callback: impl FnOnce(&[HostValue<'_>], &mut HostOutput<'_>),
        budget: &mut Budget<'_>,
    ) -> Result<Word, Stop> {
        let value = |(sort, word): (Sort, Word)| match self.host.types[sort] {
            Representation::Integer => {
                (word != UNDEFINED).then_some(HostValue::Integer(word as i64))
            }
            Representation::Text => text(&self.texts, word).map(HostValue::Text),
        };
        let Some(values) = arguments.map(value).collect::<Option<ArrayVec<_, MAX_ARITY>>>() else {
            return Ok(UNDEFINED);
        };
        budget.charge(CALL_STEPS + values.iter().map(|it| it.text().len() / 16).sum::<usize>())?;
        self.buffer.clear();
        let made =
            self.host.types[result].make(&mut self.buffer, |output| callback(&values, output));
        drop(values);
        word(&mut self.texts, made, budget)
    }
}

impl Domain for Bound<'_> {
    fn apply(
        &mut self,
        id: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (host, rule) = (self.host, self.host.grammar.rule(id));
        for (lane, value) in values.iter_mut().enumerate() {
            *value = match &host.operators[id as usize].meaning {
                Meaning::Input(column) => {
                    let cell = self.rows.row(rows[lane]).cell(*column);
                    word(&mut self.texts, host.types[rule.sort].read(cell), budget)?
                }
                Meaning::Conditional => match arguments[0][lane] {
                    UNDEFINED => UNDEFINED,
                    test => arguments[if test == 1 { 1 } else { 2 }][lane],
                },
                Meaning::Callback(evaluate) => {
                    let words =
                        rule.arguments.iter().copied().zip(arguments.iter().map(|it| it[lane]));
                    self.call(words, rule.sort, &**evaluate, budget)?
                }
            };
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.texts.truncate(self.lasting);
    }

    fn distance(&self, value: Word, output: Word) -> f32 {
        match self.host.types[self.host.grammar.start] {
            _ if value == UNDEFINED => 1.0,
            Representation::Integer => number_distance(value as i64, output as i64),
            Representation::Text => text_distance(self.texts.get(value), self.texts.get(output)),
        }
    }

    fn text(&self, word: Word) -> Option<&str> {
        text(&self.texts, word)
    }

    fn word(&mut self, text: &str, budget: &mut Budget<'_>) -> Result<Word, Stop> {
        word(&mut self.texts, Some(HostValue::Text(text)), budget)
    }

    fn inverses(&mut self) -> Option<&mut dyn Inverses> {
        Some(self)
    }
}

impl Inverses for Bound<'_> {
    fn ways(&self, rule: RuleId) -> &[u8] {
        &self.host.operators[rule as usize].ways
    }

    fn invert(
        &mut self,
        id: RuleId,
        known: &[&[Word]],
        goal: &[Want],
        wanted: &mut Vec<Want>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (operator, rule) = (&self.host.operators[id as usize], self.host.grammar.rule(id));
        let missing = known.iter().position(|column| column.is_empty()).unwrap_or(0);
        let way = operator.ways.iter().position(|way| way >> missing & 1 == 0).unwrap_or(0);
        let start = wanted.len();
        for (row, want) in goal.iter().enumerate() {
            let others = rule
                .arguments
                .iter()
                .zip(known)
                .filter_map(|(&sort, it)| Some((sort, *it.get(row)?)));
            let words = [(rule.sort, want.word().unwrap_or(UNDEFINED))].into_iter().chain(others);
            let invert = |values: &[HostValue<'_>], output: &mut HostOutput<'_>| {
                operator.inverses[way](values[0], &values[1..], output);
            };
            match self.call(words, rule.arguments[missing], invert, budget)? {
                UNDEFINED => {
                    wanted.truncate(start);
                    break;
                }
                word => wanted.push(Want::exactly(word)),
            }
        }
        Ok(())
    }
}
