//! The benchmark's command line. An experiment is a module with its `Arguments` and a `run`.

mod accuracy;
mod calibration;
mod formula_proposals;
#[cfg(feature = "spreadsheets")]
mod formulas;
mod grids;
mod interfaces;
mod proposals;
mod questions;
mod steps;
mod stream;
mod sygus;
pub mod table;
mod trust;

use std::process::{Command, ExitCode};

use clap::Parser;

use crate::{Engine, Result};

/// Measures Likewise. See docs/benchmark.md.
#[derive(Parser)]
#[command(name = "benchmark")]
enum Experiment {
    /// Accuracy and time on a suite of columns to fill
    Accuracy(accuracy::Arguments),
    /// How often cells of each confidence are right, and how often a fill is offered unasked
    Calibration(calibration::Arguments),
    /// How many learned programs have a formula that IronCalc and LibreOffice recalculate right
    #[cfg(feature = "spreadsheets")]
    Formulas(formulas::Arguments),
    /// Puzzles of grids solved, with and without a model's proposals
    Grids(grids::Arguments),
    /// Every feature through Rust, C, C++, Python, JavaScript, the command line and Calc
    Interfaces(interfaces::Arguments),
    /// Solve curves with a model's recorded replies, and the ablation of each signal
    Proposals(proposals::Arguments),
    /// Fills from a model-written formula alone, from the search alone, and from both
    FormulaProposals(formula_proposals::Arguments),
    /// SYNTRA's comparison of ways to choose among programs, and the time to choose a question
    #[command(subcommand)]
    Questions(questions::Arguments),
    /// The step loop on the DeepCoder and RobustFill test sets
    #[command(subcommand)]
    Steps(steps::Arguments),
    /// `likewise apply` on a large file, against a plain copy through the csv crate
    Stream(stream::Arguments),
    /// The VPA paper's attacks and defences, and the time of a vote or an audit
    #[command(subcommand)]
    Trust(trust::Arguments),
    /// SyGuS problems solved, their time and the size of the answers, beside cvc5
    Sygus(sygus::Arguments),
}

/// Runs the experiment that the process's arguments name, with `peers` beside our engine.
pub fn main(peers: &[&dyn Engine]) -> ExitCode {
    let outcome = match Experiment::parse() {
        Experiment::Accuracy(arguments) => accuracy::run(&arguments, peers),
        Experiment::Calibration(arguments) => calibration::run(&arguments),
        #[cfg(feature = "spreadsheets")]
        Experiment::Formulas(arguments) => formulas::run(&arguments),
        Experiment::Grids(arguments) => grids::run(&arguments),
        Experiment::Interfaces(arguments) => interfaces::run(&arguments),
        Experiment::Proposals(arguments) => proposals::run(&arguments),
        Experiment::Questions(arguments) => questions::run(&arguments),
        Experiment::Steps(arguments) => steps::run(&arguments),
        Experiment::FormulaProposals(arguments) => formula_proposals::run(&arguments),
        Experiment::Stream(arguments) => stream::run(&arguments),
        Experiment::Trust(arguments) => trust::run(&arguments),
        Experiment::Sygus(arguments) => sygus::run(&arguments),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("benchmark: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// What a command prints, if it succeeds.
fn output_of(command: &mut Command) -> Result<String> {
    let run = command
        .output()
        .map_err(|error| format!("{}: {error}", command.get_program().display()))?;
    if !run.status.success() {
        return Err(String::from_utf8_lossy(&run.stderr).into());
    }
    Ok(String::from_utf8(run.stdout)?)
}
