//! Quantities from end to end: found, printed, parsed and run.

mod fills;
mod hostile;
mod typed;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::*;
use crate::budget::{Budget, Limits};
use crate::grammar::{Batch, Cells, Example, Task};
use crate::languages::sheet::weights::Weights;
use crate::term::Terms;

/// Runs `work` on the task of some columns, whose first rows have `outputs`.
fn with_task<T>(
    columns: &[Vec<Cell>],
    len: usize,
    outputs: &[Cell],
    work: impl FnOnce(Task) -> T,
) -> T {
    let cells: Vec<_> =
        columns.iter().map(|cells| Cells::collect(cells.iter().copied()).unwrap()).collect();
    let rows = &Batch::new(len, cells.iter().map(Cells::column)).unwrap();
    let example = |(row, &output)| Example { row, output, confirmed: false };
    let examples: &Vec<_> = &outputs.iter().enumerate().map(example).collect();
    work(Task {
        rows,
        examples,
        headers: &[],
        output_header: "",
        proposals: &[],
        fragments: &[],
        subgoals: &[],
    })
}

/// What a fit writes on each row, with `?` where it does not apply.
struct Fill {
    quantity: Quantity,
    term: String,
    cells: Vec<String>,
}

/// The fits that spell the whole outputs, cheapest first. Each is run as parsed from its term.
fn fills(
    columns: &[Vec<Cell>],
    len: usize,
    outputs: &[&str],
    conventions: &Conventions,
) -> Vec<Fill> {
    let sources: Vec<_> =
        columns.iter().map(|cells| Source { cells, cost: 0.5, is_column: true }).collect();
    let examples: Vec<_> = outputs.iter().copied().enumerate().collect();
    let typed: Vec<_> = outputs.iter().map(|&output| Cell::from(output)).collect();
    let mut fits: Vec<Fit> = with_task(columns, len, &typed, |task| {
        let mut finder = Finder::new(task, conventions, Weights::default(), None);
        let mut budget = Budget::new(Limits::default(), None);
        (0..2)
            .flat_map(|effort| finder.find(&sources, &examples, effort, &mut budget).unwrap())
            .collect()
    });
    fits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let fill = |fit: Fit| {
        let mut terms = Terms::default();
        let name = |&column: &usize| terms.symbol(&column.to_string()).unwrap();
        let names: Vec<_> = fit.inputs.iter().map(name).collect();
        let term = fit.quantity.print(&names, &mut terms).unwrap();
        let (quantity, inputs) = Quantity::parse(&terms, term).unwrap().unwrap();
        let write = |row: usize| {
            let cell =
                |&input| columns[terms.as_symbol(input).unwrap().parse::<usize>().unwrap()][row];
            let mut text = String::new();
            let written =
                quantity.write(&inputs.iter().map(cell).collect::<Vec<_>>(), row as u64, &mut text);
            written.map_or("?".into(), |()| text)
        };
        let cells: Vec<String> = (0..len).map(write).collect();
        assert!(
            outputs.iter().zip(&cells).all(|(output, cell)| output.contains(cell)),
            "{cells:?}"
        );
        Fill { term: terms.display(term).to_string(), cells, quantity }
    };
    fits.into_iter().map(fill).filter(|fill| fill.cells[..outputs.len()] == *outputs).collect()
}

/// Columns from rows that `;` separates, with `|` between their cells.
fn table(rows: &str) -> (Vec<Vec<Cell<'_>>>, usize) {
    let rows: Vec<Vec<&str>> = rows.split("; ").map(|row| row.split('|').collect()).collect();
    let column = |index: usize| rows.iter().map(|row| row[index].into()).collect();
    ((0..rows[0].len()).map(column).collect(), rows.len())
}
