//! Finds the least budget within which one search solves one problem.

use std::time::{Duration, Instant};

use likewise::{GuideMode, Objective, Session, Strategy, Sygus};

type Result<T> = std::result::Result<T, likewise::Error>;

/// A run with so few programs is nearly free, and often spares the full one.
const QUICK_LOOK: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Guide {
    None,
    Frequency,
    Context,
    /// `context` without prefix alignment
    NoPrefix,
    /// `context` without reuse, and so without fragments
    NoReuse,
    /// `context` without nearness in size
    NoSize,
    /// `context` with another problem's replies
    Stranger,
}

pub(super) struct Trial(Session);

impl Trial {
    pub(super) fn new(
        problem: &Sygus,
        replies: &[String],
        strategy: Strategy,
        guide: Guide,
        seed: u64,
    ) -> Result<Self> {
        let mut session = Session::new(problem.language());
        problem.add_examples(&mut session)?;
        replies.iter().try_for_each(|reply| session.add_proposal(reply))?;
        let options = session.options_mut();
        (options.limits.steps, options.limits.bytes) = (u64::MAX, 1 << 30);
        options.limits.programs = 0;
        options.objective = Objective::Bounded(0);
        (options.search.strategy, options.search.seed) = (strategy, seed);
        let steering = &mut options.search.guide;
        match guide {
            Guide::None => steering.mode = GuideMode::None,
            Guide::Frequency => steering.mode = GuideMode::Frequency,
            Guide::Context | Guide::Stranger => {}
            Guide::NoPrefix => steering.signals.prefix = 0.0,
            Guide::NoReuse => steering.signals.reuse = 0.0,
            Guide::NoSize => steering.signals.size = 0.0,
        }
        Ok(Self(session))
    }

    /// The index of the least of the rising `budgets` that is enough, or their number if none is.
    /// With it comes the time of the longest run.
    ///
    /// A run goes on after it has found a program, to find a smaller one, so its own count will not
    /// do. But a run with a smaller budget is a prefix of it, so the least is found by bisection.
    pub(super) fn first_success(&self, budgets: &[u64]) -> Result<(usize, Duration)> {
        let (most, mut failed) = (budgets[budgets.len() - 1], 0);
        let mut enough = self.solve(QUICK_LOOK.min(most))?;
        let start = Instant::now();
        if enough.is_none() {
            (failed, enough) = (QUICK_LOOK, self.solve(most)?);
        }
        let time = start.elapsed();
        let Some(enough) = enough else { return Ok((budgets.len(), time)) };
        let fails = |&budget: &u64| {
            budget <= failed
                || budget < enough.min(most) && !matches!(self.solve(budget), Ok(Some(_)))
        };
        Ok((budgets.partition_point(fails), time))
    }

    /// The programs that it enumerated, if it found one that fits.
    fn solve(&self, programs: u64) -> Result<Option<u64>> {
        let mut session = self.0.clone();
        session.options_mut().limits.programs = programs;
        let learned = session.learn(None)?;
        Ok(learned.program().is_ok().then(|| learned.spent().programs.min(programs)))
    }
}
