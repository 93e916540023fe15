//! `likewise fill --formula`: the rule as a formula for the table's first data row.

use jiff::civil::{Date, date};
use likewise::{Batch, Cell, Cells, Kind, Program, Spreadsheet};

use super::Exercise;
use crate::failure::Result;
use crate::table::{Table, letters};
use crate::terminal::note;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Dialect {
    Excel,
    Libreoffice,
}

pub(super) fn write(exercise: &Exercise, program: &Program, dialect: Dialect) -> Result<String> {
    let mut spreadsheet = match dialect {
        Dialect::Excel => Spreadsheet::excel(),
        Dialect::Libreoffice => Spreadsheet::libreoffice(),
    };
    let row = exercise.body.rows.first().map_or(1, |first| first + 1);
    spreadsheet.first_row = row as u32;
    spreadsheet.references =
        exercise.inputs.iter().map(|&it| format!("{}{row}", letters(it))).collect();
    spreadsheet.is_english = exercise.conventions.language == *b"en";
    if exercise.conventions.decimal_comma {
        (spreadsheet.decimal_comma, spreadsheet.separator) = (true, ';');
    }
    let rows = exercise.batch()?;
    let retyped = retyped_columns(exercise, program);
    if !retyped.is_empty() {
        if let Some(formula) = once_opened(exercise, program, &spreadsheet, &retyped)? {
            return Ok(formula);
        }
        let formula = program.formula(&spreadsheet, &rows)?;
        let names = exercise.layout.labels(retyped.iter().map(|&input| exercise.inputs[input]));
        note(format_args!(
            "The formula was checked on text: import {names} as text, and not as numbers or dates."
        ));
        return Ok(formula);
    }
    Ok(program.formula(&spreadsheet, &rows)?)
}

/// The inputs of a text file in which a spreadsheet may find numbers or dates as it opens it.
fn retyped_columns(exercise: &Exercise, program: &Program) -> Vec<usize> {
    let is_text = matches!(exercise.table, Table::Text(..));
    let has_figures = |&input: &usize| exercise.cells[input].iter().any(is_figure);
    program.columns().filter(|_| is_text).filter(has_figures).collect()
}

fn is_figure(cell: Cell<'_>) -> bool {
    cell.text.contains(char::is_numeric) && !cell.text.contains(char::is_alphabetic)
}

/// A formula for the table as it is once opened, if its figures are plain numbers and ISO dates,
/// and the program makes the same of them then.
fn once_opened(
    exercise: &Exercise,
    program: &Program,
    spreadsheet: &Spreadsheet,
    retyped: &[usize],
) -> Result<Option<String>> {
    let mut columns = exercise.cells.clone();
    for &input in retyped {
        columns[input].clear();
        for cell in exercise.cells[input].iter() {
            if !is_figure(cell) {
                columns[input].push(cell)?;
                continue;
            }
            let Some((kind, number, text)) = opened(cell.text, spreadsheet.decimal_comma) else {
                return Ok(None);
            };
            columns[input].push(Cell { kind, number, text: &text })?;
        }
    }
    let typed = Batch::new(exercise.body.rows.len(), columns.iter().map(Cells::column))?;
    let (mut before, mut after) = (Cells::default(), Cells::default());
    program.apply(&exercise.batch()?, &mut before)?;
    program.apply(&typed, &mut after)?;
    let agrees = before.iter().map(|cell| cell.value()).eq(after.iter().map(|cell| cell.value()));
    Ok(agrees.then(|| program.formula(spreadsheet, &typed).ok()).flatten())
}

/// The kind and value that a spreadsheet gives a figure, and the text that it then shows.
fn opened(text: &str, decimal_comma: bool) -> Option<(Kind, f64, String)> {
    if let Some(day) = text.parse::<Date>().ok().filter(|day| day.to_string() == text) {
        return Some((Kind::DateTime, (day - date(1899, 12, 30)).get_days().into(), text.into()));
    }
    let (mark, other) = if decimal_comma { (",", ".") } else { (".", ",") };
    let number: f64 = text.replace(mark, ".").parse().ok().filter(|_| !text.contains(other))?;
    Some((Kind::Number, number, number.to_string().replace('.', mark)))
}
