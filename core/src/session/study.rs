//! One search over what a session holds. Snapshots that differ only in their weights share it.

use alloc::vec::Vec;

use super::{Session, Typed};
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Example, Task};
use crate::learn::{Lesson, learn};
use crate::map::{Map, Set};
use crate::message::Message;
use crate::order::Ordered;
use crate::space::{Record, Records};

#[derive(Debug)]
pub(super) struct Study {
    pub(super) material: Material,
    pub(super) lesson: Lesson,
}

/// The rows and examples of a task.
#[derive(Debug, PartialEq)]
pub(super) struct Material {
    /// In the order of the table.
    pub(super) records: Records,
    /// Each example with its index into `records`, in the same order.
    pub(super) examples: Vec<(usize, Typed)>,
}

impl Study {
    pub(super) fn of(
        material: Material,
        session: &Session,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let lesson = material
            .with_task(session, |task| learn(&session.language, task, &session.options, budget))?;
        // Equal inputs with different outputs are no fault in a series, or beside a clear slip.
        let is_cut_short = matches!(lesson.stop, Stop::Cancelled | Stop::Bytes);
        if !is_cut_short && lesson.hypotheses.iter().all(|hypothesis| hypothesis.loss.is_infinite())
        {
            material.require_agreement()?;
        }
        Ok(Self { material, lesson })
    }
}

impl Material {
    pub(super) fn require_examples(session: &Session) -> Result<(), Error> {
        if session.examples.is_empty() {
            let english =
                "there is no example to learn from; type the value wanted in a row or two";
            return Err(Error::new(ErrorKind::NoExamples, Message::new("no-examples", english)));
        }
        Ok(())
    }

    pub(super) fn of(session: &Session) -> Result<Self, Error> {
        Self::require_examples(session)?;
        let typed = session.examples.values().map(|example| &example.record);
        let mut rows: Vec<Record> = typed.chain(session.kept.values()).cloned().collect();
        rows.order_by_key(|record| record.id);
        rows.dedup_by_key(|record| record.id);
        rows.extend(session.sample.pick(&rows));
        // A hint on a row of the sample leaves the sample as it was, and so needs no new search.
        add_missing(session.hints.values().map(|(record, _)| record).collect(), &mut rows);
        session.subgoals.join(&mut rows);
        rows.order_by_key(|record| record.position);
        let example = |(row, record): (usize, &Record)| {
            Some((row, session.examples.get(&record.id)?.clone()))
        };
        let examples = rows.iter().enumerate().filter_map(example).collect();
        Ok(Self { records: Records::new(rows)?, examples })
    }

    /// Lends the task to `work`.
    pub(super) fn with_task<T>(
        &self,
        session: &Session,
        work: impl FnOnce(Task<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let examples = self.examples.iter().map(|(row, typed)| Example {
            row: *row,
            output: typed.output.value(),
            confirmed: typed.confirmed,
        });
        work(Task {
            rows: &self.records.batch()?,
            examples: &examples.collect::<Vec<_>>(),
            headers: &session.headers,
            output_header: &session.output_header,
            proposals: &session.proposals,
            fragments: &session.fragments,
            subgoals: &session.subgoals.on(&self.records),
        })
    }

    fn require_agreement(&self) -> Result<(), Error> {
        let mut first_with = Map::new();
        for (_, typed) in self.examples.iter().filter(|(_, typed)| !typed.record.cells.is_empty()) {
            let first = *first_with.get_or(typed.record.key(), || typed);
            let outputs = [first, typed].map(|example| example.output.value());
            if !outputs[0].has_same_value(outputs[1]) {
                let english = "rows {} and {} have the same inputs but different examples, \
                               \"{}\" and \"{}\"; correct or remove one";
                let message = Message::new("examples-conflict", english);
                let message = message.with(first.record.id).with(typed.record.id);
                let message = message.with(outputs[0].text).with(outputs[1].text);
                return Err(Error::new(ErrorKind::Contradiction, message));
            }
        }
        Ok(())
    }
}

/// Adds those of `records` that `rows` lacks, in the order of their ids.
pub(super) fn add_missing(mut records: Vec<&Record>, rows: &mut Vec<Record>) {
    let present: Set<_> = rows.iter().map(|record| record.id).collect();
    records.retain(|record| !present.contains(&record.id));
    records.order_by_key(|record| record.id);
    rows.extend(records.into_iter().cloned());
}
