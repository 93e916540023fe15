//! Experiments on ExeDec's test sets. See docs/figures.md#steps.

mod agreement;
mod corruption;
mod forms;
mod puzzle;

use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Arguments {
    /// Tasks solved by each form of the step loop, and how its steps compare with the reference's
    Forms(forms::Arguments),
    /// How often a program agrees with the reference on fresh inputs, before and after questions
    Agreement(puzzle::Selection),
    /// Guided searches with synthetic proposals: correct programs with symbols changed at random
    Corruption(corruption::Arguments),
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    match arguments {
        Arguments::Forms(arguments) => forms::run(arguments),
        Arguments::Agreement(selection) => agreement::run(selection),
        Arguments::Corruption(arguments) => corruption::run(arguments),
    }
}

/// The mean of some figures, times `scale`, as a cell.
fn mean(figures: impl Iterator<Item = f64>, scale: f64) -> String {
    let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    if count == 0.0 { String::new() } else { format!("{:.1}", scale * sum / count) }
}

fn percent(outcomes: impl Iterator<Item = bool>) -> String {
    mean(outcomes.map(f64::from), 100.0)
}
