//! From examples to candidate programs. What a language offers decides which search runs:
//!
//! - `steps` for a [`Stepping`](crate::grammar::Stepping) language, and for any task with subgoals;
//! - `direct` for one that reads [`Pieces`](crate::grammar::Pieces) off the outputs;
//! - `rounds` for a grammar with a [`Domain`](crate::grammar::Domain). It takes turns among `beam`,
//!   which fills the `bank`, and `stepwise`, `cases`, `layers` and `genetic`, or leaves all to `edits`.

mod bank;
mod beam;
mod cases;
mod concat;
mod coverage;
mod direct;
mod edits;
mod genetic;
mod layers;
mod machine;
mod rounds;
pub(crate) mod steps;
mod stepwise;

use alloc::vec::Vec;

pub(crate) use self::direct::concatenations;

use crate::budget::{Budget, Stop};
use crate::error::Error;
use crate::grammar::{Language, Task, Unbound};
use crate::guide::{Advice, GuideOptions};
use crate::map::Set;
use crate::term::{TermId, Terms};
use rounds::{Job, Steering};

pub(crate) use steps::{Scene, Taken, Trail};
pub use steps::{StepForm, StepOptions};

/// Which search runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// All that suit the language, interleaved by cost.
    #[default]
    Auto,
    /// Bottom-up enumeration alone.
    Beam,
    /// Top-down growth and mutation alone, if the grammar derives any program.
    Genetic,
    /// Working back from the outputs, over a bank of small terms.
    Stepwise,
}

/// How to search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// Which search runs.
    pub strategy: Strategy,
    /// How proposals steer it.
    pub guide: GuideOptions,
    /// How programs are built a step at a time.
    pub steps: StepOptions,
    /// The seed of every random choice.
    pub seed: u64,
    /// How many terms of one sort and size [`Strategy::Beam`] keeps at first. It widens on restart.
    pub beam_width: usize,
    /// How many programs the genetic search breeds from.
    pub population: usize,
    /// Look for programs that miss an example even when a cheap one fits them all.
    pub(crate) near_misses: bool,
    /// What it costs to miss an example by one edit, where that may be preferred to fitting it.
    pub(crate) slip: Option<f32>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            strategy: Strategy::Auto,
            seed: 0,
            steps: StepOptions::default(),
            guide: Default::default(),
            beam_width: 1000,
            population: 50,
            near_misses: false,
            slip: None,
        }
    }
}

/// A program worth weighing. It may miss examples: whoever takes it runs it to see.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) program: TermId,
    /// The negative log of its prior weight, in nats.
    pub(crate) cost: f32,
}

/// What a search leaves.
pub(crate) struct Found {
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) stop: Stop,
}

/// At most `count` of the items, evenly spaced.
fn evenly(items: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(items.len());
    (0..count as u64).map(|at| items[(at * items.len() as u64 / count as u64) as usize]).collect()
}

/// Searches until a good answer is found or the budget is spent.
pub(crate) fn run(
    language: &dyn Language,
    task: Task<'_>,
    options: &SearchOptions,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
) -> Result<Found, Error> {
    let mut candidates = Vec::new();
    let answers_directly = matches!(options.strategy, Strategy::Auto | Strategy::Stepwise);
    let searched = budget.transient(|budget| {
        if steps::run(language, task, options, terms, budget, &mut candidates)? {
            return Ok(());
        }
        if answers_directly
            && let Some(searched) =
                direct::run(language, task, options, terms, budget, &mut candidates)
        {
            return searched;
        }
        let mut enumerable = language.enumerable(task, budget)?;
        // No language of such a build gets this far, and saying so lets the linker drop the rest.
        if cfg!(not(any(test, feature = "enumeration"))) {
            return Err(Error::left_out("enumeration").into());
        }
        let advice = Advice::of(language, task, &mut enumerable.grammar, &options.guide, budget);
        let steering = advice.as_ref().map(|it| Steering { guide: &*it.guide, seeds: &it.seeds });
        let job = Job { language, task, options, is_sequel: false };
        let stop = rounds::run(enumerable, steering, job, terms, budget, &mut candidates);
        candidates.iter_mut().for_each(|it| it.program = language.tidy(terms, it.program));
        Ok(stop?)
    });
    // Several rounds may find one program, and it has its weight only once.
    let mut seen = Set::new();
    candidates.retain(|candidate| seen.insert(candidate.program));
    match searched {
        Ok(()) => Ok(Found { candidates, stop: Stop::Finished }),
        Err(Unbound::Stopped(stop)) => Ok(Found { candidates, stop }),
        Err(Unbound::Refused(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests;
