//! Finds the numbers in a text, however they are spelled.

use core::ops::Range;

use rust_decimal::Decimal;

use super::{decimal, power_of_ten, read_typed_number};
use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::{Which, named};
use crate::languages::sheet::text::MINUS_SIGNS;

named! {
    /// How to read what a numeral does not settle itself. `1.234,5` needs no help; `1.234` does.
    enum Notation {
        Point = "point",
        Comma = "comma",
        /// Each run of digits is a number: there are no signs, groups or fractions.
        Digits = "digits",
    }
}

/// One number in a text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Numeral {
    /// `None` if a decimal cannot hold it.
    pub(crate) value: Option<Decimal>,
    /// From its first digit or mark to its last digit, without the sign.
    pub(crate) span: Range<usize>,
    /// The digits before the mark.
    pub(crate) digits: usize,
    pub(crate) decimals: usize,
    pub(crate) zero_padded: bool,
    pub(crate) group: Option<char>,
    /// Grouped in lakhs and crores.
    pub(crate) indian: bool,
    pub(crate) mark: Option<char>,
    pub(crate) exponent: Option<i32>,
    /// The other notation reads it as another number.
    pub(crate) ambiguous: bool,
}

impl Numeral {
    /// The notation that its mark or its grouping proves, if any.
    pub(crate) fn infer_notation(&self) -> Option<Notation> {
        match (self.mark, self.group) {
            _ if self.ambiguous => None,
            (Some('.'), _) | (_, Some(',')) => Some(Notation::Point),
            (Some(','), _) | (_, Some('.')) => Some(Notation::Comma),
            _ => None,
        }
    }
}

/// The numbers of a text, from the left.
#[derive(Clone)]
pub(crate) struct Numerals<'a> {
    text: &'a str,
    at: usize,
    notation: Notation,
}

impl<'a> Numerals<'a> {
    pub(crate) fn new(text: &'a str, notation: Notation) -> Self {
        Self { text, at: 0, notation }
    }

    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn run(&self, from: usize) -> usize {
        let rest = self.text.as_bytes().get(from..).unwrap_or_default();
        rest.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(rest.len())
    }

    /// Whether `separator` is at `at`, with a digit after it.
    fn continues(&self, at: usize, separator: u8) -> bool {
        self.byte(at) == separator && self.byte(at + 1).is_ascii_digit()
    }

    /// Whether the numeral is a later link of a chain such as `1.4.12`.
    fn follows(&self, start: usize, separator: u8) -> bool {
        start >= 2 && self.byte(start - 1) == separator && self.byte(start - 2).is_ascii_digit()
    }

    /// Extends the first digits over the groups of thousands that follow them.
    fn take_groups(&self, numeral: &mut Numeral) -> Option<()> {
        let Range { start, mut end } = numeral.span;
        if numeral.digits > 3 || self.byte(start) == b'0' {
            return None;
        }
        let group = self.text[end..].chars().next().filter(|&c| is_group_separator(c))?;
        if matches!(group, '.' | ',') && self.follows(start, group as u8) {
            return None;
        }
        let (mut pairs, mut triples) = (0, 0);
        while self.text[end..].starts_with(group) {
            let len = self.run(end + group.len_utf8());
            match len {
                3 if pairs == 0 || triples == 0 => triples += 1,
                2 if triples == 0 && group == ',' && numeral.digits <= 2 => pairs += 1,
                _ => break,
            }
            end += group.len_utf8() + len;
        }
        if triples == 0 {
            return None;
        }
        if let Some((own, other)) =
            [(b'.', b','), (b',', b'.')].iter().find(|m| m.0 as char == group)
        {
            if self.continues(end, *own) {
                return None;
            }
            numeral.ambiguous = pairs + triples == 1 && !self.continues(end, *other);
            if numeral.ambiguous && (group == '.') == (self.notation == Notation::Point) {
                return None;
            }
        }
        numeral.digits += 2 * pairs + 3 * triples;
        (numeral.span.end, numeral.group, numeral.indian) = (end, Some(group), pairs > 0);
        Some(())
    }

    fn take_fraction(&self, numeral: &mut Numeral) {
        let Range { start, end } = numeral.span;
        let mark = self.byte(end);
        if !matches!(mark, b'.' | b',') {
            return;
        }
        let decimals = self.run(end + 1);
        let after = end + 1 + decimals;
        let in_chain = |link| self.continues(after, link) || self.follows(start, link);
        if decimals > 0 && !in_chain(mark) && !in_chain(b'.') {
            (numeral.span.end, numeral.decimals) = (after, decimals);
            numeral.mark = Some(char::from(mark));
        }
    }

    /// The exponent that follows the numeral, and where it ends.
    fn exponent(&self, span: &Range<usize>) -> Option<(i32, usize)> {
        let in_word = self.byte(span.start.wrapping_sub(1)).is_ascii_alphabetic();
        if !matches!(self.byte(span.end), b'e' | b'E') || in_word {
            return None;
        }
        let digits = span.end + 1 + usize::from(matches!(self.byte(span.end + 1), b'+' | b'-'));
        let end = digits + self.run(digits);
        let fits = end - digits <= 3 && !self.byte(end).is_ascii_alphabetic();
        Some((self.text[span.end + 1..end].parse().ok().filter(|_| fits)?, end))
    }

    fn is_negative(&self, span: &Range<usize>) -> bool {
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let before = without_currency(before);
        if let Some(rest) = before.strip_suffix(is_minus) {
            // After a word or another number, a dash is a hyphen.
            return !rest
                .ends_with(|c: char| c.is_alphanumeric() || is_minus(c) || ")%".contains(c));
        }
        if self.at > 0 || (before.is_empty() && after.is_empty()) {
            return false;
        }
        // Other signs count only around a cell's one amount.
        let dressing = |c: char| c.is_whitespace() || is_currency(c) || c == '%';
        let bare = |text: &'a str| {
            let text = text.trim_matches(dressing);
            let code = |c: char| c.is_ascii_uppercase();
            let rest = text.trim_matches(code);
            if text.len() - rest.len() == 3 { rest.trim_matches(dressing) } else { text }
        };
        match (bare(before), bare(after)) {
            ("(", ")") => true,
            ("", sign) | (sign, "") => sign.strip_prefix(is_minus) == Some(""),
            _ => false,
        }
    }
}

impl Iterator for Numerals<'_> {
    type Item = Numeral;

    fn next(&mut self) -> Option<Numeral> {
        let start =
            self.at + self.text.as_bytes()[self.at..].iter().position(u8::is_ascii_digit)?;
        let digits = self.run(start);
        let zero_padded = digits > 1 && self.byte(start) == b'0';
        let span = start..start + digits;
        let mut numeral = Numeral { span, digits, zero_padded, ..Numeral::default() };
        if self.notation == Notation::Digits {
            numeral.value = value_of(&self.text[numeral.span.clone()], 0);
        } else {
            let opens = |c: char| {
                c.is_whitespace() || is_currency(c) || is_minus(c) || "+(=:<>~".contains(c)
            };
            let before = self.text[..start].strip_suffix('.');
            if before.is_some_and(|it| it.chars().next_back().is_none_or(opens)) {
                numeral = Numeral { span: start - 1..start - 1, ..Numeral::default() };
            } else {
                self.take_groups(&mut numeral);
            }
            self.take_fraction(&mut numeral);
            numeral.span.end = numeral.span.end.max(start + digits);
            numeral.value = value_of(&self.text[numeral.span.clone()], numeral.decimals);
            if let Some((exponent, end)) = self.exponent(&numeral.span) {
                let scaled = |value: Decimal| value.times(power_of_ten(exponent)?);
                numeral.value = numeral.value.and_then(scaled).map(|value| value.normalize());
                (numeral.exponent, numeral.span.end) = (Some(exponent), end);
            }
            if self.is_negative(&numeral.span) {
                numeral.value = numeral.value.map(|value| -value);
            }
        }
        self.at = numeral.span.end;
        Some(numeral)
    }
}

/// The text before a number, less any currency sign at its end and that sign's country: `US$ `.
fn without_currency(before: &str) -> &str {
    let Some(rest) = before.trim_end_matches(' ').strip_suffix(is_currency) else { return before };
    let capitals = rest.bytes().rev().take(3).take_while(u8::is_ascii_uppercase).count();
    &rest[..rest.len() - capitals]
}

/// The digits of `text` as a number. Decimals past the 28 digits that are kept are dropped.
fn value_of(text: &str, mut decimals: usize) -> Option<Decimal> {
    // Nearly every number fits a machine word.
    if text.len() <= 19 {
        let digits = text.bytes().filter(u8::is_ascii_digit);
        return Some(decimal(
            digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')),
            decimals as u32,
        ));
    }
    let mut mantissa = 0_i128;
    for digit in text.bytes().filter(u8::is_ascii_digit) {
        if mantissa < 10_i128.pow(27) {
            mantissa = mantissa * 10 + i128::from(digit - b'0');
        } else {
            decimals = decimals.checked_sub(1)?;
        }
    }
    let excess = decimals.saturating_sub(Decimal::MAX_SCALE as usize);
    if excess > 0 {
        mantissa /= 10_i128.pow(excess.min(30) as u32);
    }
    Decimal::try_from_i128_with_scale(mantissa, (decimals - excess) as u32).ok()
}

fn is_group_separator(c: char) -> bool {
    matches!(c, ',' | '.' | ' ' | '\'' | '’' | '\u{A0}' | '\u{2009}' | '\u{202F}')
}

pub(crate) fn is_minus(symbol: char) -> bool {
    MINUS_SIGNS.contains(&symbol)
}

pub(crate) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '฿' | '\u{20A0}'..='\u{20C0}' | '﷼' | '﹩' | '＄' | '￠' | '￡' | '￥' | '￦')
}

/// A cell's number. A typed cell has its value, whatever its text shows.
pub(crate) fn number_at(cell: Cell<'_>, which: Which, notation: Notation) -> Option<Decimal> {
    if cell.kind == Kind::Number && notation != Notation::Digits {
        return read_typed_number(which.of([cell].into_iter())?);
    }
    which.of(Numerals::new(cell.value()?, notation))?.value
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};
    use alloc::vec::Vec;

    use super::*;

    fn read(text: &str, notation: Notation) -> String {
        let show = |n: Numeral| n.value.map_or("?".into(), |value| value.to_string());
        Numerals::new(text, notation).map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_numeral_that_settles_its_mark_reads_alike_in_both_notations() {
        for (text, numbers) in [
            ("1,204.50", "1204.50"),
            ("3.718,25 €", "3718.25"),
            ("CHF 12'650.80", "12650.80"),
            ("2\u{A0}100\u{A0}300,99", "2100300.99"),
            ("₹7,45,210.35", "745210.35"),
            ("1.000.000", "1000000"),
            ("0,125", "0.125"),
            ("−44,5", "-44.5"),
            ("\u{2011}44.5", "-44.5"),
            ("－44.5", "-44.5"),
            ("44.5\u{2010}", "-44.5"),
            ("-$.5", "-0.5"),
            ("€.99", "0.99"),
            ("−.5", "-0.5"),
            ("-US$4.00", "-4.00"),
            ("-R$ 3,10", "-3.10"),
            ("(R$ 3,10)", "-3.10"),
            ("-￥1,234.50", "-1234.50"),
            ("$(63.90)", "-63.90"),
            ("(USD 7.25)", "-7.25"),
            ("348.20- ", "-348.20"),
            ("1.5e-3", "0.0015"),
            ("(24) 950", "24 950"),
            ("10-20", "10 20"),
            ("INV-0041", "41"),
            ("no.17", "17"),
            ("1.4.12", "1 4 12"),
            ("1,2,3", "1 2 3"),
            ("1.5,2.25", "1.5 2.25"),
            ("192.168.100.1", "192 168 100 1"),
            ("123456789012345678901234567890", "?"),
        ] {
            assert_eq!(read(text, Notation::Point), numbers, "{text}");
            assert_eq!(read(text, Notation::Comma), numbers, "{text}");
        }
    }

    #[test]
    fn the_notation_decides_the_rest() {
        assert_eq!(read("1,234 and 1.234", Notation::Point), "1234 1.234");
        assert_eq!(read("1,234 and 1.234", Notation::Comma), "1.234 1234");
        assert_eq!(read("-1,234.5", Notation::Digits), "1 234 5");
    }
}
