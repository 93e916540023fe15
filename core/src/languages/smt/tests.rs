use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Sygus;
use crate::{Batch, Cells, ErrorKind, Learned, Program, Strategy};

const STRINGS: &str = r#"(synth-fun f ((name String)) String
    ((Start String (S))
     (S String (name " " "." "-" (str.++ S S) (str.replace S S S) (str.at S I) (str.substr S I I) (ite B S S)))
     (I Int (0 1 -1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))
     (B Bool ((= I I) (str.prefixof S S) (str.contains S S)))))"#;

const BITS: &str = "(define-fun half ((x (_ BitVec 16))) (_ BitVec 16) (bvlshr x #x0001))
    (define-fun pick ((x (_ BitVec 16)) (y (_ BitVec 16)) (z (_ BitVec 16))) (_ BitVec 16) (ite (= x #x0001) y z))
    (synth-fun f ((x (_ BitVec 16))) (_ BitVec 16) ((V (_ BitVec 16)))
      ((V (_ BitVec 16) (x #x0001 (bvnot V) (half V) (bvand V V) (bvxor V V) (bvadd V V) (pick V V V)))))";

fn strings(examples: &[(&str, &str)]) -> String {
    let constraint =
        |(input, output): &(&str, &str)| format!("(constraint (= (f \"{input}\") \"{output}\"))");
    examples.iter().map(constraint).fold(STRINGS.into(), |text: String, line| text + &line)
}

fn bits(count: usize, function: impl Fn(u16) -> u16) -> String {
    let inputs = (0..count as u64).map(|seed| fastrand::Rng::with_seed(seed).u16(..));
    let constraint = |x| format!("(constraint (= (f #x{x:04X}) #x{:04x}))", function(x));
    inputs.map(constraint).fold(BITS.into(), |text: String, line| text + &line)
}

fn learn(text: &str, strategy: Strategy) -> (Sygus, Learned) {
    let problem = Sygus::read(text).unwrap();
    let mut session = problem.session().unwrap();
    session.options_mut().search.strategy = strategy;
    session.options_mut().limits.steps = 20_000_000;
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    (problem, small_stack.spawn(move || session.learn(None).unwrap()).unwrap().join().unwrap())
}

fn program(text: &str) -> Program {
    learn(text, Strategy::Auto).1.program().unwrap().clone()
}

fn answer(text: &str) -> String {
    let (problem, learned) = learn(text, Strategy::Auto);
    problem.answer(&learned)
}

fn apply(program: &Program, input: &str) -> Option<String> {
    let (column, mut outputs) = (Cells::collect([input]).unwrap(), Cells::default());
    program.apply(&Batch::new(1, [column.column()]).unwrap(), &mut outputs).unwrap();
    outputs.get(0).value().map(String::from)
}

#[test]
fn every_search_alone_solves_a_small_problem() {
    let text =
        strings(&[("Ada Lovelace", "Ada"), ("Grace Hopper", "Grace"), ("Kurt Gödel", "Kurt")]);
    for strategy in [Strategy::Auto, Strategy::Beam, Strategy::Genetic, Strategy::Stepwise] {
        let (_, learned) = learn(&text, strategy);
        assert_eq!(
            apply(learned.program().unwrap(), "Émilie Châtelet").unwrap(),
            "Émilie",
            "{strategy:?}"
        );
    }
}

#[test]
fn a_long_concatenation_is_spelled_from_subgoals() {
    let examples = [
        ("Ada Lovelace", "Lovelace-A.-Ada"),
        ("Grace Hopper", "Hopper-G.-Grace"),
        ("Kurt Gödel", "Gödel-K.-Kurt"),
    ];
    assert_eq!(apply(&program(&strings(&examples)), "Emmy Noether").unwrap(), "Noether-E.-Emmy");
}

#[test]
fn a_macro_that_branches_splits_many_examples_into_few_cases() {
    let function =
        |x: u16| if x >> 1 & 1 == 1 { (x >> 2 ^ x).wrapping_add(!x >> 1) } else { x & x >> 3 };
    let program = program(&bits(300, function));
    assert_eq!(program.to_string().matches("pick").count(), 1, "{program}");
    let loaded = Program::load(&program.save()).unwrap();
    assert_eq!(Program::load(&loaded.save()).unwrap().save(), program.save());
    for x in (0..u16::MAX).step_by(251) {
        assert_eq!(
            apply(&loaded, &format!("#x{x:04x}")).unwrap(),
            format!("#x{:04x}", function(x))
        );
    }
    assert_eq!(apply(&loaded, "12"), None);
}

#[test]
fn a_macro_that_repeats_an_argument_is_not_its_operator() {
    let text = "(define-fun twice ((n Int)) Int (+ n n))
        (synth-fun f ((x Int)) Int ((S Int (x 1 (twice S) (- S S)))))
        (constraint (= (f 1) 63)) (constraint (= (f 2) 127))";
    assert_eq!(apply(&program(text), "10").unwrap(), "639");
}

#[test]
fn a_grammar_that_only_doubles_ends_without_a_proof() {
    let sorts = (0..100).map(|level| format!("(S{level} Bool ((and S{0} S{0})))", level + 1));
    let text = format!(
        "(synth-fun f () Bool ({} (S100 Bool (true)))) (constraint f)",
        String::from_iter(sorts)
    );
    assert_eq!(answer(&text), "fail");
}

#[test]
fn few_examples_are_not_memorised() {
    let program = program(&strings(&[("a-bc", "bc"), ("de-f", "f"), ("ghi-jklm", "jklm")]));
    assert!(!program.to_string().contains("ite"), "{program}");
}

#[test]
fn a_program_outside_the_grammar_is_refused() {
    let problem = Sygus::read(&strings(&[("a", "a")])).unwrap();
    let compile = |text| {
        let mut terms = crate::term::Terms::default();
        let term = terms.read(text).unwrap();
        problem.language().0.compile(&terms, term).map(drop).map_err(|error| error.message().code())
    };
    assert_eq!(compile("(str.at name -1)"), Ok(()));
    assert_eq!(compile("(str.at name 2)"), Err("outside-grammar"));
}

#[test]
fn constant_and_variable_rules_are_read_off_the_examples() {
    let sum = "(synth-fun f ((a Int) (b Int)) Int ((I Int)) ((I Int ((Variable Int) (Constant Int) (+ I I)))))
        (constraint (and (= (f 1 7) (- 993)) (= (- 980) (f 5 20)) (= (f 2 (* 3 3)) (- 991))))";
    assert_eq!(answer(sum), "(\n(define-fun f ((a Int) (b Int)) Int (+ b (- 1000)))\n)");
    let no_grammar = r#"(synth-fun g ((s String)) String) ; "a comment
        (constraint (= (g "") "\u{e9}""\")) (constraint (= (g "x") "x\u00e9""\u{5c}"))"#;
    assert!(
        answer(no_grammar).contains(r#"(str.++ s "\u{e9}""\u{5c}")"#),
        "{}",
        answer(no_grammar)
    );
}

#[test]
fn infeasible_is_said_only_when_proved() {
    let problem = |rules| {
        format!(
            "(synth-fun f ((x Int)) Int ((S Int ({rules})) (T Int (x 2)))) (constraint (= (f 3) 7))"
        )
    };
    assert_eq!(answer(&problem("T (* T T)")), "infeasible");
    assert_eq!(answer(&problem("2 (* S S)")), "fail", "it overflows, so not every program was run");
    assert_eq!(
        answer(&problem("(* 2 C)").replace("(T Int", "(C Int ((Constant Int))) (T Int")),
        "fail"
    );
    let parity = "(synth-fun f ((p Bool) (q Bool)) Bool ((B Bool (p q (and B B) (ite B B B)))))
        (constraint (f true true)) (constraint (f false false))";
    assert_eq!(answer(parity), "infeasible");
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let function = "(synth-fun f ((x Int)) Int ((S Int (x))))";
    let cases = [
        (
            "(declare-var y Int) (constraint (= (f y) y))",
            ErrorKind::Unsupported,
            "`(= (f y) y)` is not one",
        ),
        ("(constraint (< (f 1) 2))", ErrorKind::Unsupported, "`(< (f 1) 2)` is not one"),
        ("(constraint (= (f 1) (f 2)))", ErrorKind::Unsupported, "is not one"),
        ("(inv-constraint a b c d)", ErrorKind::Unsupported, "only problems given by examples"),
        ("(constraint (= (f 1) 99999999999999999999))", ErrorKind::Unsupported, "up to 64 bits"),
        ("(synth-fun g () Int)", ErrorKind::Unsupported, "exactly one"),
        ("(define-fun r () Real 1.0)", ErrorKind::Unsupported, "the sort `Real`"),
        ("(constraint (= (f \"1\") 2))", ErrorKind::Syntax, "expected a term of the sort Int"),
        (
            "(constraint (= (f 1) 2)) (constraint (= (f 01) 3))",
            ErrorKind::Contradiction,
            "\"2\" and another \"3\"",
        ),
    ];
    for (more, kind, words) in cases {
        let error = Sygus::read(&[function, more].concat()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{more}: {error}");
    }
}

#[test]
fn macros_that_double_are_refused_before_they_explode() {
    let double =
        |level: usize| format!("(define-fun m{} ((x Int)) Int (m{level} (m{level} x)))", level + 1);
    let macros: Vec<_> = (0..64).map(double).collect();
    let text =
        format!("(define-fun m0 ((x Int)) Int (+ x 1)) {} (synth-fun f () Int)", macros.concat());
    assert_eq!(Sygus::read(&text).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn the_deepest_terms_need_only_a_small_stack() {
    let nested = |open: &str, close: &str, levels| {
        [open.repeat(levels), "x".into(), close.repeat(levels)].concat()
    };
    let (rule, body) = (nested("(- ", ")", 120), nested("(let ((x x)) ", ")", 120));
    let text = format!(
        "(define-fun m ((x Int)) Int {body}) (synth-fun f ((x Int)) Int ((S Int ((m {rule})))))
         (constraint (= (f 4) 4))"
    );
    let solve = move || Program::load(&program(&text).save()).map(|program| apply(&program, "9"));
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap().unwrap().as_deref(), Some("9"));
}
