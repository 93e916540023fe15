//! What a list of changes does to one object.

use alloc::vec::Vec;

use super::brushes::{outermost, overlap};
use super::scene::{Focus, Object, each};
use super::syntax::Expr;
use super::values::towards;
use super::vocabulary::{HORIZONTAL, Motion, Op, Overlap, VERTICAL};
use crate::languages::picture::{Picture, Plane, Point, Rect, Region, Turn};

/// The cells of the grid that one object leaves, and those that it paints.
pub(super) struct Stroke<'a> {
    pub(super) left: Region<'a>,
    pub(super) painted: Picture<'a>,
}

/// An object part of the way through its changes.
struct Changing<'a> {
    /// `None` once it has gone too far to come back.
    body: Option<Object<'a>>,
    /// Whether the body is off the grid, to be put down when the changes end.
    is_lifted: bool,
    left: Region<'a>,
    layers: Vec<Plane<'a>>,
}

impl<'a> Focus<'a> {
    /// `None` if one of the changes lacks a colour, a direction or a number, and so none is made.
    pub(super) fn stroke(self, apply: &Expr) -> Option<Stroke<'a>> {
        let (body, left) = (Some(*self.object(Op::This)), Region::EMPTY);
        let mut changing = Changing { body, is_lifted: false, left, layers: Vec::new() };
        for change in &apply.arguments {
            self.s.charge(16 + changing.layers.len());
            self.change(change, &mut changing).filter(|()| !self.s.is_spent())?;
        }
        let Changing { body, is_lifted, left, mut layers } = changing;
        layers.extend(body.iter().filter(|_| is_lifted).flat_map(|it| it.picture.planes()));
        layers.iter_mut().for_each(|layer| layer.1 = layer.1.clip(self.scene.frame, self.s));
        let painted = Picture::layered(&layers, self.s);
        Some(Stroke { left: left.difference(painted.region(), self.s), painted })
    }

    fn change(self, change: &Expr, changing: &mut Changing<'a>) -> Option<()> {
        let (s, Some(body)) = (self.s, changing.body) else { return Some(()) };
        let Changing { is_lifted, layers, .. } = changing;
        match change.op {
            Op::Paint(brush) => {
                let color = self.color(&change[brush.color_argument()])?;
                let area = self.area(brush, change, &body);
                layers.push((
                    color,
                    if *is_lifted { area.difference(body.region(), s) } else { area },
                ));
                changing.body = Object::new(body.picture.paint(Picture::plain(color, area, s), s));
            }
            Op::Move(motion) => {
                if !core::mem::replace(is_lifted, true) {
                    layers.iter_mut().for_each(|it| it.1 = it.1.difference(body.region(), s));
                    changing.left = body.region();
                }
                changing.body = Object::new(self.moved(motion, change, &body)?);
            }
            Op::Extend => {
                let open = self.open(overlap(change)).difference(body.region(), s);
                for step in each(self.steps(&change[0], &body)) {
                    let trail =
                        |own: Region<'a>| self.uncovered(own.trail(step, open, s), overlap(change));
                    layers.extend(body.picture.planes().iter().map(|it| (it.0, trail(it.1))));
                }
            }
            Op::Copy => {
                layers.extend(body.picture.planes());
                *is_lifted = true;
            }
            Op::Insert => layers.extend(self.inserted(change, &body)?.planes()),
            Op::CompleteFrom => {
                layers.extend(self.completed(&body, self.object(change[0].op))?.planes())
            }
            _ => {}
        }
        Some(())
    }

    fn moved(self, motion: Motion, change: &Expr, body: &Object<'a>) -> Option<Picture<'a>> {
        let s = self.s;
        let step = || self.step(&change[0], body);
        let slide = |step: Point, overlap| step * body.region().leeway(step, self.open(overlap), s);
        let shift = match motion {
            Motion::Step => step()?,
            Motion::By => step()? * self.number(&change[1])?,
            Motion::UntilBlocked => slide(step()?, Overlap::Stops),
            Motion::ToEdge => slide(step()?, Overlap::Covers),
            Motion::Settle => step()? * self.room(body, step()?)?,
            Motion::Onto => {
                centering(body.bounds, self.object(change[0].op).bounds.double_center())
            }
            Motion::Align => {
                let (step, bounds) =
                    (self.step(&change[1], body)?, self.object(change[0].op).bounds);
                let gap = outermost(bounds, step) - outermost(body.bounds, step);
                Point::new(gap.row * step.row.abs(), gap.column * step.column.abs())
            }
            Motion::Rotate | Motion::Flip => {
                let Op::Turn(turn) = change[0].op else { return None };
                let turned = body.picture.turn(Turn::numbered(turn), s);
                let shift = centering(turned.region().bounds()?, body.bounds.double_center());
                return Some(turned.shift(shift, s));
            }
            Motion::Mirror => return self.mirrored(&change[0], body),
        };
        Some(body.picture.shift(shift, s))
    }

    /// How far an object gets if all that is in its way moves too.
    fn room(self, body: &Object<'a>, step: Point) -> Option<i32> {
        let Self { scene, s, .. } = self;
        let front = body.region().difference(body.region().shift(-step, s), s);
        let free = |cell: Point| {
            let ray = Region::cell(cell, s).trail(step, scene.grid.region(), s);
            ray.difference(scene.solid, s).len()
        };
        front.points().take_while(|_| !s.is_spent()).map(free).min()
    }

    fn mirrored(self, mirror: &Expr, body: &Object<'a>) -> Option<Picture<'a>> {
        // The axes along which it is flipped, and twice the point that stays.
        let (axes, pivot) = match mirror.op {
            Op::AxisOf => {
                let object = self.object(mirror[0].op);
                (towards(body, object), object.bounds.double_center())
            }
            Op::OwnEdge => {
                let step = self.step(&mirror[0], body)?;
                (step, outermost(body.bounds, step) * 2 + step)
            }
            _ => {
                let steps = self.steps(&mirror[0], body);
                let axes = [!HORIZONTAL, !VERTICAL].map(|others| i32::from(steps & others != 0));
                (Point::new(axes[0], axes[1]), self.scene.frame.double_center())
            }
        };
        Some(body.picture.map(self.s, |plane| {
            let plane = if axes.row == 0 { plane } else { plane.flip_rows(pivot.row, self.s) };
            if axes.column == 0 { plane } else { plane.flip_columns(pivot.column, self.s) }
        }))
    }

    fn inserted(self, change: &Expr, body: &Object<'a>) -> Option<Picture<'a>> {
        let source = match change[0].op {
            Op::Integer(number) => self.scene.objects.get(number as usize)?,
            variable => self.object(variable),
        };
        let point = match change[1].op {
            Op::Steps(steps) => outermost(self.scene.frame, each(steps).next()?) * 2,
            _ => self.object(change[1][0].op).bounds.double_center(),
        };
        let Op::Halves(halves) = change[2].op else { return None };
        let sum = point * halves + body.bounds.double_center() * (2 - halves);
        let center = Point::new(sum.row / 2, sum.column / 2);
        Some(source.picture.shift(centering(source.bounds, center), self.s))
    }

    /// The first way to turn and lay `model` so that the object is a part of it.
    fn completed(self, body: &Object<'a>, model: &Object<'a>) -> Option<Picture<'a>> {
        let (s, planes) = (self.s, body.picture.planes());
        let has_more = |it: &Plane<'a>| model.picture.plane(it.0).len() >= it.1.len();
        if model.region().len() <= body.region().len() || !planes.iter().all(has_more) {
            return None;
        }
        let (color, anchor) = planes.iter().min_by_key(|it| model.picture.plane(it.0).len())?;
        let anchor = anchor.points().next()?;
        (0..8).find_map(|turn| {
            let model = model.picture.turn(Turn::numbered(turn), s);
            let fits = |&shift: &Point| {
                planes.iter().all(|it| it.1.shift(-shift, s).is_within(model.plane(it.0)))
            };
            let cells = model.plane(*color).points().take_while(|_| !s.is_spent());
            cells.map(|cell| anchor - cell).find(fits).map(|shift| model.shift(shift, s))
        })
    }
}

/// The shift that takes the centre of `bounds` to half of this point, or just short of it.
fn centering(bounds: Rect, double_center: Point) -> Point {
    let gap = double_center - bounds.double_center();
    Point::new(gap.row.div_euclid(2), gap.column.div_euclid(2))
}
