//! A column as the host describes it.

mod source;

use core::ffi::c_void;
use core::ptr::null;

use self::source::Layout;
pub(crate) use self::source::{Scratch, Source};
use crate::boundary::{Failure, Outcome, slice};
use crate::text::lw_text;

/// A column of cells, borrowed for the length of a call. Start from zeros, and give its text in one
/// of four layouts: `texts`, `offsets`, `wide_offsets` or `views`. The last three are Arrow's.
///
/// A cell that is not valid Unicode, lies outside its buffer or is longer than 128 KiB of UTF-8
/// reads as `LW_KIND_ERROR`, and fails its own row only.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_column {
    /// How many cells it has.
    length: usize,
    /// The text of each cell, wherever it is stored.
    texts: *const lw_text,
    /// The text of all cells in one piece, for `offsets` and `wide_offsets`.
    buffer: lw_text,
    /// `length + 1` offsets in code units: cell `i` runs from `offsets[i]` to `offsets[i + 1]`.
    /// With UTF-8 this is the fastest layout.
    offsets: *const u32,
    /// The same in 64 bits.
    wide_offsets: *const u64,
    /// Arrow's string views, 16 bytes for each cell.
    views: *const c_void,
    /// The UTF-8 buffers that `views` refer to.
    view_buffers: *const lw_text,
    view_buffer_count: usize,
    /// Optional: a bit for each cell, the lowest bit first. A cell whose bit is 0 is blank, unless
    /// `kinds` says that it is an error.
    validity: *const u8,
    /// The bit of `validity` that belongs to the first cell.
    validity_offset: usize,
    /// Optional: the `lw_kind` of each cell. Without it, a cell is text, or blank if it has none.
    kinds: *const u8,
    /// Optional: the value of each cell whose kind has one.
    numbers: *const f64,
}

impl lw_column {
    /// Lends a column to the host. Empty `numbers` are left out.
    pub(crate) fn lend(
        buffer: lw_text,
        offsets: &[u32],
        validity: &[u8],
        kinds: &[u8],
        numbers: &[f64],
    ) -> Self {
        Self {
            length: kinds.len(),
            texts: null(),
            buffer,
            offsets: offsets.as_ptr(),
            wide_offsets: null(),
            views: null(),
            view_buffers: null(),
            view_buffer_count: 0,
            validity: validity.as_ptr(),
            validity_offset: 0,
            kinds: kinds.as_ptr(),
            numbers: if numbers.is_empty() { null() } else { numbers.as_ptr() },
        }
    }

    pub(crate) fn check(&self) -> Outcome<Source<'_>> {
        let &Self { length, validity_offset, .. } = self;
        let bits = length
            .checked_add(validity_offset)
            .ok_or_else(|| Failure::out_of_range("validity_offset"))?;
        let given = |absent: bool, count| if absent { 0 } else { count };
        // SAFETY: each array that the host gives has the length that its field states.
        unsafe {
            Ok(Source {
                length,
                layout: self.layout()?,
                validity: slice(
                    self.validity,
                    given(self.validity.is_null(), bits.div_ceil(8)),
                    "validity",
                )?,
                validity_offset,
                kinds: slice(self.kinds, given(self.kinds.is_null(), length), "kinds")?,
                numbers: slice(self.numbers, given(self.numbers.is_null(), length), "numbers")?,
            })
        }
    }

    fn layout(&self) -> Outcome<Layout<'_>> {
        let (cells, ends) = (self.length, self.length.saturating_add(1));
        let buffer = |end: u64| match self.buffer.units("buffer")? {
            units if end <= units.len() as u64 => Ok(units),
            _ => Err(Failure::invalid(
                "short-buffer",
                "the last offset is past the end of `{}`",
                "buffer",
            )),
        };
        let absent = [
            self.texts.is_null(),
            self.offsets.is_null(),
            self.wide_offsets.is_null(),
            self.views.is_null(),
        ];
        // SAFETY: each array that the host gives has the length that its field states.
        unsafe {
            Ok(match absent {
                _ if cells == 0 => Layout::Texts(&[]),
                [false, true, true, true] => Layout::Texts(slice(self.texts, cells, "texts")?),
                [true, false, true, true] => {
                    let offsets = slice(self.offsets, ends, "offsets")?;
                    Layout::Offsets(buffer(offsets[cells].into())?, offsets)
                }
                [true, true, false, true] => {
                    let offsets = slice(self.wide_offsets, ends, "wide_offsets")?;
                    Layout::WideOffsets(buffer(offsets[cells])?, offsets)
                }
                [true, true, true, false] => Layout::Views(
                    slice(self.views.cast(), cells, "views")?,
                    slice(self.view_buffers, self.view_buffer_count, "view_buffers")?,
                ),
                _ => {
                    let english =
                        "`{}` needs exactly one of texts, offsets, wide_offsets and views";
                    return Err(Failure::invalid("column-layout", english, "lw_column"));
                }
            })
        }
    }
}
