//! The names of months and weekdays.

use alloc::string::String;

use crate::languages::sheet::quantity::named;

type Names = &'static [&'static str];

#[derive(Debug, PartialEq)]
pub(crate) struct Language {
    /// ISO 639-1.
    pub(crate) code: &'static str,
    /// Short, full, and full where no day is beside it.
    months: [Names; 3],
    /// Short and full, from Sunday.
    weekdays: [Names; 2],
}

macro_rules! languages {
    ($($code:literal $locale:ident),*) => {
        [$({
            use pure_rust_locales::$locale::LC_TIME::{ABDAY, ABMON, ALT_MON, DAY, MON};
            let alone = if let Some(names) = ALT_MON { names } else { MON };
            Language { code: $code, months: [ABMON, MON, alone], weekdays: [ABDAY, DAY] }
        }),*]
    };
}

pub(crate) static LANGUAGES: [Language; 12] = languages!(
    "en" en_US, "es" es_ES, "de" de_DE, "fr" fr_FR, "pt" pt_PT, "it" it_IT,
    "nl" nl_NL, "pl" pl_PL, "ru" ru_RU, "sv" sv_SE, "da" da_DK, "nb" nb_NO
);

/// A list of words, one of which a moment picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    ShortMonths,
    Months,
    /// The nominative, in languages that inflect a month after its day.
    MonthsAlone,
    ShortWeekdays,
    Weekdays,
    Meridiems,
    DottedMeridiems,
}

impl Language {
    pub(crate) fn names(&self, list: List) -> Names {
        match list {
            List::ShortMonths => self.months[0],
            List::Months => self.months[1],
            List::MonthsAlone => self.months[2],
            List::ShortWeekdays => self.weekdays[0],
            List::Weekdays => self.weekdays[1],
            List::Meridiems => &["AM", "PM"],
            List::DottedMeridiems => &["a.m.", "p.m."],
        }
    }
}

named! {
    enum Case {
        /// As the language writes it.
        Usual = "usual",
        Upper = "upper",
        Lower = "lower",
        Title = "title",
    }
}

impl Case {
    pub(crate) fn write(self, name: &str, out: &mut String) {
        let mut letters = name.chars();
        match self {
            Case::Usual => out.push_str(name),
            Case::Upper => out.extend(letters.flat_map(char::to_uppercase)),
            Case::Lower => out.extend(letters.flat_map(char::to_lowercase)),
            Case::Title => {
                out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
                out.push_str(letters.as_str());
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// January is 1.
    Month(i8),
    /// Sunday is 0.
    Weekday(i8),
}

/// What a word names in any of the languages, whatever its case and accents. Where a word is both,
/// as `mar` is, it is the month.
pub(crate) fn meaning(word: &str) -> Option<Meaning> {
    let entry = INDEX[slot(&INDEX, key(word))];
    match entry as u8 as i8 {
        0 => None,
        month @ ..FIRST_WEEKDAY => Some(Meaning::Month(month)),
        weekday => Some(Meaning::Weekday(weekday - FIRST_WEEKDAY)),
    }
}

const FIRST_WEEKDAY: i8 = 13;

/// An open-addressed table, built at compile time. An entry is a key, with a meaning as low byte.
type Index = [u64; SLOTS];
const SLOTS: usize = 1024;

static INDEX: Index = {
    const fn add(index: &mut Index, names: Names, first: i8) {
        let mut at = 0;
        while at < names.len() {
            let key = key(names[at]);
            let slot = slot(index, key);
            if index[slot] == 0 {
                index[slot] = key | (first as u64 + at as u64);
            }
            at += 1;
        }
    }
    let mut index = [0; SLOTS];
    let mut at = 0;
    while at < 3 * LANGUAGES.len() {
        add(&mut index, LANGUAGES[at / 3].months[at % 3], 1);
        at += 1;
    }
    at = 0;
    while at < 2 * LANGUAGES.len() {
        add(&mut index, LANGUAGES[at / 2].weekdays[at % 2], FIRST_WEEKDAY);
        at += 1;
    }
    // Common spellings that the locales lack.
    add(&mut index, &["jänner", "febr", "mrz", "avr"], 1);
    add(&mut index, &["setiembre"], 9);
    add(&mut index, &["tues", "weds", "thurs"], FIRST_WEEKDAY + 2);
    add(&mut index, &["thur"], FIRST_WEEKDAY + 4);
    index
};

const fn slot(index: &Index, key: u64) -> usize {
    let mut slot = (key >> 54) as usize;
    while index[slot] != 0 && index[slot] & !0xFF != key {
        slot = (slot + 1) % index.len();
    }
    slot
}

/// A 56-bit digest of the folded letters. No name has a letter of more than two bytes.
const fn key(word: &str) -> u64 {
    let (mut bytes, mut key) = (word.as_bytes(), 0_u64);
    while let [first, rest @ ..] = bytes {
        let letter = if let (0xC0..0xE0, [second, rest @ ..]) = (*first, rest) {
            bytes = rest;
            fold((*first as u32 & 0x1F) << 6 | *second as u32 & 0x3F)
        } else {
            bytes = rest;
            first.to_ascii_lowercase() as u32
        };
        if letter != '.' as u32 {
            key = (key.rotate_left(23) ^ letter as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }
    key & !0xFF
}

/// Lower case without accents, for the letters that the names use.
const fn fold(code: u32) -> u32 {
    let Some(letter) = char::from_u32(code) else { return code };
    (match letter {
        'À'..='Å' | 'à'..='å' | 'Ą' | 'ą' => 'a',
        'Ç' | 'ç' => 'c',
        'È'..='Ë' | 'è'..='ë' => 'e',
        'Ì'..='Ï' | 'ì'..='ï' => 'i',
        'Ł' | 'ł' => 'l',
        'Ń' | 'ń' => 'n',
        'Ò'..='Ö' | 'ò'..='ö' | 'Ø' | 'ø' => 'o',
        'Ś' | 'ś' => 's',
        'Ù'..='Ü' | 'ù'..='ü' => 'u',
        'Ź' | 'ź' => 'z',
        'А'..='Я' => return code + ('а' as u32 - 'А' as u32),
        other => other,
    }) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_month_of_every_language_reads_back_in_any_case() {
        for names in LANGUAGES.iter().flat_map(|language| language.months) {
            for (month, name) in (1..).zip(names) {
                assert_eq!(meaning(&name.to_uppercase()), Some(Meaning::Month(month)), "{name}");
            }
        }
        assert_eq!(meaning("fevrier"), Some(Meaning::Month(2)));
        assert_eq!(meaning("Miércoles"), Some(Meaning::Weekday(3)));
        assert_eq!((meaning("marble"), meaning("")), (None, None));
    }
}
