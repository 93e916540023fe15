//! Whether confidences mean what they say, and whether fills are offered only where there is a rule.

mod plot;

use std::path::PathBuf;

use fastrand::Rng;
use likewise::Filled;

use super::accuracy::Tasks;
use super::table;
use crate::measure::first_rows;
use crate::{Likewise, Result, Task};

/// The upper ends of the bins. Most cells are near the top, so the bins narrow there.
const BINS: [f32; 9] = [0.1, 0.3, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 1.0];
const EXAMPLES: [usize; 3] = [1, 2, 3];

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    tasks: Tasks,
    /// Draw the plot into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// Cells of like confidence. Each fill has the same weight, shared among its cells.
#[derive(Clone, Copy, Default)]
struct Bin {
    weight: f64,
    confidence: f64,
    right: f64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let tasks = arguments.tasks.read()?;
    let bins = bins(&tasks);
    let percent = |share: f64| format!("{:.1}", 100.0 * share);
    let row = |bin: &Bin| {
        let figures =
            [("confidence", bin.confidence), ("right", bin.right), ("cells, %", bin.weight)];
        figures.map(|(heading, share)| (heading, percent(share))).into()
    };
    table::print(&bins.iter().map(row).collect::<Vec<_>>());
    let error = bins.iter().map(|bin| bin.weight * (bin.confidence - bin.right).abs()).sum();
    println!("\nExpected calibration error: {} points\n", percent(error));
    if let Some(path) = &arguments.svg {
        std::fs::write(path, plot::draw(&bins))?;
    }

    let (shuffled, unrelated) = without_rules(&tasks);
    let rows = EXAMPLES.map(|examples| {
        let (offered, right) = offers(&tasks, examples);
        vec![
            ("examples", examples.to_string()),
            ("offered", percent(offered)),
            ("of those, all right", percent(right)),
            ("offered, shuffled", percent(offers(&shuffled, examples).0)),
            ("offered, unrelated", percent(offers(&unrelated, examples).0)),
        ]
    });
    table::print(&rows);
    Ok(())
}

fn fill(task: &Task, examples: usize) -> Option<Filled> {
    let mut session = Likewise::default().session(task, &first_rows(task, examples)).ok()?;
    session.fill(&task.batch(), None).ok()
}

/// The bins that have any cell. Cells with no value or no input claim nothing, and are left out.
fn bins(tasks: &[Task]) -> Vec<Bin> {
    let mut bins = [Bin::default(); BINS.len()];
    for (task, examples) in tasks.iter().flat_map(|task| EXAMPLES.map(|count| (task, count))) {
        let Some(Filled { checked, .. }) = fill(task, examples) else { continue };
        let claims = |&row: &usize| {
            checked.cells().get(row).value().is_some() && !task.row(row).concat().is_empty()
        };
        let rows: Vec<_> = (examples..checked.cells().len()).filter(claims).collect();
        for &row in &rows {
            let (confidence, weight) = (checked.confidences()[row], 1.0 / rows.len() as f64);
            let bin = &mut bins[BINS.partition_point(|&end| end < confidence)];
            bin.weight += weight;
            bin.confidence += weight * f64::from(confidence);
            bin.right += weight * f64::from(checked.cells().get(row).text == task.outputs[row]);
        }
    }
    let total: f64 = bins.iter().map(|bin| bin.weight).sum();
    let mean = |Bin { weight, confidence, right }| Bin {
        weight: weight / total,
        confidence: confidence / weight,
        right: right / weight,
    };
    bins.into_iter().filter(|bin| bin.weight > 0.0).map(mean).collect()
}

/// The share of the columns that are offered, and the share of those that are wholly right.
fn offers(tasks: &[Task], examples: usize) -> (f64, f64) {
    let tasks: Vec<_> = tasks.iter().filter(|task| task.height() > examples).collect();
    let offer = |task: &&Task| {
        let filled = fill(task, examples).filter(|filled| filled.learned.worth_offering())?;
        Some(filled.checked.cells().iter().map(|cell| cell.text).eq(&task.outputs))
    };
    let offers: Vec<bool> = tasks.iter().filter_map(offer).collect();
    let right = offers.iter().filter(|&&right| right).count();
    (offers.len() as f64 / tasks.len() as f64, right as f64 / offers.len() as f64)
}

/// Columns that have no rule: each task's inputs with the outputs of its other rows, and with the
/// outputs of another task. No row keeps its own output.
fn without_rules(tasks: &[Task]) -> (Vec<Task>, Vec<Task>) {
    let mut random = Rng::with_seed(1);
    let mut mix = |task: &Task, source: &Task| {
        let output = |own: &String| {
            let others: Vec<_> = source.outputs.iter().filter(|&other| other != own).collect();
            random.choice(others).cloned()
        };
        Some(Task {
            outputs: task.outputs.iter().map(output).collect::<Option<_>>()?,
            ..task.clone()
        })
    };
    let shuffled = tasks.iter().filter_map(|task| mix(task, task)).collect();
    let far_apart = tasks.iter().zip(tasks.iter().cycle().skip(tasks.len() / 2));
    (shuffled, far_apart.filter_map(|(task, source)| mix(task, source)).collect())
}
