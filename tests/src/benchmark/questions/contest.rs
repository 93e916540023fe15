//! The programs that fit a task's first row, and the ways to choose among them.

use fastrand::Rng;
use likewise::{Answer, Batch, Cell, Cells, Policy, Question, VersionSpace};

use crate::measure::first_rows;
use crate::{Likewise, Result, Task};

/// Dialogues with an erring answerer are repeated, since its errors are rare.
const REPEATS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answerer {
    Truthful,
    /// A model that picks a wrong choice one time in ten.
    Erring,
}

pub(super) struct Contest {
    truth: Vec<String>,
    space: VersionSpace,
    /// For each program, whether it is right on every row.
    is_right: Vec<bool>,
}

impl Contest {
    /// As in the paper, a task counts only if some programs are right and some are wrong.
    pub(super) fn of(task: &Task) -> Result<Option<Self>> {
        let (rows, mut session) =
            (task.batch(), Likewise::default().session(task, &first_rows(task, 1))?);
        let learned = session.fill(&rows, None)?.learned;
        let (mut outputs, mut weights) = (Vec::new(), Vec::new());
        for (program, weight) in learned.programs() {
            let mut cells = Cells::default();
            program.apply(&rows, &mut cells)?;
            // No value counts as an empty one, as in the other measures.
            outputs.push(Cells::collect(cells.iter().map(|cell| cell.text))?);
            weights.push(*weight);
        }
        let is_right = |cells: &Cells| cells.iter().map(|cell| cell.text).eq(&task.outputs);
        let is_right: Vec<_> = outputs.iter().map(is_right).collect();
        if !is_right.contains(&true) || !is_right.contains(&false) {
            return Ok(None);
        }
        let outputs = Batch::new(task.height(), outputs.iter().map(Cells::column))?;
        let space = VersionSpace::new(&outputs, &weights)?;
        Ok(Some(Self { truth: task.outputs.clone(), space, is_right }))
    }

    /// The chance of being right. Exactly one hypothesis is.
    pub(super) fn random_hypothesis(&self) -> Result<f64> {
        Ok(1.0 / self.space.hypotheses() as f64)
    }

    /// A program is drawn by its weight, as a model's samples are by its own.
    pub(super) fn random_program(&self) -> Result<f64> {
        let right =
            self.space.weights().into_iter().zip(&self.is_right).filter(|(_, right)| **right);
        Ok(right.map(|(weight, _)| f64::from(weight)).sum())
    }

    pub(super) fn majority_vote(&self) -> Result<f64> {
        for (row, truth) in (0..).zip(&self.truth) {
            if self.space.alternatives(row)?[0].value().text != truth {
                return Ok(0.0);
            }
        }
        Ok(1.0)
    }

    pub(super) fn heaviest(&self) -> Result<f64> {
        Ok(self.score(&self.space))
    }

    /// The share of dialogues that end with a right program, and their mean length.
    pub(super) fn ask(
        &self,
        policy: Policy,
        answerer: Answerer,
        random: &mut Rng,
    ) -> Result<(f64, f64)> {
        let repeats = if answerer == Answerer::Erring { REPEATS } else { 1 };
        let (mut right, mut questions) = (0.0, 0.0);
        for _ in 0..repeats {
            let mut space = self.space.clone();
            space.set_policy(policy);
            while let Some(question) = space.question() {
                let truth = Cell::from(self.truth[question.row() as usize].as_str());
                match answerer {
                    Answerer::Truthful => space.answer(&question, Answer::Value(truth))?,
                    Answerer::Erring => {
                        let reply = serde_json::to_string(erring(&question, truth.text, random))?;
                        space.answer(&question, Answer::Model(&reply))?;
                    }
                }
                questions += 1.0;
            }
            right += self.score(&space);
        }
        Ok((right / repeats as f64, questions / repeats as f64))
    }

    fn score(&self, space: &VersionSpace) -> f64 {
        space.best().is_some_and(|best| self.is_right[best]).into()
    }
}

/// After an error the truth may no longer be a choice, and then any choice will do.
fn erring<'a>(question: &'a Question, truth: &'a str, random: &mut Rng) -> &'a str {
    let choices = question.choices().iter().map(|choice| choice.value().text);
    let wrong: Vec<_> = choices.filter(|&text| text != truth).collect();
    let errs = wrong.len() == question.choices().len() || random.u8(..10) == 0;
    random.choice(wrong).filter(|_| errs).unwrap_or(truth)
}
