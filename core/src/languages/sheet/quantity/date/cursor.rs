//! A place in a text, for the readers of dates and times. Copying it is how they backtrack.

use super::names::{Meaning, meaning};

/// Words that may stand between the parts of a date, or between a date and its time.
const FILLERS: [&str; 15] =
    ["T", "of", "the", "de", "del", "at", "on", "in", "um", "den", "à", "a", "las", "г", "kl"];

/// A run of digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) value: i64,
    pub(super) len: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The byte `ahead` of here, or 0 past the end.
    #[inline(always)]
    pub(super) fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    /// Runs `read`, and stays where it was if that finds nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// Takes one of some ASCII characters.
    #[inline(always)]
    pub(super) fn eat(&mut self, any: &[u8]) -> Option<u8> {
        let byte = self.peek(0);
        is_among(byte, any).then_some(())?;
        self.at += 1;
        Some(byte)
    }

    /// Takes a whole run of digits, if it has from `least` to `most`.
    pub(super) fn digits(&mut self, least: usize, most: usize) -> Option<Run> {
        let mut run = Run { value: 0, len: 0 };
        while let (true, digit @ b'0'..=b'9') = (run.len <= most, self.peek(run.len)) {
            run.value = run.value * 10 + i64::from(digit - b'0');
            run.len += 1;
        }
        (least..=most).contains(&run.len).then(|| self.at += run.len)?;
        Some(run)
    }

    /// Takes a whole run of letters, which may be empty. Scripts without case have no words here.
    pub(super) fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let word = &rest[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    /// Takes one of some words, in either case, and gives its index.
    pub(super) fn one_of(&mut self, words: &[&str]) -> Option<usize> {
        self.attempt(|cursor| {
            let word = Some(cursor.word()).filter(|word| !word.is_empty())?;
            words.iter().position(|one| one.eq_ignore_ascii_case(word))
        })
    }

    pub(super) fn month(&mut self) -> Option<i8> {
        self.attempt(|cursor| match cursor.name()? {
            Meaning::Month(month) => Some(month),
            Meaning::Weekday(_) => None,
        })
    }

    pub(super) fn weekday(&mut self) -> Option<i8> {
        self.attempt(|cursor| match cursor.name()? {
            Meaning::Weekday(weekday) => Some(weekday),
            Meaning::Month(_) => None,
        })
    }

    fn name(&mut self) -> Option<Meaning> {
        meaning(Some(self.word()).filter(|word| !word.is_empty())?)
    }

    #[inline(always)]
    pub(super) fn spaces(&mut self) -> &mut Self {
        if self.peek(0).is_ascii_graphic() { self } else { self.any_spaces() }
    }

    #[inline(never)]
    fn any_spaces(&mut self) -> &mut Self {
        let spaces = self.rest().chars().take(4).take_while(|c| c.is_whitespace());
        self.at += spaces.map(char::len_utf8).sum::<usize>();
        self
    }

    /// Skips the punctuation and small words between two parts.
    pub(super) fn gap(&mut self) -> &mut Self {
        for _ in 0..4 {
            if self.peek(0).is_ascii_digit() {
                break;
            }
            if self.spaces().eat(b",./-_@").is_none() && self.one_of(&FILLERS).is_none() {
                break;
            }
        }
        self.spaces()
    }

    /// Whether the text has nothing but spaces outside `start..` here.
    #[inline(always)]
    pub(super) fn is_whole_from(&self, start: usize) -> bool {
        !self.peek(0).is_ascii_graphic() && self.has_only_spaces_around(start)
    }

    #[inline(never)]
    fn has_only_spaces_around(&self, start: usize) -> bool {
        self.rest().trim_start().is_empty() && self.text[..start].trim_end().is_empty()
    }

    /// Whether here is just after a digit and one of `links`, as the 4 of `1.4` is.
    #[inline(always)]
    pub(super) fn is_chained(&self, links: &[u8]) -> bool {
        matches!(self.text.as_bytes()[..self.at], [.., b'0'..=b'9', link] if is_among(link, links))
    }

    /// Whether one of `links` and a digit come next.
    #[inline(always)]
    pub(super) fn chains(&self, links: &[u8]) -> bool {
        is_among(self.peek(0), links) && self.peek(1).is_ascii_digit()
    }

    /// Moves past the token here, to the start of the next run of digits or letters.
    pub(super) fn next_token(&mut self) {
        if self.word().is_empty() {
            self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        }
        self.skip_to_token();
    }

    pub(super) fn skip_to_token(&mut self) {
        if self.peek(0).is_ascii_digit() {
            return;
        }
        let rest = self.rest();
        self.at += rest.find(|c: char| c.is_ascii_digit() || is_letter(c)).unwrap_or(rest.len());
    }
}

/// `contains` would call a search that is made for long slices.
#[inline(always)]
fn is_among(byte: u8, few: &[u8]) -> bool {
    few.iter().fold(false, |found, &one| found | (one == byte))
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || (('À'..'\u{530}').contains(&c) && c.is_alphabetic())
}
