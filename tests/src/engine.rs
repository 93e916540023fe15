//! What a measure needs from an engine, and ours in that shape.

use likewise::{Error, Filled, Program, Session, Sheet};

use crate::Task;

/// A cell that a person typed.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// Its row.
    pub row: usize,
    /// What was typed, which may be a slip.
    pub text: &'a str,
    /// Whether it is a correction or an answer, which the person has looked at twice.
    pub confirmed: bool,
}

/// What an engine made of some examples. The default is that of an engine that found nothing.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Each row's value, or `None` where it has none. Rows past the end have none either.
    pub cells: Vec<Option<String>>,
    /// The rows that it marks.
    pub unsure: Vec<usize>,
    /// The row that it would ask about.
    pub ask: Option<usize>,
    /// The examples that it takes for slips.
    pub suspects: Vec<usize>,
    /// The program, if the engine is ours.
    pub program: Option<Program>,
}

impl Outcome {
    /// The value in a row.
    pub fn cell(&self, row: usize) -> Option<&str> {
        self.cells.get(row)?.as_deref()
    }
}

/// Anything that fills a column. It may read a task's inputs, and must not read its outputs.
pub trait Engine {
    /// Its name in the benchmark's tables.
    fn name(&self) -> &str;

    /// Fills every row.
    fn fill(&self, task: &Task, examples: &[Example<'_>]) -> Outcome;
}

/// Our engine. Each fill starts from a copy of this session, which holds the language and options.
#[derive(Clone, Debug)]
pub struct Likewise(pub Session);

impl Default for Likewise {
    fn default() -> Self {
        Self(Session::new(Sheet::default()))
    }
}

impl Likewise {
    /// A session that has the task's headers and these examples, but no other rows yet.
    pub fn session(&self, task: &Task, examples: &[Example<'_>]) -> Result<Session, Error> {
        let (mut session, rows) = (self.0.clone(), task.batch());
        if let Some((output, inputs)) = task.headers.split_last() {
            session.set_headers(inputs)?;
            session.set_output_header(output)?;
        }
        for example in examples {
            session.set_example(rows.row(example.row), example.text)?;
            if example.confirmed {
                session.confirm_example(example.row as u64)?;
            }
        }
        Ok(session)
    }
}

impl Engine for Likewise {
    fn name(&self) -> &str {
        "likewise"
    }

    fn fill(&self, task: &Task, examples: &[Example<'_>]) -> Outcome {
        let filled =
            self.session(task, examples).and_then(|mut session| session.fill(&task.batch(), None));
        filled.map(Outcome::from).unwrap_or_default()
    }
}

impl From<Filled> for Outcome {
    fn from(Filled { learned, checked, .. }: Filled) -> Self {
        Self {
            cells: checked.cells().iter().map(|cell| cell.value().map(String::from)).collect(),
            unsure: checked.unsure().collect(),
            ask: learned.question().map(|question| question.row() as usize),
            suspects: learned.suspects().iter().map(|suspect| suspect.row() as usize).collect(),
            program: learned.program().ok().cloned(),
        }
    }
}
