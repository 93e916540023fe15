//! Arithmetic with a constant that is solved for, on numbers and on what dates give.

use alloc::sync::Arc;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::date_changes::origins;
use super::date_readings::Dates;
use super::number_changes::is_near;
use super::number_readings::Operand;
use super::targets::Target;
use super::{Priced, Search, significant};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::date::{Field, Period, known};
use crate::languages::sheet::quantity::number::{decimal, magnitude};
use crate::languages::sheet::quantity::value::{Date, Number, Operator};
use crate::languages::sheet::weights::weights;

weights! {
    ADD_CONSTANT = 2.2;
    MULTIPLY_BY_CONSTANT = 2.0;
    SUBTRACT_FROM_CONSTANT = 3.5;
    /// In place of the leading 1 of a factor such as 1.08.
    PERCENT_CHANGE = 0.5;
    KNOWN_CONVERSION = 2.8;
    /// Each digit short of three that a rounded conversion shows. So few are met by luck.
    CONVERSION_HIDES_DIGIT = 2.0;
    FIELD_AS_NUMBER = 1.5;
    TIME_BETWEEN = 0.5;
    WORKDAYS_BETWEEN = 2.0;
}

/// Factors that convert units, whichever way they are applied.
const CONVERSIONS: [Decimal; 17] = [
    decimal(7, 0),
    decimal(12, 0),
    decimal(24, 0),
    decimal(60, 0),
    decimal(1440, 0),
    decimal(3600, 0),
    decimal(86_400, 0),
    decimal(1 << 10, 0),
    decimal(1 << 20, 0),
    decimal(1 << 30, 0),
    decimal(254, 2),
    decimal(254, 1),
    decimal(3048, 4),
    decimal(1_609_344, 6),
    decimal(45_359_237, 8),
    decimal(28_349_523_125, 9),
    decimal(3_785_411_784, 9),
];

/// How many of the cheapest operands are tried with constants.
const MAX_SOLVED: usize = 24;

pub(super) fn exact<'t, 's>(targets: &'t [Target<'s>]) -> impl Iterator<Item = &'t Target<'s>> {
    targets.iter().filter(|target| target.range.is_none() && !target.is_scaled)
}

impl Search<'_, '_> {
    /// Numbers from dates, and arithmetic with constants.
    pub(super) fn compute_numbers(
        &mut self,
        numbers: &[Operand],
        dates: &[Dates],
        targets: &[Target],
    ) -> Result<(), Stop> {
        if targets.is_empty() {
            return Ok(());
        }
        let (spans, fields) = (self.spans(dates)?, self.fields(dates)?);
        for target in exact(targets) {
            for span in &spans {
                self.reach(span, target, true)?;
                self.add_constant(span, target)?;
            }
            for field in fields.iter().filter(|field| field.values != target.values) {
                self.reach(field, target, true)?;
                self.add_constant(field, target)?;
            }
            for operand in numbers.iter().take(MAX_SOLVED).filter(|one| one.values != target.values)
            {
                self.budget.charge(400)?;
                if matches!(operand.number.value, Number::Read(..)) {
                    self.add_constant(operand, target)?;
                    self.multiply_by_constant(operand, target)?;
                    self.follow_line(operand, target)?;
                }
                if !matches!(operand.number.value, Number::Summary(..)) {
                    self.convert(operand, target)?;
                }
            }
        }
        Ok(())
    }

    fn add_constant(&mut self, operand: &Operand, target: &Target) -> Result<(), Stop> {
        let pairs = || operand.values.iter().zip(&target.values);
        if let Some(Some(more)) = super::common(pairs().map(|(from, to)| to.minus(*from))) {
            let cost = self.cost(ADD_CONSTANT) + self.constant_cost(more);
            if !more.is_zero() && target.is_worth(more) {
                self.reach_by(operand, target, cost, |number| number.plus(more))?;
            }
        }
        if let Some(Some(whole)) = super::common(pairs().map(|(from, to)| to.plus(*from)))
            && target.is_worth(whole)
        {
            let cost = self.cost(SUBTRACT_FROM_CONSTANT) + self.constant_cost(whole);
            let whole = Number::Constant(whole.normalize());
            self.reach_by(operand, target, cost, |number| whole.with(Operator::Subtract, number))?;
        }
        Ok(())
    }

    /// The factor and the divisor of fewest digits that fit.
    fn multiply_by_constant(&mut self, operand: &Operand, target: &Target) -> Result<(), Stop> {
        let anchor = target.anchor();
        let (from, to) = (operand.values[anchor], target.values[anchor]);
        for (operator, ratio) in
            [(Operator::Multiply, to.over(from)), (Operator::Divide, from.over(to))]
        {
            let mut constants =
                (1..=6).filter_map(|digits| Some(ratio?.round_sf(digits)?.normalize()));
            let fits = |&constant: &Decimal| {
                reaches(operand, target, |from| operator.apply(from, constant))
            };
            // Powers of ten are cheaper, and tried earlier.
            let Some(constant) =
                constants.find(fits).filter(|&c| significant(c).0 > 1 && target.is_worth(c))
            else {
                continue;
            };
            let change = constant.minus(Decimal::ONE).filter(|change| change.abs() < Decimal::ONE);
            let change = change
                .map_or(f32::MAX, |change| self.constant_cost(change) + self.cost(PERCENT_CHANGE));
            let cost = self.cost(MULTIPLY_BY_CONSTANT) + self.constant_cost(constant).min(change);
            self.reach_by(operand, target, cost, |number| {
                number.with(operator, Number::Constant(constant))
            })?;
        }
        Ok(())
    }

    fn convert(&mut self, operand: &Operand, target: &Target) -> Result<(), Stop> {
        use Operator::{Add, Divide, Multiply, Subtract};
        let (slope, freezing) = (decimal(18, 1), decimal(32, 0));
        let temperatures =
            [[(Multiply, slope), (Add, freezing)], [(Subtract, freezing), (Divide, slope)]];
        let factors = CONVERSIONS.map(|factor| [(Multiply, factor), (Divide, factor)]);
        let conversions =
            factors.as_flattened().chunks(1).chain(temperatures.iter().map(|steps| &steps[..]));
        let anchor = target.anchor();
        let growth = magnitude(target.values[anchor]) - magnitude(operand.values[anchor]);
        // Most factors are ruled out by the number of digits alone.
        let is_possible = |steps: &&[(Operator, Decimal)]| match **steps {
            [(Multiply, factor)] => (0..=1).contains(&(growth - magnitude(factor))),
            [(Divide, factor)] => (-1..=1).contains(&(growth + magnitude(factor))),
            _ => true,
        };
        for steps in conversions.filter(|_| !target.values[anchor].is_zero()).filter(is_possible) {
            let converted =
                |from| steps.iter().try_fold(from, |value, &(op, c)| op.apply(value, c));
            if reaches(operand, target, converted) {
                let to = target.values[anchor];
                let is_exact = converted(operand.values[anchor]) == Some(to);
                let hidden = if is_exact { 0 } else { 2 - magnitude(to) + magnitude(target.unit) };
                let cost = self.cost(KNOWN_CONVERSION)
                    + hidden.clamp(0, 2) as f32 * self.cost(CONVERSION_HIDES_DIGIT);
                let convert = |number| {
                    steps.iter().fold(number, |n: Number, &(op, c)| n.with(op, Number::Constant(c)))
                };
                self.reach_by(operand, target, cost, convert)?;
            }
        }
        Ok(())
    }

    /// A factor and a constant together, through the first example and another.
    fn follow_line(&mut self, operand: &Operand, target: &Target) -> Result<(), Stop> {
        let (from, to) = (&operand.values, &target.values);
        let line = |other: usize| {
            let slope = to[other].minus(to[0])?.over(from[other].minus(from[0])?)?;
            let start = to[0].minus(from[0].times(slope)?)?;
            let is_new = !slope.is_zero()
                && slope.abs() != Decimal::ONE
                && !start.is_zero()
                && significant(slope).0 < 100_000;
            (is_new && (from.len() > 2 || [slope, start].iter().all(|&c| significant(c).0 < 100)))
                .then_some((slope, start))
        };
        let is_exact = |&(slope, start): &(Decimal, Decimal)| {
            reaches(operand, target, |from| from.times(slope)?.plus(start))
        };
        let Some((slope, start)) = (1..from.len()).find_map(line).filter(is_exact) else {
            return Ok(());
        };
        let cost = self.cost(MULTIPLY_BY_CONSTANT) + self.cost(ADD_CONSTANT);
        let cost = cost + self.constant_cost(slope) + self.constant_cost(start);
        self.reach_by(operand, target, cost, |number| number.times(slope).plus(start))
    }

    pub(super) fn fields(&mut self, dates: &[Dates]) -> Result<Vec<Operand>, Stop> {
        use Field::*;
        let mut fields = Vec::new();
        for dates in dates.iter().filter(|dates| !dates.is_bare()) {
            for field in [Year, Month, Day, Hour, Minute, Second] {
                let values = dates.moments.iter().map(|moment| Some(field.of(moment)?.into()));
                if let Some(values) = values
                    .gather::<Option<_>>()
                    .filter(|_| !field.is_of_clock() || dates.has_time())
                {
                    for date in dates.list_leading_readings(1).take(1 + usize::from(field == Year))
                    {
                        let number = date.then(self.cost(FIELD_AS_NUMBER), |date| {
                            Number::Field(field, Arc::new(date))
                        });
                        self.budget
                            .push(&mut fields, Operand { number, values: Vec::clone(&values) })?;
                    }
                }
            }
        }
        Ok(fields)
    }

    /// The time between two dates of a row, and from the origins that computers count from.
    fn spans(&mut self, dates: &[Dates]) -> Result<Vec<Operand>, Stop> {
        let mut spans = Vec::new();
        let dates = &dates[..dates.len().min(6)];
        let between = |period| move |from, to| Number::Between(period, Arc::new([from, to]));
        for to in dates {
            let mut numbers = Vec::new();
            for from in dates.iter().filter(|from| from.is_apart_from(to)) {
                for &period in
                    Period::ALL.iter().filter(|period| !period.is_of_clock() || to.has_time())
                {
                    let cost = self.cost(if period == Period::Workday {
                        WORKDAYS_BETWEEN
                    } else {
                        TIME_BETWEEN
                    });
                    for start in from.list_leading_readings(1) {
                        let start = start.then(cost, |date| date);
                        numbers.extend(
                            to.list_leading_readings(1)
                                .filter_map(|end| start.with(end, between(period))),
                        );
                    }
                }
            }
            for (origin, period) in
                origins(self.conventions).into_iter().filter(|_| to.moments[0].has(known::DATE))
            {
                let origin = Priced::constant(Date::Constant(origin), self.cost(KNOWN_CONVERSION));
                numbers.extend(
                    to.list_leading_readings(1).filter_map(|end| origin.with(end, between(period))),
                );
            }
            for number in numbers {
                spans.extend(self.operand(number)?);
            }
        }
        Ok(spans)
    }
}

/// Whether `change` takes each value to what rounds to the target.
fn reaches(
    operand: &Operand,
    target: &Target,
    change: impl Fn(Decimal) -> Option<Decimal>,
) -> bool {
    let within = target.unit * decimal(5001, 4);
    operand
        .values
        .iter()
        .zip(&target.values)
        .all(|(&from, &to)| change(from).is_some_and(|v| is_near(v, to, within)))
}
