//! Structs that begin with their own size, so that a release can add fields at the end.

use core::mem::MaybeUninit;

use super::guard::{Failure, Outcome};
use super::pointer::{Destination, c_name};
use crate::status::lw_status::LW_UNSUPPORTED;

/// No struct will grow past this, so a larger size is a field that was never set.
const MAX_SIZE: usize = 1024;

/// A struct that can grow. It must not end in padding, where an old host's garbage would one day
/// be read as a new field.
///
/// # Safety
///
/// It is `#[repr(C)]`, its first field is `size: usize`, and all zeros is a valid value.
pub(crate) unsafe trait Growable {
    /// Where its last field ends.
    const END: usize;
}

/// A struct from the host. Fields that its header did not have yet are 0, which is their default.
#[repr(transparent)]
pub(crate) struct Options<S>(*const S);

/// A struct for the host. It gets the fields that its header has.
#[repr(transparent)]
pub(crate) struct Report<S>(*mut S);

impl<S: Growable> Options<S> {
    /// For a parameter that may be null.
    pub(crate) fn or_default(self) -> Outcome<S> {
        let mut value = MaybeUninit::<S>::zeroed();
        if !self.0.is_null() {
            // SAFETY: the pointer is the host's.
            let size = unsafe { stated_size(self.0) }?;
            let (bytes, known) = (self.0.cast::<u8>(), size.min(size_of::<S>()));
            // SAFETY: the host's struct has `size` bytes.
            if (known..size).any(|at| unsafe { bytes.add(at).read() } != 0) {
                let (code, english) = ("newer-field", "`{}` sets a field that this release lacks");
                let subject = c_name::<S>();
                return Err(Failure::Refused { status: LW_UNSUPPORTED, code, english, subject });
            }
            // SAFETY: both structs have `known` bytes.
            unsafe { bytes.copy_to_nonoverlapping(value.as_mut_ptr().cast(), known) };
        }
        // SAFETY: each field is the host's or 0.
        Ok(unsafe { value.assume_init() })
    }

    /// For a field whose absence is not the same as its defaults.
    pub(crate) fn optional(self) -> Outcome<Option<S>> {
        (!self.0.is_null()).then(|| self.or_default()).transpose()
    }

    pub(crate) fn get(self) -> Outcome<S> {
        if self.0.is_null() { Err(Failure::null(c_name::<S>())) } else { self.or_default() }
    }
}

impl<S: Growable> Destination<S> for Report<S> {
    fn write_with(self, make: impl FnOnce() -> Outcome<S>) -> Outcome {
        // SAFETY: the pointer is the host's.
        let size = unsafe { stated_size(self.0) }?;
        let value = make()?;
        // SAFETY: the host's struct has `size` bytes, and begins with a `usize`.
        unsafe {
            let bytes = self.0.cast::<u8>();
            bytes.write_bytes(0, size);
            bytes.copy_from_nonoverlapping((&raw const value).cast(), size.min(size_of::<S>()));
            bytes.cast::<usize>().write_unaligned(size);
        }
        Ok(())
    }
}

/// # Safety
///
/// `fields` is null or points to a struct that begins with a `usize`.
unsafe fn stated_size<S: Growable>(fields: *const S) -> Outcome<usize> {
    const { assert!(S::END == size_of::<S>()) };
    if fields.is_null() {
        return Err(Failure::null(c_name::<S>()));
    }
    // SAFETY: the caller's promise.
    let size = unsafe { fields.cast::<usize>().read_unaligned() };
    if (1..=MAX_SIZE).contains(&size) && size.is_multiple_of(size_of::<usize>()) {
        return Ok(size);
    }
    Err(Failure::invalid("wrong-size", "set the field `size` to `sizeof({})`", c_name::<S>()))
}
