//! What each primitive gives is in `tests/saved`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::*;
use crate::languages::picture::{Picture, Scratch};
use crate::search::steps::tests::output;
use crate::{Batch, Cells, ErrorKind, Filled, Objective, Session};

/// A grid from its rows, with spaces between them and `.` for black.
fn json(grid: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.replace('.', "0").chars().map(String::from)).join(",");
    format!("[[{}]]", Vec::from_iter(grid.split(' ').map(row)).join("],["))
}

/// Learns from all the pairs but the last.
fn fill(pairs: &[[&str; 2]], proposal: &str) -> Filled {
    let texts: Vec<_> = pairs.iter().map(|pair| pair.map(json)).collect();
    let inputs = Cells::collect(texts.iter().map(|pair| &*pair[0])).unwrap();
    let rows = Batch::new(pairs.len(), [inputs.column()]).unwrap();
    let mut session = Session::new(Grid);
    session.options_mut().objective = Objective::Bounded(0);
    session.options_mut().limits.steps = 30_000_000;
    session.add_proposal(proposal).unwrap();
    for (row, [_, output]) in rows.rows().zip(&texts[..pairs.len() - 1]) {
        session.set_example(row, &**output).unwrap();
    }
    session.fill(&rows, None).unwrap()
}

/// The program that is learned, which must get the last pair right.
fn solve(pairs: &[[&str; 2]], proposal: &str) -> String {
    let (Filled { learned, checked }, last) = (fill(pairs, proposal), pairs.len() - 1);
    let program = learned.program().unwrap().to_string();
    assert_eq!(checked.cells().get(last).text, json(pairs[last][1]), "{program}");
    program
}

#[test]
fn a_program_of_the_bank_is_printed_plainly() {
    let pairs =
        [["..... .12.. .1... .....", "21 .1"], ["3.. 344 ...", "..3 443"], [".5. .67", ".5 76"]];
    assert_eq!(solve(&pairs, ""), "(vmirror (asgrid (foreground x0) (background x0)))");
}

#[test]
fn layers_treat_each_kind_of_object_in_its_own_way() {
    let pairs = [
        ["555..5. 5.5.... 555.55.", "555..2. 545.... 555.55."],
        ["5..5555 ...5..5 .5.5555", "2..5555 ...5445 .2.5555"],
        [".555.5 .5.5.. .5.5.5 .555.5", ".555.2 .545.. .545.5 .555.5"],
    ];
    assert!(solve(&pairs, "").starts_with("(fill (fill x0 "));
}

#[test]
fn the_size_of_an_output_is_worked_out() {
    let pairs = [
        ["1.1.1 .....", "4444"],
        ["..... 1...1", "444"],
        ["1.1.1 .1.1.", "444444"],
        ["1....", "44"],
    ];
    solve(&pairs, "");
}

#[test]
fn a_concatenation_is_taken_apart() {
    let pairs =
        [["12 3.", "1221 3..3 3..3 1221"], ["456", "456654 456654"], ["7 8", "77 88 88 77"]];
    solve(&pairs, "");
}

#[test]
fn a_second_search_goes_on_from_a_first_step() {
    let pairs = [
        ["1.. ...", "11.... 11.... 22.... 22...."],
        [".... ..1. ....", "........ ........ ....11.. ....11.. ....22.. ....22.."],
        [".. .1 ..", ".... .... ..11 ..11 ..22 ..22"],
    ];
    assert!(solve(&pairs, "").contains("(upscale x0 2)"));
}

#[test]
fn a_row_without_an_example_ranks_the_programs() {
    // Mirroring fits the example too, and is cheaper, but moves the other rows by other distances.
    let pairs = ["..33....", "....33..", ".4......", "...4....", "555.....", "..555..."].map(json);
    let inputs = Cells::collect(pairs.iter().step_by(2).map(String::as_str)).unwrap();
    let mut session = Session::new(Grid);
    let rows = Batch::new(3, [inputs.column()]).unwrap();
    session.set_example(rows.row(0), &*pairs[1]).unwrap();
    let Filled { learned, checked } = session.fill(&rows, None).unwrap();
    let guesses = learned.alternatives(rows.row(1)).unwrap();
    let guesses: Vec<_> = guesses.iter().take(2).map(|it| it.value().text).collect();
    assert_eq!(guesses, [&pairs[3], &json("......4.")]);
    assert!(checked.unsure().count() == 2 && learned.question().is_some());
}

#[test]
fn a_proposal_may_be_beyond_the_search() {
    let pairs = [["1.33.222", "3.22.111"], ["44.5.666", "22.3.111"], ["777.8.99", "111.3.22"]];
    let rank = "(increment (size (sfilter all (greater (size it) (size that)))))";
    let all = "(objects x0 true false true)";
    let proposal = format!("(let ((all {all})) (paint x0 (mapply (recolor {rank} it) all)))");
    solve(&pairs, &proposal);
}

#[test]
fn a_faulty_program_is_refused_with_the_reason() {
    let fault = |program| output(&Grid, program, &["[[1]]"]).unwrap_err().to_string();
    assert_eq!(
        fault("(paint x0 (outline x0))"),
        "`(outline x0)` is no input, integer or primitive"
    );
    assert!(fault("(fill x0 (holes x0) 2)").contains("do not suit `(fill Grid Color Cells)`"));
    assert!(fault("(paint x0 it)").contains("outside its function"));
    assert!(fault("(size x0)").contains("other than a grid"));
    assert!(fault("(trim)").contains("do not suit"));
    for program in [
        "(trim x0)",
        "(first (hsplit (hupscale x0 8) 3))",
        "(upscale x0 113)",
        "(canvas 10 (shape x0))",
    ] {
        assert_eq!(output(&Grid, program, &["[[1]]"]).unwrap(), None, "{program}");
    }
}

#[test]
fn a_program_that_would_run_for_long_gives_up_in_time() {
    let (many, large) = ("(interval 0 10000 1)", "(canvas 1 (astuple 112 50))");
    let copies = format!("(apply {large} {many})");
    let nest = |body, _| format!("(mapply (shift {body} (toivec (modulo it 2))) {many})");
    let programs = [
        (0..6).fold("(shift x0 (tojvec (modulo (add it that) 1)))".into(), nest),
        format!("(branch (contained -1 (commonest {many} it)) x0 x0)"),
        format!("(closest {copies} (shift {large} (tojvec 60)))"),
        format!("(overlay {copies})"),
        format!("(arrange {copies} {copies})"),
        format!("(settle {copies} down x0)"),
    ];
    for program in programs {
        let (mut terms, bump) = (Terms::default(), bumpalo::Bump::new());
        let (term, s) = (terms.read(&program).unwrap(), &Scratch::new(&bump));
        let input = |_| Picture::read("[[1]]", s).ok().map(Into::into);
        assert_eq!(code::Code::program(&terms, term).unwrap().value(&input, s), None, "{program}");
        assert!(s.work() < 2_000_000, "{program} took {}", s.work());
    }
}

#[test]
fn primitives_hold_at_the_extremes() {
    let cases = [
        ("(fill x0 1 (sweep (cell origin) (tojvec 500)))", ".1111 ....."),
        ("(fill x0 1 (stripes x0 (astuple 1 2) 4))", "1.1.1 ....."),
        ("(select (outbox (cell origin)) x0)", ".. .."),
        ("(canvas (size (rot270 (shift (canvas 1 (astuple 1 9)) (toivec 115)))) down_right)", "5"),
    ];
    for (program, expected) in cases {
        assert_eq!(output(&Grid, program, &[&json("..... .....")]).unwrap(), Some(json(expected)));
    }
}

#[test]
fn a_row_too_crowded_to_search_on_is_still_filled() {
    let crowded = ["12.".repeat(24), ".".repeat(72)].join(" ");
    let [input, output] =
        [crowded.clone(), crowded.replace("12", "21")].map(|it| [&*it; 3].join(" "));
    let pairs = [
        ["12.345. ....... .67.89.", "21.543. ....... .76.98."],
        [".13.247", ".31.742"],
        [&input, &output],
    ];
    assert_eq!(solve(&pairs, ""), "(paint x0 (mapply vmirror (objects x0 false true true)))");
}

#[test]
fn the_deepest_program_runs_on_a_small_stack() {
    let nest = |body, level| match level % 2 {
        0 => format!("(rot180 {body})"),
        _ => format!("(mapply {body} (initset x0))"),
    };
    let program = (0..124).fold("it".to_string(), nest);
    let run = move || output(&Grid, &program, &["[[1,2]]"]).unwrap();
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(run);
    assert_eq!(thread.unwrap().join().unwrap().unwrap(), "[[1,2]]");
}

#[test]
fn an_example_must_be_a_grid_as_the_engine_writes_it() {
    for (input, example) in [("[[1]]", "[[1], [2]]"), ("[[1]]", "[1]"), ("one", "[[1]]")] {
        let inputs = Cells::collect([input]).unwrap();
        let mut session = Session::new(Grid);
        session.set_example(Batch::new(1, [inputs.column()]).unwrap().row(0), example).unwrap();
        assert_eq!(session.learn(None).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn the_manual_lists_every_primitive() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/grid-primitives.md");
    let page = std::fs::read_to_string(path).unwrap();
    let current = format!("{}{}", page.split("\n## ").next().unwrap(), reference());
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(path, current).unwrap();
    }
    assert!(page == current, "the page is out of date: run this test with UPDATE=1");
}
