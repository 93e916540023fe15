//! The time to choose a question in a large table.

use std::time::Instant;

use fastrand::Rng;
use likewise::{Batch, Cells, Policy, VersionSpace};

use crate::Result;
use crate::benchmark::table::{self, milliseconds, quantile};

const PROGRAMS: usize = 1000;
const ROWS: usize = 10_000;
const RUNS: usize = 9;

pub(super) fn run() -> Result<()> {
    let others: Vec<_> = (0..8).map(|option| format!("output {option}")).collect();
    let mut random = Rng::with_seed(1);
    let mut rows = Vec::new();
    for dissent in [5, 50, 100] {
        let mut output =
            |_| if random.u8(..100) < dissent { &*others[random.usize(..8)] } else { "usual" };
        let outputs = (0..PROGRAMS).map(|_| Cells::collect((0..ROWS).map(&mut output)));
        let outputs: Vec<_> = outputs.collect::<std::result::Result<_, _>>()?;
        let weights: Vec<_> = (0..PROGRAMS).map(|_| random.f32() + 0.01).collect();
        let start = Instant::now();
        let mut space =
            VersionSpace::new(&Batch::new(ROWS, outputs.iter().map(Cells::column))?, &weights)?;
        let mut row = vec![
            ("unusual outputs, %", dissent.to_string()),
            ("read ms", milliseconds(start.elapsed())),
        ];
        for (heading, policy) in
            [("weighted ms", Policy::Weighted), ("maximin ms", Policy::Maximin)]
        {
            space.set_policy(policy);
            let mut times = [(); RUNS].map(|()| {
                let start = Instant::now();
                std::hint::black_box(space.question());
                start.elapsed()
            });
            row.push((heading, milliseconds(quantile(&mut times, 0.5))));
        }
        rows.push(row);
    }
    table::print(&rows);
    Ok(())
}
