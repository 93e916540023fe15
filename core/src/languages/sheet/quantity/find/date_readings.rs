//! The ways to read a moment from a source. All its rows decide the order of day and month; where
//! they do not, both orders are rivals, so that the cells which depend on it are in doubt.

use alloc::vec;
use alloc::vec::Vec;

use super::date_census::{Census, is_whole};
use super::{Priced, Search, Surveys, vary};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::Which;
use crate::languages::sheet::quantity::date::{Bare, DateReader, Moment, Order, Separator, known};
use crate::languages::sheet::quantity::value::{Date, Inputs, Key, Keys};
use crate::languages::sheet::weights::weights;
use crate::order::Ordered;

weights! {
    /// The order that neither the column's other dates nor the host has.
    OTHER_DAY_ORDER = 0.7;
    OTHER_YEAR_ORDER = 1.5;
    /// The column has dates in both orders, and this is the rarer.
    RARER_DAY_ORDER = 0.7;
    YEAR_DAY_MONTH = 4.0;
    /// Times the share of cells that may as well be codes or fractions.
    WEAK_DATES = 1.5;
    /// Times the share of cells that are only digits.
    BARE_TIMES = 1.5;
    /// The column spells its dates in several ways, so a fill likely means to unify them.
    MIXED_SPELLINGS = -2.0;
    HOURS_AMONG_PACKED_TIMES = 1.0;
    /// Times the share of cells that hold a date and nothing else.
    WHOLE_CELL_DATES = -1.0;
    FIRST_OF_DATES = 0.3;
    LAST_OF_DATES = 0.5;
    NTH_OF_DATES = 1.5;
}

const MAX_READINGS: usize = 24;

/// Readings that agree on the examples, the cheapest first.
pub(super) struct Dates {
    pub(super) readings: Vec<Priced<Date>>,
    pub(super) moments: Vec<Moment>,
    /// On each example, the moment is the whole cell and can be nothing else.
    is_sure: bool,
}

impl Dates {
    fn reader(&self) -> Option<&DateReader> {
        if let Date::Read(_, reader) = &self.readings[0].value { Some(reader) } else { None }
    }

    /// The first `count` readings, and the next that differs from the first in its pivot alone.
    pub(super) fn list_leading_readings(
        &self,
        count: usize,
    ) -> impl Iterator<Item = &Priced<Date>> {
        let has_other_pivot = |date: &&Priced<Date>| match (&date.value, self.reader()) {
            (Date::Read(_, reader), Some(first)) => {
                DateReader { order: Order { pivot: first.order.pivot, ..reader.order }, ..*reader }
                    == *first
            }
            _ => false,
        };
        self.readings
            .iter()
            .take(count)
            .chain(self.readings.iter().skip(count).find(has_other_pivot))
    }

    /// Whether it takes plain numbers for times or months.
    pub(super) fn is_bare(&self) -> bool {
        self.reader().is_some_and(|reader| reader.bare != Bare::Date)
    }

    /// Whether the source is a column of dates or times, whose digits are no numbers of their own.
    pub(super) fn fills(&self, key: Key) -> bool {
        self.readings[0].keys[..] == [key] && self.is_sure
    }

    pub(super) fn has_time(&self) -> bool {
        self.moments.iter().any(|moment| moment.has(known::TIME))
    }

    /// Whether the two are different dates of a row, and not two readings of one.
    pub(super) fn is_apart_from(&self, other: &Self) -> bool {
        let which = |dates: &Self| dates.reader().map(|reader| reader.which);
        let shared = self.readings[0].keys.iter().any(|key| other.readings[0].keys.contains(key));
        !shared || which(self) != which(other)
    }
}

type Readers = Vec<(DateReader, f32)>;

impl Search<'_, '_> {
    /// The readings of some sources, alone or side by side, that have a value on every example.
    pub(super) fn date_operands(
        &mut self,
        surveys: &mut Surveys,
        keys: &[Key],
    ) -> Result<Vec<Dates>, Stop> {
        let mut all: Vec<Dates> = Vec::new();
        let columns = keys.first().is_some_and(|&key| self.table.sources[key].is_column);
        for keys in (1..=if columns { 3 } else { 1 }).flat_map(|len| keys.windows(len)) {
            self.charge_reading(keys, 3)?;
            if !self.may_be_date(keys) {
                continue;
            }
            if !surveys.dates.iter().any(|(surveyed, _)| surveyed[..] == *keys) {
                let readings = self.survey_dates(keys)?;
                self.budget.charge_bytes(size_of_val(&readings[..]))?;
                self.budget.push(&mut surveys.dates, (keys.iter().copied().collect(), readings))?;
            }
            let first = all.len();
            for date in surveys.dates.iter().filter(|one| one.0[..] == *keys).flat_map(|one| &one.1)
            {
                self.charge_reading(keys, 2 * self.rows.len())?;
                let Some(moments) = self.on_examples(|row| date.value.on(row)) else { continue };
                match all[first..].iter_mut().find(|dates| dates.moments == moments) {
                    Some(dates) => dates.readings.push(date.clone()),
                    None => {
                        let is_sure = self.is_sure(&date.value);
                        self.budget.push(
                            &mut all,
                            Dates { readings: vec![date.clone()], moments, is_sure },
                        )?;
                    }
                }
            }
        }
        all.order_by(|a, b| a.readings[0].cost.total_cmp(&b.readings[0].cost));
        Ok(all)
    }

    fn is_sure(&self, date: &Date) -> bool {
        let Date::Read(keys, reader) = date else { return false };
        let is_sure =
            |text| reader.moments(text).next().is_some_and(|found| is_whole(&found, text));
        reader.bare == Bare::Date
            && self.rows.iter().all(|&row| is_sure(self.table.sources[keys[0]].cells[row].text))
    }

    /// A quick look at the first example. Cells side by side must make one moment between them.
    fn may_be_date(&self, keys: &[Key]) -> bool {
        let row = self.table.row(self.rows[0]);
        let host = DateReader { either_order: true, ..DateReader::of_host(self.conventions) };
        let mut readers = Bare::ALL.iter().map(|&bare| DateReader { bare, ..host });
        if let [key] = *keys {
            let cell = row.cell(key);
            return readers
                .take(if cell.text.len() <= 12 { Bare::ALL.len() } else { 1 })
                .any(|reader| reader.read(cell).is_some());
        }
        let cells = keys.iter().map(|&key| row.cell(key));
        let Some(text) =
            DateReader::join(cells.clone()).filter(|_| cells.clone().all(|c| !c.text.is_empty()))
        else {
            return false;
        };
        readers.any(|reader| {
            reader.moments(&text).next().is_some_and(|found| {
                found.span.len() == text.trim().len()
                    || found.moment.offset.is_some() && is_whole(&found, &text)
            })
        })
    }

    fn survey_dates(&mut self, keys: &[Key]) -> Result<Vec<Priced<Date>>, Stop> {
        let host = DateReader::of_host(self.conventions);
        let mut census = Census::default();
        for index in 0..self.table.task.rows.len() {
            let row = self.table.row(index);
            let cells = keys.iter().map(|&key| row.cell(key));
            self.budget.charge(cells.clone().map(|cell| 30 + 2 * cell.text.len()).sum())?;
            match *keys {
                [key] => census.add(row.cell(key), &host),
                _ => census.add(DateReader::join(cells).unwrap_or_default().trim().into(), &host),
            }
        }
        let share = |count: usize| count as f32 / census.cells.max(1) as f32;
        let mut readers = Readers::new();
        if census.beyond_year > 0 {
            let is_mixed = census.mixed && census.dated == census.cells && census.most == 1;
            let cost = if is_mixed {
                self.cost(MIXED_SPELLINGS)
            } else {
                share(census.weak) * self.cost(WEAK_DATES)
                    + share(census.whole) * self.cost(WHOLE_CELL_DATES)
            };
            readers = self.orders(vec![(host, cost)], &census);
        }
        if census.most > 1 {
            let picks = [
                (Which::FIRST, FIRST_OF_DATES),
                (Which::LAST, LAST_OF_DATES),
                (Which::FromStart(1), NTH_OF_DATES),
            ];
            let picks = picks.map(|(which, weight)| (which, self.cost(weight)));
            readers =
                vary(&readers, &picks[..census.most.min(3)], |reader, which| reader.which = which);
        }
        for (count, &bare) in census.bare.into_iter().zip(Bare::ALL) {
            let is_packed = !census.runs.contains(&0);
            let cost = match bare {
                Bare::Packed if !is_packed => continue,
                Bare::Time if is_packed => self.cost(HOURS_AMONG_PACKED_TIMES),
                _ => 0.0,
            };
            // Among other numbers, a few that could be times are not.
            if count > 0 && 4 * (count + census.dated - census.weak) >= 3 * census.cells {
                readers.push((
                    DateReader { bare, ..host },
                    cost + share(count) * self.cost(BARE_TIMES),
                ));
            }
        }
        readers = self.vary_pivots(keys, &readers, census.short_years)?;
        readers.order_by(|a, b| a.1.total_cmp(&b.1));
        let keys: Keys = keys.iter().copied().collect();
        let priced = |(reader, cost)| Priced {
            value: Date::Read(keys.clone(), reader),
            keys: keys.clone(),
            cost,
        };
        Ok(readers.into_iter().take(MAX_READINGS).map(priced).gather())
    }

    /// Each reader with each pivot. `has_short_years` is about readers of whole dates.
    fn vary_pivots(
        &mut self,
        keys: &[Key],
        readers: &Readers,
        has_short_years: bool,
    ) -> Result<Readers, Stop> {
        // Only these settings decide which digits are the year.
        let get_layout = |reader: &DateReader| (reader.bare, reader.order.year_first);
        let (mut pivots_by_layout, mut varied) = (Vec::new(), Readers::new());
        for &(reader, cost) in readers {
            if !(reader.bare == Bare::Date && has_short_years || reader.bare == Bare::MonthAndYear)
            {
                varied.push((reader, cost));
                continue;
            }
            if !pivots_by_layout.iter().any(|(layout, _)| *layout == get_layout(&reader)) {
                pivots_by_layout.push((get_layout(&reader), self.list_pivots(keys, reader)?));
            }
            for (_, pivots) in
                pivots_by_layout.iter().filter(|(layout, _)| *layout == get_layout(&reader))
            {
                varied.extend(vary(&[(reader, cost)], pivots, |reader, pivot| {
                    reader.order.pivot = pivot
                }));
            }
        }
        Ok(varied)
    }

    fn orders(&self, mut readers: Readers, census: &Census) -> Readers {
        let host = readers[0].0.order;
        let undotted = Separator::ALL.iter().filter(|&&one| one != Separator::Dot);
        let sure = |side: usize| {
            undotted.clone().map(|&one| census.votes[one as usize].sure[side]).sum::<usize>()
        };
        for (&separator, votes) in Separator::ALL.iter().zip(census.votes) {
            let usual = match sure(1).cmp(&sure(0)) {
                order if order.is_ne() && separator != Separator::Dot => order.is_gt(),
                _ => host.day_first & separator.bit() != 0,
            };
            let options: &[(bool, f32)] = match votes.sure {
                [0, 0] if votes.ambiguous == 0 => &[(usual, 0.0)],
                [0, 0] => &[(usual, 0.0), (!usual, self.cost(OTHER_DAY_ORDER))],
                [0, _] => &[(true, 0.0)],
                [_, 0] => &[(false, 0.0)],
                [month, day] => &[(day > month, 0.0), (day <= month, self.cost(RARER_DAY_ORDER))],
            };
            readers = vary(&readers, options, |reader, day_first| {
                let others = reader.order.day_first & !separator.bit();
                reader.order.day_first = others | if day_first { separator.bit() } else { 0 };
                reader.either_order |= !votes.sure.contains(&0);
            });
        }
        if (1..=12).contains(&census.day_after_year) {
            let orders = [(false, 0.0), (true, self.cost(YEAR_DAY_MONTH))];
            readers =
                vary(&readers, &orders, |reader, swapped| reader.order.day_after_year = swapped);
        }
        if census.short_years {
            let orders = [(host.year_first, 0.0), (!host.year_first, self.cost(OTHER_YEAR_ORDER))];
            readers = vary(&readers, &orders, |reader, first| reader.order.year_first = first);
        }
        readers
    }
}
