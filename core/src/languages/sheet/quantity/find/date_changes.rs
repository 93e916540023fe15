//! Solves for what takes a moment to one in the outputs: nothing, a shift or the edge of a period.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use jiff::civil::date;
use rust_decimal::Decimal;

use super::date_readings::Dates;
use super::number_readings::Operand;
use super::spelling::{Speller, Stretch};
use super::{HORIZON, Priced, Search, alignments, significant};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::grammar::Kind;
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::date::{
    DateReader, Field, Found, Item, Moment, Period, Separator, Side, known,
};
use crate::languages::sheet::quantity::exact::Exact;
use crate::languages::sheet::quantity::number::decimal;
use crate::languages::sheet::quantity::value::{Date, Number};
use crate::languages::sheet::quantity::{self, Conventions, Shown};
use crate::languages::sheet::weights::weights;
use crate::order::Ordered;

weights! {
    A_DATE = 3.0;
    OUTPUT_IN_OTHER_ORDER = 0.7;
    WEAK_OUTPUT_DATE = 2.0;
    TO_UTC = 0.5;
    SHIFT_BY_CONSTANT = 2.0;
    SHIFT_BY_NUMBER = 1.0;
    SHIFT_IN_WORKDAYS = 1.5;
    EDGE_OF_PERIOD = 2.0;
    FISCAL_YEAR = 4.5;
    /// A count since the origin of Unix or of the spreadsheet.
    COUNT_FROM_ORIGIN = 1.0;
}

/// How many formats of one stretch, and how many values, are offered with each other.
const MAX_RIVALS: usize = 6;

/// One moment in each output.
pub(super) struct Goal {
    pub(super) moments: Vec<Moment>,
    /// In the first output.
    pub(super) span: Range<usize>,
    pub(super) cost: f32,
    /// The outputs are read with the day and month in the order that the host does not have.
    pub(super) is_in_other_order: bool,
}

/// The moments that Unix and the host's spreadsheet count from, and in what.
pub(super) fn origins(conventions: &Conventions) -> [(Moment, Period); 2] {
    [(date(1970, 1, 1), Period::Second), (conventions.epoch.origin(), Period::Day)]
        .map(|(origin, period)| (Moment::on(origin, known::DATE), period))
}

impl Search<'_, '_> {
    pub(super) fn goals(&self) -> Vec<Goal> {
        let mut goals: Vec<Goal> = Vec::new();
        let mut reader = DateReader::of_host(self.conventions);
        for is_in_other_order in [false, true] {
            let read = |output: &&str| reader.moments(output).take(3).gather();
            let found: Vec<Vec<Found>> = self.outputs.iter().map(read).gather();
            for slot in alignments(&found).into_iter().flatten() {
                let moments: Vec<_> =
                    slot.iter().map(|one| Moment { offset: None, ..one.moment }).gather();
                let is_sound =
                    slot.iter().all(|one| !one.shows.swapped && one.moment.known != known::YEAR);
                if is_sound && !goals.iter().any(|goal| goal.moments == moments) {
                    let cost = self.cost_if(is_in_other_order, OUTPUT_IN_OTHER_ORDER)
                        + self.cost_if(slot[0].shows.weak, WEAK_OUTPUT_DATE);
                    goals.push(Goal {
                        moments,
                        span: slot[0].span.clone(),
                        cost,
                        is_in_other_order,
                    });
                }
            }
            if !found.iter().flatten().any(|one| one.shows.separator.is_some()) {
                break;
            }
            reader.order.day_first ^= Separator::EVERY;
        }
        goals
    }

    pub(super) fn spell(
        &mut self,
        outputs: &[&str],
        moments: &[Moment],
    ) -> Result<Vec<Stretch>, Stop> {
        let mut speller = Speller::new(outputs, moments, self.conventions, self.weights);
        let stretches = speller.stretches();
        self.budget.charge(speller.work).map(|()| stretches)
    }

    /// Offers the cheapest of some dates in the cheapest formats of each stretch.
    pub(super) fn offer_dates(
        &mut self,
        dates: &[Priced<Date>],
        stretches: &[Stretch],
        range: Option<quantity::Range>,
    ) -> Result<(), Stop> {
        if self.output_type.kind == Kind::DateTime && range.is_none() {
            let mut is_exact = false;
            for date in dates.iter().take(2 * MAX_RIVALS) {
                is_exact |= self.add_exact_value(date.then(self.cost(A_DATE), Exact::Date))?;
            }
            if is_exact {
                return Ok(());
            }
        }
        for (index, stretch) in stretches.iter().enumerate() {
            let mut rivals = stretches[..index].iter().filter(|other| other.span == stretch.span);
            let best = rivals.clone().next().unwrap_or(stretch).cost
                + dates.first().map_or(0.0, |date| date.cost);
            if rivals.nth(MAX_RIVALS - 1).is_some() {
                continue;
            }
            for date in dates
                .iter()
                .take(2 * MAX_RIVALS)
                .filter(|date| date.cost + stretch.cost < best + HORIZON * 0.7)
            {
                let shown = |date| Shown::Date(date, stretch.pattern.clone());
                self.offer(date.then(self.cost(A_DATE) + stretch.cost, shown), range, &[])?;
            }
        }
        Ok(())
    }

    /// Offers dates that agree on the examples, in formats that spell at least `span`.
    pub(super) fn offer_over(
        &mut self,
        mut dates: Vec<Priced<Date>>,
        span: &Range<usize>,
    ) -> Result<(), Stop> {
        dates.order_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(moments) =
            dates.first().and_then(|date| self.on_examples(|row| date.value.on(row)))
        else {
            return Ok(());
        };
        let mut stretches = self.spell(&self.outputs.clone(), &moments)?;
        // A closing dot or sign belongs to the date as read, but to no format.
        let end = self.outputs[0][..span.end]
            .trim_end_matches(|c: char| !c.is_ascii_alphanumeric())
            .len();
        stretches.retain(|stretch| stretch.span.start <= span.start && stretch.span.end >= end);
        self.offer_dates(&dates, &stretches, None)
    }

    /// Offers those of some dates that are the goal on every example.
    pub(super) fn reach_goal(&mut self, dates: Vec<Priced<Date>>, goal: &Goal) -> Result<(), Stop> {
        let mut fitting = Vec::new();
        for mut date in dates {
            self.charge_reading(&date.keys, 2)?;
            let is_goal = |(&row, goal): (&usize, &Moment)| {
                date.value.on(&self.table.row(row)).is_some_and(|m| m.matches(goal))
            };
            if self.rows.iter().zip(&goal.moments).all(is_goal) {
                date.cost += goal.cost;
                fitting.push(date);
            }
        }
        self.offer_over(fitting, &goal.span)
    }

    pub(super) fn reformat_dates(&mut self, all: &[Dates], goals: &[Goal]) -> Result<(), Stop> {
        for dates in all {
            let mut stretches = self.spell(&self.outputs.clone(), &dates.moments)?;
            if dates.is_bare() {
                stretches
                    .retain(|stretch| !matches!(stretch.pattern.items[..], [Item::Digits(..)]));
            }
            self.offer_dates(&dates.readings, &stretches, None)?;
            for goal in goals.iter().filter(|_| dates.moments[0].offset.is_some()) {
                let in_utc = |date: &Priced<Date>| {
                    date.then(self.cost(TO_UTC), |date| Date::Utc(Arc::new(date)))
                };
                self.reach_goal(dates.readings.iter().map(in_utc).gather(), goal)?;
            }
        }
        Ok(())
    }

    /// Years and quarters that start in April, July or October, named for either calendar year.
    pub(super) fn fiscal_years(&mut self, all: &[Dates]) -> Result<(), Stop> {
        let is_fiscal = self.outputs[0].contains("FY") || self.outputs[0].contains('Q');
        for dates in all.iter().filter(|dates| is_fiscal && !dates.is_bare()).take(2) {
            for months in [9, 6, 3, -3, -6, -9].map(Decimal::from) {
                let shifted = |moment: &Moment| moment.shifted(months, Period::Month);
                let Some(moments) = dates.moments.iter().map(shifted).gather::<Option<Vec<_>>>()
                else {
                    break;
                };
                let mut stretches = self.spell(&self.outputs.clone(), &moments)?;
                let is_coarse = |item: &Item| {
                    matches!(
                        item,
                        Item::Text(_)
                            | Item::Digits(Field::Year | Field::ShortYear | Field::Quarter, _)
                    )
                };
                stretches.retain(|stretch| stretch.pattern.items.iter().all(is_coarse));
                let date = dates.readings[0].then(self.cost(FISCAL_YEAR), |date| {
                    date.shifted(Number::Constant(months), Period::Month)
                });
                self.offer_dates(&[date], &stretches, None)?;
            }
        }
        Ok(())
    }

    pub(super) fn move_dates(
        &mut self,
        all: &[Dates],
        numbers: &[Operand],
        goals: &[Goal],
    ) -> Result<(), Stop> {
        let counts = numbers
            .iter()
            .filter(|one| matches!(one.number.value, Number::Read(..) | Number::Measure(..)));
        for goal in goals {
            let mut moved = Vec::new();
            // Where the zones explain the goal, a constant shift would impose the examples' offset.
            let is_reached = |dates: &Dates, convert: fn(Moment) -> Option<Moment>| {
                let mut pairs = dates.moments.iter().zip(&goal.moments);
                pairs.all(|(&moment, expected)| {
                    convert(moment).is_some_and(|moment| moment.matches(expected))
                })
            };
            for dates in all
                .iter()
                .filter(|dates| !is_reached(dates, Some) && !is_reached(dates, Moment::in_utc))
            {
                for date in dates.list_leading_readings(2) {
                    self.budget.charge(500)?;
                    self.edges(date, goal, &mut moved);
                    let apart =
                        counts.clone().filter(|count| !date.keys.contains(&count.number.keys[0]));
                    self.shifts(date, dates.moments[0], apart, goal, &mut moved);
                    if let Some(moment) = dates.moments[0].in_utc() {
                        let date = date.then(self.cost(TO_UTC), |date| Date::Utc(Arc::new(date)));
                        self.shifts(&date, moment, [].into_iter(), goal, &mut moved);
                    }
                }
            }
            for count in counts.clone().filter(|count| count.values[0] > decimal(10_000, 0)).take(4)
            {
                for (origin, period) in origins(self.conventions) {
                    let scales = if period == Period::Second {
                        vec![Decimal::ONE, decimal(1, 3)]
                    } else {
                        vec![Decimal::ONE]
                    };
                    let since = |scale| {
                        move |count: Number| {
                            Date::Constant(origin).shifted(count.times(scale), period)
                        }
                    };
                    moved.extend(scales.into_iter().map(|scale| {
                        count.number.then(self.cost(COUNT_FROM_ORIGIN), since(scale))
                    }));
                }
            }
            self.reach_goal(moved, goal)?;
        }
        Ok(())
    }

    fn edges(&self, date: &Priced<Date>, goal: &Goal, moved: &mut Vec<Priced<Date>>) {
        let cost = self.cost(EDGE_OF_PERIOD);
        for &side in Side::ALL.iter().filter(|_| goal.moments[0].has(known::DAY)) {
            for period in [Period::Month, Period::Week, Period::Quarter, Period::Year] {
                let edge = |date| Date::Edge(side, period, Arc::new(date));
                let next = |date: Date| edge(date.shifted(Number::Constant(Decimal::ONE), period));
                let rarity = self.cost_if(period != Period::Month, SHIFT_BY_NUMBER);
                moved.push(date.then(cost + rarity, edge));
                moved.push(date.then(cost + rarity + self.cost(SHIFT_BY_CONSTANT), next));
            }
        }
    }

    /// By the amount that the first example moves, as a constant or as a number of the row.
    fn shifts<'o>(
        &self,
        date: &Priced<Date>,
        moment: Moment,
        counts: impl Iterator<Item = &'o Operand> + Clone,
        goal: &Goal,
        moved: &mut Vec<Priced<Date>>,
    ) {
        let to = &goal.moments[0];
        for &period in
            Period::ALL.iter().filter(|period| !period.is_of_clock() || to.has(known::TIME))
        {
            let Some(mut amount) = moment.like(to).and_then(|from| from.until(to, period)) else {
                continue;
            };
            let rarity = self.cost_if(period == Period::Workday, SHIFT_IN_WORKDAYS);
            for count in counts
                .clone()
                .filter(|count| !amount.is_zero() && count.values[0].abs() == amount.abs())
            {
                let sign = count.values[0].over(amount).unwrap_or(Decimal::ONE);
                let count = count
                    .number
                    .then(self.cost(SHIFT_BY_NUMBER) + rarity, |count| count.times(sign));
                moved.extend(date.with(&count, |date, count| date.shifted(count, period)));
            }
            if period == Period::Hour && to.known == known::TIME && amount > decimal(12, 0) {
                amount -= decimal(24, 0);
            }
            // An output that shows no seconds has dropped them.
            let amount = if period.is_of_clock() { amount.ceil() } else { amount }.normalize();
            // One example is a shift by some odd amount from any date at all.
            let is_likely = self.rows.len() > 1
                || (significant(amount).0 < 100 && amount.abs() < decimal(400, 0));
            if amount.is_integer() && !amount.is_zero() && is_likely {
                // Whole weeks are no simpler for being a round number of workdays.
                let weeks = amount
                    .over(decimal(5, 0))
                    .filter(|weeks| period == Period::Workday && weeks.is_integer());
                let amount_cost = self
                    .constant_cost(amount)
                    .max(weeks.map_or(0.0, |weeks| self.constant_cost(weeks)));
                let cost = self.cost(SHIFT_BY_CONSTANT) + amount_cost + rarity;
                moved.push(date.then(cost, |date| date.shifted(Number::Constant(amount), period)));
            }
        }
    }
}
