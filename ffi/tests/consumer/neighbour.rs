//! Another Rust static library in the same host, with its own copy of Rust's runtime.

/// Whether it could catch a panic of its own, in a hook of its own.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> bool {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static HOOKED: AtomicBool = AtomicBool::new(false);
    std::panic::set_hook(Box::new(|_| HOOKED.store(true, Relaxed)));
    std::panic::catch_unwind(|| panic!()).is_err() && HOOKED.load(Relaxed)
}
