//! How a session learns.

use engine::{GuideMode, Objective, Policy, StepForm, Strategy};

use self::{lw_guide::*, lw_objective::*, lw_policy::*, lw_step_form::*, lw_strategy::*};
use crate::boundary::{Enum, Failure, Growable, Outcome};

/// Which search runs.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_strategy {
    /// All that suit the language, interleaved by cost.
    LW_STRATEGY_AUTO = 0,
    /// Bottom-up enumeration alone.
    LW_STRATEGY_BEAM = 1,
    /// Top-down growth and mutation alone.
    LW_STRATEGY_GENETIC = 2,
    /// Working back from the outputs alone.
    LW_STRATEGY_STEPWISE = 3,
}

/// Where the step loop gets its subgoals.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_step_form {
    /// From the language's inverses, and from the host if it gave any.
    LW_STEP_FORM_SUBGOALS = 0,
    /// Nowhere: it runs the single steps that come nearest to the output.
    LW_STEP_FORM_FORWARD = 1,
}

/// What a search takes from the proposals.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_guide {
    /// Their fragments, and which rule they use in which place.
    LW_GUIDE_CONTEXT = 0,
    /// Only how often they use each rule: a static prior, to compare with.
    LW_GUIDE_FREQUENCY = 1,
    /// Nothing: they are not read, even if one fits.
    LW_GUIDE_NONE = 2,
}

/// How programs that miss examples are ranked. None may miss a confirmed example.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_objective {
    /// A miss adds to the program's cost, by how far the typed cell is from the expected one.
    LW_OBJECTIVE_SLIPS = 0,
    /// The fewest misses, then the least cost.
    LW_OBJECTIVE_ZERO_ONE = 1,
    /// The least cost among programs that miss at most `misses` examples.
    LW_OBJECTIVE_BOUNDED = 2,
    /// The fewest edits once the worst `misses` examples are set aside, then the least cost.
    LW_OBJECTIVE_TRIMMED = 3,
    /// The fewest edits over all the examples, then the least cost.
    LW_OBJECTIVE_EDIT_DISTANCE = 4,
}

/// How the next question is chosen.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_policy {
    /// The row whose likeliest output is least likely, until no row is in real doubt.
    LW_POLICY_WEIGHTED = 0,
    /// The row whose worst answer eliminates the most hypotheses, until one is left.
    LW_POLICY_MAXIMIN = 1,
    /// Any row on which hypotheses differ, picked by a seed.
    LW_POLICY_RANDOM = 2,
}

impl Enum<lw_policy> {
    pub(crate) fn get(self, seed: u64) -> Outcome<Policy> {
        self.choose(&[
            (LW_POLICY_WEIGHTED, Policy::Weighted),
            (LW_POLICY_MAXIMIN, Policy::Maximin),
            (LW_POLICY_RANDOM, Policy::Random(seed)),
        ])
    }
}

/// How a session learns. The defaults suit a fill that a person is waiting for.
#[repr(C)]
pub(crate) struct lw_options {
    /// `sizeof(lw_options)`.
    size: usize,
    /// The most bytes that a run holds at one time.
    bytes: usize,
    /// The most work steps in a run. A step is about ten nanoseconds of a desktop core.
    steps: u64,
    /// The most programs that a run enumerates.
    programs: u64,
    /// The seed of every random choice.
    seed: u64,
    strategy: Enum<lw_strategy>,
    policy: Enum<lw_policy>,
    objective: Enum<lw_objective>,
    /// For the objectives that name it.
    misses: u32,
    /// How many terms of one sort and size `LW_STRATEGY_BEAM` keeps at first.
    beam_width: usize,
    /// How many programs the genetic search breeds from.
    population: usize,
    /// How many partial programs the step loop keeps.
    step_beam: u32,
    /// The most steps of a program that the step loop builds.
    max_steps: u32,
    step_form: Enum<lw_step_form>,
    guide: Enum<lw_guide>,
    /// The weights of the signals of `LW_GUIDE_CONTEXT`: that proposals use a rule in the same
    /// place, that they repeat it, and that it suits their size. 0 is the default, which is 1, and
    /// a negative weight turns a signal off.
    prefix_weight: f32,
    reuse_weight: f32,
    size_weight: f32,
    /// Must be 0. It keeps the struct from ending in padding.
    reserved: u32,
}

// SAFETY: it begins with its size, and the rest is numbers.
unsafe impl Growable for lw_options {
    const END: usize = core::mem::offset_of!(Self, reserved) + size_of::<u32>();
}

impl lw_options {
    pub(crate) fn get(&self) -> Outcome<engine::Options> {
        require_zero(self.reserved)?;
        let mut options = engine::Options::default();
        set_unless_zero(&mut options.limits.bytes, self.bytes);
        set_unless_zero(&mut options.limits.steps, self.steps);
        set_unless_zero(&mut options.limits.programs, self.programs);
        set_unless_zero(&mut options.search.beam_width, self.beam_width);
        set_unless_zero(&mut options.search.population, self.population);
        options.search.seed = self.seed;
        options.search.strategy = self.strategy.choose(&[
            (LW_STRATEGY_AUTO, Strategy::Auto),
            (LW_STRATEGY_BEAM, Strategy::Beam),
            (LW_STRATEGY_GENETIC, Strategy::Genetic),
            (LW_STRATEGY_STEPWISE, Strategy::Stepwise),
        ])?;
        let guide = &mut options.search.guide;
        set_unless_zero(&mut guide.signals.prefix, self.prefix_weight);
        set_unless_zero(&mut guide.signals.reuse, self.reuse_weight);
        set_unless_zero(&mut guide.signals.size, self.size_weight);
        guide.mode = self.guide.choose(&[
            (LW_GUIDE_CONTEXT, GuideMode::Context),
            (LW_GUIDE_FREQUENCY, GuideMode::Frequency),
            (LW_GUIDE_NONE, GuideMode::None),
        ])?;
        options.policy = self.policy.get(self.seed)?;
        options.objective = self.objective.choose(&[
            (LW_OBJECTIVE_SLIPS, Objective::Slips),
            (LW_OBJECTIVE_ZERO_ONE, Objective::ZeroOne),
            (LW_OBJECTIVE_BOUNDED, Objective::Bounded(self.misses)),
            (LW_OBJECTIVE_TRIMMED, Objective::Trimmed(self.misses)),
            (LW_OBJECTIVE_EDIT_DISTANCE, Objective::EditDistance),
        ])?;
        set_unless_zero(&mut options.search.steps.beam, self.step_beam as usize);
        set_unless_zero(&mut options.search.steps.max_steps, self.max_steps as usize);
        options.search.steps.form = self.step_form.choose(&[
            (LW_STEP_FORM_SUBGOALS, StepForm::Subgoals),
            (LW_STEP_FORM_FORWARD, StepForm::Forward),
        ])?;
        Ok(options)
    }
}

pub(crate) fn require_zero(reserved: u32) -> Outcome {
    if reserved == 0 { Ok(()) } else { Err(Failure::out_of_range("reserved")) }
}

pub(crate) fn set_unless_zero<T: Default + PartialEq>(option: &mut T, value: T) {
    if value != T::default() {
        *option = value;
    }
}
