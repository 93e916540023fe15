//! From a model's proposals to what a rule costs in its context, and so to the order in which the
//! searches try programs. The method is that of Narcissus; docs/proposals.md has our formulas.
//!
//! A reply is cut into snippets (`reply`), read (`brackets`, or the language's own reader) and
//! repaired into typed trees (`repair`). Their `fragments` become macros, a `census` counts which
//! rule stands where, and `scores` compiles the counts into a table.

mod advice;
mod brackets;
mod census;
mod fragments;
mod frequency;
mod options;
mod read;
mod repair;
mod reply;
mod scores;
mod spelling;

use advice::Witness;
pub(crate) use advice::{Advice, useful_fragments};
pub(crate) use brackets::read as read_brackets;
pub use options::{GuideMode, GuideOptions, Signals};
pub(crate) use read::{read_replies, tally};
pub(crate) use repair::{Repairer, Sketch};
pub(crate) use spelling::Speller;

use crate::grammar::{Cost, Grammar, RuleId};

/// What a guide knows of a hole's surroundings: a state that it numbers as it likes.
pub(crate) type Context = u32;

/// The context of a hole of which nothing is known, as of every term that is built bottom-up.
pub(crate) const ANYWHERE: Context = 0;

/// A deterministic automaton that reads a tree from the root down.
///
/// The beam makes a term at its cost [`ANYWHERE`], and offers it to each hole of a larger term at
/// its cost there, if that is more. So a rule should cost no more anywhere than where it fits best.
pub(crate) trait Guide {
    /// The context of a whole program.
    fn root(&self) -> Context {
        ANYWHERE
    }

    /// The context of one argument of `rule`, itself in `context`.
    fn inside(&self, _context: Context, _rule: RuleId, _argument: usize) -> Context {
        ANYWHERE
    }

    /// At least 1 and finite, so that every program stays within reach.
    fn cost(&self, context: Context, rule: RuleId) -> Cost;
}

/// A grammar is its own flat guide.
impl Guide for Grammar {
    fn cost(&self, _: Context, rule: RuleId) -> Cost {
        self.rule(rule).cost
    }
}
