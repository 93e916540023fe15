//! The fields of a request and a reply that are about a language model. See docs/proposals.md.

use likewise::{GuideMode, GuideOptions, Learned, Request, Review, Session, Validity};
use serde::{Deserialize, Serialize};

use crate::failure::Result;

/// In a request.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Hints {
    proposals: Vec<String>,
    fragments: String,
    instruction: String,
    review: bool,
    prompt: Option<Prompt>,
    prompt_columns: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Prompt {
    Program,
    Algorithms(u32),
    Programs(String),
    Retry,
}

/// In a request's options.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Guidance {
    guide: Mode,
    signals: Weights,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Context,
    Frequency,
    None,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Weights {
    prefix: Option<f32>,
    reuse: Option<f32>,
    size: Option<f32>,
}

/// In a reply.
#[derive(Default, Serialize)]
pub(super) struct Feedback {
    #[serde(skip_serializing_if = "Option::is_none")]
    reviews: Option<Vec<Reviewed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fragments: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt_columns: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Reviewed {
    validity: &'static str,
    program: Option<String>,
    fits: Vec<u64>,
    fault: Option<String>,
}

impl Guidance {
    pub(super) fn set(&self, options: &mut GuideOptions) {
        options.mode = match self.guide {
            Mode::Context => GuideMode::Context,
            Mode::Frequency => GuideMode::Frequency,
            Mode::None => GuideMode::None,
        };
        let (given, signals) = (&self.signals, &mut options.signals);
        signals.prefix = given.prefix.unwrap_or(signals.prefix);
        signals.reuse = given.reuse.unwrap_or(signals.reuse);
        signals.size = given.size.unwrap_or(signals.size);
    }
}

impl Hints {
    pub(super) fn give(&self, session: &mut Session) -> Result<()> {
        self.proposals.iter().try_for_each(|reply| session.add_proposal(reply))?;
        session.set_prompt_columns(self.prompt_columns.as_deref())?;
        session.add_fragments(&self.fragments)?;
        Ok(session.set_instruction(&self.instruction)?)
    }

    /// What the request asks to be told besides the result.
    pub(super) fn feedback(&self, session: &Session, learned: &Learned) -> Result<Feedback> {
        let request = self.prompt.as_ref().map(|prompt| match prompt {
            Prompt::Program => Request::Program,
            Prompt::Algorithms(count) => Request::Algorithms(*count),
            Prompt::Programs(algorithms) => Request::Programs(algorithms),
            Prompt::Retry => Request::Retry,
        });
        let reviews = self.review.then(|| session.review_proposals(None)).transpose()?;
        let has_fragments = self.review && learned.program().is_ok();
        Ok(Feedback {
            reviews: reviews.map(|reviews| reviews.iter().map(Reviewed::from).collect()),
            fragments: has_fragments.then(|| session.useful_fragments(learned)).transpose()?,
            prompt_columns: request.map(|_| session.prompt_columns()).transpose()?,
            prompt: request.map(|request| session.proposal_prompt(request)).transpose()?,
        })
    }
}

impl From<&Review> for Reviewed {
    fn from(review: &Review) -> Self {
        Self {
            validity: match review.validity() {
                Validity::Valid => "valid",
                Validity::Repaired => "repaired",
                Validity::Useless => "useless",
            },
            program: review.program().map(String::from),
            fits: review.fits().into(),
            fault: review.fault().map(|fault| fault.to_string()),
        }
    }
}
