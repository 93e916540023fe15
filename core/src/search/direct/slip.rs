//! Telling early that an example is mistyped.
//!
//! No program fits a slip, so the search would spend every round looking for one. It stops once a
//! program fits the other examples and is one keystroke from that one.

use alloc::string::String;

use super::branches::Plan;
use super::leaves::{Leaf, Leaves};
use crate::grammar::{Example, Pieces, Task, edit_distance_up_to};

/// One keystroke turns a shorter text into too many others to be a sign of anything.
const SHORTEST: usize = 3;

/// When slips are a good enough explanation to stop at.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    /// What each adds to the cost of a program.
    pub(super) price: f32,
    /// The cost of the best program that needs none.
    pub(super) rival: f32,
    /// After the first round alone, the program must be convincing, and the slip no tidying.
    pub(super) is_early: bool,
}

impl Bar {
    pub(super) fn is_met(self, leaves: &Leaves<'_>, pieces: &dyn Pieces, task: Task<'_>) -> bool {
        leaves.found.iter().any(|leaf| {
            let missed = leaves.examples - leaf.fits;
            let is_missed = |example: &&Example| missed.iter().any(|row| row == example.row);
            let is_convincing =
                || pieces.is_convincing(&Plan::from(&leaf.path).borrowed(), leaf.path.cost);
            (1..=leaf.fits.len() / 2).contains(&missed.len())
                && !leaf.is_constant
                && leaf.path.cost + self.price * (missed.len() as f32) < self.rival
                && (!self.is_early || is_convincing())
                && task.examples.iter().filter(is_missed).all(|it| self.is_slip(leaf, pieces, it))
        })
    }

    fn is_slip(self, leaf: &Leaf, pieces: &dyn Pieces, example: &Example<'_>) -> bool {
        let parts = leaf.path.parts.iter().map(|&part| pieces.value(part, example.row));
        let Some(expected) = parts.collect::<Option<String>>() else { return false };
        let typed = pieces.get_expected_text(example.row);
        !example.confirmed
            && expected.len().max(typed.len()) >= SHORTEST
            && edit_distance_up_to(2, &expected, typed) == 1
            && !(self.is_early && may_be_tidying(&expected, typed))
    }
}

/// Whether texts that are one edit apart differ in what a person changes on purpose: spaces,
/// punctuation, padding, case or accents.
fn may_be_tidying(a: &str, b: &str) -> bool {
    fn substance(text: &str) -> impl Iterator<Item = u8> {
        let kept = text.bytes().filter(|&byte| byte.is_ascii_alphanumeric() && byte != b'0');
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    let beyond_ascii = |text: &str| text.bytes().filter(|byte| !byte.is_ascii()).count();
    substance(a).eq(substance(b)) || beyond_ascii(a) != beyond_ascii(b)
}
