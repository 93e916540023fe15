//! Where the table lies in a grid: its header, and the rows that are data.
//!
//! People put titles above a table, units under its header and totals below it. A total would be
//! filled and a title would pass for an example, so these are left out, and the user is told.

use likewise::Cell;

use super::grid::{Grid, column_of, has_digit, is_empty, letters};
use super::totals::{Totals, has_label};
use crate::failure::{Failure, Result, Status};
use crate::summary::Rows;

/// The rows that are looked at to tell a table from what surrounds it.
const SAMPLE_ROWS: usize = 200;
/// A total's label and gaps lie to the left, and every row is searched for them.
const LEADING_COLUMNS: usize = 6;
const UNNAMED: &str = "column ";

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the table")]
pub(crate) struct Hints {
    /// The row that holds the column names, counted from 1 [default: found from the table]
    #[arg(long, value_name = "ROW", value_parser = clap::value_parser!(u32).range(1..))]
    header_row: Option<u32>,
    /// The table has no column names
    #[arg(long, conflicts_with = "header_row")]
    no_header: bool,
    /// Treat rows that look like units or totals as data
    #[arg(long)]
    every_row: bool,
}

impl Hints {
    pub(crate) fn assume_no_header(&mut self) {
        self.no_header = self.header_row.is_none();
    }
}

pub(crate) struct Layout {
    pub(crate) header: Option<usize>,
    /// One for each column, empty where it has no name.
    pub(crate) names: Vec<String>,
    /// The column that an earlier `--marks` wrote.
    pub(crate) marks: Option<usize>,
    /// How many fields a row of text should have, if most have no more than the header.
    fields: Option<usize>,
    units: Option<usize>,
    totals: Option<Totals>,
    /// In a table of one column an empty line is an empty cell.
    keeps_blank_rows: bool,
}

/// The data rows of a grid.
pub(crate) struct Body {
    pub(crate) rows: Vec<usize>,
    /// The totals, remarks and repeated headers, counted from the top of the file.
    pub(crate) left_out: Rows,
}

impl Layout {
    /// The layout of a table that starts in `grid`, and should have the `wanted` column names.
    pub(crate) fn find(grid: &Grid, hints: &Hints, wanted: &[&str]) -> Result<Self> {
        let sample: Vec<_> = filled_rows(grid).collect();
        if sample.is_empty() {
            return Err(Status::Unreadable.because("the table is empty"));
        }
        let header = match hints.header_row.map(|number| number as usize - 1) {
            Some(row) if row >= grid.height() => {
                return Err(Status::Usage.because("`--header-row` is past the end of the table"));
            }
            None if !hints.no_header => {
                row_naming(grid, wanted).or_else(|| Some(guess_header(grid, &sample)))
            }
            given => given,
        };
        let width = (header.unwrap_or(0)..grid.height()).map(|row| grid.row(row).len()).max();
        let name = |column| header.map_or("", |row| grid.cell(row, column).text.trim()).to_owned();
        let names: Vec<_> = (0..width.unwrap_or(0)).map(name).collect();
        let below = &sample[sample.partition_point(|&row| Some(row) <= header)..];
        let units = below.split_first().filter(|(row, rest)| is_units(grid, **row, rest));
        let units = units.map(|(&row, _)| row).filter(|_| header.is_some() && !hints.every_row);
        let plain: Vec<_> = below.iter().copied().filter(|&row| !has_label(grid, row)).collect();
        let usual = columns_in_use(grid, &plain).into_iter().take(LEADING_COLUMNS).collect();
        let totals = (!hints.every_row).then_some(Totals { usual });
        let longer = |fields| below.iter().filter(|&&row| grid.row(row).len() > fields).count();
        let fields = header.filter(|_| grid.is_text()).map(|row| grid.row(row).len());
        let fields = fields.filter(|&fields| 2 * longer(fields) <= below.len());
        let marks = header.and_then(|row| crate::marks::find(grid, row));
        Ok(Self { header, names, marks, fields, units, totals, keeps_blank_rows: false })
    }

    /// For a series that is the table's only column.
    pub(crate) fn keeping_blank_rows(self) -> Self {
        Self { keeps_blank_rows: true, ..self }
    }

    /// The most cells in a row that has no stray separator, and a cell in the column `target`.
    pub(crate) fn sound_width(&self, target: usize) -> usize {
        let is_unnamed = |fields| (fields..self.names.len()).contains(&target);
        self.fields.filter(|&fields| !is_unnamed(fields)).unwrap_or(self.names.len())
    }

    /// The data among some rows of the file, which follow `rows_above` others.
    pub(crate) fn body(&self, grid: &Grid, rows_above: usize, ends_file: bool) -> Body {
        let first = self.units.or(self.header).map_or(0, |row| row + 1).saturating_sub(rows_above);
        let (mut rows, mut left_out) = (Vec::with_capacity(grid.height()), Vec::new());
        for row in
            (first..grid.height()).filter(|&row| self.keeps_blank_rows || !grid.is_blank(row))
        {
            let is_extra =
                |totals: &Totals| totals.is_subtotal(grid, row) || self.repeats_header(grid, row);
            if self.totals.as_ref().is_some_and(is_extra) { &mut left_out } else { &mut rows }
                .push(row);
        }
        if let Some(totals) = self.totals.as_ref().filter(|_| ends_file) {
            left_out
                .extend(rows.split_off(rows.len() - totals.footer(grid, &rows, rows_above == 0)));
            left_out.sort_unstable();
        }
        let mut body = Body { rows, left_out: Rows::default() };
        body.left_out.extend(left_out.iter().map(|row| rows_above + row));
        body
    }

    /// As where two exports were pasted one under the other.
    #[inline]
    fn repeats_header(&self, grid: &Grid, row: usize) -> bool {
        let matches = |column| {
            self.names
                .get(column)
                .is_some_and(|name: &String| name == grid.cell(row, column).text.trim())
        };
        grid.occupied(row).all(matches) && grid.occupied(row).nth(1).is_some()
    }

    /// The column in which to mark doubts: the earlier one, or a new one at the end.
    pub(crate) fn marks_beside(&self, target: usize) -> usize {
        self.marks.filter(|&marks| marks != target).unwrap_or(self.names.len().max(target + 1))
    }

    /// What was guessed about the table and could surprise its owner.
    pub(crate) fn notes(&self, left_out: &Rows) -> Vec<String> {
        let header = self.header.filter(|&row| row > 0 || self.names.iter().any(String::is_empty));
        let header = header.map(|row| format!("Row {} was read as the header.", row + 1));
        let units =
            self.units.map(|row| format!("row {} as units; `--every-row` keeps it", row + 1));
        let totals = match left_out.count() {
            0 => None,
            1 => Some(format!("{left_out} as a total, footer or header; `--every-row` keeps it")),
            _ => {
                Some(format!("{left_out} as totals, footers or headers; `--every-row` keeps them"))
            }
        };
        let left_out = units.into_iter().chain(totals).map(|what| format!("Left out {what}."));
        header.into_iter().chain(left_out).collect()
    }

    /// A column's name, or failing that its letters.
    pub(crate) fn label(&self, column: usize) -> String {
        let name = self.names.get(column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("{UNNAMED}{}", letters(column)))
    }

    pub(crate) fn labels(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let quoted: Vec<_> =
            columns.into_iter().map(|at| format!("`{}`", self.label(at))).collect();
        quoted.join(", ")
    }

    /// The column of this name. Letter case counts only where it tells two columns apart.
    pub(crate) fn named(&self, name: &str) -> Result<Option<usize>> {
        let mut found: Vec<_> =
            (0..self.names.len()).filter(|&at| same_name(&self.names[at], name)).collect();
        if found.iter().any(|&at| self.names[at] == name) {
            found.retain(|&at| self.names[at] == name);
        }
        match found[..] {
            [first, second, ..] => Err(Status::Usage.because(format!(
                "columns {} and {} are both called `{name}`; give the letter of one",
                letters(first),
                letters(second),
            ))),
            _ => Ok(found.pop()),
        }
    }

    /// The column that a user means by a name, by letters or by a number from 1.
    pub(crate) fn column(&self, reference: &str) -> Result<usize> {
        let numbered = reference.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let placed = numbered
            .or_else(|| column_of(reference))
            .or_else(|| unnamed(reference))
            .filter(|&at| at < self.names.len());
        self.named(reference)?.or(placed).ok_or_else(|| {
            let known = self.labels(0..self.names.len());
            Status::Usage
                .because(format!("there is no column `{reference}`; the table has {known}"))
        })
    }
}

/// The cells after a stray separator would be read in the wrong columns.
pub(crate) fn too_many_cells(row: usize) -> Failure {
    let row = row + 1;
    Failure::reading(format!(
        "row {row} has more cells than the header; is a separator in it unquoted?"
    ))
}

/// The column that a [`Layout::label`] stands for, if it is that of a column with no name.
pub(crate) fn unnamed(label: &str) -> Option<usize> {
    column_of(label.strip_prefix(UNNAMED)?)
        .filter(|&column| label == format!("{UNNAMED}{}", letters(column)))
}

fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn filled_rows(grid: &Grid) -> impl Iterator<Item = usize> {
    (0..grid.height()).filter(|&row| !grid.is_blank(row)).take(SAMPLE_ROWS)
}

/// The first row that holds all these names, if there are any.
pub(super) fn row_naming(grid: &Grid, names: &[&str]) -> Option<usize> {
    let holds = |row, name| grid.row(row).any(|cell| same_name(cell.text, name));
    filled_rows(grid).find(|&row| !names.is_empty() && names.iter().all(|name| holds(row, name)))
}

/// The columns that have a value in most of these rows.
fn columns_in_use(grid: &Grid, rows: &[usize]) -> Vec<usize> {
    let width = rows.iter().map(|&row| grid.row(row).len()).max().unwrap_or(0);
    let values = |column| rows.iter().filter(|&&row| grid.has_value(row, column)).count();
    (0..width).filter(|&column| 2 * values(column) > rows.len()).collect()
}

/// The first row that spans the columns in use, unless a wider one soon after is more like a header.
fn guess_header(grid: &Grid, rows: &[usize]) -> usize {
    const MOST_PREAMBLE_ROWS: usize = 20;
    let has = |row, column| grid.has_value(row, column);
    let count = |row| grid.occupied(row).count();
    let in_use = columns_in_use(grid, rows);
    // An index column often has no name.
    let excused = usize::from(in_use.len() > 2);
    let spans =
        |&row: &usize| in_use.iter().filter(|&&column| !has(row, column)).count() <= excused;
    let top = rows.iter().position(spans).unwrap_or(0);

    let mut header = rows[top];
    for (index, &row) in rows.iter().enumerate().skip(top + 1).take(MOST_PREAMBLE_ROWS) {
        if count(row) > count(header) {
            let set_apart = count(header) <= 2 && grid.is_blank(row - 1);
            let unlike_data =
                in_use.iter().any(|&column| stands_out(grid, row, column, &rows[index + 1..]));
            if !(set_apart || unlike_data && grid.row(row).all(is_label)) {
                break;
            }
            header = row;
        }
    }
    header
}

fn is_label(cell: Cell<'_>) -> bool {
    cell.text.chars().all(|c| c.is_alphabetic() || " _-/()".contains(c))
}

/// Whether no cell below is of the same rough kind.
fn stands_out(grid: &Grid, row: usize, column: usize, below: &[usize]) -> bool {
    let shape = |cell: Cell<'_>| (has_digit(cell), is_label(cell), cell.text.trim().contains(' '));
    let values = below.iter().map(|&row| grid.cell(row, column)).filter(|&cell| !is_empty(cell));
    let mut shapes = values.map(shape).peekable();
    shapes.peek().is_some() && shapes.all(|other| other != shape(grid.cell(row, column)))
}

/// Units stand above columns of numbers, and leave some other column empty.
fn is_units(grid: &Grid, row: usize, below: &[usize]) -> bool {
    let always =
        |column, test: fn(Cell<'_>) -> bool| below.iter().all(|&row| test(grid.cell(row, column)));
    let is_unit = |column| !has_digit(grid.cell(row, column)) && always(column, has_digit);
    let is_skipped =
        |column| is_empty(grid.cell(row, column)) && always(column, |cell| !is_empty(cell));
    below.len() > 1 && grid.occupied(row).all(is_unit) && grid.occupied(below[0]).any(is_skipped)
}
