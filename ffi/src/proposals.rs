//! A language model's proposals: the prompts for them, reports on them, and their fragments.

use core::ffi::c_void;

use engine::{Request, Review, Validity};

use self::{lw_request_kind::*, lw_validity::*};
use crate::boundary::{Enum, Mut, Out, Outcome, Parts, Record, Ref, guard, guard_out, slice};
use crate::message::lw_message;
use crate::poll::{lw_poll, polling};
use crate::result::lw_result;
use crate::session::lw_session;
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// What to ask a language model for.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_request_kind {
    /// One program. Send the prompt several times, and add each reply as a proposal.
    LW_REQUEST_PROGRAM = 0,
    /// `count` distinct algorithms in plain words.
    LW_REQUEST_ALGORITHMS = 1,
    /// A program for each of the `algorithms`.
    LW_REQUEST_PROGRAMS = 2,
    /// Another program, given how the session's proposals have failed.
    LW_REQUEST_RETRY = 3,
}

/// A request to a language model.
#[repr(C)]
pub(crate) struct lw_request {
    kind: Enum<lw_request_kind>,
    count: u32,
    /// The reply to `LW_REQUEST_ALGORITHMS`, or a part of it.
    algorithms: lw_text,
}

/// How much of a proposal could be used.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_validity {
    /// It is a program of the language as it stands. It may still miss examples.
    LW_PROPOSAL_VALID = 0,
    /// It had to be changed, or only parts of it could be kept.
    LW_PROPOSAL_REPAIRED = 1,
    /// Nothing in it belongs to the language.
    LW_PROPOSAL_USELESS = 2,
}

/// The report on one reply. Of several programs in a reply, it tells of the best.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_review {
    validity: lw_validity,
    /// The program as the engine took it, with `?` for each hole; empty if it is useless.
    program: lw_text,
    /// The ids of the rows whose examples it fits.
    fits: *const u64,
    fit_count: usize,
    /// Why it is not valid; null if it is.
    fault: *const lw_message,
}

/// A report for each proposal, in the order they were added. Only the library makes one, and all
/// its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_reviews {
    reviews: *const lw_review,
    review_count: usize,
}

/// A list of input columns. Only the library makes one.
#[repr(C)]
pub(crate) struct lw_prompt_columns {
    /// `sizeof(lw_prompt_columns)`.
    size: usize,
    /// Their indices from 0, in ascending order.
    columns: *const usize,
    column_count: usize,
}

impl lw_review {
    fn new(review: &Review, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            validity: match review.validity() {
                Validity::Valid => LW_PROPOSAL_VALID,
                Validity::Repaired => LW_PROPOSAL_REPAIRED,
                Validity::Useless => LW_PROPOSAL_USELESS,
            },
            program: lw_text::copy(review.program().unwrap_or_default(), parts)?,
            fits: parts.array(review.fits(), |&id| Ok(id))?,
            fit_count: review.fits().len(),
            fault: lw_message::optional(review.fault().cloned(), parts)?,
        })
    }
}

/// # Proposals
///
/// Gives the text that asks a language model for proposals, with the instruction and the cells
/// of `lw_session_prompt_columns` quoted as data. Pass each reply to `lw_session_add_proposal`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_proposal_prompt(
    session: Ref<lw_session>,
    request: lw_request,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let algorithms;
        let mut wanted = request.kind.choose(&[
            (LW_REQUEST_PROGRAM, Request::Program),
            (LW_REQUEST_ALGORITHMS, Request::Algorithms(request.count)),
            (LW_REQUEST_PROGRAMS, Request::Programs("")),
            (LW_REQUEST_RETRY, Request::Retry),
        ])?;
        if let Request::Programs(text) = &mut wanted {
            algorithms = request.algorithms.get("algorithms")?;
            *text = &algorithms;
        }
        lw_string::record(&session.get()?.0.proposal_prompt(wanted)?)
    })
}

/// Sets the input columns that every prompt of the session shows, by index from 0. With a `count`
/// of 0, prompts show no input. Learning still reads every column.
///
/// An index past the rows' columns gives `LW_INVALID`: here if the session has rows, and otherwise
/// from `lw_session_proposal_prompt`.
#[unsafe(no_mangle)]
unsafe extern "C" fn lw_session_set_prompt_columns(
    session: Mut<lw_session>,
    columns: *const usize,
    count: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        // SAFETY: the host's array has the length that it states.
        let columns = unsafe { slice(columns, count, "columns") }?;
        Ok(session.get()?.0.set_prompt_columns(Some(columns))?)
    })
}

/// Restores the default selection of the columns that prompts show.
#[unsafe(no_mangle)]
extern "C" fn lw_session_reset_prompt_columns(
    session: Mut<lw_session>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.set_prompt_columns(None)?))
}

/// Gives the input columns that `lw_session_proposal_prompt` shows. Unless the host has set them, a
/// `sheet` session selects those that may bear on the output, which takes one search within the
/// default limits. Other languages show all their inputs. It fails if there is no example.
#[unsafe(no_mangle)]
extern "C" fn lw_session_prompt_columns(
    session: Ref<lw_session>,
    out: Out<Record<lw_prompt_columns>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let columns = session.get()?.0.prompt_columns()?;
        Record::new(|parts| {
            Ok(lw_prompt_columns {
                size: size_of::<lw_prompt_columns>(),
                columns: parts.array(&columns, |&column| Ok(column))?,
                column_count: columns.len(),
            })
        })
    })
}

/// Frees the list.
#[unsafe(no_mangle)]
extern "C" fn lw_prompt_columns_free(columns: Record<lw_prompt_columns>) {
    drop(columns);
}

/// Reads, repairs and runs each proposal, and reports on them. `poll` may be null.
///
/// It fails if there is no example, with `LW_TOO_LARGE` if a limit stops it, or `LW_CANCELLED`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_review_proposals(
    session: Ref<lw_session>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_reviews>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let session = &session.get()?.0;
        let all = polling(poll, context, |poll| session.review_proposals(poll))?;
        Record::new(|parts| {
            let reviews = parts.array(&all, |review| lw_review::new(review, parts))?;
            Ok(lw_reviews { reviews, review_count: all.len() })
        })
    })
}

/// Frees the reports.
#[unsafe(no_mangle)]
extern "C" fn lw_reviews_free(reviews: Record<lw_reviews>) {
    drop(reviews);
}

/// Gives the session's fragments that are part of the program in `result`, as text to keep. The
/// texts of several sessions can be joined. They may hold constants from the examples.
#[unsafe(no_mangle)]
extern "C" fn lw_session_useful_fragments(
    session: Ref<lw_session>,
    result: Ref<lw_result>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        lw_string::record(&session.get()?.0.useful_fragments(&result.get()?.0)?)
    })
}

/// Takes fragments that earlier sessions saved, to guide the search even without proposals.
#[unsafe(no_mangle)]
extern "C" fn lw_session_add_fragments(
    session: Mut<lw_session>,
    saved: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.add_fragments(&saved.get("saved")?)?))
}

/// Forgets the fragments that the session was given.
#[unsafe(no_mangle)]
extern "C" fn lw_session_clear_fragments(
    session: Mut<lw_session>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || session.get().map(|mut session| session.0.clear_fragments()))
}
