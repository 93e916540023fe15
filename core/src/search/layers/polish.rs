//! Makes a stack that fits cheaper, one piece at a time. The pieces that would do as well are its
//! rivals: they may differ on a row that has no example.

use alloc::vec::Vec;

use super::parts::{count, difference, intersection, is_within, meet};
use super::stock::Stock;
use super::{Layer, Literal, Stack};
use crate::budget::{Budget, Stop};
use crate::order::Ordered;

/// How many stand-ins are taken for each piece, and how many rivals are kept in all.
const STAND_INS: usize = 3;
const RIVALS: usize = 16;

/// The cheapest stack within reach of this one, and its rivals.
pub(super) fn polish(
    stock: &Stock<'_>,
    mut stack: Stack,
    budget: &mut Budget<'_>,
) -> Result<(Stack, Vec<Stack>), Stop> {
    loop {
        let mut variants = Vec::new();
        for at in 0..stack.layers.len() {
            for layer in stand_ins(stock, &stack, at, budget)? {
                let mut variant = stack.clone();
                variant.layers.splice(at..=at, layer);
                variants
                    .extend((variant != stack && !variants.contains(&variant)).then_some(variant));
            }
        }
        variants.order_by_key(|variant| stock.cost(variant));
        variants.truncate(RIVALS);
        if variants.first().is_none_or(|best| stock.cost(best) >= stock.cost(&stack)) {
            return Ok((stack, variants));
        }
        stack = variants.swap_remove(0);
    }
}

/// What can take the place of one layer: another, or nothing.
fn stand_ins(
    stock: &Stock<'_>,
    stack: &Stack,
    at: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<Option<Layer>>, Stop> {
    let (above, layer, below) = (&stack.layers[..at], &stack.layers[at], &stack.layers[at + 1..]);
    let open =
        above.iter().fold(stock.all().to_vec(), |open, it| difference(&open, &stock.shown(it)));
    let mut right = stock.base_agrees(stack.base).to_vec();
    for lower in below.iter().rev() {
        let (shown, agrees) = (stock.shown(lower), stock.agrees(&stock.sources[lower.source]));
        let words = right.iter_mut().zip(shown).zip(agrees);
        words.for_each(|((right, shown), agrees)| *right = *right & !shown | shown & agrees);
    }
    let needed = difference(&open, &right);
    if count(&needed) == 0 {
        return Ok([None].into());
    }

    let mut layers = Vec::new();
    let mut room = open.clone();
    layer.literals.iter().for_each(|&literal| stock.narrow(&mut room, literal));
    let suits = |source: &usize| {
        let (has, agrees) =
            (stock.has(&stock.sources[*source]), stock.agrees(&stock.sources[*source]));
        is_within(&needed, agrees) && !meet(&difference(has, agrees), &room)
    };
    let sources = (0..stock.sources.len()).filter(suits).take(STAND_INS);
    layers.extend(sources.map(|source| Layer { source, ..layer.clone() }));

    // Each literal gives way alone, and then all of them together.
    let len = layer.literals.len();
    for gone in (0..len).map(|it| it..it + 1).chain((len > 1).then_some(0..len)) {
        budget.charge(stock.regions.len() * (1 + stock.width() / 16))?;
        let mut rest = layer.clone();
        rest.literals.drain(gone);
        let shown = intersection(&stock.shown(&rest), &open);
        let spoiled = difference(&shown, stock.agrees(&stock.sources[layer.source]));
        let literal = |(region, item)| {
            let separates = |a, b| is_within(a, stock.has(item)) && !meet(b, stock.has(item));
            let inside = separates(&needed, &spoiled);
            (inside || separates(&spoiled, &needed)).then_some(Literal { region, inside })
        };
        for literal in stock.regions.iter().enumerate().filter_map(literal).take(STAND_INS) {
            let mut layer = rest.clone();
            layer.literals.push(literal);
            layers.push(layer);
        }
        layers.extend((count(&spoiled) == 0).then_some(rest));
    }
    budget.charge(stock.sources.len() * (1 + stock.width() / 16))?;
    Ok(layers.into_iter().filter(|layer| stock.layer_cost(layer).is_some()).map(Some).collect())
}
