//! The options by which a command takes a language model's replies, or writes the prompt for them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use likewise::{Batch, Request, Review, Session, Validity};
use serde::Deserialize;

use crate::failure::{Failure, Result, Status};
use crate::terminal::{note, print};

const MAX_FILE_BYTES: usize = 64 << 20;

/// How many algorithms `--prompt algorithms` asks for.
const ALGORITHMS: u32 = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "With a language model")]
pub(crate) struct Proposing {
    /// A model's reply, or a JSON array of replies; may be repeated
    #[arg(long, value_name = "FILE")]
    proposals: Vec<PathBuf>,
    /// Print a prompt for a model instead of learning
    #[arg(long, value_name = "FOR")]
    prompt: Option<Prompt>,
    /// The reply to `--prompt algorithms`, for `--prompt programs`
    #[arg(long, value_name = "FILE", requires = "prompt", required_if_eq("prompt", "programs"))]
    algorithms: Option<PathBuf>,
    /// What is wanted, in plain language, for the prompt
    #[arg(long, value_name = "TEXT", requires = "prompt")]
    instruction: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Prompt {
    /// One program
    Program,
    /// Distinct algorithms in plain words
    Algorithms,
    /// A program for each of those algorithms
    Programs,
    /// Another program, given how the proposals failed
    Retry,
}

/// A file of several replies.
#[derive(Deserialize)]
#[serde(untagged)]
enum Replies {
    Listed(Vec<String>),
    Recorded { completions: Vec<String> },
}

impl Proposing {
    #[cfg(feature = "tables")]
    pub(crate) fn is_prompt_requested(&self) -> bool {
        self.prompt.is_some()
    }

    /// Gives the session its proposals, and says whether a prompt was printed, which ends the run.
    /// The prompt shows some of `rows`.
    pub(crate) fn consult(&self, session: &mut Session, rows: &Batch<'_>) -> Result<bool> {
        for path in &self.proposals {
            let text = read(path)?;
            let replies = match serde_json::from_str(text.trim_start_matches('\u{FEFF}')) {
                Ok(Replies::Listed(all) | Replies::Recorded { completions: all }) => all,
                Err(_) => vec![text],
            };
            let added = replies.iter().try_for_each(|reply| session.add_proposal(reply));
            added.map_err(|error| Failure::from(error).about(path.display()))?;
        }
        let Some(prompt) = self.prompt else {
            if !self.proposals.is_empty() {
                report(session);
            }
            return Ok(false);
        };
        session.add_rows(rows)?;
        session.set_instruction(self.instruction.as_deref().unwrap_or_default())?;
        let algorithms = self.algorithms.as_deref().map(read).transpose()?.unwrap_or_default();
        let text = session.proposal_prompt(match prompt {
            Prompt::Program => Request::Program,
            Prompt::Algorithms => Request::Algorithms(ALGORITHMS),
            Prompt::Programs => Request::Programs(&algorithms),
            Prompt::Retry => Request::Retry,
        })?;
        print(&text).map(|()| true)
    }
}

/// A search takes as many proposals as it has time for, so a review that fails stops nothing.
fn report(session: &Session) {
    let reviews = match session.review_proposals(None) {
        Ok(reviews) => reviews,
        Err(error) => return note(format_args!("Proposals: {error}.")),
    };
    let count = |validity| reviews.iter().filter(|review| review.validity() == validity).count();
    let [valid, repaired, useless] =
        [Validity::Valid, Validity::Repaired, Validity::Useless].map(count);
    let fit = reviews.iter().filter(|review| review.fits_all()).count();
    note(format_args!(
        "Proposals: {valid} valid, {repaired} repaired, {useless} useless; {fit} fit every example."
    ));
    // Where some are of use, the rest are what a model's replies are like.
    if useless == reviews.len()
        && let Some(fault) = reviews.iter().find_map(Review::fault)
    {
        note(format_args!("Of the first: {fault}."));
    }
}

/// The text of a file or, for `-`, of standard input.
pub(crate) fn read(path: &Path) -> Result<String> {
    let limited =
        |source: &mut dyn Read| io::read_to_string(source.take(MAX_FILE_BYTES as u64 + 1));
    let text = if path == "-" {
        limited(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| limited(&mut file))
    };
    let text = match text {
        Ok(text) if text.len() > MAX_FILE_BYTES => {
            Err(Status::TooLarge.because("it is over 64 MiB"))
        }
        text => text.map_err(Failure::reading),
    };
    text.map_err(|failure| failure.about(path.display()))
}
