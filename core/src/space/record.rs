//! Rows that outlive the batch they came in.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grammar::{Batch, Cells, Row};

/// A copy of one row. Clones share its cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) id: u64,
    pub(crate) position: u64,
    pub(crate) cells: Arc<Cells>,
}

impl Record {
    pub(crate) fn of(row: Row<'_>) -> Result<Self, Error> {
        let cells = Arc::new(Cells::collect(row.cells())?);
        Ok(Self { id: row.id(), position: row.position(), cells })
    }

    /// Whether `row` is this row, unchanged but for any further columns.
    pub(crate) fn is(&self, row: Row<'_>) -> bool {
        let mut pairs = self.cells.iter().zip(row.cells());
        self.id == row.id()
            && row.cells().len() >= self.cells.len()
            && pairs.all(|(stored, given)| stored.has_same_value(given))
    }

    /// Equal for rows whose cells have the same texts and numbers.
    pub(crate) fn key(&self) -> (&str, &[u32], Vec<u64>) {
        let (text, offsets, _, numbers) = self.cells.buffers();
        (text, offsets, numbers.iter().map(|number| number.to_bits()).collect())
    }
}

/// Some rows, laid out to be read as a batch.
#[derive(Debug, PartialEq)]
pub(crate) struct Records {
    pub(crate) rows: Vec<Record>,
    columns: Vec<Cells>,
    ids: Vec<u64>,
    positions: Vec<u64>,
}

impl Records {
    pub(crate) fn new(rows: Vec<Record>) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.cells.len());
        let column = |index| Cells::collect(rows.iter().map(|row| row.cells.get(index)));
        Ok(Self {
            columns: (0..width).map(column).collect::<Result<_, _>>()?,
            ids: rows.iter().map(|row| row.id).collect(),
            positions: rows.iter().map(|row| row.position).collect(),
            rows,
        })
    }

    pub(crate) fn batch(&self) -> Result<Batch<'_>, Error> {
        let batch = Batch::new(self.rows.len(), self.columns.iter().map(Cells::column))?;
        batch.with_ids(&self.ids)?.with_positions(&self.positions)
    }
}
