//! Which examples each program found so far gets right.

use alloc::vec::Vec;

use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, RuleId, Tree, Word};
use crate::order::Ordered;

/// How many programs to keep that fit every example, and how many that fit some.
const MOST_FITS: usize = 64;
const MOST_PARTIAL: usize = 1024;

/// A set of examples, by their index in the task.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Examples(Vec<u64>);

impl Examples {
    /// The indices at which `holds` is true of the two slices.
    pub(super) fn matching(a: &[Word], b: &[Word], holds: impl Fn(Word, Word) -> bool) -> Self {
        let bits = |(a, b): (&[Word], &[Word])| {
            a.iter().zip(b).rev().fold(0, |bits, (&a, &b)| bits << 1 | u64::from(holds(a, b)))
        };
        Self(a.chunks(64).zip(b.chunks(64)).map(bits).collect())
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn contains(&self, example: usize) -> bool {
        self.0[example / 64] >> (example % 64) & 1 == 1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let words = (0..self.0.len()).filter(|&word| self.0[word] != 0);
        words.flat_map(|word| word * 64..word * 64 + 64).filter(|&example| self.contains(example))
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    /// How many examples are in both.
    pub(super) fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// Takes out those of `other`, and says how many they were.
    pub(super) fn remove(&mut self, other: &Self) -> usize {
        let shared = self.shared(other);
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= !b);
        shared
    }

    /// Those that are also in `other`, or with `inside` false, those that are not.
    pub(super) fn side(&self, other: &Self, inside: bool) -> Self {
        let flip = if inside { 0 } else { u64::MAX };
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & (b ^ flip)).collect())
    }
}

/// A term, with the examples that it gets right or, for a condition, holds on.
pub(super) struct Covering {
    pub(super) tree: Tree,
    pub(super) cost: Cost,
    pub(super) examples: Examples,
}

impl Covering {
    /// Adds it to a list that is in order of cost.
    pub(super) fn file(self, list: &mut Vec<Self>, budget: &mut Budget<'_>) -> Result<(), Stop> {
        budget.charge_bytes(size_of_val(&self.tree[..]) + size_of_val(self.examples.words()))?;
        budget.reserve(list, 1)?;
        list.insert(list.partition_point(|known| known.cost <= self.cost), self);
        Ok(())
    }
}

pub(super) struct Coverage {
    /// The row and output of each example.
    pub(super) rows: Vec<usize>,
    pub(super) outputs: Vec<Word>,
    pub(super) all: Examples,
    /// Some rows without an example, on which the domain may have a view of what fits.
    others: Vec<usize>,
    /// Programs that fit every example, cheapest first.
    pub(super) fits: Vec<(Cost, Tree)>,
    /// Programs that fit some, cheapest first. None is beaten by another on both counts.
    pub(super) partial: Vec<Covering>,
    /// How often `partial` has changed.
    pub(super) changes: usize,
    values: Vec<Word>,
}

impl Coverage {
    pub(super) fn new(rows: Vec<usize>, outputs: Vec<Word>, others: Vec<usize>) -> Self {
        let (all, values) = (Examples::matching(&outputs, &outputs, |_, _| true), outputs.clone());
        Self {
            rows,
            outputs,
            all,
            others,
            fits: Vec::new(),
            partial: Vec::new(),
            changes: 0,
            values,
        }
    }

    /// A tree's value on each example.
    pub(super) fn values(
        &mut self,
        tree: &[RuleId],
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<&[Word], Stop> {
        machine.run(tree, &self.rows, &[], &mut self.values, budget)?;
        Ok(&self.values)
    }

    /// Runs a program, keeps it if it is worth keeping, and gives the examples that it fits.
    pub(super) fn offer(
        &mut self,
        tree: Tree,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Examples, Stop> {
        self.offer_dearer(tree, 0, machine, budget)
    }

    /// As [`Self::offer`], for a program that should pay more than its rules cost.
    pub(super) fn offer_dearer(
        &mut self,
        tree: Tree,
        surcharge: Cost,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Examples, Stop> {
        self.values(&tree, machine, budget)?;
        let examples = Examples::matching(&self.values, &self.outputs, |a, b| a == b);
        let cost = machine.grammar.cost(&tree) + surcharge;
        let beats = |it: &Covering| it.cost <= cost && examples.is_within(&it.examples);
        if examples == self.all {
            if !self.fits.iter().any(|fit| fit.1 == tree) {
                let cost = cost + self.oddity(&tree, machine, budget)?;
                self.fits.insert(self.fits.partition_point(|fit| fit.0 <= cost), (cost, tree));
                self.fits.truncate(MOST_FITS);
            }
        } else if examples.len() > 0 && !self.partial.iter().any(beats) {
            self.partial.retain(|it| it.cost < cost || !it.examples.is_within(&examples));
            if self.partial.len() < MOST_PARTIAL {
                Covering { tree, cost, examples: examples.clone() }
                    .file(&mut self.partial, budget)?;
                self.changes += 1;
            }
        }
        budget.charge(10 + self.rows.len() / 8 + self.partial.len() / 2)?;
        Ok(examples)
    }

    /// What the domain holds against a program's outputs on the rows without an example.
    pub(super) fn oddity(
        &self,
        tree: &[RuleId],
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Cost, Stop> {
        if self.others.is_empty() || machine.domain.critic().is_none() {
            return Ok(0);
        }
        let mut values = alloc::vec![0; self.others.len()];
        machine.run(tree, &self.others, &[], &mut values, budget)?;
        let Some(critic) = machine.domain.critic() else { return Ok(0) };
        self.others.iter().zip(values).map(|(&row, value)| critic.oddity(row, value, budget)).sum()
    }

    /// Of the best program that fits every example.
    pub(super) fn least_cost(&self) -> Option<Cost> {
        self.fits.first().map(|fit| fit.0)
    }

    pub(super) fn first_missed(&self, fitted: &Examples) -> Option<usize> {
        self.all.side(fitted, false).iter().next()
    }

    /// The most examples that one program fits along with this one.
    pub(super) fn support(&self, example: usize) -> usize {
        let covering = self.partial.iter().filter(|it| it.examples.contains(example));
        covering.map(|it| it.examples.len()).max().unwrap_or(0)
    }

    /// The examples that no partial program fits.
    pub(super) fn uncovered(&self) -> Examples {
        self.partial.iter().fold(self.all.clone(), |rest, it| rest.side(&it.examples, false))
    }

    /// The few programs that miss fewest examples, and fewer than they fit.
    pub(super) fn near_misses(&self) -> impl Iterator<Item = &Covering> {
        let close = |it: &&Covering| 2 * it.examples.len() >= self.rows.len();
        let mut near: Vec<_> = self.partial.iter().filter(close).collect();
        near.order_by_key(|it| core::cmp::Reverse(it.examples.len()));
        near.into_iter().take(16)
    }
}
