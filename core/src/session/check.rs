//! Applying with the rivals alongside, which extends the doubts from the sample to every row.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::learned::{Learned, Snapshot};
use super::pace::Pace;
use crate::error::Error;
use crate::grammar::{Batch, Cell, Cells, Row};
use crate::learn::{Doubt, Shape};
use crate::map::Set;
use crate::order::Ordered;
use crate::space::{Choice, Program};

/// Rivals with less of the weight than this are not run.
const NEGLIGIBLE: f32 = 0.005;
/// What a rival with this much of the weight does on a row is worth learning from.
const SERIOUS: f32 = 0.1;
const MAX_RIVALS: usize = 16;
/// The most rows that one batch puts forward for the sample.
const MAX_ROWS_TO_KEEP: usize = 8;

/// The cells of a batch, and how far each can be trusted. Rows are counted within the batch.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    cells: Cells,
    confidences: Vec<f32>,
    doubts: Vec<Option<Doubt>>,
    rows_to_keep: Vec<usize>,
}

impl Checked {
    /// One cell for each row: an example as it was typed, or the program's output, which is an
    /// error cell where it does not apply.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// For each cell, the chance that it is right, from 0 to 1. An example has 1.
    pub fn confidences(&self) -> &[f32] {
        &self.confidences
    }

    /// For each cell, why it should be marked, if it should.
    pub fn doubts(&self) -> &[Option<Doubt>] {
        &self.doubts
    }

    /// The rows whose cells should be marked.
    pub fn unsure(&self) -> impl Iterator<Item = usize> {
        self.doubts.iter().enumerate().filter_map(|(row, doubt)| doubt.map(|_| row))
    }

    /// A few rows of kinds that the sample lacks. Pass each to
    /// [`Session::keep_row`](super::Session::keep_row) and learn again: they may settle a choice
    /// between programs, and they can be asked about.
    pub fn rows_to_keep(&self) -> &[usize] {
        &self.rows_to_keep
    }

    /// Empties it, with room for so many rows.
    fn clear(&mut self, rows: usize) -> Result<(), Error> {
        self.cells.clear();
        self.confidences.clear();
        self.doubts.clear();
        self.rows_to_keep.clear();
        self.confidences.try_reserve(rows)?;
        Ok(self.doubts.try_reserve(rows)?)
    }

    fn push_known(&mut self, cell: Cell<'_>) -> Result<(), Error> {
        self.confidences.push(1.0);
        self.doubts.push(None);
        self.cells.push(cell)
    }

    fn pad(&mut self, rows: usize) -> Result<(), Error> {
        self.confidences.resize(rows, 0.0);
        self.doubts.resize(rows, Some(Doubt::Cancelled));
        self.cells.pad_with_errors(rows)
    }
}

impl Learned {
    /// Replaces `checked` with the cells of `rows` and the doubts about them. The rows need not
    /// have been seen before. Passing the same `checked` for every batch reuses its memory.
    pub fn check(&self, rows: &Batch<'_>, checked: &mut Checked) -> Result<(), Error> {
        self.check_at(rows, checked, &mut Pace::new(None))
    }

    pub(super) fn check_at(
        &self,
        rows: &Batch<'_>,
        checked: &mut Checked,
        pace: &mut Pace<'_>,
    ) -> Result<(), Error> {
        let program = self.program()?;
        let contenders = self.0.contenders();
        // The examples are recognised by all their cells, and not only those that are read.
        rows.require_columns(program.layout.width)?;
        checked.clear(rows.len())?;
        let mut checker = Checker::new(&self.0);
        let mut goes_on = pace.pass(contenders.len() + 1);
        for (index, row) in rows.rows().take_while(|&row| goes_on(row)).enumerate() {
            let known = self.0.typed(row).or(program.layout.skips(row).then(Cell::default));
            if let Some(cell) = known {
                checked.push_known(cell)?;
                continue;
            }
            let Checked { cells, confidences, doubts, rows_to_keep } = checked;
            let (confidence, finding) = checker.check(row, cells)?;
            confidences.push(confidence);
            doubts.push(finding.doubt);
            if rows_to_keep.len() < MAX_ROWS_TO_KEEP && checker.is_news(row, finding)? {
                rows_to_keep.push(index);
            }
        }
        self.give_up(rows, checked)
    }

    /// Adds the rows that a cancel left unchecked, of which only the examples have a value.
    fn give_up(&self, rows: &Batch<'_>, checked: &mut Checked) -> Result<(), Error> {
        let last_id = self.0.examples.last().map_or(0, |&(id, _)| id);
        let rest = (checked.cells.len()..rows.len()).filter(|&at| rows.row(at).id() <= last_id);
        for (index, cell) in rest.filter_map(|at| Some((at, self.0.typed(rows.row(at))?))) {
            checked.pad(index)?;
            checked.push_known(cell)?;
        }
        checked.pad(rows.len())
    }

    /// The values that the program and its rivals give on any row, heaviest first.
    pub fn alternatives(&self, row: Row<'_>) -> Result<Vec<Choice>, Error> {
        let (mut scratch, mut outputs) = (Bump::new(), Cells::default());
        let mut choices = Vec::<Choice>::new();
        for (index, (program, weight)) in self.0.contenders().iter().enumerate() {
            program.run(row, &mut scratch, &mut outputs)?;
            let output = outputs.get(index);
            if output.value().is_none() {
                continue;
            }
            match choices.iter_mut().find(|choice| choice.value().has_same_value(output)) {
                Some(choice) => choice.weight += weight,
                None => choices.push(Choice::new(output, *weight, Some(program.clone()))),
            }
        }
        choices.order_by(|a, b| b.weight.total_cmp(&a.weight));
        if let Some((program, _)) = self.0.programs.first() {
            Choice::distinguish_texts(&mut choices, program.language());
        }
        Ok(choices)
    }
}

/// What is notable about a row. One row for each finding is enough for the sample.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Finding {
    doubt: Option<Doubt>,
    /// A bit for each serious rival that gives another value, and for each that gives none.
    differing: u32,
    failing: u32,
    /// Given only if the row itself is the cause of the doubt.
    outline: Option<Shape>,
}

/// The scratch space of one pass.
struct Checker<'a> {
    snapshot: &'a Snapshot,
    contenders: &'a [(Program, f32)],
    /// Theirs: the programs that are not run neither agree nor differ.
    total_weight: f32,
    scratch: Bump,
    rival_output: Cells,
    /// The findings in the sample and on the rows put forward, once they are needed.
    seen: Option<Set<Finding>>,
}

impl<'a> Checker<'a> {
    fn new(snapshot: &'a Snapshot) -> Self {
        let (contenders, rival_output) = (snapshot.contenders(), Cells::default());
        let total_weight = contenders.iter().map(|(_, weight)| weight).sum();
        Self { snapshot, contenders, total_weight, scratch: Bump::new(), rival_output, seen: None }
    }

    /// Adds the program's output to `cells`, and gives the confidence in it.
    fn check(&mut self, row: Row<'_>, cells: &mut Cells) -> Result<(f32, Finding), Error> {
        self.contenders[0].0.run(row, &mut self.scratch, cells)?;
        let (output, mut share) = (cells.get(cells.len() - 1), 1.0);
        let mut finding = Finding::default();
        for (bit, (rival, weight)) in self.contenders[1..].iter().enumerate() {
            self.rival_output.clear();
            rival.run(row, &mut self.scratch, &mut self.rival_output)?;
            let rival_output = self.rival_output.get(0);
            if !rival_output.has_same_value(output) {
                share -= weight / self.total_weight;
                let set = if rival_output.value().is_some() {
                    &mut finding.differing
                } else {
                    &mut finding.failing
                };
                *set |= u32::from(*weight >= SERIOUS) << bit;
            }
        }
        let (confidence, doubt) = self.snapshot.familiar.assess(row, output, share);
        let is_odd = matches!(doubt, Some(Doubt::NoValue | Doubt::Unusual));
        let outline = is_odd.then(|| Shape::outline(row.cells()));
        Ok((confidence, Finding { doubt, outline, ..finding }))
    }

    fn is_news(&mut self, row: Row<'_>, finding: Finding) -> Result<bool, Error> {
        if finding == Finding::default() {
            return Ok(false);
        }
        if let Some(seen) = &mut self.seen {
            return Ok(seen.insert(finding));
        }
        let sample = &self.snapshot.study.material.records;
        if sample.rows.iter().any(|record| record.is(row)) {
            return Ok(false);
        }
        let (sample, mut cells) = (sample.batch()?, Cells::default());
        let snapshot = self.snapshot;
        let open = sample.rows().filter(|&row| snapshot.typed(row).is_none());
        let findings = open.map(|row| Ok(self.check(row, &mut cells)?.1));
        let seen = findings.collect::<Result<_, Error>>()?;
        Ok(self.seen.insert(seen).insert(finding))
    }
}

impl Snapshot {
    /// The program, and the rivals that are worth running.
    fn contenders(&self) -> &[(Program, f32)] {
        let rivals = self.programs.iter().skip(1).take(MAX_RIVALS);
        let rivals = rivals.take_while(|&&(_, weight)| weight >= NEGLIGIBLE).count();
        self.programs.get(..=rivals).unwrap_or_default()
    }

    /// The example for `row`, if it has one.
    fn typed(&self, row: Row<'_>) -> Option<Cell<'_>> {
        let at = self.examples.binary_search_by_key(&row.id(), |&(id, _)| id).ok()?;
        let (_, typed) = &self.study.material.examples[self.examples[at].1];
        typed.record.is(row).then(|| typed.output.value())
    }
}
