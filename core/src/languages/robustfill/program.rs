//! A program: its parts, one after another.

use alloc::string::{String, ToString};

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::operator::Part;
use crate::error::{Error, ErrorKind};
use crate::grammar::{Kind, Row, Runner};
use crate::message::Message;
use crate::term::{TermId, Terms};

pub(super) const CONCAT: &str = "concat";
const MAX_PARTS: usize = 20;

/// The longest input. Replacing every token takes time that grows with the square of the length.
pub(super) const MAX_INPUT: usize = 1_000;

/// The input of a row, if programs apply to it.
pub(super) fn input(row: Row<'_>) -> Option<&[u8]> {
    let text = row.cell(0).value()?;
    (text.len() <= MAX_INPUT && text.is_ascii()).then_some(text.as_bytes())
}

#[derive(Default)]
pub(super) struct Concatenation(ArrayVec<Part, MAX_PARTS>);

impl Concatenation {
    pub(super) fn read(terms: &Terms, program: TermId) -> Result<Self, Error> {
        let mut parts = Self::default();
        parts.add(terms, program).map(|()| parts)
    }

    fn add(&mut self, terms: &Terms, term: TermId) -> Result<(), Error> {
        if let Some((CONCAT, parts)) = terms.as_call(term) {
            return parts.iter().try_for_each(|&part| self.add(terms, part));
        }
        let part = Part::read(terms, term).ok_or_else(|| {
            let shown: String = terms.display(term).to_string().chars().take(60).collect();
            let english = "`{}` is no character, no operator on x0 and no modification of one";
            Error::new(ErrorKind::Syntax, Message::new("robustfill-syntax", english).with(shown))
        })?;
        self.0.try_push(part).map_err(|_| {
            let message = Message::new("too-many-parts", "a program joins at most {} parts");
            Error::new(ErrorKind::TooLarge, message.with(MAX_PARTS))
        })
    }
}

impl Runner for Concatenation {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        let input = input(row)?;
        let room = scratch.try_alloc_slice_fill_copy(Part::room(input.len()), 0).ok()?;
        for part in &self.0 {
            text.push_str(str::from_utf8(part.of(input, room)).ok()?);
        }
        Some((Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        1
    }
}
