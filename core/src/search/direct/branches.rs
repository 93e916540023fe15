//! Joins programs that each fit some examples into a list of guarded branches.
//!
//! With a handful of examples, information gain says nothing about which condition a person meant.
//! So this finds the cheapest few lists exactly, by dynamic programming over the examples still to
//! be fitted, and lets the rows without an example choose among them.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::leaves::Leaves;
use crate::budget::{Budget, Stop};
use crate::grammar::{Condition, Guard, Prices, RowSet};
use crate::map::Map;
use crate::order::Ordered;
use crate::search::concat::Path;

const MOST_BRANCHES: usize = 4;
/// How many leaves are tried under one guard, and how many lists after it.
const CHOICES: usize = 3;

/// A program as its branches, each a guard and a concatenation.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) branches: Vec<(Guard, Vec<u32>)>,
    pub(super) cost: f32,
}

impl Plan {
    pub(super) fn borrowed(&self) -> Vec<(Guard, &[u32])> {
        self.branches.iter().map(|(guard, parts)| (*guard, &parts[..])).collect()
    }
}

impl From<&Path> for Plan {
    fn from(path: &Path) -> Self {
        Self { branches: [(Guard::Applies, path.parts.clone())].into(), cost: path.cost }
    }
}

/// The end of a plan, with indices of leaves.
#[derive(Clone)]
struct Tail {
    branches: ArrayVec<(Guard, usize), MOST_BRANCHES>,
    cost: f32,
    applies: RowSet,
}

/// The best `count` plans with more than one branch that fit every example.
pub(super) fn join(
    leaves: &Leaves<'_>,
    conditions: &[Condition],
    prices: Prices,
    count: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<Plan>, Stop> {
    // A branch for every example would only memorise them.
    let most = (leaves.examples.len() - 1).clamp(2, MOST_BRANCHES);
    let mut joiner = Joiner { leaves, conditions, prices, best: Map::new() };
    let failure = |applies| prices.failure * (leaves.evidence - applies).gravity(leaves.evidence);
    let tails = joiner.branching(leaves.examples, most, (count, &failure), budget)?;
    let parts = |&(guard, leaf): &(Guard, usize)| (guard, leaves.found[leaf].path.parts.clone());
    let plan =
        |tail: Tail| Plan { branches: tail.branches.iter().map(parts).collect(), cost: tail.cost };
    Ok(tails.into_iter().map(plan).collect())
}

fn cheapest(mut tails: Vec<Tail>, count: usize) -> Vec<Tail> {
    tails.order_by(|a, b| a.cost.total_cmp(&b.cost));
    tails.truncate(count);
    tails
}

struct Joiner<'a> {
    leaves: &'a Leaves<'a>,
    conditions: &'a [Condition],
    prices: Prices,
    best: Map<(RowSet, usize), Vec<Tail>>,
}

impl Joiner<'_> {
    /// The best few ways to fit `examples` with at most `most` branches.
    fn tails(
        &mut self,
        examples: RowSet,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Tail>, Stop> {
        if let Some(known) = self.best.get(&(examples, most)) {
            return Ok(known.clone());
        }
        let mut tails = if most > 1 {
            self.branching(examples, most, (CHOICES, &|_| 0.0), budget)?
        } else {
            Vec::new()
        };
        let fitting =
            self.leaves.found.iter().enumerate().filter(|(_, it)| it.fits.includes(examples));
        tails.extend(fitting.take(CHOICES).map(|(index, leaf)| Tail {
            branches: [(Guard::Applies, index)].into_iter().collect(),
            cost: leaf.path.cost,
            applies: leaf.applies,
        }));
        budget.charge(self.leaves.found.len())?;
        budget.charge_bytes(CHOICES * size_of::<Tail>() + 128)?;
        let mut tails = cheapest(tails, CHOICES);
        tails.shrink_to_fit();
        Ok(self.best.get_or((examples, most), || tails).clone())
    }

    /// The best `count` ways to fit `examples` in which the first branch takes only some of them,
    /// once each is charged for the rows that it applies to.
    fn branching(
        &mut self,
        examples: RowSet,
        most: usize,
        (count, charge): (usize, &dyn Fn(RowSet) -> f32),
        budget: &mut Budget,
    ) -> Result<Vec<Tail>, Stop> {
        let Self { leaves, conditions, prices, .. } = *self;
        let splits = |taken: RowSet| !(taken & examples).is_empty() && !taken.includes(examples);
        let fits = |leaf: usize, taken: RowSet| leaves.found[leaf].fits.includes(taken & examples);
        let mut firsts = Vec::new();
        for (index, leaf) in leaves.found.iter().enumerate() {
            if splits(leaf.applies) && fits(index, leaf.applies) {
                firsts.push((Guard::Applies, index, leaf.applies, prices.fallback));
            }
        }
        for (index, condition) in conditions.iter().enumerate() {
            let rows = leaves.examples | leaves.evidence;
            for (value, taken) in [(true, condition.holds), (false, rows - condition.holds)] {
                // With two branches left, the opposite guard gives the same programs.
                if splits(taken) && (value || most > 2) {
                    let fitting =
                        (0..leaves.found.len()).filter(|&leaf| fits(leaf, taken)).take(CHOICES);
                    let cost = prices.branch + condition.cost;
                    firsts
                        .extend(fitting.map(|leaf| (Guard::When(index, value), leaf, taken, cost)));
                }
            }
        }
        budget.charge(conditions.len() * (2 + leaves.found.len() / 8) + 16 * firsts.len())?;

        let mut tails = Vec::<Tail>::new();
        for (guard, index, taken, cost) in firsts {
            let leaf = &leaves.found[index];
            for mut tail in self.tails(examples - taken, most - 1, budget)? {
                if matches!(guard, Guard::When(_, false)) && tail.branches.len() == 1 {
                    continue;
                }
                tail.branches.insert(0, (guard, index));
                tail.cost += cost + leaf.path.cost;
                tail.applies = (leaf.applies & taken) | (tail.applies - taken);
                tail.cost += charge(tail.applies);
                let place = tails.partition_point(|other| other.cost <= tail.cost);
                if place < count {
                    tails.truncate(count - 1);
                    tails.insert(place, tail);
                }
            }
        }
        Ok(tails)
    }
}
