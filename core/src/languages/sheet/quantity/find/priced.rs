//! Expressions and settings with their costs, in nats.

use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::Search;
use crate::languages::sheet::quantity::number::digit_count;
use crate::languages::sheet::quantity::value::Keys;
use crate::languages::sheet::weights::weights;

weights! {
    OPERAND_DIGIT = 3.0;
    /// Each zero between a constant's digits and its units.
    OPERAND_ZERO = 0.4;
    /// In place of a digit, for a power of ten.
    OPERAND_ONE = 0.5;
}

/// An expression, with the sources that it reads and its cost without theirs.
#[derive(Clone, Debug)]
pub(super) struct Priced<T> {
    pub(super) value: T,
    pub(super) keys: Keys,
    pub(super) cost: f32,
}

impl<T: Clone> Priced<T> {
    pub(super) fn constant(value: T, cost: f32) -> Self {
        Self { value, keys: Keys::new(), cost }
    }

    pub(super) fn then<U>(&self, cost: f32, operator: impl FnOnce(T) -> U) -> Priced<U> {
        let Self { value, keys, cost } = self.dearer(cost);
        Priced { value: operator(value), keys, cost }
    }

    #[inline(never)]
    fn dearer(&self, cost: f32) -> Self {
        Self { cost: self.cost + cost, ..self.clone() }
    }

    /// `None` if the two read too many sources between them.
    pub(super) fn with<U: Clone, V>(
        &self,
        other: &Priced<U>,
        operator: impl FnOnce(T, U) -> V,
    ) -> Option<Priced<V>> {
        let mut both = self.then(other.cost, |value| operator(value, other.value.clone()));
        for &key in other.keys.iter().filter(|key| !self.keys.contains(key)) {
            both.keys.try_push(key).ok()?;
        }
        Some(both)
    }
}

impl Search<'_, '_> {
    /// What it takes to state a number, so that no constant explains an output by mere luck.
    pub(super) fn constant_cost(&self, constant: Decimal) -> f32 {
        let (digits, zeros) = significant(constant);
        let length = digit_count(digits);
        let zeros = zeros + constant.normalize().scale().saturating_sub(length);
        let digits = if digits == 1 {
            self.cost(OPERAND_ONE)
        } else {
            length as f32 * self.cost(OPERAND_DIGIT)
        };
        digits + zeros as f32 * self.cost(OPERAND_ZERO)
    }
}

/// Each of some priced choices with each priced value of one more setting.
pub(super) fn vary<C: Copy, T: Copy>(
    choices: &[(C, f32)],
    options: &[(T, f32)],
    set: impl Fn(&mut C, T),
) -> Vec<(C, f32)> {
    let mut varied = Vec::with_capacity(choices.len() * options.len());
    for &(mut choice, cost) in choices {
        for &(option, more) in options {
            set(&mut choice, option);
            varied.push((choice, cost + more));
        }
    }
    varied
}

/// A number's digits without the zeros that end them, and how many of those precede its mark.
pub(super) fn significant(number: Decimal) -> (u128, u32) {
    let (mut digits, mut zeros) = (number.normalize().mantissa().unsigned_abs(), 0);
    while digits % 10 == 0 && digits > 0 {
        (digits, zeros) = (digits / 10, zeros + 1);
    }
    (digits, zeros)
}
