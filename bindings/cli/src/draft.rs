//! A file that is written under another name, and is removed unless it is finished.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// What shells report for a command that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

/// The drafts of this run. A signal ends it without running any destructor.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Starts a file that will lie at `path`.
    pub(crate) fn new(path: PathBuf) -> io::Result<Self> {
        static WATCH: Once = Once::new();
        // It fails where a signal is ignored, as under `nohup`, which must stay so.
        WATCH.call_once(|| drop(ctrlc::try_set_handler(remove_all_and_exit)));
        let mut drafts = drafts();
        let create = |draft: &Path| File::create_new(draft);
        let folder = path.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().prefix(".likewise-").make_in(folder, create)?;
        drafts.push(file.path().into());
        Ok(Self { file, path })
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        // Only a file that replaces another has anything to lose in a power cut.
        if self.path.exists() {
            self.file().sync_all()?;
        }
        self.file.persist(&self.path).map(drop).map_err(|failed| failed.error)
    }
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_all_and_exit() {
    let drafts = drafts();
    for draft in drafts.iter() {
        // One that was finished is no longer there.
        fs::remove_file(draft).ok();
    }
    std::process::exit(INTERRUPTED)
}
