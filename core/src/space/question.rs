//! A question about one row, as data that a host can show or pass to a model.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Program, Record, Table};
use crate::grammar::{AnyLanguage, Cell, Cells, Kind};
use crate::message::Message;
use crate::order::Ordered;

/// What should this row's output be?
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) record: Record,
    pub(crate) choices: Vec<Choice>,
}

impl Question {
    /// The host's id for the row.
    pub fn row(&self) -> u64 {
        self.record.id
    }

    /// The row's input cells, from the left.
    pub fn inputs(&self) -> &Cells {
        &self.record.cells
    }

    /// The outputs that hypotheses give there, heaviest first. There is none if no program applies
    /// to the row, and the right value may be missing.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }
}

/// An output that some hypotheses give on a row.
#[derive(Clone, Debug)]
pub struct Choice {
    text: String,
    kind: Kind,
    number: f64,
    pub(crate) weight: f32,
    program: Option<Program>,
}

impl Choice {
    pub(crate) fn new(value: Cell<'_>, weight: f32, program: Option<Program>) -> Self {
        Self { text: value.text.into(), kind: value.kind, number: value.number, weight, program }
    }

    /// A value that stands for no hypothesis.
    pub(crate) fn of(value: Cell<'_>) -> Self {
        Self::new(value, 1.0, None)
    }

    /// If two choices display alike, gives each a text that shows its whole
    /// value, so that a person or a model can tell them apart.
    pub(crate) fn distinguish_texts(choices: &mut [Self], language: &AnyLanguage) {
        let Some(syntax) = language.0.get_value_syntax() else { return };
        let is_shared = |choice: &Self| {
            choices.iter().filter(|other| other.text == choice.text).nth(1).is_some()
        };
        if choices.iter().any(is_shared) {
            for choice in choices {
                if let Some(text) = syntax.format_value(choice.value()) {
                    choice.text = text;
                }
            }
        }
    }

    /// The options on `row` that have any weight, heaviest first.
    pub(crate) fn on_row(
        table: &Table,
        weights: &[f32],
        row: usize,
        program: impl Fn(usize) -> Option<Program>,
    ) -> Vec<Self> {
        // For each option: its weight, and its heaviest hypothesis.
        let mut options = alloc::vec![(0.0, 0); table.option_count(row)];
        for (hypothesis, (&option, weight)) in table.options(row).iter().zip(weights).enumerate() {
            let (sum, heaviest) = &mut options[usize::from(option)];
            if *sum == 0.0 || *weight > weights[*heaviest] {
                *heaviest = hypothesis;
            }
            *sum += weight;
        }
        options.retain(|&(weight, _)| weight > 0.0);
        options.order_by(|a, b| b.0.total_cmp(&a.0));
        let choice = |(weight, best)| Self::new(table.output(best, row), weight, program(best));
        options.into_iter().map(choice).collect()
    }

    /// The output.
    pub fn value(&self) -> Cell<'_> {
        Cell { kind: self.kind, text: &self.text, number: self.number }
    }

    /// The share of the hypotheses' weight that gives it, from 0 to 1.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// The heaviest program that gives it, unless the host runs the programs itself.
    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref()
    }

    /// What that program does in plain words, if its language has them.
    pub fn description(&self) -> Option<Message> {
        self.program.as_ref()?.description()
    }
}
