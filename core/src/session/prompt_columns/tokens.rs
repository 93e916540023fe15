//! Splits cells, headers and instructions into tokens that can be compared.

use alloc::string::String;
use alloc::vec::Vec;

use crate::grammar::Cell;

/// The number of tokens that are read from one cell or header.
const MAX_CELL_TOKENS: usize = 64;
/// A longer token is truncated.
const MAX_TOKEN_BYTES: usize = 64;
/// Shorter tokens match by chance too often to be evidence.
pub(super) const MIN_SIGNIFICANT_BYTES: usize = 3;

/// Runs of letters, in lowercase, and runs of digits. In a script that is written without spaces,
/// each character is a token.
#[derive(Clone, PartialEq)]
pub(super) struct Tokens(Vec<String>);

impl Tokens {
    pub(super) fn new(text: &str, max_count: usize) -> Self {
        let (mut tokens, mut previous) = (Vec::<String>::new(), ' ');
        for character in text.chars() {
            let continues_token = previous.is_alphanumeric()
                && previous.is_numeric() == character.is_numeric()
                && !(previous.is_lowercase() && character.is_uppercase())
                && !is_unspaced(previous)
                && !is_unspaced(character);
            previous = character;
            if !character.is_alphanumeric() {
                continue;
            }
            if !continues_token {
                if tokens.len() == max_count {
                    break;
                }
                tokens.push(String::new());
            }
            if let Some(token) = tokens.last_mut().filter(|token| token.len() < MAX_TOKEN_BYTES) {
                token.extend(character.to_lowercase());
            }
        }
        Self(tokens)
    }

    pub(super) fn from_cell(cell: Cell<'_>) -> Self {
        Self::new(cell.text, MAX_CELL_TOKENS)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn contains(&self, token: &str) -> bool {
        self.iter().any(|own| own == token)
    }

    pub(super) fn retain(&mut self, predicate: impl Fn(&str) -> bool) {
        self.0.retain(|token| predicate(token));
    }

    /// Whether the tokens of `header` occur here in sequence. A header such as `To` or `A` is also a
    /// common word, so it never matches.
    pub(super) fn names(&self, header: &str) -> bool {
        let expected = Self::from_cell(header.into()).0;
        let matches = |window: &[String]| {
            window.iter().zip(&expected).all(|(left, right)| is_same_word(left, right))
        };
        expected.iter().map(String::len).sum::<usize>() >= MIN_SIGNIFICANT_BYTES
            && self.0.windows(expected.len()).any(matches)
    }
}

/// Thai, Lao, kana and Han.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{E00}'..='\u{EFF}' | '\u{3040}'..='\u{9FFF}')
}

/// Whether two tokens are equal but for an English plural ending.
pub(super) fn is_same_word(left: &str, right: &str) -> bool {
    let is_plural = |plural: &str, singular: &str| {
        matches!(plural.strip_prefix(singular), Some("s" | "es"))
            || plural
                .strip_suffix("ies")
                .is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
    };
    left == right || is_plural(left, right) || is_plural(right, left)
}

/// Whether one token is a significant part of the other. Short digit strings must be equal.
pub(super) fn is_related(left: &str, right: &str) -> bool {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    match short.len() {
        ..MIN_SIGNIFICANT_BYTES => false,
        MIN_SIGNIFICANT_BYTES if short.starts_with(char::is_numeric) => short == long,
        MIN_SIGNIFICANT_BYTES => long.starts_with(short),
        _ => long.contains(short),
    }
}
