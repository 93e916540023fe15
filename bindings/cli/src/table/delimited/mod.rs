//! CSV and its kin, read a stretch at a time or whole.

mod dialect;
mod encoding;
mod records;

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use likewise::Cell;

use super::Reading;
use super::grid::{Edit, Grid, MAX_BYTES, check_size};
use super::lossless::get_lossless_text;
use crate::failure::{Result, Status};
use dialect::{Dialect, SEPARATORS};
use encoding::{TextReader, encode};
pub(crate) use records::Records;

const FIRST_STRETCH_BYTES: usize = 1 << 21;
/// Room for 200 columns of the longest cells.
const MAX_RECORD_BYTES: usize = 32 << 20;

/// A table's bytes after editing.
pub(crate) struct Written {
    pub(crate) bytes: Vec<u8>,
    /// The rows in which a cell got an apostrophe.
    pub(crate) guarded: Vec<usize>,
}

/// Everything that decides how cells become bytes.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    dialect: Dialect,
    encoding: &'static Encoding,
}

impl Style {
    pub(super) fn plain(separator: u8) -> Self {
        Self { dialect: Dialect::new(separator), encoding: UTF_8 }
    }

    pub(super) fn guarding(mut self, guards: bool) -> Self {
        self.dialect.guards = guards;
        self
    }

    pub(crate) fn in_utf8(self) -> Self {
        Self { encoding: UTF_8, ..self }
    }

    pub(crate) fn splice(self, records: &Records, edits: &[Edit<'_>]) -> Result<Written> {
        let (text, guarded) = records.splice(edits, self.dialect);
        Ok(Written { bytes: encode(text, self.encoding)?, guarded })
    }

    /// A message about the first quoted field whose lines look like records, as when two cells
    /// each hold one unescaped quote.
    pub(super) fn describe_multiline_field(self, records: &Records) -> Option<String> {
        let (row, line_count) = records.find_merged_records(self.dialect.separator)?;
        Some(format!(
            "Row {} has a quoted cell of {line_count} lines that look like rows; if they are, a \
             quote in that row is not closed.",
            row + 1
        ))
    }

    /// A message about the separator, if the first row lacks it or holds another candidate.
    pub(super) fn describe_ambiguous_separator(self, records: &Records) -> Option<String> {
        let grid = &records.grid;
        let first_row = (0..grid.height()).find(|&row| !grid.is_blank(row))?;
        let has_candidate = |field: &str| {
            !field.starts_with('"') && field.bytes().any(|byte| SEPARATORS.contains(&byte))
        };
        let is_unsplit = grid.row(first_row).len() == 1 && grid.width() > 1;
        let separator = char::from(self.dialect.separator).escape_default();
        (is_unsplit || records.fields(first_row).any(has_candidate)).then(|| {
            format!(
                "The rows were split at `{separator}`; if that is part of the text, name the \
                 separator with `--separator` (for one column, a character that no cell holds)"
            )
        })
    }

    /// Writes every visible cell of an edited grid that came from another format.
    pub(super) fn convert(self, grid: &Grid, edits: &[Edit<'_>]) -> Result<Written> {
        let width = edits.iter().map(|edit| edit.column + 1).fold(grid.width(), usize::max);
        check_size(width.saturating_mul(grid.height()), 0)?;
        let (mut text, mut guarded) = (String::new(), Vec::new());
        let columns: Vec<_> = (0..width).filter(|&column| !grid.is_column_hidden(column)).collect();
        for row in (0..grid.height()).filter(|&row| !grid.is_row_hidden(row)) {
            for (index, &column) in columns.iter().enumerate() {
                let edit =
                    edits.binary_search_by_key(&(row, column), |edit| (edit.row, edit.column));
                let cell =
                    edit.map_or_else(|_| grid.own_cell(row, column), |found| edits[found].cell);
                let cell = Cell { text: &get_lossless_text(cell), ..cell };
                if self.dialect.write(cell, index, &mut text) && guarded.last() != Some(&row) {
                    guarded.push(row);
                }
                text.push(if index + 1 < columns.len() {
                    self.dialect.separator.into()
                } else {
                    '\n'
                });
            }
        }
        Ok(Written { bytes: encode(text, self.encoding)?, guarded })
    }
}

pub(crate) struct Stream {
    reader: TextReader,
    dialect: Dialect,
    /// Read, and not yet parsed.
    pending: String,
    /// How much of `pending` is a byte-order mark or a `sep=` line.
    preamble: usize,
    rows_above: usize,
    ended: bool,
}

impl Stream {
    pub(super) fn open(
        input: Box<dyn Read>,
        encoding: &'static Encoding,
        reading: &Reading,
        wanted: &[&str],
    ) -> Result<Self> {
        let (mut reader, mut pending) = (TextReader::new(input, encoding)?, String::new());
        let ended = reader.read(&mut pending, 0)?;
        let text = pending.strip_prefix('\u{FEFF}').unwrap_or(&pending);
        let (declared, text) =
            declared_separator(text).map_or((None, text), |(byte, rest)| (Some(byte), rest));
        let usual = super::usual_separator(&reading.table);
        let mut dialect = Dialect::detect(text, reading.separator.or(declared), usual, wanted);
        dialect.guards = !reading.no_guard;
        let preamble = pending.len() - text.len();
        Ok(Self { reader, dialect, pending, preamble, rows_above: 0, ended })
    }

    pub(crate) fn style(&self) -> Style {
        Style { dialect: self.dialect, encoding: self.reader.encoding() }
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.reader.bytes_read
    }

    /// The first records, enough to show the table's layout.
    pub(crate) fn first_stretch(&mut self) -> Result<Records> {
        self.read_up_to(FIRST_STRETCH_BYTES)?;
        self.take()
    }

    /// The next records. The last ones say so.
    pub(crate) fn next_stretch(&mut self) -> Result<Records> {
        if self.pending.len() > MAX_RECORD_BYTES {
            let row = self.rows_above + 1;
            let message = format!("row {row} is longer than 32 MiB; is a quote left open there?");
            return Err(Status::TooLarge.because(message));
        }
        // Doubling keeps the time linear when one record outgrows many stretches.
        self.read_up_to(2 * self.pending.len())?;
        self.take()
    }

    pub(super) fn whole(&mut self) -> Result<Records> {
        self.read_up_to(MAX_BYTES)?;
        check_size(0, self.pending.len())?;
        self.take()
    }

    fn read_up_to(&mut self, bytes: usize) -> Result<()> {
        while !self.ended && self.pending.len() <= bytes {
            self.ended = self.reader.read(&mut self.pending, self.rows_above)?;
        }
        Ok(())
    }

    fn take(&mut self) -> Result<Records> {
        let (text, start) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.preamble));
        let (records, rest) =
            Records::parse(text, start, self.dialect, self.rows_above, self.ended)?;
        self.pending = rest;
        self.rows_above += records.grid.height();
        Ok(records)
    }
}

/// Excel's way to name the separator, a first line such as `sep=;`, and the text after that line.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (separator, rest) = text.strip_prefix("sep=")?.split_at_checked(1)?;
    let rest = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\r', '\n']))?;
    Some((super::parse_separator(separator).ok()?, rest))
}
