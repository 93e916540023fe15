//! Points and rectangles. Rows count down and columns to the right, both from 0.

use core::ops::{Add, Mul, Neg, Range, Sub};

/// The place of a cell, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Point {
    pub(crate) const ORIGIN: Self = Self::new(0, 0);
    pub(crate) const UP: Self = Self::new(-1, 0);
    pub(crate) const DOWN: Self = Self::new(1, 0);
    pub(crate) const LEFT: Self = Self::new(0, -1);
    pub(crate) const RIGHT: Self = Self::new(0, 1);

    /// The steps to a cell's neighbours: first across its sides, then across its corners.
    pub(crate) const STEPS: [Self; 8] = [
        Self::UP,
        Self::DOWN,
        Self::LEFT,
        Self::RIGHT,
        Self::new(-1, -1),
        Self::new(1, 1),
        Self::new(-1, 1),
        Self::new(1, -1),
    ];

    pub(crate) const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// With each part -1, 0 or 1.
    pub(crate) fn signum(self) -> Self {
        Self::new(self.row.signum(), self.column.signum())
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.column, self.row)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.column + other.column)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.row * factor, self.column * factor)
    }
}

/// The cells from `first` to `last`, both included. It is empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub(crate) first: Point,
    pub(crate) last: Point,
}

impl Rect {
    pub(crate) fn sized(first: Point, shape: Point) -> Self {
        Self { first, last: first + shape - Point::new(1, 1) }
    }

    /// Its height and width.
    pub(crate) fn shape(self) -> Point {
        self.last - self.first + Point::new(1, 1)
    }

    pub(crate) fn rows(self) -> Range<i32> {
        self.first.row..self.last.row + 1
    }

    pub(crate) fn columns(self) -> Range<i32> {
        self.first.column..self.last.column + 1
    }

    /// With `by` more cells on every side.
    pub(crate) fn grown(self, by: i32) -> Self {
        Self { first: self.first - Point::new(by, by), last: self.last + Point::new(by, by) }
    }

    /// Twice its centre, which is whole even where the centre lies between cells.
    pub(crate) fn double_center(self) -> Point {
        self.first + self.last
    }
}

/// One of the eight ways to lay a rectangle: transposed or not, and then flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) transposes: bool,
    pub(crate) flips_rows: bool,
    pub(crate) flips_columns: bool,
}

impl Turn {
    pub(crate) const NONE: Self = Self::numbered(0);
    pub(crate) const LEFT_TO_RIGHT: Self = Self::numbered(1);
    pub(crate) const TOP_TO_BOTTOM: Self = Self::numbered(2);
    pub(crate) const HALF: Self = Self::numbered(3);
    pub(crate) const DIAGONAL: Self = Self::numbered(4);
    pub(crate) const CLOCKWISE: Self = Self::numbered(5);
    pub(crate) const ANTICLOCKWISE: Self = Self::numbered(6);
    pub(crate) const COUNTERDIAGONAL: Self = Self::numbered(7);

    /// The turns are numbered from 0 to 7.
    pub(crate) const fn numbered(number: u8) -> Self {
        Self {
            transposes: number & 4 != 0,
            flips_rows: number & 2 != 0,
            flips_columns: number & 1 != 0,
        }
    }
}
