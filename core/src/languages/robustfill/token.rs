//! The kinds of token, and where they occur in a text.

use core::ops::Range;

pub(super) const DELIMITERS: &[u8; 21] = b"&,.?!@()[]%{}/:;$#\"' ";

const DIGIT: u8 = 1;
const UPPER: u8 = 2;
const LOWER: u8 = 4;
const DELIMITER: u8 = 8;

const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'A'..=b'Z' => UPPER,
            b'a'..=b'z' => LOWER,
            _ => 0,
        };
        byte += 1;
    }
    let mut at = 0;
    while at < DELIMITERS.len() {
        classes[DELIMITERS[at] as usize] = DELIMITER;
        at += 1;
    }
    classes
};

#[inline]
fn is(byte: u8, classes: u8) -> bool {
    CLASSES[usize::from(byte)] & classes != 0
}

#[inline]
pub(super) fn is_delimiter(byte: u8) -> bool {
    is(byte, DELIMITER)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number,
    Word,
    Alphanumeric,
    Capitals,
    /// A capital, then small letters.
    Proper,
    Lower,
    Digit,
    /// Any one character that a program can write.
    Character,
}

impl Token {
    pub(super) const ALL: [Self; 8] = {
        use Token::*;
        [Number, Word, Alphanumeric, Capitals, Proper, Lower, Digit, Character]
    };

    /// Whether a token of this kind can hold `byte`.
    #[inline]
    pub(super) fn holds(self, byte: u8) -> bool {
        const LETTER: u8 = UPPER | LOWER;
        const HELD: [u8; 8] = [DIGIT, LETTER, LETTER | DIGIT, UPPER, LETTER, LOWER, DIGIT, u8::MAX];
        is(byte, HELD[self as usize])
    }

    /// The length of the token that `text` starts with, or 0.
    #[inline]
    pub(super) fn leading(self, text: &[u8]) -> usize {
        match (self, text) {
            (Self::Digit | Self::Character, [first, ..]) => self.holds(*first).into(),
            (Self::Proper, [b'A'..=b'Z', rest @ ..]) => {
                let small = rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
                small + usize::from(small > 0)
            }
            (Self::Proper, _) => 0,
            _ => text.iter().take_while(|&&byte| self.holds(byte)).count(),
        }
    }

    #[inline]
    pub(super) fn find(self, text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
        Pattern::Token(self).find(text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Token(Token),
    Delimiter(u8),
}

impl Pattern {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Token::ALL.map(Self::Token).into_iter().chain(DELIMITERS.map(Self::Delimiter))
    }

    /// Its matches, from the left.
    #[inline]
    pub(super) fn find(self, text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut at = 0;
        core::iter::from_fn(move || {
            while at < text.len() {
                let (start, len) = match self {
                    Self::Token(token) => (at, token.leading(&text[at..])),
                    Self::Delimiter(delimiter) => (at, usize::from(text[at] == delimiter)),
                };
                at += len.max(1);
                if len > 0 {
                    return Some(start..at);
                }
            }
            None
        })
    }
}
