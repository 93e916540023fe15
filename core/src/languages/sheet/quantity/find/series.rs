//! Series: numbers and dates that step with the row's position.

use alloc::sync::Arc;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::date_changes::Goal;
use super::targets::Target;
use super::{Priced, Search, significant};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::date::{Period, Side, known};
use crate::languages::sheet::quantity::value::{Date, Inputs, Number};
use crate::languages::sheet::weights::weights;

weights! {
    /// The table has inputs, which are the likelier source of an output.
    SERIES_BESIDE_INPUTS = 2.5;
    SERIES_OF_ONE_EXAMPLE = 4.0;
    SERIES_START_DATE = 6.0;
    SERIES_NOT_LAST = 1.0;
    /// By a longer period than the shortest that the date shows.
    SERIES_OF_LONGER_PERIOD = 2.0;
    SERIES_OF_MONTH_EDGES = 0.7;
    /// A series has no input to show its date order, so the host's outweighs the period's length.
    SERIES_IN_OTHER_ORDER = 3.0;
}

/// How the header of a column of row numbers may end.
const COUNTERS: [&str; 9] = ["#", "no", "nr", "id", "row", "index", "seq", "sequence", "serial"];

impl Search<'_, '_> {
    fn positions(&self) -> Vec<Decimal> {
        self.rows.iter().map(|&row| self.table.row(row).position().into()).gather()
    }

    /// The cost of a series from a start that costs `start`. Beside inputs, one example is no sign
    /// of a series unless it `looks_counted`, or the header says so.
    fn series_cost(&self, start: f32, looks_counted: bool) -> Option<f32> {
        let task = self.table.task;
        if task.rows.rows().all(|row| row.cells().all(|cell| cell.is_empty())) {
            return Some(0.0);
        }
        let header =
            task.output_header.trim_end_matches('.').rsplit([' ', '_']).next().unwrap_or("");
        if COUNTERS.iter().any(|word| word.eq_ignore_ascii_case(header)) {
            return Some(self.cost(SERIES_BESIDE_INPUTS));
        }
        let lone = self.cost_if(self.rows.len() == 1, SERIES_OF_ONE_EXAMPLE);
        // Any two examples out of several lie on some line.
        (self.rows.len() > 2
            || (self.rows.len() == self.shown() && (self.rows.len() == 2 || looks_counted)))
            .then(|| self.cost(SERIES_BESIDE_INPUTS) + start + lone)
    }

    fn step_cost(&self, step: Decimal) -> f32 {
        if step == Decimal::ONE { 0.0 } else { self.constant_cost(step) }
    }

    pub(super) fn count_numbers(&mut self, targets: &[Target]) -> Result<(), Stop> {
        let positions = self.positions();
        for target in targets.iter().filter(|target| !target.is_scaled) {
            let line = || {
                let step = match (&target.values[..], &positions[..]) {
                    ([a, b, ..], [p, q, ..]) => b.minus(*a)?.over(q - p)?,
                    _ => Some(Decimal::ONE).filter(|_| target.range.is_none())?,
                };
                let start = target.values[0].minus(step.times(positions[0])?)?;
                (!step.is_zero()
                    && step.normalize().scale() <= target.unit.scale()
                    && (positions.len() > 2 || significant(step).0 < 1000))
                    .then_some((start, step))
            };
            let Some((start, step)) = line() else { continue };
            let looks_counted = start == Decimal::ONE || target.texts[0].starts_with("00");
            let Some(cost) = self.series_cost(self.constant_cost(start), looks_counted) else {
                continue;
            };
            let cost = cost + self.step_cost(step) + self.cost_if(!target.is_last, SERIES_NOT_LAST);
            self.offer_exact(
                &Priced::constant(Number::Position.times(step).plus(start), cost),
                target,
            )?;
        }
        Ok(())
    }

    pub(super) fn count_dates(&mut self, goals: &[Goal]) -> Result<(), Stop> {
        let positions = self.positions();
        for goal in goals {
            let start = goal.moments[0];
            let Some(cost) = self.series_cost(self.cost(SERIES_START_DATE), false) else { break };
            let cost = cost + self.cost_if(goal.is_in_other_order, SERIES_IN_OTHER_ORDER);
            let is_edge =
                |side| start.edge(side, Period::Month).is_some_and(|edge| edge.at == start.at);
            let shortest = match start.known {
                known::TIME => Period::Hour,
                parts if parts & (known::DAY | known::WEEKDAY) != 0 => Period::Day,
                _ if start.has(known::MONTH) => Period::Month,
                _ => Period::Quarter,
            };
            let mut series = Vec::new();
            for &period in
                Period::ALL.iter().filter(|period| !period.is_of_clock() || start.has(known::TIME))
            {
                let measured =
                    || start.until(goal.moments.get(1)?, period)?.over(positions[1] - positions[0]);
                let measured = measured()
                    .filter(|step| step.is_integer() && *step != Decimal::ONE && !step.is_zero());
                let by_edges =
                    period == Period::Month && (is_edge(Side::Start) || is_edge(Side::End));
                let longer = if by_edges { SERIES_OF_MONTH_EDGES } else { SERIES_OF_LONGER_PERIOD };
                for step in measured.into_iter().chain([Decimal::ONE]) {
                    let cost =
                        cost + self.step_cost(step) + self.cost_if(period != shortest, longer);
                    let count = Number::Position.plus(-positions[0]).times(step);
                    let mut date = Date::Constant(start).shifted(count, period);
                    if by_edges && is_edge(Side::End) && start.at.day() < 31 {
                        series.push(Priced::constant(
                            date.clone(),
                            cost + self.cost(SERIES_OF_MONTH_EDGES),
                        ));
                        date = Date::Edge(Side::End, period, Arc::new(date));
                    }
                    series.push(Priced::constant(date, cost));
                }
            }
            self.reach_goal(series, goal)?;
        }
        Ok(())
    }
}
