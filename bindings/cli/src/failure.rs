//! Why a command failed: a message for a person and a status for a script.

use std::fmt::Display;

use likewise::ErrorKind;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The exit statuses, as docs/command-line.md lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// The reader of our output went away, as `head` does. That is no fault.
    Abandoned = 0,
    Other = 1,
    Usage = 2,
    Unreadable = 3,
    NoExamples = 4,
    Contradiction = 5,
    NoProgram = 6,
    #[cfg(feature = "tables")]
    Doubt = 7,
    Unwritable = 8,
    TooLarge = 9,
}

impl Status {
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure { status: self, message: message.to_string() }
    }
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn reading(error: impl Display) -> Self {
        Status::Unreadable.because(error)
    }

    pub(crate) fn writing(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::BrokenPipe => Status::Abandoned.because(error),
            _ => Status::Unwritable.because(format!("cannot write the result: {error}")),
        }
    }

    /// Says which file or part the message is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        self.status.because(format!("{subject}: {}", self.message))
    }
}

impl From<likewise::Error> for Failure {
    fn from(error: likewise::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Invalid | ErrorKind::Unsupported => Status::Usage,
            ErrorKind::Syntax => Status::Unreadable,
            ErrorKind::TooLarge | ErrorKind::OutOfMemory => Status::TooLarge,
            ErrorKind::NoExamples => Status::NoExamples,
            ErrorKind::Contradiction => Status::Contradiction,
            ErrorKind::NoProgram => Status::NoProgram,
            _ => Status::Other,
        };
        status.because(error)
    }
}
