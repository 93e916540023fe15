//! The loop with the host's subgoals, as in ExeDec: reach each in turn, and then the outputs.
//!
//! This is a detour with an allowance of its own, as following proposals is for a language that
//! works back from the outputs. The plain search comes after it, and a program found on the detour
//! pays for each step that it reads, so it wins only as the better explanation.

use alloc::vec::Vec;

use super::nearest::Near;
use super::solve::{STEP_COST, check};
use super::{Scene, Taken, Trail, forward};
use crate::budget::{Budget, Limits, Stop};
use crate::grammar::{Example, Stepping, Task, Unbound};
use crate::guide::read_replies;
use crate::order::Ordered;
use crate::search::{Candidate, SearchOptions, Strategy};
use crate::term::{Terms, calls};

/// The most programs to take from each search for the outputs.
const ENDINGS: usize = 32;

/// Work steps for a search that proposals steer, in a language that has a faster one.
const PROPOSAL_STEPS: u64 = 1_000_000;

pub(super) fn run(
    scene: Scene<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Unbound> {
    // A host may allow any number of steps and rely on a deadline, which must not all go here.
    let allowance = Limits::default().steps;
    let mut detours = |budget: &mut Budget<'_>| {
        if scene.ignores_proposals() {
            follow_proposals(scene, terms, budget, found)?;
        }
        follow_subgoals(scene, terms, budget, found)
    };
    let outcome = budget.besides(allowance, |budget| budget.transient(&mut detours));
    if let Err(Unbound::Stopped(Stop::Cancelled)) = outcome {
        return outcome;
    }
    // With a program in hand, the plain search is only looking for a better one.
    let mut options = scene.options.clone();
    let shortest = found.iter().map(|candidate| calls(terms, candidate.program).len()).min();
    if let (Some(Stepping::Statements(_)), Some(shortest)) = (scene.language.stepping(), shortest) {
        let wants_rivals = scene.task.rows.len() > scene.task.examples.len();
        let most = shortest.saturating_sub(usize::from(!wants_rivals));
        options.steps.max_steps = options.steps.max_steps.min(most);
    }
    let proposals = if scene.ignores_proposals() { &[] } else { scene.task.proposals };
    let task = Task { subgoals: &[], proposals, ..scene.task };
    let plain = Scene { task, options: &options, ..scene };
    let steps = if shortest.is_some() { allowance } else { u64::MAX };
    let is_shortened = steps < budget.steps_left();
    let plain = budget.within(steps, |budget| plain.search(terms, budget))?;
    found.retain(|ours| plain.candidates.iter().all(|theirs| theirs.program != ours.program));
    found.splice(..0, plain.candidates);
    match plain.stop {
        Stop::Steps if is_shortened => Ok(()),
        Stop::Finished => Ok(()),
        stop => Err(stop.into()),
    }
}

impl Scene<'_> {
    /// Whether there are proposals, which the language's own way of working back would not read.
    pub(super) fn ignores_proposals(&self) -> bool {
        self.works_back() && self.language.stepping().is_some() && !self.task.proposals.is_empty()
    }
}

/// Adds the proposals that fit, or else what a short search near them finds.
fn follow_proposals(
    scene: Scene<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Stop> {
    let proposed = read_replies(scene.language, scene.task, terms, budget).into_iter();
    let mut programs: Vec<_> = proposed.flatten().flatten().map(|it| it.program).collect();
    let mut add = |programs: &mut Vec<_>, terms: &Terms, budget: &mut Budget<'_>| {
        programs.order();
        programs.dedup();
        for program in programs.drain(..) {
            // Parts differ too much in size to be counted as statements are.
            let size = scene.joiner().map_or(calls(terms, program).len(), |_| terms.size(program));
            let cost = STEP_COST * size as f32;
            let mut steps = 0;
            found.extend(check(scene, Candidate { program, cost }, &[], terms, &mut steps));
            budget.charge(steps)?;
        }
        Ok::<_, Stop>(!found.is_empty())
    };
    if !add(&mut programs, terms, budget)? {
        let options = &SearchOptions { strategy: Strategy::Beam, ..scene.options.clone() };
        let steered = Scene { task: Task { subgoals: &[], ..scene.task }, options, ..scene };
        let searched = budget.within(PROPOSAL_STEPS, |budget| steered.search(terms, budget));
        programs.extend(searched.into_iter().flat_map(|it| it.candidates).map(|it| it.program));
        add(&mut programs, terms, budget)?;
    }
    Ok(())
}

fn follow_subgoals(
    scene: Scene<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Unbound> {
    let mut beam = alloc::vec![Trail::default()];
    for (reached, subgoal) in scene.task.subgoals.iter().enumerate() {
        let share = budget.steps_left() / (scene.task.subgoals.len() - reached + 1) as u64;
        let mut next = Vec::new();
        for (rank, trail) in beam.iter().enumerate() {
            let steps = trail.toward(scene, subgoal, portion(share, rank), terms, budget)?;
            let fresh = steps.into_iter().filter(|(_, step)| !trail.repeats(scene, step));
            next.extend(fresh.filter_map(|(far, step)| Some((far, trail.then(scene, step)?))));
        }
        if !next.is_empty() {
            beam = forward::best(scene, next);
        }
    }
    let share = budget.steps_left();
    for (rank, trail) in beam.iter().enumerate().filter(|(_, trail)| !trail.steps.is_empty()) {
        for step in trail.reaching(scene, None, portion(share, rank), ENDINGS, terms, budget)? {
            let program = trail.then(scene, step).and_then(|whole| whole.program(scene, terms));
            found.extend(program.filter(|new| found.iter().all(|it| it.program != new.program)));
        }
    }
    Ok(())
}

/// What the trail of this rank gets of some work steps. All ranks together leave a sixth.
fn portion(steps: u64, rank: usize) -> u64 {
    steps / 2 / (rank as u64 + 1).saturating_pow(2)
}

impl Trail {
    /// The cheapest steps that give `subgoal`, or else the nearest single ones.
    pub(crate) fn toward(
        &self,
        scene: Scene<'_>,
        subgoal: &[Example<'_>],
        steps: u64,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Near<Taken>>, Unbound> {
        let width = scene.options.steps.width();
        let exact = self.reaching(scene, Some(subgoal), steps, width, terms, budget)?;
        if !exact.is_empty() {
            return Ok(exact.into_iter().map(|step| (0.0, step)).collect());
        }
        match self.nearest(scene, Some(subgoal), terms, budget) {
            Err(Unbound::Refused(_)) => Ok(Vec::new()),
            nearest => nearest,
        }
    }

    /// Up to `most` programs that a search of at most `steps` finds for `subgoal` or else for the
    /// outputs, each as one step. A goal that the language refuses has none.
    fn reaching(
        &self,
        scene: Scene<'_>,
        subgoal: Option<&[Example<'_>]>,
        steps: u64,
        most: usize,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Taken>, Unbound> {
        let searched = budget
            .within(steps, |budget| self.ahead(scene, subgoal, |left| left.search(terms, budget)));
        let mut reached = Vec::new();
        for candidate in searched.into_iter().flat_map(|found| found.candidates).take(most) {
            match self.run(scene, candidate, terms, budget) {
                Ok(step) if subgoal.is_none_or(|subgoal| step.gives(subgoal)) => reached.push(step),
                Err(Unbound::Stopped(stop)) => return Err(stop.into()),
                _ => {}
            }
        }
        Ok(reached)
    }
}
