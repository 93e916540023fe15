//! Narcissus's claim that weak proposals do no harm, tried with synthetic ones.
//!
//! No model wrote them. Each is a correct program with some of its symbols replaced by others that
//! stand in the same kind of place in the suite's correct programs.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use fastrand::Rng;
use likewise::{Session, Strategy, Sygus};

use super::puzzle::{self, Selection};
use super::{mean, percent};
use crate::Result;
use crate::benchmark::table;

const PROPOSALS: usize = 10;

/// The share of the symbols to replace, or `None` for no proposals.
const DAMAGE: [Option<f32>; 4] = [None, Some(0.2), Some(0.5), Some(1.0)];

#[derive(clap::Args)]
pub(in crate::benchmark) struct Arguments {
    /// `bv` is SyGuS's bit-vector track, whose correct programs are those that we find
    #[arg(value_parser = ["deepcoder", "bv"])]
    suite: String,
    /// Where the suite is
    #[arg(long)]
    folder: PathBuf,
    /// Only one task in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The most programs that each search enumerates
    #[arg(long, default_value = "100000")]
    max_programs: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let tasks = arguments.tasks()?;
    // Operators follow a bracket, and everything else is an argument.
    let mut symbols = [Vec::new(), Vec::new()];
    for word in tasks.iter().flat_map(|(_, program)| program.split(' ')) {
        symbols[usize::from(word.starts_with('('))].push(bare(word));
    }
    let mut rows = Vec::new();
    for strategy in [Strategy::Beam, Strategy::Genetic, Strategy::Auto] {
        for damage in DAMAGE {
            let (mut rng, mut runs) = (Rng::with_seed(0), Vec::new());
            for (session, program) in &tasks {
                let mut session = session.clone();
                let options = session.options_mut();
                (options.search.strategy, options.limits.programs) =
                    (strategy, arguments.max_programs);
                for damage in [damage; PROPOSALS].into_iter().flatten() {
                    session.add_proposal(&corrupt(program, damage, &symbols, &mut rng))?;
                }
                runs.push(puzzle::learn(&mut session)?.0);
            }
            rows.push(vec![
                ("search", format!("{strategy:?}").to_lowercase()),
                (
                    "symbols redrawn",
                    damage.map_or("no proposals".into(), |it| format!("{:.0}%", 100.0 * it)),
                ),
                ("tasks", runs.len().to_string()),
                ("solved %", percent(runs.iter().map(|run| run.program().is_ok()))),
                (
                    "thousand programs",
                    mean(runs.iter().map(|run| run.spent().programs as f64), 1e-3),
                ),
            ]);
        }
    }
    table::print(&rows);
    Ok(())
}

impl Arguments {
    /// A session for each task, with a correct program.
    fn tasks(&self) -> Result<Vec<(Session, String)>> {
        let mut tasks = Vec::new();
        if self.suite == "deepcoder" {
            let (language, folder) = (self.suite.clone(), self.folder.clone());
            for (_, puzzles) in (Selection { language, folder, every: self.every }).read()? {
                for puzzle in puzzles {
                    tasks.push((puzzle.session()?, puzzle.reference.to_string()));
                }
            }
            return Ok(tasks);
        }
        for path in puzzle::files(&self.folder, "sl")?.iter().step_by(self.every.get()) {
            let problem = Sygus::read(&fs::read_to_string(path)?)?;
            let mut session = puzzle::solver(problem.language());
            problem.add_examples(&mut session)?;
            let (learned, _) = puzzle::learn(&mut session.clone())?;
            tasks.extend(learned.program().map(|program| (session, program.to_string())));
        }
        Ok(tasks)
    }
}

fn bare(word: &str) -> &str {
    word.trim_matches(['(', ')'])
}

fn corrupt(program: &str, damage: f32, symbols: &[Vec<&str>; 2], rng: &mut Rng) -> String {
    let redraw = |word: &str| {
        let others = &symbols[usize::from(word.starts_with('('))];
        let symbol =
            if rng.f32() < damage { others[rng.usize(..others.len())] } else { bare(word) };
        word.replace(bare(word), symbol)
    };
    program.split(' ').map(redraw).collect::<Vec<_>>().join(" ")
}
