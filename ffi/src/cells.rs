//! The handle that receives a column of outputs.

use alloc::vec::Vec;
use core::mem::swap;

use engine::{Cells, Checked, Kind};

use crate::boundary::{Enum, Failure, Mut, Out, Outcome, Own, Record, Ref, guard_out};
use crate::cell::lw_cell;
use crate::column::lw_column;
use crate::marks::doubt_byte;
use crate::message::lw_message;
use crate::status::lw_status;
use crate::text::{lw_encoding, lw_text};

/// Receives a column of outputs. Use one again for batch after batch, and it keeps its memory.
#[derive(Default)]
pub(crate) struct lw_cells {
    current: Outputs,
    /// The next outputs are written here, since the host may give the last ones as the input.
    spare: Outputs,
    lent: Lent,
}

/// Either `applied` or `checked` is in use. The other keeps its memory.
#[derive(Default)]
struct Outputs {
    is_checked: bool,
    applied: Cells,
    checked: Checked,
    doubts: Vec<u8>,
}

impl Outputs {
    fn cells(&self) -> &Cells {
        if self.is_checked { self.checked.cells() } else { &self.applied }
    }
}

/// The arrays of a lent column that `Cells` lacks. Each is empty until it is asked for.
#[derive(Default)]
struct Lent {
    validity: Vec<u8>,
    numbers: Vec<f64>,
    utf16: Vec<u16>,
    utf16_offsets: Vec<u32>,
}

impl lw_cells {
    /// Replaces the cells with those that `write` appends, unless it fails.
    pub(crate) fn apply(&mut self, write: impl FnOnce(&mut Cells) -> Outcome) -> Outcome {
        self.spare.applied.clear();
        write(&mut self.spare.applied)?;
        self.publish(false);
        Ok(())
    }

    /// Replaces the cells with those that `write` checks, unless it fails.
    pub(crate) fn check(&mut self, write: impl FnOnce(&mut Checked) -> Outcome) -> Outcome {
        let Outputs { checked, doubts, .. } = &mut self.spare;
        write(checked)?;
        doubts.clear();
        doubts.try_reserve(checked.doubts().len())?;
        doubts.extend(checked.doubts().iter().map(doubt_byte));
        self.publish(true);
        Ok(())
    }

    /// The outcome of the last check and its doubts as bytes, unless an apply came after it.
    pub(crate) fn checked(&self) -> Option<(&Checked, &[u8])> {
        self.current.is_checked.then_some((&self.current.checked, &self.current.doubts))
    }

    fn publish(&mut self, is_checked: bool) {
        self.spare.is_checked = is_checked;
        swap(&mut self.current, &mut self.spare);
        self.lent.clear();
    }

    fn lend(&mut self, encoding: lw_encoding) -> Outcome<lw_column> {
        let (text, offsets, kinds, numbers) = self.current.cells().buffers();
        self.lent.describe(kinds, numbers)?;
        let (buffer, offsets) = match encoding {
            lw_encoding::LW_UTF8 => (lw_text::lend(text), offsets),
            lw_encoding::LW_UTF16 => {
                self.lent.encode(text, offsets)?;
                (lw_text::lend_utf16(&self.lent.utf16), &*self.lent.utf16_offsets)
            }
        };
        Ok(lw_column::lend(buffer, offsets, &self.lent.validity, kinds, &self.lent.numbers))
    }
}

impl Lent {
    fn clear(&mut self) {
        self.validity.clear();
        self.numbers.clear();
        self.utf16.clear();
        self.utf16_offsets.clear();
    }

    fn describe(&mut self, kinds: &[u8], numbers: &[f64]) -> Outcome {
        if !self.validity.is_empty() {
            return Ok(());
        }
        self.validity.try_reserve(kinds.len().div_ceil(8))?;
        let without_number = [Kind::Blank, Kind::Text, Kind::Error].map(|kind| kind as u8);
        if !kinds.iter().fold(true, |all, kind| all & without_number.contains(kind)) {
            self.numbers.try_reserve(kinds.len())?;
            self.numbers.extend_from_slice(numbers);
            self.numbers.resize(kinds.len(), 0.0);
        }
        let bits = |kinds: &[u8]| {
            kinds.iter().rfold(0, |bits, &kind| bits << 1 | u8::from(kind != Kind::Error as u8))
        };
        let (octets, rest) = kinds.as_chunks::<8>();
        self.validity.extend(octets.iter().map(|octet| bits(octet)));
        self.validity.extend((!rest.is_empty()).then(|| bits(rest)));
        Ok(())
    }

    fn encode(&mut self, text: &str, offsets: &[u32]) -> Outcome {
        if !self.utf16_offsets.is_empty() {
            return Ok(());
        }
        self.utf16.try_reserve(text.len())?;
        self.utf16_offsets.try_reserve(offsets.len())?;
        if text.is_ascii() {
            self.utf16.extend(text.bytes().map(u16::from));
            self.utf16_offsets.extend_from_slice(offsets);
            return Ok(());
        }
        self.utf16_offsets.push(0);
        for ends in offsets.windows(2) {
            self.utf16.extend(text[ends[0] as usize..ends[1] as usize].encode_utf16());
            self.utf16_offsets.push(self.utf16.len() as u32);
        }
        Ok(())
    }
}

/// # Outputs
///
/// Makes an empty column of outputs.
#[unsafe(no_mangle)]
extern "C" fn lw_cells_new(out: Out<Own<lw_cells>>, error: Out<Record<lw_message>>) -> lw_status {
    guard_out(out, error, || Ok(Own::new(lw_cells::default())))
}

/// Frees the cells.
#[unsafe(no_mangle)]
extern "C" fn lw_cells_free(cells: Own<lw_cells>) {
    cells.free();
}

/// Lends the whole column, in `encoding`, until the cells are next written or freed.
///
/// It has `buffer`, `offsets`, `kinds`, and a `validity` whose bit is 0 where the program does not
/// apply, so it is an Arrow string array as it stands. It has `numbers` if any cell has one. It may
/// be the input of another call, even of one that writes to these cells.
#[unsafe(no_mangle)]
extern "C" fn lw_cells_column(
    cells: Mut<lw_cells>,
    encoding: Enum<lw_encoding>,
    out: Out<lw_column>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || cells.get()?.lend(encoding.get()?))
}

/// Lends the cell at `index`, until the cells are next written or freed.
#[unsafe(no_mangle)]
extern "C" fn lw_cells_get(
    cells: Ref<lw_cells>,
    index: usize,
    out: Out<lw_cell>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let held = cells.get()?;
        let cells = held.current.cells();
        let cell = (index < cells.len()).then(|| lw_cell::lend(cells.get(index)));
        cell.ok_or_else(|| Failure::out_of_range("index"))
    })
}
