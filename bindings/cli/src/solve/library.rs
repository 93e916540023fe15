//! A file of fragments that each run reads and adds to.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use likewise::{Learned, Session};

use crate::failure::{Failure, Result};
use crate::proposals::read;
use crate::terminal::note;

pub(crate) struct Library<'a> {
    path: &'a Path,
    saved: String,
}

impl<'a> Library<'a> {
    /// Gives the session the file's fragments. So a file of anything else is never written to.
    pub(crate) fn open(path: &'a Path, session: &mut Session) -> Result<Self> {
        let saved = if path.exists() { read(path)? } else { String::new() };
        session
            .add_fragments(&saved)
            .map_err(|error| Failure::from(error).about(path.display()))?;
        Ok(Self { path, saved })
    }

    /// Appends the fragments that proved useful, unless the next run would then refuse the file.
    pub(crate) fn extend(self, session: &mut Session, learned: &Learned) -> Result<()> {
        let useful = session.useful_fragments(learned)?;
        let entries = useful.split_inclusive(")\n").filter(|entry| !self.saved.contains(entry));
        let separator = if self.saved.is_empty() || self.saved.ends_with('\n') { "" } else { "\n" };
        let new: String = [separator].into_iter().chain(entries).collect();
        if new == separator {
            return Ok(());
        }
        if let Err(error) = session.add_fragments(&(self.saved + &new)) {
            note(format_args!("{} was left as it is: {error}.", self.path.display()));
            return Ok(());
        }
        let file = OpenOptions::new().create(true).append(true).open(self.path);
        file.and_then(|mut file| file.write_all(new.as_bytes())).map_err(Failure::writing)
    }
}
