//! `--explain`: a program as numbered steps, and their values row by row.

use likewise::{Batch, Cell, Program};

use crate::failure::Result;
use crate::terminal::note;

/// Prints to standard error, which keeps standard output for the result.
pub(crate) fn print(program: &Program, rows: &Batch<'_>) -> Result<()> {
    let steps = program.explain(rows)?;
    let name = |column: usize| program.headers().get(column).filter(|name| !name.is_empty());
    for (number, step) in (1..).zip(&steps) {
        note(format_args!("#{number} = {}", step.text()));
    }
    for (index, row) in rows.rows().enumerate() {
        let input = |column| match name(column) {
            Some(name) => format!("{name} (x{column}) = {}", shown(row.cell(column))),
            None => format!("x{column} = {}", shown(row.cell(column))),
        };
        let values = (1..)
            .zip(&steps)
            .map(|(it, step)| format!("#{it} = {}", shown(step.values().get(index))));
        let cells: Vec<_> = program.columns().map(input).chain(values).collect();
        note(format_args!("row {}: {}", row.id(), cells.join("  |  ")));
    }
    Ok(())
}

/// Quoted if its ends would not show.
fn shown(cell: Cell<'_>) -> String {
    match cell.value() {
        None => "(does not apply)".into(),
        Some(text) if text.is_empty() || text.trim() != text => format!("\"{text}\""),
        Some(text) => text.into(),
    }
}
