//! Terms with their value on each of a few rows, kept once per behaviour.
//!
//! The bank knows nothing of the outputs. Its first rows are the *keys*, by which a subgoal is
//! looked up; on the others it only keeps apart a few rivals that agree on the keys.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Grammar, RuleId, Sort, Tree, Word, make_room, spread};

/// The most keys, so that a set of them fits in a word.
pub(crate) const MAX_KEYS: usize = 64;

/// How many terms to keep that differ on none of the keys.
const RIVALS: usize = 6;

/// A term of one sort, numbered in the order of arrival.
pub(crate) type Entry = u32;

#[derive(Clone, Copy)]
struct Node {
    rule: RuleId,
    cost: Cost,
    first_child: u32,
}

/// The terms of one sort.
#[derive(Default)]
struct Shelf {
    nodes: Vec<Node>,
    children: Vec<Entry>,
    /// A word for each row, term after term.
    words: Vec<Word>,
    /// Each entry with the hash of its keys.
    index: HashTable<[u32; 2]>,
    index_bytes: usize,
}

pub(crate) struct Bank<'a> {
    pub(crate) grammar: &'a Grammar,
    rows: Vec<usize>,
    keys: usize,
    shelves: Vec<Shelf>,
}

/// Two independent chains of multiplications, which a processor runs side by side.
#[inline]
pub(super) fn hash(words: &[Word]) -> u32 {
    let mix = |state: u64, word: Word| {
        let product = u128::from(state ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, rest) = words.as_chunks::<2>();
    let start = [0x243F_6A88_85A3_08D3, rest.first().map_or(1, |&word| mix(1, word))];
    let [a, b] = pairs.iter().fold(start, |[a, b], pair| [mix(a, pair[0]), mix(b, pair[1])]);
    mix(a, b.rotate_left(32)) as u32
}

impl<'a> Bank<'a> {
    /// A bank on no rows, to be [`reset`](Self::reset) before use.
    pub(crate) fn new(grammar: &'a Grammar) -> Self {
        let shelves = grammar.sorts.iter().map(|_| Shelf::default()).collect();
        Self { grammar, rows: Vec::new(), keys: 0, shelves }
    }

    /// Empties the bank and moves it to other rows of the task. It keeps its memory.
    pub(crate) fn reset(&mut self, keys: &[usize], others: &[usize]) {
        (self.rows, self.keys) = ([keys, others].concat(), keys.len());
        for shelf in &mut self.shelves {
            shelf.nodes.clear();
            shelf.children.clear();
            shelf.words.clear();
            shelf.index.clear();
        }
    }

    /// The rows of the task that it holds values for, keys first.
    pub(crate) fn rows(&self) -> &[usize] {
        &self.rows
    }

    pub(crate) fn keys(&self) -> usize {
        self.keys
    }

    pub(crate) fn len(&self, sort: Sort) -> Entry {
        self.shelves[sort].nodes.len() as Entry
    }

    /// A term's value on each of the rows.
    #[inline]
    pub(crate) fn values(&self, sort: Sort, entry: Entry) -> &[Word] {
        &self.shelves[sort].words[entry as usize * self.rows.len()..][..self.rows.len()]
    }

    /// The values of every term of a sort, in order.
    pub(crate) fn behaviours(&self, sort: Sort) -> impl Iterator<Item = &[Word]> {
        self.shelves[sort].words.chunks_exact(self.rows.len())
    }

    /// The cost at which a term was made. Later entries cost no less.
    #[inline]
    pub(crate) fn cost(&self, sort: Sort, entry: Entry) -> Cost {
        self.shelves[sort].nodes[entry as usize].cost
    }

    /// A term's top rule, and the sort and entry of each argument.
    pub(crate) fn node(
        &self,
        sort: Sort,
        entry: Entry,
    ) -> (RuleId, impl DoubleEndedIterator<Item = (Sort, Entry)>) {
        let shelf = &self.shelves[sort];
        let Node { rule, first_child, .. } = shelf.nodes[entry as usize];
        let sorts = self.grammar.rule(rule).arguments.iter().copied();
        (rule, sorts.zip(shelf.children[first_child as usize..].iter().copied()))
    }

    pub(crate) fn tree(&self, sort: Sort, entry: Entry) -> Tree {
        let (mut tree, mut pending) = (Tree::new(), alloc::vec![(sort, entry)]);
        while let Some((sort, entry)) = pending.pop() {
            let (rule, children) = self.node(sort, entry);
            tree.push(rule);
            pending.extend(children.rev());
        }
        tree
    }

    /// The cheapest term with these values on the keys.
    #[inline]
    pub(crate) fn find(&self, sort: Sort, keys: &[Word]) -> Option<Entry> {
        self.matching(sort, keys, hash(keys)).min()
    }

    #[inline]
    fn matching(&self, sort: Sort, keys: &[Word], hash: u32) -> impl Iterator<Item = Entry> {
        let similar = self.shelves[sort].index.iter_hash(spread(hash));
        let same = move |&[entry, known]: &[u32; 2]| {
            (known == hash && self.values(sort, entry)[..keys.len()] == *keys).then_some(entry)
        };
        similar.filter_map(same)
    }

    /// Adds a term unless its behaviour is known, and says whether it did.
    #[inline]
    pub(crate) fn add(
        &mut self,
        rule: RuleId,
        children: &[Entry],
        cost: Cost,
        values: &[Word],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let (sort, (keys, others)) = (self.grammar.rule(rule).sort, values.split_at(self.keys));
        let hash = hash(keys);
        let settles = |(count, rival): (usize, Entry)| {
            count + 1 == RIVALS || self.values(sort, rival)[keys.len()..].iter().eq(others)
        };
        if self.matching(sort, keys, hash).enumerate().any(settles) {
            return Ok(false);
        }
        let shelf = &mut self.shelves[sort];
        let entry = shelf.nodes.len() as Entry;
        let first_child = u32::try_from(shelf.children.len()).map_err(|_| Stop::Bytes)?;
        make_room(&mut shelf.index, &mut shelf.index_bytes, budget)?;
        budget.reserve(&mut shelf.words, values.len())?;
        budget.reserve(&mut shelf.children, children.len())?;
        budget.push(&mut shelf.nodes, Node { rule, cost, first_child })?;
        shelf.words.extend_from_slice(values);
        shelf.children.extend_from_slice(children);
        shelf.index.insert_unique(spread(hash), [entry, hash], |&[_, hash]| spread(hash));
        Ok(true)
    }
}
