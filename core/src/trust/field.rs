//! The winner and its rivals, in one table.
//!
//! A search that fits every example says little of the programs that miss one, and those are the
//! ones that an edit can promote. So we learn again from fewer examples and from altered ones,
//! which is quick because some program fits them all, and gather what turns up.

use alloc::vec::Vec;

use super::{Subject, is_fatal, metered};
use crate::budget::{Budget, Limits};
use crate::grammar::{Cell, Cells, Example, Kind, Task, Unbound};
use crate::learn::{Lesson, learn};
use crate::order::Ordered;
use crate::space::{Program, Table};

/// What one more missed example adds to a rival's distance, in nats: about a one-letter slip.
pub(super) const MISS: f32 = 10.0;

/// How many examples are left out in turn, and how many are tried alone.
const SCOUTED_EXAMPLES: usize = 6;
/// How many other outputs are tried for one example.
const SCOUTED_OUTPUTS: usize = 3;
/// The steps of each such run, unless the fill itself needed more.
const SCOUTING_STEPS: u64 = 400_000;
/// The most hypotheses that are taken from one run.
const PER_RUN: usize = 48;

/// In the table, the winner is hypothesis 0.
pub(super) const WINNER: usize = 0;

pub(super) struct Field {
    pub(super) table: Table,
    pub(super) winner: Program,
    /// The closest first. Each gives another value on some row to fill.
    pub(super) rivals: Vec<Contender>,
}

pub(super) struct Contender {
    /// Its place in the table.
    pub(super) hypothesis: usize,
    pub(super) program: Program,
    /// How much more it costs than the winner, in nats.
    pub(super) extra_cost: f32,
    /// How many more examples it misses.
    pub(super) extra_misses: isize,
}

impl Contender {
    /// A rough measure of how far it is behind, in nats.
    pub(super) fn distance(&self) -> f32 {
        self.extra_cost + MISS * self.extra_misses as f32
    }
}

/// Programs with their costs, and their outputs on the task's rows, one program after another.
#[derive(Default)]
struct Gathered {
    programs: Vec<(Program, f32)>,
    outputs: Cells,
}

impl Gathered {
    fn add(
        &mut self,
        lesson: &Lesson,
        hypotheses: impl Iterator<Item = usize>,
        account: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        for at in hypotheses.take(PER_RUN) {
            let outputs = (0..lesson.table.rows()).map(|row| lesson.table.output(at, row));
            let bytes: usize = outputs.clone().map(|cell| cell.text.len() + 8).sum();
            account.charge(bytes / 4)?;
            // The cheapest come first, so when memory runs short the rest can be done without.
            if !self.programs.is_empty() && 8 * bytes > account.bytes_left() / 2 {
                break;
            }
            account.charge_bytes(3 * bytes)?;
            outputs.into_iter().try_for_each(|cell| self.outputs.push(cell))?;
            self.programs.push((lesson.hypotheses[at].program.clone(), lesson.hypotheses[at].cost));
        }
        Ok(())
    }
}

impl Field {
    pub(super) fn scout(subject: &Subject<'_>, account: &mut Budget<'_>) -> Result<Self, Unbound> {
        let Subject { task, lesson, winner, options, .. } = *subject;
        let mut gathered = Gathered::default();
        gathered.add(lesson, [winner].into_iter().chain(0..lesson.hypotheses.len()), account)?;
        let steps = SCOUTING_STEPS.max(lesson.spent.steps).min(options.limits.steps);
        for examples in other_examples(subject) {
            let scouted = metered(account, |poll| {
                let mut budget = Budget::new(Limits { steps, ..options.limits }, Some(poll));
                let task = Task { examples: &examples, ..task };
                learn(subject.program.language(), task, options, &mut budget)
            });
            account.charge(examples.len())?;
            let scouted = match scouted {
                Err(error) if is_fatal(&error) => return Err(error.into()),
                Err(_) => continue,
                Ok(scouted) => scouted,
            };
            // Those that agree with the winner on every example are known already.
            let is_new = |&at: &usize| {
                let same = |it: &Example| {
                    let (ours, theirs) = (&lesson.table, &scouted.table);
                    ours.output(winner, it.row).has_same_value(theirs.output(at, it.row))
                };
                !task.examples.iter().all(same)
            };
            gathered.add(&scouted, (0..scouted.hypotheses.len()).filter(is_new), account)?;
        }
        Self::of(gathered, subject)
    }

    fn of(Gathered { programs, outputs }: Gathered, subject: &Subject) -> Result<Self, Unbound> {
        let (rows, outputs) = (subject.records.len(), outputs.column());
        let table = Table::read(programs.len(), rows, |at, row| outputs.get(at * rows + row))?;
        let (winner, cost) = programs[0].clone();
        let mut field = Self { table, winner, rivals: Vec::new() };
        let examples = subject.task.examples;
        let misses = |at| examples.iter().filter(|it| !field.fits(at, it)).count() as isize;
        let mut rivals = Vec::new();
        for (index, (program, its_cost)) in programs.into_iter().enumerate() {
            let hypothesis = field.table.hypothesis_of(index);
            let can_win = examples.iter().all(|it| !it.confirmed || field.fits(hypothesis, it));
            if can_win && subject.open_in_sample().any(|row| field.differs(hypothesis, row)) {
                let (extra_cost, extra_misses) =
                    (its_cost - cost, misses(hypothesis) - misses(WINNER));
                rivals.push(Contender { hypothesis, program, extra_cost, extra_misses });
            }
        }
        rivals.order_by(|a, b| a.distance().total_cmp(&b.distance()));
        let mut seen = alloc::vec![false; field.table.hypotheses()];
        rivals.retain(|rival| !core::mem::replace(&mut seen[rival.hypothesis], true));
        field.rivals = rivals;
        Ok(field)
    }

    pub(super) fn fits(&self, hypothesis: usize, example: &Example<'_>) -> bool {
        self.table.output(hypothesis, example.row).has_same_value(example.output)
    }

    /// Whether a hypothesis and the winner give different cells on `row`.
    pub(super) fn differs(&self, hypothesis: usize, row: usize) -> bool {
        let options = self.table.options(row);
        options[hypothesis] != options[WINNER]
    }

    /// What a hypothesis gives on `row`, if that is a value and not the winner's.
    pub(super) fn other_value(&self, hypothesis: usize, row: usize) -> Option<Cell<'_>> {
        let cell = self.table.output(hypothesis, row);
        (cell.kind != Kind::Error && self.differs(hypothesis, row)).then_some(cell)
    }
}

/// The sets of examples to learn from in search of rivals.
fn other_examples<'a>(subject: &'a Subject<'_>) -> Vec<Vec<Example<'a>>> {
    let all = subject.task.examples;
    let stride = subject.editable().count().div_ceil(SCOUTED_EXAMPLES).max(1);
    let chosen = subject.editable().step_by(stride);
    let mut sets = Vec::new();
    if all.len() > 1 {
        let without =
            |left: &Example| all.iter().filter(|it| it.row != left.row).copied().collect();
        sets.extend(chosen.clone().map(without));
    }
    if all.len() > 2 {
        sets.extend(chosen.map(|&example| [example].into()));
    }
    if let Some(&example) = subject.editable().next() {
        let outputs = stand_ins(subject, example).take(SCOUTED_OUTPUTS);
        sets.extend(outputs.map(|output| [Example { output, ..example }].into()));
    }
    sets
}

/// Outputs that might be typed in place of an example's, whatever the language: that of the next
/// example, then the words of its own inputs, then those inputs whole.
pub(super) fn stand_ins<'a>(
    subject: &'a Subject<'_>,
    example: Example<'a>,
) -> impl Iterator<Item = Cell<'a>> {
    let examples = subject.task.examples;
    let next = examples.partition_point(|other| other.row <= example.row) % examples.len();
    let inputs = subject.task.rows.row(example.row).cells();
    let words = inputs.clone().flat_map(|cell| cell.text.split(|c: char| !c.is_alphanumeric()));
    let all = [examples[next].output].into_iter().chain(words.map(Cell::from)).chain(inputs);
    all.filter(move |it| it.value().is_some_and(|it| !it.is_empty() && it != example.output.text))
}
