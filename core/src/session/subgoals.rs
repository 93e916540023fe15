//! Values that the host expects on the way to the output: a model's prediction of a step, or a
//! helper column that a person began to type.

use alloc::vec::Vec;

use super::Session;
use super::limits::Limit;
use super::study::add_missing;
use crate::error::{Error, ErrorKind};
use crate::grammar::{Cell, Example, Row};
use crate::map::Map;
use crate::message::Message;
use crate::space::{Choice, Record, Records};

/// The most subgoals of a session.
const MAX_SUBGOALS: usize = 32;
/// The most rows with a value for some subgoal.
const MAX_SUBGOAL_ROWS: usize = 1_000;

/// Each row that has a value for some subgoal, by id, with those values by subgoal.
#[derive(Clone, Debug, Default)]
pub(super) struct Subgoals(Map<u64, (Record, Map<usize, Choice>)>);

impl Session {
    /// Says what an intermediate step should give on `row`. Subgoals are numbered from 0 in the
    /// order in which a program would reach them, and each needs a value on one row or more.
    ///
    /// The search builds on those that it can reach, and also runs without them, so a wrong
    /// subgoal costs time and never the answer. The limit on steps holds for each of the two.
    pub fn set_subgoal<'a>(
        &mut self,
        subgoal: usize,
        row: Row<'_>,
        value: impl Into<Cell<'a>>,
    ) -> Result<(), Error> {
        let refusal = |code, english, most: usize| {
            Err(Error::new(ErrorKind::TooLarge, Message::new(code, english).with(most)))
        };
        if subgoal >= MAX_SUBGOALS {
            return refusal("too-many-subgoals", "a task has at most {} subgoals", MAX_SUBGOALS);
        }
        if self.subgoals.0.len() == MAX_SUBGOAL_ROWS && !self.subgoals.0.contains_key(&row.id()) {
            let english = "subgoals cover at most {} rows; give a full column as an input instead";
            return refusal("too-many-subgoal-rows", english, MAX_SUBGOAL_ROWS);
        }
        let value = value.into();
        Limit::TEXT_BYTES.admit(value.text.len())?;
        let record = self.record(row)?;
        let mut values = self.subgoals.0.remove(&record.id).map(|it| it.1).unwrap_or_default();
        values.insert(subgoal, Choice::of(value));
        self.subgoals.0.insert(record.id, (record, values));
        self.studies.clear();
        Ok(())
    }

    /// Forgets every subgoal.
    pub fn clear_subgoals(&mut self) {
        self.subgoals = Subgoals::default();
        self.studies.clear();
    }
}

impl Subgoals {
    pub(super) fn any(&self) -> Option<&Record> {
        self.0.values().next().map(|(record, _)| record)
    }

    /// Adds the rows that `sample` lacks.
    pub(super) fn join(&self, sample: &mut Vec<Record>) {
        add_missing(self.0.values().map(|(record, _)| record).collect(), sample);
    }

    /// Each subgoal that has a readable value, as examples on `records`.
    pub(super) fn on(&self, records: &Records) -> Vec<Vec<Example<'_>>> {
        let mut subgoals = alloc::vec![Vec::new(); MAX_SUBGOALS];
        for (row, record) in records.rows.iter().enumerate() {
            for (subgoal, value) in self.0.get(&record.id).into_iter().flat_map(|it| it.1.entries())
            {
                // Later steps read its text, whatever kind of cell it came in.
                if let Some(text) = value.value().value() {
                    let example = Example { row, output: text.into(), confirmed: true };
                    subgoals[*subgoal].push(example);
                }
            }
        }
        subgoals.retain(|examples| !examples.is_empty());
        subgoals
    }
}
