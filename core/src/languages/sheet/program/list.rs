//! Lists of any length: split a text, work on the items, and make a text again.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use bumpalo::collections::Vec as ScratchVec;

use super::super::quantity::number_in;
use super::super::text::{Class, Depth, Pattern, append, check_length, is_mark, trim, vocabulary};
use super::{Context, Test, Text};
use crate::grammar::{Cell, MAX_CELL_BYTES};
use crate::order::Ordered;

#[derive(Clone, Debug)]
pub(in crate::languages::sheet) struct List {
    pub(crate) split: Split,
    pub(crate) stages: Vec<Stage>,
    pub(crate) end: End,
}

#[derive(Clone, Debug)]
pub(in crate::languages::sheet) enum Split {
    /// What lies between the matches, trimmed. Blank items are dropped.
    At(Pattern),
    Matches(Pattern),
    /// This many characters at a time, counted from the right if it is negative. Never 0.
    Groups(i32),
}

#[derive(Clone, Debug)]
pub(in crate::languages::sheet) enum Stage {
    Filter(Test),
    /// An item on which the body does not apply is dropped.
    Map(Text),
    Order(Order),
    /// Every `step`th item from the `first`, which counts from 1.
    Every {
        step: usize,
        first: usize,
    },
}

vocabulary! {
    Order {
        /// By value if all the items are numbers, and otherwise alphabetically.
        Sort "sort" "{}, sorted",
        ByLength "sort-by-length" "{}, longest first",
        Reverse "reverse" "{}, in reverse order",
        Unique "unique" "{}, without repeats",
        /// Drops an item that equals the one before it.
        Collapse "collapse" "{}, without repeats in a row",
    }
}

#[derive(Clone, Debug)]
pub(in crate::languages::sheet) enum End {
    /// `last` goes before the last item, as in `a, b and c`.
    Join {
        separator: Box<str>,
        last: Box<str>,
    },
    Count,
    /// One item: 1 is the first and -1 the last.
    Pick(i32),
}

type Items<'a> = ScratchVec<'a, &'a str>;

impl List {
    pub(crate) fn write<'a>(
        &self,
        text: &'a str,
        context: &Context<'a>,
        out: &mut String,
    ) -> Option<()> {
        let mut items = self.split.items(text, context);
        self.stages.iter().try_for_each(|stage| stage.apply(&mut items, context, out))?;
        self.end.write(&items, out)
    }
}

impl Split {
    pub(crate) fn items<'a>(&self, text: &'a str, context: &Context<'a>) -> Items<'a> {
        let text = trim(text);
        let mut items = ScratchVec::with_capacity_in(8, context.scratch);
        let mut start = 0;
        match self {
            Self::Matches(pattern) => items.extend(pattern.matches(text).map(|found| &text[found])),
            Self::At(pattern) => {
                while start < text.len() {
                    let found = match pattern.as_mark() {
                        Some(mark) => mark.find(text, start).map(|at| at..at + 1),
                        None => pattern.find(text, start),
                    };
                    let found = found.unwrap_or(text.len()..text.len());
                    let item = trim(&text[start..found.start]);
                    if !item.is_empty() {
                        items.push(item);
                    }
                    start = found.end;
                }
            }
            Self::Groups(size) => {
                let characters = Pattern::One(Class::Character).matches(text);
                let (total, step) = (characters.clone().count(), size.unsigned_abs() as usize);
                let counted_from = if *size > 0 { 0 } else { total };
                for (count, character) in (1..=total).zip(characters) {
                    if count.abs_diff(counted_from) % step == 0 || count == total {
                        items.push(&text[start..character.end]);
                        start = character.end;
                    }
                }
            }
        }
        items
    }
}

impl Stage {
    pub(crate) fn apply<'a>(
        &self,
        items: &mut Items<'a>,
        context: &Context<'a>,
        buffer: &mut String,
    ) -> Option<()> {
        match self {
            Self::Filter(test) => {
                items.retain(|&item| test.holds(&Context { item, ..*context }, buffer))
            }
            Self::Map(body) => {
                let mut bytes = 0;
                items.retain_mut(|item| {
                    // Past a cell's length the list cannot be written, so the rest is not computed.
                    let value = (bytes <= MAX_CELL_BYTES)
                        .then(|| body.value(&Context { item, ..*context }, buffer));
                    value
                        .flatten()
                        .inspect(|value| (*item, bytes) = (value, bytes + value.len()))
                        .is_some()
                });
                (bytes <= MAX_CELL_BYTES).then_some(())?;
            }
            Self::Order(order) => order.apply(items, context),
            Self::Every { step, first } => {
                let mut places = 1usize..;
                items.retain(|_| {
                    places
                        .next()
                        .and_then(|at| at.checked_sub(*first))
                        .is_some_and(|at| at % step == 0)
                });
            }
        }
        Some(())
    }
}

impl Order {
    fn apply<'a>(self, items: &mut Items<'a>, context: &Context<'a>) {
        let number = |item: &&str| number_in(Cell::from(*item));
        match self {
            Self::Sort
                if items.iter().all(|it| number(it).is_some() && label(it) == label(items[0])) =>
            {
                items.order_by_key(number)
            }
            Self::Sort => items.order_by(|a, b| alphabetical(a, b)),
            Self::ByLength => items.order_by_key(|item| core::cmp::Reverse(item.chars().count())),
            Self::Reverse => items.reverse(),
            Self::Collapse => items.dedup(),
            Self::Unique => {
                let mut places = ScratchVec::from_iter_in(0..items.len(), context.scratch);
                places.order_by_key(|&at| items[at]);
                places.dedup_by_key(|at| items[*at]);
                places.order();
                places.iter().enumerate().for_each(|(to, &from)| items[to] = items[from]);
                items.truncate(places.len());
            }
        }
    }
}

/// The letters before an item's first digit. Items with other labels are words, not numbers.
fn label(item: &str) -> &str {
    let before = item.split(|c: char| c.is_ascii_digit()).next().unwrap_or(item);
    before.trim_matches(|c: char| !c.is_alphabetic())
}

/// The order of two items by their letters, whatever the case or accents.
fn alphabetical(a: &str, b: &str) -> core::cmp::Ordering {
    if a.is_ascii() && b.is_ascii() {
        let small = |byte: u8| byte.to_ascii_lowercase();
        return a.bytes().map(small).cmp(b.bytes().map(small));
    }
    let letters = |item| {
        let parts = Depth::Canonical.decompose(item).into_iter();
        parts.filter(|&c| !is_mark(c)).flat_map(char::to_lowercase)
    };
    letters(a).cmp(letters(b))
}

impl End {
    pub(crate) fn write(&self, items: &[&str], out: &mut String) -> Option<()> {
        match self {
            Self::Count => write!(out, "{}", items.len()).ok(),
            Self::Pick(index) => {
                let steps = index.unsigned_abs() as usize - 1;
                out.push_str(if *index > 0 {
                    items.get(steps)
                } else {
                    items.iter().nth_back(steps)
                }?);
                Some(())
            }
            Self::Join { separator, last } => {
                let start = out.len();
                for (at, item) in items.iter().enumerate() {
                    if at > 0 {
                        append(out, if at + 1 == items.len() { last } else { separator });
                    }
                    append(out, item);
                    check_length(out, start)?;
                }
                Some(())
            }
        }
    }
}
