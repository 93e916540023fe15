//! Writes a program of the grammar as a person would: with each reading stated, and with flat
//! lists where the grammar has to nest.

use alloc::string::String;
use alloc::vec::Vec;

use super::reading::Reading;
use super::vocabulary::{Op, Sort};
use crate::term::{Full, TermId, Terms};

pub(super) fn tidy(terms: &mut Terms, program: TermId) -> Result<TermId, Full> {
    let program = flattened(terms, program)?;
    let Some((_, steps)) = terms.as_call(program) else { return Ok(program) };
    let is_rule = |&&step: &&TermId| matches!(terms.as_call(step), Some(("rule", _)));
    let (unread, steps) = (steps.iter().take_while(is_rule).count(), Vec::from(steps));
    let read = spelled(Reading::DEFAULT, terms)?;
    let first = steps[..unread].iter().flat_map(|&rule| [read, rule]);
    terms.call("do", &first.chain(steps[unread..].iter().copied()).collect::<Vec<_>>())
}

fn flattened(terms: &mut Terms, term: TermId) -> Result<TermId, Full> {
    let Some((name, arguments)) = terms.as_call(term) else { return Ok(term) };
    let (name, mut flat) = (String::from(name), Vec::new());
    for argument in Vec::from(arguments) {
        let argument = flattened(terms, argument)?;
        match terms.as_call(argument) {
            Some((inner @ ("do" | "and" | "or"), items)) if inner == name => flat.extend(items),
            _ => flat.push(argument),
        }
    }
    terms.call(&name, &flat)
}

/// The step that reads a grid in this way.
pub(super) fn spelled(Reading(unit, ground): Reading, terms: &mut Terms) -> Result<TermId, Full> {
    let mut words = Vec::new();
    for (sort, op) in [(Sort::Unit, Op::Unit(unit)), (Sort::Ground, Op::Ground(ground))] {
        for entry in sort.entries().iter().filter(|entry| entry.op == op) {
            words.push(terms.symbol(entry.name)?);
        }
    }
    terms.call("read", &words)
}
