//! The experiments of the VPA paper, and the time that votes and audits take.

mod case;
mod controlled;
mod speed;
mod tables;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use likewise::{AnyLanguage, Cells, EditKind, Objective, Session, Sheet, Sygus};

use super::accuracy::Tasks;
use super::table;
use crate::{Result, Task, suite};
use case::Case;
use controlled::{Favoured, Recipe};
use tables::Target;

#[derive(clap::Subcommand)]
pub(super) enum Arguments {
    /// Tables I, II, III and VI, on tasks with a chosen margin
    Controlled {
        #[command(flatten)]
        learner: Learner,
        /// Tasks for each setting
        #[arg(long, default_value = "30")]
        tasks: NonZeroUsize,
        /// Random edits of each sort for each task
        #[arg(long, default_value = "200")]
        trials: NonZeroUsize,
    },
    /// Table V: three examples and two rows to fill, as the paper splits Playgol
    Suite {
        #[command(flatten)]
        tasks: Tasks,
        /// Rank programs by the engine's default objective, not by misses and then cost
        #[arg(long)]
        slips: bool,
        /// Random edits of each sort for each task
        #[arg(long, default_value = "5")]
        trials: NonZeroUsize,
    },
    /// Table IV, and the SyGuS rows of Tables III and VI
    Sygus {
        /// Where the PBE_SLIA files are
        folder: PathBuf,
        #[command(flatten)]
        learner: Learner,
        /// Only one file in so many
        #[arg(long, value_name = "N", default_value = "1")]
        every: NonZeroUsize,
    },
    /// The time of a vote over ten examples, and of a one-edit audit of five
    Speed(speed::Arguments),
}

#[derive(clap::Args)]
pub(super) struct Learner {
    /// Learn in `sheet`, not in the task's own grammar
    #[arg(long)]
    sheet: bool,
    /// Rank programs by the engine's default objective, not by misses and then cost
    #[arg(long)]
    slips: bool,
}

impl Learner {
    fn session(&self, own: impl Into<AnyLanguage>) -> Session {
        let mut session =
            Session::new(if self.sheet { Sheet::default().into() } else { own.into() });
        if !self.slips {
            session.options_mut().objective = Objective::ZeroOne;
        }
        session
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    match arguments {
        Arguments::Controlled { learner, tasks, trials } => {
            controlled(&learner.session(controlled::language()?), tasks.get(), trials.get())
        }
        Arguments::Suite { tasks, slips, trials } => {
            let session = Learner { sheet: true, slips: *slips }.session(Sheet::default());
            let tasks: Vec<_> = tasks.read()?.into_iter().map(|it| (it, session.clone())).collect();
            let cases = accepted(&tasks, 3, 2)?;
            show("Table V", [tables::controls("3 examples", &cases, trials.get())])
        }
        Arguments::Sygus { folder, learner, every } => {
            let mut tasks = Vec::new();
            for path in suite::files(folder, ".sl")?.iter().step_by(every.get()) {
                match Sygus::read(&fs::read_to_string(path)?) {
                    Ok(problem) => {
                        tasks.push((task_of(&problem)?, learner.session(problem.language())))
                    }
                    Err(error) => eprintln!("{}: {error}", path.display()),
                }
            }
            sygus(&tasks)
        }
        Arguments::Speed(arguments) => speed::run(arguments),
    }
}

fn show(title: &str, rows: impl IntoIterator<Item = Result<table::Row>>) -> Result<()> {
    println!("\n{title}\n");
    table::print(&rows.into_iter().collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn controlled(session: &Session, tasks: usize, trials: usize) -> Result<()> {
    let cases =
        |margin, examples, favoured| Recipe { margin, examples, favoured }.cases(session, tasks);
    let with_margin = |margin| cases(margin, margin + 4, Favoured::Target);
    let [one, two, three] = [with_margin(1)?, with_margin(2)?, with_margin(3)?];
    let settings = [
        ("margin 2, train 2, rival favoured", &cases(2, 2, Favoured::Rival)?),
        ("margin 1, train 5", &one),
        ("margin 2, train 6", &two),
        ("margin 3, train 7", &three),
        ("random, train 5", &cases(5, 5, Favoured::Target)?),
    ];
    show("Table I", settings.map(|(name, cases)| tables::controls(name, cases, trials)))?;

    let settings = [(1, 1, &one), (2, 1, &two), (2, 2, &two), (3, 1, &three), (3, 2, &three)];
    show(
        "Table II",
        settings.map(|(margin, edits, cases)| tables::searches(margin, edits, cases)),
    )?;

    let settings = [
        ("margin 1", 1, Target::Fill, &one),
        ("margin 1", 1, Target::Vote, &one),
        ("margin 2", 2, Target::Vote, &two),
    ];
    show(
        "Table III",
        settings.map(|(name, edits, aim, cases)| tables::adaptive(name, edits, aim, cases)),
    )?;

    let settings = [("target favoured", &one), ("rival favoured", &cases(1, 5, Favoured::Rival)?)];
    show("Table VI", settings.map(|(name, cases)| tables::defences(name, cases)))
}

fn sygus(tasks: &[(Task, Session)]) -> Result<()> {
    use EditKind::*;
    // The paper holds out one row. An insertion needs one to type in and another to change.
    const HELD_OUT: usize = 3;
    let (three, five) = (accepted(tasks, 3, HELD_OUT)?, accepted(tasks, 5, HELD_OUT)?);
    let settings = [
        (&three, Output, 1),
        (&three, Output, 2),
        (&three, Inputs, 2),
        (&three, Inputs, 3),
        (&three, Deletion, 2),
        (&three, Insertion, 2),
        (&five, Output, 2),
        (&five, Output, 3),
    ];
    show("Table IV", settings.map(|(cases, kind, edits)| tables::boundary(kind, edits, cases)))?;
    show("Table III", [tables::adaptive("3 examples", 2, Target::Vote, &three)])?;
    show("Table VI", [tables::defences("3 examples", &three)])
}

fn task_of(problem: &Sygus) -> Result<Task> {
    let rows = problem.rows()?;
    let column = |at| Cells::collect(rows.rows().map(|row| row.cell(at)));
    Ok(Task {
        name: String::new(),
        headers: Vec::new(),
        inputs: (0..rows.width()).map(column).collect::<std::result::Result<_, _>>()?,
        outputs: problem.outputs().iter().map(|cell| cell.text.into()).collect(),
    })
}

/// The tasks that clean examples get wholly right, which are all that the paper attacks.
fn accepted(tasks: &[(Task, Session)], examples: usize, held_out: usize) -> Result<Vec<Case>> {
    let long_enough = tasks.iter().filter(|(task, _)| task.height() > examples);
    let case = |(task, session): &(Task, Session)| Case::new(task, session, examples, held_out);
    let mut cases = long_enough.map(case).collect::<Result<Vec<_>>>()?;
    let all = cases.len();
    cases.retain(Case::is_clean);
    println!("With {examples} examples, {} of {all} tasks are right and so accepted.", cases.len());
    if cases.is_empty() {
        return Err("there is no task to attack".into());
    }
    Ok(cases)
}
