//! Parts as terms, in both directions.

use alloc::string::ToString;

use arrayvec::ArrayVec;

use super::operator::{Boundary, Case, Cut, Edit, INDICES, MAX_POSITION, Part, Side, Stem};
use super::token::{Pattern, Token, is_delimiter};
use crate::term::{Full, Term, TermId, Terms};

const INPUT: &str = "x0";
const TOKENS: [&str; 8] =
    ["NUMBER", "WORD", "ALPHANUM", "ALL_CAPS", "PROP_CASE", "LOWER", "DIGIT", "CHAR"];
const CASES: [&str; 3] = ["PROPER", "ALL_CAPS", "LOWER"];
const SIDES: [&str; 2] = ["START", "END"];

/// What follows the text that an operator applies to.
#[derive(Clone, Copy)]
enum Setting {
    Name(&'static str),
    Number(i8),
    Character(u8),
}

impl From<Token> for Setting {
    fn from(token: Token) -> Self {
        Self::Name(TOKENS[token as usize])
    }
}

impl From<Pattern> for Setting {
    fn from(pattern: Pattern) -> Self {
        match pattern {
            Pattern::Token(token) => token.into(),
            Pattern::Delimiter(delimiter) => Self::Character(delimiter),
        }
    }
}

impl Setting {
    fn term(self, terms: &mut Terms) -> Result<TermId, Full> {
        match self {
            Self::Name(name) => terms.symbol(name),
            Self::Number(number) => terms.symbol(&number.to_string()),
            Self::Character(byte) => terms.text(char::from(byte).encode_utf8(&mut [0; 4])),
        }
    }
}

fn call(name: &str, text: TermId, settings: &[Setting], terms: &mut Terms) -> Result<TermId, Full> {
    let mut arguments = ArrayVec::<_, 7>::from_iter([text]);
    for setting in settings {
        arguments.push(setting.term(terms)?);
    }
    terms.call(name, &arguments)
}

impl Cut {
    fn term(self, text: TermId, terms: &mut Terms) -> Result<TermId, Full> {
        use Setting::{Name, Number};
        let mut call = |name, settings: &[Setting]| call(name, text, settings, terms);
        let boundary = |Boundary(pattern, index, side)| {
            [pattern.into(), Number(index), Name(SIDES[side as usize])]
        };
        match self {
            Self::Substr(first, last) => call("substr", &[Number(first), Number(last)]),
            Self::Span(start, end) => call("getspan", [start, end].map(boundary).as_flattened()),
            Self::Token(token, index) => call("gettoken", &[token.into(), Number(index)]),
            Self::Upto(pattern) => call("getupto", &[pattern.into()]),
            Self::From(pattern) => call("getfrom", &[pattern.into()]),
        }
    }
}

impl Edit {
    fn term(self, text: TermId, terms: &mut Terms) -> Result<TermId, Full> {
        use Setting::{Character, Name, Number};
        let mut call = |name, settings: &[Setting]| call(name, text, settings, terms);
        match self {
            Self::Case(case) => call("tocase", &[Name(CASES[case as usize])]),
            Self::Replace(old, new) => call("replace", &[Character(old), Character(new)]),
            Self::Trim => call("trim", &[]),
            Self::First(token, index) => call("getfirst", &[token.into(), Number(index)]),
            Self::All(token) => call("getall", &[token.into()]),
            Self::Substitute(token, index, None) => call("remove", &[token.into(), Number(index)]),
            Self::Substitute(token, index, Some(new)) => {
                call("substitute", &[token.into(), Number(index), Character(new)])
            }
            Self::SubstituteAll(token, None) => call("removeall", &[token.into()]),
            Self::SubstituteAll(token, Some(new)) => {
                call("substituteall", &[token.into(), Character(new)])
            }
        }
    }
}

impl Part {
    pub(super) fn term(self, terms: &mut Terms) -> Result<TermId, Full> {
        let (stem, edit) = match self {
            Self::Character(byte) => return Setting::Character(byte).term(terms),
            Self::Made(stem, edit) => (stem, edit),
        };
        let input = terms.symbol(INPUT)?;
        let text = match stem {
            Stem::Input => input,
            Stem::Cut(cut) => cut.term(input, terms)?,
            Stem::Edit(edit) => edit.term(input, terms)?,
        };
        edit.map_or(Ok(text), |edit| edit.term(text, terms))
    }

    pub(super) fn read(terms: &Terms, term: TermId) -> Option<Self> {
        let reader = Reader(terms);
        if let Some(character) = reader.character(term) {
            return Some(Self::Character(character));
        }
        match reader.operator(term)? {
            (stem, text) if reader.is_input(text) => Some(Self::Made(stem, None)),
            (Stem::Edit(edit), inner) => {
                let (stem, text) = reader.operator(inner)?;
                reader.is_input(text).then_some(Self::Made(stem, Some(edit)))
            }
            _ => None,
        }
    }
}

struct Reader<'a>(&'a Terms);

impl Reader<'_> {
    fn is_input(&self, term: TermId) -> bool {
        self.0.as_symbol(term) == Some(INPUT)
    }

    /// An operator, and the term of the text that it applies to.
    fn operator(&self, term: TermId) -> Option<(Stem, TermId)> {
        let (name, arguments) = self.0.as_call(term)?;
        let (&text, settings) = arguments.split_first()?;
        let cut = self.cut(name, settings).map(Stem::Cut);
        Some((cut.or_else(|| self.edit(name, settings).map(Stem::Edit))?, text))
    }

    fn cut(&self, name: &str, settings: &[TermId]) -> Option<Cut> {
        Some(match (name, settings) {
            ("substr", &[first, last]) => Cut::Substr(self.position(first)?, self.position(last)?),
            ("getspan", &[a, b, c, d, e, f]) => {
                Cut::Span(self.boundary([a, b, c])?, self.boundary([d, e, f])?)
            }
            ("gettoken", &[token, index]) => Cut::Token(self.token(token)?, self.index(index)?),
            ("getupto", &[pattern]) => Cut::Upto(self.pattern(pattern)?),
            ("getfrom", &[pattern]) => Cut::From(self.pattern(pattern)?),
            _ => return None,
        })
    }

    fn edit(&self, name: &str, settings: &[TermId]) -> Option<Edit> {
        Some(match (name, settings) {
            ("tocase", &[case]) => Edit::Case(self.named(case, CASES, Case::ALL)?),
            ("replace", &[old, new]) => Edit::Replace(self.delimiter(old)?, self.delimiter(new)?),
            ("trim", []) => Edit::Trim,
            ("getfirst", &[token, index]) => Edit::First(self.token(token)?, self.index(index)?),
            ("getall", &[token]) => Edit::All(self.token(token)?),
            ("remove", &[token, index]) => {
                Edit::Substitute(self.token(token)?, self.index(index)?, None)
            }
            ("substitute", &[token, index, new]) => {
                Edit::Substitute(self.token(token)?, self.index(index)?, Some(self.character(new)?))
            }
            ("removeall", &[token]) => Edit::SubstituteAll(self.token(token)?, None),
            ("substituteall", &[token, new]) => {
                Edit::SubstituteAll(self.token(token)?, Some(self.character(new)?))
            }
            _ => return None,
        })
    }

    fn named<T, const N: usize>(&self, term: TermId, names: [&str; N], all: [T; N]) -> Option<T> {
        let name = self.0.as_symbol(term)?;
        all.into_iter().nth(names.iter().position(|&known| known == name)?)
    }

    fn token(&self, term: TermId) -> Option<Token> {
        self.named(term, TOKENS, Token::ALL)
    }

    fn position(&self, term: TermId) -> Option<i8> {
        let number = self.0.as_symbol(term)?.parse().ok()?;
        (-MAX_POSITION..=MAX_POSITION).contains(&number).then_some(number)
    }

    fn index(&self, term: TermId) -> Option<i8> {
        self.position(term).filter(|index| INDICES.contains(index))
    }

    fn character(&self, term: TermId) -> Option<u8> {
        let Term::Text(text) = self.0.get(term) else { return None };
        let &[byte] = text.as_bytes() else { return None };
        Token::Character.holds(byte).then_some(byte)
    }

    fn delimiter(&self, term: TermId) -> Option<u8> {
        self.character(term).filter(|&byte| is_delimiter(byte))
    }

    fn pattern(&self, term: TermId) -> Option<Pattern> {
        self.token(term).map(Pattern::Token).or(self.delimiter(term).map(Pattern::Delimiter))
    }

    fn boundary(&self, [pattern, index, side]: [TermId; 3]) -> Option<Boundary> {
        let side = self.named(side, SIDES, [Side::Start, Side::End])?;
        Some(Boundary(self.pattern(pattern)?, self.index(index)?, side))
    }
}
