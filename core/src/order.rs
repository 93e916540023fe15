//! Stable sorting with one copy of the algorithm.
//!
//! The library's sort is compiled anew for every type and comparison, at several KiB each, and the
//! engine has dozens of short lists to put in order. These share one merge sort of indices.

use alloc::vec::Vec;
use core::cmp::Ordering;

pub(crate) trait Ordered<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Ordered<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        order(self, &mut compare);
    }
}

#[inline(never)]
fn order<T>(items: &mut [T], compare: &mut dyn FnMut(&T, &T) -> Ordering) {
    for &(a, b) in &swaps(items.len(), &mut |a, b| compare(&items[a], &items[b]).is_le()) {
        items.swap(a, b);
    }
}

/// Which of `len` items belongs in each place.
fn sources(len: usize, may_precede: &mut dyn FnMut(usize, usize) -> bool) -> Vec<usize> {
    let (mut sorted, mut left): (Vec<_>, _) = ((0..len).collect(), Vec::with_capacity(len));
    let mut width = 1;
    while width < len {
        for middle in (width..len).step_by(2 * width) {
            let (mut to, mut right, end) = (middle - width, middle, len.min(middle + width));
            left.clear();
            left.extend_from_slice(&sorted[to..middle]);
            for &item in &left {
                while right < end && !may_precede(item, sorted[right]) {
                    sorted[to] = sorted[right];
                    (to, right) = (to + 1, right + 1);
                }
                sorted[to] = item;
                to += 1;
            }
        }
        width *= 2;
    }
    sorted
}

/// The swaps that sort `len` items.
fn swaps(len: usize, may_precede: &mut dyn FnMut(usize, usize) -> bool) -> Vec<(usize, usize)> {
    if (1..len).all(|at| may_precede(at - 1, at)) {
        return Vec::new();
    }
    let mut sources = sources(len, may_precede);
    let mut swaps = Vec::with_capacity(len);
    for start in 0..len {
        let mut at = start;
        while sources[at] != start {
            let source = core::mem::replace(&mut sources[at], at);
            swaps.push((at, source));
            at = source;
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..60 {
            let mut items: Vec<_> = (0..len).map(|place| (random.u8(..9), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
