//! Makes and changes random trees, with rules drawn by their weight in each hole.

use alloc::vec::Vec;
use core::ops::Range;

use fastrand::Rng;
use hashbrown::HashMap;

use crate::grammar::{Grammar, HOLE, RuleId, Sort, Tree, nats};
use crate::guide::{Context, Guide};

/// No child has more rules, unless its parent has.
const MAX_NODES: usize = 48;

/// A place in a tree.
#[derive(Clone)]
struct Site {
    nodes: Range<usize>,
    sort: Sort,
    context: Context,
}

pub(super) struct Breeder<'a> {
    grammar: &'a Grammar,
    guide: &'a dyn Guide,
    random: Rng,
    /// For each sort, the nodes of its smallest tree and the rule at that tree's top.
    smallest: Vec<Option<(usize, RuleId)>>,
    /// For a hole, the running total of the weights of its sort's rules.
    weights: HashMap<(Sort, Context), Vec<f32>>,
    holes: Vec<(Sort, Context, usize)>,
}

impl<'a> Breeder<'a> {
    /// `None` for a grammar that has no program of a size to breed.
    pub(super) fn new(grammar: &'a Grammar, guide: &'a dyn Guide, seed: u64) -> Option<Self> {
        let (random, smallest) = (Rng::with_seed(seed), alloc::vec![None; grammar.sorts.len()]);
        let mut breeder =
            Self { grammar, guide, random, smallest, weights: HashMap::new(), holes: Vec::new() };
        let mut improved = true;
        while core::mem::take(&mut improved) {
            for (id, rule) in (0..).zip(&grammar.rules) {
                let least = breeder.smallest[rule.sort].map_or(16 * MAX_NODES, |it| it.0);
                if let Some(nodes) = breeder.nodes(id).filter(|&nodes| nodes < least) {
                    (breeder.smallest[rule.sort], improved) = (Some((nodes, id)), true);
                }
            }
        }
        breeder.smallest[grammar.start].map(|_| breeder)
    }

    /// A new program that keeps to `outline`, a tree that may have holes.
    pub(super) fn complete(&mut self, outline: &[RuleId], tree: &mut Tree) -> Option<()> {
        let mut holes = alloc::vec![(self.grammar.start, self.guide.root())];
        for &rule in outline {
            let (sort, context) = holes.pop()?;
            if rule == HOLE {
                self.smallest[sort]?;
                self.grow(sort, context, tree);
                continue;
            }
            tree.push(rule);
            let arguments = self.grammar.rule(rule).arguments.iter().enumerate().rev();
            holes.extend(arguments.map(|(at, &sort)| (sort, self.guide.inside(context, rule, at))));
        }
        Some(())
    }

    /// Of the smallest tree with this rule at its top.
    fn nodes(&self, rule: RuleId) -> Option<usize> {
        let arguments = self.grammar.rule(rule).arguments.iter();
        arguments
            .map(|&sort| Some(self.smallest[sort]?.0))
            .sum::<Option<usize>>()
            .map(|sum| sum + 1)
    }

    /// The same on every platform, as a draw of `usize` is not.
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.random.u32(..end as u32) as usize
    }

    /// A rule for a hole that has room for so many nodes, of a sort that has trees.
    fn draw(&mut self, sort: Sort, context: Context, room: usize) -> RuleId {
        let rules = &self.grammar.sorts[sort].rules;
        for attempt in 0..12 {
            let totals = self.weights.entry((sort, context)).or_insert_with(|| {
                let weights =
                    rules.iter().map(|&it| libm::expf(-nats(self.guide.cost(context, it))));
                weights
                    .scan(0.0, |total, weight| Some(*total + weight).inspect(|&sum| *total = sum))
                    .collect()
            });
            let point = self.random.f32() * totals[rules.len() - 1];
            let rule = rules[totals.partition_point(|&total| total < point)];
            // A grammar with many constants would otherwise grow nothing but leaves.
            let is_hasty = |nodes| nodes == 1 && room > 2 && attempt < 4;
            if self.nodes(rule).is_some_and(|nodes| nodes <= room && !is_hasty(nodes)) {
                return rule;
            }
        }
        self.smallest[sort].map_or(rules[0], |it| it.1)
    }

    /// Appends a new tree, small ones more often than large ones.
    fn grow(&mut self, sort: Sort, context: Context, tree: &mut Tree) {
        let room = [1, 1, 2, 3, 4, 4, 5, 6, 7, 8, 10, 14][self.below(12)];
        self.holes.push((sort, context, room));
        while let Some((sort, context, room)) = self.holes.pop() {
            let (rule, first) = (self.draw(sort, context, room), self.holes.len());
            tree.push(rule);
            let arguments = &self.grammar.rule(rule).arguments;
            for (at, &sort) in arguments.iter().enumerate().rev() {
                let least = self.smallest[sort].map_or(0, |it| it.0);
                self.holes.push((sort, self.guide.inside(context, rule, at), least));
            }
            if !arguments.is_empty() {
                let lucky = first + self.below(arguments.len());
                self.holes[lucky].2 += room.saturating_sub(self.nodes(rule).unwrap_or(room));
            }
        }
    }

    /// A random place in a tree that stands in `context`, of the given sort if there is one.
    fn site(&mut self, tree: &[RuleId], mut context: Context, sort: Option<Sort>) -> Option<Site> {
        let grammar = self.grammar;
        let suits = |&at: &usize| sort.is_none_or(|sort| grammar.rule(tree[at]).sort == sort);
        let count = (0..tree.len()).filter(suits).count();
        let start = (0..tree.len()).filter(suits).nth(self.below(count.max(1)))?;
        let mut at = 0;
        while at < start {
            let (parent, mut argument) = (tree[at], 0);
            at += 1;
            while let Some(end) = Some(grammar.subtree_end(tree, at)).filter(|&end| end <= start) {
                (at, argument) = (end, argument + 1);
            }
            context = self.guide.inside(context, parent, argument);
        }
        let nodes = start..grammar.subtree_end(tree, start);
        Some(Site { nodes, sort: grammar.rule(tree[start]).sort, context })
    }

    /// A parent with one subtree replaced: by one of the mate's, by a new one, or by a new one
    /// that holds the old.
    pub(super) fn breed(
        &mut self,
        parent: &[RuleId],
        mate: &[RuleId],
        child: &mut Tree,
    ) -> Option<()> {
        let Site { nodes, sort, context } = self.site(parent, self.guide.root(), None)?;
        child.extend(&parent[..nodes.start]);
        let choice = self.below(8);
        if choice < 2 {
            child.extend(&mate[self.site(mate, self.guide.root(), Some(sort))?.nodes]);
        } else {
            self.grow(sort, context, child);
        }
        if choice >= 6 {
            let inner = self.site(&child[nodes.start..], context, Some(sort))?.nodes;
            let inner = nodes.start + inner.start..nodes.start + inner.end;
            child.splice(inner, parent[nodes.clone()].iter().copied());
        }
        child.extend(&parent[nodes.end..]);
        (child.len() <= MAX_NODES.max(parent.len()) && child[..] != *parent).then_some(())
    }
}
