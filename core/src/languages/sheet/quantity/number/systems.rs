//! Whole numbers in other systems than decimal digits: `XIV`, `FF`, `twenty-one`.

use alloc::string::String;
use core::fmt::Write;

use crate::languages::sheet::quantity::named;

named! {
    enum System {
        Roman = "roman",
        Hexadecimal = "hexadecimal",
        Binary = "binary",
        /// In English.
        Words = "words",
    }
}

const ROMAN: [(&str, u64); 13] = [
    ("m", 1000),
    ("cm", 900),
    ("d", 500),
    ("cd", 400),
    ("c", 100),
    ("xc", 90),
    ("l", 50),
    ("xl", 40),
    ("x", 10),
    ("ix", 9),
    ("v", 5),
    ("iv", 4),
    ("i", 1),
];

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];

const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

const POWERS: [(&str, u64); 4] =
    [("billion", 1_000_000_000), ("million", 1_000_000), ("thousand", 1000), ("hundred", 100)];

impl System {
    /// The number that is the whole of `text`, in either case.
    pub(crate) fn read(self, text: &str) -> Option<u64> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        let in_radix = |prefix, radix| {
            let digits = text.strip_prefix(prefix).or(text.strip_prefix('#')).unwrap_or(text);
            u64::from_str_radix(digits, radix).ok()
        };
        match self {
            System::Roman => read_roman(text),
            System::Hexadecimal => in_radix("0x", 16),
            System::Binary => in_radix("0b", 2),
            System::Words => read_words(text),
        }
    }

    /// In small letters. Zeros make up `width` digits.
    pub(crate) fn write(self, mut value: u64, width: usize, out: &mut String) -> Option<()> {
        match self {
            System::Roman if (1..4000).contains(&value) => {
                for (letters, size) in ROMAN {
                    (0..value / size).for_each(|_| out.push_str(letters));
                    value %= size;
                }
            }
            System::Words if value < 1000 * POWERS[0].1 => write_words(value, out),
            System::Roman | System::Words => return None,
            System::Hexadecimal => write!(out, "{value:0width$x}").ok()?,
            System::Binary => write!(out, "{value:0width$b}").ok()?,
        }
        Some(())
    }
}

/// Only as the number would be written: `VIV` is none.
fn read_roman(whole: &str) -> Option<u64> {
    let (mut text, mut total) = (whole, 0);
    for (letters, size) in ROMAN {
        let repeats = if matches!(size, 1 | 10 | 100 | 1000) { 3 } else { 1 };
        for _ in 0..repeats {
            match text.split_at_checked(letters.len()) {
                Some((head, rest)) if head.eq_ignore_ascii_case(letters) => {
                    (text, total) = (rest, total + size)
                }
                _ => break,
            }
        }
    }
    let mut written = String::new();
    System::Roman.write(total, 0, &mut written)?;
    written.eq_ignore_ascii_case(whole).then_some(total)
}

fn read_words(text: &str) -> Option<u64> {
    // The finished thousands, the group below them, and what the next word must be less than.
    let (mut total, mut group, mut limit) = (0_u64, 0_u64, 100);
    for word in text.split([' ', '-', ',']).filter(|word| !word.is_empty()) {
        let is = |name: &&str| name.eq_ignore_ascii_case(word);
        let small = SMALL.iter().position(is).or_else(|| Some(20 + 10 * TENS.iter().position(is)?));
        if let Some(value) = small {
            group = group.checked_add(Some(value as u64).filter(|_| value < limit)?)?;
            limit = if value >= 20 { 10 } else { 0 };
        } else if !(is(&"and") && total.max(group) > 0) {
            let (_, power) = POWERS.iter().find(|(name, _)| is(name)).filter(|_| group > 0)?;
            (*power > 100 || group < 100).then_some(())?;
            (group, limit) = (group.checked_mul(*power)?, 100);
            if *power > 100 {
                (total, group) = (total.checked_add(group)?, 0);
            }
        }
    }
    total.checked_add(group).filter(|_| text.contains(char::is_alphabetic))
}

/// Recurses at most twice, for the groups of three digits.
fn write_words(mut value: u64, out: &mut String) {
    for (name, power) in POWERS {
        if value >= power {
            write_words(value / power, out);
            out.extend([" ", name]);
            value %= power;
            if value == 0 {
                return;
            }
            out.push(' ');
        }
    }
    match (SMALL.get(value as usize), value as usize / 10, value as usize % 10) {
        (Some(name), ..) => out.push_str(name),
        (None, tens, 0) => out.push_str(TENS[tens - 2]),
        (None, tens, units) => out.extend([TENS[tens - 2], "-", SMALL[units]]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        for &system in System::ALL {
            for value in (1..4000).step_by(7) {
                let mut text = String::new();
                system.write(value, 1, &mut text).unwrap();
                assert_eq!(system.read(&text.to_uppercase()), Some(value), "{text}");
            }
        }
        assert_eq!(System::Words.read("Two million, one hundred and five"), Some(2_000_105));
        assert_eq!([System::Words.read("one two"), System::Roman.read("mild")], [None, None]);
    }
}
