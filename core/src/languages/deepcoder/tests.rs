use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fastrand::Rng;

use super::operator::Operator;
use super::value::Type;
use super::*;
use crate::search::steps::tests::{Puzzle, output};
use crate::{Cells, ErrorKind, Program, Stop, Strategy};

fn run(program: &str, row: &[&str]) -> Option<String> {
    output(&DeepCoder::default(), program, row).unwrap()
}

#[test]
fn operators_have_their_meaning() {
    let cases = [
        ("(map div2 x1)", "[1,-4,0,2]"),
        ("(map square x1)", "[9,49,0,16]"),
        ("(filter odd x1)", "[3,-7]"),
        ("(scanl1 sub x1)", "[3,10,10,6]"),
        ("(zipwith max (reverse x1) (filter positive x1))", "[4,4]"),
        ("(take x0 (sort x1))", "[-7,0,3]"),
        ("(drop x0 x1)", "[4]"),
        ("(drop (sum (sort x1)) x1)", "[3,-7,0,4]"),
        ("(take (minimum x1) x1)", "[]"),
        ("(access (count even x1) x1)", "0"),
        ("(last (map negate x1))", "-4"),
        ("(sum (filter negative (take (count negative x1) x1)))", "0"),
    ];
    for (program, expected) in cases {
        assert_eq!(run(program, &["-1", "[3, -7, 0, 4]"]).as_deref(), Some(expected), "{program}");
    }
}

#[test]
fn a_program_does_not_apply_out_of_range_or_to_the_wrong_type() {
    for program in ["(head x1)", "(access x0 x2)", "(sum x0)", "(sort x2)", "(reverse x3)"] {
        assert_eq!(run(program, &["-1", "[]", "[51]", "[1,"]), None, "{program}");
    }
    assert_eq!(run("(map div2 (map times2 x0))", &["[26]"]), None);
    assert_eq!(run("(map div2 x0)", &["[100]"]).unwrap(), "[50]");
    let widest = |row| output(&DeepCoder::with_bound(u32::MAX), "(scanl1 mul x0)", &[row]).unwrap();
    assert_eq!(widest("[40000,40000]").unwrap(), "[40000,1600000000]");
    assert_eq!(widest("[40000,40000,40000]"), None);
}

#[test]
fn a_saved_program_keeps_its_bound() {
    let rows = [["[70,3]"], ["[1,90,8]"]];
    let puzzle = Puzzle::of(DeepCoder::with_bound(200), "(map times2 x0)", &rows, 2).unwrap();
    let saved = puzzle.solve(|_| {}).unwrap().save();
    for program in [Program::load(&saved), Program::load_in(DeepCoder::default(), &saved)] {
        let mut outputs = Cells::default();
        program.unwrap().apply(&puzzle.rows(), &mut outputs).unwrap();
        assert_eq!(outputs.get(1).text, "[2,180,16]");
    }
    for damaged in ["(bound)", "(bound -1)", "(bound 200) 1"] {
        let refusal = Program::load(&saved.replace("(bound 200)", damaged)).unwrap_err();
        assert_eq!(refusal.message().code(), "damaged-program");
    }
}

#[test]
fn ill_formed_programs_are_refused() {
    for program in ["(map x0)", "(map add x0)", "(sort (sum x0))", "(take x0)", "y", "\"x0\"", "()"]
    {
        let refusal = output(&DeepCoder::default(), program, &["[1]"]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Syntax, "{program}");
    }
}

/// Up to `statements` random statements, each reading the one before it.
fn random_program(statements: usize, rng: &mut Rng) -> String {
    let operators: Vec<_> = Operator::all().collect();
    let mut values =
        Vec::from([("x0", Type::Number), ("x1", Type::List)].map(|it| (it.0.into(), it.1)));
    while values.len() < 2 + statements {
        let (operator, last) = (operators[rng.usize(..operators.len())], values.len() - 1);
        let chosen: Vec<_> = operator.arguments().iter().map(|_| rng.usize(..=last)).collect();
        if chosen.contains(&last) && chosen.iter().map(|&at| &values[at].1).eq(operator.arguments())
        {
            let arguments = chosen.iter().map(|&at| String::as_str(&values[at].0));
            let words: Vec<_> =
                operator.words().map(|word| -> &str { word }).chain(arguments).collect();
            values.push((format!("({})", words.join(" ")), operator.result()));
        }
    }
    values.remove(values.len() - 1).0
}

#[test]
fn no_program_is_shorter_than_the_one_found() {
    let (mut rng, mut solved) = (Rng::with_seed(1), 0);
    while solved < 300 {
        let statements = rng.usize(1..=4);
        let program = random_program(statements, &mut rng);
        let mut row = || {
            let items: Vec<_> = (0..rng.usize(..8)).map(|_| rng.i32(-5..8).to_string()).collect();
            [rng.i32(-1..5).to_string(), format!("[{}]", items.join(","))]
        };
        let rows: Vec<_> = (0..6).map(|_| row()).collect();
        let Some(puzzle) = Puzzle::of(DeepCoder::default(), &program, &rows, 6) else { continue };
        let found = puzzle.solve(|_| {}).unwrap_or_else(|| panic!("{program} on {rows:?}"));
        assert!(puzzle.steps(&found).len() <= statements, "{found} for {program} on {rows:?}");
        solved += 1;
    }
}

const LISTS: [[&str; 1]; 4] = [["[3,1,2,0]"], ["[0,-4,5,2]"], ["[4,-1,-3]"], ["[1,5,-2,2]"]];

#[test]
fn a_result_that_is_used_twice_is_one_step() {
    let shared = "(scanl1 sub (sort x0))";
    let program = format!("(zipwith max {shared} (reverse {shared}))");
    let puzzle = Puzzle::of(DeepCoder::default(), &program, &LISTS, 4).unwrap();
    let found = puzzle.solve(|options| options.steps.max_steps = 4).unwrap();
    let steps = ["(sort x0)", "(scanl1 sub #1)", "(reverse #2)", "(zipwith max #2 #3)"];
    assert_eq!(puzzle.steps(&found), steps);
    assert!(puzzle.solve(|options| options.steps.max_steps = 3).is_none());
}

#[test]
fn the_enumerating_searches_work_too() {
    let puzzle = Puzzle::of(DeepCoder::default(), "(sum (map square x0))", &LISTS, 4).unwrap();
    for strategy in [Strategy::Beam, Strategy::Genetic] {
        assert!(puzzle.solve(|options| options.strategy = strategy).is_some(), "{strategy:?}");
    }
}

#[test]
fn a_row_that_tells_rivals_apart_is_asked_about() {
    let rows = [["[3,2,1]"], ["[9,4]"], ["[2,7,1]"]];
    let puzzle = Puzzle::of(DeepCoder::default(), "(sort x0)", &rows, 2).unwrap();
    let learned = puzzle.session().learn(None).unwrap();
    let question = learned.question().unwrap();
    let choices: Vec<_> = question.choices().iter().map(|it| it.value().text).collect();
    assert!(question.row() == 2 && choices.contains(&"[1,2,7]") && choices.contains(&"[1,7,2]"));
}

#[test]
fn a_hopeless_task_is_given_up_at_once() {
    let puzzle = Puzzle::of(DeepCoder::default(), "(sort x0)", &LISTS, 4).unwrap();
    for typed in ["[1,2,3,4]", "[51]"] {
        let mut session = puzzle.session();
        session.set_example(puzzle.rows().row(2), typed).unwrap();
        let learned = session.learn(None).unwrap();
        assert!(learned.program().is_err() && learned.stop() == Stop::Finished, "{typed}");
    }
}

#[test]
fn a_misshapen_example_is_named() {
    let puzzle = Puzzle::of(DeepCoder::default(), "(sort x0)", &LISTS, 4).unwrap();
    for typed in ["[-3, -1, 4]", "4", "four"] {
        let mut session = puzzle.session();
        session.set_example(puzzle.rows().row(2), typed).unwrap();
        let message = session.learn(None).unwrap_err().to_string();
        assert!(message.starts_with(&format!("row 2 has the example `{typed}`")), "{message}");
    }
}
