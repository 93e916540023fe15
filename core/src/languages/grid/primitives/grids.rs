//! Parts of a grid, and grids put together.

use alloc::vec::Vec;

use super::super::value::{Grid, List, Parameter, Patch, Value, each, list};
use super::motion::normalize;
use super::objects::{foreground, tiles};
use super::painting::canvas;
use super::scaling::ratio;
use crate::languages::picture::{
    Bits, Color, Picture, Point, Rect, Region, Scratch, Turn, columns, span,
};

fn transposed<'a>(grid: Grid<'a>, s: &Scratch<'a>) -> Option<Grid<'a>> {
    Grid::new(grid.turn(Turn::DIAGONAL, s))
}

/// `b` moved by `offset` beside `a`, if the two make a grid.
fn joined<'a>(a: Grid<'a>, b: Grid<'a>, offset: Point, s: &Scratch<'a>) -> Option<Grid<'a>> {
    Grid::frame_of(offset + b.shape())?;
    Grid::new(Picture::merge([*a, b.shift(offset, s)], s))
}

/// The grid with only the rows, and the columns, that pass a test of a row of a grid.
fn sifted<'a>(
    grid: Grid<'a>,
    s: &Scratch<'a>,
    keeps: impl Fn(Grid<'a>, i32) -> bool,
) -> Option<Grid<'a>> {
    let kept = |grid: Grid<'a>| Vec::from_iter(grid.frame.rows().filter(|&row| keeps(grid, row)));
    crossings(grid, &kept(grid), &kept(transposed(grid, s)?), s)
}

fn crossings<'a>(
    grid: Grid<'a>,
    rows: &[i32],
    columns: &[i32],
    s: &Scratch<'a>,
) -> Option<Grid<'a>> {
    Grid::tabulate(Point::new(rows.len() as i32, columns.len() as i32), s, |at| {
        grid.color_at(Point::new(rows[at.row as usize], columns[at.column as usize]))
    })
}

fn colors_in_row(grid: Grid<'_>, row: i32) -> impl Iterator<Item = Color> {
    grid.planes().iter().filter(move |plane| plane.1.row(row) != 0).map(|plane| plane.0)
}

fn split<'a>(grid: Grid<'a>, counts: Point, s: &Scratch<'a>) -> Option<List<'a>> {
    let parts = each::<Patch<'a>>(tiles(s, grid, ratio(grid.shape(), counts)?)?, s)?;
    Some(list(parts.iter().filter_map(|&part| normalize(s, part)), s))
}

primitives! { s;
    /// The part of this shape that begins at `start`. It must lie within the grid.
    fn crop(grid: Grid<'a>, start: Point, shape: Point) -> Grid<'a> { grid.part(start, shape, s)? }
    /// The part of the grid within the bounds of these cells.
    fn subgrid(cells: Region<'a>, grid: Grid<'a>) -> Grid<'a> {
        let bounds = Region::rect(cells.bounds()?, s).clip(grid.frame, s).bounds()?;
        crop(s, grid, bounds.first, bounds.shape())?
    }
    /// The object alone, on a ground of this colour that is just large enough.
    fn asgrid(object: Picture<'a>, color: Color) -> Grid<'a> {
        let bounds = object.region().bounds()?;
        canvas(s, color, bounds.shape())?.painted(object.shift(-bounds.first, s), s)
    }
    /// The part of this shape at one side or corner, or with `origin` in the middle.
    fn slice(grid: Grid<'a>, side: Point, shape: Point) -> Grid<'a> {
        let (slack, halves) = (grid.shape() - shape, side.signum() + Point::new(1, 1));
        let start = Point::new(slack.row * halves.row / 2, slack.column * halves.column / 2);
        crop(s, grid, start, shape)?
    }
    /// The upper half. The middle row of an odd number is in neither half.
    fn tophalf(grid: Grid<'a>) -> Grid<'a> {
        slice(s, grid, Point::UP, Point { row: grid.shape().row / 2, ..grid.shape() })?
    }
    /// The lower half.
    fn bottomhalf(grid: Grid<'a>) -> Grid<'a> {
        slice(s, grid, Point::DOWN, Point { row: grid.shape().row / 2, ..grid.shape() })?
    }
    /// The left half.
    fn lefthalf(grid: Grid<'a>) -> Grid<'a> {
        slice(s, grid, Point::LEFT, Point { column: grid.shape().column / 2, ..grid.shape() })?
    }
    /// The right half.
    fn righthalf(grid: Grid<'a>) -> Grid<'a> {
        slice(s, grid, Point::RIGHT, Point { column: grid.shape().column / 2, ..grid.shape() })?
    }
    /// The grids that come of cutting it into this many equal parts, from left to right. For parts
    /// with lines between them, see `panels`.
    fn hsplit(grid: Grid<'a>, parts: i32) -> List<'a> {
        split(grid, Point::new(1, parts), s)?
    }
    /// The same, from top to bottom.
    fn vsplit(grid: Grid<'a>, parts: i32) -> List<'a> {
        split(grid, Point::new(parts, 1), s)?
    }
    /// Without its outermost cells.
    fn trim(grid: Grid<'a>) -> Grid<'a> {
        slice(s, grid, Point::ORIGIN, grid.frame.grown(-1).shape())?
    }
    /// With a border of one colour around it.
    fn pad(grid: Grid<'a>, color: Color) -> Grid<'a> {
        canvas(s, color, grid.frame.grown(1).shape())?.painted(grid.shift(Point::new(1, 1), s), s)
    }
    /// Without the rows and columns that have one colour throughout.
    fn compress(grid: Grid<'a>) -> Grid<'a> {
        sifted(grid, s, |grid, row| colors_in_row(grid, row).count() > 1)?
    }
    /// Without the rows and columns that are all background.
    fn squeeze(grid: Grid<'a>) -> Grid<'a> {
        let ground = grid.background()?;
        sifted(grid, s, |grid, row| colors_in_row(grid, row).any(|it| it != ground))?
    }
    /// Only the rows and columns in which there is one of these cells.
    fn select(cells: Region<'a>, grid: Grid<'a>) -> Grid<'a> {
        let cells = cells.clip(grid.frame, s);
        let rows = Vec::from_iter(cells.rows().filter(|&row| cells.row(row) != 0));
        crossings(grid, &rows, &Vec::from_iter(columns(cells.shadow())), s)?
    }
    /// Without each row and column that repeats the one before it.
    fn dedupe(grid: Grid<'a>) -> Grid<'a> {
        let is_new = |cells: Region<'a>, row| cells.row(row) != cells.row(row - 1);
        sifted(grid, s, |grid, row| grid.planes().iter().any(|plane| is_new(plane.1, row)))?
    }

    /// `b` to the right of `a`.
    fn hconcat(a: Grid<'a>, b: Grid<'a>) -> Grid<'a> {
        let offset = Point::new(0, a.shape().column);
        joined(a, b, Some(offset).filter(|_| a.shape().row == b.shape().row)?, s)?
    }
    /// `b` below `a`.
    fn vconcat(a: Grid<'a>, b: Grid<'a>) -> Grid<'a> {
        let offset = Point::new(a.shape().row, 0);
        joined(a, b, Some(offset).filter(|_| a.shape().column == b.shape().column)?, s)?
    }
    /// The objects side by side, each as a grid on black: in a row if they lie more beside than
    /// above one another, and otherwise in a column. Their sides must match.
    fn lineup(objects: List<'a>) -> Grid<'a> {
        let objects = &*each::<Picture<'a>>(objects, s)?;
        let corner = |it: &Picture<'a>| Some(Region::cell(it.region().bounds()?.first, s));
        let corners = s.collect(objects.iter().filter_map(corner));
        let spread = Region::merge(corners.iter().copied(), s).bounds()?.shape();
        let join = if spread.column > spread.row { hconcat } else { vconcat };
        let mut grids = objects.iter().map(|&object| asgrid(s, object, 0));
        let first = grids.next()??;
        grids.try_fold(first, |whole, next| join(s, whole, next?))?
    }
    /// The objects, each moved to the origin and laid over those before it. Black is clear, and so
    /// is the background of a full rectangle of several colours.
    fn overlay(objects: List<'a>) -> Patch<'a> {
        let layer = |&it: &Picture<'a>| {
            let is_panel = it.region().as_rect().is_some() && it.planes().len() > 1;
            let shown = if is_panel { foreground(s, it)? } else { it }.without(0, s);
            Some(Patch::Object(shown.shift(-it.region().bounds()?.first, s)))
        };
        Patch::merge(s.collect(each(objects, s)?.iter().filter_map(layer)), s)
    }
    /// One column, with the commonest colour of each object in turn.
    fn swatches(objects: List<'a>) -> Grid<'a> {
        let objects = each::<Picture<'a>>(objects, s)?;
        let shape = Point::new(objects.len() as i32, 1);
        Grid::tabulate(shape, s, |at| objects[at.row as usize].most_color())?
    }
    /// One cell for each object, in its commonest colour, laid out as the objects are.
    fn layout(objects: List<'a>) -> Grid<'a> {
        let objects = &*each::<Picture<'a>>(objects, s)?;
        let bounds = &*s.collect(objects.iter().filter_map(|it| it.region().bounds()));
        // A band begins where some object does that shares no line with those before it.
        let bands = |lines: fn(Rect) -> core::ops::Range<i32>| {
            let spans = bounds.iter().map(|&it| lines(it));
            let inner = spans.clone().fold(0, |bits, it| bits | span(it.start + 1..it.end));
            spans.fold(0, |bits, it| bits | span(it.start..it.start + 1)) & !inner
        };
        let (down, across) = (bands(Rect::rows), bands(Rect::columns));
        let band = |starts: Bits, line| columns(starts).filter(|&it| it <= line).count() as i32 - 1;
        let dot = |(object, it): (&Picture<'a>, &Rect)| {
            let place = Point::new(band(down, it.first.row), band(across, it.first.column));
            Some((object.most_color()?, Region::cell(place, s)))
        };
        asgrid(s, Picture::layered(s.collect(objects.iter().zip(bounds).filter_map(dot)), s), 0)?
    }
    /// The first `count` cells of a grid of this shape, in reading order.
    fn tally(count: i32, shape: Point) -> Region<'a> {
        let row = |row: i32| span(0..(count - row * shape.column).min(shape.column));
        Region::build(Grid::frame_of(shape)?.rows(), s, row)
    }
}
