//! The sorts and operators of the language.

use core::ops::RangeInclusive;

use super::measure::Measure;
use super::reading::{Ground, Unit};
use crate::grammar::Cost;
use crate::languages::picture::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Program,
    Step,
    Unit,
    Ground,
    Filter,
    Apply,
    Test,
    Change,
    Object,
    Number,
    Shape,
    Color,
    Direction,
    Overlap,
    Angle,
    Axis,
    Mirror,
    Source,
    Point,
    Anchor,
}

/// A set of [`STEPS`](crate::languages::picture::Point::STEPS), a bit for each.
pub(super) type Steps = u8;

pub(super) const VERTICAL: Steps = 0x03;
pub(super) const HORIZONTAL: Steps = 0x0C;
pub(super) const SIDES: Steps = 0x0F;
pub(super) const CORNERS: Steps = 0xF0;
pub(super) const AROUND: Steps = 0xFF;

/// What paint does where another object is in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Overlap {
    Stops,
    Covers,
    PassesBehind,
}

/// A change that paints some cells in the colour of its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Brush {
    Body,
    Border,
    Rectangle,
    Interior,
    Outline,
    Holes,
    Gaps,
    Edge,
    Center,
    Mark,
    Shadow,
    Line,
    Link,
}

/// A change that takes the object from where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Motion {
    Step,
    By,
    UntilBlocked,
    ToEdge,
    Settle,
    Align,
    Onto,
    Rotate,
    Flip,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Do,
    Read,
    Unit(Unit),
    Ground(Ground),
    Rule {
        has_other: bool,
    },
    Filter,
    Apply,
    This,
    Other,

    And,
    Or,
    Not,
    Exists,
    Equals(Measure),
    LessThan,
    ColorEquals,
    ShapeEquals,
    DirectionEquals,
    HasColor,
    NextTo,
    NeighborOf,
    Touches,
    Inside,
    InLine,

    Integer(i32),
    Measure(Measure),
    Min,
    Max,
    Even,
    Odd,
    Center,

    ShapeOf,
    Square,
    Rectangle,
    Enclosed,
    Symmetric,

    Color(Color),
    ColorOf,
    MinorColorOf,
    ColorAround,
    ColorAhead,
    Background,
    Commonest,
    Rarest,

    Steps(Steps),
    Towards,
    AwayFrom,
    HeadingOf,

    Paint(Brush),
    Move(Motion),
    Extend,
    Copy,
    Insert,
    CompleteFrom,
    Noop,

    Overlap(Overlap),
    /// A [`Turn`](crate::languages::picture::Turn), by its number.
    Turn(u8),
    AxisOf,
    OwnEdge,
    Midline,
    PointOf,
    /// How many halves of the way from the object to a point.
    Halves(i32),
}

pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) op: Op,
    /// `None` for a word that stands without brackets.
    pub(super) arguments: Option<&'static [Sort]>,
    pub(super) cost: Cost,
}

impl Op {
    /// For an operator that takes any number of its one argument, the numbers in the grammar.
    pub(super) fn repeats(self) -> Option<RangeInclusive<usize>> {
        match self {
            Self::Do => Some(0..=crate::grammar::MAX_ARITY),
            Self::Apply => Some(1..=4),
            Self::Filter => Some(0..=1),
            Self::And | Self::Or => Some(2..=2),
            _ => None,
        }
    }
}

impl Sort {
    pub(super) const ALL: [Self; 20] = {
        use Sort::*;
        [
            Program, Step, Unit, Ground, Filter, Apply, Test, Change, Object, Number, Shape, Color,
            Direction, Overlap, Angle, Axis, Mirror, Source, Point, Anchor,
        ]
    };

    /// The integers that the grammar has in this sort. A program may have any that is not negative.
    pub(super) fn integers(self) -> Option<RangeInclusive<i32>> {
        match self {
            Self::Number => Some(0..=30),
            Self::Source => Some(0..=4),
            _ => None,
        }
    }

    pub(super) fn entries(self) -> &'static [Entry] {
        use super::words as w;
        match self {
            Self::Program => &w::STEPS[..1],
            Self::Step => w::STEPS,
            Self::Unit => w::UNITS,
            Self::Ground => w::GROUNDS,
            Self::Filter => w::FILTERS,
            Self::Apply => w::APPLIES,
            Self::Test => w::TESTS,
            Self::Change => w::CHANGES,
            Self::Object | Self::Source => w::OBJECTS,
            Self::Number => w::NUMBERS,
            Self::Shape => w::SHAPES,
            Self::Color => w::COLORS,
            Self::Direction => w::DIRECTIONS,
            Self::Overlap => w::OVERLAPS,
            Self::Angle => w::ANGLES,
            Self::Axis => w::AXES,
            Self::Mirror => w::MIRRORS,
            Self::Point => w::POINTS,
            Self::Anchor => w::ANCHORS,
        }
    }
}
