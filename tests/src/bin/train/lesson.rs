//! What one set of examples teaches: its rival programs, how right each is, and how its cost moves.

use likewise::Cells;
use likewise_tests::{Example, Likewise, Task, measure};

use crate::shifts::{self, Shifts};

/// How many rows of a task each serve as its only example.
const LONE_EXAMPLES: usize = 3;
const NUDGE: f32 = 0.04;
/// Weights are nudged this many at a time, and singly only if something moves.
const GROUP: usize = 4;
/// A search that takes more steps is too slow to repeat for every weight.
const MOST_STEPS: u64 = 300_000;
/// The credit of a program falls by this many nats from no wrong cell to all, and by the second
/// at the first wrong cell.
const ALL_WRONG: f32 = 4.0;
const ANY_WRONG: f32 = 2.0;

pub(crate) struct Lesson {
    pub(crate) rivals: Vec<Rival>,
    /// The shifts at which the costs were measured.
    pub(crate) origin: Vec<(&'static str, f32)>,
}

pub(crate) struct Rival {
    pub(crate) cost: f32,
    /// How its cost moves with each weight of the lesson's origin.
    pub(crate) slopes: Vec<f32>,
    /// 1 if it is right on every row.
    pub(crate) credit: f32,
}

/// The lessons of a task: some rows each alone, and each stage of correcting the first.
pub(crate) fn all(task: &Task, shifts: &Shifts) -> Vec<Lesson> {
    let corrected = shifts::with(shifts, |engine| measure::correct(engine, task)).0.attempt.given;
    let filled = (0..task.height()).filter(|&row| !task.outputs[row].is_empty());
    let sets = filled.take(LONE_EXAMPLES).map(|row| vec![row]);
    let sets = sets.chain((2..=corrected.len()).map(|count| corrected[..count].to_vec()));
    sets.filter_map(|rows| Lesson::new(task, &rows, shifts)).collect()
}

/// The cells and cost of each program that is learned from these rows.
fn rivals(engine: &Likewise, task: &Task, rows: &[usize]) -> Option<Vec<(Cells, f32)>> {
    let example = |&row: &usize| Example { row, text: &task.outputs[row], confirmed: true };
    let mut session = engine.session(task, &rows.iter().map(example).collect::<Vec<_>>()).ok()?;
    session.add_rows(&task.batch()).ok()?;
    let learned = session.learn(None).ok().filter(|it| it.spent().steps <= MOST_STEPS)?;
    let rivals = learned.programs().iter().map(|(program, share)| {
        let mut cells = Cells::default();
        program.apply(&task.batch(), &mut cells).ok()?;
        Some((cells, -share.ln()))
    });
    rivals.collect()
}

impl Lesson {
    /// `None` if the choice among the rivals makes no difference.
    fn new(task: &Task, rows: &[usize], shifts: &Shifts) -> Option<Self> {
        let (found, read) = shifts::with(shifts, |engine| rivals(engine, task, rows));
        let found = found?;
        let credit = |cells: &Cells| {
            let wrong =
                cells.iter().zip(&task.outputs).filter(|(cell, right)| cell.text != *right).count();
            let share = wrong as f32 / (task.height() - rows.len()) as f32;
            if wrong == 0 { 1.0 } else { (-ANY_WRONG - ALL_WRONG * share).exp() }
        };
        let rival = |(cells, cost): &(Cells, f32)| Rival {
            cost: *cost,
            slopes: Vec::new(),
            credit: credit(cells),
        };
        let mut lesson = Self { rivals: found.iter().map(rival).collect(), origin: Vec::new() };
        if lesson.rivals.iter().all(|rival| rival.credit == lesson.rivals[0].credit) {
            return None;
        }

        // Shares are relative, so each cost is taken against that of the best.
        let slopes = |nudged: &[&'static str]| {
            let mut shifts = shifts.clone();
            for (&name, times) in nudged.iter().zip([1.0, 1.3, 1.7, 2.3]) {
                *shifts.entry(name).or_default() += times * NUDGE;
            }
            let moved = shifts::with(&shifts, |engine| rivals(engine, task, rows)).0?;
            let change = |(cells, cost): &(Cells, f32)| {
                Some(moved.iter().find(|it| it.0 == *cells)?.1 - cost)
            };
            let base = change(&found[0])?;
            // A steep slope is a rival that came or went, and no trend.
            let slope =
                |rival| change(rival).map(|it| (it - base) / NUDGE).filter(|it| it.abs() < 12.0);
            let slopes: Vec<_> = found.iter().map(|rival| slope(rival).unwrap_or(0.0)).collect();
            slopes.iter().any(|slope| slope.abs() > 0.01).then_some(slopes)
        };
        for &name in read.chunks(GROUP).filter(|group| slopes(group).is_some()).flatten() {
            if let Some(slopes) = slopes(&[name]) {
                lesson.origin.push((name, shifts.get(name).copied().unwrap_or(0.0)));
                lesson
                    .rivals
                    .iter_mut()
                    .zip(slopes)
                    .for_each(|(rival, slope)| rival.slopes.push(slope));
            }
        }
        Some(lesson)
    }
}
