//! Which cells a change paints.

use arrayvec::ArrayVec;

use super::scene::{Focus, Object, each};
use super::syntax::Expr;
use super::values::towards;
use super::vocabulary::{Brush, CORNERS, Op, Overlap, SIDES, Steps};
use crate::languages::picture::{Point, Rect, Region, Touch};

impl Brush {
    /// Which of its arguments is the colour.
    pub(super) fn color_argument(self) -> usize {
        use Brush::*;
        usize::from(matches!(self, Gaps | Edge | Mark | Shadow | Line | Link))
    }
}

/// The corner, or the middle of the side, that lies this way.
pub(super) fn outermost(bounds: Rect, step: Point) -> Point {
    let (first, last) = (bounds.first, bounds.last);
    let pick = |step: i32, first: i32, last: i32| ((1 - step) * first + (1 + step) * last) / 2;
    Point::new(pick(step.row, first.row, last.row), pick(step.column, first.column, last.column))
}

/// Its one, two or four cells in the middle.
fn middle(bounds: Rect) -> Rect {
    let half = |sum: Point| Point::new(sum.row.div_euclid(2), sum.column.div_euclid(2));
    let sum = bounds.double_center();
    Rect { first: half(sum), last: half(sum + Point::new(1, 1)) }
}

impl<'a> Focus<'a> {
    /// The cells of the grid that a brush paints, for the object as it now is.
    pub(super) fn area(self, brush: Brush, change: &Expr, body: &Object<'a>) -> Region<'a> {
        let Self { scene, s, .. } = self;
        let (own, bounds, every) = (body.region(), body.bounds, scene.grid.region());
        let steps = || self.steps(&change[0], body);
        let inner = || Region::rect(bounds.grown(-1), s);
        let stepped = |steps: Steps| own.stepped(&each(steps).collect::<ArrayVec<_, 8>>(), s);
        let corner = |step: Point, by: i32| Region::cell(outermost(bounds, step) + step * by, s);
        let overlap = overlap(change);
        let area = match brush {
            Brush::Body => return own.clip(scene.frame, s),
            Brush::Interior => return own.intersection(inner(), s).clip(scene.frame, s),
            Brush::Center => return Region::rect(middle(bounds), s).clip(scene.frame, s),
            Brush::Edge if steps() & SIDES == 0 => {
                return self.each(steps(), |step| corner(step, 0)).clip(scene.frame, s);
            }
            Brush::Edge => {
                let edge = self.each(steps(), |step| own.difference(own.shift(-step, s), s));
                return edge.clip(scene.frame, s);
            }
            Brush::Border => own.stepped(Touch::SidesAndCorners.steps(), s),
            Brush::Rectangle => Region::rect(bounds, s),
            Brush::Outline => Region::rect(bounds, s).difference(inner(), s),
            Brush::Holes => own.holes(s),
            Brush::Gaps => self.each(steps(), |step| {
                own.trail(step, every, s).intersection(own.trail(-step, every, s), s)
            }),
            Brush::Mark if steps() & SIDES == 0 => self.each(steps() & CORNERS, |it| corner(it, 1)),
            Brush::Mark => stepped(steps()),
            Brush::Shadow => self.each(steps(), |step| own.trail(step, self.open(overlap), s)),
            Brush::Line => self.each(steps(), |step| {
                let is_diagonal = step.row != 0 && step.column != 0;
                let start =
                    if is_diagonal { corner(step, 0) } else { Region::rect(middle(bounds), s) };
                start.trail(step, self.open(overlap), s).union(start, s)
            }),
            Brush::Link => {
                let end = self.object(change[0].op);
                let step = towards(body, end).signum();
                own.trail(step, every, s).intersection(end.region().trail(-step, every, s), s)
            }
        };
        self.uncovered(area.difference(own, s), overlap)
    }

    fn each(self, steps: Steps, area: impl Fn(Point) -> Region<'a>) -> Region<'a> {
        each(steps).fold(Region::EMPTY, |all, step| all.union(area(step), self.s))
    }

    /// The cells of other colours than the background, but for those of `this`.
    fn obstacles(self) -> Region<'a> {
        self.scene.solid.difference(self.object(Op::This).region(), self.s)
    }

    /// The cells that a trail can pass.
    pub(super) fn open(self, overlap: Overlap) -> Region<'a> {
        let every = self.scene.grid.region();
        if overlap == Overlap::Stops { every.difference(self.obstacles(), self.s) } else { every }
    }

    /// Those of the cells that can be painted.
    pub(super) fn uncovered(self, cells: Region<'a>, overlap: Overlap) -> Region<'a> {
        let (scene, own) = (self.scene, self.object(Op::This).region());
        let cells = cells.clip(scene.frame, self.s);
        if overlap == Overlap::Covers {
            return cells;
        }
        Region::build(cells.rows(), self.s, |row| {
            cells.row(row) & (!scene.solid.row(row) | own.row(row))
        })
    }
}

/// A change that does not say keeps off other objects.
pub(super) fn overlap(change: &Expr) -> Overlap {
    match change.arguments.last() {
        Some(Expr { op: Op::Overlap(overlap), .. }) => *overlap,
        _ => Overlap::Stops,
    }
}
