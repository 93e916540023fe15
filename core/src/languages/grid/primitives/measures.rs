//! Sizes, places and colours of patches, and how two lie to each other.

use super::super::value::{Grid, List, Parameter, Value, list};
use crate::languages::picture::{
    Color, MARGIN, Picture, Point, Region, Scratch, Touch, columns, span,
};

primitives! { s;
    /// How many cells a patch has, or how many items a list has.
    fn size(of: Value<'a>) -> i32 {
        List::of(of).map(|items| items.len() as i32).or_else(|| Some(Region::of(of)?.len()))?
    }
    /// Its height and width.
    fn shape(cells: Region<'a>) -> Point { cells.bounds()?.shape() }
    /// How many rows it spans.
    fn height(cells: Region<'a>) -> i32 { shape(s, cells)?.row }
    /// How many columns it spans.
    fn width(cells: Region<'a>) -> i32 { shape(s, cells)?.column }
    /// Whether it is higher than wide.
    fn portrait(cells: Region<'a>) -> bool { height(s, cells)? > width(s, cells)? }
    /// Whether it is a full rectangle.
    fn solid(cells: Region<'a>) -> bool { cells.as_rect().is_some() }
    /// Whether it is a full square.
    fn square(cells: Region<'a>) -> bool { solid(s, cells)? && height(s, cells) == width(s, cells) }
    /// Whether it is an unbroken part of one row.
    fn hline(cells: Region<'a>) -> bool { solid(s, cells)? && height(s, cells)? == 1 }
    /// Whether it is an unbroken part of one column.
    fn vline(cells: Region<'a>) -> bool { solid(s, cells)? && width(s, cells)? == 1 }

    /// The upper left corner of its bounds.
    fn ulcorner(cells: Region<'a>) -> Point { cells.bounds()?.first }
    /// The lower right corner.
    fn lrcorner(cells: Region<'a>) -> Point { cells.bounds()?.last }
    /// The upper right corner.
    fn urcorner(cells: Region<'a>) -> Point {
        Point::new(uppermost(s, cells)?, rightmost(s, cells)?)
    }
    /// The lower left corner.
    fn llcorner(cells: Region<'a>) -> Point {
        Point::new(lowermost(s, cells)?, leftmost(s, cells)?)
    }
    /// Its first row.
    fn uppermost(cells: Region<'a>) -> i32 { ulcorner(s, cells)?.row }
    /// Its last row.
    fn lowermost(cells: Region<'a>) -> i32 { lrcorner(s, cells)?.row }
    /// Its first column.
    fn leftmost(cells: Region<'a>) -> i32 { ulcorner(s, cells)?.column }
    /// Its last column.
    fn rightmost(cells: Region<'a>) -> i32 { lrcorner(s, cells)?.column }
    /// The middle of its bounds: on a side of even length, the later of the two.
    fn center(cells: Region<'a>) -> Point {
        let shape = shape(s, cells)?;
        ulcorner(s, cells)? + Point::new(shape.row / 2, shape.column / 2)
    }
    /// The direction from the middle of its bounds in which most of its cells lie.
    fn lean(cells: Region<'a>) -> Point {
        let middle = cells.bounds()?.double_center();
        s.charge(cells.len() as usize);
        let sum = cells.points().fold(Point::ORIGIN, |sum, point| sum + point * 2 - middle);
        sum.signum()
    }

    /// The colour of an object that has just one.
    fn color(object: Picture<'a>) -> Color {
        object.most_color().filter(|_| object.planes().len() == 1)?
    }
    /// The lowest of the colours with most cells.
    fn mostcolor(object: Picture<'a>) -> Color { object.most_color()? }
    /// The lowest of the colours with fewest cells.
    fn leastcolor(object: Picture<'a>) -> Color {
        object.planes().iter().min_by_key(|plane| plane.1.len())?.0
    }
    /// Black if that reaches the edge, and otherwise the commonest colour.
    fn background(object: Picture<'a>) -> Color { object.background()? }
    /// Its colours, from the lowest.
    fn palette(object: Picture<'a>) -> List<'a> { list(object.planes().iter().map(|it| it.0), s) }
    /// How many colours it has.
    fn numcolors(object: Picture<'a>) -> i32 { object.planes().len() as i32 }
    /// How many of its cells have this colour.
    fn colorcount(object: Picture<'a>, color: Color) -> i32 { object.plane(color).len() }
    /// The colour at one place.
    fn index(object: Picture<'a>, place: Point) -> Color { object.color_at(place)? }

    /// Whether it reaches the edge of the grid.
    fn bordering(cells: Region<'a>, grid: Grid<'a>) -> bool {
        !cells.is_within(Region::rect(grid.frame.grown(-1), s))
    }
    /// Whether the two share a cell.
    fn overlapping(a: Region<'a>, b: Region<'a>) -> bool { a.meets(b) }
    /// Whether a cell of `b` lies beside `a`, and outside it.
    fn adjacent(a: Region<'a>, b: Region<'a>) -> bool {
        a.stepped(Touch::Sides.steps(), s).difference(a, s).meets(b)
    }
    /// Whether the two have cells in one row.
    fn hmatching(a: Region<'a>, b: Region<'a>) -> bool {
        a.rows().any(|row| a.row(row) != 0 && b.row(row) != 0)
    }
    /// Whether the two have cells in one column.
    fn vmatching(a: Region<'a>, b: Region<'a>) -> bool { a.shadow() & b.shadow() != 0 }
    /// The fewest straight steps from a cell of one to a cell of the other.
    fn manhattan(a: Region<'a>, b: Region<'a>) -> i32 {
        let (a, b) = if a.bits().len() < b.bits().len() { (a, b) } else { (b, a) };
        let nearer = |least: Option<i32>, (point, row): (Point, i32)| {
            let down = (row - point.row).abs();
            if least.is_some_and(|least| least <= down) {
                return least;
            }
            s.charge(2);
            let (bits, leftwards) = (b.row(row), span(-MARGIN..point.column + 1));
            let left = (bits & leftwards).checked_ilog2().map(|it| it as i32 - MARGIN);
            let sides = left.into_iter().chain(columns(bits & !leftwards).next());
            sides.map(|column| down + (column - point.column).abs()).chain(least).min()
        };
        s.charge(a.len() as usize * b.bits().len() / 4);
        a.points().flat_map(|point| b.rows().map(move |row| (point, row))).fold(None, nearer)?
    }
    /// The direction in which `b` lies from `a`. A part is 0 where their spans overlap, unless both
    /// do; then it goes by their middles.
    fn position(a: Region<'a>, b: Region<'a>) -> Point {
        let (a, b) = (a.bounds()?, b.bounds()?);
        let (ahead, behind) = (b.first - a.last, a.first - b.last);
        let side = |ahead: i32, behind: i32| i32::from(ahead > 0) - i32::from(behind > 0);
        let apart = Point::new(side(ahead.row, behind.row), side(ahead.column, behind.column));
        let offset = b.double_center() - a.double_center();
        if apart == Point::ORIGIN { offset.signum() } else { apart }
    }
}
