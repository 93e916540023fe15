//! The columns that fitting and nearly fitting programs read.
//!
//! Some program fits almost any few examples: one that branches on an unrelated column and returns
//! the outputs as literals, for one. So a program is evidence only if it is cheaper than a list of
//! the outputs that it explains.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::tokens::{MIN_SIGNIFICANT_BYTES, Tokens};
use crate::error::{Error, ErrorKind};
use crate::learn::Hypothesis;
use crate::map::Set;
use crate::session::Session;
use crate::session::study::Study;

/// A hypothesis is ignored if it costs this many nats more than the best one.
const MAX_COST_MARGIN: f32 = 2.0;
/// The cost in nats of listing one character of an output.
const COST_PER_CHARACTER: f32 = 2.5;
/// A program that looks up literals from the examples' outputs needs this many examples per output.
const MIN_EXAMPLES_PER_CLASS: usize = 3;
/// Any two values define a series, so a program that reads no column needs this many.
const MIN_SERIES_LENGTH: usize = 3;

#[derive(Default)]
pub(super) struct Evidence {
    /// The columns that credible programs read, or `None` if no program is credible.
    pub(super) credible_columns: Option<Vec<usize>>,
    /// The columns read by programs that compute new outputs, but may fit by chance.
    pub(super) weak_columns: Vec<usize>,
}

pub(super) fn find_evidence(session: &mut Session) -> Result<Evidence, Error> {
    let learned = match session.learn(None) {
        Err(error) if error.kind() == ErrorKind::Contradiction => return Ok(Evidence::default()),
        result => result?,
    };
    let study = &*learned.0.study;
    let hypotheses = &study.lesson.hypotheses;
    let min_cost = hypotheses.iter().map(Hypothesis::total).fold(f32::INFINITY, f32::min);
    let mut evidence = Evidence::default();
    for (index, hypothesis) in hypotheses.iter().enumerate() {
        if hypothesis.total() < min_cost + MAX_COST_MARGIN {
            evidence.add_hypothesis(study, index);
        }
    }
    Ok(evidence)
}

impl Evidence {
    fn add_hypothesis(&mut self, study: &Study, index: usize) {
        let Study { material, lesson } = study;
        let hypothesis = &lesson.hypotheses[index];
        let outputs: Set<_> =
            material.examples.iter().map(|(_, example)| example.output.value().text).collect();
        let has_new_output = (0..lesson.table.rows())
            .map(|row| lesson.table.output(index, row).text)
            .any(|text| !text.is_empty() && !outputs.contains(&text));
        let reads_input = hypothesis.program.columns().next().is_some();
        let character_count: usize = outputs.iter().map(|text| text.chars().count()).sum();
        let is_credible = if has_new_output && !has_lookup_literals(hypothesis, &outputs) {
            (reads_input || outputs.len() >= MIN_SERIES_LENGTH)
                && hypothesis.total() < COST_PER_CHARACTER * character_count as f32
        } else {
            reads_input && material.examples.len() >= MIN_EXAMPLES_PER_CLASS * outputs.len()
        };
        if is_credible {
            self.credible_columns.get_or_insert_default().extend(hypothesis.program.columns());
        } else if has_new_output {
            self.weak_columns.extend(hypothesis.program.columns());
        }
    }
}

/// Whether at least two of `outputs` each have a word of their own that is a literal of the program,
/// as when it replaces one surname by `Paris` and another by `Tokyo`.
fn has_lookup_literals(hypothesis: &Hypothesis, outputs: &Set<&str>) -> bool {
    let program = Tokens::new(&hypothesis.program.to_string(), usize::MAX);
    let outputs: Vec<_> = outputs.iter().map(|&text| Tokens::from_cell(text.into())).collect();
    let is_lookup_literal = |token: &str| {
        token.len() >= MIN_SIGNIFICANT_BYTES
            && token.starts_with(char::is_alphabetic)
            && program.contains(token)
            && outputs.iter().filter(|output| output.contains(token)).count() == 1
    };
    outputs.iter().filter(|output| output.iter().any(is_lookup_literal)).count() >= 2
}
