//! `likewise apply`: runs a saved program on a table, which need not fit in memory if it is text.

mod plan;
mod stream;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use likewise::{Cells, Program};

use crate::failure::{Failure, Result, Status};
use crate::output::{Output, Writing, keep_apart};
use crate::summary::{Summary, counted};
use crate::table::{Grid, Layout, Reading, Source, expect_text, unnamed};
use crate::terminal::note;
use plan::Plan;

/// Far more than any program, so that a table given in its place is refused quickly.
const MAX_PROGRAM_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A program that `likewise fill --save` wrote
    program: PathBuf,
    #[command(flatten)]
    writing: Writing,
    /// The column to fill, which is added if the table lacks it [default: the program's own]
    #[arg(short, long, value_name = "COLUMN")]
    column: Option<String>,
    /// The column to read for each that the program reads, in order [default: those of the same names]
    #[arg(long, value_name = "COLUMN")]
    from: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(mut arguments: Arguments) -> Result<()> {
    let program =
        load(&arguments.program).map_err(|failure| failure.about(arguments.program.display()))?;
    keep_apart(arguments.writing.output.as_deref(), Some(&arguments.program))?;
    let headers = program.headers();
    if !headers.is_empty() && headers.iter().all(|header| unnamed(header).is_some()) {
        arguments.reading.hints.assume_no_header();
    }
    let mut output = Output::create(arguments.writing.output.as_deref())?;
    let summary = apply(&arguments, &program, &mut output)
        .map_err(|failure| arguments.reading.blame(failure))?;
    output.finish()?;
    note(format_args!("Filled {}.", counted(summary.filled, "cell")));
    summary.print();
    Ok(())
}

fn load(path: &Path) -> Result<Program> {
    let text =
        File::open(path).and_then(|file| std::io::read_to_string(file.take(MAX_PROGRAM_BYTES)));
    Ok(Program::load(text.map_err(Failure::reading)?.trim_start_matches('\u{FEFF}'))?)
}

fn apply(arguments: &Arguments, program: &Program, output: &mut Output) -> Result<Summary> {
    let Arguments { reading, writing, .. } = arguments;
    let wanted = plan::wanted_names(arguments, program);
    let plan =
        |grid: &Grid| Plan::new(arguments, program, Layout::find(grid, &reading.hints, &wanted)?);
    match reading.open(&wanted)? {
        Source::Text(mut stream) => {
            expect_text(writing.output.as_deref())?;
            let first = stream.first_stretch()?;
            let size = std::fs::metadata(&reading.table).map(|file| file.len()).ok();
            stream::run(&plan(&first.grid)?, first, stream, size, output)
        }
        workbook => {
            let (table, plan) = workbook.read(&[Status::Usage], |table| plan(table.grid()))?;
            let (body, mut outputs) = (plan.layout.body(table.grid(), 0, true), Cells::default());
            let (edits, mut summary) =
                plan.edits(table.grid(), &body.rows, (0, 0), &mut outputs)?;
            let (format, destination) = (program.number_format(), writing.output.as_deref());
            let written = table.write(&edits, format, destination, !reading.no_guard)?;
            summary.guarded.extend(written.guarded);
            output.write(&written.bytes)?;
            plan.layout.notes(&body.left_out).iter().for_each(note);
            Ok(summary)
        }
    }
}
