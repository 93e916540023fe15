//! What tests, colours and directions come to for the objects in focus.

use super::measure::Measure;
use super::scene::{Focus, Object, each};
use super::syntax::Expr;
use super::vocabulary::{Op, Steps};
use crate::languages::picture::{Color, Picture, Plane, Point, Region, Touch, Turn, moved};

impl<'a> Focus<'a> {
    /// A comparison with a value that is missing is false.
    pub(super) fn holds(self, test: &Expr) -> bool {
        self.s.charge(3);
        let object = |argument: usize| self.object(test[argument].op);
        match test.op {
            Op::Filter | Op::And => test.arguments.iter().all(|it| self.holds(it)),
            Op::Or => test.arguments.iter().any(|it| self.holds(it)),
            Op::Not => !self.holds(&test[0]),
            Op::Exists => self.others().any(|other| self.with(other).holds(&test[0])),
            Op::Equals(measure) => {
                self.equals(measure, &test[0], &test[1]) || self.equals(measure, &test[1], &test[0])
            }
            Op::LessThan => {
                self.number(&test[0]).zip(self.number(&test[1])).is_some_and(|(a, b)| a < b)
            }
            Op::ColorEquals => {
                self.color(&test[0]).is_some_and(|it| Some(it) == self.color(&test[1]))
            }
            Op::ShapeEquals if test[0].op == Op::ShapeOf => self.has_shape(test[0][0].op, &test[1]),
            Op::ShapeEquals if test[1].op == Op::ShapeOf => self.has_shape(test[1][0].op, &test[0]),
            Op::DirectionEquals => {
                let this = self.object(Op::This);
                self.steps(&test[0], this) & self.steps(&test[1], this) != 0
            }
            Op::HasColor => {
                self.color(&test[1]).is_some_and(|it| !object(0).picture.plane(it).is_empty())
            }
            Op::NextTo => self.color(&test[2]).is_some_and(|color| {
                self.reaches(object(0), &test[1], self.scene.grid.plane(color))
            }),
            Op::Touches => {
                object(0).distance(object(1)) <= 2
                    && self.reaches(object(0), &test[2], object(1).region())
            }
            Op::NeighborOf => {
                let pair = [0, 1].map(|argument| self.number_of(test[argument].op) as u32);
                self.scene.neighbors(self.s).binary_search(&pair).is_ok()
            }
            Op::Inside => {
                let (inner, outer) = (object(0).bounds, object(1).bounds);
                let (near, far) = (inner.first - outer.first, outer.last - inner.last);
                near.row.min(near.column).min(far.row).min(far.column) >= 0
            }
            Op::InLine => {
                let offset = object(0).offset(object(1));
                let is_even = offset.row == 0
                    || offset.column == 0
                    || offset.row.abs() == offset.column.abs();
                is_even && along(offset) & self.steps(&test[2], object(0)) != 0
            }
            _ => false,
        }
    }

    /// The objects but `this`, for as long as the work allows.
    pub(super) fn others(self) -> impl Iterator<Item = usize> {
        let others = (0..self.scene.objects.len()).filter(move |&other| other != self.this);
        others.take_while(move |_| !self.s.is_spent())
    }

    pub(super) fn number(self, number: &Expr) -> Option<i32> {
        match number.op {
            Op::Integer(integer) => Some(integer),
            Op::Measure(measure) => {
                Some(self.scene.measured(measure, self.s).values[self.number_of(number[0].op)])
            }
            _ => None,
        }
    }

    /// Whether a number is what `wanted` says of this measure.
    fn equals(self, measure: Measure, number: &Expr, wanted: &Expr) -> bool {
        let Some(value) = self.number(number) else { return false };
        match wanted.op {
            Op::Min => value == self.scene.measured(measure, self.s).min,
            Op::Max => value == self.scene.measured(measure, self.s).max,
            Op::Even => value % 2 == 0,
            Op::Odd => value % 2 == 1,
            Op::Center => number.arguments.first().is_some_and(|variable| {
                let (bounds, middle) = (self.object(variable.op).bounds, self.scene.frame.last);
                match measure {
                    Measure::Column => bounds.columns().contains(&(middle.column / 2)),
                    Measure::Row => bounds.rows().contains(&(middle.row / 2)),
                    _ => false,
                }
            }),
            _ => self.number(wanted) == Some(value),
        }
    }

    fn has_shape(self, variable: Op, shape: &Expr) -> bool {
        let (object, number) = (self.object(variable), self.number_of(variable));
        let measured = |measure| &self.scene.measured(measure, self.s).values;
        let (region, sides) = (object.region(), object.bounds.shape());
        let is_full = || measured(Measure::Size)[number] == sides.row * sides.column;
        match shape.op {
            Op::Square => sides.row == sides.column && is_full(),
            Op::Rectangle => is_full(),
            Op::Enclosed => measured(Measure::Holes)[number] > 0,
            Op::Symmetric => region.turn(Turn::LEFT_TO_RIGHT, object.bounds, self.s) == region,
            _ => {
                measured(Measure::Shape)[number]
                    == measured(Measure::Shape)[self.number_of(shape[0].op)]
            }
        }
    }

    /// Whether one step in this direction leads out of the object and into `cells`.
    fn reaches(self, object: &Object<'a>, direction: &Expr, cells: Region<'a>) -> bool {
        let own = object.region();
        each(self.steps(direction, object)).any(|step| {
            self.s.charge(own.bits().len());
            own.rows().zip(own.bits()).any(|(row, &bits)| {
                moved(bits, step.column) & cells.row(row + step.row) & !own.row(row + step.row) != 0
            })
        })
    }

    pub(super) fn color(self, color: &Expr) -> Option<Color> {
        let Self { scene, s, .. } = self;
        let object = || self.object(color[0].op);
        let solid = || scene.grid.planes().iter().filter(|plane| plane.0 != scene.background);
        let commonest = |cells: Region<'a>| {
            scene.grid.within(cells.intersection(scene.solid, s), s).most_color()
        };
        let size = |plane: &&Plane<'a>| {
            s.charge(plane.1.bits().len());
            plane.1.len()
        };
        match color.op {
            Op::Color(color) => Some(color),
            Op::ColorOf => Some(object().color),
            Op::MinorColorOf => Some(minor(object().picture)?.0),
            Op::Background => Some(scene.background),
            Op::Commonest => Some(solid().rev().max_by_key(size)?.0),
            Op::Rarest => Some(solid().min_by_key(size)?.0),
            Op::ColorAround => {
                let own = object().region();
                commonest(own.stepped(Touch::SidesAndCorners.steps(), s).difference(own, s))
            }
            Op::ColorAhead => {
                let (own, step) = (object().region(), self.step(&color[1], object())?);
                let seen = own.trail(step, scene.grid.plane(scene.background), s).union(own, s);
                commonest(seen.shift(step, s).difference(own, s))
            }
            _ => None,
        }
    }

    /// The steps of a direction, as seen from an object.
    pub(super) fn steps(self, direction: &Expr, from: &Object<'a>) -> Steps {
        match direction.op {
            Op::Steps(steps) => steps,
            Op::Towards => along(towards(from, self.object(direction[0].op))),
            Op::AwayFrom => along(-towards(from, self.object(direction[0].op))),
            _ => along(self.heading(self.object(direction[0].op))),
        }
    }

    /// The step of a direction that has just one.
    pub(super) fn step(self, direction: &Expr, from: &Object<'a>) -> Option<Point> {
        let steps = self.steps(direction, from);
        each(steps).next().filter(|_| steps.is_power_of_two())
    }

    /// From the mean of its cells to that of its rarest colour or, if it has one colour, to the
    /// centre of its bounds: the way in which an arrow points.
    fn heading(self, object: &Object<'a>) -> Point {
        let sum = |region: Region<'a>| region.points().fold(Point::ORIGIN, |sum, it| sum + it);
        let (cells, total) = (object.region().len(), sum(object.region()));
        self.s.charge(2 * cells as usize);
        let (count, tip) = match minor(object.picture) {
            Some((_, tip)) => (tip.len(), sum(tip)),
            None => (2, object.bounds.double_center()),
        };
        let sign = |tip: i32, total: i32| {
            (i64::from(tip) * i64::from(cells)).cmp(&(i64::from(total) * i64::from(count))) as i32
        };
        Point::new(sign(tip.row, total.row), sign(tip.column, total.column))
    }
}

/// The rarest of several colours.
fn minor(picture: Picture<'_>) -> Option<Plane<'_>> {
    let planes = Some(picture.planes()).filter(|planes| planes.len() > 1)?;
    planes.iter().rev().min_by_key(|plane| plane.1.len()).copied()
}

/// From one object to another: between their bounds or, where those meet, their centres.
pub(super) fn towards<'a>(from: &Object<'a>, to: &Object<'a>) -> Point {
    match from.offset(to) {
        Point::ORIGIN => to.bounds.double_center() - from.bounds.double_center(),
        offset => offset,
    }
}

/// The step that has the signs of an offset, if there is one.
fn along(offset: Point) -> Steps {
    Point::STEPS.iter().position(|&it| it == offset.signum()).map_or(0, |at| 1 << at)
}
