//! The public entry: give rows, examples, proposals and answers; read the result.

mod check;
mod dialogue;
mod explain;
mod fill;
#[cfg(feature = "sheet")]
mod formula;
mod learned;
mod library;
mod limits;
mod outlook;
mod pace;
mod prompt_columns;
mod requests;
mod review;
mod sample;
mod study;
mod subgoals;
#[cfg(feature = "smt")]
mod sygus;
mod trust;
mod walk;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use check::Checked;
pub use explain::Step;
pub use fill::Filled;
pub use learned::{Learned, Suspect};
use limits::Limit;
pub use limits::{MAX_COLUMNS, MAX_EXAMPLES};
use pace::Pace;
pub use requests::Request;
pub use review::{Review, Validity};
use sample::Sample;
use study::{Material, Study};
use subgoals::Subgoals;
pub use walk::Walk;

use crate::budget::{Budget, Poll, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{AnyLanguage, Batch, Cell, Kind, Row};
use crate::learn::Options;
use crate::map::Map;
use crate::message::Message;
use crate::space::{Choice, Evidence, Record};

/// Searches that are remembered, so that taking back an answer costs none.
const REMEMBERED: usize = 2;

/// What is known about one column to fill. It holds the examples and a bounded sample of the rows,
/// so its size does not grow with the table's.
#[derive(Clone, Debug)]
pub struct Session {
    language: AnyLanguage,
    options: Options,
    headers: Vec<String>,
    output_header: String,
    instruction: String,
    /// The input columns that the host has set for prompts, in ascending order.
    prompt_columns: Option<Vec<usize>>,
    proposals: Vec<String>,
    fragments: Vec<String>,
    subgoals: Subgoals,
    sample: Sample,
    /// Rows that are in the sample whatever the draw, by id.
    kept: Map<u64, Record>,
    examples: Map<u64, Typed>,
    /// Rows with evidence short of an example.
    hints: Map<u64, (Record, Evidence)>,
    /// The last searches under the present options, headers and proposals, the latest first.
    studies: Vec<Arc<Study>>,
}

/// An example.
#[derive(Clone, Debug)]
struct Typed {
    record: Record,
    output: Choice,
    confirmed: bool,
}

impl PartialEq for Typed {
    fn eq(&self, other: &Self) -> bool {
        (&self.record, self.output.value(), self.confirmed)
            == (&other.record, other.output.value(), other.confirmed)
    }
}

impl Session {
    /// A session with no rows and default options.
    pub fn new(language: impl Into<AnyLanguage>) -> Self {
        Self {
            language: language.into(),
            options: Options::default(),
            headers: Vec::new(),
            output_header: String::new(),
            instruction: String::new(),
            prompt_columns: None,
            proposals: Vec::new(),
            fragments: Vec::new(),
            subgoals: Subgoals::default(),
            sample: Sample::default(),
            kept: Map::new(),
            examples: Map::new(),
            hints: Map::new(),
            studies: Vec::new(),
        }
    }

    /// How it learns.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// How it learns, to be changed.
    pub fn options_mut(&mut self) -> &mut Options {
        self.studies.clear();
        &mut self.options
    }

    /// Names the input columns, for descriptions, prompts and saved programs.
    pub fn set_headers(&mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Error> {
        let mut headers = Vec::new();
        for name in names {
            Limit::COLUMNS.admit(headers.len() + 1)?;
            headers.push(limits::short_text(name.as_ref())?);
        }
        self.headers = headers;
        self.studies.clear();
        Ok(())
    }

    /// Names the column to fill.
    pub fn set_output_header(&mut self, name: &str) -> Result<(), Error> {
        self.output_header = limits::short_text(name)?;
        self.studies.clear();
        Ok(())
    }

    /// Adds a language model's raw reply, as a hint for the search.
    pub fn add_proposal(&mut self, reply: &str) -> Result<(), Error> {
        Limit::PROPOSALS.admit(self.proposals.len() + 1)?;
        Limit::PROPOSAL_BYTES.admit(reply.len())?;
        let held: usize = self.proposals.iter().map(String::len).sum();
        Limit::ALL_PROPOSAL_BYTES.admit(held + reply.len())?;
        self.proposals.push(reply.into());
        self.studies.clear();
        Ok(())
    }

    /// Forgets every proposal.
    pub fn clear_proposals(&mut self) {
        self.proposals.clear();
        self.studies.clear();
    }

    /// Shows the session more of the table, of which it keeps a sample. How the rows are cut into
    /// batches makes no difference.
    pub fn add_rows(&mut self, rows: &Batch<'_>) -> Result<(), Error> {
        self.add_rows_at(rows, &mut Pace::new(None))
    }

    fn add_rows_at(&mut self, rows: &Batch<'_>, pace: &mut Pace<'_>) -> Result<(), Error> {
        self.require_width(rows.width())?;
        let mut goes_on = pace.pass(1);
        rows.rows().take_while(|&row| goes_on(row)).try_for_each(|row| self.sample.add(row))
    }

    /// Puts a row in the sample for good, such as one of [`Checked::rows_to_keep`].
    pub fn keep_row(&mut self, row: Row<'_>) -> Result<(), Error> {
        let record = self.record(row)?;
        Limit::KEPT_ROWS.admit_to(&self.kept, record.id)?;
        self.kept.insert(record.id, record);
        Ok(())
    }

    /// Forgets the rows, as when the table has been edited. Examples and answers stay.
    pub fn clear_rows(&mut self) {
        self.sample = Sample::default();
        self.kept.clear();
    }

    /// Says what `row` should give, replacing any example for the row with that id.
    pub fn set_example<'a>(
        &mut self,
        row: Row<'_>,
        output: impl Into<Cell<'a>>,
    ) -> Result<(), Error> {
        let record = self.record(row)?;
        self.insert_example(record, output.into(), false)
    }

    /// Says that a person has vouched for an example, so that it is never taken for a slip.
    pub fn confirm_example(&mut self, row: u64) -> Result<(), Error> {
        let Some(example) = self.examples.get_mut(&row) else {
            let message = Message::new("no-such-example", "row {} has no example").with(row);
            return Err(Error::new(ErrorKind::Invalid, message));
        };
        example.confirmed = true;
        Ok(())
    }

    /// Finds the programs that explain the examples, and weighs them.
    ///
    /// It fails if there is no example, or if two contradict each other and nothing shows which
    /// is the slip. A search that is cancelled, runs out or finds nothing is a success: see
    /// [`Learned::stop`] and [`Learned::program`].
    pub fn learn(&mut self, poll: Option<Poll<'_>>) -> Result<Learned, Error> {
        let material = Material::of(self)?;
        let study = match self.studies.iter().position(|study| study.material == material) {
            Some(known) => self.studies.remove(known),
            None => {
                Arc::new(Study::of(material, self, &mut Budget::new(self.options.limits, poll))?)
            }
        };
        // Only these reasons can differ from one run to the next.
        if !matches!(study.lesson.stop, Stop::Cancelled | Stop::Bytes) {
            self.studies.truncate(REMEMBERED - 1);
            self.studies.insert(0, study.clone());
        }
        Learned::new(study, self)
    }

    fn insert_example(
        &mut self,
        record: Record,
        output: Cell,
        confirmed: bool,
    ) -> Result<(), Error> {
        Limit::EXAMPLES.admit_to(&self.examples, record.id)?;
        Limit::TEXT_BYTES.admit(output.text.len())?;
        if output.kind == Kind::Error {
            let english = "the example in row {} is an error or cannot be read; type it again";
            let message = Message::new("unreadable-example", english).with(record.id);
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.hints.remove(&record.id);
        // Later stages take an example without text for a blank one.
        let value_text = output.text.is_empty().then(|| self.format_value(output)).flatten();
        let output =
            Choice::of(Cell { text: value_text.as_deref().unwrap_or(output.text), ..output });
        self.examples.insert(record.id, Typed { record, output, confirmed });
        Ok(())
    }

    /// A text that shows the whole value of `cell`, if it is typed.
    fn format_value(&self, cell: Cell<'_>) -> Option<String> {
        self.language.0.get_value_syntax()?.format_value(cell)
    }

    fn record(&self, row: Row<'_>) -> Result<Record, Error> {
        self.require_width(row.cells().len())?;
        Record::of(row)
    }

    /// Every row that it holds has as many columns.
    fn require_width(&self, width: usize) -> Result<(), Error> {
        let sampled = self.kept.values().next().or(self.sample.any());
        Self::require_width_of(self.any_given().or(sampled), width)
    }

    /// One of the rows that [`Session::clear_rows`] leaves.
    fn any_given(&self) -> Option<&Record> {
        let typed = self.examples.values().map(|example| &example.record);
        typed.chain(self.hints.values().map(|hint| &hint.0)).next().or(self.subgoals.any())
    }

    fn require_width_of(earlier: Option<&Record>, width: usize) -> Result<(), Error> {
        Limit::COLUMNS.admit(width)?;
        let Some(expected) = earlier.map(|row| row.cells.len()).filter(|&it| it != width) else {
            return Ok(());
        };
        let english = "these rows have {} input columns, but earlier rows had {}";
        let message = Message::new("other-width", english).with(width).with(expected);
        Err(Error::new(ErrorKind::Invalid, message))
    }
}

// Hosts move sessions to worker threads and share results among them.
const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Session, Learned)>();
};

#[cfg(test)]
mod tests;

#[cfg(test)]
mod proposal_tests;
