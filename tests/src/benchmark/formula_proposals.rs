//! What a model's formula is worth to a fill: alone, left out, and with the search.

use std::collections::BTreeMap;

use likewise::{Cells, Program};

use super::accuracy::Tasks;
use super::table::{self, Row};
use crate::measure::{Attempt, first_rows};
use crate::{Likewise, Result, Task, suite};

/// The model saw this many examples of each task, and the inputs of the other rows.
const EXAMPLES: usize = 2;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    tasks: Tasks,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let path = suite::corpus_folder().with_file_name("proposals.toml");
    let replies: BTreeMap<String, String> = toml::from_str(&std::fs::read_to_string(path)?)?;
    let mut results: BTreeMap<&str, Vec<[bool; 4]>> = BTreeMap::new();
    let tasks = arguments.tasks.read()?;
    for task in &tasks {
        let Some(reply) = task.name.rsplit('/').next().and_then(|name| replies.get(name)) else {
            continue;
        };
        let mut told = Likewise::default();
        told.0.add_proposal(reply)?;
        let examples = first_rows(task, EXAMPLES);
        let is_right = |engine: &Likewise| Attempt::new(engine, task, &examples).wrong.is_empty();
        let reviews = told.session(task, &examples)?.review_proposals(None)?;
        let program = reviews.first().and_then(|review| review.program());
        let is_right_alone = program.is_some_and(|program| is_right_alone(task, program));
        let result =
            [program.is_some(), is_right_alone, is_right(&Likewise::default()), is_right(&told)];
        for batch in task.name.split('/').take(1).chain(["all"]) {
            results.entry(batch).or_default().push(result);
        }
    }
    let row = |(batch, results): (&&str, &Vec<[bool; 4]>)| -> Row {
        let percent = |at: usize| {
            100.0 * results.iter().filter(|it| it[at]).count() as f64 / results.len() as f64
        };
        let shares = ["read", "formula alone", "search alone", "both"].into_iter().enumerate();
        let counts = [("batch", batch.to_string()), ("tasks", results.len().to_string())];
        counts
            .into_iter()
            .chain(shares.map(|(at, name)| (name, format!("{:.1}", percent(at)))))
            .collect()
    };
    table::print(&results.iter().map(row).collect::<Vec<_>>());
    Ok(())
}

fn is_right_alone(task: &Task, program: &str) -> bool {
    let width = task.inputs.len();
    let saved = format!(
        "(likewise 1) (language sheet) (inputs {width}) (output \"\") (blank-rows blank) (program {program})"
    );
    let mut cells = Cells::default();
    let applied =
        Program::load(&saved).and_then(|program| program.apply(&task.batch(), &mut cells));
    applied.is_ok()
        && cells.iter().map(|cell| cell.text).eq(task.outputs.iter().map(String::as_str))
}
