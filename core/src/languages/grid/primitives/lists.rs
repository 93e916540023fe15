//! Lists, and the primitives that run a function on each item.

use super::super::value::{Function, List, MAX_ITEMS, Parameter, Patch, Value, each, list};
use crate::languages::picture::Scratch;
use crate::order::Ordered;

/// Equality that pays for what it reads. A list in a list equals nothing: it could be vast.
pub(super) fn same<'a>(a: Value<'a>, b: Value<'a>, s: &Scratch<'a>) -> bool {
    let flat = |(&a, &b): (&Value<'a>, &Value<'a>)| {
        s.charge(1 + Patch::of(a).map_or(0, |it| it.region().bits().len() / 4));
        !matches!(a, Value::List(_)) && a == b
    };
    match (a, b) {
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(flat),
        _ => flat((&a, &b)),
    }
}

/// The items whose key passes a test.
fn keep<'a, K>(items: List<'a>, keys: &[K], s: &Scratch<'a>, is: impl Fn(&K) -> bool) -> List<'a> {
    list(items.iter().zip(keys).filter(|(_, key)| is(key)).map(|(item, _)| *item), s)
}

/// For each value, how many are the same.
fn frequencies<'a>(values: List<'a>, s: &Scratch<'a>) -> Function<'a> {
    let count = |&a: &Value<'a>| values.iter().filter(|&&b| same(a, b, s)).count() as i32;
    Function(list(values.iter().map(count), s))
}

primitives! { s;
    /// The list of this one item.
    fn initset(item: Value<'a>) -> List<'a> { list([item], s) }
    /// The list with one more item at its end.
    fn insert(item: Value<'a>, items: List<'a>) -> List<'a> {
        list(items.iter().copied().chain([item]), s)
    }
    /// The integers from `start`, by a positive `step`, that are below `stop`.
    fn interval(start: i32, stop: i32, step: i32) -> List<'a> {
        let step = usize::try_from(step).ok().filter(|&step| step > 0)?;
        list((start..stop).step_by(step).take(MAX_ITEMS + 1), s)
    }
    /// The first item.
    fn first(items: List<'a>) -> Value<'a> { *items.first()? }
    /// The last item.
    fn last(items: List<'a>) -> Value<'a> { *items.last()? }
    /// The item at an index that counts from 0.
    fn nth(items: List<'a>, index: i32) -> Value<'a> { *items.get(usize::try_from(index).ok()?)? }
    /// The item, if there is just one.
    fn only(items: List<'a>) -> Value<'a> { *items.first().filter(|_| items.len() == 1)? }
    /// The index of an item.
    fn indexof(item: Value<'a>, items: List<'a>) -> i32 {
        items.iter().position(|&it| same(it, item, s))? as i32
    }
    /// Whether the item is in the list.
    fn contained(item: Value<'a>, items: List<'a>) -> bool { indexof(s, item, items).is_some() }
    /// The items from last to first.
    fn reverse(items: List<'a>) -> List<'a> { list(items.iter().rev().copied(), s) }
    /// The list without this item.
    fn remove(item: Value<'a>, items: List<'a>) -> List<'a> {
        keep(items, items, s, |&it| !same(it, item, s))
    }
    /// The first item that is not this one.
    fn other(items: List<'a>, item: Value<'a>) -> Value<'a> { first(s, remove(s, item, items)?)? }
    /// The first of the items that occur most often.
    fn mostcommon(items: List<'a>) -> Value<'a> { first(s, commonest(s, items, Function(items))?)? }
    /// The first of the items that occur least often.
    fn leastcommon(items: List<'a>) -> Value<'a> { first(s, rarest(s, items, Function(items))?)? }
    /// One patch of all the patches, each over those before it.
    fn merge(patches: List<'a>) -> Patch<'a> { Patch::merge(each(patches, s)?, s) }

    /// The function's value for each item.
    fn apply(function: Function<'a>, items: List<'a>) -> List<'a> { function.0.get(..items.len())? }
    /// The same, merged into one patch.
    fn mapply(function: Function<'a>, items: List<'a>) -> Patch<'a> {
        merge(s, apply(s, function, items)?)?
    }
    /// The items for which the function is true.
    fn sfilter(items: List<'a>, function: Function<'a>) -> List<'a> {
        keep(items, each(function.0, s)?, s, |&holds| holds)
    }
    /// The same, merged into one patch.
    fn mfilter(items: List<'a>, function: Function<'a>) -> Patch<'a> {
        merge(s, sfilter(s, items, function)?)?
    }
    /// The first item for which the function is true.
    fn extract(items: List<'a>, function: Function<'a>) -> Value<'a> {
        first(s, sfilter(s, items, function)?)?
    }
    /// The items, from the least value of the function to the greatest.
    fn order(items: List<'a>, function: Function<'a>) -> List<'a> {
        let keys = each::<i32>(function.0, s)?;
        let order = s.slice(keys.len(), |at| at);
        order.order_by_key(|&at| keys[at]);
        s.charge(8 * items.len());
        list(order.iter().filter_map(|&at| items.get(at).copied()), s)
    }
    /// The function's greatest value.
    fn valmax(items: List<'a>, function: Function<'a>) -> i32 {
        *each(apply(s, function, items)?, s)?.iter().max()?
    }
    /// Its least value.
    fn valmin(items: List<'a>, function: Function<'a>) -> i32 {
        *each(apply(s, function, items)?, s)?.iter().min()?
    }
    /// All the items at which the function is greatest.
    fn maxima(items: List<'a>, function: Function<'a>) -> List<'a> {
        ranked(s, items, function, 1)?
    }
    /// All at which it is least.
    fn minima(items: List<'a>, function: Function<'a>) -> List<'a> {
        let keys = &*each::<i32>(function.0, s)?;
        let least = keys.iter().min();
        keep(items, keys, s, |key| Some(key) == least)
    }
    /// All at which it has its greatest value (rank 1), its second greatest (rank 2), and so on.
    fn ranked(items: List<'a>, function: Function<'a>, rank: i32) -> List<'a> {
        let keys = &*each::<i32>(function.0, s)?;
        let next = |above: i32, _| {
            s.charge(keys.len());
            keys.iter().copied().filter(|&key| key < above && !s.is_spent()).max()
        };
        let wanted = (0..rank).try_fold(i32::MAX, next);
        keep(items, keys, s, |&key| Some(key) == wanted)
    }
    /// The first item at which the function is greatest.
    fn argmax(items: List<'a>, function: Function<'a>) -> Value<'a> {
        first(s, maxima(s, items, function)?)?
    }
    /// The first at which it is least.
    fn argmin(items: List<'a>, function: Function<'a>) -> Value<'a> {
        first(s, minima(s, items, function)?)?
    }
    /// The items at which the function has its most frequent value.
    fn commonest(items: List<'a>, function: Function<'a>) -> List<'a> {
        maxima(s, items, frequencies(function.0, s))?
    }
    /// The items at which it has its least frequent value.
    fn rarest(items: List<'a>, function: Function<'a>) -> List<'a> {
        minima(s, items, frequencies(function.0, s))?
    }
}
