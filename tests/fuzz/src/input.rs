//! A fuzzer's text as a source and some cells to run it on.

use likewise::{Batch, Cell, Cells, Kind};

const TEXTS: [&str; 9] = [
    "",
    "Dr Ada M. de Lovelace, (42) \"x\" a@b.org",
    " e\u{301}ǅß İ👩‍👩‍👧,\r\n日本 ",
    "-79228162514264337593543950335",
    "1,234.50",
    "31/12/9999 23:59:59.999 -14:00",
    "[3,-1,0,2147483647]",
    "[[0,1,1],[2,0,1]]",
    "2",
];
const TYPED: [(Kind, f64); 5] = [
    (Kind::Number, f64::NAN),
    (Kind::Number, -1e308),
    (Kind::DateTime, 60.5),
    (Kind::Duration, 1e18),
    (Kind::Error, 0.0),
];
const MOST_CELLS: usize = 6;
const WIDTH: usize = 3;

/// The source comes first. After a line of `---`, each line is a cell.
pub struct Input<'a> {
    pub source: &'a str,
    columns: Vec<Cells>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        let (source, lines) = text.split_once("\n---\n").unwrap_or((text, ""));
        let texts = lines.lines().take(MOST_CELLS).chain(TEXTS).map(Cell::from);
        let typed = TYPED.map(|(kind, number)| Cell { kind, text: "7", number });
        let cells: Vec<_> = texts.chain(typed).collect();
        let column = |shift| cells.iter().copied().cycle().skip(shift).take(cells.len());
        Self { source, columns: (0..WIDTH).map(|at| Cells::collect(column(at)).unwrap()).collect() }
    }

    /// Its own cells and some awkward ones, each in every column.
    pub fn rows(&self) -> Batch<'_> {
        let rows = Batch::new(self.columns[0].len(), self.columns.iter().map(Cells::column));
        rows.unwrap().starting_at(u64::MAX - 8)
    }
}
