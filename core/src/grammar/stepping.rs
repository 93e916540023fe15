//! How a language whose programs are short lists of steps answers a goal directly.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Parts, Task, Unbound};
use crate::budget::{Budget, Stop};
use crate::term::{Full, TermId, Terms};

/// The most statements that a search assigns.
pub(crate) const MAX_STATEMENTS: usize = 24;

/// A set of assigned statements: bit 0 is the first.
pub(crate) type Assigned = u32;

/// How the steps of a program fit together.
#[derive(Clone, Copy)]
pub(crate) enum Stepping<'a> {
    /// Each step reads inputs and earlier steps, and the last gives the output.
    Statements(&'a dyn Binds<dyn Statements>),
    /// Each step reads the inputs, and `operator` joins their texts.
    Parts { operator: &'static str, language: &'a dyn Binds<dyn Spelling> },
}

pub(crate) trait Binds<Solver: ?Sized> {
    /// A solver for the task's examples. It keeps apart programs that differ only on `other_rows`.
    fn bind(
        &self,
        task: Task<'_>,
        other_rows: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Box<Solver>, Unbound>;
}

/// A stack of assigned statements, and those that are on offer to come next. No two offers have
/// the same value. At first, every statement that reads only inputs is on offer.
pub(crate) trait Statements {
    /// For each offer, the assigned statements that it reads.
    fn offers(&self) -> &[Assigned];

    fn assign(&mut self, offer: usize, budget: &mut Budget<'_>) -> Result<(), Stop>;

    /// Adds the offers that read the last assigned statement.
    fn extend(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop>;

    /// Takes back the last assigned statement, and the offers that read it.
    fn retract(&mut self);

    /// Adds to `found` each input and offer that gives the outputs.
    fn meet(&self, terms: &mut Terms, found: &mut Vec<TermId>) -> Result<(), Full>;

    /// Adds to `found` the programs that give the outputs with two more statements, which between
    /// them read all of `unread`. The first of the two is an offer from `first_offer` on, or one
    /// that [`extend`](Self::extend) would add.
    fn finish(
        &mut self,
        first_offer: usize,
        unread: Assigned,
        terms: &mut Terms,
        found: &mut Vec<TermId>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop>;
}

/// A source of parts that offers the likeliest first.
pub(crate) trait Spelling: Parts {
    /// Offers more parts from now on, or gives `false` if it has no more.
    fn widen(&mut self, budget: &mut Budget<'_>) -> Result<bool, Stop>;

    fn term(&self, part: u32, terms: &mut Terms) -> Result<TermId, Full>;
}
