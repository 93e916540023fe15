//! Answers and half-typed cells.

use alloc::string::String;
use alloc::vec::Vec;

use super::Session;
use super::limits::{self, Limit};
use super::prompt_columns::sort_and_deduplicate;
use crate::error::Error;
use crate::grammar::{Cell, Kind, Row};
use crate::space::{Answer, Choice, Evidence, Program, Question, Record, Setting};

impl Session {
    /// Takes an answer, in place of any earlier one for that row. Learn again to see its effect.
    ///
    /// A person's answer becomes a confirmed example, so a value that no hypothesis gives starts a
    /// new search. Among typed examples, a text that spells a value of their kind is that value. A
    /// model's answer only shifts the weights. That or a skip is ignored if the row has been given
    /// an example since.
    pub fn answer(&mut self, question: &Question, answer: Answer<'_>) -> Result<(), Error> {
        let record = question.record.clone();
        self.require_width(record.cells.len())?;
        match question.evidence(answer)? {
            Evidence::Sure(output) => {
                let is_entered = matches!(answer, Answer::Value(_));
                let typed = is_entered.then(|| self.parse_entry(output.value())).flatten();
                self.insert_example(record, typed.unwrap_or(output.value()), true)
            }
            _ if self.examples.contains_key(&record.id) => Ok(()),
            evidence => self.insert_hint(record, evidence),
        }
    }

    /// Says how the cell that is being typed in `row` begins, in place of anything known about
    /// that row. It narrows the hypotheses, and is never taken for an example or a slip.
    pub fn set_prefix(&mut self, row: Row<'_>, prefix: &str) -> Result<(), Error> {
        let record = self.record(row)?;
        self.insert_hint(record, Evidence::Prefix(limits::short_text(prefix)?))
    }

    /// Takes back the answer, prefix or example for the row with this id, and says whether there
    /// was one.
    pub fn retract(&mut self, row: u64) -> bool {
        self.hints.remove(&row).is_some() || self.examples.remove(&row).is_some()
    }

    /// Says in plain language what the column should hold. Only prompts use it.
    pub fn set_instruction(&mut self, instruction: &str) -> Result<(), Error> {
        self.instruction = limits::short_text(instruction)?;
        Ok(())
    }

    /// The text that puts `question` to a language model, whose reply is an [`Answer::Model`].
    ///
    /// It shows the [`Session::prompt_columns`] and those that the choices' programs read. If the
    /// host has set the columns, it shows no other, and omits the choices computed from another.
    pub fn prompt(&self, question: &Question) -> String {
        let get_columns = |choice| Choice::program(choice).into_iter().flat_map(Program::columns);
        // If the selection fails, fewer columns are shown, never more.
        let mut columns = self.prompt_columns.clone().unwrap_or_else(|| {
            let mut columns = self.prompt_columns().unwrap_or_default();
            columns.extend(question.choices().iter().flat_map(get_columns));
            sort_and_deduplicate(columns)
        });
        columns.retain(|&column| column < question.inputs().len());
        let choices = question.choices().iter().filter(|&choice| {
            get_columns(choice).all(|column| columns.binary_search(&column).is_ok())
        });
        self.with_setting(&columns, |setting| setting.question(question.inputs(), choices))
    }

    pub(super) fn with_setting(
        &self,
        columns: &[usize],
        write: impl FnOnce(&Setting<'_>) -> String,
    ) -> String {
        let examples = self.examples.in_order().into_iter();
        let examples = examples.map(|(_, it)| (&*it.record.cells, it.output.value()));
        let setting = Setting {
            instruction: &self.instruction,
            columns,
            headers: &self.headers,
            output_header: &self.output_header,
            examples: &examples.collect::<Vec<_>>(),
        };
        write(&setting)
    }

    /// The typed cell that `entry` stands for, if it is text and the examples are typed alike.
    fn parse_entry(&self, entry: Cell<'_>) -> Option<Cell<'static>> {
        let kinds = self.examples.values().map(|example| example.output.value().kind);
        let mut typed_kinds = kinds.filter(|kind| kind.is_typed());
        let kind = typed_kinds.next().filter(|_| entry.kind == Kind::Text)?;
        typed_kinds.all(|other| other == kind).then_some(())?;
        let number = self.language.0.get_value_syntax()?.parse_value(entry.text, kind)?;
        Some(Cell { kind, text: "", number })
    }

    fn insert_hint(&mut self, record: Record, evidence: Evidence) -> Result<(), Error> {
        Limit::HINTS.admit_to(&self.hints, record.id)?;
        self.examples.remove(&record.id);
        self.hints.insert(record.id, (record, evidence));
        Ok(())
    }
}
