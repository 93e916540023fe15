//! What it costs to take some text of an output as typed, and not as computed.

use super::super::text::{Sorts, is_token_edge, units};
use super::super::weights::weights;
use super::sample::{Sample, runs};

weights! {
    CONSTANT = 1.5;
    CONSTANT_CAPITAL = 4.2;
    CONSTANT_LETTER = 3.2;
    CONSTANT_DIGIT = 3.5;
    CONSTANT_SYMBOL = 1.0;
    CONSTANT_SPACE = 0.5;
    /// Each small letter after a word's first few: a long word is no coincidence, but nor is it
    /// much dearer.
    CONSTANT_LATER_LETTER = 1.0;
    /// For each word or number of it that the row's inputs have too, or start a word with.
    CONSTANT_IN_INPUT = 5.0;
    CONSTANT_STARTS_INPUT = 3.5;
}

const FIRST_FEW: usize = 3;

/// Only so many words of a constant are looked for in the inputs.
const WORDS_SOUGHT: usize = 8;

/// The cost of `text`, a part of the output of the example on `row`.
pub(super) fn cost(sample: &Sample<'_>, row: usize, text: &str) -> f32 {
    sample.cost(CONSTANT) + spelling(sample, text) + copying(sample, row, text)
}

/// The cost of the characters alone.
pub(super) fn spelling(sample: &Sample<'_>, text: &str) -> f32 {
    sample.scanned(text);
    let mut letters = 0;
    let weight = |(sort, _): (Sorts, _)| {
        letters = if sort.meets(Sorts::LETTER) { letters + 1 } else { 0 };
        sample.cost(match sort {
            Sorts::DIGIT => CONSTANT_DIGIT,
            Sorts::UPPER => CONSTANT_CAPITAL,
            _ if letters > FIRST_FEW => CONSTANT_LATER_LETTER,
            _ if letters > 0 => CONSTANT_LETTER,
            _ if sort.meets(Sorts::SPACE) => CONSTANT_SPACE,
            _ => CONSTANT_SYMBOL,
        })
    };
    units(text).map(weight).sum()
}

/// What it adds that the words of `text` could have come from the inputs.
pub(super) fn copying(sample: &Sample<'_>, row: usize, text: &str) -> f32 {
    let words = runs(text, Sorts::LETTER).chain(runs(text, Sorts::DIGIT)).take(WORDS_SOUGHT);
    let initials = |word: &str| {
        let capitals = word.matches(char::is_uppercase);
        let are_initials = word.len() <= FIRST_FEW && capitals.clone().count() == word.len();
        capitals.map(|it| copied(sample, row, it).filter(|_| are_initials)).sum::<Option<f32>>()
    };
    words.filter_map(|word| copied(sample, row, word).or_else(|| initials(word))).sum()
}

/// `None` if no word of the row's inputs starts with `word`.
fn copied(sample: &Sample<'_>, row: usize, word: &str) -> Option<f32> {
    let cells =
        sample.task.rows.row(row).cells().map(|cell| cell.text).inspect(|it| sample.scanned(it));
    let wholes = cells.flat_map(|cell| {
        let places = cell.as_bytes().windows(word.len()).enumerate();
        let starts = places.filter(|(at, it)| {
            it.eq_ignore_ascii_case(word.as_bytes()) && is_token_edge(cell, *at)
        });
        starts.map(|(at, _)| is_token_edge(cell, at + word.len()))
    });
    Some(sample.cost(if wholes.max()? { CONSTANT_IN_INPUT } else { CONSTANT_STARTS_INPUT }))
}
