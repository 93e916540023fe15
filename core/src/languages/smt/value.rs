//! The sorts of SMT-LIB that the language has, and their values as literals and as cells.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt::{self, Write};

use crate::grammar::{UNDEFINED, Word};
use crate::term::{Term, TermId, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Bool,
    Int,
    Text,
    /// From 1 to 64 of them.
    Bits(u32),
}

/// A word with its low `width` bits set.
pub(super) fn ones(width: u32) -> Word {
    Word::MAX >> (64 - width)
}

impl Type {
    pub(super) fn bits(width: u32) -> Option<Self> {
        (1..=64).contains(&width).then_some(Self::Bits(width))
    }

    /// In the spelling of either version of SyGuS-IF.
    pub(super) fn read(terms: &Terms, sort: TermId) -> Option<Self> {
        let width = match (terms.as_symbol(sort), terms.as_call(sort)) {
            (Some("Bool"), _) => return Some(Self::Bool),
            (Some("Int"), _) => return Some(Self::Int),
            (Some("String"), _) => return Some(Self::Text),
            (_, Some(("BitVec", &[width]))) => width,
            (_, Some(("_", &[name, width]))) if terms.as_symbol(name) == Some("BitVec") => width,
            _ => return None,
        };
        Self::bits(terms.as_symbol(width)?.parse().ok()?)
    }

    /// Whether [`UNDEFINED`] is none of its values.
    pub(super) fn is_partial(self) -> bool {
        !matches!(self, Self::Bits(_))
    }

    /// The value that a cell of this type spells.
    pub(super) fn parse(self, cell: &str) -> Option<Value<'_>> {
        if self == Self::Text {
            return Some(Value::Text(cell.into()));
        }
        Value::symbol(cell.trim()).filter(|value| value.of() == self)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("Bool"),
            Self::Int => f.write_str("Int"),
            Self::Text => f.write_str("String"),
            Self::Bits(width) => write!(f, "(_ BitVec {width})"),
        }
    }
}

/// It displays as a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value<'a> {
    Packed(Type, Word),
    Text(Cow<'a, str>),
}

impl<'a> Value<'a> {
    pub(super) fn of(&self) -> Type {
        match self {
            Self::Packed(of, _) => *of,
            Self::Text(_) => Type::Text,
        }
    }

    pub(super) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Packed(of, word) => Value::Packed(of, word),
            Self::Text(text) => Value::Text(text.into_owned().into()),
        }
    }

    pub(super) fn literal(terms: &'a Terms, term: TermId) -> Option<Self> {
        match terms.get(term) {
            Term::Symbol(symbol) => Self::symbol(symbol),
            Term::Text(text) => unescape(text).map(Self::Text),
            Term::List(_) => {
                let ("_", &[number, width]) = terms.as_call(term)? else { return None };
                let number: Word = terms.as_symbol(number)?.strip_prefix("bv")?.parse().ok()?;
                let width = terms.as_symbol(width)?.parse().ok()?;
                Some(Self::Packed(Type::bits(width)?, number & ones(width)))
            }
        }
    }

    fn symbol(symbol: &str) -> Option<Self> {
        let bits = |digits: &str, bits_per_digit: u32| {
            let of = Type::bits(u32::try_from(digits.len()).ok()?.checked_mul(bits_per_digit)?)?;
            let word = Word::from_str_radix(digits, 1 << bits_per_digit).ok()?;
            (!digits.starts_with('+')).then_some(Self::Packed(of, word))
        };
        match symbol.split_at_checked(2) {
            Some(("#x", digits)) => bits(digits, 4),
            Some(("#b", digits)) => bits(digits, 1),
            _ if matches!(symbol, "true" | "false") => {
                Some(Self::Packed(Type::Bool, (symbol == "true").into()))
            }
            _ => {
                let word = symbol.parse::<i64>().ok()? as Word;
                (word != UNDEFINED).then_some(Self::Packed(Type::Int, word))
            }
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => f.write_str(text),
            Self::Packed(Type::Bool, word) => write!(f, "{}", word == 1),
            Self::Packed(Type::Bits(width), word) if width % 4 == 0 => {
                write!(f, "#x{word:0digits$x}", digits = width as usize / 4)
            }
            Self::Packed(Type::Bits(width), word) => {
                write!(f, "#b{word:0digits$b}", digits = width as usize)
            }
            Self::Packed(_, word) => write!(f, "{}", word as i64),
        }
    }
}

/// The last code point of SMT-LIB's alphabet.
pub(super) const LAST_CODE: u32 = 0x2FFFF;

/// Resolves `\udddd` and `\u{d…}`. Any other backslash is itself. A surrogate is no character.
fn unescape(literal: &str) -> Option<Cow<'_, str>> {
    let Some((first, escapes)) = literal.split_once("\\u") else { return Some(literal.into()) };
    let mut text = String::from(first);
    for rest in escapes.split("\\u") {
        let braced = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let escape = braced.filter(|it| it.0.len() <= 5).or_else(|| rest.split_at_checked(4));
        let escape = escape.filter(|it| it.0.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let code = escape.and_then(|it| Some((u32::from_str_radix(it.0, 16).ok()?, it.1)));
        match code.filter(|it| it.0 <= LAST_CODE) {
            Some((code, rest)) => {
                text.extend([char::from_u32(code)?.encode_utf8(&mut [0; 4]), rest])
            }
            None => text.extend(["\\u", rest]),
        }
    }
    Some(text.into())
}

/// The inside of a literal for `text`, in printable ASCII.
pub(super) fn escape(text: &str) -> String {
    let mut literal = String::new();
    for character in text.chars() {
        match character {
            ' '..='~' if character != '\\' => literal.push(character),
            _ if u32::from(character) > LAST_CODE => literal.push(character),
            _ => _ = write!(literal, "\\u{{{:x}}}", u32::from(character)),
        }
    }
    literal
}
