//! Covers the errors of one stage with a few edits, by a beam search that adds an edit at a time.

use alloc::vec::Vec;

use super::filters::{Filter, Filters, Items, count};
use super::{Effort, Gauge};
use crate::budget::{Budget, Stop};
use crate::grammar::{Change, Cost, Edit, Effect, Piece, RuleId, Split};
use crate::map::Set;
use crate::order::Ordered;

/// The most edits of a stage.
const MAX_EDITS: usize = 12;

/// What any filter is taken to cost before it is found.
const LEAST_FILTER: Cost = 10;

/// What an edit costs more if it changes nothing on a row without an example, though it changes
/// every example.
const IDLE: Cost = 12;

/// What a change, and a filter, cost at most if an earlier edit of the stage has the same, and what
/// one rule that differs adds. The rows of a table are no more surprising than its entries.
const SAME_CHANGE: Cost = 8;
const SAME_FILTER: Cost = 3;
const VARIATION: Cost = 7;

/// The edits of a stage so far.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) edits: Vec<Edit>,
    /// Of the whole program.
    pub(super) cost: Cost,
    /// How many places are wrong.
    pub(super) wrong: u32,
    errors: Vec<u64>,
    /// The places that an edit has set, which clearing leaves alone.
    set: Vec<u64>,
}

impl Draft {
    fn change_cost(&self, change: &Change) -> Cost {
        let alike = self.edits.iter().filter(|edit| edit.partner == change.partner);
        alike
            .filter_map(|it| echo(&it.change, &change.tree))
            .fold(change.cost, |least, it| least.min(SAME_CHANGE + it))
    }

    fn filter_cost(&self, filter: &Piece) -> Cost {
        let echoes = self.edits.iter().filter_map(|edit| echo(&edit.filter, &filter.tree));
        echoes.fold(filter.cost, |least, it| least.min(SAME_FILTER + it))
    }
}

/// What it costs to make one tree of another, if they differ in one rule at most.
fn echo(earlier: &[RuleId], tree: &[RuleId]) -> Option<Cost> {
    let differences = earlier.iter().zip(tree).filter(|(a, b)| a != b).count() as Cost;
    (earlier.len() == tree.len() && differences <= 1).then_some(VARIATION * differences)
}

/// A change, and the items that it should and should not be made to.
struct Prospect<'a> {
    change: &'a Change,
    wanted: Items,
    barred: Items,
    /// The least [`Gauge::outlook`] that it can lead to.
    hope: f32,
}

pub(super) struct Cover<'a> {
    pub(super) split: &'a Split,
    pub(super) filters: Filters,
    /// How many of the split's rows are examples.
    pub(super) examples: usize,
    pub(super) gauge: Gauge,
    pub(super) effort: Effort,
}

impl<'a> Cover<'a> {
    /// The drafts that leave no error, and the best of each length that leave some.
    pub(super) fn drafts(&mut self, cost: Cost, budget: &mut Budget) -> Result<Vec<Draft>, Stop> {
        let (errors, mut drafts) = (self.split.errors.clone(), Vec::new());
        let (wrong, set) = (count(&errors), alloc::vec![0; errors.len()]);
        let mut beam = alloc::vec![Draft { edits: Vec::new(), cost, wrong, errors, set }];
        let mut best = self.gauge.outlook(cost, wrong);
        for _ in 0..MAX_EDITS {
            let mut next = Vec::new();
            for draft in &beam {
                let bar = best + self.effort.slack;
                budget
                    .transient(|budget| self.extend(draft, bar, &mut next, &mut drafts, budget))?;
            }
            let Some(first) = next.first() else { break };
            best = best.min(self.outlook(first));
            budget.charge_bytes(next.len() * 16 * self.split.errors.len())?;
            drafts.extend(next.iter().cloned());
            beam = next;
        }
        Ok(drafts)
    }

    fn outlook(&self, draft: &Draft) -> f32 {
        self.gauge.outlook(draft.cost, draft.wrong)
    }

    /// Tries one more edit. What leaves no error goes to `done`, and the best of the rest to `next`.
    fn extend(
        &mut self,
        draft: &Draft,
        bar: f32,
        next: &mut Vec<Draft>,
        done: &mut Vec<Draft>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (width, mut seen) = (self.effort.drafts, Set::new());
        let prospects = self.prospects(draft, bar, budget)?;
        for Prospect { change, wanted, barred, hope } in &prospects {
            let bar = next.get(width - 1).map_or(bar, |last| self.outlook(last));
            if *hope >= bar || seen.len() == self.effort.changes {
                break;
            }
            let Some(ceiling) =
                self.gauge.ceiling.checked_sub(draft.cost + draft.change_cost(change))
            else {
                continue;
            };
            seen.insert((wanted, barred));
            let mut filters = alloc::vec![self.filters.everything()];
            if count(barred) > 0 {
                let ceiling = ceiling.min(LEAST_FILTER + (4.0 * (bar - hope)) as Cost);
                let width = self.effort.filters;
                filters.extend(self.filters.between([wanted, barred], ceiling, width, budget)?);
            }
            for filter in filters {
                let grown = self.edited(draft, change, filter, budget)?;
                if grown.wrong == 0 && grown.cost <= self.gauge.ceiling {
                    self.gauge.note_fit(grown.cost);
                    done.push(grown);
                } else if grown.wrong < draft.wrong && self.gauge.has_room(grown.cost) {
                    self.file(grown, bar, next);
                }
            }
        }
        Ok(())
    }

    fn file(&self, draft: Draft, bar: f32, beam: &mut Vec<Draft>) {
        let outlook = self.outlook(&draft);
        let at = beam.partition_point(|known| self.outlook(known) <= outlook);
        if outlook < bar && beam[..at].iter().all(|known| known.errors != draft.errors) {
            beam.retain(|known| known.errors != draft.errors);
            beam.insert(at, draft);
            beam.truncate(self.effort.drafts);
        }
    }

    /// The changes that may do better than `bar`, the most hopeful first.
    fn prospects(
        &self,
        draft: &Draft,
        bar: f32,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Prospect<'a>>, Stop> {
        let split = self.split;
        budget.charge(split.dabs.len() / 2 + split.strokes.len() / 2)?;
        budget.charge_bytes(split.strokes.len() * size_of::<Effect>())?;
        let strokes = 0..split.strokes.len() as u32;
        let effects: Vec<_> = strokes.map(|stroke| split.effect(stroke, &draft.errors)).collect();
        let mut prospects = Vec::new();
        for change in &split.changes {
            budget.charge(4 + draft.edits.len() + change.strokes.len() / 4)?;
            let effects = change.strokes.iter().map(|&stroke| effects[stroke as usize]);
            // A stroke that spoils a little may be right all the same, if a later edit goes over it.
            let is_lenient = effects.clone().all(|it| it.mended == 0 || it.spoilt > 0);
            let is_wanted = |it: &Effect| {
                it.mended > if is_lenient { 2 * it.spoilt } else { 0 }
                    && (is_lenient || it.spoilt == 0)
            };
            let is_barred = |it: &Effect| it.spoilt > 0 && !is_wanted(it);
            let gain: u32 = effects.clone().filter(is_wanted).map(Effect::gain).sum();
            let filter = if effects.clone().any(|it| is_barred(&it)) { LEAST_FILTER } else { 0 };
            let cost = draft.cost + draft.change_cost(change) + filter;
            let hope = self.gauge.outlook(cost, draft.wrong.saturating_sub(gain));
            if gain > 0 && hope < bar && cost <= self.gauge.ceiling {
                let words = change.strokes.len().div_ceil(64);
                budget.charge(12 + change.strokes.len() / 4)?;
                budget.charge_bytes(16 * words)?;
                let (mut wanted, mut barred) = (alloc::vec![0; words], alloc::vec![0; words]);
                for (item, effect) in effects.enumerate() {
                    wanted[item / 64] |= u64::from(is_wanted(&effect)) << (item % 64);
                    barred[item / 64] |= u64::from(is_barred(&effect)) << (item % 64);
                }
                budget.push(&mut prospects, Prospect { change, wanted, barred, hope })?;
            }
        }
        prospects.order_by(|a, b| a.hope.total_cmp(&b.hope));
        Ok(prospects)
    }

    fn edited(
        &self,
        draft: &Draft,
        change: &Change,
        Filter { piece, passed }: Filter,
        budget: &mut Budget<'_>,
    ) -> Result<Draft, Stop> {
        let passes = |item: usize| passed[item / 64] >> (item % 64) & 1 == 1;
        let (mut grown, mut dabs) = (draft.clone(), 0);
        for (_, &stroke) in change.strokes.iter().enumerate().filter(|&(item, _)| passes(item)) {
            for dab in self.split.dabs(stroke) {
                let (errors, set) =
                    (&mut grown.errors[dab.word as usize], &mut grown.set[dab.word as usize]);
                let open = if dab.is_clearing { !*set } else { u64::MAX };
                *errors = *errors & !(dab.right & open) | dab.wrong & open;
                *set |= if dab.is_clearing { 0 } else { dab.right | dab.wrong };
                dabs += 1;
            }
        }
        budget.charge(30 + (dabs + change.strokes.len() + grown.errors.len()) / 4)?;
        let (examples, others) = self.split.rows.split_at(self.examples);
        let is_busy = |items: &core::ops::Range<usize>| items.clone().any(passes);
        let is_idle = examples.iter().all(is_busy) && !others.iter().all(is_busy);
        grown.cost +=
            draft.change_cost(change) + draft.filter_cost(&piece) + if is_idle { IDLE } else { 0 };
        grown.wrong = count(&grown.errors);
        let (partner, change) = (change.partner.clone(), change.tree.clone());
        grown.edits.push(Edit { filter: piece.tree, partner, change });
        Ok(grown)
    }
}
