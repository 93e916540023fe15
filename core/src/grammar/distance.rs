//! How far apart two texts are, in the edits that a typist makes.

use alloc::vec::Vec;

/// Texts that differ over more characters than this count as wholly different there.
const LONGEST_ALIGNED: usize = 256;

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
pub(crate) fn edit_distance(a: &str, b: &str) -> usize {
    edit_distance_up_to(usize::MAX, a, b)
}

/// The edit distance, or `most` if that is less, which is quicker to find out.
pub(crate) fn edit_distance_up_to(most: usize, a: &str, b: &str) -> usize {
    let same = |(x, y): (char, char)| (x == y).then_some(x.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(same).sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a.chars().rev().zip(b.chars().rev()).map_while(same).sum();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let longest = a.chars().count().max(b.chars().count());
    if longest > LONGEST_ALIGNED || a.is_empty() || b.is_empty() {
        return longest.min(most);
    }
    let (a, b): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    let mut rows: [Vec<usize>; 3] = core::array::from_fn(|_| (0..=b.len()).collect());
    for i in 0..a.len() {
        rows.rotate_left(1);
        let [before, above, row] = &mut rows;
        row[0] = i + 1;
        for j in 0..b.len() {
            let replaced = above[j] + usize::from(a[i] != b[j]);
            let swaps = i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j];
            let swapped = if swaps { before[j - 1] + 1 } else { replaced };
            row[j + 1] = replaced.min(swapped).min(above[j + 1] + 1).min(row[j] + 1);
        }
        if row.iter().all(|&edits| edits >= most) {
            return most;
        }
    }
    rows[2][b.len()].min(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_of_the_hand_is_one_edit() {
        for typed in ["Smth", "Smiith", "Smíth", "Simth", "mSith"] {
            assert_eq!(edit_distance("Smith", typed), 1, "{typed}");
        }
        assert_eq!([2, 3, 9].map(|most| edit_distance_up_to(most, "kitten", "sitting")), [2, 3, 3]);
        assert_eq!((edit_distance("", "é é"), edit_distance("same", "same")), (3, 0));
    }
}
