//! How implausibly a piece behaves on the rows that have no example.

use super::super::text::{Sorts, is_token_edge};
use super::super::weights::{Weight, weights};
use super::sample::{Sample, Values, offset_in};
use crate::grammar::RowSet;

weights! {
    FAILS = 7.0;
    COMES_OUT_EMPTY = 6.0;
    STARTS_DIFFERENTLY = 1.5;
    ENDS_DIFFERENTLY = 1.5;
    HAS_NEW_SORT = 1.0;
    LACKS_A_SORT = 1.0;
    HAS_NEW_PUNCTUATION = 1.0;
    LACKS_PUNCTUATION = 1.0;
    HAS_NEW_SPACE = 0.3;
    LENGTH_DIFFERS = 0.2;
    LENGTH_IS_FAR_OFF = 1.0;
    IS_UNBALANCED = 3.0;
    SPLITS_A_TOKEN = 3.0;
    /// The examples' cuts split a token too, but at another distance from either end of it.
    SPLITS_ELSEWHERE = 2.5;
    /// The examples' cuts have a space or an end of the cell beside them, and this one has not.
    SPLITS_A_WORD = 2.0;
    /// They have some punctuation mark or an end of the cell beside them, and this one another.
    FOLLOWS_NO_MARK = 1.8;
    PRECEDES_NO_MARK = 1.8;
    /// They have a word beside them that starts in some way, and this one something else.
    FOLLOWS_OTHER_WORD = 0.8;
    PRECEDES_OTHER_WORD = 0.8;
    /// These two are of a cut on the examples themselves.
    STARTS_MID_TOKEN = 1.5;
    ENDS_MID_TOKEN = 0.5;
}

/// Only so many bytes of a value are looked at.
const GLIMPSE: usize = 96;

/// In nats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Misfit {
    /// For the rows on which it gives nothing.
    pub(super) failures: f32,
    /// For values that are unlike those on the examples.
    pub(super) oddness: f32,
}

/// What a value looks like. Each field is a set, so that the looks of several values can be pooled.
#[derive(Clone, Copy, Default)]
struct Look {
    first: Sorts,
    last: Sorts,
    sorts: Sorts,
    punctuation: u128,
    is_unbalanced: bool,
}

impl Look {
    fn of(value: &str) -> Self {
        let mut look = Self {
            first: Sorts::at(value, 0),
            last: Sorts::before(value, value.len()),
            ..Self::default()
        };
        let mut depth = 0;
        for byte in value.bytes().take(GLIMPSE).filter(u8::is_ascii) {
            let sort = Sorts::of_ascii(byte);
            look.sorts = look.sorts | sort;
            if sort.meets(Sorts::PUNCTUATION) {
                look.punctuation |= 1 << byte;
                depth += i32::from(b"([{<".contains(&byte)) - i32::from(b")]}>".contains(&byte));
            }
        }
        Self {
            sorts: look.sorts | look.first | look.last,
            is_unbalanced: depth != 0 && value.len() <= GLIMPSE,
            ..look
        }
    }
}

/// Counts, for each of some faults, the rows that have it.
struct Tally<const N: usize>([u8; N]);

impl<const N: usize> Tally<N> {
    fn add(&mut self, faults: [bool; N]) {
        self.0.iter_mut().zip(faults).for_each(|(count, fault)| *count += u8::from(fault));
    }

    fn cost(&self, sample: &Sample<'_>, weights: [Weight; N]) -> f32 {
        let rows = sample.evidence.len() as f32;
        let faults = self.0.iter().zip(weights).filter(|(count, _)| **count > 0);
        faults
            .map(|(&count, weight)| sample.cost(weight) * libm::sqrtf(f32::from(count) / rows))
            .sum()
    }
}

impl Misfit {
    /// `fitted` are the examples that the piece serves.
    pub(super) fn of(sample: &Sample<'_>, values: Values<'_>, fitted: RowSet) -> Self {
        let (mut any, mut every) = (Look::default(), None);
        let (mut shortest, mut longest) = (usize::MAX, 0);
        for value in fitted.iter().filter_map(|row| values[row]).filter(|value| !value.is_empty()) {
            let look = Look::of(value);
            any = Look {
                first: any.first | look.first,
                last: any.last | look.last,
                sorts: any.sorts | look.sorts,
                punctuation: any.punctuation | look.punctuation,
                is_unbalanced: any.is_unbalanced || look.is_unbalanced,
            };
            let (sorts, punctuation) = every.unwrap_or((look.sorts, look.punctuation));
            every =
                Some((sorts.without(sorts.without(look.sorts)), punctuation & look.punctuation));
            (shortest, longest) = (shortest.min(value.len()), longest.max(value.len()));
        }
        let (usual_sorts, usual_punctuation) = every.unwrap_or_default();
        let mut oddities = Tally([0; 10]);
        for value in sample.evidence.iter().map(|row| values[row]) {
            let Some(value) = value.filter(|value| !value.is_empty()) else { continue };
            let look = Look::of(value);
            let new_sorts = look.sorts.without(any.sorts);
            oddities.add([
                !look.first.meets(any.first),
                !look.last.meets(any.last),
                new_sorts.meets(Sorts::ALPHANUMERIC),
                usual_sorts.without(look.sorts).meets(Sorts::ALPHANUMERIC),
                look.punctuation & !any.punctuation != 0,
                usual_punctuation & !look.punctuation != 0,
                new_sorts.meets(Sorts::SPACE),
                shortest == longest && value.len() != longest,
                value.len() > 3 * longest || 3 * value.len() < shortest,
                look.is_unbalanced && !any.is_unbalanced,
            ]);
        }
        let oddness = [
            STARTS_DIFFERENTLY,
            ENDS_DIFFERENTLY,
            HAS_NEW_SORT,
            LACKS_A_SORT,
            HAS_NEW_PUNCTUATION,
            LACKS_PUNCTUATION,
            HAS_NEW_SPACE,
            LENGTH_DIFFERS,
            LENGTH_IS_FAR_OFF,
            IS_UNBALANCED,
        ];
        Self { oddness: oddities.cost(sample, oddness), ..Self::of_computed(sample, values) }
    }

    /// For values that a format writes, whose look says nothing.
    pub(super) fn of_computed(sample: &Sample<'_>, values: Values<'_>) -> Self {
        let mut failures = Tally([0; 2]);
        sample
            .evidence
            .iter()
            .for_each(|row| failures.add([values[row].is_none(), values[row] == Some("")]));
        // Once an example is blank, so may other rows be.
        let tolerance = if sample.shown == sample.examples { 1.0 } else { 0.1 };
        Self { failures: tolerance * failures.cost(sample, [FAILS, COMES_OUT_EMPTY]), oddness: 0.0 }
    }

    /// As [`Self::of`], for `values` that are slices of `wholes`, whose surroundings tell too.
    pub(super) fn of_cut(
        sample: &Sample<'_>,
        wholes: Values<'_>,
        values: Values<'_>,
        fitted: RowSet,
    ) -> Self {
        let edges =
            |row: usize| Some(Edge::around(wholes[row]?, values[row].filter(|it| !it.is_empty())?));
        let shown: arrayvec::ArrayVec<_, 8> = fitted.iter().filter_map(edges).take(8).collect();
        let splits = [0, 1].map(|side| shown.iter().any(|edges| edges[side].splits_token));
        let spaced = [0, 1].map(|side| shown.iter().all(|edges| edges[side].is_spaced));
        let marked = [0, 1]
            .map(|side| shown.iter().all(|edges| !edges[side].beside.is_ascii_alphanumeric()));
        let mut faults = Tally([0; 7]);
        for edges in sample.evidence.iter().filter_map(edges) {
            let is_new = |side: usize| {
                !splits[side] && shown.iter().all(|it| it[side].beside != edges[side].beside)
            };
            let (before, after) = (is_new(0), is_new(1));
            faults.add([
                (0..2).any(|side| edges[side].splits_token && !splits[side]),
                (0..2).any(|side| {
                    splits[side] && shown.iter().all(|it| !it[side].is_as_deep_as(&edges[side]))
                }),
                (0..2).any(|side| spaced[side] && !edges[side].is_spaced),
                before && marked[0],
                after && marked[1],
                before && !marked[0],
                after && !marked[1],
            ]);
        }
        let mut misfit = Self::of(sample, values, fitted);
        misfit.oddness += faults.cost(
            sample,
            [
                SPLITS_A_TOKEN,
                SPLITS_ELSEWHERE,
                SPLITS_A_WORD,
                FOLLOWS_NO_MARK,
                PRECEDES_NO_MARK,
                FOLLOWS_OTHER_WORD,
                PRECEDES_OTHER_WORD,
            ],
        );
        for (splits, weight) in splits.into_iter().zip([STARTS_MID_TOKEN, ENDS_MID_TOKEN]) {
            misfit.oddness += if splits { sample.cost(weight) } else { 0.0 };
        }
        misfit
    }

    pub(super) fn total(self) -> f32 {
        self.failures + self.oddness
    }

    pub(super) fn without_failures(self) -> Self {
        Self { failures: 0.0, ..self }
    }
}

/// One end of a cut.
struct Edge {
    splits_token: bool,
    /// How many letters and digits lie in a row before it, and after it.
    depths: [usize; 2],
    is_spaced: bool,
    /// What is nearest outside the cut: a punctuation mark, `A`, `a` or `9` for a word that starts
    /// so, or 0 for an end of the cell.
    beside: u8,
}

impl Edge {
    fn is_as_deep_as(&self, other: &Self) -> bool {
        self.depths[0] == other.depths[0]
            || self.depths[1] == other.depths[1]
            || !other.splits_token && other.depths[0] < self.depths[0]
    }

    fn around(whole: &str, part: &str) -> [Self; 2] {
        let start = offset_in(whole, part);
        let end = start + part.len();
        let (before, after) = (
            whole.as_bytes()[..start].trim_ascii_end(),
            whole.as_bytes()[end..].trim_ascii_start(),
        );
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let word_before = before.iter().rev().take(GLIMPSE).take_while(in_word).last();
        let edge = |at: usize, is_spaced, nearest: Option<&u8>| Self {
            splits_token: !is_token_edge(whole, at),
            depths: [
                whole[..at].chars().rev().take(16).take_while(|c| c.is_alphanumeric()).count(),
                whole[at..].chars().take(16).take_while(|c| c.is_alphanumeric()).count(),
            ],
            is_spaced: is_spaced || nearest.is_none(),
            beside: match nearest {
                None => 0,
                Some(b'0'..=b'9') => b'9',
                Some(b'a'..=b'z') => b'a',
                Some(&mark) if mark.is_ascii_punctuation() => mark,
                Some(_) => b'A',
            },
        };
        [
            edge(start, before.len() < start, word_before.or(before.last())),
            edge(end, end + after.len() < whole.len(), after.first()),
        ]
    }
}
