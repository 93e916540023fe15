//! The analysis of the REGISM paper, for each form of our loop.

use std::time::Duration;

use clap::ValueEnum;
use likewise::{Cells, Program, Session, StepForm};

use super::puzzle::{self, Puzzle, Selection};
use super::{mean, percent};
use crate::Result;
use crate::benchmark::table::{self, Row, milliseconds, quantile};

#[derive(clap::Args)]
pub(in crate::benchmark) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// A form to run; may be repeated [default: all]
    #[arg(long)]
    form: Vec<Form>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Form {
    /// Subgoals from the language's inverses
    Inverses,
    /// Those, and the values of the reference's steps from the host
    Given,
    /// Those, and the values of the reference's steps from the host, each on the wrong row
    Wrong,
    /// No subgoals
    Forward,
    /// No subgoals, and one step
    Single,
}

/// A program's steps: the statements of a list program, or the parts of a concatenation.
struct Steps {
    texts: Vec<String>,
    values: Vec<Cells>,
}

/// What a solution has in common with the reference.
struct Likeness {
    steps: usize,
    reference_steps: usize,
    subgoals: f64,
    subprograms: f64,
}

pub(super) fn run(Arguments { selection, form }: &Arguments) -> Result<()> {
    let (splits, mut rows) = (selection.read()?, Vec::new());
    for &form in if form.is_empty() { Form::value_variants() } else { form } {
        let mut all = Vec::new();
        for (name, puzzles) in &splits {
            let runs = puzzles.iter().map(|it| attempt(it, form)).collect::<Result<Vec<_>>>()?;
            rows.push(row(form, name, &runs));
            all.extend(runs);
        }
        rows.push(row(form, "all", &all));
    }
    table::print(&rows);
    Ok(())
}

fn attempt(puzzle: &Puzzle, form: Form) -> Result<(Option<Likeness>, Duration)> {
    let (mut session, reference) = (puzzle.session()?, Steps::of(&puzzle.reference, puzzle)?);
    let options = &mut session.options_mut().search.steps;
    match form {
        Form::Inverses => {}
        Form::Given => reference.give(&mut session, puzzle, 0)?,
        Form::Wrong => reference.give(&mut session, puzzle, 1)?,
        Form::Forward => options.form = StepForm::Forward,
        Form::Single => (options.form, options.max_steps) = (StepForm::Forward, 1),
    }
    let (learned, time) = puzzle::learn(&mut session)?;
    let ours = learned.program().ok().map(|program| Steps::of(program, puzzle)).transpose()?;
    let likeness = ours.map(|ours| Likeness {
        steps: ours.texts.len(),
        reference_steps: reference.texts.len(),
        subgoals: share_among(&reference.values, &ours.values),
        subprograms: share_among(&reference.texts, &ours.texts),
    });
    Ok((likeness, time))
}

fn share_among<T: PartialEq>(wanted: &[T], found: &[T]) -> f64 {
    wanted.iter().filter(|it| found.contains(it)).count() as f64 / wanted.len() as f64
}

fn row(form: Form, split: &str, runs: &[(Option<Likeness>, Duration)]) -> Row {
    let solved = || runs.iter().filter_map(|run| run.0.as_ref());
    let mut times: Vec<_> = runs.iter().map(|run| run.1).collect();
    vec![
        ("form", format!("{form:?}").to_lowercase()),
        ("split", split.into()),
        ("tasks", runs.len().to_string()),
        ("solved %", percent(runs.iter().map(|run| run.0.is_some()))),
        ("median ms", milliseconds(quantile(&mut times, 0.5))),
        ("p95 ms", milliseconds(quantile(&mut times, 0.95))),
        ("steps", mean(solved().map(|it| it.steps as f64), 1.0)),
        ("reference's", mean(solved().map(|it| it.reference_steps as f64), 1.0)),
        ("subgoals %", mean(solved().map(|it| it.subgoals), 100.0)),
        ("subprograms %", mean(solved().map(|it| it.subprograms), 100.0)),
    ]
}

impl Steps {
    fn of(program: &Program, puzzle: &Puzzle) -> Result<Self> {
        let (language, text) = (program.language().name(), program.to_string());
        let is_step = |&(depth, item): &(usize, &str)| match language {
            "deepcoder" => item.starts_with('('),
            _ => depth == usize::from(text.starts_with("(concat ")),
        };
        let mut texts: Vec<String> = Vec::new();
        for (_, item) in items(&text).into_iter().filter(is_step) {
            if language != "deepcoder" || !texts.iter().any(|known| known == item) {
                texts.push(item.into());
            }
        }
        let run = |text: &String| puzzle::values(&puzzle::program(language, text)?, &puzzle.inputs);
        Ok(Self { values: texts.iter().map(run).collect::<Result<_>>()?, texts })
    }

    /// Gives the values of all but the last step as subgoals, each `shift` rows too early.
    fn give(&self, session: &mut Session, puzzle: &Puzzle, shift: usize) -> Result<()> {
        puzzle::with_rows(&puzzle.inputs, |rows| {
            for (subgoal, values) in self.values.iter().enumerate().rev().skip(1) {
                for (at, row) in rows.rows().enumerate() {
                    session.set_subgoal(subgoal, row, values.get((at + shift) % rows.len()))?;
                }
            }
            Ok(())
        })
    }
}

/// The lists and strings of an s-expression with their depths, in the order in which they end.
fn items(text: &str) -> Vec<(usize, &str)> {
    let (mut items, mut open, mut string) = (Vec::new(), Vec::new(), None);
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        let start = match (byte, string) {
            (b'"', Some(_)) if bytes.next_if(|next| next.1 == b'"').is_some() => None,
            (b'"', Some(_)) => string.take(),
            (b'"', None) => string.replace(at),
            (b')', None) => open.pop(),
            (b'(', None) => {
                open.push(at);
                None
            }
            _ => None,
        };
        items.extend(start.map(|start| (open.len(), &text[start..=at])));
    }
    items
}
