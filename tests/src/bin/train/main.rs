//! Fits the weights of `sheet` to the corpus, and rewrites the table that the core compiles in.
//!
//! A program's cost is nearly linear in the weights, so nudging each weight once shows how every
//! rival's cost moves with it. The fit is then made on those lines, with no further search, and the
//! whole is repeated because other rivals come up. Nothing is random: a rerun gives the same table.

mod fit;
mod lesson;
mod shifts;

use std::fmt::Write;
use std::path::Path;

use likewise_tests::{Result, Task, suite};

use crate::lesson::Lesson;
use crate::shifts::Shifts;

const ROUNDS: usize = 2;

/// This batch measures what the weights are worth, so they are never fitted to it.
const HELD_OUT: &str = "mixed/";

/// A smaller shift is not worth a line of the table.
const LEAST_SHIFT: f32 = 0.025;

fn main() -> Result<()> {
    let mut tasks = suite::corpus(&suite::corpus_folder())?;
    tasks.retain(|task| !task.name.starts_with(HELD_OUT));

    // Starting from the priors, and not from the table that is compiled in.
    let mut shifts = Shifts::new();
    for round in 1..=ROUNDS {
        let lessons = lessons(&tasks, &shifts);
        let before = fit::loss(&lessons, &shifts);
        shifts = fit::fit(&lessons, shifts);
        let after = fit::loss(&lessons, &shifts);
        println!("round {round}: {} lessons, mean loss {before:.3} to {after:.3}", lessons.len());
    }

    let mut table = String::from(
        "//! Written by the trainer: how far the corpus moves each weight from its prior.\n\n\
         pub(super) const SHIFTS: &[(&str, f32)] = &[\n",
    );
    for (name, shift) in shifts.iter().filter(|(_, shift)| shift.abs() >= LEAST_SHIFT) {
        writeln!(table, "    (\"{name}\", {:.2}),", (shift * 20.0).round() / 20.0)?;
    }
    let path = "../core/src/languages/sheet/weights/fitted.rs";
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(path), table + "];\n")?)
}

/// In an order that does not depend on how the threads run.
fn lessons(tasks: &[Task], shifts: &Shifts) -> Vec<Lesson> {
    const THREADS: usize = 8;
    let share = |first| {
        tasks
            .iter()
            .skip(first)
            .step_by(THREADS)
            .flat_map(|task| lesson::all(task, shifts))
            .collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|first| scope.spawn(move || share(first))).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("a search does not panic"))
            .collect()
    })
}
