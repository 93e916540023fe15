//! Pieces from a model's formulas, so that a near miss is repaired by the search.
//!
//! A formula that is nearly right has most of the answer in it. Its parts become pieces, to be
//! joined with others; its value becomes a root, to be cut and edited; and each of its numbers is
//! tried one higher and one lower.

use alloc::vec::Vec;

use super::super::Sheet;
use super::super::formula::Formula;
use super::super::program::{Node, Program, Text};
use super::super::quantity::Typing;
use super::super::weights::weights;
use super::pool::Pool;
use super::roots::Root;
use super::sample::{Sample, Subject};
use crate::budget::{Budget, Stop};
use crate::guide::{read_replies, tally};
use crate::term::Terms;

weights! {
    /// A proposal's value, for one vote.
    PROPOSAL = 4.0;
    PART_OF_PROPOSAL = 5.0;
    PROPOSAL_OFF_BY_ONE = 6.0;
}

const MOST_PROPOSALS: usize = 8;
const MOST_ROOTS: usize = 4;
const MOST_VARIANTS: usize = 32;

/// Offers the pieces, and gives the roots.
pub(super) fn find<'a>(
    sheet: &Sheet,
    sample: &Sample<'a>,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Root<'a>>, Stop> {
    let (mut terms, mut roots) = (Terms::default(), Vec::new());
    let proposals = tally(&read_replies(sheet, sample.task, &mut terms, budget));
    for (term, votes) in proposals.into_iter().take(MOST_PROPOSALS) {
        let Ok(Program { text, .. }) = Program::parse(&terms, term) else { continue };
        let Node::Formula(formula) = text.node() else { continue };
        let cost = |weight| sample.cost(weight) - libm::logf(votes as f32).min(2.0);
        let text = convert_formula(sample, formula.clone());
        let values = sample.values(|row| sample.value(&text, row));
        sample.pay(100 * sample.rows(), budget)?;
        // One that fits is weighed as it stands, against all that the search finds.
        if sample.examples.iter().all(|row| values[row] == Some(sample.outputs[row])) {
            continue;
        }
        let fragments =
            formula.fragments().into_iter().skip(1).map(|it| (it, cost(PART_OF_PROPOSAL)));
        let neighbours = formula.neighbours().map(|it| (it, cost(PROPOSAL_OFF_BY_ONE)));
        for (variant, cost) in fragments.take(MOST_VARIANTS).chain(neighbours.take(MOST_VARIANTS)) {
            sample.note_steps(100 * sample.shown.len());
            pool.try_text(sample, convert_formula(sample, variant), cost, budget)?;
        }
        let subject = Subject { text: text.clone(), values, cost: cost(PROPOSAL) };
        pool.offer(sample, &subject, None, budget)?;
        if roots.len() < MOST_ROOTS && sample.shown.iter().any(|row| values[row].is_some()) {
            roots.push(Root { subject, targets: Vec::new() });
        }
    }
    Ok(roots)
}

/// The formula as an expression. For typed examples, it gives the canonical text of its value.
fn convert_formula(sample: &Sample<'_>, formula: Formula) -> Text {
    let text = Text::from(Node::Formula(formula));
    match sample.typing.as_ref().and_then(Typing::build_formula_converter) {
        Some(converter) => Node::Quantity([text].into(), converter).into(),
        None => text,
    }
}
