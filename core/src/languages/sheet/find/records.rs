//! Pieces that treat a row as a record: joining its columns, looking one up, or taking one out of
//! another.

use alloc::vec::Vec;

use super::super::program::{Node, Test, Text};
use super::super::text::{Class, Pattern, is_token_edge, same_ignoring_case, trim};
use super::super::weights::weights;
use super::constant;
use super::misfit::Misfit;
use super::pool::Pool;
use super::sample::{Sample, Subject};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::map::Set;
use crate::order::Ordered;

weights! {
    JOIN_FILLED = 1.5;
    JOIN_LABELLED = 4.0;
    WITHOUT_COLUMN = 4.5;
    LOOKUP = 2.0;
    LOOKUP_ENTRY = 1.0;
    /// For a lookup that knows the key of none of the other rows.
    LOOKUP_UNSEEN = 6.0;
}

/// Columns are taken out of each other only in a table this narrow.
const MOST_PAIRED: usize = 8;

pub(super) fn join_columns<'a>(
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let place = |row: usize, column: usize| {
        let text = columns[column].values[row].filter(|text| !text.is_empty())?;
        let start = sample.lowered_outputs[row].find(sample.lowered(text))?;
        Some(start..start + text.len())
    };
    let is_blank = |row: usize, column: usize| columns[column].values[row] == Some("");
    // A column that is blank on every example may belong too, if it lies among those that do.
    let belongs = |&column: &usize| {
        sample.shown.iter().all(|row| is_blank(row, column) || place(row, column).is_some())
    };
    let mut order: Vec<usize> = (0..columns.len()).filter(belongs).gather();
    let is_seen = |column: usize| sample.shown.iter().any(|row| !is_blank(row, column));
    let seen =
        order.iter().position(|&it| is_seen(it)).zip(order.iter().rposition(|&it| is_seen(it)));
    let Some((first, last)) = seen.filter(|(first, last)| first < last) else { return Ok(()) };
    order = order[first..=last].into();

    let mut separators = Vec::new();
    for row in sample.shown.iter() {
        let mut placed: Vec<_> =
            order.iter().filter_map(|&column| Some((place(row, column)?, column))).gather();
        placed.order_by_key(|(place, _)| place.start);
        let slots: Vec<_> = (0..order.len()).filter(|&slot| !is_blank(row, order[slot])).gather();
        slots.into_iter().zip(&placed).for_each(|(slot, &(_, column))| order[slot] = column);
        let between = placed
            .windows(2)
            .filter_map(|pair| sample.outputs[row].get(pair[0].0.end..pair[1].0.start));
        separators.extend(between.filter(|it| (1..=5).contains(&it.len())).take(1));
    }
    separators.order();
    separators.dedup();
    for separator in separators {
        let parts = order.iter().map(|&column| columns[column].text.untrimmed().clone()).gather();
        let columns_cost: f32 = order.iter().map(|&column| columns[column].cost).sum();
        let cost = sample.cost(JOIN_FILLED) + columns_cost + constant::spelling(sample, separator);
        pool.try_text(sample, Node::JoinFilled(separator.into(), parts).into(), cost, budget)?;
    }
    Ok(())
}

/// Offers joins in which each filled column gives a text of its own: a label with its value, or
/// the label alone for a column that is only ticked.
pub(super) fn join_labelled<'a>(
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let filled = |row: usize| {
        (0..columns.len())
            .filter_map(move |it| Some((it, columns[it].values[row].filter(|it| !it.is_empty())?)))
    };
    for separator in sample.output_gaps().into_iter().filter(|_| columns.len() > 1) {
        let mut parts = alloc::vec![None; columns.len()];
        let mut cost = sample.cost(JOIN_LABELLED) + constant::spelling(sample, separator);
        for row in sample
            .shown
            .iter()
            .filter(|&row| sample.outputs[row].split(separator).count() == filled(row).count())
        {
            for (text, (column, value)) in sample.outputs[row].split(separator).zip(filled(row)) {
                parts[column].get_or_insert_with(|| {
                    let Subject { text: cell, .. } = &columns[column];
                    let (before, after, cell_shown) = match text.rsplit_once(value) {
                        Some((before, after))
                            if is_token_edge(text, before.len())
                                && is_token_edge(text, text.len() - after.len()) =>
                        {
                            (before, after, Some(cell.clone()))
                        }
                        _ => (text, "", None),
                    };
                    cost += constant::spelling(sample, before)
                        + constant::spelling(sample, after)
                        + constant::copying(sample, row, before);
                    let label = |text: &str| (!text.is_empty()).then(|| Text::constant(text));
                    let labelled = Node::Concat(
                        [label(before), cell_shown, label(after)].into_iter().flatten().gather(),
                    );
                    let is_filled =
                        Test::Has(cell.untrimmed().clone(), Pattern::One(Class::Character), 1);
                    Text::from(Node::If(is_filled, labelled.into(), Text::constant("")))
                });
            }
        }
        let parts: Vec<_> = parts.into_iter().flatten().gather();
        let has_blanks =
            (sample.shown | sample.evidence).iter().any(|row| filled(row).count() < columns.len());
        if parts.len() > 1 && has_blanks {
            pool.try_text(sample, Node::JoinFilled(separator.into(), parts).into(), cost, budget)?;
        }
    }
    Ok(())
}

pub(super) fn remove_columns<'a>(
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let columns = &columns[..columns.len().min(MOST_PAIRED)];
    for (whole, part) in
        columns.iter().flat_map(|whole| columns.iter().map(move |part| (whole, part)))
    {
        let is_inside =
            |(whole, part): (&str, &str)| whole != part && !part.is_empty() && whole.contains(part);
        if sample
            .shown
            .iter()
            .any(|row| whole.values[row].zip(part.values[row]).is_some_and(is_inside))
        {
            let text = Node::Without(whole.text.untrimmed().clone(), part.text.untrimmed().clone());
            pool.try_text(sample, text.into(), sample.cost(WITHOUT_COLUMN), budget)?;
        }
    }
    Ok(())
}

/// Offers a table from each key to the whole output, where keys repeat down the column.
pub(super) fn look_up<'a>(
    sample: &Sample<'a>,
    keys: &[Subject<'a>],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    for key in keys {
        sample.pay(sample.rows() * sample.examples.len(), budget)?;
        let Some(table) = table(sample, key) else { continue };
        let listed = |text| table.iter().find(|(key, _)| same_ignoring_case(key, text));
        let values = sample.values(|row| Some(sample.outputs[listed(trim(key.values[row]?))?.1]));
        let unseen = sample.evidence.filter(|row| values[row].is_none());
        let repeats = sample.examples.len() - table.len() + (sample.evidence - unseen).len();
        let keys = (sample.examples | sample.evidence).iter().filter_map(|row| key.values[row]);
        let is_category = 3 * keys.clone().collect::<Set<_>>().len() <= 2 * keys.count();
        if repeats == 0 || !is_category || table.len() == 1 && unseen.is_empty() {
            continue;
        }
        let entry = |&(_, row): &(&str, usize)| {
            sample.cost(LOOKUP_ENTRY) + constant::cost(sample, row, sample.outputs[row])
        };
        let cost = key.cost + sample.cost(LOOKUP) + table.iter().map(entry).sum::<f32>();
        let share = unseen.len() as f32 / sample.evidence.len().max(1) as f32;
        let misfit = Misfit { failures: sample.cost(LOOKUP_UNSEEN) * share * share, oddness: 0.0 };
        let pairs =
            table.iter().map(|&(key, row)| (key.into(), sample.outputs[row].into())).gather();
        let text = Node::Lookup(key.text.untrimmed().clone(), pairs).into();
        pool.add(sample, Subject { text, values, cost }, Some(misfit), budget)?;
    }
    Ok(())
}

/// Each key with the row of its output. Where examples disagree, most of them decide.
fn table<'a>(sample: &Sample<'a>, key: &Subject<'a>) -> Option<Vec<(&'a str, usize)>> {
    let key_of = |row: usize| key.values[row].map(trim);
    let mut table: Vec<(&str, usize)> = Vec::new();
    for row in sample.examples.iter() {
        let text = key_of(row)?;
        if table.iter().all(|(known, _)| !same_ignoring_case(known, text)) {
            let alike = sample
                .examples
                .filter(|other| key_of(other).is_some_and(|it| same_ignoring_case(it, text)));
            let votes = |row: usize| {
                alike.filter(|other| sample.outputs[other] == sample.outputs[row]).len()
            };
            table.push((text, alike.iter().min_by_key(|&row| core::cmp::Reverse(votes(row)))?));
        }
    }
    Some(table)
}
