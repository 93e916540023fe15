//! The cells of a file as they lie in it: ragged rows, with titles and blank lines among them.

use std::ops::Range;

use likewise::{Cell, Cells, Kind};

use crate::failure::{Result, Status};

/// The most cells held at once, counting the empty ones that lie between others.
const MAX_CELLS: usize = 100_000_000;
/// The most bytes of a table held at once.
pub(super) const MAX_BYTES: usize = 1 << 30;

/// A stretch of text, in half the room of a `Range<usize>`.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(u32, u32);

impl Span {
    #[inline]
    pub(super) fn new(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Default)]
pub(crate) struct Grid {
    pub(super) text: String,
    /// Row after row.
    pub(super) cells: Vec<Span>,
    /// Where in `cells` each row ends.
    pub(super) row_ends: Vec<u32>,
    /// The kind and number of each cell. A text file has none.
    values: Vec<(Kind, f64)>,
    /// Whether each cell is hidden by a merged one. It is empty where none is.
    covered: Vec<bool>,
    /// The ranges that a workbook hides or filters out, in ascending order.
    pub(super) hidden_rows: Vec<Range<usize>>,
    pub(super) hidden_columns: Vec<Range<usize>>,
}

/// Cells of a workbook that are merged into their first.
pub(super) struct Merge {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

/// A cell to write into a table. Writers take edits in order of row, then column.
#[derive(Clone, Copy)]
pub(crate) struct Edit<'a> {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) cell: Cell<'a>,
}

impl Grid {
    pub(crate) fn height(&self) -> usize {
        self.row_ends.len()
    }

    /// The indices in `cells` of a row.
    #[inline]
    pub(super) fn indices(&self, row: usize) -> Range<usize> {
        let start = row.checked_sub(1).map_or(0, |above| self.row_ends[above]);
        start as usize..self.row_ends[row] as usize
    }

    #[inline]
    fn at(&self, index: usize) -> Cell<'_> {
        let text = &self.text[self.cells[index].range()];
        match self.values.get(index) {
            Some(&(kind, number)) => Cell { kind, text, number },
            None => text.into(),
        }
    }

    /// A row may omit its last cells, which are then blank.
    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.indices(row).nth(column).map_or_else(Cell::default, |index| self.at(index))
    }

    #[inline]
    pub(crate) fn is_covered(&self, row: usize, column: usize) -> bool {
        !self.covered.is_empty() && self.indices(row).nth(column).is_some_and(|at| self.covered[at])
    }

    /// The cell, without the value that it may have from a merged one above.
    pub(crate) fn own_cell(&self, row: usize, column: usize) -> Cell<'_> {
        if self.is_covered(row, column) { Cell::default() } else { self.cell(row, column) }
    }

    /// It is asked of every row of a long file, and the first byte nearly always settles it.
    #[inline]
    pub(super) fn has_value(&self, row: usize, column: usize) -> bool {
        self.indices(row).nth(column).is_some_and(|index| {
            let bytes = self.text.as_bytes().get(self.cells[index].range());
            bytes.and_then(<[u8]>::first).is_some_and(u8::is_ascii_graphic)
                || !is_empty(self.at(index))
        })
    }

    /// Whether a value may be written there, and would be seen.
    #[inline]
    pub(crate) fn is_open(&self, row: usize, column: usize) -> bool {
        !self.has_value(row, column) && !self.is_covered(row, column)
    }

    pub(crate) fn is_row_hidden(&self, row: usize) -> bool {
        contains_index(&self.hidden_rows, row)
    }

    pub(crate) fn is_column_hidden(&self, column: usize) -> bool {
        contains_index(&self.hidden_columns, column)
    }

    pub(super) fn is_text(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn width(&self) -> usize {
        (0..self.height()).map(|row| self.indices(row).len()).max().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell<'_>> {
        self.indices(row).map(|index| self.at(index))
    }

    /// The columns in which a row has a value.
    pub(crate) fn occupied(&self, row: usize) -> impl Iterator<Item = usize> {
        self.row(row).enumerate().filter(|(_, cell)| !is_empty(*cell)).map(|(column, _)| column)
    }

    #[inline]
    pub(crate) fn is_blank(&self, row: usize) -> bool {
        !(0..self.indices(row).len()).any(|column| self.has_value(row, column))
    }

    /// Copies some rows of some columns into the form that the engine takes.
    pub(crate) fn gather(&self, rows: &[usize], columns: &[usize]) -> Result<Vec<Cells>> {
        check_size(rows.len().saturating_mul(columns.len()), 0)?;
        let gather = |&column| Ok(Cells::collect(rows.iter().map(|&row| self.cell(row, column)))?);
        columns.iter().map(gather).collect()
    }

    /// Adds a cell of a workbook, which must come after those added before.
    pub(super) fn place(&mut self, row: usize, column: usize, cell: Cell<'_>) -> Result<()> {
        check_size(self.cells.len() + row + column, self.text.len() + cell.text.len())?;
        self.row_ends.resize(self.height().max(row + 1), self.cells.len() as u32);
        let index = self.indices(row).start + column;
        if index < self.cells.len() || row + 1 < self.height() {
            return Err(Status::Unreadable.because("the sheet's cells are out of order"));
        }
        self.cells.resize(index, Span::default());
        self.values.resize(index, (Kind::Blank, 0.0));
        self.cells.push(Span::new(self.text.len()..self.text.len() + cell.text.len()));
        self.values.push((cell.kind, cell.number));
        self.text.push_str(cell.text);
        self.row_ends[row] = self.cells.len() as u32;
        Ok(())
    }

    /// A merged cell stands beside each of its rows, so each gets its value, in its first column.
    pub(super) fn merge(&mut self, mut merges: Vec<Merge>) -> Result<()> {
        let (height, width, mut area) = (self.height(), self.width(), self.cells.len());
        for Merge { rows, columns } in &mut merges {
            (rows.end, columns.end) = (rows.end.min(height), columns.end.min(width));
            area = area.saturating_add(rows.len().saturating_mul(columns.len()));
        }
        merges.retain(|merge| !merge.rows.is_empty() && !merge.columns.is_empty());
        if merges.is_empty() {
            return Ok(());
        }
        check_size(area, 0)?;
        self.widen(&merges)?;
        self.covered = vec![false; self.cells.len()];
        for Merge { rows, columns } in merges {
            let first = self.indices(rows.start).start + columns.start;
            for row in rows {
                let start = self.indices(row).start;
                self.covered[start + columns.start..start + columns.end].fill(true);
                self.cells[start + columns.start] = self.cells[first];
                self.values[start + columns.start] = self.values[first];
            }
            self.covered[first] = false;
        }
        Ok(())
    }

    /// Gives each row the blank cells that these need.
    fn widen(&mut self, merges: &[Merge]) -> Result<()> {
        let mut widths: Vec<_> = (0..self.height()).map(|row| self.indices(row).len()).collect();
        for Merge { rows, columns } in merges {
            widths[rows.clone()].iter_mut().for_each(|width| *width = columns.end.max(*width));
        }
        check_size(widths.iter().sum(), 0)?;
        let (mut cells, mut values, mut row_ends) = (Vec::new(), Vec::new(), Vec::new());
        for (row, width) in widths.into_iter().enumerate() {
            let end = cells.len() + width;
            cells.extend(&self.cells[self.indices(row)]);
            values.extend(&self.values[self.indices(row)]);
            cells.resize(end, Span::default());
            values.resize(end, (Kind::Blank, 0.0));
            row_ends.push(end as u32);
        }
        (self.cells, self.values, self.row_ends) = (cells, values, row_ends);
        Ok(())
    }
}

/// `ranges` are disjoint and in ascending order.
fn contains_index(ranges: &[Range<usize>], index: usize) -> bool {
    ranges
        .get(ranges.partition_point(|range| range.end <= index))
        .is_some_and(|range| range.contains(&index))
}

#[inline]
pub(super) fn check_size(cells: usize, bytes: usize) -> Result<()> {
    if cells <= MAX_CELLS && bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Status::TooLarge.because(
        "the table has more than 100 million cells or 1 GiB of text; run `fill --save` on a part \
         of it, then `apply` on the whole as CSV",
    ))
}

/// Whether the cell holds no value. A typed one holds one even if it displays nothing.
#[inline]
pub(crate) fn is_empty(cell: Cell<'_>) -> bool {
    matches!(cell.kind, Kind::Blank | Kind::Text) && cell.text.chars().all(char::is_whitespace)
}

pub(super) fn has_digit(cell: Cell<'_>) -> bool {
    cell.text.chars().any(char::is_numeric)
}

/// The letters by which a spreadsheet knows a column.
pub(crate) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        rest => format!("{}{last}", letters(rest - 1)),
    }
}

/// The inverse of [`letters`].
pub(super) fn column_of(letters: &str) -> Option<usize> {
    let digit = |c: char| c.to_digit(36)?.checked_sub(10).map(|value| value as usize + 1);
    let number =
        letters.chars().try_fold(0usize, |sum, c| sum.checked_mul(26)?.checked_add(digit(c)?));
    number?.checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_have_their_spreadsheet_letters() {
        for (column, name) in [(0, "A"), (25, "Z"), (26, "AA"), (701, "ZZ"), (16_383, "XFD")] {
            assert_eq!((letters(column).as_str(), column_of(name)), (name, Some(column)));
        }
        assert_eq!([column_of(""), column_of("A1")], [None, None]);
    }
}
