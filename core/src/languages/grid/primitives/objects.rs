//! The ways to read a grid as objects, and to pick among them.

use super::super::value::{Function, Grid, List, Parameter, Patch, Value, each, list};
use super::{lists, measures, motion};
use crate::languages::picture::{Color, Picture, Point, Rect, Region, Scratch, Touch, span};

/// The rows and columns of a grid that lie wholly in `plane`.
fn full_lines<'a>(plane: Region<'a>, frame: Rect, s: &Scratch<'a>) -> Region<'a> {
    let across = span(frame.columns());
    let down = frame.rows().fold(across, |common, row| common & plane.row(row));
    Region::build(frame.rows(), s, |row| if plane.row(row) == across { across } else { down })
}

primitives! { s;
    /// The cells of one colour.
    fn ofcolor(object: Picture<'a>, color: Color) -> Region<'a> { object.plane(color) }
    /// The object without the cells of one colour.
    fn without(object: Picture<'a>, color: Color) -> Picture<'a> { object.without(color, s) }
    /// All but its background.
    fn foreground(object: Picture<'a>) -> Picture<'a> { object.without(object.background()?, s) }
    /// The cells, without their colours.
    fn toindices(cells: Region<'a>) -> Region<'a> { cells }
    /// Every cell of a grid.
    fn asindices(grid: Grid<'a>) -> Region<'a> { grid.region() }
    /// The cells, with the colours that the grid has there.
    fn toobject(cells: Region<'a>, grid: Picture<'a>) -> Picture<'a> { grid.within(cells, s) }

    /// The connected parts of a grid, in reading order: of one colour each if `univalued`, joined
    /// across corners too if `diagonal`, and leaving out the background if `without_bg`.
    fn objects(grid: Picture<'a>, univalued: bool, diagonal: bool, without_bg: bool) -> List<'a> {
        let picture = if without_bg { foreground(s, grid)? } else { grid };
        let touch = if diagonal { Touch::SidesAndCorners } else { Touch::Sides };
        if univalued {
            list(picture.plain_parts(touch, s), s)
        } else {
            list(picture.parts(touch, s), s)
        }

    }
    /// One object for each colour.
    fn partition(object: Picture<'a>) -> List<'a> {
        list(object.planes().iter().map(|&(color, region)| Picture::plain(color, region, s)), s)
    }
    /// One object for each colour but the background.
    fn fgpartition(object: Picture<'a>) -> List<'a> { partition(s, foreground(s, object)?)? }
    /// One patch for each cell.
    fn singles(patch: Patch<'a>) -> List<'a> {
        let cells = patch.region().points().map(|point| Region::cell(point, s));
        list(cells.map(|cell| patch.map(s, |plane| plane.intersection(cell, s))), s)
    }
    /// Each row and column of a grid that has one colour throughout, as one object.
    fn frontiers(grid: Grid<'a>) -> Picture<'a> {
        grid.map(s, |plane| full_lines(plane, grid.frame, s))
    }
    /// The rectangles into which full lines of one colour divide a grid, where they lie. Of several
    /// such colours it takes the one with fewest cells off its lines.
    fn panels(grid: Grid<'a>) -> List<'a> {
        let strays = |plane: &&(Color, Region<'a>)| grid.plane(plane.0).len() - plane.1.len();
        let rooms = |plane: &(Color, Region<'a>)| grid.region().difference(plane.1, s);
        let divides = |plane: &&(Color, Region<'a>)| rooms(plane).as_rect().is_none();
        let lines = frontiers(s, grid)?.planes().iter().filter(divides).min_by_key(strays)?;
        list(rooms(lines).parts(Touch::Sides, s).map(|part| grid.within(part, s)), s)
    }
    /// The rectangles of this shape that tile a grid exactly, where they lie.
    fn tiles(grid: Grid<'a>, shape: Point) -> List<'a> {
        let counts = super::scaling::ratio(grid.shape(), shape)?;
        let corners = (0..counts.row).flat_map(|row| {
            (0..counts.column).map(move |at| Point::new(row * shape.row, at * shape.column))
        });
        list(corners.map(|at| grid.map(s, |plane| plane.clip(Rect::sized(at, shape), s))), s)
    }

    /// The objects whose commonest colour is this.
    fn colorfilter(objects: List<'a>, color: Color) -> List<'a> {
        let objects = each::<Picture<'a>>(objects, s)?.iter().copied();
        list(objects.filter(|it| it.most_color() == Some(color)), s)
    }
    /// The patches that have this many cells.
    fn sizefilter(patches: List<'a>, size: i32) -> List<'a> {
        let patches = each::<Patch<'a>>(patches, s)?.iter().copied();
        list(patches.filter(|it| it.region().len() == size), s)
    }
    /// The `count` patches that have most cells, from the largest.
    fn largest(patches: List<'a>, count: i32) -> List<'a> {
        let sizes = list(each::<Region<'a>>(patches, s)?.iter().map(|it| -it.len()), s);
        &lists::order(s, patches, Function(sizes))?[..patches.len().min(count.try_into().ok()?)]
    }
    /// The first of the patches nearest to these cells, of those that do not overlap them.
    fn closest(patches: List<'a>, cells: Region<'a>) -> Patch<'a> {
        let apart = each::<Patch<'a>>(patches, s)?.iter().filter(|it| !it.region().meets(cells));
        let apart = list(apart.copied(), s);
        let distance = |&it: &Value<'a>| measures::manhattan(s, Region::of(it)?, cells);
        let distances = list(apart.iter().map(|it| distance(it).unwrap_or(i32::MAX)), s);
        Patch::of(lists::argmin(s, apart, Function(distances))?)?
    }
    /// The nearest of the patches that lie in a direction from these cells.
    fn facing(patches: List<'a>, cells: Region<'a>, direction: Point) -> Patch<'a> {
        let patches = &*each::<Patch<'a>>(patches, s)?;
        let all = Region::merge(patches.iter().map(|it| it.region()).chain([cells]), s);
        let ahead = cells.trail(direction, Region::rect(all.bounds()?, s), s);
        closest(s, list(patches.iter().copied().filter(|it| it.region().meets(ahead)), s), cells)?
    }
    /// The first of the patches that has the shape of these cells, and lies elsewhere.
    fn twin(patches: List<'a>, cells: Region<'a>) -> Patch<'a> {
        let outline = |it| Some(motion::normalize(s, Patch::Cells(it))?.region());
        let wanted = outline(cells);
        let is_twin = |it: &&Patch<'a>| it.region() != cells && outline(it.region()) == wanted;
        *each::<Patch<'a>>(patches, s)?.iter().find(is_twin)?
    }
}
