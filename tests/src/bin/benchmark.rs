//! The benchmark with our engine alone. The crate in tests/peers adds others.

fn main() -> std::process::ExitCode {
    likewise_tests::benchmark::main(&[])
}
