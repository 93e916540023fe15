//! How a value compares with the examples: cell by cell where there is one, and in kind elsewhere.

use bumpalo::Bump;

use super::super::value::{Grid, Parameter, Value};
use super::Solver;
use super::store::Id;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Critic, Mosaic, Word};
use crate::languages::picture::{Bits, MARGIN, Picture, Point, Region, Scratch};

/// Sets a bit for each cell of a grid of this shape that `row` gives, in reading order.
fn flatten(shape: Point, words: &mut [u64], row: impl Fn(i32) -> Bits) {
    let columns = Bits::MAX >> (Bits::BITS as i32 - shape.column);
    for at in 0..shape.row {
        let (mut bits, start) = (row(at) >> MARGIN & columns, (at * shape.column) as usize);
        let (mut word, mut offset) = (start / 64, start % 64);
        while bits != 0 {
            words[word] |= (bits as u64) << offset;
            (bits, word, offset) = (bits >> (64 - offset), word + 1, 0);
        }
    }
}

fn agreeing(a: Picture<'_>, b: Picture<'_>, row: i32) -> Bits {
    a.planes()
        .iter()
        .fold(0, |bits, &(color, cells)| bits | cells.row(row) & b.plane(color).row(row))
}

impl Solver {
    fn grid<'a>(&self, id: Id, s: &Scratch<'a>) -> Option<Grid<'a>> {
        Grid::of(self.evaluator.store.value(id, s)?)
    }

    /// Below a half for grids of one shape, by the share of cells in which they differ.
    pub(super) fn share_wrong(&self, value: Id, output: Id) -> f32 {
        let bump = Bump::new();
        let s = &Scratch::new(&bump);
        let Some((a, b)) = self.grid(value, s).zip(self.grid(output, s)) else { return 1.0 };
        let right: u32 = b.frame.rows().map(|row| agreeing(*a, *b, row).count_ones()).sum();
        let wrong = 1.0 - right as f32 / a.region().len().max(b.region().len()) as f32;
        (wrong + f32::from(u8::from(a.frame != b.frame))) / 2.0
    }
}

impl Mosaic for Solver {
    fn parts(&self, output: Word) -> usize {
        let bump = Bump::new();
        self.grid(Id::of(output), &Scratch::new(&bump)).map_or(0, |it| it.region().len() as usize)
    }

    fn compare(
        &mut self,
        value: Word,
        output: Word,
        has: &mut [u64],
        agrees: &mut [u64],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        self.evaluator.with_scratch(budget, |store, s, _| {
            let output = store.value(Id::of(output), s).and_then(Grid::of);
            let Some((value, output)) = store.value(Id::of(value), s).zip(output) else {
                return Ok(false);
            };
            let (shape, cells) = (output.shape(), Region::of(value).unwrap_or(output.region()));
            s.charge(4 * shape.row as usize);
            flatten(shape, has, |row| cells.row(row));
            match value {
                Value::Picture(it) => flatten(shape, agrees, |row| agreeing(it, *output, row)),
                // A colour is everywhere.
                Value::Integer(color) => {
                    flatten(shape, agrees, |it| output.plane(color as u8).row(it))
                }
                _ => {}
            }
            Ok(cells == output.region())
        })
    }

    fn is_void(&self, value: Word) -> bool {
        self.evaluator.store.is_void(Id::of(value))
    }
}

impl Critic for Solver {
    fn oddity(&mut self, row: usize, value: Word, budget: &mut Budget<'_>) -> Result<Cost, Stop> {
        let (input, habits) = (self.scenes[row].input, &self.habits);
        self.evaluator.with_scratch(budget, |store, s, _| {
            let grid = |id| Some(Grid::of(store.value(id, s)?)?.picture);
            Ok(grid(input).map_or(0, |input| habits.oddity(input, grid(Id::of(value)), s)))
        })
    }
}
