//! What a part costs, in nats: about the log of the number of choices that it makes.

use crate::languages::robustfill::operator::{Boundary, Cut, Edit, Index, Part, Stem};
use crate::languages::robustfill::token::Pattern;

const OPERATOR: f32 = 2.7;
const CONSTANT: f32 = 1.8;
const CHARACTER: f32 = 4.4;
const DELIMITER: f32 = 3.0;
const TOKEN: f32 = 2.1;
const CASE: f32 = 1.1;
const SIDE: f32 = 0.7;

/// Counting from the start, and not far, is a little likelier.
fn count(number: Index, choices: f32) -> f32 {
    choices + 0.02 * f32::from(number.abs()) + if number > 0 { 0.0 } else { 0.03 }
}

fn index(index: Index) -> f32 {
    count(index, 2.2)
}

fn pattern(pattern: Pattern) -> f32 {
    match pattern {
        Pattern::Token(_) => TOKEN + 0.3,
        Pattern::Delimiter(_) => DELIMITER + 0.7,
    }
}

impl Boundary {
    pub(super) fn cost(self) -> f32 {
        pattern(self.0) + index(self.1) + SIDE
    }
}

impl Cut {
    fn cost(self) -> f32 {
        OPERATOR
            + match self {
                Self::Substr(first, last) => count(first, 3.2) + count(last, 3.2),
                Self::Span(start, end) => start.cost() + end.cost(),
                Self::Token(_, which) => TOKEN + index(which),
                Self::Upto(found) | Self::From(found) => pattern(found),
            }
    }
}

impl Edit {
    pub(super) fn cost(self) -> f32 {
        let character = |new: Option<u8>| new.map_or(0.0, |_| CHARACTER);
        OPERATOR
            + match self {
                Self::Case(_) => CASE,
                Self::Replace(..) => 2.0 * DELIMITER,
                Self::Trim => 0.0,
                Self::First(_, which) => TOKEN + index(which),
                Self::All(_) => TOKEN,
                Self::Substitute(_, which, new) => TOKEN + index(which) + character(new),
                Self::SubstituteAll(_, new) => TOKEN + character(new),
            }
    }
}

impl Stem {
    pub(super) fn cost(self) -> f32 {
        match self {
            Self::Input => 0.0,
            Self::Cut(cut) => cut.cost(),
            Self::Edit(edit) => edit.cost(),
        }
    }
}

impl Part {
    pub(super) fn cost(self) -> f32 {
        match self {
            Self::Character(_) => CONSTANT + CHARACTER,
            Self::Made(stem, edit) => stem.cost() + edit.map_or(0.0, Edit::cost),
        }
    }
}
