//! `likewise fill`: its options, its messages and its care for files.

use crate::{Folder, fill};

const NAMES: &str = "Name,Last\nAda Lovelace,Lovelace\nBob Ray,\n";
const FILLED: &str = "Name,Last\nAda Lovelace,Lovelace\nBob Ray,Ray\n";

#[test]
fn each_way_to_fail_has_its_own_status() {
    fill("Name,Last\nAda Lovelace,\nBob Ray,\n").says(4, "no example in `Last`");
    fill("Name,Last\n").says(4, "no rows");
    fill("Name,Code\nAda,x1\nBob,\nAda,y2\nTim,\n").says(5, "rows 2 and 4");
    let ruleless: String =
        (0..40).map(|row| format!("same {},{:x}\n", row, (row + 7u64).pow(9) % 999_983)).collect();
    fill(format!("Name,Code\n{ruleless}same 99,\n")).says(6, "no rule");
    Folder::new().pipe("fill - -o nowhere/out.csv", NAMES).says(8, "nowhere/out.csv");
}

#[test]
fn the_user_chooses_among_partly_filled_columns() {
    let table = "Name,First,Last\nAda Lovelace,Ada,Lovelace\nBob Ray,,\nTim Cook,,\n";
    fill(table).says(2, "(`First`, `Last`); choose one with `--column`");
    for column in ["last", "C", "3"] {
        let run = Folder::new().pipe(&format!("fill - --column {column}"), table);
        assert!(run.text().ends_with("Bob Ray,,Ray\nTim Cook,,Cook\n"), "{}", run.text());
    }
    Folder::new()
        .pipe("fill - -c Surname", table)
        .says(2, "no column `Surname`; the table has `Name`");
}

#[test]
fn a_table_need_not_have_a_header() {
    let run = Folder::new().pipe("fill - --no-header", "Ada Lovelace,Lovelace\nBob Ray\n");
    assert_eq!(run.text(), "Ada Lovelace,Lovelace\nBob Ray,Ray\n");
}

#[test]
fn the_input_is_replaced_only_by_a_whole_result() {
    let folder = Folder::new();
    folder.write("names.csv", NAMES);
    folder.run("fill names.csv --save ./names.csv").says(2, "need a file each");
    folder.run("fill names.csv -o names.csv -c Surname").says(2, "no column");
    assert_eq!(folder.read("names.csv"), NAMES);
    assert_eq!(folder.run("fill names.csv -o names.csv").text(), "");
    assert_eq!(folder.read("names.csv"), FILLED);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2, "a draft was left behind");
}

#[test]
fn a_pipeline_can_see_doubts_or_fail_on_them() {
    let folder = Folder::new();
    let run = folder.run("fill examples/tables/addresses.csv --marks");
    let marked: Vec<_> = run.text().lines().filter(|line| !line.ends_with(',')).collect();
    assert!(
        marked.len() == 2 && marked[0].ends_with(",Doubt") && marked[1].contains("USA"),
        "{marked:?}"
    );
    folder.run("fill examples/tables/addresses.csv --strict -o out.csv").says(7, "unsure of row 5");
    assert!(!folder.path("out.csv").exists());
}

#[test]
fn an_answer_settles_a_doubt() {
    let run = Folder::new().pipe("fill examples/tables/addresses.csv --ask --strict", "AZ\n");
    assert!(run.says(0, "What should Region be in row 5?").text().contains("USA\",AZ\n"));
}

#[test]
fn a_slip_is_named_and_left_as_typed() {
    let typed = "Name,Last\nAda Lovelace,Lovelace\nAl Turing,Turnig\nKurt Gödel,Gödel\nEmmy Noether,Noether\n";
    let run = fill(format!("{typed}Bob Ray,\n"));
    assert_eq!(run.says(0, "row 3 has \"Turnig\"").text(), format!("{typed}Bob Ray,Ray\n"));
}

#[test]
fn cells_cannot_steer_the_terminal() {
    let run = Folder::new()
        .pipe("fill - --show", "Name,\x1B[1mLast\nAda Lovelace,Lovelace\n\x1B[2JBob Ray,\n");
    assert!(run.text().contains("␛[2JBob Ray") && !run.text().contains('\x1B'), "{}", run.text());
    run.says(0, "␛[1mLast");
}

#[test]
fn the_locale_settles_what_the_column_does_not() {
    let table = "Date,Month\n05/05/2024,May\n03/04/2024,\n";
    for (options, month) in
        [("--locale en-US", "March"), ("--locale en-GB", "April"), ("--dates dmy", "April")]
    {
        let run =
            Folder::new().pipe(&format!("fill - {options}"), format!("{table}06/06/2024,June\n"));
        assert!(run.says(0, "Unsure of 1 cell: row 3").text().contains(month), "{}", run.text());
    }
}

#[test]
fn an_earlier_column_of_marks_is_rewritten_and_not_learned_from() {
    let stale = "the examples also allow another value";
    let table = format!("Doubt,Name,Last\n,Ada King,King\n{stale},Bo Ek,Ek\n,Li Wu,\n,Al Roy,\n");
    let run = Folder::new().pipe("fill - --marks", table);
    assert_eq!(run.text(), "Doubt,Name,Last\n,Ada King,King\n,Bo Ek,Ek\n,Li Wu,Wu\n,Al Roy,Roy\n");
    let mine = "Name,Doubt,Last\nAda King,mine,King\nBo Ek,no,Ek\nLi Wu,no,\n";
    let run = Folder::new().pipe("fill - --marks", mine);
    assert!(run.text().starts_with("Name,Doubt,Last,Doubt\nAda King,mine,King,\n"));
}

#[test]
fn a_program_replaces_only_a_program() {
    let (folder, fill) = (Folder::new(), "fill examples/tables/people.csv --save");
    folder.write("notes.txt", "precious");
    folder.run(&format!("{fill} notes.txt")).says(2, "`-o` writes the table");
    assert_eq!(folder.read("notes.txt"), "precious");
    folder.run(&format!("{fill} out.csv")).says(2, "`-o` writes the table");
    for _ in 0..2 {
        folder.run(&format!("{fill} rule")).text();
    }
}

#[test]
fn a_mistyped_choice_is_asked_again() {
    let run = Folder::new().pipe("fill examples/tables/addresses.csv --ask", "9\nAZ\n");
    assert!(run.says(0, "no choice 9; type =9").text().contains("USA\",AZ\n"));
}

#[test]
fn a_header_that_fits_the_rule_is_pointed_out() {
    crate::fill("Ada King,King\nBo Ek,Ek\nLi Wu,\n")
        .says(0, "Row 1 was read as the header, but fits");
}

#[test]
fn a_useless_proposal_is_explained() {
    let folder = Folder::new();
    folder.write("reply", "=TEXTAFTER(B2,\" \")");
    folder
        .pipe("fill - --proposals reply", "Last,Name\nKing,Ada King\n,Bo Ek\n")
        .says(0, "Of the first: ");
}

#[test]
fn a_formula_suits_the_cells_that_a_spreadsheet_makes_of_text() {
    let formula = |table: &str| Folder::new().pipe("fill - --formula", table);
    formula("Id,Ref\n00123,Ref 00123\n04500,Ref 04500\n00007,\n").says(0, "import `Id` as text");
    let run = formula("Day,Weekday\n2024-03-15,Friday\n2023-11-06,Monday\n2022-07-30,\n");
    assert!(!run.text().contains("MID(") && !run.messages.contains("import"), "{}", run.text());
}
