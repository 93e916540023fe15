use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::*;
use crate::grammar::{AnyLanguage, Batch, Cells, Toy};
use crate::{Error, ErrorKind, Objective, Program, Session};

fn load(language: AnyLanguage, program: &str) -> Result<Program, Error> {
    let layout = "(inputs 0) (output \"\") (blank-rows filled)";
    let saved = format!("(likewise 1) (language {}) {layout} (program {program})", language.name());
    Program::load_in(language, &saved)
}

/// What a program gives on one row.
pub(crate) fn output<L: Clone + Into<AnyLanguage>>(
    language: &L,
    program: &str,
    row: &[&str],
) -> Result<Option<String>, Error> {
    let columns = row.iter().map(|&cell| Cells::collect([cell])).collect::<Result<Vec<_>, _>>()?;
    let (rows, mut cells) = (Batch::new(1, columns.iter().map(Cells::column))?, Cells::default());
    load(language.clone().into(), program)?.apply(&rows, &mut cells)?;
    Ok(cells.get(0).value().map(String::from))
}

/// Rows, of which the first have as examples what a program gives.
pub(crate) struct Puzzle {
    language: AnyLanguage,
    columns: Vec<Cells>,
    examples: Vec<String>,
}

impl Puzzle {
    /// `None` if the program does not apply to every example.
    pub(crate) fn of<const WIDTH: usize>(
        language: impl Into<AnyLanguage>,
        program: &str,
        rows: &[[impl AsRef<str>; WIDTH]],
        examples: usize,
    ) -> Option<Self> {
        let column = |at: usize| {
            Cells::collect(rows.iter().map(|row: &[_; WIDTH]| row[at].as_ref())).unwrap()
        };
        let columns = (0..WIDTH).map(column).collect();
        let mut puzzle = Self { language: language.into(), columns, examples: Vec::new() };
        let values = puzzle.values(program);
        puzzle.examples = values
            .iter()
            .take(examples)
            .map(|it| it.value().map(String::from))
            .collect::<Option<_>>()?;
        Some(puzzle)
    }

    pub(crate) fn rows(&self) -> Batch<'_> {
        Batch::new(self.columns[0].len(), self.columns.iter().map(Cells::column)).unwrap()
    }

    fn values(&self, program: &str) -> Cells {
        let mut cells = Cells::default();
        load(self.language.clone(), program).unwrap().apply(&self.rows(), &mut cells).unwrap();
        cells
    }

    pub(crate) fn session(&self) -> Session {
        let (mut session, rows) = (Session::new(self.language.clone()), self.rows());
        session.options_mut().objective = Objective::Bounded(0);
        session.add_rows(&rows).unwrap();
        for (row, output) in rows.rows().zip(&self.examples) {
            session.set_example(row, &**output).unwrap();
        }
        session
    }

    pub(crate) fn solve(&self, adjust: impl FnOnce(&mut SearchOptions)) -> Option<Program> {
        let mut session = self.session();
        session.options_mut().limits.steps = 100_000_000;
        adjust(&mut session.options_mut().search);
        solution(&mut session)
    }

    /// A session that has, as subgoals on the examples, what these programs give.
    fn with_subgoals(&self, programs: &[&str]) -> Session {
        let (mut session, rows) = (self.session(), self.rows());
        for (subgoal, program) in programs.iter().enumerate() {
            for (row, value) in
                rows.rows().zip(self.values(program).iter()).take(self.examples.len())
            {
                session.set_subgoal(subgoal, row, value).unwrap();
            }
        }
        session
    }

    pub(crate) fn steps(&self, program: &Program) -> Vec<String> {
        program.explain(&self.rows()).unwrap().iter().map(|step| step.text().into()).collect()
    }

    pub(crate) fn last_output(&self, program: &Program) -> String {
        self.values(&program.to_string()).iter().last().unwrap().text.into()
    }
}

fn solution(session: &mut Session) -> Option<Program> {
    session.learn(None).unwrap().program().ok().cloned()
}

fn texts(cells: &Cells) -> Vec<&str> {
    cells.iter().map(|cell| cell.text).collect()
}

const PAIRS: [[&str; 2]; 6] =
    [["3", "5"], ["7", "2"], ["4", "9"], ["11", "6"], ["2", "13"], ["8", "8"]];

#[test]
fn an_explanation_gives_each_steps_value_on_each_row() {
    let program = "(if (< x0 x1) (* (- x1 x0) (- x1 x0)) (/ x0 (- x1 x0)))";
    let puzzle = Puzzle::of(Toy, program, &PAIRS, 1).unwrap();
    let program = load(Toy.into(), program).unwrap();
    let steps = ["(< x0 x1)", "(- x1 x0)", "(* #2 #2)", "(/ x0 #2)", "(if #1 #3 #4)"];
    assert_eq!(puzzle.steps(&program), steps);
    let steps = program.explain(&puzzle.rows()).unwrap();
    assert_eq!(texts(steps[1].values()), ["2", "-5", "5", "-5", "11", "0"]);
    assert_eq!(steps[3].values().get(5).value(), None);
    assert_eq!(puzzle.steps(&load(Toy.into(), "x1").unwrap()), ["x1"]);
    assert_eq!(output(&AnyLanguage::from(Toy), "(/ x0 0)", &["1"]), Ok(None));
}

#[test]
fn the_forward_loop_takes_as_many_steps_as_it_may() {
    let puzzle = Puzzle::of(Toy, "(+ (* x0 x1) 1)", &PAIRS, 5).unwrap();
    let forward = |max_steps| {
        puzzle.solve(|it| it.steps = StepOptions { form: StepForm::Forward, max_steps, ..it.steps })
    };
    assert!(forward(1).is_none());
    assert_eq!(puzzle.last_output(&forward(2).unwrap()), "65");
}

#[test]
fn subgoals_bring_a_long_program_within_reach() {
    let first = "(+ (* x0 x1) (+ x0 2))";
    let second = &format!("(- (* {first} {first}) x1)");
    let puzzle = Puzzle::of(Toy, &format!("(* {second} (- x1 {first}))"), &PAIRS, 5).unwrap();
    let mut plain = puzzle.session();
    plain.options_mut().limits.steps = 2_000_000;
    assert!(solution(&mut plain).is_none());
    let mut helped = puzzle.with_subgoals(&[first, second]);
    helped.options_mut().limits.steps = 2_000_000;
    assert_eq!(puzzle.last_output(&solution(&mut helped).unwrap()), "-360888");
}

#[test]
fn a_wrong_subgoal_leaves_the_search_all_its_steps() {
    let puzzle = Puzzle::of(Toy, "(- (* x0 x0) (* x1 2))", &PAIRS, 5).unwrap();
    let needed = puzzle.session().learn(None).unwrap().spent().steps;
    let mut session = puzzle.with_subgoals(&["(/ 7919 x0)", "(- x1 1)"]);
    session.set_subgoal(2, puzzle.rows().row(0), "no number").unwrap();
    session.options_mut().limits.steps = needed;
    let learned = session.learn(None).unwrap();
    assert!(learned.spent().steps > needed);
    assert_eq!(puzzle.last_output(learned.program().unwrap()), "48");
}

#[test]
fn a_host_takes_either_seat() {
    let puzzle = Puzzle::of(Toy, "(* (+ x0 x1) (+ x0 x1))", &PAIRS, 5).unwrap();
    let mut walk = puzzle.session().walk().unwrap();
    let sums = Cells::collect(["8", "9", "13", "17", "15"]).unwrap();
    assert_eq!(walk.subgoals(None).unwrap()[0].values(), &sums);
    let step = &walk.suggest_steps(Some(sums.column()), None).unwrap()[0];
    walk.take(step.text()).unwrap();
    assert_eq!((walk.rows(), &walk.inputs()[2]), (&[0, 1, 2, 3, 4][..], &sums));

    assert_eq!(walk.program().unwrap_err().kind(), ErrorKind::NoProgram);
    assert_eq!(walk.take("(/ x2 0)").unwrap_err().message().code(), "stray-step");
    assert_eq!(walk.take("(* x2").unwrap_err().kind(), ErrorKind::Syntax);
    let short = Cells::collect(["1"]).unwrap();
    assert!(walk.suggest_steps(Some(short.column()), None).is_err());

    assert_eq!(walk.suggest_steps(None, None).unwrap()[0].text(), "(* x2 x2)");
    walk.take("(* x2 x2)").unwrap();
    assert_eq!(puzzle.last_output(&walk.program().unwrap()), "256");
}

#[cfg(feature = "deepcoder")]
mod lists {
    use super::*;
    use crate::DeepCoder;

    const ROWS: [[&str; 1]; 4] =
        [["[3,1,2,0,4]"], ["[0,-4,5,2]"], ["[4,-1,-3,6]"], ["[1,5,-2,2,2]"]];
    const FIRST: &str = "(scanl1 sub (map div2 (sort x0)))";
    const LONG: &str = "(map inc (scanl1 add (zipwith mul (map div3 (reverse \
                        (scanl1 sub (map div2 (sort x0))))) (map dec x0))))";

    #[test]
    fn subgoals_or_a_proposal_reach_nine_statements() {
        let puzzle = Puzzle::of(DeepCoder::default(), LONG, &ROWS, 4).unwrap();
        assert!(solution(&mut puzzle.session()).is_none());
        let second = format!("(map div3 (reverse {FIRST}))");
        assert!(solution(&mut puzzle.with_subgoals(&[FIRST, &second])).is_some());
        let mut session = puzzle.session();
        session.add_proposal(&format!("Try this:\n```\n{LONG}\n```")).unwrap();
        assert!(solution(&mut session).is_some());
    }

    #[test]
    fn a_roundabout_subgoal_or_proposal_gives_way_to_a_shorter_program() {
        let puzzle = Puzzle::of(DeepCoder::default(), "(sort x0)", &ROWS, 4).unwrap();
        let mut session = puzzle.with_subgoals(&["(map inc x0)"]);
        session.add_proposal("(sort (reverse x0))").unwrap();
        assert_eq!(solution(&mut session).unwrap().to_string(), "(sort x0)");
    }
}

#[cfg(feature = "robustfill")]
#[test]
fn joined_steps_come_off_the_front_of_the_outputs() {
    let rows = [["Ada Lovelace"], ["Alan M Turing"], ["Emmy Noether"], ["Kurt F Godel"]];
    let program = "(concat (gettoken x0 WORD -1) \",\" (gettoken x0 WORD 1))";
    let puzzle = Puzzle::of(crate::RobustFill, program, &rows, 3).unwrap();
    let mut walk = puzzle.session().walk().unwrap();
    assert_eq!(walk.take("(trim x0)").unwrap_err().message().code(), "stray-step");
    walk.take("(gettoken x0 WORD -1)").unwrap();
    assert_eq!(texts(walk.outputs()), [",Ada", ",Alan", ",Emmy"]);
    while walk.program().is_err() {
        walk.take(walk.subgoals(None).unwrap()[0].text()).unwrap();
    }
    let forward = puzzle.solve(|options| options.steps.form = StepForm::Forward).unwrap();
    let helped = solution(&mut puzzle.with_subgoals(&["(trim x0)", "(gettoken x0 WORD -1)"]));
    for program in [walk.program().unwrap(), forward, helped.unwrap()] {
        assert_eq!(puzzle.last_output(&program), "Godel,Kurt", "{program}");
    }
}

#[cfg(feature = "sheet")]
#[test]
fn a_helper_column_helps_a_fill_and_a_wrong_one_does_no_harm() {
    let rows = [["y2024 d15 m03"], ["y2023 d06 m11"], ["y2022 d30 m07"], ["y2021 d10 m01"]];
    let fill = |outputs: [&str; 3], helper: &[&str]| {
        let mut puzzle = Puzzle::of(crate::Sheet::default(), "x0", &rows, 0).unwrap();
        puzzle.examples = outputs.map(String::from).into();
        let mut session = puzzle.session();
        for (row, &value) in puzzle.rows().rows().zip(helper) {
            session.set_subgoal(0, row, value).unwrap();
        }
        solution(&mut session).map(|program| puzzle.last_output(&program))
    };
    let (dates, days) =
        (["2024-03-15", "2023-11-06", "2022-07-30"], ["Friday", "Monday", "Saturday"]);
    assert_ne!(fill(days, &[]).as_deref(), Some("Sunday"));
    assert_eq!(fill(days, &dates[..2]).unwrap(), "Sunday");
    for wrong in [&["2024-03-15"][..], &["15", "06", "30"], &["2024-03-51", "?", ""]] {
        assert_eq!(fill(dates, wrong).unwrap(), "2021-01-10", "{wrong:?}");
    }
}
