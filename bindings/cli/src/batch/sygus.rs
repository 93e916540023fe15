//! The request that gives the text of a SyGuS problem.

use std::time::Instant;

use likewise::{Cell, Sygus};

use super::reply::Reply;
use super::request::Request;
use crate::failure::Result;

pub(super) fn answer(text: &str, request: &Request, received: Instant) -> Result<Reply> {
    let problem = Sygus::read(text)?;
    let (mut session, deadline) = request.session(problem.language(), received)?;
    problem.add_examples(&mut session)?;
    let learned = session.learn(Some(&mut |_| deadline.poll()))?;
    let encode = |cell: Cell<'_>| cell.value().into();
    let shown = request.stepping.explain(learned.program().ok(), &problem.rows()?, &encode)?;
    Ok(Reply {
        feedback: request.hints.feedback(&session, &learned)?,
        shown,
        ..Reply::from(&learned)
    })
}
