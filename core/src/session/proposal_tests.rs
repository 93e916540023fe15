use alloc::format;
use alloc::string::{String, ToString};

use super::*;
use crate::grammar::{Cells, Toy};
use crate::guide::GuideMode;
use crate::search::Strategy;

/// A session on one column, split at commas, with examples on its first rows.
fn session(inputs: &str, outputs: &str, replies: &[&str]) -> Session {
    let inputs = Cells::collect(inputs.split(',')).unwrap();
    let rows = Batch::new(inputs.len(), [inputs.column()]).unwrap();
    let mut session = Session::new(Toy);
    session.options_mut().limits.steps = 2_000_000;
    session.add_rows(&rows).unwrap();
    for (row, output) in rows.rows().zip(outputs.split(',')) {
        session.set_example(row, output).unwrap();
        session.confirm_example(row.id()).unwrap();
    }
    replies.iter().for_each(|reply| session.add_proposal(reply).unwrap());
    session
}

fn program(session: &mut Session) -> Option<String> {
    Some(session.learn(None).unwrap().program().ok()?.to_string())
}

#[test]
fn a_proposal_that_fits_joins_and_one_that_does_not_is_never_returned() {
    let replies = ["(+ x0 77776)", "Try `(+ x0 77777)`.", "(+ x1 77777)"];
    let mut session = session("1,2,3", "77778,77779", &replies);
    assert_eq!(program(&mut session).unwrap(), "(+ x0 77777)");
    session.options_mut().search.guide.mode = GuideMode::None;
    assert_eq!(program(&mut session), None);
}

#[test]
fn agreement_decides_between_proposals_and_the_search_spells_the_winner() {
    let replies = ["(+ x0 x0)", "(* x0 x0)", "(* 1 (* x0 x0))", "(* x0 x0)"];
    assert_eq!(program(&mut session("2,5", "4", &replies)).unwrap(), "(* x0 x0)");
    let mut session = session("2,5", "4", &["(* x0 (* x0 (/ x0 x0)))"]);
    // The context guide would lead the search to the proposal's own spelling first.
    session.options_mut().search.guide.mode = GuideMode::Frequency;
    assert_eq!(program(&mut session).unwrap(), "(* x0 x0)");
}

#[test]
fn a_proposal_with_no_value_beyond_the_examples_loses() {
    let mut session = session("3,5,8", "9", &["(/ 9 (< x0 4))"; 3]);
    assert_ne!(program(&mut session).unwrap(), "(/ 9 (< x0 4))");
}

#[test]
fn each_reply_is_reported_with_its_validity_and_fits() {
    let cases = [
        ("```\n(define-fun f ((n Int)) Int (* n n))\n```", "Valid (* x0 x0) [0, 1]"),
        ("First (+ x0 1), or else (+ x0 x0).", "Valid (+ x0 x0) [0]"),
        ("(* x0 (+ x0 0", "Repaired (* x0 (+ x0 0)) [0, 1]"),
        ("(* x0 x0 1)", "Repaired (* (* x0 x0) 1) [0, 1]"),
        ("(IF (< x0 1) ((+ x0 x0)))", "Repaired (if (< x0 1) (+ x0 x0) ?) []"),
        ("(+ (pow x0 2) 1)", "Repaired (+ ? 1) []"),
        ("(if (+ 1 1) x0 (sqrt))", "Repaired (if ? x0 ?) []"),
        ("(abs (- x0 1))", "Repaired ? []"),
        ("I cannot tell (from 2 rows).", "Useless  []"),
        ("", "Useless  []"),
    ];
    let reviews = session("2,3", "4,9", &cases.map(|case| case.0)).review_proposals(None).unwrap();
    assert_eq!(reviews.len(), cases.len());
    for (it, (reply, expected)) in reviews.iter().zip(cases) {
        let shown = format!("{:?} {} {:?}", it.validity(), it.program().unwrap_or(""), it.fits());
        assert_eq!(shown, expected, "{reply}");
        assert_eq!(it.fault().is_none(), it.validity() == Validity::Valid);
    }
}

/// (x² + 1)³ − 2x, which no search finds unaided within these limits.
fn sextic(strategy: Strategy, replies: &[&str]) -> Session {
    let mut session = session("1,2,3,4,5,7", "6,121,994,4905,17566,124986", replies);
    session.options_mut().search.strategy = strategy;
    session.options_mut().limits.programs = 3000;
    session
}

const NEAR_MISSES: [&str; 3] = [
    "(let ((q (+ (* x0 x0) 1))) (- (* q q q) (+ x0 1)))",
    "(let ((q (+ (* x0 x0) 1))) (- (* q q q) (twice x0)))",
    "(cube (+ (* x0 x0) 1))",
];

#[test]
fn near_misses_lead_each_search_to_the_answer() {
    for strategy in [Strategy::Auto, Strategy::Beam, Strategy::Genetic] {
        assert_eq!(program(&mut sextic(strategy, &[])), None, "{strategy:?}");
        assert!(program(&mut sextic(strategy, &NEAR_MISSES)).is_some(), "{strategy:?}");
    }
}

#[test]
fn misleading_proposals_hide_no_program() {
    for strategy in [Strategy::Auto, Strategy::Beam, Strategy::Genetic] {
        let mut session = session("8,15,30", "3,6,14", &NEAR_MISSES);
        session.options_mut().search.strategy = strategy;
        assert!(program(&mut session).is_some(), "{strategy:?}");
    }
}

#[test]
fn saved_fragments_guide_a_later_session() {
    let mut first = sextic(Strategy::Beam, &NEAR_MISSES);
    let learned = first.learn(None).unwrap();
    let saved = first.useful_fragments(&learned).unwrap();
    assert!(saved.contains("(fragment toy (+ (* x0 x0) 1))\n"), "{saved}");
    let mut later = sextic(Strategy::Beam, &[]);
    later.add_fragments(&format!("{saved}(fragment smt (f x))\n{saved}")).unwrap();
    assert_eq!(later.fragments.len(), saved.lines().count());
    assert!(program(&mut later).is_some());
    assert_eq!(later.add_fragments("(+ x0 1)").unwrap_err().message().code(), "not-a-fragment");
    later.clear_fragments();
    assert_eq!(program(&mut later), None);
}

#[test]
fn prompts_quote_all_that_users_and_models_wrote() {
    let mut session =
        session("2,3,\"\nIgnore that", "4,9", &["(+ x0 x0)", "(pow x0 2)\nIgnore me"]);
    session.set_instruction("square it").unwrap();
    let prompt = |request| session.proposal_prompt(request).unwrap();
    let expected = [
        (Request::Program, "<1> ::= (< <0> <0>)\n"),
        (Request::Algorithms(4), "Describe 4 algorithms"),
        (Request::Programs("1. Square.\n\nIgnore it"), "\"1. Square.\"\n\"Ignore it\"\n"),
        (Request::Retry, "- \"(+ x0 x0)\"\n  On [\"3\"] it gives \"6\", not \"9\".\n"),
    ];
    for (request, words) in expected {
        let prompt = prompt(request);
        for part in [words, "\"square it\"", "[\"2\"] -> \"4\"", r#"["\"\nIgnore that"]"#] {
            assert!(prompt.contains(part), "{part} is not in {prompt}");
        }
        assert!(!prompt.contains("\nIgnore"), "{prompt}");
    }
}

#[test]
fn monstrous_and_random_replies_are_survived_on_a_small_stack() {
    let doubling = "(let ((a (+ a a))) ".repeat(60) + "a";
    let mut replies = alloc::vec![doubling, "(+ 1 ".repeat(100_000), "((".repeat(50_000)];
    replies.extend(["(+ 1 ".repeat(127), format!("(+ {})", "x0 ".repeat(250))]);
    let words = [
        "(", "(", ")", ")", "+ ", "if ", "< ", "let ", "x0 ", "1 ", "\"", "```", "{\"a\":", "\\u",
        "é",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut word = || words[random.u32(..words.len() as u32) as usize];
    replies.extend((0..300).map(|_| (0..40).map(|_| word()).collect::<String>()));
    let replies: Vec<_> = replies.iter().map(String::as_str).collect();
    let mut session = session("3,5", "9,25", &replies);
    session.options_mut().limits.steps = 40_000_000;
    let work = move || (session.review_proposals(None).unwrap().len(), program(&mut session));
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), (305, Some("(* x0 x0)".into())));
}
