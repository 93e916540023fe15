//! What a WebAssembly host needs beyond the header, since it has no `malloc` in the module's memory
//! and cannot take the address of a function of its own.

use alloc::alloc::{Layout, alloc, dealloc};
use core::ffi::c_void;
use core::ptr::null_mut;

/// Enough for every type in the header.
const ALIGNMENT: usize = 8;

#[link(wasm_import_module = "likewise")]
unsafe extern "C" {
    /// The host's `lw_poll`.
    safe fn poll(context: *mut c_void, progress: *const c_void) -> bool;
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), ALIGNMENT).ok()
}

/// Gives `size` bytes for the host to put arguments in, or null.
#[unsafe(no_mangle)]
extern "C" fn lw_wasm_allocate(size: usize) -> *mut u8 {
    // SAFETY: The layout is never empty.
    layout(size).map_or(null_mut(), |layout| unsafe { alloc(layout) })
}

/// Takes back what `lw_wasm_allocate` gave for this size.
#[unsafe(no_mangle)]
unsafe extern "C" fn lw_wasm_free(memory: *mut u8, size: usize) {
    if let Some(layout) = layout(size) {
        // SAFETY: The caller got `memory` with this layout, and frees it once.
        unsafe { dealloc(memory, layout) }
    }
}

/// Gives the `lw_poll` that calls the import `likewise.poll`.
#[unsafe(no_mangle)]
extern "C" fn lw_wasm_poll() -> extern "C" fn(*mut c_void, *const c_void) -> bool {
    poll
}
