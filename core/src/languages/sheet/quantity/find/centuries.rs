//! Chooses the century of two-digit years from the other years of their column.
//!
//! The years lie on a circle of 100, and a pivot cuts it in a gap between two of them. A column's
//! years are usually close together, so a cut that spreads them over fewer years is likelier. Where
//! two cuts are about as likely, both become readings, and the rows on which they differ are marked.

use alloc::vec::Vec;

use super::Search;
use crate::budget::Stop;
use crate::languages::sheet::quantity::Conventions;
use crate::languages::sheet::quantity::date::DateReader;
use crate::languages::sheet::quantity::value::{Inputs, Key};
use crate::languages::sheet::weights::weights;

weights! {
    /// A pivot that neither the host nor the column suggests.
    OTHER_PIVOT = 3.0;
    /// A pivot in one of the two widest gaps between the column's years.
    PIVOT_IN_GAP = 0.7;
}

/// Pivots that other programs use, for examples that show one of them.
const COMMON_PIVOTS: [u16; 3] = [1950, 2000, 1900];

/// The weight of the log of the years' range, by the number of distinct years. Years are not drawn
/// independently, so it stops growing, and two years overrule the host's pivot only if they are close.
const RANGE_WEIGHTS: [f32; 5] = [0.0, 0.0, 0.5, 2.0, 3.0];

/// The last two digits of some years, as bits.
#[derive(Clone, Copy, Default)]
struct YearSet(u128);

impl YearSet {
    /// The years before `pivot` back to a member, and from `pivot` on to the next member.
    fn measure_gap(self, pivot: u16) -> (u16, u16) {
        let contains = |year: u16| self.0 >> (year % 100) & 1 == 1;
        let before = (0..99).find(|distance| contains(pivot % 100 + 199 - distance));
        let after = (0..99).find(|distance| contains(pivot % 100 + distance));
        (before.unwrap_or(99), after.unwrap_or(99))
    }

    /// The pivot that reads these years as `pivot` does, and is furthest from reading another
    /// year of the column wrongly.
    fn center_pivot(self, pivot: u16) -> u16 {
        let (before, after) = self.measure_gap(pivot);
        (pivot + after).saturating_sub((before + after).div_ceil(2))
    }

    /// The number of years from the first to the last, as `pivot` reads them.
    fn measure_range(self, pivot: u16) -> u16 {
        let (before, after) = self.measure_gap(pivot);
        100_u16.saturating_sub(before + after).max(1)
    }
}

impl Search<'_, '_> {
    /// The pivots for the two-digit years that `reader` finds in a source, with their costs.
    pub(super) fn list_pivots(
        &mut self,
        keys: &[Key],
        reader: DateReader,
    ) -> Result<Vec<(u16, f32)>, Stop> {
        let years = self.collect_short_years(keys, reader)?;
        let host_pivot = self.conventions.pivot;
        let mut pivots = Vec::from([(host_pivot, 0.0)]);
        // A host that has set its own pivot has decided the century.
        let uses_column = years.0 != 0 && host_pivot == Conventions::default().pivot;
        if uses_column {
            let mut gaps: Vec<u16> =
                (1900..2000).filter(|year| years.0 >> (year % 100) & 1 == 1).collect();
            gaps.sort_by_key(|&pivot| years.measure_range(pivot));
            let centers =
                gaps.into_iter().take(2).map(|pivot| 1900 + years.center_pivot(pivot) % 100);
            pivots.extend(centers.map(|pivot| (pivot, self.cost(PIVOT_IN_GAP))));
        }
        pivots.extend(COMMON_PIVOTS.map(|pivot| (pivot, self.cost(OTHER_PIVOT))));

        let evidence = RANGE_WEIGHTS[(years.0.count_ones() as usize).min(RANGE_WEIGHTS.len() - 1)];
        let mut distinct: Vec<(u16, f32)> = Vec::new();
        for (mut pivot, mut cost) in pivots {
            if uses_column {
                pivot = years.center_pivot(pivot);
                cost += evidence * libm::logf(years.measure_range(pivot).into());
            }
            if distinct.iter().all(|&(known, _)| known != pivot) {
                distinct.push((pivot, cost));
            }
        }
        let min_cost = distinct.iter().map(|&(_, cost)| cost).fold(f32::MAX, f32::min);
        distinct.iter_mut().for_each(|(_, cost)| *cost -= min_cost);
        Ok(distinct)
    }

    fn collect_short_years(&mut self, keys: &[Key], reader: DateReader) -> Result<YearSet, Stop> {
        let mut years = YearSet::default();
        for index in 0..self.table.task.rows.len() {
            let row = self.table.row(index);
            let joined =
                DateReader::join(keys.iter().map(|&key| row.cell(key))).filter(|_| keys.len() > 1);
            let text = joined.as_deref().unwrap_or(row.cell(keys[0]).text);
            self.budget.charge(10 + text.len())?;
            for found in reader.moments(text).take(4).filter(|found| found.shows.short_year) {
                years.0 |= 1 << found.moment.at.year().rem_euclid(100);
            }
        }
        Ok(years)
    }
}
