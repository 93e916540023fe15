//! A bounded sample of the rows, taken in one pass.
//!
//! A uniform draw shows what is typical but misses the rare kinds of row, which are where programs
//! part. So the first row of each shape is kept too, and the sample takes from both.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::error::Error;
use crate::grammar::{Cell, Cells, Kind, Row};
use crate::learn::Shape;
use crate::map::{Map, Set};
use crate::order::Ordered;
use crate::space::Record;

/// Rows in a sample, besides those with an example.
const SIZE: usize = 32;
/// How many of them go to shapes that the draw missed.
const FOR_SHAPES: usize = SIZE / 2;
const MAX_SHAPES: usize = 128;
/// Longer rows are drawn sparingly, to bound the memory.
const BULKY_BYTES: usize = 16 << 10;

/// Rows that are drawn apart, so that a flood of one sort cannot crowd out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Ordinary,
    Bulky,
    /// Every input is blank.
    Blank,
    /// An input is an error.
    Damaged,
}

impl Sort {
    const ALL: [Self; 4] = [Self::Ordinary, Self::Bulky, Self::Blank, Self::Damaged];

    #[inline]
    fn and_shape<'a>(cells: impl Iterator<Item = Cell<'a>>) -> (Self, Shape) {
        let (mut shape, mut bytes, mut blank, mut damaged) = (Shape::default(), 0, true, false);
        for cell in cells {
            shape = shape.and(cell);
            bytes += cell.text.len();
            blank &= cell.kind == Kind::Blank;
            damaged |= cell.kind == Kind::Error;
        }
        let sort = match bytes {
            BULKY_BYTES.. => Self::Bulky,
            _ if blank => Self::Blank,
            _ if damaged => Self::Damaged,
            _ => Self::Ordinary,
        };
        (sort, shape)
    }

    /// More are drawn than a sample holds, since some will be repeats or examples.
    fn capacity(self) -> usize {
        if self == Self::Bulky { SIZE / 4 } else { 2 * SIZE }
    }
}

#[derive(Clone, Debug)]
struct Drawn {
    /// The rows with the lowest tickets are kept.
    ticket: u64,
    shape: Shape,
    record: Record,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    seen: u64,
    /// For each sort, in the order of their tickets.
    draws: [Vec<Drawn>; 4],
    /// The first ordinary row of each shape, and how many have that shape.
    shapes: Map<Shape, (Drawn, u64)>,
}

impl Sample {
    #[inline]
    pub(super) fn add(&mut self, row: Row<'_>) -> Result<(), Error> {
        let (sort, shape) = Sort::and_shape(row.cells());
        let ticket = fastrand::Rng::with_seed(self.seen).u64(..);
        self.seen += 1;
        let mut record = None;
        let draw = &mut self.draws[sort as usize];
        if draw.get(sort.capacity() - 1).is_none_or(|last| ticket < last.ticket) {
            let drawn = Drawn { ticket, shape, record: record.insert(Record::of(row)?).clone() };
            draw.truncate(sort.capacity() - 1);
            draw.insert(draw.partition_point(|other| other.ticket < ticket), drawn);
        }
        if let Some((_, count)) = self.shapes.get_mut(&shape) {
            *count += 1;
        } else if sort == Sort::Ordinary && self.shapes.len() < MAX_SHAPES {
            let record = record.map_or_else(|| Record::of(row), Ok)?;
            self.shapes.insert(shape, (Drawn { ticket, shape, record }, 1));
        }
        Ok(())
    }

    pub(super) fn any(&self) -> Option<&Record> {
        self.draws.iter().flatten().next().map(|drawn| &drawn.record)
    }

    /// The cells of some ordinary rows, drawn evenly.
    pub(super) fn typical(&self) -> impl ExactSizeIterator<Item = &Cells> {
        self.draws[Sort::Ordinary as usize].iter().map(|drawn| &*drawn.record.cells)
    }

    /// The rows that should join `given`, which is in the order of its ids.
    pub(super) fn pick(&self, given: &[Record]) -> Vec<Record> {
        let (sorts, shapes): (Vec<_>, Vec<_>) =
            given.iter().map(|record| Sort::and_shape(record.cells.iter())).unzip();
        // Blank and damaged rows say nothing about a rule, unless an example or a kept row is one.
        let wanted =
            |sort: &Sort| matches!(sort, Sort::Ordinary | Sort::Bulky) || sorts.contains(sort);
        let is_new = |it: &&Drawn| given.binary_search_by_key(&it.record.id, |row| row.id).is_err();
        let draws = Sort::ALL.into_iter().filter(wanted).map(|sort| &self.draws[sort as usize]);
        let (mut picked, repeats) = distinct_and_repeats(draws.flatten().filter(is_new).collect());
        let spare = picked.split_off(picked.len().min(SIZE - FOR_SHAPES));

        let is_shown = |shape| shapes.contains(&shape) || picked.iter().any(|it| it.shape == shape);
        let mut missed: Vec<_> = self.shapes.values().filter(|it| !is_shown(it.0.shape)).collect();
        missed.order_by_key(|(first, count)| (Reverse(*count), first.ticket));
        let missed = missed.into_iter().map(|(first, _)| first).filter(is_new);
        for next in missed.chain(spare).chain(repeats) {
            if picked.len() < SIZE && picked.iter().all(|it| it.ticket != next.ticket) {
                picked.push(next);
            }
        }
        picked.into_iter().map(|drawn| drawn.record.clone()).collect()
    }
}

/// Both in the order of the tickets.
fn distinct_and_repeats(mut drawn: Vec<&Drawn>) -> (Vec<&Drawn>, Vec<&Drawn>) {
    drawn.order_by_key(|drawn| drawn.ticket);
    let mut seen = Set::new();
    drawn.into_iter().partition(|drawn| seen.insert(drawn.record.key()))
}
