//! The grammar and its meaning on interned values, for the searches that enumerate.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use super::operator::{Join, Operator};
use super::value::{self, Signature, Type};
use crate::budget::{Budget, Stop};
use crate::grammar::{
    Domain, Enumerable, Form, Grammar, Interner, NODE_COST, Role, RuleId, Task, UNDEFINED, Unbound,
    Word,
};

enum Meaning {
    /// Its value on each row.
    Input(Vec<Word>),
    Call(Operator),
}

struct Lists {
    rules: Vec<Meaning>,
    bound: i32,
    values: Values,
    /// How many values the task itself holds.
    given: usize,
    arguments: [Vec<i32>; 2],
    result: Vec<i32>,
}

#[derive(Default)]
struct Values {
    interner: Interner,
    bytes: Vec<u8>,
}

impl Values {
    fn word(&mut self, items: &[i32], budget: &mut Budget<'_>) -> Result<Word, Stop> {
        budget.charge(3 + items.len() / 4)?;
        self.bytes.clear();
        self.bytes.extend(items.iter().flat_map(|item| item.to_le_bytes()));
        self.interner.intern(&self.bytes, budget)
    }

    fn items(&self, word: Word) -> impl ExactSizeIterator<Item = i32> {
        self.interner.get(word).as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes))
    }
}

pub(super) fn bind<'a>(
    task: Task<'_>,
    bound: i32,
    budget: &mut Budget<'_>,
) -> Result<Enumerable<'a>, Unbound> {
    let signature = Signature::of(task)?;
    let (mut grammar, mut rules, mut values) = (Grammar::default(), Vec::new(), Values::default());
    let sorts = [grammar.add_sort(true), grammar.add_sort(true)];
    let sort = |kind: Type| sorts[kind as usize];
    grammar.start = sort(signature.output);
    for (column, &kind) in signature.inputs.iter().enumerate() {
        let words = task.rows.rows().map(|row| match value::items(row.cell(column).text, kind) {
            Some(items) => values.word(&items, budget),
            None => Ok(UNDEFINED),
        });
        rules.push(Meaning::Input(words.collect::<Result<_, _>>()?));
        grammar.add_rule(sort(kind), Form::symbol(format!("x{column}")));
    }
    for operator in Operator::all() {
        let holes = operator.arguments().iter().map(|&kind| Form::Hole(sort(kind)));
        let form = Form::List(operator.words().map(Form::symbol).chain(holes).collect());
        let rule = grammar.add_rule(sort(operator.result()), form);
        rule.cost = NODE_COST;
        if matches!(operator, Operator::Zip(join) if join != Join::Sub) {
            rule.role = Role::Commutative;
        }
        rules.push(Meaning::Call(operator));
    }
    let outputs = signature.outputs.iter().map(|items| values.word(items, budget));
    let outputs = outputs.collect::<Result<_, _>>()?;
    let (given, arguments) = (values.interner.len(), Default::default());
    let domain = Box::new(Lists { rules, bound, values, given, arguments, result: Vec::new() });
    Ok(Enumerable { grammar, domain, outputs })
}

impl Lists {
    fn call(
        &mut self,
        operator: Operator,
        words: [Word; 2],
        budget: &mut Budget<'_>,
    ) -> Result<Word, Stop> {
        if words.contains(&UNDEFINED) {
            return Ok(UNDEFINED);
        }
        for (items, word) in self.arguments.iter_mut().zip(words) {
            items.clear();
            items.extend(self.values.items(word));
        }
        let [first, list] = &self.arguments;
        budget.charge(list.len() / 4)?;
        self.result.resize(list.len() + 1, 0);
        match operator.apply([first, list], self.bound, &mut self.result) {
            Some(len) => self.values.word(&self.result[..len], budget),
            None => Ok(UNDEFINED),
        }
    }
}

impl Domain for Lists {
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        for (lane, value) in values.iter_mut().enumerate() {
            *value = match self.rules[rule as usize] {
                Meaning::Input(ref words) => words[rows[lane]],
                Meaning::Call(operator) => {
                    let words = [0, arguments.len() - 1].map(|at| arguments[at][lane]);
                    self.call(operator, words, budget)?
                }
            };
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.values.interner.truncate(self.given);
    }

    /// The mean over positions of how far the items are apart, where a missing item is furthest.
    fn distance(&self, value: Word, output: Word) -> f32 {
        if value == UNDEFINED {
            return 1.0;
        }
        let (value, output) = (self.values.items(value), self.values.items(output));
        let (missing, most) = (value.len().abs_diff(output.len()), value.len().max(output.len()));
        let gaps = value.zip(output).map(|(item, wanted)| item.abs_diff(wanted) as f32);
        (missing as f32 + gaps.map(|gap| gap / (gap + 4.0)).sum::<f32>()) / most as f32
    }
}
