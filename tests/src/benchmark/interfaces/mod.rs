//! Every feature through every interface, on one short table and one long one.
//!
//! The other languages have a program each in `tests/interfaces`, which `run` there builds. It takes
//! the folder of a [`Tickets`] and a number of passes. For each feature it prints the name, the
//! least milliseconds and a result, with tabs between. Any result must be that of Rust.

mod command;
mod library;
mod tickets;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use super::table::{self, Row};
use crate::Result;
use tickets::Tickets;

const RUST: &str = "Rust";
const COMMAND_LINE: &str = "Command line";
/// Each interface, and the name of its program.
const INTERFACES: [(&str, &str); 8] = [
    (RUST, "rust"),
    ("C", "c"),
    ("C++", "cpp"),
    ("Python", "python"),
    ("Python, Arrow", "arrow"),
    ("JavaScript", "javascript"),
    (COMMAND_LINE, "likewise"),
    ("Calc", "calc"),
];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder that `tests/interfaces/run` builds the programs in
    #[arg(long, default_value = "target/interfaces")]
    programs: PathBuf,
    /// Time only these programs beside Rust
    #[arg(long, value_delimiter = ',', value_parser = INTERFACES.map(|(_, program)| program))]
    only: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "20,30000")]
    rows: Vec<usize>,
}

struct Timing {
    feature: String,
    milliseconds: f64,
    /// Empty if the program has checked it for itself.
    result: String,
}

struct Stopwatch {
    passes: usize,
    timings: Vec<Timing>,
}

impl Stopwatch {
    fn time(&mut self, feature: &str, mut work: impl FnMut() -> Result<String>) -> Result<()> {
        let (mut least, mut result) = (Duration::MAX, String::new());
        for _ in 0..self.passes {
            let start = Instant::now();
            result = work().map_err(|error| format!("{feature}: {error}"))?;
            least = least.min(start.elapsed());
        }
        let milliseconds = least.as_secs_f64() * 1000.0;
        self.timings.push(Timing { feature: feature.into(), milliseconds, result });
        Ok(())
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    for &rows in &arguments.rows {
        let (tickets, folder) = (Tickets::new(rows)?, tempfile::tempdir()?);
        tickets.write(folder.path())?;
        let passes = if rows <= 1000 { 20 } else { 3 };
        let mut columns: Vec<(_, Vec<Timing>)> = Vec::new();
        for (interface, name) in INTERFACES {
            let is_wanted = arguments.only.is_empty() || arguments.only.iter().any(|it| it == name);
            let program = arguments.programs.join(name);
            let mut watch = Stopwatch { passes, timings: Vec::new() };
            match interface {
                RUST => library::time(&tickets, &mut watch),
                _ if !is_wanted => continue,
                COMMAND_LINE => command::time(&program, &tickets, folder.path(), &mut watch),
                _ => time_program(&program, folder.path(), &mut watch)
                    .and_then(|()| compare(&watch.timings, &columns[0].1)),
            }
            .map_err(|error| format!("{interface}: {error}"))?;
            columns.push((interface, watch.timings));
        }
        println!("Milliseconds on {rows} rows\n");
        table::print(&by_feature(&columns));
        println!();
    }
    Ok(())
}

fn time_program(program: &Path, folder: &Path, watch: &mut Stopwatch) -> Result<()> {
    let printed =
        super::output_of(Command::new(program).arg(folder).arg(watch.passes.to_string()))?;
    for line in printed.lines() {
        let [feature, time, result] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            return Err(format!("cannot read `{line}`").into());
        };
        let (feature, result) = (feature.into(), result.into());
        watch.timings.push(Timing { feature, milliseconds: time.parse()?, result });
    }
    Ok(())
}

fn compare(timings: &[Timing], rust: &[Timing]) -> Result<()> {
    for Timing { feature, result, .. } in timings.iter().filter(|it| !it.result.is_empty()) {
        if !rust.iter().any(|it| it.feature == *feature && it.result == *result) {
            return Err(format!("{feature} gives `{result}`, unlike Rust").into());
        }
    }
    Ok(())
}

fn by_feature(columns: &[(&'static str, Vec<Timing>)]) -> Vec<Row> {
    let mut features: Vec<&str> = Vec::new();
    for timing in columns.iter().flat_map(|(_, timings)| timings) {
        features.extend(Some(&*timing.feature).filter(|feature| !features.contains(feature)));
    }
    let row = |feature: &str| {
        let cells = columns.iter().map(|(interface, timings)| {
            let timing = timings.iter().find(|it| it.feature == feature);
            (*interface, timing.map(|it| rounded(it.milliseconds)).unwrap_or_default())
        });
        [("Feature", feature.to_owned())].into_iter().chain(cells).collect()
    };
    features.into_iter().map(row).collect()
}

/// To two significant digits, or to the millisecond.
fn rounded(milliseconds: f64) -> String {
    let decimals = (1.0 - milliseconds.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{milliseconds:.decimals$}")
}
