//! Synthesis by items, for a language whose programs edit their input.
//!
//! As in HySynth, a change is judged on each item alone, a few changes `cover` the errors, and each
//! gets one of the `filters` that tell its items from the rest. A stage that leaves errors is run,
//! and the next starts from what it made, under every view again. Rounds repeat this with growing
//! effort, so that an easy task never pays for a hard one.

mod cover;
mod filters;
mod price;

use alloc::vec::Vec;

use super::coverage::Coverage;
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Allowance, Cost, Editor, Logic, Progress, Stage, UNDEFINED, Word, nats};
use crate::guide::Guide;
use crate::order::Ordered;
use cover::Cover;
use filters::{Filters, count};
use price::Prices;

/// How many examples are edited at first, and how many rows without one join them.
const FIRST_KEYS: usize = 6;
const OTHER_ROWS: usize = 4;

/// Programs dearer than the best by this much are its rivals.
const RIVAL_MARGIN: Cost = 12;
const MOST_FITS: usize = 48;

/// No program costs more. One that does has learnt its examples by heart.
const MAX_COST: Cost = 640;

/// The least that an edit costs.
const LEAST_EDIT: Cost = 16;

/// A program of this cost ends the search after the first stage of the first round. Each further
/// stage that is searched adds to it.
const CONVINCING: Cost = 64;
const PATIENCE: Cost = 32;

const ROUNDS: u32 = 5;

/// How hard a round tries.
#[derive(Clone, Copy)]
struct Effort {
    stages: usize,
    /// The steps for one split.
    split: u64,
    /// How many programs go on to the next stage, and how many drafts to the next edit.
    programs: usize,
    drafts: usize,
    /// For how many changes a draft looks for filters, and the width of that search.
    changes: usize,
    filters: usize,
    /// By how many nats the outlook of a draft may be worse than that of a shorter one.
    slack: f32,
}

impl Effort {
    fn of(round: u32) -> Self {
        let step = round as usize;
        Self {
            stages: 2 + step.min(2),
            split: 300_000 << (2 * round),
            programs: 1 << round,
            drafts: 1 << round,
            changes: 16 << (2 * round),
            filters: 2 + 2 * step,
            slack: 4.0 + 6.0 * round as f32,
        }
    }
}

/// How unfinished programs are compared.
#[derive(Clone, Copy)]
struct Gauge {
    /// How many places of the inputs are wrong.
    errors: u32,
    /// No program of interest costs more.
    ceiling: Cost,
}

impl Gauge {
    /// In nats, a guess at what a program will cost once it has put its wrong places right.
    fn outlook(self, cost: Cost, wrong: u32) -> f32 {
        let share = wrong as f32 / self.errors.max(1) as f32;
        nats(cost) + 40.0 * (share + libm::sqrtf(share))
    }

    fn note_fit(&mut self, cost: Cost) {
        self.ceiling = self.ceiling.min(cost + RIVAL_MARGIN);
    }

    fn has_room(self, cost: Cost) -> bool {
        cost + LEAST_EDIT <= self.ceiling
    }
}

/// The first stages of a program.
#[derive(Clone, Default)]
struct Start {
    stages: Vec<Stage>,
    cost: Cost,
    wrong: u32,
}

pub(super) struct Edits<'a, 'm> {
    machine: &'a mut Machine<'m>,
    coverage: &'a mut Coverage,
    /// The rows that are edited, and the outputs of the first few.
    rows: Vec<usize>,
    outputs: Vec<Word>,
    gauge: Gauge,
    /// An example that is not edited, and refutes a program that fits those that are.
    missed: Option<usize>,
    /// What to say if the rounds run out.
    ending: Result<(), Stop>,
}

impl<'a, 'm> Edits<'a, 'm> {
    /// `None` unless the domain has an editor.
    pub(super) fn new(
        machine: &'a mut Machine<'m>,
        coverage: &'a mut Coverage,
        others: &[usize],
    ) -> Option<Self> {
        let editor = machine.domain.editor()?;
        let keys = coverage.rows.len().min(FIRST_KEYS);
        let others = others.iter().filter(|&&row| editor.input(row) != UNDEFINED).take(OTHER_ROWS);
        let rows = coverage.rows[..keys].iter().chain(others).copied().collect();
        let (outputs, gauge) =
            (coverage.outputs[..keys].into(), Gauge { errors: 0, ceiling: MAX_COST });
        Some(Self { machine, coverage, rows, outputs, gauge, missed: None, ending: Ok(()) })
    }

    fn editor(&mut self) -> &mut dyn Editor {
        self.machine.domain.editor().expect("it had one at the start")
    }

    pub(super) fn run(
        &mut self,
        guide: Option<&dyn Guide>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let grammar = self.machine.grammar;
        let prices = Prices::new(grammar, guide);
        let logic = self.editor().stock(grammar, &|tree| prices.of(tree), budget)?;
        self.offer(&Start::default(), budget)?;
        let (mut round, mut convincing) = (0, CONVINCING);
        'rounds: while round < ROUNDS {
            let (effort, mut starts) = (Effort::of(round), alloc::vec![Start::default()]);
            (self.missed, self.gauge.errors) = (None, 0);
            for _ in 0..effort.stages {
                starts = self.stage(&starts, logic, effort, budget)?;
                if self.coverage.least_cost().is_some_and(|cost| cost <= convincing) {
                    return Ok(());
                }
                if let Some(example) = self.missed {
                    self.rows.insert(self.outputs.len(), self.coverage.rows[example]);
                    self.outputs.push(self.coverage.outputs[example]);
                    continue 'rounds;
                }
                convincing += PATIENCE;
            }
            round += 1;
        }
        self.ending
    }

    /// Adds a stage to the best of `starts` that differ. Gives those that leave errors, best first.
    fn stage(
        &mut self,
        starts: &[Start],
        logic: Logic,
        effort: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Start>, Stop> {
        let (rows, outputs) = (self.rows.clone(), self.outputs.clone());
        let (mut seen, mut grown) = (Vec::new(), Vec::new());
        for start in starts {
            if seen.len() == effort.programs {
                break;
            }
            if !self.gauge.has_room(start.cost + LEAST_EDIT) {
                continue;
            }
            let values = self.values(start, &rows, budget)?;
            if values.contains(&UNDEFINED) || seen.contains(&values) {
                continue;
            }
            let progress = Progress { rows: &rows, values: &values, outputs: &outputs };
            for view in self.editor().views(progress, budget)? {
                let mut start = Start { cost: start.cost + view.cost, ..start.clone() };
                start.stages.push(Stage { view: view.tree, edits: Vec::new() });
                if !self.gauge.has_room(start.cost) {
                    break;
                }
                let fill = |budget: &mut Budget| self.fill(&start, progress, logic, effort, budget);
                let filled = match budget.transient(fill) {
                    // Another view may have fewer items.
                    Err(Stop::Bytes) => {
                        self.ending = Err(Stop::Bytes);
                        continue;
                    }
                    filled => filled?,
                };
                for start in filled {
                    if start.wrong == 0 {
                        self.offer(&start, budget)?;
                    } else {
                        budget.push(&mut grown, start)?;
                    }
                }
            }
            seen.push(values);
        }
        let outlook = |start: &Start| self.gauge.outlook(start.cost, start.wrong);
        grown.order_by(|a, b| outlook(a).total_cmp(&outlook(b)));
        Ok(grown)
    }

    /// The ways to give edits to the last stage, which has none.
    fn fill(
        &mut self,
        start: &Start,
        progress: Progress<'_>,
        logic: Logic,
        effort: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Start>, Stop> {
        let Some((Stage { view, .. }, earlier)) = start.stages.split_last() else {
            return Ok(Vec::new());
        };
        let allowance = Allowance { steps: effort.split, cost: self.gauge.ceiling - start.cost };
        let mut split = self.editor().split(progress, view, allowance, budget)?;
        if split.changes.is_empty() {
            return Ok(Vec::new());
        }
        self.gauge.errors = self.gauge.errors.max(count(&split.errors));
        let tests = core::mem::take(&mut split.tests);
        let filters = Filters::new(logic, tests, split.items(), budget)?;
        let (examples, gauge) = (progress.outputs.len(), self.gauge);
        let drafts =
            Cover { split: &split, filters, examples, gauge, effort }.drafts(start.cost, budget)?;
        let filled = drafts.into_iter().map(|draft| {
            let stage = Stage { view: view.clone(), edits: draft.edits };
            Start { stages: [earlier, &[stage]].concat(), cost: draft.cost, wrong: draft.wrong }
        });
        Ok(filled.collect())
    }

    fn values(
        &mut self,
        start: &Start,
        rows: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Word>, Stop> {
        let (tree, mut values) = (self.editor().program(&start.stages), alloc::vec![0; rows.len()]);
        self.machine.run(&tree, rows, &[], &mut values, budget).map(|()| values)
    }

    /// Runs a program on every example, and keeps it if it fits.
    fn offer(&mut self, start: &Start, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let tree = self.editor().program(&start.stages);
        let Self { machine, coverage, gauge, .. } = self;
        if start.cost > gauge.ceiling || coverage.fits.iter().any(|fit| fit.1 == tree) {
            return Ok(());
        }
        let values = coverage.values(&tree, machine, budget)?.to_vec();
        match values.iter().zip(&coverage.outputs).position(|(value, output)| value != output) {
            Some(example) if self.rows.contains(&coverage.rows[example]) => {}
            Some(example) => self.missed = self.missed.or(Some(example)),
            None => {
                let cost = start.cost + coverage.oddity(&tree, machine, budget)?;
                gauge.note_fit(cost);
                let fits = &mut coverage.fits;
                fits.insert(fits.partition_point(|fit| fit.0 <= cost), (cost, tree));
                fits.truncate(MOST_FITS);
            }
        }
        Ok(())
    }
}
