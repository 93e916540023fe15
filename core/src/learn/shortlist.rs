//! Picks the candidates worth a place in the table, when there are too many to give all one.
//!
//! The candidate with the least cost and loss so far is always the one to run on the next few
//! examples. So the best finishes first, and one that misses many is soon left behind.

use alloc::vec::Vec;

use super::Trial;
use super::retry::Searches;
use crate::budget::{Budget, Stop};
use crate::order::Ordered;
use crate::search::Candidate;

/// How many examples a candidate is run on at a time.
const STRIDE: usize = 64;
/// A candidate that is this many nats behind the best has no weight worth keeping.
const HORIZON: f32 = 20.0;

struct Runner {
    candidate: Candidate,
    trial: Trial,
    /// How many examples it has been run on, and its cost and loss so far.
    done: usize,
    total: f32,
}

/// The best `count` of the candidates at most. After a cancel, those that led at the time.
pub(super) fn shortlist(
    searches: &Searches<'_>,
    candidates: &[Candidate],
    count: usize,
    budget: &mut Budget<'_>,
) -> Vec<Candidate> {
    let &Searches { language, task, ref terms, .. } = searches;
    let start = |&candidate: &Candidate| {
        let trial = Trial::new(&*language.0, task, terms, candidate.program).ok()?;
        Some(Runner { candidate, trial, done: 0, total: candidate.cost })
    };
    let mut runners: Vec<_> = candidates.iter().filter_map(start).collect();
    let (mut finished, mut worst) = (Vec::new(), f32::INFINITY);
    while finished.len() < count {
        let first =
            (0..runners.len()).min_by(|&a, &b| runners[a].total.total_cmp(&runners[b].total));
        let Some(first) = first.filter(|&first| runners[first].total <= worst) else { break };
        if runners[first].done == task.examples.len() {
            worst = worst.min(runners[first].total + HORIZON);
            finished.push(runners.remove(first).candidate);
        } else if runners[first].advance(searches, budget).is_err() {
            runners.order_by(|a, b| a.total.total_cmp(&b.total));
            finished.extend(runners.iter().take(count - finished.len()).map(|it| it.candidate));
            break;
        }
    }
    finished
}

impl Runner {
    fn advance(&mut self, searches: &Searches<'_>, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let Searches { task, options, .. } = searches;
        for example in task.examples[self.done..].iter().take(STRIDE) {
            let output = self.trial.run(task.rows.row(example.row), budget)?;
            if !output.has_same_value(example.output) {
                self.total += options.objective.estimate(output.value(), example);
            }
            self.done += 1;
        }
        Ok(())
    }
}
