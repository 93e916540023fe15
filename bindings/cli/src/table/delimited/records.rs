//! Records that remember where each field lay.
//!
//! Parsing a file and writing it anew would change its quotes, line ends and short rows. So the
//! text is kept, and filled cells are spliced into it.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::dialect::{Dialect, has_guard};
use crate::failure::{Failure, Result};
use crate::table::grid::{Edit, Grid, Span, check_size};

const USUAL_FIELD_BYTES: usize = 8;

/// Some whole records of a file.
pub(crate) struct Records {
    /// Its text is that of the records, then that of fields with a quote in them, unescaped.
    pub(crate) grid: Grid,
    /// Each cell's field, with its quotes.
    fields: Vec<Span>,
    /// The length of the records' own text.
    length: usize,
    pub(crate) rows_above: usize,
    pub(crate) ends_file: bool,
}

impl Records {
    /// Reads records from `start` on. Unless `text` ends the file, its last record may be cut
    /// short, and is returned as text.
    pub(super) fn parse(
        mut text: String,
        start: usize,
        dialect: Dialect,
        rows_above: usize,
        ends_file: bool,
    ) -> Result<(Self, String)> {
        let mut scanner = Scanner::new(&text, dialect);
        let mut grid = Grid::default();
        grid.cells.reserve(text.len() / USUAL_FIELD_BYTES);
        let mut fields = Vec::with_capacity(grid.cells.capacity());
        let (mut at, mut length) = (start, start);
        let last_line_break = memrchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(0);
        while length < text.len() {
            // Google Sheets quotes nothing in TSV, so a cell may just start with a quote.
            let unclosed = |scanner: &Scanner<'_>| {
                (ends_file && dialect.separator == b'\t').then(|| scanner.plain(at))
            };
            let Some((mut value, mut end)) =
                scanner.field(at, at > length).or_else(|| unclosed(&scanner))
            else {
                if !ends_file {
                    break;
                }
                let row = rows_above + grid.height() + 1;
                return Err(Failure::reading(format!(
                    "row {row} opens a quote that is never closed"
                )));
            };
            if dialect.separator == b'\t' && text.as_bytes().get(at) == Some(&b'"') {
                if !ends_file && end > last_line_break {
                    break;
                }
                if count_merged_records(&text, at..end, b'\t').is_some() {
                    (value, end) = scanner.plain(at);
                }
            }
            grid.cells.push(value);
            fields.push(Span::new(at..end));
            at = match text.as_bytes()[end..] {
                [byte, ..] if byte == dialect.separator => {
                    at = end + 1;
                    continue;
                }
                [] | [b'\r'] if !ends_file => break,
                [] => end,
                [b'\r', b'\n', ..] => end + 2,
                _ => end + 1,
            };
            length = at;
            check_size(grid.cells.len(), length)?;
            grid.row_ends.push(grid.cells.len() as u32);
        }
        let unquoted = String::from_utf8(scanner.unquoted).map_err(Failure::reading)?;
        let rest = text[length..].to_owned();
        text.push_str(&unquoted);
        if dialect.guards && memchr(b'\'', text.as_bytes()).is_some() {
            for cell in grid.cells.iter_mut().filter(|cell| has_guard(&text[cell.range()])) {
                *cell = Span::new(cell.range().start + 1..cell.range().end);
            }
        }
        grid.text = text;
        Ok((Self { grid, fields, length, rows_above, ends_file }, rest))
    }

    /// A row's fields as they were written.
    pub(super) fn fields(&self, row: usize) -> impl ExactSizeIterator<Item = &str> {
        self.fields[self.grid.indices(row)].iter().map(|field| &self.grid.text[field.range()])
    }

    /// The first row with a quoted field whose lines look like records, and their count.
    pub(super) fn find_merged_records(&self, separator: u8) -> Option<(usize, usize)> {
        let text = &self.grid.text[..self.length];
        (0..self.grid.height()).find_map(|row| {
            let fields = self.fields[self.grid.indices(row)].iter().map(|field| field.range());
            let mut quoted = fields.filter(|field| text[field.clone()].starts_with('"'));
            Some((row, quoted.find_map(|field| count_merged_records(text, field, separator))?))
        })
    }

    /// The text with the edits made, and the rows whose new cell had to be guarded.
    pub(super) fn splice(&self, edits: &[Edit<'_>], dialect: Dialect) -> (String, Vec<usize>) {
        let text = &self.grid.text[..self.length];
        let added: usize = edits.iter().map(|edit| edit.cell.text.len() + 4).sum();
        let (mut out, mut guarded) = (String::with_capacity(text.len() + added), Vec::new());
        let mut copied = 0;
        for edits in edits.chunk_by(|a, b| a.row == b.row) {
            let fields = &self.fields[self.grid.indices(edits[0].row)];
            let row_end = fields[fields.len() - 1].range().end;
            let mut width = fields.len();
            for edit in edits {
                let old = fields.get(edit.column).map_or(row_end..row_end, |field| field.range());
                out.push_str(&text[copied..old.start]);
                copied = old.end;
                while width <= edit.column {
                    out.push(dialect.separator.into());
                    width += 1;
                }
                if dialect.write(edit.cell, edit.column, &mut out) {
                    guarded.push(self.rows_above + edit.row);
                }
            }
        }
        out.push_str(&text[copied..]);
        (out, guarded)
    }
}

/// The number of lines that the quoted `field` of `text` spans, if each could be a record: the
/// field holds a separator, and the lines have equally many, but for an omitted last field.
fn count_merged_records(text: &str, field: Range<usize>, separator: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    memchr2(b'\n', b'\r', &bytes[field.clone()]).and(memchr(separator, &bytes[field.clone()]))?;
    let start = memrchr2(b'\n', b'\r', &bytes[..field.start]).map_or(0, |offset| offset + 1);
    let end = memchr2(b'\n', b'\r', &bytes[field.end..]).map_or(text.len(), |n| field.end + n);
    let lines = text[start..end].split(['\n', '\r']).filter(|line| !line.is_empty());
    let counts: Vec<_> = lines.map(|line| line.matches(char::from(separator)).count()).collect();
    let (min_count, max_count) = (*counts.iter().min()?, *counts.iter().max()?);
    // A line that starts with the separator is more likely indented text.
    let is_indented = text[field]
        .split(['\n', '\r'])
        .filter(|line| !line.is_empty())
        .skip(1)
        .all(|line| line.starts_with(char::from(separator)));
    let is_regular = min_count > 0 && max_count - min_count <= 1;
    (counts.len() > 1 && is_regular && !is_indented).then_some(counts.len())
}

struct Scanner<'a> {
    text: &'a str,
    dialect: Dialect,
    /// Slow to build, and needed only for a field with a quote in it.
    quotes: Option<csv_core::Reader>,
    buffer: [u8; 256],
    unquoted: Vec<u8>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, dialect, quotes: None, buffer: [0; 256], unquoted: Vec::new() }
    }

    /// The value and the end of the field at `start`; `None` if the text ends within its quotes.
    #[inline]
    fn field(&mut self, start: usize, follows_separator: bool) -> Option<(Span, usize)> {
        let (bytes, separator) = (self.text.as_bytes(), self.dialect.separator);
        let ends = |&byte: &u8| byte == separator || byte == b'\n' || byte == b'\r';
        let padded = self.dialect.spaced && follows_separator && bytes.get(start) == Some(&b' ');
        let start = start + usize::from(padded);
        if bytes.get(start) == Some(&b'"') {
            let close = start + 1 + memchr(b'"', &bytes[start + 1..])?;
            if bytes.get(close + 1).is_none_or(ends) {
                return Some((Span::new(start + 1..close), close + 1));
            }
            let value_start = self.unquoted.len();
            let end = self.unquote(start)?;
            // Otherwise the quote is part of the text, as in the TSV that Google Sheets writes.
            if self.text[start + 1..end].trim_end_matches(' ').ends_with('"') {
                let value = bytes.len() + value_start..bytes.len() + self.unquoted.len();
                return Some((Span::new(value), end));
            }
            self.unquoted.truncate(value_start);
        }
        Some(self.plain(start))
    }

    #[inline]
    fn plain(&self, start: usize) -> (Span, usize) {
        let length = memchr3(self.dialect.separator, b'\n', b'\r', &self.text.as_bytes()[start..]);
        let end = length.map_or(self.text.len(), |length| start + length);
        (Span::new(start..end), end)
    }

    fn unquote(&mut self, start: usize) -> Option<usize> {
        let build = || ReaderBuilder::new().delimiter(self.dialect.separator).build();
        let quotes = self.quotes.get_or_insert_with(build);
        quotes.reset();
        let mut at = start;
        while at < self.text.len() {
            let input = &self.text.as_bytes()[at..];
            let (result, read, written) = quotes.read_field(input, &mut self.buffer);
            self.unquoted.extend_from_slice(&self.buffer[..written]);
            at += read;
            if let ReadFieldResult::Field { .. } = result {
                return Some(at - 1);
            }
        }
        self.text[start..].matches('"').count().is_multiple_of(2).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a,\"b,\"\"c\"\"\r\né\"\r\n\n\"Ace\" Ventura,5\" disk\r,\"\"";

    fn cells(records: &Records) -> Vec<Vec<String>> {
        let row = |row| records.grid.row(row).map(|cell| cell.text.to_owned()).collect();
        (0..records.grid.height()).map(row).collect()
    }

    fn parse(text: &str, ends_file: bool) -> (Records, String) {
        Records::parse(text.into(), 0, Dialect::new(b','), 0, ends_file).unwrap()
    }

    #[test]
    fn a_file_reads_the_same_wherever_it_is_cut() {
        let expected =
            [&["a", "b,\"c\"\r\né"][..], &[""], &["\"Ace\" Ventura", "5\" disk"], &["", ""]];
        for (cut, _) in TEXT.char_indices() {
            let (first, rest) = parse(&TEXT[..cut], false);
            let (second, _) = parse(&(rest + &TEXT[cut..]), true);
            assert_eq!([cells(&first), cells(&second)].concat(), expected, "cut at {cut}");
        }
    }

    #[test]
    fn splicing_changes_only_the_edited_cells() {
        let edit = |row, column, text: &'static str| Edit { row, column, cell: text.into() };
        let edits = [edit(0, 3, "x,y"), edit(3, 1, "=z"), edit(3, 2, "w")];
        let (text, guarded) = parse(TEXT, true).0.splice(&edits, Dialect::new(b','));
        assert_eq!(text, "a,\"b,\"\"c\"\"\r\né\",,\"x,y\"\r\n\n\"Ace\" Ventura,5\" disk\r,'=z,w");
        assert_eq!(guarded, [3]);
    }
}
