//! The benchmark, with synox and excelerate beside our engine.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use excelerate::edit::FlashFill;
use likewise_tests::{Engine, Example, Outcome, Task};
use synox::StringProgram;

type Rows<'a> = [Vec<&'a str>];
type Pairs<'a> = [(Vec<&'a str>, &'a str)];

/// An engine as a function from every row's inputs and the examples to every row's output.
struct Peer(&'static str, fn(&Rows<'_>, &Pairs<'_>) -> Option<Vec<Option<String>>>);

impl Engine for Peer {
    fn name(&self) -> &str {
        self.0
    }

    fn fill(&self, task: &Task, examples: &[Example<'_>]) -> Outcome {
        let rows: Vec<_> = (0..task.height()).map(|row| task.row(row)).collect();
        let pairs: Vec<_> = examples.iter().map(|it| (task.row(it.row), it.text)).collect();
        // synox panics on many cells that are not ASCII, which counts as finding nothing.
        let cells = panic::catch_unwind(AssertUnwindSafe(|| self.1(&rows, &pairs)));
        Outcome { cells: cells.ok().flatten().unwrap_or_default(), ..Outcome::default() }
    }
}

fn synox(rows: &Rows<'_>, pairs: &Pairs<'_>) -> Option<Vec<Option<String>>> {
    let is_unpaired = |row: &&Vec<&str>| pairs.iter().all(|(inputs, _)| inputs != *row);
    let unpaired: Vec<_> = rows.iter().filter(is_unpaired).cloned().collect();
    let program = synox::blinkfill::learn(&unpaired, pairs)?;
    Some(rows.iter().map(|row| program.run(row)).collect())
}

fn excelerate(rows: &Rows<'_>, pairs: &Pairs<'_>) -> Option<Vec<Option<String>>> {
    let program = FlashFill::learn(pairs)?;
    Some(rows.iter().map(|row| program.apply(row)).collect())
}

fn main() -> ExitCode {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("synox")) {
            report(panic);
        }
    }));
    likewise_tests::benchmark::main(&[&Peer("synox", synox), &Peer("excelerate", excelerate)])
}
