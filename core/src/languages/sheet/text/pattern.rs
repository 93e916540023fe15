//! What a program looks for in a text. Matches never overlap, are never empty, and never split a
//! character.

use alloc::sync::Arc;
use core::ops::Range;

use super::class::{Class, Scan, Sorts, is_boundary, units};
use super::{NamePart, Shape, Token, bytes, vocabulary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) enum Pattern {
    Literal(Arc<str>),
    /// A whole word, whatever the case of its ASCII letters.
    Keyword(Arc<str>),
    /// Any one of these characters.
    AnyOf(Arc<str>),
    One(Class),
    /// As many characters of the class as there are in a row.
    Run(Class),
    Token(Token),
    /// A pair of brackets or quotes, with what they enclose.
    Enclosed(Brackets),
    Name(NamePart),
    Shape(Shape),
}

vocabulary! {
    Brackets {
        Round "round-brackets" "pair of round brackets",
        Square "square-brackets" "pair of square brackets",
        Curly "curly-brackets" "pair of curly brackets",
        Angle "angle-brackets" "pair of angle brackets",
        Quotes "quotes" "pair of quotation marks",
        Any "brackets-or-quotes" "pair of brackets or quotation marks",
    }
}

/// How many brackets that never close are passed over, such as the `"` of inches.
const MOST_UNCLOSED: usize = 3;

impl Brackets {
    const PAIRS: &[(char, char)] = &[
        ('<', '>'),
        ('(', ')'),
        ('（', '）'),
        ('[', ']'),
        ('{', '}'),
        ('"', '"'),
        ('“', '”'),
        ('„', '“'),
        ('«', '»'),
        ('「', '」'),
    ];

    fn pairs(self) -> &'static [(char, char)] {
        &Self::PAIRS[match self {
            Self::Angle => 0..1,
            Self::Round => 1..3,
            Self::Square => 3..4,
            Self::Curly => 4..5,
            Self::Quotes => 5..10,
            Self::Any => 1..10,
        }]
    }

    fn find(self, text: &str, from: usize) -> Option<Range<usize>> {
        let mut chars = text[from..].char_indices().map(|(at, c)| (from + at, c));
        let pair_of = |c| self.pairs().iter().find(|(open, _)| *open == c);
        (0..MOST_UNCLOSED).find_map(|_| {
            let (start, &(open, close)) = chars.find_map(|(at, c)| Some((at, pair_of(c)?)))?;
            let mut depth = 1;
            let (last, _) = chars.clone().find(|&(_, c)| {
                depth += if c == close { -1 } else { i32::from(c == open) };
                depth == 0
            })?;
            Some(start..last + Scan { text, at: last }.peek().1)
        })
    }
}

impl Pattern {
    pub(crate) fn literal(text: &str) -> Self {
        Self::Literal(text.into())
    }

    /// Every match, from the left.
    #[inline]
    pub(crate) fn matches(&self, text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut from = 0;
        core::iter::from_fn(move || self.find(text, from).inspect(|found| from = found.end))
    }

    /// The last match. A literal that overlaps itself is found at the very end too, where matches
    /// from the left may not reach.
    pub(crate) fn last(&self, text: &str) -> Option<Range<usize>> {
        if let Self::Literal(literal) = self
            && let Some(rest) = text.strip_suffix(&**literal).filter(|_| !literal.is_empty())
            && is_boundary(text, rest.len())
        {
            return Some(rest.len()..text.len());
        }
        self.matches(text).last()
    }

    /// Each search is a function of its own, so that a quick one does not set up for the others.
    #[inline]
    pub(crate) fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        match self {
            Self::One(class) => find_class(class.sorts(), false, text, from),
            Self::Run(class) => find_class(class.sorts(), true, text, from),
            Self::Literal(literal) => find_literal(literal, text, from),
            Self::Keyword(word) => find_keyword(word, text, from),
            Self::AnyOf(marks) => find_any_of(marks, text, from),
            Self::Token(token) => token.find(text, from),
            Self::Enclosed(brackets) => brackets.find(text, from),
            Self::Name(part) if from == 0 => part.find(text),
            Self::Name(_) => None,
            Self::Shape(shape) => shape.find(text, from),
        }
    }

    /// The one byte that it matches, if it is such a literal: the commonest pattern by far.
    #[inline(always)]
    pub(crate) fn as_mark(&self) -> Option<Mark> {
        match self {
            Self::Literal(literal) if literal.len() == 1 => Some(Mark(literal.as_bytes()[0])),
            _ => None,
        }
    }

    /// Every match from the right, where that can be had without reading from the left.
    #[inline]
    pub(super) fn matches_back(&self, text: &str) -> Option<impl Iterator<Item = Range<usize>>> {
        let (sorts, is_run) = match self {
            Self::Run(class) => (class.sorts(), true),
            Self::One(class) if !text.contains('\r') => (class.sorts(), false),
            _ => return None,
        };
        let is_in = move |byte: &u8| Sorts::of_ascii(*byte).meets(sorts);
        let mut rest = text.is_ascii().then_some(text.as_bytes())?;
        Some(core::iter::from_fn(move || {
            let last = rest.iter().rposition(is_in)?;
            let gap = || rest[..last].iter().rposition(|byte| !is_in(byte));
            let start = if is_run { gap().map_or(0, |gap| gap + 1) } else { last };
            rest = &rest[..start];
            Some(start..last + 1)
        }))
    }
}

/// A literal of one byte.
#[derive(Clone, Copy)]
pub(in crate::languages::sheet) struct Mark(u8);

impl Mark {
    /// The place of the first match at `from` or later.
    #[inline(always)]
    pub(crate) fn find(self, text: &str, mut from: usize) -> Option<usize> {
        loop {
            let at = bytes::find(text.as_bytes(), self.0, from)?;
            if is_boundary(text, at) && is_boundary(text, at + 1) {
                return Some(at);
            }
            from = at + 1;
        }
    }

    /// The place of the last match before `end`.
    #[inline(always)]
    pub(super) fn find_back(self, text: &str, mut end: usize) -> Option<usize> {
        loop {
            end = bytes::find_back(text.as_bytes(), self.0, end)?;
            if is_boundary(text, end) && is_boundary(text, end + 1) {
                return Some(end);
            }
        }
    }
}

#[inline(never)]
fn find_class(sorts: Sorts, is_run: bool, text: &str, from: usize) -> Option<Range<usize>> {
    let mut scan = Scan { text, at: from };
    if !scan.sees(sorts) {
        scan.run(Sorts::ANY.without(sorts));
    }
    let start = scan.at;
    if scan.one(sorts) && is_run {
        scan.run(sorts);
    }
    (scan.at > start).then_some(start..scan.at)
}

#[inline(never)]
fn find_any_of(marks: &str, text: &str, from: usize) -> Option<Range<usize>> {
    let (_, found) =
        units(&text[from..]).find(|(_, it)| marks.contains(&text[from..][it.clone()]))?;
    Some(from + found.start..from + found.end)
}

#[inline(never)]
fn find_literal(literal: &str, text: &str, mut from: usize) -> Option<Range<usize>> {
    let (&first, others) = literal.as_bytes().split_first()?;
    loop {
        let start = bytes::find(text.as_bytes(), first, from)?;
        let end = start + literal.len();
        let is_whole = others.is_empty() || text.as_bytes()[start + 1..].starts_with(others);
        if is_whole && is_boundary(text, start) && is_boundary(text, end) {
            return Some(start..end);
        }
        from = start + 1;
    }
}

#[inline(never)]
fn find_keyword(word: &str, text: &str, from: usize) -> Option<Range<usize>> {
    let first = word.bytes().next()?;
    let windows = text.as_bytes()[from..].windows(word.len()).enumerate();
    windows
        .filter(|(_, it)| {
            it[0].eq_ignore_ascii_case(&first) && it.eq_ignore_ascii_case(word.as_bytes())
        })
        .map(|(at, _)| from + at..from + at + word.len())
        .find(|found| {
            let sides = Sorts::before(text, found.start) | Sorts::at(text, found.end);
            !sides.meets(Sorts::LETTER) && is_boundary(text, found.end)
        })
}
