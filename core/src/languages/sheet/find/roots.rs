//! The texts that cuts are taken from: the columns, and cleaned forms of them.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::super::program::Node;
use super::super::quantity::{Epoch, Quantity};
use super::super::text::{Brackets, Class, Edit, Pattern, Sorts, Tidy};
use super::super::weights::weights;
use super::pool::Pool;
use super::sample::{Sample, Subject, runs};
use super::targets::Targets;
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::Cell;
use crate::order::Ordered;

weights! {
    COLUMN = 0.3;
    /// Stray spaces at a cell's ends are rarely meant to be kept.
    UNTRIMMED = 1.5;
    FROM_DIGITS = 1.5;
    FROM_CLEANED = 3.0;
}

/// A code counts as regrouped if an output has this many of its first or last characters in order.
const REGROUPED: usize = 4;
/// How many columns are cut, edited and tested.
const MOST_COLUMNS: usize = 16;

pub(super) struct Root<'a> {
    pub(super) subject: Subject<'a>,
    /// By row.
    pub(super) targets: Vec<Targets<'a>>,
}

/// One root for each column. Each is also offered as a piece.
pub(super) fn columns<'a>(
    sample: &Sample<'a>,
    epoch: Epoch,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Root<'a>>, Stop> {
    let mut roots = Vec::new();
    for column in 0..sample.task.rows.width() {
        // Display text may round a typed input, which a typed output must not inherit, or be empty.
        let needs_value = |cell: Cell<'_>| {
            cell.kind.is_typed() && (sample.typing.is_some() || cell.text.is_empty())
        };
        let mut raw = sample.get_column(column);
        if sample.task.rows.rows().any(|row| needs_value(row.cell(column))) {
            raw = Node::Quantity([raw].into(), Quantity::create_exact_cell(epoch)).into();
        }
        let cost = sample.cost(COLUMN);
        let text = raw.edit(Edit::Tidy(Tidy::Trim));
        let subject = Subject { values: sample.values(|row| sample.value(&text, row)), text, cost };
        pool.offer(sample, &subject, None, budget)?;
        pool.try_text(sample, raw, cost + sample.cost(UNTRIMMED), budget)?;
        roots.push(Root { subject, targets: Vec::new() });
    }
    Ok(roots)
}

/// Of the first `width` roots, keeps those that have most in common with the outputs, and counts
/// them. The others are still offered whole, and as numbers and dates.
pub(super) fn keep_likeliest(
    sample: &Sample<'_>,
    roots: &mut Vec<Root<'_>>,
    width: usize,
) -> usize {
    let in_common = |column: usize| {
        let longest =
            |row: usize| roots[column].targets[row].places.iter().map(|it| it.len()).max();
        sample.shown.iter().filter_map(longest).sum::<usize>()
    };
    let mut columns: Vec<_> = (0..width).gather();
    columns.order_by_key(|&column| Reverse(in_common(column)));
    columns.truncate(MOST_COLUMNS);
    let mut places = 0..;
    roots.retain(|_| places.next().is_some_and(|at| at >= width || columns.contains(&at)));
    columns.len()
}

/// Adds the cleaned forms of the columns that explain something of an output.
pub(super) fn add_cleaned<'a>(
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    roots: &mut Vec<Root<'a>>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let tidy = Edit::Tidy;
    let no_punctuation = Edit::remove(Pattern::One(Class::Punctuation));
    let cleanings: [&[Edit]; 9] = [
        &[Edit::Keep(Pattern::One(Class::Digit))],
        &[Edit::Keep(Pattern::One(Class::Alphanumeric))],
        &[tidy(Tidy::Fold)],
        &[tidy(Tidy::Fold), no_punctuation.clone()],
        &[no_punctuation],
        &[tidy(Tidy::Squeeze)],
        &[Edit::remove(Pattern::Enclosed(Brackets::Any)), tidy(Tidy::Squeeze)],
        &[tidy(Tidy::Narrow)],
        &[tidy(Tidy::Decompose)],
    ];
    for plain in columns {
        for (index, edits) in cleanings.iter().enumerate() {
            let value = |row: usize| {
                edits.iter().try_fold(plain.values[row]?, |it, edit| sample.edited(it, edit))
            };
            let is_new = |root: &Root| {
                sample.examples.iter().any(|row| value(row) != root.subject.values[row])
            };
            // Digits and codes are regrouped; any other cleaning has to show in an output.
            let regroups = index < 2;
            let explains = |row: usize| {
                let (Some(cleaned), Some(plain)) = (value(row), plain.values[row]) else {
                    return false;
                };
                let [cleaned, plain] = [cleaned, plain].map(|text| sample.lowered(text));
                let output = sample.lowered_outputs[row];
                let mut parts = runs(output, Sorts::ALPHANUMERIC).chain([output]).take(64);
                let is_regrouped = || {
                    let joined: String = runs(output, Sorts::ALPHANUMERIC).collect();
                    let ends = [
                        cleaned.get(..REGROUPED),
                        cleaned.get(cleaned.len().wrapping_sub(REGROUPED)..),
                    ];
                    ends.into_iter().flatten().any(|end| joined.contains(end))
                };
                regroups && is_regrouped()
                    || parts.any(|part| cleaned.contains(part) && !plain.contains(part))
            };
            if sample.shown.iter().any(explains) && roots.iter().all(is_new) {
                let text = edits
                    .iter()
                    .fold(plain.text.untrimmed().clone(), |text, edit| text.edit(edit.clone()));
                let cost =
                    plain.cost + sample.cost(if index == 0 { FROM_DIGITS } else { FROM_CLEANED });
                roots.push(Root {
                    subject: Subject { text, values: sample.values(value), cost },
                    targets: Vec::new(),
                });
            }
            sample.pay(16, budget)?;
        }
    }
    Ok(())
}
