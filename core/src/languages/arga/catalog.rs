//! The repertoire and the fragments of proposals, priced for one task. Each list has the cheapest first.

use alloc::vec::Vec;

use super::grammar::Meanings;
use super::reading::Reading;
use super::repertoire::{
    self, brushes, constants, finer_tests, own_changes, paired_changes, traits,
};
use super::syntax::Expr;
use super::vocabulary::{Brush, Op, Sort};
use crate::budget::{Budget, Stop};
use crate::grammar::{Connective, Cost, Grammar, Logic, Piece, Price};
use crate::order::Ordered;

/// An expression with its tree and its price.
pub(super) struct Article {
    pub(super) expr: Expr,
    pub(super) piece: Piece,
}

/// A change that involves no `other`.
pub(super) enum Own {
    /// One brush in each of the catalog's colours, so that its cells are worked out once.
    Painting(Brush, Vec<Article>),
    Any(Article),
}

impl Own {
    pub(super) fn least_cost(&self) -> Cost {
        match self {
            Self::Painting(_, colored) => colored.iter().map(|it| it.piece.cost).min().unwrap_or(0),
            Self::Any(change) => change.piece.cost,
        }
    }
}

pub(super) struct Catalog {
    pub(super) logic: Logic,
    pub(super) exists: Connective,
    /// What a rule costs besides its filter and its changes.
    pub(super) rule_cost: Cost,
    pub(super) readings: Vec<Piece>,
    /// Tests of `this`, of the two objects together, and of `other`.
    pub(super) tests: Vec<Article>,
    pub(super) relations: Vec<Article>,
    pub(super) traits: Vec<Article>,
    pub(super) colors: Vec<Expr>,
    pub(super) own: Vec<Own>,
    pub(super) paired: Vec<Article>,
}

/// The colours that the inputs have, and those that the outputs put somewhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Palette {
    pub(super) seen: u16,
    pub(super) painted: u16,
}

impl Catalog {
    pub(super) fn new(
        meanings: &Meanings,
        grammar: &Grammar,
        palette: Palette,
        price: Price<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let article = |sort: Sort, expr: Expr| {
            let tree = meanings.tree(sort, &expr);
            Article { piece: Piece { cost: price(&tree), tree }, expr }
        };
        let priced = |sort: Sort, exprs: Vec<Expr>| {
            let mut articles: Vec<_> = exprs.into_iter().map(|it| article(sort, it)).collect();
            articles.order_by_key(|it| it.piece.cost);
            articles
        };
        let proposed = |sort: Sort| {
            let closed = grammar
                .rules
                .iter()
                .filter(move |it| it.sort == sort as usize && it.arguments.is_empty());
            closed.filter_map(|rule| Some(meanings.expr(rule.body.as_ref()?)))
        };
        let (seen, painted) = (constants(palette.seen), constants(palette.painted));
        let (mut relations, mut tests): (Vec<_>, Vec<_>) =
            proposed(Sort::Test).partition(Expr::has_other);
        let (mut paired, mut own): (Vec<_>, Vec<_>) =
            proposed(Sort::Apply).partition(Expr::has_other);
        tests.extend(traits(Op::This, &seen).into_iter().chain(finer_tests(&seen)));
        relations.extend(repertoire::relations());
        paired.extend(paired_changes(&painted));
        own.extend(own_changes(&painted));

        let (mut colors, for_bodies) = repertoire::colors(&painted);
        let for_any = colors.len();
        colors.extend(for_bodies);
        let painting = |(brush, mut change): (Brush, Expr)| {
            let mut colored = |color: &Expr| {
                change.arguments[brush.color_argument()] = color.clone();
                article(Sort::Apply, Op::Apply.of([change.clone()]))
            };
            let colors = if brush == Brush::Body { &colors } else { &colors[..for_any] };
            Own::Painting(brush, colors.iter().map(&mut colored).collect())
        };
        let own = priced(Sort::Apply, own).into_iter().map(Own::Any);
        let mut own: Vec<_> = own.chain(brushes().into_iter().map(painting)).collect();
        own.order_by_key(Own::least_cost);
        budget.charge(200 * (tests.len() + paired.len() + colors.len() * own.len() / 3))?;
        budget.charge_bytes(300 * (tests.len() + paired.len() + colors.len() * own.len()))?;
        let readings = priced(Sort::Step, Reading::all().map(Reading::step).collect());
        let connective = |op: Op, tests: usize| {
            let rule = meanings.rule(Sort::Test, op, tests);
            Connective { rule, cost: grammar.rule(rule).cost }
        };
        let (and, or, not) =
            (connective(Op::And, 2), connective(Op::Or, 2), connective(Op::Not, 1));
        Ok(Self {
            logic: Logic { and, or, not },
            exists: connective(Op::Exists, 1),
            rule_cost: grammar
                .rule(meanings.rule(Sort::Step, Op::Rule { has_other: false }, 2))
                .cost,
            readings: readings.into_iter().map(|it| it.piece).collect(),
            tests: priced(Sort::Test, tests),
            relations: priced(Sort::Test, relations),
            traits: priced(Sort::Test, traits(Op::Other, &seen)),
            paired: priced(Sort::Apply, paired),
            colors,
            own,
        })
    }
}
