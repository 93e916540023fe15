//! Finds the quantities that fit some examples.
//!
//! Rounding and formatting have no bounded inverse, so the search meets in the middle: values come
//! from the inputs (`number_readings`, `date_readings`), values and formats from the outputs
//! (`targets`, `spelling`), and the operators between them are solved for, not enumerated. Every
//! guess is then run on the examples, so a solver may be hopeful but a fit is never wrong.

mod aspects;
mod centuries;
mod combinations;
mod constants;
mod date_census;
mod date_changes;
mod date_readings;
mod formats;
mod grids;
mod number_changes;
mod number_readings;
mod order_of_parts;
mod priced;
mod series;
mod spelling;
mod spread;
mod systems;
mod table;
mod targets;
mod times;

use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::date::known;
use super::exact::Exact;
use super::value::{Date, Inputs, Key, Keys, Number};
use super::{Conventions, MAX_INPUTS, Quantity, Range, Shown, Typing};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Cell, Kind, Task};
use crate::languages::sheet::weights::{Weight, Weights, weights};
use crate::order::Ordered;

use priced::{Priced, significant, vary};
pub(super) use spelling::Speller;
use spelling::is_boundary;
use table::Table;

weights! {
    /// The quantity is the whole of a typed output, whose kind already says that it is a quantity.
    WHOLE_TYPED_OUTPUT = -2.0;
}

const MAX_FITS: usize = 48;

/// Fits dearer than the best for the same stretch by this many nats carry no weight worth keeping.
const HORIZON: f32 = 6.0;

/// Longer outputs are prose, and only their start is searched.
const MAX_OUTPUT_BYTES: usize = 400;

/// A text that quantities may read: a column, or a part of one.
#[derive(Clone, Copy)]
pub(in crate::languages::sheet) struct Source<'a> {
    /// Its cell on each row of the task; an error cell where it does not apply.
    pub(in crate::languages::sheet) cells: &'a [Cell<'a>],
    pub(in crate::languages::sheet) cost: f32,
    pub(in crate::languages::sheet) is_column: bool,
}

/// A quantity whose text on each example occurs in that example's output.
pub(in crate::languages::sheet) struct Fit {
    pub(in crate::languages::sheet) quantity: Quantity,
    /// Indices of the sources.
    pub(in crate::languages::sheet) inputs: ArrayVec<usize, MAX_INPUTS>,
    /// In nats, with the cost of the sources.
    pub(in crate::languages::sheet) cost: f32,
}

/// Finds the quantities of one task. It keeps what it has read, since it is asked many times.
pub(in crate::languages::sheet) struct Finder<'a> {
    task: Task<'a>,
    conventions: &'a Conventions,
    weights: Weights,
    output_type: OutputType,
    surveys: Surveys,
}

/// What the search needs to know of a typed output. The default stands for text.
#[derive(Clone, Copy, Default)]
struct OutputType {
    /// If it is typed, the outputs are canonical texts.
    kind: Kind,
    /// The most decimal places that the examples' number format shows.
    decimal_count: Option<u8>,
}

/// The ways to read each source, which depend on its rows and not on the examples.
#[derive(Default)]
struct Surveys {
    numbers: Vec<(Key, Vec<Priced<Number>>)>,
    dates: Vec<(Keys, Vec<Priced<Date>>)>,
}

impl<'a> Finder<'a> {
    pub(in crate::languages::sheet) fn new(
        task: Task<'a>,
        conventions: &'a Conventions,
        weights: Weights,
        typing: Option<&Typing>,
    ) -> Self {
        let output_type = typing.map_or_else(OutputType::default, |typing| OutputType {
            kind: typing.get_kind(),
            decimal_count: typing.get_decimal_count(),
        });
        Self { task, conventions, weights, output_type, surveys: Surveys::default() }
    }

    /// The fits for some examples, each given as its row and output. `effort` runs from 0 to 2, and
    /// each level gives only what the levels below it do not. `sources` only ever grows at its end.
    pub(in crate::languages::sheet) fn find(
        &mut self,
        sources: &[Source<'a>],
        examples: &[(usize, &str)],
        effort: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Fit>, Stop> {
        if examples.is_empty() || examples.iter().any(|(_, output)| output.is_empty()) {
            return Ok(Vec::new());
        }
        let mut search = Search::new(self, sources, examples, budget);
        search.run(&mut self.surveys, effort)?;
        Ok(search.best_fits())
    }

    /// Numbers that a condition may compare with a threshold, such as the weekday of a date.
    pub(in crate::languages::sheet) fn aspects(
        &mut self,
        sources: &[Source<'a>],
        examples: &[(usize, &str)],
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Fit>, Stop> {
        if examples.is_empty() {
            return Ok(Vec::new());
        }
        Search::new(self, sources, examples, budget).aspects(&mut self.surveys)
    }
}

fn start_of(output: &str) -> &str {
    (0..=MAX_OUTPUT_BYTES).rev().find_map(|len| output.get(..len.min(output.len()))).unwrap_or("")
}

/// One call of [`Finder::find`].
struct Search<'s, 'b> {
    table: Table<'s>,
    /// Those of the examples.
    rows: Vec<usize>,
    outputs: Vec<&'s str>,
    conventions: &'s Conventions,
    weights: Weights,
    output_type: OutputType,
    budget: &'s mut Budget<'b>,
    text: String,
    /// Each with the stretch of the first output that it spells.
    fits: Vec<(&'s str, Fit)>,
}

impl<'s, 'b> Search<'s, 'b> {
    fn new(
        &Finder { task, conventions, weights, output_type, .. }: &Finder<'s>,
        sources: &'s [Source<'s>],
        examples: &[(usize, &'s str)],
        budget: &'s mut Budget<'b>,
    ) -> Self {
        Self {
            table: Table { task, sources },
            rows: examples.iter().map(|&(row, _)| row).gather(),
            outputs: examples.iter().map(|&(_, output)| start_of(output)).gather(),
            conventions,
            weights,
            output_type,
            budget,
            text: String::new(),
            fits: Vec::new(),
        }
    }

    /// The sources that are columns, or those that are not.
    fn keys(&self, columns: bool) -> Vec<Key> {
        (0..self.table.sources.len())
            .filter(|&key| self.table.sources[key].is_column == columns)
            .gather()
    }

    fn run(&mut self, surveys: &mut Surveys, effort: usize) -> Result<(), Stop> {
        let keys = self.keys(effort < 2);
        self.budget.charge(self.outputs.iter().map(|output| 4 * output.len()).sum())?;
        let (mut targets, mut goals) = (self.targets(), self.goals());
        let dates = self.date_operands(surveys, &keys)?;
        // The fields of a date stand for its numbers. A time may be a duration, and keeps them.
        let is_date =
            |key| dates.iter().any(|one| one.fills(key) && one.moments[0].has(known::DAY));
        let numeric: Vec<Key> = keys.iter().copied().filter(|&key| !is_date(key)).gather();
        let mut numbers = Vec::new();
        // Outputs without a digit or a date can only hold a number in letters.
        if !targets.is_empty() || !goals.is_empty() || self.reads_one_number(&numeric) {
            numbers = self.number_operands(surveys, &numeric)?;
            numbers.retain(|one| {
                one.suits_time() || !dates.iter().any(|time| time.fills(one.number.keys[0]))
            });
        }
        if effort != 1 {
            self.encode(&numbers)?;
        }
        if !targets.is_empty() {
            numbers.extend(self.decoded(&keys)?);
        }
        let addends: Vec<_> = numbers.extract_if(.., |one| one.is_addend()).gather();
        if effort != 1 {
            self.reformat_numbers(&numbers, &targets)?;
            self.band_numbers(&numbers, &dates, &targets)?;
            self.reformat_dates(&dates, &goals)?;
            self.fiscal_years(&dates)?;
            self.round_times(&dates)?;
        }
        if effort == 0 {
            self.count_numbers(&targets)?;
            self.count_dates(&goals)?;
        }
        // Arithmetic waits where it is unlikely: for digits that the inputs hold as they are, and
        // for one example out of several.
        if effort < 2 {
            let is_lone = self.rows.len() == 1 && self.shown() > 1;
            targets.retain(|target| {
                (is_lone || self.inputs_hold(&keys, &target.texts)) == (effort == 1)
            });
            goals.retain(|_| is_lone == (effort == 1));
        }
        self.combine(&numbers, &addends, &targets)?;
        self.move_dates(&dates, &numbers, &goals)?;
        self.compute_numbers(&numbers, &dates, &targets)
    }

    /// How many examples of the whole task have an output.
    fn shown(&self) -> usize {
        self.table.task.examples.iter().filter(|one| !one.output.text.is_empty()).count()
    }

    /// Whether each example's text is in one of its sources, and not as part of a longer number.
    fn inputs_hold(&self, keys: &[Key], texts: &[&str]) -> bool {
        self.rows.iter().zip(texts).all(|(&row, text)| {
            let row = self.table.row(row);
            keys.iter().map(|&key| row.cell(key).text).any(|cell| {
                let mut places = cell.match_indices(text).map(|(at, _)| at);
                places.any(|at| is_boundary(cell, at) && is_boundary(cell, at + text.len()))
            })
        })
    }

    fn cost(&self, weight: Weight) -> f32 {
        self.weights.of(weight)
    }

    fn cost_if(&self, applies: bool, weight: Weight) -> f32 {
        if applies { self.weights.of(weight) } else { 0.0 }
    }

    /// The value on each example, if there is one on all.
    fn on_examples<V>(&self, value: impl Fn(&dyn Inputs) -> Option<V>) -> Option<Vec<V>> {
        self.rows.iter().map(|&row| value(&self.table.row(row))).gather()
    }

    /// Charges for reading some sources on `rows` rows that are like the first example's.
    fn charge_reading(&mut self, keys: &[Key], rows: usize) -> Result<(), Stop> {
        let row = self.table.row(self.rows[0]);
        self.budget
            .charge(rows * (10 + keys.iter().map(|&key| row.cell(key).text.len()).sum::<usize>()))
    }

    /// Keeps a quantity if each output holds its text, and that text holds what it should `cover`.
    fn offer(
        &mut self,
        shown: Priced<Shown>,
        range: Option<Range>,
        cover: &[&str],
    ) -> Result<(), Stop> {
        let quantity = Quantity { keys: shown.keys, shown: shown.value, range };
        let mut text = "";
        for index in (0..self.rows.len()).rev() {
            self.charge_reading(&quantity.keys, 1)?;
            self.text.clear();
            let output = self.outputs[index];
            let written = quantity.write_on(&self.table.row(self.rows[index]), &mut self.text);
            let covers =
                written.is_some() && cover.get(index).is_none_or(|&part| self.text.contains(part));
            let Some(start) = output.find(&self.text).filter(|_| covers) else { return Ok(()) };
            text = &output[start..start + self.text.len()];
        }
        let is_typed_output = self.output_type.kind.is_typed() && text == self.outputs[0];
        let fit =
            self.fit(quantity, shown.cost + self.cost_if(is_typed_output, WHOLE_TYPED_OUTPUT));
        self.budget.push(&mut self.fits, (text, fit))
    }

    /// Keeps a value that equals each typed example as it is, and returns whether it does. The
    /// caller then adds no formatted variant, which could only round it on other rows.
    fn add_exact_value(&mut self, exact: Priced<Exact>) -> Result<bool, Stop> {
        let (fit_count, outputs) = (self.fits.len(), self.outputs.clone());
        self.offer(exact.then(0.0, Shown::Exact), None, &outputs)?;
        Ok(self.fits.len() > fit_count)
    }

    /// Whether the outputs have a decimal comma where they do not show their mark.
    fn expects_decimal_comma(&self) -> bool {
        self.conventions.decimal_comma && !self.output_type.kind.is_typed()
    }

    fn fit(&self, quantity: Quantity, cost: f32) -> Fit {
        let sources: f32 = quantity.keys.iter().map(|&key| self.table.sources[key].cost).sum();
        Fit { inputs: quantity.keys.clone(), quantity, cost: cost + sources }
    }

    /// The best few for each stretch, so that the rivals for one do not crowd out another.
    fn best_fits(mut self) -> Vec<Fit> {
        self.fits.order_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        // For each stretch: its best cost, and how many fits it has.
        let mut stretches: Vec<(&str, f32, usize)> = Vec::new();
        let mut ranked: Vec<(usize, Fit)> = Vec::new();
        for (text, fit) in self.fits {
            let index = stretches.iter().position(|one| one.0 == text).unwrap_or_else(|| {
                stretches.push((text, fit.cost, 0));
                stretches.len() - 1
            });
            let (_, best, rank) = &mut stretches[index];
            let same = |(_, kept): &(usize, Fit)| kept.quantity == fit.quantity;
            if *rank < MAX_FITS / 3 && fit.cost < *best + HORIZON && !ranked.iter().any(same) {
                ranked.push((*rank, fit));
                *rank += 1;
            }
        }
        ranked.order_by_key(|(rank, _)| *rank);
        ranked.into_iter().take(MAX_FITS).map(|(_, fit)| fit).gather()
    }
}

/// Pairs off the items of some lists: the k-th of each, counted from the start and, where their
/// lengths differ, from the end too. Each way of counting gives one sequence of pairings.
fn alignments<T>(lists: &[Vec<T>]) -> Vec<Vec<Vec<&T>>> {
    let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
    let uneven = lists.iter().any(|list| list.len() != shortest);
    let aligned = |from_end: bool| {
        let at = |k| {
            lists
                .iter()
                .map(move |list| &list[k + if from_end { list.len() - shortest } else { 0 }])
        };
        (0..shortest).map(|k| at(k).gather()).gather()
    };
    [false, true].into_iter().take(1 + usize::from(uneven)).map(aligned).gather()
}

/// The value that all the items have, if they agree.
fn common<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}
