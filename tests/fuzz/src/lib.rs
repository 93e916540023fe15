//! What the targets share. A finding is a panic, a broken assertion, a hang or a glut of memory.

mod input;
mod task;

pub use input::Input;
pub use task::Task;

use likewise::{Batch, Cells, Program, Spreadsheet};

/// The outputs of a program, unless the rows are too narrow for it.
pub fn outputs(program: &Program, rows: &Batch<'_>) -> Option<Vec<Option<String>>> {
    let mut cells = Cells::default();
    program.apply(rows, &mut cells).ok()?;
    assert_eq!(cells.len(), rows.len());
    Some(cells.iter().map(|cell| cell.value().map(String::from)).collect())
}

/// Does all that a host can with a program. Saving and loading it must change nothing.
pub fn exercise(program: &Program, rows: &Batch<'_>) {
    let saved = program.save();
    let loaded = Program::load(&saved).unwrap_or_else(|error| panic!("{error}: {saved}"));
    assert_eq!(loaded.save(), saved);
    assert_eq!(outputs(&loaded, rows), outputs(program, rows), "{saved}");
    _ = program.description().map(|description| description.to_string());
    _ = program.explain(rows);
    let is_even = saved.len().is_multiple_of(2);
    _ = program
        .formula(&if is_even { Spreadsheet::excel() } else { Spreadsheet::libreoffice() }, rows);
}

/// A program of this language, if `term` is one.
pub fn load(language: &str, term: &str) -> Option<Program> {
    let head = "(inputs 1) (output \"\") (blank-rows filled)";
    Program::load(&format!("(likewise 1) (language {language}) {head} (program {term}\n)")).ok()
}
