//! From raw replies to terms, in the language's own syntax or in s-expressions.

use alloc::vec::Vec;

use super::{brackets, reply};
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Language, Proposed, Task};
use crate::map::Map;
use crate::message::Message;
use crate::order::Ordered;
use crate::term::{MAX_DEPTH, TermId, Terms};

/// The most programs that are taken from one reply.
const MAX_PROGRAMS: usize = 256;

/// The most symbols of a program, once its bindings are expanded.
const MAX_SIZE: usize = 20_000;
/// Saving a program puts up to three more brackets around it.
const DEEPEST: usize = MAX_DEPTH - 3;

/// What one reply holds: each program once, or why it cannot be read.
pub(crate) type Reading = Vec<Result<Proposed, Error>>;

/// Reads the task's replies in order, for as long as the budget lasts.
pub(crate) fn read_replies(
    language: &dyn Language,
    task: Task<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
) -> Vec<Reading> {
    if task.proposals.is_empty() {
        return Vec::new();
    }
    let inputs: Vec<_> = (0..task.rows.width()).map(|at| language.input_name(at)).collect();
    let mut charged = terms.bytes();
    let mut read = |reply: &str| -> Result<Reading, Stop> {
        budget.charge(16 + reply.len())?;
        let mut reading = Reading::new();
        for code in reply::snippets(reply).iter().take(MAX_PROGRAMS) {
            let programs = match language.read_proposals(code, task, terms, budget) {
                Some(programs) => programs,
                None => brackets::read(code, &inputs, terms)?.into_iter().map(Ok).collect(),
            };
            for program in programs {
                let program = program.and_then(|program| admit(program, terms));
                if reading.len() < MAX_PROGRAMS && !reading.contains(&program) {
                    budget.push(&mut reading, program)?;
                }
            }
        }
        budget.charge_growth(&mut charged, terms.bytes()).map(|()| reading)
    };
    task.proposals.iter().map_while(|reply| read(reply).ok()).collect()
}

fn admit(proposed: Proposed, terms: &Terms) -> Result<Proposed, Error> {
    if terms.size(proposed.program) <= MAX_SIZE && terms.depth(proposed.program) <= DEEPEST {
        return Ok(proposed);
    }
    let english = "a proposed program has at most {} symbols and {} levels of brackets";
    let message = Message::new("proposal-too-large", english).with(MAX_SIZE).with(DEEPEST);
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// Each program with the number of replies that hold it, the most frequent first.
pub(crate) fn tally(readings: &[Reading]) -> Vec<(TermId, u32)> {
    let mut votes = Map::new();
    for proposed in readings.iter().flatten().flatten() {
        *votes.get_or(proposed.program, || 0) += 1;
    }
    let mut votes = votes.entries().to_vec();
    votes.order_by_key(|&(program, votes)| (core::cmp::Reverse(votes), program));
    votes
}
