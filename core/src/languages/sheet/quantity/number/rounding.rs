//! Rounding to a grid of any step, for numbers and for times of day.

use rust_decimal::Decimal;

use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::named;

named! {
    /// Which neighbour on the grid a value goes to.
    enum Mode {
        /// Halves go away from zero, as in a spreadsheet.
        Nearest = "nearest",
        Down = "down",
        Up = "up",
        TowardZero = "toward-zero",
        AwayFromZero = "away-from-zero",
        /// Halves go to the even step.
        NearestEven = "nearest-even",
    }
}

/// The grid is `offset`, plus or minus any number of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rounding {
    pub(crate) mode: Mode,
    pub(crate) step: Decimal,
    pub(crate) offset: Decimal,
}

impl Rounding {
    pub(crate) fn apply(&self, value: Decimal) -> Option<Decimal> {
        let from_offset = value.minus(self.offset)?;
        let excess = from_offset.checked_rem(self.step)?;
        if excess.is_zero() {
            return Some(value);
        }
        let negative = excess.is_sign_negative();
        let to_half = || excess.abs().cmp(&(self.step - excess.abs()));
        let outward = match self.mode {
            Mode::Nearest => to_half().is_ge(),
            Mode::Down => negative,
            Mode::Up => !negative,
            Mode::TowardZero => false,
            Mode::AwayFromZero => true,
            Mode::NearestEven if to_half().is_eq() => {
                from_offset.checked_rem(self.step.plus(self.step)?)?.abs() > self.step
            }
            Mode::NearestEven => to_half().is_gt(),
        };
        let inner = value.minus(excess)?;
        match (outward, negative) {
            (false, _) => Some(inner),
            (true, false) => inner.plus(self.step),
            (true, true) => inner.minus(self.step),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_takes_its_own_neighbour() {
        for (mode, expected) in [
            (Mode::Nearest, [30, -30, 10, 40]),
            (Mode::Down, [20, -30, 10, 30]),
            (Mode::Up, [30, -20, 20, 40]),
            (Mode::TowardZero, [20, -20, 10, 30]),
            (Mode::AwayFromZero, [30, -30, 20, 40]),
            (Mode::NearestEven, [20, -20, 10, 40]),
        ] {
            let rounding = Rounding { mode, step: Decimal::TEN, offset: Decimal::ZERO };
            let rounded = [25, -25, 11, 35].map(|value| rounding.apply(value.into()).unwrap());
            assert_eq!(rounded, expected.map(Decimal::from), "{mode:?}");
        }
    }
}
