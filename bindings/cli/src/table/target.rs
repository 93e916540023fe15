//! Which column is the one to fill.

use super::grid::Grid;
use super::layout::Layout;
use crate::failure::{Result, Status};

/// People type at most this many examples in a table however short.
const FEW: usize = 3;

/// How a column's values lie among the data rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occupancy {
    pub(crate) values: usize,
    /// How many rows from the top have a value, without a gap.
    leading: usize,
}

pub(crate) fn occupancy(grid: &Grid, rows: &[usize], width: usize) -> Vec<Occupancy> {
    let mut columns = vec![Occupancy::default(); width];
    for (index, &row) in rows.iter().enumerate() {
        for column in grid.occupied(row) {
            columns[column].values += 1;
            columns[column].leading += usize::from(columns[column].leading == index);
        }
    }
    columns
}

/// Inputs have gaps too, so the column that looks most like typed examples wins, and a tie is
/// the user's to settle.
pub(crate) fn partly_filled(layout: &Layout, columns: &[Occupancy], rows: usize) -> Result<usize> {
    let is_sparse = |column: Occupancy| 2 * column.values <= rows;
    let is_typed = |column: Occupancy| column.leading > 0 && is_sparse(column);
    let is_short_run = |column: Occupancy| column.leading == column.values && column.values <= FEW;
    let partial = || (0..columns.len()).filter(|&at| (1..rows).contains(&columns[at].values));
    let such = |test: &dyn Fn(Occupancy) -> bool| {
        partial().filter(|&at| test(columns[at])).collect::<Vec<_>>()
    };

    let mut found =
        such(&|column| is_typed(column) || is_short_run(column) && column.values + 1 < rows);
    let untouched =
        (0..columns.len()).filter(|&at| columns[at].values == 0 && !layout.names[at].is_empty());
    let untouched: Vec<_> = untouched.collect();
    if found.is_empty() {
        found = partial().collect();
        // Beside a column that waits for examples, a column with gaps is more likely an input.
        if !untouched.is_empty() && !found.iter().any(|&at| is_sparse(columns[at])) {
            found.clear();
        }
    }
    match found[..] {
        [only] => Ok(only),
        [] => Err(Status::NoExamples.because(no_examples(layout, &untouched, rows))),
        _ => Err(Status::Usage.because(format!(
            "several columns are partly filled ({}); choose one with `--column`",
            layout.labels(found)
        ))),
    }
}

pub(crate) fn no_examples(layout: &Layout, untouched: &[usize], rows: usize) -> String {
    match untouched {
        _ if rows == 0 => "the table has no rows below its header".into(),
        [] => "no column is partly filled; add one, and type the value you want in its first row \
               (or name a column with `--column`)"
            .into(),
        _ => format!(
            "there is no example in {}; type the value you want in a row or two (or pass \
             `--no-header` if row {} is an example)",
            layout.labels(untouched.iter().copied()),
            layout.header.unwrap_or(0) + 1,
        ),
    }
}
