//! A program with no session behind it.

use alloc::string::ToString;

use engine::Program;

use crate::batch::lw_batch;
use crate::boundary::{Mut, Options, Out, Outcome, Own, Parts, Record, Ref, guard, guard_out};
use crate::cells::lw_cells;
use crate::language::lw_language;
use crate::message::lw_message;
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// A learned or loaded program. Any number of threads may apply it at once.
pub(crate) struct lw_program(pub(crate) Program);

/// A program within a report.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_rule {
    /// The text for `lw_program_load`; empty if there is no program.
    program: lw_text,
    /// What it does in plain words, or null.
    description: *const lw_message,
}

impl lw_rule {
    pub(crate) fn new(program: Option<&Program>, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            program: lw_text::copy(&program.map(Program::save).unwrap_or_default(), parts)?,
            description: lw_message::optional(program.and_then(Program::description), parts)?,
        })
    }
}

/// What a program is. Only the library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_details {
    /// The name of its language.
    language: lw_text,
    /// The program as an s-expression of that language.
    expression: lw_text,
    /// What it does in plain words; null if its language has none.
    description: *const lw_message,
    /// How many input columns a row must have.
    width: usize,
    /// The input columns that it reads, in order.
    columns: *const usize,
    column_count: usize,
    /// The names of the input columns that it was learned on, if the host gave any.
    headers: *const lw_text,
    header_count: usize,
    /// The name of the column that it fills, or empty.
    output_header: lw_text,
    /// The spreadsheet number format that shows a typed output as its text, or empty.
    number_format: lw_text,
}

/// # Programs
///
/// Replaces `cells` with one cell for each row: an error cell where the program does not apply.
#[unsafe(no_mangle)]
extern "C" fn lw_program_apply(
    program: Ref<lw_program>,
    rows: Options<lw_batch>,
    cells: Mut<lw_cells>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let (program, rows) = (&program.get()?.0, rows.get()?);
        cells.get()?.apply(|outputs| rows.in_parts(|rows| Ok(program.append(rows, outputs)?)))
    })
}

/// Says what the program does, and what it needs.
#[unsafe(no_mangle)]
extern "C" fn lw_program_details(
    program: Ref<lw_program>,
    out: Out<Record<lw_details>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let program = &program.get()?.0;
        Record::new(|parts| {
            Ok(lw_details {
                language: lw_text::copy(program.language().name(), parts)?,
                expression: lw_text::copy(&program.to_string(), parts)?,
                description: lw_message::optional(program.description(), parts)?,
                width: program.width(),
                columns: parts.array(program.columns(), Ok)?,
                column_count: program.columns().count(),
                headers: parts.array(program.headers(), |name| lw_text::copy(name, parts))?,
                header_count: program.headers().len(),
                output_header: lw_text::copy(program.output_header(), parts)?,
                number_format: lw_text::copy(program.number_format().unwrap_or(""), parts)?,
            })
        })
    })
}

/// Frees the details.
#[unsafe(no_mangle)]
extern "C" fn lw_details_free(details: Record<lw_details>) {
    drop(details);
}

/// Gives the program as readable text, which this and every later release can load.
#[unsafe(no_mangle)]
extern "C" fn lw_program_save(
    program: Ref<lw_program>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || lw_string::record(&program.get()?.0.save()))
}

/// Reads what `lw_program_save` wrote. A null `language` is the one that the text names, with its
/// default settings.
#[unsafe(no_mangle)]
extern "C" fn lw_program_load(
    language: Ref<lw_language>,
    saved: lw_text,
    out: Out<Own<lw_program>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let saved = saved.get("saved")?;
        Ok(Own::new(lw_program(match language.optional()? {
            Some(language) => Program::load_in(language.0.clone(), &saved)?,
            None => Program::load(&saved)?,
        })))
    })
}

/// Frees a program.
#[unsafe(no_mangle)]
extern "C" fn lw_program_free(program: Own<lw_program>) {
    program.free();
}
