//! Where regions and pictures live while a program runs.

use core::cell::Cell;

use bumpalo::Bump;
use bumpalo::collections::Vec;

/// The most work for one run of a program: some milliseconds, and some tens of megabytes.
const MAX_WORK: usize = 1 << 20;

/// An arena that counts what is made in it. The count stands for the work done, and unlike the
/// arena's bytes it is the same on every platform.
pub(crate) struct Scratch<'a> {
    bump: &'a Bump,
    work: Cell<usize>,
    limit: usize,
}

impl<'a> Scratch<'a> {
    pub(crate) fn new(bump: &'a Bump) -> Self {
        Self::with_limit(bump, MAX_WORK)
    }

    pub(crate) fn with_limit(bump: &'a Bump, limit: usize) -> Self {
        Self { bump, work: Cell::new(0), limit }
    }

    /// In rows of cells made or read. Each takes a few nanoseconds, and at most 64 bytes.
    pub(crate) fn work(&self) -> usize {
        self.work.get()
    }

    /// Whether long loops should give up. Whatever they have made by then is of no use.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.work() > self.limit
    }

    #[inline]
    pub(crate) fn charge(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    #[inline]
    pub(crate) fn slice<T>(&self, len: usize, item: impl FnMut(usize) -> T) -> &'a mut [T] {
        self.charge(len + 2);
        self.bump.alloc_slice_fill_with(len, item)
    }

    /// It takes no more items once the arena is spent.
    pub(crate) fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> &'a mut [T] {
        let items = items.into_iter().take_while(|_| !self.is_spent());
        let items = Vec::from_iter_in(items, self.bump).into_bump_slice_mut();
        self.charge(2 * items.len() + 4);
        items
    }
}
