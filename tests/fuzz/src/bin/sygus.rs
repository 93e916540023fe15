//! A SyGuS file: read, and solved if that is quick.

#![no_main]

use likewise::Sygus;
use likewise_fuzz::{Task, exercise, outputs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(problem) = Sygus::read(text) else { return };
    let Ok(mut session) = problem.session() else { return };
    Task::limit(&mut session, text);
    let Ok(learned) = session.learn(None) else { return };
    let answer = problem.answer(&learned);
    if let Ok(program) = learned.program() {
        let rows = problem.rows().unwrap();
        let expected = problem.outputs().iter().map(|cell| Some(cell.text.into()));
        assert_eq!(outputs(program, &rows), Some(expected.collect()), "{answer}");
        exercise(program, &rows);
    }
});
