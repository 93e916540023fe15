//! Finds how a grammar derives a term.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Form, Grammar, HOLE, RuleId, Sort, Tree};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

/// The most symbols that a program may have.
const MAX_SYMBOLS: usize = 1 << 20;

/// A term in a hole of some sort.
type Filling = (Sort, TermId);

struct Parser<'a> {
    grammar: &'a Grammar,
    terms: &'a Terms,
    is_open: &'a dyn Fn(Sort, TermId) -> bool,
    /// The first rule that derives a term from a sort, with what fills its holes.
    derived: HashMap<Filling, Option<(RuleId, Vec<Filling>)>>,
}

impl Grammar {
    /// The tree of a program. It has a [`HOLE`] for each subterm that no rule derives but
    /// `is_open` admits.
    pub(crate) fn parse(
        &self,
        terms: &Terms,
        program: TermId,
        is_open: &dyn Fn(Sort, TermId) -> bool,
    ) -> Result<Tree, Error> {
        if terms.size(program) > MAX_SYMBOLS {
            let message = Message::new("program-too-long", "a program has at most {} symbols");
            return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_SYMBOLS)));
        }
        let mut parser = Parser { grammar: self, terms, is_open, derived: HashMap::new() };
        if !parser.derives(self.start, program) {
            let message =
                Message::new("outside-grammar", "the grammar does not derive this program");
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        let (mut tree, mut pending) = (Tree::new(), alloc::vec![(self.start, program)]);
        while let Some((rule, holes)) = pending.pop().and_then(|it| parser.derived[&it].as_ref()) {
            tree.push(*rule);
            pending.extend(holes.iter().rev());
        }
        Ok(tree)
    }
}

impl Parser<'_> {
    /// No rule is a bare hole, so each call is about a smaller term than its caller.
    fn derives(&mut self, sort: Sort, term: TermId) -> bool {
        if let Some(known) = self.derived.get(&(sort, term)) {
            return known.is_some();
        }
        let (grammar, mut holes, mut found) = (self.grammar, Vec::new(), None);
        for &rule in &grammar.sorts[sort].rules {
            holes.clear();
            if matches(&grammar.rule(rule).form, self.terms, term, &mut holes)
                && holes.iter().all(|&(sort, term)| self.derives(sort, term))
            {
                found = Some((rule, holes));
                break;
            }
        }
        let found = found.or_else(|| (self.is_open)(sort, term).then(|| (HOLE, Vec::new())));
        self.derived.entry((sort, term)).or_insert(found).is_some()
    }
}

fn matches(form: &Form, terms: &Terms, term: TermId, holes: &mut Vec<Filling>) -> bool {
    match (form, terms.get(term)) {
        (&Form::Hole(sort), _) => {
            holes.push((sort, term));
            true
        }
        (Form::Symbol(a), Term::Symbol(b)) | (Form::Text(a), Term::Text(b)) => a == b,
        (Form::List(forms), Term::List(items)) if forms.len() == items.len() => {
            forms.iter().zip(items).all(|(form, &item)| matches(form, terms, item, holes))
        }
        _ => false,
    }
}
