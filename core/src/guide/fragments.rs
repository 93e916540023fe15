//! Mines the fragments that proposals repeat: subtrees, whole or with one part left open.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Witness;
use crate::budget::{Budget, Stop};
use crate::grammar::{Form, Grammar, HOLE, RuleId, Tree};
use crate::order::Ordered;

/// The most nodes of a subtree that is mined.
const MAX_NODES: usize = 48;
const MAX_HOLES: usize = 3;

/// How many to keep. A closed one costs a search one program, and an open one a program for each
/// term that it tries in the hole.
const MAX_CLOSED: usize = 64;
const MAX_OPEN: usize = 96;

#[derive(Default)]
struct Support {
    weight: f32,
    /// One more than the index of the last witness that was counted.
    counted: usize,
}

/// The best closed fragments, then the best open ones. A fragment is worth the weight of the
/// proposals that hold it, times the root of the number of choices that it spares a search.
pub(super) fn mine(
    grammar: &Grammar,
    witnesses: &[Witness],
    budget: &mut Budget<'_>,
) -> Result<Vec<Tree>, Stop> {
    let mut supports = HashMap::<Tree, Support>::new();
    for (witness, number) in witnesses.iter().zip(1..) {
        for tree in witness.sketch.trees() {
            each_fragment(grammar, tree, |fragment| {
                budget.charge(16 + fragment.len())?;
                supports.try_reserve(1).map_err(|_| Stop::Bytes)?;
                let support = supports.entry_ref(fragment).or_default();
                if support.counted == 0 {
                    budget.charge_bytes(96 + size_of_val(fragment))?;
                }
                if core::mem::replace(&mut support.counted, number) < number {
                    support.weight += witness.weight;
                }
                Ok(())
            })?;
        }
    }
    let worth = |(fragment, support): (Tree, Support)| {
        let spared = fragment.len() - holes(&fragment) - 1;
        (support.weight * libm::sqrtf(spared as f32), fragment)
    };
    let mut ranked: Vec<_> = supports.into_iter().map(worth).collect();
    ranked.order_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let (closed, open): (Vec<_>, Vec<_>) =
        ranked.into_iter().map(|(_, fragment)| fragment).partition(|it| holes(it) == 0);
    Ok(closed.into_iter().take(MAX_CLOSED).chain(open.into_iter().take(MAX_OPEN)).collect())
}

fn each_fragment(
    grammar: &Grammar,
    tree: &[RuleId],
    mut visit: impl FnMut(&[RuleId]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut fragment = Tree::new();
    for start in 0..tree.len() {
        let subtree = &tree[start..grammar.subtree_end(tree, start)];
        if subtree.len() > MAX_NODES || is_alias(grammar, subtree[0]) {
            continue;
        }
        for cut in (0..subtree.len()).filter(|&cut| subtree[cut] != HOLE) {
            subtree.clone_into(&mut fragment);
            if cut > 0 {
                fragment.splice(cut..grammar.subtree_end(subtree, cut), [HOLE]);
            }
            if is_fragment(&fragment) {
                visit(&fragment)?;
            }
        }
    }
    Ok(())
}

/// Whether a tree says more than one rule does, and is not mostly open.
pub(super) fn is_fragment(tree: &[RuleId]) -> bool {
    holes(tree) <= MAX_HOLES && tree.len() - holes(tree) > 1
}

fn holes(tree: &[RuleId]) -> usize {
    tree.iter().filter(|&&rule| rule == HOLE).count()
}

/// Whether a rule only passes on a term of another sort.
fn is_alias(grammar: &Grammar, rule: RuleId) -> bool {
    rule != HOLE && matches!(grammar.rule(rule).form, Form::Hole(_))
}

/// Whether the subtree at `start` is `fragment` with its holes filled.
pub(super) fn occurs(
    grammar: &Grammar,
    fragment: &[RuleId],
    tree: &[RuleId],
    start: usize,
) -> bool {
    let step = |at: usize, &rule: &RuleId| match rule {
        HOLE => Some(grammar.subtree_end(tree, at)),
        _ => (tree[at] == rule).then_some(at + 1),
    };
    fragment.iter().try_fold(start, step).is_some()
}
