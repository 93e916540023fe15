//! Compiles and runs every test in `tests/c` and `tests/cpp`, and the examples.
//!
//! `ONLY=columns cargo test -p likewise-ffi --test programs` runs those whose path has that word.

mod harness;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use harness::{compile, output_of, root};

fn sources(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut sources: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == extension)).collect();
    assert!(!sources.is_empty(), "{folder} has no program");
    let only = env::var("ONLY").unwrap_or_default();
    sources.retain(|path| path.to_string_lossy().contains(&only));
    sources.sort();
    sources
}

/// What a program prints when it has only the stack that the header asks for.
fn run(source: &Path) -> String {
    let script = ["-c", "ulimit -s 128 && exec \"$0\""];
    output_of(Command::new("sh").args(script).arg(compile(source).get_program()))
}

#[test]
fn c_tests_pass() {
    for source in sources("ffi/tests/c", "c") {
        run(&source);
    }
}

#[test]
fn cpp_tests_pass() {
    for source in sources("ffi/tests/cpp", "cpp") {
        run(&source);
    }
}

#[test]
fn each_example_prints_what_its_text_file_holds() {
    for source in [sources("examples/c", "c"), sources("examples/cpp", "cpp")].concat() {
        let expected = fs::read_to_string(source.with_extension("txt")).unwrap();
        assert_eq!(run(&source), expected, "{}", source.display());
    }
}

#[test]
fn the_readme_quotes_the_first_example() {
    let read = |path| fs::read_to_string(root().join(path)).unwrap();
    let words = |code: &str| code.split_whitespace().collect::<String>();
    let readme = read("README.md");
    let quoted = readme.split_once("```c\n").unwrap().1.split_once("```").unwrap().0;
    assert!(words(&read("examples/c/fill.c")).contains(&words(quoted)));
}

#[test]
fn every_call_survives_arguments_that_are_all_zero() {
    let mut main = String::from("#include <likewise.h>\n#include <assert.h>\nint main(void) {\n");
    let abi = fs::read_to_string(root().join("ffi/abi.txt")).unwrap();
    for line in abi.lines().filter(|line| !line.contains("lw_host_")) {
        let Some((returned @ ("lw_status" | "void"), call)) = line.split_once(' ') else {
            continue;
        };
        let (name, types) = call.trim_end_matches(");").split_once('(').unwrap();
        let zeros: Vec<_> = types.split(", ").map(|of| format!("({of}){{0}}")).collect();
        let call = format!("{name}({})", zeros.join(", "));
        main += &match returned {
            "void" => format!("{call};\n"),
            _ => format!("assert({call} == LW_INVALID);\n"),
        };
    }
    assert!(main.contains("lw_session_fill"));
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("zeros.c");
    fs::write(&source, main + "}\n").unwrap();
    run(&source);
}
