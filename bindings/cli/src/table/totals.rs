//! Rows that sum up a table or remark on it, and so are not to be filled.
//!
//! No one sign will do: a company may be called Total, and a total may have any label or none. So a
//! total needs two of three: a word such as `Total`, a figure that adds up those above it, and a
//! gap before its figures in a column that usually has a value.

use super::grid::{Grid, has_digit, is_empty};

/// The most rows that are added up.
const ADDENDS: usize = 200;
const MOST_TOTALS: usize = 3;
const MOST_REMARKS: usize = 5;
const MOST_LABEL_WORDS: usize = 4;

/// They mark a total as the first or last word of a label.
const WORDS: &str = "total totals subtotal sub-total sous-total totaux totale subtotale totaal \
    subtotaal totalt summe gesamt gesamtsumme insgesamt zwischensumme razem celkem yhteensä \
    összesen toplam итого всего 合计 总计 小计 合計 総計 總計 小計 합계 소계";
/// These are also names and common words, and so count only as a whole label.
const LABELS: &str = "sum suma summa soma average mittelwert moyenne promedio";

/// Finds such rows in a table whose `usual` columns mostly have a value.
pub(super) struct Totals {
    pub(super) usual: Vec<usize>,
}

impl Totals {
    /// Whether a row anywhere in the table is a label, a gap and figures alone.
    #[inline]
    pub(super) fn is_subtotal(&self, grid: &Grid, row: usize) -> bool {
        self.gap(grid, row).is_some_and(|gap| {
            grid.occupied(row).any(|column| column > gap && has_digit(grid.cell(row, column)))
                && only_text(grid, row).is_some_and(is_label)
        })
    }

    /// How many of the last `rows` are totals and remarks. `is_whole` says that none lie above.
    pub(super) fn footer(&self, grid: &Grid, rows: &[usize], is_whole: bool) -> usize {
        let mut end = rows.len() - self.remarks(grid, rows);
        for _ in 0..MOST_TOTALS {
            match &rows[..end] {
                [above @ .., last] if self.is_total(grid, *last, above, is_whole) => end -= 1,
                _ => break,
            }
        }
        rows.len() - end
    }

    /// The fence of a pasted code block, or lone cells after a blank row, such as `Source: …`.
    fn remarks(&self, grid: &Grid, rows: &[usize]) -> usize {
        let lone = |&row: &usize| {
            let column = grid.occupied(row).next().filter(|_| grid.occupied(row).count() == 1);
            Some((row, grid.cell(row, column?).text.trim()))
        };
        let lines = rows.iter().skip(1).rev().take(MOST_REMARKS).map_while(lone);
        // Of two usual columns, one may be that which is waiting to be filled.
        let is_remark = |text: &str| match self.usual.len() {
            0 | 1 => false,
            2 => text.contains(": ") || text.starts_with(['*', '#', '©']),
            _ => true,
        };
        let starts =
            |&(_, (row, text)): &_| text == "```" || grid.is_blank(row - 1) && is_remark(text);
        (1..).zip(lines).filter(starts).last().map_or(0, |(count, _)| count)
    }

    fn is_total(&self, grid: &Grid, row: usize, above: &[usize], is_whole: bool) -> bool {
        let Some(&previous) = above.last() else { return false };
        let is_figure = |&column: &usize| {
            has_digit(grid.cell(row, column)) && has_digit(grid.cell(previous, column))
        };
        let figures: Vec<_> = grid.occupied(row).filter(is_figure).collect();
        let Some(&last_figure) = figures.last() else { return false };
        let sample = &above[above.len().saturating_sub(ADDENDS)..];
        let is_all = is_whole && sample.len() == above.len();
        let sums = |least| figures.iter().any(|&at| adds_up(grid, row, at, sample, is_all, least));
        let has_gap = self.gap(grid, row).is_some_and(|gap| gap < last_figure);
        if has_label(grid, row) {
            has_gap || sums(2) || only_text(grid, row).is_some_and(is_bare_label)
        } else {
            has_gap && sums(3)
        }
    }

    #[inline]
    fn gap(&self, grid: &Grid, row: usize) -> Option<usize> {
        self.usual.iter().copied().find(|&column| !grid.has_value(row, column))
    }
}

pub(super) fn has_label(grid: &Grid, row: usize) -> bool {
    grid.row(row).any(|cell| is_label(cell.text))
}

/// The row's one cell without a digit, if it has just one.
fn only_text(grid: &Grid, row: usize) -> Option<&str> {
    let mut texts = grid.row(row).filter(|&cell| !is_empty(cell) && !has_digit(cell));
    texts.next().filter(|_| texts.next().is_none()).map(|cell| cell.text)
}

fn words(label: &str) -> Vec<String> {
    let trim = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let words = label.split_whitespace().map(trim).filter(|word| !word.is_empty());
    words.take(MOST_LABEL_WORDS + 1).collect()
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_label(text: &str) -> bool {
    match &words(text)[..] {
        [only] => among(WORDS, only) || among(LABELS, only),
        all @ [first, .., last] if all.len() <= MOST_LABEL_WORDS => {
            among(WORDS, first) || among(WORDS, last)
        }
        _ => false,
    }
}

fn is_bare_label(text: &str) -> bool {
    let words = words(text);
    is_label(text) && (words.len() == 1 || words == ["grand", "total"])
}

/// Whether a cell is the sum of at `least` so many above it, under either decimal mark. Where these
/// are not `all` of them, it need only be larger.
fn adds_up(
    grid: &Grid,
    row: usize,
    column: usize,
    above: &[usize],
    all: bool,
    least: usize,
) -> bool {
    const ROUNDING: f64 = 1e-4;
    ['.', ','].into_iter().any(|mark| {
        let figure = |&row: &usize| {
            let kept = grid.cell(row, column).text.chars();
            let kept = kept.filter(|&c| c.is_ascii_digit() || c == '-' || c == mark);
            kept.collect::<String>().replace(',', ".").parse::<f64>().ok()
        };
        let addends: Vec<_> = above.iter().filter_map(figure).filter(|&it| it != 0.0).collect();
        figure(&row).filter(|_| addends.len() >= least).is_some_and(|total| match all {
            true => (addends.iter().sum::<f64>() - total).abs() <= ROUNDING * total.abs(),
            false => addends.iter().map(|it| it.abs()).sum::<f64>() <= total.abs(),
        })
    })
}
