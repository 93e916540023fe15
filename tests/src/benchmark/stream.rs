//! `likewise apply` on a large file, against copying that file through the csv crate.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::output_of;
use super::table::{self, milliseconds, quantile};
use crate::{Result, people};

const RUNS: usize = 5;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The `likewise` command
    #[arg(default_value = "target/release/likewise")]
    likewise: PathBuf,
    #[arg(long, default_value = "2000000")]
    rows: usize,
}

pub(super) fn run(Arguments { likewise, rows }: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [sample, program, large, output] =
        ["sample.csv", "program", "large.csv", "output.csv"].map(|name| folder.path().join(name));
    write_sample(&sample)?;
    output_of(
        Command::new(likewise)
            .arg("fill")
            .arg(&sample)
            .arg("--save")
            .arg(&program)
            .stdout(Stdio::null()),
    )?;
    let mut writer = csv::Writer::from_path(&large)?;
    writer.write_record(people::HEADERS)?;
    people::rows().take(*rows).try_for_each(|row| writer.write_record(row))?;
    writer.flush()?;

    let (mut copying, mut applying) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let (file, start) = (File::create(&output)?, Instant::now());
        copy(&large, file)?;
        copying.push(start.elapsed());
        let (file, start) = (File::create(&output)?, Instant::now());
        output_of(Command::new(likewise).arg("apply").args([&program, &large]).stdout(file))?;
        applying.push(start.elapsed());
    }
    check(&output, *rows)?;
    let [copying, applying] = [copying, applying].map(|mut times| quantile(&mut times, 0.5));
    table::print(&[vec![
        ("rows", rows.to_string()),
        ("MiB", (fs::metadata(&large)?.len() >> 20).to_string()),
        ("copy ms", milliseconds(copying)),
        ("apply ms", milliseconds(applying)),
        ("ratio", format!("{:.2}", applying.div_duration_f64(copying))),
    ]]);
    Ok(())
}

fn write_sample(path: &Path) -> Result<()> {
    let mut writer = csv::Writer::from_path(path)?;
    writer.write_record(people::HEADERS.iter().chain(&["Sort name"]))?;
    for (index, row) in people::rows().take(100).enumerate() {
        let example = if index < 3 { people::sort_name(&row[0]) } else { String::new() };
        writer.write_record(row.iter().chain([&example]))?;
    }
    Ok(writer.flush()?)
}

/// The fastest way that the crate offers: one record of bytes, reused.
fn copy(from: &Path, to: File) -> Result<()> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).buffer_capacity(1 << 17).from_path(from)?;
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 17).from_writer(to);
    let mut record = csv::ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        writer.write_byte_record(&record)?;
    }
    Ok(writer.flush()?)
}

fn check(output: &Path, rows: usize) -> Result<()> {
    let is_right = |record: &csv::StringRecord| {
        record.get(people::HEADERS.len()) == Some(&people::sort_name(&record[0]))
    };
    let right = csv::Reader::from_path(output)?.records().flatten().filter(is_right).count();
    if right == rows { Ok(()) } else { Err(format!("only {right} rows came out right").into()) }
}
