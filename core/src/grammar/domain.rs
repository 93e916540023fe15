//! A language bound to one task: what the enumerating searches run on.
//!
//! Every value is one word, packed or interned, and equal values are equal words. So the searches
//! are compiled once for all languages, compare and hash behaviours as plain memory, and pay for
//! one dynamic call to evaluate a rule on a whole run of candidates.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Cost, Grammar, RuleId};
use crate::budget::{Budget, Stop};
use crate::error::Error;

pub(crate) type Word = u64;

/// In a partial sort, the value of a term that does not apply. As an integer it is `i64::MIN`.
pub(crate) const UNDEFINED: Word = 1 << 63;

/// The programs of a language for one task, and their meaning.
pub(crate) struct Enumerable<'a> {
    pub(crate) grammar: Grammar,
    pub(crate) domain: Box<dyn Domain + 'a>,
    /// The output of each of the task's examples.
    pub(crate) outputs: Vec<Word>,
}

/// Why a task could not be bound.
#[derive(Debug)]
pub(crate) enum Unbound {
    Stopped(Stop),
    Refused(Error),
}

impl From<Stop> for Unbound {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Unbound {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(crate) trait Domain {
    /// Sets each `values[i]` to the rule's value on row `rows[i]` of the task, given that its
    /// arguments there are `arguments[0][i]`, `arguments[1][i]`, …, which may be [`UNDEFINED`].
    /// The caller pays for a few machine instructions a value; a dearer rule charges the rest.
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop>;

    /// Whether it can give values on a row that has no example.
    fn has_values(&self, _row: usize) -> bool {
        true
    }

    /// Says that no word made since the task was bound will be used again.
    fn forget(&mut self) {}

    /// How far a program's value is from an output that differs from it: above 0, at most 1.
    fn distance(&self, _value: Word, _output: Word) -> f32 {
        1.0
    }

    /// The text of a value, in the sort of a [`Role::Concatenation`](super::Role).
    fn text(&self, _: Word) -> Option<&str> {
        None
    }

    /// The word of a text, in that same sort.
    fn word(&mut self, _text: &str, _: &mut Budget<'_>) -> Result<Word, Stop> {
        Ok(UNDEFINED)
    }

    fn inverses(&mut self) -> Option<&mut dyn Inverses> {
        None
    }

    fn mosaic(&mut self) -> Option<&mut dyn Mosaic> {
        None
    }

    fn editor(&mut self) -> Option<&mut dyn super::Editor> {
        None
    }

    fn critic(&mut self) -> Option<&mut dyn Critic> {
        None
    }
}

/// Outputs that are made of many parts, as a grid is of cells. A value may have some of an
/// output's parts, and be right in some of those.
pub(crate) trait Mosaic {
    fn parts(&self, output: Word) -> usize;

    /// Sets a bit in `has` for each part of `output` that `value` has, and in `agrees` for each
    /// that it has right. Both are clear before. Says whether it has no parts but those.
    fn compare(
        &mut self,
        value: Word,
        output: Word,
        has: &mut [u64],
        agrees: &mut [u64],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop>;

    /// Whether a value has no parts at all.
    fn is_void(&self, value: Word) -> bool;
}

/// A judge of outputs on the rows that have no example.
pub(crate) trait Critic {
    /// What a program should pay for giving `value` on `row`, by how unlike the examples that is.
    fn oddity(&mut self, row: usize, value: Word, budget: &mut Budget<'_>) -> Result<Cost, Stop>;
}

/// What a subgoal asks of a value on one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Want {
    /// The bits under `mask` are those of `word`, which has no others.
    Bits { word: Word, mask: Word },
    /// An integer from 0 to 63 whose bit is set.
    Among(u64),
    /// An integer no less than this.
    AtLeast(i64),
}

impl Want {
    pub(crate) const ANY: Self = Self::Bits { word: 0, mask: 0 };

    pub(crate) fn exactly(word: Word) -> Self {
        Self::Bits { word, mask: Word::MAX }
    }

    /// The one word that it admits, if there is but one.
    #[inline]
    pub(crate) fn word(self) -> Option<Word> {
        if let Self::Bits { word, mask: Word::MAX } = self { Some(word) } else { None }
    }

    #[inline]
    pub(crate) fn admits(self, value: Word) -> bool {
        match self {
            Self::Bits { word, mask } => value & mask == word,
            Self::Among(set) => value < 64 && set >> value & 1 == 1,
            Self::AtLeast(least) => value as i64 >= least,
        }
    }
}

/// Rules run backwards. What they suggest is checked by running it, so they may guess.
pub(crate) trait Inverses {
    /// The ways to invert a rule. Each is a bit set of the arguments that must be known, which the
    /// search takes from its bank; the others become subgoals.
    fn ways(&self, rule: RuleId) -> &[u8];

    /// Appends to `wanted` any number of alternatives by which the rule meets `goal`. One
    /// alternative is, for each unknown argument from the left, a want for each row of the goal.
    /// `known` has a column for each argument, which is empty for an unknown one.
    fn invert(
        &mut self,
        rule: RuleId,
        known: &[&[Word]],
        goal: &[Want],
        wanted: &mut Vec<Want>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop>;
}
