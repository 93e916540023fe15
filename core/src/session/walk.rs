//! The step loop in the host's hands, so that a model of its own can take either seat.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::limits::Limit;
use super::study::Material;
use super::{Session, Step};
use crate::budget::{Budget, Limits, Poll};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Cells, Column, Example, Unbound};
use crate::message::Message;
use crate::search::{Candidate, Scene, Taken, Trail};
use crate::space::{Layout, Program};
use crate::term::Terms;

/// A program that a host builds a step at a time. Clone it to keep a beam of them.
///
/// Its task is on the rows that have an example. In `robustfill` a step's text comes off the front
/// of the [outputs](Walk::outputs); elsewhere its values join the [inputs](Walk::inputs).
#[derive(Clone, Debug)]
pub struct Walk {
    origin: Arc<(Session, Material)>,
    terms: Terms,
    trail: Trail,
    left: Left,
}

/// The task that the steps leave.
#[derive(Clone, Debug, Default)]
struct Left {
    rows: Vec<u64>,
    inputs: Vec<Cells>,
    outputs: Cells,
}

impl Session {
    /// Starts a walk on the session's examples as they are now. It fails if there are none.
    pub fn walk(&self) -> Result<Walk, Error> {
        let origin = Arc::new((self.clone(), Material::of(self)?));
        let (terms, trail, left) = Default::default();
        let mut walk = Walk { origin, terms, trail, left };
        walk.move_to(Trail::default())?;
        Ok(walk)
    }
}

impl Walk {
    /// The ids of the task's rows, in the order of the table.
    pub fn rows(&self) -> &[u64] {
        &self.left.rows
    }

    /// The columns that the next step may read, as `x0`, `x1` and so on.
    pub fn inputs(&self) -> &[Cells] {
        &self.left.inputs
    }

    /// What is still to be made.
    pub fn outputs(&self) -> &Cells {
        &self.left.outputs
    }

    /// The engine in the subgoal model's seat: it solves what is left of the task, and gives the
    /// first step of each solution, the likeliest first. Their values are the subgoals.
    ///
    /// It gives none if it finds no solution within the session's limits, or before a cancel.
    pub fn subgoals(&self, poll: Option<Poll<'_>>) -> Result<Vec<Step>, Error> {
        self.suggest(poll, |scene, terms, budget| {
            // The steps are run once the search is over, even if it spent all that it could.
            let search = |budget: &mut Budget<'_>| {
                self.trail.ahead(scene, None, |left| left.search(terms, budget))
            };
            let mut steps: Vec<Taken> = Vec::new();
            for solution in budget.besides(u64::MAX, search)?.candidates {
                let program = scene.first_step(solution.program, terms);
                let is_new = steps.iter().all(|step| step.written != program);
                if is_new && steps.len() < scene.options.steps.width() {
                    let first = Candidate { program, ..solution };
                    steps.push(self.trail.run(scene, first, terms, budget)?);
                }
            }
            Ok(steps)
        })
    }

    /// The engine in the synthesiser's seat: up to a beam of steps, the best first.
    ///
    /// A `subgoal` has a cell for each of the [rows](Walk::rows), or an error cell where it says
    /// nothing. The steps give it, or else they come nearest to it. Without one, they are the
    /// single steps that come nearest to the outputs.
    pub fn suggest_steps(
        &self,
        subgoal: Option<Column<'_>>,
        poll: Option<Poll<'_>>,
    ) -> Result<Vec<Step>, Error> {
        let subgoal = subgoal.map(|column| self.examples(column)).transpose()?;
        self.suggest(poll, |scene, terms, budget| {
            let effort = budget.steps_left().min(Limits::default().steps) / 2;
            let steps = match &subgoal {
                Some(subgoal) => self.trail.toward(scene, subgoal, effort, terms, budget)?,
                None => self.trail.nearest(scene, None, terms, budget)?,
            };
            Ok(steps.into_iter().map(|(_, step)| step).collect())
        })
    }

    /// Runs a step, written as an s-expression on the [inputs](Walk::inputs), and updates the task.
    ///
    /// It fails and changes nothing if the step cannot be read, does not apply to every example,
    /// gives a text that an output does not begin with, or is one more than the options allow.
    pub fn take(&mut self, step: &str) -> Result<(), Error> {
        let refusal = |kind, code, english| Error::new(kind, Message::new(code, english));
        Limit::PROPOSAL_BYTES.admit(step.len())?;
        if self.trail.steps.len() >= self.origin.0.options.search.steps.max_steps {
            let english = "the program has as many steps as the options allow";
            return Err(refusal(ErrorKind::TooLarge, "too-many-steps", english));
        }
        let mut terms = self.terms.clone();
        let written = Candidate { program: terms.read(step)?, cost: 0.0 };
        let trail = self.on_scene(|scene| {
            let limits = Limits { steps: u64::MAX, ..self.origin.0.options.limits };
            match self.trail.run(scene, written, &mut terms, &mut Budget::new(limits, None)) {
                Ok(step) => Ok(self.trail.then(scene, step)),
                Err(Unbound::Refused(error)) => Err(error),
                Err(Unbound::Stopped(_)) => {
                    let english = "the step cannot be run within the limit on bytes";
                    Err(refusal(ErrorKind::TooLarge, "step-past-limits", english))
                }
            }
        })?;
        let english = "the step does not apply to every example, or departs from an output";
        self.move_to(trail.ok_or_else(|| refusal(ErrorKind::Invalid, "stray-step", english))?)?;
        self.terms = terms;
        Ok(())
    }

    /// The whole program, on the session's own inputs, once the steps give every output. Until
    /// then, an error of the kind [`ErrorKind::NoProgram`].
    pub fn program(&self) -> Result<Program, Error> {
        self.on_scene(|scene| {
            let mut terms = self.terms.clone();
            let Some(whole) = self.trail.program(scene, &mut terms) else {
                let message = Message::new("unfinished", "the steps do not give the outputs yet");
                return Err(Error::new(ErrorKind::NoProgram, message));
            };
            let layout = Layout::of(&self.origin.0.language, scene.task);
            Program::compile(Arc::new(layout), Arc::new(terms), whole.program)
        })
    }

    fn on_scene<T>(&self, work: impl FnOnce(Scene<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let (session, material) = &*self.origin;
        let (language, options) = (&*session.language.0, &session.options.search);
        material.with_task(session, |task| work(Scene { language, task, options }))
    }

    fn move_to(&mut self, trail: Trail) -> Result<(), Error> {
        let left = |Scene { task, .. }: Scene<'_>| {
            let rows = || task.examples.iter().map(|example| task.rows.row(example.row));
            let input = |column| Cells::collect(rows().map(|row| row.cell(column)));
            Ok(Left {
                rows: rows().map(|row| row.id()).collect(),
                inputs: (0..task.rows.width()).map(input).collect::<Result<_, _>>()?,
                outputs: Cells::collect(task.examples.iter().map(|example| example.output))?,
            })
        };
        self.left = self.on_scene(|scene| trail.ahead(scene, None, left))?;
        self.trail = trail;
        Ok(())
    }

    fn examples<'a>(&self, subgoal: Column<'a>) -> Result<Vec<Example<'a>>, Error> {
        let rows = self.origin.1.examples.iter().map(|&(row, _)| row).enumerate();
        let examples =
            rows.map(|(at, row)| Example { row, output: subgoal.get(at), confirmed: true });
        let examples: Vec<_> = examples.filter(|it| it.output.value().is_some()).collect();
        if subgoal.len() == self.rows().len() && !examples.is_empty() {
            return Ok(examples);
        }
        let english = "a subgoal needs a cell for each of the {} rows, and a value in one of them";
        let message = Message::new("uneven-subgoal", english).with(self.rows().len());
        Err(Error::new(ErrorKind::Invalid, message))
    }

    /// The steps that `find` gives, or none if it runs out of budget.
    fn suggest(
        &self,
        poll: Option<Poll<'_>>,
        find: impl FnOnce(Scene<'_>, &mut Terms, &mut Budget<'_>) -> Result<Vec<Taken>, Unbound>,
    ) -> Result<Vec<Step>, Error> {
        let (session, mut terms) = (&self.origin.0, self.terms.clone());
        self.on_scene(|scene| {
            let steps =
                match find(scene, &mut terms, &mut Budget::new(session.options.limits, poll)) {
                    Ok(steps) => steps,
                    Err(Unbound::Stopped(_)) => Vec::new(),
                    Err(Unbound::Refused(error)) => return Err(error),
                };
            let show = |step: &Taken| {
                let values = scene.task.examples.iter().map(|it| step.values.get(it.row));
                Ok(Step {
                    text: terms.display(step.written).to_string(),
                    values: Cells::collect(values)?,
                    description: scene.language.describe(&terms, step.written, &session.headers),
                })
            };
            steps.iter().map(show).collect()
        })
    }
}
