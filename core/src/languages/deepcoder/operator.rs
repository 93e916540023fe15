//! The operators: their names, types and meaning.

use super::value::Type;

/// A function of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Map {
    Inc,
    Dec,
    Negate,
    Square,
    Times2,
    Times3,
    Times4,
    Div2,
    Div3,
    Div4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Positive,
    Negative,
    Even,
    Odd,
}

/// A function of two items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Join {
    Add,
    Sub,
    Mul,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Map(Map),
    Scan(Join),
    Filter(Test),
    Reverse,
    Sort,
    Zip(Join),
    Take,
    Drop,
    Head,
    Last,
    Minimum,
    Maximum,
    Sum,
    Count(Test),
    Access,
}

impl Map {
    pub(super) const ALL: [Self; 10] = {
        use Map::*;
        [Inc, Dec, Negate, Square, Times2, Times3, Times4, Div2, Div3, Div4]
    };
    const NAMES: [&str; 10] =
        ["inc", "dec", "negate", "square", "times2", "times3", "times4", "div2", "div3", "div4"];

    #[inline(always)]
    pub(super) fn of(self, item: i32) -> i64 {
        let item = i64::from(item);
        match self {
            Self::Inc => item + 1,
            Self::Dec => item - 1,
            Self::Negate => -item,
            Self::Square => item * item,
            Self::Times2 => item * 2,
            Self::Times3 => item * 3,
            Self::Times4 => item * 4,
            Self::Div2 => item.div_euclid(2),
            Self::Div3 => item.div_euclid(3),
            Self::Div4 => item.div_euclid(4),
        }
    }
}

impl Test {
    const ALL: [Self; 4] = [Self::Positive, Self::Negative, Self::Even, Self::Odd];
    const NAMES: [&str; 4] = ["positive", "negative", "even", "odd"];

    #[inline(always)]
    pub(super) fn holds(self, item: i32) -> bool {
        match self {
            Self::Positive => item > 0,
            Self::Negative => item < 0,
            Self::Even => item % 2 == 0,
            Self::Odd => item % 2 != 0,
        }
    }
}

impl Join {
    pub(super) const ALL: [Self; 5] = [Self::Add, Self::Sub, Self::Mul, Self::Min, Self::Max];
    const NAMES: [&str; 5] = ["add", "sub", "mul", "min", "max"];

    #[inline(always)]
    pub(super) fn of(self, left: i32, right: i32) -> i64 {
        let (left, right) = (i64::from(left), i64::from(right));
        match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::Mul => left * right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Operator {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Operator::*;
        let maps = self::Map::ALL.map(Map).into_iter();
        (maps.chain(Join::ALL.map(Scan)).chain([Reverse, Sort]).chain(Test::ALL.map(Filter)))
            .chain(Join::ALL.map(Zip))
            .chain([Take, Drop, Head, Last, Minimum, Maximum, Sum, Access])
            .chain(Test::ALL.map(Count))
    }

    /// The symbols that come before its arguments.
    pub(super) fn words(self) -> impl Iterator<Item = &'static str> {
        let (name, function) = match self {
            Self::Map(map) => ("map", Some(Map::NAMES[map as usize])),
            Self::Scan(join) => ("scanl1", Some(Join::NAMES[join as usize])),
            Self::Zip(join) => ("zipwith", Some(Join::NAMES[join as usize])),
            Self::Filter(test) => ("filter", Some(Test::NAMES[test as usize])),
            Self::Count(test) => ("count", Some(Test::NAMES[test as usize])),
            Self::Reverse => ("reverse", None),
            Self::Sort => ("sort", None),
            Self::Take => ("take", None),
            Self::Drop => ("drop", None),
            Self::Head => ("head", None),
            Self::Last => ("last", None),
            Self::Minimum => ("minimum", None),
            Self::Maximum => ("maximum", None),
            Self::Sum => ("sum", None),
            Self::Access => ("access", None),
        };
        [name].into_iter().chain(function)
    }

    pub(super) fn arguments(self) -> &'static [Type] {
        match self {
            Self::Zip(_) => &[Type::List, Type::List],
            Self::Take | Self::Drop | Self::Access => &[Type::Number, Type::List],
            _ => &[Type::List],
        }
    }

    #[inline]
    pub(super) fn result(self) -> Type {
        use Operator::*;
        match self {
            Map(_) | Scan(_) | Filter(_) | Reverse | Sort | Zip(_) | Take | Drop => Type::List,
            Head | Last | Minimum | Maximum | Sum | Count(_) | Access => Type::Number,
        }
    }

    /// Writes its value to `result` and gives the number of items, or `None` where it does not
    /// apply. A lone argument is passed twice. `result` has room for `list`, and for one item.
    #[inline(always)]
    pub(super) fn apply(
        self,
        [first, list]: [&[i32]; 2],
        bound: i32,
        result: &mut [i32],
    ) -> Option<usize> {
        let mut result = Bounded { items: result, bound: bound.into() };
        let items = list.iter().copied();
        match self {
            Self::Map(map) => result.fill(items.map(|item| map.of(item))),
            Self::Scan(join) => result.fill(items.scan(None, |last: &mut Option<i64>, item| {
                // A total that does not fit ends the filling before it is used again.
                *last = Some(last.map_or(item.into(), |last| join.of(last as i32, item)));
                *last
            })),
            Self::Filter(test) => result.fill(items.filter(|&item| test.holds(item))),
            Self::Reverse => result.fill(items.rev()),
            Self::Sort => result.fill(items).inspect(|&len| result.items[..len].sort_unstable()),
            Self::Zip(join) => result.fill(first.iter().zip(items).map(|(&a, b)| join.of(a, b))),
            Self::Take => result.fill(items.take(cut(first[0], list.len()))),
            Self::Drop => result.fill(items.skip(cut(first[0], list.len()))),
            Self::Head => result.fill([*list.first()?]),
            Self::Last => result.fill([*list.last()?]),
            Self::Minimum => result.fill([items.min()?]),
            Self::Maximum => result.fill([items.max()?]),
            Self::Sum => result.fill([items.map(i64::from).sum::<i64>()]),
            Self::Count(test) => result.fill([items.filter(|&n| test.holds(n)).count() as i64]),
            Self::Access => result.fill([*list.get(usize::try_from(first[0]).ok()?)?]),
        }
    }
}

/// Where `take` and `drop` cut a list. A negative count is from its end.
#[inline]
pub(super) fn cut(count: i32, len: usize) -> usize {
    let distance = count.unsigned_abs() as usize;
    if count < 0 { len.saturating_sub(distance) } else { distance.min(len) }
}

struct Bounded<'a> {
    items: &'a mut [i32],
    bound: i64,
}

impl Bounded<'_> {
    #[inline(always)]
    fn fill(&mut self, items: impl IntoIterator<Item: Into<i64>>) -> Option<usize> {
        let mut len = 0;
        for item in items.into_iter().map(Into::into) {
            if item.abs() > self.bound {
                return None;
            }
            self.items[len] = item as i32;
            len += 1;
        }
        Some(len)
    }
}
