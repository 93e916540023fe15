//! Runs the enumerating searches in rounds of growing effort, so that an easy task never pays for
//! a hard one.
//!
//! A round fills a fresh bank on a few *keys* among the examples, and then spends as much again on
//! cases or layers, and on working backwards. An example that refutes what the keys suggest joins
//! them. With proposals, guided and flat rounds take turns, so wrong ones cost a constant factor.

mod branches;
mod chain;
mod fill;
mod layering;
mod pace;

use alloc::vec::Vec;

use super::bank::MAX_KEYS;
use super::beam::Beam;
use super::cases::{Cases, Shape};
use super::coverage::{Coverage, Examples};
use super::edits::Edits;
use super::genetic::Genetic;
use super::layers::Layers;
use super::machine::Machine;
use super::stepwise::{Lookup, Stepwise};
use super::{Candidate, SearchOptions, Strategy, evenly};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Enumerable, HOLE, Language, RuleId, Task, Tree, Word, nats};
use crate::guide::Guide;
use crate::term::{Full, Terms};
use chain::Chain;
use pace::LEAST_PATIENCE;

/// How many examples are keys at first, and how many rows without one join them in the bank.
const FIRST_KEYS: usize = 8;
const OTHER_ROWS: usize = 12;

/// The width of the first round.
const FIRST_WIDTH: usize = 32;

/// From this width on a task counts as hard: the genetic search has a turn, and memory may run out.
const HARD_WIDTH: usize = 2000;

/// What proposals add to a grammar that has their fragments as macros.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    pub(super) guide: &'a dyn Guide,
    /// Programs to start from, best first. They may have holes.
    pub(super) seeds: &'a [Tree],
}

/// What is searched for, and how.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) language: &'a dyn Language,
    pub(super) task: Task<'a>,
    pub(super) options: &'a SearchOptions,
    /// Whether the task's inputs are what another search's first step gives.
    pub(super) is_sequel: bool,
}

pub(super) fn run(
    Enumerable { grammar, mut domain, outputs }: Enumerable<'_>,
    steering: Option<Steering<'_>>,
    job @ Job { task, options, .. }: Job<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    candidates: &mut Vec<Candidate>,
) -> Result<(), Stop> {
    let machine = Machine::new(&grammar, &mut *domain);
    let mut rounds = Rounds::new(machine, steering, task, outputs, options);
    rounds.chain = (!job.is_sequel).then_some(Chain { job, terms, found: Vec::new() });
    let by_items = matches!(options.strategy, Strategy::Auto | Strategy::Stepwise);
    let stop = match Edits::new(&mut rounds.machine, &mut rounds.coverage, &rounds.others) {
        Some(mut edits) if by_items => edits.run(steering.map(|it| it.guide), budget),
        _ => rounds.run(budget),
    };
    candidates.extend(rounds.chain.take().into_iter().flat_map(|chain| chain.found));
    // Moving the whole of it ends its borrow of `terms`.
    let Rounds { coverage, others, may_miss, .. } = { rounds };
    let rivals = if others.is_empty() { 1 } else { usize::MAX };
    let fits = coverage.fits.iter().take(rivals).map(|(cost, tree)| (*cost, tree));
    // A program that misses an example may be a better explanation than a dearer one that fits.
    let ceiling = coverage.least_cost().filter(|_| !options.near_misses).unwrap_or(Cost::MAX);
    let near = coverage.near_misses().filter(|it| may_miss && !job.is_sequel && it.cost < ceiling);
    for (cost, tree) in fits.chain(near.map(|it| (it.cost, &it.tree))) {
        let program = Full::unless_too_deep(grammar.term(tree, terms))?;
        candidates.extend(program.map(|program| Candidate { program, cost: nats(cost) }));
    }
    stop
}

/// How a round ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Widen,
    /// The keys have changed, so the same width is worth another try.
    Repeat,
    /// There are new keys, about which nothing is known.
    Narrow,
    Finish,
}

struct Rounds<'a> {
    options: &'a SearchOptions,
    steering: Option<Steering<'a>>,
    /// Whether this round is a flat one beside the guided ones.
    is_flat_turn: bool,
    machine: Machine<'a>,
    coverage: Coverage,
    /// The examples that the bank is built on.
    keys: Vec<usize>,
    /// The rows without an example that it is built on too.
    others: Vec<usize>,
    /// Whether some example could be a slip.
    may_miss: bool,
    beam: Beam<'a>,
    width: usize,
    /// Once memory allows no wider bank, the other searches get this many times their usual effort.
    boost: u64,
    lookup: Lookup,
    cases: Option<Cases>,
    layers: Option<Layers>,
    chain: Option<Chain<'a>>,
    /// The rules that the beam leaves to the cases and the layers.
    lifted: Vec<RuleId>,
    genetic: Option<Genetic<'a>>,
    /// Of the best decision tree.
    shape: Option<Shape>,
    first_step: u64,
}

/// Runs `work` within `steps`, and gives `None` if those run out before the whole budget does.
fn turn<T>(
    steps: u64,
    budget: &mut Budget<'_>,
    work: impl FnOnce(&mut Budget<'_>) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    match budget.within(steps, work) {
        Err(Stop::Steps) if budget.steps_left() > 0 => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl<'a> Rounds<'a> {
    fn new(
        machine: Machine<'a>,
        steering: Option<Steering<'a>>,
        task: Task<'_>,
        outputs: Vec<Word>,
        options: &'a SearchOptions,
    ) -> Self {
        let (grammar, strategy) = (machine.grammar, options.strategy);
        let Steering { guide, seeds } = steering.unwrap_or(Steering { guide: grammar, seeds: &[] });
        let rows: Vec<_> = task.examples.iter().map(|example| example.row).collect();
        let cases = Cases::new(grammar);
        let mut beam = Beam::new(grammar, guide);
        beam.keeps_partial = options.near_misses || cases.is_some();
        let cases = cases.filter(|_| strategy == Strategy::Auto);
        let layers = Layers::new(grammar).filter(|_| strategy == Strategy::Auto);
        let mut lifted = cases.as_ref().map(|cases| cases.lifted(grammar)).unwrap_or_default();
        lifted.extend(layers.iter().flat_map(Layers::overlays));
        let mut others = task.open_rows();
        others.retain(|&row| machine.domain.has_values(row));
        let others = evenly(&others, OTHER_ROWS);
        Self {
            options,
            steering,
            is_flat_turn: false,
            machine,
            keys: evenly(&Vec::from_iter(0..rows.len()), FIRST_KEYS),
            may_miss: task.examples.iter().any(|example| !example.confirmed),
            coverage: Coverage::new(rows, outputs, others.clone()),
            others,
            beam,
            width: if strategy == Strategy::Beam { options.beam_width.max(1) } else { FIRST_WIDTH },
            boost: 1,
            lookup: Lookup::default(),
            lifted,
            layers,
            chain: None,
            cases,
            genetic: Genetic::new(grammar, guide, seeds, options),
            shape: None,
            first_step: 0,
        }
    }

    fn run(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.first_step = budget.spent().steps;
        let steering = self.steering.filter(|_| self.options.strategy == Strategy::Auto);
        for seed in steering.iter().flat_map(|it| it.seeds).filter(|seed| !seed.contains(&HOLE)) {
            self.offer(seed.clone(), budget)?;
        }
        loop {
            self.machine.domain.forget();
            // A round that starts within the patience may overrun it, but not by much.
            let allowance = self
                .patience_left(budget)
                .map_or(u64::MAX, |left| left + left / 2 + LEAST_PATIENCE);
            let next = turn(allowance, budget, |budget| match self.options.strategy {
                Strategy::Genetic if self.genetic.is_some() => self.breed(budget),
                _ => self.round(budget),
            })?;
            match next.unwrap_or(Next::Widen) {
                Next::Finish => return Ok(()),
                _ if self.is_content(budget) => return Ok(()),
                Next::Widen => self.widen(budget),
                Next::Repeat => {}
                Next::Narrow => self.width = FIRST_WIDTH,
            }
        }
    }

    fn round(&mut self, budget: &mut Budget<'_>) -> Result<Next, Stop> {
        let before = budget.spent().steps;
        let filled = self.fill(budget)?;
        let effort = (budget.spent().steps - before).max((self.width as u64).saturating_mul(20));
        let effort = effort.saturating_mul(self.boost).min(budget.steps_left()).min(1 << 48);
        if let Some(next) = self.lay(effort, budget)?.or(filled) {
            return Ok(next);
        }
        // Beside layers the other searches seldom win, and then soon.
        let effort = if self.layers.is_some() { effort / 8 } else { effort };
        if let Some(next) = self.join(budget)? {
            return Ok(next);
        }
        let (every_key, changes) = (Vec::from_iter(0..self.keys.len()), self.coverage.changes);
        if let Some(fitted) = self.work_back(&every_key, effort, budget)? {
            let missed = self.coverage.first_missed(&fitted);
            return Ok(self.add_keys(missed, Next::Repeat));
        }
        // Near misses come cheaply in the first rounds, in case nothing ever fits.
        let wants_misses = self.may_miss
            && self.layers.is_none()
            && (self.options.near_misses || self.width < HARD_WIDTH);
        if self.cases.is_some() || wants_misses {
            self.find_branches(effort, budget)?;
        }
        if self.coverage.changes > changes
            && let Some(next) = self.join(budget)?
        {
            return Ok(next);
        }
        if self.options.strategy == Strategy::Auto && self.width >= HARD_WIDTH {
            turn(effort / 8, budget, |budget| self.breed(budget))?;
        }
        self.add_strays();
        Ok(Next::Widen)
    }

    fn key_outputs(&self) -> Vec<Word> {
        self.keys.iter().map(|&key| self.coverage.outputs[key]).collect()
    }

    fn offer(&mut self, tree: Tree, budget: &mut Budget<'_>) -> Result<Examples, Stop> {
        self.coverage.offer(tree, &mut self.machine, budget)
    }

    /// Gives `next` if the keys are now more. If there is no room, the oldest make way, and only a
    /// wider round is sure to be progress.
    fn add_keys(&mut self, examples: impl IntoIterator<Item = usize>, next: Next) -> Next {
        let before = self.keys.len();
        for example in examples {
            if !self.keys.contains(&example) {
                self.keys.push(example);
            }
        }
        self.keys.drain(..self.keys.len().saturating_sub(MAX_KEYS));
        if self.keys.len() > before { next } else { Next::Widen }
    }

    /// Offers what stepwise finds for some of the keys, and gives what the best of it fits.
    fn work_back(
        &mut self,
        focus: &[usize],
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Examples>, Stop> {
        let (outputs, mut fitted) = (self.key_outputs(), None);
        let mut stepwise =
            Stepwise::new(&self.beam.bank, self.beam.guide(), &mut self.machine, &mut self.lookup);
        for tree in stepwise.programs(focus, &outputs, effort, budget)? {
            fitted = Some(self.offer(tree, budget)?);
        }
        Ok(fitted)
    }

    fn breed(&mut self, budget: &mut Budget<'_>) -> Result<Next, Stop> {
        if let Some(genetic) = &mut self.genetic {
            let missed =
                genetic.evolve(&self.keys, &mut self.coverage, &mut self.machine, budget)?;
            self.add_keys(missed, Next::Repeat);
        }
        Ok(Next::Repeat)
    }
}
