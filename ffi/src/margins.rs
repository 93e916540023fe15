//! Margins.

use core::ffi::c_void;

use engine::Rival;

use crate::batch::lw_batch;
use crate::boundary::{Options, Out, Outcome, Parts, Record, Ref, guard_out, require_feature};
use crate::finding::{lw_changes, lw_finding};
use crate::message::lw_message;
use crate::poll::{lw_poll, lw_stop, polling};
use crate::program::lw_rule;
use crate::session::lw_session;
use crate::status::lw_status;

/// A program that would fill some cells differently.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_rival {
    rule: lw_rule,
    /// The ids of the examples on which it and the winner disagree. Their number is the margin.
    separating: *const u64,
    separating_count: usize,
    /// The fewest of those that, retyped as it has them, make it tie or beat the winner by misses
    /// and then by cost; `SIZE_MAX` if no number would. A real fill may differ: see `finding`.
    threshold: usize,
    changes: lw_changes,
}

impl lw_rival {
    fn new(rival: &Rival, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            rule: lw_rule::new(Some(rival.program()), parts)?,
            separating: parts.array(rival.separating(), |&id| Ok(id))?,
            separating_count: rival.separating().len(),
            threshold: rival.threshold().unwrap_or(usize::MAX),
            changes: lw_changes::new(rival.changes(), parts)?,
        })
    }
}

/// How firmly the examples hold the winning program against the rivals that were found. Only the
/// library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_margins {
    /// Unless it is `LW_STOP_FINISHED`, some of what follows is missing.
    stop: lw_stop,
    has_row_to_label: bool,
    /// The id of the row where one more example would raise the margin most.
    row_to_label: u64,
    /// The closest rivals, the closest first.
    rivals: *const lw_rival,
    rival_count: usize,
    /// How many rivals were found and compared. There may be others.
    rivals_found: usize,
    /// The fewest examples that were seen to change the fill when retyped as a rival has them, or
    /// null.
    finding: *const lw_finding,
}

/// Fills `table`, and measures how firmly the examples hold the result against its rivals. It fails
/// as `lw_session_fill` does, and if no row is left to fill. `poll` may be null.
#[unsafe(no_mangle)]
extern "C" fn lw_session_margins(
    session: Ref<lw_session>,
    table: Options<lw_batch>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_margins>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("trust");
        let (session, table) = (&session.get()?.0, table.get()?);
        let margins = table
            .whole(|table| Ok(polling(poll, context, |poll| session.margins(table, poll))?))?;
        Record::new(|parts| {
            Ok(lw_margins {
                stop: margins.stop().into(),
                has_row_to_label: margins.row_to_label().is_some(),
                row_to_label: margins.row_to_label().unwrap_or(0),
                rivals: parts.array(margins.rivals(), |rival| lw_rival::new(rival, parts))?,
                rival_count: margins.rivals().len(),
                rivals_found: margins.rivals_found(),
                finding: lw_finding::optional(margins.finding(), parts)?,
            })
        })
    })
}

/// Frees the margins.
#[unsafe(no_mangle)]
extern "C" fn lw_margins_free(margins: Record<lw_margins>) {
    drop(margins);
}
