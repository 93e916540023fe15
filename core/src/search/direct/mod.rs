//! The search for a language that answers goals directly.
//!
//! The language offers pieces of the outputs, with more effort each round, until they concatenate
//! to a program that is cheap enough to believe. When none fits all the examples, programs for
//! some of them are joined by conditions, and are also reported alone, since an example may be a
//! slip.

mod branches;
mod excerpt;
mod leaves;
mod slip;

use alloc::vec::Vec;

use bumpalo::Bump;

use self::branches::Plan;
use self::excerpt::Excerpt;
use self::leaves::Leaves;
use super::{Candidate, SearchOptions};
use crate::budget::{Budget, Stop};
use crate::grammar::{Language, Pieces, Task, Unbound};
use crate::term::Terms;

/// How many programs of each kind are reported: fitting, branching and missing an example.
const REPORTED: usize = 16;
/// The default limit on steps suits cells up to this long.
const BULKY_BYTES: usize = 8 << 10;

/// `None` if the language does not answer goals directly.
pub(super) fn run(
    language: &dyn Language,
    task: Task<'_>,
    options: &SearchOptions,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Option<Result<(), Unbound>> {
    let solve = |task: Task<'_>, terms: &mut Terms, budget: &mut Budget<'_>, found: &mut _| {
        let scratch = Bump::new();
        let mut pieces = language.pieces(task, &scratch)?;
        Some(budget.discounted(bulk(task), |budget| {
            budget.transient(|budget| search(&mut *pieces, task, options, terms, budget, found))
        }))
    };
    if Excerpt::is_needless(task) {
        return solve(task, terms, budget, found).map(|searched| Ok(searched?));
    }
    // Search on a few examples, and add those that the best program gets wrong.
    let mut excerpt = Excerpt::new(task);
    loop {
        let earlier = found.len();
        let grown = match excerpt.with_task(|task| solve(task, terms, budget, found)) {
            Ok(searched) => searched?.map_err(Unbound::from),
            Err(error) => Err(error.into()),
        }
        .and_then(|()| budget.unlimited(|it| excerpt.grow(language, terms, &found[earlier..], it)));
        if !matches!(grown, Ok(true)) {
            return Some(grown.map(drop));
        }
    }
}

/// How many times the usual work a task's examples need, for their length alone.
fn bulk(task: Task<'_>) -> u64 {
    let cells = task.examples.iter().flat_map(|example| task.rows.row(example.row).cells());
    let longest = cells.map(|cell| cell.text.len()).max().unwrap_or(0);
    1 + (longest / BULKY_BYTES) as u64
}

/// The cheapest concatenations that fit every example, with their costs, after at most `rounds`
/// of gathering. This serves a language that has a task within its task, as the body of a `map` is.
pub(crate) fn concatenations(
    pieces: &mut dyn Pieces,
    task: Task<'_>,
    rounds: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<(Vec<u32>, f32)>, Stop> {
    let (leaves, mut plans) = (Leaves::new(task, pieces), Vec::new());
    for _ in 0..rounds {
        if has_good(&plans, pieces) || pieces.gather(budget).transpose()?.is_none() {
            break;
        }
        plans = leaves.fit_all(pieces, REPORTED / 2, budget)?;
    }
    Ok(plans.into_iter().filter_map(|mut plan| Some((plan.branches.pop()?.1, plan.cost))).collect())
}

fn search(
    pieces: &mut dyn Pieces,
    task: Task<'_>,
    options: &SearchOptions,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Stop> {
    // The rows are held twice: as the session laid them out, and as an excerpt or as values.
    let cells = task.rows.rows().flat_map(|row| row.cells());
    budget.charge_bytes(2 * cells.map(|cell| 8 + cell.text.len()).sum::<usize>())?;
    let mut plans = Plans::default();
    let searched = deepen(pieces, task, options, &mut plans, budget);
    let most = pieces.prices().most;
    let Plans { whole, branching, partial } = plans;
    for plan in [whole, branching, partial].iter().flatten().filter(|plan| plan.cost <= most) {
        found
            .push(Candidate { program: pieces.program(&plan.borrowed(), terms)?, cost: plan.cost });
    }
    searched
}

/// The best programs so far. Each kind is replaced as soon as a round has found its own.
#[derive(Default)]
struct Plans {
    whole: Vec<Plan>,
    branching: Vec<Plan>,
    /// These miss examples.
    partial: Vec<Plan>,
}

fn deepen(
    pieces: &mut dyn Pieces,
    task: Task<'_>,
    options: &SearchOptions,
    plans: &mut Plans,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let prices = pieces.prices();
    let mut is_early = true;
    // Some of the budget is held back, so that whatever was gathered can still be put together.
    while let Some(gathered) = budget.sparing(|budget| pieces.gather(budget)) {
        if gathered.is_err_and(|stop| !matches!(stop, Stop::Steps | Stop::Bytes)) {
            return gathered;
        }
        let mut leaves = Leaves::new(task, pieces);
        renew(&mut plans.whole, leaves.fit_all(pieces, REPORTED, budget)?);
        if task.examples.len() > 1 && (options.near_misses || !has_good(&plans.whole, pieces)) {
            leaves.fit_subsets(pieces, budget)?;
            renew(&mut plans.partial, leaves.near_misses(REPORTED));
            let conditions = pieces.conditions(budget)?;
            let joined = branches::join(&leaves, &conditions, prices, REPORTED, budget)?;
            renew(&mut plans.branching, joined);
        }
        gathered?;
        if has_good(&plans.whole, pieces) || has_good(&plans.branching, pieces) {
            break;
        }
        let fitting = plans.whole.iter().chain(&plans.branching);
        let rival = fitting.map(|plan| plan.cost).fold(f32::INFINITY, f32::min);
        let bar = options.slip.map(|price| slip::Bar { price, rival, is_early });
        if bar.is_some_and(|bar| bar.is_met(&leaves, pieces, task)) {
            break;
        }
        is_early = false;
    }
    Ok(())
}

fn renew(plans: &mut Vec<Plan>, found: Vec<Plan>) {
    if !found.is_empty() {
        *plans = found;
    }
}

fn has_good(plans: &[Plan], pieces: &dyn Pieces) -> bool {
    plans.iter().any(|plan| pieces.is_convincing(&plan.borrowed(), plan.cost))
}
