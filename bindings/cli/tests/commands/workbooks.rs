//! xlsx and ods, read back with calamine.

use std::fs;

use calamine::{Data, DataType, Reader, open_workbook_auto};

use crate::Folder;

const FORMATS: [&str; 2] = ["xlsx", "ods"];

#[test]
fn only_the_filled_cells_change() {
    for format in FORMATS {
        let (folder, given) = (Folder::new(), format!("examples/tables/orders.{format}"));
        folder.run(&format!("fill {given} -c Label -o out.{format}")).says(0, "Filled 4 cells");
        let [mut before, mut after] = [given, format!("out.{format}")]
            .map(|name| open_workbook_auto(folder.path(&name)).unwrap());

        let mut expected = before.worksheet_range("Orders").unwrap();
        let labels = [
            "Núñez & Hijos, 73301",
            "Kite Works, 00501",
            "=Equals Ltd, 97205",
            "Oak & Iron, 07030",
        ];
        (2..)
            .zip(labels)
            .for_each(|(row, label)| expected.set_value((row, 5), Data::String(label.into())));
        assert_eq!(after.worksheet_range("Orders").unwrap(), expected);
        assert_eq!(
            after.worksheet_formula("Orders").unwrap(),
            before.worksheet_formula("Orders").unwrap()
        );
        assert_eq!(
            after.worksheet_range("Notes").unwrap(),
            before.worksheet_range("Notes").unwrap()
        );
    }
}

#[test]
fn a_date_comes_back_as_a_date_with_or_without_examples() {
    for format in FORMATS {
        let (folder, given) = (Folder::new(), format!("examples/tables/orders.{format}"));
        folder.run(&format!("fill {given} -c Due --save due -o filled.{format}")).text();
        folder.run(&format!("apply due {given} -c Again -o applied.{format}")).text();
        for (name, column) in [("filled", 6), ("applied", 7)] {
            let mut book = open_workbook_auto(folder.path(&format!("{name}.{format}"))).unwrap();
            let due = book.worksheet_range("Orders").unwrap()[(5, column)].clone();
            let is_right = match due.get_datetime() {
                Some(date) => date.to_ymd_hms_milli() == (2025, 1, 12, 0, 0, 0, 0),
                None => due.get_datetime_iso() == Some("2025-01-12T00:00:00"),
            };
            assert!(is_right, "{name}.{format}: {due:?}");
        }
    }
}

#[test]
fn in_a_pipe_a_workbook_is_csv_of_what_it_shows() {
    for format in FORMATS {
        let run = Folder::new().run(&format!("fill examples/tables/orders.{format} -c Label"));
        let row = "'=Equals Ltd,97205,30 Nov 2024,$12.00,$2.40,\"'=Equals Ltd, 97205\",\n";
        run.says(0, "run as a formula: row 5.");
        assert!(run.text().contains(row), "{}", run.text());
    }
}

#[test]
fn the_table_may_be_on_a_later_sheet() {
    let folder = Folder::new();
    folder.pipe("fill - --save shout", "Terms,Loud\nab cd,AB CD\nef gh,\n").text();
    let run = folder.run("apply shout examples/tables/orders.xlsx");
    assert_eq!(
        run.says(0, "from the sheet `Notes`").text(),
        "Terms,Loud\nDue in 30 days,DUE IN 30 DAYS\n"
    );
}

#[test]
fn a_workbook_is_never_overwritten() {
    let (folder, name) = (Folder::new(), "examples/tables/orders.xlsx");
    let before = fs::read(folder.path(name)).unwrap();
    folder.run(&format!("fill {name} -c Label -o {name}")).says(8, "never overwritten");
    assert_eq!(fs::read(folder.path(name)).unwrap(), before);
    folder.write("misnamed.csv", &before);
    folder.run("fill misnamed.csv -c Label -o misnamed.csv").says(8, "never overwritten");
    folder.run(&format!("fill {name} --sheet Sales")).says(2, "the workbook has `Orders`, `Notes`");
}

/// LibreOffice saved these. A hidden sheet and a cover come before the table.
#[test]
fn a_merged_cell_stands_beside_each_of_its_rows() {
    let filled = "Staff,,,\nTeam,Name,Pay,Tag\nRed,Ada King,1,Red/King\n,Bo Ek,#DIV/0!,Red/Ek\n\
                  ,Li Wu,3,Red/Wu\nBlue,Al Roy,4,Blue/Roy\n,Cy Do,5,Blue/Do\nGreen,Di Fo,6,Green/Fo\n\
                  Green,Ed Go,7,\nTotal pay,,26,\n";
    for format in FORMATS {
        let (folder, given) = (Folder::new(), format!("examples/tables/teams.{format}"));
        assert_eq!(
            folder
                .run(&format!("fill {given}"))
                .says(0, "Filled 5 cells")
                .says(0, "row 9, where a merged")
                .text(),
            filled
        );
        folder.run(&format!("fill {given} -o out.{format}")).text();
        let again = folder.run(&format!("fill out.{format} -c Tag"));
        assert_eq!(again.says(0, "Filled 0 cells of Tag from 6 examples").text(), filled);
    }
}

#[test]
fn an_error_cell_is_not_read_as_text() {
    for format in FORMATS {
        let folder = Folder::new();
        folder.pipe("fill - --save quote", "Pay,Quoted\na,<a>\n#b!,<#b!>\nc,\n").text();
        let run = folder.run(&format!("apply quote examples/tables/teams.{format}"));
        run.says(0, "does not apply: row 4.");
    }
}

#[test]
fn marks_are_rewritten_in_a_workbook() {
    for format in FORMATS {
        let folder = Folder::new();
        folder.pipe("fill - --save quote", "Pay,Quoted\na,<a>\nb c,<b c>\nc,\n").text();
        folder
            .run(&format!("apply quote examples/tables/teams.{format} --marks -o 1.{format}"))
            .text();
        folder.run(&format!("apply quote 1.{format} --from Name --marks -o 2.{format}")).text();
        let run = folder.run(&format!("apply quote 2.{format}"));
        assert!(
            run.text().contains("Tag,Quoted,Doubt\n") && run.text().contains(",<Bo Ek>,\n"),
            "{}",
            run.text()
        );
    }
}
