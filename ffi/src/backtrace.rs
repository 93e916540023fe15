//! Leaves out the standard library's printer of backtraces, with its 200 KiB of DWARF readers.
//!
//! The library never prints, but the standard panic hook cannot be unlinked, and that hook passes
//! its printer to the unwinder's call for walking the stack. A walk that visits no frame lets
//! link-time optimisation drop the printer. Unwinding itself does not use this call.

use core::ffi::{c_int, c_void};

const END_OF_STACK: c_int = 5;

// The host keeps the real one.
core::arch::global_asm!(".hidden _Unwind_Backtrace");

#[unsafe(export_name = "_Unwind_Backtrace")]
extern "C" fn walk_no_frames(
    _visit: extern "C" fn(*mut c_void, *mut c_void) -> c_int,
    _argument: *mut c_void,
) -> c_int {
    END_OF_STACK
}
