//! How fast rounds grow, and when they end.

use super::{HARD_WIDTH, Rounds};
use crate::budget::Budget;
use crate::grammar::Cost;
use crate::search::Strategy;

/// How much wider each round is than the last.
const WIDENING: usize = 4;

/// Layers gain nothing from a round that is cut short, so from this width their rounds only double.
const SLOW_WIDTH: usize = 512;

/// The work steps spent looking for a better program once one fits, at least and at most.
pub(super) const LEAST_PATIENCE: u64 = 100_000;
const MOST_PATIENCE: u64 = 12_000_000;

/// Layers fit nearly anything at some cost, so the patience goes by the cost: this much for a free
/// program, doubling as the terms within reach do, and up to a limit.
const LAYERED_PATIENCE: f32 = 60_000.0;
const DOUBLING_COST: f32 = 10.0;
const MOST_LAYERED_PATIENCE: f32 = 4e8;

impl Rounds<'_> {
    pub(super) fn widen(&mut self, budget: &Budget<'_>) {
        let is_alone = self.options.strategy == Strategy::Beam;
        if let Some(steering) = self.steering.filter(|_| !is_alone) {
            self.is_flat_turn = !self.is_flat_turn;
            self.beam.steer(if self.is_flat_turn { self.machine.grammar } else { steering.guide });
            if self.is_flat_turn {
                return;
            }
        }
        let factor = if self.layers.is_some() && self.width >= SLOW_WIDTH { 2 } else { WIDENING };
        let growth = budget.spent().bytes.saturating_mul(factor - 1);
        if is_alone || self.width < HARD_WIDTH || growth <= budget.bytes_left() {
            self.width = self.width.saturating_mul(factor);
        } else {
            self.boost = self.boost.saturating_mul(2);
        }
    }

    /// If a program fits, the steps that are still worth spending on a better one. It leaves as
    /// many as it has spent, for whatever comes after.
    pub(super) fn patience_left(&self, budget: &Budget<'_>) -> Option<u64> {
        let spent = budget.spent().steps - self.first_step;
        Some(self.patience(self.least_cost()?).min(budget.steps_left()).saturating_sub(spent))
    }

    /// The more branches a program has, outright or for each example, the more it may owe to
    /// memorising.
    fn patience(&self, cost: Cost) -> u64 {
        if self.layers.is_some() {
            let patience = LAYERED_PATIENCE * libm::exp2f(cost as f32 / DOUBLING_COST);
            return patience.min(MOST_LAYERED_PATIENCE) as u64;
        }
        let branches = self.shape.filter(|shape| shape.cost == cost).map_or(0, |it| it.branches);
        let share = branches as f32 / self.coverage.rows.len() as f32;
        let sprawl = branches.saturating_sub(2) as f32 / 32.0;
        let doubt = (share * share * share + sprawl * sprawl).min(1.0);
        LEAST_PATIENCE + (MOST_PATIENCE as f32 * doubt) as u64
    }

    /// Of the best program that fits every example.
    pub(super) fn least_cost(&self) -> Option<Cost> {
        let chained = self.chain.as_ref().and_then(|chain| chain.least_cost());
        self.coverage.least_cost().into_iter().chain(chained).min()
    }

    pub(super) fn is_content(&self, budget: &Budget<'_>) -> bool {
        self.patience_left(budget) == Some(0)
    }
}
