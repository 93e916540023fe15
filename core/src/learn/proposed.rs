//! Proposals that fit every example join the candidates, and agreement among them adds weight.
//!
//! A model's programs have no cost on the search's scale, so they are weighed against the search
//! as a whole: one reply counts for somewhat more than all that the search found.

use alloc::vec::Vec;

use super::Trial;
use crate::budget::{Budget, Limits, Stop};
use crate::grammar::{Cells, Language, Task, either};
use crate::guide::{read_replies, tally};
use crate::order::Ordered;
use crate::search::Candidate;
use crate::term::{TermId, Terms};

/// The weight of one reply, as a multiple of the weight of all the search's candidates.
const REPLY_WEIGHT: f32 = 1.5;
/// The most that a reply costs, in nats. Past it, the search's programs are too contrived to
/// compete with one that a model thought natural.
const CEILING: f32 = 14.0;
/// What it costs to have no value on any row but the examples, as a program that recites them has.
const SILENCE: f32 = 8.0;
/// How many behaviours may join.
const MAX_BEHAVIOURS: usize = 32;
/// How many of the search's candidates are compared with them.
const COMPARED: usize = 32;
/// The steps allowed for that, since the search may have left none.
const GRACE: u64 = 300_000;

/// The proposals that fit and that agree on every row.
struct Behaviour {
    outputs: Cells,
    /// The smallest of them.
    program: TermId,
    votes: u32,
}

/// The task's proposals that fit its examples.
#[derive(Default)]
pub(super) struct Fitting(Vec<Behaviour>);

impl Fitting {
    /// Runs the proposals, the most frequent first, within a quarter of the steps.
    pub(super) fn find(
        language: &dyn Language,
        task: Task<'_>,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Self {
        let mut fitting = Self::default();
        budget.within(budget.steps_left() / 4, |budget| {
            let programs = tally(&read_replies(language, task, terms, budget));
            for (program, votes) in programs {
                let counted = budget.count_programs(1);
                match counted.and_then(|()| outputs_if_fit(language, task, terms, program, budget))
                {
                    Ok(Some(outputs)) => fitting.add(Behaviour { outputs, program, votes }, terms),
                    Ok(None) => {}
                    // The search meets the same limit, and reports it.
                    Err(_) => break,
                }
            }
        });
        fitting
    }

    fn add(&mut self, new: Behaviour, terms: &Terms) {
        if let Some(known) =
            self.0.iter_mut().find(|known| known.outputs.has_same_values(&new.outputs))
        {
            known.votes += new.votes;
            if terms.size(new.program) < terms.size(known.program) {
                known.program = new.program;
            }
        } else if self.0.len() < MAX_BEHAVIOURS {
            self.0.push(new);
        }
    }

    /// Where the search found the same behaviour, its own program takes the weight: that one is
    /// ranked, and can be described.
    pub(super) fn join(
        mut self,
        language: &dyn Language,
        task: Task<'_>,
        terms: &Terms,
        candidates: &mut Vec<Candidate>,
    ) {
        if self.0.is_empty() {
            return;
        }
        let searched = candidates.iter().map(|it| it.cost).reduce(either);
        let reply = searched.map_or(CEILING, |cost| cost.min(CEILING)) - libm::logf(REPLY_WEIGHT);
        candidates.order_by(|a, b| a.cost.total_cmp(&b.cost));
        let grace = &mut Budget::new(Limits { steps: GRACE, ..Limits::default() }, None);
        for candidate in candidates.iter_mut().take(COMPARED) {
            let outputs = outputs_if_fit(language, task, terms, candidate.program, grace);
            let Ok(outputs) = outputs else { break };
            if let Some(at) = self.0.iter().position(|known| {
                outputs.as_ref().is_some_and(|outputs| known.outputs.has_same_values(outputs))
            }) {
                candidate.cost =
                    either(candidate.cost, reply + self.0.remove(at).cost(language, task));
            }
            if self.0.is_empty() {
                return;
            }
        }
        let candidate = |it: &Behaviour| Candidate {
            program: it.program,
            cost: reply + it.cost(language, task),
        };
        candidates.extend(self.0.iter().map(candidate));
    }
}

impl Behaviour {
    /// Its cost beside that of one reply.
    fn cost(&self, language: &dyn Language, task: Task<'_>) -> f32 {
        let may_be_empty = task.examples.iter().any(|example| example.output.text.is_empty());
        let (mut open, mut silent) = (0, 0);
        for (row, output) in task.rows.rows().zip(self.outputs.iter()) {
            if row.cells().any(|cell| !cell.is_empty()) {
                open += 1;
                silent +=
                    usize::from(output.value().is_none_or(|it| it.is_empty() && !may_be_empty));
            }
        }
        let open = usize::saturating_sub(open, task.examples.len()).max(silent).max(1);
        SILENCE * silent as f32 / open as f32 - libm::logf(self.votes as f32)
            + language.oddity(task, &self.outputs)
    }
}

/// The program's output on every row, if it compiles and fits.
fn outputs_if_fit(
    language: &dyn Language,
    task: Task<'_>,
    terms: &Terms,
    program: TermId,
    budget: &mut Budget<'_>,
) -> Result<Option<Cells>, Stop> {
    budget.charge(8 * terms.size(program))?;
    let Ok(mut trial) = Trial::new(language, task, terms, program) else { return Ok(None) };
    for example in task.examples {
        if !trial.run(task.rows.row(example.row), budget)?.has_same_value(example.output) {
            return Ok(None);
        }
    }
    let mut outputs = Cells::default();
    for row in task.rows.rows() {
        let output = trial.run(row, budget)?;
        budget.charge_bytes(8 + output.text.len())?;
        outputs.push(output).map_err(|_| Stop::Bytes)?;
    }
    Ok(Some(outputs))
}
