//! What all the examples have in common, as a measure of an output that has no example.

use arrayvec::ArrayVec;

use super::{COLORS, Picture, Point, Region, Scratch, Touch, Turn};
use crate::grammar::Cost;

/// What it costs to give no grid at all.
const SILENCE: Cost = 60;

/// Parts are counted up to this many.
const MANY: usize = 40;

const CLAIMS: usize = 11;
const FIGURES: usize = 9;

/// How an output relates to its input. Each entry comes with what it costs to be the exception.
struct Relation {
    /// Things that may be so.
    claims: [(bool, Cost); CLAIMS],
    /// Things that may be the same every time.
    figures: [(Point, Cost); FIGURES],
}

impl Relation {
    fn of<'a>(input: Picture<'a>, output: Picture<'a>, s: &Scratch<'a>) -> Self {
        let ground = input.background().unwrap_or(0);
        let (before, after) = (input.without(ground, s), output.without(ground, s));
        let palette = |it: Picture<'_>| it.planes().iter().fold(0, |all, plane| all | 1 << plane.0);
        let counts = |it: Picture<'_>| {
            ArrayVec::<_, COLORS>::from_iter(it.planes().iter().map(|it| (it.0, it.1.len())))
        };
        let pieces = |it: Picture<'a>| it.plain_parts(Touch::Sides, s).take(MANY).count() as i32;
        let lumps = |it: Region<'a>| it.parts(Touch::SidesAndCorners, s).take(MANY).count() as i32;
        let is_mirrored = |turn| output.turn(turn, s) == output;
        let claims = [
            (input != output, 24),
            (input.region() == output.region(), 24),
            (!after.region().is_empty(), 16),
            // No colour comes, and none but the background goes.
            (palette(output) & !palette(input) == 0, 12),
            (palette(before) & !palette(output) == 0, 10),
            (counts(before) == counts(after), 12),
            (before.region() == after.region(), 12),
            // Things are only added, and things are only taken away.
            (output.within(before.region(), s) == before, 10),
            (input.within(after.region(), s) == after, 10),
            (pieces(before) == pieces(after), 4),
            (is_mirrored(Turn::LEFT_TO_RIGHT) && is_mirrored(Turn::TOP_TO_BOTTOM), 4),
        ];
        let moves = before.region().bounds().zip(after.region().bounds());
        let moves = moves.map_or([Point::ORIGIN; 2], |(a, b)| [b.first - a.first, b.last - a.last]);
        let figure = |number: i32| Point::new(number, 0);
        let [lumps_before, lumps_after] = [before, after].map(|it| lumps(it.region()));
        let figures = [
            // How far the whole foreground moves, and then each of two corners.
            (if moves[0] == moves[1] { moves[0] } else { Point::ORIGIN }, 4),
            (moves[1], 1),
            (moves[0], 1),
            (figure(lumps_after), 3),
            (figure(lumps_after - lumps_before), 2),
            (figure(pieces(after)), 1),
            // The colours that come, and those that go.
            (figure(palette(output) & !palette(input)), 2),
            (figure(palette(input) & !palette(output)), 1),
            (figure(after.planes().len() as i32), 2),
        ];
        Self { claims, figures }
    }
}

/// The claims that hold of every example, and the figures on which they all agree.
#[derive(Default)]
pub(crate) struct Habits(Option<([bool; CLAIMS], [Option<Point>; FIGURES])>);

impl Habits {
    pub(crate) fn note<'a>(&mut self, input: Picture<'a>, output: Picture<'a>, s: &Scratch<'a>) {
        let Relation { claims, figures } = Relation::of(input, output, s);
        let first = || ([true; CLAIMS], figures.map(|figure| Some(figure.0)));
        let (held, agreed) = self.0.get_or_insert_with(first);
        held.iter_mut().zip(claims).for_each(|(held, claim)| *held &= claim.0);
        for (agreed, figure) in agreed.iter_mut().zip(figures) {
            agreed.take_if(|agreed| *agreed != figure.0);
        }
    }

    /// What a program should pay for giving this output, or none.
    pub(crate) fn oddity<'a>(
        &self,
        input: Picture<'a>,
        output: Option<Picture<'a>>,
        s: &Scratch<'a>,
    ) -> Cost {
        let Some(((held, agreed), output)) = self.0.zip(output) else { return SILENCE };
        let Relation { claims, figures } = Relation::of(input, output, s);
        let claims =
            claims.into_iter().zip(held).map(|((holds, cost), held)| (held && !holds, cost));
        let differs = |((value, cost), usual): (_, Option<Point>)| {
            (usual.is_some_and(|it| it != value), cost)
        };
        let exceptions = claims.chain(figures.into_iter().zip(agreed).map(differs));
        exceptions.filter_map(|(is_one, cost)| is_one.then_some(cost)).sum()
    }
}
