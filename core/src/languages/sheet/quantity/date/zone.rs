//! Reads the time zone of a time of day.

use super::clock::packed;
use super::cursor::Cursor;
use super::{DateReader, known};
use crate::languages::sheet::quantity::Conventions;

/// Abbreviations that mean one offset nearly everywhere, by that offset in minutes. `IST` and `AST`
/// each mean several, and so are not read.
const ZONES: [(i16, &[&str]); 24] = [
    (0, &["Z", "UTC", "GMT", "WET"]),
    (60, &["BST", "CET", "MEZ", "WAT", "WEST"]),
    (120, &["CEST", "EET", "MESZ", "SAST"]),
    (180, &["EEST", "MSK"]),
    (300, &["PKT"]),
    (420, &["WIB"]),
    (480, &["AWST", "HKT", "SGT"]),
    (540, &["JST", "KST"]),
    (570, &["ACST"]),
    (600, &["AEST"]),
    (630, &["ACDT"]),
    (660, &["AEDT"]),
    (720, &["NZST"]),
    (780, &["NZDT"]),
    (-150, &["NDT"]),
    (-180, &["ADT", "BRT"]),
    (-210, &["NST"]),
    (-240, &["EDT"]),
    (-300, &["EST", "CDT"]),
    (-360, &["CST", "MDT"]),
    (-420, &["MST", "PDT"]),
    (-480, &["PST", "AKDT"]),
    (-540, &["AKST"]),
    (-600, &["HST"]),
];

/// A text of at most this many bytes after a time may be the name of its zone.
const MAX_ZONE_NAME_BYTES: usize = 32;

fn find_offset(abbreviation: &str) -> Option<i16> {
    (abbreviation.len() <= 4
        && abbreviation.starts_with(|letter: char| letter.is_ascii_uppercase()))
    .then_some(())?;
    ZONES.iter().find(|(_, names)| names.contains(&abbreviation)).map(|&(offset, _)| offset)
}

impl Cursor<'_> {
    /// The minutes ahead of UTC that follow a time. Unless the time is part of a `stamp`, a dash
    /// after it starts the other end of a range.
    pub(super) fn zone(&mut self, stamp: bool) -> Option<i16> {
        let named = self.attempt(|cursor| find_offset(cursor.spaces().word()));
        let offset = self.attempt(|cursor| {
            let negative = cursor.spaces().eat(b"+-")? == b'-';
            let run = cursor.digits(1, 4)?;
            let ([hours, mut minutes, _], _) = packed(run);
            if run.len <= 2 && cursor.eat(b":").is_some() {
                minutes = cursor.digits(2, 2)?.value;
            }
            let is_offset = !negative || stamp || named.is_some() || run.len == 4;
            let minutes =
                (is_offset && hours <= 14 && minutes < 60).then_some(hours * 60 + minutes);
            minutes.map(|minutes| if negative { -minutes } else { minutes } as i16)
        });
        offset.or(named).or_else(|| {
            self.attempt(|cursor| {
                cursor.spaces().eat(b"(")?;
                find_offset(cursor.word()).filter(|_| cursor.eat(b")").is_some())
            })
        })
    }
}

/// What a cell says about a time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::languages::sheet) enum ZoneLabel<'a> {
    /// In minutes ahead of UTC.
    Offset(i16),
    /// Text that may name a zone whose offset is not known.
    Name(&'a str),
}

/// Whether `text` holds a time of day.
pub(in crate::languages::sheet) fn contains_time(text: &str) -> bool {
    create_reader().moments(text).take(1).any(|found| found.moment.has(known::TIME))
}

/// The zone of the first time in `text`, or the zone that all of `text` names.
pub(in crate::languages::sheet) fn find_zone_label(text: &str) -> Option<ZoneLabel<'_>> {
    let text = text.trim();
    let mut cursor = Cursor { text, at: 0 };
    if let Some(offset) = cursor.zone(false).filter(|_| cursor.rest().is_empty()) {
        return Some(ZoneLabel::Offset(offset));
    }
    let Some(found) =
        create_reader().moments(text).next().filter(|found| found.moment.has(known::TIME))
    else {
        return is_zone_name(text).then_some(ZoneLabel::Name(text));
    };
    let (before, after) = (text[..found.span.start].trim(), text[found.span.end..].trim());
    if let Some(offset) = found.moment.offset.or_else(|| find_offset(before)) {
        return Some(ZoneLabel::Offset(offset));
    }
    let is_short_name = after.len() <= MAX_ZONE_NAME_BYTES && after.contains(char::is_alphabetic);
    let first_word = after.split(' ').next().filter(|word| is_zone_name(word));
    is_short_name.then_some(after).or(first_word).map(ZoneLabel::Name)
}

fn create_reader() -> DateReader {
    DateReader::of_host(&Conventions::default())
}

/// Whether `word` has the form of `IST` or of `Asia/Kolkata`.
fn is_zone_name(word: &str) -> bool {
    const AREAS: [&str; 11] = [
        "Africa",
        "America",
        "Antarctica",
        "Asia",
        "Atlantic",
        "Australia",
        "Etc",
        "Europe",
        "Indian",
        "Pacific",
        "US",
    ];
    let is_abbreviation = (3..=4).contains(&word.len())
        && word.ends_with('T')
        && word.bytes().all(|byte| byte.is_ascii_uppercase());
    is_abbreviation || word.split_once('/').is_some_and(|(area, _)| AREAS.contains(&area))
}
