//! Catches a panic, and keeps it from printing.
//!
//! Only a hook can silence a panic. The shared library and the installed static one hold a private
//! copy of Rust's runtime, so their hook is not the host's. Where a Rust host does share the
//! runtime, every panic outside our calls still goes to the hook that was there before.

use std::boxed::Box;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::OnceLock;

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

static EARLIER_HOOK: OnceLock<Hook> = OnceLock::new();

std::thread_local! {
    static IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// `None` if `work` panicked. The handles that it held have disabled themselves by then.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    let nested = enter();
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IN_CALL.set(nested);
    outcome.ok()
}

#[inline(never)]
pub(super) fn is_unwinding() -> bool {
    std::thread::panicking()
}

/// Returns whether this thread was in a call already, as it is in a callback.
#[inline(never)]
fn enter() -> bool {
    // A thread may not change the hook while it unwinds.
    if !is_unwinding() {
        EARLIER_HOOK.get_or_init(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(|panic| {
                if let (false, Some(earlier)) = (IN_CALL.get(), EARLIER_HOOK.get()) {
                    earlier(panic);
                }
            }));
            earlier
        });
    }
    IN_CALL.replace(true)
}
