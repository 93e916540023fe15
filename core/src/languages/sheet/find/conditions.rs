//! Tests that tell the examples apart: on shape, content, blankness or a comparison.

use alloc::string::ToString;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::super::program::{Anchor, Comparison, Node, Test, Text};
use super::super::quantity::number_in;
use super::super::text::{Class, Pattern, Sorts, units};
use super::super::weights::weights;
use super::patterns::{Offered, Role};
use super::sample::{Sample, Subject, runs};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Cell, Condition, RowSet};
use crate::languages::sheet::quantity::Arithmetic;
use crate::map::Map;
use crate::order::Ordered;

weights! {
    IS_BLANK = 0.5;
    HAS = 1.0;
    HAS_SEVERAL = 2.2;
    HAS_WORD = 3.0;
    STARTS_OR_ENDS = 1.8;
    STARTS_WITH_TEXT = 3.5;
    IS_LONG = 4.0;
    IS_TEXT = 2.5;
    THRESHOLD = 1.5;
    /// For each digit of a threshold that is not a zero.
    THRESHOLD_DIGIT = 0.8;
    COMPARES_COLUMNS = 2.0;
    /// No row without an example falls on one side of the test, so it may only memorise.
    SINGLES_OUT = 2.5;
}

/// Columns are compared with each other only in a table this narrow.
const MOST_PAIRED: usize = 8;
const WORDS_TRIED: usize = 12;

pub(super) fn find(
    sample: &Sample<'_>,
    columns: &[Subject<'_>],
    aspects: &[Subject<'_>],
    patterns: &[Offered],
    budget: &mut Budget<'_>,
) -> Result<Vec<(Test, Condition)>, Stop> {
    let mut found: Vec<(Test, Condition)> = Vec::new();
    let mut index = Map::<RowSet, (usize, f32)>::new();
    for (at, column) in columns.iter().chain(aspects).enumerate() {
        let mut tests = Vec::new();
        let is_column = at < columns.len();
        if !is_column || restated(at, aspects).is_none() {
            on_thresholds(sample, column, &mut tests);
        }
        if is_column {
            tests.extend(on_patterns(sample, column, patterns, budget)?);
            on_content(sample, column, &mut tests);
        } else {
            tests.iter_mut().for_each(|(_, cost)| *cost += column.cost);
        }
        for other in (0..at).filter(|_| is_column && columns.len() <= MOST_PAIRED) {
            let test = |&comparison| {
                let side = |at| {
                    restated(at, aspects)
                        .filter(|_| comparison != Comparison::Same)
                        .unwrap_or(columns[at].text.untrimmed())
                        .clone()
                };
                Test::Compare(side(other), comparison, side(at))
            };
            tests
                .extend(Comparison::ALL.iter().map(|it| (test(it), sample.cost(COMPARES_COLUMNS))));
        }
        for (test, cost) in tests {
            let holds = |row: usize| {
                sample.scanned(column.values[row].unwrap_or(""));
                sample.with_buffer(|buffer| test.holds(&sample.context(row), buffer))
            };
            let on_examples = sample.examples.filter(holds);
            sample.pay(4, budget)?;
            if on_examples.is_empty() || on_examples == sample.examples {
                continue;
            }
            let on_others = sample.evidence.filter(holds);
            let is_lopsided = on_others.is_empty() || on_others == sample.evidence;
            let (holds, cost) = (
                on_examples | on_others,
                cost + if is_lopsided { sample.cost(SINGLES_OUT) } else { 0.0 },
            );
            let (at, least) = index.get_or(holds, || (found.len(), cost));
            match found.get_mut(*at) {
                None => budget.push(&mut found, (test, Condition { holds, cost }))?,
                Some((known, condition)) => {
                    condition.cost = sample.pooled(condition.cost, cost);
                    if cost < *least {
                        (*known, *least) = (test, cost);
                    }
                }
            }
        }
    }
    Ok(found)
}

fn on_patterns(
    sample: &Sample<'_>,
    column: &Subject<'_>,
    patterns: &[Offered],
    budget: &mut Budget<'_>,
) -> Result<Vec<(Test, f32)>, Stop> {
    let text = || column.text.untrimmed().clone();
    let mut tests =
        alloc::vec![(Test::Has(text(), Pattern::One(Class::Character), 1), sample.cost(IS_BLANK))];
    for Offered { pattern, role, cost } in patterns {
        let cells = sample
            .examples
            .iter()
            .filter_map(|row| column.values[row])
            .inspect(|it| sample.scanned(it));
        let mut counts: Vec<_> = cells.map(|cell| pattern.matches(cell).count()).gather();
        counts.order();
        sample.pay(0, budget)?;
        // Both ends of each gap between the examples' counts.
        for least in counts
            .windows(2)
            .filter(|pair| pair[0] < pair[1])
            .flat_map(|pair| [pair[0] + 1, pair[1]])
        {
            let weight = match role {
                Role::Counter => IS_LONG,
                _ if least > 1 => HAS_SEVERAL,
                _ => HAS,
            };
            tests.push((Test::Has(text(), pattern.clone(), least), cost + sample.cost(weight)));
        }
        if *role != Role::Counter && counts.last() > Some(&0) {
            let test = |&anchor| Test::Matches(text(), anchor, pattern.clone());
            tests.extend(
                Anchor::ALL.iter().map(|it| (test(it), cost + sample.cost(STARTS_OR_ENDS))),
            );
        }
    }
    Ok(tests)
}

fn on_content(sample: &Sample<'_>, column: &Subject<'_>, tests: &mut Vec<(Test, f32)>) {
    let text = || column.text.untrimmed().clone();
    let mut words = Vec::new();
    for cell in
        sample.examples.iter().filter_map(|row| column.values[row]).filter(|it| !it.is_empty())
    {
        words.extend(runs(cell, Sorts::LETTER).take(WORDS_TRIED));
        tests.push((
            Test::Compare(text(), Comparison::Same, Text::constant(cell)),
            sample.cost(IS_TEXT),
        ));
        for (_, place) in units(cell).take(3) {
            let cost = sample.cost(STARTS_WITH_TEXT) + 0.3 * place.start as f32;
            tests.push((
                Test::Matches(text(), Anchor::Start, Pattern::literal(&cell[..place.end])),
                cost,
            ));
        }
        if let Some((_, last)) = units(cell).last() {
            tests.push((
                Test::Matches(text(), Anchor::End, Pattern::literal(&cell[last])),
                sample.cost(STARTS_WITH_TEXT),
            ));
        }
    }
    words.order();
    words.dedup();
    tests.extend(
        words.into_iter().map(|word| {
            (Test::Has(text(), Pattern::Keyword(word.into()), 1), sample.cost(HAS_WORD))
        }),
    );
}

/// A column's number as comparisons read it, with a decimal point, if its text would mislead them.
fn restated<'a>(column: usize, aspects: &'a [Subject<'_>]) -> Option<&'a Text> {
    aspects.iter().map(|aspect| &aspect.text).find(|text| match text.node() {
        Node::Quantity(inputs, quantity) if quantity.restates_number() => {
            matches!(inputs[0].node(), &Node::Column(it) if it == column)
        }
        _ => false,
    })
}

/// Between each two neighbouring examples, the roundest numbers.
fn on_thresholds(sample: &Sample<'_>, column: &Subject<'_>, tests: &mut Vec<(Test, f32)>) {
    let cells = sample.examples.iter().filter_map(|row| column.values[row]);
    let mut numbers: Vec<Decimal> = cells.filter_map(|cell| number_in(Cell::from(cell))).gather();
    numbers.order();
    numbers.dedup();
    for pair in numbers.windows(2) {
        for (threshold, comparison) in round_numbers(pair[0], pair[1]) {
            let written = threshold.normalize().to_string();
            let digits = written.bytes().filter(|byte| matches!(byte, b'1'..=b'9'));
            let digits: f32 =
                digits.map(|digit| if matches!(digit, b'1' | b'5') { 0.6 } else { 1.0 }).sum();
            let cost = sample.cost(THRESHOLD)
                + digits * sample.cost(THRESHOLD_DIGIT)
                + if comparison == Comparison::Above { 0.5 } else { 0.0 };
            tests.push((
                Test::Compare(
                    column.text.untrimmed().clone(),
                    comparison,
                    Text::constant(&written),
                ),
                cost,
            ));
        }
    }
}

/// Thresholds that `high` passes and `low` does not.
fn round_numbers(low: Decimal, high: Decimal) -> Vec<(Decimal, Comparison)> {
    const ENOUGH: usize = 6;
    let mut between = alloc::vec![low, high];
    between.extend((low < Decimal::ZERO && high > Decimal::ZERO).then_some(Decimal::ZERO));
    let powers = (0..=12).map(|scale| Decimal::new(1_000_000_000, scale));
    for step in powers.flat_map(|power| [power, power / Decimal::TWO]) {
        let first = low.over(step).and_then(|steps| steps.floor().times(step));
        let multiples = core::iter::successors(first, |it| it.plus(step)).skip(1);
        for multiple in multiples.take_while(|it| *it < high).take(ENOUGH) {
            if between.len() < ENOUGH && !between.contains(&multiple) {
                between.push(multiple);
            }
        }
    }
    let at_least = between.iter().filter(|&&it| it > low).map(|&it| (it, Comparison::AtLeast));
    at_least
        .chain(between.iter().filter(|&&it| it < high).map(|&it| (it, Comparison::Above)))
        .gather()
}
