//! The outputs that hypotheses give on one row.

use engine::{Cell, Choice};

use crate::boundary::{Outcome, Parts, Record};
use crate::cell::lw_cell;
use crate::program::lw_rule;

/// An output that some hypotheses give on a row.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_choice {
    value: lw_cell,
    /// The share of the hypotheses' weight that gives it, from 0 to 1.
    weight: f32,
    /// The heaviest program that gives it; none if the host runs them.
    rule: lw_rule,
}

/// A row and the outputs that it might have. Only the library makes one, and all its parts live
/// until it is freed.
#[repr(C)]
pub(crate) struct lw_choices {
    /// The id of the row.
    id: u64,
    /// Its input cells, from the left.
    inputs: *const lw_cell,
    input_count: usize,
    /// Heaviest first. There is none if no program applies, and the right value may be missing.
    choices: *const lw_choice,
    choice_count: usize,
}

impl lw_choice {
    fn new(choice: &Choice, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            value: lw_cell::copy(choice.value(), parts)?,
            weight: choice.weight(),
            rule: lw_rule::new(choice.program(), parts)?,
        })
    }
}

impl lw_choices {
    pub(crate) fn record<'a>(
        id: u64,
        inputs: impl ExactSizeIterator<Item = Cell<'a>>,
        choices: &[Choice],
    ) -> Outcome<Record<Self>> {
        Record::new(|parts| {
            Ok(Self {
                id,
                input_count: inputs.len(),
                inputs: parts.array(inputs, |cell| lw_cell::copy(cell, parts))?,
                choices: parts.array(choices, |choice| lw_choice::new(choice, parts))?,
                choice_count: choices.len(),
            })
        })
    }
}

/// Frees the choices.
#[unsafe(no_mangle)]
extern "C" fn lw_choices_free(choices: Record<lw_choices>) {
    drop(choices);
}
