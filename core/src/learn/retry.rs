//! Looking past a slip.
//!
//! A search that is given a mistyped example finds nothing, or a contrived program that explains
//! the slip too. So when the best program is dear, the search runs again for those that miss an
//! example, and the objective decides between them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::objective::LEAST_SLIP;
use super::{Lesson, Objective, Options};
use crate::budget::{Budget, Stop};
use crate::error::Error;
use crate::grammar::{AnyLanguage, Task};
use crate::order::Ordered;
use crate::search::{self, Found, SearchOptions};
use crate::term::Terms;

/// A cheaper program cannot lose to another that needs a slip.
const BEATABLE: f32 = LEAST_SLIP + 2.0;
/// A dearer one may hide a program with branches of its own, which no near miss has.
const CONTRIVED: f32 = 24.0;
/// The steps that the searches without an example may take, however quick the first was.
const AFTERTHOUGHT: u64 = 3_000_000;
/// Up to this many examples are left out one at a time.
const FEW: usize = 8;
/// More are dealt into this many groups, of which some will hold no slip.
const GROUPS: usize = 4;

/// The searches of one run, and what they have found.
pub(super) struct Searches<'a> {
    pub(super) language: &'a AnyLanguage,
    pub(super) task: Task<'a>,
    pub(super) options: &'a Options,
    pub(super) terms: Arc<Terms>,
    pub(super) found: Found,
}

impl<'a> Searches<'a> {
    pub(super) fn first(
        language: &'a AnyLanguage,
        task: Task<'a>,
        options: &'a Options,
        mut terms: Terms,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut search = options.search.clone();
        search.near_misses |= options.objective.prefers_misses();
        search.slip = (options.objective == Objective::Slips).then_some(LEAST_SLIP);
        let holds_back = may_slip(task, options) && !language.0.finds_near_misses();
        let steps = if holds_back { budget.steps_left() / 3 * 2 } else { u64::MAX };
        let run =
            |budget: &mut Budget| search::run(&*language.0, task, &search, &mut terms, budget);
        let found = budget.within(steps, run)?;
        Ok(Self { language, task, options, terms: Arc::new(terms), found })
    }

    /// Weighs what was found, after searching again for as long as a slip may explain more.
    pub(super) fn conclude(mut self, budget: &mut Budget<'_>) -> Result<Lesson, Error> {
        let searched = budget.spent().steps;
        let mut lesson = Lesson::of(&self, budget)?;
        let weighing = budget.spent().steps - searched;
        if !may_slip(self.task, self.options) {
            return Ok(lesson);
        }
        let offers_near_misses = self.language.0.finds_near_misses();
        let has_near_misses = lesson.hypotheses.iter().any(|it| !it.misses.is_empty());
        if offers_near_misses
            && !has_near_misses
            && lesson.best().is_some_and(|it| it.total() > BEATABLE)
        {
            drop(lesson);
            let search = SearchOptions { near_misses: true, ..self.options.search.clone() };
            self.again(self.task, &search, budget.steps_left(), budget)?;
            lesson = Lesson::of(&self, budget)?;
        }
        let omissions = match lesson.best() {
            Some(best) if !best.misses.is_empty() => suspected(&best.misses),
            Some(best) if offers_near_misses && best.total() < CONTRIVED => return Ok(lesson),
            Some(_) if !offers_near_misses && !self.options.objective.prefers_misses() => {
                return Ok(lesson);
            }
            _ => blind(self.task),
        };
        // The next searches count on having its memory.
        drop(lesson);
        // Where the first search looked for near misses itself, these are an afterthought.
        let steps =
            if offers_near_misses { AFTERTHOUGHT.max(2 * budget.spent().steps) } else { u64::MAX };
        // Enough is held back to weigh the candidates again, with as many new ones.
        let steps = steps.min(budget.steps_left() - (2 * weighing).min(budget.steps_left() / 2));
        budget.within(steps, |budget| self.without_each(&omissions, budget))?;
        Lesson::of(&self, budget)
    }

    fn without_each(&mut self, omissions: &[Vec<usize>], budget: &mut Budget) -> Result<(), Error> {
        let Self { task, options, .. } = *self;
        for (done, omitted) in omissions.iter().enumerate() {
            let kept =
                (0..task.examples.len()).filter(|index| omitted.binary_search(index).is_err());
            let examples: Vec<_> = kept.map(|index| task.examples[index]).collect();
            let steps = budget.steps_left() / (omissions.len() - done) as u64;
            self.again(Task { examples: &examples, ..task }, &options.search, steps, budget)?;
        }
        Ok(())
    }

    fn again(
        &mut self,
        task: Task<'_>,
        search: &SearchOptions,
        steps: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let Found { candidates, stop, .. } = &mut self.found;
        if steps == 0
            || task.examples.is_empty()
            || matches!(stop, Stop::Cancelled | Stop::Programs)
        {
            return Ok(());
        }
        let (language, terms) = (&*self.language.0, Arc::make_mut(&mut self.terms));
        let more =
            budget.within(steps, |budget| search::run(language, task, search, terms, budget))?;
        candidates.extend(more.candidates);
        candidates.order_by(|a, b| a.program.cmp(&b.program).then(a.cost.total_cmp(&b.cost)));
        candidates.dedup_by_key(|candidate| candidate.program);
        // Using up a share of the steps is expected.
        if matches!(more.stop, Stop::Cancelled | Stop::Programs | Stop::Bytes) {
            *stop = more.stop;
        }
        Ok(())
    }
}

fn may_slip(task: Task<'_>, options: &Options) -> bool {
    options.objective.allows(1, task.examples.len()) && task.examples.iter().any(|it| !it.confirmed)
}

/// Without all the suspects, the search finds the rivals that the other examples allow. Without
/// just one, it may find a program that clears the rest.
fn suspected(misses: &[usize]) -> Vec<Vec<usize>> {
    let alone = misses.iter().filter(|_| (2..=FEW).contains(&misses.len())).map(|&it| [it].into());
    [misses.to_vec()].into_iter().chain(alone).collect()
}

/// The sets of examples to leave out when any unconfirmed one may be the slip.
fn blind(task: Task<'_>) -> Vec<Vec<usize>> {
    let doubtful = (0..task.examples.len()).filter(|&index| !task.examples[index].confirmed);
    if doubtful.clone().count() <= FEW {
        return doubtful.map(|index| [index].into()).collect();
    }
    let outside = |group| doubtful.clone().filter(|index| index % GROUPS != group).collect();
    (0..GROUPS).map(outside).collect()
}
