//! The patterns that any task may use, and how likely each is.

use super::Role;
use crate::languages::sheet::text::{Brackets, Class, NamePart, Pattern, Token};
use crate::languages::sheet::weights::{Weight, weights};

weights! {
WORD = 1.0;
DIGITS = 1.3;
LETTERS = 1.8;
ALPHANUMERICS = 2.0;
CAPITALS = 2.8;
SMALL_LETTERS = 3.0;
NON_DIGITS = 3.5;
NAME_WORD = 2.0;
CAPITALISED = 2.8;
HUMP = 3.2;
ACRONYM = 2.2;
IDENTIFIER = 2.6;
CODE = 2.6;
PHRASE = 2.2;
PROPER_PHRASE = 2.2;
CAPITAL_PHRASE = 2.8;
NUMERAL = 1.3;
SIGNED_NUMERAL = 1.8;
AMOUNT = 1.5;
MEASURE = 2.5;
CLOCK_OR_DATE = 1.5;
PHONE = 1.8;
ADDRESS_ON_THE_WEB = 1.0;
TAG = 1.2;
BRACKETS = 1.0;
ANY_BRACKETS = 1.5;
FIRST_NAME = 1.5;
SURNAME = 0.8;
OTHER_NAME_PART = 1.5;
CHARACTER = 1.0;
ONE_OF_A_CLASS = 2.5;
SPACES = 1.3;
LINE_BREAKS = 1.0;
SEPARATORS = 2.0;
ANY_GAP = 3.2;
PUNCTUATION = 3.0;
}

pub(super) const BUILT_IN: &[(Pattern, Role, Weight)] = {
    use Pattern::{Enclosed, Name, One, Run, Token as Of};
    &[
        (Run(Class::NonSpace), Role::Token, WORD),
        (Run(Class::Digit), Role::Token, DIGITS),
        (Run(Class::Letter), Role::Token, LETTERS),
        (Run(Class::Alphanumeric), Role::Token, ALPHANUMERICS),
        (Run(Class::Capital), Role::Token, CAPITALS),
        (Run(Class::Lowercase), Role::Token, SMALL_LETTERS),
        (Run(Class::NonDigit), Role::Token, NON_DIGITS),
        (Run(Class::Caseless), Role::Token, LETTERS),
        (Run(Class::Emoji), Role::Token, TAG),
        (Of(Token::Name), Role::Token, NAME_WORD),
        (Of(Token::Capitalised), Role::Token, CAPITALISED),
        (Of(Token::Hump), Role::Token, HUMP),
        (Of(Token::Acronym), Role::Token, ACRONYM),
        (Of(Token::Identifier), Role::Token, IDENTIFIER),
        (Of(Token::Code), Role::Token, CODE),
        (Of(Token::Phrase), Role::Token, PHRASE),
        (Of(Token::ProperPhrase), Role::Token, PROPER_PHRASE),
        (Of(Token::CapitalPhrase), Role::Token, CAPITAL_PHRASE),
        (Of(Token::Number), Role::Token, NUMERAL),
        (Of(Token::SignedNumber), Role::Token, SIGNED_NUMERAL),
        (Of(Token::Amount), Role::Token, AMOUNT),
        (Of(Token::Measure), Role::Token, MEASURE),
        (Of(Token::Clock), Role::Token, CLOCK_OR_DATE),
        (Of(Token::NumericDate), Role::Token, CLOCK_OR_DATE),
        (Of(Token::Phone), Role::Token, PHONE),
        (Of(Token::Email), Role::Token, ADDRESS_ON_THE_WEB),
        (Of(Token::Url), Role::Token, ADDRESS_ON_THE_WEB),
        (Of(Token::Host), Role::Token, ADDRESS_ON_THE_WEB),
        (Of(Token::IpAddress), Role::Token, ADDRESS_ON_THE_WEB),
        (Of(Token::Hashtag), Role::Token, TAG),
        (Of(Token::Mention), Role::Token, TAG),
        (One(Class::Letter), Role::Token, ONE_OF_A_CLASS),
        (One(Class::Capital), Role::Token, ONE_OF_A_CLASS),
        (One(Class::Digit), Role::Token, ONE_OF_A_CLASS),
        (One(Class::Character), Role::Counter, CHARACTER),
        (Enclosed(Brackets::Round), Role::Enclosure, BRACKETS),
        (Enclosed(Brackets::Square), Role::Enclosure, BRACKETS),
        (Enclosed(Brackets::Curly), Role::Enclosure, BRACKETS),
        (Enclosed(Brackets::Angle), Role::Enclosure, BRACKETS),
        (Enclosed(Brackets::Quotes), Role::Enclosure, BRACKETS),
        (Enclosed(Brackets::Any), Role::Enclosure, ANY_BRACKETS),
        (Name(NamePart::First), Role::NamePart, FIRST_NAME),
        (Name(NamePart::Surname), Role::NamePart, SURNAME),
        (Name(NamePart::Title), Role::NamePart, OTHER_NAME_PART),
        (Name(NamePart::Middle), Role::NamePart, OTHER_NAME_PART),
        (Name(NamePart::Suffix), Role::NamePart, OTHER_NAME_PART),
        (Name(NamePart::Given), Role::NamePart, OTHER_NAME_PART),
        (Name(NamePart::Bare), Role::NamePart, OTHER_NAME_PART),
        (Run(Class::Space), Role::Delimiter, SPACES),
        (Run(Class::LineBreak), Role::Delimiter, LINE_BREAKS),
        (Run(Class::Separator), Role::Delimiter, SEPARATORS),
        (Run(Class::Punctuation), Role::Delimiter, PUNCTUATION),
        (Run(Class::NonAlphanumeric), Role::Delimiter, ANY_GAP),
    ]
};
