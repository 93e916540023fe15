//! SyGuS problems.

#![cfg_attr(not(feature = "smt"), allow(unused, reason = "each call only refuses"))]

use crate::boundary::{Out, Own, Record, Ref, guard_out, with_feature};
use crate::language::lw_language;
use crate::message::lw_message;
use crate::result::lw_result;
use crate::session::lw_session;
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// A problem in SyGuS-IF 1 or 2 whose constraints are all examples. It never changes.
pub(crate) struct lw_sygus(#[cfg(feature = "smt")] engine::Sygus);

/// # SyGuS problems
///
/// Reads the text of a problem. It needs the feature `smt`. Another kind of specification is
/// `LW_UNSUPPORTED`, and examples that no function could fit are `LW_CONTRADICTION`.
#[unsafe(no_mangle)]
extern "C" fn lw_sygus_new(
    text: lw_text,
    out: Out<Own<lw_sygus>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("smt", { Ok(Own::new(lw_sygus(engine::Sygus::read(&text.get("text")?)?))) })
    })
}

/// Frees a problem. The sessions and languages made from it are not affected.
#[unsafe(no_mangle)]
extern "C" fn lw_sygus_free(problem: Own<lw_sygus>) {
    problem.free();
}

/// Makes a session with the problem's examples, all confirmed. Until its options are replaced, it
/// may use 256 MiB and the work of about a minute.
#[unsafe(no_mangle)]
extern "C" fn lw_sygus_session(
    problem: Ref<lw_sygus>,
    out: Out<Own<lw_session>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("smt", { Ok(Own::new(lw_session(problem.get()?.0.session()?))) })
    })
}

/// Makes the language of the problem's signature, macros and grammar, for rows of your own.
#[unsafe(no_mangle)]
extern "C" fn lw_sygus_language(
    problem: Ref<lw_sygus>,
    out: Out<Own<lw_language>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("smt", { Ok(Own::new(lw_language(problem.get()?.0.language()))) })
    })
}

/// Gives what a SyGuS solver prints for a result of that language: the function's `define-fun`
/// between brackets, `infeasible` if the whole grammar was tried, and otherwise `fail`.
#[unsafe(no_mangle)]
extern "C" fn lw_sygus_answer(
    problem: Ref<lw_sygus>,
    result: Ref<lw_result>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("smt", { lw_string::record(&problem.get()?.0.answer(&result.get()?.0)) })
    })
}
