//! How far one value is from another, from 0 to 1, for the kinds of value that languages share.

pub(crate) fn number_distance(a: i64, b: i64) -> f32 {
    1.0 - 4.0 / (a.abs_diff(b) as f32 + 4.0)
}

/// By their longest common subsequence, as far as a word has a bit for each byte. Bytes are
/// compared without their top bit.
pub(crate) fn text_distance(a: &[u8], b: &[u8]) -> f32 {
    let mut places = [0u64; 128];
    b.iter()
        .take(64)
        .enumerate()
        .for_each(|(at, &byte)| places[usize::from(byte) % 128] |= 1 << at);
    let step = |row: u64, &byte: &u8| {
        let matched = row & places[usize::from(byte) % 128];
        row.wrapping_add(matched) | (row - matched)
    };
    let common = a.iter().take(128).fold(u64::MAX, step).count_zeros();
    1.0 - 2.0 * common as f32 / (a.len() + b.len() + 1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_in_common_is_nearer() {
        let texts = ["Lovelace.", "A. Lovelace", "lace", "xyz"];
        let distances = texts.map(|text| text_distance(text.as_bytes(), b"Lovelace"));
        assert!(distances.is_sorted_by(|a, b| a < b) && distances[3] == 1.0, "{distances:?}");
        assert!(
            [6, 0, i64::MIN].map(|number| number_distance(number, 5)).is_sorted_by(|a, b| a < b)
        );
    }
}
