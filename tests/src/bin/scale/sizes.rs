//! Each size at what is usual, at the largest that we state, and between.

use std::time::{Duration, Instant};

use likewise::{Cells, Checked, Sheet};
use likewise_tests::benchmark::table::{Row, milliseconds, quantile};
use likewise_tests::{Result, Task, heap, strain};

const RUNS: usize = 3;
const STAGES: [&str; 4] = ["sample ms", "learn ms", "apply ms", "check ms"];

pub(crate) fn figures(only: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let mut add = |name: String, task: &dyn Fn() -> Result<Task>, examples, slips: &[usize]| {
        if name.contains(only) {
            rows.push([vec![("table", name)], measured(&task()?, examples, slips)?].concat());
        }
        Result::Ok(())
    };
    for height in [1_000, 1_000_000, 10_000_000] {
        add(format!("{height} rows"), &|| strain::tall(height), 2, &[])?;
    }
    for width in [20, 200, 2_000] {
        add(format!("{width} columns"), &|| strain::wide(width), 2, &[])?;
    }
    let outputs: [(_, fn(&str) -> _); 3] = [
        ("last word", strain::last_word),
        ("capitals", str::to_uppercase),
        ("dashes for spaces", |text| text.replace(' ', "-")),
    ];
    for (name, output) in outputs {
        for length in [3_277, 32_767] {
            add(format!("{length} characters, {name}"), &|| strain::long(length, output), 2, &[])?;
        }
    }
    for examples in [5, 100, 1_000, 90_000] {
        let task = || strain::tall(examples + 1_000);
        add(format!("{examples} examples"), &task, examples, &[])?;
        add(format!("{examples} examples, one slip"), &task, examples, &[examples / 2])?;
    }
    Ok(rows)
}

fn measured(task: &Task, examples: usize, slips: &[usize]) -> Result<Row> {
    let (rows, mut times, mut row) = (task.batch(), STAGES.map(|_| Vec::new()), Row::new());
    let (mut cells, mut checked) = (Cells::default(), Checked::default());
    for _ in 0..RUNS {
        let mut session = strain::session(Sheet::default(), task, examples, slips)?;
        let (learned, peak) = heap::peak_of(|| {
            timed(&mut times[0], || session.add_rows(&rows))?;
            timed(&mut times[1], || session.learn(None))
        });
        let learned = learned?;
        if let Ok(program) = learned.program() {
            timed(&mut times[2], || program.apply(&rows, &mut cells))?;
            timed(&mut times[3], || learned.check(&rows, &mut checked))?;
        }
        let is_right = cells.iter().map(|cell| cell.text).eq(&task.outputs)
            && learned.suspects().iter().map(|it| it.row() as usize).eq(slips.iter().copied());
        row = vec![("right", is_right.to_string()), ("peak KiB", (peak >> 10).to_string())];
    }
    let medians = times.map(|mut times| milliseconds(quantile(&mut times, 0.5)));
    row.extend(STAGES.into_iter().zip(medians));
    Ok(row)
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}
