//! Solves for the rounding of a time of day, and for the ranges that hold it.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range as Span;

use jiff::civil::Time;
use rust_decimal::Decimal;

use super::date_readings::Dates;
use super::grids::Rounded;
use super::{Priced, Search, alignments, common};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::date::{Clock, Field, Item, Period, clocks};
use crate::languages::sheet::quantity::number::{Mode, Rounding};
use crate::languages::sheet::quantity::value::{Date, Number};
use crate::languages::sheet::quantity::{Literal, Range};
use crate::languages::sheet::weights::{Weight, weights};
use crate::order::Ordered;

weights! {
    COMMON_TIME_STEP = 1.0;
    LESS_COMMON_TIME_STEP = 1.5;
    RARE_TIME_STEP = 2.3;
    ODD_TIME_STEP = 4.0;
    /// The step leaves the minutes or seconds that are shown always zero.
    TIME_STEP_WASTES_PART = 0.5;
    TIME_TO_NEAREST = 0.2;
    TIME_UP = 0.6;
    RANGE_OF_TIMES = 0.5;
    /// A range is a label, and labels are kept short.
    RANGE_PADS_HOUR = 0.7;
    /// Ranges of whole hours that leave an hour out, as `6AM-7AM, 8AM-9AM` do.
    HOUR_BETWEEN_RANGES = 1.5;
}

/// In seconds.
const STEPS: [(i64, Weight); 19] = [
    (5, RARE_TIME_STEP),
    (10, RARE_TIME_STEP),
    (15, RARE_TIME_STEP),
    (30, RARE_TIME_STEP),
    (60, COMMON_TIME_STEP),
    (300, LESS_COMMON_TIME_STEP),
    (360, ODD_TIME_STEP),
    (600, LESS_COMMON_TIME_STEP),
    (900, LESS_COMMON_TIME_STEP),
    (1200, RARE_TIME_STEP),
    (1800, COMMON_TIME_STEP),
    (2700, ODD_TIME_STEP),
    (3600, COMMON_TIME_STEP),
    (5400, RARE_TIME_STEP),
    (7200, LESS_COMMON_TIME_STEP),
    (10_800, RARE_TIME_STEP),
    (14_400, RARE_TIME_STEP),
    (21_600, RARE_TIME_STEP),
    (28_800, ODD_TIME_STEP),
];

const MODES: [(Mode, Option<Weight>); 3] =
    [(Mode::Down, None), (Mode::Nearest, Some(TIME_TO_NEAREST)), (Mode::Up, Some(TIME_UP))];

/// An output may be on the clock of twelve without saying so, which only its format will tell.
const HALF_DAY: i64 = 43_200;

/// One time of day in each output.
type Slot<'a> = [&'a (Clock, Span<usize>)];

fn seconds(clock: &Clock) -> i64 {
    clock.time.duration_since(Time::midnight()).as_secs()
}

impl Search<'_, '_> {
    pub(super) fn round_times(&mut self, all: &[Dates]) -> Result<(), Stop> {
        if !all.iter().any(Dates::has_time) {
            return Ok(());
        }
        let found: Vec<Vec<_>> =
            self.outputs.iter().map(|output| clocks(output).take(4).gather()).gather();
        for dates in all.iter().filter(|dates| dates.has_time()) {
            let Some(from) =
                dates.moments.iter().map(|m| m.seconds_of_day()).gather::<Option<Vec<_>>>()
            else {
                continue;
            };
            for slots in alignments(&found) {
                for (index, slot) in slots.iter().enumerate() {
                    self.budget.charge(200 * from.len())?;
                    let nearest = |(from, (clock, _)): (&Decimal, &&(Clock, _))| {
                        let turns =
                            (from - Decimal::from(seconds(clock))) / Decimal::from(HALF_DAY);
                        Decimal::from(seconds(clock)) + turns.round() * Decimal::from(HALF_DAY)
                    };
                    let to: Vec<Decimal> = from.iter().zip(slot).map(nearest).gather();
                    let values = Rounded { from: &from, to: &to };
                    self.round_time(dates, values, slot)?;
                    if let Some(high) = slots.get(index + 1) {
                        self.band_time(dates, values, slot, high)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn time_steps(&self, precision: i64) -> Vec<(Decimal, f32)> {
        let wasteful = |step| {
            self.cost_if(precision < 3600 && step % (60 * precision) == 0, TIME_STEP_WASTES_PART)
        };
        let steps = STEPS.iter().filter(|(step, _)| step % precision == 0);
        steps.map(|&(step, weight)| (step.into(), self.cost(weight) + wasteful(step))).gather()
    }

    fn round_time(&mut self, dates: &Dates, values: Rounded<'_>, slot: &Slot) -> Result<(), Stop> {
        let precision = i64::from(slot[0].0.precision);
        let mut rounded = Vec::new();
        // A format drops what it does not show, so that much needs no rounding.
        let truncated =
            Rounding { mode: Mode::Down, step: precision.into(), offset: Decimal::ZERO };
        for (rounding, cost) in self.roundings(values, &self.time_steps(precision), &MODES) {
            if rounding != truncated && values.from != values.to {
                rounded.extend(each_reading(dates, cost, |date| {
                    Date::Round(Arc::new(date), rounding)
                }));
            }
        }
        self.offer_over(rounded, &slot[0].1)
    }

    fn band_time(
        &mut self,
        dates: &Dates,
        values: Rounded<'_>,
        low: &Slot,
        high: &Slot,
    ) -> Result<(), Stop> {
        let pairs = || self.outputs.iter().zip(low.iter().zip(high));
        let width = common(
            pairs()
                .map(|(_, (low, high))| (seconds(&high.0) - seconds(&low.0)).rem_euclid(HALF_DAY)),
        );
        let separator =
            common(pairs().map(|(output, (low, high))| {
                Literal::from(output.get(low.1.end..high.1.start)?).ok()
            }));
        let (Some(width @ 1..), Some(Some(separator))) = (width, separator) else { return Ok(()) };
        let precision = i64::from(low[0].0.precision);
        let mut steps = self.time_steps(precision);
        for step in [width, width + precision].map(Decimal::from) {
            if !steps.iter().any(|&(round, _)| round == step) {
                let in_units = step / Decimal::from(precision);
                steps.push((step, self.cost(RARE_TIME_STEP) + self.constant_cost(in_units)));
            }
        }
        let mut lows = Vec::new();
        for band in self.bands(values, [width, precision].map(Decimal::from), &steps) {
            let skips_hour = precision == 3600 && band.rounding.step != width.into();
            let cost = band.cost
                + self.cost(RANGE_OF_TIMES)
                + self.cost_if(skips_hour, HOUR_BETWEEN_RANGES);
            lows.extend(each_reading(dates, cost, |date| {
                match Date::Round(Arc::new(date), band.rounding) {
                    rounded if band.less.is_zero() => rounded,
                    rounded => rounded.shifted(Number::Constant(-band.less), Period::Second),
                }
            }));
        }
        lows.order_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(moments) = lows.first().and_then(|low| self.on_examples(|row| low.value.on(row)))
        else {
            return Ok(());
        };
        let texts: Vec<&str> =
            self.outputs.iter().zip(low).map(|(output, low)| &output[low.1.clone()]).gather();
        let mut stretches = self.spell(&texts, &moments)?;
        stretches.retain(|stretch| stretch.span.len() == texts[0].len());
        for stretch in &mut stretches {
            let pads = stretch.pattern.items.contains(&Item::Digits(Field::Hour, 2));
            stretch.cost += self.cost_if(pads, RANGE_PADS_HOUR);
        }
        self.offer_dates(&lows, &stretches, Some(Range { separator, width: width.into() }))
    }
}

fn each_reading(
    dates: &Dates,
    cost: f32,
    operator: impl Fn(Date) -> Date,
) -> impl Iterator<Item = Priced<Date>> {
    dates.readings.iter().take(2).map(move |date| date.then(cost, &operator))
}
