//! How far a result can be trusted: margins, partition voting and the audit.
//!
//! All three come from "Fixed-Set Robustness in Programming by Example", the VPA paper, and all
//! three learn again from other examples. Only the vote proves anything. Margins and audits look
//! among the programs and edits that they can think of, and say how many those were.

mod audit;
mod changes;
mod edit;
mod field;
mod groups;
mod margin;
mod pool;
mod subject;
mod vote;

pub(crate) use audit::audit;
pub use audit::{Audit, AuditOptions, AuditSearch};
pub(crate) use changes::OpenRows;
pub use changes::{Change, Changes};
pub use edit::{Edit, EditKind, Finding};
pub use groups::{Grouping, VoteOptions};
pub(crate) use margin::margins;
pub use margin::{Margins, Rival};
pub(crate) use subject::{Reach, Subject};
pub use vote::{Ballot, Verdict, Vote};
pub(crate) use vote::{Candidate, vote};

use core::ops::ControlFlow;

use crate::budget::{Budget, Limits, Poll, Progress, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::Unbound;

/// The account of a whole inquiry. It has no limit on work, since each run within has its own.
pub(crate) fn account<'a>(limits: Limits, poll: Option<Poll<'a>>) -> Budget<'a> {
    Budget::new(Limits { steps: u64::MAX, programs: u64::MAX, ..limits }, poll)
}

/// Runs `work`, which keeps budgets of its own, and adds the steps that they report to `account`.
/// Nothing passes the other way but a cancel.
pub(crate) fn metered<T>(account: &mut Budget<'_>, work: impl FnOnce(Poll<'_>) -> T) -> T {
    let mut reported = 0;
    work(&mut |Progress { steps, .. }| {
        // A count that falls is the start of another search.
        let more = steps.checked_sub(core::mem::replace(&mut reported, steps)).unwrap_or(steps);
        match account.charge(usize::try_from(more).unwrap_or(usize::MAX)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })
}

/// Whether a run failed for a reason other than the examples that it was given.
fn is_fatal(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Callback)
}

/// Why an inquiry ended, unless it failed.
fn ending(outcome: Result<(), Unbound>) -> Result<Stop, Error> {
    match outcome {
        Ok(()) => Ok(Stop::Finished),
        Err(Unbound::Stopped(stop)) => Ok(stop),
        Err(Unbound::Refused(error)) => Err(error),
    }
}
