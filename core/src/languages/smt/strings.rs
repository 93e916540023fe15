//! The operators on strings. A string is UTF-8 in a store, and positions count code points.

use core::fmt::Write;
use core::ops::Range;

use arrayvec::ArrayString;

use super::value::{LAST_CODE, Type};
use crate::budget::Stop;
use crate::grammar::{UNDEFINED, Word};

/// The word of the empty string, in every store.
pub(super) const EMPTY: Word = 0;

/// Where strings are kept: interned for a search, and in scratch space for one row.
pub(super) trait Store {
    fn get(&self, word: Word) -> &[u8];

    /// Appends to the string being made.
    fn push(&mut self, bytes: &[u8]);

    /// Appends a part of a string that it holds.
    fn copy(&mut self, word: Word, part: Range<usize>);

    /// Ends the string being made. One longer than a cell is undefined.
    fn finish(&mut self) -> Result<Word, Stop>;

    /// Accounts for an operation that read this many bytes.
    fn charge(&mut self, bytes: usize) -> Result<(), Stop>;

    fn add(&mut self, text: &str) -> Result<Word, Stop> {
        self.push(text.as_bytes());
        self.finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Textual {
    Concat,
    At,
    Substring,
    Replace,
    ReplaceAll,
    FromInt,
    FromCode,
    Length,
    IndexOf,
    ToInt,
    ToCode,
    PrefixOf,
    SuffixOf,
    Contains,
    IsDigit,
    Equal,
    Distinct,
    Less,
    AtMost,
}

impl Textual {
    pub(super) fn named(name: &str, arguments: &[Type]) -> Option<(Self, Type)> {
        use Textual::*;
        use Type::{Bool, Int, Text};
        Some(match (name, arguments) {
            ("str.++", [Text, Text]) => (Concat, Text),
            ("str.at", [Text, Int]) => (At, Text),
            ("str.substr", [Text, Int, Int]) => (Substring, Text),
            ("str.replace", [Text, Text, Text]) => (Replace, Text),
            ("str.replace_all", [Text, Text, Text]) => (ReplaceAll, Text),
            ("str.from_int" | "int.to.str", [Int]) => (FromInt, Text),
            ("str.from_code", [Int]) => (FromCode, Text),
            ("str.len", [Text]) => (Length, Int),
            ("str.indexof", [Text, Text, Int]) => (IndexOf, Int),
            ("str.to_int" | "str.to.int", [Text]) => (ToInt, Int),
            ("str.to_code", [Text]) => (ToCode, Int),
            ("str.prefixof", [Text, Text]) => (PrefixOf, Bool),
            ("str.suffixof", [Text, Text]) => (SuffixOf, Bool),
            ("str.contains", [Text, Text]) => (Contains, Bool),
            ("str.is_digit", [Text]) => (IsDigit, Bool),
            ("=", [Text, Text]) => (Equal, Bool),
            ("distinct", [Text, Text]) => (Distinct, Bool),
            ("str.<", [Text, Text]) => (Less, Bool),
            ("str.<=", [Text, Text]) => (AtMost, Bool),
            _ => return None,
        })
    }

    pub(super) fn apply<S: Store>(
        self,
        [a, b, c]: [&[Word]; 3],
        values: &mut [Word],
        store: &mut S,
    ) -> Result<(), Stop> {
        let (one, two, three) = ([a; 3], [a, b, b], [a, b, c]);
        let mut test = |holds: fn(&[u8], &[u8]) -> bool| {
            each(two, values, store, |it, [a, b, _]| Ok(holds(it.get(a), it.get(b)).into()))
        };
        match self {
            Self::PrefixOf => test(|part, text| text.starts_with(part)),
            Self::SuffixOf => test(|part, text| text.ends_with(part)),
            Self::Contains => test(|text, part| find(text, part).is_some()),
            Self::Equal => test(|a, b| a == b),
            Self::Distinct => test(|a, b| a != b),
            Self::Less => test(|a, b| a < b),
            Self::AtMost => test(|a, b| a <= b),
            Self::Concat => each(two, values, store, |it, [a, b, _]| concat(it, a, b)),
            Self::At => each(two, values, store, |it, [a, at, _]| substring(it, [a, at, 1])),
            Self::Substring => each(three, values, store, substring),
            Self::Replace => each(three, values, store, replace),
            Self::ReplaceAll => each(three, values, store, replace_all),
            Self::IndexOf => each(three, values, store, |it, [text, part, from]| {
                Ok(index_of(it.get(text), it.get(part), from).map_or(NONE, |at| at as Word))
            }),
            Self::Length => each(one, values, store, |it, [a, ..]| Ok(count(it.get(a)) as Word)),
            Self::ToInt => each(one, values, store, |it, [a, ..]| Ok(to_int(it.get(a)))),
            Self::ToCode => each(one, values, store, |it, [a, ..]| Ok(to_code(it.get(a)))),
            Self::IsDigit => {
                each(
                    one,
                    values,
                    store,
                    |it, [a, ..]| Ok(matches!(it.get(a), [b'0'..=b'9']).into()),
                )
            }
            Self::FromInt | Self::FromCode => {
                values.iter_mut().zip(a).try_for_each(|(value, &a)| {
                    store.charge(16)?;
                    *value = if a == UNDEFINED { a } else { self.spell(store, a)? };
                    Ok(())
                })
            }
        }
    }

    /// The string for a number or a code point.
    pub(super) fn spell(self, store: &mut impl Store, number: Word) -> Result<Word, Stop> {
        let mut text = ArrayString::<20>::new();
        if self == Self::FromInt && number as i64 >= 0 {
            _ = write!(text, "{number}");
        } else if self == Self::FromCode && number <= LAST_CODE.into() {
            let Some(character) = char::from_u32(number as u32) else { return Ok(UNDEFINED) };
            text.push(character);
        }
        store.add(&text)
    }
}

/// −1, which stands for no position and no number.
pub(super) const NONE: Word = Word::MAX;

/// For an operator whose first argument is a string.
fn each<S: Store>(
    [a, b, c]: [&[Word]; 3],
    values: &mut [Word],
    store: &mut S,
    f: impl Fn(&mut S, [Word; 3]) -> Result<Word, Stop>,
) -> Result<(), Stop> {
    for (value, ((&a, &b), &c)) in values.iter_mut().zip(a.iter().zip(b).zip(c)) {
        *value = UNDEFINED;
        if a != UNDEFINED && b != UNDEFINED && c != UNDEFINED {
            store.charge(store.get(a).len())?;
            *value = f(store, [a, b, c])?;
        }
    }
    Ok(())
}

fn starts_character(byte: u8) -> bool {
    byte as i8 >= -0x40
}

#[inline]
pub(super) fn count(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().filter(|&&byte| starts_character(byte)).count()
}

/// The offset after so many code points, if the text has them.
#[inline]
fn offset(text: &[u8], characters: Word) -> Option<usize> {
    let characters = usize::try_from(characters).ok()?;
    if text.get(..characters)?.is_ascii() {
        return Some(characters);
    }
    let starts = (0..text.len()).filter(|&at| starts_character(text[at]));
    starts.chain([text.len()]).nth(characters)
}

#[inline]
pub(super) fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    let Some((&first, rest)) = part.split_first() else { return Some(0) };
    let last_start = text.len().checked_sub(part.len())?;
    // On cells, setting up a linear search costs more than this one, which is quadratic at worst.
    if last_start > 64 {
        return memchr::memmem::find(text, part);
    }
    (0..=last_start)
        .find(|&at| text[at] == first && text[at + 1..].iter().zip(rest).all(|(a, b)| a == b))
}

fn index_of(text: &[u8], part: &[u8], from: Word) -> Option<usize> {
    let rest = &text[offset(text, from)?..];
    Some(from as usize + count(&rest[..find(rest, part)?]))
}

pub(super) fn to_int(text: &[u8]) -> Word {
    if text.is_empty() || !text.iter().all(u8::is_ascii_digit) {
        return NONE;
    }
    let append =
        |number: i64, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    text.iter().try_fold(0, append).map_or(UNDEFINED, |number| number as Word)
}

fn to_code(text: &[u8]) -> Word {
    let character = str::from_utf8(text).ok().and_then(|text| text.parse::<char>().ok());
    character.map_or(NONE, Word::from)
}

/// A part of a stored string.
#[inline]
pub(super) fn slice(store: &mut impl Store, text: Word, part: Range<usize>) -> Result<Word, Stop> {
    if part.is_empty() {
        return Ok(EMPTY);
    }
    if part.len() == store.get(text).len() {
        return Ok(text);
    }
    store.copy(text, part);
    store.finish()
}

fn concat(store: &mut impl Store, a: Word, b: Word) -> Result<Word, Stop> {
    if a == EMPTY || b == EMPTY {
        return Ok(a | b);
    }
    for text in [a, b] {
        store.copy(text, 0..store.get(text).len());
    }
    store.finish()
}

fn substring(store: &mut impl Store, [text, start, length]: [Word; 3]) -> Result<Word, Stop> {
    let bytes = store.get(text);
    let Some(start) = offset(bytes, start).filter(|_| length as i64 > 0) else { return Ok(EMPTY) };
    let end = offset(&bytes[start..], length).map_or(bytes.len(), |length| start + length);
    slice(store, text, start..end)
}

pub(super) fn replace(store: &mut impl Store, [text, old, new]: [Word; 3]) -> Result<Word, Stop> {
    let Some(at) = find(store.get(text), store.get(old)).filter(|_| old != new) else {
        return Ok(text);
    };
    store.copy(text, 0..at);
    store.copy(new, 0..store.get(new).len());
    store.copy(text, at + store.get(old).len()..store.get(text).len());
    store.finish()
}

fn replace_all(store: &mut impl Store, [text, old, new]: [Word; 3]) -> Result<Word, Stop> {
    let [text_len, old_len, new_len] = [text, old, new].map(|word| store.get(word).len());
    let mut done = 0;
    while let Some(gap) = find(&store.get(text)[done..], store.get(old)).filter(|_| old_len > 0) {
        store.copy(text, done..done + gap);
        store.copy(new, 0..new_len);
        done += gap + old_len;
    }
    store.copy(text, done..text_len);
    store.finish()
}
