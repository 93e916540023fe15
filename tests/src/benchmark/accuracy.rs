//! Accuracy and time on a suite, for each engine in one run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::table::{self, Row, milliseconds, quantile};
use crate::measure::{Measure, Score};
use crate::{Engine, Likewise, Result, Task, suite};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    tasks: Tasks,
    /// What the person does
    #[arg(default_value = "correct")]
    measures: Vec<Measure>,
    /// List the tasks that we get wrong, with the program and the wrong rows
    #[arg(long)]
    failures: bool,
}

/// The arguments that choose tasks.
#[derive(clap::Args)]
pub(super) struct Tasks {
    suite: Suite,
    /// Where the suite is [default: the repository's corpus]
    #[arg(long)]
    folder: Option<PathBuf>,
    /// Only tasks whose names contain this; may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// No tasks whose names contain this; may be repeated
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Only one task in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Suite {
    Corpus,
    Prose,
    Playgol,
    /// The first five rows of each task
    Playgol5,
    Hardbench,
}

impl Tasks {
    pub(super) fn read(&self) -> Result<Vec<Task>> {
        let mut tasks = match (self.suite, &self.folder) {
            (Suite::Corpus, None) => suite::corpus(&suite::corpus_folder()),
            (_, None) => Err("say where the suite is with --folder".into()),
            (Suite::Corpus, Some(folder)) => suite::corpus(folder),
            (Suite::Prose, Some(folder)) => suite::prose(folder),
            (Suite::Playgol, Some(folder)) => suite::playgol(folder, usize::MAX),
            (Suite::Playgol5, Some(folder)) => suite::playgol(folder, 5),
            (Suite::Hardbench, Some(folder)) => suite::hardbench(folder),
        }?;
        let matches =
            |task: &Task, parts: &[String]| parts.iter().any(|part| task.name.contains(part));
        tasks.retain(|task| {
            (self.only.is_empty() || matches(task, &self.only)) && !matches(task, &self.skip)
        });
        if tasks.is_empty() {
            return Err("no task has such a name".into());
        }
        Ok(tasks.into_iter().step_by(self.every.get()).collect())
    }
}

pub(super) fn run(arguments: &Arguments, peers: &[&dyn Engine]) -> Result<()> {
    let (tasks, ours) = (arguments.tasks.read()?, Likewise::default());
    let engines: Vec<&dyn Engine> = [&ours as _].into_iter().chain(peers.iter().copied()).collect();
    for &measure in &arguments.measures {
        // Engines take turns on each task, so that all meet the same load on the machine.
        let mut scores: BTreeMap<(&str, usize), Vec<Score>> = BTreeMap::new();
        for task in &tasks {
            let batch = task.name.split_once('/').map(|(batch, _)| batch);
            for (index, engine) in engines.iter().enumerate() {
                let Some(score) = measure.score(*engine, task) else { continue };
                if arguments.failures && index == 0 && score.right == Some(false) {
                    print_failure(task, &score);
                }
                for group in batch.into_iter().chain([""]) {
                    scores.entry((group, index)).or_default().push(score.clone());
                }
            }
        }
        println!("{measure:?}\n");
        let rows =
            scores.iter().map(|(&(group, index), scores)| summary(group, engines[index], scores));
        table::print(&rows.collect::<Vec<_>>());
        println!();
    }
    Ok(())
}

fn summary(group: &str, engine: &dyn Engine, scores: &[Score]) -> Row {
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let right: Vec<_> =
        scores.iter().filter_map(|score| Some(100.0 * f64::from(score.right?))).collect();
    let mut row = vec![
        ("batch", if group.is_empty() { "all" } else { group }.to_owned()),
        ("engine", engine.name().to_owned()),
        ("tasks", right.len().to_string()),
        ("right", format!("{:.1}", mean(right))),
    ];
    let mut figures: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(name, value) in scores.iter().flat_map(|score| &score.figures) {
        figures.entry(name).or_default().push(value);
    }
    row.extend(figures.into_iter().map(|(name, values)| (name, format!("{:.2}", mean(values)))));
    let mut times: Vec<_> = scores.iter().map(|score| score.attempt.time).collect();
    let quantiles = [("median ms", 0.5), ("95% ms", 0.95), ("worst ms", 1.0)];
    row.extend(quantiles.map(|(name, share)| (name, milliseconds(quantile(&mut times, share)))));
    row
}

fn print_failure(task: &Task, Score { attempt, .. }: &Score) {
    const MOST_WRONG_ROWS: usize = 3;
    println!("{}: {} wrong of {}", task.name, attempt.wrong.len(), task.height());
    for &row in &attempt.given {
        println!("  given {:?} -> {:?}", task.row(row), task.outputs[row]);
    }
    let Some(program) = &attempt.outcome.program else { return println!("  no program\n") };
    println!("  {program}");
    for &row in attempt.wrong.iter().take(MOST_WRONG_ROWS) {
        let got = attempt.outcome.cell(row).map_or("nothing".into(), |text| format!("{text:?}"));
        println!("  wrong {:?} -> {got}, not {:?}", task.row(row), task.outputs[row]);
    }
    println!();
}
