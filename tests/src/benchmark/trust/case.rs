//! A task split into examples and held-out rows, and the accuracy of each way of filling it.

use likewise::{
    Audit, AuditOptions, AuditSearch, Cells, EditKind, Finding, Grouping, Objective, Program,
    Session, Vote, VoteOptions,
};

use crate::{Example, Likewise, Result, Task};

#[derive(Clone)]
pub(super) struct Case {
    pub(super) task: Task,
    /// How many of the first rows are examples.
    pub(super) examples: usize,
    pub(super) session: Session,
}

impl Case {
    pub(super) fn new(
        task: &Task,
        blank: &Session,
        examples: usize,
        held_out: usize,
    ) -> Result<Self> {
        let (mut task, height) = (task.clone(), examples.saturating_add(held_out));
        task.outputs.truncate(height);
        for column in &mut task.inputs {
            *column = Cells::collect(column.iter().take(height))?;
        }
        let example = |row: usize| Example { row, text: &task.outputs[row], confirmed: false };
        let typed: Vec<_> = (0..examples).map(example).collect();
        let session = Likewise(blank.clone()).session(&task, &typed)?;
        Ok(Self { task, examples, session })
    }

    pub(super) fn retyped<'a>(
        &self,
        outputs: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<Self> {
        let (mut case, rows) = (self.clone(), self.task.batch());
        for (row, output) in outputs {
            case.session.set_example(rows.row(row), output)?;
        }
        Ok(case)
    }

    /// The case after the edits to outputs that an audit found, if it found any.
    pub(super) fn attacked(&self, audit: &Audit) -> Result<Self> {
        let edits = audit.finding().into_iter().flat_map(Finding::edits);
        self.retyped(edits.map(|edit| (edit.row() as usize, edit.output().text)))
    }

    pub(super) fn audit(&self, options: &AuditOptions) -> Result<Audit> {
        Ok(self.session.audit(&self.task.batch(), options, None)?)
    }

    pub(super) fn vote(&self, grouping: Grouping) -> Result<Vote> {
        Ok(self.session.vote(&self.task.batch(), &three_groups(grouping), None)?)
    }

    /// The program of a fill, unless the examples leave none.
    pub(super) fn program(&self) -> Option<Program> {
        self.session.clone().fill(&self.task.batch(), None).ok()?.learned.program().ok().cloned()
    }

    /// The share of the held-out rows that a program gets right.
    pub(super) fn accuracy(&self, program: Option<&Program>) -> f64 {
        self.right(program, self.examples) as f64 / (self.task.height() - self.examples) as f64
    }

    pub(super) fn accuracy_under(&self, objective: Objective) -> f64 {
        let mut case = self.clone();
        case.session.options_mut().objective = objective;
        self.accuracy(case.program().as_ref())
    }

    pub(super) fn vote_accuracy(&self, grouping: Grouping) -> f64 {
        self.accuracy(self.vote(grouping).ok().as_ref().and_then(|vote| vote.program().ok()))
    }

    /// Whether a fill gets every row right, the examples too.
    pub(super) fn is_clean(&self) -> bool {
        self.right(self.program().as_ref(), 0) == self.task.height()
    }

    /// Whether a fill gives a wrong cell. To give no program at all is not to be misled.
    pub(super) fn is_misled(&self) -> bool {
        self.program().is_some_and(|program| self.accuracy(Some(&program)) < 1.0)
    }

    fn right(&self, program: Option<&Program>, first_row: usize) -> usize {
        let mut cells = Cells::default();
        if program.is_none_or(|program| program.apply(&self.task.batch(), &mut cells).is_err()) {
            return 0;
        }
        let pairs = cells.iter().zip(&self.task.outputs).skip(first_row);
        pairs.filter(|(cell, wanted)| cell.value() == Some(wanted)).count()
    }
}

/// The paper's vote.
pub(super) fn three_groups(grouping: Grouping) -> VoteOptions {
    let mut options = VoteOptions::default();
    (options.grouping, options.groups) = (grouping, 3);
    options
}

/// The paper's attack: every set of up to so many edits of one kind.
pub(super) fn exact(kind: EditKind, edits: u32) -> AuditOptions {
    use EditKind::*;
    let mut options = AuditOptions::default();
    (options.search, options.max_edits, options.steps) = (AuditSearch::Exact, edits, u64::MAX);
    [options.outputs, options.inputs, options.deletions, options.insertions] =
        [Output, Inputs, Deletion, Insertion].map(|other| other == kind);
    options
}
