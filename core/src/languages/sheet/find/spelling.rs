//! Which pieces and constants can come next in the outputs of some examples, and at what cost.

use alloc::vec::Vec;

use super::super::text::{is_token_edge, units};
use super::super::weights::weights;
use super::constant;
use super::pool::Pool;
use super::sample::Sample;
use crate::budget::{Budget, Stop};
use crate::grammar::{Edge, RowSet};

weights! {
    PIECE = 1.0;
    /// Two parts meet inside a word or number of the output.
    JOINT_IN_TOKEN = 1.5;
    /// A constant starts or ends there.
    CONSTANT_IN_TOKEN = 2.5;
    /// The whole program ignores its inputs.
    ALL_CONSTANT = 5.0;
    /// In a branch: the piece gives something on an example that is blank.
    FILLS_A_BLANK = 3.0;
    /// In a branch: the piece gives something wrong on the other examples.
    APPLIES_ELSEWHERE = 0.5;
}

/// A branch sees only some rows, so how its pieces behave on all of them counts for less.
const BRANCH_MISFIT: f32 = 0.3;

/// A constant may end at this many of the places where a piece starts, and at the output's end.
const CONSTANT_ENDS: usize = 48;

#[derive(Default)]
pub(super) struct Speller {
    examples: RowSet,
    /// The pieces that occur in all those examples, with their cost.
    usable: Vec<Edge>,
    /// Where in the first example's output one of them starts.
    starts: Vec<bool>,
}

impl Speller {
    pub(super) fn aim(
        &mut self,
        sample: &Sample<'_>,
        pool: &Pool<'_>,
        examples: RowSet,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let first = examples.iter().next().unwrap_or(0);
        let (output, others) = (sample.outputs[first], sample.examples - examples);
        self.examples = examples;
        self.usable.clear();
        self.starts.clear();
        self.starts.resize(output.len() + 1, false);
        for (part, piece) in (0..).zip(&pool.pieces).filter(|(_, it)| it.occurs.includes(examples))
        {
            let gives =
                others.filter(|row| piece.values[row].is_some_and(|value| !value.is_empty()));
            let misfit = match others.is_empty() {
                true => piece.misfit.total(),
                false => {
                    BRANCH_MISFIT * piece.misfit.total()
                        + sample.cost(FILLS_A_BLANK) * gives.gravity(others - sample.shown)
                        + sample.cost(APPLIES_ELSEWHERE) * (gives - piece.occurs).gravity(others)
                }
            };
            self.usable.push(Edge { part, cost: sample.cost(PIECE) + piece.cost + misfit });
            sample.scanned(output);
            for (start, _) in output.match_indices(piece.values[first].unwrap_or("")) {
                self.starts[start] = true;
            }
        }
        sample.pay(pool.pieces.len() / 4 + 8 * self.usable.len(), budget)
    }

    pub(super) fn starting_at<'a>(
        &self,
        sample: &Sample<'a>,
        pool: &mut Pool<'a>,
        offsets: &[usize],
        edges: &mut Vec<Edge>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let rests =
            self.examples.iter().zip(offsets).map(|(row, &at)| (row, &sample.outputs[row][at..]));
        let Some((first, rest)) = rests.clone().next() else { return Ok(()) };
        let (output, at) = (sample.outputs[first], offsets[0]);
        let in_token =
            |at, weight| if is_token_edge(output, at) { 0.0 } else { sample.cost(weight) };

        let joint = in_token(at, JOINT_IN_TOKEN);
        for edge in &self.usable {
            let values = pool.pieces[edge.part as usize].values;
            if rests.clone().all(|(row, rest)| values[row].is_some_and(|it| starts_with(rest, it)))
            {
                edges.push(Edge { cost: edge.cost + joint, ..*edge });
            }
        }

        let common = rests
            .map(|(_, other)| rest.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count());
        let common = common.min().unwrap_or(0);
        let ends = units(rest).map(|(_, place)| place.end).take_while(|&end| end <= common);
        let before_pieces = ends.filter(|&end| self.starts[at + end] && end < rest.len());
        for end in before_pieces.take(CONSTANT_ENDS).chain((common == rest.len()).then_some(common))
        {
            let is_all = end == output.len() && self.examples == sample.examples;
            let cost = constant::cost(sample, first, &rest[..end])
                + in_token(at, CONSTANT_IN_TOKEN)
                + in_token(at + end, CONSTANT_IN_TOKEN)
                + if is_all { sample.cost(ALL_CONSTANT) } else { 0.0 };
            edges.push(Edge { part: pool.add_constant(&rest[..end], budget)?, cost });
        }
        sample.pay(self.usable.len() / 2 + common / 4, budget)
    }
}

/// Most pieces differ in their first byte, which is cheaper to see than a call to compare memory.
#[inline]
fn starts_with(text: &str, prefix: &str) -> bool {
    prefix.is_empty()
        || text.as_bytes().first() == prefix.as_bytes().first() && text.starts_with(prefix)
}
