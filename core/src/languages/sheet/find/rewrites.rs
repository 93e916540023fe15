//! Pieces that substitute some words or characters, read off a comparison of input and output.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::super::text::{Class, Edit, MAX_SUBSTITUTIONS, Pattern, Sorts, Tidy, units};
use super::super::weights::weights;
use super::constant;
use super::pool::Pool;
use super::sample::{Sample, Subject};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::order::Ordered;

weights! {
    SUBSTITUTE = 3.0;
    SUBSTITUTED_WORD = 2.0;
    SUBSTITUTED_CHARACTER = 3.0;
    /// No other row has the text that is replaced.
    SUBSTITUTED_ONCE = 4.0;
}

/// The longest texts that are compared, in words or characters.
const LONGEST: usize = 96;

pub(super) fn substitute<'a>(
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    for (column, by_word) in columns.iter().flat_map(|column| [(column, true), (column, false)]) {
        let mut pairs: Vec<(Pattern, Arc<str>)> = Vec::new();
        let mut cost = column.cost + sample.cost(SUBSTITUTE);
        for (row, input) in sample.shown.iter().filter_map(|row| Some((row, column.values[row]?))) {
            for (old, new) in changes(sample, input, sample.outputs[row], by_word, budget)? {
                let is_word = Sorts::at(old, 0).meets(Sorts::LETTER) && by_word;
                let pattern =
                    if is_word { Pattern::Keyword(old.into()) } else { Pattern::literal(old) };
                if pairs.iter().all(|(known, _)| known.matches(old).next() != Some(0..old.len())) {
                    let weight = if is_word { SUBSTITUTED_WORD } else { SUBSTITUTED_CHARACTER };
                    cost += sample.cost(weight) + constant::spelling(sample, new) / 2.0;
                    let others =
                        (sample.examples | sample.evidence).iter().filter(|&other| other != row);
                    let mut cells = others
                        .filter_map(|other| column.values[other])
                        .inspect(|it| sample.scanned(it));
                    if cells.all(|cell| pattern.matches(cell).next().is_none()) {
                        cost += sample.cost(SUBSTITUTED_ONCE);
                    }
                    pairs.push((pattern, new.into()));
                }
            }
        }
        // Where one starts another, as `St` does `St.`, the longer must be tried first.
        pairs.order_by_key(|(old, _)| match old {
            Pattern::Literal(old) | Pattern::Keyword(old) => core::cmp::Reverse(old.len()),
            _ => core::cmp::Reverse(0),
        });
        let edit = match &pairs[..] {
            [(old, new)] => Edit::Replace(old.clone(), new.clone()),
            _ if (2..=MAX_SUBSTITUTIONS).contains(&pairs.len()) => Edit::Substitute(pairs.into()),
            _ => continue,
        };
        let text = column.text.edit(edit);
        pool.try_text(sample, text.edit(Edit::Tidy(Tidy::Squeeze)), cost + 1.0, budget)?;
        pool.try_text(sample, text, cost, budget)?;
    }
    Ok(())
}

fn split(text: &str, by_word: bool) -> Vec<Range<usize>> {
    let mut parts: Vec<(Sorts, Range<usize>)> = units(text).take(8 * LONGEST).gather();
    parts.dedup_by(|(sort, next), (first_sort, part)| {
        let joins = by_word
            && [Class::Letter, Class::Digit]
                .iter()
                .any(|it| it.sorts().meets(*sort) && it.sorts().meets(*first_sort));
        part.end = if joins { next.end } else { part.end };
        joins
    });
    parts.into_iter().map(|(_, part)| part).gather()
}

/// The stretches that differ, as the old text and the new. None, unless much is in common.
fn changes<'a>(
    sample: &Sample<'a>,
    input: &'a str,
    output: &'a str,
    by_word: bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<(&'a str, &'a str)>, Stop> {
    let (old, new) = (split(input, by_word), split(output, by_word));
    if old.len().max(new.len()) > LONGEST {
        return Ok(Vec::new());
    }
    budget.charge(old.len() * new.len() / 2)?;
    let (old_lowered, new_lowered) = (sample.lowered(input), sample.lowered(output));
    let same = |i: usize, j: usize| old_lowered[old[i].clone()] == new_lowered[new[j].clone()];
    // The length of the longest common subsequence of what is left from each pair of places.
    let width = new.len() + 1;
    let mut common = alloc::vec![0u8; (old.len() + 1) * width];
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        let skipping = common[(i + 1) * width + j].max(common[i * width + j + 1]);
        common[i * width + j] =
            if same(i, j) { common[(i + 1) * width + j + 1] + 1 } else { skipping };
    }
    if 2 * usize::from(common[0]) < old.len().min(new.len()) {
        return Ok(Vec::new());
    }

    let offset = |parts: &[Range<usize>], at: usize, text: &str| {
        parts.get(at).map_or(text.len(), |part| part.start)
    };
    let (mut changes, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() {
        let (from, to) = (i, j);
        while (i < old.len() || j < new.len()) && !(i < old.len() && j < new.len() && same(i, j)) {
            let drops_old = j == new.len()
                || i < old.len() && common[(i + 1) * width + j] >= common[i * width + j + 1];
            (i, j) = if drops_old { (i + 1, j) } else { (i, j + 1) };
        }
        let was = &input[offset(&old, from, input)..offset(&old, i, input)];
        let now = &output[offset(&new, to, output)..offset(&new, j, output)];
        let was = if now.is_empty() && !was.trim().is_empty() { was.trim() } else { was };
        changes.extend(((1..=3).contains(&(i - from)) && now.len() <= 24).then_some((was, now)));
        (i, j) = (i + 1, (j + 1).min(new.len()));
    }
    Ok(changes)
}
