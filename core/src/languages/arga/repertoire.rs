//! The single tests and the changes that the search by objects tries.

use alloc::vec::Vec;

use super::measure::Measure;
use super::syntax::Expr;
use super::vocabulary::{AROUND, Brush, CORNERS, HORIZONTAL, Motion, Op, Overlap, SIDES, VERTICAL};
use crate::languages::picture::Color;

type Choices<'a> = &'a [Expr];

/// An operator with each choice of arguments.
fn all<const N: usize>(op: Op, arguments: [Choices<'_>; N]) -> Vec<Expr> {
    arguments.iter().fold([op.into()].into(), |calls: Vec<Expr>, choices| {
        let with = |call: &Expr, argument: &Expr| {
            op.of([&call.arguments, core::slice::from_ref(argument)].concat())
        };
        calls.iter().flat_map(|call| choices.iter().map(|it| with(call, it))).collect()
    })
}

fn words(ops: impl IntoIterator<Item = Op>) -> Vec<Expr> {
    ops.into_iter().map(Expr::from).collect()
}

pub(super) fn constants(palette: u16) -> Vec<Expr> {
    words((0..10).filter(|color| palette >> color & 1 == 1).map(|it: Color| Op::Color(it)))
}

fn integers(range: core::ops::RangeInclusive<i32>) -> Vec<Expr> {
    words(range.map(Op::Integer))
}

/// Each of these steps alone.
fn directions(steps: u8) -> Vec<Expr> {
    words((0..8).map(|at| steps & 1 << at).filter(|&it| it != 0).map(Op::Steps))
}

fn sets<const N: usize>(sets: [u8; N]) -> Vec<Expr> {
    words(sets.map(Op::Steps))
}

fn overlaps() -> Vec<Expr> {
    words([Overlap::Stops, Overlap::Covers, Overlap::PassesBehind].map(Op::Overlap))
}

fn measure_is(measure: Measure, object: Op, values: Choices<'_>) -> Vec<Expr> {
    all(Op::Equals(measure), [&[Op::Measure(measure).of([object.into()])], values])
}

/// The tests that are put to either object.
pub(super) fn traits(object: Op, colors: Choices<'_>) -> Vec<Expr> {
    use Measure::*;
    let (of, extremes) = (|op: Op| [op.of([object.into()])], words([Op::Min, Op::Max]));
    let colors = [colors, &words([Op::Background])].concat();
    let shapes = words([Op::Square, Op::Rectangle, Op::Enclosed]);
    let tests = [
        all(Op::ColorEquals, [&of(Op::ColorOf), &colors]),
        all(Op::ShapeEquals, [&of(Op::ShapeOf), &shapes]),
        measure_is(Size, object, &integers(1..=1)),
        measure_is(Colors, object, &integers(1..=1)),
        measure_is(Margin, object, &integers(0..=0)),
    ];
    let extreme = [Size, Frequency, Row, Column].map(|it| measure_is(it, object, &extremes));
    [tests.concat(), extreme.concat()].concat()
}

/// The tests that are put to `this` alone.
pub(super) fn finer_tests(colors: Choices<'_>) -> Vec<Expr> {
    use Measure::*;
    let this = [Expr::from(Op::This)];
    let of = |measure| [Op::Measure(measure).of(this.clone())];
    let is = |measure, values: Choices<'_>| measure_is(measure, Op::This, values);
    let (extremes, parities) = (words([Op::Min, Op::Max]), words([Op::Even, Op::Odd]));
    let near = [colors, &words([Op::Background]), &[Op::ColorOf.of(this.clone())]].concat();
    let ways = [directions(AROUND), sets([SIDES, AROUND, VERTICAL, HORIZONTAL])].concat();
    let mut tests = alloc::vec![
        is(Size, &integers(2..=16)),
        is(Rank, &integers(2..=4)),
        all(Op::ShapeEquals, [&[Op::ShapeOf.of(this.clone())], &words([Op::Symmetric])]),
        all(Op::HasColor, [&this, colors]),
        all(Op::NextTo, [&this, &ways, &near]),
        all(Op::ColorEquals, [&all(Op::ColorAhead, [&this, &directions(SIDES)]), &near]),
        all(Op::ColorEquals, [&[Op::ColorAround.of(this.clone())], colors]),
        all(Op::Equals(Height), [&of(Height), &of(Width)]),
        all(Op::LessThan, [&of(Height), &of(Width)]),
        all(Op::LessThan, [&of(Width), &of(Height)]),
    ];
    for measure in [Size, Height, Width, Contacts, Likes, Specks] {
        tests.push(all(
            Op::LessThan,
            [&of(measure), &integers(2..=if measure == Size { 10 } else { 4 })],
        ));
    }
    for measure in [Height, Width, Degree, Colors, Holes, Specks, Twins, Contacts, Likes] {
        tests.extend([is(measure, &extremes), is(measure, &integers(0..=4))]);
    }
    for measure in [Row, Column, RightMargin, BottomMargin, Margin, Frequency] {
        tests.push(is(measure, &integers(0..=1)));
    }
    tests.extend([RightMargin, BottomMargin, Margin].map(|it| is(it, &extremes)));
    tests.extend(
        [Size, Height, Width, Row, Column, RightMargin, BottomMargin, Place]
            .map(|it| is(it, &parities)),
    );
    tests.extend([Row, Column].map(|it| is(it, &words([Op::Center]))));
    tests.concat()
}

pub(super) fn relations() -> Vec<Expr> {
    let [this, other] = [Op::This, Op::Other].map(|it| [Expr::from(it)]);
    let both = |op: Op, of: Op| all(op, [&[of.of(this.clone())], &[of.of(other.clone())]]);
    let size = |object: &[Expr; 1]| [Op::Measure(Measure::Size).of(object.clone())];
    let lines = [directions(SIDES), sets([SIDES, VERTICAL, HORIZONTAL, CORNERS])].concat();
    let alike = [Measure::Size, Measure::Height, Measure::Width];
    [
        all(Op::NeighborOf, [&this, &other]),
        all(Op::Touches, [&this, &other, &sets([SIDES, AROUND])]),
        all(Op::InLine, [&this, &other, &lines]),
        all(Op::Inside, [&this, &other]),
        all(Op::Inside, [&other, &this]),
        both(Op::ColorEquals, Op::ColorOf),
        both(Op::ShapeEquals, Op::ShapeOf),
        alike.map(|it| both(Op::Equals(it), Op::Measure(it))).concat(),
        all(Op::LessThan, [&size(&this), &size(&other)]),
        all(Op::LessThan, [&size(&other), &size(&this)]),
        all(Op::HasColor, [&other, &[Op::ColorOf.of(this.clone())]]),
    ]
    .concat()
}

/// The colours for any brush, and those that are tried on the object's own cells alone.
pub(super) fn colors(constants: Choices<'_>) -> (Vec<Expr>, Vec<Expr>) {
    let this = [Expr::from(Op::This)];
    let of_this = [Op::ColorOf, Op::MinorColorOf, Op::ColorAround].map(|op| op.of(this.clone()));
    let of_grid = words([Op::Background, Op::Commonest, Op::Rarest]);
    ([constants, &of_this, &of_grid].concat(), all(Op::ColorAhead, [&this, &directions(SIDES)]))
}

/// Each brush with each choice of its arguments but the colour.
pub(super) fn brushes() -> Vec<(Brush, Expr)> {
    let (color, overlaps) = (words([Op::Background]), overlaps());
    let wide = sets([VERTICAL, HORIZONTAL, SIDES, CORNERS, AROUND]);
    let heading = [Op::HeadingOf.of([Op::This.into()])];
    let ways = [&directions(AROUND), &wide, &heading[..]].concat();
    let plain =
        [Brush::Body, Brush::Border, Brush::Interior, Brush::Outline, Brush::Holes, Brush::Center];
    let changes = [
        plain.map(|it| all(Op::Paint(it), [&color])).concat(),
        all(Op::Paint(Brush::Rectangle), [&color, &overlaps[..2]]),
        all(Op::Paint(Brush::Gaps), [&wide, &color]),
        all(Op::Paint(Brush::Edge), [&ways, &color]),
        all(Op::Paint(Brush::Mark), [&ways, &color, &overlaps[..2]]),
        all(Op::Paint(Brush::Shadow), [&ways, &color, &overlaps]),
        all(Op::Paint(Brush::Line), [&ways, &color, &overlaps]),
    ];
    let with_brush =
        |change: Expr| if let Op::Paint(it) = change.op { Some((it, change)) } else { None };
    changes.concat().into_iter().filter_map(with_brush).collect()
}

/// Each motion alone, of a copy, and with a change of colour.
fn varied(motions: Vec<Expr>, colors: Choices<'_>) -> Vec<Expr> {
    let recolorings = all(Op::Paint(Brush::Body), [colors]);
    let copy = words([Op::Copy]);
    [
        all(Op::Apply, [&motions]),
        all(Op::Apply, [&copy, &motions]),
        all(Op::Apply, [&motions, &recolorings]),
    ]
    .concat()
}

pub(super) fn own_changes(colors: Choices<'_>) -> Vec<Expr> {
    let this = [Expr::from(Op::This)];
    let (sides, heading) = (directions(SIDES), [Op::HeadingOf.of(this.clone())]);
    let ways = [&directions(AROUND), &heading[..]].concat();
    let lengths = [Measure::Height, Measure::Width].map(|it| Op::Measure(it).of(this.clone()));
    let midlines = all(Op::Midline, [&sets([VERTICAL, HORIZONTAL, SIDES])]);
    let motions = [
        all(Op::Move(Motion::Step), [&ways]),
        all(Op::Move(Motion::By), [&sides, &[&integers(2..=4), &lengths[..]].concat()]),
        all(Op::Move(Motion::UntilBlocked), [&ways]),
        all(Op::Move(Motion::ToEdge), [&sides]),
        all(Op::Move(Motion::Settle), [&sides]),
        all(Op::Move(Motion::Rotate), [&words([3, 5, 6].map(Op::Turn))]),
        all(Op::Move(Motion::Flip), [&words([1, 2, 4, 7].map(Op::Turn))]),
        all(Op::Move(Motion::Mirror), [&[all(Op::OwnEdge, [&sides]), midlines].concat()]),
    ];
    let ways = [ways, sets([VERTICAL, HORIZONTAL, SIDES, CORNERS, AROUND])].concat();
    let extensions = all(Op::Extend, [&ways, &overlaps()]);
    // With many colours to choose from, recolouring is left to a later stage.
    let colors = if colors.len() <= 3 { colors } else { &[] };
    [varied(motions.concat(), colors), all(Op::Apply, [&extensions])].concat()
}

pub(super) fn paired_changes(colors: Choices<'_>) -> Vec<Expr> {
    let [this, other] = [Op::This, Op::Other].map(|it| [Expr::from(it)]);
    let ways = [Op::Towards, Op::AwayFrom].map(|it| it.of(other.clone()));
    let theirs = [Op::ColorOf, Op::MinorColorOf].map(|it| it.of(other.clone()));
    let any = [colors, &theirs[..1], &[Op::ColorOf.of(this.clone())]].concat();
    let motions = [
        all(Op::Move(Motion::Step), [&ways]),
        all(Op::Move(Motion::UntilBlocked), [&ways]),
        all(Op::Move(Motion::Align), [&other, &directions(SIDES)]),
        all(Op::Move(Motion::Onto), [&other]),
        all(Op::Move(Motion::Mirror), [&all(Op::AxisOf, [&other])]),
    ];
    let point = all(Op::PointOf, [&other]);
    let insertion = all(Op::Insert, [&other, &point, &words([Op::Halves(0)])]);
    let fillings = [Brush::Border, Brush::Interior, Brush::Holes];
    let changes = [
        all(Op::Paint(Brush::Body), [&theirs]),
        fillings.map(|it| all(Op::Paint(it), [&theirs[..1]])).concat(),
        all(Op::Paint(Brush::Rectangle), [&theirs[..1], &overlaps()[..1]]),
        all(Op::Paint(Brush::Link), [&other, &any]),
        all(Op::Paint(Brush::Mark), [&ways, &any, &overlaps()[..2]]),
        all(Op::Paint(Brush::Shadow), [&ways, &any, &overlaps()[2..]]),
        all(Op::Extend, [&ways, &overlaps()]),
        all(Op::Insert, [&this, &point, &words([Op::Halves(1)])]),
        all(Op::CompleteFrom, [&other]),
        insertion.clone(),
    ];
    let erasure = all(Op::Paint(Brush::Body), [&words([Op::Background])]);
    let replacement = all(Op::Apply, [&erasure, &insertion]);
    [varied(motions.concat(), &theirs[..1]), all(Op::Apply, [&changes.concat()]), replacement]
        .concat()
}
