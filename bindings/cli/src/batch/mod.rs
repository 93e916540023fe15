//! `likewise batch`: one JSON request a line in, one reply a line out. See docs/batch.md.

mod proposals;
mod reply;
mod request;
mod rows;
mod steps;
#[cfg(feature = "smt")]
mod sygus;

use std::io::{BufRead, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::failure::{Failure, Result, Status};
use reply::Reply;
use request::Request;

const MAX_LINE_BYTES: usize = 256 << 20;

pub(crate) fn run(mut input: impl BufRead, mut send: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let unreadable = |error| Failure::reading(error).about("standard input");
    let mut line = Vec::new();
    loop {
        line.clear();
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64);
        let reply = match limited.read_until(b'\n', &mut line).map_err(unreadable)? {
            0 => return Ok(()),
            MAX_LINE_BYTES if !line.ends_with(b"\n") => {
                input.skip_until(b'\n').map_err(unreadable)?;
                Status::TooLarge.because("a request has at most 256 MiB").into()
            }
            _ => serve(&line),
        };
        let reply =
            serde_json::to_string(&reply).map_err(|error| Failure::writing(error.into()))?;
        send(&(reply + "\n"))?;
    }
}

fn serve(line: &[u8]) -> Reply {
    let received = Instant::now();
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    let request = match Request::read(line) {
        Ok(request) => request,
        Err(failure) => return failure.about("not a request").into(),
    };
    // Requests share nothing, so a fault in one need not cost the caller the rest.
    let answered = catch_unwind(AssertUnwindSafe(|| answer(&request, received)));
    let answered = answered.unwrap_or_else(|_| Err(Status::Other.because("an internal error")));
    Reply { id: request.id, ..answered.unwrap_or_else(Reply::from) }
}

/// A session with the rows and examples of a request, and its input columns and their length.
#[cfg(feature = "solve")]
pub(crate) fn task(text: &str) -> Result<(likewise::Session, Vec<likewise::Cells>, usize)> {
    let request = Request::read(text.as_bytes())?;
    let (mut session, _, columns) = rows::prepare(&request, Instant::now())?;
    let len = request.inputs.len();
    session.add_rows(&likewise::Batch::new(len, columns.iter().map(likewise::Cells::column))?)?;
    Ok((session, columns, len))
}

/// Each kind of request has a module.
fn answer(request: &Request, received: Instant) -> Result<Reply> {
    #[cfg(feature = "smt")]
    if let Some(text) = &request.sygus {
        return sygus::answer(text, request, received);
    }
    rows::answer(request, received)
}
