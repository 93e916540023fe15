//! Applying to a text file on every core, in constant memory.
//!
//! Only a reader that has seen all the quotes so far knows where a record starts, so one thread
//! reads. It deals stretches of records to the workers in turn, and the writer collects them in
//! the same turn, which keeps their order. Every queue is bounded.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use likewise::Cells;

use super::plan::Plan;
use crate::failure::Result;
use crate::output::Output;
use crate::summary::{Rows, Summary};
use crate::table::{Records, Stream, Style};
use crate::terminal::note;

const QUEUED: usize = 4;
/// Shorter runs show no progress.
const PATIENCE: Duration = Duration::from_millis(500);

struct Job {
    records: Records,
    rows: Vec<usize>,
    /// How many data rows come before.
    position: usize,
}

type Done = Result<(Vec<u8>, Summary)>;

/// `size` is that of the file, if it is known.
pub(super) fn run(
    plan: &Plan<'_>,
    first: Records,
    stream: Stream,
    size: Option<u64>,
    output: &mut Output,
) -> Result<Summary> {
    let style = stream.style();
    let style = if output.is_terminal() { style.in_utf8() } else { style };
    thread::scope(|scope| {
        let start_worker = |_| {
            let ((deal, jobs), (hand_in, done)) = (sync_channel(QUEUED), sync_channel(QUEUED));
            scope.spawn(move || {
                let mut outputs = Cells::default();
                jobs.iter()
                    .try_for_each(|job| hand_in.send(work(plan, style, &job, &mut outputs)).ok())
            });
            (deal, done)
        };
        let (deal, done): (Vec<_>, Vec<_>) =
            (0..thread::available_parallelism().map_or(1, usize::from)).map(start_worker).unzip();
        let writer = scope.spawn(move || write(&done, output));
        let read = read(plan, first, stream, size, deal);
        let summary = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        plan.layout.notes(&read?).iter().for_each(note);
        Ok(summary)
    })
}

/// Gives the rows that were left out. It stops early if the writer has failed.
fn read(
    plan: &Plan<'_>,
    mut records: Records,
    mut stream: Stream,
    size: Option<u64>,
    workers: Vec<SyncSender<Job>>,
) -> Result<Rows> {
    let mut left_out = Rows::default();
    let (started, progress, mut position) = (Instant::now(), progress_bar(size), 0);
    for worker in workers.iter().cycle() {
        let body = plan.layout.body(&records.grid, records.rows_above, records.ends_file);
        let (ends_file, count) = (records.ends_file, body.rows.len());
        left_out.merge(body.left_out);
        if worker.send(Job { records, rows: body.rows, position }).is_err() || ends_file {
            break;
        }
        if started.elapsed() > PATIENCE {
            progress.set_position(stream.bytes_read());
        }
        position += count;
        records = stream.next_stretch()?;
    }
    Ok(left_out)
}

/// It draws only on a terminal, and clears itself when dropped.
fn progress_bar(size: Option<u64>) -> ProgressBar {
    let (bar, template) = match size.filter(|&size| size > 0) {
        Some(size) => (ProgressBar::new(size), "{wide_bar} {bytes} of {total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{bytes} read"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}

fn work(plan: &Plan<'_>, style: Style, job: &Job, outputs: &mut Cells) -> Done {
    let Job { records, rows, position } = job;
    let (edits, mut summary) =
        plan.edits(&records.grid, rows, (records.rows_above, *position), outputs)?;
    let written = style.splice(records, &edits)?;
    summary.guarded.extend(written.guarded);
    Ok((written.bytes, summary))
}

fn write(workers: &[Receiver<Done>], output: &mut Output) -> Result<Summary> {
    let mut total = Summary::default();
    for done in workers.iter().cycle().map_while(|worker| worker.recv().ok()) {
        let (bytes, summary) = done?;
        output.write(&bytes)?;
        total.merge(summary);
    }
    Ok(total)
}
