//! Programs as each release saved them. They must give the same outputs in every later one, so a
//! case is never changed or removed.
//!
//! To add one, write its program with no outputs: the failure shows the whole line.

mod operators;

use std::fs;
use std::path::{Path, PathBuf};

use likewise::{Batch, Cell, Cells, Kind, Program};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct File {
    tables: Vec<Table>,
}

/// Some programs that were saved for the same table.
#[derive(Deserialize)]
struct Table {
    /// The saved text, up to its last entry.
    head: String,
    rows: Vec<Vec<Value>>,
    /// What that entry holds, and then the output on each row.
    programs: Vec<Vec<Value>>,
}

/// Every file in a folder and below it, in order.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let mut all: Vec<_> = entries.flat_map(|entry| files(&entry.unwrap().path())).collect();
    all.sort();
    all
}

fn tables() -> Vec<Table> {
    let mut paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("saved"));
    paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
    let read = |path| toml::from_str::<File>(&fs::read_to_string(path).unwrap()).unwrap().tables;
    paths.iter().flat_map(read).collect()
}

/// A cell is its text, `false` if it has no value, or its text, kind and number.
fn written(cell: Cell<'_>) -> Value {
    match cell.kind {
        Kind::Blank | Kind::Text => json!(cell.text),
        Kind::Error => json!(false),
        kind => json!([cell.text, format!("{kind:?}"), cell.number]),
    }
}

fn cell(value: &Value) -> Cell<'_> {
    let Some([text, kind, number]) = value.as_array().map(Vec::as_slice) else {
        return value.as_str().map_or(Cell::ERROR, Cell::from);
    };
    let kinds = [Kind::Number, Kind::DateTime, Kind::Duration, Kind::Boolean];
    let kind = kinds.into_iter().find(|it| *kind == format!("{it:?}")).unwrap();
    Cell { kind, text: text.as_str().unwrap(), number: number.as_f64().unwrap() }
}

#[test]
fn saved_programs_give_the_outputs_that_they_gave() {
    let mut failures = Vec::new();
    for Table { head, rows, programs } in tables() {
        let column = |at: usize| Cells::collect(rows.iter().map(|row| cell(&row[at]))).unwrap();
        let columns: Vec<_> = (0..rows[0].len()).map(column).collect();
        let rows = Batch::new(rows.len(), columns.iter().map(Cells::column)).unwrap();
        for case in programs {
            let (term, mut outputs) = (case[0].as_str().unwrap(), Cells::default());
            let applied = Program::load(&format!("{head}(program {term})\n"))
                .and_then(|program| program.apply(&rows, &mut outputs));
            let found: Vec<_> = outputs.iter().map(written).collect();
            if let Err(error) = applied {
                failures.push(format!("{term}: {error}"));
            } else if found != case[1..] {
                let found: Vec<_> = found.iter().map(Value::to_string).collect();
                failures.push(format!("  ['{term}', {}],", found.join(", ")));
            }
        }
    }
    assert!(failures.is_empty(), "these now give:\n{}", failures.join("\n"));
}
