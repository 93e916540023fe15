//! The part of a round that fills the bank.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::{Next, Rounds};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, NODE_COST, Word};
use crate::search::Strategy;
use crate::search::beam::Reach;

/// How many sizes of term the beam, when it runs alone, goes on from the first that it cuts off.
const BEAM_CUTS: usize = 5;

/// Where rows have no example, programs dearer than the first that fits by this much are rivals.
pub(super) const RIVAL_MARGIN: Cost = 2 * NODE_COST;

/// The sets of keys that the bank's programs have fitted so far, as bits.
#[derive(Default)]
struct Fitted {
    seen: HashSet<u64>,
    /// Those within no set that came before them.
    widest: Vec<u64>,
}

impl Fitted {
    const MOST: usize = 1 << 12;

    fn is_news(&mut self, keys: u64) -> bool {
        let is_new = keys != 0 && self.seen.len() < Self::MOST && self.seen.insert(keys);
        let is_news = is_new && self.widest.iter().all(|wider| keys & !wider != 0);
        self.widest.extend(is_news.then_some(keys));
        is_news
    }
}

fn fitted_keys(values: &[Word], outputs: &[Word]) -> u64 {
    values
        .iter()
        .zip(outputs)
        .fold(0, |keys, (value, output)| keys << 1 | u64::from(value == output))
}

impl Rounds<'_> {
    /// Fills the bank, and offers each of its programs that fits keys as no cheaper one does. Says
    /// what comes next, if that ends the round.
    pub(super) fn fill(&mut self, budget: &mut Budget<'_>) -> Result<Option<Next>, Stop> {
        let grammar = self.machine.grammar;
        let rows: Vec<_> = self.keys.iter().map(|&key| self.coverage.rows[key]).collect();
        let is_alone = self.options.strategy == Strategy::Beam;
        let reach = Reach { width: self.width, cuts: if is_alone { BEAM_CUTS } else { 1 } };
        self.beam.restart(&rows, &self.others, reach);
        let macros =
            (0..).zip(&grammar.rules).filter(|(_, rule)| self.is_flat_turn && rule.body.is_some());
        macros
            .map(|(id, _)| id)
            .chain(self.lifted.iter().copied())
            .for_each(|id| self.beam.skip(id));

        let (outputs, mut fitted) = (self.key_outputs(), Fitted::default());
        let (mut checked, mut horizon) = (0, None::<Cost>);
        while self.beam.advance(&mut self.machine, budget)? {
            for entry in
                core::mem::replace(&mut checked, self.beam.bank.len(grammar.start))..checked
            {
                let keys = fitted_keys(self.beam.bank.values(grammar.start, entry), &outputs);
                let fits_keys = keys == u64::MAX >> (64 - outputs.len());
                if !fits_keys && !fitted.is_news(keys) {
                    continue;
                }
                let tree = self.beam.bank.tree(grammar.start, entry);
                let examples = self.offer(tree.clone(), budget)?;
                match self.coverage.first_missed(&examples) {
                    None if self.others.is_empty() => return Ok(Some(Next::Finish)),
                    None => {
                        let oddity = self.coverage.oddity(&tree, &mut self.machine, budget)?;
                        let reach = self.beam.level() + oddity + RIVAL_MARGIN;
                        horizon = Some(horizon.map_or(reach, |known| known.min(reach)));
                    }
                    missed if fits_keys && horizon.is_none() => {
                        return Ok(Some(self.add_keys(missed, Next::Repeat)));
                    }
                    Some(_) => {}
                }
            }
            if horizon.is_some_and(|horizon| self.beam.level() > horizon) {
                return Ok(Some(Next::Finish));
            }
        }
        if self.beam.was_cut() {
            return Ok(is_alone.then_some(Next::Widen));
        }
        self.after_exhaustion(horizon.is_some(), budget).map(Some)
    }

    /// What comes next when the bank holds every behaviour that its rules can make.
    fn after_exhaustion(&mut self, is_solved: bool, budget: &mut Budget<'_>) -> Result<Next, Stop> {
        if !is_solved && !self.lifted.is_empty() {
            if let Some(next) = self.join(budget)? {
                return Ok(next);
            }
            if self.coverage.fits.is_empty() {
                self.lifted.clear();
                return Ok(Next::Repeat);
            }
        }
        let is_whole = !self.beam.has_gaps() && !self.machine.grammar.is_sample;
        if is_whole && self.coverage.fits.is_empty() {
            Err(Stop::Exhausted)
        } else {
            Ok(Next::Finish)
        }
    }
}
