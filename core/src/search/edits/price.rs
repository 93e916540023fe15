//! What a piece of a program costs when proposals have a say.

use alloc::vec::Vec;

use crate::grammar::{Cost, Grammar, RuleId, either, nats};
use crate::guide::{ANYWHERE, Context, Guide};

pub(super) struct Prices<'a> {
    grammar: &'a Grammar,
    guide: Option<&'a dyn Guide>,
    /// The macros that have no holes.
    fragments: Vec<(RuleId, &'a [RuleId])>,
}

impl<'a> Prices<'a> {
    pub(super) fn new(grammar: &'a Grammar, guide: Option<&'a dyn Guide>) -> Self {
        let closed = (0..).zip(&grammar.rules).filter(|(_, rule)| rule.arguments.is_empty());
        let fragments = closed.filter_map(|(id, rule)| Some((id, rule.body.as_deref()?))).collect();
        Self { grammar, guide, fragments }
    }

    /// The two weights add, so proposals make a piece cheaper and never dearer. It still costs
    /// half, since a long fragment may be one that recites the examples.
    pub(super) fn of(&self, tree: &[RuleId]) -> Cost {
        let flat = self.grammar.cost(tree);
        let Some(guide) = self.guide else { return flat };
        let guided = self.guided(guide, ANYWHERE, tree);
        ((4.0 * either(nats(flat), nats(guided)) + 0.5) as Cost).max(flat.div_ceil(2))
    }

    fn guided(&self, guide: &dyn Guide, context: Context, tree: &[RuleId]) -> Cost {
        let (mut cost, mut start) = (guide.cost(context, tree[0]), 1);
        for argument in 0..self.grammar.rule(tree[0]).arguments.len() {
            let end = self.grammar.subtree_end(tree, start);
            cost += self.guided(guide, guide.inside(context, tree[0], argument), &tree[start..end]);
            start = end;
        }
        let fragment = self.fragments.iter().find(|fragment| fragment.1 == tree);
        fragment.map_or(cost, |&(id, _)| cost.min(guide.cost(context, id)))
    }
}
