//! Regular expressions that come near each pattern. The check on the rows decides if near is enough.

use alloc::format;
use alloc::string::String;

use crate::languages::sheet::text::{Brackets, Class, Pattern, Token};

/// What goes between the brackets for a class, and whether it is the class or all else.
fn members(class: Class) -> Option<(&'static str, bool)> {
    Some(match class {
        Class::Letter => (r"\p{L}", true),
        Class::Capital => (r"\p{Lu}", true),
        Class::Lowercase => (r"\p{Ll}", true),
        Class::Caseless => (r"\p{Lo}", true),
        Class::Digit | Class::NonDigit => ("0-9", class == Class::Digit),
        Class::Alphanumeric | Class::NonAlphanumeric => (r"\p{L}0-9", class == Class::Alphanumeric),
        Class::Space | Class::NonSpace => (r"\s", class == Class::Space),
        Class::LineBreak => (r"\r\n", true),
        Class::Separator => (r",;|\r\n", true),
        Class::Punctuation => (r"\p{L}0-9\s", false),
        Class::Character | Class::Emoji => return None,
    })
}

/// One character of the class, or one that is not.
pub(super) fn class(class: Class, is_in: bool) -> Option<String> {
    let (members, are_in) = members(class)?;
    Some(match (members, are_in == is_in) {
        ("0-9", true) => r"\d".into(),
        ("0-9", false) => r"\D".into(),
        (r"\s", false) => r"\S".into(),
        (r"\s" | r"\p{L}" | r"\p{Lu}" | r"\p{Ll}", true) => members.into(),
        (_, true) => format!("[{members}]"),
        (_, false) => format!("[^{members}]"),
    })
}

pub(super) fn escaped(text: &str) -> String {
    let escape = |c: char| r"\.+*?()|[]{}^$-&".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

pub(super) fn regex(pattern: &Pattern) -> Option<String> {
    Some(match pattern {
        Pattern::Literal(text) => escaped(text),
        Pattern::Keyword(word) => format!(r"(?i)\b{}\b", escaped(word)),
        Pattern::AnyOf(marks) => format!("[{}]", escaped(marks)),
        Pattern::One(it) => class(*it, true)?,
        Pattern::Run(it) => class(*it, true)? + "+",
        Pattern::Token(it) => token(*it)?.into(),
        Pattern::Enclosed(brackets) => String::from(match brackets {
            Brackets::Round => r"\([^()]*\)",
            Brackets::Square => r"\[[^\]]*\]",
            Brackets::Curly => r"\{[^}]*\}",
            Brackets::Angle => "<[^>]*>",
            Brackets::Quotes => r#"["“][^"”]*["”]"#,
            Brackets::Any => r#"["“(\[][^"”)\]]*["”)\]]"#,
        }),
        Pattern::Name(_) => return None,
        Pattern::Shape(shape) => {
            let (mut regex, mut signs) = (String::new(), shape.0.chars());
            while let Some(sign) = signs.next() {
                regex += &match sign {
                    '9' => r"\d".into(),
                    'A' => r"\p{Lu}".into(),
                    'a' => r"\p{Ll}".into(),
                    '*' => "+".into(),
                    '\\' => escaped(signs.next()?.encode_utf8(&mut [0; 4])),
                    _ => escaped(sign.encode_utf8(&mut [0; 4])),
                };
            }
            let edge = |sign: Option<char>| {
                if sign.is_some_and(|it| "9Aa*".contains(it)) { r"\b" } else { "" }
            };
            [edge(shape.0.chars().next()), &regex, edge(shape.0.chars().next_back())].concat()
        }
    })
}

fn token(token: Token) -> Option<&'static str> {
    Some(match token {
        Token::Name => r"\p{L}+(?:['’-]\p{L}+)*",
        Token::Capitalised => r"\p{Lu}\p{Ll}+",
        Token::Hump => r"\p{Lu}?\p{Ll}+\d*|\p{Lu}+\d*|\d+",
        Token::Acronym => r"\b\p{Lu}{2,}\b",
        Token::Identifier => r"\w+(?:-\w+)*",
        Token::Code => r"(?:\w+-)*\w*\d\w*(?:-\w+)*",
        Token::Phrase => r"\p{L}+(?:(?:['’ -]| & )\p{L}+)*",
        Token::ProperPhrase => r"\p{Lu}[\p{L}'’-]*(?:(?: | & )\p{Lu}[\p{L}'’-]*)*",
        Token::CapitalPhrase => r"\b\p{Lu}+(?:(?:['’ -]| & )\p{Lu}+)*\b",
        Token::Number => r"\d+(?:[.,]\d+)*",
        Token::SignedNumber => r"-?\d+(?:[.,]\d+)*",
        Token::Amount => r"[$€£¥₹]\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*\s?[%$€£]",
        Token::Measure => r"\d+(?:[.,]\d+)*\s?\p{L}+",
        Token::Clock => r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?",
        Token::NumericDate => r"\d+-\d+-\d+|\d+/\d+/\d+|\d+\.\d+\.\d+",
        Token::Phone => r"\(?\+?\d(?:[ .()-]{0,3}\d){6,14}",
        Token::Email => r"[\w.+'%-]+@[\w-]+(?:\.[\w-]+)+",
        Token::Url => r"(?:\w+://|www\.)[^\s<>]*[\w/=]",
        Token::Host => r"[\w-]+(?:\.\p{L}[\w-]*)+",
        Token::IpAddress => r"\d+\.\d+\.\d+\.\d+",
        Token::Hashtag => r"#\w+",
        Token::Mention => r"\B@\w+",
        Token::SmallWord => return None,
    })
}
