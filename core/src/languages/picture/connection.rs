//! Which cells hang together.

use super::{Bits, Picture, Point, Region, Scratch};

/// Which cells count as next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Sides,
    SidesAndCorners,
}

impl Touch {
    pub(crate) fn steps(self) -> &'static [Point] {
        &Point::STEPS[..if self == Self::Sides { 4 } else { 8 }]
    }
}

/// The unbroken runs of `within` that hold one of `seeds`, which are among its cells.
fn runs(seeds: Bits, within: Bits) -> Bits {
    // A carry runs to the right end of a run. Leftwards, the stride doubles.
    let mut filled = (within.wrapping_add(seeds) ^ within) & within | seeds;
    let (mut open, mut stride) = (within, 1);
    while stride < Bits::BITS && open & filled >> stride != 0 {
        filled |= open & filled >> stride;
        open &= open >> stride;
        stride *= 2;
    }
    filled
}

impl<'a> Region<'a> {
    /// Its cells that a path within it joins to one of `seeds`.
    pub(crate) fn flood(self, seeds: Self, touch: Touch, s: &Scratch<'a>) -> Self {
        let (top, within) = (self.rows().start, self.bits());
        let filled = s.slice(within.len(), |at| seeds.row(top + at as i32) & within[at]);
        let mut sweep = |at: usize, above: Bits| {
            let reach = if touch == Touch::Sides { above } else { above | above << 1 | above >> 1 };
            let seeds = filled[at] | reach & within[at];
            let row = if seeds == 0 { 0 } else { runs(seeds, within[at]) };
            (row, core::mem::replace(&mut filled[at], row) != row)
        };
        loop {
            s.charge(4 * within.len());
            (0..within.len()).fold(0, |above, at| sweep(at, above).0);
            let upwards = |(below, grew), at| {
                let (row, is_new) = sweep(at, below);
                (row, grew | is_new)
            };
            if !(0..within.len()).rev().fold((0, false), upwards).1 {
                return Self::trimmed(top, filled);
            }
        }
    }

    /// Its connected parts, by their first cells in reading order.
    pub(crate) fn parts(mut self, touch: Touch, s: &Scratch<'a>) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let part = self.flood(Self::cell(self.points().next()?, s), touch, s);
            self = self.difference(part, s);
            Some(part)
        })
    }

    /// The cells that it shuts off from the outside.
    pub(crate) fn holes(self, s: &Scratch<'a>) -> Self {
        let Some(bounds) = self.bounds().filter(|_| self.bits().len() > 2) else {
            return Self::EMPTY;
        };
        let open = Self::rect(bounds, s).difference(self, s);
        let rim = open.difference(Self::rect(bounds.grown(-1), s), s);
        open.difference(open.flood(rim, Touch::Sides, s), s)
    }
}

impl<'a> Picture<'a> {
    /// Its connected parts of one colour each, by their first cells in reading order.
    pub(crate) fn plain_parts(self, touch: Touch, s: &Scratch<'a>) -> impl Iterator<Item = Self> {
        let mut rest = self.region();
        core::iter::from_fn(move || {
            let first = rest.points().next()?;
            let color = self.color_at(first)?;
            let part = self.plane(color).flood(Region::cell(first, s), touch, s);
            rest = rest.difference(part, s);
            Some(Self::plain(color, part, s))
        })
    }

    /// Its connected parts, of any colours.
    pub(crate) fn parts(self, touch: Touch, s: &Scratch<'a>) -> impl Iterator<Item = Self> {
        self.region().parts(touch, s).map(move |part| self.within(part, s))
    }
}
