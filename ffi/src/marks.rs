//! How far each checked cell can be trusted.

use engine::Doubt;

use self::lw_doubt::*;
use crate::boundary::{Enum, Failure, Growable, Out, Record, Ref, Report, guard_out};
use crate::cells::lw_cells;
use crate::message::lw_message;
use crate::status::lw_status;

/// Why a cell should be marked. A later release may add reasons.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_doubt {
    /// It should not be.
    LW_DOUBT_NONE = 0,
    /// The program does not apply to the row, so the cell has no value.
    LW_DOUBT_NO_VALUE = 1,
    /// Other programs that fit the examples give another value.
    LW_DOUBT_RIVALS = 2,
    /// No example resembles the row.
    LW_DOUBT_UNUSUAL = 3,
    /// The examples are too few to bear out so involved a program.
    LW_DOUBT_THIN_EVIDENCE = 4,
    /// The fill was cancelled before it reached the row, so the cell has no value.
    LW_DOUBT_CANCELLED = 5,
}

/// The discriminants are the same on both sides.
const DOUBTS: &[(lw_doubt, Doubt)] = &[
    (LW_DOUBT_NO_VALUE, Doubt::NoValue),
    (LW_DOUBT_RIVALS, Doubt::Rivals),
    (LW_DOUBT_UNUSUAL, Doubt::Unusual),
    (LW_DOUBT_THIN_EVIDENCE, Doubt::ThinEvidence),
    (LW_DOUBT_CANCELLED, Doubt::Cancelled),
];

pub(crate) fn doubt_byte(doubt: &Option<Doubt>) -> u8 {
    doubt.map_or(LW_DOUBT_NONE as u8, |doubt| doubt as u8)
}

/// How far each cell of a checked batch can be trusted.
#[repr(C)]
pub(crate) struct lw_marks {
    /// `sizeof(lw_marks)`.
    size: usize,
    /// How many cells there are.
    length: usize,
    /// For each cell, the chance that it is right, from 0 to 1. An example has 1.
    confidences: *const f32,
    /// For each cell, its `lw_doubt`.
    doubts: *const u8,
    /// The indices of a few doubtful rows of kinds that the sample lacks. Pass each to
    /// `lw_session_keep_row` and learn again: they may settle a choice, and can be asked about.
    rows_to_keep: *const usize,
    rows_to_keep_count: usize,
}

// SAFETY: it begins with its size, and the rest is numbers and raw pointers.
unsafe impl Growable for lw_marks {
    const END: usize = core::mem::offset_of!(Self, rows_to_keep_count) + size_of::<usize>();
}

/// Lends the marks that `lw_result_check` or `lw_session_fill` left with the cells, until the cells
/// are next written or freed.
#[unsafe(no_mangle)]
extern "C" fn lw_cells_marks(
    cells: Ref<lw_cells>,
    out: Report<lw_marks>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let cells = cells.get()?;
        let english = "these `{}` were not checked, so they have no marks";
        let (checked, doubts) =
            cells.checked().ok_or_else(|| Failure::invalid("not-checked", english, "lw_cells"))?;
        Ok(lw_marks {
            size: size_of::<lw_marks>(),
            length: doubts.len(),
            confidences: checked.confidences().as_ptr(),
            doubts: doubts.as_ptr(),
            rows_to_keep: checked.rows_to_keep().as_ptr(),
            rows_to_keep_count: checked.rows_to_keep().len(),
        })
    })
}

/// Gives a reason for doubt in words.
#[unsafe(no_mangle)]
extern "C" fn lw_doubt_message(
    doubt: Enum<lw_doubt>,
    out: Out<Record<lw_message>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || lw_message::record(&doubt.choose(DOUBTS)?.message()))
}
