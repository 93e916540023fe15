//! Writes an amount in mixed units, such as `2:15` or `5 ft 9`.

use alloc::string::String;

use arrayvec::ArrayVec;
use rust_decimal::{Decimal, RoundingStrategy};

use super::push_digits;
use crate::languages::sheet::quantity::Literal;

/// A smaller unit, after a larger one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) separator: Literal,
    /// How many of it make one of the unit before.
    pub(crate) radix: u16,
    pub(crate) width: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parts {
    /// The least width of the first part, which has no upper bound.
    pub(crate) width: u8,
    pub(crate) rest: ArrayVec<Part, 3>,
    /// If set, it follows the last part as each separator labels the part before it, and parts that
    /// are zero are left out: `2h`, `45m`.
    pub(crate) last_label: Option<Literal>,
}

impl Parts {
    /// `value` counts the smallest unit, and is rounded to a whole one.
    pub(crate) fn write(&self, value: Decimal, out: &mut String) -> Option<()> {
        let value = value.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero);
        let total = u64::try_from(value.abs()).ok()?;
        let mut unit: u64 = self.rest.iter().map(|part| u64::from(part.radix)).product();
        out.extend((value.is_sign_negative() && total > 0).then_some('-'));
        let (mut left, mut width) = (total, self.width);
        for next in self.rest.iter().map(Some).chain([None]) {
            let count = left / unit;
            left %= unit;
            let label = next.map(|part| part.separator).or(self.last_label).unwrap_or_default();
            if self.last_label.is_none() || count > 0 || (total == 0 && next.is_none()) {
                push_digits(count, width, out);
                let is_last = self.last_label.is_some() && left == 0;
                out.push_str(if is_last { label.trim_end_matches([' ', ',']) } else { &label });
            }
            if let Some(part) = next {
                (unit, width) = (unit / u64::from(part.radix), part.width);
            }
        }
        Some(())
    }
}
