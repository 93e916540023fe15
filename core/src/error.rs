//! The one error type of the engine.

use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use core::fmt;

use crate::message::Message;

/// Why a call failed. A search that runs out of budget is not an error: see [`crate::Stop`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Option<Box<(ErrorKind, Message)>>);

/// What an empty error means, so that saying so takes no memory.
static OUT_OF_MEMORY: Message = Message::new("out-of-memory", "out of memory");

/// The broad cause of an [`Error`], for a host to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument breaks the contract of the call.
    Invalid,
    /// A program or problem cannot be read.
    Syntax,
    /// The input is past one of the stated limits.
    TooLarge,
    /// The allocator refused memory.
    OutOfMemory,
    /// This build or this language lacks the feature.
    Unsupported,
    /// There is nothing to learn from.
    NoExamples,
    /// Examples with the same inputs have different outputs.
    Contradiction,
    /// No program was found, so there is none to use.
    NoProgram,
    /// A callback of the host failed.
    Callback,
    /// The poll callback stopped a call that has no result until it ends.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: Message) -> Self {
        Self(Some(Box::new((kind, message))))
    }

    pub(crate) fn out_of_memory() -> Self {
        Self(None)
    }

    pub(crate) fn left_out(feature: &str) -> Self {
        let message = Message::new("feature-left-out", "this build lacks the feature `{}`");
        Self::new(ErrorKind::Unsupported, message.with(feature))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.as_ref().map_or(ErrorKind::OutOfMemory, |cause| cause.0)
    }

    /// The exact cause, as a code with arguments.
    pub fn message(&self) -> &Message {
        self.0.as_ref().map_or(&OUT_OF_MEMORY, |cause| &cause.1)
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl core::error::Error for Error {}
