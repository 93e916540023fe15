//! A workbook changes only where it was empty, and what it hides stays hidden.

use crate::Folder;
use crate::workbook_fixtures::{
    Value, build_archive, build_ods, build_ods_cell, build_ods_row, build_styles, build_xlsx_parts,
    read_column,
};

fn build_ods_text_cells(texts: &[&str]) -> String {
    texts.iter().map(|&text| build_ods_cell(&text.into())).collect()
}

/// An ods table with a header, one example and then `rows`.
fn build_ods_table(columns: &str, rows: &str) -> Vec<u8> {
    let first_rows = [["Part", "Count"], ["gear x15", "15"]]
        .map(|texts| build_ods_row("", &build_ods_text_cells(&texts)))
        .concat();
    build_ods(
        "",
        &format!(r#"<table:table table:name="Data">{columns}{first_rows}{rows}</table:table>"#),
    )
}

fn build_xlsx_row(attributes: &str, texts: &[&str], extra_cells: &str) -> String {
    let build_cell = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    format!(
        "<row {attributes}>{}{extra_cells}</row>",
        texts.iter().map(build_cell).collect::<String>()
    )
}

/// The parts of an xlsx file with a header, one example and then `rows`.
fn build_xlsx_table(rows: &str, after: &str) -> Vec<(String, String)> {
    let first_rows =
        [["Part", "Count"], ["gear x15", "15"]].map(|texts| build_xlsx_row("", &texts, ""));
    let sheet = format!("<sheetData>{}{rows}</sheetData>{after}", first_rows.concat());
    build_xlsx_parts(&[("Data", &sheet)], &build_styles(&[], ""))
}

#[test]
fn a_value_without_display_text_is_kept() {
    for (cell, expected) in [
        (r#"office:value-type="float" office:value="0"><text:p/>"#, Value::Number(0.0)),
        (r#"office:value-type="float" office:value="8"><text:p/>"#, Value::Number(8.0)),
        (r#"office:value-type="float" office:value="8">"#, Value::Number(8.0)),
        (r#"office:value-type="string" office:string-value="8">"#, "8".into()),
    ] {
        let part = format!("cog x{}", u8::from(expected != Value::Number(0.0)) * 8);
        let occupied = build_ods_text_cells(&[&part])
            + &format!("<table:table-cell {cell}</table:table-cell>");
        let rows =
            build_ods_row("", &occupied) + &build_ods_row("", &build_ods_text_cells(&["pin x3"]));
        let directory = Folder::new();
        directory.write("input.ods", build_ods_table("", &rows));
        directory.run("fill input.ods -o output.ods").says(0, "Filled 1 cell");
        assert_eq!(read_column(&directory.path("output.ods"), 1)[2], expected);
    }
}

#[test]
fn the_range_of_an_array_formula_is_not_filled() {
    let array = r#"<c t="str"><f t="array" ref="B3:B4">A3:A4</f><v>8</v></c>"#;
    let rows = [("cog x8", array), ("pin x3", ""), ("rod x4", "")];
    let xlsx_rows: String = rows.map(|(part, cell)| build_xlsx_row("", &[part], cell)).concat();
    let matrix = r#"<table:table-cell table:formula="of:=[.A3:.A4]" table:number-matrix-columns-spanned="1" table:number-matrix-rows-spanned="2" office:value-type="string"><text:p>8</text:p></table:table-cell>"#;
    let ods_rows = [("cog x8", matrix), ("pin x3", ""), ("rod x4", "")]
        .map(|(part, cell)| build_ods_row("", &(build_ods_text_cells(&[part]) + cell)));
    let directory = Folder::new();
    directory.write("input.xlsx", build_archive(&build_xlsx_table(&xlsx_rows, "")));
    directory.write("input.ods", build_ods_table("", &ods_rows.concat()));
    for extension in ["xlsx", "ods"] {
        directory
            .run(&format!("fill input.{extension} -o output.{extension}"))
            .says(8, "B4 looks empty");
    }
}

#[test]
fn hidden_rows_and_columns_stay_out_of_prompts_and_csv() {
    let rows = [
        ("", ["Part", "Code", "Count"].as_slice()),
        ("", &["gear x15", "secret 15", "15"]),
        ("hidden", &["secret x9", "secret 9"]),
        ("", &["pin x3", "secret 3"]),
    ];
    let select = |flag: &str, attribute: &'static str| if flag.is_empty() { "" } else { attribute };
    let xlsx_rows =
        rows.map(|(flag, texts)| build_xlsx_row(select(flag, r#"hidden="1""#), texts, ""));
    let sheet = format!(
        r#"<cols><col min="2" max="2" hidden="1"/></cols><sheetData>{}</sheetData>"#,
        xlsx_rows.concat()
    );
    let ods_rows = rows.map(|(flag, texts)| {
        build_ods_row(select(flag, r#"table:visibility="filter""#), &build_ods_text_cells(texts))
    });
    let table = format!(
        r#"<table:table table:name="Data"><table:table-column/><table:table-column table:visibility="collapse"/>{}</table:table>"#,
        ods_rows.concat()
    );
    let directory = Folder::new();
    directory.write(
        "input.xlsx",
        build_archive(&build_xlsx_parts(&[("Data", &sheet)], &build_styles(&[], ""))),
    );
    directory.write("input.ods", build_ods("", &table));
    for extension in ["xlsx", "ods"] {
        assert_eq!(
            directory.run(&format!("fill input.{extension}")).text(),
            "Part,Count\ngear x15,15\npin x3,3\n"
        );
        let prompt = directory.run(&format!("fill input.{extension} --prompt program"));
        assert!(
            prompt.text().contains("pin x3") && !prompt.text().contains("secret"),
            "{}",
            prompt.text()
        );
    }
}

#[test]
fn a_declared_size_allocates_nothing() {
    let directory = Folder::new();
    let repeated = build_ods_row(
        r#"table:number-rows-repeated="3000000000""#,
        &build_ods_text_cells(&["pin x3"]),
    );
    directory.write("input.ods", build_ods_table("", &repeated));
    directory.run("fill input.ods").says(9, "100 million cells");

    let mut parts = build_xlsx_table(&build_xlsx_row("", &["pin x3"], ""), "");
    parts.push((
        "xl/sharedStrings.xml".into(),
        r#"<sst uniqueCount="900000000000000000"></sst>"#.into(),
    ));
    directory.write("input.xlsx", build_archive(&parts));
    assert!(directory.run("fill input.xlsx").text().ends_with("pin x3,3\n"));
}

#[test]
fn what_cannot_be_written_validly_is_refused() {
    let (directory, row) = (Folder::new(), build_xlsx_row("", &["pin x3"], ""));
    directory.write("input.xlsx", build_archive(&build_xlsx_table(&row, "")));
    directory.run("fill input.xlsx -o output.xlsm").says(2, "its own format");
    directory.write(
        "input.xlsx",
        build_archive(&build_xlsx_table(&row, r#"<sheetProtection sheet="1"/>"#)),
    );
    directory.run("fill input.xlsx -o output.xlsx").says(8, "protected");

    let row = build_xlsx_row("", &[&"w".repeat(20_000)], "");
    directory.write("input.xlsx", build_archive(&build_xlsx_table(&row, "")));
    directory.write("double.lw", "(likewise 1)(language sheet)(inputs 1 \"Part\")(output \"Twice\")(blank-rows blank)(program (concat x0 x0))");
    directory.run("apply double.lw input.xlsx -o output.xlsx").says(8, "32,767");
}

#[test]
fn an_iso_cell_is_a_date() {
    let build_date = |day: &str| format!(r#"<c t="d"><v>2022-{day}</v></c>"#);
    let rows = [("01-10", "01-17"), ("04-28", "05-05")]
        .map(|(start, end)| build_xlsx_row("", &[], &(build_date(start) + &build_date(end))))
        .concat();
    let (header, last) =
        (build_xlsx_row("", &["Start", "End"], ""), build_xlsx_row("", &[], &build_date("12-30")));
    let sheet = format!("<sheetData>{header}{rows}{last}</sheetData>");
    let directory = Folder::new();
    directory.write(
        "input.xlsx",
        build_archive(&build_xlsx_parts(&[("Data", &sheet)], &build_styles(&[], ""))),
    );
    directory.run("fill input.xlsx -o output.xlsx").text();
    let stored = read_column(&directory.path("output.xlsx"), 1);
    assert!(matches!(stored[3], Value::Date(44_932.0) | Value::Number(44_932.0)), "{stored:?}");
}
