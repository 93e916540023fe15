//! RobustFill's language of strings, as the ExeDec benchmark uses it.

mod operator;
mod program;
mod speller;
mod syntax;
mod token;

use alloc::boxed::Box;
use alloc::sync::Arc;

use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{AnyLanguage, Binds, Language, Runner, Spelling, Stepping, Task, Unbound};
use crate::term::{TermId, Terms};

/// A language that joins up to 20 characters, cuts and edits of one input, such as
/// `(concat (gettoken x0 WORD 2) "," (tocase (substr x0 1 3) LOWER))`.
///
/// It applies to ASCII text of at most 1,000 characters.
#[derive(Clone, Copy, Debug, Default)]
pub struct RobustFill;

impl From<RobustFill> for AnyLanguage {
    fn from(language: RobustFill) -> Self {
        Self(Arc::new(language))
    }
}

impl Language for RobustFill {
    fn name(&self) -> &'static str {
        "robustfill"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(program::Concatenation::read(terms, program)?))
    }

    fn stepping(&self) -> Option<Stepping<'_>> {
        Some(Stepping::Parts { operator: program::CONCAT, language: self })
    }

    fn reads_blank_rows(&self) -> bool {
        true
    }
}

impl Binds<dyn Spelling> for RobustFill {
    fn bind(
        &self,
        task: Task<'_>,
        other_rows: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Box<dyn Spelling>, Unbound> {
        Ok(Box::new(speller::Speller::new(task, other_rows, budget)?))
    }
}

#[cfg(test)]
mod tests;
