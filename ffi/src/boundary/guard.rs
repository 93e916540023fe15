//! Turns the outcome of a call, or a panic in it, into a status and a message.

use super::panic;
use super::pointer::{Destination, Out};
use super::record::Record;
use crate::message::lw_message;
use crate::status::lw_status::{self, *};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Why a call failed.
#[derive(Debug)]
pub(crate) enum Failure {
    Engine(engine::Error),
    /// The call never reached the engine. `subject` stands for a `{}` in `english`.
    Refused {
        status: lw_status,
        code: &'static str,
        english: &'static str,
        subject: &'static str,
    },
}

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        Self::Engine(error)
    }
}

impl From<alloc::collections::TryReserveError> for Failure {
    fn from(error: alloc::collections::TryReserveError) -> Self {
        Self::Engine(error.into())
    }
}

impl Failure {
    /// The argument or field `subject` breaks the contract of the call.
    pub(crate) fn invalid(
        code: &'static str,
        english: &'static str,
        subject: &'static str,
    ) -> Self {
        Self::Refused { status: LW_INVALID, code, english, subject }
    }

    pub(crate) fn null(subject: &'static str) -> Self {
        Self::invalid("null-argument", "`{}` is null", subject)
    }

    pub(crate) fn out_of_range(subject: &'static str) -> Self {
        Self::invalid("out-of-range", "`{}` is out of range", subject)
    }

    pub(crate) fn left_out(feature: &'static str) -> Self {
        let (code, english) = ("feature-left-out", "this build lacks the feature `{}`");
        Self::Refused { status: LW_UNSUPPORTED, code, english, subject: feature }
    }

    fn panicked() -> Self {
        // The panic's own message may quote a cell, so it goes no further.
        let english =
            "Likewise met a fault of its own; the handles given to this call are disabled";
        Self::Refused { status: LW_PANIC, code: "panic", english, subject: "" }
    }

    fn status(&self) -> lw_status {
        match self {
            Self::Engine(error) => error.kind().into(),
            Self::Refused { status, .. } => *status,
        }
    }

    fn message(&self) -> Outcome<Record<lw_message>> {
        match self {
            Self::Engine(error) => lw_message::record(error.message()),
            Self::Refused { code, english, subject, .. } => {
                Record::new(|parts| lw_message::about(code, english, subject, parts))
            }
        }
    }
}

/// Runs the body of a call that gives nothing back.
pub(crate) fn guard(error: Out<Record<lw_message>>, body: impl FnOnce() -> Outcome) -> lw_status {
    let mut body = Some(body);
    run(error, &mut || body.take().map_or(Ok(()), |body| body()))
}

/// Not generic, so that all the calls share it.
#[inline(never)]
fn run(error: Out<Record<lw_message>>, body: &mut dyn FnMut() -> Outcome) -> lw_status {
    match panic::catch(body).unwrap_or_else(|| Err(Failure::panicked())) {
        Ok(()) => LW_OK,
        Err(failure) => fail(&failure, error),
    }
}

/// Runs the body of a call once `out` is known to be usable, and writes its value there.
pub(crate) fn guard_out<T>(
    out: impl Destination<T>,
    error: Out<Record<lw_message>>,
    body: impl FnOnce() -> Outcome<T>,
) -> lw_status {
    guard(error, || out.write_with(body))
}

#[cold]
fn fail(failure: &Failure, error: Out<Record<lw_message>>) -> lw_status {
    panic::catch(|| error.write_if_wanted(|| failure.message()));
    failure.status()
}

/// The block's outcome, or `LW_UNSUPPORTED` in a build without the cargo feature: every symbol
/// exists in every build.
macro_rules! with_feature {
    ($feature:literal, $body:block) => {{
        #[cfg(feature = $feature)]
        let outcome: $crate::boundary::Outcome<_> = $body;
        #[cfg(not(feature = $feature))]
        let outcome = Err($crate::boundary::Failure::left_out($feature));
        outcome
    }};
}
pub(crate) use with_feature;

/// The same for a call whose body compiles in every build. The linker drops what follows it.
macro_rules! require_feature {
    ($feature:literal) => {
        if cfg!(not(feature = $feature)) {
            return Err($crate::boundary::Failure::left_out($feature));
        }
    };
}
pub(crate) use require_feature;
