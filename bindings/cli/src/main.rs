//! The `likewise` command.

fn main() -> std::process::ExitCode {
    likewise_cli::run()
}
