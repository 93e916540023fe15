//! Walks over the lists within a term. One that is used twice is still visited once.

use alloc::vec::Vec;

use super::{Full, Term, TermId, Terms};
use crate::map::{Map, Set};

/// The distinct lists within a term, each after those that it holds.
pub(crate) fn calls(terms: &Terms, term: TermId) -> Vec<TermId> {
    let (mut seen, mut order) = (Set::new(), Vec::new());
    let mut pending = alloc::vec![(term, false)];
    while let Some((term, opened)) = pending.pop() {
        if opened {
            order.push(term);
        } else if let Term::List(items) = terms.get(term)
            && seen.insert(term)
        {
            pending.push((term, true));
            pending.extend(items.iter().rev().map(|&item| (item, false)));
        }
    }
    order
}

/// A term with some of its parts replaced, the outermost first.
pub(crate) fn replace(
    terms: &mut Terms,
    term: TermId,
    replacements: &Map<TermId, TermId>,
) -> Result<TermId, Full> {
    let mut made = Map::new();
    let new = |made: &Map<_, _>, old| *replacements.get(&old).or(made.get(&old)).unwrap_or(&old);
    for call in calls(terms, term) {
        if let Term::List(items) = terms.get(call) {
            let items: Vec<_> = items.iter().map(|&item| new(&made, item)).collect();
            made.insert(call, terms.add(Term::List(&items))?);
        }
    }
    Ok(new(&made, term))
}
