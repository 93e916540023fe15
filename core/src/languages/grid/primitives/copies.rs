//! Finding a pattern in a grid, and putting copies of it there.

use alloc::vec::Vec;

use super::super::value::{Grid, List, Parameter, Patch, Value, list};
use super::measures::center;
use super::patterns::tile;
use super::scaling::magnified;
use crate::languages::picture::{MAX_SIDE, Picture, Point, Region, Scratch, Touch, Turn};

/// The offsets by which `part` can be moved to agree with `grid`.
fn offsets<'a>(grid: Picture<'a>, part: Picture<'a>, s: &Scratch<'a>) -> &'a [Point] {
    let Some((&(color, shape), others)) = part.planes().split_first() else { return &[] };
    let agrees = |&by: &Point| {
        others.iter().all(|&(color, cells)| cells.shift(by, s).is_within(grid.plane(color)))
    };
    let places = grid.plane(color).places(shape, s).take_while(|_| !s.is_spent());
    s.collect(places.filter(agrees))
}

fn repeated<'a>(patch: Patch<'a>, offsets: &[Point], s: &Scratch<'a>) -> Patch<'a> {
    patch.map(s, |cells| {
        let copies = offsets.iter().map(|&by| cells.shift(by, s));
        Region::merge(s.collect(copies).iter().copied(), s)
    })
}

primitives! { s;
    /// The places at which the bounds of the object begin, wherever the grid has it.
    fn occurrences(grid: Picture<'a>, object: Picture<'a>) -> List<'a> {
        let corner = object.region().bounds()?.first;
        list(offsets(grid, object, s).iter().map(|&by| corner + by), s)
    }
    /// The cells of all those occurrences.
    fn matches(grid: Picture<'a>, object: Picture<'a>) -> Region<'a> {
        repeated(Patch::Cells(object.region()), offsets(grid, object, s), s).region()
    }
    /// A copy of the pattern centred on each cell of `at`. A pattern without colours takes that
    /// of the cell.
    fn stamp(pattern: Patch<'a>, at: Patch<'a>) -> Patch<'a> {
        let middle = center(s, pattern.region())?;
        let copies = |cells: Region<'a>| {
            repeated(pattern, s.collect(cells.points().map(|point| point - middle)), s)
        };
        match pattern {
            Patch::Cells(_) => at.map(s, |cells| copies(cells).region()),
            Patch::Object(_) => copies(at.region()),
        }
    }
    /// A copy of the pattern wherever else the grid has that part of it, with no cell of the same
    /// colour joined on and nothing else in the way. If `freely`, copies may be turned, mirrored,
    /// and up to four times as large.
    fn graft(pattern: Picture<'a>, part: Region<'a>, grid: Grid<'a>, freely: bool) -> Patch<'a> {
        let (ground, bounds, mut copies) = (grid.ground(), pattern.region().bounds()?, Vec::new());
        let mut unclaimed = grid.map(s, |it| it.difference(pattern.region(), s));
        let (scales, turns) = if freely { (1..=4, 0..8) } else { (1..=1, 0..1) };
        let poses = scales.rev().flat_map(|scale| turns.clone().map(move |turn| (scale, turn)));
        for (scale, turn) in poses {
            let pose = |it: Picture<'a>| {
                let turned = it.turn_in(Turn::numbered(turn), bounds, s).shift(-bounds.first, s);
                turned.map(s, |cells| magnified(cells, Point::new(scale, scale), s))
            };
            let key = pose(pattern.within(part, s));
            for &by in offsets(unclaimed, key, s).iter().take_while(|_| !s.is_spent()) {
                let (copy, key) = (pose(pattern).shift(by, s), key.shift(by, s));
                let room = |color| unclaimed.plane(color).union(ground, s);
                let fits = |&(color, cells): &(_, Region<'a>)| {
                    cells.intersection(grid.region(), s).is_within(room(color))
                };
                let is_whole = |&(color, cells): &(_, Region<'a>)| {
                    let own = unclaimed.plane(color).flood(cells, Touch::Sides, s);
                    own.meets(cells) && own.is_within(copy.region())
                };
                if copy.planes().iter().all(fits) && key.planes().iter().all(is_whole) {
                    unclaimed = unclaimed.map(s, |it| it.difference(key.region(), s));
                    copies.push(Patch::Object(copy));
                }
            }
        }
        Patch::merge(&copies, s)
    }
    /// The cells that it passes over as it moves by a vector, a step at a time, less its own.
    fn sweep(patch: Patch<'a>, by: Point) -> Patch<'a> {
        let steps = by.row.abs().max(by.column.abs());
        let at = |step: i32| Point::new(by.row * step / steps, by.column * step / steps);
        let swept = repeated(patch, s.collect((1..=steps.min(MAX_SIDE)).map(at)), s);
        swept.map(s, |it| it.difference(patch.region(), s))
    }
    /// `count` copies of the patch, each a step further than the last.
    fn repeat(patch: Patch<'a>, step: Point, count: i32) -> Patch<'a> {
        repeated(patch, s.collect((1..=count.min(MAX_SIDE)).map(|times| step * times)), s)
    }
    /// The pattern, repeated over these cells from the upper left corner of their bounds.
    fn wallpaper(pattern: Grid<'a>, cells: Region<'a>) -> Picture<'a> {
        let bounds = cells.bounds()?;
        tile(s, pattern, bounds.shape())?.shift(bounds.first, s).within(cells, s)
    }
}
