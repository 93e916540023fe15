//! Columns as bytes plus offsets, so that a whole batch crosses into the engine in one call.

use alloc::string::String;
use alloc::vec::Vec;

use super::cell::{Cell, Kind, MAX_CELL_BYTES};
use crate::error::{Error, ErrorKind};
use crate::message::Message;

/// A column of cells in the host's storage.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    bytes: &'a [u8],
    /// The bytes from the first offset to the last, if they are UTF-8. Validating them at once is
    /// much faster than cell by cell, which is left for a column with a bad cell.
    valid: &'a str,
    valid_from: usize,
    offsets: &'a [u32],
    kinds: &'a [u8],
    numbers: &'a [f64],
}

impl<'a> Column<'a> {
    /// Cell `i` is `bytes[offsets[i]..offsets[i + 1]]`, as in Arrow. A cell that is out of bounds,
    /// is not UTF-8 or is longer than [`MAX_CELL_BYTES`] reads as an error.
    pub fn new(bytes: &'a [u8], offsets: &'a [u32]) -> Self {
        let [start, end] = [offsets.first(), offsets.last()].map(|at| *at.unwrap_or(&0) as usize);
        let valid = bytes.get(start..end).and_then(|all| str::from_utf8(all).ok()).unwrap_or("");
        Self { bytes, valid, valid_from: start, offsets, kinds: &[], numbers: &[] }
    }

    /// Gives each cell a [`Kind`], as its discriminant, and a number. Cells past the end of `kinds`
    /// are text, and those past the end of `numbers` have the number 0.
    pub fn typed(self, kinds: &'a [u8], numbers: &'a [f64]) -> Self {
        Self { kinds, numbers, ..self }
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cell at `index`; an error cell if there is none.
    #[inline]
    pub fn get(&self, index: usize) -> Cell<'a> {
        let Some(text) = self.text(index) else { return Cell::ERROR };
        match self.kinds.get(index).map(|&byte| Kind::from_byte(byte)) {
            None | Some(Kind::Text) => Cell::from(text),
            Some(Kind::Blank) => Cell::default(),
            Some(kind) => Cell { kind, text, number: *self.numbers.get(index).unwrap_or(&0.0) },
        }
    }

    #[inline(always)]
    fn text(&self, index: usize) -> Option<&'a str> {
        let &[from, to, ..] = self.offsets.get(index..)? else { return None };
        let (from, to, shift) = (from as usize, to as usize, self.valid_from);
        if to.wrapping_sub(from) > MAX_CELL_BYTES {
            return None;
        }
        match self.valid.get(from.wrapping_sub(shift)..to.wrapping_sub(shift)) {
            None => self.validated(from, to),
            text => text,
        }
    }

    #[cold]
    fn validated(&self, from: usize, to: usize) -> Option<&'a str> {
        str::from_utf8(self.bytes.get(from..to)?).ok()
    }

    /// The text of the cell at `index`, unless it is an error.
    #[inline(always)]
    pub(super) fn value(&self, index: usize) -> Option<&'a str> {
        let text = self.text(index)?;
        match self.kinds.get(index) {
            Some(&kind) if kind == Kind::Blank as u8 => Some(""),
            Some(&kind) if kind >= Kind::Error as u8 => None,
            _ => Some(text),
        }
    }

    /// A quick test that most cells pass, and no blank one.
    #[inline(always)]
    pub(super) fn has_text(&self, index: usize) -> bool {
        matches!(self.offsets.get(index..), Some([from, to, ..]) if from != to)
            && !matches!(self.kinds.get(index), Some(&kind) if kind == Kind::Blank as u8)
    }
}

/// A column that owns its cells. Clearing it keeps the memory, for the next batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    text: String,
    offsets: Vec<u32>,
    kinds: Vec<u8>,
    /// Ends at the last number that is not 0, so a column of text does not pay for it.
    numbers: Vec<f64>,
}

impl Default for Cells {
    fn default() -> Self {
        Self { text: String::new(), offsets: [0].into(), kinds: Vec::new(), numbers: Vec::new() }
    }
}

impl Cells {
    /// A column of the given cells, or of anything that converts to them, such as `&str`.
    pub fn collect<'a>(cells: impl IntoIterator<Item: Into<Cell<'a>>>) -> Result<Self, Error> {
        let mut column = Self::default();
        cells.into_iter().try_for_each(|cell| column.push(cell.into()))?;
        Ok(column)
    }

    /// Adds a cell at the end.
    pub fn push(&mut self, cell: Cell<'_>) -> Result<(), Error> {
        self.push_with(cell.text.len(), |text| {
            text.push_str(cell.text);
            Some((cell.kind, cell.number))
        })
    }

    /// Adds the cell that `write` appends, or an error cell if it gives `None`. `room` is reserved
    /// first, so that a refusal by the allocator is an error and not an abort.
    #[inline(always)]
    pub(crate) fn push_with(
        &mut self,
        room: usize,
        write: impl FnOnce(&mut String) -> Option<(Kind, f64)>,
    ) -> Result<(), Error> {
        let start = self.text.len();
        if self.text.capacity() - start < room
            || self.offsets.len() == self.offsets.capacity()
            || self.kinds.len() == self.kinds.capacity()
            || !fits_offsets(start, room)
        {
            self.make_room(room)?;
        }
        let (kind, number) = match write(&mut self.text) {
            Some((Kind::Text, _)) if self.text.len() == start => (Kind::Blank, 0.0),
            Some(typed) if self.text.len() - start <= MAX_CELL_BYTES => typed,
            _ => {
                self.text.truncate(start);
                (Kind::Error, 0.0)
            }
        };
        if number != 0.0 {
            self.push_number(number, start)?;
        }
        self.offsets.push(self.text.len() as u32);
        self.kinds.push(kind as u8);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, room: usize) -> Result<(), Error> {
        if !fits_offsets(self.text.len(), room) {
            let english =
                "a batch holds at most 4 GiB of text in a column; pass fewer rows at once";
            return Err(Error::new(ErrorKind::TooLarge, Message::new("batch-too-large", english)));
        }
        self.text.try_reserve(room)?;
        self.offsets.try_reserve(1)?;
        Ok(self.kinds.try_reserve(1)?)
    }

    /// If it fails, the text from `start` on is taken back.
    #[inline(never)]
    fn push_number(&mut self, number: f64, start: usize) -> Result<(), Error> {
        let room = self.numbers.try_reserve(self.len() + 1 - self.numbers.len());
        room.inspect_err(|_| self.text.truncate(start))?;
        self.numbers.resize(self.len(), 0.0);
        self.numbers.push(number);
        Ok(())
    }

    /// Adds error cells until it has `len`.
    pub(crate) fn pad_with_errors(&mut self, len: usize) -> Result<(), Error> {
        self.offsets.try_reserve(len - self.len())?;
        self.kinds.try_reserve(len - self.len())?;
        self.offsets.resize(len + 1, self.text.len() as u32);
        self.kinds.resize(len, Kind::Error as u8);
        Ok(())
    }

    /// Removes every cell.
    pub fn clear(&mut self) {
        self.text.clear();
        self.offsets.truncate(1);
        self.kinds.clear();
        self.numbers.clear();
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The cell at `index`; an error cell if there is none.
    #[inline]
    pub fn get(&self, index: usize) -> Cell<'_> {
        self.column().get(index)
    }

    /// Every cell, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The cells as an input column.
    #[inline]
    pub fn column(&self) -> Column<'_> {
        let (text, offsets, kinds, numbers) = self.buffers();
        Column { bytes: text.as_bytes(), valid: text, valid_from: 0, offsets, kinds, numbers }
    }

    /// The text, offsets, kinds and numbers, laid out as [`Column`] takes them.
    pub fn buffers(&self) -> (&str, &[u32], &[u8], &[f64]) {
        (&self.text, &self.offsets, &self.kinds, &self.numbers)
    }
}

/// Whether the end of a cell that starts at `start` is sure to fit in an offset.
#[inline(always)]
fn fits_offsets(start: usize, room: usize) -> bool {
    start.saturating_add(room.max(MAX_CELL_BYTES)) <= u32::MAX as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_cell_fails_alone() {
        let column = Column::new(b"ab\xFFcd", &[0, 2, 3, 5, 9, 1]);
        let values: Vec<_> = (0..6).map(|index| column.get(index).value()).collect();
        assert_eq!(values, [Some("ab"), None, Some("cd"), None, None, None]);
        let split = Column::new("xéy".as_bytes(), &[1, 2, 3, 4]);
        assert_eq!([0, 1, 2].map(|index| split.get(index).value()), [None, None, Some("y")]);
    }

    #[test]
    fn cells_come_back_as_they_were_pushed() {
        let price = Cell { kind: Kind::Number, text: "$1.50", number: 1.5 };
        let given = [Cell::from("007"), Cell::from(""), price, Cell::ERROR, Cell::from("é")];
        assert!(Cells::collect(given).unwrap().iter().eq(given));
    }
}
