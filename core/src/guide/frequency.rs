//! The static prior of HySynth: a rule costs the same everywhere, by how often proposals use it.

use alloc::vec::Vec;

use super::scores::cost_of;
use super::{Context, Guide, Witness};
use crate::grammar::{Cost, Grammar, HOLE, RuleId};

/// The uses that every rule starts with, so that none is out of reach.
const SMOOTHING: f32 = 0.25;

pub(super) struct Frequencies(Vec<Cost>);

impl Frequencies {
    pub(super) fn count(grammar: &Grammar, witnesses: &[Witness]) -> Self {
        let mut uses = alloc::vec![SMOOTHING; grammar.rules.len()];
        for witness in witnesses {
            for &rule in witness.sketch.trees().flatten().filter(|&&rule| rule != HOLE) {
                uses[rule as usize] += witness.weight;
            }
        }
        let mut totals = alloc::vec![0.0; grammar.sorts.len()];
        grammar.rules.iter().zip(&uses).for_each(|(rule, uses)| totals[rule.sort] += uses);
        let rules = grammar.rules.iter().zip(&uses);
        Self(rules.map(|(rule, uses)| cost_of(uses / totals[rule.sort])).collect())
    }
}

impl Guide for Frequencies {
    fn cost(&self, _: Context, rule: RuleId) -> Cost {
        self.0[rule as usize]
    }
}
