//! Pieces that are computed numbers and dates.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::super::program::{Node, Text};
use super::super::quantity::{self, Conventions, Fit, MAX_INPUTS, Source, Typing};
use super::super::weights::Weights;
use super::Effort;
use super::pool::Pool;
use super::sample::{Sample, Subject};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Cell, Kind, RowSet, Task};
use crate::map::Set;

pub(super) struct Quantities<'a> {
    finder: quantity::Finder<'a>,
    sources: Vec<Source<'a>>,
    /// The expression of each source.
    texts: Vec<Text>,
    asked: Set<(RowSet, usize)>,
}

impl<'a> Quantities<'a> {
    pub(super) fn new(
        task: Task<'a>,
        conventions: &'a Conventions,
        weights: Weights,
        typing: Option<&Typing>,
    ) -> Self {
        let finder = quantity::Finder::new(task, conventions, weights, typing);
        Self { finder, sources: Vec::new(), texts: Vec::new(), asked: Set::new() }
    }

    pub(super) fn add_columns(&mut self, sample: &Sample<'a>, columns: &[Subject<'a>]) {
        for (index, column) in columns.iter().enumerate() {
            let cells = sample.task.rows.rows().map(|row| row.cell(index));
            let cells = sample.scratch.alloc_slice_fill_iter(cells);
            self.sources.push(Source { cells, cost: column.cost, is_column: true });
            self.texts.push(sample.get_column(index));
        }
    }

    pub(super) fn add_parts(&mut self, sample: &Sample<'a>, parts: Vec<Subject<'a>>) {
        for Subject { text, values, cost } in parts {
            let cells = values.iter().map(|value| value.map_or(Cell::ERROR, Cell::from));
            let cells = sample.scratch.alloc_slice_fill_iter(cells);
            self.sources.push(Source { cells, cost, is_column: false });
            self.texts.push(text);
        }
    }

    /// Offers the quantities that fit `examples`, if they have not been looked for.
    pub(super) fn find(
        &mut self,
        sample: &Sample<'a>,
        examples: RowSet,
        effort: Effort,
        pool: &mut Pool<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let examples = examples & sample.shown;
        // Whatever fits a middling subset fits one example, and has mostly been found there.
        let most_effort = match (examples.len(), (sample.shown - examples).len()) {
            (0, _) => return Ok(()),
            (_, 0) => effort,
            (_, 1) => effort.min(Effort::Look),
            (1, _) => Effort::Glance,
            _ => return Ok(()),
        };
        let outputs: Vec<_> = examples.iter().map(|row| (row, sample.outputs[row])).gather();
        for level in 0..=most_effort as usize {
            if !self.asked.insert((examples, level)) {
                continue;
            }
            for fit in self.finder.find(&self.sources, &outputs, level, budget)? {
                let Subject { text, values, cost } = self.subject(sample, fit, budget)?;
                let fits =
                    |row: usize| values[row].is_some_and(|it| sample.outputs[row].contains(it));
                if examples == sample.shown || !sample.shown.iter().all(fits) {
                    let misfit = super::misfit::Misfit::of_computed(sample, values);
                    pool.add(sample, Subject { text, values, cost }, Some(misfit), budget)?;
                }
            }
        }
        Ok(())
    }

    /// Numbers that the rows imply, such as the weekday of a date, for conditions to compare.
    pub(super) fn aspects(
        &mut self,
        sample: &Sample<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Subject<'a>>, Stop> {
        let outputs: Vec<_> = sample.shown.iter().map(|row| (row, sample.outputs[row])).gather();
        let fits = self.finder.aspects(&self.sources, &outputs, budget)?;
        fits.into_iter().map(|fit| self.subject(sample, fit, budget)).gather()
    }

    fn subject(
        &self,
        sample: &Sample<'a>,
        fit: Fit,
        budget: &mut Budget<'_>,
    ) -> Result<Subject<'a>, Stop> {
        let Fit { quantity, inputs, cost } = fit;
        let values = sample.values(|row| {
            let cells = inputs.iter().map(|&input| self.sources[input].cells[row]);
            let cells: ArrayVec<_, MAX_INPUTS> = cells.collect();
            cells.iter().for_each(|cell| sample.note_steps(cell.text.len()));
            let context = sample.context(row);
            cells.iter().all(|cell| cell.kind != Kind::Error).then_some(())?;
            let write = |out: &mut _| quantity.write(&cells, context.row.position(), out);
            sample.with_buffer(|buffer| context.written(buffer, write))
        });
        sample.pay(20 * sample.rows(), budget)?;
        let inputs = inputs.iter().map(|&input| self.texts[input].clone()).gather();
        Ok(Subject { text: Node::Quantity(inputs, quantity).into(), values, cost })
    }
}
