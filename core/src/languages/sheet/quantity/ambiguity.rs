//! Detects rows that are written in another convention than the one a program was learned on.
//!
//! A program fixes how it reads `03/04/2021` and `1,500`. Such a cell cannot show that the choice is
//! wrong for its table, but `25/12/2020` or `3,5` in the same column can.

use alloc::vec::Vec;

use super::date::{DateReader, Separator};
use super::exact::Exact;
use super::number::{Notation, Numerals};
use super::value::{Date, Key, Number, Summary};
use super::{Quantity, Shown, Which};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Cell, Kind};
use crate::message::Message;

const MAX_CELLS_WITHOUT_TYPO: usize = 5;

/// A way to read an input that settles an ambiguity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::languages::sheet) enum AmbiguousReader {
    Date(DateReader),
    Number(Notation),
}

/// What one cell says about a reader's convention.
enum Evidence {
    /// The cell has another value in the other convention.
    Ambiguous,
    Supports,
    Contradicts,
}

impl Quantity {
    /// Each reader that has such a convention, with the index of the input that it reads.
    pub(in crate::languages::sheet) fn list_ambiguous_readers(
        &self,
    ) -> Vec<(usize, AmbiguousReader)> {
        let (mut numbers, mut dates, mut readers) = (Vec::new(), Vec::new(), Vec::new());
        match &self.shown {
            Shown::Number(number, _)
            | Shown::Parts(number, _)
            | Shown::System(number, ..)
            | Shown::Exact(Exact::Number(number) | Exact::Duration(number)) => numbers.push(number),
            Shown::Date(date, _) | Shown::Exact(Exact::Date(date)) => dates.push(date),
            Shown::Exact(Exact::Cell(..)) => {}
        }
        let mut add = |key: Key, reader| {
            readers.extend(self.keys.iter().position(|&known| known == key).zip(Some(reader)))
        };
        while !(numbers.is_empty() && dates.is_empty()) {
            match numbers.pop() {
                Some(
                    &(Number::Read(key, Which::Only, notation)
                    | Number::Measure(key, _, notation)
                    | Number::Summary(Summary::Addend, key, notation)),
                ) if notation != Notation::Digits => {
                    add(key, AmbiguousReader::Number(notation));
                }
                Some(Number::Field(_, date)) => dates.push(date),
                Some(Number::Between(_, ends)) => dates.extend(&**ends),
                Some(Number::Absolute(number) | Number::Round(number, _)) => numbers.push(number),
                Some(Number::Arithmetic(_, operands)) => numbers.extend(&**operands),
                _ => {}
            }
            match dates.pop() {
                Some(Date::Read(keys, reader)) if keys.len() == 1 && !reader.either_order => {
                    add(keys[0], AmbiguousReader::Date(*reader));
                }
                Some(Date::Shift(date, count, _)) => {
                    dates.push(date);
                    numbers.push(count);
                }
                Some(Date::Edge(.., date) | Date::Round(date, _) | Date::Utc(date)) => {
                    dates.push(date)
                }
                _ => {}
            }
        }
        readers
    }
}

impl AmbiguousReader {
    /// Fails if one of `cells` is ambiguous, some can only be in the other convention, and none can
    /// only be in this one. A single such cell among more than [`MAX_CELLS_WITHOUT_TYPO`] is taken
    /// for a typo.
    pub(in crate::languages::sheet) fn verify_cells<'a>(
        self,
        cells: impl Iterator<Item = Cell<'a>>,
    ) -> Result<(), Error> {
        // By separator, since a column may have another date order for each.
        let mut samples = [[None; 2]; Separator::ALL.len()];
        let (mut cell_count, mut contradiction_count) = (0, 0);
        for cell in cells.filter(|cell| cell.kind == Kind::Text) {
            cell_count += 1;
            match self.classify(cell.text) {
                Some((_, Evidence::Supports)) => return Ok(()),
                Some((group, Evidence::Ambiguous)) => {
                    _ = samples[group][0].get_or_insert(cell.text)
                }
                Some((group, Evidence::Contradicts)) => {
                    samples[group][1].get_or_insert(cell.text);
                    contradiction_count += 1;
                }
                None => {}
            }
        }
        if contradiction_count == 1 && cell_count > MAX_CELLS_WITHOUT_TYPO {
            return Ok(());
        }
        for (separator, [ambiguous, contradicting]) in Separator::ALL.iter().zip(samples) {
            if let Some((ambiguous, contradicting)) = ambiguous.zip(contradicting) {
                let message =
                    self.describe_conflict(*separator).with(contradicting).with(ambiguous);
                return Err(Error::new(ErrorKind::Invalid, message));
            }
        }
        Ok(())
    }

    /// The index of the date's separator, or 0 for a number, and what `text` shows.
    fn classify(self, text: &str) -> Option<(usize, Evidence)> {
        Some(match self {
            Self::Date(reader) => {
                let found = reader.which.of(reader.moments(text))?;
                let evidence = match (found.shows.ambiguous, found.shows.swapped) {
                    (true, _) if found.moment.at.day() == found.moment.at.month() => return None,
                    (true, _) => Evidence::Ambiguous,
                    (_, true) => Evidence::Contradicts,
                    _ => Evidence::Supports,
                };
                (found.shows.separator? as usize, evidence)
            }
            Self::Number(notation) => {
                text.contains([',', '.']).then_some(())?;
                let numeral = Which::Only.of(Numerals::new(text, notation))?;
                if numeral.ambiguous {
                    return Some((0, Evidence::Ambiguous));
                }
                let shown = numeral.infer_notation()?;
                (0, if shown == notation { Evidence::Supports } else { Evidence::Contradicts })
            }
        })
    }

    fn describe_conflict(self, separator: Separator) -> Message {
        let (code, english) = match self {
            Self::Date(reader) if reader.order.day_first & separator.bit() == 0 => (
                "rows-are-day-first",
                "the program's date order is month first, but \"{}\" is day first, so \"{}\" would be misread; learn the program again on this table",
            ),
            Self::Date(_) => (
                "rows-are-month-first",
                "the program's date order is day first, but \"{}\" is month first, so \"{}\" would be misread; learn the program again on this table",
            ),
            Self::Number(Notation::Comma) => (
                "rows-have-decimal-points",
                "the program's decimal mark is a comma, but \"{}\" has a decimal point, so \"{}\" would be misread; learn the program again on this table",
            ),
            Self::Number(_) => (
                "rows-have-decimal-commas",
                "the program's decimal mark is a point, but \"{}\" has a decimal comma, so \"{}\" would be misread; learn the program again on this table",
            ),
        };
        Message::new(code, english)
    }
}
