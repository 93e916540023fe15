//! A grid that has been read as objects. What is known of them is worked out on first use.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::measure::{Measure, Measured};
use super::reading::Reading;
use super::vocabulary::{Op, Steps};
use crate::languages::picture::{Color, Picture, Point, Rect, Region, Scratch};

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) picture: Picture<'a>,
    pub(super) bounds: Rect,
    /// Its commonest.
    pub(super) color: Color,
}

impl<'a> Object<'a> {
    pub(super) fn new(picture: Picture<'a>) -> Option<Self> {
        Some(Self { picture, bounds: picture.region().bounds()?, color: picture.most_color()? })
    }

    pub(super) fn region(&self) -> Region<'a> {
        self.picture.region()
    }

    /// How far the other's bounds are beyond its own, along each axis.
    pub(super) fn offset(&self, other: &Self) -> Point {
        let (ahead, behind) =
            (other.bounds.first - self.bounds.last, other.bounds.last - self.bounds.first);
        let beyond = |ahead: i32, behind: i32| ahead.max(0) + behind.min(0);
        Point::new(beyond(ahead.row, behind.row), beyond(ahead.column, behind.column))
    }

    pub(super) fn distance(&self, other: &Self) -> i32 {
        let offset = self.offset(other);
        offset.row.abs() + offset.column.abs()
    }
}

/// Each step of a set.
pub(super) fn each(steps: Steps) -> impl Iterator<Item = Point> + Clone {
    (0..8).filter(move |at| steps >> at & 1 == 1).map(|at| Point::STEPS[at])
}

pub(super) struct Scene<'a> {
    pub(super) grid: Picture<'a>,
    pub(super) frame: Rect,
    pub(super) background: Color,
    /// The cells of any other colour.
    pub(super) solid: Region<'a>,
    pub(super) objects: Vec<Object<'a>>,
    neighbors: OnceCell<Vec<[u32; 2]>>,
    measures: [OnceCell<Measured>; Measure::COUNT],
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        grid: Picture<'a>,
        background: Color,
        reading: Reading,
        s: &Scratch<'a>,
    ) -> Option<Self> {
        let objects = reading.objects(grid, background, s)?.into_iter().filter_map(Object::new);
        Some(Self {
            grid,
            frame: grid.frame()?,
            background,
            solid: grid.region().difference(grid.plane(background), s),
            objects: objects.collect(),
            neighbors: OnceCell::new(),
            measures: Default::default(),
        })
    }

    /// Where a cell of the grid comes in reading order.
    pub(super) fn index(&self, cell: Point) -> usize {
        (cell.row * self.frame.shape().column + cell.column) as usize
    }

    pub(super) fn area(&self) -> usize {
        self.index(self.frame.last) + 1
    }

    pub(super) fn measured(&self, measure: Measure, s: &Scratch<'a>) -> &Measured {
        self.measures[measure as usize].get_or_init(|| measure.take(self, s))
    }

    /// The pairs of objects that see each other along a row or a column, both ways and in order.
    pub(super) fn neighbors(&self, s: &Scratch<'a>) -> &[[u32; 2]] {
        self.neighbors.get_or_init(|| {
            let (mut owners, mut pairs) = (alloc::vec![None; self.area()], Vec::new());
            for (number, object) in (0..).zip(&self.objects) {
                object.region().points().for_each(|cell| owners[self.index(cell)] = Some(number));
            }
            let width = self.frame.shape().column as usize;
            let mut above = alloc::vec![None; width];
            for row in owners.chunks(width) {
                let mut before = None;
                for (above, owner) in above.iter_mut().zip(row) {
                    let Some(owner) = *owner else { continue };
                    let seen = [before.replace(owner), above.replace(owner)].into_iter().flatten();
                    pairs.extend(
                        seen.filter(|&it| it != owner).flat_map(|it| [[it, owner], [owner, it]]),
                    );
                }
            }
            s.charge(self.area() + 4 * pairs.len());
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        })
    }
}

/// A scene with the objects that `this` and `other` stand for.
#[derive(Clone, Copy)]
pub(super) struct Focus<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) s: &'a Scratch<'a>,
    pub(super) this: usize,
    pub(super) other: usize,
}

impl<'a> Focus<'a> {
    /// For an expression that does not speak of `other`.
    pub(super) fn on(scene: &'a Scene<'a>, this: usize, s: &'a Scratch<'a>) -> Self {
        Self { scene, s, this, other: this }
    }

    pub(super) fn with(self, other: usize) -> Self {
        Self { other, ..self }
    }

    pub(super) fn number_of(self, variable: Op) -> usize {
        if variable == Op::Other { self.other } else { self.this }
    }

    pub(super) fn object(self, variable: Op) -> &'a Object<'a> {
        &self.scene.objects[self.number_of(variable)]
    }
}
