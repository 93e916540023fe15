//! What a program takes for granted about its rows, and the checks that rows bear it out.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::super::quantity::{ZoneLabel, contains_time, find_zone_label};
use super::{Context, Program};
use crate::error::Error;
use crate::grammar::{AssumptionHasher, Batch, Kind, Row, Task};
use crate::term::{TermId, Terms, calls};

/// At most this many rows of a batch, evenly spaced, are checked for their conventions.
const MAX_VERIFIED_ROWS: usize = 256;

impl Program {
    /// Fails if `rows` show another date order or decimal mark than the program reads.
    pub(super) fn verify_conventions(&self, rows: &Batch<'_>) -> Result<(), Error> {
        for (input, reader) in &self.ambiguous_inputs {
            let (scratch, mut buffer) = (&Bump::new(), String::new());
            let sample = (0..rows.len()).step_by(rows.len().div_ceil(MAX_VERIFIED_ROWS).max(1));
            let contexts = sample.map(|index| Context { row: rows.row(index), item: "", scratch });
            reader
                .verify_cells(contexts.filter_map(|context| input.cell(&context, &mut buffer)))?;
        }
        Ok(())
    }
}

/// A program that moves a time by a fixed amount may be converting from the examples' zone, and is
/// then wrong for any other. For such a program, this hashes the zones that a row names.
pub(in crate::languages::sheet) fn create_zone_hasher(
    terms: &Terms,
    program: TermId,
    task: Task<'_>,
) -> Option<AssumptionHasher> {
    let (mut moves_time, mut reads_offset) = (false, false);
    for (operator, arguments) in
        calls(terms, program).into_iter().filter_map(|call| terms.as_call(call))
    {
        let period = arguments.last().and_then(|&last| terms.as_symbol(last));
        moves_time |= matches!(
            (operator, period),
            ("+" | "-", _) | ("shift", Some("hour" | "minute" | "second"))
        );
        reads_offset |= operator == "utc";
    }
    let has_time = |row: Row<'_>, column: usize| {
        let cell = row.cell(column);
        cell.kind == Kind::DateTime || contains_time(cell.text)
    };
    let columns: Vec<usize> =
        (moves_time && !reads_offset).then(|| Program::parse(terms, program).ok())??.columns;
    let first_row = task.rows.row(task.examples.first()?.row);
    columns.iter().any(|&column| has_time(first_row, column)).then_some(())?;
    // A zone stands beside the time, or in a column of its own.
    let is_relevant = |column: &usize| {
        let names_zone = |row: Row<'_>| {
            matches!(find_zone_label(row.cell(*column).text), Some(ZoneLabel::Offset(_)))
                || row.cell(*column).text.contains('/')
                    && find_zone_label(row.cell(*column).text).is_some()
        };
        columns.contains(column) || task.rows.rows().any(names_zone)
    };
    let zone_columns: Vec<usize> = (0..task.rows.width()).filter(is_relevant).collect();
    Some(Box::new(move |row| {
        let labels = zone_columns.iter().map(|&column| find_zone_label(row.cell(column).text));
        labels.fold(0_u64, |hash, label| {
            let mix = |hash: u64, value: u64| {
                (hash ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            };
            match label {
                Some(ZoneLabel::Offset(minutes)) => {
                    mix(hash, (1 << 32) + u64::from(minutes as u16))
                }
                Some(ZoneLabel::Name(name)) => name.bytes().map(u64::from).fold(hash, mix),
                None => mix(hash, 0),
            }
        })
    }))
}
