//! Grows typed trees top-down, and breeds those whose outputs are nearest to the examples'.
//!
//! The population is steady: a child takes the place of the worst member if it is better and
//! behaves like no other. A population that stops improving is replaced.

mod breeder;

use alloc::vec::Vec;

use super::SearchOptions;
use super::coverage::Coverage;
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Grammar, HOLE, Tree, UNDEFINED, Word};
use crate::guide::Guide;
use breeder::Breeder;

/// How many children, for each member, may fail to improve on the best before a fresh start.
const PATIENCE: usize = 200;

/// What a node adds to a tree's error, whose other terms sum to at most 1.
const PARSIMONY: f32 = 0.002;

#[derive(Clone, Default)]
struct Member {
    tree: Tree,
    /// On the rows in use.
    values: Vec<Word>,
    error: f32,
}

pub(super) struct Genetic<'a> {
    breeder: Breeder<'a>,
    /// Programs from proposals, and how many of them have been sown.
    seeds: &'a [Tree],
    sown: usize,
    size: usize,
    /// Best first.
    members: Vec<Member>,
}

impl<'a> Genetic<'a> {
    /// `None` for a grammar that has no program of a size to breed.
    pub(super) fn new(
        grammar: &'a Grammar,
        guide: &'a dyn Guide,
        seeds: &'a [Tree],
        options: &SearchOptions,
    ) -> Option<Self> {
        let (breeder, size) = (Breeder::new(grammar, guide, options.seed)?, options.population);
        Some(Self { breeder, seeds, sown: 0, size: size.clamp(2, 1 << 12), members: Vec::new() })
    }

    /// Breeds a new population on some of the examples until it stops improving, and offers the
    /// best of it. If one fits those examples and misses another, gives that other.
    pub(super) fn evolve(
        &mut self,
        keys: &[usize],
        coverage: &mut Coverage,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>, Stop> {
        let rows: Vec<_> = keys.iter().map(|&key| coverage.rows[key]).collect();
        let outputs: Vec<_> = keys.iter().map(|&key| coverage.outputs[key]).collect();
        let (mut child, mut idle) = (Member::default(), 0);
        self.members.clear();
        while idle < PATIENCE * self.size {
            idle += 1;
            budget.charge(20 + self.size / 8)?;
            if self.conceive(&mut child.tree).is_none() {
                continue;
            }
            budget.count_programs(1)?;
            child.values.resize(rows.len(), 0);
            machine.run(&child.tree, &rows, &[], &mut child.values, budget)?;
            let twin = self.members.iter().position(|member| member.values == child.values);
            if twin.is_some_and(|twin| self.members[twin].tree.len() < child.tree.len()) {
                continue;
            }
            budget.charge(4 * rows.len())?;
            child.error = error(&child, &outputs, machine);
            if child.values == outputs
                || self.members.first().is_none_or(|it| child.error < it.error)
            {
                let fitted = coverage.offer(child.tree.clone(), machine, budget)?;
                let missed = coverage.first_missed(&fitted);
                if child.values == outputs && missed.is_some() {
                    return Ok(missed);
                }
                if self.members.first().is_none_or(|best| child.error < best.error) {
                    // Once a program fits, the little time that is left goes to making it smaller.
                    idle = if missed.is_none() { (PATIENCE - 20) * self.size } else { 0 };
                }
            }
            let worst = (self.members.len() == self.size).then(|| self.size - 1);
            let loser = worst.filter(|&worst| child.error <= self.members[worst].error);
            if twin.is_some() || loser.is_some() || worst.is_none() {
                let spare = twin.or(loser).map(|at| self.members.remove(at)).unwrap_or_default();
                let at = self.members.partition_point(|member| member.error < child.error);
                self.members.insert(at, core::mem::replace(&mut child, spare));
            }
        }
        Ok(None)
    }

    fn conceive(&mut self, child: &mut Tree) -> Option<()> {
        let (breeder, count) = (&mut self.breeder, self.members.len());
        child.clear();
        if self.sown < self.seeds.len() || breeder.below(self.size + self.size / 16 + 1) >= count {
            // Every seed is tried first. After that, half of the newcomers owe nothing to them.
            let turn = if self.sown < self.seeds.len() {
                self.sown
            } else {
                breeder.below(2 * self.seeds.len() + 1)
            };
            self.sown += 1;
            return breeder.complete(self.seeds.get(turn).map_or(&[HOLE], Vec::as_slice), child);
        }
        let [parent, mate] = [(); 2].map(|()| breeder.below(count).min(breeder.below(count)));
        breeder.breed(&self.members[parent].tree, &self.members[mate].tree, child)
    }
}

fn error(member: &Member, outputs: &[Word], machine: &Machine<'_>) -> f32 {
    let partial = machine.grammar.sorts[machine.grammar.start].partial;
    let distance = |(&value, &output): (&Word, &Word)| match value {
        _ if value == output => 0.0,
        UNDEFINED if partial => 1.0,
        _ => 0.2 + 0.8 * machine.domain.distance(value, output),
    };
    let total: f32 = member.values.iter().zip(outputs).map(distance).sum();
    total / outputs.len() as f32 + PARSIMONY * member.tree.len() as f32
}
