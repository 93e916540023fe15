//! The column that `--marks` writes. A later run must know it again, and not learn from it.

use likewise::Doubt;

use crate::table::Grid;

pub(crate) const HEADER: &str = "Doubt";

/// The column of an earlier run's marks. One of that name with anything else in it is the user's.
pub(crate) fn find(grid: &Grid, header: usize) -> Option<usize> {
    let column =
        (0..grid.row(header).len()).rfind(|&at| grid.cell(header, at).text.trim() == HEADER)?;
    let reasons = [Doubt::NoValue, Doubt::Rivals, Doubt::Unusual, Doubt::ThinEvidence]
        .map(|doubt| doubt.message().to_string());
    // The mark of a slip names its row.
    let is_slip = |text: &str| text.starts_with("row ") && text.contains(" has \"");
    let is_mark =
        |text: &str| text.is_empty() || reasons.iter().any(|it| it == text) || is_slip(text);
    (header + 1..grid.height())
        .all(|row| is_mark(grid.cell(row, column).text.trim()))
        .then_some(column)
}
