//! The cost of each rule in each context, compiled into a table.
//!
//! Narcissus names three signals over a positive floor; the formulas are ours. Each of the four is
//! a distribution over the rules of the hole's sort, and a rule's cost is the negative log of its
//! share of their tempered sum. The floor is the grammar's own prior.

use alloc::vec::Vec;

use super::census::{Census, ELSEWHERE, Place, ROOT, Routes};
use super::{ANYWHERE, Context, Guide, Signals};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Grammar, RuleId, Sort, nats};

/// A larger weight counts as this one, so that the floor keeps a share.
const MAX_WEIGHT: f32 = 1000.0;

pub(super) struct Scores {
    routes: Routes,
    rules: usize,
    /// A row of `rules` costs for each context.
    costs: Vec<u8>,
}

impl Guide for Scores {
    fn root(&self) -> Context {
        ROOT
    }

    fn inside(&self, context: Context, rule: RuleId, argument: usize) -> Context {
        self.routes.inside(context, rule, argument)
    }

    fn cost(&self, context: Context, rule: RuleId) -> Cost {
        self.costs[context as usize * self.rules + rule as usize].into()
    }
}

impl Scores {
    pub(super) fn compile(
        grammar: &Grammar,
        census: Census<'_>,
        signals: Signals,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let (rules, mut costs) = (grammar.rules.len(), Vec::new());
        budget.reserve(&mut costs, census.places.len() * rules)?;
        costs.resize(census.places.len() * rules, u8::MAX);
        for sort in 0..grammar.sorts.len() {
            let ids = &grammar.sorts[sort].rules;
            let mixer = Mixer::new(grammar, &census, sort, signals);
            for (context, place) in (0..).zip(&census.places) {
                if context != ELSEWHERE && place.sort != Some(sort) {
                    continue;
                }
                budget.charge(8 * ids.len())?;
                for (&rule, share) in ids.iter().zip(mixer.shares(place)) {
                    let cost = cost_of(share) as u8;
                    costs[context as usize * rules + rule as usize] = cost;
                    // A search from the bottom knows no path, but for the root's.
                    if place.wider.is_none() {
                        let least = &mut costs[ANYWHERE as usize * rules + rule as usize];
                        *least = cost.min(*least);
                    }
                }
            }
        }
        Ok(Self { routes: census.routes, rules, costs })
    }
}

/// Costs are whole nats, from 1 to 25, so that the beam's levels are few and wide.
pub(super) fn cost_of(share: f32) -> Cost {
    4 * libm::roundf(-libm::logf(share)).clamp(1.0, 25.0) as Cost
}

/// The signals for the rules of one sort.
struct Mixer<'a> {
    census: &'a Census<'a>,
    rules: &'a [RuleId],
    signals: Signals,
    floor: Vec<f32>,
    reuse: Vec<f32>,
    /// The log of the size of a typical term under each rule.
    log_sizes: Vec<f32>,
}

impl<'a> Mixer<'a> {
    fn new(grammar: &'a Grammar, census: &'a Census<'a>, sort: Sort, signals: Signals) -> Self {
        let rules = &grammar.sorts[sort].rules;
        let everywhere = &census.places[ELSEWHERE as usize];
        let log_size = |&rule: &RuleId| match census.sizes[rule as usize] {
            (0.0, _) => libm::logf(1.0 + grammar.rule(rule).arguments.len() as f32),
            (weight, sum) => sum / weight,
        };
        Self {
            census,
            rules,
            signals,
            floor: normalised(rules.iter().map(|&it| libm::expf(-nats(grammar.rule(it).cost)))),
            reuse: normalised(rules.iter().map(|&rule| uses(everywhere, rule))),
            log_sizes: rules.iter().map(log_size).collect(),
        }
    }

    fn shares(&self, place: &Place) -> Vec<f32> {
        let [prefix, reuse, size] = [self.signals.prefix, self.signals.reuse, self.signals.size]
            .map(|weight| if weight > 0.0 { weight.min(MAX_WEIGHT) } else { 0.0 });
        let (aligned, near) = (self.alignment(place), self.nearness(place));
        let score = |at: usize| {
            self.floor[at] + prefix * aligned[at] + reuse * self.reuse[at] + size * near[at]
        };
        normalised((0..self.rules.len()).map(|at| tempered(score(at))))
    }

    /// The share of the proposals' nodes in this place that each rule builds. It sums to less than
    /// 1 where they have holes, which leaves more to the other signals.
    fn alignment(&self, place: &Place) -> Vec<f32> {
        let wider = place.wider.map_or(place, |wider| &self.census.places[wider as usize]);
        let share = |place: &Place, rule| match place.sort {
            Some(_) if place.total > 0.0 => uses(place, rule) / place.total,
            _ => 0.0,
        };
        self.rules.iter().map(|&rule| (share(place, rule) + share(wider, rule)) / 2.0).collect()
    }

    /// The other context-free signals, tilted to rules whose terms are of this place's size.
    fn nearness(&self, place: &Place) -> Vec<f32> {
        if place.sort.is_none() || place.total == 0.0 {
            return alloc::vec![0.0; self.rules.len()];
        }
        let reuse = if self.signals.reuse > 0.0 { 1.0 } else { 0.0 };
        let near = |at: usize| {
            let gap = (self.log_sizes[at] - place.log_sizes / place.total).abs();
            (self.floor[at] + reuse * self.reuse[at]) * libm::expf(-2.0 * gap)
        };
        normalised((0..self.rules.len()).map(near))
    }
}

/// The power 3/4, since most proposals are wrong somewhere, however well they agree.
fn tempered(score: f32) -> f32 {
    let root = libm::sqrtf(score);
    root * libm::sqrtf(root)
}

fn uses(place: &Place, rule: RuleId) -> f32 {
    place.uses.get(&rule).copied().unwrap_or(0.0)
}

/// The weights as shares of their sum, or all 0.
fn normalised(weights: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut weights: Vec<_> = weights.collect();
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}
