//! The trait that a language implements. No stage knows which language it serves.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bumpalo::Bump;

use super::{Batch, Cell, Enumerable, Kind, Pieces, Row, Stepping, Task, Unbound};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{TermId, Terms};

pub(crate) trait Language: Send + Sync {
    /// The name in saved programs and in requests.
    fn name(&self) -> &'static str;

    /// Checks a program and readies it for any number of rows.
    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error>;

    /// A way to answer the task's goals directly, for a language that has one.
    fn pieces<'a>(&'a self, _: Task<'a>, _scratch: &'a Bump) -> Option<Box<dyn Pieces<'a> + 'a>> {
        None
    }

    /// How its programs are built of steps, for a language that can work back from the outputs.
    fn stepping(&self) -> Option<Stepping<'_>> {
        None
    }

    /// The grammar and its meaning on the task's rows, for the searches that enumerate.
    fn enumerable<'a>(&'a self, _: Task<'a>, _: &mut Budget) -> Result<Enumerable<'a>, Unbound> {
        let english = "`{}` has no grammar to enumerate; use the default search";
        let message = Message::new("not-enumerable", english).with(self.name());
        Err(Error::new(ErrorKind::Unsupported, message).into())
    }

    /// A plainer way to write a program that its grammar derives.
    fn tidy(&self, _: &mut Terms, program: TermId) -> TermId {
        program
    }

    /// How many times more than in a fill a program's cost speaks against it. A search that can
    /// make something fit nearly any examples earns less belief by doing so.
    fn wariness(&self) -> f32 {
        1.0
    }

    /// Whether its search offers programs that miss an example, with no need to run it again.
    fn finds_near_misses(&self) -> bool {
        false
    }

    /// The name by which programs refer to an input column.
    fn input_name(&self, column: usize) -> String {
        alloc::format!("x{column}")
    }

    /// The name by which a proposal refers to an input column.
    fn format_proposal_input(&self, column: usize) -> String {
        self.input_name(column)
    }

    /// Whether its inputs are the columns of a table, most of which may be irrelevant to the output,
    /// rather than declared parameters.
    fn has_table_inputs(&self) -> bool {
        false
    }

    /// The programs in one snippet of a model's reply, for a language whose proposals are not
    /// s-expressions. Fences and JSON are gone, but prose may remain, and gives nothing. An error
    /// says why a program cannot be read, in words that a retry shows to the model.
    fn read_proposals(
        &self,
        _code: &str,
        _: Task<'_>,
        _: &mut Terms,
        _: &mut Budget<'_>,
    ) -> Option<Vec<Result<Proposed, Error>>> {
        None
    }

    /// In nats, what a proposal that fits should pay for its outputs on the task's rows, by how
    /// unlike the examples they are where there is none.
    fn oddity(&self, _: Task<'_>, _outputs: &super::Cells) -> f32 {
        0.0
    }

    /// The paragraph of a prompt that says how to write a program, in place of a listing of the
    /// grammar. The prompt itself shows the headers and cells, so this holds none of their text.
    fn brief(&self, _: Task<'_>) -> Option<String> {
        None
    }

    /// The program with whatever it needs from this language's settings, for saving.
    fn standalone(&self, terms: &Terms, program: TermId) -> String {
        terms.display(program).to_string()
    }

    /// The settings that bear on what any program gives, as a term to be saved beside its name.
    fn settings(&self) -> Option<String> {
        None
    }

    /// The language with saved [`settings`](Self::settings), unless they cannot be read.
    fn with_settings(&self, _: &Terms, _settings: TermId) -> Option<AnyLanguage> {
        None
    }

    /// Whether a row whose cells are all blank is an input like any other.
    fn reads_blank_rows(&self) -> bool {
        false
    }

    /// The hasher for `program`, if it makes an assumption about the rows of `task`.
    fn create_assumption_hasher(
        &self,
        _: &Terms,
        _program: TermId,
        _task: Task<'_>,
    ) -> Option<AssumptionHasher> {
        None
    }

    /// How typed values are written and entered, for a language that computes with them.
    fn get_value_syntax(&self) -> Option<&dyn ValueSyntax> {
        None
    }

    /// The program in plain words, for a language that has them.
    fn describe(&self, _: &Terms, _program: TermId, _headers: &[String]) -> Option<Message> {
        None
    }
}

/// Hashes the part of a row that a program does not read, but assumes to be as in the examples.
/// The output of a row whose hash no example has is marked.
pub(crate) type AssumptionHasher = Box<dyn Fn(Row<'_>) -> u64 + Send + Sync>;

/// The text of typed values, apart from any number format.
pub(crate) trait ValueSyntax {
    /// A text that shows the whole value of `cell`; `None` if the cell is not typed.
    fn format_value(&self, cell: Cell<'_>) -> Option<String>;

    /// The number of the cell that a person means by typing `text` in a column of `kind`.
    fn parse_value(&self, text: &str, kind: Kind) -> Option<f64>;
}

/// A program read from a model's reply. It may not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proposed {
    pub(crate) program: TermId,
    /// Its text had to be changed, such as by closing a bracket.
    pub(crate) mended: bool,
}

/// A compiled program.
pub(crate) trait Runner: Send + Sync {
    /// Appends the row's output to `text` and gives its kind and number, or `None` where the
    /// program does not apply. `scratch` is for values that live no longer than the call.
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)>;

    /// Fails if `rows`, taken together, show that the program would misread some of them.
    fn verify_rows(&self, _rows: &Batch<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// How many input columns a row must have.
    fn width(&self) -> usize;

    /// Whether the output can depend on this input column.
    fn reads(&self, column: usize) -> bool {
        column < self.width()
    }

    /// Whether its outputs are meant to be typed cells.
    fn is_typed(&self) -> bool {
        false
    }

    /// The spreadsheet number format that shows a typed output as its text.
    fn number_format(&self) -> Option<&str> {
        None
    }
}

/// One of the engine's languages, with its settings. Each language converts into it.
#[derive(Clone)]
pub struct AnyLanguage(pub(crate) Arc<dyn Language>);

impl AnyLanguage {
    /// The name in saved programs and in requests, such as `sheet`.
    pub fn name(&self) -> &'static str {
        self.0.name()
    }
}

impl fmt::Debug for AnyLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
