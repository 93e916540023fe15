//! Input past a stated limit is refused by name, before it has cost memory.

use std::fmt::Debug;

use likewise::{
    Batch, Cells, Error, ErrorKind, MAX_CELL_BYTES, MAX_COLUMNS, MAX_EXAMPLES, Program, Session,
    Sheet, Sygus,
};
use likewise_tests::heap;

#[track_caller]
fn refuses<T: Debug>(code: &str, call: impl FnOnce() -> Result<T, Error>) {
    let (error, peak) = heap::peak_of(|| call().unwrap_err());
    assert_eq!((error.kind(), error.message().code()), (ErrorKind::TooLarge, code));
    assert!(peak < 2 << 20, "{code} took {peak} bytes");
}

#[test]
fn long_texts_are_refused_unread() {
    let (text, rows) = ("(".repeat(Sygus::MAX_BYTES + 1), Batch::new(1, []).unwrap());
    let past = |limit: usize| &text[..=limit];
    let mut session = Session::new(Sheet::default());
    refuses("sygus-too-large", || Sygus::read(&text));
    refuses("program-too-large", || Program::load(past(16 << 20)));
    refuses("proposal-too-long", || session.add_proposal(past(1 << 20)));
    refuses("too-many-fragments", || session.add_fragments(&text));
    refuses("text-too-long", || session.set_example(rows.row(0), past(MAX_CELL_BYTES)));
    refuses("text-too-long", || session.set_prefix(rows.row(0), &text));
    refuses("text-too-long", || session.set_subgoal(0, rows.row(0), &*text));
    refuses("text-too-long", || session.set_headers([&text]));
    refuses("text-too-long", || session.set_instruction(&text));
    refuses("too-deep", || Sygus::read(past(1 << 20)));
}

#[test]
fn one_too_many_is_refused_and_the_session_goes_on() {
    let cell = Cells::collect(["a"]).unwrap();
    let wide = Batch::new(1, vec![cell.column(); MAX_COLUMNS + 1]).unwrap();
    let mut session = Session::new(Sheet::default());
    refuses("too-many-columns", || session.fill(&wide, None));
    refuses("too-many-columns", || session.set_headers(std::iter::repeat("")));

    let rows = Batch::new(MAX_EXAMPLES + 1, []).unwrap();
    rows.rows().skip(1).for_each(|row| session.set_example(row, "a").unwrap());
    refuses("too-many-examples", || session.set_example(rows.row(0), "a"));
    refuses("too-many-to-audit", || session.margins(&rows, None));
    (0..10_000).for_each(|_| session.add_proposal("").unwrap());
    refuses("too-many-proposals", || session.add_proposal(""));
    assert!(session.learn(None).unwrap().program().is_ok());
}

/// Short texts that stand for very much: each is read or refused, and run, in little memory.
#[test]
fn a_short_text_cannot_expand_without_bound() {
    let doubling =
        |at: usize| format!("(define-fun m{} ((s String)) String (m{at} (m{at} s)))", at + 1);
    let macros = format!(
        "((define-fun m0 ((s String)) String (str.++ s s)) {})",
        (0..60).map(doubling).collect::<String>()
    );
    let ranges = format!("(formula \"=CONCAT({})\")", ["A2:XFD2"; 250].join(","));
    let programs = [
        ("smt", macros),
        ("sheet", format!("(concat {})", ranges.repeat(200))),
        ("sheet", r#"(formula "=REPT(REPT(A2,32767),32767)")"#.into()),
        ("sheet", r#"(formula "=CONCAT(SEQUENCE(2e9))")"#.into()),
        ("sheet", r#"(formula "=REGEXTEST(A2,""((\w{99}){99}){99}"")")"#.into()),
        ("sheet", r#"(pad x0 2147483647 "0")"#.into()),
        ("sheet", "(replace ".repeat(30) + "x0" + &r#" character "0123456789")"#.repeat(30)),
    ];
    let cell = Cells::collect(["text"]).unwrap();
    let rows = Batch::new(1, [cell.column()]).unwrap();
    for (language, term) in programs {
        let (mut outputs, saved) = (Cells::default(), super::nesting::saved(language, &term));
        let (_, peak) = heap::peak_of(|| Program::load(&saved)?.apply(&rows, &mut outputs));
        assert_eq!(outputs.get(0).value(), None, "{term:.60}");
        assert!(peak < 32 << 20, "{peak} bytes for {term:.60}");
    }
}
