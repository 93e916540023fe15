//! Workbooks, with typed cells.
//!
//! Writing a workbook anew from its values would lose its formulas, styles, charts and other
//! sheets. So the output is a copy of the archive, in which only the filled cells differ.

mod archive;
mod ods;
mod xlsx;
mod xml;

use std::io::Read;

use likewise::Kind;

use super::grid::{Edit, Grid, Merge, letters};
use crate::failure::{Failure, Result, Status};
use archive::Archive;

/// A workbook, and the sheets in it that may hold the table.
pub(crate) struct Workbook {
    archive: Archive,
    pub(super) candidates: Vec<String>,
}

/// One sheet of a workbook.
pub(crate) struct Worksheet {
    /// Its dates are serial numbers of the 1900 system, whichever the file uses, so that a saved
    /// program means the same on every workbook.
    pub(super) grid: Grid,
    archive: Archive,
    format: Format,
    restrictions: Restrictions,
}

/// Where a sheet cannot be written.
#[derive(Default)]
struct Restrictions {
    is_protected: bool,
    /// The ranges of array formulas, whose cells may all look empty but the first.
    arrays: Vec<Merge>,
}

impl Restrictions {
    fn verify_edits(&self, edits: &[Edit<'_>]) -> Result<()> {
        if self.is_protected && !edits.is_empty() {
            return Err(Status::Unwritable
                .because("the sheet is protected; remove its protection, or write CSV"));
        }
        for Merge { rows, columns } in &self.arrays {
            if let Some(edit) =
                edits_in(edits, rows.clone()).iter().find(|edit| columns.contains(&edit.column))
            {
                return Err(holds_formula(edit));
            }
        }
        Ok(())
    }
}

enum Format {
    Xlsx(xlsx::Sheet),
    Ods(ods::Sheet),
}

impl Workbook {
    pub(super) fn open(input: impl Read, wanted: Option<&str>) -> Result<Self> {
        let archive = xlsx::remove_string_count(Archive::read(input)?)?;
        let mut candidates = match archive.has(ods::CONTENT) {
            true => ods::sheet_names(&archive, wanted.is_some())?,
            false => xlsx::sheet_names(&archive, wanted.is_some())?,
        };
        if let Some(wanted) = wanted {
            let known = candidates.join("`, `");
            candidates.retain(|name| name.to_lowercase() == wanted.to_lowercase());
            if candidates.is_empty() {
                return Err(Status::Usage
                    .because(format!("there is no sheet `{wanted}`; the workbook has `{known}`")));
            }
        }
        Ok(Self { archive, candidates })
    }

    pub(super) fn sheet(&self, name: &str) -> Result<Worksheet> {
        let (archive, mut grid) = (self.archive.clone(), Grid::default());
        let mut restrictions = Restrictions::default();
        let format = match archive.has(ods::CONTENT) {
            true => Format::Ods(ods::Sheet::read(&archive, name, &mut grid, &mut restrictions)?),
            false => Format::Xlsx(xlsx::Sheet::read(&archive, name, &mut grid, &mut restrictions)?),
        };
        Ok(Worksheet { grid, archive, format, restrictions })
    }
}

impl Worksheet {
    pub(super) fn write(
        &self,
        edits: &[Edit<'_>],
        number_format: Option<&str>,
        extension: &str,
    ) -> Result<Vec<u8>> {
        let shows = |edit: &&Edit<'_>| {
            let changes = !edit.cell.text.is_empty() || self.grid.has_value(edit.row, edit.column);
            changes && !self.grid.is_covered(edit.row, edit.column)
        };
        let mut edits: Vec<_> = edits.iter().filter(shows).copied().collect();
        // A cell is emptied by giving it no text.
        edits
            .iter_mut()
            .filter(|it| it.cell.text.is_empty())
            .for_each(|it| it.cell.kind = Kind::Text);
        self.restrictions.verify_edits(&edits)?;
        let parts = match (&self.format, extension) {
            (Format::Xlsx(sheet), _) if extension == xlsx::get_extension(&self.archive)? => {
                sheet.edit(&self.archive, &self.grid, &edits, number_format)?
            }
            (Format::Ods(sheet), "ods") => sheet.edit(&self.archive, &self.grid, &edits)?,
            _ => {
                let message = format!(
                    "a workbook is written in its own format or as CSV, not as {extension}"
                );
                return Err(Status::Usage.because(message));
            }
        };
        self.archive.replacing(&parts)
    }
}

/// The row whose style a filled cell takes: the last in its column with a value of the same kind.
fn model_row(grid: &Grid, edit: &Edit<'_>) -> Option<usize> {
    (0..grid.height()).rev().find(|&row| grid.own_cell(row, edit.column).kind == edit.cell.kind)
}

/// The edits of one row.
fn edits_in<'e, 'a>(edits: &'e [Edit<'a>], rows: std::ops::Range<usize>) -> &'e [Edit<'a>] {
    let [from, to] = [rows.start, rows.end].map(|row| edits.partition_point(|edit| edit.row < row));
    &edits[from..to]
}

fn address(edit: &Edit<'_>) -> String {
    format!("{}{}", letters(edit.column), edit.row + 1)
}

fn holds_formula(edit: &Edit<'_>) -> Failure {
    let cell = address(edit);
    Status::Unwritable.because(format!(
        "{cell} looks empty but holds a formula; clear it, or fill another column"
    ))
}

fn damaged(error: impl std::fmt::Display) -> Failure {
    Failure::reading(format!("this is not a sound xlsx or ods workbook ({error})"))
}
