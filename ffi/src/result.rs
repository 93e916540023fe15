//! The result of learning.

use engine::{Learned, Suspect};

use crate::batch::lw_batch;
use crate::boundary::{
    Failure, Mut, Options, Out, Outcome, Own, Parts, Record, Ref, guard, guard_out,
};
use crate::cell::lw_cell;
use crate::cells::lw_cells;
use crate::choices::lw_choices;
use crate::message::lw_message;
use crate::poll::{lw_progress, lw_stop};
use crate::program::lw_program;
use crate::status::lw_status;

/// What a session learned. It never changes.
pub(crate) struct lw_result(pub(crate) Learned);

/// An example that looks mistyped. The column is filled from the others.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_suspect {
    /// The id of its row.
    id: u64,
    /// What was typed there.
    typed: lw_cell,
    /// What the program gives there: an error cell if it does not apply.
    expected: lw_cell,
    /// The suspicion in words.
    message: *const lw_message,
}

/// How learning went. Only the library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_summary {
    /// Why the search ended.
    stop: lw_stop,
    /// If not, `lw_result_program` fails with a message that says why.
    has_program: bool,
    /// Whether the result is good enough to show a person who has not asked for it.
    worth_offering: bool,
    /// The work that it took.
    spent: lw_progress,
    /// What the program does in plain words; null if there is none or its language has no words.
    description: *const lw_message,
    /// The examples that the program does not fit, in the order of the table.
    suspects: *const lw_suspect,
    suspect_count: usize,
    /// The share of the weight that the program has, then that of each of its rivals.
    weights: *const f32,
    program_count: usize,
}

impl lw_suspect {
    fn new(suspect: &Suspect, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            id: suspect.row(),
            typed: lw_cell::copy(suspect.typed(), parts)?,
            expected: lw_cell::copy(suspect.expected(), parts)?,
            message: lw_message::optional(Some(suspect.message()), parts)?,
        })
    }
}

/// # Results
///
/// Says why the search ended, what it found, and which examples look mistyped.
#[unsafe(no_mangle)]
extern "C" fn lw_result_summary(
    result: Ref<lw_result>,
    out: Out<Record<lw_summary>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let learned = &result.get()?.0;
        let description = learned.program().ok().and_then(|program| program.description());
        Record::new(|parts| {
            Ok(lw_summary {
                stop: learned.stop().into(),
                has_program: learned.program().is_ok(),
                worth_offering: learned.worth_offering(),
                spent: learned.spent().into(),
                description: lw_message::optional(description, parts)?,
                suspects: parts.array(learned.suspects(), |it| lw_suspect::new(it, parts))?,
                suspect_count: learned.suspects().len(),
                weights: parts.array(learned.programs(), |&(_, weight)| Ok(weight))?,
                program_count: learned.programs().len(),
            })
        })
    })
}

/// Frees a summary.
#[unsafe(no_mangle)]
extern "C" fn lw_summary_free(summary: Record<lw_summary>) {
    drop(summary);
}

/// Gives the heaviest program, or fails with `LW_NO_PROGRAM`.
#[unsafe(no_mangle)]
extern "C" fn lw_result_program(
    result: Ref<lw_result>,
    out: Out<Own<lw_program>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || Ok(Own::new(lw_program(result.get()?.0.program()?.clone()))))
}

/// Gives the program at `index` of `lw_summary.weights`: the heaviest at 0, then its rivals.
#[unsafe(no_mangle)]
extern "C" fn lw_result_program_at(
    result: Ref<lw_result>,
    index: usize,
    out: Out<Own<lw_program>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let learned = &result.get()?.0;
        let (program, _) =
            learned.programs().get(index).ok_or_else(|| Failure::out_of_range("index"))?;
        Ok(Own::new(lw_program(program.clone())))
    })
}

/// Replaces `cells` with one cell for each row, and with marks: see `lw_cells_marks`. A row with an
/// example gets it as it was typed. The rows need not have been seen before.
#[unsafe(no_mangle)]
extern "C" fn lw_result_check(
    result: Ref<lw_result>,
    rows: Options<lw_batch>,
    cells: Mut<lw_cells>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let (learned, rows) = (&result.get()?.0, rows.get()?);
        cells.get()?.check(|checked| rows.whole(|rows| Ok(learned.check(rows, checked)?)))
    })
}

/// Gives the values that the program and its rivals have on the row at `index`.
#[unsafe(no_mangle)]
extern "C" fn lw_result_alternatives(
    result: Ref<lw_result>,
    rows: Options<lw_batch>,
    index: usize,
    out: Out<Record<lw_choices>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let learned = &result.get()?.0;
        rows.get()?.row(index, |row| {
            lw_choices::record(row.id(), row.cells(), &learned.alternatives(row)?)
        })
    })
}

/// Frees a result.
#[unsafe(no_mangle)]
extern "C" fn lw_result_free(result: Own<lw_result>) {
    result.free();
}
