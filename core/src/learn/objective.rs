//! What it costs a program to miss an example.
//!
//! An example that disagrees is either a new case or a slip. By default the two explanations
//! compete on one scale: a branch in the program, against a few edits to that one cell. The other
//! objectives are the baselines of the VPA paper, which order programs by loss and then by cost.

use alloc::vec::Vec;

use super::{Hypothesis, exception};
use crate::grammar::{Example, edit_distance_up_to};
use crate::order::Ordered;
use crate::space::Table;

/// The cost in nats of supposing that a cell is one edit from what was meant.
pub(super) const LEAST_SLIP: f32 = 4.0;
/// The cost of each further edit.
const EDIT: f32 = 6.0;
/// More edits cost no more: the cell is simply wrong, such as one meant for the next row.
const WHOLLY_WRONG: usize = 7;
/// More nats than any two programs differ by.
const RULED_OUT: f32 = 1000.0;

/// How programs that miss examples are ranked. None may miss a confirmed example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// A miss adds to the program's cost, by how far the typed cell is from the expected one.
    /// A program must fit more examples than it misses.
    #[default]
    Slips,
    /// The fewest misses, then the least cost.
    ZeroOne,
    /// The least cost among programs with at most this many misses. `Bounded(0)` fits them all.
    Bounded(u32),
    /// The fewest edits once this many of the worst examples are set aside, then the least cost.
    Trimmed(u32),
    /// The fewest edits over all the examples, then the least cost.
    EditDistance,
}

impl Objective {
    /// Whether a cheaper program that misses an example wins over any that fits them all.
    pub(super) fn prefers_misses(self) -> bool {
        matches!(self, Self::Bounded(1..) | Self::Trimmed(1..))
    }

    /// Whether a program may miss so many of so many examples.
    pub(super) fn allows(self, misses: usize, examples: usize) -> bool {
        match self {
            Self::Slips => 2 * misses < examples,
            Self::Bounded(most) => misses <= most as usize && misses < examples,
            _ => misses < examples,
        }
    }

    /// Sets the loss of each hypothesis.
    pub(super) fn charge(self, hypotheses: &mut [Hypothesis], table: &Table, examples: &[Example]) {
        let most = if self == Self::Slips { WHOLLY_WRONG } else { usize::MAX };
        for (index, hypothesis) in hypotheses.iter_mut().enumerate() {
            let missed = hypothesis.misses.iter().map(|&miss| &examples[miss]);
            let distance = |example: &Example| {
                let expected = table.output(index, example.row).value()?;
                Some(count_edits(most, expected, example))
            };
            hypothesis.loss =
                self.loss(missed.map(|it| (distance(it), it.output.text)), examples.len());
        }
        if self == Self::Slips {
            exception::uphold(hypotheses, examples);
        }
        for hypothesis in &mut *hypotheses {
            if hypothesis.misses.iter().any(|&miss| examples[miss].confirmed) {
                hypothesis.loss = f32::INFINITY;
            }
        }
        if self != Self::Slips {
            let least = hypotheses.iter().map(|it| it.loss).fold(f32::MAX, f32::min);
            for hypothesis in hypotheses {
                hypothesis.loss = if hypothesis.loss <= least { 0.0 } else { f32::INFINITY };
            }
        }
    }

    /// What one miss adds, roughly: the other objectives put fewer misses before a lower cost.
    pub(super) fn estimate(self, expected: Option<&str>, example: &Example<'_>) -> f32 {
        let may_slip = self == Self::Slips && !example.confirmed;
        let edits = |expected| count_edits(WHOLLY_WRONG, expected, example);
        if may_slip { slip_cost(expected.map(edits)) } else { RULED_OUT }
    }

    /// Each miss is the edits from the expected cell, if there is one, and the typed text.
    fn loss<'a>(
        self,
        misses: impl ExactSizeIterator<Item = (Option<usize>, &'a str)>,
        examples: usize,
    ) -> f32 {
        let edits = |(edits, typed): (Option<usize>, &str)| {
            edits.unwrap_or_else(|| typed.chars().count() + 1)
        };
        match self {
            _ if !self.allows(misses.len(), examples) => f32::INFINITY,
            Self::Slips => misses.map(|(edits, _)| slip_cost(edits)).sum(),
            Self::ZeroOne => misses.len() as f32,
            Self::Bounded(_) => 0.0,
            Self::Trimmed(set_aside) => {
                let mut edits: Vec<usize> = misses.map(edits).collect();
                edits.order();
                edits.iter().rev().skip(set_aside as usize).sum::<usize>() as f32
            }
            Self::EditDistance => misses.map(edits).sum::<usize>() as f32,
        }
    }
}

/// The edit distance to a missed example, up to `max_edits`. Typed values can differ and display
/// the same text, so it is at least 1.
fn count_edits(max_edits: usize, expected: &str, example: &Example<'_>) -> usize {
    edit_distance_up_to(max_edits, expected, example.output.text).max(1)
}

fn slip_cost(edits: Option<usize>) -> f32 {
    LEAST_SLIP + EDIT * (edits.unwrap_or(WHOLLY_WRONG) as f32 - 1.0)
}
