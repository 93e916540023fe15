//! Puzzles of grids: how many the first guess gets right, with and without a model's proposals.

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use likewise::{AnyLanguage, Batch, Cells, Objective, Session};
use serde::Deserialize;
use serde_json::Value;

use super::table::{self, Row};
use crate::Result;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files such as those in tests/grids, or folders of files in ARC's format
    #[arg(required = true)]
    suites: Vec<PathBuf>,
    /// `grid` or `arga`
    #[arg(long, default_value = "grid")]
    language: String,
    /// The time for each puzzle
    #[arg(long, default_value = "3")]
    seconds: f64,
    /// Give only so many of the examples; the others join the test
    #[arg(long)]
    examples: Option<usize>,
    /// A file of replies by puzzle. Only those puzzles are run: on proposals, on search and on both
    #[arg(long)]
    proposals: Option<PathBuf>,
}

struct Puzzle {
    name: String,
    /// Inputs and outputs as JSON, the examples first.
    pairs: Vec<[String; 2]>,
    examples: usize,
}

#[derive(Default)]
struct Outcome {
    is_answered: bool,
    is_marked: bool,
    /// By the first guess, and by one of the first two.
    is_right: [bool; 2],
    time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Means {
    Proposals,
    Search,
    Both,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let replies: Option<BTreeMap<String, Vec<String>>> = match &arguments.proposals {
        Some(path) => Some(toml::from_str(&fs::read_to_string(path)?)?),
        None => None,
    };
    let all = [Means::Proposals, Means::Search, Means::Both];
    let mut rows = Vec::new();
    for suite in &arguments.suites {
        let mut puzzles = if suite.is_dir() { read_folder(suite)? } else { read_file(suite)? };
        puzzles.retain(|it| replies.as_ref().is_none_or(|all| all.contains_key(&it.name)));
        for means in all.into_iter().filter(|&it| replies.is_some() || it == Means::Search) {
            let attempt = |puzzle: &Puzzle| {
                let heard = replies.as_ref().filter(|_| means != Means::Search);
                attempt(puzzle, heard.map_or(&[], |all| &all[&puzzle.name]), means, arguments)
            };
            rows.push(summary(
                suite,
                means,
                &puzzles.iter().map(attempt).collect::<Result<Vec<_>>>()?,
            ));
        }
    }
    table::print(&rows);
    Ok(())
}

fn attempt(
    puzzle: &Puzzle,
    replies: &[String],
    means: Means,
    arguments: &Arguments,
) -> Result<Outcome> {
    let (start, examples) =
        (Instant::now(), puzzle.examples.min(arguments.examples.unwrap_or(usize::MAX)));
    let inputs = Cells::collect(puzzle.pairs.iter().map(|pair| &*pair[0]))?;
    let rows = Batch::new(inputs.len(), [inputs.column()])?;
    let mut session = Session::new(AnyLanguage::named(&arguments.language)?);
    let options = session.options_mut();
    (options.limits.steps, options.limits.bytes) = (u64::MAX, 256 << 20);
    options.objective = Objective::Bounded(0);
    if means == Means::Proposals {
        options.limits.programs = replies.len() as u64;
    }
    replies.iter().try_for_each(|reply| session.add_proposal(reply))?;
    for (row, [_, output]) in rows.rows().zip(&puzzle.pairs).take(examples) {
        session.set_example(row, &**output)?;
    }
    let is_late = || start.elapsed().as_secs_f64() > arguments.seconds;
    let mut poll = |_| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let filled = session.fill(&rows, Some(&mut poll))?;
    let mut outcome = Outcome { time: start.elapsed(), ..Outcome::default() };
    if filled.learned.program().is_ok() {
        (outcome.is_answered, outcome.is_right) = (true, [true; 2]);
        outcome.is_marked = filled.checked.unsure().next().is_some();
        for (row, [_, output]) in rows.rows().zip(&puzzle.pairs).skip(examples) {
            let guesses = filled.learned.alternatives(row)?;
            outcome.is_right[0] &= filled.checked.cells().get(row.id() as usize).text == output;
            outcome.is_right[1] &= guesses.iter().take(2).any(|it| it.value().text == output);
        }
    }
    Ok(outcome)
}

fn summary(suite: &Path, means: Means, outcomes: &[Outcome]) -> Row {
    let count = |holds: fn(&Outcome) -> bool| outcomes.iter().filter(|it| holds(it)).count();
    let share = |holds| format!("{:.1}", 100.0 * count(holds) as f64 / outcomes.len() as f64);
    let mut times: Vec<_> = outcomes.iter().filter(|it| it.is_right[0]).map(|it| it.time).collect();
    vec![
        ("suite", suite.file_stem().unwrap_or_default().to_string_lossy().into()),
        ("means", format!("{means:?}").to_lowercase()),
        ("puzzles", outcomes.len().to_string()),
        ("first guess", share(|it| it.is_right[0])),
        ("two guesses", share(|it| it.is_right[1])),
        ("right but marked", share(|it| it.is_right[0] && it.is_marked)),
        ("wrong and marked", share(|it| !it.is_right[0] && it.is_marked)),
        ("wrong, unmarked", share(|it| it.is_answered && !it.is_right[0] && !it.is_marked)),
        ("median ms if right", table::quantile(&mut times, 0.5).as_millis().to_string()),
    ]
}

/// Every file in a folder and below it.
fn read_folder(folder: &Path) -> Result<Vec<Puzzle>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<_>>()?;
    paths.sort();
    let mut puzzles = Vec::new();
    for path in paths {
        if path.is_dir() {
            puzzles.extend(read_folder(&path)?);
        } else if path.extension().is_some_and(|it| it == "json") {
            let file: Value = serde_json::from_str(&fs::read_to_string(&path)?)?;
            let [train, test] =
                ["train", "test"].map(|key| file[key].as_array().into_iter().flatten());
            let pair = |pair: &Value| ["input", "output"].map(|key| pair[key].to_string());
            puzzles.push(Puzzle {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
                examples: train.clone().count(),
                pairs: train.chain(test).map(pair).collect(),
            });
        }
    }
    Ok(puzzles)
}

/// A grid is its rows of digits with spaces between, and the last pair is the test.
fn read_file(path: &Path) -> Result<Vec<Puzzle>> {
    #[derive(Deserialize)]
    struct Written {
        name: String,
        pairs: Vec<[String; 2]>,
    }
    let json = |grid: String| {
        let row = |row: &str| Vec::from_iter(row.chars().filter_map(|digit| digit.to_digit(10)));
        Value::from_iter(grid.split(' ').map(row)).to_string()
    };
    let puzzle = |Written { name, pairs }| Puzzle {
        name,
        examples: pairs.len() - 1,
        pairs: pairs.into_iter().map(|pair| pair.map(json)).collect(),
    };
    let file: BTreeMap<String, Vec<Written>> = toml::from_str(&fs::read_to_string(path)?)?;
    Ok(file.into_values().flatten().map(puzzle).collect())
}
