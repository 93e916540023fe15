//! How a file separates and quotes its fields: found from its first rows, and kept in new cells.

use likewise::{Cell, Kind};

use super::records::Records;
use crate::table::layout::row_naming;

/// In order of preference where two fit equally well: text holds commas more often than tabs.
pub(super) const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dialect {
    pub(super) separator: u8,
    /// A space follows each separator.
    pub(super) spaced: bool,
    quotes_all: bool,
    /// Text that a spreadsheet would run as a formula is written with an apostrophe before it, and
    /// read without that apostrophe.
    pub(super) guards: bool,
}

/// The evidence for a separator, the strongest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_wanted_header: bool,
    splits_from_first_row: bool,
    rows_split: usize,
    /// A table to fill has empty or omitted fields, which a character inside the text rarely gives.
    has_empty_field: bool,
    has_short_row: bool,
    /// Settles a file of one column.
    is_usual: bool,
}

impl Dialect {
    pub(super) fn new(separator: u8) -> Self {
        Self { separator, spaced: false, quotes_all: false, guards: true }
    }

    /// The dialect of a file that starts with `text`, and should have the `wanted` column names.
    pub(super) fn detect(text: &str, given: Option<u8>, usual: u8, wanted: &[&str]) -> Self {
        let cut = (0..=SAMPLE_BYTES).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let sample = text[..cut].to_owned() + if cut == text.len() { "\n" } else { "" };
        let parse = |dialect| Some(Records::parse(sample.clone(), 0, dialect, 0, false).ok()?.0);
        let candidates = given.as_ref().map_or(&SEPARATORS[..], std::slice::from_ref);
        let fits = candidates.iter().rev().filter_map(|&separator| {
            let mut dialect = Self { spaced: true, ..Self::new(separator) };
            let records = parse(dialect)?;
            dialect.spaced = is_spaced(&records);
            dialect.quotes_all = quotes_all(&records);
            Some((fit(&parse(dialect)?, separator == usual, wanted), dialect))
        });
        let best = fits.max_by(|a, b| a.0.cmp(&b.0));
        best.map_or(Self::new(given.unwrap_or(usual)), |(_, dialect)| dialect)
    }

    /// Appends a cell as a field, and says whether it had to be guarded.
    #[inline]
    pub(super) fn write(self, cell: Cell<'_>, column: usize, out: &mut String) -> bool {
        let text = cell.text;
        if self.spaced && column > 0 {
            out.push(' ');
        }
        let guarded = self.guards && looks_like_formula(text) && !is_plain_number(cell);
        let special = |byte| byte == self.separator || matches!(byte, b'"' | b'\n' | b'\r');
        let quoted =
            self.quotes_all || text.bytes().any(special) || self.guards && hides_formula(text);
        if quoted {
            out.push('"');
        }
        if guarded {
            out.push('\'');
        }
        if quoted && text.bytes().any(|byte| byte == b'"') {
            out.push_str(&text.replace('"', "\"\""));
        } else {
            out.push_str(text);
        }
        if quoted {
            out.push('"');
        }
        guarded
    }
}

/// Amounts and phone numbers start with a sign too, but cannot call anything.
#[inline]
fn looks_like_formula(text: &str) -> bool {
    let is_inert = |c: char| c.is_ascii_digit() || "+-.,:/()'% \u{A0}\u{202F}$€£¥₹".contains(c);
    matches!(text.as_bytes(), [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', ..])
        && !text.chars().all(is_inert)
}

/// Whether `text` starts with the apostrophe that [`Dialect::write`] adds. One that a later
/// apostrophe closes, as in `'@name'`, is a quotation mark.
#[inline]
pub(super) fn has_guard(text: &str) -> bool {
    let is_closed = |rest: &str| {
        rest.split('\'').skip(1).any(|suffix| !suffix.starts_with(char::is_alphanumeric))
    };
    text.strip_prefix('\'').is_some_and(|rest| looks_like_formula(rest) && !is_closed(rest))
}

/// Whether a spreadsheet that also splits at another separator would find a formula in `text`.
#[inline]
fn hides_formula(text: &str) -> bool {
    let is_boundary =
        |pair: &[u8]| (SEPARATORS.contains(&pair[0]) || pair[0] == b' ') && pair[1] == b'=';
    let starts_call = |pair: &[u8]| SEPARATORS.contains(&pair[0]) && b"+-@".contains(&pair[1]);
    text.as_bytes().windows(2).any(|pair| is_boundary(pair) || starts_call(pair))
}

/// Such as `-1.5E+10`. A number format can put any other text in a typed cell.
fn is_plain_number(cell: Cell<'_>) -> bool {
    cell.kind == Kind::Number && cell.text.parse::<f64>().is_ok_and(f64::is_finite)
}

fn fit(records: &Records, is_usual: bool, wanted: &[&str]) -> Fit {
    let grid = &records.grid;
    let splits = |&row: &usize| grid.row(row).len() > 1;
    let split_rows = || (0..grid.height()).filter(splits);
    let rows_split = split_rows().count();
    let header_width = split_rows().next().map(|row| grid.row(row).len());
    let is_widest = |top: usize| {
        (top..grid.height()).all(|row| grid.occupied(row).last() < Some(grid.row(top).len()))
    };
    // A title may hold a comma, but then a blank line tends to follow it.
    let first = (0..grid.height()).find(|&row| !grid.is_blank(row));
    let is_header =
        |row| splits(&row) && rows_split > 1 && row + 1 < grid.height() && !grid.is_blank(row + 1);
    Fit {
        has_wanted_header: row_naming(grid, wanted).is_some_and(is_widest),
        splits_from_first_row: first.is_some_and(|row| is_header(row) && is_widest(row)),
        rows_split,
        has_empty_field: split_rows().any(|row| grid.occupied(row).count() < grid.row(row).len()),
        has_short_row: split_rows().any(|row| Some(grid.row(row).len()) < header_width),
        is_usual: is_usual && rows_split == 0,
    }
}

/// Whether a space starts every later field of the first row that has any, and most others.
fn is_spaced(records: &Records) -> bool {
    let later = |row| records.fields(row).skip(1).filter(|field| !field.is_empty());
    let rows = 0..records.grid.height();
    let spaced = |field: &str| field.starts_with(' ');
    let balance: isize =
        rows.clone().flat_map(later).map(|field| if spaced(field) { 1 } else { -1 }).sum();
    let first = rows.clone().find(|&row| later(row).next().is_some());
    balance > 0 && first.is_some_and(|row| later(row).all(spaced))
}

fn quotes_all(records: &Records) -> bool {
    let fields = (0..records.grid.height()).flat_map(|row| records.fields(row));
    let mut written = fields.filter(|field| !field.is_empty()).peekable();
    written.peek().is_some() && written.all(|field| field.starts_with('"'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_separator_is_the_one_that_makes_a_table() {
        let cases: [(&str, &[&str], u8); 8] = [
            ("Name;Betrag\nAda;1,5\nBob;2,5", &[], b';'),
            ("Tags,First\na;b,a\nc;d\ne;f\n", &[], b','),
            ("Name;Short\nLovelace, Ada;A\nRay, Bob\nCook, Tim\n", &[], b';'),
            ("Sales, Q1\n\nName;Sum\nAda;1,5\nBob;2,5\n", &[], b';'),
            ("Name\tShort\n\"a,b\"\tc\n", &[], b'\t'),
            ("Name\nAda,A\nBob\n", &[], b','),
            ("Name\nAda\n", &["Name"], b','),
            ("Amount\n1,5\n2,5\n", &["Amount"], b'\t'),
        ];
        for (text, wanted, separator) in cases {
            assert_eq!(Dialect::detect(text, None, b',', wanted).separator, separator, "{text}");
        }
    }

    #[test]
    fn a_formula_after_another_separator_is_quoted() {
        for (text, expected) in [("a;=B1", "\"a;=B1\""), ("a\t@b", "\"a\t@b\""), ("a;b", "a;b")] {
            let mut field = String::new();
            Dialect::new(b',').write(text.into(), 0, &mut field);
            assert_eq!(field, expected);
        }
    }

    #[test]
    fn only_text_that_could_run_is_guarded() {
        for text in ["=1+1", "@ada", "-cmd|x", "+A1", "\t1", "\r1"] {
            assert!(looks_like_formula(text), "{text}");
        }
        for text in ["-1,234.50", "+44 (20) 7946-0958", "-$5.00", "a=b", ""] {
            assert!(!looks_like_formula(text), "{text}");
        }
    }
}
