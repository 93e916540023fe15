//! The numbers that describe an object.

use alloc::vec::Vec;

use super::scene::{Object, Scene};
use crate::languages::picture::{Point, Region, Scratch, Touch};
use crate::order::Ordered;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    Size,
    Height,
    Width,
    Degree,
    Column,
    Row,
    RightMargin,
    BottomMargin,
    Margin,
    Colors,
    Holes,
    Specks,
    Rank,
    Twins,
    Frequency,
    Contacts,
    Likes,
    Place,
    /// Equal for objects of one shape. Programs have no word for it.
    Shape,
}

/// A measure of every object of a scene.
pub(super) struct Measured {
    pub(super) values: Vec<i32>,
    pub(super) min: i32,
    pub(super) max: i32,
}

impl Measure {
    pub(super) const COUNT: usize = Self::Shape as usize + 1;

    pub(super) fn take<'a>(self, scene: &Scene<'a>, s: &Scratch<'a>) -> Measured {
        let objects = &scene.objects;
        let each = |measure: &dyn Fn(&Object<'a>) -> i32| objects.iter().map(measure).collect();
        let margins = |it: &Object| scene.frame.last - it.bounds.last;
        let touching = |it: &Object<'a>, cells: Region<'a>| {
            let beside = it.region().stepped(Touch::Sides.steps(), s).difference(it.region(), s);
            beside.intersection(cells, s).len()
        };
        s.charge(4 * objects.len());
        let values: Vec<i32> = match self {
            Self::Size => each(&|it| it.region().len()),
            Self::Height => each(&|it| it.bounds.shape().row),
            Self::Width => each(&|it| it.bounds.shape().column),
            Self::Column => each(&|it| it.bounds.first.column),
            Self::Row => each(&|it| it.bounds.first.row),
            Self::RightMargin => each(&|it| margins(it).column),
            Self::BottomMargin => each(&|it| margins(it).row),
            Self::Margin => each(&|it| {
                let (near, far) = (it.bounds.first, margins(it));
                near.row.min(near.column).min(far.row).min(far.column)
            }),
            Self::Colors => each(&|it| it.picture.planes().len() as i32),
            Self::Holes => each(&|it| holes(it.region().holes(s), s)),
            Self::Specks => each(&|it| it.region().len() - it.picture.plane(it.color).len()),
            Self::Contacts => each(&|it| touching(it, scene.solid)),
            Self::Likes => each(&|it| touching(it, scene.grid.plane(it.color))),
            Self::Place => (1..=objects.len() as i32).collect(),
            Self::Frequency => {
                let cells: Vec<_> = (0..10).map(|color| scene.grid.plane(color).len()).collect();
                each(&|it| cells[usize::from(it.color)])
            }
            Self::Degree => {
                let mut degrees = alloc::vec![0; objects.len()];
                scene.neighbors(s).iter().for_each(|pair| degrees[pair[0] as usize] += 1);
                degrees
            }
            Self::Rank => ranks(objects.iter().map(|it| -it.region().len()).collect(), s),
            Self::Shape => {
                let shape = |it: &Object<'a>| it.region().shift(Point::ORIGIN - it.bounds.first, s);
                ranks(objects.iter().map(|it| shape(it).bits()).collect(), s)
            }
            Self::Twins => {
                let shapes = &scene.measured(Self::Shape, s).values;
                let mut counts = alloc::vec![0; objects.len() + 1];
                shapes.iter().for_each(|&shape| counts[shape as usize] += 1);
                shapes.iter().map(|&shape| counts[shape as usize] - 1).collect()
            }
        };
        let (min, max) = (values.iter().min(), values.iter().max());
        Measured { min: *min.unwrap_or(&0), max: *max.unwrap_or(&0), values }
    }
}

/// How many parts the enclosed cells have, as far as the work allows.
fn holes<'a>(enclosed: Region<'a>, s: &Scratch<'a>) -> i32 {
    enclosed.parts(Touch::Sides, s).take_while(|_| !s.is_spent()).count() as i32
}

/// Where each key comes among the distinct ones, from 1.
fn ranks<K: Ord + Copy>(keys: Vec<K>, s: &Scratch<'_>) -> Vec<i32> {
    s.charge(16 * keys.len());
    let mut distinct = keys.clone();
    distinct.order();
    distinct.dedup();
    keys.iter().map(|key| distinct.partition_point(|it| it <= key) as i32).collect()
}
