//! Where in the inputs the text of an output lies.
//!
//! Nearly every letter of an output occurs somewhere in the input. So the output is first spelled
//! with rough costs, and only the stretches on a spelling near the best become targets for cuts.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::text::{Sorts, is_token_edge, units};
use super::roots::Root;
use super::sample::Sample;
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::order::Ordered;

/// Rough costs, in nats.
const PIECE: f32 = 5.0;
const TYPED_ALPHANUMERIC: f32 = 4.0;
const TYPED_OTHER: f32 = 1.5;
const STARTS_MID_TOKEN: f32 = 2.5;
const ENDS_MID_TOKEN: f32 = 1.5;
const JOINT_IN_TOKEN: f32 = 1.5;
/// How much worse than the best a spelling may be.
const MARGIN: f32 = 7.6;

const MOST_TARGETS: usize = 24;
/// How many places near each end of a common stretch it may be cut at.
const CUT_PLACES: usize = 8;
/// The most pairs of characters compared for one cell. Longer outputs are matched at their start.
const MOST_COMPARISONS: usize = 1 << 18;

const LONG: usize = 400;

/// The stretches of one root, on one example, that cuts should produce.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets<'a> {
    pub(super) places: &'a [Range<usize>],
    /// For each offset, whether a match that starts or ends there can bound a target.
    pub(super) near_edge: &'a [bool],
}

struct Stretch {
    root: usize,
    input: Range<usize>,
    output: Range<usize>,
    cost: f32,
}

/// Sets the targets of the roots from `first` on.
pub(super) fn mark<'a>(
    sample: &Sample<'a>,
    roots: &mut [Root<'a>],
    first: usize,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    roots[first..]
        .iter_mut()
        .for_each(|root| root.targets.resize(sample.rows(), Targets::default()));
    for row in sample.shown.iter().filter(|_| first < roots.len()).gather::<Vec<_>>() {
        let output = Letters::of(sample.outputs[row], sample.lowered_outputs[row]);
        let mut stretches = Vec::new();
        for (index, root) in roots.iter().enumerate() {
            let text = root.subject.values[row].unwrap_or("");
            let input = Letters::of(text, sample.lowered(text));
            common_stretches(index, &input, &output, &mut stretches, budget)?;
        }
        keep_plausible(&mut stretches, &output);
        sample.pay(8 * stretches.len(), budget)?;
        for (index, root) in roots.iter_mut().enumerate().skip(first) {
            let places = stretches.iter().filter(|it| it.root == index).map(|it| it.input.clone());
            let mut distinct = Vec::new();
            for place in places {
                if distinct.len() < MOST_TARGETS && !distinct.contains(&place) {
                    distinct.push(place);
                }
            }
            root.targets[row] =
                Targets::new(sample, root.subject.values[row].unwrap_or(""), &distinct);
        }
    }
    Ok(())
}

impl<'a> Targets<'a> {
    fn new(sample: &Sample<'a>, text: &str, places: &[Range<usize>]) -> Self {
        let near_edge = sample.scratch.alloc_slice_fill_copy(text.len() + 1, false);
        let is_space = |c: char| Sorts::of(c).meets(Sorts::SPACE);
        for place in places {
            // Cuts drop spaces, and `inside` drops a bracket too.
            let before = text[..place.start].trim_end_matches(is_space);
            let after = text[place.end..].trim_start_matches(is_space);
            let bracket = |c: Option<char>| c.map_or(0, char::len_utf8);
            near_edge[before.len() - bracket(before.chars().next_back())..=place.start].fill(true);
            near_edge[place.end..=text.len() - after.len() + bracket(after.chars().next())]
                .fill(true);
        }
        Self { places: sample.scratch.alloc_slice_clone(places), near_edge }
    }
}

/// A text as its characters, whatever their case.
struct Letters {
    keys: Vec<u32>,
    sorts: Vec<Sorts>,
    /// These two have one more entry, for the end.
    offsets: Vec<usize>,
    is_edge: Vec<bool>,
}

impl Letters {
    fn of(text: &str, lowered: &str) -> Self {
        let room = text.len() + 1;
        let (mut keys, mut sorts, mut offsets) =
            (Vec::with_capacity(room), Vec::with_capacity(room), Vec::with_capacity(room));
        for (sort, place) in units(text) {
            keys.push(
                lowered[place.clone()]
                    .chars()
                    .fold(0, |key: u32, c| key.wrapping_mul(1 << 11 | 1) ^ c as u32),
            );
            sorts.push(sort);
            offsets.push(place.start);
        }
        offsets.push(text.len());
        Self {
            keys,
            sorts,
            is_edge: offsets.iter().map(|&at| is_token_edge(text, at)).gather(),
            offsets,
        }
    }
}

fn common_stretches(
    root: usize,
    input: &Letters,
    output: &Letters,
    stretches: &mut Vec<Stretch>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    // In long texts, a short stretch in common is chance.
    let least_len = if input.keys.len().min(output.keys.len()) > LONG { CUT_PLACES } else { 1 };
    let mut cuts = Vec::new();
    for (to, key) in
        output.keys.iter().enumerate().take(1 + MOST_COMPARISONS / input.keys.len().max(1))
    {
        budget.charge(1 + input.keys.len() / 16)?;
        for from in (0..input.keys.len()).filter(|&from| input.keys[from] == *key) {
            if from > 0 && to > 0 && input.keys[from - 1] == output.keys[to - 1] {
                continue;
            }
            let len = input.keys[from..]
                .iter()
                .zip(&output.keys[to..])
                .take_while(|(a, b)| a == b)
                .count();
            if len < least_len {
                continue;
            }
            let is_initial = |at: usize| {
                at > 0
                    && input.is_edge[from + at - 1]
                    && input.sorts[from + at - 1].meets(Sorts::LETTER)
            };
            cuts.clear();
            cuts.extend((0..=len).filter(|&at| {
                at == 0
                    || at == len
                    || input.is_edge[from + at]
                    || output.is_edge[to + at]
                    || is_initial(at)
            }));
            if cuts.len() > 2 * CUT_PLACES {
                cuts.drain(CUT_PLACES..cuts.len() - CUT_PLACES);
            }
            budget.charge(2 + len / 2 + cuts.len() * cuts.len())?;
            for (index, &start) in cuts.iter().enumerate() {
                for &end in &cuts[index + 1..] {
                    if let Some(cost) = rough_cost(input, from + start..from + end) {
                        let joints =
                            [start, end].iter().filter(|&&at| !output.is_edge[to + at]).count();
                        let input = input.offsets[from + start]..input.offsets[from + end];
                        let cost = cost + joints as f32 * JOINT_IN_TOKEN / 2.0;
                        budget.push(
                            stretches,
                            Stretch { root, input, output: to + start..to + end, cost },
                        )?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// `None` for what no cut gives, or what is better typed.
fn rough_cost(input: &Letters, Range { start, end }: Range<usize>) -> Option<f32> {
    let (first, last) = (input.sorts[start], input.sorts[end - 1]);
    if (first | last).meets(Sorts::SPACE) {
        return None;
    }
    let when = |condition: bool, cost: f32| if condition { cost } else { 0.0 };
    Some(
        PIECE
            + when(!input.is_edge[start], STARTS_MID_TOKEN)
            + when(
                !input.is_edge[end] && (end > start + 1 || !input.is_edge[start]),
                ENDS_MID_TOKEN,
            )
            + when(
                end == start + 1
                    && matches!(input.keys[start] as u8, b',' | b'.' | b'-' | b'/' | b':'),
                MARGIN,
            ),
    )
}

/// Keeps the stretches that lie on a good spelling of the output, the best first.
fn keep_plausible(stretches: &mut Vec<Stretch>, output: &Letters) {
    let len = output.keys.len();
    let typed = |at: usize| {
        if output.sorts[at].meets(Sorts::ALPHANUMERIC) { TYPED_ALPHANUMERIC } else { TYPED_OTHER }
    };
    stretches.order_by_key(|stretch| stretch.output.start);
    let (mut ahead, mut behind) = (alloc::vec![f32::INFINITY; len + 1], alloc::vec![0.0; len + 1]);
    ahead[0] = 0.0;
    let mut waiting = stretches.iter().peekable();
    for at in 0..len {
        ahead[at + 1] = ahead[at + 1].min(ahead[at] + typed(at));
        while let Some(it) = waiting.next_if(|it| it.output.start == at) {
            ahead[it.output.end] = ahead[it.output.end].min(ahead[at] + it.cost);
        }
    }
    let mut waiting = stretches.iter().rev().peekable();
    for at in (0..len).rev() {
        behind[at] = behind[at + 1] + typed(at);
        while let Some(it) = waiting.next_if(|it| it.output.start == at) {
            behind[at] = f32::min(behind[at], behind[it.output.end] + it.cost);
        }
    }
    stretches.retain_mut(|it| {
        it.cost += ahead[it.output.start] + behind[it.output.end];
        it.cost <= behind[0] + MARGIN
    });
    stretches.order_by(|a, b| a.cost.total_cmp(&b.cost));
}
