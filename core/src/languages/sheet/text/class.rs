//! Characters as a reader sees them (grapheme clusters), and their classes.

use core::ops::{BitOr, Range};

use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::vocabulary;

/// A set of the disjoint sorts that characters fall into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::languages::sheet) struct Sorts(u16);

impl Sorts {
    /// What lies past either end of a text.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const UPPER: Self = Self(1);
    pub(crate) const LOWER: Self = Self(1 << 1);
    const CASELESS: Self = Self(1 << 2);
    pub(crate) const DIGIT: Self = Self(1 << 3);
    const BLANK: Self = Self(1 << 4);
    const BREAK: Self = Self(1 << 5);
    const EMOJI: Self = Self(1 << 6);
    const SEPARATOR: Self = Self(1 << 7);
    const SYMBOL: Self = Self(1 << 8);

    pub(crate) const LETTER: Self = Self(Self::UPPER.0 | Self::LOWER.0 | Self::CASELESS.0);
    pub(crate) const ALPHANUMERIC: Self = Self(Self::LETTER.0 | Self::DIGIT.0);
    pub(crate) const SPACE: Self = Self(Self::BLANK.0 | Self::BREAK.0);
    pub(crate) const PUNCTUATION: Self = Self(Self::SEPARATOR.0 | Self::SYMBOL.0);
    pub(crate) const ANY: Self = Self((1 << 9) - 1);

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// [`Self::NONE`] for a byte that is not ASCII.
    #[inline]
    pub(crate) fn of_ascii(byte: u8) -> Self {
        static TABLE: [Sorts; 256] = {
            let mut table = [Sorts::NONE; 256];
            let mut byte = 0;
            while byte < 128 {
                table[byte as usize] = match byte {
                    b'A'..=b'Z' => Sorts::UPPER,
                    b'a'..=b'z' => Sorts::LOWER,
                    b'0'..=b'9' => Sorts::DIGIT,
                    b' ' | b'\t' | 0x0B | 0x0C => Sorts::BLANK,
                    b'\n' | b'\r' => Sorts::BREAK,
                    b',' | b';' | b'|' => Sorts::SEPARATOR,
                    _ => Sorts::SYMBOL,
                };
                byte += 1u8;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    /// The sort of a character that starts with `first`.
    #[inline]
    pub(crate) fn of(first: char) -> Self {
        if first.is_ascii() { Self::of_ascii(first as u8) } else { Self::of_other(first) }
    }

    fn of_other(first: char) -> Self {
        match first {
            'À'..='Ö' | 'Ø'..='Þ' => Self::UPPER,
            'ß'..='ö' | 'ø'..='ÿ' => Self::LOWER,
            '\u{85}' | '\u{2028}' | '\u{2029}' => Self::BREAK,
            // These have no width, and come along when text is pasted from a page.
            '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' => Self::BLANK,
            '、' | '，' | '；' | '،' => Self::SEPARATOR,
            '©' | '®' | '™' => Self::SYMBOL,
            _ if first.is_lowercase() => Self::LOWER,
            _ if first.is_uppercase() => Self::UPPER,
            _ if first.is_whitespace() => Self::BLANK,
            _ if first.is_alphabetic() => Self::CASELESS,
            _ if first.is_numeric() => Self::DIGIT,
            _ if first.emoji_status() != EmojiStatus::NonEmoji && first.is_emoji_char() => {
                Self::EMOJI
            }
            _ => Self::SYMBOL,
        }
    }

    /// The sort of the character that ends at `at`.
    pub(crate) fn before(text: &str, at: usize) -> Self {
        match text[..at].chars().next_back() {
            None => Self::NONE,
            Some(last) if last.is_ascii() || is_latin(last) => Self::of(last),
            Some(_) => {
                text[..at].graphemes(true).next_back().map_or(Self::NONE, |last| Self::at(last, 0))
            }
        }
    }

    /// The sort of the character that starts at `at`.
    #[inline]
    pub(crate) fn at(text: &str, at: usize) -> Self {
        Scan { text, at }.peek().0
    }
}

impl BitOr for Sorts {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

vocabulary! {
    /// The sets of characters that a program can name.
    Class {
        Character "character" "character",
        Letter "letter" "letter",
        Capital "capital" "capital letter",
        Lowercase "lowercase" "small letter",
        Caseless "caseless" "letter of a script without capitals",
        Digit "digit" "digit",
        Alphanumeric "alphanumeric" "letter or digit",
        Space "space" "space",
        LineBreak "line-break" "line break",
        Emoji "emoji" "emoji",
        Punctuation "punctuation" "punctuation mark",
        Separator "separator" "list separator",
        NonSpace "non-space" "visible character",
        NonDigit "non-digit" "non-digit",
        NonAlphanumeric "non-alphanumeric" "space or punctuation mark",
    }
}

impl Class {
    #[inline]
    pub(crate) fn sorts(self) -> Sorts {
        match self {
            Self::Character => Sorts::ANY,
            Self::Letter => Sorts::LETTER,
            Self::Capital => Sorts::UPPER,
            Self::Lowercase => Sorts::LOWER,
            Self::Caseless => Sorts::CASELESS,
            Self::Digit => Sorts::DIGIT,
            Self::Alphanumeric => Sorts::ALPHANUMERIC,
            Self::Space => Sorts::SPACE,
            Self::LineBreak => Sorts::BREAK,
            Self::Emoji => Sorts::EMOJI,
            Self::Punctuation => Sorts::PUNCTUATION,
            Self::Separator => Sorts::SEPARATOR | Sorts::BREAK,
            Self::NonSpace => Sorts::ANY.without(Sorts::SPACE),
            Self::NonDigit => Sorts::ANY.without(Sorts::DIGIT),
            Self::NonAlphanumeric => Sorts::ANY.without(Sorts::ALPHANUMERIC),
        }
    }
}

/// A place in a text that moves a whole character at a time, so that nothing splits one.
#[derive(Clone, Copy, Debug)]
pub(in crate::languages::sheet) struct Scan<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
}

impl<'a> Scan<'a> {
    /// The sort and length of the next character.
    #[inline(always)]
    pub(crate) fn peek(&self) -> (Sorts, usize) {
        match self.text.as_bytes()[self.at..] {
            [] => (Sorts::NONE, 0),
            [byte] => (Sorts::of_ascii(byte), 1),
            [byte, next, ..] if (byte | next).is_ascii() && byte != b'\r' => {
                (Sorts::of_ascii(byte), 1)
            }
            _ => self.peek_cluster(),
        }
    }

    #[inline(never)]
    fn peek_cluster(&self) -> (Sorts, usize) {
        let mut chars = self.rest().chars();
        let first = chars.next().unwrap_or(' ');
        if is_latin(first) && chars.next().is_none_or(is_latin) {
            return (Sorts::of(first), first.len_utf8());
        }
        let cluster = self.rest().graphemes(true).next().unwrap_or("");
        let is_keycap = cluster.ends_with('\u{20E3}');
        (if is_keycap { Sorts::EMOJI } else { Sorts::of(first) }, cluster.len())
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline(always)]
    pub(crate) fn sees(&self, sorts: Sorts) -> bool {
        self.peek().0.meets(sorts)
    }

    /// Passes one character of these sorts.
    #[inline(always)]
    pub(crate) fn one(&mut self, sorts: Sorts) -> bool {
        let (sort, len) = self.peek();
        self.at += if sort.meets(sorts) { len } else { 0 };
        sort.meets(sorts)
    }

    /// Passes all the characters of these sorts that come next, and counts them.
    #[inline(always)]
    pub(crate) fn run(&mut self, sorts: Sorts) -> usize {
        let (mut count, plain_sorts) = (0, sorts.without(Sorts::BREAK));
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            // In ASCII a byte is a character, but for a line break of two and for the last one
            // before an accent. Those, and all else, go a character at a time.
            let is_plain = |byte: u8| Sorts::of_ascii(byte).meets(plain_sorts);
            let plain = rest.iter().position(|&byte| !is_plain(byte)).unwrap_or(rest.len());
            let may_be_accented = rest.get(plain).is_some_and(|byte| !byte.is_ascii());
            let passed = plain.saturating_sub(may_be_accented.into());
            self.at += passed;
            count += passed;
            if !self.one(sorts) {
                return count;
            }
            count += 1;
        }
    }

    /// Passes one of `choices`.
    #[inline(always)]
    pub(crate) fn one_of(&mut self, choices: &[char]) -> bool {
        let is_next = match self.text.as_bytes().get(self.at) {
            None => false,
            Some(&byte) if byte.is_ascii() => choices.iter().any(|&it| it == char::from(byte)),
            Some(_) => self.rest().starts_with(choices),
        };
        is_next && self.one(Sorts::ANY)
    }

    /// Moves as `step` does if it succeeds, and otherwise not at all.
    #[inline]
    pub(crate) fn attempt(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut ahead = *self;
        let succeeded = step(&mut ahead);
        if succeeded {
            *self = ahead;
        }
        succeeded
    }
}

/// No two such characters join, and asking the tables is slow.
#[inline]
fn is_latin(c: char) -> bool {
    c < '\u{300}' && c != '\r'
}

/// Each character's sort and place.
pub(in crate::languages::sheet) fn units(
    text: &str,
) -> impl Iterator<Item = (Sorts, Range<usize>)> {
    let mut scan = Scan { text, at: 0 };
    core::iter::from_fn(move || {
        let (sort, len) = scan.peek();
        scan.at += len;
        (len > 0).then_some((sort, scan.at - len..scan.at))
    })
}

/// Whether `at` lies between two characters.
#[inline(always)]
pub(super) fn is_boundary(text: &str, at: usize) -> bool {
    if at == 0 || at >= text.len() {
        return true;
    }
    let (before, after) = (text.as_bytes()[at - 1], text.as_bytes()[at]);
    (before | after).is_ascii() && before != b'\r' || is_cluster_boundary(text, at)
}

#[inline(never)]
fn is_cluster_boundary(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    before.ends_with(is_latin) && after.starts_with(is_latin)
        || GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0).unwrap_or(false)
}

/// Whether a cut at `at` leaves every word and number whole. A capital after a small letter starts
/// a word.
pub(in crate::languages::sheet) fn is_token_edge(text: &str, at: usize) -> bool {
    let (before, after) = (Sorts::before(text, at), Sorts::at(text, at));
    let both = |sorts| before.meets(sorts) && after.meets(sorts);
    !(both(Sorts::DIGIT) || both(Sorts::LETTER)) || (before, after) == (Sorts::LOWER, Sorts::UPPER)
}

/// `range` without the spaces at its ends, invisible ones included.
#[inline(always)]
pub(super) fn trim_range(text: &str, range: Range<usize>) -> Range<usize> {
    if has_visible_ends(&text.as_bytes()[range.clone()]) { range } else { trim_ends(text, range) }
}

/// A quick test that most texts pass, and that says nothing of those that fail it.
#[inline(always)]
fn has_visible_ends(bytes: &[u8]) -> bool {
    matches!(bytes, [b'!'..=b'~', ..]) && matches!(bytes, [.., b'!'..=b'~'])
}

#[inline(never)]
fn trim_ends(text: &str, range: Range<usize>) -> Range<usize> {
    let mut scan = Scan { text: &text[..range.end], at: range.start };
    scan.run(Sorts::SPACE);
    scan.at..scan.at + scan.rest().trim_end_matches(|c| Sorts::of(c).meets(Sorts::SPACE)).len()
}

#[inline(always)]
pub(in crate::languages::sheet) fn trim(text: &str) -> &str {
    if has_visible_ends(text.as_bytes()) { text } else { trim_slowly(text) }
}

#[inline(never)]
fn trim_slowly(text: &str) -> &str {
    &text[trim_ends(text, 0..text.len())]
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    #[test]
    fn the_quick_paths_agree_with_the_tables() {
        let pieces =
            ["a", "Z", "1", " ", "\r", "\n", ",", "é", "\u{301}", "\u{FE0F}\u{20E3}", "語"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..8)).map(|_| rng.choice(pieces).unwrap()).collect();
            let sorts = rng.choice(Class::ALL).unwrap().sorts();
            let mut scan = Scan { text: &text, at: 0 };
            let passed = || units(&text).take_while(|(sort, _)| sort.meets(sorts));
            let expected = (passed().count(), passed().last().map_or(0, |(_, last)| last.end));
            assert_eq!((scan.run(sorts), scan.at), expected, "{text:?} {sorts:?}");
            let starts = text.char_indices().map(|(at, _)| at).filter(|&at| is_boundary(&text, at));
            assert!(starts.eq(text.grapheme_indices(true).map(|(at, _)| at)), "{text:?}");
        }
        for c in 'À'..='ÿ' {
            let is = |sorts| Sorts::of(c) == sorts;
            assert_eq!((is(Sorts::UPPER), is(Sorts::LOWER)), (c.is_uppercase(), c.is_lowercase()));
        }
    }
}
