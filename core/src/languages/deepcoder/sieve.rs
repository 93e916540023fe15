//! The operators run backwards, into a sieve for the argument of a program's last statement.
//!
//! Each way to end a program wants certain lengths of that argument, and certain values of its
//! first few items. The sieve holds a bit for each way under each length and value that it admits,
//! so a few loads test a list against every way at once, before the list is even computed.

use super::operator::{Join, Map, Operator, cut};
use super::value::Type;

/// How many items are looked at.
const DEPTH: usize = 4;

/// A set of integers, modulo 64.
type Residues = u64;
const ANY: Residues = Residues::MAX;

/// A set of ways to end a program.
pub(super) type Ways = u64;

#[inline]
fn only(item: i64) -> Residues {
    1 << (item & 63)
}

fn between(least: i64, most: i64) -> Residues {
    match most - least {
        ..0 => 0,
        63.. => ANY,
        more => (ANY >> (63 - more)).rotate_left((least & 63) as u32),
    }
}

#[inline]
fn quotient(whole: i64, divisor: i64) -> Residues {
    match (whole, divisor) {
        (0, 0) => ANY,
        _ if whole.checked_rem(divisor) == Some(0) => only(whole / divisor),
        _ => 0,
    }
}

fn before_map(map: Map, result: i64) -> Residues {
    let dividends = |divisor: i64| between(result * divisor, result * divisor + divisor - 1);
    match map {
        Map::Inc => only(result - 1),
        Map::Dec => only(result + 1),
        Map::Negate => only(-result),
        Map::Square => match result.checked_isqrt() {
            Some(root) if root * root == result => only(root) | only(-root),
            _ => 0,
        },
        Map::Times2 => quotient(result, 2),
        Map::Times3 => quotient(result, 3),
        Map::Times4 => quotient(result, 4),
        Map::Div2 => dividends(2),
        Map::Div3 => dividends(3),
        Map::Div4 => dividends(4),
    }
}

/// The right operands that give `result`.
#[inline(always)]
fn right_of(join: Join, left: i32, result: i32) -> Residues {
    let (left, result) = (i64::from(left), i64::from(result));
    match join {
        Join::Add => only(result - left),
        Join::Sub => only(left - result),
        Join::Mul => quotient(result, left),
        Join::Min | Join::Max if left == result => ANY,
        Join::Min if left > result => only(result),
        Join::Max if left < result => only(result),
        Join::Min | Join::Max => 0,
    }
}

/// The argument of the last statement that is known, if it has two.
#[derive(Clone, Copy)]
pub(super) enum Known<'a> {
    Neither,
    First(&'a [i32]),
    Second(&'a [i32]),
}

/// What a subgoal asks of a list on one row. It may admit too much, but never too little.
#[derive(Clone, Copy, Default)]
pub(super) struct Wants {
    lengths: Residues,
    items: [Residues; DEPTH],
}

impl Wants {
    /// What `operator` wants of its unknown argument in order to give `goal`, if anything will do.
    /// No list on this row has more than `longest` items.
    #[inline(always)]
    pub(super) fn of(
        operator: Operator,
        known: Known<'_>,
        goal: &[i32],
        longest: usize,
    ) -> Option<Self> {
        use Operator::*;
        let len = goal.len();
        let (as_long, no_shorter) = (only(len as i64), between(len as i64, longest as i64));
        let beside = |other: &[i32]| match other.len().checked_sub(len) {
            Some(0) => no_shorter,
            Some(_) => as_long,
            None => 0,
        };
        let lengths = |gives: &dyn Fn(usize) -> usize| {
            (len..=longest).filter(|&n| gives(n) == len).fold(0, |set, n| set | only(n as i64))
        };
        let whatever = |possible: bool| Self::each(if possible { ANY } else { 0 }, 0, |_| ANY);
        match (operator, known) {
            (Map(map), _) => Self::each(as_long, len, |at| before_map(map, goal[at].into())),
            (Scan(join), _) => Self::each(as_long, len, |at| match at {
                0 => only(goal[0].into()),
                _ => right_of(join, goal[at - 1], goal[at]),
            }),
            (Filter(test), _) => {
                Self::each(no_shorter, len, |at| if test.holds(goal[at]) { ANY } else { 0 })
            }
            (Reverse, _) => Self::each(as_long, len, |at| only(goal[len - 1 - at].into())),
            (Sort, _) => {
                let items = goal.iter().fold(0, |set, &item| set | only(item.into()));
                Self::each(as_long, len, |_| items).filter(|_| goal.is_sorted())
            }
            // On one list twice, the only join that no map does is the one that gives zeros.
            (Zip(_), Known::Neither) => {
                Self::each(as_long, len, |at| if goal[at] == 0 { ANY } else { 0 })
            }
            (Zip(Join::Sub), Known::Second(right)) => {
                Self::each(beside(right), len, |at| only(Join::Add.of(goal[at], right[at])))
            }
            (Zip(join), Known::First(other) | Known::Second(other)) => {
                Self::each(beside(other), len, |at| right_of(join, other[at], goal[at]))
            }
            (Take, Known::First(count)) => {
                Self::each(lengths(&|n| cut(count[0], n)), len, |at| only(goal[at].into()))
            }
            (Drop, Known::First(count)) => {
                Self::each(lengths(&|n| n - cut(count[0], n)), 0, |_| ANY)
            }
            (Take, Known::Second(list)) => whatever(list.starts_with(goal)),
            (Drop, Known::Second(list)) => whatever(list.ends_with(goal)),
            (Access, Known::Second(list)) => whatever(list.contains(&goal[0])),
            (Count(_), _) => whatever(goal[0] >= 0 && goal[0] as usize <= longest),
            (Take | Drop | Access | Head | Last | Minimum | Maximum | Sum, _) => whatever(true),
        }
    }

    #[inline(always)]
    fn each(lengths: Residues, len: usize, item: impl Fn(usize) -> Residues) -> Option<Self> {
        let mut wants = (lengths != 0).then_some(Self { lengths, items: [ANY; DEPTH] })?;
        for at in 0..len {
            let residues = Some(item(at)).filter(|&residues| residues != 0)?;
            if let Some(slot) = wants.items.get_mut(at) {
                *slot = residues;
            }
        }
        Some(wants)
    }

    /// Admits what `other` admits too.
    #[inline]
    pub(super) fn widen(&mut self, other: Self) {
        self.lengths |= other.lengths;
        self.items.iter_mut().zip(other.items).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

pub(super) struct Sieve {
    /// The ways that want a list, and those that want an integer.
    open: [Ways; 2],
    lengths: [Ways; 64],
    items: [[Ways; 64]; DEPTH],
    /// For each item, the ways that take any value.
    careless: [Ways; DEPTH],
    /// How many items every wanted list has, up to [`DEPTH`].
    depth: usize,
}

impl Sieve {
    pub(super) fn new(shortest: usize) -> Self {
        let (lengths, items, careless) = ([0; 64], [[0; 64]; DEPTH], [0; DEPTH]);
        Self { open: [0; 2], lengths, items, careless, depth: shortest.min(DEPTH) }
    }

    #[inline]
    pub(super) fn open(&self, kind: Type) -> Ways {
        self.open[kind as usize]
    }

    /// Adds a way that wants lists, an integer or both, or takes it out again.
    #[inline]
    pub(super) fn toggle(&mut self, way: Ways, list: &Wants, number: bool) {
        let toggle = |table: &mut [Ways; 64], residues| {
            members(residues).for_each(|residue| table[residue] ^= way);
        };
        self.open[Type::Number as usize] ^= if number { way } else { 0 };
        self.open[Type::List as usize] ^= if list.lengths != 0 { way } else { 0 };
        toggle(&mut self.lengths, list.lengths);
        for (at, &residues) in list.items.iter().enumerate().take(self.depth) {
            match residues {
                ANY => self.careless[at] ^= way,
                _ => toggle(&mut self.items[at], residues),
            }
        }
    }

    /// Those of `ways` that admit a list of this length. Then all its sifted items exist.
    #[inline(always)]
    pub(super) fn by_length(&self, ways: Ways, len: usize) -> Ways {
        if len < self.depth { 0 } else { ways & self.lengths[len & 63] }
    }

    /// Those of `ways`, which admit its length, that admit the items of a list too.
    #[inline(always)]
    pub(super) fn by_items(&self, ways: Ways, item: impl Fn(usize) -> i64) -> Ways {
        let sifted = (0..DEPTH).take_while(|&at| at < self.depth);
        sifted.fold(ways, |ways, at| ways & self.admitting(at, item(at)))
    }

    /// Those of `ways` that admit the first item of a list.
    #[inline]
    pub(super) fn by_first(&self, ways: Ways, items: &[i32]) -> Ways {
        let first = items.first().filter(|_| self.depth > 0);
        first.map_or(ways, |&first| ways & self.admitting(0, first.into()))
    }

    #[inline(always)]
    fn admitting(&self, at: usize, item: i64) -> Ways {
        self.careless[at] | self.items[at][(item & 63) as usize]
    }
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
