//! How a language answers a goal directly, without enumeration.

use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, Sub};

use crate::budget::{Budget, Stop};
use crate::term::{Full, TermId, Terms};

/// The cost of two explanations of one thing: their weights add.
pub(crate) fn either(a: f32, b: f32) -> f32 {
    let gap = (a - b).abs();
    a.min(b) - if gap < 10.0 { libm::log1pf(libm::expf(-gap)) } else { 0.0 }
}

/// A part that can come next in a concatenation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The source's own id for it.
    pub(crate) part: u32,
    pub(crate) cost: f32,
}

/// The inverse of concatenation: a source of parts for the outputs of some examples.
pub(crate) trait Parts {
    /// Adds each part whose value on every example is what its output has at `offsets`.
    fn starting_at(
        &mut self,
        offsets: &[usize],
        edges: &mut Vec<Edge>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop>;

    /// A part's value on a row of the task; `None` where it does not apply.
    fn value(&self, part: u32, row: usize) -> Option<&str>;
}

/// A set of rows. A task that is answered directly has at most [`RowSet::CAPACITY`] of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RowSet(u64);

impl RowSet {
    pub(crate) const CAPACITY: usize = 64;

    pub(crate) fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        core::iter::from_fn(move || {
            let row = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(row)
        })
    }

    pub(crate) fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|&row| keep(row)).collect()
    }

    /// How much it counts that these of all the `rows` show some fault, from 0 to 1. The first
    /// such row tells the most.
    pub(crate) fn gravity(self, rows: Self) -> f32 {
        libm::sqrtf((self & rows).len() as f32 / rows.len().max(1) as f32)
    }
}

impl FromIterator<usize> for RowSet {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        Self(rows.into_iter().fold(0, |set, row| set | 1 << row))
    }
}

impl BitAnd for RowSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RowSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RowSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A test that a program can branch on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub(crate) holds: RowSet,
    pub(crate) cost: f32,
}

/// When a branch is taken, if no earlier one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    /// When the condition at this index has this value.
    When(usize, bool),
    /// Wherever the branch applies.
    Applies,
}

/// What a language makes of its programs' shapes, in nats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// A branch on a condition, and one that is taken wherever it applies.
    pub(crate) branch: f32,
    pub(crate) fallback: f32,
    /// A program with branches that applies to none of the other rows.
    pub(crate) failure: f32,
    /// The most that a program may cost and still count as a rule.
    pub(crate) most: f32,
}

/// The pieces of a task's outputs that a language can make, to be concatenated and put in branches.
pub(crate) trait Pieces<'a>: Parts {
    /// Looks harder than last time. `None` when there is no more to try.
    fn gather(&mut self, budget: &mut Budget<'_>) -> Option<Result<(), Stop>>;

    /// Makes [`Parts`] serve these examples, in the order of their rows.
    fn aim(&mut self, examples: RowSet, budget: &mut Budget<'_>) -> Result<(), Stop>;

    fn conditions(&mut self, budget: &mut Budget<'_>) -> Result<Vec<Condition>, Stop>;

    /// The text that the pieces must make up on `row`. For a typed example it is not the display.
    fn get_expected_text(&self, row: usize) -> &'a str;

    fn prices(&self) -> Prices;

    /// Whether a program is so cheap that more effort is unlikely to better it.
    fn is_convincing(&self, branches: &[(Guard, &[u32])], cost: f32) -> bool;

    /// The program with these branches, each a concatenation. The last one's guard is not used.
    fn program(&self, branches: &[(Guard, &[u32])], terms: &mut Terms) -> Result<TermId, Full>;
}
