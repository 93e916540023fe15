//! Reads an amount that names its units, such as `1h 30m`, `5'9"`, `1.2k` or `1 1/2`.

use rust_decimal::Decimal;

use super::{Notation, Numerals, convert_to_decimal, decimal, read_typed_number};
use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::Arithmetic;

/// Units that convert into one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Count,
    Time,
    Length,
    Mass,
    Volume,
    Angle,
    Bytes,
    /// Bytes in powers of a thousand.
    MetricBytes,
}

impl Family {
    pub(crate) const ALL: [Self; 8] = {
        use Family::*;
        [Count, Time, Length, Mass, Volume, Angle, Bytes, MetricBytes]
    };
}

#[derive(Debug, PartialEq)]
pub(crate) struct Unit {
    pub(crate) name: &'static str,
    pub(crate) family: Family,
    size: Decimal,
    /// Besides the name. A spelling may take a plural `s`, and either case.
    spellings: &'static [&'static str],
}

impl Unit {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        UNITS.iter().find(|unit| unit.name == name)
    }
}

const fn unit(
    name: &'static str,
    family: Family,
    size: u64,
    spellings: &'static [&'static str],
) -> Unit {
    Unit { name, family, size: decimal(size, 0), spellings }
}

/// Within a family, each unit comes before the one that a bare number after it means: `1h30`.
pub(crate) static UNITS: &[Unit] = {
    use Family::*;
    &[
        unit("trillion", Count, 100_000_000_000_000, &["t", "tn"]),
        unit("billion", Count, 100_000_000_000, &["b", "bn", "bln", "mrd"]),
        unit("million", Count, 100_000_000, &["m", "mm", "mn", "mln", "mio", "mil", "mill"]),
        unit("thousand", Count, 100_000, &["k", "tsd"]),
        unit("one", Count, 100, &[]),
        unit("percent", Count, 1, &["%"]),
        unit("week", Time, 604_800_000, &["w", "wk"]),
        unit("day", Time, 86_400_000, &["d", "dt"]),
        unit("hour", Time, 3_600_000, &["h", "hr", "std"]),
        unit("minute", Time, 60_000, &["m", "min", "mn"]),
        unit("second", Time, 1000, &["s", "sec"]),
        unit("millisecond", Time, 1, &["ms"]),
        unit("mile", Length, 16_093_440, &["mi"]),
        unit("yard", Length, 9144, &["yd"]),
        unit("foot", Length, 3048, &["ft", "feet", "'", "′", "’"]),
        unit("inch", Length, 254, &["in", "inches", "\"", "″", "”"]),
        unit("kilometre", Length, 10_000_000, &["km", "kilometer"]),
        unit("metre", Length, 10_000, &["m", "meter"]),
        unit("centimetre", Length, 100, &["cm", "centimeter"]),
        unit("millimetre", Length, 10, &["mm", "millimeter"]),
        unit("stone", Mass, 6_350_293_180_000, &["st"]),
        unit("pound", Mass, 453_592_370_000, &["lb"]),
        unit("ounce", Mass, 28_349_523_125, &["oz"]),
        unit("tonne", Mass, 1_000_000_000_000_000, &["t"]),
        unit("kilogram", Mass, 1_000_000_000_000, &["kg", "kilo"]),
        unit("gram", Mass, 1_000_000_000, &["g", "gr"]),
        unit("milligram", Mass, 1_000_000, &["mg"]),
        unit("litre", Volume, 1000, &["l", "ltr", "liter"]),
        unit("decilitre", Volume, 100, &["dl"]),
        unit("centilitre", Volume, 10, &["cl"]),
        unit("millilitre", Volume, 1, &["ml"]),
        unit("degree", Angle, 3600, &["°", "deg"]),
        unit("arcminute", Angle, 60, &["'", "′", "’"]),
        unit("arcsecond", Angle, 1, &["\"", "″", "”"]),
        unit("tebibyte", Bytes, 1 << 40, &["tb", "tib", "t"]),
        unit("gibibyte", Bytes, 1 << 30, &["gb", "gib", "g"]),
        unit("mebibyte", Bytes, 1 << 20, &["mb", "mib", "m"]),
        unit("kibibyte", Bytes, 1 << 10, &["kb", "kib", "k"]),
        unit("byte", Bytes, 1, &["b"]),
        unit("terabyte", MetricBytes, 1_000_000_000_000, &["tb"]),
        unit("gigabyte", MetricBytes, 1_000_000_000, &["gb"]),
        unit("megabyte", MetricBytes, 1_000_000, &["mb"]),
        unit("kilobyte", MetricBytes, 1000, &["kb"]),
        unit("octet", MetricBytes, 1, &["b", "byte"]),
    ]
};

/// The word or sign that follows a number, which may be its unit.
fn label(after: &str) -> &str {
    let after = after.trim_start();
    let word = after.bytes().take_while(u8::is_ascii_alphabetic).count();
    &after[..if word > 0 { word } else { after.chars().next().map_or(0, char::len_utf8) }]
}

/// The index of the family's unit that the text after a number starts with.
pub(crate) fn unit_after(after: &str, family: Family) -> Option<usize> {
    let label = Some(label(after)).filter(|label| !label.is_empty())?;
    let spelled = |word: &str| {
        UNITS.iter().position(|unit| {
            let mut spellings = unit.spellings.iter().chain([&unit.name]);
            unit.family == family && spellings.any(|one| one.eq_ignore_ascii_case(word))
        })
    };
    spelled(label).or_else(|| spelled(label.strip_suffix(['s', 'S']).filter(|w| w.len() > 1)?))
}

/// How many of the next smaller unit make the one that the text after a number starts with.
pub(crate) fn radix_after(after: &str) -> Option<u16> {
    [Family::Time, Family::Length, Family::Mass].into_iter().find_map(|family| {
        let [larger, smaller] = UNITS[unit_after(after, family)?..].first_chunk()?;
        let radix = larger.size / smaller.size;
        u16::try_from(radix).ok().filter(|_| smaller.family == family && radix.is_integer())
    })
}

/// The fraction that `text` starts with, as `3/4` or `¾`, and the text after it.
fn fraction(text: &str) -> Option<(Decimal, &str)> {
    const VULGAR: [(char, u8, u8); 9] = [
        ('½', 1, 2),
        ('¼', 1, 4),
        ('¾', 3, 4),
        ('⅓', 1, 3),
        ('⅔', 2, 3),
        ('⅛', 1, 8),
        ('⅜', 3, 8),
        ('⅝', 5, 8),
        ('⅞', 7, 8),
    ];
    let whole = |text: &str| {
        let len = text.bytes().take_while(u8::is_ascii_digit).count();
        Some((Decimal::from(text[..len].parse::<u32>().ok()?), len))
    };
    if let Some(&(sign, above, below)) = VULGAR.iter().find(|one| text.starts_with(one.0)) {
        return Some((Decimal::from(above) / Decimal::from(below), &text[sign.len_utf8()..]));
    }
    let (above, len) = whole(text)?;
    let rest = text[len..].strip_prefix('/')?;
    let (below, len) = whole(rest)?;
    Some((above.over(below)?, &rest[len..]))
}

/// The first number of `text` with the fraction that follows it, and the text after them.
fn mixed_number(text: &str, notation: Notation) -> Option<(Option<Decimal>, &str)> {
    if let Some((value, rest)) = fraction(text.trim_start()) {
        return Some((Some(value), rest));
    }
    let numeral = Numerals::new(text, notation).next()?;
    let after = &text[numeral.span.end..];
    let (value, rest) = match fraction(&text[numeral.span.start..]) {
        Some((part, rest)) => (Some(part), rest),
        None => match fraction(after.strip_prefix([' ', '-']).unwrap_or(after)) {
            Some((part, rest)) => (numeral.value.and_then(|v| v.abs().plus(part)), rest),
            None => return Some((numeral.value, after)),
        },
    };
    let negative = numeral.value.is_some_and(|value| value.is_sign_negative());
    Some((value.map(|value| if negative { -value } else { value }), rest))
}

/// Whether a word after a count could be a scale that is not known. A plural or a currency's code
/// says only what is counted.
fn may_scale(word: &str) -> bool {
    let is_code = word.len() == 3 && word.bytes().all(|it| it.is_ascii_uppercase());
    word.starts_with(char::is_alphabetic)
        && !is_code
        && (word.len() <= 5 && !word.ends_with('s') || word.ends_with("ion"))
}

/// The cell's whole amount, in the unit `wanted`. A lone number without a unit is in that unit
/// already, and `2:15` is hours and minutes unless seconds are wanted.
pub(crate) fn measure(cell: Cell<'_>, wanted: &Unit, notation: Notation) -> Option<Decimal> {
    let family = wanted.family;
    let named = |name| unit_after(name, family);
    match (cell.kind, family) {
        (Kind::Number, _) => return read_typed_number(cell),
        (Kind::Duration, Family::Time) => {
            return convert_to_decimal(libm::round(cell.number * 86_400_000.0))?.over(wanted.size);
        }
        _ => {}
    }
    let mut rest = cell.value()?;
    let (mut total, mut negative, mut previous) = (None, false, None::<usize>);
    while let Some((value, after)) = mixed_number(rest, notation) {
        let next = previous.map(|index| index + 1);
        let next = next.filter(|&index| UNITS.get(index).is_some_and(|u| u.family == family));
        let unit = if family == Family::Time && rest.starts_with(':') {
            next
        } else if family == Family::Time && after.starts_with(':') {
            let short = after.matches(':').nth(1).is_none() && wanted.size <= decimal(1000, 0);
            named(if short { "minute" } else { "hour" })
        } else {
            unit_after(after, family).or(next)
        };
        let size = match (unit, family) {
            (Some(index), _) => UNITS[index].size,
            // A word that is no unit of the family makes the amount one that cannot be converted.
            (None, _) if total.is_some() => return None,
            (None, Family::Count) if !may_scale(label(after)) => UNITS[named("one")?].size,
            (None, _) if label(after).starts_with(char::is_alphabetic) => return None,
            (None, _) => wanted.size,
        };
        if family == Family::Count && total.is_some() {
            return None;
        }
        negative |= total.is_none() && value?.is_sign_negative();
        total = Some(value?.abs().times(size)?.plus(total.unwrap_or_default())?);
        (rest, previous) = (after, unit);
    }
    let hemisphere = [label(cell.text), rest.trim_end()].map(|it| it.ends_with(['S', 'W']));
    negative |=
        family == Family::Angle && (hemisphere[0] && label(cell.text).len() == 1 || hemisphere[1]);
    let amount = total?.over(wanted.size)?;
    Some(if negative { -amount } else { amount })
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn amounts_convert_to_the_wanted_unit() {
        for (text, unit, amount) in [
            ("1 hr 15 mins", "minute", Some("75")),
            ("1h30", "hour", Some("1.5")),
            ("2:15", "minute", Some("135")),
            ("2:15", "second", Some("135")),
            ("-0:30", "hour", Some("-0.5")),
            ("1:02:15", "second", Some("3735")),
            ("5' 10\"", "inch", Some("70")),
            ("2 lbs 4 oz", "pound", Some("2.25")),
            ("$1.2M", "one", Some("1200000")),
            ("12.5%", "one", Some("0.125")),
            ("1 1/2 cups", "one", Some("1.5")),
            ("¾", "one", Some("0.75")),
            ("40°30'S", "degree", Some("-40.5")),
            ("3 kg", "minute", None),
            ("S 33°45'", "degree", Some("-33.75")),
            ("3 bln", "one", Some("3000000000")),
            ("12 views", "one", Some("12")),
            ("5 lakh", "one", None),
            ("3k to 4k", "one", None),
        ] {
            let unit = Unit::named(unit).unwrap();
            let found = measure(text.into(), unit, Notation::Point);
            assert_eq!(found.map(|v| v.normalize().to_string()).as_deref(), amount, "{text}");
        }
    }
}
