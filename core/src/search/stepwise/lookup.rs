//! Answers subgoals from the bank, on some of its keys.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::budget::{Budget, Stop};
use crate::grammar::{Sort, Want, Word, make_room, spread};
use crate::search::bank::{Bank, Entry, hash};

/// An index costs about as much as this many scans, so it is built once they have been paid for.
const SCANS_PER_INDEX: usize = 6;

/// The cheapest term for each behaviour on the focus.
#[derive(Default)]
struct Index {
    scans: usize,
    table: HashTable<[u32; 2]>,
    table_bytes: usize,
}

#[derive(Default)]
pub(in crate::search) struct Lookup {
    /// The keys that goals are about, as positions among the bank's rows.
    focus: Vec<usize>,
    /// How many of the cheapest terms of a sort are worth reading.
    reach: Entry,
    indexes: Vec<Index>,
    /// Scratch space for a behaviour on the focus.
    words: Vec<Word>,
}

impl Lookup {
    /// Turns to other keys, in ascending order, or to a bank that has changed.
    pub(super) fn turn_to(&mut self, bank: &Bank<'_>, focus: &[usize], reach: u64) {
        (self.focus, self.reach) = (focus.to_vec(), reach.try_into().unwrap_or(Entry::MAX));
        self.indexes.resize_with(bank.grammar.sorts.len(), Index::default);
        self.indexes.iter_mut().for_each(|index| index.scans = 0);
    }

    pub(super) fn focus(&self) -> &[usize] {
        &self.focus
    }

    #[inline]
    pub(super) fn meets(&self, values: &[Word], goal: &[Want]) -> bool {
        self.focus.iter().zip(goal).all(|(&key, want)| want.admits(values[key]))
    }

    /// The cheapest term that meets a goal. A goal that is not exact is put to the first `reach`.
    pub(super) fn find(
        &mut self,
        bank: &Bank<'_>,
        sort: Sort,
        goal: &[Want],
        reach: Entry,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Entry>, Stop> {
        self.words.clear();
        self.words.extend(goal.iter().map_while(|want| want.word()));
        if self.words.len() < goal.len() {
            return self.scan(bank, sort, goal, reach, budget);
        }
        budget.charge(2)?;
        if self.words.len() == bank.keys() {
            return Ok(bank.find(sort, &self.words));
        }
        let hash = hash(&self.words);
        self.indexes[sort].scans += 1;
        if self.indexes[sort].scans < SCANS_PER_INDEX {
            return self.scan(bank, sort, goal, self.reach, budget);
        }
        if self.indexes[sort].scans == SCANS_PER_INDEX {
            self.build(bank, sort, budget)?;
        }
        let same = |it: &[u32; 2]| it[1] == hash && self.meets(bank.values(sort, it[0]), goal);
        Ok(self.indexes[sort].table.find(spread(hash), same).map(|it| it[0]))
    }

    fn scan(
        &self,
        bank: &Bank<'_>,
        sort: Sort,
        goal: &[Want],
        reach: Entry,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Entry>, Stop> {
        let end = bank.len(sort).min(reach).min(self.reach);
        let telling = goal.iter().position(|&want| want != Want::ANY).unwrap_or(0);
        let (key, want) = (self.focus[telling], goal[telling]);
        let meets = |values: &[Word]| want.admits(values[key]) && self.meets(values, goal);
        let found = bank.behaviours(sort).take(end as usize).position(meets);
        budget.charge(2 + found.unwrap_or(end as usize) / 4)?;
        Ok(found.map(|entry| entry as Entry))
    }

    fn build(&mut self, bank: &Bank<'_>, sort: Sort, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (index, focus) = (&mut self.indexes[sort], &self.focus);
        index.table.clear();
        for (entry, values) in (0..self.reach).zip(bank.behaviours(sort)) {
            budget.charge(1)?;
            make_room(&mut index.table, &mut index.table_bytes, budget)?;
            self.words.clear();
            self.words.extend(focus.iter().map(|&key| values[key]));
            let hash = hash(&self.words);
            let same = |it: &[u32; 2]| {
                it[1] == hash
                    && focus.iter().all(|&key| bank.values(sort, it[0])[key] == values[key])
            };
            index.table.entry(spread(hash), same, |it| spread(it[1])).or_insert([entry, hash]);
        }
        Ok(())
    }
}
