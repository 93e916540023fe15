//! Out-parameters, arrays and enums as C passes them.

use core::marker::PhantomData;

use super::guard::{Failure, Outcome};

/// Somewhere to put the value of a call.
pub(crate) trait Destination<T> {
    /// Runs `make` only if there is room for its value, so that a refused call has no effect.
    fn write_with(self, make: impl FnOnce() -> Outcome<T>) -> Outcome;
}

/// An out-parameter. What it held before is never read.
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// For a parameter that may be null.
    pub(crate) fn write_if_wanted(self, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        if self.0.is_null() { Ok(()) } else { self.write_with(make) }
    }

    #[cfg(test)]
    pub(crate) fn null() -> Self {
        Self(core::ptr::null_mut())
    }
}

impl<T> Destination<T> for Out<T> {
    fn write_with(self, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        if self.0.is_null() {
            return Err(Failure::null("out"));
        }
        // SAFETY: a pointer that is not null has room for a `T`.
        make().map(|value| unsafe { self.0.write_unaligned(value) })
    }
}

/// A `#[repr(u32)]` enum from C. It may hold any number, which Rust's own enum may not.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Enum<E>(u32, PhantomData<E>);

impl<E: Copy> From<E> for Enum<E> {
    fn from(value: E) -> Self {
        const { assert!(size_of::<E>() == size_of::<u32>()) };
        // SAFETY: `E` is an enum without fields, of the same size.
        Self(unsafe { core::mem::transmute_copy(&value) }, PhantomData)
    }
}

impl<E: Copy> Enum<E> {
    /// The meaning that goes with this value.
    pub(crate) fn choose<T: Copy>(self, meanings: &[(E, T)]) -> Outcome<T> {
        let found = meanings.iter().find(|&&(value, _)| Self::from(value).0 == self.0);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| Failure::out_of_range(c_name::<E>()))
    }
}

/// The host's array `name`, which may be null if it is empty.
///
/// # Safety
///
/// Unless it is null, `items` points to `count` items that stay as they are for `'a`.
pub(crate) unsafe fn slice<'a, T>(
    items: *const T,
    count: usize,
    name: &'static str,
) -> Outcome<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(Failure::null(name))
    } else if !items.is_aligned() {
        Err(Failure::invalid("misaligned", "`{}` is not aligned for its type", name))
    } else if core::alloc::Layout::array::<T>(count).is_err() {
        Err(Failure::invalid("impossible-length", "`{}` is said to be longer than memory", name))
    } else {
        // SAFETY: the caller's promise and the checks above are what this asks for.
        Ok(unsafe { core::slice::from_raw_parts(items, count) })
    }
}

/// A type's name in the header.
pub(super) fn c_name<T>() -> &'static str {
    last_name(core::any::type_name::<T>())
}

#[inline(never)]
fn last_name(path: &'static str) -> &'static str {
    path.rsplit([':']).next().unwrap_or(path).trim_end_matches(['<', '\'', '_', '>'])
}
