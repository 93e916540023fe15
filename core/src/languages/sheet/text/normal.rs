//! Unicode's normal forms (UAX #15), on the tables that `build.rs` packs.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use crate::order::Ordered;

// `PAIRS` has two characters and their composite in 21 bits each. `TRAITS` has the first character
// of each range that shares them, above ten bits: `RESTLESS`, `MARK` and the combining class.
include!(concat!(env!("OUT_DIR"), "/normal_forms.rs"));

/// The character may change, move or join the one before it when a text is composed.
const RESTLESS: u32 = 1 << 9;
const MARK: u32 = 1 << 8;

/// A Hangul syllable is a lead, a vowel and perhaps a tail, numbered in that order.
const SYLLABLE: u32 = 0xAC00;
const LEAD: u32 = 0x1100;
const VOWEL: u32 = 0x1161;
const NO_TAIL: u32 = 0x11A7;
const LEADS: u32 = 19;
const VOWELS: u32 = 21;
const TAILS: u32 = 28;

/// What characters come apart into, for runs of neighbours.
struct Expansions {
    firsts: &'static [u32],
    /// Where each run starts in `text`, and where the last one ends.
    offsets: &'static [u16],
    /// Within a run, a NUL stands between one character's expansion and the next.
    text: &'static str,
}

impl Expansions {
    fn of(&self, c: char) -> Option<&'static str> {
        let run = self.firsts.partition_point(|&first| first <= c.into()).checked_sub(1)?;
        let text = &self.text[self.offsets[run].into()..self.offsets[run + 1].into()];
        let skipped = (u32::from(c) - self.firsts[run]) as usize;
        text.split(['\0']).nth(skipped).filter(|expansion| !expansion.is_empty())
    }
}

/// How far characters come apart.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::languages::sheet) enum Depth {
    /// Into letters and accents.
    Canonical,
    /// Ligatures, wide letters and the like too.
    Compatible,
}

impl Depth {
    /// Gives `emit` the parts of `c`, or `c` itself.
    pub(super) fn expand(self, c: char, emit: &mut dyn FnMut(char)) {
        let syllable = u32::from(c).wrapping_sub(SYLLABLE);
        if syllable < LEADS * VOWELS * TAILS {
            let (open, tail) = (syllable / TAILS, syllable % TAILS);
            let parts = [LEAD + open / VOWELS, VOWEL + open % VOWELS, NO_TAIL + tail];
            let parts = parts.into_iter().filter(|&part| part != NO_TAIL);
            return parts.filter_map(char::from_u32).for_each(emit);
        }
        let narrowed = if self == Self::Compatible { COMPATIBLE.of(c) } else { None };
        match narrowed.or_else(|| CANONICAL.of(c)) {
            Some(parts) => parts.chars().for_each(emit),
            None => emit(c),
        }
    }

    /// NFD or NFKD.
    pub(in crate::languages::sheet) fn decompose(self, text: &str) -> Vec<char> {
        let mut chars = Vec::with_capacity(text.len());
        text.chars().for_each(|c| self.expand(c, &mut |part| chars.push(part)));
        for marks in chars.split_mut(|&c| class(c) == 0) {
            marks.order_by_key(|&c| class(c));
        }
        chars
    }

    /// NFC or NFKC.
    pub(super) fn compose(self, text: &str) -> Cow<'_, str> {
        let is_settled = |c| traits(c) & RESTLESS == 0;
        if text.is_ascii() || self == Self::Canonical && text.chars().all(is_settled) {
            return text.into();
        }
        let (mut chars, mut starter) = (Vec::<char>::new(), None);
        for c in self.decompose(text) {
            // Marks are in order, so only the last one can stand in the way.
            let is_reached =
                |&at: &usize| chars[at + 1..].last().is_none_or(|&it| class(it) < class(c));
            match starter.filter(is_reached).and_then(|at| Some((at, composite(chars[at], c)?))) {
                Some((at, joined)) => chars[at] = joined,
                None => {
                    starter = if class(c) == 0 { Some(chars.len()) } else { starter };
                    chars.push(c);
                }
            }
        }
        String::from_iter(chars).into()
    }
}

fn composite(first: char, second: char) -> Option<char> {
    let offset = |c: char, origin: u32| u32::from(c).wrapping_sub(origin);
    let (lead, vowel) = (offset(first, LEAD), offset(second, VOWEL));
    let (syllable, tail) = (offset(first, SYLLABLE), offset(second, NO_TAIL));
    let is_open = syllable < LEADS * VOWELS * TAILS && syllable % TAILS == 0;
    char::from_u32(if lead < LEADS && vowel < VOWELS {
        SYLLABLE + (lead * VOWELS + vowel) * TAILS
    } else if is_open && (1..TAILS).contains(&tail) {
        u32::from(first) + tail
    } else {
        let pair = u64::from(first) << 21 | u64::from(second);
        (PAIRS[PAIRS.binary_search_by_key(&pair, |it| it >> 21).ok()?] % (1 << 21)) as u32
    })
}

fn traits(c: char) -> u32 {
    if c < '\u{300}' { 0 } else { TRAITS[TRAITS.partition_point(|it| it >> 10 <= c.into()) - 1] }
}

fn class(c: char) -> u8 {
    traits(c) as u8
}

pub(in crate::languages::sheet) fn is_mark(c: char) -> bool {
    traits(c) & MARK != 0
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::{is_combining_mark, is_public_assigned};

    use super::*;

    fn check(text: &str) {
        assert!(text.nfd().eq(Depth::Canonical.decompose(text)), "{text:?}");
        assert!(text.nfkd().eq(Depth::Compatible.decompose(text)), "{text:?}");
        assert!(text.nfc().eq(Depth::Canonical.compose(text).chars()), "{text:?}");
        assert!(text.nfkc().eq(Depth::Compatible.compose(text).chars()), "{text:?}");
    }

    #[test]
    fn it_agrees_with_the_source_of_its_data() {
        let mut parts = Vec::new();
        for c in ('\0'..=char::MAX).filter(|&c| is_public_assigned(c)) {
            let text = String::from(c);
            check(&text);
            assert_eq!(is_mark(c), is_combining_mark(c), "{c:?}");
            if text.nfd().count() > 1 {
                check(&text.nfd().collect::<String>());
                parts.extend(text.nfd().chain([c]));
            }
        }
        // Neighbours in that list are often of one script, and so interact.
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let end = if random.bool() { 4000 } else { parts.len() - 40 };
            let near = &parts[random.usize(..end)..][..40];
            check(&(0..6).map(|_| near[random.usize(..40)]).collect::<String>());
        }
    }
}
