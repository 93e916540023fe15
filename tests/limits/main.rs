//! The limits that a host sets and those that we state. Work is counted, never timed.

mod nesting;
mod refusals;
mod sizes;
mod sweeps;

use likewise_tests::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// Runs `work` on the smallest stack that a host may give.
fn on_small_stack<T: Send>(name: &str, work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().name(name.into()).stack_size(128 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}
