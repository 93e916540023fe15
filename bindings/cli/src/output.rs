//! Where results go. A file appears whole or not at all, so a failed or interrupted run leaves
//! the old one as it was, even when that is the input.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use likewise::Program;

use crate::draft::Draft;
use crate::failure::{Failure, Result, Status};
use crate::table::{holds_workbook, is_table, is_workbook};
use crate::terminal::harmless_lines;

/// The arguments of every command that writes a table.
#[derive(clap::Args)]
pub(crate) struct Writing {
    /// Write the table to this file
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Add a column that says why a cell is in doubt
    #[arg(long)]
    pub(crate) marks: bool,
    /// Fail with status 7, and write no file, if any cell is in doubt
    #[arg(long)]
    pub(crate) strict: bool,
}

pub(crate) enum Output {
    Terminal(Box<dyn Write + Send>),
    /// A pipe, a device, or a file that the shell has opened.
    Stream(Box<dyn Write + Send>),
    File(Draft),
}

impl Output {
    /// Standard output for `None`.
    pub(crate) fn create(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::stream(io::stdout()));
        };
        Self::open(path).map_err(|error| Failure::writing(error).about(path.display()))
    }

    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        let kind = if stream.is_terminal() { Self::Terminal } else { Self::Stream };
        kind(Box::new(stream))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let Ok(existing) = fs::metadata(path) else {
            return Draft::new(resolved(path)).map(Self::File);
        };
        // Opening it also finds a file that is read-only, which a rename would not.
        let mut file = File::options().read(existing.is_file()).write(true).open(path)?;
        if !existing.is_file() {
            return Ok(Self::stream(file));
        }
        if is_workbook(path) || holds_workbook(&mut file)? {
            return Err(io::Error::other("a workbook is never overwritten; choose a new name"));
        }
        let draft = Draft::new(resolved(path))?;
        draft.file().set_permissions(existing.permissions())?;
        Ok(Self::File(draft))
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// Writes some whole lines, which a terminal gets with their control characters made harmless.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.is_terminal() {
            return self.write_raw(harmless_lines(&String::from_utf8_lossy(bytes)).as_bytes());
        }
        self.write_raw(bytes)
    }

    /// For text whose only control characters are our own colours.
    pub(crate) fn write_raw(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Terminal(stream) | Self::Stream(stream) => stream.write_all(bytes),
            Self::File(draft) => draft.file().write_all(bytes),
        }
        .map_err(Failure::writing)
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self {
            Self::Terminal(mut stream) | Self::Stream(mut stream) => {
                stream.flush().map_err(Failure::writing)
            }
            Self::File(draft) => {
                let path = draft.path().to_owned();
                draft.finish().map_err(|error| Failure::writing(error).about(path.display()))
            }
        }
    }
}

/// Refuses to save a program under a table's name, or over any file but an earlier program.
pub(crate) fn check_program_path(path: Option<&Path>) -> Result<()> {
    const START: &[u8] = b"(likewise";
    let Some(path) = path else { return Ok(()) };
    let is_program = || {
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
            && (start.is_empty() || start.windows(START.len()).any(|it| it == START))
    };
    if is_table(path) || path.is_file() && !is_program() {
        let message = "a program is saved only under a name of its own, such as rule.likewise; `-o` writes the table";
        return Err(Status::Usage.because(message).about(path.display()));
    }
    Ok(())
}

pub(crate) fn save(program: &Program, path: &Path) -> Result<()> {
    let mut file = Output::create(Some(path))?;
    file.write(program.save().as_bytes())?;
    file.finish()
}

/// Refuses to put one kind of file in the place of another.
pub(crate) fn keep_apart(written: Option<&Path>, other: Option<&Path>) -> Result<()> {
    match (written, other) {
        (Some(written), Some(other)) if resolved(written) == resolved(other) => {
            let message = "the table and the program need a file each";
            Err(Status::Usage.because(message).about(written.display()))
        }
        _ => Ok(()),
    }
}

/// The file that a path leads to, through any links.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}
