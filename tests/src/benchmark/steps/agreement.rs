//! Fitting the examples is not generalising: our program against the reference on fresh inputs.

use fastrand::Rng;
use likewise::{Cells, Learned};

use super::puzzle::{self, Puzzle, Selection};
use super::{mean, percent};
use crate::Result;
use crate::benchmark::table::{self, Row};

const FRESH_ROWS: usize = 20;
/// A list program applies to few random inputs, since every value must stay within its bound.
const DRAWS: usize = 2_000;
const QUESTIONS: usize = 3;

/// The share of the fresh rows on which a program gives what the reference does.
struct Agreement {
    /// With the examples alone.
    blind: f64,
    /// With the fresh inputs in sight.
    before: f64,
    after: f64,
    questions: usize,
}

pub(super) fn run(selection: &Selection) -> Result<()> {
    let (mut rng, mut rows, mut all) = (Rng::with_seed(0), Vec::new(), Vec::new());
    for (name, puzzles) in selection.read()? {
        let measured = puzzles.iter().map(|puzzle| measure(puzzle, &mut rng));
        let measured = measured.collect::<Result<Vec<_>>>()?;
        rows.push(row(&name, &measured));
        all.extend(measured);
    }
    rows.push(row("all", &all));
    table::print(&rows);
    Ok(())
}

fn row(split: &str, all: &[Agreement]) -> Row {
    let of = |share: fn(&Agreement) -> f64| {
        let shares = all.iter().map(share);
        format!("{} / {}", percent(shares.clone().map(|it| it == 1.0)), mean(shares, 100.0))
    };
    vec![
        ("split", split.into()),
        ("tasks", all.len().to_string()),
        ("examples only", of(|it| it.blind)),
        ("inputs seen", of(|it| it.before)),
        ("after questions", of(|it| it.after)),
        ("questions", mean(all.iter().map(|it| it.questions as f64), 1.0)),
    ]
}

fn measure(puzzle: &Puzzle, rng: &mut Rng) -> Result<Agreement> {
    let fresh = fresh_rows(puzzle, rng)?;
    let expected = puzzle::values(&puzzle.reference, &fresh)?;
    let agreement = |learned: &Learned| -> Result<f64> {
        let ours =
            learned.program().map_or(Ok(Cells::default()), |it| puzzle::values(it, &fresh))?;
        let same = ours.iter().zip(expected.iter()).filter(|(a, b)| a.value() == b.value());
        Ok(same.count() as f64 / fresh.len() as f64)
    };
    let mut session = puzzle.session()?;
    let blind = agreement(&puzzle::learn(&mut session)?.0)?;
    puzzle::with_rows(&fresh, |rows| {
        let first = puzzle.inputs.len();
        let rows = rows.clone().starting_at(first as u64);
        session.add_rows(&rows)?;
        let (mut learned, mut questions) = (puzzle::learn(&mut session)?.0, 0);
        let before = agreement(&learned)?;
        while let Some(question) = learned.question().filter(|_| questions < QUESTIONS) {
            let at = question.row() as usize - first;
            session.set_example(rows.row(at), expected.get(at))?;
            (learned, questions) = (puzzle::learn(&mut session)?.0, questions + 1);
        }
        Ok(Agreement { blind, before, after: agreement(&learned)?, questions })
    })
}

/// Rows like the examples' own, to which the reference applies.
fn fresh_rows(puzzle: &Puzzle, rng: &mut Rng) -> Result<Vec<Vec<String>>> {
    let is_text = puzzle.reference.language().name() == "robustfill";
    let mut rows = Vec::new();
    for _ in 0..DRAWS {
        let model = &puzzle.inputs[rng.usize(..puzzle.inputs.len())];
        let draw =
            |cell: &String| if is_text { text_like(cell, rng) } else { list_like(cell, rng) };
        let row = vec![model.iter().map(draw).collect()];
        let applies = puzzle::values(&puzzle.reference, &row)?.get(0).value().is_some();
        if applies && !rows.contains(&row[0]) && !puzzle.inputs.contains(&row[0]) {
            rows.extend(row);
        }
        if rows.len() == FRESH_ROWS {
            break;
        }
    }
    if rows.is_empty() {
        Err(format!("no fresh input suits {}", puzzle.reference).into())
    } else {
        Ok(rows)
    }
}

/// An integer, or up to five, of about the size and sign of those in `cell`.
fn list_like(cell: &str, rng: &mut Rng) -> String {
    let items = cell.split(['[', ',', ']']).filter_map(|item| item.parse::<i32>().ok());
    let range = items.clone().fold(0, i32::min)..=items.fold(5, i32::max);
    let len = cell.starts_with('[').then(|| rng.usize(1..=5));
    let items: Vec<_> = (0..len.unwrap_or(1)).map(|_| rng.i32(range.clone()).to_string()).collect();
    if len.is_some() { format!("[{}]", items.join(",")) } else { items.concat() }
}

/// The same delimiters, with other letters and digits. One character in five is dropped or doubled.
fn text_like(cell: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    for model in cell.chars() {
        let classes = ['0'..='9', 'A'..='Z', 'a'..='z'];
        let class = classes.into_iter().find(|it| it.contains(&model)).unwrap_or(model..=model);
        let count = [0, 2].get(rng.usize(..10)).copied().unwrap_or(1);
        text.extend((0..count).map(|_| rng.char(class.clone())));
    }
    text
}
