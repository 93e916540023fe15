#[cfg(feature = "sheet")]
mod sheet;

use alloc::format;
use alloc::string::{String, ToString};
use core::ops::ControlFlow;

use super::*;
use crate::grammar::{Cells, Toy};
use crate::learn::{Doubt, Objective};
use crate::space::{Answer, Program};

/// One input column, split at commas.
struct Inputs(Cells);

impl Inputs {
    fn of(cells: &str) -> Self {
        Self(Cells::collect(cells.split(',')).unwrap())
    }

    fn batch(&self) -> Batch<'_> {
        Batch::new(self.0.len(), [self.0.column()]).unwrap()
    }

    /// A session with these examples on its first rows.
    fn session(&self, outputs: &str) -> Session {
        let mut session = Session::new(Toy);
        session.options_mut().limits.steps = 1_000_000;
        session.add_rows(&self.batch()).unwrap();
        for (row, output) in self.batch().rows().zip(outputs.split(',')) {
            session.set_example(row, output).unwrap();
        }
        session
    }

    /// The column, with `!` where it has no value.
    fn filled(&self, session: &mut Session) -> String {
        let mut checked = Checked::default();
        session.learn(None).unwrap().check(&self.batch(), &mut checked).unwrap();
        shown(checked.cells())
    }
}

fn shown(cells: &Cells) -> String {
    cells.iter().map(|cell| cell.value().unwrap_or("!")).collect::<Vec<_>>().join(",")
}

fn suspects(session: &mut Session) -> Vec<String> {
    session.learn(None).unwrap().suspects().iter().map(|it| it.message().to_string()).collect()
}

#[test]
fn a_blank_row_is_blank_and_a_bad_row_fails_alone() {
    let inputs = Inputs::of("3,5,,x,7");
    let Filled { learned, checked } = inputs.session("9,25").fill(&inputs.batch(), None).unwrap();
    assert_eq!(shown(checked.cells()), "9,25,,!,49");
    assert_eq!(checked.doubts()[..4], [None, None, None, Some(Doubt::NoValue)]);
    let program = Program::load_in(Toy, &learned.program().unwrap().save()).unwrap();
    let mut outputs = Cells::default();
    program.apply(&Inputs::of(",4").batch(), &mut outputs).unwrap();
    assert_eq!(shown(&outputs), ",16");
}

#[test]
fn an_example_on_a_blank_row_fills_blank_rows_even_once_saved() {
    let inputs = Inputs::of(",5,");
    let saved = inputs.session("2,2").learn(None).unwrap().program().unwrap().save();
    let mut outputs = Cells::default();
    Program::load_in(Toy, &saved).unwrap().apply(&inputs.batch(), &mut outputs).unwrap();
    assert_eq!(shown(&outputs), "2,2,2");
}

#[test]
fn a_program_that_reads_no_column_needs_none() {
    let learned = Inputs::of("7,9").session("2,2").learn(None).unwrap();
    let mut outputs = Cells::default();
    learned.program().unwrap().apply(&Batch::new(2, []).unwrap(), &mut outputs).unwrap();
    assert_eq!(shown(&outputs), "2,2");
}

#[test]
fn saved_text_round_trips_and_damage_is_named() {
    let mut session = Inputs::of("3,5").session("9,25");
    session.set_headers(["side \"a\"\n"]).unwrap();
    session.set_output_header("area").unwrap();
    let saved = session.learn(None).unwrap().program().unwrap().save();
    let expected = "(likewise 1)\n(language toy)\n(inputs 1 \"side \"\"a\"\"\n\")\n\
                    (output \"area\")\n(blank-rows blank)\n(program (* x0 x0))\n";
    assert_eq!(saved, expected);
    let program = Program::load_in(Toy, &format!("\u{feff}; note\r\n{saved}")).unwrap();
    assert_eq!(program.save(), saved);
    let narrow = program.apply(&Batch::new(1, []).unwrap(), &mut Cells::default());
    assert_eq!(narrow.unwrap_err().message().code(), "too-few-columns");

    let code =
        |from, to| Program::load_in(Toy, &saved.replace(from, to)).unwrap_err().message().code();
    assert_eq!(code("(likewise 1)", "name,city"), "not-a-program");
    assert_eq!(code("(likewise 1)", "(likewise 2) )"), "newer-program");
    assert_eq!(code("toy", "sheet"), "other-language");
    assert_eq!(code("(program", "(program 1) (program"), "damaged-program");
    assert_eq!(code("(inputs 1", "(inputs -1"), "damaged-program");
    assert_eq!(code("(* ", "(^ "), "not-toy");
    assert_eq!(Program::load(&saved).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn each_failure_names_its_cause() {
    let inputs = Inputs::of("3,3,4");
    assert_eq!(Session::new(Toy).learn(None).unwrap_err().kind(), ErrorKind::NoExamples);
    let conflict = inputs.session("6,7").learn(None).unwrap_err().to_string();
    assert!(conflict.starts_with("rows 0 and 1 have the same inputs"), "{conflict}");
    let mut session = inputs.session("three");
    assert_eq!(session.learn(None).unwrap().program().unwrap_err().kind(), ErrorKind::NoProgram);
    assert_eq!(session.confirm_example(2).unwrap_err().message().code(), "no-such-example");
    let narrow = session.add_rows(&Batch::new(1, []).unwrap());
    assert_eq!(narrow.unwrap_err().message().code(), "other-width");
    let wide = session.set_headers(core::iter::repeat("column"));
    assert_eq!(wide.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_slip_is_named_and_left_alone_until_it_is_confirmed() {
    let inputs = Inputs::of("13,17,19,23,29");
    let mut session = inputs.session("169,289,3x1,529");
    assert_eq!(inputs.filled(&mut session), "169,289,3x1,529,841");
    assert_eq!(
        suspects(&mut session),
        [r#"row 2 has "3x1", but the other examples suggest "361""#]
    );
    session.confirm_example(2).unwrap();
    assert!(session.learn(None).unwrap().program().is_err());
}

#[test]
fn a_repeated_input_with_other_evidence_is_a_slip() {
    let mut session = Inputs::of("13,13,19").session("169,196,361");
    assert_eq!(
        suspects(&mut session),
        [r#"row 1 has "196", but the other examples suggest "169""#]
    );
}

#[test]
fn objectives_rank_misses_as_they_say() {
    // `(* x0 x0)` fits all four; `x0` is cheaper, and misses the last.
    let mut session = Inputs::of("0,1,1,7").session("0,1,1,49");
    let objectives = [
        (Objective::Slips, 0),
        (Objective::ZeroOne, 0),
        (Objective::EditDistance, 0),
        (Objective::Bounded(0), 0),
        (Objective::Bounded(1), 1),
        (Objective::Trimmed(1), 1),
    ];
    for (objective, misses) in objectives {
        session.options_mut().objective = objective;
        assert_eq!(suspects(&mut session).len(), misses, "{objective:?}");
    }
}

#[test]
fn an_answer_gives_what_a_fresh_session_would_and_can_be_taken_back() {
    let inputs = Inputs::of("2,5,9");
    let mut session = inputs.session("4");
    let before = inputs.filled(&mut session);
    let question = session.learn(None).unwrap().question().unwrap().clone();
    assert_eq!((question.row(), question.inputs().get(0).text), (1, "5"));
    assert!(question.choices().iter().all(|choice| choice.value().text != "58"));
    session.answer(&question, Answer::Value("58".into())).unwrap();
    assert_eq!(inputs.filled(&mut session), inputs.filled(&mut inputs.session("4,58")));
    assert!(session.retract(1));
    assert_eq!(inputs.filled(&mut session), before);
    session.answer(&question, Answer::Skip).unwrap();
    assert_eq!(session.learn(None).unwrap().question().unwrap().row(), 2);
}

#[test]
fn a_prefix_or_a_model_shifts_the_weights_with_no_new_search() {
    let inputs = Inputs::of("2,5,9");
    let mut session = inputs.session("4");
    let question = session.learn(None).unwrap().question().unwrap().clone();
    let study = session.studies[0].clone();
    session.answer(&question, Answer::Model("Answer: 7")).unwrap();
    assert_eq!(inputs.filled(&mut session), "4,7,11");
    session.set_prefix(inputs.batch().row(1), "25").unwrap();
    assert_eq!(inputs.filled(&mut session), "4,25,81");
    session.set_prefix(inputs.batch().row(1), "x").unwrap();
    let learned = session.learn(None).unwrap();
    assert!(learned.suspects().is_empty() && !learned.worth_offering());
    assert!(Arc::ptr_eq(&learned.0.study, &study));
}

#[test]
fn a_cancelled_session_stays_usable() {
    let inputs = Inputs::of("3,5,7");
    let mut session = inputs.session("9,25");
    let cancelled = session.learn(Some(&mut |_| ControlFlow::Break(()))).unwrap();
    assert_eq!(cancelled.stop(), Stop::Cancelled);
    assert_eq!(inputs.filled(&mut session), "9,25,49");
}

#[test]
fn the_sample_is_bounded_finds_rare_rows_and_ignores_batches() {
    let cell = |row: usize| match row {
        4321 => "-7".into(),
        _ if !row.is_multiple_of(10) => String::new(),
        _ => row.to_string(),
    };
    let cells: Vec<String> = (0..5000).map(cell).collect();
    let sampled = |size| {
        let mut session = Inputs::of("0").session("0");
        session.clear_rows();
        for (index, chunk) in cells.chunks(size).enumerate() {
            let inputs = Inputs::of(&chunk.join(","));
            session.add_rows(&inputs.batch().starting_at((index * size) as u64)).unwrap();
        }
        Material::of(&session).unwrap().records.rows
    };
    let rows = sampled(5000);
    assert_eq!((rows.len(), &rows), (33, &sampled(7)));
    assert!(rows.iter().any(|row| row.id == 4321));
    assert!(rows.iter().all(|row| !row.cells.get(0).text.is_empty()));
}

#[test]
fn a_late_row_is_marked_and_can_be_asked_about() {
    let inputs = Inputs::of("3,5,7");
    let mut session = inputs.session("9,25");
    let later = Inputs::of("8,n/a,n/a");
    let (later, mut checked) = (later.batch().starting_at(900_000), Checked::default());
    session.learn(None).unwrap().check(&later, &mut checked).unwrap();
    assert_eq!(
        (checked.unsure().collect::<Vec<_>>(), checked.rows_to_keep()),
        ([1, 2].into(), &[1][..])
    );
    session.keep_row(later.row(1)).unwrap();
    assert_eq!(session.learn(None).unwrap().question().unwrap().row(), 900_001);
}

#[test]
fn a_late_skip_or_reply_leaves_a_typed_example() {
    let inputs = Inputs::of("2,5,9");
    let mut session = inputs.session("4");
    let question = session.learn(None).unwrap().question().unwrap().clone();
    session.set_example(inputs.batch().row(1), "25").unwrap();
    session.answer(&question, Answer::Model("Answer: 7")).unwrap();
    session.answer(&question, Answer::Skip).unwrap();
    assert_eq!(inputs.filled(&mut session), "4,25,81");
}

#[test]
fn a_cancel_is_no_contradiction() {
    let mut session = Inputs::of("3,3").session("6,7");
    assert_eq!(
        session.learn(Some(&mut |_| ControlFlow::Break(()))).unwrap().stop(),
        Stop::Cancelled
    );
    session.add_proposal("x0").unwrap();
    let reviews = session.review_proposals(Some(&mut |_| ControlFlow::Break(())));
    assert_eq!(reviews.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn another_width_loses_nothing_and_a_refusal_fixes_none() {
    let inputs = Inputs::of("13,17,19,23,29");
    let wider = Batch::new(5, [inputs.0.column(); 2]).unwrap();
    let mut session = inputs.session("169,289,3x1,529");
    assert!(session.fill(&wider, None).is_err());
    assert_eq!(Material::of(&session).unwrap().records.rows.len(), 5);
    let mut checked = Checked::default();
    session.learn(None).unwrap().check(&wider, &mut checked).unwrap();
    assert_eq!(shown(checked.cells()), "169,289,3x1,529,841");

    let mut session = Session::new(Toy);
    assert!(session.set_example(wider.row(0), Cell::ERROR).is_err());
    session.set_example(inputs.batch().row(0), "13").unwrap();
}

#[test]
fn the_generator_draws_what_results_depend_on() {
    let mut random = fastrand::Rng::with_seed(1);
    assert_eq!(
        (random.u64(..), random.u32(..1000), random.f32()),
        (12120239713417281201, 666, 0.23963517)
    );
}
