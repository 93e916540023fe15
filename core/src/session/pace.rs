//! The host's poll callback across the searches of a fill and its passes over the rows.

use core::ops::ControlFlow;

use crate::budget::{Poll, Progress};
use crate::grammar::Row;

/// Steps of a pass between two calls of the callback.
const POLL_INTERVAL: u64 = 1 << 15;
/// A pass goes this far even after a cancel, so that a deadline still fills a table of some
/// thousand rows with the best program so far.
const GRACE: u64 = 200_000;

pub(super) struct Pace<'a> {
    poll: Option<Poll<'a>>,
    /// What the callback was last told. A pass adds its steps to those of the search before it.
    reported: Progress,
    pub(super) is_cancelled: bool,
}

impl<'a> Pace<'a> {
    pub(super) fn new(poll: Option<Poll<'a>>) -> Self {
        Self { poll, reported: Progress::default(), is_cancelled: false }
    }

    /// Calls the callback, unless it has cancelled already.
    pub(super) fn poll(&mut self, progress: Progress) -> ControlFlow<()> {
        self.reported = progress;
        self.is_cancelled =
            self.is_cancelled || self.poll.as_mut().is_some_and(|poll| poll(progress).is_break());
        if self.is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Says of each row in turn whether to go on, in a pass that reads each so many times.
    pub(super) fn pass(&mut self, readings: usize) -> impl FnMut(Row<'_>) -> bool {
        let (mut steps, mut polled) = (0, 0);
        move |row| {
            if self.poll.is_none() {
                return true;
            }
            let row_steps: usize = row.cells().map(|cell| 1 + cell.text.len() / 8).sum();
            steps += (readings * (8 + row_steps)) as u64;
            if steps - polled >= POLL_INTERVAL {
                let steps = self.reported.steps + steps - core::mem::replace(&mut polled, steps);
                _ = self.poll(Progress { steps, ..self.reported });
            }
            !self.is_cancelled || steps <= GRACE
        }
    }
}
