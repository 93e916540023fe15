//! `likewise apply`.

use crate::Folder;

/// A folder with the program `last`, which takes the last word of `Name`.
fn with_program() -> Folder {
    let folder = Folder::new();
    let table =
        "Id,Name,Last\n1,Ada Lovelace,Lovelace\n2,Mary Ann Evans,Evans\n3,Bob Ray,\n4,Tim Cook,\n";
    folder.pipe("fill - --save last", table).says(0, "Filled 2 cells");
    folder
}

#[test]
fn columns_are_found_by_name_and_typed_cells_are_kept() {
    let folder = with_program();
    for (given, filled) in [
        ("name ;Age\r\nAl Bo;1,5\r\nCy Do", "name ;Age;Last\r\nAl Bo;1,5;Bo\r\nCy Do;;Do"),
        ("Last,Name\nmine,Al Bo\n,Cy Do\n", "Last,Name\nmine,Al Bo\nDo,Cy Do\n"),
        ("Staff\n\nName\nAl Bo\n", "Staff\n\nName,Last\nAl Bo,Bo\n"),
    ] {
        assert_eq!(folder.pipe("apply last -", given).text(), filled);
    }
}

#[test]
fn a_missing_column_is_never_guessed() {
    let (folder, table) = (with_program(), "Person,Age\nAl Bo,3\n");
    folder.pipe("apply last -", table).says(2, "reads `Name`, but the table has `Person`, `Age`");
    let run = folder.pipe("apply last - --from Person --column Surname", table);
    assert_eq!(run.text(), "Person,Age,Surname\nAl Bo,3,Bo\n");
}

#[test]
fn a_stray_separator_is_refused() {
    with_program()
        .pipe("apply last -", "Age,Name\n3,Al Bo\n1,5,Cy Do\n")
        .says(3, "row 3 has more cells");
    let shifted = "Name,City,Last\nAl Bo,Rome,\nCy Do,Bath, Avon,\n";
    with_program().pipe("apply last -", shifted).says(3, "row 3 has more cells");
}

#[test]
fn a_long_file_keeps_its_order_and_its_quoted_line_breaks() {
    let line = |row: usize| format!("\"note\n{row}\",Ada {}", "Lovelace".split_at(1 + row % 8).0);
    let (mut given, mut filled) = ("Note,Name\n".to_owned(), "Note,Name,Last\n".to_owned());
    for line in (0..150_000).map(line) {
        given.extend([&line, "\n"]);
        filled.extend([&line, ",", line.rsplit(' ').next().unwrap(), "\n"]);
    }
    let folder = with_program();
    assert!(folder.pipe("apply last -", &given).says(0, "Filled 150000 cells").text() == filled);

    folder.write("out.csv", "precious");
    folder.pipe("apply last - -o out.csv", given + "x,y,z\n").says(3, "row 150002 has more cells");
    assert_eq!(folder.read("out.csv"), "precious");
}

#[test]
fn a_series_continues_across_stretches_and_blank_rows() {
    let folder = Folder::new();
    folder.pipe("fill - --save count", "Item,N\npen,1\ncup,2\nmap,3\nkey,\n").text();
    let run = folder.pipe("apply count -", format!("Item\n{}", "an item\n\n".repeat(300_000)));
    assert!(run.text().ends_with("an item,299999\n\nan item,300000\n\n"));
}

#[test]
fn a_row_without_a_value_is_reported() {
    let (folder, table) =
        (with_program(), format!("Name\nAl Bo\n{}\n", "too long ".repeat(20_000)));
    let run = folder.pipe("apply last - --marks --separator ,", &table);
    assert!(
        run.says(0, "does not apply: row 3")
            .text()
            .ends_with(",,the rule does not apply to this row\n")
    );
    folder.pipe("apply last - --strict", table).says(7, "no value for row 3");
}

#[test]
fn a_table_is_no_program() {
    Folder::new()
        .run("apply examples/tables/people.csv examples/tables/people.csv")
        .says(3, "people.csv: ");
}

#[test]
fn a_total_is_found_wherever_a_stretch_ends() {
    const STRETCH_END: usize = 18 << 17;
    let (folder, header, row) = (with_program(), "Name,Note,Sales\n", "Al Bo,remark,10\n");
    for extra in 0..2 {
        let rows = row.repeat((STRETCH_END - header.len()) / row.len() + extra);
        let run = folder.pipe("apply last -", format!("{header}{rows}Total,net,1474550\n"));
        assert!(run.says(0, "as a total").text().ends_with("10,Bo\nTotal,net,1474550\n"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_leaves_no_draft() {
    use std::process::Stdio;

    let folder = with_program();
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    for signal in ["-INT", "-TERM"] {
        let arguments =
            ["--default-signal", crate::LIKEWISE, "apply", "last", "-", "-o", "out.csv"];
        let mut child =
            folder.command("env").args(arguments).stdin(Stdio::piped()).spawn().unwrap();
        let _open = child.stdin.take();
        while files() == before {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        folder
            .command("sh")
            .arg("-c")
            .arg(format!("kill {signal} {}", child.id()))
            .status()
            .unwrap();
        assert_eq!((child.wait().unwrap().code(), files()), (Some(130), before));
    }
}
