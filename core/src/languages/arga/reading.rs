//! The ways to read a grid as objects. No two objects of one reading share a cell.

use alloc::vec::Vec;

use super::syntax::Expr;
use super::vocabulary::Op;
use crate::languages::picture::{Color, Picture, Point, Rect, Region, Scratch, Touch};

/// What makes one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unit {
    Parts,
    DiagonalParts,
    Groups,
    DiagonalGroups,
    Cells,
    Whole,
    Colors,
    VerticalRuns,
    HorizontalRuns,
    Rectangles,
    Rows,
    Columns,
}

/// Which cells are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ground {
    Fore,
    Back,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading(pub(super) Unit, pub(super) Ground);

impl Reading {
    /// For rules that come before any `read`.
    pub(super) const DEFAULT: Self = Self(Unit::Parts, Ground::Fore);

    /// Every reading, but for those that always repeat another or see nothing of the colours.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Unit::*;
        let plain = [Parts, DiagonalParts, Cells, VerticalRuns, HorizontalRuns, Rectangles];
        let fore = [Groups, DiagonalGroups, Colors, Rows, Columns];
        let both = [Whole, Colors, Rows, Columns, Parts, Cells, VerticalRuns, HorizontalRuns];
        let fore = plain.into_iter().chain(fore).map(|unit| Self(unit, Ground::Fore));
        fore.chain(plain.map(|it| Self(it, Ground::Back)))
            .chain(both.map(|it| Self(it, Ground::Both)))
    }

    /// Of a step, if that is a `read`.
    pub(super) fn of(step: &Expr) -> Option<Self> {
        match step.arguments[..] {
            [Expr { op: Op::Unit(unit), .. }, Expr { op: Op::Ground(ground), .. }] => {
                Some(Self(unit, ground))
            }
            _ => None,
        }
    }

    pub(super) fn step(self) -> Expr {
        Op::Read.of([Op::Unit(self.0).into(), Op::Ground(self.1).into()])
    }

    /// In the reading order of their first cells. `None` if they take too much work.
    pub(super) fn objects<'a>(
        self,
        grid: Picture<'a>,
        background: Color,
        s: &Scratch<'a>,
    ) -> Option<Vec<Picture<'a>>> {
        let (frame, mut objects) = (grid.frame()?, Vec::new());
        let cells = match self.1 {
            Ground::Fore => grid.without(background, s),
            Ground::Back => Picture::plain(background, grid.plane(background), s),
            Ground::Both => grid,
        };
        let mut add = |object: Picture<'a>| {
            objects.extend((!object.region().is_empty()).then_some(object));
            (!s.is_spent()).then_some(())
        };
        let planes = || cells.planes().iter().copied();
        let mut each_plain = |split: &dyn Fn(Region<'a>) -> Vec<Region<'a>>| {
            planes().try_for_each(|(color, region)| {
                split(region).into_iter().try_for_each(|part| add(Picture::plain(color, part, s)))
            })
        };
        let has_work = |_: &Region<'a>| !s.is_spent();
        let parts = |region: Region<'a>, touch| region.parts(touch, s).take_while(has_work);
        let strip =
            |first: Point, shape| cells.within(Region::rect(Rect::sized(first, shape), s), s);
        match self.0 {
            Unit::Parts => each_plain(&|it| parts(it, Touch::Sides).collect()),
            Unit::DiagonalParts => each_plain(&|it| parts(it, Touch::SidesAndCorners).collect()),
            Unit::Cells => each_plain(&|it| it.points().map(|at| Region::cell(at, s)).collect()),
            Unit::Colors => each_plain(&|it| [it].into()),
            Unit::VerticalRuns => each_plain(&|it| runs(it, Point::DOWN, s)),
            Unit::HorizontalRuns => each_plain(&|it| runs(it, Point::RIGHT, s)),
            Unit::Rectangles => each_plain(&|it| {
                let parts = parts(it, Touch::Sides);
                parts.flat_map(|part| rectangles(part, s)).take_while(has_work).collect()
            }),
            Unit::Groups => cells.parts(Touch::Sides, s).try_for_each(add),
            Unit::DiagonalGroups => cells.parts(Touch::SidesAndCorners, s).try_for_each(add),
            Unit::Whole => add(cells),
            Unit::Rows => frame.rows().try_for_each(|row| {
                add(strip(Point::new(row, 0), Point::new(1, frame.shape().column)))
            }),
            Unit::Columns => frame.columns().try_for_each(|column| {
                add(strip(Point::new(0, column), Point::new(frame.shape().row, 1)))
            }),
        }?;
        s.charge(8 * objects.len());
        objects.sort_by_cached_key(|object| object.region().points().next());
        (!s.is_spent()).then_some(objects)
    }
}

fn runs<'a>(region: Region<'a>, step: Point, s: &Scratch<'a>) -> Vec<Region<'a>> {
    let run = |first: Point| {
        let length = (0..).take_while(|&times| region.contains(first + step * times)).count();
        s.charge(length);
        Region::rect(Rect { first, last: first + step * (length as i32 - 1) }, s)
    };
    region.difference(region.shift(step, s), s).points().map(run).collect()
}

/// The largest rectangle, then the largest of the rest, and so on. Mere lines come last.
fn rectangles<'a>(mut rest: Region<'a>, s: &Scratch<'a>) -> impl Iterator<Item = Region<'a>> {
    let mut least = 2;
    core::iter::from_fn(move || {
        let rect = rest.as_rect().or_else(|| rest.largest_rect(least, s)).or_else(|| {
            least = 1;
            rest.largest_rect(least, s)
        });
        let rect = Region::rect(rect?, s);
        rest = rest.difference(rect, s);
        Some(rect)
    })
}
