//! Evaluates rules and whole trees on columns of words.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::budget::{Budget, Stop};
use crate::grammar::{Domain, Grammar, HOLE, MAX_ARITY, RuleId, Word};

/// A domain that knows the macros of its grammar too.
pub(crate) struct Machine<'a> {
    pub(crate) grammar: &'a Grammar,
    pub(crate) domain: &'a mut dyn Domain,
    /// Spare stacks of columns: one for a tree, and one for a macro within it.
    stacks: Vec<Vec<Word>>,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(grammar: &'a Grammar, domain: &'a mut dyn Domain) -> Self {
        Self { grammar, domain, stacks: Vec::new() }
    }

    /// As [`Domain::apply`], for any rule.
    pub(crate) fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        if let Some(body) = &self.grammar.rule(rule).body {
            return self.run(body, rows, arguments, values, budget);
        }
        budget.charge(2 + rows.len() / 8)?;
        self.domain.apply(rule, rows, arguments, values, budget)
    }

    /// Sets `values` to those of a tree on `rows`, given a column for each of its holes.
    pub(crate) fn run(
        &mut self,
        tree: &[RuleId],
        rows: &[usize],
        mut holes: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (mut stack, lanes) = (self.stacks.pop().unwrap_or_default(), rows.len());
        stack.clear();
        let ran = tree.iter().rev().try_for_each(|&rule| {
            budget.reserve(&mut stack, lanes)?;
            if let (HOLE, [others @ .., last]) = (rule, holes) {
                stack.extend_from_slice(last);
                holes = others;
                return Ok(());
            }
            let base = stack.len() - lanes * self.grammar.rule(rule).arguments.len();
            let arguments: ArrayVec<_, MAX_ARITY> = stack[base..].rchunks(lanes).collect();
            self.apply(rule, rows, &arguments, values, budget)?;
            drop(arguments);
            stack.truncate(base);
            stack.extend_from_slice(values);
            Ok(())
        });
        self.stacks.push(stack);
        ran
    }
}
