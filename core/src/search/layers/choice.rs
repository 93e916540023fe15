//! The next layer: a source, narrowed by regions until it is right wherever it shows.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::parts::{Parts, Sparse, difference, intersection};
use super::stock::Stock;
use super::{Layer, Literal, MAX_LITERALS};
use crate::budget::{Budget, Stop};
use crate::grammar::Cost;

/// How many layers are offered.
const CHOICES: usize = 3;

/// How many sources are narrowed, for each way to rate them.
const SOURCES: usize = 5;

/// About the least that one more region adds to a layer's cost.
const LITERAL: Cost = 12;

/// A layer that helps only one of several examples counts as this many times dearer.
const ANECDOTE: f32 = 2.0;

/// The most that a layer may cost for each part that it puts right.
const MOST_PER_PART: f32 = 45.0;

/// A layer is worth offering if it is this good beside the best.
const NEARLY: f32 = 0.7;

/// By the number of literals so far, how many more that promise are followed up: of those that keep
/// most of what the layer puts right, and of those that leave it cleanest.
const FOLLOWED: [[usize; 2]; MAX_LITERALS] = [[2, 2], [1, 1], [1, 0], [0, 0]];

/// Each literal after the second comes from half as many regions, but from no fewer than this.
const FEWEST_REGIONS: usize = 256;

/// The few best of what it is shown, best first. Equal ratings are taken for one thing.
struct Best<T, const N: usize>(ArrayVec<(f32, T), N>);

impl<T, const N: usize> Best<T, N> {
    fn new() -> Self {
        Self(ArrayVec::new())
    }

    fn show(&mut self, rating: f32, thing: T) {
        let at = self.0.iter().take_while(|known| known.0 > rating).count();
        if at < N && self.0.get(at).is_none_or(|known| known.0 < rating) {
            self.0.truncate(N - 1);
            self.0.insert(at, (rating, thing));
        }
    }

    fn things(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(_, thing)| thing)
    }
}

struct Choice<'a> {
    stock: &'a Stock<'a>,
    open: &'a Parts,
    wrong: &'a Parts,
    allowance: Cost,
    best: Best<Layer, CHOICES>,
}

/// The layers that right most of the `wrong` parts for their cost, and spoil none that is `open`.
pub(super) fn best_layers(
    stock: &Stock<'_>,
    open: &Parts,
    wrong: &Parts,
    allowance: Cost,
    budget: &mut Budget<'_>,
) -> Result<Vec<Layer>, Stop> {
    let mut choice = Choice { stock, open, wrong, allowance, best: Best::new() };
    let (sparse, mut widest, mut cleanest) =
        (Sparse::new(wrong), Best::<_, SOURCES>::new(), Best::<_, SOURCES>::new());
    for (at, source) in stock.sources.iter().enumerate().take_while(|it| it.1.cost < allowance) {
        budget.charge(1 + stock.width() / 4)?;
        let helped = sparse.shared(stock.agrees(source)) as f32;
        if helped == 0.0 {
            continue;
        }
        let spoils =
            |((open, has), agrees): ((&u64, &u64), &u64)| (open & has & !agrees).count_ones();
        let spoiled: u32 =
            open.iter().zip(stock.has(source)).zip(stock.agrees(source)).map(spoils).sum();
        let (layer, cost) =
            (Layer { source: at, literals: ArrayVec::new() }, (source.cost + 2 * LITERAL) as f32);
        if spoiled == 0 {
            choice.consider(layer, helped);
        } else {
            widest.show(helped / cost, at);
            cleanest.show(helped * helped / (helped + spoiled as f32) / cost, at);
        }
    }
    let mut sources: Vec<_> = widest.things().collect();
    sources.extend(cleanest.things().filter(|it| !sources.contains(it)).collect::<Vec<_>>());
    let mut layers: Vec<_> =
        sources.into_iter().map(|source| Layer { source, literals: ArrayVec::new() }).collect();
    for depth in 0..MAX_LITERALS {
        for layer in core::mem::take(&mut layers) {
            layers.extend(choice.narrow(&layer, depth, budget)?);
        }
    }
    Ok(choice.best.things().collect())
}

impl Choice<'_> {
    /// The parts put right for each unit of cost that a layer must reach to be offered.
    fn bar(&self) -> f32 {
        self.best.0.first().map_or(0.0, |best| NEARLY * best.0).max(1.0 / MOST_PER_PART)
    }

    fn consider(&mut self, layer: Layer, helped: f32) {
        let Some(cost) = self.stock.layer_cost(&layer).filter(|&it| it <= self.allowance) else {
            return;
        };
        if helped / cost as f32 >= self.bar() {
            let righted = intersection(&self.stock.shown(&layer), self.wrong);
            let doubt = if self.stock.is_anecdotal(&righted) { ANECDOTE } else { 1.0 };
            self.best.show(helped / cost as f32 / doubt, layer);
        }
    }

    /// Tries a layer with one more literal. Gives those that are still wrong somewhere but promise.
    fn narrow(
        &mut self,
        layer: &Layer,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Layer>, Stop> {
        let stock = self.stock;
        let (shown, agrees) = (
            intersection(&stock.shown(layer), self.open),
            stock.agrees(&stock.sources[layer.source]),
        );
        let good = Sparse::new(&intersection(&intersection(&shown, agrees), self.wrong));
        let bad = Sparse::new(&difference(&shown, agrees));
        let so_far = stock.layer_cost(layer).filter(|_| depth > 0);
        let so_far =
            so_far.map_or(stock.sources[layer.source].cost + LITERAL / 2, |it| it + LITERAL / 2);
        let (mut cleanest, mut widest) = (Best::<_, 2>::new(), Best::<_, 2>::new());
        let with = |literal| {
            let mut layer = layer.clone();
            layer.literals.push(literal);
            layer
        };
        let reach = (stock.regions.len() >> depth.saturating_sub(1)).max(FEWEST_REGIONS);
        for (region, item) in stock.regions.iter().enumerate().take(reach) {
            let (cost, parts) = ((so_far + item.cost) as f32, stock.has(item));
            let least = self.bar() * cost;
            if (good.count as f32) < least || so_far + item.cost > self.allowance {
                break;
            }
            let (helped, mut spoiled) = (good.shared(parts), None);
            for (inside, helped) in [(true, helped), (false, good.count - helped)] {
                if (helped as f32) < least {
                    continue;
                }
                let there = *spoiled.get_or_insert_with(|| bad.shared(parts));
                let (left, helped) =
                    (if inside { there } else { bad.count - there }, helped as f32);
                let literal = Literal { region, inside };
                if left == 0 {
                    self.consider(with(literal), helped);
                } else if left < bad.count {
                    let (recall, cleared) =
                        (helped / good.count as f32, 1.0 - left as f32 / bad.count as f32);
                    let cost = cost + 2.0 * LITERAL as f32;
                    cleanest.show(helped * helped / (helped + left as f32) / cost, literal);
                    widest.show(recall * recall * cleared / cost, literal);
                }
            }
            budget.charge(1 + (good.words.len() + spoiled.map_or(0, |_| bad.words.len())) / 6)?;
        }
        let [wide, clean] = FOLLOWED[depth];
        let mut literals: Vec<_> = widest.things().take(wide).collect();
        let others = cleanest.things().take(clean);
        literals.extend(others.filter(|it| !literals.contains(it)).collect::<Vec<_>>());
        Ok(literals.into_iter().map(with).collect())
    }
}
