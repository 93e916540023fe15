use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fastrand::Rng;

use super::operator::{Boundary, Case, Cut, Edit, INDICES, Part, Side, Stem};
use super::token::{Pattern, Token};
use super::*;
use crate::ErrorKind;
use crate::search::steps::tests::{Puzzle, output};

fn check(input: &str, cases: &[(&str, &str)]) {
    for &(program, expected) in cases {
        let found = output(&RobustFill, program, &[input]).unwrap();
        assert_eq!(found.as_deref(), Some(expected), "{program}");
    }
}

#[test]
fn operators_have_their_meaning() {
    let cases = [
        ("(substr x0 2 -9)", "Ada KING"),
        ("(getspan x0 WORD 2 START \",\" 1 END)", "KING,"),
        ("(gettoken x0 PROP_CASE -1)", "Ada"),
        ("(concat (getupto x0 ALL_CAPS) \"\"\"\" (getfrom x0 NUMBER))", " A\"-b2"),
        ("(tocase (trim x0) PROPER)", "Ada king, 181-b2"),
        ("(replace x0 \" \" \"/\")", "/Ada/KING,/181-b2"),
        ("(getfirst x0 ALPHANUM -2)", "AdaKING"),
        ("(getall x0 CHAR)", " Ada KING, 181b2"),
        ("(substituteall x0 NUMBER \"#\")", " Ada KING, #-b#"),
        ("(removeall (getfrom x0 \",\") DIGIT)", " -b"),
    ];
    check(" Ada KING, 181-b2", &cases);
}

#[test]
fn the_odd_corners_are_kept() {
    let cases = [
        ("(substr x0 3 3)", ""),
        ("(substr x0 -2 0)", "21"),
        ("(substr x0 -12 -1)", "21"),
        ("(getspan x0 CHAR 1 START NUMBER 5 END)", "a"),
        ("(getspan x0 NUMBER -5 END WORD 2 END)", "ab1 b"),
        ("(getspan x0 \".\" 1 START CHAR -1 END)", ""),
        ("(remove x0 WORD 2)", "a1 b x.21"),
        ("(substitute x0 DIGIT -1 \"Q\")", "abQ b x.21"),
    ];
    check("ab1 b x.21", &cases[..5]);
    check("ab1 b", &cases[5..6]);
    check("ab1 b x.21", &cases[6..]);
}

#[test]
fn ill_formed_programs_and_inputs_are_refused() {
    let deep = "(trim (trim (trim x0)))";
    for program in
        ["x0", "\"ab\"", "\"-\"", "(gettoken x0 WORD 6)", "(getupto (trim x0) WORD)", deep]
    {
        let refusal = output(&RobustFill, program, &["a"]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Syntax, "{program}");
    }
    let long = format!("(concat{})", " \"a\"".repeat(21));
    assert_eq!(output(&RobustFill, &long, &["a"]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(output(&RobustFill, "(trim x0)", &["é"]), Ok(None));

    let puzzle = Puzzle::of(RobustFill, "(trim x0)", &[["a"], ["é"]], 1).unwrap();
    let mut session = puzzle.session();
    assert!(session.learn(None).unwrap().program().is_ok());
    session.set_example(puzzle.rows().row(1), "e").unwrap();
    assert_eq!(session.learn(None).unwrap_err().message().code(), "robustfill-input");
}

fn random_part(rng: &mut Rng) -> Part {
    let token = |rng: &mut Rng| rng.choice(Token::ALL).unwrap();
    let index = |rng: &mut Rng| rng.choice(INDICES).unwrap();
    let pattern = |rng: &mut Rng| match rng.u8(..5) {
        0 => Pattern::Delimiter(b' '),
        _ => Pattern::Token(token(rng)),
    };
    let boundary = |rng: &mut Rng| {
        Boundary(pattern(rng), index(rng), [Side::Start, Side::End][rng.usize(..2)])
    };
    let character = |rng: &mut Rng| *rng.choice(b"7Kq;\"").unwrap();
    let edit = |rng: &mut Rng| match rng.u8(..7) {
        0 => Edit::Case(rng.choice(Case::ALL).unwrap()),
        1 => Edit::Replace(b' ', b'/'),
        2 => Edit::Trim,
        3 => Edit::First(token(rng), index(rng)),
        4 => Edit::All(token(rng)),
        5 => Edit::Substitute(token(rng), index(rng), rng.bool().then(|| character(rng))),
        _ => Edit::SubstituteAll(token(rng), rng.bool().then(|| character(rng))),
    };
    let stem = match rng.u8(..10) {
        0 => return Part::Character(character(rng)),
        1 => Stem::Cut(Cut::Substr(rng.i8(-12..12), rng.i8(-12..12))),
        2 => Stem::Cut(Cut::Span(boundary(rng), boundary(rng))),
        3 => Stem::Cut(Cut::Token(token(rng), index(rng))),
        4 => Stem::Cut(Cut::Upto(pattern(rng))),
        5 => Stem::Cut(Cut::From(pattern(rng))),
        _ => Stem::Edit(edit(rng)),
    };
    Part::Made(stem, rng.bool().then(|| edit(rng)))
}

#[test]
fn parts_read_back_as_they_are_printed() {
    let (mut rng, mut terms) = (Rng::with_seed(1), Terms::default());
    for part in (0..1000).map(|_| random_part(&mut rng)) {
        let term = part.term(&mut terms).unwrap();
        let printed = terms.display(term).to_string();
        let read = terms.read(&printed).unwrap();
        assert_eq!(Part::read(&terms, read), Some(part));
    }
}

#[test]
fn random_programs_are_solved() {
    let rows =
        [["Ada LK 1815, bq.Z"], ["x9 Turing;54 OBE"], [" Noether e/KX 7 3"], ["42:Hopper RA ny"]];
    let (mut rng, mut terms) = (Rng::with_seed(2), Terms::default());
    for _ in 0..100 {
        let is_visible = |part: &Part| {
            rows.iter().all(|row| !part.of(row[0].as_bytes(), &mut [0; 64]).is_empty())
        };
        let count = rng.usize(1..=5);
        let parts =
            core::iter::repeat_with(|| random_part(&mut rng)).filter(is_visible).take(count);
        let parts: Vec<_> = parts.map(|part| part.term(&mut terms).unwrap()).collect();
        let program = terms.call("concat", &parts).unwrap();
        let program: String = terms.display(program).to_string();
        let puzzle = Puzzle::of(RobustFill, &program, &rows, 4).unwrap();
        assert!(puzzle.solve(|_| {}).is_some(), "{program}");
    }
}

#[test]
fn the_longest_part_may_be_the_wrong_one() {
    let rows = [["1 Bglo(a$s"], [".Qhpf$1?5}j"], ["/ppki,05)Nsq"], [":2$vd%f;Rk"]];
    let program = "(concat (gettoken x0 PROP_CASE 1) (getfrom x0 LOWER) (trim x0))";
    assert!(Puzzle::of(RobustFill, program, &rows, 4).unwrap().solve(|_| {}).is_some());
}

#[test]
fn a_part_may_be_missing_from_some_examples() {
    let rows =
        [["Ann 12 Lee"], ["Bo Chu"], ["7 Cy Dunn"], ["Di Ek 305"], ["Ed Fox"], ["Flo 9 Gray"]];
    let program = "(concat (gettoken x0 WORD 2) (gettoken x0 NUMBER 1))";
    let puzzle = Puzzle::of(RobustFill, program, &rows, 5).unwrap();
    assert_eq!(puzzle.last_output(&puzzle.solve(|_| {}).unwrap()), "Gray9");
}
