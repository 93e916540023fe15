//! The fields of a request and a reply that are about steps. See docs/steps.md.

use likewise::{AnyLanguage, Batch, Cell, Cells, Program, Session, Step, StepForm, StepOptions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reply::Reply;
use super::rows::text;
use crate::deadline::Deadline;
use crate::failure::{Failure, Result, Status};

/// Turns a cell into JSON as the request's language has it.
type Encode<'a> = &'a dyn Fn(Cell<'_>) -> Value;

/// In a request.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Stepping {
    subgoals: Vec<Vec<Value>>,
    explain: bool,
    pub(super) walk: Option<Walk>,
}

/// Requests share nothing, so each one lists all the steps so far.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Walk {
    taken: Vec<String>,
    suggest: Option<Suggest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Suggest {
    Subgoals,
    Steps,
    Toward(Vec<Value>),
}

/// In a request's options.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    form: Form,
    beam: Option<usize>,
    max_steps: Option<usize>,
    bound: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    #[default]
    Subgoals,
    Forward,
}

/// In a reply.
#[derive(Default, Serialize)]
pub(super) struct Shown {
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<ShownStep>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Left>,
}

#[derive(Serialize)]
struct ShownStep {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    values: Vec<Value>,
}

#[derive(Serialize)]
struct Left {
    rows: Vec<u64>,
    inputs: Vec<Vec<Value>>,
    outputs: Vec<Value>,
}

impl Settings {
    pub(super) fn set(&self, options: &mut StepOptions) {
        options.form = match self.form {
            Form::Subgoals => StepForm::Subgoals,
            Form::Forward => StepForm::Forward,
        };
        options.beam = self.beam.unwrap_or(options.beam);
        options.max_steps = self.max_steps.unwrap_or(options.max_steps);
    }

    /// The language with the request's bound on values, if it gives one.
    pub(super) fn bounded(&self, language: AnyLanguage) -> Result<AnyLanguage> {
        match (self.bound, language.name()) {
            (None, _) => Ok(language),
            #[cfg(feature = "deepcoder")]
            (Some(bound), "deepcoder") => Ok(likewise::DeepCoder::with_bound(bound).into()),
            (_, name) => Err(Status::Usage.because(format!("`{name}` takes no `bound`"))),
        }
    }
}

impl Stepping {
    pub(super) fn give(&self, session: &mut Session, rows: &Batch<'_>) -> Result<()> {
        for (subgoal, values) in self.subgoals.iter().enumerate() {
            if values.len() > rows.len() {
                return Err(Status::Usage.because("a subgoal has more values than there are rows"));
            }
            for (row, value) in rows.rows().zip(values).filter(|(_, value)| !value.is_null()) {
                session.set_subgoal(subgoal, row, &*text(value))?;
            }
        }
        Ok(())
    }

    /// The steps of the program, if there is one and the request asks for them.
    pub(super) fn explain(
        &self,
        program: Option<&Program>,
        rows: &Batch<'_>,
        encode: Encode<'_>,
    ) -> Result<Shown> {
        let steps = program.filter(|_| self.explain).map(|it| it.explain(rows)).transpose()?;
        Ok(Shown { steps: steps.map(|steps| show(&steps, encode)), task: None })
    }
}

impl Walk {
    pub(super) fn answer(
        &self,
        session: &Session,
        deadline: Deadline,
        encode: Encode<'_>,
    ) -> Result<Reply> {
        let mut walk = session.walk()?;
        for (number, step) in (1..).zip(&self.taken) {
            walk.take(step)
                .map_err(|error| Failure::from(error).about(format!("step {number}")))?;
        }
        let mut poll = |_| deadline.poll();
        let steps = match &self.suggest {
            None => None,
            Some(Suggest::Subgoals) => Some(walk.subgoals(Some(&mut poll))?),
            Some(Suggest::Steps) => Some(walk.suggest_steps(None, Some(&mut poll))?),
            Some(Suggest::Toward(values)) => {
                let mut subgoal = Cells::default();
                for value in values {
                    let text = text(value);
                    subgoal.push(if value.is_null() { Cell::ERROR } else { (&*text).into() })?;
                }
                Some(walk.suggest_steps(Some(subgoal.column()), Some(&mut poll))?)
            }
        };
        let row = |at| walk.inputs().iter().map(|column| encode(column.get(at))).collect();
        let task = Left {
            rows: walk.rows().into(),
            inputs: (0..walk.rows().len()).map(row).collect(),
            outputs: walk.outputs().iter().map(encode).collect(),
        };
        let outcome = match walk.program() {
            Ok(it) => Reply { status: "solved", program: Some(it.to_string()), ..Reply::default() },
            Err(error) => Failure::from(error).into(),
        };
        let shown = Shown { steps: steps.map(|steps| show(&steps, encode)), task: Some(task) };
        Ok(Reply { shown, ..outcome })
    }
}

fn show(steps: &[Step], encode: Encode<'_>) -> Vec<ShownStep> {
    let show = |step: &Step| ShownStep {
        text: step.text().into(),
        description: step.description().map(ToString::to_string),
        values: step.values().iter().map(encode).collect(),
    };
    steps.iter().map(show).collect()
}
