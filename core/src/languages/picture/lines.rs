//! Straight lines through a region, and rectangles within it.

use super::{Bits, Point, Rect, Region, Scratch, moved};

impl<'a> Region<'a> {
    /// The cells of `through` that repeating `step` reaches from a cell of this region, without
    /// leaving `through`.
    pub(crate) fn trail(self, step: Point, through: Self, s: &Scratch<'a>) -> Self {
        if step.row == 0 {
            s.charge(4 * self.bits().len());
            let along = |row| slide(self.row(row), step.column, through.row(row));
            return Self::build(self.rows(), s, along);
        }
        let (top, open) = (through.rows().start, through.bits());
        let trail = s.slice(open.len(), |_| 0);
        for turn in 0..open.len() {
            let at = if step.row > 0 { turn } else { open.len() - 1 - turn };
            let from = at as i32 - step.row;
            let behind = trail.get(from as usize).unwrap_or(&0) | self.row(top + from);
            trail[at] = moved(behind, step.column) & open[at];
        }
        Self::trimmed(top, trail)
    }

    /// How often it can take `step` and stay within `room`.
    pub(crate) fn leeway(self, step: Point, room: Self, s: &Scratch<'a>) -> i32 {
        let fits = |&times: &i32| {
            s.charge(self.bits().len());
            let by = step * times;
            let is_free = |row| self.row(row) & !moved(room.row(row + by.row), -by.column) == 0;
            self.rows().all(is_free)
        };
        let most = if self.is_empty() || step == Point::ORIGIN { 0 } else { Bits::BITS as i32 };
        (1..=most).take_while(fits).count() as i32
    }

    /// The offsets by which `shape` can be moved to lie within it.
    pub(crate) fn places(self, shape: Self, s: &Scratch<'a>) -> impl Iterator<Item = Point> {
        let first = shape.points().next().unwrap_or_default();
        let starts = Self::build(self.rows(), s, |row| {
            let mut steps = shape.points().map(|point| point - first);
            let narrow = |bits: Bits, step: Point| {
                s.charge(1);
                Some(bits & moved(self.row(row + step.row), -step.column)).filter(|&it| it != 0)
            };
            steps.try_fold(Bits::MAX, narrow).filter(|_| !shape.is_empty()).unwrap_or(0)
        });
        starts.points().map(move |start| start - first)
    }

    /// The first of the largest rectangles within it that have no side shorter than `least`.
    pub(crate) fn largest_rect(self, least: i32, s: &Scratch<'a>) -> Option<Rect> {
        let (mut best, mut area) = (None, 0);
        for top in self.rows() {
            let mut common = Bits::MAX;
            for bottom in top..self.rows().end {
                common &= self.row(bottom);
                let (mut starts, mut width) = (common, 1);
                while starts & starts >> 1 != 0 {
                    (starts, width) = (starts & starts >> 1, width + 1);
                }
                s.charge(width as usize);
                let Some(left) = super::columns(starts).next() else { break };
                let height = bottom - top + 1;
                if height.min(width) >= least && height * width > area {
                    let rect = Rect::sized(Point::new(top, left), Point::new(height, width));
                    (best, area) = (Some(rect), height * width);
                }
            }
        }
        best
    }
}

/// [`Region::trail`] within one row. The stride doubles.
fn slide(seeds: Bits, mut stride: i32, mut open: Bits) -> Bits {
    let mut reached = moved(seeds, stride) & open;
    while moved(reached, stride) & open & !reached != 0 {
        reached |= moved(reached, stride) & open;
        open &= moved(open, stride);
        stride *= 2;
    }
    reached
}
