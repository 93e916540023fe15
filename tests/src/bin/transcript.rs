//! Prints all that the engine says about each corpus task from its first two rows, down to the last
//! bit of each confidence. Two platforms must print the same.

use std::io::{BufWriter, Write, stdout};

use likewise::Filled;
use likewise_tests::{Example, Likewise, Result, suite};

const EXAMPLES: usize = 2;

fn main() -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    for task in suite::corpus(&suite::corpus_folder())? {
        let typed = task.outputs.iter().enumerate().take(EXAMPLES);
        let examples: Vec<_> =
            typed.map(|(row, text)| Example { row, text, confirmed: false }).collect();
        match Likewise::default().session(&task, &examples)?.fill(&task.batch(), None) {
            Ok(filled) => report(&task.name, &filled, &mut out)?,
            Err(error) => writeln!(out, "{}: {error}", task.name)?,
        }
    }
    Ok(out.flush()?)
}

fn report(
    name: &str,
    Filled { learned, checked, .. }: &Filled,
    out: &mut impl Write,
) -> Result<()> {
    let (stop, steps) = (learned.stop(), learned.spent().steps);
    let question = learned.question().map(|question| question.row());
    let program = learned.program().map(ToString::to_string).unwrap_or_default();
    writeln!(out, "{name}: {stop:?} after {steps} steps, asks {question:?}: {program}")?;
    let marks = checked.confidences().iter().zip(checked.doubts());
    for (cell, (confidence, doubt)) in checked.cells().iter().zip(marks) {
        writeln!(out, "  {:?} {confidence:?} {doubt:?}", cell.value())?;
    }
    Ok(())
}
