//! Which of a table's columns a saved program reads and fills.

use likewise::{Batch, Cells, Column, Doubt, Kind, Program};

use super::Arguments;
use crate::failure::{Result, Status};
use crate::output::Writing;
use crate::summary::{Summary, counted};
use crate::table::{Edit, Grid, Layout, too_many_cells, unnamed};

const DEFAULT_HEADER: &str = "Result";

pub(super) struct Plan<'a> {
    pub(super) layout: Layout,
    pub(super) writing: &'a Writing,
    program: &'a Program,
    /// The table's column for each that the program reads.
    inputs: Vec<usize>,
    target: usize,
    /// The target's name, if the header lacks it.
    new_header: Option<&'a str>,
    /// The column for marks, and the one mark that there is without rival programs.
    marks: Option<(usize, String)>,
}

/// The names that the table's header should hold, which help to find it and the separator.
pub(super) fn wanted_names<'a>(arguments: &Arguments, program: &'a Program) -> Vec<&'a str> {
    let names = program.columns().filter_map(|input| program.headers().get(input));
    let is_reliable = arguments.from.is_empty() && unnamed(program.output_header()).is_none();
    names
        .map(String::as_str)
        .filter(|name| is_reliable && !name.is_empty() && unnamed(name).is_none())
        .collect()
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        arguments: &'a Arguments,
        program: &'a Program,
        layout: Layout,
    ) -> Result<Self> {
        let width = layout.names.len();
        let name = arguments.column.as_deref().unwrap_or(program.output_header());
        let existing = match (layout.named(name), &arguments.column) {
            _ if name.is_empty() => None,
            (Ok(None), Some(reference)) if reference.len() == 1 => layout.column(reference).ok(),
            (Ok(None), _) => {
                unnamed(name).filter(|&at| layout.names.get(at).is_some_and(String::is_empty))
            }
            (found, _) => found?,
        };
        let target = existing.unwrap_or(width);
        let is_nameless = name.is_empty() || unnamed(name).is_some();
        let new_header =
            existing.is_none().then_some(if is_nameless { DEFAULT_HEADER } else { name });
        let inputs = inputs(&arguments.from, program, &layout, target)?;
        let writing = &arguments.writing;
        let marks = writing
            .marks
            .then(|| (layout.marks_beside(target), Doubt::NoValue.message().to_string()));
        Ok(Self { layout, writing, program, inputs, target, new_header, marks })
    }

    /// Runs the program on the data `rows` of a grid, above which lie so many rows and so many data
    /// rows. Cells that already hold a value keep it.
    pub(super) fn edits<'e>(
        &'e self,
        grid: &Grid,
        rows: &[usize],
        (rows_above, position): (usize, usize),
        outputs: &'e mut Cells,
    ) -> Result<(Vec<Edit<'e>>, Summary)> {
        // The columns that the program does not read must not make a row look blank to it.
        let (offsets, kinds) = (vec![0; rows.len() + 1], vec![Kind::Error as u8; rows.len()]);
        let unread = Column::new(&[], &offsets).typed(&kinds, &[]);
        let width = self.program.width().max(self.program.headers().len()).max(1);
        let (cells, mut columns) = (grid.gather(rows, &self.inputs)?, vec![unread; width]);
        for (input, cells) in self.program.columns().zip(&cells) {
            columns[input] = cells.column();
        }
        let batch = Batch::new(rows.len(), columns)?;
        self.program.apply(&batch.starting_at(position as u64), outputs)?;

        let (mut edits, mut summary) = (Vec::with_capacity(rows.len() + 1), Summary::default());
        let mark = |row, text: &'e str| {
            self.marks.as_ref().map(|&(column, _)| Edit { row, column, cell: text.into() })
        };
        if let Some(row) = self.layout.header.filter(|_| rows_above == 0) {
            edits.extend(self.new_header.map(|name| Edit {
                row,
                column: self.target,
                cell: name.into(),
            }));
            edits.extend(mark(row, crate::marks::HEADER));
        }
        let added_from = self.layout.sound_width(self.target);
        for (&row, cell) in rows.iter().zip(outputs.iter()) {
            if grid.row(row).len() > added_from
                && grid.occupied(row).any(|column| column >= added_from || column == self.target)
            {
                return Err(too_many_cells(rows_above + row));
            }
            let is_open = grid.is_open(row, self.target);
            let is_missing = is_open && cell.value().is_none();
            if is_open {
                edits.push(Edit { row, column: self.target, cell });
                summary.filled += usize::from(!cell.text.is_empty());
            }
            if grid.is_covered(row, self.target) {
                summary.hidden.extend([row]);
            }
            if is_missing {
                summary.left_empty.extend([rows_above + row]);
            }
            if let Some((_, reason)) = &self.marks {
                edits.extend(mark(row, if is_missing { reason } else { "" }));
            }
        }
        if self.marks.as_ref().is_some_and(|&(column, _)| column < self.target) {
            edits.sort_by_key(|edit| (edit.row, edit.column));
        }
        if self.writing.strict {
            summary.require_certainty()?;
        }
        Ok((edits, summary))
    }
}

/// Columns are matched by name. A program without names takes them in order, but for the target.
fn inputs(
    from: &[String],
    program: &Program,
    layout: &Layout,
    target: usize,
) -> Result<Vec<usize>> {
    let read = program.columns().count();
    if !from.is_empty() && from.len() != read {
        let message =
            format!("the program reads {}; give `--from` once for each", counted(read, "column"));
        return Err(Status::Usage.because(message));
    }
    let mut inputs = Vec::new();
    for (index, input) in program.columns().enumerate() {
        let name = program.headers().get(input).filter(|name| !name.is_empty());
        let found = match (from.get(index), name) {
            (Some(reference), _) => Some(layout.column(reference)?),
            (None, Some(name)) => layout.named(name)?.or(unnamed(name)),
            (None, None) => Some(input + usize::from(input >= target)),
        };
        inputs.push(found.filter(|&column| column < layout.names.len()).ok_or_else(|| {
            Status::Usage.because(format!(
                "the program reads `{}`, but the table has {}; name its stand-in with `--from`",
                name.cloned().unwrap_or_else(|| format!("column {}", input + 1)),
                layout.labels(0..layout.names.len()),
            ))
        })?);
    }
    Ok(inputs)
}
