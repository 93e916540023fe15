//! The vocabulary as a grammar, and the way between its trees and expressions.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::syntax::Expr;
use super::vocabulary::{Entry, Op, Sort};
use crate::grammar::{Cost, Form, Grammar, Role, RuleId, Tree};
use crate::map::Map;

/// What each further change of one `apply` costs, and a `do` within another.
const SEQUEL: Cost = 4;
const NESTING: Cost = 24;

/// What each rule of the grammar means.
#[derive(Default)]
pub(super) struct Meanings {
    rules: Vec<(Op, Vec<Sort>, Sort)>,
    ids: Map<(Sort, Op, usize), RuleId>,
}

impl Meanings {
    pub(super) fn with_grammar() -> (Self, Grammar) {
        let (mut meanings, mut grammar) = (Self::default(), Grammar::default());
        grammar.is_sample = true;
        for sort in Sort::ALL {
            grammar.add_sort(true);
            let mut add = |op: Op, form: Form, sorts: &[Sort], cost: Cost| {
                meanings.ids.insert((sort, op, sorts.len()), meanings.rules.len() as RuleId);
                meanings.rules.push((op, sorts.into(), sort));
                let rule = grammar.add_rule(sort as usize, form);
                rule.cost = cost;
                if matches!(op, Op::And | Op::Or) {
                    rule.role = Role::Commutative;
                }
            };
            for entry in sort.entries() {
                let sorts = entry.arguments.unwrap_or_default();
                for repeats in entry.op.repeats().unwrap_or(1..=1) {
                    let extra = match (sort, entry.op) {
                        (Sort::Step, Op::Do) if repeats < 2 => continue,
                        (Sort::Step, Op::Do) => NESTING,
                        (_, Op::Apply) => SEQUEL * (repeats as Cost - 1),
                        _ => 0,
                    };
                    let sorts = sorts.repeat(repeats);
                    add(entry.op, form(entry, &sorts), &sorts, entry.cost + extra);
                }
            }
            for integer in sort.integers().into_iter().flatten() {
                let cost = 6 + (integer.max(1) as u32).pow(3).ilog2();
                add(Op::Integer(integer), Form::symbol(integer.to_string()), &[], cost);
            }
        }
        (meanings, grammar)
    }

    /// The rule for an operator with so many arguments, which must be in the grammar.
    pub(super) fn rule(&self, sort: Sort, op: Op, arguments: usize) -> RuleId {
        *self.ids.get(&(sort, op, arguments)).expect("the grammar has the rule")
    }

    pub(super) fn sort(&self, rule: RuleId) -> Sort {
        self.rules[rule as usize].2
    }

    pub(super) fn tree(&self, sort: Sort, expr: &Expr) -> Tree {
        let (mut tree, mut pending) = (Tree::new(), alloc::vec![(sort, expr)]);
        while let Some((sort, expr)) = pending.pop() {
            let rule = self.rule(sort, expr.op, expr.arguments.len());
            tree.push(rule);
            pending.extend(self.rules[rule as usize].1.iter().copied().zip(&expr.arguments).rev());
        }
        tree
    }

    /// Of a tree that has no holes or macros.
    pub(super) fn expr(&self, tree: &[RuleId]) -> Expr {
        let mut stack = Vec::<Expr>::new();
        for &rule in tree.iter().rev() {
            let (op, sorts, _) = &self.rules[rule as usize];
            let arguments: Vec<_> = stack.drain(stack.len() - sorts.len()..).rev().collect();
            stack.push(op.of(arguments));
        }
        stack.swap_remove(0)
    }
}

fn form(entry: &Entry, sorts: &[Sort]) -> Form {
    if entry.arguments.is_none() {
        return Form::symbol(entry.name);
    }
    let mut items = alloc::vec![Form::symbol(entry.name)];
    if let Op::Rule { has_other } = entry.op {
        let names = ["this", "other"].into_iter().take(1 + usize::from(has_other));
        let names = Form::List(names.map(Form::symbol).collect());
        items.push(Form::List([Form::symbol("vars"), names].into()));
    }
    items.extend(sorts.iter().map(|&sort| Form::Hole(sort as usize)));
    Form::List(items)
}
