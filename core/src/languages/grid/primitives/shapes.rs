//! Cells that derive from other cells. A patch with colours gives one with colours.

use arrayvec::ArrayVec;

use super::super::value::{Directions, Grid, List, MAX_DIRECTIONS, Parameter, Patch, Value, list};
use super::lists::contained;
use crate::languages::picture::{Bits, Picture, Point, Rect, Region, Scratch, Touch, moved};

fn outline<'a>(rect: Rect, s: &Scratch<'a>) -> Region<'a> {
    Region::rect(rect, s).difference(Region::rect(rect.grown(-1), s), s)
}

/// The cells that `cells` gives for any of the directions.
fn in_each<'a>(
    directions: &[Point],
    s: &Scratch<'a>,
    cells: impl Fn(Point) -> Region<'a>,
) -> Region<'a> {
    Region::merge(s.slice(directions.len(), |at| cells(directions[at])).iter().copied(), s)
}

/// The items or cells of `a` that are in `b` or, if not `inside`, those that are not.
fn side<'a>(a: Value<'a>, b: Value<'a>, inside: bool, s: &Scratch<'a>) -> Option<Value<'a>> {
    if let Some((a, b)) = List::of(a).zip(List::of(b)) {
        let items = a.iter().copied().filter(|&it| contained(s, it, b) == Some(inside));
        return Some(list(items, s).into());
    }
    let b = Region::of(b)?;
    let part = |it: Region<'a>| if inside { it.intersection(b, s) } else { it.difference(b, s) };
    Some(match Patch::of(a)? {
        Patch::Cells(cells) => part(cells).into(),
        Patch::Object(object) => object.map(s, part).into(),
    })
}

primitives! { s;
    /// The cells of both patches, with `b` on top; or the items of both lists.
    fn combine(a: Value<'a>, b: Value<'a>) -> Value<'a> {
        match List::of(a).zip(List::of(b)) {
            Some((a, b)) => list(a.iter().chain(b).copied(), s).into(),
            None => Patch::merge(&[Patch::of(a)?, Patch::of(b)?], s).into(),
        }
    }
    /// The cells of `a` where `b` has one too; or the same for two lists.
    fn intersection(a: Value<'a>, b: Value<'a>) -> Value<'a> { side(a, b, true, s)? }
    /// The cells of `a` where `b` has none; or the same for two lists.
    fn difference(a: Value<'a>, b: Value<'a>) -> Value<'a> { side(a, b, false, s)? }

    /// The one cell at this place.
    fn cell(place: Point) -> Region<'a> { Region::cell(place, s) }
    /// The cells from `a` to `b`, which are in one row, column or diagonal.
    fn connect(a: Point, b: Point) -> Region<'a> {
        let way = b - a;
        let (step, length) = (way.signum(), way.row.abs().max(way.column.abs()));
        let points = (0..=length).map(|times| a + step * times);
        let points = (step * length == way).then_some(points)?;
        s.charge(length as usize);
        Region::of_points(a.row.min(b.row)..a.row.max(b.row) + 1, points, s)
    }
    /// Every cell within its bounds.
    fn backdrop(cells: Region<'a>) -> Region<'a> {
        cells.bounds().map_or(cells, |bounds| Region::rect(bounds, s))
    }
    /// The cells within its bounds that it lacks.
    fn delta(cells: Region<'a>) -> Region<'a> { backdrop(s, cells)?.difference(cells, s) }
    /// The outline of its bounds.
    fn r#box(cells: Region<'a>) -> Region<'a> { cells.bounds().map_or(cells, |it| outline(it, s)) }
    /// The outline one cell further in.
    fn inbox(cells: Region<'a>) -> Region<'a> {
        cells.bounds().map_or(cells, |it| outline(it.grown(-1), s))
    }
    /// The outline one cell further out.
    fn outbox(cells: Region<'a>) -> Region<'a> {
        cells.bounds().map_or(cells, |it| outline(it.grown(1), s))
    }
    /// Every cell within its bounds, once they are `by` cells further out on every side.
    fn grown(cells: Region<'a>, by: i32) -> Region<'a> {
        cells.bounds().map_or(cells, |it| Region::rect(it.grown(by), s))
    }
    /// The four corners of its bounds.
    fn corners(cells: Region<'a>) -> Region<'a> {
        let Some(Rect { first, last }) = cells.bounds() else { return Some(cells) };
        let others = [Point::new(first.row, last.column), Point::new(last.row, first.column)];
        Region::of_points(cells.rows(), [first, last].into_iter().chain(others), s)
    }
    /// The one, two or four cells in the middle of its bounds.
    fn middle(cells: Region<'a>) -> Region<'a> {
        let Some(Point { row, column }) = cells.bounds().map(Rect::double_center) else {
            return Some(cells);
        };
        let last = Point::new((row + 1) >> 1, (column + 1) >> 1);
        Region::rect(Rect { first: Point::new(row >> 1, column >> 1), last }, s)
    }
    /// Its cells that lie furthest in a direction.
    fn tip(cells: Region<'a>, direction: Point) -> Region<'a> {
        let depth = |it: Point| it.row * direction.row + it.column * direction.column;
        let most = cells.points().map(depth).max();
        s.charge(cells.len() as usize);
        Region::of_points(cells.rows(), cells.points().filter(|&it| Some(depth(it)) == most), s)
    }
    /// Its cells whose offset from its upper left corner, weighted by `across`, is a multiple of
    /// `period`: every so many rows, columns or diagonals.
    fn stripes(cells: Region<'a>, across: Point, period: i32) -> Region<'a> {
        let corner = cells.bounds().filter(|_| period > 0)?.first;
        s.charge(cells.len() as usize);
        let is_on = |it: Point| (it.row * across.row + it.column * across.column) % period == 0;
        Region::of_points(cells.rows(), cells.points().filter(|&it| is_on(it - corner)), s)
    }
    /// The whole rows of the grid in which it has a cell.
    fn hfrontier(patch: Patch<'a>, grid: Grid<'a>) -> Patch<'a> {
        let across = |it: Region<'a>, row| Bits::from(it.row(row) != 0) * grid.region().row(row);
        patch.map(s, |it| Region::build(it.rows(), s, |row| across(it, row)))
    }
    /// The whole columns.
    fn vfrontier(patch: Patch<'a>, grid: Grid<'a>) -> Patch<'a> {
        let across = grid.region().shadow();
        let down = |shadow: Bits| Region::build(grid.frame.rows(), s, |_| shadow & across);
        patch.map(s, |it| down(it.shadow()))
    }
    /// The cells that it shuts off from the outside.
    fn holes(cells: Region<'a>) -> Region<'a> { cells.holes(s) }
    /// The cells of `within` that a path in it joins to one of `seeds`, or to a cell beside one.
    fn flood(seeds: Region<'a>, within: Region<'a>) -> Region<'a> {
        within.flood(seeds.stepped(Touch::Sides.steps(), s).union(seeds, s), Touch::Sides, s)
    }
    /// The largest full rectangle in it that is at least two cells high and wide.
    fn largestrect(cells: Region<'a>) -> Region<'a> { Region::rect(cells.largest_rect(2, s)?, s) }
    /// Its cells that are in some full rectangle of this shape.
    /// In an object, each colour counts on its own.
    fn blocks(patch: Patch<'a>, shape: Point) -> Patch<'a> {
        Grid::frame_of(shape)?;
        let axes = [(Point::DOWN, shape.row), (Point::RIGHT, shape.column)];
        let steps = || axes.into_iter().flat_map(|(step, side)| (1..side).map(move |_| step));
        patch.map(s, |cells| {
            let corners = steps().fold(cells, |it, step| it.intersection(it.shift(-step, s), s));
            steps().fold(corners, |it, step| it.union(it.shift(step, s), s))
        })
    }

    /// The cells one step from it in any of the directions, less its own.
    fn neighbors(patch: Patch<'a>, directions: Directions) -> Patch<'a> {
        patch.map(s, |it| it.stepped(&directions, s).difference(patch.region(), s))
    }
    /// Its cells that have a cell of it one step away in every one of the directions.
    /// In an object, each colour counts on its own.
    fn interior(patch: Patch<'a>, directions: Directions) -> Patch<'a> {
        let narrow = |cells: Region<'a>| {
            directions.iter().fold(cells, |it, &step| it.intersection(cells.shift(-step, s), s))
        };
        patch.map(s, narrow)
    }
    /// The cells, its own or not, that have at least `count` of its cells one step away.
    /// In an object, each colour counts on its own.
    fn crowded(patch: Patch<'a>, directions: Directions, count: i32) -> Patch<'a> {
        let count = usize::try_from(count).ok().filter(|it| (1..=directions.len()).contains(it))?;
        patch.map(s, |cells| {
            s.charge(cells.bits().len() * directions.len() * count);
            Region::build(cells.stepped(&directions, s).rows(), s, |row| {
                let mut at_least: ArrayVec<Bits, MAX_DIRECTIONS> = (0..count).map(|_| 0).collect();
                for step in &directions {
                    let there = moved(cells.row(row - step.row), step.column);
                    at_least.iter_mut().fold(Bits::MAX, |fewer, it| {
                        core::mem::replace(it, *it | fewer & there)
                    });
                }
                at_least[count - 1]
            })
        })
    }
    /// The cells that repeating a step reaches from it, for as long as they are in `within`. With
    /// a step longer than one cell, that is a row of copies. Its own cells are not added.
    fn shoot(patch: Patch<'a>, steps: Directions, within: Region<'a>) -> Patch<'a> {
        patch.map(s, |cells| in_each(&steps, s, |step| cells.trail(step, within, s)))
    }
    /// The cells of `within` that have a cell of `from` behind them and one of `to` ahead, in one
    /// of the directions, with only cells of `within` between.
    fn bridge(from: Patch<'a>, to: Region<'a>, steps: Directions, within: Region<'a>) -> Patch<'a> {
        from.map(s, |cells| in_each(&steps, s, |step| {
            cells.trail(step, within, s).intersection(to.trail(-step, within, s), s)
        }))
    }
    /// The `bridge` from its cells of each colour to the others of that colour.
    fn between(patch: Patch<'a>, steps: Directions, within: Region<'a>) -> Patch<'a> {
        let link = |it| bridge(s, Patch::Cells(it), it, steps.clone(), within);
        patch.map(s, |cells| link(cells).map_or(Region::EMPTY, Patch::region))
    }
    /// The cells of `within`, each in the colour that reaches it first as the object spreads there
    /// by these steps. A cell that two colours reach at once is left out.
    fn seep(object: Picture<'a>, steps: Directions, within: Region<'a>) -> Picture<'a> {
        let (mut open, fronts) = (within.difference(object.region(), s), object.planes());
        let fronts = s.slice(fronts.len(), |at| (fronts[at].0, fronts[at].1, Region::EMPTY));
        while fronts.iter().any(|front| !front.1.is_empty()) && !s.is_spent() {
            let (mut once, mut twice) = (Region::EMPTY, Region::EMPTY);
            for (_, front, _) in fronts.iter_mut().filter(|front| !front.1.is_empty()) {
                *front = front.stepped(&steps, s).intersection(open, s);
                twice = twice.union(once.intersection(*front, s), s);
                once = once.union(*front, s);
            }
            for (_, front, won) in fronts.iter_mut() {
                *won = won.union(front.difference(twice, s), s);
            }
            open = open.difference(once, s);
        }
        Picture::of_planes(fronts.iter().map(|&(color, _, won)| (color, won)), s)
    }
}
