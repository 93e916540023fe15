//! Cases within an output: a program that paints layers over a base, each right wherever it shows.
//!
//! Where outputs are large, almost no term of the bank gets a whole one right, and `cases` has
//! nothing to join. But many get some parts right. A *layer* is a source of values within the
//! intersection of a few regions, and the layers are found from the top down, as a decision list
//! is: greedily, by the wrong parts that each puts right for its cost. All of that is work on bits.

mod choice;
mod parts;
mod polish;
mod stock;

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::bank::Bank;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Grammar, Mosaic, Role, RuleId, Sort, Tree, Word};
use parts::{Parts, count, difference};
use stock::Stock;

const MAX_LAYERS: usize = 12;
const MAX_LITERALS: usize = 4;

/// No program costs more: it would be a list of exceptions.
const MAX_COST: Cost = 360;

/// What a program that does not fit may cost more, for leaving e times fewer parts wrong.
const NEARNESS: f32 = 24.0;

/// A region of the stock or, if not `inside`, all but that region.
#[derive(Clone, Copy, PartialEq)]
struct Literal {
    region: usize,
    inside: bool,
}

#[derive(Clone, PartialEq)]
struct Layer {
    source: usize,
    literals: ArrayVec<Literal, MAX_LITERALS>,
}

/// A base and its layers, from the top down.
#[derive(Clone, PartialEq)]
struct Stack {
    base: usize,
    layers: Vec<Layer>,
}

/// A program that fits the keys, with what it should pay beyond the cost of its rules.
pub(super) struct Layered {
    pub(super) tree: Tree,
    pub(super) surcharge: Cost,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) programs: Vec<Layered>,
    /// Programs that come near the outputs for little.
    pub(super) first_steps: Vec<Tree>,
}

/// The rules of a grammar that layers are made with.
pub(super) struct Layers {
    region: Sort,
    intersection: RuleId,
    difference: RuleId,
    overlays: Vec<RuleId>,
}

impl Layers {
    pub(super) fn new(grammar: &Grammar) -> Option<Self> {
        let having = |role| (0..).zip(&grammar.rules).filter(move |it| it.1.role == role);
        let (intersection, rule) = having(Role::Intersection).next()?;
        let (difference, _) = having(Role::Difference).next()?;
        let overlays = having(Role::Overlay).map(|it| it.0).collect();
        Some(Self { region: rule.sort, intersection, difference, overlays })
    }

    /// The rules that a bank can do without.
    pub(super) fn overlays(&self) -> &[RuleId] {
        &self.overlays
    }

    /// Finds programs that give `outputs` on the bank's keys, and cost less than `ceiling`.
    pub(super) fn search(
        &self,
        bank: &Bank<'_>,
        mosaic: &mut dyn Mosaic,
        outputs: &[Word],
        ceiling: Cost,
        found: &mut Findings,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let stock = Stock::take(self, bank, mosaic, outputs, budget)?;
        let mut search = Search {
            stock: &stock,
            ceiling: ceiling.min(MAX_COST),
            found,
            seen: Vec::new(),
            nearest: Default::default(),
        };
        for detours in 0..2 {
            for base in stock.likely_bases() {
                search.extend(
                    &mut Stack { base, layers: Vec::new() },
                    stock.all(),
                    detours,
                    budget,
                )?;
            }
            let steps = search.nearest.iter().flatten().map(|it| stock.program(&it.1).tree);
            search.found.first_steps = steps.filter(|tree| tree.len() > 1).collect();
        }
        Ok(())
    }
}

struct Search<'a> {
    stock: &'a Stock<'a>,
    ceiling: Cost,
    found: &'a mut Findings,
    seen: Vec<Stack>,
    /// The best rated of the stacks that do not fit: without layers, and with.
    nearest: [Option<(f32, Stack)>; 2],
}

impl Search<'_> {
    /// Adds layers below those of `stack`, which leave the parts `open`. It takes the best each
    /// time, but for so many `detours`.
    fn extend(
        &mut self,
        stack: &mut Stack,
        open: &Parts,
        detours: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let stock = self.stock;
        let wrong = difference(open, stock.base_agrees(stack.base));
        if count(&wrong) == 0 {
            return self.finish(stack.clone(), budget);
        }
        let rating = stock.cost(stack) as f32 + NEARNESS * libm::logf(count(&wrong) as f32);
        let nearest = &mut self.nearest[usize::from(!stack.layers.is_empty())];
        if nearest.as_ref().is_none_or(|known| rating < known.0) {
            *nearest = Some((rating, stack.clone()));
        }
        // Polishing may yet drop a layer.
        let allowance = (self.ceiling + self.ceiling / 3).saturating_sub(stock.cost(stack));
        if stack.layers.len() == MAX_LAYERS {
            return Ok(());
        }
        let choices = choice::best_layers(stock, open, &wrong, allowance, budget)?;
        let most = if detours > 0 && stack.layers.len() < 2 { choices.len() } else { 1 };
        for (rank, layer) in choices.into_iter().take(most).enumerate().rev() {
            let detours = detours - usize::from(rank > 0);
            if detours > 0 && !stack.layers.is_empty() {
                continue;
            }
            let open = difference(open, &stock.shown(&layer));
            stack.layers.push(layer);
            self.extend(stack, &open, detours, budget)?;
            stack.layers.pop();
        }
        Ok(())
    }

    fn finish(&mut self, stack: Stack, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (best, rivals) = polish::polish(self.stock, stack, budget)?;
        if self.seen.contains(&best) || self.stock.cost(&best) >= self.ceiling {
            return Ok(());
        }
        for stack in core::iter::once(&best).chain(&rivals) {
            budget.push(&mut self.found.programs, self.stock.program(stack))?;
        }
        self.seen.push(best);
        Ok(())
    }
}
