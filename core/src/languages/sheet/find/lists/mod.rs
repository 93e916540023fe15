//! Pieces that split a subject into items, work on each, and join or count them.
//!
//! Splits and stages are run forward on the examples. If the items that come out lie in order in an
//! output, what lies between them is the separator.

mod ends;
mod nested;
mod stages;

use alloc::vec::Vec;

pub(super) use self::nested::find_nested;
use self::stages::{MAP_CASE, Stages, item};
use super::Effort;
use super::patterns::{Offered, Role};
use super::pool::Pool;
use super::sample::{Sample, Subject, runs};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::languages::sheet::program::{Context, End, List, Node, Split, Stage, Text};
use crate::languages::sheet::text::{Case, Class, Edit, Pattern, Sorts, Token};
use crate::languages::sheet::weights::weights;
use crate::map::Set;
use crate::order::Ordered;

weights! {
    SPLIT = 1.5;
    MATCHES = 2.0;
    GROUPS = 3.5;
    GROUPS_FROM_END = 4.5;
}

/// Only so many of the likeliest splits have their items mapped or filtered.
const SPLITS_WORKED_ON: usize = 8;

/// The items on one example, after its row.
type Items<'a> = (usize, bumpalo::collections::Vec<'a, &'a str>);

pub(super) fn find<'a>(
    sample: &Sample<'a>,
    subjects: &[Subject<'a>],
    patterns: &[Offered],
    effort: Effort,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    if sample.is_nested {
        return Ok(());
    }
    let (splits, pipelines) =
        (splits(sample, patterns), stages::pipelines(sample, patterns, effort));
    let mut barren = Set::new();
    for subject in subjects {
        let mut worked_on = 0;
        for (split, split_cost) in &splits {
            let items = sample.shown.iter().filter_map(|row| {
                let text = subject.values[row].inspect(|text| sample.scanned(text))?;
                Some((row, split.items(text, &sample.context(row))))
            });
            let items: Vec<Items> = items.gather();
            let key: Vec<&str> =
                items.iter().flat_map(|(_, it)| it.iter().copied().chain([""])).gather();
            sample.pay(16 + 2 * key.len(), budget)?;
            // Stages are first tried on the longest list alone.
            let Some(probe) = items.iter().max_by_key(|(_, items)| items.len()) else { continue };
            if barren.contains(&key) {
                continue;
            }
            let is_long = probe.1.len() > 1;
            let is_letters = matches!(split, Split::Matches(Pattern::One(_)) | Split::Groups(_));
            worked_on += usize::from(is_long && !is_letters);
            let suits = |stage: &Stage| match stage {
                Stage::Every { .. } | Stage::Order(_) => is_long,
                Stage::Map(_) | Stage::Filter(_) => {
                    is_long
                        && !is_letters
                        && (worked_on <= SPLITS_WORKED_ON || effort == Effort::Glance)
                }
            };
            let mut found = false;
            for Stages { stages, cost } in pipelines.iter().filter(|it| it.stages.iter().all(suits))
            {
                if is_promising(sample, probe, stages) {
                    let items: Vec<_> = items.iter().map(|it| worked(sample, it, stages)).gather();
                    for (end, end_cost) in ends::find(sample, subject, &items, stages) {
                        let list = List { split: split.clone(), stages: stages.clone(), end };
                        offer(sample, subject, list, split_cost + cost + end_cost, pool, budget)?;
                        found = true;
                    }
                }
                sample.pay(2, budget)?;
            }
            if !found {
                barren.insert(key);
            }
        }
    }
    Ok(())
}

fn worked<'a>(sample: &Sample<'a>, (row, items): &Items<'a>, stages: &[Stage]) -> Items<'a> {
    let (mut items, context) = (items.clone(), sample.context(*row));
    for stage in stages {
        sample.note_steps(4 * items.len());
        if sample.with_buffer(|buffer| stage.apply(&mut items, &context, buffer)).is_none() {
            items.clear();
        }
    }
    (*row, items)
}

/// Whether what the stages make of one list could be counted or found in its output.
fn is_promising<'a>(sample: &Sample<'a>, probe: &Items<'a>, stages: &[Stage]) -> bool {
    let row = probe.0;
    if let [Stage::Map(body), ..] = stages {
        // Most bodies are ruled out by the first items that they apply to.
        let mapped = probe.1.iter().take(4).filter_map(|&item| {
            sample.note_steps(5);
            sample
                .with_buffer(|buffer| body.value(&Context { item, ..sample.context(row) }, buffer))
        });
        if !mapped.take(2).all(|value| sample.hints_at(row, value)) {
            return false;
        }
    }
    let (_, items) = worked(sample, probe, stages);
    let is_idle = !stages.is_empty() && items == probe.1 && sample.shown.len() == 1;
    let is_in_output =
        !items.is_empty() && items.iter().take(4).all(|item| sample.hints_at(row, item));
    !is_idle && (is_in_output || ends::shows_count(sample, row, items.len()))
}

/// Offers a list, and the same with its items in another case.
fn offer<'a>(
    sample: &Sample<'a>,
    subject: &Subject<'a>,
    list: List,
    cost: f32,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let text = |list| Text::from(Node::List(subject.text.untrimmed().clone(), list));
    let plain = text(list.clone());
    let is_exact =
        |row: usize| sample.value(&plain, row).is_none_or(|it| sample.outputs[row].contains(it));
    if matches!(list.end, End::Join { .. }) && !sample.shown.iter().all(is_exact) {
        for case in [Case::Title, Case::Upper, Case::Lower] {
            let mut list = list.clone();
            list.stages.push(Stage::Map(item().edit(Edit::Case(case, sample.case_mappings[0].0))));
            pool.try_text(sample, text(list), subject.cost + cost + sample.cost(MAP_CASE), budget)?;
        }
    }
    pool.try_text(sample, plain, subject.cost + cost, budget)
}

fn splits(sample: &Sample<'_>, patterns: &[Offered]) -> Vec<(Split, f32)> {
    let mut splits = Vec::new();
    for Offered { pattern, role, cost } in patterns {
        match (role, pattern) {
            (Role::NamePart, _)
            | (_, Pattern::Run(Class::Space | Class::NonAlphanumeric | Class::NonDigit)) => {}
            (_, Pattern::Literal(it)) if it.chars().all(char::is_alphanumeric) => {}
            (Role::Delimiter, _) => {
                splits.push((Split::At(pattern.clone()), cost + sample.cost(SPLIT)))
            }
            _ => splits.push((Split::Matches(pattern.clone()), cost + sample.cost(MATCHES))),
        }
    }
    // Groups are as long as the output's own.
    let output =
        sample.shown.iter().map(|row| sample.outputs[row]).max_by_key(|output| output.len());
    let output = output.unwrap_or("");
    let mut sizes: Vec<_> =
        runs(output, Sorts::ALPHANUMERIC).take(2).map(|it| it.chars().count()).gather();
    if sizes.len() < 2 {
        sizes = Pattern::Token(Token::Hump).matches(output).take(2).map(|hump| hump.len()).gather();
    }
    if let [first, second, ..] = sizes[..] {
        splits.push((Split::Groups(first.max(second) as i32), sample.cost(GROUPS)));
        splits.push((Split::Groups(-(second as i32)), sample.cost(GROUPS_FROM_END)));
    }
    splits.order_by(|a, b| a.1.total_cmp(&b.1));
    splits
}
