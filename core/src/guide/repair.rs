//! Repairs a term into a typed tree of the grammar's rules.
//!
//! Of all the ways to derive the term, the one that keeps most symbols with fewest faults wins.
//! What no rule explains becomes a hole, and the good subtrees below it are kept as loose pieces.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::budget::{Budget, Stop};
use crate::grammar::{Form, Grammar, HOLE, Role, Rule, RuleId, Sort, Tree};
use crate::term::{Term, TermId, Terms};

/// A term with more symbols, or deeper in nested calls of the repairer, is broken into pieces.
const MAX_SYMBOLS: usize = 256;
const MAX_CALLS: usize = 120;

/// What is left of a proposal in the grammar. Its trees may have [`HOLE`]s.
#[derive(Clone, Debug)]
pub(crate) struct Sketch {
    /// Of the start sort.
    pub(crate) tree: Tree,
    /// Subtrees that have no place in `tree`.
    pub(crate) pieces: Vec<Tree>,
}

impl Sketch {
    pub(crate) fn trees(&self) -> impl Iterator<Item = &Tree> {
        [&self.tree].into_iter().chain(&self.pieces)
    }

    /// A stray constant or variable is as likely to come from prose as from a program.
    pub(crate) fn is_useful(&self) -> bool {
        self.tree != [HOLE] || self.pieces.iter().any(|piece| piece.len() > 1)
    }
}

#[derive(Clone, Default)]
struct Derivation {
    tree: Tree,
    /// The symbols that it keeps, less the faults that it mends.
    merit: i32,
    dropped: Vec<TermId>,
}

impl Derivation {
    fn hole(dropped: Option<TermId>) -> Self {
        Self { tree: [HOLE].into(), merit: -1, dropped: dropped.into_iter().collect() }
    }

    fn append(&mut self, other: Self) {
        self.tree.extend(other.tree);
        self.dropped.extend(other.dropped);
        self.merit += other.merit;
    }

    fn beats(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.tree != [HOLE], it.merit, core::cmp::Reverse(it.tree.len()));
        rank(self) > rank(other)
    }
}

pub(crate) struct Repairer<'a> {
    grammar: &'a Grammar,
    terms: &'a mut Terms,
    known: HashMap<(TermId, Sort), Derivation>,
    calls: usize,
}

impl<'a> Repairer<'a> {
    pub(crate) fn new(grammar: &'a Grammar, terms: &'a mut Terms) -> Self {
        Self { grammar, terms, known: HashMap::new(), calls: 0 }
    }

    pub(crate) fn sketch(&mut self, program: TermId, budget: &mut Budget) -> Result<Sketch, Stop> {
        let Derivation { tree, mut dropped, .. } =
            self.derive(program, self.grammar.start, budget)?;
        let mut pieces = Vec::new();
        while let Some(term) = dropped.pop() {
            let piece = self.derive_any(term, budget)?;
            if piece.tree != [HOLE] {
                dropped.extend(piece.dropped);
                budget.charge_bytes(size_of_val(&piece.tree[..]))?;
                budget.push(&mut pieces, piece.tree)?;
            } else if let Term::List(items) = self.terms.get(term) {
                dropped.extend(items);
            }
        }
        Ok(Sketch { tree, pieces })
    }

    /// The tree of a term in whichever sort suits it best.
    pub(crate) fn piece(&mut self, term: TermId, budget: &mut Budget) -> Result<Tree, Stop> {
        Ok(self.derive_any(term, budget)?.tree)
    }

    fn derive_any(&mut self, term: TermId, budget: &mut Budget) -> Result<Derivation, Stop> {
        (0..self.grammar.sorts.len()).try_fold(Derivation::hole(None), |best, sort| {
            let other = self.derive(term, sort, budget)?;
            Ok(if other.beats(&best) { other } else { best })
        })
    }

    fn derive(
        &mut self,
        term: TermId,
        sort: Sort,
        budget: &mut Budget,
    ) -> Result<Derivation, Stop> {
        let rules = &self.grammar.sorts[sort].rules;
        budget.charge(8)?;
        if let Some(known) = self.known.get(&(term, sort)) {
            return Ok(known.clone());
        }
        let mut best = Derivation::hole(Some(term));
        if self.calls >= MAX_CALLS || self.terms.size(term) > MAX_SYMBOLS {
            return Ok(best);
        }
        budget.charge(32 + rules.len())?;
        // Sorts may derive each other in a circle, which then meets this hole.
        self.known.try_reserve(1).map_err(|_| Stop::Bytes)?;
        self.known.insert((term, sort), best.clone());
        for &rule in rules {
            if let Some(other) = self.apply(rule, term, budget)?.filter(|it| it.beats(&best)) {
                best = other;
            }
        }
        if let (Term::List(&[only]), [HOLE]) = (self.terms.get(term), &best.tree[..]) {
            best = Derivation { merit: -1, ..Derivation::default() };
            self.fit(&Form::Hole(sort), Some(only), &mut best, budget)?;
        }
        budget.charge_bytes(256 + 8 * (best.tree.len() + best.dropped.len()))?;
        self.known.insert((term, sort), best.clone());
        Ok(best)
    }

    /// The derivation that starts with this rule, if the term is meant for it.
    fn apply(
        &mut self,
        id: RuleId,
        term: TermId,
        budget: &mut Budget,
    ) -> Result<Option<Derivation>, Stop> {
        let rule = self.grammar.rule(id);
        let name = self.terms.as_call(term).map(|call| call.0).or(self.terms.as_symbol(term));
        let is_meant = match (&rule.form, self.terms.get(term)) {
            (Form::Hole(_), _) => true,
            (Form::Text(text), found) => found == Term::Text(text),
            (Form::Symbol(symbol), Term::Symbol(name)) => symbol.eq_ignore_ascii_case(name),
            (Form::List(forms), found) => match forms.first() {
                Some(Form::Symbol(operator)) => name.is_some_and(|it| names(it, operator, rule)),
                _ => matches!(found, Term::List(_)),
            },
            _ => false,
        };
        // A bare word is a call only of an operator that has no arguments.
        let is_bare =
            matches!((&rule.form, self.terms.get(term)), (Form::List(_), Term::Symbol(_)));
        if !is_meant || is_bare && !rule.arguments.is_empty() {
            return Ok(None);
        }
        let mut derivation = Derivation { tree: [id].into(), ..Derivation::default() };
        let term = self.paired(rule, term).unwrap_or(term);
        self.fit(&rule.form, Some(term), &mut derivation, budget)?;
        let is_empty = matches!(rule.form, Form::Hole(_)) && derivation.tree[1] == HOLE;
        Ok((!is_empty).then_some(derivation))
    }

    /// `(op a b c)` as `(op (op a b) c)`, for a rule that joins two terms of its own sort.
    fn paired(&mut self, rule: &Rule, term: TermId) -> Option<TermId> {
        let joins_two = matches!(&rule.form, Form::List(forms) if forms.len() == 3)
            && rule.arguments == [rule.sort; 2];
        let Term::List(items @ &[operator, _, _, .., last]) = self.terms.get(term) else {
            return None;
        };
        let others = joins_two.then(|| Vec::from(&items[..items.len() - 1]))?;
        let others = self.terms.add(Term::List(&others)).ok()?;
        self.terms.add(Term::List(&[operator, others, last])).ok()
    }

    /// Lays a form over a term, or over nothing where an argument is missing.
    fn fit(
        &mut self,
        form: &Form,
        term: Option<TermId>,
        into: &mut Derivation,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        match (form, term.map(|term| (term, self.terms.get(term)))) {
            (&Form::Hole(sort), Some((term, _))) => {
                self.calls += 2;
                let argument = self.derive(term, sort, budget);
                self.calls -= 2;
                into.append(argument?);
            }
            (Form::Hole(_), None) => into.append(Derivation::hole(None)),
            (Form::List(forms), found) => {
                let items = match found {
                    Some((_, Term::List(items))) => Vec::from(items),
                    _ => term.into_iter().collect(),
                };
                self.calls += 1;
                for (at, form) in forms.iter().enumerate() {
                    self.fit(form, items.get(at).copied(), into, budget)?;
                }
                self.calls -= 1;
                let extra = items.get(forms.len()..).unwrap_or_default();
                into.merit -= extra.len() as i32;
                into.dropped.extend(extra);
            }
            (Form::Symbol(a), Some((_, Term::Symbol(b))))
            | (Form::Text(a), Some((_, Term::Text(b))))
                if a == b =>
            {
                into.merit += 1;
            }
            (_, Some((term, Term::List(_)))) => {
                into.merit -= 1;
                into.dropped.push(term);
            }
            _ => into.merit -= 1,
        }
        Ok(())
    }
}

/// Whether a model that wrote `name` meant this rule: its operator in another case or punctuation,
/// with or without a namespace, or the name that most languages have for what it does.
fn names(name: &str, operator: &str, rule: &Rule) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let is_word = name.bytes().any(|byte| byte.is_ascii_alphabetic());
        let kept = name.bytes().filter(move |byte| !is_word || !b"._-".contains(byte));
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    fn local(name: &str) -> &str {
        name.split_once('.').map_or(name, |(_, local)| local)
    }
    let common = match rule.role {
        Role::Conditional { .. } => "if",
        Role::Concatenation => "concat",
        _ => operator,
    };
    local(name) == common
        || letters(name).eq(letters(operator))
        || letters(local(name)).eq(letters(local(operator)))
}
