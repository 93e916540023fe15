//! Synthesis a step at a time: choose a step, run it, update the task, and repeat.
//!
//! ExeDec predicts a subgoal and then the step that reaches it; REGISM leaves the subgoal out.
//! Here subgoals come from a language's inverses (`solve`) or from the host (`guided`), and
//! `forward` does without. All of them, and a host that drives the loop itself, keep their place
//! on a [`Trail`].

mod forward;
mod guided;
mod nearest;
mod solve;
mod statements;
mod trail;

use alloc::vec::Vec;

use super::{Candidate, SearchOptions};
use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{Language, Task, Unbound};
use crate::term::Terms;

pub(crate) use trail::{Scene, Taken, Trail};

/// Where the step loop gets its subgoals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepForm {
    /// From the language's inverses, and from the host if it gave any: ExeDec's form.
    #[default]
    Subgoals,
    /// Nowhere: it runs the single steps that come nearest to the output, as REGISM does.
    Forward,
}

/// How programs are built a step at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepOptions {
    /// Where subgoals come from.
    pub form: StepForm,
    /// How many partial programs are kept after each step: 10 by default, and at least 1.
    pub beam: usize,
    /// The most steps of a program: 20 by default.
    pub max_steps: usize,
}

impl Default for StepOptions {
    fn default() -> Self {
        Self { form: StepForm::default(), beam: 10, max_steps: 20 }
    }
}

impl StepOptions {
    pub(crate) fn width(&self) -> usize {
        self.beam.max(1)
    }
}

/// Adds the candidates for a task that calls for the step loop, and says whether it did.
pub(super) fn run(
    language: &dyn Language,
    task: Task<'_>,
    options: &SearchOptions,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<bool, Unbound> {
    if cfg!(not(any(test, feature = "steps"))) {
        let is_asked_for = options.steps.form == StepForm::Forward || !task.subgoals.is_empty();
        return if is_asked_for { Err(Error::left_out("steps").into()) } else { Ok(false) };
    }
    let scene = Scene { language, task, options };
    let has_hints = !task.subgoals.is_empty() || scene.ignores_proposals();
    match (options.steps.form, language.stepping().filter(|_| scene.works_back())) {
        (StepForm::Forward, _) => forward::run(scene, terms, budget, found)?,
        _ if has_hints => guided::run(scene, terms, budget, found)?,
        (_, Some(stepping)) => solve::run(scene, stepping, terms, budget, found)?,
        _ => return Ok(false),
    }
    Ok(true)
}

#[cfg(test)]
pub(crate) mod tests;
