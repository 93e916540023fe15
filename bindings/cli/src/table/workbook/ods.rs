//! OpenDocument spreadsheets. Each cell records the text that it shows, which calamine drops and
//! a fill needs (`00501`, `25 %`), so these are read from their XML as well as edited in it.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use likewise::{Cell, Kind, MAX_CELL_BYTES};
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::Event;

use super::archive::{Archive, Part};
use super::xml::{Element, attribute, elements, rewrite};
use super::{Restrictions, damaged, edits_in, holds_formula, model_row};
use crate::failure::Result;
use crate::table::grid::{Edit, Grid, Merge, check_size};
use crate::table::lossless::{DAY_SECONDS, DAY_ZERO, convert_to_duration, format_value};

pub(super) const CONTENT: &str = "content.xml";
const CELLS: [&str; 2] = ["table-cell", "covered-table-cell"];
/// What a cell keeps when it is filled.
const LAYOUT: [&str; 3] =
    ["number-columns-spanned", "number-rows-spanned", "content-validation-name"];

pub(super) struct Sheet {
    name: String,
    /// The style of each typed cell that names one.
    styles: BTreeMap<(usize, usize), String>,
}

pub(super) fn sheet_names(archive: &Archive, hidden_too: bool) -> Result<Vec<String>> {
    let (content, mut hiding, mut names) = (archive.part(CONTENT)?, Vec::new(), Vec::new());
    for element in elements(&content, &["style", "table"])? {
        if element.is("style") {
            let properties = elements(element.inner, &["table-properties"])?;
            let hides = properties.iter().any(|it| it.has("table:display", "false"));
            hiding.extend(element.attribute("name").filter(|_| hides && !hidden_too));
        } else if element.attribute("style-name").is_none_or(|style| !hiding.contains(&style)) {
            names.push(name_of(&element));
        }
    }
    Ok(names)
}

fn name_of(table: &Element<'_>) -> String {
    table.attribute("name").unwrap_or_default()
}

impl Sheet {
    pub(super) fn read(
        archive: &Archive,
        name: &str,
        grid: &mut Grid,
        restrictions: &mut Restrictions,
    ) -> Result<Self> {
        let content = archive.part(CONTENT)?;
        let table =
            elements(&content, &["table"])?.into_iter().find(|table| name_of(table) == name);
        let (mut next_row, mut styles, mut merges) = (0, BTreeMap::new(), Vec::new());
        restrictions.is_protected = table.as_ref().is_some_and(|table| table.is_set("protected"));
        let mut column_count = 0;
        for row in elements(table.map_or("", |table| table.inner), &["table-column", "table-row"])?
        {
            let is_hidden = row.attribute("visibility").is_some_and(|state| state != "visible");
            if row.is("table-column") {
                let columns = advance(&mut column_count, &row, "columns");
                grid.hidden_columns.extend(is_hidden.then_some(columns));
                continue;
            }
            let (mut next_column, mut values) = (0, Vec::new());
            for cell in elements(row.inner, &CELLS)? {
                let (columns, value) = (advance(&mut next_column, &cell, "columns"), value(&cell));
                merges.extend(read_span(
                    &cell,
                    next_row,
                    columns.start,
                    ["number-rows-spanned", "number-columns-spanned"],
                ));
                restrictions.arrays.extend(read_span(
                    &cell,
                    next_row,
                    columns.start,
                    ["number-matrix-rows-spanned", "number-matrix-columns-spanned"],
                ));
                let text = read_text(&cell, value)?;
                if !text.is_empty() || value.is_some() {
                    values.push((columns, value, text, cell.attribute("style-name")));
                }
            }
            let rows = advance(&mut next_row, &row, "rows");
            grid.hidden_rows.extend(is_hidden.then(|| rows.clone()));
            let width = values.last().map_or(0, |(columns, ..)| columns.end);
            let row_bytes =
                values.iter().map(|(columns, _, text, _)| columns.len().saturating_mul(text.len()));
            check_size(
                rows.len().saturating_mul(width),
                rows.len().saturating_mul(row_bytes.fold(0, usize::saturating_add)),
            )?;
            // Empty rows repeat to the end of the sheet.
            for row in rows.take_while(|_| !values.is_empty()) {
                for (columns, value, text, style) in &values {
                    let (kind, number) = value.unwrap_or((Kind::Text, 0.0));
                    for column in columns.clone() {
                        grid.place(row, column, Cell { kind, text, number })?;
                        styles.extend(
                            value.and(style.as_ref()).map(|style| ((row, column), style.clone())),
                        );
                    }
                }
            }
        }
        grid.merge(merges)?;
        Ok(Self { name: name.into(), styles })
    }

    pub(super) fn edit(
        &self,
        archive: &Archive,
        grid: &Grid,
        edits: &[Edit<'_>],
    ) -> Result<Vec<Part>> {
        let typed = edits.iter().find(|edit| edit.cell.kind != Kind::Text);
        let typed_style =
            typed.and_then(|edit| self.styles.get(&(model_row(grid, edit)?, edit.column)));
        let content = rewrite(&archive.part(CONTENT)?, &["table"], |table| {
            if name_of(table) != self.name {
                return Ok(None);
            }
            let mut next_row = 0;
            let rows = rewrite(table.inner, &["table-row"], |element| {
                let rows = advance(&mut next_row, element, "rows");
                if edits_in(edits, rows.clone()).is_empty() {
                    return Ok(None);
                }
                let edited =
                    rows.map(|row| edit_row(element, edits_in(edits, row..row + 1), typed_style));
                edited.collect::<Result<_>>().map(Some)
            })?;
            Ok(Some(table.with(&[], &rows)))
        })?;
        Ok(vec![(CONTENT.to_owned(), content)])
    }
}

/// The rows or columns that an element stands for, which start at `next`.
fn advance(next: &mut usize, element: &Element<'_>, what: &str) -> std::ops::Range<usize> {
    let count = element.attribute(&format!("number-{what}-repeated"));
    let start = *next;
    *next += count.and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize;
    start..*next
}

/// The range that starts at `cell`, given the `names` of the attributes for its height and width.
fn read_span(cell: &Element<'_>, row: usize, column: usize, names: [&str; 2]) -> Option<Merge> {
    let count = |name| Some(cell.attribute(name)?.parse::<u32>().ok()? as usize);
    let [rows, columns] = names.map(count);
    rows.or(columns).map(|_| Merge {
        rows: row..row + rows.unwrap_or(1),
        columns: column..column + columns.unwrap_or(1),
    })
}

fn value(cell: &Element<'_>) -> Option<(Kind, f64)> {
    let lacks_result = cell.inner.is_empty() && cell.attribute("formula").is_some();
    if lacks_result || cell.has("calcext:value-type", "error") {
        return Some((Kind::Error, 0.0));
    }
    let days = |span: SignedDuration| span.as_secs_f64() / DAY_SECONDS;
    Some(match cell.attribute("value-type")?.as_str() {
        "float" | "percentage" | "currency" => {
            (Kind::Number, cell.attribute("value")?.parse().ok()?)
        }
        "boolean" => (Kind::Boolean, f64::from(cell.attribute("boolean-value")? == "true")),
        "date" => {
            let moment: DateTime = cell.attribute("date-value")?.parse().ok()?;
            (Kind::DateTime, days(moment.duration_since(DAY_ZERO)))
        }
        "time" => match days(cell.attribute("time-value")?.parse().ok()?) {
            time @ 0.0..1.0 => (Kind::DateTime, time),
            length => (Kind::Duration, length),
        },
        _ => return None,
    })
}

/// The display text. It is empty for a `value` only if a format hides a value other than zero.
fn read_text(cell: &Element<'_>, value: Option<(Kind, f64)>) -> Result<String> {
    let text = shown(cell)?;
    Ok(match value {
        _ if !text.is_empty() => text,
        None => cell.attribute("string-value").unwrap_or(text),
        Some((kind, number)) if kind != Kind::Error && (number == 0.0 || cell.inner.is_empty()) => {
            format_value(kind, number)
        }
        Some(_) => text,
    })
}

fn shown(cell: &Element<'_>) -> Result<String> {
    let paragraphs = elements(cell.inner, &[])?.into_iter().filter(|child| child.is("p"));
    let lines: Vec<_> =
        paragraphs.map(|paragraph| plain_text(paragraph.inner)).collect::<Result<_>>()?;
    Ok(lines.join("\n"))
}

fn plain_text(paragraph: &str) -> Result<String> {
    let (mut reader, mut text) = (Reader::from_str(paragraph), String::new());
    while text.len() <= MAX_CELL_BYTES {
        match reader.read_event().map_err(damaged)? {
            Event::Text(words) => text += &words,
            Event::GeneralRef(name) => {
                text += &unescape(&format!("&{};", &*name)).map_err(damaged)?
            }
            Event::Empty(tag) | Event::Start(tag) => match tag.local_name().as_ref() {
                "s" => {
                    let count = attribute(&tag, "c").and_then(|count| count.parse::<u16>().ok());
                    text += &" ".repeat(count.unwrap_or(1).into());
                }
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                _ => {}
            },
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(text)
}

fn edit_row(row: &Element<'_>, edits: &[Edit<'_>], typed_style: Option<&String>) -> Result<String> {
    let write = |edit: &Edit<'_>, old: Option<&Element<'_>>| -> Result<_> {
        let old_style = old.and_then(|old| old.attribute("style-name"));
        let style = typed_style.filter(|_| edit.cell.kind != Kind::Text).or(old_style.as_ref());
        let layout = LAYOUT.map(|key| (key, old.and_then(|old| old.attribute(key))));
        let layout = layout.iter().map(|(key, value)| (*key, value.as_ref()));
        let style: String = layout
            .chain([("style-name", style)])
            .filter_map(|(key, value)| Some(format!(r#" table:{key}="{}""#, escape(value?))))
            .collect();
        // A comment or a drawing may be anchored in the empty cell.
        let kept = rewrite(old.map_or("", |old| old.inner), &[], |child| {
            Ok(child.is("p").then(String::new))
        })?;
        let (value, text) = (value_attributes(edit.cell), paragraphs(edit.cell.text));
        Ok(format!("<table:table-cell{style} {value}>{kept}{text}</table:table-cell>"))
    };
    let (mut edits, mut next_column, mut cells) = (edits.iter().peekable(), 0, String::new());
    for old in elements(row.inner, &CELLS)? {
        let mut columns = advance(&mut next_column, &old, "columns");
        let repeated = |count: usize| match count {
            0 => String::new(),
            _ => {
                old.with(&[("table:number-columns-repeated", Some(&count.to_string()))], old.inner)
            }
        };
        while let Some(edit) = edits.next_if(|edit| columns.contains(&edit.column)) {
            if old.attribute("formula").is_some() {
                return Err(holds_formula(edit));
            }
            cells.extend([repeated(edit.column - columns.start), write(edit, Some(&old))?]);
            columns.start = edit.column + 1;
        }
        cells += &repeated(columns.len());
    }
    for edit in edits {
        cells.extend(["<table:table-cell/>".repeat(edit.column - next_column), write(edit, None)?]);
        next_column = edit.column + 1;
    }
    Ok(row.with(&[("table:number-rows-repeated", None)], &cells))
}

fn value_attributes(Cell { kind, number, .. }: Cell<'_>) -> String {
    let span = convert_to_duration(number);
    let (kind, key, value) = match kind {
        Kind::Number => ("float", "value", number.to_string()),
        Kind::Boolean => ("boolean", "boolean-value", (number != 0.0).to_string()),
        Kind::DateTime if !(0.0..1.0).contains(&number) => {
            ("date", "date-value", DAY_ZERO.saturating_add(span).to_string())
        }
        Kind::DateTime | Kind::Duration => ("time", "time-value", span.to_string()),
        _ => return r#"office:value-type="string""#.to_owned(),
    };
    format!(r#"office:value-type="{kind}" office:{key}="{value}""#)
}

/// A reader collapses plain white space, and XML has no room for other control characters.
fn paragraphs(text: &str) -> String {
    let is_forbidden = |c| c < ' ' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let paragraph = |line| {
        let line = escape(line).replace(' ', "<text:s/>").replace('\t', "<text:tab/>");
        format!("<text:p>{}</text:p>", line.replace(is_forbidden, "\u{FFFD}"))
    };
    text.split('\n').map(paragraph).collect()
}
