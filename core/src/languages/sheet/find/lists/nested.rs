//! Lists whose every item becomes one item of the output, in a way that takes a search of its own.
//!
//! Where input and output split into equally many items, those pairs are the examples of a smaller
//! task, and the items of the other rows are its evidence.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::super::patterns::Offered;
use super::super::pool::Pool;
use super::super::sample::{Sample, Subject};
use super::super::{Finder, constant};
use super::splits;
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Batch, Cell, Cells, Example, Task};
use crate::languages::sheet::Sheet;
use crate::languages::sheet::program::{End, List, Node, Split, Stage, Text};
use crate::languages::sheet::text::{Class, Pattern};
use crate::languages::sheet::weights::weights;
use crate::search;

weights! {
    MAP_LEARNED = 2.0;
}

const MOST_TASKS: usize = 3;
const MOST_EXAMPLES: usize = 8;
const MOST_ROWS: usize = 24;

pub(in super::super) fn find_nested<'a>(
    sheet: &Sheet,
    sample: &Sample<'a>,
    columns: &[Subject<'a>],
    patterns: &[Offered],
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let mut splits = splits(sample, patterns);
    splits.retain(|(split, _)| {
        matches!(split, Split::At(_) | Split::Matches(Pattern::Run(Class::NonSpace)))
            && !sample.is_nested
    });
    let (gaps, mut tried) = (sample.output_gaps(), Vec::new());
    for (column, (split, split_cost)) in
        columns.iter().flat_map(|it| splits.iter().map(move |split| (it, split)))
    {
        let items = |row: usize| {
            split.items(
                column.values[row].inspect(|it| sample.scanned(it)).unwrap_or(""),
                &sample.context(row),
            )
        };
        for &separator in &gaps {
            let outputs = |row: usize| sample.outputs[row].split(separator);
            let is_paired = sample.shown.iter().all(|row| items(row).len() == outputs(row).count());
            sample.pay(4, budget)?;
            let pairs = sample
                .shown
                .iter()
                .filter(|_| is_paired)
                .flat_map(|row| items(row).into_iter().zip(outputs(row)));
            let pairs: Vec<_> = pairs.take(MOST_EXAMPLES).gather();
            let is_list = pairs.len() > sample.shown.len().min(MOST_EXAMPLES - 1);
            if !is_list || tried.len() == MOST_TASKS || tried.contains(&pairs) {
                continue;
            }
            let others = sample.evidence.iter().flat_map(items);
            let share = budget.steps_left() / 8;
            let found = budget.within(share, |budget| {
                budget.transient(|budget| bodies(sheet, sample.task, &pairs, others, budget))
            });
            let cost = column.cost
                + split_cost
                + sample.cost(MAP_LEARNED)
                + constant::spelling(sample, separator);
            for (body, body_cost) in found
                .or_else(|stop| if stop == Stop::Steps { Ok(Vec::new()) } else { Err(stop) })?
            {
                let end = End::Join { separator: separator.into(), last: separator.into() };
                let list = List { split: split.clone(), stages: [Stage::Map(body)].into(), end };
                pool.try_text(
                    sample,
                    Node::List(column.text.untrimmed().clone(), list).into(),
                    cost + body_cost,
                    budget,
                )?;
            }
            tried.push(pairs);
        }
    }
    Ok(())
}

/// The expressions that turn each item into its output, with their costs.
fn bodies<'a>(
    sheet: &Sheet,
    outer: Task<'_>,
    pairs: &[(&'a str, &'a str)],
    others: impl Iterator<Item = &'a str>,
    budget: &mut Budget<'_>,
) -> Result<Vec<(Text, f32)>, Stop> {
    let items = pairs.iter().map(|&(item, _)| item).chain(others).take(MOST_ROWS);
    let items = Cells::collect(items).map_err(|_| Stop::Bytes)?;
    let rows = Batch::new(items.len(), [items.column()]).map_err(|_| Stop::Bytes)?;
    let example = |(row, &(_, output)): (usize, &(_, &'a str))| Example {
        row,
        output: Cell::from(output),
        confirmed: true,
    };
    let examples: Vec<_> = pairs.iter().enumerate().map(example).gather();
    let task = Task {
        rows: &rows,
        examples: &examples,
        headers: &[],
        output_header: "",
        proposals: &[],
        ..outer
    };

    let scratch = Bump::new();
    let mut finder = Finder::new(sheet, task, &scratch);
    finder.sample.is_nested = true;
    let found = search::concatenations(&mut finder, task, 2, budget)?;
    Ok(found.iter().map(|(parts, cost)| (finder.pool.concatenation(parts), *cost)).gather())
}
