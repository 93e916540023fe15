//! Solve curves on SyGuS problems with a model's recorded replies, as in the Narcissus paper.

mod plot;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use likewise::{Strategy, Sygus};
use serde::Deserialize;

use super::table::{self, Row};
use crate::Result;
use trial::{Guide, Trial};

/// Points of a curve for each tenfold of programs.
const POINTS_PER_DECADE: u32 = 4;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder of SyGuS files
    problems: PathBuf,
    /// For each model, a JSON object that maps a file's name to `{"completions": [replies…]}`
    #[arg(required = true)]
    replies: Vec<PathBuf>,
    #[arg(long, default_value = "beam")]
    search: Search,
    /// The guides to compare
    #[arg(long, value_delimiter = ',', default_value = "none,frequency,context")]
    guides: Vec<Guide>,
    /// The most programs that a run enumerates
    #[arg(long, default_value = "1000000")]
    programs: u64,
    /// Average over this many seeds, each on a thread of its own. Paces are taken only with one
    #[arg(long, default_value = "1")]
    seeds: NonZeroUsize,
    /// Only one problem in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Draw the curves in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Search {
    Auto,
    Beam,
    Genetic,
}

#[derive(Deserialize)]
struct Recorded {
    completions: Vec<String>,
}

/// The problems that one guide solves within each budget, as a mean over the seeds.
#[derive(Clone)]
struct Curve {
    guide: String,
    solved: Vec<f64>,
    /// For each problem, the times of the runs that used their whole budget in vain.
    failures: Vec<Vec<Duration>>,
}

/// The curves for one model's replies.
struct Panel {
    model: String,
    problems: usize,
    curves: Vec<Curve>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let point = |at| 10f64.powf(f64::from(at) / f64::from(POINTS_PER_DECADE)).round() as u64;
    let below = (0..).map(point).take_while(|&budget| budget < arguments.programs);
    let budgets: Vec<_> = below.chain([arguments.programs]).collect();
    let (mut panels, mut unguided) = (Vec::new(), BTreeMap::new());
    for path in &arguments.replies {
        let recorded: BTreeMap<String, Recorded> = serde_json::from_slice(&fs::read(path)?)?;
        let names: Vec<_> = recorded.keys().cloned().collect();
        let mut curves = Vec::new();
        for &guide in &arguments.guides {
            // Without a guide, all models that answered the same problems have the same curve.
            let known = unguided.get(&names).filter(|_| guide == Guide::None).cloned();
            let curve = known.map_or_else(|| measure(arguments, &recorded, guide, &budgets), Ok)?;
            if guide == Guide::None {
                unguided.insert(names.clone(), curve.clone());
            }
            curves.push(curve);
        }
        let model = path.file_stem().unwrap_or_default().to_string_lossy().into();
        panels.push(Panel { model, problems: names.len().div_ceil(arguments.every.get()), curves });
    }
    let rows =
        panels.iter().flat_map(|panel| panel.curves.iter().map(|it| panel.row(it, &budgets)));
    table::print(&rows.collect::<Vec<_>>());
    if let Some(path) = &arguments.plot {
        fs::write(path, plot::draw(&panels, &budgets))?;
    }
    Ok(())
}

fn measure(
    arguments: &Arguments,
    recorded: &BTreeMap<String, Recorded>,
    guide: Guide,
    budgets: &[u64],
) -> Result<Curve> {
    let strategy = match arguments.search {
        Search::Auto => Strategy::Auto,
        Search::Beam => Strategy::Beam,
        Search::Genetic => Strategy::Genetic,
    };
    // Neighbours by name are often variants of one problem, so a stranger is half the list away.
    let shift = if guide == Guide::Stranger { recorded.len() / 2 } else { 0 };
    let replies = recorded.values().cycle().skip(shift);
    let mut problems = Vec::new();
    for (name, replies) in recorded.keys().zip(replies).step_by(arguments.every.get()) {
        let problem = Sygus::read(&fs::read_to_string(arguments.problems.join(name))?)?;
        problems.push((problem, &replies.completions));
    }
    let run = |seed| {
        let outcome = |(problem, replies): &(Sygus, &Vec<String>)| {
            Trial::new(problem, replies, strategy, guide, seed)?.first_success(budgets)
        };
        problems.iter().map(outcome).collect::<std::result::Result<Vec<_>, _>>()
    };
    let seeds = arguments.seeds.get();
    let runs = thread::scope(|scope| {
        let threads: Vec<_> =
            (0..seeds as u64).map(|seed| scope.spawn(move || run(seed))).collect();
        threads.into_iter().map(|it| it.join().expect("no search panics")).collect::<Vec<_>>()
    });
    let (mut solved, mut failures) = (vec![0.0; budgets.len()], vec![Vec::new(); problems.len()]);
    for run in runs {
        for ((first, time), times) in run?.into_iter().zip(&mut failures) {
            solved[first..].iter_mut().for_each(|it| *it += 1.0 / seeds as f64);
            times.extend((first == budgets.len() && seeds == 1).then_some(time));
        }
    }
    let guide = guide.to_possible_value().map(|it| it.get_name().into()).unwrap_or_default();
    Ok(Curve { guide, solved, failures })
}

impl Panel {
    fn row(&self, curve: &Curve, budgets: &[u64]) -> Row {
        let mut row = vec![("Replies", self.model.clone()), ("Guide", curve.guide.clone())];
        let marks = [("10²", 100), ("10³", 1000), ("10⁴", 10_000), ("10⁵", 100_000)];
        for (heading, budget) in marks {
            let at = budgets[..budgets.len() - 1].binary_search(&budget).ok();
            row.extend(at.map(|at| (heading, format!("{:.1}", curve.solved[at]))));
        }
        row.extend([
            ("Solved", format!("{:.1}", curve.solved[budgets.len() - 1])),
            (
                "Area, %",
                format!("{:.1}", 100.0 * area(&curve.solved, budgets) / self.problems as f64),
            ),
        ]);
        let pace = self.pace(curve, budgets[budgets.len() - 1]);
        row.extend(pace.map(|pace| ("Programs/ms", format!("{pace:.0}"))));
        row
    }

    /// Problems differ in what a program costs, so paces are taken on those that defeat every guide.
    fn pace(&self, curve: &Curve, programs: u64) -> Option<f64> {
        let defeats_all = |&at: &usize| self.curves.iter().all(|it| !it.failures[at].is_empty());
        let shared = (0..self.problems).filter(defeats_all);
        let times: Vec<_> = shared.flat_map(|at| &curve.failures[at]).collect();
        let milliseconds = times.iter().map(|time| time.as_secs_f64() * 1000.0).sum::<f64>();
        (!times.is_empty()).then(|| programs as f64 * times.len() as f64 / milliseconds)
    }
}

/// The mean height of a curve over the logarithm of the budget.
fn area(solved: &[f64], budgets: &[u64]) -> f64 {
    let log = |at: usize| (budgets[at] as f64).ln();
    let strip = |at: usize| (solved[at - 1] + solved[at]) / 2.0 * (log(at) - log(at - 1));
    (1..budgets.len()).map(strip).sum::<f64>() / log(budgets.len() - 1)
}

#[test]
fn each_decade_counts_alike_in_the_area() {
    assert!((area(&[0.0, 0.0, 8.0], &[1, 10, 100]) - 2.0).abs() < 1e-9);
}
