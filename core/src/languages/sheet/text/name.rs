//! The parts of a person's name, written `Dr Ana M. de la Rosa Jr.` or `de la Rosa, Ana M.`.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::class::{Scan, Sorts};
use super::vocabulary;

static SMALL_WORDS: Words =
    Words::new("a an and as at but by for from in into nor of on or the to vs with");
static TITLES: Words = Words::new(
    "mr mrs ms miss mx dr prof professor sir dame lord lady rev fr hon capt col \
    lt sgt gen herr frau mme mlle sr sra srta dott ing",
);
static SUFFIXES: Words =
    Words::new("jr sr ii iii iv phd ph.d md m.d esq dds dvm cpa mba rn mbe obe cbe qc kc");
static PARTICLES: Words = Words::new(
    "van von der den de del della di da das do dos du la le las los ter ten \
    te zu zur af av al el bin ibn bint",
);

vocabulary! {
    NamePart {
        Title "title-of-name" "title",
        First "first-name" "first name",
        Middle "middle-names" "middle names",
        /// With its particles.
        Surname "surname" "surname",
        Suffix "suffix-of-name" "suffix of the name",
        Given "given-names" "given names",
        Bare "bare-name" "name without title or suffix",
    }
}

/// Words that are separated by spaces.
struct Words {
    list: &'static str,
    /// A bit for the signature of each, so that most other words are refused without a search.
    signatures: [u8; Self::SIGNATURES / 8],
}

impl Words {
    const SIGNATURES: usize = 4096;

    const fn new(list: &'static str) -> Self {
        let (mut signatures, mut rest, mut len) = ([0; Self::SIGNATURES / 8], list.as_bytes(), 0);
        while len <= rest.len() {
            if len == rest.len() || rest[len] == b' ' {
                let signature = Self::signature(rest.split_at(len).0);
                signatures[signature / 8] |= 1 << (signature % 8);
                let Some((_, after)) = rest.split_at_checked(len + 1) else { break };
                (rest, len) = (after, 0);
            }
            len += 1;
        }
        Self { list, signatures }
    }

    #[inline]
    const fn signature(word: &[u8]) -> usize {
        let (Some(&first), Some(&last)) = (word.first(), word.last()) else { return 0 };
        // The lowest five bits of a letter are the same in either case.
        ((first as usize % 32) * 32 + last as usize % 32 + word.len() * 1061) % Self::SIGNATURES
    }

    /// Whatever its case.
    #[inline(always)]
    fn has(&self, word: &[u8]) -> bool {
        let signature = Self::signature(word);
        self.signatures[signature / 8] >> (signature % 8) & 1 == 1 && self.lists(word)
    }

    #[inline(never)]
    fn lists(&self, word: &[u8]) -> bool {
        self.list.as_bytes().split(|&byte| byte == b' ').any(|it| it.eq_ignore_ascii_case(word))
    }

    /// How many of `words` in a row are listed, with or without full stops after them.
    #[inline(always)]
    fn leading<'a>(&self, text: &str, words: impl Iterator<Item = &'a Range<usize>>) -> usize {
        let mut count = 0;
        for word in words {
            let mut word = &text.as_bytes()[word.start..word.end];
            while let [bare @ .., b'.'] = word {
                word = bare;
            }
            if !self.has(word) {
                break;
            }
            count += 1;
        }
        count
    }
}

/// Whether a title, a name or an acronym passes over this word.
pub(super) fn is_small_word(word: &str) -> bool {
    SMALL_WORDS.has(word.as_bytes()) || PARTICLES.has(word.as_bytes())
}

impl NamePart {
    /// `None` if the name lacks this part, or if `text` is no name.
    pub(super) fn find(self, text: &str) -> Option<Range<usize>> {
        if text.len() > 120 {
            return None;
        }
        let mut words = ArrayVec::<Range<usize>, 12>::new();
        let has_comma = split_into_words(text, &mut words)?;
        let suffix_count = SUFFIXES.leading(text, words.get(1..)?.iter().rev());
        let posts = if has_comma { posts(text, &words) } else { 0 };
        let (words, suffixes) = words.split_at(words.len() - suffix_count.max(posts));
        let is_parted = |pair: &[Range<usize>]| text[pair[0].end..pair[1].start].contains(',');
        let comma = if has_comma { words.windows(2).position(is_parted) } else { None };
        let (leading_surname, words) = words.split_at(comma.map_or(0, |at| at + 1));
        let (titles, words) = words.split_at(TITLES.leading(text, words[..words.len() - 1].iter()));
        let (given, surname) = match (comma, words.len()) {
            (Some(_), _) => (words, leading_surname),
            (None, 1) if titles.is_empty() => (words, words),
            (None, len) => {
                // The first word is a given name even if it is `Van`, unless it is written `van`.
                let is_given = usize::from(
                    titles.is_empty() || Sorts::at(text, words[0].start) != Sorts::LOWER,
                );
                let inner = words.get(is_given..len - 1).unwrap_or(&[]);
                words.split_at(len - 1 - PARTICLES.leading(text, inner.iter().rev()))
            }
        };
        let part = match self {
            Self::Title => titles,
            Self::First => given.get(..1)?,
            Self::Middle => given.get(1..)?,
            Self::Surname => surname,
            Self::Suffix => suffixes,
            Self::Given => given,
            Self::Bare if comma.is_some() => return Some(surname[0].start..given.last()?.end),
            Self::Bare => words,
        };
        Some(part.first()?.start..part.last()?.end)
    }
}

/// How many words follow a whole name and a comma, if all are acronyms, as in `John Smith, CEO`.
fn posts(text: &str, words: &[Range<usize>]) -> usize {
    let (name, rest) = words.split_at(words.partition_point(|it| !text[..it.start].contains(',')));
    let is_acronym = |it: &Range<usize>| {
        it.len() > 2 && text[it.clone()].bytes().all(|it| it.is_ascii_uppercase())
    };
    let is_whole = name.iter().filter(|&it| !is_small_word(&text[it.clone()])).count() > 1;
    let has_small_letters = text.contains(char::is_lowercase);
    if is_whole && has_small_letters && rest.iter().all(is_acronym) { rest.len() } else { 0 }
}

/// Adds the words between spaces and commas, and says whether there was a comma. `None` if there
/// are too many, or if the text has a character that no name has.
#[inline]
fn split_into_words<const N: usize>(
    text: &str,
    words: &mut ArrayVec<Range<usize>, N>,
) -> Option<bool> {
    let (mut scan, mut start, mut has_comma) = (Scan { text, at: 0 }, 0, false);
    loop {
        scan.run(Sorts::LETTER);
        let (end, (sort, len)) = (scan.at, scan.peek());
        let byte = text.as_bytes().get(end).copied();
        if matches!(
            byte,
            Some(b'0'..=b'9' | b'@' | b'/' | b'\\' | b':' | b';' | b'<' | b'=' | b'_' | b'(')
        ) {
            return None;
        }
        scan.at += len;
        has_comma |= byte == Some(b',');
        if sort.meets(Sorts::SPACE) || matches!(byte, None | Some(b',')) {
            if end > start {
                words.try_push(start..end).ok()?;
            }
            start = scan.at;
        }
        if byte.is_none() {
            return Some(has_comma);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_in_either_case() {
        for words in [&SMALL_WORDS, &TITLES, &SUFFIXES, &PARTICLES] {
            assert!(words.list.split(' ').all(|word| words.has(word.to_uppercase().as_bytes())));
            assert!(!words.has(b"") && !words.has(b"vin"));
        }
    }
}
