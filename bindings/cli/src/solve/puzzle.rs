//! A puzzle in ARC's format: some pairs of grids to learn from, and some grids to answer.

use likewise::{AnyLanguage, Batch, Cells, Learned, Objective, Session};
use serde::Deserialize;

use super::drawing::{Grid, draw};
use super::{Run, print_program};
use crate::failure::{Failure, Result, Status};
use crate::terminal::note;

/// As many as ARC allows.
const GUESSES: [&str; 2] = ["guess", "second guess"];

#[derive(Deserialize)]
struct Puzzle {
    train: Vec<Pair>,
    #[serde(default)]
    test: Vec<Pair>,
}

#[derive(Deserialize)]
struct Pair {
    input: Grid,
    output: Option<Grid>,
}

pub(super) fn solve(text: &str, language: &str, run: &Run<'_>) -> Result<()> {
    let read = serde_json::from_str(text).map_err(|error| run.about_file(Failure::reading(error)));
    let Puzzle { train, test } = read?;
    for (list, pairs) in [("train", &train), ("test", &test)] {
        if let Some(at) =
            pairs.iter().position(|pair| !pair.output.iter().chain([&pair.input]).all(is_grid))
        {
            let fault = format!(
                "pair {} in `{list}`: a grid has rows of equal length, of the integers 0 to 9",
                at + 1
            );
            return Err(run.about_file(Status::Usage.because(fault)));
        }
    }
    let texts: Vec<_> = train.iter().chain(&test).map(|pair| json(&pair.input)).collect();
    let inputs = Cells::collect(texts.iter().map(String::as_str))?;
    let rows = Batch::new(inputs.len(), [inputs.column()])?;
    let mut session = Session::new(AnyLanguage::named(language)?);
    session.options_mut().objective = Objective::Bounded(0);
    session.add_rows(&rows)?;
    for (row, pair) in rows.rows().zip(&train) {
        let unanswered = || Status::Usage.because("every pair in `train` needs an `output`");
        session.set_example(row, &*json(pair.output.as_ref().ok_or_else(unanswered)?))?;
    }
    run.solve(session, &rows, |learned| {
        for (number, pair) in (1..).zip(&train) {
            let output = pair.output.iter().map(|grid| ("output".into(), grid));
            draw([(format!("Example {number}"), &pair.input)].into_iter().chain(output));
        }
        for ((number, pair), row) in (1..).zip(&test).zip(rows.rows().skip(train.len())) {
            show_test(number, pair, &guesses(learned, row)?);
        }
        print_program(learned)
    })
}

fn is_grid(grid: &Grid) -> bool {
    let is_row = |row: &Vec<u8>| {
        !row.is_empty() && row.len() == grid[0].len() && row.iter().all(|&it| it < 10)
    };
    !grid.is_empty() && grid.iter().all(is_row)
}

fn json(grid: &Grid) -> String {
    serde_json::json!(grid).to_string()
}

/// The likeliest outputs, each with its share of the weight.
fn guesses(learned: &Learned, row: likewise::Row<'_>) -> Result<Vec<(Grid, f32)>> {
    let choices = if learned.program().is_ok() { learned.alternatives(row)? } else { Vec::new() };
    let guess = |choice: &likewise::Choice| {
        Some((serde_json::from_str(choice.value().value()?).ok()?, choice.weight()))
    };
    Ok(choices.iter().filter_map(guess).take(GUESSES.len()).collect())
}

/// The file's own answer plays no part but here.
fn show_test(number: usize, pair: &Pair, guesses: &[(Grid, f32)]) {
    let is_right = |guess: &(Grid, f32)| Some(&guess.0) == pair.output.as_ref();
    let titled = GUESSES.iter().zip(guesses).map(|(name, (grid, share))| {
        (
            if guesses.len() == 1 {
                name.to_string()
            } else {
                format!("{name}, {:.0}%", 100.0 * share)
            },
            grid,
        )
    });
    let missed = pair.output.iter().filter(|_| !guesses.iter().any(is_right));
    let grids = [(format!("Test {number}"), &pair.input)].into_iter().chain(titled);
    draw(grids.chain(missed.map(|grid| ("the file's answer".into(), grid))));
    if guesses.is_empty() {
        note("No program gives an output for this grid.");
    } else if let Some(at) = guesses.iter().position(is_right) {
        note(format_args!("The {} is the file's answer.", GUESSES[at]));
    }
}
