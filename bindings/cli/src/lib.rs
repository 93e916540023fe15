//! The `likewise` command, as a library so that its parsers can be fuzzed. It has no stable API.
//!
//! A subcommand is a module with its `Arguments` and a `run`, and one arm of each match below.

#[cfg(feature = "tables")]
mod apply;
#[cfg(feature = "tables")]
mod audit;
mod batch;
mod deadline;
#[cfg(feature = "tables")]
mod draft;
#[cfg(any(feature = "solve", feature = "tables"))]
mod explain;
mod failure;
#[cfg(feature = "tables")]
mod fill;
#[cfg(feature = "tables")]
mod marks;
#[cfg(feature = "tables")]
mod output;
#[cfg(any(feature = "solve", feature = "tables"))]
mod proposals;
mod search;
#[cfg(feature = "solve")]
mod solve;
#[cfg(feature = "tables")]
mod summary;
#[cfg(feature = "tables")]
mod table;
#[cfg(feature = "sheet")]
mod tag;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use failure::Status;

/// Learns a program from a few examples.
#[derive(Parser)]
#[command(name = "likewise", version)]
enum Command {
    /// Fill the rest of a column from the examples typed in it
    #[cfg(feature = "tables")]
    Fill(Box<fill::Arguments>),
    /// Run a saved program on a table of any length
    #[cfg(feature = "tables")]
    Apply(apply::Arguments),
    /// Say how far a fill can be trusted, and which wrong examples would change it
    #[cfg(feature = "tables")]
    Audit(Box<audit::Arguments>),
    /// Find a program for a SyGuS problem, an ARC puzzle or another task given by examples
    #[cfg(feature = "solve")]
    Solve(solve::Arguments),
    /// Answer requests from another program, one line of JSON each
    Batch,
}

/// Answers the requests of `likewise batch` from any reader. Says whether all could be read.
#[doc(hidden)]
pub fn serve_batch(input: impl std::io::BufRead, mut reply: impl FnMut(&str)) -> bool {
    let send = |line: &str| {
        reply(line);
        Ok(())
    };
    batch::run(input, send).is_ok()
}

/// Runs the command that the process's arguments give.
pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        #[cfg(feature = "tables")]
        Command::Fill(arguments) => fill::run(&arguments),
        #[cfg(feature = "tables")]
        Command::Apply(arguments) => apply::run(arguments),
        #[cfg(feature = "tables")]
        Command::Audit(arguments) => audit::run(&arguments),
        #[cfg(feature = "solve")]
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Batch => batch::run(std::io::stdin().lock(), terminal::print),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if failure.status != Status::Abandoned {
        terminal::note(format_args!("likewise: {}", failure.message));
    }
    ExitCode::from(failure.status as u8)
}
