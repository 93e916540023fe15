//! `likewise solve`: finds a program for a SyGuS problem, an ARC puzzle or a task in JSON.

mod drawing;
mod library;
mod puzzle;
#[cfg(feature = "smt")]
mod sygus;

use std::path::PathBuf;
use std::time::Instant;

use likewise::{Batch, Cells, Learned, Session};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::deadline::Deadline;
use crate::failure::{Failure, Result, Status};
use crate::proposals::{Proposing, read};
use crate::search::Search;
use crate::terminal::{self, note};
use crate::{batch, explain};
use library::Library;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A problem in SyGuS-IF 1 or 2 whose constraints are examples, a puzzle in ARC's format, or a
    /// task as `batch` takes it; - for standard input
    file: PathBuf,
    /// The language for a puzzle in ARC's format: grid or arga
    #[arg(long, default_value = "grid")]
    language: String,
    /// Give up after this long
    #[arg(long, default_value = "60")]
    seconds: f64,
    /// The most memory for the search, in MiB
    #[arg(long, value_name = "MIB", default_value = "256")]
    memory: usize,
    /// Run one search alone
    #[arg(long, default_value = "auto")]
    search: Search,
    /// The seed of the genetic search
    #[arg(long, default_value = "0")]
    seed: u64,
    /// Report the program's size and the work done, on standard error
    #[arg(long)]
    statistics: bool,
    /// Show the program as numbered steps, with their values on each row
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    proposing: Proposing,
    /// Use the fragments saved in this file, and add those that prove useful
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
}

/// What tells a puzzle from a request.
#[derive(Deserialize)]
struct Outline {
    train: Option<IgnoredAny>,
}

struct Run<'a> {
    arguments: &'a Arguments,
    start: Instant,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let run = Run { arguments, start: Instant::now() };
    let text = read(&arguments.file)?;
    let text = text.trim_start_matches('\u{FEFF}');
    #[cfg(feature = "smt")]
    if !text.trim_start().starts_with('{') {
        return sygus::solve(text, &run);
    }
    if serde_json::from_str(text).is_ok_and(|outline: Outline| outline.train.is_some()) {
        return puzzle::solve(text, &arguments.language, &run);
    }
    let (session, columns, len) = batch::task(text).map_err(|failure| run.about_file(failure))?;
    run.solve(session, &Batch::new(len, columns.iter().map(Cells::column))?, print_program)
}

impl Run<'_> {
    fn about_file(&self, failure: Failure) -> Failure {
        failure.about(self.arguments.file.display())
    }

    /// Learns, and has `answer` print the outcome, unless a prompt is all that is wanted.
    fn solve(
        &self,
        mut session: Session,
        rows: &Batch<'_>,
        answer: impl FnOnce(&Learned) -> Result<()>,
    ) -> Result<()> {
        let &Self { arguments, start } = self;
        let deadline = Deadline::after(start, arguments.seconds)?;
        let options = session.options_mut();
        (options.limits.steps, options.limits.bytes) =
            (u64::MAX, arguments.memory.saturating_mul(1 << 20));
        (options.search.strategy, options.search.seed) = (arguments.search.into(), arguments.seed);
        if arguments.proposing.consult(&mut session, rows)? {
            return Ok(());
        }
        let library = arguments
            .library
            .as_deref()
            .map(|path| Library::open(path, &mut session))
            .transpose()?;
        let learned = session.learn(Some(&mut |_| deadline.poll()))?;
        answer(&learned)?;
        if let Some(library) = library.filter(|_| learned.program().is_ok()) {
            library.extend(&mut session, &learned)?;
        }
        if arguments.statistics {
            report(&learned, start);
        }
        let program =
            learned.program().map_err(|_| Status::NoProgram.because(why_not(&learned)))?;
        if arguments.explain { explain::print(program, rows) } else { Ok(()) }
    }
}

fn why_not(learned: &Learned) -> &'static str {
    match learned.stop() {
        likewise::Stop::Exhausted => "no program of the grammar fits the examples",
        likewise::Stop::Cancelled => "no program was found in time; try more `--seconds`",
        likewise::Stop::Bytes => "no program was found within the memory; try more `--memory`",
        _ => "no program was found among those that can be tried",
    }
}

fn report(learned: &Learned, start: Instant) {
    let (programs, seconds) = (learned.spent().programs, start.elapsed().as_secs_f64());
    if let Ok(program) = learned.program() {
        note(format_args!("size: {} nodes", program.size()));
    }
    let rate = programs as f64 / seconds;
    note(format_args!("enumerated: {programs} programs in {seconds:.3} s, {rate:.0} a second"));
}

fn print_program(learned: &Learned) -> Result<()> {
    learned.program().map_or(Ok(()), |program| print(&program.to_string()))
}

fn print(answer: &str) -> Result<()> {
    terminal::print(&format!("{answer}\n"))
}
