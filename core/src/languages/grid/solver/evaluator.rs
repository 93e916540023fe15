//! Runs rules on ids, remembering recent calls.
//!
//! A function's value on a row is a *table* of its results for each of the row's *items*: the
//! objects of all the usual readings of the input. So functions are built bottom-up like any other
//! term, two that agree on every item are one, and mapping one over a list only looks results up.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::super::code::{Call, Code, Node, NodeId};
use super::super::primitives::MAX_PARAMETERS;
use super::super::value::{Type, Value};
use super::memo::{Key, Memo};
use super::store::{Id, Store};
use crate::budget::{Budget, Stop};
use crate::languages::picture::Scratch;

/// The units of a scratch arena's work that make one step.
const WORK_PER_STEP: usize = 2;

/// About what a scratch arena, which doubles as it grows, holds for each unit of its work.
const BYTES_PER_WORK: usize = 32;

/// For one call. It leaves half of the default bytes for the rest of a search.
const MOST_WORK: usize = 1 << 19;

/// A reading that finds more objects than this in some grid is taken for noise.
pub(super) const MOST_OBJECTS: usize = 64;

type Items = ArrayVec<Id, MOST_OBJECTS>;
type Arguments = [Id; MAX_PARAMETERS];

/// One row of the task.
pub(super) struct Scene {
    /// [`Id::NONE`] if it is no grid, or has too many objects to be searched on.
    pub(super) input: Id,
    /// In ascending order.
    pub(super) items: Vec<Id>,
    /// The table of the items themselves.
    pub(super) it: Id,
}

#[derive(Default)]
pub(super) struct Evaluator {
    pub(super) store: Store,
    bump: Bump,
    bump_bytes: usize,
    memo: Memo,
}

impl Evaluator {
    /// Lends `work` an empty scratch arena, and charges for what it does there.
    pub(super) fn with_scratch<T>(
        &mut self,
        budget: &mut Budget<'_>,
        work: impl for<'a> FnOnce(&mut Store, &Scratch<'a>, &mut Budget<'_>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.bump.reset();
        // Work that the bytes would not cover is cut short, and then refused below.
        let affordable = self.bump_bytes.saturating_add(budget.bytes_left()) / BYTES_PER_WORK;
        let s = Scratch::with_limit(&self.bump, affordable.min(MOST_WORK));
        let outcome = work(&mut self.store, &s, budget)?;
        budget.charge_growth(&mut self.bump_bytes, BYTES_PER_WORK * s.work())?;
        budget.charge(3 + s.work() / WORK_PER_STEP).map(|()| outcome)
    }

    /// The value of a whole expression, whose functions may be of any objects.
    pub(super) fn interpret(
        &mut self,
        code: &Code,
        input: Id,
        budget: &mut Budget<'_>,
    ) -> Result<Id, Stop> {
        self.with_scratch(budget, |store, s, budget| {
            let value = code.value(&|_| store.value(input, s), s);
            value.map_or(Ok(Id::NONE), |value| store.id(value, budget))
        })
    }

    pub(super) fn run(
        &mut self,
        code: &Code,
        node: NodeId,
        holes: &[Id],
        scene: &Scene,
        budget: &mut Budget<'_>,
    ) -> Result<Id, Stop> {
        let call = match &code.nodes[node] {
            &Node::Integer(integer) => return Ok(Id::integer(integer)),
            Node::Input(_) => return Ok(scene.input),
            Node::Item(_) => return Ok(scene.it),
            &Node::Hole(hole) => return Ok(holes[hole]),
            Node::Call(call) => call,
        };
        let mut arguments = [Id(0); MAX_PARAMETERS];
        for (argument, &node) in arguments.iter_mut().zip(&call.arguments) {
            *argument = self.run(code, node, holes, scene, budget)?;
        }
        self.call(call, arguments, scene, budget)
    }

    fn call(
        &mut self,
        call: &Call,
        arguments: Arguments,
        scene: &Scene,
        budget: &mut Budget<'_>,
    ) -> Result<Id, Stop> {
        if arguments.contains(&Id::NONE) {
            return Ok(Id::NONE);
        }
        budget.charge(2)?;
        let mapping = call.primitive.mapping();
        if let Some(mapping) = mapping {
            return self.map(call, arguments, mapping, scene, budget);
        }
        self.remembering(call, arguments, budget, |evaluator, budget| {
            if !arguments.iter().any(|id| id.is_table()) {
                return evaluator.compute(call, arguments, budget);
            }
            let mut results = Vec::with_capacity(scene.items.len());
            for item in 0..scene.items.len() {
                let arguments = arguments.map(|id| evaluator.store.entry(id, item));
                results.push(evaluator.call(call, arguments, scene, budget)?);
            }
            evaluator.store.table(&results, budget)
        })
    }

    fn remembering(
        &mut self,
        call: &Call,
        arguments: Arguments,
        budget: &mut Budget<'_>,
        work: impl FnOnce(&mut Self, &mut Budget<'_>) -> Result<Id, Stop>,
    ) -> Result<Id, Stop> {
        let key = Key { primitive: call.number, arguments };
        if let Some(id) = self.memo.get(key) {
            return Ok(id);
        }
        let id = work(self, budget)?;
        self.memo.enter(key, id, budget).map(|()| id)
    }

    /// Calls a primitive that takes a function, with the entries of its table for a list of items.
    fn map(
        &mut self,
        call: &Call,
        mut arguments: Arguments,
        [items, function]: [usize; 2],
        scene: &Scene,
        budget: &mut Budget<'_>,
    ) -> Result<Id, Stop> {
        let (mut kept, mut results) = (Items::new(), Items::new());
        for item in self.store.entries(arguments[items]) {
            let Ok(at) = scene.items.binary_search(&item) else { return Ok(Id::NONE) };
            let result = self.store.entry(arguments[function], at);
            if result != Id::NONE && kept.try_push(item).is_ok() {
                results.push(result);
            }
        }
        arguments[function] = self.store.list(&results, budget)?;
        // Unpacking the items is most of the work. A primitive that takes its function first never
        // reads them, and one that only picks among them can as well pick among numbers.
        let picks = function > items && matches!(call.primitive.result, Type::List | Type::Any);
        let numbers: Items = (0..kept.len() as i32).map(Id::integer).collect();
        arguments[items] =
            self.store.list(if picks || function < items { &numbers } else { &kept }, budget)?;
        let compute = |it: &mut Self, budget: &mut Budget<'_>| it.compute(call, arguments, budget);
        let outcome = self.remembering(call, arguments, budget, compute)?;
        let item = |number: Id| number.as_integer().map_or(number, |it| kept[it as usize]);
        match call.primitive.result {
            _ if !picks || outcome == Id::NONE => Ok(outcome),
            Type::List => {
                let picked: Items = self.store.entries(outcome).map(item).collect();
                self.store.list(&picked, budget)
            }
            _ => Ok(item(outcome)),
        }
    }

    fn compute(
        &mut self,
        call: &Call,
        ids: Arguments,
        budget: &mut Budget<'_>,
    ) -> Result<Id, Stop> {
        self.with_scratch(budget, |store, s, budget| {
            let ids = ids[..call.arguments.len()].iter();
            let values: ArrayVec<Value<'_>, MAX_PARAMETERS> =
                ids.map_while(|&id| store.value(id, s)).collect();
            call.primitive.call(&values, s).map_or(Ok(Id::NONE), |value| store.id(value, budget))
        })
    }
}
