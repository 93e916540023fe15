//! Moving, mirroring and turning patches. A grid that is mirrored or turned stays a grid.

use super::super::value::{Grid, List, Parameter, Patch, Value, each};
use super::measures::{center, position, ulcorner};
use crate::languages::picture::{Picture, Point, Region, Scratch, Turn};
use crate::order::Ordered;

pub(super) fn turned<'a>(patch: Patch<'a>, turn: Turn, s: &Scratch<'a>) -> Patch<'a> {
    let Some(bounds) = patch.region().bounds() else { return patch };
    patch.map(s, |cells| cells.turn(turn, bounds, s))
}

/// The patch, mirrored along `direction` in a point of which `double_point` is twice.
fn mirrored<'a>(
    patch: Patch<'a>,
    direction: Point,
    double_point: Point,
    s: &Scratch<'a>,
) -> Patch<'a> {
    patch.map(s, |cells| {
        let cells = if direction.row == 0 { cells } else { cells.flip_rows(double_point.row, s) };
        if direction.column == 0 { cells } else { cells.flip_columns(double_point.column, s) }
    })
}

primitives! { s;
    /// Moved by a vector.
    fn shift(patch: Patch<'a>, by: Point) -> Patch<'a> { patch.map(s, |it| it.shift(by, s)) }
    /// Moved so that its bounds begin at the origin.
    fn normalize(patch: Patch<'a>) -> Patch<'a> {
        shift(s, patch, -ulcorner(s, patch.region()).unwrap_or_default())?
    }
    /// Moved so that its bounds begin where those of `on` do.
    fn aligned(patch: Patch<'a>, on: Region<'a>) -> Patch<'a> {
        shift(s, patch, ulcorner(s, on)? - ulcorner(s, patch.region())?)?
    }
    /// Moved so that its centre is that of `on`.
    fn centered(patch: Patch<'a>, on: Region<'a>) -> Patch<'a> {
        shift(s, patch, center(s, on)? - center(s, patch.region())?)?
    }
    /// The vector that moves `from` straight towards `to`, until one more step would hit it.
    fn gravitate(from: Region<'a>, to: Region<'a>) -> Point {
        let hit = |&step: &Point| {
            let path = from.trail(step, Region::rect(from.union(to, s).bounds()?, s), s);
            let times = (0..).take_while(|&it| !from.shift(step * (it + 1), s).meets(to));
            path.meets(to).then(|| (times.count() as i32, step))
        };
        let hits = |steps: &[Point]| steps.iter().filter_map(hit).min_by_key(|hit| hit.0);
        let (straight, diagonal) = Point::STEPS.split_at(4);
        let (times, step) = hits(straight).or_else(|| hits(diagonal))?;
        step * times
    }
    /// Moved in a direction until the edge, or anything but the grid's background, is in the way.
    fn slide(patch: Patch<'a>, direction: Point, grid: Grid<'a>) -> Patch<'a> {
        let room = grid.ground().union(patch.region(), s);
        shift(s, patch, direction * patch.region().leeway(direction, room, s))?
    }
    /// The objects once each has slid, the foremost first, as one object.
    fn settle(objects: List<'a>, direction: Point, grid: Grid<'a>) -> Picture<'a> {
        let (objects, mut room) = (each::<Patch<'a>>(objects, s)?, grid.ground());
        let depth = |it: Point| -(it.row * direction.row + it.column * direction.column);
        let front = |cells: Region<'a>| {
            s.charge(cells.len() as usize);
            cells.points().map(depth).min()
        };
        let order = s.collect(objects.iter().map(|it| front(it.region())).zip(0..));
        order.order();
        for &(_, at) in order.iter().take_while(|_| !s.is_spent()) {
            let cells = objects[at].region();
            room = room.union(cells, s);
            objects[at] = shift(s, objects[at], direction * cells.leeway(direction, room, s))?;
            room = room.difference(objects[at].region(), s);
        }
        Picture::of(Patch::merge(objects, s).into())?
    }

    /// The patches, each moved to where the one at its index in `places` begins, as one patch.
    fn arrange(patches: List<'a>, places: List<'a>) -> Patch<'a> {
        let pairs = each::<Patch<'a>>(patches, s)?.iter().zip(&*each::<Region<'a>>(places, s)?);
        Patch::merge(s.collect(pairs.filter_map(|(&it, &place)| aligned(s, it, place))), s)
    }

    /// Upside down, within its bounds.
    fn hmirror(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::TOP_TO_BOTTOM, s) }
    /// With left and right exchanged.
    fn vmirror(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::LEFT_TO_RIGHT, s) }
    /// Mirrored in the diagonal from its upper left corner.
    fn dmirror(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::DIAGONAL, s) }
    /// Mirrored in the other diagonal.
    fn cmirror(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::COUNTERDIAGONAL, s) }
    /// Turned a quarter clockwise. Its upper left corner stays.
    fn rot90(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::CLOCKWISE, s) }
    /// Turned a half.
    fn rot180(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::HALF, s) }
    /// Turned a quarter anticlockwise.
    fn rot270(patch: Patch<'a>) -> Patch<'a> { turned(patch, Turn::ANTICLOCKWISE, s) }
    /// Its mirror image beside it, on the side of this direction.
    fn unfold(patch: Patch<'a>, direction: Point) -> Patch<'a> {
        let bounds = patch.region().bounds()?;
        let (side, shape) = (direction.signum(), bounds.shape());
        let beyond = Point::new(side.row * shape.row, side.column * shape.column);
        mirrored(patch, side, bounds.double_center() + beyond, s)
    }
    /// Its mirror image on the far side of `pivot`, about the middle of that.
    fn reflect(patch: Patch<'a>, pivot: Region<'a>) -> Patch<'a> {
        mirrored(patch, position(s, patch.region(), pivot)?, pivot.bounds()?.double_center(), s)
    }
    /// It and its three mirror images about the middle of `pivot`.
    fn kaleidoscope(patch: Patch<'a>, pivot: Region<'a>) -> Patch<'a> {
        let middle = pivot.bounds()?.double_center();
        let ways = [Point::new(1, 1), Point::DOWN, Point::RIGHT, Point::ORIGIN];
        Patch::merge(&ways.map(|way| mirrored(patch, way, middle, s)), s)
    }
    /// It and its three quarter turns about the middle of `pivot`.
    fn pinwheel(patch: Patch<'a>, pivot: Region<'a>) -> Patch<'a> {
        let middle = pivot.bounds()?.double_center();
        let offset = Point::new(middle.row - middle.column, middle.row + middle.column);
        let offset = (offset.row % 2 == 0).then(|| Point::new(offset.row / 2, offset.column / 2))?;
        let quarter = |patch: Patch<'a>| {
            let bounds = patch.region().bounds()?;
            let corner = offset + Point::new(bounds.first.column, -bounds.last.row);
            shift(s, turned(patch, Turn::CLOCKWISE, s), corner - bounds.first)
        };
        let first = quarter(patch)?;
        let second = quarter(first)?;
        Patch::merge(&[quarter(second)?, second, first, patch], s)
    }
}
