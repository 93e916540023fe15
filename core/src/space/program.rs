//! A program that is ready to run, with no session behind it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bumpalo::Bump;

use crate::error::Error;
use crate::grammar::{AnyLanguage, Batch, Cells, Kind, Row, Runner, Task};
use crate::message::Message;
use crate::term::{TermId, Terms};

/// Bytes reserved ahead of each output. Most need no more, so the allocator's refusal is an error.
const ROOM: usize = 256;

/// A learned or loaded program. It is cheap to clone, and any number of threads may apply it.
///
/// It displays as an s-expression of its language.
#[derive(Clone)]
pub struct Program {
    pub(crate) layout: Arc<Layout>,
    pub(crate) terms: Arc<Terms>,
    pub(crate) term: TermId,
    runner: Arc<dyn Runner>,
}

/// The table that a program was learned on.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) language: AnyLanguage,
    pub(crate) width: usize,
    pub(crate) headers: Vec<String>,
    pub(crate) output_header: String,
    /// Blank is an input like any other, or an example gave a blank row a value, as in a series.
    pub(crate) fills_blank_rows: bool,
}

impl Layout {
    pub(crate) fn of(language: &AnyLanguage, task: Task<'_>) -> Self {
        let width = task.rows.width();
        Self {
            language: language.clone(),
            width,
            headers: task.headers.into(),
            output_header: task.output_header.into(),
            fills_blank_rows: task.fills_blank_rows(&*language.0),
        }
    }

    /// Whether `row` gives a blank cell whatever the program.
    #[inline(always)]
    pub(crate) fn skips(&self, row: Row<'_>) -> bool {
        !self.fills_blank_rows && row.is_blank(self.width)
    }
}

impl Program {
    pub(crate) fn compile(
        layout: Arc<Layout>,
        terms: Arc<Terms>,
        term: TermId,
    ) -> Result<Self, Error> {
        let runner: Box<dyn Runner> = layout.language.0.compile(&terms, term)?;
        Ok(Self { layout, terms, term, runner: runner.into() })
    }

    /// Replaces `outputs` with one cell for each row: an error cell where the program does not
    /// apply. Passing the same `outputs` for every batch reuses its memory.
    ///
    /// It fails with [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) if the rows show another date
    /// order or decimal mark than the program reads, and some of them would be misread.
    pub fn apply(&self, rows: &Batch<'_>, outputs: &mut Cells) -> Result<(), Error> {
        outputs.clear();
        self.append(rows, outputs)
    }

    /// As [`Program::apply`], but adds to the end of `outputs`.
    pub fn append(&self, rows: &Batch<'_>, outputs: &mut Cells) -> Result<(), Error> {
        self.require_columns(rows)?;
        self.runner.verify_rows(rows)?;
        let mut scratch = Bump::new();
        for row in rows.rows() {
            self.run_inline(row, &mut scratch, outputs)?;
        }
        Ok(())
    }

    /// Adds the output for `row` to `outputs`.
    pub(crate) fn run(
        &self,
        row: Row<'_>,
        scratch: &mut Bump,
        outputs: &mut Cells,
    ) -> Result<(), Error> {
        self.run_inline(row, scratch, outputs)
    }

    #[inline(always)]
    fn run_inline(
        &self,
        row: Row<'_>,
        scratch: &mut Bump,
        outputs: &mut Cells,
    ) -> Result<(), Error> {
        scratch.reset();
        outputs.push_with(ROOM, |text| {
            if self.layout.skips(row) {
                return Some((Kind::Blank, 0.0));
            }
            self.runner.run(row, scratch, text)
        })
    }

    pub(crate) fn require_columns(&self, rows: &Batch<'_>) -> Result<(), Error> {
        rows.require_columns(self.width())
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.runner.is_typed()
    }

    /// What it does in plain words, if its language has them.
    pub fn description(&self) -> Option<Message> {
        self.language().0.describe(&self.terms, self.term, self.headers())
    }

    /// How many symbols and literals it is written with.
    pub fn size(&self) -> usize {
        self.terms.size(self.term)
    }

    /// Its language.
    pub fn language(&self) -> &AnyLanguage {
        &self.layout.language
    }

    /// How many input columns a row must have.
    pub fn width(&self) -> usize {
        self.runner.width()
    }

    /// The input columns that it reads, in order.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&column| self.runner.reads(column))
    }

    /// The names of the input columns that it was learned on; empty if the host gave none.
    pub fn headers(&self) -> &[String] {
        &self.layout.headers
    }

    /// The name of the column that it fills; empty if the host gave none.
    pub fn output_header(&self) -> &str {
        &self.layout.output_header
    }

    /// The spreadsheet number format that shows a typed output as its text.
    pub fn number_format(&self) -> Option<&str> {
        self.runner.number_format()
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms.display(self.term).fmt(f)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {self}", self.language())
    }
}
