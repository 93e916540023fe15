//! Builds the shared library, and C and C++ programs against it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The top of the repository.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder of the library, built in the profile of this program. Cargo itself builds a library
/// for a test only if Rust can link to it.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    let profile = folder.file_name().and_then(|name| name.to_str()).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--package", "likewise-ffi", "--profile"]);
    cargo.arg(if profile == "debug" { "dev" } else { profile });
    output_of(cargo.arg("--target-dir").arg(folder.parent().unwrap()));
    folder
});

/// Compiles one source file, with every warning an error, and gives the command that runs it.
pub(crate) fn compile(source: &Path) -> Command {
    let is_cpp = source.extension().is_some_and(|extension| extension == "cpp");
    let name =
        source.strip_prefix(root()).unwrap_or(source).to_str().unwrap().replace(['/', '.'], "-");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut build = cc::Build::new();
    build.target(env!("LIKEWISE_TARGET")).host(env!("LIKEWISE_TARGET")).cargo_metadata(false);
    build.cpp(is_cpp).std(if is_cpp { "c++17" } else { "c11" }).include(root().join("include"));
    build.opt_level(if is_cpp { 0 } else { 2 }).debug(true);
    build.warnings(true).warnings_into_errors(true).flag("-pedantic").flag("-pthread");
    let mut compiler = build.get_compiler().to_command();
    compiler.arg(source).arg("-o").arg(&program).arg("-L").arg(&*LIBRARY).arg("-llikewise");
    output_of(compiler.arg(format!("-Wl,-rpath,{}", LIBRARY.display())));
    Command::new(program)
}

/// Runs a command that must succeed, and gives what it printed.
pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(
        output.status.success(),
        "{:?}: {}\n{out}{errors}",
        command.get_program(),
        output.status
    );
    out.into()
}
