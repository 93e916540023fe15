//! Regions and pictures as few bytes, for interning: equal values give equal bytes.

use alloc::vec::Vec;

use super::{Bits, Picture, Region, Scratch};

const WORD: usize = size_of::<Bits>();

impl<'a> Region<'a> {
    /// Appends its first row, its height, and the bytes of each row that hold any column of it.
    pub(crate) fn pack(self, bytes: &mut Vec<u8>) {
        let (shadow, rows) = (self.shadow(), self.bits());
        let skipped = shadow.trailing_zeros() as usize / 8 % WORD;
        let width = (WORD - shadow.leading_zeros() as usize / 8 - skipped).max(1);
        bytes.extend([
            self.rows().start as u8,
            rows.len() as u8,
            (skipped << 4 | (width - 1)) as u8,
        ]);
        for bits in rows {
            // Writing a whole word and taking some back is faster than a copy of varying length.
            bytes.extend_from_slice(&(bits >> (8 * skipped)).to_le_bytes());
            bytes.truncate(bytes.len() - (WORD - width));
        }
    }

    /// Takes what [`Self::pack`] wrote off the front of `bytes`.
    pub(crate) fn unpack(bytes: &mut &[u8], s: &Scratch<'a>) -> Self {
        let (top, height) = (bytes[0] as i8, usize::from(bytes[1]));
        let (skipped, width) = (usize::from(bytes[2] >> 4), usize::from(bytes[2] & 15) + 1);
        let (rows, rest) = bytes[3..].split_at(height * width);
        *bytes = rest;
        let row = |at: usize| {
            let bytes = rows[at * width..][..width].iter().rev();
            bytes.fold(0, |bits: Bits, &byte| bits << 8 | Bits::from(byte)) << (8 * skipped)
        };
        Self::trimmed(top.into(), s.slice(height, row))
    }
}

impl<'a> Picture<'a> {
    pub(crate) fn pack(self, bytes: &mut Vec<u8>) {
        bytes.push(self.planes().len() as u8);
        for &(color, region) in self.planes() {
            bytes.push(color);
            region.pack(bytes);
        }
    }

    /// Takes what [`Self::pack`] wrote off the front of `bytes`.
    pub(crate) fn unpack(bytes: &mut &[u8], s: &Scratch<'a>) -> Self {
        let count = bytes.split_off_first().copied().unwrap_or(0);
        let plane = |_| Some((*bytes.split_off_first()?, Region::unpack(bytes, s)));
        Self::of_planes((0..count).filter_map(plane), s)
    }
}
