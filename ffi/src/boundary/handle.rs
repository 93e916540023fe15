//! Opaque handles, which know when they are in use and when a panic has disabled them.

use alloc::boxed::Box;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use atomic_refcell::{AtomicRef, AtomicRefCell, AtomicRefMut};

use super::guard::{Failure, Outcome};
use super::panic;
use super::pointer::c_name;
use crate::status::lw_status::{LW_BUSY, LW_PANIC};

/// What a C pointer to `H` really points to.
struct Slot<H> {
    value: AtomicRefCell<H>,
    disabled: AtomicBool,
}

/// A handle to read.
#[repr(transparent)]
pub(crate) struct Ref<'a, H>(Option<&'a Slot<H>>);

/// A handle to change.
#[repr(transparent)]
pub(crate) struct Mut<'a, H>(Option<&'a Slot<H>>);

/// A handle on its way to the host, or back to be freed.
#[repr(transparent)]
pub(crate) struct Own<H>(*mut Slot<H>);

impl<'a, H: Sync> Ref<'a, H> {
    pub(crate) fn get(self) -> Outcome<Held<'a, AtomicRef<'a, H>>> {
        hold(self.0, |value| value.try_borrow().ok())
    }

    /// The same, for a parameter that may be null.
    pub(crate) fn optional(self) -> Outcome<Option<Held<'a, AtomicRef<'a, H>>>> {
        self.0.is_some().then(|| self.get()).transpose()
    }
}

impl<'a, H: Send> Mut<'a, H> {
    pub(crate) fn get(self) -> Outcome<Held<'a, AtomicRefMut<'a, H>>> {
        hold(self.0, |value| value.try_borrow_mut().ok())
    }
}

impl<H> Own<H> {
    pub(crate) fn new(value: H) -> Self {
        let slot = Slot { value: AtomicRefCell::new(value), disabled: AtomicBool::new(false) };
        Self(Box::into_raw(Box::new(slot)))
    }

    /// Null for `None`.
    pub(crate) fn optional(value: Option<H>) -> Self {
        value.map_or(Self(core::ptr::null_mut()), Self::new)
    }

    /// A handle that a call is using is left alone: a leak, where freeing it would be a crash.
    pub(crate) fn free(self) {
        // SAFETY: the pointer is null or came from `new`, and has not been freed.
        let slot = unsafe { self.0.as_ref() };
        if slot.is_some_and(|slot| slot.value.try_borrow_mut().is_ok()) {
            // SAFETY: as above, and nothing borrows it.
            panic::catch(|| drop(unsafe { Box::from_raw(self.0) }));
        }
    }
}

fn hold<'a, H, B>(
    slot: Option<&'a Slot<H>>,
    borrow: impl FnOnce(&'a AtomicRefCell<H>) -> Option<B>,
) -> Outcome<Held<'a, B>> {
    let refuse =
        |status, code, english| Failure::Refused { status, code, english, subject: c_name::<H>() };
    let slot = slot.ok_or_else(|| Failure::null(c_name::<H>()))?;
    let borrow = borrow(&slot.value)
        .ok_or_else(|| refuse(LW_BUSY, "handle-busy", "another call is using this `{}`"))?;
    if slot.disabled.load(Relaxed) {
        return Err(refuse(LW_PANIC, "handle-disabled", "a fault disabled this `{}`; free it"));
    }
    Ok(Held { borrow, disabled: &slot.disabled, was_unwinding: panic::is_unwinding() })
}

/// A handle's value, for the length of a call. A panic that passes it disables the handle.
pub(crate) struct Held<'a, B> {
    borrow: B,
    disabled: &'a AtomicBool,
    was_unwinding: bool,
}

impl<B: Deref> Deref for Held<'_, B> {
    type Target = B::Target;

    fn deref(&self) -> &B::Target {
        &self.borrow
    }
}

impl<B: DerefMut> DerefMut for Held<'_, B> {
    fn deref_mut(&mut self) -> &mut B::Target {
        &mut self.borrow
    }
}

impl<B> Drop for Held<'_, B> {
    fn drop(&mut self) {
        if panic::is_unwinding() && !self.was_unwinding {
            self.disabled.store(true, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::string::String;

    use super::*;
    use crate::boundary::{Out, guard};
    use crate::status::lw_status::{self, LW_OK};

    fn call(handle: &Own<u8>, body: impl FnOnce()) -> lw_status {
        // SAFETY: the tests free a handle only after its last call.
        let handle = Mut(unsafe { handle.0.as_ref() });
        guard(Out::null(), || handle.get().map(|_held| body()))
    }

    #[test]
    fn a_panic_disables_its_own_handle_only() {
        let (struck, other) = (Own::new(1), Own::new(2));
        let nested = || assert_eq!(call(&struck, || panic!("a cell's text")), LW_PANIC);
        assert_eq!(call(&other, nested), LW_OK);
        assert_eq!((call(&struck, || ()), call(&other, || ())), (LW_PANIC, LW_OK));
        assert!(std::panic::catch_unwind(|| panic!("the host's own")).is_err());
        struck.free();
        other.free();
    }

    #[test]
    fn only_the_hosts_own_panic_is_printed() {
        let mut this_program = Command::new(std::env::current_exe().unwrap());
        let run = this_program.args(["--nocapture", "a_panic_disables"]).output().unwrap();
        let printed = String::from_utf8(run.stderr).unwrap();
        assert!(printed.contains("the host's own") && !printed.contains("cell"), "{printed}");
    }
}
