//! A limit on time. The engine has no clock, so its poll callback looks at ours.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::failure::{Result, Status};

/// Stopping takes time too: the candidates are weighed, and the search's memory is freed.
const RESERVED_SHARE: f64 = 0.05;
const RESERVED_SECONDS: f64 = 0.004;

/// The moment at which a search must stop for its result to be in time, if there is one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) fn after(start: Instant, seconds: f64) -> Result<Self> {
        if seconds.is_nan() || seconds <= 0.0 {
            return Err(Status::Usage.because("`seconds` must be more than 0"));
        }
        let reserved = (seconds * RESERVED_SHARE + RESERVED_SECONDS).min(seconds / 2.0);
        let allowed = Duration::try_from_secs_f64(seconds - reserved).ok();
        Ok(Self(allowed.and_then(|allowed| start.checked_add(allowed))))
    }

    pub(crate) fn poll(self) -> ControlFlow<()> {
        match self.0 {
            Some(end) if Instant::now() >= end => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}
