//! Brings any of the layouts that hosts have to the one that the engine reads.

use alloc::vec::Vec;
use core::ops::Range;

use engine::{Column, Kind, MAX_CELL_BYTES};

use crate::boundary::{Failure, Outcome};
use crate::status::lw_status::LW_TOO_LARGE;
use crate::text::{NOT_UTF8, Units, lw_text, push_utf8};

#[derive(Clone, Copy)]
pub(super) enum Layout<'a> {
    Texts(&'a [lw_text]),
    Offsets(Units<'a>, &'a [u32]),
    WideOffsets(Units<'a>, &'a [u64]),
    Views(&'a [[u8; 16]], &'a [lw_text]),
}

/// A host's column whose pointers and lengths have been checked. An absent array is empty.
pub(crate) struct Source<'a> {
    pub(crate) length: usize,
    pub(super) layout: Layout<'a>,
    pub(super) validity: &'a [u8],
    pub(super) validity_offset: usize,
    pub(super) kinds: &'a [u8],
    pub(super) numbers: &'a [f64],
}

/// Room for the parts of a column that must be converted.
#[derive(Default)]
pub(crate) struct Scratch {
    bytes: Vec<u8>,
    offsets: Vec<u32>,
    kinds: Vec<u8>,
}

impl Source<'_> {
    /// The cells in `rows`. UTF-8 with offsets is read where it lies.
    pub(crate) fn column<'s>(
        &'s self,
        rows: Range<usize>,
        scratch: &'s mut Scratch,
    ) -> Outcome<Column<'s>> {
        let Scratch { bytes, offsets, kinds } = scratch;
        let ends = rows.start..=rows.end;
        let has_nulls = self.has_nulls(&rows);
        // Arrow does not say what lies in the slot of a null, and it must not be read as text.
        let hides_text =
            |row| !self.is_valid(row) && self.layout.cell(row).is_none_or(|units| units.len() > 0);
        let in_place = !(has_nulls && rows.clone().any(hides_text));
        let column = match self.layout {
            Layout::Offsets(Units::Utf8(text), all) if in_place => Column::new(text, &all[ends]),
            Layout::WideOffsets(Units::Utf8(text), all)
                if in_place
                    && all[rows.start] <= text.len() as u64
                    && narrow(&all[ends], offsets)? =>
            {
                Column::new(&text[all[rows.start] as usize..], offsets)
            }
            _ => {
                self.gather(rows.clone(), bytes, offsets)?;
                Column::new(bytes, offsets)
            }
        };
        let numbers = self.numbers.get(rows.clone()).unwrap_or_default();
        let kinds = if has_nulls {
            self.blank_nulls(rows, kinds)?
        } else {
            self.kinds.get(rows).unwrap_or_default()
        };
        Ok(column.typed(kinds, numbers))
    }

    fn gather(&self, rows: Range<usize>, bytes: &mut Vec<u8>, offsets: &mut Vec<u32>) -> Outcome {
        bytes.clear();
        offsets.clear();
        offsets.try_reserve(rows.len() + 1)?;
        offsets.push(0);
        for row in rows {
            let units =
                if self.is_valid(row) { self.layout.cell(row) } else { Some(Units::Utf8(&[])) };
            match units
                .filter(|units| units.len() <= MAX_CELL_BYTES)
                .unwrap_or(Units::Utf8(&[NOT_UTF8]))
            {
                Units::Utf8(text) => {
                    bytes.try_reserve(text.len())?;
                    bytes.extend_from_slice(text);
                }
                Units::Utf16(units) => push_utf8(units, bytes)?,
            }
            offsets.push(u32::try_from(bytes.len()).map_err(|_| too_large())?);
        }
        Ok(())
    }

    fn blank_nulls<'s>(&self, rows: Range<usize>, scratch: &'s mut Vec<u8>) -> Outcome<&'s [u8]> {
        scratch.clear();
        scratch.try_reserve(rows.len())?;
        scratch.extend(rows.map(|row| {
            let kind = self.kinds.get(row).copied().unwrap_or(Kind::Text as u8);
            if self.is_valid(row) || kind == Kind::Error as u8 { kind } else { Kind::Blank as u8 }
        }));
        Ok(scratch)
    }

    /// It may say yes because of a neighbour that shares a byte of the bitmap.
    fn has_nulls(&self, rows: &Range<usize>) -> bool {
        let [first, end] = [rows.start, rows.end].map(|row| self.validity_offset + row);
        self.validity
            .get(first / 8..end.div_ceil(8))
            .is_some_and(|bytes| bytes.iter().any(|&byte| byte != 0xFF))
    }

    fn is_valid(&self, row: usize) -> bool {
        let bit = self.validity_offset + row;
        self.validity.get(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 == 1)
    }
}

impl<'a> Layout<'a> {
    fn cell(self, row: usize) -> Option<Units<'a>> {
        match self {
            Self::Texts(texts) => texts[row].units("texts").ok(),
            Self::Offsets(text, ends) => text.between(ends[row].into(), ends[row + 1].into()),
            Self::WideOffsets(text, ends) => text.between(ends[row], ends[row + 1]),
            Self::Views(views, buffers) => {
                // A view is a length, then the text itself or its prefix, buffer and offset.
                let view = &views[row];
                let field = |index: usize| u32::from_ne_bytes(view.as_chunks().0[index]);
                let (length, start) = (field(0), u64::from(field(3)));
                if let Some(inline) = view[4..].get(..length as usize) {
                    return Some(Units::Utf8(inline));
                }
                let buffer = buffers.get(field(2) as usize)?.units("view_buffers").ok()?;
                buffer.between(start, start + u64::from(length))
            }
        }
    }
}

/// Writes the offsets as distances from the first, and says whether all of those fit.
fn narrow(wide: &[u64], offsets: &mut Vec<u32>) -> Outcome<bool> {
    let distances = wide.iter().map(|offset| offset.wrapping_sub(wide[0]));
    offsets.clear();
    offsets.try_reserve(wide.len())?;
    offsets.extend(distances.clone().map(|distance| distance as u32));
    Ok(distances.fold(0, |all, distance| all | distance) <= u32::MAX.into())
}

fn too_large() -> Failure {
    let english = "a batch holds at most 4 GiB of text in a column; pass fewer rows at once";
    Failure::Refused { status: LW_TOO_LARGE, code: "batch-too-large", english, subject: "" }
}
