//! The bank's terms as sets of the outputs' parts.

use alloc::vec::Vec;
use core::ops::Range;

use super::parts::{Parts, count};
use super::{Layer, Layered, Layers, Literal, Stack};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Mosaic, RuleId, Sort, Tree, UNDEFINED, Word};
use crate::order::Ordered;
use crate::search::bank::{Bank, Entry};

/// What a term pays for having parts on every example, and none on some other row.
const VANISHING: Cost = 10;

#[derive(Clone, Copy)]
pub(super) struct Item {
    sort: Sort,
    entry: Entry,
    /// With the surcharge.
    pub(super) cost: Cost,
    surcharge: Cost,
    /// Where its sets begin among the stock's words.
    at: usize,
}

/// A part of a layer's program.
enum Piece<'a> {
    Rule(RuleId),
    Term(&'a Item),
}

pub(super) struct Stock<'a> {
    rules: &'a Layers,
    bank: &'a Bank<'a>,
    /// The words of each key.
    spans: Vec<Range<usize>>,
    /// First the set of all parts.
    words: Vec<u64>,
    /// Each is in order of cost. A base is a source too.
    pub(super) regions: Vec<Item>,
    pub(super) sources: Vec<Item>,
    bases: Vec<usize>,
    /// The first region that has every part.
    everything: Option<usize>,
}

impl<'a> Stock<'a> {
    pub(super) fn take(
        rules: &'a Layers,
        bank: &'a Bank<'a>,
        mosaic: &mut dyn Mosaic,
        outputs: &[Word],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let (spans, words, regions, sources, bases) = Default::default();
        let mut stock =
            Self { rules, bank, spans, words, regions, sources, bases, everything: None };
        for &output in outputs {
            let (start, parts) = (stock.words.len(), mosaic.parts(output));
            let word = |first: usize| u64::MAX >> 64_usize.saturating_sub(parts - first);
            stock.words.extend((0..parts).step_by(64).map(word));
            stock.spans.push(start..stock.words.len());
        }
        let is_source =
            |sort| rules.overlays.iter().any(|&it| bank.grammar.rule(it).arguments[1] == sort);
        let mut whole = Vec::new();
        for sort in (0..bank.grammar.sorts.len()).filter(|&it| it == rules.region || is_source(it))
        {
            for entry in 0..bank.len(sort) {
                let Some((item, is_whole)) = stock.project(sort, entry, mosaic, outputs, budget)?
                else {
                    continue;
                };
                whole.extend((is_whole && sort == bank.grammar.start).then_some(entry));
                budget.push(
                    if sort == rules.region { &mut stock.regions } else { &mut stock.sources },
                    item,
                )?;
            }
        }
        stock.regions.order_by_key(|item| item.cost);
        stock.sources.order_by_key(|item| item.cost);
        budget.charge(8 * (stock.regions.len() + stock.sources.len()))?;
        let is_base =
            |it: &Item| it.sort == bank.grammar.start && whole.binary_search(&it.entry).is_ok();
        stock.bases = (0..stock.sources.len()).filter(|&at| is_base(&stock.sources[at])).collect();
        stock.everything = stock.regions.iter().position(|it| stock.has(it) == stock.all());
        Ok(stock)
    }

    /// Adds a term's sets, unless it is of no use. Says too whether it has just the outputs' parts.
    fn project(
        &mut self,
        sort: Sort,
        entry: Entry,
        mosaic: &mut dyn Mosaic,
        outputs: &[Word],
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Item, bool)>, Stop> {
        let (values, at, width) = (self.bank.values(sort, entry), self.words.len(), self.width());
        if values.contains(&UNDEFINED) {
            return Ok(None);
        }
        budget.reserve(&mut self.words, 2 * width)?;
        self.words.resize(at + 2 * width, 0);
        let ((has, agrees), mut is_whole) = (self.words[at..].split_at_mut(width), true);
        for ((&value, &output), span) in values.iter().zip(outputs).zip(&self.spans) {
            let (has, agrees) = (&mut has[span.clone()], &mut agrees[span.clone()]);
            is_whole &= mosaic.compare(value, output, has, agrees, budget)?;
        }
        let (telling, sets) = if sort == self.rules.region { (has, 1) } else { (agrees, 2) };
        let is_useful = is_whole || telling.iter().any(|&word| word != 0);
        self.words.truncate(at + if is_useful { sets * width } else { 0 });
        let (keys, others) = values.split_at(outputs.len());
        let has_void = |values: &[Word]| values.iter().any(|&value| mosaic.is_void(value));
        let surcharge = if has_void(others) && !has_void(keys) { VANISHING } else { 0 };
        let cost = self.bank.cost(sort, entry) + surcharge;
        Ok(is_useful.then_some((Item { sort, entry, cost, surcharge, at }, is_whole)))
    }

    pub(super) fn width(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end)
    }

    pub(super) fn all(&self) -> &Parts {
        &self.words[..self.width()]
    }

    #[inline]
    pub(super) fn has(&self, item: &Item) -> &Parts {
        &self.words[item.at..][..self.width()]
    }

    #[inline]
    pub(super) fn agrees(&self, source: &Item) -> &Parts {
        &self.words[source.at + self.width()..][..self.width()]
    }

    pub(super) fn base_agrees(&self, base: usize) -> &Parts {
        self.agrees(&self.sources[base])
    }

    /// Whether there are several keys, and only one has any of these parts.
    pub(super) fn is_anecdotal(&self, parts: &Parts) -> bool {
        let is_met = |span: &&Range<usize>| parts[(*span).clone()].iter().any(|&word| word != 0);
        self.spans.len() > 1 && self.spans.iter().filter(is_met).count() == 1
    }

    /// The two cheapest bases, and those that best trade cost against wrong parts.
    pub(super) fn likely_bases(&self) -> Vec<usize> {
        let wrong = |base: usize| count(self.all()) - count(self.base_agrees(base));
        let rated: Vec<_> =
            self.bases.iter().map(|&it| (it, libm::logf(0.25 + wrong(it) as f32))).collect();
        let mut likely = Vec::from_iter(self.bases.iter().copied().take(2));
        for weight in [super::NEARNESS, 4.0 * super::NEARNESS] {
            let rating = |it: &(usize, f32)| self.sources[it.0].cost as f32 + weight * it.1;
            let best = rated.iter().min_by(|a, b| rating(a).total_cmp(&rating(b)));
            likely.extend(best.map(|it| it.0).filter(|base| !likely.contains(base)));
        }
        likely
    }

    pub(super) fn narrow(&self, parts: &mut Parts, literal: Literal) {
        let flip = if literal.inside { 0 } else { u64::MAX };
        let region = self.has(&self.regions[literal.region]);
        parts.iter_mut().zip(region).for_each(|(word, region)| *word &= region ^ flip);
    }

    /// The parts that a layer paints.
    pub(super) fn shown(&self, layer: &Layer) -> Vec<u64> {
        let mut shown = self.has(&self.sources[layer.source]).to_vec();
        layer.literals.iter().for_each(|&literal| self.narrow(&mut shown, literal));
        shown
    }

    /// Calls `part` on each rule and term of a layer in prefix order, all but its base. Gives
    /// `None` if the grammar cannot say it.
    fn spell(&self, layer: &Layer, mut part: impl FnMut(Piece<'_>)) -> Option<()> {
        let (source, literals) = (&self.sources[layer.source], &layer.literals);
        let suits = |arity: usize| {
            self.rules.overlays.iter().copied().find(|&rule| {
                let arguments = &self.bank.grammar.rule(rule).arguments;
                arguments[1] == source.sort && arguments.len() == arity
            })
        };
        let plain = suits(2).filter(|_| literals.is_empty());
        part(Piece::Rule(plain.or_else(|| suits(3))?));
        part(Piece::Term(source));
        if plain.is_none() {
            let first =
                literals.iter().find(|it| it.inside).map(|it| it.region).or(self.everything)?;
            let others = literals.iter().filter(|it| !it.inside || it.region != first);
            let joint = |it: &Literal| {
                if it.inside { self.rules.intersection } else { self.rules.difference }
            };
            others.clone().rev().for_each(|literal| part(Piece::Rule(joint(literal))));
            part(Piece::Term(&self.regions[first]));
            others.for_each(|literal| part(Piece::Term(&self.regions[literal.region])));
        }
        Some(())
    }

    pub(super) fn layer_cost(&self, layer: &Layer) -> Option<Cost> {
        let mut cost = 0;
        self.spell(layer, |part| match part {
            Piece::Rule(rule) => cost += self.bank.grammar.rule(rule).cost,
            Piece::Term(item) => cost += item.cost,
        })?;
        Some(cost)
    }

    pub(super) fn cost(&self, stack: &Stack) -> Cost {
        let layers = stack.layers.iter().filter_map(|layer| self.layer_cost(layer));
        self.sources[stack.base].cost + layers.sum::<Cost>()
    }

    pub(super) fn program(&self, stack: &Stack) -> Layered {
        let base = &self.sources[stack.base];
        let (mut tree, mut surcharge) = (self.bank.tree(base.sort, base.entry), base.surcharge);
        for layer in stack.layers.iter().rev() {
            let mut top = Tree::new();
            self.spell(layer, |part| match part {
                Piece::Rule(rule) => top.push(rule),
                Piece::Term(item) => {
                    top.extend(self.bank.tree(item.sort, item.entry));
                    surcharge += item.surcharge;
                }
            });
            top.splice(1..1, tree);
            tree = top;
        }
        Layered { tree, surcharge }
    }
}
