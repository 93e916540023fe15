//! Writes trees that may have holes, with `?` for each.

use alloc::string::{String, ToString};

use super::brackets::MISSING;
use crate::grammar::{Form, Grammar, HOLE, RuleId, Tree};
use crate::term::{Full, TermId, Terms};

/// A grammar with one more rule, which spells a hole.
pub(crate) struct Speller(Grammar);

impl Speller {
    pub(crate) fn new(grammar: &Grammar) -> Self {
        let mut grammar = grammar.clone();
        grammar.add_rule(grammar.start, Form::symbol(MISSING));
        Self(grammar)
    }

    pub(crate) fn term(&self, tree: &[RuleId], terms: &mut Terms) -> Result<TermId, Full> {
        let missing = self.0.rules.len() as RuleId - 1;
        let tree: Tree = tree.iter().map(|&it| if it == HOLE { missing } else { it }).collect();
        self.0.term(&tree, terms)
    }

    pub(crate) fn text(&self, tree: &[RuleId]) -> Result<String, Full> {
        let mut terms = Terms::default();
        let term = self.term(tree, &mut terms)?;
        Ok(terms.display(term).to_string())
    }
}
