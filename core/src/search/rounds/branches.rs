//! The part of a round that finds programs for some of the examples, and joins them.

use alloc::vec::Vec;

use super::{Next, Rounds};
use crate::budget::{Budget, Stop};
use crate::order::Ordered;
use crate::search::cases::Joined;
use crate::search::evenly;

/// How many examples become keys at once when no program fits them.
const NEW_KEYS: usize = 4;

/// A program that fits this many examples is no accident.
const CONVINCING: usize = 16;

impl Rounds<'_> {
    /// Looks for a program for each key that has none or a narrow one.
    pub(super) fn find_branches(
        &mut self,
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let mut order = Vec::from_iter(0..self.keys.len());
        // Rounds start from different keys, in case some are much harder than others.
        order.rotate_left(self.width.ilog2() as usize / 2 % self.keys.len());
        order.order_by_key(|&at| self.coverage.support(self.keys[at]));
        let (end, mut failures) = (budget.spent().steps + 2 * effort, 0);
        for &seed in &order {
            let support = self.coverage.support(self.keys[seed]);
            if failures == 2 || support > 0 && budget.spent().steps > end {
                break;
            }
            if 2 * support <= self.coverage.rows.len() && support < CONVINCING {
                failures += usize::from(!self.grow_branch(seed, &order, effort, end, budget)?);
            }
        }
        Ok(())
    }

    /// Finds a program for one key, and then for it and each other in turn, until one fits many
    /// more examples than it was asked to or the step `end` has passed.
    fn grow_branch(
        &mut self,
        seed: usize,
        order: &[usize],
        effort: u64,
        end: u64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let mut focus = alloc::vec![seed];
        let Some(mut fitted) = self.work_back(&focus, effort / 2, budget)? else {
            return Ok(false);
        };
        for &other in order {
            let is_general = fitted.len() >= 4 * focus.len() || focus.len() + 1 >= order.len();
            if is_general || budget.spent().steps > end {
                break;
            }
            if !fitted.contains(self.keys[other]) {
                let at = focus.partition_point(|&key| key < other);
                focus.insert(at, other);
                match self.work_back(&focus, effort / order.len() as u64, budget)? {
                    Some(wider) => fitted = wider,
                    None => _ = focus.remove(at),
                }
            }
        }
        Ok(true)
    }

    /// Joins the partial programs by a decision tree, if they cover the keys. Says what comes next,
    /// if that ends the round.
    pub(super) fn join(&mut self, budget: &mut Budget<'_>) -> Result<Option<Next>, Stop> {
        let Some(cases) = &mut self.cases else { return Ok(None) };
        let uncovered = self.coverage.uncovered();
        if self.keys.iter().any(|&key| uncovered.contains(key)) {
            return Ok(None);
        }
        if uncovered.len() > 0 {
            let picked = evenly(&Vec::from_iter(uncovered.iter()), NEW_KEYS);
            return Ok(Some(self.add_keys(picked, Next::Narrow)));
        }
        let most = 32 + self.width / 8;
        cases.collect(&self.beam.bank, most, &mut self.coverage, &mut self.machine, budget)?;
        match cases.join(&self.coverage, self.machine.grammar, budget)? {
            Joined::Tree(tree, shape) => {
                self.shape = Some(shape);
                self.offer(tree, budget)?;
            }
            Joined::Confused(pair) if pair.iter().any(|example| !self.keys.contains(example)) => {
                return Ok(Some(self.add_keys(pair, Next::Repeat)));
            }
            Joined::Confused(_) | Joined::TooDear => {}
        }
        Ok(self.is_content(budget).then_some(Next::Finish))
    }

    /// A tree with many branches lacks some condition, which the bank may have merged with another
    /// that splits the keys alike. The examples of its smallest branches tell such conditions apart.
    pub(super) fn add_strays(&mut self) {
        let strays = self.cases.as_mut().map(|cases| core::mem::take(&mut cases.strays));
        self.add_keys(strays.unwrap_or_default(), Next::Widen);
    }
}
