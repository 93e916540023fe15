//! Grids, objects and sets of cells, as the languages `grid` and `arga` share them.
//!
//! A value borrows its rows of bits from the scratch arena of one call, so it is small and `Copy`.
//! What a search keeps for longer, it packs into bytes and interns.

mod connection;
mod geometry;
mod habits;
mod json;
mod lines;
mod packing;
mod planes;
mod region;
mod scratch;

pub(super) use connection::Touch;
pub(super) use geometry::{Point, Rect, Turn};
pub(super) use habits::Habits;
pub(super) use planes::{COLORS, Color, Picture, Plane};
pub(super) use region::{Bits, Region, columns, moved, span};
pub(super) use scratch::Scratch;

/// How far a cell can lie outside the largest grid and still come back.
pub(super) const MARGIN: i32 = 8;

/// The most rows, and the most columns, of a grid.
pub(super) const MAX_SIDE: i32 = Bits::BITS as i32 - 2 * MARGIN;

#[cfg(test)]
mod tests;
