use crate::{Folder, Run};

fn solve(options: &str, rules: &str, constraints: &str) -> Run {
    let function = format!("(synth-fun f ((x Int)) Int ((S Int ({rules}))))");
    Folder::new().pipe(&format!("solve -{options}"), function + constraints)
}

#[test]
fn an_answer_is_a_definition_between_brackets() {
    let run = solve(" --search beam --statistics", "x (* S S)", "(constraint (= (f 3) 9))");
    assert_eq!(run.text(), "(\n(define-fun f ((x Int)) Int (* x x))\n)\n");
    run.says(0, "size: 3 nodes");
}

#[test]
fn infeasible_needs_a_proof() {
    let conflict = solve("", "x", "(constraint (= (f 3) 9)) (constraint (= (f 3) 8))");
    assert_eq!(conflict.says(5, "contradict each other").bytes, b"infeasible\n");
    let exhausted = solve("", "x 1", "(constraint (= (f 3) 9))");
    assert_eq!(exhausted.says(6, "no program of the grammar").bytes, b"infeasible\n");
    let endless = solve(" --seconds 0.1", "2 (+ S S)", "(constraint (= (f 3) 9))");
    assert_eq!(endless.says(6, "no program was found").bytes, b"fail\n");
}

#[test]
fn another_kind_of_problem_is_refused_with_the_reason() {
    assert!(solve("", "x", "(constraint (> (f 3) 9))").says(2, "is not one").bytes.is_empty());
    solve("", "x", "(constraint").says(3, "never closed");
    Folder::new().run("solve missing.sl").says(3, "missing.sl");
}

#[test]
fn a_request_may_be_a_problem() {
    let problem = "(synth-fun f ((x Int)) Int ((S Int (x (* S S))))) (constraint (= (f 3) 9))";
    let run = Folder::new().pipe("batch", format!("{{\"sygus\": \"{problem}\"}}\n"));
    assert!(run.text().starts_with(r#"{"status":"solved","program":"(* x x)""#), "{}", run.text());
}

const PAIRS: &str = r#""train": [{"input": [[0, 3, 0, 0]], "output": [[0, 0, 3, 0]]}]"#;

#[test]
fn a_puzzle_gets_a_second_guess_where_programs_differ() {
    let test = r#""test": [{"input": [[4, 0, 0, 0]], "output": [[1, 1, 1, 1]]}]"#;
    let run = Folder::new().pipe("solve -", format!("{{{PAIRS}, {test}}}"));
    run.says(0, "second guess")
        .says(0, ". 4 . .")
        .says(0, ". . . 4")
        .says(0, "the file's answer\n");
    assert_eq!(run.text().lines().count(), 1);
}

#[test]
fn a_faulty_puzzle_is_refused_with_the_reason() {
    let solve = |pair: &str| Folder::new().pipe("solve -", format!(r#"{{"train": [{pair}]}}"#));
    solve(r#"{"input": [[1]]}"#).says(2, "needs an `output`");
    solve(r#"{"input": [[1], [2, 3]], "output": [[1]]}"#).says(2, "rows of equal length");
    solve(r#"{"input": [[1]], "output": [[10]]}"#).says(2, "0 to 9");
    solve(r#"{"input": "[[1]]"}"#).says(3, "invalid type");
    Folder::new().pipe("solve - --language logo", format!("{{{PAIRS}}}")).says(2, "logo");
}
