//! Runs a compiled program on one row at a time.

use alloc::string::String;
use core::fmt::Write;
use core::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::code::{Code, Node};
use super::strings::{EMPTY, Store};
use super::value::{Type, Value};
use crate::budget::Stop;
use crate::grammar::{Cell, Kind, MAX_CELL_BYTES, Row, Runner, UNDEFINED, Word};

/// The most text that a program may make or read on one row.
const MAX_ROW_BYTES: usize = 64 << 20;

/// A string's word is its length and, above that, its offset.
struct Scratch<'a> {
    bytes: Vec<'a, u8>,
    /// Where the string being made starts.
    start: usize,
    read: usize,
}

impl Scratch<'_> {
    /// A string that is already too long need not grow, and a refusal of memory fails the row.
    fn has_room(&mut self, more: usize) -> bool {
        if self.bytes.len() - self.start > MAX_CELL_BYTES {
            return false;
        }
        self.bytes.try_reserve(more).inspect_err(|_| self.read = MAX_ROW_BYTES).is_ok()
    }
}

impl Store for Scratch<'_> {
    fn get(&self, word: Word) -> &[u8] {
        &self.bytes[(word >> 32) as usize..][..word as u32 as usize]
    }

    fn push(&mut self, bytes: &[u8]) {
        if self.has_room(bytes.len()) {
            self.bytes.extend_from_slice_copy(bytes);
        }
    }

    fn copy(&mut self, word: Word, part: Range<usize>) {
        let (offset, end) = ((word >> 32) as usize, self.bytes.len());
        if self.has_room(part.len()) {
            self.bytes.resize(end + part.len(), 0);
            self.bytes.copy_within(offset + part.start..offset + part.end, end);
        }
    }

    fn finish(&mut self) -> Result<Word, Stop> {
        let start = core::mem::replace(&mut self.start, self.bytes.len());
        self.charge(self.start - start)?;
        Ok(match self.start - start {
            0 => EMPTY,
            len @ ..=MAX_CELL_BYTES => (start as Word) << 32 | len as Word,
            _ => UNDEFINED,
        })
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        self.read += bytes;
        if self.read < MAX_ROW_BYTES { Ok(()) } else { Err(Stop::Bytes) }
    }
}

/// A cell's word, unless the cell does not spell a value of the type.
pub(super) fn word(of: Type, cell: Cell<'_>, store: &mut impl Store) -> Result<Option<Word>, Stop> {
    match cell.value().and_then(|text| of.parse(text)) {
        Some(Value::Packed(_, word)) => Ok(Some(word)),
        Some(Value::Text(text)) => store.add(&text).map(Some),
        None => Ok(None),
    }
}

impl Code {
    /// Appends the value of code without holes to `text`, as a cell.
    pub(super) fn write<'c>(
        &self,
        cell: impl Fn(usize) -> Cell<'c>,
        scratch: &Bump,
        text: &mut String,
    ) -> Option<()> {
        let mut store = Scratch { bytes: Vec::new_in(scratch), start: 0, read: 0 };
        let (registers, mut result) =
            (scratch.try_alloc_slice_fill_copy(self.nodes.len(), 0).ok()?, [0]);
        let input = |index, of, column: &mut [Word], store: &mut Scratch| {
            column[0] = word(of, cell(index), store)?.ok_or(Stop::Finished)?;
            Ok(())
        };
        let is_defined = self.evaluate(&[], input, registers, &mut result, &mut store).ok()?;
        match (self.result(), result[0]) {
            (of, word) if !is_defined || of.is_partial() && word == UNDEFINED => None,
            (Type::Text, word) => text.write_str(str::from_utf8(store.get(word)).ok()?).ok(),
            (of, word) => write!(text, "{}", Value::Packed(of, word)).ok(),
        }
    }

    fn inputs(&self) -> impl Iterator<Item = usize> {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::Input(at) = node.0 { Some(at) } else { None })
    }
}

impl Runner for Code {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        self.write(|column| row.cell(column), scratch, text).map(|()| (Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        self.inputs().max().map_or(0, |last| last + 1)
    }

    fn reads(&self, column: usize) -> bool {
        self.inputs().any(|input| input == column)
    }
}
