//! ExeDec's tasks, each with its reference program.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use likewise::{AnyLanguage, Batch, Cells, Learned, Objective, Program, Session};
use serde::Deserialize;

use crate::Result;

const TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(in crate::benchmark) struct Selection {
    #[arg(value_parser = ["deepcoder", "robustfill"])]
    pub(super) language: String,
    /// The folder with a file of JSON lines for each split
    #[arg(long)]
    pub(super) folder: PathBuf,
    /// Only one task in so many
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) every: NonZeroUsize,
}

#[derive(Deserialize)]
struct Line {
    inputs: Vec<String>,
    outputs: Vec<String>,
    program_text: String,
}

pub(super) struct Puzzle {
    /// The cells of each example's row.
    pub(super) inputs: Vec<Vec<String>>,
    outputs: Vec<String>,
    pub(super) reference: Program,
}

/// The files of a folder that end in `extension`, in order.
pub(super) fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(files(&path, extension)?);
        } else if path.extension().is_some_and(|it| it == extension) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

impl Selection {
    /// Each split's name and tasks. It fails unless every reference program gives its outputs.
    pub(super) fn read(&self) -> Result<Vec<(String, Vec<Puzzle>)>> {
        let split = |path: PathBuf| {
            let text = fs::read_to_string(&path)?;
            let puzzles = text.lines().step_by(self.every.get()).map(|line| self.puzzle(line));
            let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            Ok((name.replace('_', " "), puzzles.collect::<Result<_>>()?))
        };
        files(&self.folder, "jsonl")?.into_iter().map(split).collect()
    }

    fn puzzle(&self, line: &str) -> Result<Puzzle> {
        let Line { inputs, mut outputs, program_text } = serde_json::from_str(line)?;
        let cells = |row: String| match &*self.language {
            "deepcoder" => row.split(" | ").map(list_cell).collect(),
            _ => vec![row],
        };
        let inputs: Vec<_> = inputs.into_iter().map(cells).collect();
        if self.language == "deepcoder" {
            outputs = outputs.iter().map(|output| list_cell(output)).collect();
        }
        let puzzle = Puzzle { inputs, outputs, reference: program(&self.language, &program_text)? };
        let values = values(&puzzle.reference, &puzzle.inputs)?;
        if !values.iter().map(|cell| cell.value()).eq(puzzle.outputs.iter().map(|it| Some(&**it))) {
            return Err(format!("{program_text} does not give its task's outputs").into());
        }
        Ok(puzzle)
    }
}

/// `x0 = [ 3 1 ]` as `[3,1]`.
fn list_cell(value: &str) -> String {
    let value = value.rsplit(" = ").next().unwrap_or(value);
    value.replace("[ ", "[").replace(" ]", "]").replace(' ', ",")
}

pub(super) fn program(language: &str, text: &str) -> Result<Program> {
    let layout = "(inputs 0) (output \"\") (blank-rows filled)";
    Ok(Program::load(&format!("(likewise 1) (language {language}) {layout} (program {text})"))?)
}

/// Lends rows of cells to `work` as a batch.
pub(super) fn with_rows<T>(
    rows: &[Vec<String>],
    work: impl FnOnce(&Batch) -> Result<T>,
) -> Result<T> {
    let column = |at: usize| Cells::collect(rows.iter().map(|row| &*row[at]));
    let columns = (0..rows[0].len()).map(column).collect::<std::result::Result<Vec<_>, _>>()?;
    work(&Batch::new(rows.len(), columns.iter().map(Cells::column))?)
}

pub(super) fn values(program: &Program, rows: &[Vec<String>]) -> Result<Cells> {
    let mut cells = Cells::default();
    with_rows(rows, |rows| Ok(program.apply(rows, &mut cells)?))?;
    Ok(cells)
}

/// A session that must fit every example, and that only time or a cap on programs will stop.
pub(super) fn solver(language: AnyLanguage) -> Session {
    let mut session = Session::new(language);
    let options = session.options_mut();
    (options.limits.steps, options.limits.bytes) = (u64::MAX, 256 << 20);
    options.objective = Objective::Bounded(0);
    session
}

/// Learns for a second at most.
pub(super) fn learn(session: &mut Session) -> Result<(Learned, Duration)> {
    let start = Instant::now();
    let mut poll = |_| match start.elapsed() < TIME_LIMIT {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    Ok((session.learn(Some(&mut poll))?, start.elapsed()))
}

impl Puzzle {
    pub(super) fn session(&self) -> Result<Session> {
        let mut session = solver(self.reference.language().clone());
        with_rows(&self.inputs, |rows| {
            let mut examples = rows.rows().zip(&self.outputs);
            Ok(examples.try_for_each(|(row, output)| session.set_example(row, &**output))?)
        })?;
        Ok(session)
    }
}
