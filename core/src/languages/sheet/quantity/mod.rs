//! Numbers, dates, times and durations: read from text, computed with, and written as text.
//!
//! To the rest of the language a quantity is one more operator from some texts to a text.

mod ambiguity;
mod conventions;
mod date;
mod describe;
mod exact;
mod find;
mod number;
pub(super) mod serials;
mod syntax;
mod typing;
mod value;

use alloc::string::String;

use arrayvec::ArrayString;
use rust_decimal::Decimal;

use crate::grammar::Cell;
use date::{Case, Pattern, Period};
use exact::Exact;
use number::{Fill, Notation, NumberFormat, Parts, System};
use value::{Date, Inputs, Key, Keys, Number};

pub(super) use ambiguity::AmbiguousReader;
pub use conventions::{Conventions, DateOrder, Epoch};
pub(super) use date::{ZoneLabel, contains_time, find_zone_label};
pub(super) use exact::TypedValue;
pub(super) use find::{Finder, Fit, Source};
pub(super) use number::Arithmetic;
pub(super) use typing::{Typing, parse_entry};

/// The most texts that one quantity reads.
pub(super) const MAX_INPUTS: usize = 4;

/// A short text inside a format.
type Literal = ArrayString<20>;

/// Declares an enum whose variants have names in a term.
macro_rules! named {
    ($(#[$doc:meta])* enum $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$note])* $variant,)* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|one| one.name() == name)
            }
        }
    };
}
use named;

/// Which of the numbers or moments in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    /// There must be no other.
    Only,
    /// After skipping this many.
    FromStart(u8),
    FromEnd(u8),
}

impl Which {
    const FIRST: Self = Self::FromStart(0);
    const LAST: Self = Self::FromEnd(0);

    fn of<T>(self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        match self {
            Which::Only => items.next().filter(|_| items.next().is_none()),
            Which::FromStart(skipped) => items.nth(skipped.into()),
            Which::LAST => items.last(),
            Which::FromEnd(skipped) => {
                let index = items.clone().count().checked_sub(usize::from(skipped) + 1)?;
                items.nth(index)
            }
        }
    }
}

/// A computed number or date, with the format that shows it. It holds all its settings.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Quantity {
    /// The key by which the operators name each input.
    keys: Keys,
    shown: Shown,
    range: Option<Range>,
}

/// A value and its format.
#[derive(Clone, Debug, PartialEq)]
enum Shown {
    Number(Number, NumberFormat),
    Parts(Number, Parts),
    /// With its least width.
    System(Number, System, u8, Case),
    Date(Date, Pattern),
    Exact(Exact),
}

/// Makes a value the low end of a range, whose high end has the same format.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Range {
    separator: Literal,
    /// In seconds, for a moment.
    width: Decimal,
}

impl Quantity {
    /// The quantity that gives its one input's value, whatever that cell displays.
    pub(super) fn create_exact_cell(epoch: Epoch) -> Self {
        Self { keys: Keys::from_iter([0]), shown: Shown::Exact(Exact::Cell(0, epoch)), range: None }
    }

    /// Whether it gives a value with no format, which a typed cell takes as it is.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.shown, Shown::Exact(_))
    }

    /// That value on one row.
    pub(super) fn evaluate_exact(&self, inputs: &[Cell], position: u64) -> Option<TypedValue> {
        let Shown::Exact(exact) = &self.shown else { return None };
        exact.evaluate(&Given { keys: &self.keys, cells: inputs, position })
    }

    /// Whether it only writes the number in its input again.
    pub(super) fn restates_number(&self) -> bool {
        matches!(self.shown, Shown::Number(Number::Read(..), _))
    }

    /// Appends the text for one row, without allocating. `None` where it does not apply.
    pub(super) fn write(&self, inputs: &[Cell], position: u64, out: &mut String) -> Option<()> {
        let start = out.len();
        let written = self.write_on(&Given { keys: &self.keys, cells: inputs, position }, out);
        if written.is_none() {
            out.truncate(start);
        }
        written
    }

    fn write_on(&self, row: &dyn Inputs, out: &mut String) -> Option<()> {
        match &self.shown {
            Shown::Number(number, format) => {
                let as_read = format.fill == Fill::AsRead;
                let width = as_read.then(|| number.padded_width(row)).flatten().unwrap_or(1);
                let write = |value, out: &mut _| format.write(value, width, out);
                self.write_ends(number.on(row)?, Decimal::plus, write, out)
            }
            Shown::Parts(number, parts) => {
                let write = |value, out: &mut _| parts.write(value, out);
                self.write_ends(number.on(row)?, Decimal::plus, write, out)
            }
            &Shown::System(ref number, system, width, case) => {
                let write = |value: Decimal, out: &mut String| {
                    let start = out.len();
                    system.write(
                        u64::try_from(value).ok().filter(|_| value.is_integer())?,
                        width.into(),
                        out,
                    )?;
                    match case {
                        Case::Upper => out[start..].make_ascii_uppercase(),
                        Case::Title => out[start..=start].make_ascii_uppercase(),
                        Case::Usual | Case::Lower => {}
                    }
                    Some(())
                };
                self.write_ends(number.on(row)?, Decimal::plus, write, out)
            }
            Shown::Date(date, pattern) => {
                let write = |moment, out: &mut _| pattern.write(&moment, out);
                self.write_ends(
                    date.on(row)?,
                    |low, by| low.shifted(by, Period::Second),
                    write,
                    out,
                )
            }
            Shown::Exact(exact) => exact.write(row, out),
        }
    }

    fn write_ends<T: Copy>(
        &self,
        low: T,
        add: impl Fn(T, Decimal) -> Option<T>,
        write: impl Fn(T, &mut String) -> Option<()>,
        out: &mut String,
    ) -> Option<()> {
        write(low, out)?;
        let Some(range) = &self.range else { return Some(()) };
        out.push_str(&range.separator);
        write(add(low, range.width)?, out)
    }
}

/// A row as a compiled program passes it.
struct Given<'a> {
    keys: &'a [Key],
    cells: &'a [Cell<'a>],
    position: u64,
}

impl Inputs for Given<'_> {
    fn cell(&self, key: Key) -> Cell<'_> {
        input(self.keys, self.cells, key).copied().unwrap_or(Cell::ERROR)
    }

    fn position(&self) -> u64 {
        self.position
    }
}

/// What stands for `key`, among things that are in the order of `keys`.
fn input<'a, T>(keys: &[Key], things: &'a [T], key: Key) -> Option<&'a T> {
    things.get(keys.iter().position(|&one| one == key)?)
}

/// The one number that a cell holds, for conditions and sorting.
pub(super) fn number_in(cell: Cell<'_>) -> Option<Decimal> {
    number::number_at(cell, Which::Only, Notation::Point)
}

#[cfg(test)]
mod tests;
