//! Sets of cells, as a word of bits for each row.

use core::ops::Range;

use super::{MARGIN, Point, Rect, Scratch, Turn};

/// The cells of one row. Bit [`MARGIN`] is column 0.
pub(crate) type Bits = u128;

/// The rows, and the columns, that a cell can have. One that moves further is lost.
const CANVAS: Range<i32> = -MARGIN..Bits::BITS as i32 - MARGIN;

/// The cells of a row, moved to the right.
#[inline]
pub(crate) fn moved(bits: Bits, by: i32) -> Bits {
    let distance = by.unsigned_abs();
    if by < 0 { bits.unbounded_shr(distance) } else { bits.unbounded_shl(distance) }
}

/// A row with a cell in each of these columns.
#[inline]
pub(crate) fn span(columns: Range<i32>) -> Bits {
    let from = |column: i32| Bits::MAX.unbounded_shl((column + MARGIN).max(0) as u32);
    from(columns.start) & !from(columns.end)
}

/// The columns of a row's cells, from the left.
pub(crate) fn columns(mut bits: Bits) -> impl Iterator<Item = i32> + Clone {
    core::iter::from_fn(move || {
        let column = (bits != 0).then(|| bits.trailing_zeros() as i32 - MARGIN);
        bits &= bits.wrapping_sub(1);
        column
    })
}

/// A set of cells. Its first and last rows are not empty, so equal sets are equal values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Region<'a> {
    top: i32,
    rows: &'a [Bits],
}

impl<'a> Region<'a> {
    pub(crate) const EMPTY: Self = Self { top: 0, rows: &[] };

    /// The cells of consecutive rows, of which the first is `top`.
    #[inline]
    pub(crate) fn trimmed(top: i32, rows: &'a [Bits]) -> Self {
        let Some(first) = rows.iter().position(|&bits| bits != 0) else { return Self::EMPTY };
        let last = rows.iter().rposition(|&bits| bits != 0).unwrap_or(first);
        Self { top: top + first as i32, rows: &rows[first..=last] }
    }

    #[inline]
    pub(crate) fn build(
        rows: Range<i32>,
        s: &Scratch<'a>,
        mut bits: impl FnMut(i32) -> Bits,
    ) -> Self {
        let rows = rows.start.max(CANVAS.start)..rows.end.min(CANVAS.end);
        Self::trimmed(rows.start, s.slice(rows.len(), |at| bits(rows.start + at as i32)))
    }

    pub(crate) fn rect(rect: Rect, s: &Scratch<'a>) -> Self {
        let bits = span(rect.columns());
        Self::build(rect.rows(), s, |_| bits)
    }

    pub(crate) fn cell(point: Point, s: &Scratch<'a>) -> Self {
        Self::rect(Rect { first: point, last: point }, s)
    }

    /// Those of the points that lie in `rows`.
    pub(crate) fn of_points(
        rows: Range<i32>,
        points: impl IntoIterator<Item = Point>,
        s: &Scratch<'a>,
    ) -> Self {
        let rows = rows.start.max(CANVAS.start)..rows.end.min(CANVAS.end);
        let bits = s.slice(rows.len(), |_| 0);
        for point in points.into_iter().filter(|point| rows.contains(&point.row)) {
            s.charge(1);
            bits[(point.row - rows.start) as usize] |= moved(1, point.column + MARGIN);
        }
        Self::trimmed(rows.start, bits)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn len(self) -> i32 {
        self.rows.iter().map(|bits| bits.count_ones() as i32).sum()
    }

    /// From its first row to its last.
    #[inline]
    pub(crate) fn rows(self) -> Range<i32> {
        self.top..self.top + self.rows.len() as i32
    }

    /// The cells of each of [`Self::rows`].
    pub(crate) fn bits(self) -> &'a [Bits] {
        self.rows
    }

    #[inline]
    pub(crate) fn row(self, row: i32) -> Bits {
        self.rows.get(row.wrapping_sub(self.top) as usize).copied().unwrap_or(0)
    }

    /// The columns in which it has a cell.
    pub(crate) fn shadow(self) -> Bits {
        self.rows.iter().fold(0, |shadow, bits| shadow | bits)
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        moved(self.row(point.row), -point.column - MARGIN) & 1 == 1
    }

    /// In reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> + Clone {
        let row = |(row, &bits)| columns(bits).map(move |column| Point::new(row, column));
        self.rows().zip(self.rows).flat_map(row)
    }

    pub(crate) fn bounds(self) -> Option<Rect> {
        let shadow = self.shadow();
        let right = shadow.checked_ilog2()? as i32 - MARGIN;
        let first = Point::new(self.top, shadow.trailing_zeros() as i32 - MARGIN);
        Some(Rect { first, last: Point::new(self.rows().end - 1, right) })
    }

    /// Its bounds, if it fills them.
    pub(crate) fn as_rect(self) -> Option<Rect> {
        let bounds = self.bounds()?;
        let full = span(bounds.columns());
        self.rows.iter().all(|&bits| bits == full).then_some(bounds)
    }

    fn shared_rows(self, other: Self) -> Range<i32> {
        self.top.max(other.top)..self.rows().end.min(other.rows().end)
    }

    /// Whether the two have a cell in common.
    pub(crate) fn meets(self, other: Self) -> bool {
        self.shared_rows(other).any(|row| self.row(row) & other.row(row) != 0)
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.rows().zip(self.rows).all(|(row, bits)| bits & !other.row(row) == 0)
    }

    pub(crate) fn intersection(self, other: Self, s: &Scratch<'a>) -> Self {
        Self::build(self.shared_rows(other), s, |row| self.row(row) & other.row(row))
    }

    pub(crate) fn difference(self, other: Self, s: &Scratch<'a>) -> Self {
        if !self.meets(other) {
            return self;
        }
        Self::build(self.rows(), s, |row| self.row(row) & !other.row(row))
    }

    pub(crate) fn union(self, other: Self, s: &Scratch<'a>) -> Self {
        Self::merge([self, other].into_iter(), s)
    }

    /// The cells of any of them.
    pub(crate) fn merge(regions: impl Iterator<Item = Self> + Clone, s: &Scratch<'a>) -> Self {
        let regions = regions.filter(|region| !region.is_empty());
        let Some(first) = regions.clone().next() else { return Self::EMPTY };
        let widen = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        let Some(rows) = regions.clone().skip(1).map(Self::rows).reduce(widen) else {
            return first;
        };
        let rows = widen(rows, first.rows());
        let merged = s.slice(rows.len(), |_| 0);
        for region in regions {
            s.charge(region.rows.len());
            let places = merged[(region.top - rows.start) as usize..].iter_mut();
            places.zip(region.rows).for_each(|(merged, bits)| *merged |= bits);
        }
        Self { top: rows.start, rows: merged }
    }

    pub(crate) fn clip(self, rect: Rect, s: &Scratch<'a>) -> Self {
        let (own, kept) = (self.rows(), span(rect.columns()));
        let rows = own.start.max(rect.first.row)..own.end.min(rect.last.row + 1);
        Self::build(rows, s, |row| self.row(row) & kept)
    }

    pub(crate) fn shift(self, by: Point, s: &Scratch<'a>) -> Self {
        let rows = self.rows().start + by.row..self.rows().end + by.row;
        Self::build(rows, s, |row| moved(self.row(row - by.row), by.column))
    }

    /// Its mirror image in the line between rows whose numbers add up to `sum`.
    pub(crate) fn flip_rows(self, sum: i32, s: &Scratch<'a>) -> Self {
        Self::build(sum + 1 - self.rows().end..sum + 1 - self.top, s, |row| self.row(sum - row))
    }

    /// Its mirror image in the line between columns whose numbers add up to `sum`.
    pub(crate) fn flip_columns(self, sum: i32, s: &Scratch<'a>) -> Self {
        let by = sum + 2 * MARGIN + 1 - Bits::BITS as i32;
        s.charge(self.rows.len());
        Self::build(self.rows(), s, |row| moved(self.row(row).reverse_bits(), by))
    }

    /// Where its cells are once `frame` is turned, and laid with its first corner where it was.
    pub(crate) fn turn(mut self, turn: Turn, frame: Rect, s: &Scratch<'a>) -> Self {
        // Flipping before transposing keeps the cells within `frame` until the last move.
        let flips = [turn.flips_rows, turn.flips_columns];
        if flips[usize::from(turn.transposes)] {
            self = self.flip_rows(frame.double_center().row, s);
        }
        if flips[usize::from(!turn.transposes)] {
            self = self.flip_columns(frame.double_center().column, s);
        }
        if !turn.transposes {
            return self;
        }
        let corner = frame.first;
        let points = self.points().map(|point| corner + (point - corner).transposed());
        Self::of_points(Rect::sized(corner, frame.shape().transposed()).rows(), points, s)
    }

    /// The cells that are one of these steps from a cell of it.
    pub(crate) fn stepped(self, steps: &[Point], s: &Scratch<'a>) -> Self {
        let reach = steps.iter().map(|step| step.row.abs()).max().unwrap_or(0);
        let rows = self.top - reach..self.rows().end + reach;
        s.charge(steps.len() * self.rows.len());
        Self::build(rows, s, |row| {
            steps.iter().fold(0, |bits, step| bits | moved(self.row(row - step.row), step.column))
        })
    }
}
