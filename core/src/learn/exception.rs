//! Telling an exception made for one example from a new case.
//!
//! A cell that is wholly wrong, such as one meant for the next row, is dearer as a slip than a
//! branch that spells it out. But a branch that no other row takes, for a row that looks like the
//! other examples, explains nothing: that cell is better named as a suspect.

use super::{Hypothesis, Shape, best_of};
use crate::grammar::{Example, Task};
use crate::space::Table;

/// How many other examples must look like it.
const LOOKALIKES: usize = 3;
/// The least that spelling out an exception costs, in nats. A program that is less dear than that
/// is another rule.
const SPELLING: f32 = 6.0;
/// By how many nats the program without the exception then wins.
const LEAD: f32 = 2.0;

/// If the `best` hypothesis is another with one exception, lowers the loss of missing that example.
pub(super) fn prefer_slip(hypotheses: &mut [Hypothesis], best: usize, table: &Table, task: Task) {
    let special = &hypotheses[best];
    let excepted_row = |(index, plain): (usize, &Hypothesis)| {
        let is_plainer = plain.misses.len() == special.misses.len() + 1
            && plain.loss.is_finite()
            && plain.cost + SPELLING < special.cost;
        let differs = |&row: &usize| table.options(row)[index] != table.options(row)[best];
        let mut differing = (0..table.rows()).filter(differs);
        let row = is_plainer.then(|| differing.next())??;
        differing.next().is_none().then_some((index, row))
    };
    let Some((plain, row)) = hypotheses.iter().enumerate().find_map(excepted_row) else { return };
    let outline = |row| Shape::outline(task.rows.row(row).cells());
    let (own, others) = (outline(row), task.examples.iter().filter(|example| example.row != row));
    if others.filter(|other| outline(other.row) == own).nth(LOOKALIKES - 1).is_some() {
        let relief = hypotheses[plain].total() - special.total() + LEAD;
        let misses = hypotheses[plain].misses.clone();
        for hypothesis in hypotheses.iter_mut().filter(|it| it.misses == misses) {
            hypothesis.loss = (hypothesis.loss - relief).max(0.0);
        }
    }
}

/// A confirmed example that would otherwise be the slip is an exception to the rule that the others
/// bear out. A program contrived to fit it must fit those too, and not call one of them a slip.
///
/// The losses do not yet heed what is confirmed.
pub(super) fn uphold(hypotheses: &mut [Hypothesis], examples: &[Example<'_>]) {
    let Some(rule) = best_of(hypotheses) else { return };
    let (cost, excepted) = (hypotheses[rule].cost, hypotheses[rule].misses.clone());
    if !excepted.iter().any(|&miss| examples[miss].confirmed) {
        return;
    }
    // Two examples can agree on a wrong rule, so one that is nearly as simple may overrule them.
    let is_borne_out = examples.len() - excepted.len() >= LOOKALIKES;
    for other in hypotheses.iter_mut().filter(|it| is_borne_out || it.cost > cost + LEAD) {
        if other.misses.iter().any(|miss| excepted.binary_search(miss).is_err()) {
            other.loss = f32::INFINITY;
        }
    }
}
