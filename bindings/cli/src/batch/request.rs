//! A request, and the session that its options describe.

use std::time::Instant;

use likewise::{AnyLanguage, Objective, Session};
use serde::Deserialize;
use serde_json::Value;

use super::proposals::{Guidance, Hints};
use super::steps::{Settings, Stepping};
use crate::deadline::Deadline;
use crate::failure::{Failure, Result};
use crate::search::Search;

/// What a search for a program may spend, unlike a fill, for which a person is waiting.
const SOLVING_SECONDS: f64 = 10.0;
const SOLVING_BYTES: usize = 256 << 20;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub(super) struct Request {
    pub(super) id: Option<Value>,
    language: Option<String>,
    pub(super) headers: Vec<String>,
    pub(super) inputs: Vec<Vec<Value>>,
    pub(super) outputs: Vec<Value>,
    pub(super) confirmed: Vec<u64>,
    #[cfg(feature = "smt")]
    pub(super) sygus: Option<String>,
    #[serde(flatten)]
    pub(super) hints: Hints,
    #[serde(flatten)]
    pub(super) stepping: Stepping,
    options: Options,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    seconds: Option<f64>,
    search: Search,
    max_programs: Option<u64>,
    seed: u64,
    #[serde(flatten)]
    guidance: Guidance,
    #[serde(flatten)]
    steps: Settings,
    #[cfg(feature = "sheet")]
    locale: Option<String>,
}

impl Request {
    pub(super) fn read(json: &[u8]) -> Result<Self> {
        // Keeping track of the field is slower, so it is left for a request that has failed.
        serde_json::from_slice(json).map_err(|error| {
            let again = &mut serde_json::Deserializer::from_slice(json);
            match serde_path_to_error::deserialize::<_, Self>(again) {
                Err(placed) if error.is_data() => Failure::reading(placed),
                _ => Failure::reading(error),
            }
        })
    }

    pub(super) fn language(&self) -> Result<AnyLanguage> {
        match self.language.as_deref().unwrap_or("sheet") {
            #[cfg(feature = "sheet")]
            "sheet" => {
                let tag = self.options.locale.as_deref().filter(|tag| !tag.is_empty());
                let tag = crate::tag::parse_tag(tag.unwrap_or("en-US")).map_err(|advice| {
                    crate::failure::Status::Usage.because(advice).about("options.locale")
                })?;
                Ok(likewise::Sheet::new(likewise::Conventions::of_locale(&tag)).into())
            }
            name => Ok(AnyLanguage::named(name)?),
        }
    }

    /// A session with the request's options and proposals, and the time by which it must stop.
    pub(super) fn session(
        &self,
        language: AnyLanguage,
        received: Instant,
    ) -> Result<(Session, Deadline)> {
        let is_fill = language.name() == "sheet";
        let mut session = Session::new(self.options.steps.bounded(language)?);
        let options = session.options_mut();
        options.search.seed = self.options.seed;
        options.search.strategy = self.options.search.into();
        self.options.guidance.set(&mut options.search.guide);
        self.options.steps.set(&mut options.search.steps);
        options.limits.programs = self.options.max_programs.unwrap_or(u64::MAX);
        if !is_fill {
            options.limits.steps = u64::MAX;
            options.limits.bytes = SOLVING_BYTES;
            options.objective = Objective::Bounded(0);
        }
        self.hints.give(&mut session)?;
        let seconds = self.options.seconds.or((!is_fill).then_some(SOLVING_SECONDS));
        let deadline = seconds.map(|seconds| Deadline::after(received, seconds)).transpose()?;
        Ok((session, deadline.unwrap_or_default()))
    }
}
