//! The operators and their meaning, with the odd corners that the benchmark's data depends on.

use core::ops::Range;

use super::token::{Pattern, Token};

/// Which match: from 1, or back from -1.
pub(super) type Index = i8;
pub(super) const INDICES: [Index; 10] = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5];

/// Which character: from 1, or back from -1.
pub(super) type Position = i8;
pub(super) const MAX_POSITION: Position = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Proper,
    Upper,
    Lower,
}

impl Case {
    pub(super) const ALL: [Self; 3] = [Self::Proper, Self::Upper, Self::Lower];
}

/// One side of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Boundary(pub(super) Pattern, pub(super) Index, pub(super) Side);

/// An operator that gives a stretch of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    Substr(Position, Position),
    Span(Boundary, Boundary),
    Token(Token, Index),
    Upto(Pattern),
    From(Pattern),
}

/// An operator that may apply to the result of another. It never lengthens its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Case(Case),
    Replace(u8, u8),
    Trim,
    First(Token, Index),
    All(Token),
    /// Puts a character, or nothing, in the place of a token.
    Substitute(Token, Index, Option<u8>),
    SubstituteAll(Token, Option<u8>),
}

/// The text that a part starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stem {
    Input,
    Cut(Cut),
    Edit(Edit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Character(u8),
    /// The input itself is no part: it needs an edit.
    Made(Stem, Option<Edit>),
}

/// An index counted from 0, which may fall outside `0..count`.
#[inline]
pub(super) fn offset(index: i8, count: usize) -> isize {
    if index > 0 { isize::from(index) - 1 } else { count as isize + isize::from(index) }
}

/// A bound of a slice as Python reads it: a negative one is from the end.
#[inline]
pub(super) fn clamped(bound: isize, len: usize) -> usize {
    if bound < 0 { len.saturating_add_signed(bound) } else { len.min(bound as usize) }
}

#[inline]
fn nth(token: Token, index: Index, text: &[u8]) -> Option<Range<usize>> {
    let count = if index > 0 { 0 } else { token.find(text).count() };
    token.find(text).nth(offset(index, count).try_into().ok()?)
}

impl Boundary {
    /// Its place, given the matches of its pattern.
    pub(super) fn among(
        self,
        mut all: impl Iterator<Item = Range<usize>> + Clone,
    ) -> Option<usize> {
        let (Self(_, index, side), count) = (self, all.clone().count());
        let last = count.checked_sub(1)?;
        Some(match usize::try_from(offset(index, count)).map(|at| all.nth(at)) {
            Ok(Some(found)) if side == Side::Start => found.start,
            Ok(Some(found)) => found.end,
            // The number of the last match stands for a place in the text.
            Ok(None) => last,
            Err(_) => 0,
        })
    }
}

#[inline]
pub(super) fn between(text: &[u8], start: Option<usize>, end: Option<usize>) -> &[u8] {
    start.zip(end).and_then(|(start, end)| text.get(start..end)).unwrap_or_default()
}

impl Cut {
    #[inline]
    pub(super) fn of(self, text: &[u8]) -> &[u8] {
        let after = |pattern: Pattern| pattern.find(text).next().map(|found| found.end);
        let place = |boundary: Boundary| boundary.among(boundary.0.find(text));
        let len = text.len();
        match self {
            Self::Substr(first, last) => {
                let (first, last) = (offset(first, len), offset(last, len));
                let start = (first < last).then(|| clamped(first, len));
                between(text, start, Some(clamped(last + 1, len)))
            }
            Self::Span(start, end) => between(text, place(start), place(end)),
            Self::Token(token, index) => &text[nth(token, index, text).unwrap_or_default()],
            Self::Upto(pattern) => between(text, Some(0), after(pattern)),
            Self::From(pattern) => between(text, after(pattern), Some(len)),
        }
    }
}

/// Python's idea of white space, within ASCII.
#[inline]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, 9..=13 | 28..=32)
}

/// Replaces the first place where `old` occurs, which may come before the token that it is the
/// text of. Gives the new length.
fn replace_first(text: &mut [u8], old: &[u8], new: Option<u8>) -> usize {
    let is_old = |window: &[u8]| window[0] == old[0] && window.iter().eq(old);
    let Some(start) = text.windows(old.len()).position(is_old) else { return text.len() };
    let kept = start + usize::from(new.is_some());
    text[start..kept].copy_from_slice(new.as_slice());
    if kept < start + old.len() {
        text.copy_within(start + old.len().., kept);
    }
    text.len() - (start + old.len() - kept)
}

impl Edit {
    /// The edited text, in `room`, which is at least as long as `text`.
    pub(super) fn of<'a>(self, text: &[u8], room: &'a mut [u8]) -> &'a [u8] {
        let room = &mut room[..text.len()];
        room.copy_from_slice(text);
        let mut keep = |token: Token, most: usize| {
            let mut len = 0;
            for at in token.find(text).take(most).flatten() {
                (room[len], len) = (text[at], len + 1);
            }
            len
        };
        let len = match self {
            Self::First(token, index @ 0..) => keep(token, index as usize),
            Self::First(token, index) => {
                keep(token, clamped(index.into(), token.find(text).count()))
            }
            Self::All(token) => keep(token, usize::MAX),
            Self::Case(case) => {
                let capitals = [1.min(text.len()), text.len(), 0][case as usize];
                room[..capitals].make_ascii_uppercase();
                room[capitals..].make_ascii_lowercase();
                text.len()
            }
            Self::Replace(old, new) => {
                room.iter_mut().filter(|byte| **byte == old).for_each(|byte| *byte = new);
                text.len()
            }
            Self::Trim => {
                let start = text.iter().position(|&byte| !is_space(byte));
                let last = text.iter().rposition(|&byte| !is_space(byte));
                return between(room, start, last.map(|last| last + 1));
            }
            Self::Substitute(token, index, new) => match nth(token, index, text) {
                Some(old) => replace_first(room, &text[old], new),
                None => text.len(),
            },
            Self::SubstituteAll(token, new) => token
                .find(text)
                .fold(text.len(), |len, old| replace_first(&mut room[..len], &text[old], new)),
        };
        &room[..len]
    }
}

impl Stem {
    /// Its text, which may be put in `room`: as many bytes as `input` has.
    pub(super) fn of<'a>(self, input: &'a [u8], room: &'a mut [u8]) -> &'a [u8] {
        match self {
            Self::Input => input,
            Self::Cut(cut) => cut.of(input),
            Self::Edit(edit) => edit.of(input, room),
        }
    }
}

impl Part {
    /// How many bytes [`Part::of`] needs.
    pub(super) fn room(input: usize) -> usize {
        2 * input + 1
    }

    pub(super) fn of<'a>(self, input: &'a [u8], room: &'a mut [u8]) -> &'a [u8] {
        let (inner, outer) = room.split_at_mut(input.len());
        match self {
            Self::Character(character) => {
                outer[0] = character;
                &outer[..1]
            }
            Self::Made(stem, None) => stem.of(input, inner),
            Self::Made(stem, Some(edit)) => edit.of(stem.of(input, inner), outer),
        }
    }
}
