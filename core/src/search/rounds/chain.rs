//! A second search, that starts from where a first step leaves off.
//!
//! A program that reshapes its input and then works on the result names that result many times, so
//! a bank never gets to it. But if the step comes near the outputs, its values can stand in for the
//! inputs of a new task, and then the rest is a small program too. This is ExeDec's update of the
//! specification, made forwards.

use alloc::string::String;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::{Job, turn};
use crate::budget::{Budget, Stop};
use crate::grammar::{Batch, Cell, Cells, Cost, Task, Unbound, nats};
use crate::map::Map;
use crate::search::Candidate;
use crate::term::{Full, TermId, Terms, replace};

pub(super) struct Chain<'a> {
    pub(super) job: Job<'a>,
    pub(super) terms: &'a mut Terms,
    pub(super) found: Vec<Candidate>,
}

impl Chain<'_> {
    pub(super) fn least_cost(&self) -> Option<Cost> {
        self.found.iter().map(|it| (it.cost / nats(1)) as Cost).min()
    }

    /// Spends up to `effort` on programs that go on from `first`, which has this `cost`.
    pub(super) fn follow(
        &mut self,
        first: TermId,
        cost: Cost,
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let mut found = Vec::new();
        let search = |budget: &mut Budget<'_>| self.search_after(first, &mut found, budget);
        let searched = budget.transient(|budget| turn(effort, budget, search));
        let mut substitution = Map::new();
        substitution.insert(self.terms.symbol(&self.job.language.input_name(0))?, first);
        for rest in found {
            let program = Full::unless_too_deep(replace(self.terms, rest.program, &substitution))?;
            self.found
                .extend(program.map(|program| Candidate { program, cost: rest.cost + nats(cost) }));
        }
        // The first search holds its memory meanwhile, and may go on when there is none to spare.
        searched.map(drop).or_else(|stop| if stop == Stop::Bytes { Ok(()) } else { Err(stop) })
    }

    fn search_after(
        &mut self,
        first: TermId,
        found: &mut Vec<Candidate>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let Ok(runner) = self.job.language.compile(self.terms, first) else { return Ok(()) };
        let (mut inputs, mut scratch) = (Cells::default(), Bump::new());
        for row in self.job.task.rows.rows() {
            let mut text = String::new();
            scratch.reset();
            let ran = runner.run(row, &scratch, &mut text);
            budget.charge(8 * text.len()).and(budget.charge_bytes(2 * text.len()))?;
            inputs.push(ran.map_or(Cell::ERROR, |_| (&*text).into())).map_err(|_| Stop::Bytes)?;
        }
        let rows = &Batch::new(inputs.len(), [inputs.column()]).map_err(|_| Stop::Bytes)?;
        let task = Task { rows, proposals: &[], ..self.job.task };
        match self.job.language.enumerable(task, budget) {
            Ok(bound) => super::run(
                bound,
                None,
                Job { task, is_sequel: true, ..self.job },
                self.terms,
                budget,
                found,
            ),
            Err(Unbound::Stopped(stop)) => Err(stop),
            Err(Unbound::Refused(_)) => Ok(()),
        }
    }
}
