//! Functions of arrays, and lookups.

use alloc::vec::Vec;

use super::super::value::{Failure, Outcome, Value, finite};
use super::{Arguments, Function, MANY, count, whole};
use crate::gather::Gather;
use crate::order::Ordered;

pub(super) const FUNCTIONS: &[Function] = &[
    whole("SEQUENCE", 1..=4, |a| {
        let (start, step) = (a.number_or(2, 1.0)?, a.number_or(3, 1.0)?);
        let len = Some(a.count_or(0, 1)?.saturating_mul(a.count_or(1, 1)?)).filter(|&len| len > 0);
        a.machine.array((0..len.ok_or(Failure)?).map(|at| finite(start + step * at as f64)))
    }),
    // The table starts on row 2. Given rows, as from `INDIRECT("1:9")`, it gives their numbers.
    whole("ROW", 0..=1, |a| {
        a.fallback(0).or(finite(a.machine.context.row.position() as f64 + 2.0))
    }),
    whole("INDIRECT", 1..=1, |a| {
        let (first, last) = a.text(0)?.split_once(':').ok_or(Failure)?;
        let [first, last] = [first, last].map(|row| row.parse::<usize>().map_err(|_| Failure));
        a.machine.array((first?..=last?).map(count))
    }),
    whole("ROWS", 1..=1, len),
    whole("COLUMNS", 1..=1, len),
    whole("TRANSPOSE", 1..=1, |a| a.value(0)),
    whole("TOROW", 1..=1, |a| a.value(0)),
    whole("TOCOL", 1..=1, |a| a.value(0)),
    whole("HSTACK", 1..=MANY, |a| a.machine.array(a.flat(0))),
    whole("VSTACK", 1..=MANY, |a| a.machine.array(a.flat(0))),
    whole("INDEX", 2..=3, |a| {
        choose(
            a,
            a.items(if a.values.len() == 3 && a.number(1).is_ok_and(|it| it <= 1.0) {
                2
            } else {
                1
            })
            .iter()
            .copied(),
        )
    }),
    whole("CHOOSECOLS", 2..=MANY, |a| choose(a, a.flat(1))),
    whole("CHOOSEROWS", 2..=MANY, |a| choose(a, a.flat(1))),
    whole("TAKE", 2..=3, |a| part(a, true)),
    whole("DROP", 2..=3, |a| part(a, false)),
    whole("FILTER", 2..=3, |a| {
        let kept = a
            .items(0)
            .iter()
            .zip(a.items(1))
            .map(|(&item, &keep)| Ok(keep?.truth()?.then_some(item)));
        let kept: Vec<_> = kept.filter_map(Result::transpose).gather::<Result<_, Failure>>()?;
        if kept.is_empty() { a.fallback(2) } else { a.machine.array(kept) }
    }),
    whole("UNIQUE", 1..=2, |a| {
        let items = values(a, 0)?;
        a.machine.spend(items.len() * items.len())?;
        let is_first =
            |&(at, item): &(usize, &Value)| items[..at].iter().all(|it| it.compare(*item).is_ne());
        a.machine.array(items.iter().enumerate().filter(is_first).map(|(_, &item)| Ok(item)))
    }),
    whole("SORT", 1..=4, |a| sorted(a, 0)),
    whole("SORTBY", 2..=3, |a| sorted(a, 1)),
    whole("MATCH", 2..=3, |a| {
        count(place(a, if a.integer_or(2, 1)? == 0 { 0 } else { -1 }, false)? + 1)
    }),
    whole("XMATCH", 2..=4, |a| count(place(a, a.integer_or(2, 0)?, a.integer_or(3, 1)? < 0)? + 1)),
    whole("LOOKUP", 2..=3, |a| {
        *a.items(a.values.len() - 1).get(place(a, -1, true)?).ok_or(Failure)?
    }),
    whole("XLOOKUP", 3..=6, |a| match place(a, a.integer_or(4, 0)?, a.integer_or(5, 1)? < 0) {
        Ok(place) => *a.items(2).get(place).ok_or(Failure)?,
        Err(_) => a.fallback(3),
    }),
];

fn len<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    a.value(0).and(count(a.items(0).len()))
}

fn values<'a>(a: &Arguments<'_, 'a>, at: usize) -> Result<Vec<Value<'a>>, Failure> {
    a.items(at).iter().copied().gather()
}

/// The first argument's items at these places, which count from 1, or back from -1.
fn choose<'a>(a: &Arguments<'_, 'a>, places: impl Iterator<Item = Outcome<'a>>) -> Outcome<'a> {
    let items = a.items(0);
    let chosen = a.machine.array(places.map(|place| {
        let place = place?.number()? as isize;
        let at = if place < 0 {
            items.len().wrapping_add_signed(place)
        } else {
            (place as usize).wrapping_sub(1)
        };
        *items.get(at).ok_or(Failure)?
    }))?;
    if let Value::Array([only]) = chosen { *only } else { Ok(chosen) }
}

fn part<'a>(a: &Arguments<'_, 'a>, takes: bool) -> Outcome<'a> {
    let (items, count) = (a.items(0), a.integer_or(a.values.len() - 1, 0)?);
    let counted = (count.unsigned_abs() as usize).min(items.len());
    let (front, back) = items.split_at(if count < 0 { items.len() - counted } else { counted });
    let part = if takes == (count >= 0) { front } else { back };
    if part.is_empty() { Err(Failure) } else { a.machine.array(part.iter().copied()) }
}

/// The first argument in the order of the one at `keys`.
fn sorted<'a>(a: &Arguments<'_, 'a>, keys: usize) -> Outcome<'a> {
    let is_descending = a.integer_or(2, 1)? < 0;
    let mut pairs: Vec<_> = values(a, keys)?.into_iter().zip(a.items(0)).gather();
    a.machine.spend(64 * pairs.len())?;
    // Texts and numbers compare leniently with each other, which is no order to sort by.
    let is_text = |value: &Value| matches!(value, Value::Text(_));
    pairs.order_by(|(x, _), (y, _)| {
        let order = is_text(x).cmp(&is_text(y)).then_with(|| x.compare(*y));
        if is_descending { order.reverse() } else { order }
    });
    a.machine.array(pairs.into_iter().map(|(_, &item)| item))
}

/// Where the first argument is in the second: exactly if `side` is 0, and otherwise the nearest
/// item below (-1) or above (1) will do.
fn place(a: &Arguments<'_, '_>, side: i32, from_end: bool) -> Result<usize, Failure> {
    let key = a.value(0)?.single()?;
    let mut items: Vec<_> =
        a.items(1).iter().enumerate().filter_map(|(at, item)| Some((at, item.ok()?))).gather();
    if from_end {
        items.reverse();
    }
    items.retain(|(_, item)| [0, side].contains(&(item.compare(key) as i32)));
    let nearest =
        items.iter().min_by(|(_, x), (_, y)| if side < 0 { y.compare(*x) } else { x.compare(*y) });
    nearest.map(|&(at, _)| at).ok_or(Failure)
}
