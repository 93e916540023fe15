//! Runs a program that the search did not make, and so has not paid for, a row at a time.

use alloc::boxed::Box;
use alloc::string::String;

use bumpalo::Bump;

use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Cell, Language, Row, Runner, Task};
use crate::message::Message;
use crate::term::{TermId, Terms};

pub(crate) struct Trial {
    runner: Box<dyn Runner>,
    size: usize,
    fills_blank_rows: bool,
    scratch: Bump,
    text: String,
}

impl Trial {
    pub(crate) fn new(
        language: &dyn Language,
        task: Task<'_>,
        terms: &Terms,
        program: TermId,
    ) -> Result<Self, Error> {
        let runner = language.compile(terms, program)?;
        if runner.width() > task.rows.width() {
            let english = "it reads input column {}, but the rows have {}";
            let message = Message::new("proposal-too-wide", english).with(runner.width());
            return Err(Error::new(ErrorKind::Invalid, message.with(task.rows.width())));
        }
        Ok(Self {
            runner,
            size: terms.size(program),
            fills_blank_rows: task.fills_blank_rows(language),
            scratch: Bump::new(),
            text: String::new(),
        })
    }

    /// The input columns that the program reads, in ascending order.
    pub(crate) fn get_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.runner.width()).filter(|&column| self.runner.reads(column))
    }

    /// The output, which is an error cell where the program does not apply.
    pub(crate) fn run(&mut self, row: Row<'_>, budget: &mut Budget) -> Result<Cell<'_>, Stop> {
        if !self.fills_blank_rows && row.is_blank(row.cells().len()) {
            return budget.charge(1).map(|()| Cell::default());
        }
        self.scratch.reset();
        self.text.clear();
        let result = self.runner.run(row, &self.scratch, &mut self.text);
        let bytes = row.cells().map(|cell| cell.text.len()).sum::<usize>() + self.text.len();
        budget.charge(self.size.saturating_mul(2 + bytes / 64))?;
        Ok(Cell::from_result(result, &self.text))
    }
}
