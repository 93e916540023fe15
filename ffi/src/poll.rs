//! The host's callback during a search, and why a search ended.

use core::ffi::c_void;
use core::ops::ControlFlow;

use engine::{Poll, Progress, Stop};

/// What a run has spent.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_progress {
    /// Work steps taken.
    steps: u64,
    /// Programs enumerated.
    programs: u64,
    /// Bytes held now.
    bytes: usize,
}

impl From<Progress> for lw_progress {
    fn from(Progress { steps, programs, bytes, .. }: Progress) -> Self {
        Self { steps, programs, bytes }
    }
}

/// Called on the searching thread, several times a millisecond, for progress, a deadline or a
/// cancel. Return true to go on, or false to end the search with the best result so far.
pub(crate) type lw_poll =
    Option<extern "C" fn(context: *mut c_void, progress: &lw_progress) -> bool>;

/// Runs `work` with the host's callback, if it gave one, in the form that the engine takes.
pub(crate) fn polling<T>(
    poll: lw_poll,
    context: *mut c_void,
    work: impl FnOnce(Option<Poll<'_>>) -> T,
) -> T {
    let Some(poll) = poll else { return work(None) };
    work(Some(&mut |progress| {
        if poll(context, &progress.into()) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }))
}

/// Why a search ended. Whatever the reason, the result is the best found so far.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_stop {
    /// It had nothing more worth trying.
    LW_STOP_FINISHED = 0,
    /// It reached the limit on steps.
    LW_STOP_STEPS = 1,
    /// It reached the limit on bytes, or the allocator refused.
    LW_STOP_BYTES = 2,
    /// It reached the limit on programs.
    LW_STOP_PROGRAMS = 3,
    /// The poll callback asked it to stop.
    LW_STOP_CANCELLED = 4,
    /// It tried every program of the grammar.
    LW_STOP_EXHAUSTED = 5,
}

impl From<Stop> for lw_stop {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Finished => Self::LW_STOP_FINISHED,
            Stop::Bytes => Self::LW_STOP_BYTES,
            Stop::Programs => Self::LW_STOP_PROGRAMS,
            Stop::Cancelled => Self::LW_STOP_CANCELLED,
            Stop::Exhausted => Self::LW_STOP_EXHAUSTED,
            _ => Self::LW_STOP_STEPS,
        }
    }
}
