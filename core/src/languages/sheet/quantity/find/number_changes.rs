//! Solves for what takes one number to a target: a scale, a constant, a rounding or a range.

use alloc::sync::Arc;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::date_readings::Dates;
use super::grids::{NUMBER_MODES, Rounded};
use super::number_readings::Operand;
use super::spread::Spread;
use super::targets::Target;
use super::{Search, significant};
use crate::budget::Stop;
use crate::grammar::{Kind, get_compared_decimals};
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::Which;
use crate::languages::sheet::quantity::number::{Decimals, Mode, decimal, magnitude, power_of_ten};
use crate::languages::sheet::quantity::value::Number;
use crate::languages::sheet::weights::weights;

weights! {
    SCALE_BY_HUNDRED = 1.2;
    SCALE_BY_THOUSAND = 1.4;
    SCALE_BY_OTHER_POWER = 3.0;
    CHANGE_OF_SIGN = 2.0;
    STEP_OF_ONE = 1.0;
    STEP_OF_FIVE = 1.8;
    STEP_OF_QUARTER = 2.2;
    STEP_OF_TWO = 3.8;
    /// For each power of ten by which a step is finer than it need be.
    STEP_IS_FINER = 0.05;
    /// Besides its digits, a step that only a range could suggest.
    STEP_OF_OTHER = 0.5;
    /// The step leaves the last digit shown always zero.
    STEP_WASTES_DIGIT = 0.2;
    /// Rounding moves an example by more than a quarter.
    ROUNDING_IS_DRASTIC = 1.5;
    /// Every row rounds to about the same number.
    ROUNDING_FLATTENS = 3.0;
}

/// A step is within this many powers of ten of how far rounding moved the examples.
const MAX_STEP_POWERS: i32 = 6;

impl Search<'_, '_> {
    /// Changes that need no constant but a power of ten.
    pub(super) fn reformat_numbers(
        &mut self,
        operands: &[Operand],
        targets: &[Target],
    ) -> Result<(), Stop> {
        for target in targets.iter().filter(|target| target.range.is_none()) {
            for operand in operands {
                self.budget.charge(20 * self.rows.len())?;
                self.reach(operand, target, true)?;
                if matches!(operand.number.value, Number::Read(..)) && !target.is_scaled {
                    self.rescale(operand, target)?;
                }
            }
        }
        Ok(())
    }

    fn rescale(&mut self, operand: &Operand, target: &Target) -> Result<(), Stop> {
        let anchor = target.anchor();
        let (from, to) = (operand.values[anchor], target.values[anchor]);
        if from.is_zero() || to.is_zero() {
            return Ok(());
        }
        let pairs = || operand.values.iter().zip(&target.values);
        if pairs()
            .any(|(from, to)| !to.is_zero() && from.is_sign_negative() != to.is_sign_negative())
        {
            let cost = self.cost(CHANGE_OF_SIGN);
            self.reach_by(operand, target, cost, |number| Number::Absolute(Arc::new(number)))?;
            return self
                .reach_by(operand, target, cost, |number| number.times(Decimal::NEGATIVE_ONE));
        }
        // Rounding may carry into another digit.
        let power = magnitude(to) - magnitude(from);
        for power in [power, power - 1].into_iter().filter(|&power| power != 0) {
            let cost = self.cost(match power.abs() {
                2 => SCALE_BY_HUNDRED,
                3 | 6 | 9 => SCALE_BY_THOUSAND,
                _ => SCALE_BY_OTHER_POWER,
            });
            let Some(factor) = power_of_ten(power) else { continue };
            if from.times(factor).is_some_and(|scaled| is_near(scaled, to, target.unit)) {
                self.reach_by(operand, target, cost, |number| number.times(factor))?;
            }
        }
        Ok(())
    }

    pub(super) fn reach_by(
        &mut self,
        operand: &Operand,
        target: &Target,
        cost: f32,
        operator: impl FnOnce(Number) -> Number,
    ) -> Result<(), Stop> {
        match self.operand(operand.number.then(cost, operator))? {
            Some(changed) => self.reach(&changed, target, false),
            None => Ok(()),
        }
    }

    /// Offers the roundings and formats that take an operand to a target. Steps above the last
    /// decimal place are tried only if `coarse`: after other operators they fit by luck.
    pub(super) fn reach(
        &mut self,
        operand: &Operand,
        target: &Target,
        coarse: bool,
    ) -> Result<(), Stop> {
        let values = Rounded { from: &operand.values, to: &target.values };
        let Some(distance) = values.distance() else { return Ok(()) };
        let largest = if coarse {
            target.values[target.anchor()].abs().max(target.unit)
        } else {
            target.unit
        };
        if distance >= largest && !target.is_scaled {
            return Ok(());
        }
        let compared_decimals = match self.output_type.kind {
            Kind::Number => get_compared_decimals(magnitude(target.values[target.anchor()])) as u32,
            _ => Decimals::GENERAL.most.into(),
        };
        let is_exact = distance.round_dp(compared_decimals).is_zero();
        let mut roundings = Vec::new();
        if !is_exact && !target.is_scaled {
            roundings =
                self.roundings(values, &self.steps(target.unit, distance, largest), &NUMBER_MODES);
        }
        let is_direct = distance < target.unit || target.is_scaled;
        let is_copy = is_exact && self.inputs_hold(&operand.number.keys, &target.texts);
        let is_cut = is_copy
            && !self.output_type.kind.is_typed()
            && !matches!(
                operand.number.value,
                Number::Read(_, Which::Only, _) | Number::Arithmetic(..)
            );
        if (!is_direct && roundings.is_empty())
            || (is_cut && target.forms.iter().all(|(form, _)| form.is_plain()))
        {
            return Ok(());
        }
        let spread = Spread { is_exact, is_copy, is_cut, ..self.spread(&operand.number)? };
        let flattens = |step| !is_exact && spread.extent.is_some_and(|extent| extent < step);
        if is_direct {
            let cost = self.cost_if(flattens(target.unit), ROUNDING_FLATTENS);
            self.offer_number(&operand.number.then(cost, |number| number), target, &spread)?;
        }
        let is_drastic =
            |(from, to): (&Decimal, &Decimal)| !is_near(*from, *to, from.abs() / Decimal::from(4));
        let is_drastic = values.from.iter().zip(values.to).all(is_drastic);
        for (rounding, cost) in roundings {
            let cost = match (rounding.step == target.unit, rounding.mode) {
                (_, Mode::TowardZero | Mode::AwayFromZero) if !spread.negative => continue,
                // The format itself rounds to the nearest unit.
                (true, Mode::Nearest) => continue,
                (true, _) => cost - self.cost(STEP_OF_ONE),
                (false, _) => cost + self.cost_if(is_drastic, ROUNDING_IS_DRASTIC),
            } + self.cost_if(flattens(rounding.step), ROUNDING_FLATTENS);
            self.offer_number(
                &operand.number.then(cost, |n| Number::Round(Arc::new(n), rounding)),
                target,
                &spread,
            )?;
        }
        Ok(())
    }

    /// The round multiples of `unit`, from about `smallest` up to `largest`.
    fn steps(&self, unit: Decimal, smallest: Decimal, largest: Decimal) -> Vec<(Decimal, f32)> {
        let kinds =
            [(10, STEP_OF_ONE), (20, STEP_OF_TWO), (25, STEP_OF_QUARTER), (50, STEP_OF_FIVE)];
        let mut steps = Vec::new();
        let first = magnitude(unit.max(smallest));
        for exponent in first..=magnitude(largest).min(first + MAX_STEP_POWERS) {
            for (tenths, weight) in kinds {
                let step = power_of_ten(exponent).and_then(|power| power.times(decimal(tenths, 1)));
                if let Some(step) = step
                    .map(|step| step.normalize())
                    .filter(|&step| step <= largest && step.scale() <= unit.scale())
                {
                    let wasteful = self.cost_if(step.scale() < unit.scale(), STEP_WASTES_DIGIT);
                    let finer = step.scale().saturating_sub(1) as f32 * self.cost(STEP_IS_FINER);
                    steps.push((step, self.cost(weight) + wasteful + finer));
                }
            }
        }
        steps
    }

    /// Ranges that hold a number, or a field of a date.
    pub(super) fn band_numbers(
        &mut self,
        operands: &[Operand],
        dates: &[Dates],
        targets: &[Target],
    ) -> Result<(), Stop> {
        for target in targets {
            let Some(range) = target.range else { continue };
            let Some(widest) = range.width.times(Decimal::TWO) else { continue };
            let mut steps = self.steps(target.unit, range.width, widest);
            // A range shows its step, so a rarer one is no accident.
            steps.iter_mut().for_each(|(_, cost)| *cost = cost.min(self.cost(STEP_OF_FIVE)));
            for step in [Some(range.width), range.width.plus(target.unit)].into_iter().flatten() {
                // One example of a range of any odd width is more likely two numbers.
                let (digits, _) = significant(step);
                if (digits < 100 || self.rows.len() > 1)
                    && steps.iter().all(|&(round, _)| round != step)
                {
                    let cost = self.cost(STEP_OF_OTHER)
                        + self.constant_cost(Decimal::from(digits.min(999_999)));
                    steps.push((step, cost));
                }
            }
            for operand in operands.iter().chain(&self.fields(dates)?) {
                self.budget.charge(10 * steps.len())?;
                let values = Rounded { from: &operand.values, to: &target.values };
                if values.distance().is_none_or(|distance| distance > widest) {
                    continue;
                }
                let bands = self.bands(values, [range.width, target.unit], &steps);
                let spread = if bands.is_empty() {
                    Spread::default()
                } else {
                    self.spread(&operand.number)?
                };
                for band in bands {
                    let flat = spread.extent.is_some_and(|extent| extent < band.rounding.step);
                    let cost = band.cost + self.cost_if(flat, ROUNDING_FLATTENS);
                    let low =
                        |number| Number::Round(Arc::new(number), band.rounding).plus(-band.less);
                    self.offer_exact(&operand.number.then(cost, low), target)?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn is_near(a: Decimal, b: Decimal, within: Decimal) -> bool {
    a.minus(b).is_some_and(|difference| difference.abs() < within)
}
