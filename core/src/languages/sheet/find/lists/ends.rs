//! How the items of a list become a part of an output: joined, counted or picked from.

use alloc::vec::Vec;

use super::super::constant;
use super::super::sample::{Sample, Subject, runs};
use super::Items;
use crate::gather::Gather;
use crate::languages::sheet::program::{End, Order, Stage};
use crate::languages::sheet::text::Sorts;
use crate::languages::sheet::weights::weights;

weights! {
    JOIN = 1.0;
    LAST_SEPARATOR = 1.5;
    COUNT = 2.5;
    PICK = 2.0;
    /// No example has more than two items, so a plain concatenation explains as much.
    SHORT_LIST = 1.0;
}

const LONGEST_SEPARATOR: usize = 8;
/// A count is looked for only in an output this short.
const LONGEST_COUNTING: usize = 16;

pub(super) fn shows_count(sample: &Sample<'_>, row: usize, count: usize) -> bool {
    let output = sample.outputs[row];
    output.len() <= LONGEST_COUNTING && runs(output, Sorts::DIGIT).any(|it| it.parse() == Ok(count))
}

pub(super) fn find<'a>(
    sample: &Sample<'a>,
    subject: &Subject<'a>,
    lists: &[Items<'a>],
    stages: &[Stage],
) -> Vec<(End, f32)> {
    let mut ends = joins(sample, subject, lists, stages.is_empty());
    let can_be_counted =
        stages.iter().all(|it| matches!(it, Stage::Filter(_) | Stage::Order(Order::Unique)));
    if can_be_counted && lists.iter().all(|(row, items)| shows_count(sample, *row, items.len())) {
        ends.push((End::Count, sample.cost(COUNT)));
    }
    let is_chosen = matches!(
        stages.last(),
        Some(Stage::Filter(_) | Stage::Order(Order::Sort | Order::ByLength))
    );
    for index in [1, -1].into_iter().filter(|_| is_chosen) {
        let picks = |(row, items): &Items<'a>| {
            let picked = if index > 0 { items.first() } else { items.last() };
            picked.is_some_and(|it| sample.lowered(it) == sample.lowered_outputs[*row])
        };
        if lists.iter().all(picks) {
            ends.push((End::Pick(index), sample.cost(PICK)));
        }
    }
    ends
}

fn joins<'a>(
    sample: &Sample<'a>,
    subject: &Subject<'a>,
    lists: &[Items<'a>],
    is_as_split: bool,
) -> Vec<(End, f32)> {
    let longest = lists.iter().map(|(_, items)| items.len()).max().unwrap_or(0);
    let mut joins = Vec::new();
    for (row, items) in lists.iter().filter(|(_, items)| items.len() >= longest.clamp(2, 3)) {
        let Some((separator, last)) = separators(sample, *row, items) else { continue };
        // Putting a list together as it was is the work of a cut, and of a change of case.
        let text = subject.values[*row].unwrap_or("");
        let is_unchanged =
            is_as_split && !separator.is_empty() && text.contains(&items.join(separator));
        if !(is_unchanged && separator == last || joins.contains(&(separator, last))) {
            joins.push((separator, last));
        }
    }
    let priced = |(separator, last): (&str, &str)| {
        let last_cost = sample.cost(LAST_SEPARATOR) + constant::spelling(sample, last) / 3.0;
        let cost = sample.cost(JOIN)
            + constant::spelling(sample, separator)
            + if last == separator { 0.0 } else { last_cost }
            + if longest > 2 { 0.0 } else { sample.cost(SHORT_LIST) };
        (End::Join { separator: separator.into(), last: last.into() }, cost)
    };
    joins.into_iter().map(priced).gather()
}

/// What lies between the items in an example's output, and what lies before the last.
fn separators<'a>(
    sample: &Sample<'a>,
    row: usize,
    items: &[&'a str],
) -> Option<(&'a str, &'a str)> {
    let (output, lowered) = (sample.outputs[row], sample.lowered_outputs[row]);
    let (first, rest) = items.split_first()?;
    if items.iter().map(|item| item.len()).sum::<usize>() > output.len() {
        return None;
    }
    lowered.match_indices(sample.lowered(first)).take(4).find_map(|(start, first)| {
        let (mut at, mut gaps) = (start + first.len(), None::<(&str, &str)>);
        for (index, item) in rest.iter().enumerate() {
            let item = sample.lowered(item);
            let usual = gaps
                .map(|(usual, _)| usual.len())
                .filter(|&len| lowered.get(at + len..).is_some_and(|it| it.starts_with(item)));
            let len = usual
                .or_else(|| lowered[at..].find(item))
                .filter(|&len| len <= LONGEST_SEPARATOR)?;
            let gap = &output[at..at + len];
            let usual = gaps.map_or(gap, |(usual, _)| usual);
            // A word between items has spaces around it, as `and` does.
            let is_plain = !gap.contains(char::is_alphanumeric)
                || gap.ends_with(' ') && gap.starts_with([' ', ',']);
            (is_plain && (gap == usual || index + 1 == rest.len() && !usual.is_empty()))
                .then_some(())?;
            (at, gaps) = (at + len + item.len(), Some((usual, gap)));
        }
        gaps
    })
}
