//! The steps taken so far, and the task that they leave.
//!
//! Where steps feed each other, each one's values become another input column. Where they are
//! joined, each one's text comes off the front of the outputs. Either way what is left is an
//! ordinary task, which any search can take.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bumpalo::Bump;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::grammar::{Cells, Example, Language, Stepping, Task, Unbound};
use crate::map::Map;
use crate::message::Message;
use crate::order::Ordered;
use crate::search::{self, Candidate, SearchOptions, Strategy};
use crate::term::{Full, Term, TermId, Terms, calls, replace};

/// A step that reads the last one twice doubles the program that is printed.
const MAX_SYMBOLS: usize = 1 << 16;

/// A task in a language: what every trail starts from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) language: &'a dyn Language,
    pub(crate) task: Task<'a>,
    pub(crate) options: &'a SearchOptions,
}

/// A step that has been run.
#[derive(Clone, Debug)]
pub(crate) struct Taken {
    /// As it was written: it may read the columns of earlier steps.
    pub(crate) written: TermId,
    /// With those steps in the place of their columns.
    whole: Candidate,
    /// On each row of the task.
    pub(crate) values: Arc<Cells>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    pub(crate) steps: Vec<Taken>,
}

/// `(operator parts…)`, with no such call directly within it. One part stands alone.
pub(super) fn join(operator: &str, parts: &[TermId], terms: &mut Terms) -> Result<TermId, Full> {
    let flat: Vec<_> = parts.iter().flat_map(|&part| parts_of(operator, part, terms)).collect();
    if let [only] = flat[..] { Ok(only) } else { terms.call(operator, &flat) }
}

fn parts_of(operator: &str, term: TermId, terms: &Terms) -> Vec<TermId> {
    let parts = terms.as_call(term).filter(|call| call.0 == operator);
    parts.map_or([term].into(), |call| call.1.into())
}

impl Scene<'_> {
    pub(super) fn works_back(&self) -> bool {
        matches!(self.options.strategy, Strategy::Auto | Strategy::Stepwise)
    }

    /// The operator that joins the steps, if they do not feed each other.
    pub(crate) fn joiner(&self) -> Option<&'static str> {
        match self.language.stepping()? {
            Stepping::Parts { operator, .. } => Some(operator),
            Stepping::Statements(_) => None,
        }
    }

    /// The step that a program would take first.
    pub(crate) fn first_step(&self, program: TermId, terms: &Terms) -> TermId {
        let first = match self.joiner() {
            Some(operator) => parts_of(operator, program, terms).first().copied(),
            None => {
                let mut calls = calls(terms, program).into_iter();
                calls.find(|&call| self.language.compile(terms, call).is_ok())
            }
        };
        first.unwrap_or(program)
    }

    /// The candidates of a whole search, cheapest first, and why it ended.
    pub(crate) fn search(
        &self,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Result<search::Found, Unbound> {
        let mut found = search::run(self.language, self.task, self.options, terms, budget)?;
        found.candidates.order_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(found)
    }
}

impl Taken {
    pub(crate) fn gives(&self, examples: &[Example<'_>]) -> bool {
        examples.iter().all(|example| self.values.get(example.row).has_same_value(example.output))
    }

    pub(super) fn cost(&self) -> f32 {
        self.whole.cost
    }
}

impl Trail {
    /// Lends `work` the task that is left: with `subgoal` for its examples, if there is one.
    pub(crate) fn ahead<T, E>(
        &self,
        scene: Scene<'_>,
        subgoal: Option<&[Example<'_>]>,
        work: impl FnOnce(Scene<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let joins = scene.joiner().is_some();
        let columns = self.steps.iter().filter(|_| !joins).map(|step| step.values.column());
        let rows = scene.task.rows.widened(columns);
        let mut headers = scene.task.headers.to_vec();
        if !headers.is_empty() {
            headers.resize(rows.width(), String::new());
        }
        let mut examples = subgoal.unwrap_or(scene.task.examples).to_vec();
        for example in examples.iter_mut().filter(|_| joins && subgoal.is_none()) {
            example.output = self.unspelled(example).unwrap_or_default().into();
        }
        let (rows, examples, headers) = (&rows, &examples[..], &headers[..]);
        let task = Task {
            rows,
            examples,
            headers,
            proposals: &[],
            fragments: &[],
            subgoals: &[],
            ..scene.task
        };
        let output_header = if subgoal.is_some() { "" } else { task.output_header };
        work(Scene { task: Task { output_header, ..task }, ..scene })
    }

    /// What an output has after the texts of the steps, if it begins with them.
    fn unspelled<'a>(&self, example: &Example<'a>) -> Option<&'a str> {
        let mut texts = self.steps.iter().map(|step| step.values.get(example.row).value());
        texts.try_fold(example.output.text, |rest, text| rest.strip_prefix(text?))
    }

    /// Runs a program for the task that is left, as a next step.
    pub(crate) fn run(
        &self,
        scene: Scene<'_>,
        written: Candidate,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Result<Taken, Unbound> {
        let whole = self.resolve(scene, written, terms).map_err(Error::from)?;
        if terms.size(whole.program) > MAX_SYMBOLS {
            let english = "with its earlier steps written out, a step has at most {} symbols";
            let message = Message::new("step-too-large", english).with(MAX_SYMBOLS);
            return Err(Error::new(ErrorKind::TooLarge, message).into());
        }
        let runner = scene.language.compile(terms, whole.program)?;
        let (mut values, mut scratch) = (Cells::default(), Bump::new());
        for row in scene.task.rows.rows() {
            scratch.reset();
            values.push_with(0, |text| runner.run(row, &scratch, text))?;
        }
        let bytes = values.buffers().0.len() + 16 * values.len();
        budget.charge_bytes(2 * bytes)?;
        budget.charge(100 + bytes)?;
        Ok(Taken { written: written.program, whole, values: Arc::new(values) })
    }

    /// The trail one step on, if the step applies to every example and strays from no output.
    pub(crate) fn then(&self, scene: Scene<'_>, step: Taken) -> Option<Self> {
        let applies = |it: &Example| step.values.get(it.row).value().is_some();
        scene.task.examples.iter().all(applies).then_some(())?;
        let trail = Self { steps: self.steps.iter().cloned().chain([step]).collect() };
        let spells = |example| trail.unspelled(example).is_some();
        (scene.joiner().is_none() || scene.task.examples.iter().all(spells)).then_some(trail)
    }

    /// Whether a step gives nothing that an input or an earlier step does not.
    pub(super) fn repeats(&self, scene: Scene<'_>, step: &Taken) -> bool {
        let rows = scene.task.rows;
        let is_input = |column| {
            rows.rows().zip(step.values.iter()).all(|(row, it)| row.cell(column).text == it.text)
        };
        let is_known = self.steps.iter().any(|known| known.values == step.values);
        scene.joiner().is_none() && (is_known || (0..rows.width()).any(is_input))
    }

    /// Whether two trails have come to the same place: the same text, or the same last values.
    pub(super) fn is_level_with(&self, scene: Scene<'_>, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.steps.last().map(|step| &step.values));
        let spell_alike = |example| self.unspelled(example) == other.unspelled(example);
        ours == theirs && (scene.joiner().is_none() || scene.task.examples.iter().all(spell_alike))
    }

    /// The whole program, if the steps give the outputs.
    pub(crate) fn program(&self, scene: Scene<'_>, terms: &mut Terms) -> Option<Candidate> {
        let (last, examples) = (self.steps.last()?, scene.task.examples);
        let Some(operator) = scene.joiner() else {
            return last.gives(examples).then_some(last.whole);
        };
        examples.iter().all(|example| self.unspelled(example) == Some("")).then_some(())?;
        let parts: Vec<_> = self.steps.iter().map(|step| step.whole.program).collect();
        let program = join(operator, &parts, terms).ok()?;
        scene.language.compile(terms, program).ok()?;
        Some(Candidate { program, cost: self.steps.iter().map(Taken::cost).sum() })
    }

    /// A program on the task's own inputs, which costs what the steps that it reads cost too.
    fn resolve(
        &self,
        scene: Scene<'_>,
        written: Candidate,
        terms: &mut Terms,
    ) -> Result<Candidate, Full> {
        let (mut cost, mut replacements) = (written.cost, Map::new());
        let calls = calls(terms, written.program);
        let feeding = self.steps.iter().filter(|_| scene.joiner().is_none());
        for (column, step) in (scene.task.rows.width()..).zip(feeding) {
            let name = terms.symbol(&scene.language.input_name(column))?;
            let reads =
                |&call| matches!(terms.get(call), Term::List(items) if items.contains(&name));
            if name == written.program || calls.iter().any(reads) {
                replacements.insert(name, step.whole.program);
                cost += step.cost();
            }
        }
        Ok(Candidate { program: replace(terms, written.program, &replacements)?, cost })
    }
}
