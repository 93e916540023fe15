//! Values on a few rows, in records of one size: no operator makes a list longer than its input.

use alloc::vec::Vec;

use super::operator::Operator;
use crate::budget::{Budget, Stop};

/// In place of a length, where a statement does not apply.
const UNDEFINED: i32 = -1;

/// An operator, and the records of its first and last arguments.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub(super) operator: Operator,
    pub(super) arguments: [usize; 2],
}

pub(super) struct Shelf {
    /// For each row, where its length and items start in a record; then the size of a record.
    starts: Vec<usize>,
    stride: usize,
    words: Vec<i32>,
    bound: i32,
}

impl Shelf {
    /// A shelf for rows whose lists have at most so many items.
    pub(super) fn new(longest: impl Iterator<Item = usize>, bound: i32) -> Self {
        let mut starts = alloc::vec![0];
        longest.for_each(|items| starts.push(starts[starts.len() - 1] + 1 + items.max(1)));
        Self { stride: starts[starts.len() - 1], starts, words: Vec::new(), bound }
    }

    pub(super) fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn longest(&self, row: usize) -> usize {
        self.starts[row + 1] - self.starts[row] - 1
    }

    /// The size of a record, by which work on it is charged.
    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(super) fn make_room(&mut self, records: usize, budget: &mut Budget) -> Result<(), Stop> {
        if let Some(more @ 1..) = (records * self.stride).checked_sub(self.words.len()) {
            budget.reserve(&mut self.words, more)?;
            self.words.resize(records * self.stride, 0);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(&self, record: usize, row: usize) -> Option<&[i32]> {
        value_at(&self.words, record * self.stride + self.starts[row])
    }

    pub(super) fn set(&mut self, record: usize, row: usize, items: Option<&[i32]>) {
        let slot = &mut self.words[record * self.stride + self.starts[row]..];
        slot[0] = items.map_or(UNDEFINED, |items| items.len() as i32);
        let items = items.unwrap_or_default();
        slot[1..=items.len()].copy_from_slice(items);
    }

    /// Runs a statement on one row, into a record that comes after those of its arguments.
    #[inline]
    pub(super) fn run(
        &mut self,
        statement: Statement,
        record: usize,
        row: usize,
    ) -> Option<&[i32]> {
        let at = |record| record * self.stride + self.starts[row];
        let (earlier, slot) = self.words.split_at_mut(at(record));
        let (length, items) = slot.split_first_mut()?;
        *length = UNDEFINED;
        let [first, last] = statement.arguments;
        let arguments = [value_at(earlier, at(first))?, value_at(earlier, at(last))?];
        let len = statement.operator.apply(arguments, self.bound, items)?;
        *length = len as i32;
        Some(&items[..len])
    }
}

#[inline(always)]
fn value_at(words: &[i32], at: usize) -> Option<&[i32]> {
    Some(&words[at + 1..][..usize::try_from(words[at]).ok()?])
}
