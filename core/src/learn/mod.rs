//! One run, from rows and examples to a table of weighed hypotheses.
//!
//! [`learn`] is a pure function of its arguments, so whatever wants to know how a result depends
//! on the examples can simply run it again on others.

mod confidence;
mod exception;
mod objective;
mod proposed;
mod retry;
mod shape;
mod shortlist;
mod trial;

use alloc::sync::Arc;
use alloc::vec::Vec;

use bumpalo::Bump;

pub use confidence::Doubt;
pub(crate) use confidence::Familiar;
pub use objective::Objective;
use retry::Searches;
use shape::Classes;
pub(crate) use shape::Shape;
pub(crate) use trial::Trial;

use crate::budget::{Budget, Limits, Progress, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{AnyLanguage, Cells, Task, either};
use crate::guide::GuideMode;
use crate::order::Ordered;
use crate::search::{Candidate, SearchOptions};
use crate::space::{Evidence, Layout, Policy, Program, Table, weigh};
use crate::term::Terms;

/// The most candidates that are run and weighed.
const MAX_CANDIDATES: usize = 256;

/// Steps allowed for running the candidates of a search that spent the whole budget.
const GRACE: usize = 200_000;

/// What any run holds in pieces too small to charge one by one.
const OVERHEAD: usize = 64 << 10;
/// About what a compiled program holds.
const BYTES_PER_SYMBOL: usize = 128;

/// The steps that running the candidates of a task with many examples should take.
const TABLE_STEPS: usize = 400_000;
/// Up to this many examples, a candidate costs too little to be worth leaving out.
const FEW_EXAMPLES: usize = 8;

/// How a session learns.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How much one run may spend.
    pub limits: Limits,
    /// How to search.
    pub search: SearchOptions,
    /// What it costs a program to miss an example.
    pub objective: Objective,
    /// How questions are chosen.
    pub policy: Policy,
}

/// What a run leaves.
#[derive(Debug)]
pub(crate) struct Lesson {
    /// The outputs of `programs` on the task's rows.
    pub(crate) table: Table,
    /// The candidates with their costs, cheapest first.
    pub(crate) programs: Vec<(Program, f32)>,
    pub(crate) hypotheses: Vec<Hypothesis>,
    pub(crate) stop: Stop,
    pub(crate) spent: Progress,
}

/// The programs that behave alike on the task's rows.
#[derive(Debug)]
pub(crate) struct Hypothesis {
    /// The cheapest of them.
    pub(crate) program: Program,
    /// The negative log of their summed prior weight.
    pub(crate) cost: f32,
    /// The examples that they miss, as indices into the task's examples.
    pub(crate) misses: Vec<usize>,
    /// What those misses add to the cost: infinity if the objective rules the hypothesis out.
    pub(crate) loss: f32,
}

impl Hypothesis {
    /// Its cost and its loss.
    pub(crate) fn total(&self) -> f32 {
        self.cost + self.loss
    }
}

pub(crate) fn learn(
    language: &AnyLanguage,
    task: Task<'_>,
    options: &Options,
    budget: &mut Budget<'_>,
) -> Result<Lesson, Error> {
    _ = budget.charge_bytes(OVERHEAD.min(budget.bytes_left() / 2));
    let mut terms = Terms::default();
    let heeded = options.search.guide.mode != GuideMode::None;
    let task = if heeded { task } else { Task { proposals: &[], fragments: &[], ..task } };
    let fitting = proposed::Fitting::find(&*language.0, task, &mut terms, budget);
    let mut searches = Searches::first(language, task, options, terms, budget)?;
    fitting.join(&*language.0, task, &searches.terms, &mut searches.found.candidates);
    searches.conclude(budget)
}

impl Lesson {
    fn of(searches: &Searches<'_>, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let Searches { task, found, .. } = searches;
        let mut candidates = found.candidates.clone();
        let by_cost = |a: &Candidate, b: &Candidate| a.cost.total_cmp(&b.cost);
        candidates.order_by(by_cost);
        let bytes = task.rows.rows().flat_map(|row| row.cells()).map(|cell| cell.text.len());
        let reading = 8 * task.rows.len() + bytes.sum::<usize>() / 8;
        let has_few = task.examples.len() <= FEW_EXAMPLES;
        let affordable = (TABLE_STEPS / reading.max(1)).clamp(2, MAX_CANDIDATES);
        let most = if has_few { MAX_CANDIDATES } else { affordable };
        if candidates.len() > most {
            candidates =
                budget.unlimited(|it| shortlist::shortlist(searches, &candidates, most, it));
            candidates.order_by(by_cost);
        }
        let run = |budget: &mut Budget| {
            budget.transient(|it| Self::run(searches, &candidates, reading, it))
        };
        // Weighing only a few of the candidates would make suspects of examples that are right.
        if has_few { run(budget) } else { budget.unlimited(run) }
    }

    /// Runs the candidates on the task's rows, which take `reading` steps to read.
    fn run(
        searches: &Searches<'_>,
        candidates: &[Candidate],
        reading: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let &Searches { language, task, options, ref terms, ref found } = searches;
        let (layout, mut stop) = (Arc::new(Layout::of(language, task)), found.stop);
        let (mut programs, mut outputs) = (Vec::new(), Cells::default());
        let (mut scratch, mut overdrawn, rows) = (Bump::new(), 0, task.rows.len());
        for candidate in candidates {
            let program = match Program::compile(layout.clone(), terms.clone(), candidate.program) {
                Err(error) if error.kind() != ErrorKind::OutOfMemory => continue,
                compiled => compiled?,
            };
            let before = outputs.buffers().0.len();
            task.rows.rows().try_for_each(|row| program.run(row, &mut scratch, &mut outputs))?;
            let bytes = outputs.buffers().0.len() - before + 8 * rows;
            // The text is held in a vector that doubles, and once more in the table.
            let held = 3 * bytes + BYTES_PER_SYMBOL * program.size();
            programs.push((program, candidate.cost));
            let steps = reading + bytes / 8;
            if let Err(reason) = budget.charge_bytes(held).and(budget.charge(steps)) {
                // A result that a cancel or the memory cut short must say so, or it is remembered.
                let is_news = stop == Stop::Finished || reason != Stop::Steps;
                stop = if is_news && stop != Stop::Cancelled { reason } else { stop };
                overdrawn += steps;
                if overdrawn > GRACE || reason == Stop::Bytes {
                    break;
                }
            }
        }
        let column = outputs.column();
        let table = Table::read(programs.len(), rows, |at, row| column.get(at * rows + row))?;
        let mut hypotheses = merge(&table, &programs, task);
        options.objective.charge(&mut hypotheses, &table, task.examples);
        if let Some(best) = best_of(&hypotheses).filter(|_| options.objective == Objective::Slips) {
            exception::prefer_slip(&mut hypotheses, best, &table, task);
        }
        Ok(Self { table, programs, hypotheses, stop, spent: budget.spent() })
    }

    fn best(&self) -> Option<&Hypothesis> {
        self.hypotheses.get(best_of(&self.hypotheses)?)
    }

    /// Each hypothesis's share of the weight, given more evidence on some rows. All are 0 if every
    /// one is ruled out.
    pub(crate) fn weights<'a>(
        &self,
        evidence: impl Iterator<Item = (usize, &'a Evidence)>,
        policy: Policy,
    ) -> Vec<f32> {
        let costs = self.hypotheses.iter().map(Hypothesis::total).collect();
        weigh(&self.table, costs, evidence, policy)
    }
}

/// The first hypothesis of least cost and loss, unless all are ruled out.
fn best_of(hypotheses: &[Hypothesis]) -> Option<usize> {
    let allowed = (0..hypotheses.len()).filter(|&at| hypotheses[at].loss.is_finite());
    allowed.min_by(|&a, &b| hypotheses[a].total().total_cmp(&hypotheses[b].total()))
}

fn merge(table: &Table, programs: &[(Program, f32)], task: Task<'_>) -> Vec<Hypothesis> {
    let mut hypotheses = Vec::<Hypothesis>::with_capacity(table.hypotheses());
    for (index, (program, cost)) in programs.iter().enumerate() {
        let at = table.hypothesis_of(index);
        if let Some(known) = hypotheses.get_mut(at) {
            known.cost = either(known.cost, *cost);
            continue;
        }
        let missed = |&example: &usize| {
            let example = &task.examples[example];
            !table.output(at, example.row).has_same_value(example.output)
        };
        let misses = (0..task.examples.len()).filter(missed).collect();
        hypotheses.push(Hypothesis { program: program.clone(), cost: *cost, misses, loss: 0.0 });
    }
    hypotheses
}
