//! Values as 32-bit ids: small ones packed, and the others interned.

use alloc::vec::Vec;

use super::super::value::Value;
use crate::budget::{Budget, Stop};
use crate::grammar::{Interner, UNDEFINED, Word};
use crate::languages::picture::{Picture, Point, Region, Scratch};

/// Equal values have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub(super) u32);

const PAYLOAD_BITS: u32 = 29;
const PAYLOAD: u32 = (1 << PAYLOAD_BITS) - 1;

/// The bits above the payload. A vector takes the lowest of them too, and so has tags 4 and 5.
const CELLS: u32 = 0;
const PICTURE: u32 = 1;
const SEQUENCE: u32 = 2;
const SCALAR: u32 = 3;
const VECTOR: u32 = 4;

/// In a sequence, the bit of a table. In a scalar, the bit of a truth value.
const VARIANT: u32 = 1 << (PAYLOAD_BITS - 1);

impl Id {
    /// Of what does not apply.
    pub(super) const NONE: Self = Self::tagged(SCALAR, PAYLOAD);

    const fn tagged(tag: u32, payload: u32) -> Self {
        Self(tag << PAYLOAD_BITS | payload)
    }

    fn tag(self) -> u32 {
        self.0 >> PAYLOAD_BITS
    }

    pub(super) fn integer(integer: i32) -> Self {
        Self::tagged(SCALAR, (integer as u16).into())
    }

    pub(super) fn as_integer(self) -> Option<i32> {
        (self.tag() == SCALAR && self.0 & VARIANT == 0).then_some((self.0 as i16).into())
    }

    /// Whether it has a value for each item of a row, where others are just one value.
    pub(super) fn is_table(self) -> bool {
        self.tag() == SEQUENCE && self.0 & VARIANT != 0
    }

    pub(super) fn of(word: Word) -> Self {
        if word == UNDEFINED { Self::NONE } else { Self(word as u32) }
    }

    pub(super) fn word(self) -> Word {
        if self == Self::NONE { UNDEFINED } else { self.0.into() }
    }
}

#[derive(Default)]
pub(super) struct Store {
    interner: Interner,
    bytes: Vec<u8>,
}

impl Store {
    fn bytes(&self, id: Id) -> &[u8] {
        self.interner.get((id.0 & (VARIANT - 1)).into())
    }

    fn intern(&mut self, tag: u32, variant: u32, budget: &mut Budget<'_>) -> Result<Id, Stop> {
        budget.charge(4 + self.bytes.len() / 8)?;
        let index = self.interner.intern(&self.bytes, budget)?;
        if index < VARIANT.into() {
            Ok(Id::tagged(tag, variant | index as u32))
        } else {
            Err(Stop::Bytes)
        }
    }

    fn sequence(&mut self, ids: &[Id], variant: u32, budget: &mut Budget<'_>) -> Result<Id, Stop> {
        self.bytes.clear();
        self.bytes.extend(ids.iter().flat_map(|id| id.0.to_le_bytes()));
        self.intern(SEQUENCE, variant, budget)
    }

    pub(super) fn list(&mut self, ids: &[Id], budget: &mut Budget<'_>) -> Result<Id, Stop> {
        self.sequence(ids, 0, budget)
    }

    pub(super) fn table(&mut self, ids: &[Id], budget: &mut Budget<'_>) -> Result<Id, Stop> {
        self.sequence(ids, VARIANT, budget)
    }

    /// The entries of a list or a table.
    pub(super) fn entries(&self, id: Id) -> impl ExactSizeIterator<Item = Id> {
        let bytes = if id.tag() == SEQUENCE { self.bytes(id) } else { &[] };
        bytes.as_chunks().0.iter().map(|&bytes| Id(u32::from_le_bytes(bytes)))
    }

    /// A table's entry for one item, or any other value itself.
    pub(super) fn entry(&self, id: Id, item: usize) -> Id {
        if !id.is_table() {
            return id;
        }
        Id(u32::from_le_bytes(self.bytes(id).as_chunks().0[item]))
    }

    pub(super) fn id(&mut self, value: Value<'_>, budget: &mut Budget<'_>) -> Result<Id, Stop> {
        self.bytes.clear();
        match value {
            Value::Boolean(truth) => Ok(Id::tagged(SCALAR, VARIANT | u32::from(truth))),
            Value::Integer(integer) => Ok(Id::integer(integer)),
            Value::Vector(Point { row, column }) => {
                Ok(Id::tagged(VECTOR, 0).with_parts([row, column]))
            }
            Value::Cells(region) => {
                region.pack(&mut self.bytes);
                self.intern(CELLS, 0, budget)
            }
            Value::Picture(picture) => {
                picture.pack(&mut self.bytes);
                self.intern(PICTURE, 0, budget)
            }
            Value::List(items) => {
                let ids: Result<Vec<_>, _> = items.iter().map(|&it| self.id(it, budget)).collect();
                self.list(&ids?, budget)
            }
        }
    }

    pub(super) fn value<'a>(&self, id: Id, s: &Scratch<'a>) -> Option<Value<'a>> {
        Some(match id.tag() {
            CELLS => Value::Cells(Region::unpack(&mut self.bytes(id), s)),
            PICTURE => Value::Picture(Picture::unpack(&mut self.bytes(id), s)),
            SEQUENCE => Value::List(s.collect(self.entries(id).filter_map(|it| self.value(it, s)))),
            SCALAR if id == Id::NONE => return None,
            SCALAR if id.0 & VARIANT != 0 => Value::Boolean(id.0 & 1 == 1),
            SCALAR => Value::Integer(id.as_integer()?),
            _ => Value::Vector(id.parts()),
        })
    }

    /// Whether it is a patch without cells.
    pub(super) fn is_void(&self, id: Id) -> bool {
        match id.tag() {
            CELLS => self.bytes(id)[1] == 0,
            PICTURE => self.bytes(id)[0] == 0,
            _ => false,
        }
    }
}

/// Each part of a vector has 15 bits, which hold it plus this.
const BIAS: i32 = 1 << 14;

impl Id {
    fn with_parts(self, [row, column]: [i32; 2]) -> Self {
        Self(self.0 | ((row + BIAS) << 15 | (column + BIAS)) as u32)
    }

    fn parts(self) -> Point {
        let part = |shift: u32| (self.0 >> shift & 0x7FFF) as i32 - BIAS;
        Point::new(part(15), part(0))
    }
}
