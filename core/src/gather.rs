//! Collecting into a vector with one plain loop.
//!
//! `collect` compiles its iterator twice and adds a way to reuse the source's memory, which comes
//! to some 200 bytes more at each of the engine's hundreds of uses.

use alloc::vec::Vec;

pub(crate) trait Gather: Iterator + Sized {
    /// As `collect`, into a vector, or into an `Option` or `Result` of one.
    fn gather<C: Gathered<Self::Item>>(self) -> C {
        C::of(self)
    }
}

impl<I: Iterator> Gather for I {}

pub(crate) trait Gathered<T> {
    fn of(items: impl Iterator<Item = T>) -> Self;
}

impl<T> Gathered<T> for Vec<T> {
    fn of(items: impl Iterator<Item = T>) -> Self {
        let mut all = Vec::with_capacity(items.size_hint().0);
        for item in items {
            all.push(item);
        }
        all
    }
}

impl<T> Gathered<Option<T>> for Option<Vec<T>> {
    fn of(items: impl Iterator<Item = Option<T>>) -> Self {
        let mut all = Vec::new();
        for item in items {
            all.push(item?);
        }
        Some(all)
    }
}

impl<T, E> Gathered<Result<T, E>> for Result<Vec<T>, E> {
    fn of(items: impl Iterator<Item = Result<T, E>>) -> Self {
        let mut all = Vec::new();
        for item in items {
            all.push(item?);
        }
        Ok(all)
    }
}
