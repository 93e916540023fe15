//! The loop with a language's own inverses for subgoals.
//!
//! It searches on a few examples, and adds another whenever no program that it found fits them all.

use alloc::string::String;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::Scene;
use super::statements::Deepening;
use super::trail::join;
use crate::budget::{Budget, Stop};
use crate::grammar::{Example, Spelling, Stepping, Task, Unbound};
use crate::order::Ordered;
use crate::search::Candidate;
use crate::search::concat::{self, Goal};
use crate::search::evenly;
use crate::term::{TermId, Terms, calls};

const FIRST_EXAMPLES: usize = 4;

/// How many rows without an example keep rivals apart.
const OTHER_ROWS: usize = 6;

/// How many ways to spell the outputs to find.
const PATHS: usize = 48;

/// In nats, a choice among some fifty statements.
pub(super) const STEP_COST: f32 = 4.0;

/// In nats, for a program that applies to none of the rows without an example.
const FAILURE_COST: f32 = 12.0;

pub(super) fn run(
    scene: Scene<'_>,
    stepping: Stepping<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Unbound> {
    let mut keys: Vec<_> = scene.task.examples.iter().take(FIRST_EXAMPLES).copied().collect();
    let others = evenly(&scene.task.open_rows(), OTHER_ROWS);
    while !contradict(scene.task, &keys) {
        let narrowed = Scene { task: Task { examples: &keys, ..scene.task }, ..scene };
        let mut fitting = Vec::new();
        let searched = budget
            .transient(|budget| search(narrowed, stepping, &others, terms, budget, &mut fitting));
        let (mut missed, mut steps) = (None, 0);
        for candidate in fitting {
            match check(scene, candidate, &others, terms, &mut steps) {
                Ok(candidate) => found.push(candidate),
                Err(example) => missed = missed.or(example),
            }
        }
        searched?;
        budget.charge(steps)?;
        match missed {
            Some(example) if found.is_empty() => keys.push(example),
            _ => break,
        }
    }
    Ok(())
}

/// Whether two examples ask for different outputs from the same inputs.
fn contradict(task: Task<'_>, examples: &[Example<'_>]) -> bool {
    let inputs = |example: &Example<'_>| task.rows.row(example.row).cells().map(|cell| cell.text);
    let clash =
        |a: &Example, b: &Example| a.output.text != b.output.text && inputs(a).eq(inputs(b));
    examples.iter().any(|a| examples.iter().any(|b| clash(a, b)))
}

/// Adds programs that fit the scene's examples, even if the budget then runs out.
fn search(
    Scene { language, task, options }: Scene<'_>,
    stepping: Stepping<'_>,
    others: &[usize],
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Unbound> {
    let most = options.steps.max_steps;
    match stepping {
        Stepping::Statements(binder) => {
            let (board, mut programs) = (&mut *binder.bind(task, others, budget)?, Vec::new());
            let mut deepening = Deepening { board, terms, found: &mut programs };
            let outcome = deepening.run(most, !others.is_empty(), budget);
            programs.order();
            programs.dedup();
            for program in programs {
                let statements = calls(terms, program).len();
                let cost = STEP_COST * statements as f32;
                found.extend((statements <= most).then_some(Candidate { program, cost }));
            }
            Ok(outcome?)
        }
        Stepping::Parts { operator, language: binder } => {
            let spelling = &mut *binder.bind(task, others, budget)?;
            let examples: Vec<_> =
                task.examples.iter().map(|it| (it.row, it.output.text)).collect();
            let width = options.steps.width();
            let goal = Goal {
                examples: &examples,
                other_rows: others,
                paths: PATHS,
                width,
                most: f32::INFINITY,
            };
            loop {
                let paths = concat::best_paths(spelling, &goal, budget)?;
                for path in paths.iter().filter(|path| path.parts.len() <= most) {
                    let program = spelled(spelling, operator, &path.parts, terms)?;
                    if language.compile(terms, program).is_ok() {
                        found.push(Candidate { program, cost: path.cost });
                    }
                }
                if !found.is_empty() || !spelling.widen(budget)? {
                    return Ok(());
                }
            }
        }
    }
}

fn spelled(
    spelling: &dyn Spelling,
    operator: &str,
    parts: &[u32],
    terms: &mut Terms,
) -> Result<TermId, Stop> {
    let parts = parts.iter().map(|&part| spelling.term(part, terms));
    Ok(join(operator, &parts.collect::<Result<Vec<_>, _>>()?, terms)?)
}

/// The candidate, made dearer where it does not apply to `others`; or an example that it misses.
pub(super) fn check<'a>(
    Scene { language, task, .. }: Scene<'a>,
    candidate: Candidate,
    others: &[usize],
    terms: &Terms,
    steps: &mut usize,
) -> Result<Candidate, Option<Example<'a>>> {
    let runner = language.compile(terms, candidate.program).map_err(|_| None)?;
    let (mut scratch, mut text) = (Bump::new(), String::new());
    let mut gives = |row, expected: Option<&str>| {
        scratch.reset();
        text.clear();
        let applies = runner.run(task.rows.row(row), &scratch, &mut text).is_some();
        *steps += 16 + text.len();
        applies && expected.is_none_or(|expected| expected == text)
    };
    if let Some(&missed) = task.examples.iter().find(|it| !gives(it.row, Some(it.output.text))) {
        return Err(Some(missed));
    }
    let failures = others.iter().filter(|&&row| !gives(row, None)).count();
    let cost = candidate.cost + FAILURE_COST * failures as f32 / others.len().max(1) as f32;
    Ok(Candidate { cost, ..candidate })
}
