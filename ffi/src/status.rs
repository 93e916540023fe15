//! The outcome of a call, and the version of the library.

use core::ffi::c_char;

use engine::ErrorKind;

/// The outcome of a call. The numbers never change; a later release may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum lw_status {
    /// Success. A search that ran out of budget or was cancelled is a success too.
    LW_OK = 0,
    /// An argument breaks the contract of the call.
    LW_INVALID = 1,
    /// A program or problem cannot be read.
    LW_SYNTAX = 2,
    /// The input is past one of the stated limits.
    LW_TOO_LARGE = 3,
    /// The allocator refused memory.
    LW_OUT_OF_MEMORY = 4,
    /// This build or this language lacks the feature.
    LW_UNSUPPORTED = 5,
    /// There is nothing to learn from.
    LW_NO_EXAMPLES = 6,
    /// Examples with the same inputs have different outputs.
    LW_CONTRADICTION = 7,
    /// No program was found, so there is none to use.
    LW_NO_PROGRAM = 8,
    /// A callback of the host failed.
    LW_CALLBACK = 9,
    /// Another call is using the handle, on another thread or further up this one's stack.
    LW_BUSY = 10,
    /// A fault in Likewise. The handles given to the call are disabled, and can only be freed.
    LW_PANIC = 11,
    /// The poll callback stopped a call that has no result until it ends.
    LW_CANCELLED = 12,
}

impl From<ErrorKind> for lw_status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Syntax => Self::LW_SYNTAX,
            ErrorKind::TooLarge => Self::LW_TOO_LARGE,
            ErrorKind::OutOfMemory => Self::LW_OUT_OF_MEMORY,
            ErrorKind::Unsupported => Self::LW_UNSUPPORTED,
            ErrorKind::NoExamples => Self::LW_NO_EXAMPLES,
            ErrorKind::Contradiction => Self::LW_CONTRADICTION,
            ErrorKind::NoProgram => Self::LW_NO_PROGRAM,
            ErrorKind::Callback => Self::LW_CALLBACK,
            ErrorKind::Cancelled => Self::LW_CANCELLED,
            _ => Self::LW_INVALID,
        }
    }
}

/// The version of the library that is running, such as "0.1.0". It lives for ever.
#[unsafe(no_mangle)]
extern "C" fn lw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
