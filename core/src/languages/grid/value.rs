//! The values of `grid`, and the Rust types by which primitives take and give them.

use core::ops::Deref;

use arrayvec::ArrayVec;

use crate::languages::picture::{COLORS, Color, MAX_SIDE, Picture, Point, Rect, Region, Scratch};

/// No integer, and no part of a vector, is further from 0. So a product of two fits in 32 bits.
pub(super) const MAX_INTEGER: i32 = 16_000;

/// The longest list: one item for each cell of the largest grid.
pub(super) const MAX_ITEMS: usize = (MAX_SIDE * MAX_SIDE) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Boolean(bool),
    Integer(i32),
    Vector(Point),
    Cells(Region<'a>),
    Picture(Picture<'a>),
    List(List<'a>),
}

pub(super) type List<'a> = &'a [Value<'a>];

impl Value<'_> {
    pub(super) fn is_within_limits(self) -> bool {
        match self {
            Self::Integer(integer) => integer.unsigned_abs() <= MAX_INTEGER as u32,
            Self::Vector(it) => it.row.abs().max(it.column.abs()) <= MAX_INTEGER,
            Self::List(items) => items.len() <= MAX_ITEMS,
            _ => true,
        }
    }
}

/// What a primitive asks of an argument, or promises of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Boolean,
    Integer,
    Color,
    Vector,
    /// An integer or a vector.
    Number,
    /// A vector or a list of them.
    Directions,
    Cells,
    Object,
    Grid,
    /// Cells, an object or a grid.
    Patch,
    List,
    /// An expression in `it`, for each item of the list beside it.
    Function,
    Any,
}

impl Type {
    /// The variants of [`Value`] that a result of this type can be, as bits.
    fn variants(self) -> u8 {
        let [boolean, integer, vector, cells, picture, list] = [1, 2, 4, 8, 16, 32];
        match self {
            Self::Boolean => boolean,
            Self::Integer | Self::Color => integer,
            Self::Vector => vector,
            Self::Number => integer | vector,
            Self::Directions => vector | list,
            Self::Cells => cells,
            Self::Object | Self::Grid => picture,
            Self::Patch => cells | picture,
            Self::List => list,
            Self::Function | Self::Any => u8::MAX,
        }
    }

    /// Whether an argument of this type can be a result of that one.
    pub(super) fn admits(self, given: Self) -> bool {
        let wanted = if self == Self::Cells { Self::Patch } else { self };
        wanted.variants() & given.variants() != 0
    }
}

/// A Rust type that a primitive can take.
pub(super) trait Parameter<'a>: Sized {
    const TYPE: Type;

    fn of(value: Value<'a>) -> Option<Self>;
}

/// Implements [`Parameter`] by one `match`.
macro_rules! parameter {
    ($rust:ty: $kind:ident, $($pattern:pat => $taken:expr),+) => {
        impl<'a> Parameter<'a> for $rust {
            const TYPE: Type = Type::$kind;

            #[inline]
            fn of(value: Value<'a>) -> Option<Self> {
                match Some(value) {
                    $(Some($pattern) => $taken,)+
                    _ => None,
                }
            }
        }
    };
}

parameter!(Value<'a>: Any, it => Some(it));
parameter!(bool: Boolean, Value::Boolean(it) => Some(it));
parameter!(i32: Integer, Value::Integer(it) => Some(it));
parameter!(Color: Color,
    Value::Integer(it) => Color::try_from(it).ok().filter(|&it| usize::from(it) < COLORS));
parameter!(Point: Vector, Value::Vector(it) => Some(it));
parameter!(Number: Number,
    Value::Integer(it) => Some(Number::Integer(it)),
    Value::Vector(it) => Some(Number::Vector(it)));
parameter!(Directions: Directions,
    Value::Vector(it) => Some([it].into_iter().collect()),
    Value::List(it) => it.get(MAX_DIRECTIONS).is_none().then(|| directions(it))?);
parameter!(Region<'a>: Cells, it => Patch::of(it).map(Patch::region));
parameter!(Picture<'a>: Object, Value::Picture(it) => Some(it));
parameter!(Grid<'a>: Grid, Value::Picture(it) => Grid::new(it));
parameter!(Patch<'a>: Patch,
    Value::Cells(it) => Some(Patch::Cells(it)),
    Value::Picture(it) => Some(Patch::Object(it)));
parameter!(List<'a>: List, Value::List(it) => Some(it));
parameter!(Function<'a>: Function, Value::List(it) => Some(Function(it)));

/// Implements `From` for each Rust type that a primitive can give.
macro_rules! results {
    ($($name:ident: $rust:ty => $value:expr),+ $(,)?) => {$(
        impl<'a> From<$rust> for Value<'a> {
            #[inline]
            fn from($name: $rust) -> Self {
                $value
            }
        }
    )+};
}

results! {
    it: bool => Self::Boolean(it),
    it: i32 => Self::Integer(it),
    it: Color => Self::Integer(it.into()),
    it: Point => Self::Vector(it),
    it: Number => match it { Number::Integer(it) => it.into(), Number::Vector(it) => it.into() },
    it: Region<'a> => Self::Cells(it),
    it: Picture<'a> => Self::Picture(it),
    it: Grid<'a> => Self::Picture(it.picture),
    it: Patch<'a> => match it { Patch::Cells(it) => it.into(), Patch::Object(it) => it.into() },
    it: List<'a> => Self::List(it),
}

pub(super) const MAX_DIRECTIONS: usize = 16;

pub(super) type Directions = ArrayVec<Point, MAX_DIRECTIONS>;

fn directions(items: List<'_>) -> Option<Directions> {
    items.iter().map(|&it| Point::of(it)).collect()
}

/// What a function gives for each item of the list beside it.
#[derive(Clone, Copy)]
pub(super) struct Function<'a>(pub(super) List<'a>);

#[derive(Clone, Copy)]
pub(super) enum Number {
    Integer(i32),
    Vector(Point),
}

impl Number {
    /// An integer stands for a vector with two equal parts.
    pub(super) fn vector(self) -> Point {
        match self {
            Self::Integer(it) => Point::new(it, it),
            Self::Vector(it) => it,
        }
    }

    /// Part by part. The result is a vector if either is.
    pub(super) fn zip(self, other: Self, join: fn(i32, i32) -> Option<i32>) -> Option<Self> {
        if let (Self::Integer(a), Self::Integer(b)) = (self, other) {
            return join(a, b).map(Self::Integer);
        }
        let (a, b) = (self.vector(), other.vector());
        Some(Self::Vector(Point::new(join(a.row, b.row)?, join(a.column, b.column)?)))
    }
}

/// A picture that fills a rectangle at the origin.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) picture: Picture<'a>,
    pub(super) frame: Rect,
}

impl<'a> Grid<'a> {
    pub(super) fn new(picture: Picture<'a>) -> Option<Self> {
        Some(Self { picture, frame: Self::frame_of(picture.frame()?.shape())? })
    }

    /// The frame of a grid of this shape, if there can be one.
    pub(super) fn frame_of(shape: Point) -> Option<Rect> {
        let fits = [shape.row, shape.column].iter().all(|side| (1..=MAX_SIDE).contains(side));
        fits.then(|| Rect::sized(Point::ORIGIN, shape))
    }

    pub(super) fn tabulate(
        shape: Point,
        s: &Scratch<'a>,
        color: impl FnMut(Point) -> Option<Color>,
    ) -> Option<Self> {
        let grid = Self::new(Picture::tabulate(Self::frame_of(shape)?, s, color))?;
        (grid.shape() == shape).then_some(grid)
    }

    pub(super) fn shape(self) -> Point {
        self.frame.shape()
    }

    pub(super) fn painted(self, object: Picture<'a>, s: &Scratch<'a>) -> Self {
        Self { picture: self.paint(object, s), ..self }
    }

    /// The part of this shape that begins at `start`, if it lies within the grid.
    pub(super) fn part(self, start: Point, shape: Point, s: &Scratch<'a>) -> Option<Self> {
        let part = self.map(s, |it| it.clip(Rect::sized(start, shape), s).shift(-start, s));
        Self::new(part).filter(|part| part.shape() == shape)
    }

    /// The cells that have the colour of its background.
    pub(super) fn ground(self) -> Region<'a> {
        self.background().map_or(Region::EMPTY, |color| self.plane(color))
    }
}

impl<'a> Deref for Grid<'a> {
    type Target = Picture<'a>;

    fn deref(&self) -> &Picture<'a> {
        &self.picture
    }
}

/// Cells, with or without colours.
#[derive(Clone, Copy)]
pub(super) enum Patch<'a> {
    Cells(Region<'a>),
    Object(Picture<'a>),
}

impl<'a> Patch<'a> {
    pub(super) fn region(self) -> Region<'a> {
        match self {
            Self::Cells(region) => region,
            Self::Object(object) => object.region(),
        }
    }

    /// Changes the cells of each colour on their own. Where they meet, the higher colour shows.
    pub(super) fn map(
        self,
        s: &Scratch<'a>,
        mut change: impl FnMut(Region<'a>) -> Region<'a>,
    ) -> Self {
        Self::Object(match self {
            Self::Cells(region) => return Self::Cells(change(region)),
            Self::Object(object) => match *object.planes() {
                [(color, region)] => Picture::plain(color, change(region), s),
                ref planes => {
                    let changed = |at: usize| (planes[at].0, change(planes[at].1));
                    Picture::layered(s.slice(planes.len(), changed), s)
                }
            },
        })
    }

    /// Each over those before it. There are colours only if all have them.
    pub(super) fn merge(patches: &[Self], s: &Scratch<'a>) -> Self {
        let objects = patches.iter().map_while(|&patch| Picture::of(patch.into()));
        if objects.clone().count() == patches.len() {
            return Self::Object(Picture::merge(objects, s));
        }
        Self::Cells(Region::merge(patches.iter().map(|patch| patch.region()), s))
    }
}

/// The items of a list, if all are of one type.
pub(super) fn each<'a, T: Parameter<'a>>(items: List<'a>, s: &Scratch<'a>) -> Option<&'a mut [T]> {
    let taken = s.collect(items.iter().map_while(|&item| T::of(item)));
    (taken.len() == items.len()).then_some(taken)
}

pub(super) fn list<'a>(
    items: impl IntoIterator<Item: Into<Value<'a>>>,
    s: &Scratch<'a>,
) -> List<'a> {
    s.collect(items.into_iter().map(Into::into))
}
