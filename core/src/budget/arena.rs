//! Keeps a scratch arena within the limit on bytes.
//!
//! An arena doubles when it is full, in the middle of an allocation that cannot fail. So when the
//! next doubling would pass the limit, it is given a smaller chunk before it runs out.

use core::alloc::Layout;
use core::cell::Cell;

use bumpalo::Bump;

use super::{Budget, Stop};

/// What has been charged for one arena.
#[derive(Default)]
pub(crate) struct ArenaAccount {
    charged: Cell<usize>,
    last_chunk: Cell<usize>,
    /// The bytes in use at the last call, and the most that have come between two calls.
    used: Cell<usize>,
    burst: Cell<usize>,
}

impl ArenaAccount {
    /// Charges for the arena's growth, and fails if it is nearly full and may grow no more.
    #[inline]
    pub(crate) fn settle(&self, arena: &Bump, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.note_growth(arena, budget);
        let (chunk, room) = (self.last_chunk.get(), arena.chunk_capacity());
        let used = self.charged.get() - room;
        self.burst.set(self.burst.get().max(used.saturating_sub(self.used.replace(used))));
        let wanted = self.burst.get().max(chunk / 4);
        if room >= wanted || 2 * chunk.max(wanted) <= budget.bytes_left() {
            return Ok(());
        }
        arena.set_allocation_limit(Some(self.charged.get() + budget.bytes_left() / 2));
        let grown =
            Layout::array::<u8>(room + 1).is_ok_and(|it| arena.try_alloc_layout(it).is_ok());
        arena.set_allocation_limit(None);
        self.note_growth(arena, budget);
        self.used.set(self.charged.get() - arena.chunk_capacity());
        if grown { Ok(()) } else { Err(Stop::Bytes) }
    }

    /// The memory is held already, so it counts even past the limit.
    #[inline]
    fn note_growth(&self, arena: &Bump, budget: &mut Budget<'_>) {
        let held = arena.allocated_bytes();
        let growth = held - self.charged.replace(held);
        if growth > 0 {
            self.last_chunk.set(growth);
            budget.spent.bytes += growth;
        }
    }
}
