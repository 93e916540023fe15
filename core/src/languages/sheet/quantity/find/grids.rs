//! Solves for the grid that rounds some values to others, for numbers and times alike.

use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::Search;
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::number::{Mode, Rounding};
use crate::languages::sheet::weights::{Weight, weights};

weights! {
    ROUND_UP = 1.6;
    ROUND_DOWN = 1.3;
    ROUND_TOWARD_ZERO = 1.1;
    ROUND_AWAY_FROM_ZERO = 1.45;
    ROUND_HALF_EVEN = 3.0;
    /// Ranges start one unit past the grid, as `1-25` does.
    RANGES_FROM_ONE = 0.5;
    RANGES_FROM_HALF_STEP = 1.2;
    RANGES_FROM_ELSEWHERE = 0.5;
    /// Some values fall between one range and the next.
    RANGES_WITH_GAPS = 3.0;
    /// A value on a boundary belongs to the range below it.
    RANGES_CLOSED_ABOVE = 1.2;
}

/// How a number's rounding is priced; `None` is free. Without negative numbers, only the first
/// three differ.
pub(super) const NUMBER_MODES: [(Mode, Option<Weight>); 5] = [
    (Mode::Nearest, None),
    (Mode::Down, Some(ROUND_DOWN)),
    (Mode::Up, Some(ROUND_UP)),
    (Mode::TowardZero, Some(ROUND_TOWARD_ZERO)),
    (Mode::AwayFromZero, Some(ROUND_AWAY_FROM_ZERO)),
];

/// Values, and what rounding made of them.
#[derive(Clone, Copy)]
pub(super) struct Rounded<'a> {
    pub(super) from: &'a [Decimal],
    pub(super) to: &'a [Decimal],
}

impl Rounded<'_> {
    fn by(&self, rounding: &Rounding, less: Decimal) -> bool {
        let rounded = |&value| rounding.apply(value)?.minus(less);
        self.from.iter().zip(self.to).all(|(from, to)| rounded(from) == Some(*to))
    }

    /// How far the value that moves most moves.
    pub(super) fn distance(&self) -> Option<Decimal> {
        let mut pairs = self.from.iter().zip(self.to);
        pairs.try_fold(Decimal::ZERO, |most, (from, to)| Some(most.max(from.minus(*to)?.abs())))
    }
}

/// The low end of a range is a value's rounding, less an amount.
pub(super) struct Band {
    pub(super) rounding: Rounding,
    pub(super) less: Decimal,
    pub(super) cost: f32,
}

impl Search<'_, '_> {
    /// The roundings to any of some priced steps that fit.
    pub(super) fn roundings(
        &self,
        values: Rounded<'_>,
        steps: &[(Decimal, f32)],
        modes: &[(Mode, Option<Weight>)],
    ) -> Vec<(Rounding, f32)> {
        let mut found = Vec::new();
        let Some(distance) = values.distance() else { return found };
        let on_grid =
            |step| values.to.iter().all(|to| to.checked_rem(step).is_some_and(|r| r.is_zero()));
        for &(step, cost) in steps.iter().filter(|&&(step, _)| step > distance && on_grid(step)) {
            let rounding = |mode| Rounding { mode, step, offset: Decimal::ZERO };
            // Only an example can suggest that halves go to even.
            let even = (!values.by(&rounding(Mode::Nearest), Decimal::ZERO))
                .then_some((Mode::NearestEven, Some(ROUND_HALF_EVEN)));
            for (mode, weight) in modes.iter().copied().chain(even) {
                let rounding = rounding(mode);
                if values.by(&rounding, Decimal::ZERO) {
                    found.push((rounding, cost + weight.map_or(0.0, |weight| self.cost(weight))));
                }
            }
        }
        found
    }

    /// The grids whose ranges of `width` start at the rounded values. Where ranges do not share
    /// their ends, as in `10-19`, one `unit` lies between them.
    pub(super) fn bands(
        &self,
        values: Rounded<'_>,
        [width, unit]: [Decimal; 2],
        steps: &[(Decimal, f32)],
    ) -> Vec<Band> {
        let mut found = Vec::new();
        for &(step, cost) in steps.iter().filter(|&&(step, _)| step >= width) {
            let Some(offset) = values.to[0].checked_rem(step) else { continue };
            let offset = if offset < Decimal::ZERO { offset + step } else { offset }.normalize();
            let gap = step - width;
            let has_gaps = !gap.is_zero() && gap != unit;
            // With both gaps and an offset to choose, any two numbers are a range.
            if has_gaps && !offset.is_zero() && values.to.len() == 1 {
                continue;
            }
            let cost = cost
                + self.cost_if(has_gaps, RANGES_WITH_GAPS)
                + match offset {
                    _ if offset.is_zero() => 0.0,
                    _ if offset == unit && gap == unit => self.cost(RANGES_FROM_ONE),
                    _ if offset == step - offset => self.cost(RANGES_FROM_HALF_STEP),
                    _ => {
                        self.cost(RANGES_FROM_ELSEWHERE)
                            + self.constant_cost(offset.over(unit).unwrap_or(offset))
                    }
                };
            let down = Rounding { mode: Mode::Down, step, offset };
            let top = offset.plus(width).and_then(|top| top.checked_rem(step));
            let up = Rounding { mode: Mode::Up, step, offset: top.unwrap_or(offset).normalize() };
            let bands =
                [(down, Decimal::ZERO, cost), (up, width, cost + self.cost(RANGES_CLOSED_ABOVE))];
            let fitting =
                bands.into_iter().filter(|(rounding, less, _)| values.by(rounding, *less));
            found.extend(fitting.map(|(rounding, less, cost)| Band { rounding, less, cost }));
        }
        found
    }
}
