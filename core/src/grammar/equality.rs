//! When two cells hold the same value.
//!
//! Display text cannot decide that for typed cells: `51` may show 50.5, and `3/15/25` may show 1925.
//! Bit equality cannot either, because a host computes in binary floating point and the engine in
//! decimal. Typed cells are therefore compared by number, at a precision that hides that error.

use super::{Cell, Cells, Kind};

/// Every integer below this is exact in a double. From here on, only a cell's text has all digits.
pub(crate) const MAX_EXACT_INTEGER: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;

/// The number of decimal places at which numbers are compared, given the exponent of their leading
/// digit. That is 12 significant digits, with these exceptions:
///
/// - at most 10 places down to 6 digits, since subtraction leaves an absolute error;
/// - at least 3 places up to 15 digits, so that large amounts keep their cents.
pub(crate) fn get_compared_decimals(exponent: i32) -> i32 {
    (11 - exponent).min(10).max(5 - exponent).max((14 - exponent).clamp(0, 3))
}

/// A hashable form of a cell's value. Cells with equal keys have the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueKey<'a> {
    /// `None` for an error, and empty where the number identifies the value.
    text: Option<&'a str>,
    number: Option<(Kind, u64)>,
}

impl ValueKey<'_> {
    /// The key without its borrow.
    pub(crate) fn to_owned(self) -> (Option<alloc::string::String>, Option<(Kind, u64)>) {
        (self.text.map(Into::into), self.number)
    }
}

impl Kind {
    /// Whether a cell of this kind holds its value in [`Cell::number`].
    #[inline]
    pub(crate) fn is_typed(self) -> bool {
        !matches!(self, Self::Blank | Self::Text | Self::Error)
    }
}

impl<'a> Cell<'a> {
    /// Whether it has neither text nor a typed value.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty() && !self.kind.is_typed()
    }

    /// Compares two typed cells by number, and any other two by text.
    #[inline]
    pub(crate) fn has_same_value(&self, other: Cell<'_>) -> bool {
        if self.kind.is_typed() && other.kind.is_typed() {
            return self.has_same_number(other);
        }
        self.value() == other.value()
    }

    fn has_same_number(&self, other: Cell<'_>) -> bool {
        if self.kind != other.kind {
            return false;
        }
        if self.number.abs() >= MAX_EXACT_INTEGER {
            // Texts of different lengths are different formats, which say nothing about the digits.
            let digits_differ = self.text.len() == other.text.len() && self.text != other.text;
            return self.number == other.number && !digits_differ;
        }
        self.number == other.number
            || (self.number - other.number).abs() * self.get_comparison_scale() < 0.999
    }

    /// The reciprocal of the smallest difference that counts at this cell's value.
    fn get_comparison_scale(&self) -> f64 {
        match self.kind {
            Kind::DateTime | Kind::Duration => MILLISECONDS_PER_DAY,
            _ => {
                let exponent = libm::floor(libm::log10(self.number.abs())).clamp(-300.0, 300.0);
                libm::exp10(get_compared_decimals(exponent as i32).into())
            }
        }
    }

    #[inline]
    pub(crate) fn get_value_key(&self) -> ValueKey<'a> {
        if !self.kind.is_typed() {
            return ValueKey { text: self.value(), number: None };
        }
        if self.number.abs() >= MAX_EXACT_INTEGER {
            let number = Some((self.kind, self.number.to_bits()));
            return ValueKey { text: Some(self.text), number };
        }
        let scale = self.get_comparison_scale();
        // Adding zero turns a negative zero into a positive one.
        let rounded = libm::round(self.number * scale) / scale + 0.0;
        ValueKey { text: Some(""), number: Some((self.kind, rounded.to_bits())) }
    }
}

impl Cells {
    pub(crate) fn has_same_values(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other.iter()).all(|(left, right)| left.has_same_value(right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_number(text: &str, number: f64) -> Cell<'_> {
        Cell { kind: Kind::Number, text, number }
    }

    #[test]
    fn typed_cells_are_compared_by_number() {
        for (left, right, expected) in [
            (create_number("51", 50.5), create_number("50.5", 50.5), true),
            (create_number("51", 50.5), create_number("51", 51.0), false),
            (create_number("", 12_345.67 - 12_345.12), create_number("", 0.55), true),
            (create_number("", 1e-15), create_number("", 2e-15), false),
            (create_number("", 0.0), create_number("", -0.0), true),
            (create_number("", 98_765_432_109.87), create_number("", 98_765_432_109.88), false),
            (create_number("", 4e15 + 1.0), create_number("", 4e15), false),
            (
                create_number("9000000000000000001", 9e18),
                create_number("9000000000000000002", 9e18),
                false,
            ),
            (create_number("1", 1.0), Cell { kind: Kind::DateTime, text: "1", number: 1.0 }, false),
        ] {
            assert_eq!(left.has_same_value(right), expected, "{left:?} {right:?}");
            assert_eq!(left.get_value_key() == right.get_value_key(), expected, "{left:?}");
        }
    }

    #[test]
    fn text_is_compared_with_display_text() {
        assert!(Cell::from("51").has_same_value(create_number("51", 50.5)));
        assert!(!Cell::from("").has_same_value(Cell::ERROR));
    }
}
