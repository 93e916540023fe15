//! The filled table, aligned for a terminal.

use std::collections::BTreeSet;

use console::{Alignment, Style, Term, measure_text_width, pad_str};
use likewise::{Filled, Program};

use super::{Exercise, new_cell, suspects};
use crate::summary::counted;
use crate::terminal::harmless;

/// A longer table shows this many of its first rows, and as many of its doubtful ones.
const ROWS: usize = 20;
const LEAST_WIDTH: usize = 12;
const GAP: &str = "  ";

/// A line's cells, and the style and mark of the one in the filled column.
struct Line {
    number: String,
    cells: Vec<String>,
    style: Style,
    mark: &'static str,
}

pub(super) fn draw(exercise: &Exercise, filled: &Filled, program: &Program) -> String {
    let (rows, suspects) = (&exercise.body.rows, suspects(exercise, filled));
    let mut shown: BTreeSet<_> =
        (0..rows.len()).take(if rows.len() <= 2 * ROWS { 2 * ROWS } else { ROWS }).collect();
    shown.extend(filled.checked.unsure().take(ROWS).chain(suspects.iter().copied().take(ROWS)));

    let number_width = rows.last().map_or(1, |row| (row + 1).to_string().len());
    let screen = Term::stdout().size_checked().map_or(100, |(_, width)| usize::from(width));
    let room = screen.saturating_sub(number_width + GAP.len() + 1);
    let columns = columns(exercise, program, room);
    let header = Line {
        number: String::new(),
        cells: columns.iter().map(|&column| harmless(&exercise.layout.label(column))).collect(),
        style: Style::new().bold(),
        mark: "",
    };
    let lines: Vec<_> =
        shown.iter().map(|&index| line(exercise, filled, &columns, index, &suspects)).collect();
    let widths = widths(lines.iter().chain([&header]), columns.len(), room);

    let paint = |line: &Line, plain: Style| {
        let mut text =
            Style::new().dim().apply_to(format!("{:>number_width$}", line.number)).to_string();
        for ((cell, &width), &column) in line.cells.iter().zip(&widths).zip(&columns) {
            let style = if column == exercise.target { &line.style } else { &plain };
            let tail = (measure_text_width(cell) > width).then_some("…");
            text +=
                &format!("{GAP}{}", style.apply_to(pad_str(cell, width, Alignment::Left, tail)));
        }
        text += &format!("{GAP}{}", line.style.apply_to(line.mark));
        format!("{}\n", text.trim_end())
    };
    let skipped = |count| match count {
        0 => String::new(),
        _ => format!(
            "{}\n",
            Style::new().dim().apply_to(format!("… {}", counted(count, "more row")))
        ),
    };
    let (mut text, mut next) = (paint(&header, Style::new().bold()), 0);
    for (&index, line) in shown.iter().zip(&lines) {
        text.extend([skipped(index - next), paint(line, Style::new())]);
        next = index + 1;
    }
    text + &skipped(rows.len() - next) + "\n"
}

/// Every column if there is room, or else those that play a part.
fn columns(exercise: &Exercise, program: &Program, room: usize) -> Vec<usize> {
    let mut columns: BTreeSet<_> = exercise.inputs.iter().copied().collect();
    if (columns.len() + 1) * (LEAST_WIDTH + GAP.len()) > room {
        columns = program.columns().map(|input| exercise.inputs[input]).collect();
    }
    columns.insert(exercise.target);
    columns.into_iter().collect()
}

fn line(
    exercise: &Exercise,
    filled: &Filled,
    columns: &[usize],
    index: usize,
    suspects: &[usize],
) -> Line {
    let row = exercise.body.rows[index];
    let cell = |&column: &usize| {
        let new = new_cell(exercise, filled, index).filter(|_| column == exercise.target);
        harmless(new.unwrap_or_else(|| exercise.table.grid().cell(row, column)).text)
    };
    let (style, mark) = match (exercise.typed(index), filled.checked.doubts()[index]) {
        (Some(_), _) if suspects.contains(&index) => (Style::new().red().bold(), "!"),
        (Some(_), _) => (Style::new().bold(), "*"),
        (None, Some(_)) => (Style::new().yellow(), "?"),
        (None, None) => (Style::new().green(), ""),
    };
    Line { number: (row + 1).to_string(), cells: columns.iter().map(cell).collect(), style, mark }
}

/// Each column's width, with the widest ones cut down until all fit in `room`.
fn widths<'a>(lines: impl Iterator<Item = &'a Line>, columns: usize, room: usize) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(&line.cells) {
            *width = measure_text_width(cell).max(*width);
        }
    }
    let fits = |&cap: &usize| {
        widths.iter().map(|width| cap.min(*width) + GAP.len()).sum::<usize>() <= room
    };
    let cap = (LEAST_WIDTH..room).rfind(fits).unwrap_or(LEAST_WIDTH);
    widths.iter().map(|width| cap.min(*width)).collect()
}
