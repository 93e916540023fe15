//! Changing the colours of a grid or an object.

use super::super::value::{Function, Grid, List, Parameter, Patch, Value, each};
use crate::languages::picture::{Color, Picture, Point, Region, Scratch, Turn};

fn recolored<'a>(
    object: Picture<'a>,
    s: &Scratch<'a>,
    change: impl Fn(Color) -> Color,
) -> Picture<'a> {
    Picture::layered(s.collect(object.planes().iter().map(|it| (change(it.0), it.1))), s)
}

primitives! { s;
    /// A grid of one colour.
    fn canvas(color: Color, shape: Point) -> Grid<'a> {
        let frame = Grid::frame_of(shape)?;
        Grid { picture: Picture::plain(color, Region::rect(frame, s), s), frame }
    }
    /// The cells, all in one colour.
    fn recolor(color: Color, cells: Region<'a>) -> Picture<'a> { Picture::plain(color, cells, s) }
    /// With one colour in place of another.
    fn replace(object: Picture<'a>, old: Color, new: Color) -> Picture<'a> {
        recolored(object, s, |it| if it == old { new } else { it })
    }
    /// With two colours exchanged.
    fn switch(object: Picture<'a>, a: Color, b: Color) -> Picture<'a> {
        recolored(object, s, |it| if it == a { b } else if it == b { a } else { it })
    }
    /// The grid with the object painted over it. Cells outside the grid are left out.
    fn paint(grid: Grid<'a>, object: Picture<'a>) -> Grid<'a> { grid.painted(object, s) }
    /// The grid with these cells in one colour.
    fn fill(grid: Grid<'a>, color: Color, cells: Region<'a>) -> Grid<'a> {
        paint(s, grid, recolor(s, color, cells)?)?
    }
    /// As `paint`, but only over the background.
    fn underpaint(grid: Grid<'a>, object: Picture<'a>) -> Grid<'a> {
        paint(s, grid, object.within(grid.ground(), s))?
    }
    /// As `fill`, but only over the background.
    fn underfill(grid: Grid<'a>, color: Color, cells: Region<'a>) -> Grid<'a> {
        underpaint(s, grid, recolor(s, color, cells)?)?
    }
    /// The grid with these cells in the colour of its background.
    fn cover(grid: Grid<'a>, cells: Region<'a>) -> Grid<'a> {
        fill(s, grid, grid.background()?, cells)?
    }
    /// The grid with an object of it moved by a vector.
    fn r#move(grid: Grid<'a>, object: Picture<'a>, by: Point) -> Grid<'a> {
        paint(s, cover(s, grid, object.region())?, object.shift(by, s))?
    }
    /// An object that rubs the objects out with the colour `ground`, and has the function's value
    /// for each in their place.
    fn redraw(objects: List<'a>, function: Function<'a>, ground: Color) -> Patch<'a> {
        let cells = Region::merge(each(objects, s)?.iter().copied(), s);
        let drawn = Patch::merge(each(function.0, s)?, s);
        Patch::merge(&[Patch::Object(Picture::plain(ground, cells, s)), drawn], s)
    }
    /// With each colour replaced by the one that lies a step from it in the object `key`, where
    /// there is one.
    fn recode(object: Picture<'a>, key: Picture<'a>, step: Point) -> Picture<'a> {
        let partner = |color| key.without(color, s).within(key.plane(color).shift(step, s), s);
        recolored(object, s, |color| partner(color).most_color().unwrap_or(color))
    }
    /// With each row, or for a vertical direction each column, all in its commonest colour.
    fn prevailing(object: Picture<'a>, direction: Point) -> Picture<'a> {
        let turn = if direction.column == 0 { Turn::DIAGONAL } else { Turn::NONE };
        let object = object.turn(turn, s);
        let winner = |row| {
            let planes = object.planes().iter().rev();
            planes.max_by_key(|plane| plane.1.row(row).count_ones()).map(|plane| plane.0)
        };
        let (cells, rows) = (object.region(), object.region().rows());
        let winners = s.collect(rows.clone().map(winner));
        let won = |color| Region::build(rows.clone(), s, |row| {
            if winners[(row - rows.start) as usize] == Some(color) { cells.row(row) } else { 0 }
        });
        Picture::of_planes(object.planes().iter().map(|it| (it.0, won(it.0))), s).turn(turn, s)
    }
    /// The colours in which two grids agree, and `fallback` elsewhere.
    fn cellwise(a: Grid<'a>, b: Grid<'a>, fallback: Color) -> Grid<'a> {
        let agreed = a.planes().iter().map(|&(it, cells)| (it, cells.intersection(b.plane(it), s)));
        paint(s, canvas(s, fallback, a.shape())?, Picture::of_planes(agreed, s))?
    }
}
