//! What kind of row a row is, whatever the language: `Ann Lee, 42` is `Aa Aa, 9`.

use crate::grammar::Cell;

const CLASSES: [u8; 256] = classes(b'A');
const CASELESS: [u8; 256] = classes(b'a');

/// Each byte's class. Punctuation is a class of its own, and all beyond ASCII counts as letters.
const fn classes(capitals: u8) -> [u8; 256] {
    let mut classes = [b'a'; 256];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' => b'a',
            b'A'..=b'Z' => capitals,
            b'0'..=b'9' => b'9',
            other => other,
        };
        byte += 1;
    }
    classes
}

/// A digest of the runs of character classes in some cells. The arithmetic is our own, and the
/// same on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(u64);

impl Shape {
    pub(crate) fn of<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Self {
        cells.fold(Self::default(), Self::and)
    }

    /// The shape, with no regard to letter case: `Ann McKay, 42` is `a a, 9`.
    pub(crate) fn outline<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Self {
        cells.fold(Self::default(), |shape, cell| shape.and_by(cell, &CASELESS))
    }

    /// The shape of these cells followed by `cell`.
    #[inline]
    pub(crate) fn and(self, cell: Cell<'_>) -> Self {
        self.and_by(cell, &CLASSES)
    }

    #[inline]
    fn and_by(self, cell: Cell<'_>, classes: &[u8; 256]) -> Self {
        let mut digest = (self.0 ^ (cell.kind as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut last = u8::MAX;
        for class in cell.text.bytes().map(|byte| classes[usize::from(byte)]) {
            // No branch: where runs end is too irregular to predict.
            let grown = digest.rotate_left(7).wrapping_add(class.into());
            digest = core::hint::select_unpredictable(class == last, digest, grown);
            last = class;
        }
        Self(digest)
    }
}

/// The set of character classes in a text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Classes(u128);

impl Classes {
    pub(crate) fn of(text: &str) -> Self {
        Self(text.bytes().fold(0, |set, byte| set | 1 << CLASSES[usize::from(byte)]))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}
