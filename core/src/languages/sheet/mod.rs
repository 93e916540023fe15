//! The language of spreadsheet fills.
//!
//! `text` and `quantity` hold the operations, `program` composes them, and `find` reads off a
//! task's examples which of them could be meant. `formula` is how it talks to models and to people.

mod find;
mod formula;
mod program;
mod quantity;
mod text;
mod weights;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bumpalo::Bump;

use self::find::Finder;
use self::program::Program;
use self::weights::Weights;
use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{
    AnyLanguage, AssumptionHasher, Cell, Kind, Language, Pieces, Proposed, Runner, Task,
    ValueSyntax,
};
use crate::message::Message;
use crate::term::{TermId, Terms};

pub use formula::Spreadsheet;
pub(crate) use formula::export;
pub use quantity::*;

/// The language of spreadsheet fills: text, numbers, dates, lists, conditions and series.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    conventions: Conventions,
    weights: Weights,
}

impl Sheet {
    /// The language for a host with these conventions. They bear on learning only: a learned
    /// program holds all that it needs.
    pub fn new(conventions: Conventions) -> Self {
        Self { conventions, weights: Weights::default() }
    }

    /// For the trainer: each weight is its prior plus `shift(name)`, asked whenever it is used.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn with_shifted_priors(self, shift: fn(&'static str) -> f32) -> Self {
        Self { weights: Weights { shift: Some(shift) }, ..self }
    }
}

impl From<Sheet> for AnyLanguage {
    fn from(sheet: Sheet) -> Self {
        Self(Arc::new(sheet))
    }
}

impl Language for Sheet {
    fn name(&self) -> &'static str {
        "sheet"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(Program::parse(terms, program)?))
    }

    fn pieces<'a>(&'a self, task: Task<'a>, scratch: &'a Bump) -> Option<Box<dyn Pieces<'a> + 'a>> {
        Some(Box::new(Finder::new(self, task, scratch)))
    }

    fn read_proposals(
        &self,
        code: &str,
        task: Task<'_>,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Option<Vec<Result<Proposed, Error>>> {
        let proposals =
            formula::read_proposals(code, self.conventions.epoch == Epoch::Year1904, terms);
        // A spent budget stops the caller at its next charge.
        _ = budget.charge(task.examples.len());
        let Some(typing) = Typing::infer(task.examples, &self.conventions) else {
            return Some(proposals);
        };
        let add_type = |proposal: Result<Proposed, Error>| {
            let proposal = proposal?;
            Ok(Proposed { program: typing.print(proposal.program, terms)?, ..proposal })
        };
        Some(proposals.into_iter().map(add_type).collect())
    }

    fn brief(&self, _: Task<'_>) -> Option<String> {
        Some(formula::BRIEF.into())
    }

    fn get_value_syntax(&self) -> Option<&dyn ValueSyntax> {
        Some(self)
    }

    fn create_assumption_hasher(
        &self,
        terms: &Terms,
        program: TermId,
        task: Task<'_>,
    ) -> Option<AssumptionHasher> {
        program::create_zone_hasher(terms, program, task)
    }

    fn format_proposal_input(&self, column: usize) -> String {
        formula::format_reference(column)
    }

    fn has_table_inputs(&self) -> bool {
        true
    }

    fn finds_near_misses(&self) -> bool {
        true
    }

    fn describe(&self, terms: &Terms, program: TermId, headers: &[String]) -> Option<Message> {
        Some(Program::parse(terms, program).ok()?.text.describe(headers))
    }
}

impl ValueSyntax for Sheet {
    fn format_value(&self, cell: Cell<'_>) -> Option<String> {
        let mut text = String::new();
        TypedValue::from_cell(cell, self.conventions.epoch)?.write_unformatted(&mut text)?;
        Some(text)
    }

    fn parse_value(&self, text: &str, kind: Kind) -> Option<f64> {
        parse_entry(text.trim(), kind, &self.conventions)
    }
}

#[cfg(test)]
mod tests;
