//! The text of a saved program.

#![no_main]

use likewise::Program;
use likewise_fuzz::{Input, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let input = Input::new(text);
    match Program::load(input.source) {
        Ok(program) => exercise(&program, &input.rows()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
