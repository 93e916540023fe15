//! The ways to choose an `other` for each object: a few tests on the pair, and the nearest that
//! passes them. Most ways agree, so a search over pairs shrinks to one over objects.

use alloc::vec::Vec;

use super::catalog::{Article, Catalog};
use super::sitting::Sitting;
use crate::budget::{Budget, Stop};
use crate::grammar::{Allowance, Connective, Cost, Logic, Piece};
use crate::map::Map;
use crate::order::Ordered;

/// Only so many of the objects nearest to each are looked at.
const NEAREST: usize = 64;

/// How many relations between the objects are joined with a test of `other`.
const RELATIONS: usize = 96;

/// What stands for an object that has no partner.
pub(super) const ALONE: u8 = NEAREST as u8;

/// A test on pairs. For each object it has a bit for each of the nearest others.
#[derive(Clone)]
struct Link {
    piece: Piece,
    passed: Vec<u64>,
}

pub(super) struct Partners {
    /// For each object, the numbers of the others in its scene, nearest first.
    pub(super) nearest: Vec<Vec<u32>>,
    /// Tests, cheapest first, each with where in `nearest` the partner of each object is.
    pub(super) choices: Vec<(Piece, Vec<u8>)>,
}

impl Partners {
    /// `None` if the objects are too many for this effort.
    pub(super) fn find(
        sitting: &mut Sitting<'_>,
        catalog: &Catalog,
        Allowance { steps: effort, cost: ceiling }: Allowance,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self>, Stop> {
        let counts = sitting.scenes.iter().map(|scene| scene.objects.len());
        let pairs: usize = counts.clone().map(|count| count * count.min(NEAREST)).sum();
        let sorting: usize = counts.clone().map(|count| count * count).sum();
        if counts.max() < Some(2) || ceiling == 0 || (16 * pairs + 2 * sorting) as u64 > effort {
            return Ok(None);
        }
        budget.charge(2 * sorting)?;
        let items = sitting.items();
        budget
            .charge_bytes(4 * pairs + 16 * items * (4 * catalog.relations.len() + 4 * RELATIONS))?;
        let mut partners = Self { nearest: Vec::new(), choices: Vec::new() };
        for scene in sitting.scenes {
            for (this, object) in (0..).zip(&scene.objects) {
                let others = (0..).zip(&scene.objects).filter(|&(other, _)| other != this);
                let mut others: Vec<_> = others.map(|(at, it)| (object.distance(it), at)).collect();
                others.sort_unstable();
                partners.nearest.push(others.iter().take(NEAREST).map(|it| it.1).collect());
            }
        }
        let all = partners.nearest.iter().map(|it| !u64::MAX.unbounded_shl(it.len() as u32));
        let Logic { and, not, .. } = catalog.logic;
        let is_cheap = |test: &&Article| test.piece.cost <= ceiling;
        let any = Link { piece: Piece::default(), passed: all.collect() };
        let relations = catalog
            .relations
            .iter()
            .take_while(is_cheap)
            .map(|it| partners.relation(it, sitting, budget));
        let relations = with_negations(&any, relations.collect::<Result<_, _>>()?, not);
        let traits = catalog
            .traits
            .iter()
            .take_while(is_cheap)
            .map(|it| partners.trait_of(it, sitting, budget));
        let traits = with_negations(&any, traits.collect::<Result<_, _>>()?, not);

        let mut joined = Map::new();
        for (first, second) in cheapest_pairs(&relations, &relations, ceiling, budget)? {
            budget.charge(8 + items / 4)?;
            joined.get_or(both(first, second).collect(), || and.of([&first.piece, &second.piece]));
            if joined.len() == RELATIONS {
                break;
            }
        }
        let joined: Vec<_> =
            joined.into_entries().map(|(passed, piece)| Link { piece, passed }).collect();
        let (mut choices, end) = (Map::<Vec<u8>, _>::new(), budget.spent().steps + effort / 2);
        for (first, second) in cheapest_pairs(&joined, &traits, ceiling, budget)? {
            let choice = both(first, second).map(|passed| passed.trailing_zeros() as u8).collect();
            choices.get_or(choice, || and.of([&first.piece, &second.piece]));
            budget.charge(12 + items / 3)?;
            if budget.spent().steps > end || choices.len() as u64 > effort / 1500 {
                break;
            }
        }
        budget.charge_bytes(choices.len() * (items + 128))?;
        partners.choices = choices.into_entries().map(|(choice, piece)| (piece, choice)).collect();
        Ok(Some(partners))
    }

    /// For each object, a bit for each partner that some choice gives it.
    pub(super) fn chosen(&self) -> Vec<u64> {
        let chosen = |item: usize| {
            self.choices.iter().fold(0, |all, it| all | 1u64.unbounded_shl(it.1[item].into()))
        };
        (0..self.nearest.len()).map(chosen).collect()
    }

    fn relation(
        &self,
        test: &Article,
        sitting: &mut Sitting,
        budget: &mut Budget,
    ) -> Result<Link, Stop> {
        let passed = sitting.each(budget, |item, focus| {
            let holds = |&other: &u32| u64::from(focus.with(other as usize).holds(&test.expr));
            self.nearest[item].iter().rev().fold(0, |bits, other| bits << 1 | holds(other))
        })?;
        Ok(Link { piece: test.piece.clone(), passed })
    }

    fn trait_of(
        &self,
        test: &Article,
        sitting: &mut Sitting,
        budget: &mut Budget,
    ) -> Result<Link, Stop> {
        let holds = sitting.each(budget, |_, focus| focus.holds(&test.expr))?;
        let passed = sitting.each(budget, |item, focus| {
            let (holds, others) = (&holds[item - focus.this..], &self.nearest[item]);
            focus.s.charge(others.len() / 2);
            others.iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(holds[other as usize]))
        })?;
        Ok(Link { piece: test.piece.clone(), passed })
    }
}

fn both<'a>(first: &'a Link, second: &'a Link) -> impl Iterator<Item = u64> + 'a {
    first.passed.iter().zip(&second.passed).map(|(first, second)| first & second)
}

fn cheapest_pairs<'a>(
    firsts: &'a [Link],
    seconds: &'a [Link],
    ceiling: Cost,
    budget: &mut Budget<'_>,
) -> Result<impl Iterator<Item = (&'a Link, &'a Link)> + use<'a>, Stop> {
    budget.charge(2 * firsts.len() * seconds.len())?;
    let mut pairs = Vec::new();
    for (at, first) in (0u16..).zip(firsts) {
        pairs.extend(
            (0u16..).zip(seconds).map(|(to, it)| (first.piece.cost + it.piece.cost, at, to)),
        );
    }
    pairs.retain(|pair| pair.0 <= ceiling);
    pairs.sort_unstable();
    Ok(pairs.into_iter().map(|(_, at, to)| (&firsts[usize::from(at)], &seconds[usize::from(to)])))
}

/// The links that differ, with their negations and the one that any pair passes, which is first.
fn with_negations(any: &Link, links: Vec<Link>, not: Connective) -> Vec<Link> {
    let negated = |link: &Link| Link {
        piece: not.of([&link.piece]),
        passed: link.passed.iter().zip(&any.passed).map(|(passed, any)| passed ^ any).collect(),
    };
    let mut all: Vec<_> = links.iter().map(negated).chain([any.clone()]).collect();
    all.extend(links);
    all.order_by_key(|link| link.piece.cost);
    let mut distinct = Map::new();
    for Link { piece, passed } in all {
        if piece.tree.is_empty() || passed.iter().any(|&bits| bits != 0) {
            distinct.get_or(passed, || piece);
        }
    }
    distinct.into_entries().map(|(passed, piece)| Link { piece, passed }).collect()
}
