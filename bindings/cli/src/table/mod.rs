//! Tables as people have them: CSV and TSV from any locale, xlsx and ods.

mod delimited;
mod grid;
mod layout;
mod lossless;
mod target;
mod totals;
mod workbook;

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use crate::failure::{Failure, Result, Status};
use crate::terminal::note;
pub(crate) use delimited::{Records, Stream, Style, Written};
pub(crate) use grid::{Edit, Grid, is_empty, letters};
pub(crate) use layout::{Body, Layout, too_many_cells, unnamed};
pub(crate) use target::{no_examples, occupancy, partly_filled};
use workbook::{Workbook, Worksheet};

const WORKBOOK_EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
/// How xlsx and ods files start, and xls files and those with a password.
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0";

/// The arguments of every command that reads a table.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// A CSV, TSV, xlsx or ods file, or `-` for standard input
    pub(crate) table: PathBuf,
    /// The sheet of a workbook [default: the first that has something to fill]
    #[arg(long, value_name = "NAME", help_heading = "Reading the table")]
    sheet: Option<String>,
    /// The character between fields, or `tab` [default: found from the table]
    #[arg(long, value_name = "CHAR", value_parser = parse_separator, help_heading = "Reading the table")]
    separator: Option<u8>,
    /// The encoding of a file that has no byte-order mark, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = "Reading the table")]
    encoding: Option<&'static Encoding>,
    /// In CSV, neither add nor drop an apostrophe before text that a spreadsheet would run as a formula
    #[arg(long)]
    pub(crate) no_guard: bool,
    #[command(flatten)]
    pub(crate) hints: layout::Hints,
}

fn parse_separator(text: &str) -> std::result::Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !matches!(byte, b'"' | b'\r' | b'\n') => Ok(byte),
        _ => Err("give one ASCII character other than a quote, or `tab`"),
    }
}

fn parse_encoding(label: &str) -> std::result::Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("try a name such as windows-1252, windows-1251, shift_jis, gbk or utf-16le")
}

/// An opened file. Text can be read a stretch at a time, and a workbook cannot.
pub(crate) enum Source {
    Text(Stream),
    Workbook(Workbook),
}

impl Reading {
    /// Opens a table that should have the `wanted` column names.
    pub(crate) fn open(&self, wanted: &[&str]) -> Result<Source> {
        let mut input = self.input()?;
        let magic = magic(&mut input).map_err(Failure::reading)?;
        let input = Box::new(Cursor::new(magic.clone()).chain(input));
        match &magic[..] {
            ZIP => Workbook::open(input, self.sheet.as_deref()).map(Source::Workbook),
            COMPOUND => Err(Failure::reading(
                "this is an xls workbook or one with a password; save it as plain xlsx",
            )),
            [0, ..] | [_, 0, ..] if self.encoding.is_none() => Err(Failure::reading(
                "this is not UTF-8 text; if it is UTF-16, say so with `--encoding utf-16le` or `utf-16be`",
            )),
            _ => {
                let encoding =
                    Encoding::for_bom(&magic).map(|(marked, _)| marked).or(self.encoding);
                Stream::open(input, encoding.unwrap_or(UTF_8), self, wanted).map(Source::Text)
            }
        }
    }

    fn input(&self) -> Result<Box<dyn Read>> {
        if !self.is_piped() {
            return Ok(Box::new(File::open(&self.table).map_err(Failure::reading)?));
        }
        if io::stdin().is_terminal() {
            return Err(Status::Usage.because("nothing is piped in; name a file"));
        }
        Ok(Box::new(io::stdin()))
    }

    pub(crate) fn is_piped(&self) -> bool {
        self.table == Path::new("-")
    }

    /// Puts the file's name before a failure that is about it.
    pub(crate) fn blame(&self, failure: Failure) -> Failure {
        if failure.status == Status::Unwritable {
            return failure;
        }
        if self.is_piped() {
            failure.about("standard input")
        } else {
            failure.about(self.table.display())
        }
    }
}

impl Source {
    /// Reads the table, and gives it with what `study` makes of it. In a workbook that is the
    /// first sheet on which `study` does not fail with a status that means `look_further`.
    pub(crate) fn read<T>(
        self,
        look_further: &[Status],
        study: impl Fn(&Table) -> Result<T>,
    ) -> Result<(Table, T)> {
        let studied = |table| study(&table).map(|found| (table, found));
        let workbook = match self {
            Self::Text(mut stream) => {
                let (records, style) = (stream.whole()?, stream.style());
                style.describe_multiline_field(&records).iter().for_each(note);
                let hint = style.describe_ambiguous_separator(&records);
                return studied(Table::Text(records, style)).map_err(|failure| match hint {
                    Some(hint) if failure.status == Status::NoExamples => {
                        failure.status.because(format!("{}. {hint}", failure.message))
                    }
                    _ => failure,
                });
            }
            Self::Workbook(workbook) => workbook,
        };
        let mut first_failure = None;
        for (index, name) in workbook.candidates.iter().enumerate() {
            let table = Table::Worksheet(workbook.sheet(name)?);
            if table.grid().height() == 0 {
                continue;
            }
            match studied(table).map_err(|failure| failure.about(format_args!("sheet `{name}`"))) {
                Err(failure) if look_further.contains(&failure.status) => {
                    first_failure = first_failure.or(Some(failure))
                }
                Ok(found) if index > 0 => {
                    note(format_args!("The table is taken from the sheet `{name}`."));
                    return Ok(found);
                }
                outcome => return outcome,
            }
        }
        Err(first_failure.unwrap_or_else(|| Failure::reading("the table is empty")))
    }
}

/// A table that is wholly in memory.
pub(crate) enum Table {
    Text(Records, Style),
    Worksheet(Worksheet),
}

impl Table {
    pub(crate) fn grid(&self) -> &Grid {
        match self {
            Self::Text(records, _) => &records.grid,
            Self::Worksheet(sheet) => &sheet.grid,
        }
    }

    /// The edited table in its own format, but as text where a workbook's `destination` is not
    /// named as a workbook. `number_format` is that of the typed cells among the edits.
    pub(crate) fn write(
        &self,
        edits: &[Edit<'_>],
        number_format: Option<&str>,
        destination: Option<&Path>,
        guards: bool,
    ) -> Result<Written> {
        match self {
            Self::Text(records, style) => {
                expect_text(destination)?;
                style.splice(records, edits)
            }
            Self::Worksheet(sheet) => match destination.filter(|path| is_workbook(path)) {
                Some(path) => {
                    let bytes = sheet.write(edits, number_format, &extension(path))?;
                    Ok(Written { bytes, guarded: Vec::new() })
                }
                None => {
                    let style = Style::plain(destination.map_or(b',', usual_separator));
                    style.guarding(guards).convert(&sheet.grid, edits)
                }
            },
        }
    }
}

/// Refuses to write text under the name of a workbook.
pub(crate) fn expect_text(destination: Option<&Path>) -> Result<()> {
    if destination.is_some_and(is_workbook) {
        return Err(
            Status::Usage.because("a text table is written as text; name the output .csv or .tsv")
        );
    }
    Ok(())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn is_workbook(path: &Path) -> bool {
    WORKBOOK_EXTENSIONS.contains(&extension(path).as_str())
}

pub(crate) fn is_table(path: &Path) -> bool {
    is_workbook(path) || matches!(extension(path).as_str(), "csv" | "tsv" | "tab")
}

/// Whether a file is a workbook, whatever its name.
pub(crate) fn holds_workbook(file: &mut File) -> io::Result<bool> {
    Ok(matches!(&magic(file)?[..], ZIP | COMPOUND))
}

fn magic(input: impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    input.take(4).read_to_end(&mut magic).map(|_| magic)
}

fn usual_separator(path: &Path) -> u8 {
    if matches!(extension(path).as_str(), "tsv" | "tab") { b'\t' } else { b',' }
}
