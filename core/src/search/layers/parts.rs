//! Sets of the outputs' parts, as words of bits.

use alloc::vec::Vec;

/// A bit for each part of each key's output. Each key begins a new word.
pub(super) type Parts = [u64];

pub(super) fn count(parts: &Parts) -> u32 {
    parts.iter().map(|word| word.count_ones()).sum()
}

pub(super) fn intersection(a: &Parts, b: &Parts) -> Vec<u64> {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

pub(super) fn difference(a: &Parts, b: &Parts) -> Vec<u64> {
    a.iter().zip(b).map(|(a, b)| a & !b).collect()
}

pub(super) fn is_within(a: &Parts, b: &Parts) -> bool {
    a.iter().zip(b).all(|(a, b)| a & !b == 0)
}

pub(super) fn meet(a: &Parts, b: &Parts) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

/// A set as its words that are not empty.
pub(super) struct Sparse {
    pub(super) words: Vec<(usize, u64)>,
    pub(super) count: u32,
}

impl Sparse {
    pub(super) fn new(parts: &Parts) -> Self {
        let words = parts.iter().copied().enumerate().filter(|it| it.1 != 0).collect();
        Self { words, count: count(parts) }
    }

    /// How many of its parts are in `other` too.
    #[inline]
    pub(super) fn shared(&self, other: &Parts) -> u32 {
        self.words.iter().map(|&(at, word)| (word & other[at]).count_ones()).sum()
    }
}
