//! How a language whose programs edit their input, an item at a time, shows a search its choices.
//!
//! Such a program is a list of stages. A stage splits a value into items in one of a few *views*,
//! and each of its edits makes one change to the items that pass a filter. What a change does to
//! one item can be judged against the output alone, so changes and filters are found apart.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Cost, Grammar, RuleId, Tree, Word};
use crate::budget::{Budget, Stop};

/// What a subtree of a program costs.
pub(crate) type Price<'a> = &'a dyn Fn(&[RuleId]) -> Cost;

pub(crate) trait Editor {
    /// Comes first. The grammar may have gained macros, which are worth trying too.
    fn stock(&mut self, _: &Grammar, _: Price<'_>, _: &mut Budget<'_>) -> Result<Logic, Stop>;

    /// The value that a program starts from on a row of the task.
    fn input(&self, row: usize) -> Word;

    /// The views that split these values in different ways, cheapest first. There are none if no
    /// edit can lead to the outputs.
    fn views(&mut self, _: Progress<'_>, _: &mut Budget<'_>) -> Result<Vec<Piece>, Stop>;

    /// Splits the values, and tries the cheapest tests and changes on the items.
    fn split(
        &mut self,
        progress: Progress<'_>,
        view: &[RuleId],
        allowance: Allowance,
        budget: &mut Budget<'_>,
    ) -> Result<Split, Stop>;

    fn program(&self, stages: &[Stage]) -> Tree;
}

/// What the stages so far have made of some rows.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    /// Those with an example come first.
    pub(crate) rows: &'a [usize],
    pub(crate) values: &'a [Word],
    pub(crate) outputs: &'a [Word],
}

/// How far a split goes.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// For each of its few parts, roughly.
    pub(crate) steps: u64,
    /// The most that an edit may cost.
    pub(crate) cost: Cost,
}

/// The rules that combine tests.
#[derive(Clone, Copy)]
pub(crate) struct Logic {
    pub(crate) and: Connective,
    pub(crate) or: Connective,
    pub(crate) not: Connective,
}

#[derive(Clone, Copy)]
pub(crate) struct Connective {
    pub(crate) rule: RuleId,
    pub(crate) cost: Cost,
}

impl Connective {
    /// The test that it makes of these. Joined with an empty one, a test stays as it is.
    pub(crate) fn of<const N: usize>(self, tests: [&Piece; N]) -> Piece {
        let mut joined = Piece::default();
        if tests.iter().all(|test| !test.tree.is_empty()) {
            joined = Piece { tree: [self.rule].into(), cost: self.cost };
        }
        for test in tests {
            joined.tree.extend(&test.tree);
            joined.cost += test.cost;
        }
        joined
    }
}

/// A subtree with its price.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub(crate) tree: Tree,
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) view: Tree,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// Empty if every item passes.
    pub(crate) filter: Tree,
    pub(crate) partner: Tree,
    pub(crate) change: Tree,
}

/// The items of some rows, numbered across them, and what can be done with each.
#[derive(Default)]
pub(crate) struct Split {
    /// The items of each row.
    pub(crate) rows: Vec<Range<usize>>,
    /// Each test, with a bit for each item that passes it.
    pub(crate) tests: Vec<(Piece, Vec<u64>)>,
    pub(crate) changes: Vec<Change>,
    /// A stroke is what one change does to one item: a run of dabs.
    pub(crate) strokes: Vec<Range<u32>>,
    pub(crate) dabs: Vec<Dab>,
    /// A bit for each place at which a value differs from its example's output.
    pub(crate) errors: Vec<u64>,
}

pub(crate) struct Change {
    pub(crate) tree: Tree,
    /// For a change that involves a second item, the test that picks it. Otherwise empty.
    pub(crate) partner: Tree,
    /// Of a whole edit, but for its filter.
    pub(crate) cost: Cost,
    /// Its stroke on each item of the examples.
    pub(crate) strokes: Vec<u32>,
}

/// What a stroke does to one word of places.
#[derive(Clone, Copy)]
pub(crate) struct Dab {
    pub(crate) word: u32,
    /// It clears the places that an item has left, and lies under every other dab of the stage.
    pub(crate) is_clearing: bool,
    /// The places that it sets as the output has them, and those that it sets otherwise.
    pub(crate) right: u64,
    pub(crate) wrong: u64,
}

impl Split {
    pub(crate) fn items(&self) -> usize {
        self.rows.last().map_or(0, |items| items.end)
    }

    pub(crate) fn dabs(&self, stroke: u32) -> &[Dab] {
        let dabs = &self.strokes[stroke as usize];
        &self.dabs[dabs.start as usize..dabs.end as usize]
    }

    pub(crate) fn effect(&self, stroke: u32, errors: &[u64]) -> Effect {
        let (mut effect, mut sets_any) = (Effect::default(), false);
        for dab in self.dabs(stroke) {
            let errors = errors[dab.word as usize];
            effect.mended += (dab.right & errors).count_ones();
            let spoilt = (dab.wrong & !errors).count_ones();
            *(if dab.is_clearing { &mut effect.exposed } else { &mut effect.spoilt }) += spoilt;
            sets_any |= !dab.is_clearing && dab.right != 0;
        }
        if !sets_any {
            effect.spoilt += core::mem::take(&mut effect.exposed);
        }
        effect
    }
}

/// How many places a stroke puts right, and how many it puts wrong.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    pub(crate) mended: u32,
    pub(crate) spoilt: u32,
    /// Wrongly cleared by an item that may have moved well, since another may take its place.
    pub(crate) exposed: u32,
}

impl Effect {
    pub(crate) fn gain(self) -> u32 {
        self.mended.saturating_sub(self.spoilt)
    }
}
