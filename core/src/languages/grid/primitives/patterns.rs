//! Repetition and symmetry: finding them, and carrying them on.

use alloc::vec::Vec;

use super::super::value::{Grid, Parameter, Value};
use super::grids::crop;
use crate::languages::picture::{Picture, Point, Region, Scratch, Turn, moved};
use crate::order::Ordered;

/// How many of the best attested symmetries fill in a picture.
const SYMMETRIES: usize = 12;

/// On how many cells that are not of its commonest colour `a` agrees with `b` moved `by`, unless
/// they differ somewhere.
fn agreement(a: Picture<'_>, b: Picture<'_>, by: Point, usual: u8, s: &Scratch) -> Option<i32> {
    let (own, others) = (a.region().rows(), b.region().rows());
    let mut count = 0;
    for row in own.start.max(others.start + by.row)..own.end.min(others.end + by.row) {
        let there = |cells: Region<'_>| moved(cells.row(row - by.row), by.column);
        let known = there(b.region());
        for (&(color, cells), &(_, image)) in a.planes().iter().zip(b.planes()) {
            s.charge(1);
            let shared = cells.row(row) & known;
            if shared & !there(image) != 0 {
                return None;
            }
            count += if color == usual || shared == 0 { 0 } else { shared.count_ones() as i32 };
        }
    }
    Some(count)
}

/// The picture, carried on into `room` by those of the motions under which it agrees with itself.
fn completed<'a>(
    mut picture: Picture<'a>,
    room: Region<'a>,
    motions: impl Iterator<Item = (Turn, Point)>,
    s: &Scratch<'a>,
) -> Option<Picture<'a>> {
    let (bounds, usual) = (picture.region().bounds()?, picture.most_color()?);
    let usual = if picture.planes().len() == 1 { u8::MAX } else { usual };
    let turned = |it: Picture<'a>, turn| it.turn_in(turn, bounds, s);
    let (mut image, mut found) = ((Turn::NONE, picture), Vec::new());
    for (turn, by) in motions.take_while(|_| !s.is_spent()) {
        if image.0 != turn {
            image = (turn, turned(picture, turn));
        }
        let count = agreement(picture, image.1, by, usual, s).filter(|&count| count > 0);
        found.extend(count.map(|count| (count, turn, by)));
    }
    found.order_by_key(|&(count, ..)| -count);
    found.truncate(SYMMETRIES);
    // The best attested symmetry that still adds a cell goes first, every time.
    while !s.is_spent() {
        let missing = room.difference(picture.region(), s);
        let mut additions = found.iter().filter(|_| !missing.is_empty()).map(|&(_, turn, by)| {
            turned(picture, turn).map(s, |cells| cells.shift(by, s).intersection(missing, s))
        });
        let Some(more) = additions.find(|it| !it.region().is_empty()) else { break };
        picture = Picture::merge([more, picture], s);
    }
    Some(picture)
}

/// Every vector that is shorter, in both its parts, than `shape`.
fn offsets(shape: Point) -> impl Iterator<Item = Point> {
    let across = move |row| (1 - shape.column..shape.column).map(move |it| Point::new(row, it));
    (1 - shape.row..shape.row).flat_map(across)
}

primitives! { s;
    /// The grid repeated down and across, and cut off at this shape.
    fn tile(grid: Grid<'a>, shape: Point) -> Grid<'a> {
        let (room, own) = (Region::rect(Grid::frame_of(shape)?, s), grid.shape());
        let along = |it: Region<'a>, step| it.trail(step, room, s).union(it, s);
        let steps = [Point::new(0, own.column), Point::new(own.row, 0)];
        Grid::new(grid.map(s, |it| steps.into_iter().fold(it.intersection(room, s), along)))?
    }
    /// The smallest grid of which it is a repetition.
    fn period(grid: Grid<'a>) -> Grid<'a> {
        let least = |step: Point, most: i32| {
            (1..most).find(|&it| agreement(*grid, *grid, step * it, 0, s).is_some()).unwrap_or(most)
        };
        let Point { row, column } = grid.shape();
        let shape = Point::new(least(Point::DOWN, row), least(Point::RIGHT, column));
        crop(s, grid, Point::ORIGIN, shape)?
    }
    /// The object, carried on into `room` by the shifts under which it agrees with itself.
    fn extrapolate(object: Picture<'a>, room: Region<'a>) -> Picture<'a> {
        let shifts = offsets(object.region().bounds()?.shape()).filter(|&it| it != Point::ORIGIN);
        completed(object, room, shifts.map(|by| (Turn::NONE, by)), s)?
    }
    /// The same, by the mirror images and turns under which it does.
    fn symmetrize(object: Picture<'a>, room: Region<'a>) -> Picture<'a> {
        let shape = object.region().bounds()?.shape();
        let motions = (1..8).map(Turn::numbered).flat_map(|turn| {
            // A mirror image may slide across its axis, but not along it.
            let is_plain = move |by: &Point| match turn {
                Turn::LEFT_TO_RIGHT => by.row == 0,
                Turn::TOP_TO_BOTTOM => by.column == 0,
                Turn::DIAGONAL => by.row == -by.column,
                Turn::COUNTERDIAGONAL => by.row - by.column == shape.row - shape.column,
                _ => 3 * by.row.abs() <= shape.row && 3 * by.column.abs() <= shape.column,
            };
            offsets(shape).filter(is_plain).map(move |by| (turn, by))
        });
        completed(object, room, motions, s)?
    }
}
