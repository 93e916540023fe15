//! Changes of letter case.

use alloc::string::String;

use super::class::{Scan, Sorts};
use super::name::is_small_word;
use super::{Pattern, Token, vocabulary};

vocabulary! {
    Case {
        Upper "upper" "{}, in capitals",
        Lower "lower" "{}, in small letters",
        Title "title" "{}, with each word capitalised",
        /// `McAllery`, `O'Tarrell`
        Name "name-case" "{}, capitalised as a name",
        /// As a name, but small words and particles after the first stay small.
        Headline "headline" "{}, with each main word capitalised",
        Sentence "sentence" "{}, capitalised as a sentence",
        /// The other letters stay as they are.
        Capitalise "capitalise" "{}, starting with a capital",
        Uncapitalise "uncapitalise" "{}, starting with a small letter",
        Swap "swap-case" "{}, with capitals and small letters swapped",
    }
}

/// Which letters are each other's upper and lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) enum CaseMapping {
    Default,
    /// `i` pairs with `İ`, and `ı` with `I`.
    Turkic,
}

impl CaseMapping {
    fn write_upper(self, text: &str, out: &mut String) {
        match self {
            Self::Default => upper(text, out),
            Self::Turkic => write_mapping_letters(text, &[('i', 'İ')], upper, out),
        }
    }

    pub(in crate::languages::sheet) fn write_lower(self, text: &str, out: &mut String) {
        match self {
            Self::Default => lower(text, out),
            Self::Turkic => write_mapping_letters(text, &[('I', 'ı'), ('İ', 'i')], lower, out),
        }
    }

    fn write_capital(self, text: &str, out: &mut String) {
        match self {
            Self::Default => capital(text, out),
            Self::Turkic => write_mapping_letters(text, &[('i', 'İ')], capital, out),
        }
    }

    /// Writes all up to the first letter or digit with `first`, and the rest with `rest`.
    #[inline]
    fn write_split(self, text: &str, first: Writer, rest: Writer, out: &mut String) {
        let mut scan = Scan { text, at: 0 };
        scan.run(Sorts::ANY.without(Sorts::ALPHANUMERIC));
        scan.one(Sorts::ANY);
        first(self, &text[..scan.at], out);
        rest(self, scan.rest(), out);
    }

    fn write_capitalised(self, text: &str, out: &mut String) {
        self.write_split(text, Self::write_capital, Self::write_lower, out);
    }
}

type Writer = fn(CaseMapping, &str, &mut String);

impl Case {
    #[inline]
    pub(crate) fn write(self, text: &str, mapping: CaseMapping, out: &mut String) {
        match self {
            Self::Upper => mapping.write_upper(text, out),
            Self::Lower => mapping.write_lower(text, out),
            Self::Title | Self::Name | Self::Headline => self.write_words(text, mapping, out),
            Self::Sentence => mapping.write_capitalised(text, out),
            Self::Capitalise => {
                mapping.write_split(text, CaseMapping::write_capital, write_unchanged, out)
            }
            Self::Uncapitalise => {
                mapping.write_split(text, CaseMapping::write_lower, write_unchanged, out)
            }
            Self::Swap => text.chars().for_each(|letter| {
                let write = if letter.is_uppercase() {
                    CaseMapping::write_lower
                } else {
                    CaseMapping::write_upper
                };
                write(mapping, letter.encode_utf8(&mut [0; 4]), out);
            }),
        }
    }

    fn write_words(self, text: &str, mapping: CaseMapping, out: &mut String) {
        let mut written = 0;
        for word in Pattern::Token(Token::Name).matches(text) {
            out.push_str(&text[written..word.start]);
            let follows_digit = Sorts::before(text, word.start) == Sorts::DIGIT;
            if follows_digit
                || self == Self::Headline && written > 0 && is_small_word(&text[word.clone()])
            {
                mapping.write_lower(&text[word.clone()], out);
            } else {
                text[word.clone()]
                    .split_inclusive('-')
                    .for_each(|part| self.write_word(part, mapping, out));
            }
            written = word.end;
        }
        out.push_str(&text[written..]);
    }

    fn write_word(self, word: &str, mapping: CaseMapping, out: &mut String) {
        const PREFIXES: [&str; 5] = ["mc", "o'", "o’", "d'", "d’"];
        let starts = |prefix: &&str| {
            word.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
        };
        let prefix = if self == Self::Title { None } else { PREFIXES.into_iter().find(starts) };
        let (prefix, rest) = word.split_at(prefix.map_or(0, str::len));
        mapping.write_capitalised(prefix, out);
        mapping.write_capitalised(rest, out);
    }
}

/// Replaces the first letter of each of `pairs` by the second, and writes the rest with `write`.
fn write_mapping_letters(
    text: &str,
    pairs: &[(char, char)],
    write: fn(&str, &mut String),
    out: &mut String,
) {
    let mut written = 0;
    for (index, letter) in text.char_indices() {
        // A decomposed `İ` is an `I` and a combining dot.
        let is_decomposed = text[index..].starts_with("I\u{307}");
        let letter = if is_decomposed { 'İ' } else { letter };
        if let Some(&(_, mapped)) = pairs.iter().find(|pair| pair.0 == letter) {
            write(&text[written..index], out);
            out.push(mapped);
            written = index + letter.len_utf8() + usize::from(is_decomposed);
        }
    }
    write(&text[written..], out);
}

fn write_unchanged(_: CaseMapping, text: &str, out: &mut String) {
    out.push_str(text);
}

/// In capitals, but a letter that becomes several has one: `ﬁ` is `Fi` at the start of a word.
fn capital(text: &str, out: &mut String) {
    if text.is_ascii() {
        return upper(text, out);
    }
    for c in text.chars() {
        let mut is_first = true;
        for part in c.to_uppercase() {
            if is_first {
                out.push(part)
            } else {
                out.extend(part.to_lowercase())
            }
            is_first &= !part.is_uppercase();
        }
    }
}

#[inline]
fn upper(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        out[start..].make_ascii_uppercase();
    } else {
        push_mapped(text, str::make_ascii_uppercase, push_upper, out);
    }
}

#[inline]
fn lower(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        out[start..].make_ascii_lowercase();
    } else if text.contains('Σ') {
        // Its small form depends on its place in the word, which only the whole-string call knows.
        out.push_str(&text.to_lowercase());
    } else {
        push_mapped(text, str::make_ascii_lowercase, push_lower, out);
    }
}

/// A text with an accent is still mostly ASCII, which needs no table.
fn push_mapped(text: &str, ascii: fn(&mut str), other: fn(char, &mut String), out: &mut String) {
    let (start, mut rest) = (out.len(), text);
    while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let mut chars = rest[at..].chars();
        out.push_str(&rest[..at]);
        chars.next().into_iter().for_each(|c| other(c, out));
        rest = chars.as_str();
    }
    out.push_str(rest);
    ascii(&mut out[start..]);
}

/// In Latin-1, as in ASCII, one bit tells a capital from its small letter.
const CASE_BIT: u8 = 0x20;

fn push_upper(c: char, out: &mut String) {
    match c {
        'à'..='ö' | 'ø'..='þ' => out.push((c as u8 ^ CASE_BIT).into()),
        _ => out.extend(c.to_uppercase()),
    }
}

fn push_lower(c: char, out: &mut String) {
    match c {
        'À'..='Ö' | 'Ø'..='Þ' => out.push((c as u8 ^ CASE_BIT).into()),
        'ß'..='ÿ' => out.push(c),
        _ => out.extend(c.to_lowercase()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(case: Case, text: &str) -> String {
        let mut out = String::new();
        case.write(text, CaseMapping::Default, &mut out);
        out
    }

    #[test]
    fn the_quick_paths_agree_with_the_tables() {
        let text: String = ('\0'..'\u{3A0}').flat_map(|c| [c, 'x', 'Y']).collect();
        assert_eq!(written(Case::Upper, &text), text.to_uppercase());
        assert_eq!(written(Case::Lower, &text), text.to_lowercase());
    }

    #[test]
    fn the_turkic_mapping_keeps_the_dot() {
        for (case, text, expected) in [
            (Case::Upper, "ılık iğne", "ILIK İĞNE"),
            (Case::Lower, "ILIK İĞNE I\u{307}L", "ılık iğne il"),
            (Case::Title, "iLKİN IRMAK", "İlkin Irmak"),
            (Case::Swap, "Iiıİ", "ıİIi"),
        ] {
            let mut out = String::new();
            case.write(text, CaseMapping::Turkic, &mut out);
            assert_eq!(out, expected);
        }
    }

    #[test]
    fn a_word_starts_with_one_capital() {
        assert_eq!(written(Case::Title, "ﬁne ßa élan"), "Fine Ssa Élan");
        assert_eq!(written(Case::Capitalise, "ﬂY"), "FlY");
    }
}
