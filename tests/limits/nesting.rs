//! Each syntax, nested as deep as it may be and deeper, on a small stack.

use likewise::{AnyLanguage, Batch, Cells, ErrorKind, Program, Session, Spreadsheet, Sygus};

use super::on_small_stack;

/// A language, and a term as what goes around it, before and after each level, and innermost.
const NESTS: &[(&str, &str, [&str; 3])] = &[
    ("sheet", "#", ["(upper ", "x0", ")"]),
    ("sheet", "#", ["(match ", "x0", " digit 1)"]),
    ("sheet", "#", ["(if (has ", "x0", " digit 1) x0 x0)"]),
    ("sheet", "#", ["(join (split ", "x0", " \",\") \"\")"]),
    ("sheet", "(count #)", ["(reverse ", "(split x0 \",\")", ")"]),
    ("sheet", "(if # x0 x0)", ["(not ", "(same x0 x0)", ")"]),
    ("sheet", "#", ["(write-number (read-number ", "x0", " 1 point))"]),
    ("sheet", "(write-number #)", ["(abs ", "(read-number x0 1 point)", ")"]),
    ("sheet", "(write-number #)", ["(round ", "(read-number x0 1 point)", " nearest-even 5 1)"]),
    ("sheet", "(write-date # en D)", ["(shift ", "(moment \"2020-01-01\")", " 1 month)"]),
    ("sheet", "(write-date # en D)", ["(utc ", "(moment \"2020-01-01\")", ")"]),
    ("sheet", "(formula \"=#\")", ["ABS(", "A2", ")"]),
    ("sheet", "(formula \"=#\")", ["LET(a,1,", "A2", ")"]),
    ("sheet", "(formula \"=#\")", ["(", "A2", "%^1*1+1&1=1)"]),
    ("sheet", "(formula \"=#\")", ["MAP(1,LAMBDA(a,", "A2", "))"]),
    ("sheet", "(formula \"=REGEXTEST(A2,\"\"#\"\")\")", ["(", "7", ")*"]),
    ("smt", "(define-fun f ((x0 Int)) Int #)", ["(+ 1 ", "x0", ")"]),
    ("smt", "(define-fun f ((x0 Int)) Int #)", ["(let ((x0 1)) ", "x0", ")"]),
    ("deepcoder", "#", ["(sort ", "x0", ")"]),
    ("grid", "#", ["(hmirror ", "x0", ")"]),
    (
        "arga",
        "(do (rule (vars (this)) (filter #) (apply (noop))))",
        ["(not ", "(size_equals (size_of this) 1)", ")"],
    ),
    ("robustfill", "#", ["(concat ", "(trim x0)", ")"]),
];

const PROBLEM: &str =
    "(synth-fun f ((x0 Int)) Int ((S Int (x0 1 (+ S S) #))))(constraint (= (f 7) 9))";

fn nest(around: &str, [before, innermost, after]: [&str; 3], depth: usize) -> String {
    around.replace('#', &(before.repeat(depth) + innermost + &after.repeat(depth)))
}

pub(super) fn saved(language: &str, term: &str) -> String {
    format!(
        "(likewise 1) (language {language}) (inputs 1) (output \"\") (blank-rows blank) \
         (program {term})"
    )
}

/// The greatest depth below 300 that `admits` does.
fn deepest(admits: impl Fn(usize) -> bool) -> usize {
    Vec::from_iter(1..300).partition_point(|&depth| admits(depth))
}

fn with_rows(language: &str, work: impl FnOnce(&Batch<'_>)) {
    let text = match language {
        "deepcoder" => "[7]",
        "grid" | "arga" => "[[7,0]]",
        _ => "7",
    };
    let cell = Cells::collect([text]).unwrap();
    work(&Batch::new(1, [cell.column()]).unwrap());
}

fn exercise(program: &Program, rows: &Batch<'_>) {
    program.apply(rows, &mut Cells::default()).unwrap();
    program.explain(rows).unwrap();
    _ = program.description().map(|description| description.to_string());
    _ = program.formula(&Spreadsheet::excel(), rows);
    Program::load(&program.save()).unwrap();
}

#[test]
fn the_deepest_program_runs_and_a_deeper_one_is_refused() {
    for &(language, around, level) in NESTS {
        on_small_stack(&nest(around, level, 1), || {
            let load = |depth| Program::load(&saved(language, &nest(around, level, depth)));
            let depth = deepest(|depth| load(depth).is_ok());
            assert!(depth >= 15, "{depth}");
            with_rows(language, |rows| exercise(&load(depth).unwrap(), rows));
            let refusal = load(100_000).unwrap_err().kind();
            assert!([ErrorKind::TooLarge, ErrorKind::Syntax].contains(&refusal));
        });
    }
}

#[test]
fn the_deepest_of_each_syntax_nest_in_each_other() {
    let is_read = |term: &str| Program::load(&saved("sheet", term)).is_ok();
    let pattern = nest("#", ["(", "7", ")*"], 12);
    let test = format!("REGEXTEST(A2,\"\"{pattern}\"\"&\"\"\"\")");
    let formula = |depth| nest("(formula \"=#\")", ["MAP(1,LAMBDA(a,", &test, "))"], depth);
    let formula = formula(deepest(|depth| is_read(&formula(depth))));
    for &(_, _, [before, _, after]) in NESTS.iter().filter(|it| (it.0, it.1) == ("sheet", "#")) {
        for depth in [11, 23, 31] {
            let term = nest("#", [before, &formula, after], depth);
            let program = || Program::load(&saved("sheet", &term)).unwrap();
            on_small_stack(before, || with_rows("sheet", |rows| exercise(&program(), rows)));
        }
    }
}

#[test]
fn a_proposal_of_any_depth_is_survived() {
    for &(language, around, level) in NESTS {
        let formula = around.strip_prefix("(formula \"").and_then(|it| it.strip_suffix("\")"));
        let Some(around) = formula.or((language != "sheet").then_some(around)) else { continue };
        let mut session = Session::new(match language {
            "smt" => Sygus::read(&PROBLEM.replace('#', "")).unwrap().language(),
            _ => AnyLanguage::named(language).unwrap(),
        });
        session.options_mut().limits.steps = 2_000_000;
        for depth in [15, 31, 63, 64, 120, 126, 127, 128, 10_000] {
            session.add_proposal(&nest(around, level, depth).replace("\"\"", "\"")).unwrap();
        }
        on_small_stack(&nest(around, level, 1), || {
            with_rows(language, |rows| {
                session.set_example(rows.row(0), rows.row(0).cell(0)).unwrap();
                assert_eq!(session.review_proposals(None).unwrap().len(), 9);
                let learned = session.learn(None).unwrap();
                learned.programs().iter().for_each(|(program, _)| exercise(program, rows));
            });
        });
    }
}

#[test]
fn the_deepest_rule_of_a_grammar_is_searched() {
    on_small_stack("a rule", || {
        let read = |depth| Sygus::read(&nest(PROBLEM, ["(- 0 ", "S", ")"], depth));
        let problem = read(deepest(|depth| read(depth).is_ok())).unwrap();
        let learned = problem.session().unwrap().learn(None).unwrap();
        exercise(learned.program().unwrap(), &problem.rows().unwrap());
    });
}
