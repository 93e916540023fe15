//! Work on short texts. Searches go eight bytes at a time.
//!
//! Most cells are too short to repay a vectorised search, and a loop over their bytes ends at a
//! place that the processor cannot foresee.

use alloc::string::String;

const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);

/// The top bit of each byte of `word` that is `byte`.
#[inline(always)]
fn hits(word: &[u8; 8], byte: u8) -> u64 {
    let others = u64::from_le_bytes(*word) ^ u64::from_ne_bytes([byte; 8]);
    !(((others & LOW_BITS) + LOW_BITS) | others | LOW_BITS)
}

/// The first place of `byte`, at `from` or later.
#[inline(always)]
pub(super) fn find(bytes: &[u8], byte: u8, mut from: usize) -> Option<usize> {
    while from < bytes.len() {
        // The last word may overlap what has been passed.
        let start = from.min(bytes.len().saturating_sub(8));
        let Some(word) = bytes[start..].first_chunk() else {
            return Some(from + bytes[from..].iter().position(|&it| it == byte)?);
        };
        match hits(word, byte) >> (8 * (from - start)) {
            0 => from += 8,
            found => return Some(from + found.trailing_zeros() as usize / 8),
        }
    }
    None
}

/// The last place of `byte` before `end`.
#[inline(always)]
pub(super) fn find_back(bytes: &[u8], byte: u8, mut end: usize) -> Option<usize> {
    while end > 0 {
        let start = end.saturating_sub(8);
        let Some(word) = bytes[start..].first_chunk() else {
            return bytes[..end].iter().rposition(|&it| it == byte);
        };
        match hits(word, byte) << (8 * (start + 8 - end)) {
            0 => end = start,
            found => return Some(end - 1 - found.leading_zeros() as usize / 8),
        }
    }
    None
}

/// Separators and initials are one byte, and are not worth a call to copy.
#[inline(always)]
pub(in crate::languages::sheet) fn append(out: &mut String, text: &str) {
    match *text.as_bytes() {
        [byte @ 0..0x80] => out.push(byte.into()),
        _ => out.push_str(text),
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn they_agree_with_a_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in (0..40).cycle().take(4000) {
            let choices = [0, 1, b',', b'-', b'a', 0x7F, 0x80, 0xAC, 0xFF];
            let bytes: Vec<u8> = (0..len).filter_map(|_| random.choice(choices)).collect();
            let (byte, at) = (choices[random.usize(..choices.len())], random.usize(..=len));
            assert_eq!(find(&bytes, byte, at), (at..len).find(|&it| bytes[it] == byte));
            assert_eq!(find_back(&bytes, byte, at), (0..at).rfind(|&it| bytes[it] == byte));
        }
    }
}
