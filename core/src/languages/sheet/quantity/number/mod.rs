//! Exact decimals: how they are read, rounded and written.

mod arithmetic;
mod double;
mod format;
mod parts;
mod read;
mod rounding;
mod systems;
mod units;

pub(in crate::languages::sheet) use arithmetic::Arithmetic;
pub(super) use double::{
    SPREADSHEET_DIGITS, convert_to_decimal, convert_to_double, read_typed_number,
};
pub(super) use format::{ABBREVIATIONS, Decimals, Ending, Fill, Negative, NumberFormat};
pub(super) use format::{ordinal_suffix, push_digits};
pub(super) use parts::{Part, Parts};
pub(super) use read::{Notation, Numeral, Numerals, is_currency, is_minus, number_at};
pub(super) use rounding::{Mode, Rounding};
pub(super) use systems::System;
pub(super) use units::{Family, UNITS, Unit, measure, radix_after, unit_after};

use rust_decimal::Decimal;

/// `mantissa / 10^scale`, for tables of constants.
pub(super) const fn decimal(mantissa: u64, scale: u32) -> Decimal {
    Decimal::from_parts(mantissa as u32, (mantissa >> 32) as u32, 0, false, scale)
}

/// `10^exponent`, if a decimal can hold it.
pub(super) fn power_of_ten(exponent: i32) -> Option<Decimal> {
    let mantissa = 10_i128.checked_pow(exponent.max(0).unsigned_abs())?;
    Decimal::try_from_i128_with_scale(mantissa, exponent.min(0).unsigned_abs()).ok()
}

/// The number of digits from the first that is not zero to the last that is stored.
pub(super) fn count_digits(value: Decimal) -> u32 {
    digit_count(value.mantissa().unsigned_abs())
}

pub(super) fn digit_count(digits: u128) -> u32 {
    digits.checked_ilog10().map_or(0, |log| log + 1)
}

/// The exponent of the leading digit: 2 for 345, and 0 for zero.
pub(super) fn magnitude(value: Decimal) -> i32 {
    let digits = value.mantissa().unsigned_abs().checked_ilog10();
    digits.map_or(0, |digits| digits as i32 - value.scale() as i32)
}
