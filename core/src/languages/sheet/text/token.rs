//! Kinds of thing that people see in text: numbers, addresses, runs of capitalised words.

use core::ops::Range;

use super::class::{Scan, Sorts};
use super::name::is_small_word;
use super::vocabulary;

/// The hyphens, the figure and en dashes, and the minus in its plain, modifier, superscript,
/// subscript, heavy, small and full-width forms.
pub(in crate::languages::sheet) const MINUS_SIGNS: &[char] =
    &['-', '−', '–', '\u{2010}', '\u{2011}', '\u{2012}', '˗', '⁻', '₋', '➖', '﹣', '－'];

const APOSTROPHES_AND_HYPHENS: &[char] = &['\'', '’', '-'];
const CURRENCIES: &[char] = &['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

vocabulary! {
    Token {
        /// `O'Neil`, `well-known`
        Name "name" "word made of letters",
        /// `Smith`, also within `JohnSmith`
        Capitalised "capitalised" "capitalised word",
        /// `parse`, `XML` and `File2` in `parseXMLFile2`
        Hump "hump" "word of an identifier",
        /// `of`, `the`, `van`
        SmallWord "small-word" "small word",
        Acronym "acronym" "word in capitals",
        /// `max_retry-time2`
        Identifier "identifier" "identifier",
        /// `GH-220`, `4X19`
        Code "code" "code with a digit",
        Phrase "phrase" "run of words",
        ProperPhrase "proper-phrase" "run of capitalised words",
        CapitalPhrase "capital-phrase" "run of words in capitals",
        /// `1,204.50`
        Number "numeral" "number",
        SignedNumber "signed-numeral" "number with its sign",
        /// `$4.29`, `15%`
        Amount "amount" "amount of money or percentage",
        /// `6 OZ`, `412.5kg`
        Measure "measure" "number with its unit",
        Clock "clock" "time of day",
        /// `2024-02-29`, `3/7/21`
        NumericDate "numeric-date" "date",
        Phone "phone" "phone number",
        Email "email" "email address",
        Url "url" "web address",
        /// Without `www.`
        Host "host" "domain name",
        IpAddress "ip-address" "IP address",
        Hashtag "hashtag" "hashtag",
        Mention "mention" "@ name",
    }
}

impl Token {
    /// The first match that starts at `from` or later.
    pub(super) fn find(self, text: &str, from: usize) -> Option<Range<usize>> {
        let (starts, skipped) = self.anchors();
        let mut scan = Scan { text, at: from };
        loop {
            scan.run(Sorts::ANY.without(starts));
            if scan.at == text.len() {
                return None;
            }
            let reach =
                (scan.at + self.longest()..text.len()).find(|&at| text.is_char_boundary(at));
            let mut ahead = Scan { text: reach.map_or(text, |end| &text[..end]), at: scan.at };
            if self.pass(&mut ahead) {
                let found = &text[scan.at..ahead.at];
                let prefix = found
                    .get(..4)
                    .filter(|it| self == Self::Host && it.eq_ignore_ascii_case("www."));
                return Some(scan.at + prefix.map_or(0, str::len)..ahead.at);
            }
            // What failed as a whole has no match in its tail.
            if matches!(self, Self::Email | Self::Code | Self::IpAddress) && ahead.at > scan.at {
                scan.at = ahead.at;
            } else if scan.run(skipped) == 0 {
                scan.one(Sorts::ANY);
            }
        }
    }

    /// How many bytes on a match is looked for, which keeps a search that fails late linear.
    fn longest(self) -> usize {
        use Token::*;
        match self {
            NumericDate | IpAddress | Amount | Measure | Phone => 64,
            Email | Host | Code => 256,
            _ => 2048,
        }
    }

    /// The sorts that a match starts with, and those that it cannot start in the middle of.
    fn anchors(self) -> (Sorts, Sorts) {
        use Token::*;
        match self {
            Capitalised => (Sorts::UPPER, Sorts::NONE),
            Name | SmallWord | Phrase | ProperPhrase | CapitalPhrase => {
                (Sorts::LETTER, Sorts::LETTER)
            }
            Number | Measure | Clock | NumericDate | IpAddress => (Sorts::DIGIT, Sorts::DIGIT),
            SignedNumber | Amount | Phone => (Sorts::DIGIT | Sorts::PUNCTUATION, Sorts::DIGIT),
            Hashtag | Mention => (Sorts::PUNCTUATION, Sorts::NONE),
            Hump | Acronym | Identifier | Code | Email | Url | Host => {
                (Sorts::ALPHANUMERIC, Sorts::ALPHANUMERIC)
            }
        }
    }

    /// Passes a match that starts here, if there is one.
    fn pass(self, scan: &mut Scan) -> bool {
        let start = scan.at;
        let starts_word = |scan: &Scan| !Sorts::before(scan.text, start).meets(Sorts::ALPHANUMERIC);
        match self {
            Self::Name => name(scan),
            Self::Capitalised => scan.one(Sorts::UPPER) && scan.run(Sorts::LOWER) > 0,
            Self::Hump => hump(scan),
            Self::SmallWord => name(scan) && is_small_word(&scan.text[start..scan.at]),
            Self::Acronym => scan.run(Sorts::UPPER) > 1 && !scan.sees(Sorts::ALPHANUMERIC),
            Self::Identifier => joined(scan, Sorts::ALPHANUMERIC, &['-', '_']) > 0,
            Self::Code => {
                joined(scan, Sorts::ALPHANUMERIC, &['-', '_']);
                scan.text[start..scan.at].bytes().any(|byte| byte.is_ascii_digit())
            }
            Self::Phrase => phrase(scan, name),
            Self::ProperPhrase => phrase(scan, |scan| scan.sees(Sorts::UPPER) && name(scan)),
            Self::CapitalPhrase => phrase(scan, |scan| {
                joined(scan, Sorts::UPPER, APOSTROPHES_AND_HYPHENS) > 0 && !scan.sees(Sorts::LOWER)
            }),
            Self::Number => number(scan),
            Self::SignedNumber => {
                _ = starts_word(scan) && (scan.one_of(&['+']) || scan.one_of(MINUS_SIGNS));
                number(scan)
            }
            Self::Amount => {
                scan.attempt(|scan| scan.one_of(CURRENCIES) && number(scan))
                    || number(scan) && {
                        scan.one(Sorts::SPACE);
                        scan.one_of(CURRENCIES) || scan.one_of(&['%'])
                    }
            }
            Self::Measure => {
                number(scan) && {
                    scan.one(Sorts::SPACE);
                    scan.run(Sorts::LETTER) > 0
                }
            }
            Self::Clock => clock(scan),
            Self::NumericDate => numeric_date(scan),
            Self::Phone => phone(scan),
            Self::IpAddress => joined(scan, Sorts::DIGIT, &['.']) == 4,
            Self::Email => mailbox(scan) && host(scan),
            Self::Url => url(scan),
            Self::Host => !mailbox(&mut scan.clone()) && host(scan),
            Self::Hashtag => starts_word(scan) && tag(scan, '#'),
            Self::Mention => starts_word(scan) && tag(scan, '@'),
        }
    }
}

/// Passes runs of `sorts` with one of `marks` between each two, and counts the runs.
#[inline]
fn joined(scan: &mut Scan, sorts: Sorts, marks: &[char]) -> usize {
    let mut runs = usize::from(scan.run(sorts) > 0);
    while runs > 0 && scan.attempt(|scan| scan.one_of(marks) && scan.run(sorts) > 0) {
        runs += 1;
    }
    runs
}

fn name(scan: &mut Scan) -> bool {
    joined(scan, Sorts::LETTER, APOSTROPHES_AND_HYPHENS) > 0
}

fn number(scan: &mut Scan) -> bool {
    joined(scan, Sorts::DIGIT, &['.', ',']) > 0
}

fn phrase(scan: &mut Scan, word: fn(&mut Scan) -> bool) -> bool {
    let mut last = scan.at;
    let found = word(scan);
    while found
        && scan.attempt(|scan| {
            // A full stop after so few letters ends an initial or a `St.`, and not the phrase.
            let abbreviated = scan.at - last <= 2 && scan.one_of(&['.']);
            let spaced = scan.one_of(&[' ', '\u{A0}']);
            _ = spaced && scan.attempt(|scan| scan.one_of(&['&']) && scan.one_of(&[' ']));
            last = scan.at;
            (abbreviated || spaced) && word(scan)
        })
    {}
    found
}

fn hump(scan: &mut Scan) -> bool {
    let small = Sorts::LETTER.without(Sorts::UPPER);
    scan.one(Sorts::UPPER);
    if scan.run(small) == 0 {
        while scan.attempt(|scan| scan.one(Sorts::UPPER) && !scan.sees(small)) {}
    }
    scan.run(Sorts::DIGIT);
    true
}

fn clock(scan: &mut Scan) -> bool {
    let sixtieths = |scan: &mut Scan| scan.one_of(&[':']) && scan.run(Sorts::DIGIT) == 2;
    let found = scan.run(Sorts::DIGIT) <= 2 && sixtieths(scan);
    scan.attempt(sixtieths);
    scan.attempt(|scan| {
        scan.one(Sorts::SPACE);
        scan.one_of(&['a', 'p', 'A', 'P']) && scan.one_of(&['m', 'M']) && !scan.sees(Sorts::LETTER)
    });
    found
}

fn numeric_date(scan: &mut Scan) -> bool {
    scan.run(Sorts::DIGIT);
    let Some(&mark @ (b'-' | b'/' | b'.')) = scan.text.as_bytes().get(scan.at) else {
        return false;
    };
    scan.one(Sorts::ANY) && joined(scan, Sorts::DIGIT, &[mark.into()]) == 2
}

fn phone(scan: &mut Scan) -> bool {
    const MARKS: &[char] = &[' ', '\u{A0}', '-', '.', '(', ')'];
    scan.one_of(&['(']);
    scan.one_of(&['+']);
    let mut digits = scan.run(Sorts::DIGIT);
    while digits > 0
        && scan.attempt(|scan| {
            let marked = (0..3).filter(|_| scan.one_of(MARKS)).count() > 0;
            let more = scan.run(Sorts::DIGIT);
            let fits = marked && more > 0 && digits + more <= 15;
            digits += if fits { more } else { 0 };
            fits
        })
    {}
    (7..=15).contains(&digits)
}

/// The part of an email address up to its `@`.
fn mailbox(scan: &mut Scan) -> bool {
    joined(scan, Sorts::ALPHANUMERIC, &['.', '_', '-', '+', '\'', '%']);
    scan.one_of(&['@'])
}

fn host(scan: &mut Scan) -> bool {
    let label = |scan: &mut Scan| joined(scan, Sorts::ALPHANUMERIC, &['-']) > 0;
    let mut ending = None;
    let mut ahead = *scan;
    label(&mut ahead);
    while ahead.one_of(&['.']) {
        let is_word = ahead.sees(Sorts::LETTER);
        if !label(&mut ahead) {
            break;
        }
        ending = if is_word { Some(ahead) } else { ending };
    }
    ending.map(|end| *scan = end).is_some()
}

fn url(scan: &mut Scan) -> bool {
    let start = scan.at;
    scan.run(Sorts::LETTER);
    let is_www =
        scan.text[start..scan.at].eq_ignore_ascii_case("www") && scan.rest().starts_with('.');
    if !is_www && !scan.rest().starts_with("://") {
        return false;
    }
    // Punctuation at the end belongs to the sentence.
    let (mut ahead, mut open) = (*scan, 0);
    while !ahead.rest().starts_with(['"', '<', '>']) {
        let closes = open > 0 && ahead.rest().starts_with(')');
        open += i32::from(ahead.rest().starts_with('(')) - i32::from(closes);
        let may_end = ahead.sees(Sorts::ALPHANUMERIC)
            || ahead.rest().starts_with(['/', '=', '_', '-'])
            || closes;
        if !ahead.one(Sorts::ANY.without(Sorts::SPACE)) {
            break;
        }
        *scan = if may_end { ahead } else { *scan };
    }
    true
}

fn tag(scan: &mut Scan, sign: char) -> bool {
    scan.one_of(&[sign]) && {
        let start = scan.at;
        while scan.one(Sorts::ALPHANUMERIC) || scan.one_of(&['_']) {}
        scan.at > start
    }
}
