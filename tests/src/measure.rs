//! Measures: each plays one kind of person against an engine. See docs/benchmark.md.

use std::time::{Duration, Instant};

use crate::{Engine, Example, Outcome, Task};

const MOST_EXAMPLES: usize = 5;
const MOST_QUESTIONS: usize = 3;

/// How a person works with the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    /// Types the first row
    First1,
    /// Types the first three rows
    First3,
    /// Types the first row, then corrects the first wrong one, up to five examples
    Correct,
    /// Types the first row, then answers up to three questions and checks nothing
    Ask,
    /// Types the first row, and checks only the cells that are marked
    Doubt,
    /// Types five rows, one of them with a slip
    Typo,
}

/// One fill, compared with the truth.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The rows that had an example, in the order in which they got it.
    pub given: Vec<usize>,
    /// What the engine made of them.
    pub outcome: Outcome,
    /// The other rows whose value is wrong. No value counts as an empty one.
    pub wrong: Vec<usize>,
    /// How long it took, or the slowest of the attempts that led to it.
    pub time: Duration,
}

/// The result of a measure on one task.
#[derive(Clone, Debug)]
pub struct Score {
    /// Whether the person ends with what they wanted; `None` if the task does not count.
    pub right: Option<bool>,
    /// Further figures, to be averaged over the tasks that have them. Shares are in percent.
    pub figures: Vec<(&'static str, f64)>,
    /// The last fill.
    pub attempt: Attempt,
}

impl Attempt {
    /// Fills the column from these examples.
    pub fn new(engine: &dyn Engine, task: &Task, examples: &[Example<'_>]) -> Self {
        let start = Instant::now();
        let outcome = engine.fill(task, examples);
        let time = start.elapsed();
        let given: Vec<_> = examples.iter().map(|example| example.row).collect();
        let is_wrong = |row: &usize| {
            !given.contains(row) && outcome.cell(*row).unwrap_or("") != task.outputs[*row]
        };
        let wrong = (0..task.height()).filter(is_wrong).collect();
        Self { given, outcome, wrong, time }
    }

    fn score(self, figures: impl IntoIterator<Item = (&'static str, f64)>) -> Score {
        Score {
            right: Some(self.wrong.is_empty()),
            figures: figures.into_iter().collect(),
            attempt: self,
        }
    }
}

impl Measure {
    /// `None` if the task has too few rows for this measure.
    pub fn score(self, engine: &dyn Engine, task: &Task) -> Option<Score> {
        match self {
            Self::First1 => first(1, engine, task),
            Self::First3 => first(3, engine, task),
            Self::Correct => Some(correct(engine, task)),
            Self::Ask => Some(ask(engine, task)),
            Self::Doubt => Some(doubt(engine, task)),
            Self::Typo => typo(engine, task),
        }
    }
}

/// The right values of the first rows.
pub fn first_rows(task: &Task, count: usize) -> Vec<Example<'_>> {
    let rows = task.outputs.iter().enumerate().take(count);
    rows.map(|(row, text)| Example { row, text, confirmed: false }).collect()
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn first(count: usize, engine: &dyn Engine, task: &Task) -> Option<Score> {
    let open = task.height().checked_sub(count).filter(|&open| open > 0)?;
    let attempt = Attempt::new(engine, task, &first_rows(task, count));
    let cells = percent(open - attempt.wrong.len(), open);
    Some(attempt.score([("cells", cells)]))
}

/// Starts from the first row, and adds the row that `next` names until it names none. One row is
/// always left for the engine.
fn converse(
    engine: &dyn Engine,
    task: &Task,
    most: usize,
    next: impl Fn(&Attempt) -> Option<usize>,
) -> Attempt {
    let (mut examples, mut slowest) = (first_rows(task, 1), Duration::ZERO);
    loop {
        let attempt = Attempt::new(engine, task, &examples);
        slowest = slowest.max(attempt.time);
        match next(&attempt).filter(|_| examples.len() < most.min(task.height() - 1)) {
            Some(row) => examples.push(Example { row, text: &task.outputs[row], confirmed: true }),
            None => return Attempt { time: slowest, ..attempt },
        }
    }
}

/// [`Measure::Correct`], which suits every task.
pub fn correct(engine: &dyn Engine, task: &Task) -> Score {
    let attempt = converse(engine, task, MOST_EXAMPLES, |attempt| attempt.wrong.first().copied());
    let examples = attempt.wrong.is_empty().then_some(("examples", attempt.given.len() as f64));
    attempt.score(examples)
}

fn ask(engine: &dyn Engine, task: &Task) -> Score {
    let asked = |attempt: &Attempt| attempt.outcome.ask.filter(|row| !attempt.given.contains(row));
    let attempt = converse(engine, task, 1 + MOST_QUESTIONS, asked);
    let questions = (attempt.given.len() - 1) as f64;
    attempt.score([("questions", questions)])
}

fn doubt(engine: &dyn Engine, task: &Task) -> Score {
    let attempt = Attempt::new(engine, task, &first_rows(task, 1));
    let is_marked =
        |row: &usize| attempt.outcome.unsure.contains(row) || attempt.outcome.cell(*row).is_none();
    let good: Vec<_> = (1..task.height()).filter(|row| !attempt.wrong.contains(row)).collect();
    let figures = [("wrong marked", &attempt.wrong), ("good marked", &good)]
        .into_iter()
        .filter(|(_, rows)| !rows.is_empty())
        .map(|(name, rows)| {
            (name, percent(rows.iter().copied().filter(is_marked).count(), rows.len()))
        })
        .collect();
    Score { right: Some(attempt.wrong.iter().all(is_marked)), figures, attempt }
}

/// A task counts only if clean examples get it right, but any task can raise a false alarm.
fn typo(engine: &dyn Engine, task: &Task) -> Option<Score> {
    const LEAST_ROWS: usize = MOST_EXAMPLES + 3;
    let seed = task.name.bytes().fold(0u64, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
    let (mut random, mut examples) =
        (fastrand::Rng::with_seed(seed), first_rows(task, MOST_EXAMPLES));
    let typed: Vec<_> = examples.iter().filter(|example| !example.text.is_empty()).collect();
    let row = random.choice(typed).filter(|_| task.height() >= LEAST_ROWS)?.row;

    let clean = Attempt::new(engine, task, &examples);
    let alarm = ("false alarm", percent(usize::from(!clean.outcome.suspects.is_empty()), 1));
    if !clean.wrong.is_empty() {
        return Some(Score { right: None, ..clean.score([alarm]) });
    }
    let slip = mistype(examples[row].text, &mut random);
    examples[row].text = &slip;
    let attempt = Attempt::new(engine, task, &examples);
    let named = ("named", percent(usize::from(attempt.outcome.suspects == [row]), 1));
    Some(attempt.score([named, alarm]))
}

/// The text, which must not be empty, with one character dropped, doubled or replaced.
pub fn mistype(text: &str, random: &mut fastrand::Rng) -> String {
    let mut letters: Vec<_> = text.chars().collect();
    let at = random.usize(..letters.len());
    match random.u8(..3) {
        0 if letters.len() > 1 => _ = letters.remove(at),
        1 => letters.insert(at, letters[at]),
        _ => letters[at] = if letters[at] == 'x' { 'z' } else { 'x' },
    }
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each row the nearest example above it, and marks the last row.
    struct CopyDown;

    impl Engine for CopyDown {
        fn name(&self) -> &str {
            "copy down"
        }

        fn fill(&self, task: &Task, examples: &[Example<'_>]) -> Outcome {
            let above = |row| examples.iter().rfind(|example| example.row <= row);
            let cells = (0..task.height()).map(|row| Some(above(row)?.text.to_owned())).collect();
            Outcome { cells, unsure: vec![task.height() - 1], ..Outcome::default() }
        }
    }

    fn score(measure: Measure, outputs: &str) -> (Option<bool>, Vec<(&'static str, f64)>) {
        let rows = outputs.chars().map(|output| vec![output.into()]).collect();
        let score =
            measure.score(&CopyDown, &Task::new("test".into(), Vec::new(), rows).unwrap()).unwrap();
        (score.right, score.figures)
    }

    #[test]
    fn a_person_corrects_five_rows_at_most_and_never_all() {
        assert_eq!(score(Measure::Correct, "aabbcc"), (Some(true), vec![("examples", 3.0)]));
        assert_eq!(score(Measure::Correct, "abcdeff"), (Some(false), vec![]));
        assert_eq!(score(Measure::Correct, "abc"), (Some(false), vec![]));
    }

    #[test]
    fn shares_are_of_the_rows_without_an_example() {
        assert_eq!(score(Measure::First1, "aaaab"), (Some(false), vec![("cells", 75.0)]));
        let marks = vec![("wrong marked", 100.0), ("good marked", 0.0)];
        assert_eq!(score(Measure::Doubt, "aaaab"), (Some(true), marks));
        assert_eq!(score(Measure::Doubt, "aaabb").0, Some(false));
    }
}
