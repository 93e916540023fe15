//! DeepCoder's language of integers and lists, as the ExeDec benchmark uses it.

mod board;
mod domain;
mod operator;
mod program;
mod shelf;
mod sieve;
mod value;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{
    AnyLanguage, Binds, Enumerable, Language, Runner, Statements, Stepping, Task, Unbound,
};
use crate::term::{TermId, Terms};

/// A language of integers and lists of them, such as `(zipwith add (map dec x0) (sort x1))`.
///
/// A cell is an integer in decimal, or a list as JSON without spaces: `[3,-1]`.
#[derive(Clone, Copy, Debug)]
pub struct DeepCoder {
    bound: i32,
}

impl DeepCoder {
    /// The language in which a program does not apply where one of its steps gives an integer
    /// further from 0 than `bound`. The default is 50, and at most `i32::MAX` counts.
    pub fn with_bound(bound: u32) -> Self {
        Self { bound: bound.try_into().unwrap_or(i32::MAX) }
    }
}

impl Default for DeepCoder {
    fn default() -> Self {
        Self::with_bound(50)
    }
}

impl From<DeepCoder> for AnyLanguage {
    fn from(language: DeepCoder) -> Self {
        Self(Arc::new(language))
    }
}

impl Language for DeepCoder {
    fn name(&self) -> &'static str {
        "deepcoder"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(program::Lines::read(terms, program, self.bound)?))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<Enumerable<'a>, Unbound> {
        domain::bind(task, self.bound, budget)
    }

    fn settings(&self) -> Option<String> {
        Some(format!("(bound {})", self.bound))
    }

    fn with_settings(&self, terms: &Terms, settings: TermId) -> Option<AnyLanguage> {
        let ("bound", &[bound]) = terms.as_call(settings)? else { return None };
        Some(Self::with_bound(terms.as_symbol(bound)?.parse().ok()?).into())
    }

    fn stepping(&self) -> Option<Stepping<'_>> {
        Some(Stepping::Statements(self))
    }
}

impl Binds<dyn Statements> for DeepCoder {
    fn bind(
        &self,
        task: Task<'_>,
        other_rows: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Box<dyn Statements>, Unbound> {
        Ok(Box::new(board::Board::new(task, other_rows, self.bound, budget)?))
    }
}

#[cfg(test)]
mod tests;
