//! Gives a reading to a proposal that names none, and judges what it makes of the other rows.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::reading::Reading;
use super::syntax::Expr;
use super::tidy::spelled;
use super::vocabulary::Op;
use super::{differences, pay, program};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cells, Cost, Task};
use crate::languages::picture::{Habits, Picture, Scratch};
use crate::order::Ordered;
use crate::term::{TermId, Terms};

/// The work after which a reading is given up on one grid. A hundred proposals are each tried
/// under dozens of readings, and none is worth a whole run.
const TRIAL_WORK: usize = 1 << 15;

/// The steps after which no further reading is tried for one proposal.
const PROPOSAL_STEPS: u64 = 250_000;

/// How many examples a reading is tried on, and how many other rows are judged.
const EXAMPLES: usize = 4;

const FITS: (usize, i32) = (0, 0);

/// The proposal under each reading by which it fits the smallest examples or, if there is none,
/// under the one by which it gets furthest. Any other term is given back as it is.
pub(super) fn with_readings(
    proposal: TermId,
    task: Task<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
) -> Result<Vec<TermId>, Stop> {
    let is_rule = |step: &Expr| matches!(step.op, Op::Rule { .. });
    let is_unread = |it: &Expr| !it.arguments.is_empty() && it.arguments.iter().all(is_rule);
    let program = Expr::read(terms, proposal).ok().filter(is_unread);
    let (Some(program), Some((_, rules)), 1) =
        (program, terms.as_call(proposal), task.rows.width())
    else {
        return Ok([proposal].into());
    };
    let (rules, lasting, mut bump) = (Vec::from(rules), Bump::new(), Bump::new());
    let (examples, mut trials) = (smallest_examples(task, &Scratch::new(&lasting)), Vec::new());
    // Rules may be meant to see what those before them did, or to act together.
    let spacings = [rules.len(), 1];
    let end = budget.spent().steps + PROPOSAL_STEPS;
    'trials: for reading in Reading::all() {
        for &spacing in &spacings[..rules.len().min(2)] {
            let stage = |rules: &[Expr]| [&[reading.step()], rules].concat();
            let steps: Vec<_> = program.arguments.chunks(spacing).flat_map(stage).collect();
            budget.charge(4 * terms.size(proposal))?;
            let miss = first_miss(&Op::Do.of(steps), &examples, &mut bump, budget)?;
            trials.push((miss, reading, spacing));
            if budget.spent().steps > end {
                break 'trials;
            }
        }
    }
    trials.order_by_key(|trial| trial.0);
    trials.truncate(trials.partition_point(|trial| trial.0 == FITS).max(1));
    let with_reading = |(_, reading, spacing)| {
        let read = [spelled(reading, terms)?];
        let steps: Vec<_> = rules.chunks(spacing).flat_map(|it| [&read, it].concat()).collect();
        Ok(terms.call("do", &steps)?)
    };
    trials.into_iter().map(with_reading).collect()
}

/// How unlike the examples a proposal's outputs are. One that recites their colours or sizes often
/// leaves another grid as it was.
pub(super) fn oddity(task: Task<'_>, outputs: &Cells) -> Cost {
    let (bump, mut habits) = (Bump::new(), Habits::default());
    for [input, output] in smallest_examples(task, &Scratch::new(&bump)) {
        habits.note(input, output, &Scratch::new(&bump));
    }
    let is_open = |&row: &usize| task.examples.iter().all(|example| example.row != row);
    let oddity = |row: usize| {
        let s = &Scratch::new(&bump);
        let input = Picture::read(task.rows.row(row).cell(0).text, s).ok()?;
        Some(habits.oddity(input, Picture::read(outputs.get(row).text, s).ok(), s))
    };
    (0..task.rows.len()).filter(is_open).take(EXAMPLES).filter_map(oddity).sum()
}

fn smallest_examples<'a>(task: Task<'_>, s: &Scratch<'a>) -> Vec<[Picture<'a>; 2]> {
    let mut examples = Vec::from_iter(task.examples.iter().take(2 * EXAMPLES));
    examples.order_by_key(|it| it.output.text.len());
    let read = |text: &str| Picture::read(text, s).ok();
    let pairs = examples.iter().take(EXAMPLES).filter_map(|example| {
        Some([read(task.rows.row(example.row).cell(0).text)?, read(example.output.text)?])
    });
    pairs.collect()
}

/// How many examples are left from the first that the program misses, and by how many cells.
fn first_miss(
    program: &Expr,
    examples: &[[Picture<'_>; 2]],
    bump: &mut Bump,
    budget: &mut Budget<'_>,
) -> Result<(usize, i32), Stop> {
    for (at, &[input, output]) in examples.iter().enumerate() {
        bump.reset();
        let s = &Scratch::with_limit(bump, TRIAL_WORK << (2 * at.min(2)));
        let wrong = program::run(program, input, s).map_or(i32::MAX, |it| differences(it, output));
        pay(s, budget)?;
        if wrong > 0 {
            return Ok((examples.len() - at, wrong));
        }
    }
    Ok(FITS)
}
