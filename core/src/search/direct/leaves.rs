//! Programs without branches, for all the examples or for some of them.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::branches::Plan;
use crate::budget::{Budget, Stop};
use crate::grammar::{Pieces, RowSet, Task};
use crate::map::Set;
use crate::order::Ordered;
use crate::search::concat::{self, Goal, Path};

/// How many subsets of the examples are tried: all there are of five.
const SUBSETS: usize = 40;
const PATHS_PER_SUBSET: usize = 8;
const STATES_PER_LEVEL: usize = 16;
/// What a near miss costs for giving one value on every row. As a branch it costs nothing.
const IGNORES_INPUTS: f32 = 8.0;

pub(super) struct Leaf {
    pub(super) path: Path,
    /// The examples that it gets right.
    pub(super) fits: RowSet,
    pub(super) applies: RowSet,
    pub(super) is_constant: bool,
}

pub(super) struct Leaves<'a> {
    /// The output of each row that is an example.
    outputs: Vec<&'a str>,
    /// The most that a program may cost.
    most: f32,
    rows: RowSet,
    pub(super) examples: RowSet,
    /// The other rows, but for blank ones, which say nothing about a program.
    pub(super) evidence: RowSet,
    /// Cheapest first.
    pub(super) found: Vec<Leaf>,
}

impl<'a> Leaves<'a> {
    pub(super) fn new(task: Task<'_>, pieces: &dyn Pieces<'a>) -> Self {
        let outputs: Vec<_> =
            (0..task.rows.len()).map(|row| pieces.get_expected_text(row)).collect();
        let most = pieces.prices().most;
        let (rows, examples) = ((0..outputs.len()).collect(), task.example_rows());
        Self { outputs, most, rows, examples, evidence: task.evidence_rows(), found: Vec::new() }
    }

    pub(super) fn fit_all(
        &self,
        pieces: &mut dyn Pieces,
        count: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Plan>, Stop> {
        Ok(self.paths(pieces, self.examples, count, budget)?.iter().map(Plan::from).collect())
    }

    /// Tries subsets of the examples for as long as a share of the budget lasts.
    pub(super) fn fit_subsets(
        &mut self,
        pieces: &mut dyn Pieces,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let grown =
            budget.within(budget.steps_left() / 4, |budget| self.grow_subsets(pieces, budget));
        self.found.order_by(|a, b| a.path.cost.total_cmp(&b.path.cost));
        let mut seen = Set::new();
        self.found.retain(|leaf| seen.insert(leaf.path.print));
        grown.or_else(|stop| if stop == Stop::Steps { Ok(()) } else { Err(stop) })
    }

    /// Starts from each example alone, and tries to fit one more than the best program does.
    fn grow_subsets(&mut self, pieces: &mut dyn Pieces, budget: &mut Budget) -> Result<(), Stop> {
        let alone = |row| RowSet::from_iter([row]);
        let mut waiting: VecDeque<_> = self.examples.iter().map(alone).collect();
        let (mut tried, mut hopeless) = (alloc::vec![self.examples], Vec::new());
        while let Some(subset) = waiting.pop_front().filter(|_| tried.len() <= SUBSETS) {
            let fitted = self.found.iter().filter(|leaf| leaf.fits.includes(subset)).count();
            let is_known = self.examples.len() > 5 && fitted >= PATHS_PER_SUBSET / 2;
            if is_known || tried.contains(&subset) || hopeless.iter().any(|&it| subset.includes(it))
            {
                continue;
            }
            tried.push(subset);
            let first = self.found.len();
            for path in self.paths(pieces, subset, PATHS_PER_SUBSET, budget)? {
                budget.charge(self.rows.len() * path.parts.len())?;
                self.found.push(self.leaf(pieces, path));
            }
            let Some(best) = self.found.get(first) else {
                hopeless.push(subset);
                continue;
            };
            waiting.extend((self.examples - best.fits).iter().map(|row| best.fits | alone(row)));
        }
        Ok(())
    }

    /// The programs that miss some examples, but not most: those that miss fewest first.
    pub(super) fn near_misses(&self, count: usize) -> Vec<Plan> {
        let all = self.examples.len();
        let mut near: Vec<_> = self
            .found
            .iter()
            .filter(|leaf| (all.div_ceil(2)..all).contains(&leaf.fits.len()))
            .collect();
        near.order_by_key(|leaf| all - leaf.fits.len());
        let plan = |leaf: &&Leaf| {
            let cost = leaf.path.cost + if leaf.is_constant { IGNORES_INPUTS } else { 0.0 };
            Plan { cost, ..Plan::from(&leaf.path) }
        };
        near.iter().take(count).map(plan).collect()
    }

    fn paths(
        &self,
        pieces: &mut dyn Pieces,
        subset: RowSet,
        paths: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Path>, Stop> {
        pieces.aim(subset, budget)?;
        let examples: Vec<_> = subset.iter().map(|row| (row, self.outputs[row])).collect();
        // A branch is judged by what it does on every row, its own examples too.
        let told_apart =
            if subset == self.examples { self.evidence } else { self.evidence | self.examples };
        let other_rows: Vec<_> = told_apart.iter().collect();
        let goal = Goal {
            examples: &examples,
            other_rows: &other_rows,
            paths,
            width: STATES_PER_LEVEL,
            most: self.most,
        };
        concat::best_paths(pieces, &goal, budget)
    }

    fn leaf(&self, pieces: &dyn Pieces, path: Path) -> Leaf {
        let values = |row| path.parts.iter().map(move |&part| pieces.value(part, row));
        let rest =
            |row| values(row).try_fold(self.outputs[row], |rest: &str, it| rest.strip_prefix(it?));
        let fits = self.examples.filter(|row| rest(row) == Some(""));
        let applies = self.rows.filter(|row| values(row).all(|value| value.is_some()));
        let is_constant = self.rows.iter().all(|row| values(row).eq(values(0)));
        Leaf { path, fits, applies, is_constant }
    }
}
