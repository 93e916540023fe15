//! What a target without an operating system takes from its host at link time.

use core::alloc::{GlobalAlloc, Layout};

// The header declares these under `LW_BARE_METAL`.
unsafe extern "C" {
    fn lw_host_allocate(size: usize, alignment: usize) -> *mut u8;
    fn lw_host_free(memory: *mut u8, size: usize, alignment: usize);
    safe fn lw_host_fault() -> !;
}

struct HostAllocator;

// SAFETY: the header binds the host to the contract of an allocator.
unsafe impl GlobalAlloc for HostAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the size is not 0, and the alignment is a power of two.
        unsafe { lw_host_allocate(layout.size(), layout.align()) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: `alloc` gave this memory for this layout.
        unsafe { lw_host_free(memory, layout.size(), layout.align()) }
    }
}

#[global_allocator]
static ALLOCATOR: HostAllocator = HostAllocator;

#[panic_handler]
fn fault(_: &core::panic::PanicInfo<'_>) -> ! {
    lw_host_fault()
}
