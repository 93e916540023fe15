//! Figures as a Markdown table, ready for the manual.

use std::time::Duration;

/// A row's cells, each under its heading.
pub type Row = Vec<(&'static str, String)>;

/// Prints the rows under all the headings that any of them has.
pub fn print(rows: &[Row]) {
    let mut columns: Vec<(&str, usize)> = Vec::new();
    for (heading, cell) in rows.iter().flatten() {
        let width = heading.len().max(cell.chars().count());
        match columns.iter_mut().find(|(known, _)| known == heading) {
            Some((_, widest)) => *widest = width.max(*widest),
            None => columns.push((heading, width)),
        }
    }
    let line = |cell: &dyn Fn(&str, usize) -> String| {
        let cells =
            columns.iter().map(|&(heading, width)| format!("{:>width$}", cell(heading, width)));
        println!("| {} |", cells.collect::<Vec<_>>().join(" | "));
    };
    line(&|heading, _| heading.into());
    line(&|_, width| "-".repeat(width));
    for row in rows {
        line(&|heading, _| {
            row.iter().find(|cell| cell.0 == heading).map(|cell| cell.1.clone()).unwrap_or_default()
        });
    }
}

/// The time within which this share of the runs ended.
pub fn quantile(times: &mut [Duration], share: f64) -> Duration {
    times.sort();
    let rank = (share * times.len() as f64).ceil() as usize;
    times.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}

/// A time as a cell.
pub fn milliseconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64() * 1000.0)
}
