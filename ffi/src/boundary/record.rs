//! Structs that the host reads directly and frees whole, however deep their pointers go.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bumpalo::{AllocErr, Bump};

use super::guard::{Failure, Outcome};
use crate::status::lw_status::LW_OUT_OF_MEMORY;

/// A struct on its way to the host, or back to be freed, with all that it points to.
#[repr(transparent)]
pub(crate) struct Record<S>(Option<Box<Whole<S>>>);

/// The fields come first, so that a pointer to this is a pointer to them.
#[repr(C)]
struct Whole<S> {
    fields: S,
    parts: Parts,
}

/// Holds what the fields of a [`Record`] point to.
pub(crate) struct Parts(Bump);

impl<S> Record<S> {
    pub(crate) fn new(fill: impl FnOnce(&Parts) -> Outcome<S>) -> Outcome<Self> {
        let parts = Parts(Bump::new());
        Ok(Self(Some(Box::new(Whole { fields: fill(&parts)?, parts }))))
    }
}

impl Parts {
    pub(crate) fn one<T: Copy>(&self, item: T) -> Outcome<*const T> {
        Ok(self.0.try_alloc(item)?)
    }

    pub(crate) fn array<I: IntoIterator, T: Copy>(
        &self,
        items: I,
        mut convert: impl FnMut(I::Item) -> Outcome<T>,
    ) -> Outcome<*const T> {
        let mut converted = Vec::new();
        for item in items {
            converted.try_reserve(1)?;
            converted.push(convert(item)?);
        }
        Ok(self.0.try_alloc_slice_copy(&converted)?.as_ptr())
    }

    /// The first `count` of `units`, and zeros after them.
    pub(crate) fn padded<U: Default>(
        &self,
        mut units: impl Iterator<Item = U>,
        count: usize,
    ) -> Outcome<&[U]> {
        Ok(self.0.try_alloc_slice_fill_with(count, |_| units.next().unwrap_or_default())?)
    }
}

impl From<AllocErr> for Failure {
    fn from(_: AllocErr) -> Self {
        let (code, english) = ("out-of-memory", "out of memory");
        Self::Refused { status: LW_OUT_OF_MEMORY, code, english, subject: "" }
    }
}
