use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::*;
use crate::{AnyLanguage, Batch, Cells, ErrorKind, Learned, Program, Session, Stop, Strategy};

/// Words of a name and what can be done to them.
fn names() -> AnyLanguage {
    let mut grammar = HostGrammar::default();
    let text = grammar.add_type(Representation::Text).unwrap();
    let [index, test] = [(); 2].map(|()| grammar.add_type(Representation::Integer).unwrap());
    grammar.add_input(0, text).unwrap();
    for constant in [", ", "."] {
        grammar.add_constant(HostValue::Text(constant), text).unwrap();
    }
    for constant in 0..3 {
        grammar.add_constant(HostValue::Integer(constant), index).unwrap();
    }
    let word = |it: &[HostValue], output: &mut HostOutput| {
        it[0]
            .text()
            .split(' ')
            .nth(it[1].integer() as usize)
            .inspect(|word| output.push_text(word));
    };
    grammar.add_operator("word", &[text, index], text, word).unwrap();
    let initial = |it: &[HostValue], output: &mut HostOutput| {
        it[0].text().get(..1).inspect(|letter| output.push_text(letter));
    };
    grammar.add_operator("initial", &[text], text, initial).unwrap();
    let is_long = |it: &[HostValue], output: &mut HostOutput| {
        output.set_integer(i64::from(it[0].text().split(' ').count() > 2));
    };
    grammar.add_operator("long?", &[text], test, is_long).unwrap();
    grammar.add_concatenation("join", text).unwrap();
    grammar.add_conditional("if", test, text).unwrap();
    grammar.language(text).unwrap()
}

fn learn(
    mut session: Session,
    inputs: &[&str],
    outputs: &[&str],
) -> (Learned, Vec<Option<String>>) {
    let column = Cells::collect(inputs.iter().copied()).unwrap();
    let rows = Batch::new(inputs.len(), [column.column()]).unwrap();
    rows.rows().zip(outputs).for_each(|(row, &output)| session.set_example(row, output).unwrap());
    let filled = session.fill(&rows, None).unwrap();
    let cells = filled.checked.cells().iter().map(|cell| cell.value().map(String::from)).collect();
    (filled.learned, cells)
}

#[test]
fn pieces_are_joined_and_a_row_may_fail() {
    let inputs = ["Ada Lovelace", "Kurt Gödel", "Grace Hopper", "Euclid"];
    let (learned, cells) = learn(Session::new(names()), &inputs, &["Lovelace, A.", "Gödel, K."]);
    assert_eq!(cells[2..], [Some("Hopper, G.".into()), None]);
    let program = learned.program().unwrap();
    let loaded = Program::load_in(names(), &program.save()).unwrap();
    assert_eq!(loaded.to_string(), program.to_string());
    let outside = program.save().replace("initial", "long?");
    assert_eq!(Program::load_in(names(), &outside).unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn a_branch_may_fail_where_it_is_not_taken() {
    let inputs =
        ["Ada Lovelace", "Alan M Turing", "Kurt Gödel", "John von Neumann", "Emmy A Noether"];
    let outputs = ["Lovelace", "Turing", "Gödel", "Neumann"];
    let (learned, cells) = learn(Session::new(names()), &inputs, &outputs);
    assert_eq!(learned.program().unwrap().to_string(), "(if (long? x0) (word x0 2) (word x0 1))");
    assert_eq!(cells[4].as_deref(), Some("Noether"));
}

#[test]
fn inverses_reach_what_enumeration_cannot() {
    let mut grammar = HostGrammar::default();
    let text = grammar.add_type(Representation::Text).unwrap();
    grammar.add_input(0, text).unwrap();
    for tag in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        let wrap =
            move |it: &[HostValue], output: &mut HostOutput| _ = write!(output, "{tag}{}", it[0]);
        let operator = grammar.add_operator(tag, &[text], text, wrap).unwrap();
        let unwrap = move |whole: HostValue, _: &[HostValue], output: &mut HostOutput| {
            whole.text().strip_prefix(tag).inspect(|rest| output.push_text(rest));
        };
        grammar.add_inverse(operator, 0, unwrap).unwrap();
    }
    let [stepwise, beam] = [Strategy::Stepwise, Strategy::Beam].map(|strategy| {
        let mut session = Session::new(grammar.language(text).unwrap());
        session.options_mut().search.strategy = strategy;
        session.options_mut().limits.steps = 300_000;
        learn(session, &["1"], &["headbadged1"]).0
    });
    let expected = format!("(h (e (a (d (b (a (d (g (e (d x0{}", ")".repeat(10));
    assert_eq!(stepwise.program().unwrap().to_string(), expected);
    assert_eq!((beam.program().is_err(), beam.stop()), (true, Stop::Steps));
}

#[test]
fn a_wrong_declaration_is_refused_with_its_cause() {
    let mut grammar = HostGrammar::default();
    let number = grammar.add_type(Representation::Integer).unwrap();
    let negate = grammar.add_operator("negate", &[number], number, |_, _| {}).unwrap();
    let refusals = [
        grammar.add_input(0, HostType(1)),
        grammar.add_constant(HostValue::Text("1"), number),
        grammar.add_operator("two words", &[], number, |_, _| {}).map(drop),
        grammar.add_operator("negate", &[number], number, |_, _| {}).map(drop),
        grammar.add_operator("wide", &[number; 9], number, |_, _| {}).map(drop),
        grammar.add_inverse(negate, 1, |_, _, _| {}),
        grammar.set_commutative(negate),
    ];
    let codes = refusals
        .map(|refusal| refusal.unwrap_err().message().code().strip_prefix("host-").unwrap());
    assert_eq!(
        codes,
        ["type", "representation", "name", "duplicate", "too-large", "argument", "commutative"]
    );
    let (learned, _) = learn(Session::new(grammar.language(number).unwrap()), &["1"], &["2"]);
    assert_eq!(learned.stop(), Stop::Exhausted);
}
