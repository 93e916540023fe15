//! Narrows a text to a part of it. Every substring that a program takes is a chain of cuts.

use core::ops::Range;

use super::class::{Class, Scan, trim_range};
use super::{Pattern, vocabulary};

/// The furthest match, from either end, that the finder counts to.
pub(in crate::languages::sheet) const MAX_INDEX: usize = 64;

vocabulary! {
    /// What a cut takes, given one match of its pattern.
    Take {
        Match "match" "the {} {} of {}",
        /// Matches separate the fields, so a text with none is its own first and last field.
        Field "field" "the {} part, split at each {}, of {}",
        Before "before" "the text before the {} {} of {}",
        After "after" "the text after the {} {} of {}",
        From "from" "the text from the {} {} of {}",
        Through "through" "the text up to and including the {} {} of {}",
        /// The match without its first and last character.
        Inside "inside" "the text inside the {} {} of {}",
        /// All but the match if it lies at the end that it is counted from, and otherwise all.
        Strip "strip" "all but an outermost {} {} of {}",
    }
}

/// Spaces at the ends of the text and of the result are dropped, since people do not see them.
/// Only a cut that counts characters keeps those of its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) struct Cut {
    pub(crate) take: Take,
    pub(crate) pattern: Pattern,
    /// Which match: 1 is the first and -1 the last. Never 0.
    pub(crate) index: i32,
}

impl Cut {
    #[inline(never)]
    pub(crate) fn apply<'a>(&self, text: &'a str) -> Option<&'a str> {
        let text = super::trim(text);
        let (nearer, found) = match (self.pattern.as_mark(), self.index > 0) {
            (Some(mark), true) => {
                count(0..0, self.index, |last| mark.find(text, last.end).map(|at| at..at + 1))
            }
            (Some(mark), false) => count(text.len()..text.len(), self.index, |last| {
                mark.find_back(text, last.start).map(|at| at..at + 1)
            }),
            (None, true) => count(0..0, self.index, |last| self.pattern.find(text, last.end)),
            (None, false) => self.count_back(text),
        };
        Some(&text[self.take.select(&self.pattern, self.index, text, nearer, found)?])
    }

    #[inline(never)]
    fn count_back(&self, text: &str) -> Neighbours {
        let steps = self.index.unsigned_abs() as usize;
        if let Some(matches) = self.pattern.matches_back(text) {
            walk(text.len()..text.len(), matches, steps)
        } else if steps == 1 {
            (Some(text.len()..text.len()), self.pattern.matches(text).last())
        } else {
            let matches = self.pattern.matches(text);
            match (matches.clone().count() + 1).checked_sub(steps) {
                Some(passed) => {
                    let (found, nearer) = walk(0..0, matches, passed + 1);
                    (nearer, found.filter(|_| passed > 0))
                }
                None => (None, None),
            }
        }
    }
}

/// The match before the one that a cut counts to, and that one.
type Neighbours = (Option<Range<usize>>, Option<Range<usize>>);

/// Steps from the `nearer` edge of a text, where `next` gives the match beyond another.
#[inline(always)]
fn count(
    mut nearer: Range<usize>,
    index: i32,
    next: impl Fn(&Range<usize>) -> Option<Range<usize>>,
) -> Neighbours {
    let mut steps = index.unsigned_abs();
    loop {
        match next(&nearer) {
            found if steps <= 1 => return (Some(nearer), found),
            Some(found) => (nearer, steps) = (found, steps - 1),
            None => return (None, None),
        }
    }
}

/// The item before the one that is `steps` along, and that one. `edge` comes before them all.
#[inline]
fn walk(
    edge: Range<usize>,
    mut matches: impl Iterator<Item = Range<usize>>,
    steps: usize,
) -> Neighbours {
    let nearer = if steps == 1 { Some(edge) } else { matches.nth(steps - 2) };
    (nearer, matches.next())
}

impl Take {
    /// What [`Cut::apply`] gives for a trimmed text whose matches are known.
    #[inline]
    pub(crate) fn among(
        self,
        pattern: &Pattern,
        index: i32,
        text: &str,
        matches: &[Range<usize>],
    ) -> Option<Range<usize>> {
        let (steps, matches) = (index.unsigned_abs() as usize, matches.iter().cloned());
        let (nearer, found) = match index > 0 {
            true => walk(0..0, matches, steps),
            false => walk(text.len()..text.len(), matches.rev(), steps),
        };
        self.select(pattern, index, text, nearer, found)
    }

    #[inline(always)]
    fn select(
        self,
        pattern: &Pattern,
        index: i32,
        text: &str,
        nearer: Option<Range<usize>>,
        found: Option<Range<usize>>,
    ) -> Option<Range<usize>> {
        let (len, forward) = (text.len(), index > 0);
        let range = match self {
            Self::Match => found?,
            Self::Field if forward => nearer?.end..found.map_or(len, |found| found.start),
            Self::Field => found.map_or(0, |found| found.end)..nearer?.start,
            Self::Before => 0..found?.start,
            Self::After => found?.end..len,
            // Like LEFT and RIGHT, a count of characters may exceed the text.
            Self::From if !forward && counts_characters(pattern) => {
                found.map_or(0, |it| it.start)..len
            }
            Self::Through if forward && counts_characters(pattern) => {
                0..found.map_or(len, |it| it.end)
            }
            Self::From => found?.start..len,
            Self::Through => 0..found?.end,
            Self::Inside => inside(text, found?)?,
            Self::Strip => match found {
                Some(found) if forward && found.start == 0 => found.end..len,
                Some(found) if !forward && found.end == len => 0..found.start,
                _ => 0..len,
            },
        };
        Some(if counts_characters(pattern) { range } else { trim_range(text, range) })
    }
}

#[inline(never)]
fn inside(text: &str, found: Range<usize>) -> Option<Range<usize>> {
    let start = found.start + Scan { text, at: found.start }.peek().1;
    let last = super::units(text.get(start..found.end)?).last()?.1;
    Some(start..start + last.start)
}

#[inline]
fn counts_characters(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::One(Class::Character))
}
