//! Text in either encoding: borrowed from the host, lent to it, or given to it.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::c_char;

use self::lw_encoding::*;
use crate::boundary::{Enum, Failure, Out, Outcome, Parts, Record, guard_out, slice};
use crate::message::lw_message;
use crate::status::lw_status;

/// How text is stored.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_encoding {
    /// Code units are bytes.
    LW_UTF8 = 0,
    /// Code units are `uint16_t`, in the machine's byte order.
    LW_UTF16 = 1,
}

impl Enum<lw_encoding> {
    pub(crate) fn get(self) -> Outcome<lw_encoding> {
        self.choose(&[(LW_UTF8, LW_UTF8), (LW_UTF16, LW_UTF16)])
    }
}

/// Borrowed text, which need not end in a NUL. Text from the library is UTF-8 unless you asked for
/// UTF-16, and its `data` is never null. Inside a struct that you free, a NUL does follow it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_text {
    /// The first code unit; cast it for UTF-16. It may be null if `length` is 0.
    data: *const c_char,
    /// In code units.
    length: usize,
    encoding: Enum<lw_encoding>,
}

/// Code units that have not been validated.
#[derive(Clone, Copy)]
pub(crate) enum Units<'a> {
    Utf8(&'a [u8]),
    Utf16(&'a [u16]),
}

impl lw_text {
    /// Lends text to the host. The call's documentation must say how long it lives.
    pub(crate) fn lend(text: &str) -> Self {
        let data = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        Self { data, length: text.len(), encoding: LW_UTF8.into() }
    }

    /// Copies text into a record, with a NUL after it.
    pub(crate) fn copy(text: &str, parts: &Parts) -> Outcome<Self> {
        let data = parts.padded(text.bytes(), text.len() + 1)?.as_ptr().cast();
        Ok(Self { data, ..Self::lend(text) })
    }

    pub(crate) fn lend_utf16(units: &[u16]) -> Self {
        Self { data: units.as_ptr().cast(), length: units.len(), encoding: LW_UTF16.into() }
    }

    /// The host's text in the argument or field `name`.
    pub(crate) fn get(&self, name: &'static str) -> Outcome<Cow<'_, str>> {
        let text = match self.units(name)? {
            Units::Utf8(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
            Units::Utf16(units) => {
                let mut bytes = Vec::new();
                push_utf8(units, &mut bytes)?;
                String::from_utf8(bytes).ok().map(Cow::Owned)
            }
        };
        text.ok_or_else(|| Failure::invalid("invalid-text", "`{}` is not valid Unicode", name))
    }

    pub(crate) fn units(&self, name: &'static str) -> Outcome<Units<'_>> {
        // SAFETY: the host's text has `length` code units, and lives until its call returns.
        unsafe {
            match self.encoding.get()? {
                LW_UTF8 => slice(self.data.cast(), self.length, name).map(Units::Utf8),
                LW_UTF16 => slice(self.data.cast(), self.length, name).map(Units::Utf16),
            }
        }
    }
}

impl Units<'_> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Utf8(bytes) => bytes.len(),
            Self::Utf16(units) => units.len(),
        }
    }

    /// The units from `start` up to `end`, if there are such.
    pub(crate) fn between(self, start: u64, end: u64) -> Option<Self> {
        let range = usize::try_from(start).ok()?..usize::try_from(end).ok()?;
        match self {
            Self::Utf8(bytes) => bytes.get(range).map(Self::Utf8),
            Self::Utf16(units) => units.get(range).map(Self::Utf16),
        }
    }
}

/// A byte that no UTF-8 holds. It stands for what cannot be converted, which so stays invalid.
pub(crate) const NOT_UTF8: u8 = 0xFF;

pub(crate) fn push_utf8(units: &[u16], bytes: &mut Vec<u8>) -> Outcome {
    bytes.try_reserve(units.len().saturating_mul(3))?;
    if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
        bytes.extend(units.iter().map(|&unit| unit as u8));
        return Ok(());
    }
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(char) => bytes.extend_from_slice(char.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(_) => bytes.push(NOT_UTF8),
        }
    }
    Ok(())
}

/// Text that you own, and free with `lw_string_free`. Only the library makes one.
#[repr(C)]
pub(crate) struct lw_string {
    text: lw_text,
}

impl lw_string {
    pub(crate) fn record(text: &str) -> Outcome<Record<Self>> {
        Record::new(|parts| Ok(Self { text: lw_text::copy(text, parts)? }))
    }
}

/// # Text and messages
///
/// Copies `text` into `encoding`, for a host that wants a message or a formula in UTF-16.
#[unsafe(no_mangle)]
extern "C" fn lw_string_new(
    text: lw_text,
    encoding: Enum<lw_encoding>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let text = text.get("text")?;
        match encoding.get()? {
            LW_UTF8 => lw_string::record(&text),
            LW_UTF16 => Record::new(|parts| {
                let length = text.encode_utf16().count();
                let units = parts.padded(text.encode_utf16(), length + 1)?;
                Ok(lw_string { text: lw_text { length, ..lw_text::lend_utf16(units) } })
            }),
        }
    })
}

/// Frees a string.
#[unsafe(no_mangle)]
extern "C" fn lw_string_free(string: Record<lw_string>) {
    drop(string);
}
