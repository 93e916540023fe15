//! Larger and smaller copies.

use super::super::value::{Grid, Number, Parameter, Patch, Value};
use super::painting::canvas;
use crate::languages::picture::{Picture, Point, Rect, Region, Scratch, columns, span};

/// How many times `part` goes into `whole`, down and across, if it does exactly.
pub(super) fn ratio(whole: Point, part: Point) -> Option<Point> {
    let times = |whole: i32, part: i32| (part > 0 && whole % part == 0).then(|| whole / part);
    Some(Point::new(times(whole.row, part.row)?, times(whole.column, part.column)?))
}

fn product(a: Point, b: Point) -> Point {
    Point::new(a.row * b.row, a.column * b.column)
}

/// With each cell a block of shape `by`, which is positive. The origin stays.
pub(super) fn magnified<'a>(cells: Region<'a>, by: Point, s: &Scratch<'a>) -> Region<'a> {
    if by == Point::new(1, 1) {
        return cells;
    }
    let block = |bits, column: i32| bits | span(column * by.column..(column + 1) * by.column);
    let wide = Region::build(cells.rows(), s, |row| columns(cells.row(row)).fold(0, block));
    s.charge(cells.len() as usize);
    let rows = cells.rows().start * by.row..cells.rows().end * by.row;
    Region::build(rows, s, |row| wide.row(row.div_euclid(by.row)))
}

primitives! { s;
    /// With each cell a block of this size. Its upper left corner stays.
    fn upscale(patch: Patch<'a>, factor: Number) -> Patch<'a> {
        let (bounds, by) = (patch.region().bounds()?, factor.vector());
        Grid::frame_of(product(bounds.shape(), by))?;
        patch.map(s, |it| magnified(it.shift(-bounds.first, s), by, s).shift(bounds.first, s))
    }
    /// With each cell this many times as wide.
    fn hupscale(patch: Patch<'a>, factor: i32) -> Patch<'a> {
        upscale(s, patch, Number::Vector(Point::new(1, factor)))?
    }
    /// With each cell this many times as high.
    fn vupscale(patch: Patch<'a>, factor: i32) -> Patch<'a> {
        upscale(s, patch, Number::Vector(Point::new(factor, 1)))?
    }
    /// The first cell of each block of this size.
    fn downscale(grid: Grid<'a>, factor: Number) -> Grid<'a> {
        let (by, last) = (Grid::frame_of(factor.vector())?.shape(), grid.frame.last);
        let shape = Point::new(last.row / by.row + 1, last.column / by.column + 1);
        Grid::tabulate(shape, s, |at| grid.color_at(product(at, by)))?
    }
    /// Scaled up to this shape, by whole factors.
    fn stretch(patch: Patch<'a>, shape: Point) -> Patch<'a> {
        upscale(s, patch, Number::Vector(ratio(shape, patch.region().bounds()?.shape())?))?
    }
    /// Scaled down to this shape. Each cell has the commonest colour of its part of the grid; if
    /// `boldly`, the background counts only where there is nothing else.
    fn shrink(grid: Grid<'a>, shape: Point, boldly: bool) -> Grid<'a> {
        let (whole, ground) = (grid.shape(), grid.background()?);
        let shown = if boldly { grid.without(ground, s) } else { *grid };
        let start = |at: Point| {
            Point::new(at.row * whole.row / shape.row, at.column * whole.column / shape.column)
        };
        let shape = Some(shape).filter(|it| it.row <= whole.row && it.column <= whole.column)?;
        Grid::tabulate(shape, s, |at| {
            let part = Rect::sized(start(at), start(at + Point::new(1, 1)) - start(at));
            Some(shown.map(s, |it| it.clip(part, s)).most_color().unwrap_or(ground))
        })?
    }
    /// A grid of `count` tiles down and across, which are `tile` at these cells and else black.
    fn mosaic(cells: Region<'a>, count: Point, tile: Grid<'a>) -> Grid<'a> {
        let blank = canvas(s, 0, product(count, tile.shape()))?;
        let places = magnified(cells.clip(Grid::frame_of(count)?, s), tile.shape(), s);
        let tiled: Picture<'a> = *super::patterns::tile(s, tile, blank.shape())?;
        blank.painted(tiled.within(places, s), s)
    }
}
