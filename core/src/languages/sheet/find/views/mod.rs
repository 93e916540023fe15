//! Chains of cuts, best first, one for each behaviour.
//!
//! A view is a stretch of a root on every row. Refining it tries cuts on the examples alone, and
//! runs on all the rows only those that come closer to a target.

mod propose;

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::Range;

pub(super) use self::propose::Reach;
use self::propose::{Proposal, collect_matches, propose};
use super::misfit::Misfit;
use super::patterns::Offered;
use super::pool::Pool;
use super::roots::Root;
use super::sample::{Sample, Subject, Values, offset_in};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::RowSet;
use crate::languages::sheet::program::{Node, Text};
use crate::languages::sheet::text::{Cut, trim};
use crate::map::Map;
use crate::order::Ordered;

/// A cut this much dearer than the best for its target is not run, in nats.
const HORIZON: f32 = 5.0;
/// The most that a chain of cuts may cost, and one that serves only a few examples.
const DEAREST: f32 = 16.0;
const DEAREST_FOR_A_BRANCH: f32 = 7.0;
/// What the order of refining adds for a view that fails on every other row, that holds no target,
/// or that has no end at one.
const FAILING: f32 = 6.0;
const ASTRAY: f32 = 8.0;
const UNALIGNED: f32 = 2.0;
/// What the order of editing adds for a view that is one word, and takes off for one that holds
/// the output's letters in order.
const ONE_WORD: f32 = 2.0;
const SOURCE: f32 = 3.0;

/// A stretch of a root on one row, packed so that a row of them hashes quickly.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span(u64);

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0);
    }

    fn hash_slice<H: Hasher>(spans: &[Self], state: &mut H) {
        let mix = |digest: u64, span: &Self| {
            (digest.rotate_left(5) ^ span.0).wrapping_mul(0x517C_C1B7_2722_0A95)
        };
        state.write_u64(spans.iter().fold(0, mix));
    }
}

impl Span {
    const NONE: Self = Self(u64::MAX);

    fn new(range: Range<usize>) -> Self {
        Self(if range.is_empty() { 0 } else { (range.start as u64) << 32 | range.end as u64 })
    }

    fn range(self) -> Option<Range<usize>> {
        (self != Self::NONE).then_some((self.0 >> 32) as usize..self.0 as u32 as usize)
    }
}

struct View<'a> {
    /// The likeliest chain that behaves so, and its own cost.
    text: (Text, f32),
    root: usize,
    is_root: bool,
    spans: &'a [Span],
    cost: f32,
    /// Added to the cost, for the order of refining and for the order of other uses.
    detour: f32,
    failing: f32,
    /// The examples on which it is a target.
    exact: RowSet,
    misfit: Misfit,
    refined: Option<Reach>,
    is_published: bool,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Views<'a> {
    views: Vec<View<'a>>,
    /// By root.
    index: Vec<Map<&'a [Span], usize>>,
    proposals: Map<(usize, usize, Span, Reach), &'a [Proposal]>,
    /// By root, row and target: the least cost of a view that is a target on every example.
    best: Map<(usize, u8, u8), f32>,
    matches: Vec<Vec<Range<usize>>>,
}

impl<'a> Views<'a> {
    pub(super) fn add_roots(&mut self, roots: &[Root<'a>], first: usize, sample: &Sample<'a>) {
        for (index, Root { subject, .. }) in roots.iter().enumerate().skip(first) {
            let spans = subject
                .values
                .iter()
                .map(|value| value.map_or(Span::NONE, |it| Span::new(0..it.len())));
            let mut view = View::new(
                sample,
                roots,
                index,
                sample.scratch.alloc_slice_fill_iter(spans),
                subject.text.clone(),
                subject.cost,
            );
            (view.is_root, view.is_used, view.is_published) = (true, true, first == 0);
            self.index.push(Map::from_iter([(view.spans, self.views.len())]));
            self.views.push(view);
        }
    }

    /// Cuts the roots and the `count` most promising other views, as far as `reach`.
    pub(super) fn refine(
        &mut self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        patterns: &[Offered],
        (reach, count): (Reach, usize),
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let waiting = |view: &View| {
            view.refined < Some(reach) && (view.detour < ASTRAY || reach == Reach::Any)
        };
        let rank = |view: &View| {
            view.cost + view.failing + if reach == Reach::Any { 0.0 } else { view.detour }
        };
        let mut chosen = self.first(usize::MAX, |view| view.is_root && waiting(view), rank);
        chosen.extend(self.first(count, |view| !view.is_root && waiting(view), rank));
        sample.pay(self.views.len(), budget)?;
        chosen
            .into_iter()
            .try_for_each(|view| self.refine_one(sample, roots, patterns, view, reach, budget))
    }

    fn first(
        &self,
        count: usize,
        keep: impl Fn(&View) -> bool,
        rank: impl Fn(&View) -> f32,
    ) -> Vec<usize> {
        let kept = self.views.iter().enumerate().filter(|(_, view)| keep(view));
        let mut ranked: Vec<_> = kept.map(|(index, view)| (rank(view), index)).gather();
        ranked.order_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(count).map(|(_, index)| index).gather()
    }

    fn refine_one(
        &mut self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        patterns: &[Offered],
        parent: usize,
        reach: Reach,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let View { root, spans, cost, refined, ref text, .. } = self.views[parent];
        let (text, own_cost) = text.clone();
        self.views[parent].refined = Some(reach);
        let wholes = roots[root].subject.values;
        let texts = sample.values(|row| Some(trim(&wholes[row]?[spans[row].range()?])));

        let mut proposals = Vec::new();
        for (row, text) in sample.shown.iter().filter_map(|row| Some((row, texts[row]?))) {
            let start = offset_in(wholes[row].unwrap_or(text), text);
            let (key, targets) = ((root, row, spans[row], reach), &roots[root].targets[row]);
            let found = match self.proposals.get(&key) {
                Some(&known) => known,
                None => propose(sample, patterns, targets, (row, text, start), reach, budget)?,
            };
            self.proposals.insert(key, found);
            proposals.extend_from_slice(found);
            sample.pay(4 + found.len(), budget)?;
        }
        proposals.order();
        // A cut that serves few of the examples is worth running only if it is cheap.
        let cuts =
            proposals.chunk_by(|a, b| (a.pattern, a.index, a.take) == (b.pattern, b.index, b.take));
        let cuts = cuts.filter(|cut| Some(cut[0].reach) > refined).map(|cut| {
            let is_general = 2 * cut.len() > sample.shown.filter(|row| texts[row].is_some()).len();
            (cut[0], if is_general { DEAREST } else { DEAREST_FOR_A_BRANCH })
        });

        self.matches.resize(sample.rows(), Vec::new());
        let (mut matched, mut child) = (None, Vec::new());
        for (proposal, dearest) in cuts {
            let (offered, index) =
                (&patterns[usize::from(proposal.pattern)], proposal.index.into());
            let (take, weight) = offered.takes(index > 0)[usize::from(proposal.take)];
            let step = offered.cost_at(sample, index) + sample.cost(weight);
            let goal = (root, proposal.row, proposal.target);
            let is_hopeless =
                |best: &f32| proposal.reach == Reach::Exact && cost + step > best + HORIZON;
            if cost + step > dearest || self.best.get(&goal).is_some_and(is_hopeless) {
                continue;
            }
            if matched.replace(proposal.pattern) != Some(proposal.pattern) {
                for (text, matches) in texts.iter().zip(&mut self.matches) {
                    collect_matches(sample, offered, text.unwrap_or(""), matches);
                }
            }
            child.clear();
            child.extend((0..sample.rows()).map(|row| {
                let span = texts[row].zip(wholes[row]).and_then(|(text, whole)| {
                    let Range { start, end } =
                        take.among(&offered.pattern, index, text, &self.matches[row])?;
                    Some(Span::new(offset_in(whole, text) + start..offset_in(whole, text) + end))
                });
                span.unwrap_or(Span::NONE)
            }));
            let make = || text.cut(Cut { take, pattern: offered.pattern.clone(), index });
            let view = self.record(
                sample,
                roots,
                (root, &child),
                make,
                (cost + step, own_cost + step),
                budget,
            )?;
            if proposal.reach == Reach::Exact && view.serves_all(sample) {
                let total = view.cost + view.misfit.total();
                let best = self.best.get_or(goal, || total);
                *best = best.min(total);
            }
            sample.pay(6 + sample.rows(), budget)?;
        }
        Ok(())
    }

    /// Adds a view, or its weight to the one that behaves like it. The costs are of all the chains
    /// that lead to it in this way, and of the likeliest.
    fn record(
        &mut self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        (root, spans): (usize, &[Span]),
        text: impl FnOnce() -> Text,
        (cost, own_cost): (f32, f32),
        budget: &mut Budget<'_>,
    ) -> Result<&View<'a>, Stop> {
        budget.count_programs(1)?;
        let index = self.index[root].get(&spans).copied().unwrap_or(self.views.len());
        if let Some(known) = self.views.get_mut(index) {
            known.cost = sample.pooled(known.cost, cost);
            if own_cost < known.text.1 {
                known.text = (text(), own_cost);
            }
        } else {
            budget.charge_bytes(size_of::<Node>() + 96)?;
            let spans: &[Span] = sample.scratch.alloc_slice_copy(spans);
            self.index[root].insert(spans, index);
            let view = View { cost, ..View::new(sample, roots, root, spans, text(), own_cost) };
            sample.pay(16 + if view.exact.is_empty() { 0 } else { 6 * sample.rows() }, budget)?;
            budget.push(&mut self.views, view)?;
        }
        Ok(&self.views[index])
    }

    /// Offers as pieces the views that are targets.
    pub(super) fn publish(
        &mut self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        pool: &mut Pool<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        for view in
            self.views.iter_mut().filter(|view| !view.is_published && !view.exact.is_empty())
        {
            view.is_published = true;
            let subject = view.subject(sample, roots);
            if pool.wants(sample, |row| subject.values[row]) {
                pool.offer(sample, &subject, Some(view.misfit), budget)?;
            }
        }
        Ok(())
    }

    /// The likeliest views that have not yet been given out to be built on.
    pub(super) fn subjects(
        &mut self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        count: usize,
    ) -> Vec<Subject<'a>> {
        let rank = |view: &View| {
            let texts = sample.shown.iter().filter_map(|row| Some((row, view.value(roots, row)?)));
            let is_one_word =
                texts.clone().all(|(_, text)| text.bytes().all(|byte| byte.is_ascii_alphabetic()));
            let is_source =
                texts.clone().all(|(row, text)| could_thin_to(text, sample.outputs[row]));
            view.cost + view.failing + if is_one_word { ONE_WORD } else { 0.0 }
                - if is_source { SOURCE } else { 0.0 }
        };
        let chosen = self.first(count, |view| !view.is_used, rank);
        chosen.iter().for_each(|&index| self.views[index].is_used = true);
        chosen.iter().map(|&index| self.views[index].subject(sample, roots)).gather()
    }

    /// The likeliest views that have a digit on every example that they apply to.
    pub(super) fn numeric(
        &self,
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        count: usize,
    ) -> Vec<Subject<'a>> {
        let has_digits = |view: &View| {
            let mut texts = sample.shown.iter().map(|row| view.value(roots, row));
            !view.is_root
                && texts
                    .all(|text| text.is_some_and(|it| it.bytes().any(|byte| byte.is_ascii_digit())))
        };
        let chosen = self.first(count, has_digits, |view| view.cost + view.failing);
        chosen.iter().map(|&index| self.views[index].subject(sample, roots)).gather()
    }
}

impl<'a> View<'a> {
    fn new(
        sample: &Sample<'a>,
        roots: &[Root<'a>],
        root: usize,
        spans: &'a [Span],
        text: Text,
        cost: f32,
    ) -> Self {
        let reach = |row: usize| {
            spans[row].range().map_or(Reach::Any, |it| Reach::of(&it, &roots[root].targets[row]).0)
        };
        let within = |furthest| sample.shown.filter(|row| reach(row) <= furthest);
        let (exact, aligned, holding) =
            (within(Reach::Exact), within(Reach::Aligned), within(Reach::Holding));
        let share =
            |rows: RowSet| (sample.shown - rows).len() as f32 / sample.shown.len().max(1) as f32;
        let is_void = |row: usize| spans[row].range().is_none_or(|range| range.is_empty());
        // Once an example is blank, a view should give nothing there, and may do so elsewhere.
        let failing = match sample.examples - sample.shown {
            blank if blank.is_empty() => (sample.evidence | sample.shown)
                .filter(is_void)
                .gravity(sample.evidence | sample.shown),
            blank => {
                0.3 * (blank - blank.filter(is_void)).gravity(blank)
                    + sample.shown.filter(is_void).gravity(sample.shown)
            }
        };
        let mut view = Self {
            text: (text, cost),
            root,
            is_root: false,
            spans,
            cost,
            detour: if holding.is_empty() {
                ASTRAY
            } else {
                (ASTRAY - UNALIGNED) * share(holding) + UNALIGNED * share(aligned)
            },
            failing: FAILING * failing,
            exact,
            misfit: Misfit::default(),
            refined: None,
            is_published: false,
            is_used: false,
        };
        if !exact.is_empty() {
            view.misfit = Misfit::of_cut(
                sample,
                roots[root].subject.values,
                view.values(sample, roots),
                exact,
            );
        }
        view
    }

    fn serves_all(&self, sample: &Sample<'_>) -> bool {
        let is_void = |row: usize| self.spans[row].range().is_none_or(|range| range.is_empty());
        self.exact == sample.shown && (sample.examples - sample.shown).iter().all(is_void)
    }

    fn value(&self, roots: &[Root<'a>], row: usize) -> Option<&'a str> {
        Some(&roots[self.root].subject.values[row]?[self.spans[row].range()?])
    }

    fn values(&self, sample: &Sample<'a>, roots: &[Root<'a>]) -> Values<'a> {
        sample.values(|row| self.value(roots, row))
    }

    fn subject(&self, sample: &Sample<'a>, roots: &[Root<'a>]) -> Subject<'a> {
        Subject { text: self.text.0.clone(), values: self.values(sample, roots), cost: self.cost }
    }
}

/// Whether the ASCII letters and digits of `output` all occur in `text`, in order.
fn could_thin_to(text: &str, output: &str) -> bool {
    let mut letters = text.bytes();
    let mut wanted = output.bytes().filter(u8::is_ascii_alphanumeric);
    wanted.all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
