//! The parameter types of a C call, and the guard around its body.
//!
//! Only a C caller can make these pointers, and the header binds that caller to pass null or
//! something valid. So their methods are safe, and a call needs no unsafe code of its own.
//! `tests/header.rs` spells each type in C:
//!
//! | Rust | C | Meaning |
//! |---|---|---|
//! | `Ref<H>` | `const H *` | A handle to read |
//! | `Mut<H>` | `H *` | A handle to change |
//! | `Own<H>` | `H *` | A handle that changes hands |
//! | `Record<S>` | `S *` | A struct that the host reads, then frees |
//! | `Out<T>` | `T *` | Written on success |
//! | `Options<S>` | `const S *` | A struct that begins with its size; null or 0 is the default |
//! | `Report<S>` | `S *` | The same, written on success |
//! | `Enum<E>` | `E` | An enum from C, which may hold any number |

mod guard;
mod handle;
#[cfg(all(panic = "unwind", not(target_os = "none")))]
mod panic;
mod pointer;
mod record;
mod sized;

pub(crate) use guard::{Failure, Outcome, guard, guard_out, require_feature, with_feature};
pub(crate) use handle::{Mut, Own, Ref};
pub(crate) use pointer::{Enum, Out, slice};
pub(crate) use record::{Parts, Record};
pub(crate) use sized::{Growable, Options, Report};

/// Where a panic cannot unwind it ends in a trap, and there is nothing to catch.
#[cfg(not(all(panic = "unwind", not(target_os = "none"))))]
mod panic {
    pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }

    pub(super) fn is_unwinding() -> bool {
        false
    }
}
