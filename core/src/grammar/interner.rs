//! Words for values that do not fit in one: equal byte strings get equal words.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Word;
use crate::budget::{Budget, Stop};
pub(crate) use crate::map::spread;

/// Words count up from 0 in the order of first sight, whatever the hashes are.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    bytes: Vec<u8>,
    /// The start and end of each value in `bytes`.
    spans: Vec<[u32; 2]>,
    /// Each word with its hash, so that growing the table reads no value.
    index: HashTable<[u32; 2]>,
    index_bytes: usize,
    hasher: DefaultHashBuilder,
}

/// A table that has just doubled has 16 slots of 9 bytes for every 7 entries.
const BYTES_PER_ENTRY: usize = 21;

/// Makes room for one more pair of an id and its hash in a table that was `charged` for so far.
#[inline]
pub(crate) fn make_room(
    index: &mut HashTable<[u32; 2]>,
    charged: &mut usize,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    if index.len() < index.capacity() {
        return Ok(());
    }
    // By slots and not by the size of the allocation, which differs between platforms.
    let bytes = BYTES_PER_ENTRY * (index.len() + 8);
    // The old table is held until the new one is filled.
    budget.transient(|budget| budget.charge_bytes(bytes))?;
    budget.charge_growth(charged, bytes)?;
    index.try_reserve(index.len().max(8), |&[_, hash]| spread(hash)).map_err(|_| Stop::Bytes)
}

impl Interner {
    #[inline]
    pub(crate) fn get(&self, word: Word) -> &[u8] {
        let [start, end] = self.spans[word as usize];
        &self.bytes[start as usize..end as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn intern(&mut self, value: &[u8], budget: &mut Budget<'_>) -> Result<Word, Stop> {
        let hash = self.hasher.hash_one(value) as u32;
        let same = |known: &[u32; 2]| known[1] == hash && self.get(known[0].into()) == value;
        match self.index.find(spread(hash), same) {
            Some(&[word, _]) => Ok(word.into()),
            None => self.insert(value, hash, budget),
        }
    }

    fn insert(&mut self, value: &[u8], hash: u32, budget: &mut Budget<'_>) -> Result<Word, Stop> {
        let (word, start) = (self.spans.len() as u32, self.bytes.len());
        let end = u32::try_from(start + value.len()).map_err(|_| Stop::Bytes)?;
        make_room(&mut self.index, &mut self.index_bytes, budget)?;
        budget.reserve(&mut self.bytes, value.len())?;
        budget.push(&mut self.spans, [start as u32, end])?;
        self.bytes.extend_from_slice(value);
        self.index.insert_unique(spread(hash), [word, hash], |&[_, hash]| spread(hash));
        Ok(word.into())
    }

    /// Forgets all but the first `len` values, and keeps the memory.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.spans.truncate(len);
        self.bytes.truncate(self.spans.last().map_or(0, |&[_, end]| end as usize));
        // Removing entries would leave tombstones, and where those fall depends on the hashes.
        let kept: Vec<_> = self.index.drain().filter(|&[word, _]| (word as usize) < len).collect();
        for entry in kept {
            self.index.insert_unique(spread(entry[1]), entry, |&[_, hash]| spread(hash));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;

    #[test]
    fn equal_values_share_a_word_until_they_are_forgotten() {
        let (mut interner, mut budget) =
            (Interner::default(), Budget::new(Limits::default(), None));
        let words = ["a", "", "bc", "a"].map(|it| interner.intern(it.as_bytes(), &mut budget));
        assert_eq!(words, [0, 1, 2, 0].map(Ok));
        interner.truncate(1);
        let words = ["bc", "a"].map(|it| interner.intern(it.as_bytes(), &mut budget));
        assert_eq!((words, interner.get(1)), ([1, 0].map(Ok), &b"bc"[..]));
    }
}
