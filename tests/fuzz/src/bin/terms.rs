//! A term, wherever a host can give one: as a program, a fragment and a step.

#![no_main]

use likewise_fuzz::{Input, Task, exercise, load};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((mut task, rest)) = Task::named_by(text) else { return };
    let (name, input) = (text.lines().next().unwrap(), Input::new(rest));
    let settings = if name == "deepcoder" { "(bound 4000000000)" } else { "" };
    if let Some(program) = load(&format!("{name} {settings}"), input.source) {
        exercise(&program, &input.rows());
    }
    let mut walk = task.session.walk().unwrap();
    if walk.take(input.source).is_ok() {
        _ = walk.program().map(|program| exercise(&program, &input.rows()));
    }
    // Only a language with a grammar reads its fragments.
    let fragment = format!("(fragment {name} {})", input.source);
    if task.session.add_fragments(&fragment).is_ok() && name == "smt" {
        task.session.learn(None).unwrap();
    }
});
