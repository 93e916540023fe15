//! Selects a few plausible columns where the evidence does not account for the outputs.
//!
//! Text that is in no input is usually looked up by a name or a category, a number is computed from
//! numbers or looked up, and a date is computed from dates. Identifiers and free text are seldom the
//! source and are often confidential, so they are selected only if the table has nothing else.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::tokens::{MIN_SIGNIFICANT_BYTES, Tokens, is_same_word};
use crate::grammar::{Cell, Kind, Task};
use crate::map::Set;
use crate::order::Ordered;

/// The number of columns that are selected from the class that suits the output best.
const MAX_PRIMARY_COLUMNS: usize = 3;
/// A table with at most this many candidate columns has them selected whatever their class.
const MAX_NARROW_WIDTH: usize = 3;
/// A longer text is free text.
const MAX_LABEL_WORDS: usize = 6;
/// An integer with more digits is an identifier.
const MAX_INTEGER_DIGITS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueClass {
    /// A name, a category or a short code.
    Label,
    Number,
    Date,
    /// An identifier, an email address, a URL or free text.
    Opaque,
}

impl ValueClass {
    fn from_cell(cell: Cell<'_>) -> Self {
        let text = cell.text.trim();
        let digit_runs = text.split(|character: char| !character.is_numeric());
        let run_lengths: Vec<_> =
            digit_runs.map(str::len).filter(|&length| length > 0).take(8).collect();
        let digit_count: usize = run_lengths.iter().sum();
        let letter_count = text.chars().filter(|character| character.is_alphabetic()).count();
        let has_digit_separator =
            text.trim_start_matches(['-', '(']).contains(['-', '/', '(', '+']);
        match run_lengths[..] {
            _ if matches!(cell.kind, Kind::DateTime | Kind::Duration) => Self::Date,
            _ if text.contains('@') || text.contains("://") => Self::Opaque,
            _ if text.split_whitespace().nth(MAX_LABEL_WORDS).is_some() => Self::Opaque,
            [] => Self::Label,
            [4, 1 | 2, 1 | 2, ..] | [1 | 2, 1 | 2, 2 | 4, ..] => Self::Date,
            [1 | 2, 4] if letter_count >= 3 && !text.contains('.') => Self::Date,
            [1 | 2, 2] if text.contains(':') => Self::Date,
            _ if run_lengths.iter().any(|&length| length > MAX_INTEGER_DIGITS) => Self::Opaque,
            _ if letter_count == 0 && !has_digit_separator => Self::Number,
            _ if text.starts_with(char::is_numeric)
                && letter_count <= 3
                && !has_digit_separator =>
            {
                Self::Number
            }
            _ if digit_count <= 3 => Self::Label,
            _ => Self::Opaque,
        }
    }

    /// The commonest class among the nonblank `cells`.
    fn from_cells<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Option<Self> {
        let mut counts =
            [Self::Label, Self::Number, Self::Date, Self::Opaque].map(|class| (class, 0));
        for cell in cells.filter(|cell| !cell.text.is_empty()) {
            counts[Self::from_cell(cell) as usize].1 += 1;
        }
        let (class, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        (count > 0).then_some(class)
    }
}

pub(super) struct Context<'a> {
    pub(super) task: Task<'a>,
    pub(super) instruction: &'a str,
    /// The columns that have evidence, in ascending order.
    pub(super) selected_columns: &'a [usize],
    /// Those of them that the output header names.
    pub(super) header_columns: &'a [usize],
    /// The columns that a program reads which may fit by chance.
    pub(super) weak_columns: &'a [usize],
    /// The tokens of the outputs that `selected_columns` do not account for.
    pub(super) unexplained_tokens: &'a [&'a str],
}

struct Candidate {
    column: usize,
    class: ValueClass,
    /// Its header has a word of the instruction or of the output header.
    is_mentioned: bool,
    /// A lower rank is more plausible.
    rank: [bool; 5],
}

impl Context<'_> {
    /// The columns to show in addition to `selected_columns`.
    pub(super) fn select_columns(&self) -> Vec<usize> {
        let mut candidates = self.rank_candidates();
        let is_eligible =
            |candidate: &Candidate| candidate.is_mentioned || candidate.class != ValueClass::Opaque;
        if !self.selected_columns.is_empty() || candidates.iter().any(is_eligible) {
            candidates.retain(is_eligible);
        }
        let is_narrow = self.task.rows.width() <= MAX_NARROW_WIDTH;
        let mut columns = Vec::new();
        for (class, max_count) in self.get_class_quotas() {
            // `Country code` names its key. `Total price` names only one of its operands.
            let has_key = |&column: &usize| self.classify_column(column) == Some(ValueClass::Label);
            if class == ValueClass::Label && self.header_columns.iter().any(has_key) {
                return columns;
            }
            let matching = candidates
                .iter()
                .filter(|candidate| candidate.class == class || candidate.is_mentioned);
            columns.extend(matching.take(max_count).map(|candidate| candidate.column));
        }
        if is_narrow || columns.is_empty() && self.selected_columns.is_empty() {
            columns
                .extend(candidates.iter().take(MAX_NARROW_WIDTH).map(|candidate| candidate.column));
        }
        columns
    }

    /// The classes of input that the unexplained output may come from, with the number of columns
    /// to select from each.
    fn get_class_quotas(&self) -> [(ValueClass, usize); 2] {
        use ValueClass::{Date, Label, Number};
        let outputs = self.task.examples.iter().map(|example| example.output);
        let is_numeric = |token: &&str| token.starts_with(char::is_numeric);
        match ValueClass::from_cells(outputs) {
            Some(Date) => [(Date, 2), (Number, 1)],
            Some(Number) => [(Number, MAX_PRIMARY_COLUMNS), (Label, 2)],
            _ if self.unexplained_tokens.iter().any(is_numeric) => [(Number, 2), (Label, 2)],
            _ => [(Label, MAX_PRIMARY_COLUMNS), (Number, 0)],
        }
    }

    fn classify_column(&self, column: usize) -> Option<ValueClass> {
        let Task { rows, examples, .. } = self.task;
        ValueClass::from_cells(examples.iter().map(|example| rows.row(example.row).cell(column)))
    }

    /// The unselected columns that have a value in some example, the most plausible first. A column
    /// to fill is usually added to the right of its source, so the rightmost wins a tie.
    fn rank_candidates(&self) -> Vec<Candidate> {
        let mentions =
            [self.instruction, self.task.output_header].map(|text| Tokens::from_cell(text.into()));
        let create_candidate = |column: usize| {
            let header = self.task.headers.get(column).map_or("", |header| header.as_str());
            let is_mentioned = Tokens::from_cell(header.into()).iter().any(|word| {
                let mut mentioned = mentions.iter().flat_map(Tokens::iter);
                word.len() > MIN_SIGNIFICANT_BYTES
                    && mentioned.any(|other| is_same_word(word, other))
            });
            let (has_agreement, has_conflict) = self.compare_equal_inputs(column);
            let rank = [
                !is_mentioned,
                has_conflict,
                !has_agreement,
                !self.weak_columns.contains(&column),
                !self.has_repeated_values(column),
            ];
            Some(Candidate { column, class: self.classify_column(column)?, is_mentioned, rank })
        };
        let mut candidates: Vec<_> = (0..self.task.rows.width())
            .filter(|column| self.selected_columns.binary_search(column).is_err())
            .filter_map(create_candidate)
            .collect();
        candidates.order_by_key(|candidate| (candidate.rank, Reverse(candidate.column)));
        candidates
    }

    /// Among the pairs of examples that are equal in `column`: whether one has equal outputs, and
    /// whether one has different outputs.
    fn compare_equal_inputs(&self, column: usize) -> (bool, bool) {
        let Task { rows, examples, .. } = self.task;
        let (mut has_agreement, mut has_conflict) = (false, false);
        for (index, left) in examples.iter().enumerate() {
            for right in &examples[..index] {
                if rows.row(left.row).cell(column) == rows.row(right.row).cell(column) {
                    has_agreement |= left.output.text == right.output.text;
                    has_conflict |= left.output.text != right.output.text;
                }
            }
        }
        (has_agreement, has_conflict)
    }

    /// A lookup key repeats, unlike the name of the person that a row describes.
    fn has_repeated_values(&self, column: usize) -> bool {
        let mut seen = Set::new();
        let mut texts = self.task.rows.rows().map(|row| row.cell(column).text);
        texts.any(|text| !text.is_empty() && !seen.insert(text))
    }
}
