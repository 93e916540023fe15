//! A reply.

use likewise::{Learned, Stop};
use serde::Serialize;
use serde_json::Value;

use super::proposals::Feedback;
use super::steps::Shown;
use crate::failure::{Failure, Status};

#[derive(Default, Serialize)]
pub(super) struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<Value>,
    pub(super) status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) program: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) description: Option<String>,
    #[serde(flatten)]
    pub(super) column: Option<Column>,
    #[serde(flatten)]
    pub(super) work: Option<Work>,
    #[serde(flatten)]
    pub(super) feedback: Feedback,
    #[serde(flatten)]
    pub(super) shown: Shown,
}

/// What a program gives on the request's rows.
#[derive(Serialize)]
pub(super) struct Column {
    pub(super) outputs: Vec<Value>,
    pub(super) unsure: Vec<usize>,
    pub(super) ask: Option<Ask>,
    pub(super) suspects: Vec<u64>,
}

#[derive(Serialize)]
pub(super) struct Ask {
    pub(super) row: u64,
    pub(super) options: Vec<Value>,
}

#[derive(Serialize)]
pub(super) struct Work {
    enumerated: u64,
    stop: &'static str,
}

impl From<&Learned> for Reply {
    /// The program or the reason that there is none, and the work done.
    fn from(learned: &Learned) -> Self {
        let stop = match learned.stop() {
            Stop::Finished => "finished",
            Stop::Exhausted => "exhausted",
            Stop::Steps => "steps",
            Stop::Bytes => "bytes",
            Stop::Programs => "programs",
            _ => "seconds",
        };
        let outcome = match learned.program() {
            Ok(program) => Self {
                status: "solved",
                program: Some(program.to_string()),
                description: program.description().map(|words| words.to_string()),
                ..Self::default()
            },
            Err(error) => Failure::from(error).into(),
        };
        Self { work: Some(Work { enumerated: learned.spent().programs, stop }), ..outcome }
    }
}

impl From<Failure> for Reply {
    fn from(failure: Failure) -> Self {
        let status = match failure.status {
            Status::NoProgram | Status::Contradiction => "unsolved",
            _ => "error",
        };
        Self { status, message: Some(failure.message), ..Self::default() }
    }
}
