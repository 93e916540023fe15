//! The part of a round that covers the outputs' parts with layers.

use super::fill::RIVAL_MARGIN;
use super::{Next, Rounds, turn};
use crate::budget::{Budget, Stop};
use crate::grammar::Cost;
use crate::search::layers::Findings;
use crate::term::Full;

/// From this width on, a round follows up its best first steps.
const CHAIN_WIDTH: usize = 512;

/// What it costs to go on from a first step, and about the least that the sequel can cost.
const CHAINING: Cost = 4;
const LEAST_SEQUEL: Cost = 32;

impl Rounds<'_> {
    /// Offers the layered programs that fit the keys. Says what comes next, if that ends the round.
    pub(super) fn lay(
        &mut self,
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Next>, Stop> {
        let (outputs, mut found, ceiling) =
            (self.key_outputs(), Findings::default(), self.ceiling());
        let Some((layers, mosaic)) = self.layers.as_ref().zip(self.machine.domain.mosaic()) else {
            return Ok(None);
        };
        let search = |budget: &mut Budget<'_>| {
            layers.search(&self.beam.bank, mosaic, &outputs, ceiling, &mut found, budget)
        };
        let searched = budget.transient(|budget| turn(2 * effort, budget, search));
        let mut missed = None;
        for layered in found.programs {
            let (tree, surcharge) = (layered.tree, layered.surcharge);
            let fitted = self.coverage.offer_dearer(tree, surcharge, &mut self.machine, budget)?;
            missed = missed.or(self.coverage.first_missed(&fitted));
        }
        searched?;
        if let Some(example) = missed.filter(|_| self.coverage.fits.is_empty()) {
            return Ok(Some(self.add_keys([example], Next::Repeat)));
        }
        let grammar = self.machine.grammar;
        for step in &found.first_steps {
            let cost = grammar.cost(step) + CHAINING;
            let is_promising = self.width >= CHAIN_WIDTH && cost + LEAST_SEQUEL < self.ceiling();
            if let Some(chain) = self.chain.as_mut().filter(|_| is_promising)
                && let Some(step) = Full::unless_too_deep(grammar.term(step, chain.terms))?
            {
                chain.follow(step, cost, effort / found.first_steps.len() as u64, budget)?;
            }
        }
        Ok(None)
    }

    /// The cost from which a program is of no interest, even as a rival.
    fn ceiling(&self) -> Cost {
        self.least_cost().map_or(Cost::MAX, |cost| cost + RIVAL_MARGIN)
    }
}
