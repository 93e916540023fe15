//! The C ABI of Likewise, and the project's only unsafe code.
//!
//! A file holds the calls of one handle or topic. Its doc comments become `include/likewise.h`, in
//! the order of the modules below, and `# Title` on a call opens a section there. `boundary` has
//! the parameter types and the guard that every call uses.

#![no_std]
#![allow(non_camel_case_types, reason = "a type has the same name here and in the header")]

extern crate alloc;
#[cfg(not(target_os = "none"))]
extern crate std;

/// cbindgen:ignore
#[cfg(target_os = "none")]
mod bare_metal;

/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;

/// cbindgen:ignore
#[cfg(all(feature = "no-backtraces", target_os = "linux"))]
mod backtrace;

/// cbindgen:ignore
mod boundary;

mod status;

mod text;

mod message;

mod cell;

mod column;

mod batch;

mod cells;

mod marks;

mod language;

mod sheet;

mod options;

mod poll;

mod session;

mod result;

mod choices;

mod question;

mod proposals;

mod program;

mod formula;

mod space;

mod steps;

mod vote;

mod finding;

mod margins;

mod audit;

mod sygus;

mod grammar;
