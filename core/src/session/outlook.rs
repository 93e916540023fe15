//! What the weights say about the sampled rows that are still open.

use alloc::vec::Vec;

use super::Session;
use super::study::Study;
use crate::error::Error;
use crate::learn::Familiar;
use crate::map::Set;
use crate::space::{Choice, Policy, Question};

/// The least mean confidence of a fill that is offered unasked.
const OFFERED: f32 = 0.7;
/// The cost in nats that a program may have for each character that it explains, and for each
/// different output after the first. Programs that fit by chance seldom cost so little.
const PER_CHARACTER: f32 = 0.55;
const PER_FURTHER_OUTPUT: f32 = 2.5;
/// Any two numbers or dates make a series, so it takes this many to show one.
const SERIES: usize = 3;

pub(super) struct Outlook<'a> {
    study: &'a Study,
    weights: &'a [f32],
    best: usize,
    /// For each row that has neither an example nor a hint, the chance that any hypothesis is right.
    covers: Vec<Option<f32>>,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(
        session: &Session,
        study: &'a Study,
        weights: &'a [f32],
        best: usize,
        familiar: &Familiar,
    ) -> Result<Self, Error> {
        let Study { material, lesson } = study;
        let layout = &lesson.hypotheses[best].program.layout;
        let is_known = |id| session.examples.contains_key(&id) || session.hints.contains_key(&id);
        let rows = material.records.batch()?;
        let covers = rows.rows().enumerate().map(|(index, row)| {
            let is_open = !is_known(row.id()) && !layout.skips(row);
            is_open.then(|| familiar.cover(row, lesson.table.output(best, index)))
        });
        Ok(Self { study, weights, best, covers: covers.collect() })
    }

    pub(super) fn question(&self, policy: Policy) -> Option<Question> {
        let Study { material, lesson } = self.study;
        let row = policy.choose(&lesson.table, self.weights, |row| self.covers[row])?;
        let program = |hypothesis: usize| Some(lesson.hypotheses[hypothesis].program.clone());
        let mut choices = Choice::on_row(&lesson.table, self.weights, row, program);
        choices.retain(|choice| choice.value().value().is_some());
        Choice::distinguish_texts(&mut choices, lesson.hypotheses[self.best].program.language());
        Some(Question { record: material.records.rows[row].clone(), choices })
    }

    /// Some program fits almost any example, so confidence alone does not show that there is a rule.
    pub(super) fn is_worth_offering(&self) -> bool {
        self.beats_chance() && self.mean_confidence() >= OFFERED
    }

    /// Whether the program is simple for how much it explains.
    fn beats_chance(&self) -> bool {
        let Study { material, lesson } = self.study;
        let best = &lesson.hypotheses[self.best];
        let typed = material.examples.iter().map(|(_, typed)| typed.output.value().text);
        let distinct: Set<_> = typed.collect();
        let characters: usize = distinct.iter().map(|text| text.chars().count()).sum();
        let allowed =
            PER_CHARACTER * characters as f32 + PER_FURTHER_OUTPUT * (distinct.len() - 1) as f32;
        let reads_inputs = best.program.columns().next().is_some();
        (reads_inputs || distinct.len() >= SERIES) && best.total() < allowed
    }

    fn mean_confidence(&self) -> f32 {
        let confidence = |(row, cover): (usize, &Option<f32>)| {
            let options = self.study.lesson.table.options(row);
            let agreeing =
                options.iter().zip(self.weights).filter(|it| *it.0 == options[self.best]);
            Some((*cover)? * agreeing.map(|(_, weight)| weight).sum::<f32>())
        };
        let confidences: Vec<_> = self.covers.iter().enumerate().filter_map(confidence).collect();
        if confidences.is_empty() {
            1.0
        } else {
            confidences.iter().sum::<f32>() / confidences.len() as f32
        }
    }
}
