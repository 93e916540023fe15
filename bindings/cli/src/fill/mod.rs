//! `likewise fill`: learns from the examples in a column, and fills the rest of it.

mod dialogue;
mod exercise;
mod formula;
mod locale;
mod view;

use std::path::PathBuf;

use likewise::{Cell, Filled, Program, Question};

use crate::failure::{Result, Status};
use crate::output::{self, Output, Writing, check_program_path, keep_apart};
use crate::proposals::Proposing;
use crate::summary::{Summary, counted};
use crate::table::Edit;
use crate::terminal::note;
pub(crate) use exercise::{Choosing, Exercise};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    writing: Writing,
    /// Keep the program in this file, for `likewise apply`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Ask about the rows that the examples leave open
    #[arg(long)]
    ask: bool,
    /// Show the rule as numbered steps, with their values on each row
    #[arg(long)]
    explain: bool,
    /// Print the rule as a formula, in place of the table
    #[arg(long, value_name = "SPREADSHEET", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "excel", conflicts_with_all = ["output", "show", "marks"])]
    formula: Option<formula::Dialect>,
    /// Show the aligned table even in a pipe
    #[arg(long, conflicts_with = "output")]
    show: bool,
    #[command(flatten)]
    choosing: Choosing,
    #[command(flatten)]
    proposing: Proposing,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { writing, save, choosing, .. } = arguments;
    let (destination, save) = (writing.output.as_deref(), save.as_deref());
    keep_apart(save, Some(&choosing.reading.table))?;
    keep_apart(save, destination)?;
    check_program_path(save)?;
    if arguments.ask && choosing.reading.is_piped() {
        return Err(Status::Usage
            .because("`--ask` reads answers from standard input, so name the table's file"));
    }
    let mut exercise = Exercise::read(choosing)?;
    if arguments.proposing.is_prompt_requested() {
        exercise.remove_hidden_rows()?;
    }
    exercise.layout.notes(&exercise.body.left_out).iter().for_each(note);
    let (mut session, rows) = (exercise.session()?, exercise.batch()?);
    if arguments.proposing.consult(&mut session, &rows)? {
        exercise.report_prompt_columns(&session)?;
        return Ok(());
    }
    let mut filled = session.fill(&rows, None)?;
    if arguments.ask {
        // Find out that the result cannot be written before the answers are given, not after.
        drop(Output::create(destination)?);
        filled = dialogue::hold(&exercise, &mut session, filled)?;
    }
    let program = filled.learned.program()?;
    let mut summary = summarise(&exercise, &filled);
    if writing.strict {
        summary.require_certainty()?;
    }

    let mut output = Output::create(destination)?;
    if let Some(path) = save {
        output::save(program, path)?;
    }
    if let Some(dialect) = arguments.formula {
        output.write((formula::write(&exercise, program, dialect)? + "\n").as_bytes())?;
    } else if arguments.show || output.is_terminal() && destination.is_none() {
        output.write_raw(view::draw(&exercise, &filled, program).as_bytes())?;
    } else {
        let marks = if writing.marks { marks(&exercise, &filled) } else { Vec::new() };
        let edits = edits(&exercise, &filled, &marks);
        let written = exercise.table.write(
            &edits,
            program.number_format(),
            destination,
            !choosing.reading.no_guard,
        )?;
        output.write(&written.bytes)?;
        summary.guarded.extend(written.guarded);
    }
    output.finish()?;
    report(&exercise, &filled, program, &summary);
    if arguments.explain {
        crate::explain::print(program, &rows)?;
    }
    if let Some(row) = exercise.header_that_fits(program)? {
        note(format_args!(
            "Row {row} was read as the header, but fits the rule; pass `--no-header` if it is an example."
        ));
    }
    if let Some(row) = filled.learned.question().filter(|_| !arguments.ask).map(Question::row) {
        note(format_args!(
            "One more example would help most in row {row}: type it, or run again with `--ask`."
        ));
        if destination.is_some() {
            note(
                "Do so in the table as you typed it: in the output, every filled cell counts as an example.",
            );
        }
    }
    Ok(())
}

/// The value that a data row gains.
fn new_cell<'a>(exercise: &Exercise, filled: &'a Filled, index: usize) -> Option<Cell<'a>> {
    let cell = filled.checked.cells().get(index);
    (exercise.is_open(index) && !cell.text.is_empty()).then_some(cell)
}

/// The data rows whose examples look mistyped.
fn suspects(exercise: &Exercise, filled: &Filled) -> Vec<usize> {
    let index = |id: u64| exercise.body.rows.partition_point(|&row| row as u64 + 1 < id);
    filled.learned.suspects().iter().map(|suspect| index(suspect.row())).collect()
}

fn summarise(exercise: &Exercise, filled: &Filled) -> Summary {
    let (rows, mut summary) = (&exercise.body.rows, Summary::default());
    summary.filled = (0..rows.len()).filter_map(|index| new_cell(exercise, filled, index)).count();
    for index in filled.checked.unsure().filter(|&index| exercise.is_open(index)) {
        match filled.checked.cells().get(index).value() {
            Some(_) => summary.unsure.extend([rows[index]]),
            None => summary.left_empty.extend([rows[index]]),
        }
    }
    let grid = exercise.table.grid();
    summary
        .hidden
        .extend(rows.iter().copied().filter(|&row| grid.is_covered(row, exercise.target)));
    summary.suspects.extend(suspects(exercise, filled).iter().map(|&index| rows[index]));
    summary
}

/// For each data row, why its cell is in doubt, or nothing.
fn marks(exercise: &Exercise, filled: &Filled) -> Vec<String> {
    let doubts = filled.checked.doubts().iter().enumerate();
    let open = doubts.map(|(index, doubt)| doubt.filter(|_| exercise.is_open(index)));
    let mut marks: Vec<_> =
        open.map(|doubt| doubt.map(|it| it.message().to_string()).unwrap_or_default()).collect();
    for (index, suspect) in suspects(exercise, filled).into_iter().zip(filled.learned.suspects()) {
        marks[index] = suspect.message().to_string();
    }
    marks
}

fn edits<'a>(exercise: &Exercise, filled: &'a Filled, marks: &'a [String]) -> Vec<Edit<'a>> {
    let column = exercise.layout.marks_beside(exercise.target);
    let mark = |row, text: &'a str| Edit { row, column, cell: text.into() };
    let header = exercise.layout.header.filter(|_| !marks.is_empty());
    let mut edits = Vec::from_iter(header.map(|row| mark(row, crate::marks::HEADER)));
    for (index, &row) in exercise.body.rows.iter().enumerate() {
        edits.extend(new_cell(exercise, filled, index).map(|cell| Edit {
            row,
            column: exercise.target,
            cell,
        }));
        edits.extend(marks.get(index).map(|text| mark(row, text)));
    }
    edits.sort_by_key(|edit| (edit.row, edit.column));
    edits
}

fn report(exercise: &Exercise, filled: &Filled, program: &Program, summary: &Summary) {
    const MOST_SUSPECTS: usize = 10;
    let (cells, examples) =
        (counted(summary.filled, "cell"), counted(exercise.examples().count(), "example"));
    note(format_args!("Filled {cells} of {} from {examples}.", program.output_header()));
    let rule = program.description().map_or_else(|| program.to_string(), |words| words.to_string());
    note(format_args!("Rule: {rule}"));
    let suspects = filled.learned.suspects();
    for suspect in suspects.iter().take(MOST_SUSPECTS) {
        note(format_args!("Is this a slip? It was left as typed: {}.", suspect.message()));
    }
    if suspects.len() > MOST_SUSPECTS {
        note(format_args!(
            "In all, {} look mistyped; `--marks` shows them.",
            counted(suspects.len(), "example")
        ));
    }
    summary.print();
}
