//! Rows, as a batch of columns.

use alloc::vec::Vec;
use core::ops::Range;

use engine::{Batch, Cell, Kind, Row};

use crate::boundary::{Failure, Growable, Outcome, slice};
use crate::column::{Scratch, Source, lw_column};

/// Rows handled at a time, so that text is still in the cache after it is converted or validated.
const PART_ROWS: usize = 4096;

/// Some rows of a table, borrowed for the length of a call. Rows that you leave out (headers,
/// totals, filtered rows) play no part.
#[repr(C)]
pub(crate) struct lw_batch {
    /// `sizeof(lw_batch)`.
    size: usize,
    /// How many rows it has, which is the length of each column.
    pub(crate) length: usize,
    /// The input columns, from the left. A series needs none.
    columns: *const lw_column,
    column_count: usize,
    /// How many rows of the table come before this batch. A series is a function of position.
    first_position: u64,
    /// Optional: each row's own position, for rows picked from here and there.
    positions: *const u64,
    /// Optional: the id by which examples and results name each row. Without it, the position.
    ids: *const u64,
}

// SAFETY: it begins with its size, and the rest is numbers and raw pointers.
unsafe impl Growable for lw_batch {
    const END: usize = core::mem::offset_of!(Self, ids) + size_of::<usize>();
}

impl lw_batch {
    /// Runs `work` on all the rows at once.
    pub(crate) fn whole<T>(&self, work: impl FnOnce(&Batch<'_>) -> Outcome<T>) -> Outcome<T> {
        work(&self.part(0..self.length, &mut self.sources()?)?)
    }

    /// Runs `work` on a few thousand rows at a time, in order, and at least once.
    pub(crate) fn in_parts(&self, mut work: impl FnMut(&Batch<'_>) -> Outcome) -> Outcome {
        let mut sources = self.sources()?;
        (0..self.length.max(1)).step_by(PART_ROWS).try_for_each(|start| {
            let rows = start..self.length.min(start.saturating_add(PART_ROWS));
            work(&self.part(rows, &mut sources)?)
        })
    }

    /// Runs `work` on the row at `index`.
    pub(crate) fn row<T>(
        &self,
        index: usize,
        work: impl FnOnce(Row<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        if index >= self.length {
            return Err(Failure::out_of_range("index"));
        }
        work(self.part(index..index + 1, &mut self.sources()?)?.row(0))
    }

    /// Runs `work` on each cell of the argument `name` that is not blank, with its row.
    pub(crate) fn each_given(
        &self,
        column: Option<&lw_column>,
        name: &'static str,
        mut work: impl FnMut(Row<'_>, Cell<'_>) -> Outcome,
    ) -> Outcome {
        let source = column.ok_or_else(|| Failure::null(name))?.check()?;
        if source.length > self.length {
            let english = "`{}` has more cells than there are rows";
            return Err(Failure::invalid("too-many-outputs", english, name));
        }
        let mut scratch = Scratch::default();
        let cells = source.column(0..source.length, &mut scratch)?;
        let mut given = (0..cells.len()).filter(|&index| cells.get(index).kind != Kind::Blank);
        given.try_for_each(|index| self.row(index, |row| work(row, cells.get(index))))
    }

    fn sources(&self) -> Outcome<Vec<(Source<'_>, Scratch)>> {
        // SAFETY: the host's array has the length that it states.
        let columns = unsafe { slice(self.columns, self.column_count, "columns") }?;
        let sources = columns.iter().map(|column| {
            let source = column.check()?;
            if source.length != self.length {
                let english = "a column's `{}` is not that of its batch";
                return Err(Failure::invalid("uneven-columns", english, "length"));
            }
            Ok((source, Scratch::default()))
        });
        sources.collect()
    }

    fn part<'a>(
        &'a self,
        rows: Range<usize>,
        sources: &'a mut [(Source<'_>, Scratch)],
    ) -> Outcome<Batch<'a>> {
        let columns =
            sources.iter_mut().map(|(source, scratch)| source.column(rows.clone(), scratch));
        let mut batch = Batch::new(rows.len(), columns.collect::<Outcome<Vec<_>>>()?)?
            .starting_at(self.first_position.wrapping_add(rows.start as u64));
        // SAFETY: each of the host's arrays has an item for every row.
        let for_rows =
            |all, name| unsafe { slice(all, self.length, name) }.map(|all| &all[rows.clone()]);
        if !self.positions.is_null() {
            batch = batch.with_positions(for_rows(self.positions, "positions")?)?;
        }
        if !self.ids.is_null() {
            batch = batch.with_ids(for_rows(self.ids, "ids")?)?;
        }
        Ok(batch)
    }
}
