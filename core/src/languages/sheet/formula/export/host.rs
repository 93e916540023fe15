//! What differs between the spreadsheets that a formula is written for.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::super::Expression;
use super::super::write::{Style, Styled};
use super::{Exporter, Source, quoted, sharing};
use crate::error::{Error, ErrorKind};
use crate::gather::Gather;
use crate::message::Message;

/// The functions that a host must list. Every spreadsheet has had the others for decades.
const RECENT: [&str; 12] = [
    "LET",
    "TEXTBEFORE",
    "TEXTAFTER",
    "TEXTJOIN",
    "SWITCH",
    "NUMBERVALUE",
    "UNICHAR",
    "ISOWEEKNUM",
    "REGEXEXTRACT",
    "REGEXREPLACE",
    "REGEXTEST",
    "REGEX",
];

/// What all of the spreadsheets that we know have, besides.
const COMMON: &str = "LEN LEFT RIGHT MID FIND SUBSTITUTE REPLACE TRIM UPPER LOWER PROPER REPT EXACT \
    CHAR CODE VALUE TEXT FIXED CONCATENATE IF IFERROR CHOOSE AND OR NOT ISNUMBER ISERROR ISBLANK ABS \
    INT ROUND ROUNDUP ROUNDDOWN MOD MIN MAX SUM ROW INDEX DATE TIME YEAR MONTH DAY HOUR MINUTE \
    SECOND WEEKDAY WEEKNUM EDATE EOMONTH";

/// The spreadsheet that a formula is for, and where the row lies in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spreadsheet {
    /// How the formula refers to each input, such as `C5` or `[@Name]`. By default, `A2`, `B2`, ….
    pub references: Vec<String>,
    /// The sheet's number for the table's first row, from which a series counts.
    pub first_row: u32,
    /// What goes between arguments.
    pub separator: char,
    /// Whether it reads and shows `1,5` for one and a half.
    pub decimal_comma: bool,
    /// Whether `TEXT` takes English codes, such as `yyyy`, and gives English names.
    pub is_english: bool,
    /// The functions that it has, of those that not every spreadsheet does: `LET`, `TEXTBEFORE`,
    /// `REGEX` and so on.
    pub functions: Vec<String>,
}

impl Spreadsheet {
    /// Excel for Microsoft 365, in English.
    pub fn excel() -> Self {
        Self::having(',', |name| name != "REGEX")
    }

    /// LibreOffice Calc 7.4 or later, in English.
    pub fn libreoffice() -> Self {
        let lacking =
            ["LET", "TEXTBEFORE", "TEXTAFTER", "REGEXEXTRACT", "REGEXREPLACE", "REGEXTEST"];
        Self::having(';', |name| !lacking.contains(&name))
    }

    fn having(separator: char, has: impl Fn(&str) -> bool) -> Self {
        let functions = RECENT.into_iter().filter(|name| has(name)).map(String::from).gather();
        Self {
            references: Vec::new(),
            first_row: 2,
            separator,
            decimal_comma: false,
            is_english: true,
            functions,
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.functions.iter().any(|it| it.eq_ignore_ascii_case(name))
            || COMMON.split(' ').any(|it| it == name)
    }

    pub(super) fn has_all_of(&self, expression: &Expression) -> bool {
        expression.parts().iter().all(|part| match part {
            Expression::Call(function, _) => self.has(function.name),
            // Hosts differ in how they spell an array, and references need not be adjacent.
            Expression::Array(_) | Expression::Range(..) => false,
            _ => true,
        })
    }

    pub(super) fn check(&self, columns: &[usize]) -> Result<(), Error> {
        let needed = columns.last().map_or(0, |last| last + 1);
        let message = if (1..needed).contains(&self.references.len()) {
            let english = "the program reads {} input columns, but {} references were given";
            Message::new("too-few-references", english).with(needed).with(self.references.len())
        } else if self.separator != ';' && (self.separator != ',' || self.decimal_comma) {
            Message::new(
                "bad-separator",
                "arguments are separated by `;`, or by `,` where that is not the decimal mark",
            )
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Invalid, message))
    }

    pub(super) fn write(&self, expression: Expression) -> String {
        let expression = if self.has("LET") { sharing::shared(expression) } else { expression };
        let Self { references, first_row, separator, decimal_comma, .. } = self;
        let style = Style {
            references,
            first_row: *first_row,
            separator: *separator,
            decimal_comma: *decimal_comma,
        };
        Styled(&expression, style).to_string()
    }
}

/// Regular expressions here have no groups that capture, but in replacements, and no look-around,
/// since hosts differ on both.
impl Exporter<'_> {
    pub(super) fn regex_match(&self, text: &str, regex: &str, nth: usize) -> Source {
        match (self.host.has("REGEX"), nth, quoted(regex)) {
            (true, 1, regex) => format!("REGEX({text},{regex})"),
            (true, _, regex) => format!("REGEX({text},{regex},,{nth})"),
            (false, 1, regex) => format!("REGEXEXTRACT({text},{regex})"),
            (false, _, regex) => format!("INDEX(REGEXEXTRACT({text},{regex},1),{nth})"),
        }
    }

    pub(super) fn regex_replace(&self, text: &str, regex: &str, new: &str) -> Source {
        match (self.host.has("REGEX"), quoted(regex), quoted(new)) {
            (true, regex, new) => format!("REGEX({text},{regex},{new},\"g\")"),
            (false, regex, new) => format!("REGEXREPLACE({text},{regex},{new})"),
        }
    }

    pub(super) fn regex_test(&self, text: &str, regex: &str) -> Source {
        match self.host.has("REGEXTEST") {
            true => format!("REGEXTEST({text},{})", quoted(regex)),
            false => format!("NOT(ISERROR({}))", self.regex_match(text, regex, 1)),
        }
    }

    /// The number that a text with a decimal point spells.
    pub(super) fn value_of(&self, text: &str) -> Source {
        match self.host.decimal_comma {
            true => format!("NUMBERVALUE({text},\".\",\",\")"),
            false => format!("VALUE({text})"),
        }
    }
}
