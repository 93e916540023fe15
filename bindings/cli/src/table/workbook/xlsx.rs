//! Excel's format: read with calamine, and edited in the XML of one sheet.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use jiff::civil::DateTime;
use likewise::{Cell, Kind};
use quick_xml::escape::escape;
use ssfmt::{FormatOptions, NumberFormat};

use super::archive::{Archive, Part};
use super::xml::{Element, elements, rewrite};
use super::{Restrictions, address, damaged, edits_in, holds_formula, model_row};
use crate::failure::{Result, Status};
use crate::table::grid::{Edit, Grid, Merge, column_of, letters};
use crate::table::lossless::{DAY_SECONDS, DAY_ZERO, format_value};

/// In UTF-16 code units.
const MAX_CELL_LENGTH: usize = 32_767;
/// The days from the start of the 1900 date system to that of the 1904 system.
const EPOCH_1904: f64 = 1462.0;

pub(super) struct Sheet {
    /// The paths of the workbook's main part and of this sheet's.
    workbook_path: String,
    path: String,
    epoch: f64,
    /// The style of each cell that has a value and a style.
    styles: BTreeMap<(usize, usize), usize>,
}

pub(super) fn sheet_names(archive: &Archive, hidden_too: bool) -> Result<Vec<String>> {
    let book = Xlsx::new(archive.bytes()).map_err(damaged)?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets = sheets.filter(|sheet| hidden_too || sheet.visible == SheetVisible::Visible);
    Ok(sheets.map(|sheet| sheet.name.clone()).collect())
}

impl Sheet {
    pub(super) fn read(
        archive: &Archive,
        name: &str,
        grid: &mut Grid,
        restrictions: &mut Restrictions,
    ) -> Result<Self> {
        let mut book = Xlsx::new(archive.bytes()).map_err(damaged)?;
        let epoch = if book.has_1904_epoch() { EPOCH_1904 } else { 0.0 };
        let mut formulas = BTreeSet::new();
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_formula().map_err(damaged)? {
            formulas.extend((!cell.get_value().is_empty()).then(|| cell.get_position()));
        }
        drop(cells);

        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        let formats: Vec<_> = cells.styles().iter().map(number_format).collect();
        let mut styles = BTreeMap::new();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = formats.get(style).and_then(Option::as_ref);
            let typed = |kind, number| (kind, number, display(kind, number, format));
            let (kind, number, text) = match cell.get_value() {
                // Programs that write workbooks often leave a formula without its result.
                DataRef::Empty if formulas.contains(&cell.get_position()) => {
                    (Kind::Error, 0.0, String::new())
                }
                DataRef::Empty => continue,
                DataRef::Int(number) => typed(Kind::Number, *number as f64),
                DataRef::Float(number) => typed(Kind::Number, *number),
                DataRef::DateTime(span) if span.is_duration() => {
                    typed(Kind::Duration, span.as_f64())
                }
                DataRef::DateTime(time) if time.as_f64() < 1.0 => {
                    typed(Kind::DateTime, time.as_f64())
                }
                DataRef::DateTime(date) => typed(Kind::DateTime, date.as_f64() + epoch),
                DataRef::Bool(truth) => {
                    (Kind::Boolean, f64::from(*truth), truth.to_string().to_uppercase())
                }
                DataRef::Error(error) => (Kind::Error, 0.0, error.to_string()),
                DataRef::DateTimeIso(text) => match text.parse::<DateTime>() {
                    Ok(value) => typed(
                        Kind::DateTime,
                        value.duration_since(DAY_ZERO).as_secs_f64() / DAY_SECONDS,
                    ),
                    Err(_) => (Cell::from(text.as_str()).kind, 0.0, text.clone()),
                },
                DataRef::SharedString(text) => (Cell::from(*text).kind, 0.0, (*text).to_owned()),
                DataRef::String(text) | DataRef::DurationIso(text) => {
                    (Cell::from(text.as_str()).kind, 0.0, text.clone())
                }
            };
            let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            grid.place(row, column, Cell { kind, text: &text, number })?;
            styles.extend((style != 0).then_some(((row, column), style)));
        }
        drop(cells);

        let merge = |Dimensions { start, end }| Merge {
            rows: start.0 as usize..end.0 as usize + 1,
            columns: start.1 as usize..end.1 as usize + 1,
        };
        let merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
        grid.merge(merges.into_iter().map(merge).collect())?;
        let workbook_path = find_workbook_path(archive)?;
        let path = Self::find_path(archive, &workbook_path, name)?;
        read_attributes(&archive.part(&path)?, grid, restrictions)?;
        Ok(Self { workbook_path, path, epoch, styles })
    }

    pub(super) fn edit(
        &self,
        archive: &Archive,
        grid: &Grid,
        edits: &[Edit<'_>],
        number_format: Option<&str>,
    ) -> Result<Vec<Part>> {
        if let Some(edit) =
            edits.iter().find(|edit| edit.cell.text.encode_utf16().nth(MAX_CELL_LENGTH).is_some())
        {
            let message = format!(
                "{} would have more than the 32,767 characters that an xlsx cell holds",
                address(edit)
            );
            return Err(Status::Unwritable.because(message));
        }
        let workbook = archive.part(&self.workbook_path)?;
        let styles_path = format!("{}styles.xml", split_path(&self.workbook_path).0);
        let mut parts = vec![(self.workbook_path.clone(), recalculated_on_load(&workbook)?)];

        // Numbers and dates look like the examples, or have a new style if there is none.
        let mut typed_style = None;
        if let Some(typed) = edits.iter().find(|edit| edit.cell.kind != Kind::Text) {
            if let Some(row) = model_row(grid, typed) {
                typed_style = self.styles.get(&(row, typed.column)).copied();
            } else if let Some(format) = number_format.filter(|_| archive.has(&styles_path)) {
                let (styles, added) = with_number_format(&archive.part(&styles_path)?, format)?;
                parts.push((styles_path, styles));
                typed_style = Some(added);
            }
        }

        let width = edits.iter().map(|edit| edit.column + 1).fold(grid.width().max(1), usize::max);
        let extent = format!("A1:{}{}", letters(width - 1), grid.height());
        let mut next_row = 0;
        let sheet = rewrite(&archive.part(&self.path)?, &["dimension", "row"], |element| {
            if element.is("dimension") {
                return Ok(Some(element.with(&[("ref", Some(&extent))], "")));
            }
            let number = element.attribute("r").and_then(|number| number.parse::<usize>().ok());
            let row = number.map_or(next_row, |number| number.saturating_sub(1));
            next_row = row + 1;
            let edits = edits_in(edits, row..next_row);
            (!edits.is_empty()).then(|| self.edit_row(element, edits, typed_style)).transpose()
        })?;
        parts.push((self.path.clone(), sheet));
        Ok(parts)
    }

    fn find_path(archive: &Archive, workbook_path: &str, name: &str) -> Result<String> {
        let workbook = archive.part(workbook_path)?;
        let lookup = |xml, element, key, value: Option<String>, wanted| -> Result<_> {
            let found =
                elements(xml, &[element])?.into_iter().find(|each| each.attribute(key) == value);
            Ok(found.and_then(|each| each.attribute(wanted)))
        };
        let (directory, file_name) = split_path(workbook_path);
        let relations = archive.part(&format!("{directory}_rels/{file_name}.rels"))?;
        let id = lookup(&workbook, "sheet", "name", Some(name.into()), "id")?;
        let target = lookup(&relations, "Relationship", "Id", id, "Target")?;
        let target = target.ok_or_else(|| damaged("the sheet has no part"))?;
        Ok(target.strip_prefix('/').map_or_else(|| format!("{directory}{target}"), str::to_owned))
    }

    fn edit_row(
        &self,
        row: &Element<'_>,
        edits: &[Edit<'_>],
        typed_style: Option<usize>,
    ) -> Result<String> {
        let write = |edit: &Edit<'_>, old_style: Option<String>| {
            let typed = typed_style.filter(|_| edit.cell.kind != Kind::Text);
            self.cell(edit, typed.map(|style| style.to_string()).or(old_style), &row.prefix())
        };
        let (mut edits, mut next_column, mut cells) = (edits.iter().peekable(), 0, String::new());
        for old in elements(row.inner, &["c"])? {
            let place =
                old.attribute("r").and_then(|at| column_of(at.trim_end_matches(char::is_numeric)));
            let column = place.unwrap_or(next_column);
            next_column = column + 1;
            while let Some(edit) = edits.next_if(|edit| edit.column < column) {
                cells += &write(edit, None);
            }
            cells += &match edits.next_if(|edit| edit.column == column) {
                Some(edit) if elements(old.inner, &["f"])?.is_empty() => {
                    write(edit, old.attribute("s"))
                }
                Some(edit) => return Err(holds_formula(edit)),
                None => old.with(&[], old.inner),
            };
        }
        cells.extend(edits.map(|edit| write(edit, None)));
        Ok(row.with(&[("spans", None)], &cells))
    }

    fn cell(&self, edit: &Edit<'_>, style: Option<String>, x: &str) -> String {
        let Cell { kind, text, number } = edit.cell;
        let value = |number: f64| format!("<{x}v>{number}</{x}v>");
        let (kind, inner) = match kind {
            Kind::DateTime if number >= 1.0 => ("n", value(number - self.epoch)),
            Kind::Number | Kind::DateTime | Kind::Duration => ("n", value(number)),
            Kind::Boolean => ("b", value(number)),
            _ => (
                "inlineStr",
                format!(r#"<{x}is><{x}t xml:space="preserve">{}</{x}t></{x}is>"#, escaped(text)),
            ),
        };
        let style = style.map(|style| format!(r#" s="{}""#, escape(style))).unwrap_or_default();
        format!(r#"<{x}c r="{}"{style} t="{kind}">{inner}</{x}c>"#, address(edit))
    }
}

/// `None` stands for the general format.
fn number_format(style: &calamine::Style) -> Option<NumberFormat> {
    let format = style.number_format.as_ref()?;
    let code = match format.format_id {
        // These two follow the reader's system settings, which the file does not record.
        Some(14) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd hh:mm",
        _ if ["general", "@"].contains(&format.format_code.to_lowercase().as_str()) => return None,
        _ => &format.format_code,
    };
    NumberFormat::parse(code).ok()
}

/// A value as the sheet shows it. It is empty if the format hides a value other than zero.
fn display(kind: Kind, number: f64, format: Option<&NumberFormat>) -> String {
    let shown = format.and_then(|format| format.try_format(number, &FormatOptions::default()).ok());
    match shown.as_deref().map(str::trim) {
        Some(text) if !text.is_empty() || number != 0.0 => text.to_owned(),
        _ => format_value(kind, number),
    }
}

/// The extension that the workbook's content type demands.
pub(super) fn get_extension(archive: &Archive) -> Result<&'static str> {
    let has_macros = archive.part("[Content_Types].xml")?.contains("macroEnabled.main");
    Ok(if has_macros { "xlsm" } else { "xlsx" })
}

/// Removes a count of shared strings that their part is too short for, since calamine reserves
/// memory for that count.
pub(super) fn remove_string_count(archive: Archive) -> Result<Archive> {
    let Some(path) = archive.find_part("sharedstrings.xml") else { return Ok(archive) };
    let (strings, mut is_changed) = (archive.part(&path)?, false);
    let corrected = rewrite(&strings, &["sst"], |table| {
        let count = table.attribute("uniqueCount").and_then(|count| count.parse::<usize>().ok());
        is_changed = count > Some(strings.len());
        Ok(is_changed.then(|| table.with(&[("uniqueCount", None)], table.inner)))
    })?;
    if is_changed {
        Archive::read(&archive.replacing(&[(path, corrected)])?[..])
    } else {
        Ok(archive)
    }
}

fn find_workbook_path(archive: &Archive) -> Result<String> {
    let relationships = archive.part("_rels/.rels")?;
    let is_main = |relationship: &Element<'_>| {
        relationship.attribute("Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
    };
    let target = elements(&relationships, &["Relationship"])?
        .into_iter()
        .find(is_main)
        .and_then(|main| main.attribute("Target"));
    Ok(target.ok_or_else(|| damaged("it has no main part"))?.trim_start_matches('/').into())
}

/// The directory with its slash, and the file name.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// Reads what calamine leaves out: hidden rows and columns, array formulas and protection.
fn read_attributes(sheet: &str, grid: &mut Grid, restrictions: &mut Restrictions) -> Result<()> {
    let mut next_row = 0;
    for element in elements(sheet, &["col", "row", "sheetProtection"])? {
        let parse_number =
            |name| element.attribute(name)?.parse::<u32>().ok().map(|number| number as usize);
        let is_hidden = |size| element.is_set("hidden") || parse_number(size) == Some(0);
        if element.is("row") {
            next_row = parse_number("r").unwrap_or(next_row + 1);
            grid.hidden_rows.extend(is_hidden("ht").then(|| next_row.saturating_sub(1)..next_row));
            if element.inner.contains("ref") {
                let formulas = elements(element.inner, &["f"])?.into_iter();
                let arrays = formulas
                    .filter(|formula| formula.has("t", "array") || formula.has("t", "dataTable"));
                restrictions
                    .arrays
                    .extend(arrays.filter_map(|formula| parse_range(&formula.attribute("ref")?)));
            }
        } else if element.is("col") {
            let bounds =
                parse_number("min").zip(parse_number("max")).filter(|_| is_hidden("width"));
            grid.hidden_columns.extend(bounds.map(|(min, max)| min.saturating_sub(1)..max));
        } else {
            restrictions.is_protected = element.is_set("sheet");
        }
    }
    grid.hidden_columns.sort_by_key(|range| range.start);
    Ok(())
}

/// Parses `B2:C5`.
fn parse_range(reference: &str) -> Option<Merge> {
    let parse_cell = |cell: &str| {
        let (letters, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
        Some((digits.parse::<u32>().ok()?.checked_sub(1)? as usize, column_of(letters)?))
    };
    let (first, last) = reference.split_once(':')?;
    let (first, last) = (parse_cell(first)?, parse_cell(last)?);
    (first.0 <= last.0)
        .then(|| Merge { rows: first.0..last.0 + 1, columns: first.1..last.1.saturating_add(1) })
}

/// XML has no room for control characters, so xlsx spells them `_x0007_`.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let is_control =
            c < ' ' && !matches!(c, '\t' | '\n') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        let mimics_escape =
            text[at..].starts_with("_x") && text.as_bytes().get(at + 6) == Some(&b'_');
        if is_control || mimics_escape {
            write!(out, "_x{:04X}_", u32::from(c)).ok();
        } else {
            out.push(c);
        }
    }
    escape(out).into_owned()
}

/// Formulas that read the filled cells have stale results in the file.
fn recalculated_on_load(workbook: &str) -> Result<String> {
    rewrite(workbook, &["calcPr"], |old| {
        Ok(Some(old.with(&[("fullCalcOnLoad", Some("1"))], old.inner)))
    })
}

/// The style sheet with one more cell style, and the index of that style.
fn with_number_format(styles: &str, code: &str) -> Result<(String, usize)> {
    const LAST_BUILT_IN: u32 = 163;
    let ids = elements(styles, &["numFmt"])?
        .into_iter()
        .filter_map(|old| old.attribute("numFmtId")?.parse().ok());
    let id = ids.fold(LAST_BUILT_IN, u32::max).saturating_add(1);
    let has_formats = !elements(styles, &["numFmts"])?.is_empty();
    let mut added = 0;
    let styles = rewrite(styles, &["numFmts", "fonts", "cellXfs"], |list| {
        let x = list.prefix();
        let format = format!(r#"<{x}numFmt numFmtId="{id}" formatCode="{}"/>"#, escape(code));
        let extended = |item: &str| list.with(&[("count", None)], &format!("{}{item}", list.inner));
        Ok(if list.is("cellXfs") {
            added = elements(list.inner, &["xf"])?.len();
            Some(extended(&format!(
                r#"<{x}xf numFmtId="{id}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"/>"#
            )))
        } else if list.is("numFmts") {
            Some(extended(&format))
        } else {
            // The list of formats belongs just before that of fonts.
            (!has_formats)
                .then(|| format!("<{x}numFmts>{format}</{x}numFmts>{}", list.with(&[], list.inner)))
        })
    })?;
    Ok((styles, added))
}
