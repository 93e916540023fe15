//! A spreadsheet formula: read, run, and written out again.

#![no_main]

use likewise::{Batch, Session, Sheet};
use likewise_fuzz::{Input, exercise, load, outputs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let input = Input::new(text);
    let rows = input.rows();
    let term = format!("(formula \"{}\")", input.source.replace('"', "\"\""));
    let Some(program) = load("sheet", &term) else { return };
    exercise(&program, &rows);
    if let Some(rewritten) = as_proposal(input.source, &rows) {
        let again = load("sheet", &rewritten).unwrap_or_else(|| panic!("{rewritten}"));
        assert_eq!(outputs(&again, &rows), outputs(&program, &rows), "{rewritten}");
    }
});

/// The term that the engine writes for a reply, if the formula is plainly the whole of that.
fn as_proposal(formula: &str, rows: &Batch<'_>) -> Option<String> {
    let is_plain = formula.starts_with('=') && formula.contains("A2");
    let mut session = Session::new(Sheet::default());
    session.set_example(rows.row(1), "x").unwrap();
    session.add_proposal(formula).unwrap();
    let reviews = session.review_proposals(None).ok()?;
    let program = reviews[0].program().filter(|it| is_plain && it.contains("A2"))?;
    (!formula.contains(['`', '\n', '\r', '<', '\\', '['])).then(|| program.into())
}
