//! The most that each search holds, as a share of its limit.

use likewise_tests::benchmark::table::Row;
use likewise_tests::{Result, heap, strain};

const LIMITS: [(&str, usize); 5] = [
    ("128 KiB", 128 << 10),
    ("512 KiB", 512 << 10),
    ("2 MiB", 2 << 20),
    ("8 MiB", 8 << 20),
    ("32 MiB", 32 << 20),
];

pub(crate) fn figures(only: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, session) in strain::searches()?.into_iter().filter(|it| it.0.contains(only)) {
        let mut row = vec![("search", name)];
        for (heading, bytes) in LIMITS {
            let mut session = session.clone();
            session.options_mut().limits.bytes = bytes;
            let (learned, peak) = heap::peak_of(|| session.learn(None));
            let stop = format!("{:?}", learned?.stop()).to_lowercase();
            row.push((heading, format!("{:.2} {stop}", peak as f64 / bytes as f64)));
        }
        rows.push(row);
    }
    Ok(rows)
}
