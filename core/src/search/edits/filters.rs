//! Finds filters that pass some items and stop others, from a bank of tests whose rows are items.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Logic, Piece};
use crate::map::Set;
use crate::order::Ordered;

/// The most tests that one `and` joins.
const MAX_TESTS: usize = 3;

/// How many filters are kept that pass every wanted item, and differ on other rows.
const RIVALS: usize = 4;

/// A bit for each item.
pub(super) type Items = Vec<u64>;

pub(super) fn count(items: &[u64]) -> u32 {
    items.iter().map(|word| word.count_ones()).sum()
}

fn shared(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}

fn both(a: &[u64], b: &[u64]) -> Items {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

pub(super) struct Filter {
    /// Its tree is empty if it passes everything.
    pub(super) piece: Piece,
    pub(super) passed: Items,
}

/// Tests of the bank that must all hold.
#[derive(Clone, Default)]
struct Conjunction {
    tests: ArrayVec<u32, MAX_TESTS>,
    cost: Cost,
    /// How many of the wanted items pass it, and how many of the barred.
    wanted: u32,
    barred: u32,
}

pub(super) struct Filters {
    logic: Logic,
    every: Items,
    /// Cheapest first, and no two pass the same items.
    tests: Vec<Piece>,
    /// The items that pass each test, one test after another.
    passed: Vec<u64>,
}

impl Filters {
    /// A bank of these tests and their negations.
    pub(super) fn new(
        logic: Logic,
        mut tests: Vec<(Piece, Items)>,
        items: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let word = |at: usize| !u64::MAX.unbounded_shl((items - 64 * at).min(64) as u32);
        let every: Items = (0..items.div_ceil(64)).map(word).collect();
        budget.charge(tests.len() * (24 + every.len()))?;
        budget.charge_bytes(tests.len() * (128 + 24 * every.len()))?;
        tests.retain(|(_, passed)| *passed != every && count(passed) > 0);
        for at in 0..tests.len() {
            let (test, passed) = &tests[at];
            let stopped = every.iter().zip(passed).map(|(every, passed)| every ^ passed).collect();
            tests.push((logic.not.of([test]), stopped));
        }
        tests.order_by_key(|(test, _)| test.cost);
        let (mut seen, mut kept, mut passed) = (Set::new(), Vec::new(), Vec::new());
        for (test, items) in &mut tests {
            if seen.insert(&items[..]) {
                kept.push(core::mem::take(test));
                passed.extend_from_slice(items);
            }
        }
        Ok(Self { logic, every, tests: kept, passed })
    }

    pub(super) fn everything(&self) -> Filter {
        Filter { piece: Piece::default(), passed: self.every.clone() }
    }

    /// Filters that stop every barred item and cost at most `ceiling`: for each number of wanted
    /// items that can pass, the cheapest, and rivals for all of them.
    pub(super) fn between(
        &self,
        [wanted, barred]: [&[u64]; 2],
        ceiling: Cost,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Filter>, Stop> {
        let found = self.conjunctions([wanted, barred], ceiling, width, budget)?;
        let mut filters: Vec<_> = found.iter().map(|it| self.filter(it)).collect();
        // What the widest single test leaves may be just another case.
        let single = found.iter().rev().find(|it| it.tests.len() == 1);
        if let Some(single) = single.filter(|it| it.wanted < count(wanted)) {
            let first = self.filter(single);
            let rest: Items = wanted.iter().zip(&first.passed).map(|(a, b)| a & !b).collect();
            let cost = first.piece.cost + self.logic.or.cost;
            let others =
                self.conjunctions([&rest, barred], ceiling.saturating_sub(cost), 1, budget)?;
            let second = others.iter().find(|it| it.wanted == count(&rest));
            filters.extend(second.map(|it| self.filter(it)).map(|second| Filter {
                piece: self.logic.or.of([&first.piece, &second.piece]),
                passed: first.passed.iter().zip(&second.passed).map(|(a, b)| a | b).collect(),
            }));
        }
        Ok(filters)
    }

    /// A beam search that adds a test at a time. It gives the cheapest first.
    fn conjunctions(
        &self,
        [wanted, barred]: [&[u64]; 2],
        mut ceiling: Cost,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Conjunction>, Stop> {
        let whole = Conjunction { wanted: count(wanted), barred: count(barred), ..<_>::default() };
        let promise = |it: &Conjunction| {
            let share = |part: u32, whole: u32| part as f32 / whole as f32;
            let (kept, left) = (share(it.wanted, whole.wanted), share(it.barred, whole.barred));
            kept - 0.4 * libm::sqrtf(left) - 0.008 * it.cost as f32
        };
        let (mut beam, mut found) = (alloc::vec![(0.0, whole.clone())], Vec::<Conjunction>::new());
        let and = self.logic.and.cost;
        for _ in 0..MAX_TESTS {
            let mut next = Vec::<(f32, Conjunction)>::new();
            for (_, stem) in &beam {
                let passed = self.filter_items(stem);
                let (wanted, barred) = (both(wanted, &passed), both(barred, &passed));
                let base = stem.cost + if stem.tests.is_empty() { 0 } else { and };
                let mut tried = 0;
                for (test, passed) in self.passed.chunks_exact(self.every.len()).enumerate() {
                    let cost = base + self.tests[test].cost;
                    if cost > ceiling {
                        break;
                    }
                    tried += 1;
                    let wanted = shared(&wanted, passed);
                    if 5 * wanted < whole.wanted {
                        continue;
                    }
                    let barred = shared(&barred, passed);
                    if barred == stem.barred {
                        continue;
                    }
                    let mut grown = Conjunction { tests: stem.tests.clone(), cost, wanted, barred };
                    grown.tests.push(test as u32);
                    if barred > 0 {
                        let promise = promise(&grown);
                        let at = next.partition_point(|known| known.0 >= promise);
                        let is_alike =
                            |it: &Conjunction| (it.wanted, it.barred) == (wanted, barred);
                        if at < width && !next[..at].iter().any(|known| is_alike(&known.1)) {
                            next.insert(at, (promise, grown));
                            next.truncate(width);
                        }
                    } else if wanted == whole.wanted {
                        ceiling = ceiling.min(cost + super::RIVAL_MARGIN);
                        found.push(grown);
                    } else if !found.iter().any(|it| it.wanted >= wanted && it.cost <= cost) {
                        found.push(grown);
                    }
                }
                budget.charge(16 + tried * (4 + wanted.len()) / 4)?;
                budget.count_programs(tried)?;
            }
            beam = next;
        }
        found.order_by_key(|it| (it.cost, u32::MAX - it.wanted));
        let (mut most, mut rivals) = (0, Vec::new());
        found.retain(|it| {
            if it.wanted < whole.wanted {
                let is_wider = it.wanted > most;
                most = most.max(it.wanted);
                return is_wider;
            }
            let passed = self.filter_items(it);
            let is_rival = it.cost <= ceiling && rivals.len() < RIVALS && !rivals.contains(&passed);
            rivals.extend(is_rival.then_some(passed));
            most = it.wanted;
            is_rival
        });
        Ok(found)
    }

    fn filter_items(&self, conjunction: &Conjunction) -> Items {
        let passed = |test: u32| &self.passed[test as usize * self.every.len()..];
        conjunction.tests.iter().fold(self.every.clone(), |items, &test| both(&items, passed(test)))
    }

    fn filter(&self, conjunction: &Conjunction) -> Filter {
        let tests = conjunction.tests.iter().map(|&test| &self.tests[test as usize]);
        let piece = tests.fold(Piece::default(), |all, test| self.logic.and.of([&all, test]));
        Filter { piece, passed: self.filter_items(conjunction) }
    }
}
