//! How a typed value is displayed, inferred from how the examples were. It never changes the value.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rust_decimal::Decimal;

use crate::languages::sheet::quantity::date::{Moment, Pattern, known};
use crate::languages::sheet::quantity::exact::{ALL_DECIMALS, TypedValue, round_for_display};
use crate::languages::sheet::quantity::find::Speller;
use crate::languages::sheet::quantity::number::{
    Decimals, Ending, Notation, NumberFormat, Numeral, Numerals, Part, Parts, count_digits,
    is_currency, is_minus,
};
use crate::languages::sheet::quantity::{Arithmetic, Conventions, Literal};
use crate::languages::sheet::weights::Weights;

/// The General format shows at least this many digits of a number before it rounds.
const MIN_GENERAL_DIGITS: u32 = 9;

/// An example's display text and its value.
pub(super) type DisplayedValue<'a> = (&'a str, TypedValue);

/// The constant texts around a number's digits or a date's fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Affixes {
    pub(crate) prefix: String,
    pub(crate) suffix: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NumberDisplay {
    /// Writes the absolute value.
    pub(crate) format: NumberFormat,
    pub(crate) is_percentage: bool,
    pub(crate) positive: Affixes,
    /// These include the sign.
    pub(crate) negative: Affixes,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValueDisplay {
    Number(NumberDisplay),
    Date(Pattern, Affixes),
    /// With the seconds in the unit of the last part.
    Duration(Parts, u16),
}

impl Affixes {
    fn surround(
        &self,
        out: &mut String,
        write: impl FnOnce(&mut String) -> Option<()>,
    ) -> Option<()> {
        out.push_str(&self.prefix);
        write(out)?;
        out.push_str(&self.suffix);
        Some(())
    }
}

impl NumberDisplay {
    fn write(&self, number: Decimal, out: &mut String) -> Option<()> {
        let number = if self.is_percentage { number.times(Decimal::ONE_HUNDRED)? } else { number };
        let number = round_for_display(number);
        let affixes =
            if self.format.shows_negative(number) { &self.negative } else { &self.positive };
        affixes.surround(out, |out| self.format.write(number.abs(), 1, out))
    }

    pub(super) fn is_general(&self) -> bool {
        self.format.decimals == ALL_DECIMALS
    }
}

impl ValueDisplay {
    /// The display that gives every example's text, if there is one. `examples` is not empty.
    pub(super) fn infer(
        examples: &[DisplayedValue<'_>],
        conventions: &Conventions,
    ) -> Option<Self> {
        let reproduces_examples = |display: &Self| {
            examples.iter().all(|&(text, value)| {
                let mut written = String::new();
                display.write(value, &mut written).is_some() && written == text
            })
        };
        match examples[0].1 {
            TypedValue::Number(_) => {
                let mut notations = [Notation::Point, Notation::Comma];
                notations.rotate_left(conventions.decimal_comma.into());
                notations.into_iter().find_map(|notation| {
                    let general = infer_general_display(examples, notation).map(Self::Number);
                    let formatted = || infer_number_display(examples, notation).map(Self::Number);
                    general.or_else(|| formatted().filter(reproduces_examples))
                })
            }
            TypedValue::Date(_) => {
                infer_date_display(examples, conventions).filter(reproduces_examples)
            }
            TypedValue::Duration(_) => list_duration_displays(examples).find(reproduces_examples),
            TypedValue::Boolean(_) => None,
        }
    }

    /// `None` if `value` is of another kind, or lacks a field. `out` may then end with a part.
    pub(super) fn write(&self, value: TypedValue, out: &mut String) -> Option<()> {
        match (self, value) {
            (Self::Number(display), TypedValue::Number(number)) => display.write(number, out),
            (Self::Date(pattern, affixes), TypedValue::Date(moment)) => {
                affixes.surround(out, |out| pattern.write(&complete_moment(moment), out))
            }
            (Self::Duration(parts, unit), TypedValue::Duration(seconds)) => {
                parts.write(seconds.over((*unit).into())?.trunc(), out)
            }
            _ => None,
        }
    }

    /// The most decimal places that the display shows of a number's value, if it limits them.
    pub(super) fn get_decimal_count(&self) -> Option<u8> {
        let Self::Number(display) = self else { return None };
        let shift = if display.is_percentage { 2 } else { 0 };
        (!display.is_general()).then(|| display.format.decimals.most.saturating_add(shift))
    }
}

/// The moment with every field that its serial number implies: a month is its first midnight.
fn complete_moment(moment: Moment) -> Moment {
    let date = if moment.has(known::YEAR) { known::DATE } else { 0 };
    Moment { known: date | known::TIME, ..moment }
}

/// The display of the General format, if each example shows its value with no digit to spare.
fn infer_general_display(
    examples: &[DisplayedValue<'_>],
    notation: Notation,
) -> Option<NumberDisplay> {
    let mark = if notation == Notation::Comma { ',' } else { '.' };
    let format = NumberFormat { decimals: ALL_DECIMALS, mark, ..NumberFormat::GENERAL };
    let negative = Affixes { prefix: "-".into(), suffix: String::new() };
    let display =
        NumberDisplay { format, is_percentage: false, positive: Affixes::default(), negative };
    let is_general = |&(text, value): &DisplayedValue<'_>| {
        let shown = Numerals::new(text, notation).next()?.value?;
        let mut written = String::new();
        format.write(shown, 1, &mut written)?;
        let is_exact = value == TypedValue::Number(shown);
        Some(written == text && (is_exact || count_digits(shown) >= MIN_GENERAL_DIGITS))
    };
    examples.iter().all(|example| is_general(example) == Some(true)).then_some(display)
}

fn infer_number_display(
    examples: &[DisplayedValue<'_>],
    notation: Notation,
) -> Option<NumberDisplay> {
    let read_numeral = |&(text, _): &DisplayedValue<'_>| Numerals::new(text, notation).next();
    let numerals: Vec<Numeral> = examples.iter().map(read_numeral).collect::<Option<_>>()?;
    let find_affixes = |is_negative: bool| {
        let has_sign = |numeral: &Numeral| {
            numeral.value.is_some_and(|value| value.is_sign_negative() == is_negative)
        };
        let ((text, _), numeral) =
            examples.iter().zip(&numerals).find(|(_, numeral)| has_sign(numeral))?;
        Some(Affixes {
            prefix: text[..numeral.span.start].into(),
            suffix: text[numeral.span.end..].into(),
        })
    };
    let remove_sign =
        |text: &str| text.replace(|symbol| is_minus(symbol) || "()".contains(symbol), "");
    let positive = find_affixes(false).or_else(|| {
        let Affixes { prefix, suffix } = find_affixes(true)?;
        Some(Affixes { prefix: remove_sign(&prefix), suffix: remove_sign(&suffix) })
    })?;
    let negative = find_affixes(true)
        .unwrap_or_else(|| Affixes { prefix: format!("-{}", positive.prefix), ..positive.clone() });

    let decimal_counts = numerals.iter().map(|numeral| numeral.decimals.min(27) as u8);
    let decimals = Decimals {
        least: decimal_counts.clone().min()?,
        most: decimal_counts.max()?,
        keep_zeros: false,
    };
    let padded_widths = numerals
        .iter()
        .filter(|numeral| numeral.zero_padded)
        .map(|numeral| numeral.digits.min(28) as u8);
    let (default_mark, default_group) =
        if notation == Notation::Comma { (',', '.') } else { ('.', ',') };
    let mark = numerals.iter().find_map(|numeral| numeral.mark).unwrap_or(default_mark);
    // Amounts of money are usually grouped, though the examples may be too small to show it.
    let may_group = positive.prefix.contains(is_currency) || positive.suffix.contains(is_currency);
    let unseen_group = may_group && numerals.iter().all(|numeral| numeral.digits <= 3);
    let unseen_group =
        unseen_group.then_some(if mark == default_mark { default_group } else { default_mark });
    let format = NumberFormat {
        width: padded_widths.max().unwrap_or(1),
        decimals,
        mark,
        group: numerals.iter().find_map(|numeral| numeral.group).or(unseen_group),
        indian: numerals.iter().any(|numeral| numeral.indian),
        ending: match numerals[0].exponent {
            Some(_) => Ending::Exponent { letter: 'E', plus: true, digits: 2 },
            None => Ending::None,
        },
        ..NumberFormat::GENERAL
    };
    Some(NumberDisplay { format, is_percentage: positive.suffix.contains('%'), positive, negative })
}

fn infer_date_display(
    examples: &[DisplayedValue<'_>],
    conventions: &Conventions,
) -> Option<ValueDisplay> {
    let get_moment = |(_, value): &DisplayedValue<'_>| match value {
        TypedValue::Date(moment) => Some(complete_moment(*moment)),
        _ => None,
    };
    let moments: Vec<_> = examples.iter().map(get_moment).collect::<Option<_>>()?;
    let texts: Vec<_> = examples.iter().map(|&(text, _)| text).collect();
    let matches = Speller::new(&texts, &moments, conventions, Weights::default()).stretches();
    let longest = matches.into_iter().min_by_key(|found| texts[0].len() - found.span.len())?;
    let (prefix, suffix) = (&texts[0][..longest.span.start], &texts[0][longest.span.end..]);
    // A digit outside the pattern is a field that was not recognised, and no constant.
    let has_digit = [prefix, suffix].iter().any(|text| text.contains(char::is_numeric));
    let affixes = Affixes { prefix: prefix.into(), suffix: suffix.into() };
    (!has_digit).then_some(ValueDisplay::Date(longest.pattern, affixes))
}

/// `h:mm:ss`, `h:mm` and `m:ss`.
fn list_duration_displays(examples: &[DisplayedValue<'_>]) -> impl Iterator<Item = ValueDisplay> {
    let is_padded =
        |(text, _): &DisplayedValue<'_>| text.starts_with('0') && !text.starts_with("0:");
    let width = 1 + u8::from(examples.iter().any(is_padded));
    let part = Part { separator: Literal::from(":").unwrap_or_default(), radix: 60, width: 2 };
    [(2, 1), (1, 60), (1, 1)].into_iter().map(move |(part_count, unit)| {
        let rest: ArrayVec<_, 3> = core::iter::repeat_n(part, part_count).collect();
        ValueDisplay::Duration(Parts { width, rest, last_label: None }, unit)
    })
}
