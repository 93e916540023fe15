//! The results of recent calls. Candidates differ on some row, but often agree on the others.

use alloc::vec::Vec;

use super::super::primitives::MAX_PARAMETERS;
use super::store::Id;
use crate::budget::{Budget, Stop};

const FEWEST_SLOTS: usize = 1 << 12;
const MOST_SLOTS: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub(super) primitive: u32,
    pub(super) arguments: [Id; MAX_PARAMETERS],
}

const VACANT: (Key, Id) =
    (Key { primitive: u32::MAX, arguments: [Id::NONE; MAX_PARAMETERS] }, Id::NONE);

/// The last call in each slot. Slots are chosen alike on every platform, for a hit saves steps.
#[derive(Default)]
pub(super) struct Memo {
    slots: Vec<(Key, Id)>,
    entered: usize,
}

impl Memo {
    fn slot(&self, key: Key) -> usize {
        let mix = |hash: u64, id: &Id| {
            (hash.rotate_left(29) ^ u64::from(id.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let hash = key.arguments.iter().fold(key.primitive.into(), mix);
        (hash >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    pub(super) fn get(&self, key: Key) -> Option<Id> {
        self.slots.get(self.slot(key)).filter(|slot| slot.0 == key).map(|slot| slot.1)
    }

    /// It grows with the work, so that an easy task clears little memory.
    pub(super) fn enter(&mut self, key: Key, id: Id, budget: &mut Budget<'_>) -> Result<(), Stop> {
        if self.entered == self.slots.len() && self.slots.len() < MOST_SLOTS {
            let (mut slots, len) = (Vec::new(), (4 * self.slots.len()).max(FEWEST_SLOTS));
            budget.reserve(&mut slots, len)?;
            slots.resize(len, VACANT);
            for (key, id) in core::mem::replace(&mut self.slots, slots) {
                self.put(key, id);
            }
        }
        self.entered += 1;
        self.put(key, id);
        Ok(())
    }

    fn put(&mut self, key: Key, id: Id) {
        let slot = self.slot(key);
        self.slots[slot] = (key, id);
    }
}
