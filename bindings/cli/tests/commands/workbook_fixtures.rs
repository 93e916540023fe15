//! Builds xlsx and ods files for tests, and reads stored values back with an independent reader.

use std::io::{Cursor, Write};
use std::path::Path;

use calamine::{Data, Reader, open_workbook_auto};
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use quick_xml::escape::escape;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
const SECONDS_PER_DAY: f64 = 86_400.0;
const SPREADSHEET_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONSHIP_NAMESPACE: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// The value that a cell stores.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Empty,
    Text(String),
    Number(f64),
    /// Days since 1899-12-30.
    Date(f64),
}

impl Value {
    /// A cell with this value and a number format, such as `0.00` or `m/d/yy`.
    pub(crate) fn with_format(self, code: &str) -> FixtureCell {
        FixtureCell { value: self, format: code.into() }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FixtureCell {
    value: Value,
    format: String,
}

impl From<&str> for FixtureCell {
    fn from(text: &str) -> Self {
        Value::from(text).with_format("General")
    }
}

/// A workbook of one sheet. `extension` is `xlsx` or `ods`. An ods cell records the text that its
/// format displays, and has no style.
pub(crate) fn build_workbook(extension: &str, rows: &[Vec<FixtureCell>]) -> Vec<u8> {
    if extension == "ods" {
        let rows: String = rows
            .iter()
            .map(|row| build_ods_row("", &row.iter().map(build_ods_cell).collect::<String>()))
            .collect();
        return build_ods("", &format!(r#"<table:table table:name="Data">{rows}</table:table>"#));
    }
    let mut formats = vec!["General"];
    let mut sheet = String::new();
    for (row_index, row) in rows.iter().enumerate() {
        sheet += &format!(r#"<row r="{}">"#, row_index + 1);
        for (letter, FixtureCell { value, format }) in ('A'..='Z').zip(row) {
            let style = formats.iter().position(|code| code == format).unwrap_or_else(|| {
                formats.push(format);
                formats.len() - 1
            });
            let start = format!(r#"<c r="{letter}{}" s="{style}""#, row_index + 1);
            sheet += &match value {
                Value::Empty => format!("{start}/>"),
                Value::Text(text) => format!(
                    r#"{start} t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    escape(text)
                ),
                Value::Number(number) | Value::Date(number) => {
                    format!("{start}><v>{number}</v></c>")
                }
            };
        }
        sheet += "</row>";
    }
    let sheet = format!("<sheetData>{sheet}</sheetData>");
    build_archive(&build_xlsx_parts(&[("Data", &sheet)], &build_styles(&formats[1..], "")))
}

/// The content of a style sheet. Style 0 is General, style `n` has `formats[n - 1]`, and
/// `extra_styles` follow. Font 1 is bold.
pub(crate) fn build_styles(formats: &[&str], extra_styles: &str) -> String {
    let (mut codes, mut styles) = (String::new(), String::new());
    for (id, code) in (164..).zip(formats) {
        codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{}"/>"#, escape(*code));
        styles += &format!(r#"<xf numFmtId="{id}" fontId="0" applyNumberFormat="1"/>"#);
    }
    let codes = if formats.is_empty() { codes } else { format!("<numFmts>{codes}</numFmts>") };
    format!(
        r#"{codes}<fonts><font/><font><b/></font></fonts><fills><fill/></fills>
        <borders><border/></borders><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0" fontId="0"/>{styles}{extra_styles}</cellXfs>"#
    )
}

/// The path and text of each part of an xlsx file, given the name and content of each sheet.
pub(crate) fn build_xlsx_parts(sheets: &[(&str, &str)], styles: &str) -> Vec<(String, String)> {
    const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
    let wrap = |name: &str, content: &str| {
        format!(
            r#"<{name} xmlns="{SPREADSHEET_NAMESPACE}" xmlns:r="{RELATIONSHIP_NAMESPACE}">{content}</{name}>"#
        )
    };
    let relate = |id: &str, kind: &str, target: &str| {
        format!(
            r#"<Relationship Id="{id}" Type="{RELATIONSHIP_NAMESPACE}/{kind}" Target="{target}"/>"#
        )
    };
    let list = |items: &str| {
        format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{items}</Relationships>"#)
    };
    let declare = |path: &str, kind: &str| {
        format!(
            r#"<Override PartName="/xl/{path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>"#
        )
    };
    let mut types = declare("workbook.xml", "sheet.main") + &declare("styles.xml", "styles");
    let mut relationships = relate("styles", "styles", "styles.xml");
    let (mut parts, mut entries) = (Vec::new(), String::new());
    for (number, (name, content)) in (1..).zip(sheets) {
        let path = format!("worksheets/sheet{number}.xml");
        types += &declare(&path, "worksheet");
        relationships += &relate(&format!("rId{number}"), "worksheet", &path);
        entries += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
        parts.push((format!("xl/{path}"), wrap("worksheet", content)));
    }
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>"#
    );
    let fixed_parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", list(&relate("rId1", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", wrap("workbook", &format!("<sheets>{entries}</sheets>"))),
        ("xl/_rels/workbook.xml.rels", list(&relationships)),
        ("xl/styles.xml", wrap("styleSheet", styles)),
    ];
    fixed_parts.into_iter().map(|(path, text)| (path.into(), text)).chain(parts).collect()
}

/// An ods file with these automatic styles and `table:table` elements.
pub(crate) fn build_ods(styles: &str, tables: &str) -> Vec<u8> {
    build_archive(&build_ods_parts(styles, tables))
}

pub(crate) fn build_ods_parts(styles: &str, tables: &str) -> Vec<(String, String)> {
    const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
    const ODF: &str = "urn:oasis:names:tc:opendocument:xmlns";
    let content = format!(
        r#"<office:document-content xmlns:office="{ODF}:office:1.0" xmlns:table="{ODF}:table:1.0" xmlns:text="{ODF}:text:1.0" xmlns:style="{ODF}:style:1.0" xmlns:number="{ODF}:datastyle:1.0" xmlns:fo="{ODF}:xsl-fo-compatible:1.0" xmlns:of="{ODF}:of:1.2" office:version="1.2"><office:automatic-styles>{styles}</office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"#
    );
    let manifest = format!(
        r#"<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0" manifest:version="1.2"><manifest:file-entry manifest:full-path="/" manifest:media-type="{MEDIA_TYPE}"/><manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>"#
    );
    vec![
        ("mimetype".into(), MEDIA_TYPE.into()),
        ("META-INF/manifest.xml".into(), manifest),
        ("content.xml".into(), content),
    ]
}

pub(crate) fn build_ods_row(attributes: &str, cells: &str) -> String {
    format!("<table:table-row {attributes}>{cells}</table:table-row>")
}

pub(crate) fn build_ods_cell(FixtureCell { value, format }: &FixtureCell) -> String {
    let display = |number: f64| ssfmt::format_default(number, format).unwrap();
    let (attributes, text) = match value {
        Value::Empty => return "<table:table-cell/>".into(),
        Value::Text(text) => (r#""string""#.into(), text.clone()),
        Value::Number(number) => (format!(r#""float" office:value="{number}""#), display(*number)),
        Value::Date(days) => {
            let milliseconds = (days * SECONDS_PER_DAY * 1000.0).round() as i64;
            let date_time = DAY_ZERO + SignedDuration::from_millis(milliseconds);
            (format!(r#""date" office:date-value="{date_time}""#), display(*days))
        }
    };
    format!(
        "<table:table-cell office:value-type={attributes}><text:p>{}</text:p></table:table-cell>",
        escape(text)
    )
}

pub(crate) fn build_archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, text) in parts {
        archive.start_file(path, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The stored values of one column of the first sheet, from row 1 to the last row in use.
pub(crate) fn read_column(path: &Path, column: u32) -> Vec<Value> {
    let range = open_workbook_auto(path).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let read_value = |row| match range.get_value((row, column)).unwrap_or(&Data::Empty) {
        Data::Empty => Value::Empty,
        Data::String(text) => text.as_str().into(),
        Data::Float(number) => Value::Number(*number),
        Data::DateTime(serial) => Value::Date(serial.as_f64()),
        Data::DateTimeIso(text) => {
            let duration = text.parse::<DateTime>().unwrap().duration_since(DAY_ZERO);
            Value::Date(duration.as_secs_f64() / SECONDS_PER_DAY)
        }
        other => panic!("row {row} holds {other:?}, which `Value` cannot represent"),
    };
    (0..=range.end().unwrap().0).map(read_value).collect()
}
