//! Coloured cells, as a plane of bits for each colour that occurs.
//!
//! Most objects have one colour and most grids a few, so this is about as small as four planes of
//! binary digits would be, and whatever moves cells is written once, for a region.

use arrayvec::ArrayVec;

use super::{Point, Rect, Region, Scratch, Turn};

/// From 0, which is black, to 9.
pub(crate) type Color = u8;

pub(crate) const COLORS: usize = 10;

pub(crate) type Plane<'a> = (Color, Region<'a>);

/// An object or, if it fills a rectangle at the origin, a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture<'a> {
    region: Region<'a>,
    /// In order of colour. None is empty, and no two meet.
    planes: &'a [Plane<'a>],
}

impl<'a> Picture<'a> {
    pub(crate) fn plain(color: Color, region: Region<'a>, s: &Scratch<'a>) -> Self {
        Self { region, planes: s.slice(usize::from(!region.is_empty()), |_| (color, region)) }
    }

    /// From planes that do not meet, in order of colour.
    pub(crate) fn of_planes(planes: impl Iterator<Item = Plane<'a>>, s: &Scratch<'a>) -> Self {
        let planes: ArrayVec<_, COLORS> = planes.filter(|plane| !plane.1.is_empty()).collect();
        let planes = &*s.slice(planes.len(), |at| planes[at]);
        Self { region: Region::merge(planes.iter().map(|plane| plane.1), s), planes }
    }

    /// Paints each plane over those before it.
    pub(crate) fn layered(layers: &[Plane<'a>], s: &Scratch<'a>) -> Self {
        let (mut planes, mut covered) = ([Region::EMPTY; COLORS], Region::EMPTY);
        for run in layers.chunk_by(|a, b| a.0 == b.0).rev().take_while(|_| !s.is_spent()) {
            let region = Region::merge(run.iter().map(|plane| plane.1), s);
            let plane = &mut planes[usize::from(run[0].0)];
            *plane = plane.union(region.difference(covered, s), s);
            covered = covered.union(region, s);
        }
        let planes = (0..).zip(planes).filter(|plane| !plane.1.is_empty());
        Self { region: covered, planes: s.collect(planes) }
    }

    /// Each over those before it.
    pub(crate) fn merge(pictures: impl IntoIterator<Item = Self>, s: &Scratch<'a>) -> Self {
        Self::layered(s.collect(pictures.into_iter().flat_map(|it| it.planes).copied()), s)
    }

    /// The picture with a cell wherever `color` gives one in `rect`.
    pub(crate) fn tabulate(
        rect: Rect,
        s: &Scratch<'a>,
        mut color: impl FnMut(Point) -> Option<Color>,
    ) -> Self {
        let rows = rect.rows();
        let planes = s.slice(rows.len(), |at| {
            let mut planes = [0; COLORS];
            for column in rect.columns() {
                if let Some(color) = color(Point::new(rows.start + at as i32, column)) {
                    planes[usize::from(color)] |= super::moved(1, column + super::MARGIN);
                }
            }
            planes
        });
        s.charge(rows.len() * (rect.columns().len() + COLORS));
        let plane = |color: usize| {
            Region::build(rows.clone(), s, |row| planes[(row - rows.start) as usize][color])
        };
        Self::of_planes((0..).zip((0..COLORS).map(plane)), s)
    }

    pub(crate) fn region(self) -> Region<'a> {
        self.region
    }

    pub(crate) fn planes(self) -> &'a [Plane<'a>] {
        self.planes
    }

    pub(crate) fn plane(self, color: Color) -> Region<'a> {
        self.planes.iter().find(|plane| plane.0 == color).map_or(Region::EMPTY, |plane| plane.1)
    }

    pub(crate) fn color_at(self, point: Point) -> Option<Color> {
        self.planes.iter().find(|plane| plane.1.contains(point)).map(|plane| plane.0)
    }

    /// Its bounds, if it is a grid.
    pub(crate) fn frame(self) -> Option<Rect> {
        self.region.as_rect().filter(|rect| rect.first == Point::ORIGIN)
    }

    /// The lowest of the colours that have most cells.
    pub(crate) fn most_color(self) -> Option<Color> {
        if let [(color, _)] = self.planes {
            return Some(*color);
        }
        self.planes.iter().rev().max_by_key(|plane| plane.1.len()).map(|plane| plane.0)
    }

    /// Black if that reaches its first or last row or column, and otherwise its commonest colour.
    /// The commonest alone would take a large object for the ground that it lies on.
    pub(crate) fn background(self) -> Option<Color> {
        let reaches = |(black, all): (Rect, Rect)| {
            let (near, far) = (black.first - all.first, all.last - black.last);
            [near.row, near.column, far.row, far.column].contains(&0)
        };
        let is_black = self.plane(0).bounds().zip(self.region.bounds()).is_some_and(reaches);
        if is_black { Some(0) } else { self.most_color() }
    }

    pub(crate) fn without(self, color: Color, s: &Scratch<'a>) -> Self {
        Self::of_planes(self.planes.iter().copied().filter(|plane| plane.0 != color), s)
    }

    /// Moves the cells of each colour by `change`, under which cells that differ stay apart.
    pub(crate) fn map(
        self,
        s: &Scratch<'a>,
        mut change: impl FnMut(Region<'a>) -> Region<'a>,
    ) -> Self {
        Self::of_planes(self.planes.iter().map(|&(color, region)| (color, change(region))), s)
    }

    pub(crate) fn within(self, region: Region<'a>, s: &Scratch<'a>) -> Self {
        self.map(s, |plane| plane.intersection(region, s))
    }

    pub(crate) fn shift(self, by: Point, s: &Scratch<'a>) -> Self {
        self.map(s, |plane| plane.shift(by, s))
    }

    /// Turned, with the first corner of its bounds where it was.
    pub(crate) fn turn(self, turn: Turn, s: &Scratch<'a>) -> Self {
        self.region.bounds().map_or(self, |bounds| self.turn_in(turn, bounds, s))
    }

    /// As [`Region::turn`].
    pub(crate) fn turn_in(self, turn: Turn, frame: Rect, s: &Scratch<'a>) -> Self {
        self.map(s, |plane| plane.turn(turn, frame, s))
    }

    /// With `object` painted over it. It gains no cells.
    pub(crate) fn paint(self, object: Self, s: &Scratch<'a>) -> Self {
        let plane = |color| {
            let kept = self.plane(color).difference(object.region, s);
            kept.union(object.plane(color).intersection(self.region, s), s)
        };
        let planes = (0..COLORS as Color).map(|color| (color, plane(color)));
        Self { region: self.region, planes: s.collect(planes.filter(|it| !it.1.is_empty())) }
    }
}
