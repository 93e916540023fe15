//! The features through the command line, each as a whole process that reads and writes CSV.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::Stopwatch;
use super::tickets::{MISTYPED, Tickets};
use crate::Result;

pub(super) fn time(
    likewise: &Path,
    table: &Tickets,
    folder: &Path,
    watch: &mut Stopwatch,
) -> Result<()> {
    let (likewise, Tickets { wanted, mistyped, .. }) = (fs::canonicalize(likewise)?, table);
    for (name, examples) in [("1.csv", &wanted[..1]), ("3.csv", &wanted[..3]), ("5.csv", mistyped)]
    {
        let mut writer = csv::Writer::from_path(folder.join(name))?;
        writer.write_record(["Ticket", "Owner", "Label"])?;
        for (row, (ticket, owner)) in table.tickets.iter().zip(&table.owners).enumerate() {
            writer.write_record([
                ticket.as_str(),
                owner,
                examples.get(row).map_or("", String::as_str),
            ])?;
        }
        writer.flush()?;
    }
    fs::write(folder.join("answer"), "1\n")?;

    let filled = format!("Filled {} cells", wanted.len() - 3);
    let slip = format!("row {}", MISTYPED + 2);
    for (feature, arguments, expected) in [
        ("Fill", "fill 3.csv", &*filled),
        ("Doubts", "fill 1.csv --marks", "Filled"),
        ("Question and answer", "fill 1.csv --ask", "What should"),
        ("Slip", "fill 5.csv", &slip),
        ("Proposal", "fill 1.csv --proposals proposal", "1 fit every example"),
        ("Formula", "fill 3.csv --formula", &filled),
        ("Save", "fill 3.csv --save program", &filled),
        ("Load and apply", "apply program 3.csv", &filled),
        ("Audit", "audit 3.csv", ""),
    ] {
        watch.time(feature, || {
            let mut command = Command::new(&likewise);
            command.args(arguments.split(' ')).current_dir(folder);
            command.stdin(File::open(folder.join("answer"))?);
            let run = command.stdout(File::create(folder.join("output"))?).output()?;
            let messages = String::from_utf8(run.stderr)?;
            let is_right = run.status.success() && messages.contains(expected);
            if is_right { Ok(String::new()) } else { Err(messages.into()) }
        })?;
    }
    Ok(())
}
