//! Converts between the doubles of typed cells and the decimals that programs compute with.

use core::fmt::Write;

use arrayvec::ArrayString;
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;

use super::{Notation, Numerals, count_digits};
use crate::grammar::{Cell, MAX_EXACT_INTEGER};

/// The significant digits that a spreadsheet shows of a double.
pub(crate) const SPREADSHEET_DIGITS: u32 = 15;
/// The significant digits that identify any double.
const ROUND_TRIP_DIGITS: u32 = 17;
/// A double whose first 15 digits need no more than this many is that shorter decimal plus the
/// error of binary arithmetic, as 0.30000000000000004 is.
const MAX_DENOISED_DIGITS: u32 = 13;
/// Powers of ten up to this one are exact in a double.
const MAX_EXACT_POWER: u32 = 22;

/// Holds a decimal or a double in scientific notation.
type ScientificText = ArrayString<48>;

/// The nearest double.
pub(crate) fn convert_to_double(value: Decimal) -> f64 {
    let (mantissa, scale) = (value.mantissa(), value.scale());
    if (mantissa.unsigned_abs() as f64) < MAX_EXACT_INTEGER && scale <= MAX_EXACT_POWER {
        // Both operands are exact, so the quotient is rounded once.
        return mantissa as f64 / 10_u128.pow(scale) as f64;
    }
    let mut text = ScientificText::new();
    _ = write!(text, "{mantissa}e-{scale}");
    text.parse().unwrap_or(f64::NAN)
}

/// The decimal that `number` stands for; `None` if 28 digits cannot hold it.
pub(crate) fn convert_to_decimal(number: f64) -> Option<Decimal> {
    if number.abs() < MAX_EXACT_INTEGER && libm::trunc(number) == number {
        return Some((number as i64).into());
    }
    let rounded = Decimal::from_f64(number)?.round_sf(SPREADSHEET_DIGITS)?.normalize();
    let error = (convert_to_double(rounded) - number).abs();
    let is_noise = count_digits(rounded) <= MAX_DENOISED_DIGITS && error < 1e-14 * number.abs();
    if error == 0.0 || is_noise {
        return Some(rounded);
    }
    let mut text = ScientificText::new();
    write!(text, "{number:e}").ok()?;
    Decimal::from_scientific(&text).ok()
}

/// A number cell's value. Its text supplies the digits that a double cannot hold, if that text
/// spells a number that rounds to the cell's double.
pub(crate) fn read_typed_number(cell: Cell<'_>) -> Option<Decimal> {
    let is_past_exact = cell.number.abs() >= MAX_EXACT_INTEGER;
    if is_past_exact || cell.text.len() > ROUND_TRIP_DIGITS as usize {
        let spelled =
            Numerals::new(cell.text, Notation::Point).next().and_then(|first| first.value);
        let has_more_digits =
            |value: Decimal| is_past_exact || count_digits(value) > ROUND_TRIP_DIGITS;
        if spelled
            .is_some_and(|value| has_more_digits(value) && convert_to_double(value) == cell.number)
        {
            return spelled;
        }
    }
    convert_to_decimal(cell.number)
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::grammar::Kind;

    #[test]
    fn a_typed_number_keeps_its_digits_and_loses_its_noise() {
        for (text, number, expected) in [
            ("0.30000000000000004", 0.1 + 0.2, Some("0.3")),
            ("", 1.0 / 3.0, Some("0.3333333333333333")),
            ("4.01E+15", 4_012_888_888_881_881.0, Some("4012888888881881")),
            ("9,007,199,254,740,993", 9_007_199_254_740_992.0, Some("9007199254740993")),
            ("1.2E+18", 1.234_567_890_123_456_8e18, Some("1234567890123456800")),
            ("0.1000000000000000001", 0.1, Some("0.1000000000000000001")),
            ("", 1.234_567e-27, None),
            ("", 1e300, None),
            ("", f64::NAN, None),
        ] {
            let value = read_typed_number(Cell { kind: Kind::Number, text, number });
            assert_eq!(value.map(|value| value.to_string()).as_deref(), expected, "{number}");
        }
    }

    #[test]
    fn a_quotient_becomes_the_nearest_double() {
        for (dividend, divisor) in [(1, 300), (3, 7), (2, 3), (-22, 7)] {
            let quotient = Decimal::from(dividend) / Decimal::from(divisor);
            assert_eq!(convert_to_double(quotient), f64::from(dividend) / f64::from(divisor));
        }
    }
}
