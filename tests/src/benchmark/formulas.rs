//! Exports the program of each solved task, and has two real spreadsheets recalculate it.

use std::fmt::Write;
use std::process::Command;

use ironcalc_base::Model;
use likewise::{Cells, Program, Spreadsheet};

use super::accuracy::Tasks;
use crate::{Likewise, Result, Task, measure};

/// How many rows of a task are recalculated.
const ROWS: usize = 100;

/// Stands for the row's number in a reference, until the formula is copied down.
const ROW: &str = "\u{1}";

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    tasks: Tasks,
    /// List each formula, and why a task has none
    #[arg(long)]
    each: bool,
    /// Fail unless this percentage of the solved tasks has formulas that are right in both
    #[arg(long, value_name = "PERCENT", default_value = "0")]
    least: f64,
}

/// A solved task, laid out with its formula in column A and its inputs from B.
struct Export<'a> {
    task: &'a Task,
    first_row: usize,
    formula: Option<String>,
    /// What the program gives.
    cells: Cells,
}

impl<'a> Export<'a> {
    fn new(
        task: &'a Task,
        program: &Program,
        mut spreadsheet: Spreadsheet,
        first_row: usize,
    ) -> Result<Self> {
        spreadsheet.first_row = first_row as u32;
        spreadsheet.references = ('B'..='Z').map(|column| format!("{column}{ROW}")).collect();
        let mut cells = Cells::default();
        program.apply(&task.batch(), &mut cells)?;
        Ok(Self {
            task,
            first_row,
            formula: program.formula(&spreadsheet, &task.batch()).ok(),
            cells,
        })
    }

    /// Each row's number, formula and inputs.
    fn rows(&self) -> impl Iterator<Item = (usize, String, Vec<&str>)> {
        let numbers = (self.first_row..).zip(0..self.task.height().min(ROWS));
        numbers.filter_map(|(number, row)| {
            Some((
                number,
                self.formula.as_ref()?.replace(ROW, &number.to_string()),
                self.task.row(row),
            ))
        })
    }

    /// The first cell that is not the program's, if there is a formula.
    fn fault(&self, cells: &[String]) -> Option<String> {
        let (cell, right) = cells
            .iter()
            .zip(self.cells.iter().map(|it| it.text))
            .find(|(cell, right)| cell != right)?;
        Some(format!("gives {cell:?} for {right:?}"))
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (tasks, engine) = (arguments.tasks.read()?, Likewise::default());
    let (mut excel, mut calc, mut next_row) = (Vec::new(), Vec::new(), 1);
    for task in &tasks {
        let attempt = measure::correct(&engine, task).attempt;
        if let Some(program) = attempt.outcome.program.filter(|_| attempt.wrong.is_empty()) {
            excel.push(Export::new(task, &program, Spreadsheet::excel(), 2)?);
            let export = Export::new(task, &program, Spreadsheet::libreoffice(), next_row)?;
            next_row += export.rows().count();
            if arguments.each && export.formula.is_none() {
                println!("{}: none for {program}", task.name);
            }
            calc.push(export);
        }
    }

    let (calculated, mut right, mut wrong) = (in_libreoffice(&calc)?, 0, 0);
    for (excel, calc) in excel.iter().zip(&calc) {
        let cells =
            [in_ironcalc(excel)?, calculated[calc.first_row - 1..][..calc.rows().count()].into()];
        let mut holds = true;
        for ((host, export), cells) in
            [("IronCalc", excel), ("LibreOffice", calc)].into_iter().zip(cells)
        {
            let fault = export.fault(&cells);
            holds &= export.formula.is_some() && fault.is_none();
            // IronCalc departs from Excel in places, so its faults only count against the share.
            wrong += usize::from(fault.is_some() && host == "LibreOffice");
            if let Some(formula) =
                export.formula.as_ref().filter(|_| arguments.each || fault.is_some())
            {
                println!(
                    "{}: {host} {} {}",
                    export.task.name,
                    formula.replace(ROW, "2"),
                    fault.unwrap_or_default()
                );
            }
        }
        right += usize::from(holds);
    }
    let share = 100.0 * right as f64 / excel.len() as f64;
    println!(
        "{} solved tasks: {right} ({share:.1}%) have formulas that both recalculate right",
        excel.len()
    );
    match wrong {
        0 if share >= arguments.least => Ok(()),
        0 => Err(format!("that is under {}%", arguments.least).into()),
        _ => Err(format!("LibreOffice recalculated {wrong} formulas wrong").into()),
    }
}

fn in_ironcalc(export: &Export<'_>) -> Result<Vec<String>> {
    let mut model = Model::new_empty("export", "en", "UTC", "en")?;
    for (row, formula, inputs) in export.rows() {
        for (column, input) in (2..).zip(inputs).filter(|(_, input)| !input.is_empty()) {
            model.update_cell_with_text(0, row as i32, column, input)?;
        }
        model.set_user_input(0, row as i32, 1, formula)?;
    }
    model.evaluate();
    export.rows().map(|(row, ..)| Ok(model.get_formatted_cell_value(0, row as i32, 1)?)).collect()
}

/// Column A of one sheet that holds all the exports.
fn in_libreoffice(exports: &[Export<'_>]) -> Result<Vec<String>> {
    let mut sheet = String::new();
    for (_, formula, inputs) in exports.iter().flat_map(Export::rows) {
        let quoted = |input: &str| {
            if input.is_empty() {
                String::new()
            } else {
                format!("\"{}\"", input.replace('"', "\"\""))
            }
        };
        writeln!(
            sheet,
            "{formula}\t{}\t.",
            inputs.into_iter().map(quoted).collect::<Vec<_>>().join("\t")
        )?;
    }
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("sheet.csv"), sheet)?;
    // Tabs, quotes and UTF-8; quoted cells are text, and formulas are run.
    let ran = Command::new("soffice")
        .arg(format!("-env:UserInstallation=file://{}/profile", folder.path().display()))
        .args(["--headless", "--infilter=CSV:9,34,76,1,,1033,true,false,false,false,false,0,true"])
        .args([
            "--convert-to",
            "csv:Text - txt - csv (StarCalc):44,34,76",
            "--outdir",
            "out",
            "sheet.csv",
        ])
        .current_dir(&folder)
        .output()
        .map_err(|error| format!("LibreOffice's `soffice` could not be started: {error}"))?;
    if !ran.status.success() {
        return Err(String::from_utf8_lossy(&ran.stderr).into());
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(folder.path().join("out/sheet.csv"))?;
    reader.records().map(|record| Ok(record?[0].into())).collect()
}
