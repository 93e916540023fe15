//! Runs every task in this folder as a person would who corrects the first wrong row each time.
//!
//! The tasks that still fail are listed in unsolved.txt. `UPDATE=1` rewrites that list.

use std::collections::BTreeSet;
use std::{env, fs, thread};

use likewise::{Cells, Program};
use likewise_tests::{Engine, Example, Likewise, Outcome, Task, measure, suite};

/// Our engine, with a check that each program it learns survives being saved.
struct Reloading(Likewise);

impl Engine for Reloading {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn fill(&self, task: &Task, examples: &[Example<'_>]) -> Outcome {
        let outcome = self.0.fill(task, examples);
        if let Some(program) = &outcome.program {
            let saved = program.save();
            let loaded = Program::load(&saved)
                .unwrap_or_else(|error| panic!("{}: {error}\n{saved}", task.name));
            assert_eq!(loaded.save(), saved, "{}", task.name);
            let mut cells = Cells::default();
            loaded.apply(&task.batch(), &mut cells).unwrap();
            for row in
                (0..task.height()).filter(|&row| examples.iter().all(|example| example.row != row))
            {
                assert_eq!(
                    cells.get(row).value(),
                    outcome.cell(row),
                    "{}, row {row}\n{saved}",
                    task.name
                );
            }
        }
        outcome
    }
}

#[test]
fn exactly_the_listed_tasks_are_unsolved() {
    let tasks = suite::corpus(&suite::corpus_folder()).unwrap();
    let names: BTreeSet<_> = tasks.iter().map(|task| &task.name).collect();
    assert_eq!(names.len(), tasks.len(), "two tasks in one file have the same name");

    let (engine, cores) =
        (Reloading(Likewise::default()), thread::available_parallelism().map_or(1, usize::from));
    let unsolved_from = |first| {
        let share = tasks.iter().skip(first).step_by(cores);
        share.filter(|task| measure::correct(&engine, task).right != Some(true)).collect::<Vec<_>>()
    };
    let unsolved: BTreeSet<_> = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..cores).map(|first| scope.spawn(move || unsolved_from(first))).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap())
            .map(|task| task.name.as_str())
            .collect()
    });

    let list = suite::corpus_folder().join("unsolved.txt");
    if env::var_os("UPDATE").is_some() {
        fs::write(&list, unsolved.iter().flat_map(|name| [name, "\n"]).collect::<String>())
            .unwrap();
    }
    let listed = fs::read_to_string(list).unwrap();
    let listed: BTreeSet<_> = listed.lines().collect();
    assert!(
        unsolved == listed,
        "newly failing: {:#?}\nnewly solved: {:#?}\nTo accept this, run the test with UPDATE=1.",
        &unsolved - &listed,
        &listed - &unsolved,
    );
}
