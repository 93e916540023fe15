//! The command as a user meets it: run in a folder of its own, with the sample tables at hand.

mod apply;
mod audit;
mod batch;
mod files;
mod fill;
mod links;
mod manual;
mod proposals;
mod solve;
mod steps;
mod workbook_fixtures;
mod workbook_safety;
mod workbook_values;
mod workbooks;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LIKEWISE: &str = env!("CARGO_BIN_EXE_likewise");

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A scratch folder that holds a copy of `examples`.
struct Folder(tempfile::TempDir);

struct Run {
    status: i32,
    bytes: Vec<u8>,
    messages: String,
}

impl Folder {
    fn new() -> Self {
        fn copy(from: &Path, to: &Path) {
            fs::create_dir(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                let (from, to) = (entry.path(), to.join(entry.file_name()));
                if from.is_dir() {
                    copy(&from, &to);
                } else {
                    fs::copy(from, to).unwrap();
                }
            }
        }
        let folder = Self(tempfile::tempdir().unwrap());
        copy(&repository().join("examples"), &folder.path("examples"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env("NO_COLOR", "1")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs `likewise` with arguments that hold no spaces.
    fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut command = self.command(LIKEWISE);
        command
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The command may stop reading early, as when it refuses its input.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        Run { status: output.status.code().unwrap(), bytes: output.stdout, messages }
    }
}

/// `likewise fill` on a table given as text.
fn fill(table: impl AsRef<[u8]>) -> Run {
    Folder::new().pipe("fill -", table)
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn text(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.messages);
        str::from_utf8(&self.bytes).unwrap()
    }

    #[track_caller]
    fn says(&self, status: i32, words: &str) -> &Self {
        assert!(
            self.status == status && self.messages.contains(words),
            "{}: {}",
            self.status,
            self.messages
        );
        self
    }
}
