//! Selects the input columns that a prompt shows.
//!
//! A prompt leaves the host's process, so it must not carry a whole table. The evidence for a column
//! is that a credible program reads it, that it shares text with the example outputs, or that the
//! instruction or the output header names it. A model is needed most where there is no such
//! evidence, as with a country and its capital, so `fallback` then adds a few plausible columns.

mod fallback;
mod programs;
mod tokens;

use alloc::vec::Vec;

use self::tokens::{Tokens, is_related};
use super::Session;
use super::limits::Limit;
use super::study::Material;
use crate::error::{Error, ErrorKind};
use crate::grammar::Task;
use crate::learn::Options;
use crate::map::Map;
use crate::message::Message;
use crate::order::Ordered;

/// The number of examples that the selection reads, which bounds its time.
const MAX_EXAMPLE_COUNT: usize = 32;

impl Session {
    /// Sets the input columns that prompts show, by index from 0. `None` restores the default
    /// selection. Learning still reads every column.
    ///
    /// It fails if the session has rows and an index is not less than their width.
    pub fn set_prompt_columns(&mut self, columns: Option<&[usize]>) -> Result<(), Error> {
        Limit::COLUMNS.admit(columns.map_or(0, <[usize]>::len))?;
        let columns = columns.map(|columns| sort_and_deduplicate(columns.into()));
        if let (Some(columns), Some(record)) = (&columns, self.any_given().or(self.sample.any())) {
            validate_columns(columns, record.cells.len())?;
        }
        self.prompt_columns = columns;
        Ok(())
    }

    /// The input columns that [`Session::proposal_prompt`] shows, in ascending order.
    ///
    /// Unless [`Session::set_prompt_columns`] has set them, a `sheet` session selects those that may
    /// bear on the output, which takes one search within the default limits. The inputs of other
    /// languages are declared parameters, and are all shown. It fails if there is no example.
    pub fn prompt_columns(&self) -> Result<Vec<usize>, Error> {
        Material::require_examples(self)?;
        let width = self.any_given().map_or(0, |record| record.cells.len());
        if let Some(columns) = &self.prompt_columns {
            return validate_columns(columns, width).map(|()| columns.clone());
        }
        if width <= 1 || !self.language.0.has_table_inputs() {
            return Ok((0..width).collect());
        }
        let mut probe = self.create_probe();
        let evidence = programs::find_evidence(&mut probe)?;
        Material::of(&probe)?
            .with_task(&probe, |task| Ok(select_columns(task, &self.instruction, &evidence)))
    }

    /// A bounded copy of the session. It has no proposals, so that a model's reply cannot cause a
    /// column to be shown in the next prompt.
    fn create_probe(&self) -> Self {
        let mut options = Options::default();
        options.limits.steps = options.limits.steps.min(self.options.limits.steps);
        options.limits.bytes = options.limits.bytes.min(self.options.limits.bytes);
        let mut examples = Map::new();
        for (id, example) in self.examples.in_order().into_iter().take(MAX_EXAMPLE_COUNT) {
            examples.insert(*id, example.clone());
        }
        Self {
            options,
            examples,
            headers: self.headers.clone(),
            output_header: self.output_header.clone(),
            sample: self.sample.clone(),
            ..Self::new(self.language.clone())
        }
    }
}

pub(super) fn sort_and_deduplicate(mut columns: Vec<usize>) -> Vec<usize> {
    columns.order();
    columns.dedup();
    columns
}

/// `columns` is in ascending order.
fn validate_columns(columns: &[usize], width: usize) -> Result<(), Error> {
    let Some(&column) = columns.last().filter(|&&column| column >= width) else { return Ok(()) };
    let english =
        "prompt column {} is out of range: the rows have {} input columns, indexed from 0";
    let message = Message::new("no-such-prompt-column", english).with(column).with(width);
    Err(Error::new(ErrorKind::Invalid, message))
}

fn select_columns(task: Task<'_>, instruction: &str, evidence: &programs::Evidence) -> Vec<usize> {
    let outputs = tokenize_outputs(task);
    let find_named = |text| {
        let text = Tokens::new(text, usize::MAX);
        let columns = 0..task.rows.width().min(task.headers.len());
        columns.filter(|&column| text.names(&task.headers[column])).collect::<Vec<_>>()
    };
    let (in_instruction, in_header) = (find_named(instruction), find_named(task.output_header));
    let mut columns: Vec<_> =
        (0..task.rows.width()).filter(|&column| shares_content(task, &outputs, column)).collect();
    columns.extend(in_instruction.iter().chain(&in_header));
    columns.extend(evidence.credible_columns.iter().flatten());
    let mut columns = sort_and_deduplicate(columns);

    if evidence.credible_columns.is_none() && in_instruction.is_empty() {
        let unexplained = find_unexplained_tokens(task, &outputs, &columns);
        if columns.is_empty() || !unexplained.is_empty() {
            let context = fallback::Context {
                task,
                instruction,
                selected_columns: &columns,
                header_columns: &in_header,
                weak_columns: &evidence.weak_columns,
                unexplained_tokens: &unexplained,
            };
            columns.extend(context.select_columns());
        }
    }
    sort_and_deduplicate(columns)
}

/// The tokens of each example's output, without those that all distinct outputs have: such a token
/// is a literal of the rule.
fn tokenize_outputs(task: Task<'_>) -> Vec<Tokens> {
    let mut outputs: Vec<_> =
        task.examples.iter().map(|example| Tokens::from_cell(example.output)).collect();
    let nonblank: Vec<_> = outputs.iter().filter(|output| !output.is_empty()).cloned().collect();
    if nonblank.iter().any(|output| *output != nonblank[0]) {
        let is_literal = |token: &str| nonblank.iter().all(|output| output.contains(token));
        outputs.iter_mut().for_each(|output| output.retain(|token| !is_literal(token)));
    }
    outputs
}

/// Whether `column` has the output's value or part of its text in at least half of the examples.
fn shares_content(task: Task<'_>, outputs: &[Tokens], column: usize) -> bool {
    let (mut nonblank_count, mut shared_count) = (0, 0);
    for (example, output) in task.examples.iter().zip(outputs).filter(|pair| !pair.1.is_empty()) {
        let cell = task.rows.row(example.row).cell(column);
        let input = Tokens::from_cell(cell);
        let is_shared = cell.has_same_value(example.output)
            || output.iter().any(|left| input.iter().any(|right| is_related(left, right)));
        nonblank_count += 1;
        shared_count += usize::from(is_shared);
    }
    shared_count > 0 && 2 * shared_count >= nonblank_count
}

/// The output tokens that `columns` do not account for, unless most examples have none. An initial
/// or another prefix of an input token is accounted for.
fn find_unexplained_tokens<'a>(
    task: Task<'_>,
    outputs: &'a [Tokens],
    columns: &[usize],
) -> Vec<&'a str> {
    let (mut unexplained, mut example_count) = (Vec::new(), 0);
    for (example, output) in task.examples.iter().zip(outputs) {
        let mut tokens: Vec<_> = output.iter().collect();
        for &column in columns {
            let input = Tokens::from_cell(task.rows.row(example.row).cell(column));
            tokens.retain(|token| {
                !input.iter().any(|source| source.starts_with(token) || is_related(token, source))
            });
        }
        example_count += usize::from(!tokens.is_empty());
        unexplained.extend(tokens);
    }
    if 2 * example_count < outputs.iter().filter(|output| !output.is_empty()).count() {
        unexplained.clear();
    }
    unexplained
}

#[cfg(all(test, feature = "sheet"))]
mod tests;
