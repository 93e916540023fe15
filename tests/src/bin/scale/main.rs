//! Time and memory at great sizes, under a byte limit and after a cancel.
//!
//! This is apart from the benchmark because counting allocations would slow its other figures.

mod cancel;
mod memory;
mod sizes;

use clap::{Parser, ValueEnum};
use likewise_tests::benchmark::table;
use likewise_tests::{Result, heap};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

#[derive(Parser)]
struct Arguments {
    experiment: Experiment,
    /// Only the cases whose names hold this text
    #[arg(default_value = "")]
    only: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Experiment {
    /// Fills of tall and wide tables, long cells and many examples
    Sizes,
    /// The peak of each search, as a share of its byte limit
    Memory,
    /// How long a cancel takes to be honoured
    Cancel,
}

fn main() -> Result<()> {
    let Arguments { experiment, only } = Arguments::parse();
    table::print(&match experiment {
        Experiment::Sizes => sizes::figures(&only)?,
        Experiment::Memory => memory::figures(&only)?,
        Experiment::Cancel => cancel::figures(&only)?,
    });
    Ok(())
}
