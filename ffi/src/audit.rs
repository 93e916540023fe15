//! The audit.

use core::ffi::c_void;

use engine::{AuditOptions, AuditSearch};

use self::lw_audit_search::*;
use crate::batch::lw_batch;
use crate::boundary::{
    Enum, Failure, Growable, Options, Out, Outcome, Record, Ref, guard_out, require_feature,
};
use crate::finding::{lw_edit, lw_edit_kind::*, lw_finding};
use crate::message::lw_message;
use crate::options::set_unless_zero;
use crate::poll::{lw_poll, lw_stop, polling};
use crate::session::lw_session;
use crate::status::lw_status;
use crate::vote::lw_vote_options;

/// Which sets of edits are extended by one more edit.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_audit_search {
    /// The first `width`.
    LW_AUDIT_BEAM = 0,
    /// The first alone.
    LW_AUDIT_GREEDY = 1,
    /// All of them.
    LW_AUDIT_EXACT = 2,
}

/// What an audit tries. The defaults suit one that a person is waiting for.
#[repr(C)]
pub(crate) struct lw_audit_options {
    /// `sizeof(lw_audit_options)`.
    size: usize,
    /// Optional: audits the cells that this vote gives, in place of those of a fill.
    vote: Options<lw_vote_options>,
    /// The work after which no further set of the same size is tried. `UINT64_MAX` tries them all.
    steps: u64,
    /// The most edits in a set.
    max_edits: u32,
    /// The sum of the `lw_edit_kind`s to try. The default is all of them.
    kinds: u32,
    /// The most edits of each kind for each example.
    replacements: u32,
    search: Enum<lw_audit_search>,
    width: u32,
    /// Unless it is 0, sets are tried in the order of the pool, not the likeliest first.
    unranked: u32,
}

// SAFETY: it begins with its size, and the rest is numbers and a raw pointer.
unsafe impl Growable for lw_audit_options {
    const END: usize = core::mem::offset_of!(Self, unranked) + size_of::<u32>();
}

impl lw_audit_options {
    fn get(self) -> Outcome<AuditOptions> {
        let mut options = AuditOptions::default();
        options.vote = self.vote.optional()?.map(|vote| vote.get()).transpose()?;
        set_unless_zero(&mut options.steps, self.steps);
        set_unless_zero(&mut options.max_edits, self.max_edits);
        set_unless_zero(&mut options.replacements, self.replacements);
        let kinds = [LW_EDIT_OUTPUT, LW_EDIT_INPUTS, LW_EDIT_DELETION, LW_EDIT_INSERTION];
        let kinds = kinds.map(|kind| kind as u32);
        if self.kinds > kinds.iter().sum() {
            return Err(Failure::out_of_range("kinds"));
        }
        [options.outputs, options.inputs, options.deletions, options.insertions] =
            kinds.map(|kind| self.kinds == 0 || self.kinds & kind != 0);
        options.search = self.search.choose(&[
            (
                LW_AUDIT_BEAM,
                if self.width == 0 { options.search } else { AuditSearch::Beam(self.width) },
            ),
            (LW_AUDIT_GREEDY, AuditSearch::Greedy),
            (LW_AUDIT_EXACT, AuditSearch::Exact),
        ])?;
        options.ranked = self.unranked == 0;
        Ok(options)
    }
}

/// What an audit found, and how much it tried. To find nothing proves nothing beyond that. Only the
/// library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_audit {
    /// `LW_STOP_STEPS` if it found nothing and left some sets untried for want of steps.
    stop: lw_stop,
    /// The outcome in words.
    message: *const lw_message,
    /// The smallest set of edits that was seen to change the fill, or null.
    finding: *const lw_finding,
    /// The single edits that the sets were made from. Confirmed examples are left alone.
    pool: *const lw_edit,
    pool_count: usize,
    /// How many sets it made, and learned again with.
    tried: usize,
    /// Every set of up to this many edits from the pool was tried, and none changed the fill.
    /// A set that leaves the same program on the sample is not tried on the whole table.
    cleared: usize,
}

/// Fills `table`, and looks for the fewest edits to the examples that change the result. It fails
/// as `lw_session_margins` does. `options` and `poll` may be null.
#[unsafe(no_mangle)]
extern "C" fn lw_session_audit(
    session: Ref<lw_session>,
    table: Options<lw_batch>,
    options: Options<lw_audit_options>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_audit>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("trust");
        let (session, options) = (&session.get()?.0, options.or_default()?.get()?);
        let audit = (table.get()?).whole(|table| {
            Ok(polling(poll, context, |poll| session.audit(table, &options, poll))?)
        })?;
        Record::new(|parts| {
            Ok(lw_audit {
                stop: audit.stop().into(),
                message: lw_message::optional(Some(audit.message()), parts)?,
                finding: lw_finding::optional(audit.finding(), parts)?,
                pool: parts.array(audit.pool(), |edit| lw_edit::new(edit, parts))?,
                pool_count: audit.pool().len(),
                tried: audit.tried(),
                cleared: audit.cleared(),
            })
        })
    })
}

/// Frees an audit.
#[unsafe(no_mangle)]
extern "C" fn lw_audit_free(audit: Record<lw_audit>) {
    drop(audit);
}
