//! Rows, as a batch of columns with the host's ids.

use alloc::vec::Vec;

use super::cell::{Cell, Kind};
use super::column::Column;
use crate::error::{Error, ErrorKind};
use crate::message::Message;

/// Some rows of a table. Rows that the host leaves out (headers, totals) play no part.
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    columns: Vec<Column<'a>>,
    len: usize,
    first_position: u64,
    positions: &'a [u64],
    ids: &'a [u64],
}

impl<'a> Batch<'a> {
    /// `len` rows, from the top of the table. A series needs no column at all.
    pub fn new(len: usize, columns: impl IntoIterator<Item = Column<'a>>) -> Result<Self, Error> {
        let columns: Vec<_> = columns.into_iter().collect();
        columns.iter().try_for_each(|column| same_length(len, column.len()))?;
        Ok(Self { columns, len, first_position: 0, positions: &[], ids: &[] })
    }

    /// Says that `position` rows come before this batch.
    pub fn starting_at(self, position: u64) -> Self {
        Self { first_position: position, ..self }
    }

    /// Gives each row its own position, for rows picked from here and there.
    pub fn with_positions(self, positions: &'a [u64]) -> Result<Self, Error> {
        same_length(self.len, positions.len())?;
        Ok(Self { positions, ..self })
    }

    /// Gives each row the id by which results name it. Without ids, that is its position.
    pub fn with_ids(self, ids: &'a [u64]) -> Result<Self, Error> {
        same_length(self.len, ids.len())?;
        Ok(Self { ids, ..self })
    }

    /// The same rows with more columns, each as long as the batch.
    pub(crate) fn widened(&self, more: impl Iterator<Item = Column<'a>>) -> Self {
        Self { columns: self.columns.iter().copied().chain(more).collect(), ..*self }
    }

    pub(crate) fn require_columns(&self, width: usize) -> Result<(), Error> {
        if self.width() >= width {
            return Ok(());
        }
        let english = "the program needs {} input columns, but these rows have {}";
        let message = Message::new("too-few-columns", english).with(width).with(self.width());
        Err(Error::new(ErrorKind::Invalid, message))
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no row.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The row at `index`. Past the end, its cells are errors.
    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row { batch: self, index }
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.len).map(|index| self.row(index))
    }
}

fn same_length(rows: usize, found: usize) -> Result<(), Error> {
    if rows == found {
        return Ok(());
    }
    let message = Message::new("uneven-batch", "a batch of {} rows has a column of {}");
    Err(Error::new(ErrorKind::Invalid, message.with(rows).with(found)))
}

/// One row of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    batch: &'a Batch<'a>,
    index: usize,
}

impl<'a> Row<'a> {
    /// Its cell in `column`; an error cell if there is no such column.
    #[inline]
    pub fn cell(&self, column: usize) -> Cell<'a> {
        self.batch.columns.get(column).map_or(Cell::ERROR, |column| column.get(self.index))
    }

    /// The text of that cell, unless it is an error.
    #[inline(always)]
    pub(crate) fn value(&self, column: usize) -> Option<&'a str> {
        self.batch.columns.get(column)?.value(self.index)
    }

    /// Whether it has inputs among its first `width` cells, and all are blank.
    #[inline(always)]
    pub(crate) fn is_blank(&self, width: usize) -> bool {
        let [first, ..] = &self.batch.columns[..] else { return false };
        !first.has_text(self.index) && width > 0 && self.starts_blank(width)
    }

    #[cold]
    fn starts_blank(&self, width: usize) -> bool {
        self.cells().take(width).all(|cell| cell.kind == Kind::Blank)
    }

    /// Its cells, from the left.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell<'a>> + Clone + use<'a> {
        let index = self.index;
        self.batch.columns.iter().map(move |column| column.get(index))
    }

    /// How many rows of the table come before it. A series is a function of this.
    pub fn position(&self) -> u64 {
        let counted = self.batch.first_position.wrapping_add(self.index as u64);
        self.batch.positions.get(self.index).copied().unwrap_or(counted)
    }

    /// The host's id for it.
    pub fn id(&self) -> u64 {
        self.batch.ids.get(self.index).copied().unwrap_or_else(|| self.position())
    }
}
