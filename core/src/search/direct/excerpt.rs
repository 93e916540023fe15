//! A few of the rows and examples of a task that has too many to search on.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::Candidate;
use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{
    Batch, Cell, Cells, Example, Kind, Language, RowSet, Task, Unbound, edit_distance_up_to,
};
use crate::order::Ordered;
use crate::search::evenly;
use crate::term::Terms;

/// How many examples the first search sees, and how many the last one may.
const FIRST_EXAMPLES: usize = 8;
const MOST_EXAMPLES: usize = 48;
/// After so many searches that explain no more examples, the rest are taken for slips. Those that
/// are one edit from a program are taken so after the first.
const PATIENCE: usize = 2;
/// About how much text the rows without an example may hold.
const EVIDENCE_BYTES: usize = 32 << 10;

pub(super) struct Excerpt<'a> {
    task: Task<'a>,
    /// Indices into the task's examples.
    chosen: Vec<usize>,
    /// Of any candidate so far, and how many searches have failed to lower that.
    fewest_misses: usize,
    fruitless: usize,
}

impl<'a> Excerpt<'a> {
    pub(super) fn is_needless(task: Task<'_>) -> bool {
        task.examples.len() <= FIRST_EXAMPLES
            && task.rows.len() <= RowSet::CAPACITY.min(task.examples.len() + other_rows(task))
    }

    pub(super) fn new(task: Task<'a>) -> Self {
        let chosen = evenly(&Vec::from_iter(0..task.examples.len()), FIRST_EXAMPLES);
        Self { task, chosen, fewest_misses: usize::MAX, fruitless: 0 }
    }

    pub(super) fn with_task<T>(&self, work: impl FnOnce(Task<'_>) -> T) -> Result<T, Error> {
        let chosen = self.chosen.iter().map(|&index| self.task.examples[index]);
        let mut rows: Vec<usize> = chosen.clone().map(|example| example.row).collect();
        let others: Vec<_> = (0..self.task.rows.len()).filter(|row| !rows.contains(row)).collect();
        rows.extend(evenly(&others, (RowSet::CAPACITY - rows.len()).min(other_rows(self.task))));

        let rows = rows.iter().map(|&row| self.task.rows.row(row));
        let column = |column| Cells::collect(rows.clone().map(|row| row.cell(column)));
        let columns: Vec<_> = (0..self.task.rows.width()).map(column).collect::<Result<_, _>>()?;
        let positions: Vec<_> = rows.map(|row| row.position()).collect();
        let batch = Batch::new(positions.len(), columns.iter().map(Cells::column))?;
        let examples: Vec<_> = chosen.enumerate().map(|(row, it)| Example { row, ..it }).collect();
        Ok(work(Task {
            rows: &batch.with_positions(&positions)?,
            examples: &examples,
            ..self.task
        }))
    }

    /// Adds examples that even the most faithful of the candidates misses, and says if it did.
    pub(super) fn grow(
        &mut self,
        language: &dyn Language,
        terms: &Terms,
        candidates: &[Candidate],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Unbound> {
        let (mut fewest, mut unlike_slips) = (None::<Vec<usize>>, Vec::new());
        let (mut scratch, mut output) = (Bump::new(), alloc::string::String::new());
        let fills_blank_rows = self.task.fills_blank_rows(language);
        for candidate in candidates {
            let Ok(runner) = language.compile(terms, candidate.program) else { continue };
            let most = fewest.as_ref().map_or(usize::MAX, Vec::len);
            // What one candidate misses, the next is likely to, so that is tried first.
            let hard = fewest.as_deref().unwrap_or_default();
            let rest = (0..self.task.examples.len()).filter(|it| hard.binary_search(it).is_err());
            let (mut missed, mut far) = (Vec::new(), Vec::new());
            for index in hard.iter().copied().chain(rest) {
                let example = &self.task.examples[index];
                scratch.reset();
                output.clear();
                let row = self.task.rows.row(example.row);
                let is_skipped = !fills_blank_rows && row.is_blank(self.task.rows.width());
                let result = if is_skipped {
                    Some((Kind::Blank, 0.0))
                } else {
                    runner.run(row, &scratch, &mut output)
                };
                let ran = result.is_some();
                if !Cell::from_result(result, &output).has_same_value(example.output) {
                    missed.push(index);
                    let edits = ran.then(|| edit_distance_up_to(2, &output, example.output.text));
                    far.extend((example.confirmed || edits != Some(1)).then_some(index));
                }
                budget.charge(16 + row.cells().map(|cell| cell.text.len()).sum::<usize>() / 8)?;
                if missed.len() == most {
                    break;
                }
            }
            if missed.is_empty() {
                return Ok(false);
            }
            if missed.len() < most {
                missed.order();
                (fewest, unlike_slips) = (Some(missed), far);
            }
        }
        let mut unseen = fewest.unwrap_or_default();
        self.fruitless += usize::from(unseen.len() >= self.fewest_misses);
        self.fewest_misses = self.fewest_misses.min(unseen.len());
        match self.fruitless {
            0 => {}
            PATIENCE.. => return Ok(false),
            _ => unseen = unlike_slips,
        }
        unseen.retain(|index| !self.chosen.contains(index));
        let added = evenly(&unseen, (self.chosen.len() / 2).min(MOST_EXAMPLES - self.chosen.len()));
        self.chosen.extend(&added);
        Ok(!added.is_empty())
    }
}

/// How many rows without an example a search can afford.
fn other_rows(task: Task<'_>) -> usize {
    let bytes: usize = task.rows.rows().flat_map(|row| row.cells()).map(|it| it.text.len()).sum();
    (EVIDENCE_BYTES / (1 + bytes / task.rows.len().max(1))).clamp(2, RowSet::CAPACITY)
}
