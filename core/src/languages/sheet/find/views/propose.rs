//! The cuts of one example's text that come near a target.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::patterns::{Offered, Role};
use super::super::sample::Sample;
use super::super::targets::Targets;
use crate::budget::{Budget, Stop};
use crate::languages::sheet::text::{MAX_INDEX, Take};

/// The dearest cut to try that is not beside a target, and the furthest match it may count to.
const DEAREST_BLIND_CUT: f32 = 5.5;
const DEAREST_HOLDING_CUT: f32 = 4.2;
const FURTHEST_BLIND_CUT: usize = 6;

/// How a stretch lies to the targets, from the closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in super::super) enum Reach {
    /// It is one.
    Exact,
    /// It holds one and shares an end with it.
    Aligned,
    Holding,
    Any,
}

impl Reach {
    /// With the index of the closest target.
    pub(super) fn of(stretch: &Range<usize>, targets: &Targets<'_>) -> (Self, usize) {
        let reach = |target: &Range<usize>| match (
            target.start == stretch.start,
            target.end == stretch.end,
        ) {
            _ if target.start < stretch.start || target.end > stretch.end => Self::Any,
            (true, true) => Self::Exact,
            (false, false) => Self::Holding,
            _ => Self::Aligned,
        };
        targets.places.iter().map(reach).zip(0..).min().unwrap_or((Self::Any, 0))
    }
}

/// A cut to run, ordered so that those of one pattern come together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Proposal {
    pub(super) pattern: u16,
    pub(super) index: i8,
    /// Into the pattern's takes.
    pub(super) take: u8,
    pub(super) reach: Reach,
    pub(super) row: u8,
    pub(super) target: u8,
}

/// The matches that an index can reach.
pub(super) fn collect_matches(
    sample: &Sample<'_>,
    offered: &Offered,
    text: &str,
    matches: &mut Vec<Range<usize>>,
) {
    sample.scanned(text);
    matches.clear();
    let drop_middle =
        |matches: &mut Vec<_>| drop(matches.drain(MAX_INDEX..matches.len() - MAX_INDEX));
    offered.pattern.matches(text).for_each(|found| {
        if matches.len() == 4 * MAX_INDEX {
            drop_middle(matches);
        }
        matches.push(found);
    });
    if matches.len() > 2 * MAX_INDEX {
        drop_middle(matches);
    }
}

/// The cuts of `text`, which lies at `start` in its root, that come within `reach` of a target.
pub(super) fn propose<'a>(
    sample: &Sample<'a>,
    patterns: &[Offered],
    targets: &Targets<'_>,
    (row, text, start): (usize, &str, usize),
    reach: Reach,
    budget: &mut Budget<'_>,
) -> Result<&'a [Proposal], Stop> {
    let whole = start..start + text.len();
    let held = |target: &&Range<usize>| whole.start <= target.start && target.end <= whole.end;
    let held = targets.places.iter().filter(held);
    if held.clone().next().is_none() && reach != Reach::Any {
        return Ok(&[]);
    }
    // A cut that keeps an end of the text is exact only if a target has that end.
    let is_inexact = reach != Reach::Exact;
    let may_keep_start = is_inexact || held.clone().any(|target| target.start == whole.start);
    let may_keep_end = is_inexact || held.clone().any(|target| target.end == whole.end);
    let may_take = |take, steps, forward: bool| match take {
        Take::Before | Take::Through => may_keep_start,
        Take::After | Take::From => may_keep_end,
        Take::Strip => steps == 1 && if forward { may_keep_end } else { may_keep_start },
        Take::Match | Take::Field | Take::Inside => true,
    };
    let is_near = |it: &Range<usize>| {
        targets.near_edge[start + it.start] || targets.near_edge[start + it.end]
    };

    let dearest_blind = if reach == Reach::Any { DEAREST_BLIND_CUT } else { DEAREST_HOLDING_CUT };

    let (mut proposals, mut matches) = (Vec::new(), Vec::with_capacity(32));
    for (pattern, offered) in (0..).zip(patterns) {
        collect_matches(sample, offered, text, &mut matches);
        let count = matches.len();
        let blind = if reach < Reach::Holding {
            0
        } else if offered.role == Role::Counter {
            3
        } else {
            FURTHEST_BLIND_CUT
        };
        for forward in [true, false].into_iter().filter(|_| count > 0) {
            let mut was_near = false;
            for steps in 1..=(count + 1).min(MAX_INDEX) {
                let is_at = steps <= count
                    && is_near(&matches[if forward { steps - 1 } else { count - steps }]);
                let follows = core::mem::replace(&mut was_near, is_at);
                if !is_at && !follows && steps > blind {
                    continue;
                }
                let index = if forward { steps as i32 } else { -(steps as i32) };
                let cost =
                    if steps > blind { f32::INFINITY } else { offered.cost_at(sample, index) };
                for (take_index, &(take, weight)) in (0..).zip(offered.takes(forward)) {
                    // A field has two ends, and there is one more field than there are matches.
                    let is_beside = is_at || follows && take == Take::Field;
                    let is_cheap = cost + sample.cost(weight) <= dearest_blind;
                    let exists = steps <= count || take == Take::Field;
                    if !(is_beside || is_cheap) || !exists || !may_take(take, steps, forward) {
                        continue;
                    }
                    let Some(cut) = take.among(&offered.pattern, index, text, &matches) else {
                        continue;
                    };
                    let cut = start + cut.start..start + cut.end;
                    let (closest, target) = Reach::of(&cut, targets);
                    if closest <= reach
                        && (is_cheap || closest <= Reach::Aligned)
                        && cut != whole
                        && !cut.is_empty()
                    {
                        let (index, row, target) = (index as i8, row as u8, target as u8);
                        proposals.push(Proposal {
                            pattern,
                            index,
                            take: take_index,
                            reach: closest,
                            row,
                            target,
                        });
                    }
                }
            }
        }
        sample.pay(count, budget)?;
    }
    Ok(sample.scratch.alloc_slice_copy(&proposals))
}
