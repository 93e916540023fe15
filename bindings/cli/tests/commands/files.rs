//! Tables as people and spreadsheets save them.

use crate::{Folder, fill};

/// Fills a table in which `{…}` marks the cells to fill, and expects all else to stay as it was.
#[track_caller]
fn comes_back(marked: &str) {
    let given: String = marked.split(['{', '}']).step_by(2).collect();
    assert_eq!(fill(given).text(), marked.replace(['{', '}'], ""));
}

#[test]
fn separators_quotes_and_line_ends_are_kept() {
    for table in [
        "Name,Last\r\nAda Lovelace,Lovelace\r\nBob Ray,{Ray}\r\nTim Cook,{Cook}",
        "Name,Last\rAda Lovelace,Lovelace\rBob Ray,{Ray}\rTim Cook,{Cook}\r",
        "\u{FEFF}Name;Sum;Last\nAda Lovelace;1,5;Lovelace\r\nBob Ray;2,5;{Ray}\nTim Cook;3;{Cook}\n",
        "Last\tName\nLovelace\tAda Lovelace\n{Ray}\t\"Bob Ray\"\n{Cook}\tTim Cook\n",
        "Name\tNote\tLast\nAda Lovelace\ta\tLovelace\nBob Ray\t\"b\t{Ray}\nTim Cook\tc\t{Cook}\n",
        "sep=|\nName|Last\nAda Lovelace|Lovelace\nBob Ray|{Ray}\nTim Cook|{Cook}\n",
        "\"Name\",\"Last\"\n\"Ada Lovelace\",\"Lovelace\"\n\"Bob Ray\",{\"Ray\"}\n",
        "Name, Note, Last\nAda Lovelace, \"a, b\", Lovelace\nBob Ray, c,{ Ray}\nTim Cook, d,{ Cook}\n",
        "Name,Note,Last\nAda Lovelace,\"x\ny\",Lovelace\nBob Ray,5\" disk,{Ray}\nTim Cook,z,{Cook}\n",
    ] {
        comes_back(table);
    }
}

#[test]
fn rows_may_omit_their_last_cells() {
    comes_back("Name,Last\nAda Lovelace,Lovelace,\nBob Ray,{Ray}\nTim Cook,{Cook}\n");
    comes_back("Name,Last\nAda Lovelace,Lovelace\nBob Ray{,Ray}\nTim Cook{,Cook}\n");
    comes_back("Name\nAda Lovelace,Lovelace\nBob Ray{,Ray}\nTim Cook{,Cook}\n");
}

#[test]
fn what_surrounds_the_table_is_left_alone() {
    for table in [
        "Staff list\n\nName,Last\nAda Lovelace,Lovelace\n\nBob Ray,{Ray}\n,\nTim Cook,{Cook}\n\n",
        "Staff,\nName,Last\nAda Lovelace,Lovelace\nBob Ray,{Ray}\nTim Cook,{Cook}\n",
        "Exported,2024-05-01\nBy,hr\n\nName,Age,Last\nAda Lovelace,36,Lovelace\nBob Ray,40,{Ray}\nTim Cook,51,{Cook}\n",
        "Name,Age,Last\n,years,\nAda Lovelace,36,Lovelace\nBob Ray,40,{Ray}\nTim Cook,51,{Cook}\n",
        "Name,Pay,Last\nAda Lovelace,36,Lovelace\nBob Ray,40,{Ray}\nTim Cook,51,{Cook}\nGrand total,127,\n",
        "```\nPay,Name,Last\n36,Ada Lovelace,Lovelace\n40,Bob Ray,{Ray}\n76,Total:,\n```\n",
        ",Name,Age,Last\n0,Ada Lovelace,36,Lovelace\n1,Bob Ray,40,{Ray}\n2,Tim Cook,51,{Cook}\n",
    ] {
        comes_back(table);
    }
}

#[test]
fn an_input_with_a_gap_is_not_taken_for_the_column_to_fill() {
    comes_back(
        "Name,Age,Last\nAda Lovelace,36,Lovelace\nBob Ray,,{Ray}\nTim Cook,51,{Cook}\nAl Bo,9,{Bo}\n",
    );
    fill("Name,Age,Last\nAda Lovelace,36,\nBob Ray,,\nTim Cook,51,\n")
        .says(4, "no example in `Last`");
}

#[test]
fn a_table_keeps_its_encoding() {
    let (given, filled) = ("Name\tLast\r\nAda Lovelace\tLovelace\r\nKurt Gödel\t", "Gödel");
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    assert_eq!(fill(utf16(given)).bytes, utf16(&format!("{given}{filled}")));

    let latin = |text: &str| -> Vec<u8> { text.chars().map(|c| c as u8).collect() };
    fill(latin(given)).says(3, "line 3 is not UTF-8 text; name the file's encoding");
    let run = Folder::new().pipe("fill - --encoding windows-1252", latin(given));
    assert_eq!(run.bytes, latin(&format!("{given}{filled}")));
}

#[test]
fn filled_text_cannot_run_as_a_formula() {
    let table = "Entry,Copy\n(a + b).,(a + b).\n=1+1,\n-2.50,\n@ada,\n#2 / c!,#2 / c!\n";
    let run = fill(table);
    assert!(run.text().contains("\n=1+1,'=1+1\n-2.50,-2.50\n@ada,'@ada\n"), "{}", run.text());
    run.says(0, "apostrophe before text that a spreadsheet would run as a formula: rows 3, 5");
    assert!(Folder::new().pipe("fill - --no-guard", table).text().contains(",@ada\n"));
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    Folder::new().run("fill nowhere.csv").says(3, "nowhere.csv: ");
    fill("").says(3, "the table is empty");
    fill("Name,Last\nAda Lovelace,Lovelace\n\"Bob Ray,\nTim Cook,\n")
        .says(3, "row 3 opens a quote");
    fill("Name,Last\nAda King,King\nBo Ek, Jr,\nLi Wu,\nAl Roy,\n").says(3, "row 3 has more cells");
    fill(b"N\0,\0L\0\n\0").says(3, "--encoding utf-16le");
    fill(b"PK\x03\x04 and no more").says(3, "not a sound xlsx or ods workbook");
    fill(b"\xD0\xCF\x11\xE0").says(3, "save it as plain xlsx");
}

#[test]
fn totals_and_remarks_are_not_filled() {
    let table = "Name,Team,Pay,Last\nAda Lovelace,red,10.50,Lovelace\nBob Ray,blue,20.25,{Ray}\n\
                 Tim Cook,red,\"1,000.00\",{Cook}\n";
    for rest in [
        "Total,checked,\"1,030.75\",\n",
        "Total net pay,in EUR,1030.75,\n",
        "Total général,,900.00,\n",
        "Alle zusammen,,1030.75,\n",
        ",,1030.75,\nAverage,,343.58,\n",
        "Red total,,1010.50,\nAl Bo,blue,5.00,{Bo}\nGrand total,,1035.75,\n",
        "\nSource: payroll\nPrinted in May\n",
        "Subtotal,,1030.75,\nTotal,,1030.75,\nAl Bo,blue,5.00,{Bo}\nSubtotal,,5.00,\nTotal,,5.00,\n\nBy: HR\n",
        "\nName,Team,Pay,Last\nAl Bo,blue,5.00,{Bo}\nName,Team,Pay,\nCy Do,red,1.00,{Do}\n",
        "Total Wine,blue,7.00,{Wine}\n",
        "Suma Rao,,7.00,{Rao}\n",
        "Al Bo,blue,1030.75,{Bo}\n",
    ] {
        comes_back(&format!("{table}{rest}"));
    }
    let table =
        "Name;Umsatz;Notiz;Kurz\nAda Berg;1.234,50;a;Berg\nBo Ek;20,25;b;\nSumme;1.254,75;c;\n";
    fill(table).says(0, "Left out row 4 as a total");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_shown_no_control_character() {
    let folder = Folder::new();
    let table = "Name,\x1B[31mTag\nAda \u{9B}King,\x1B[5m\u{9B}King\nBo \x07Ek,\nLi \x1B]0;Wu,\n";
    folder.write("t.csv", table);
    let task = r#"{"inputs": [["a"], ["b"], ["c"]], "outputs": ["\u009Ba", "\u009Bb", null]}"#;
    folder.write("task.json", task);
    for arguments in [
        "fill t.csv --save rule --explain",
        "fill t.csv -o /dev/tty --marks",
        "fill t.csv --save /dev/tty",
        "fill t.csv --formula",
        "fill t.csv --prompt program",
        "fill t.csv --ask < /dev/null",
        "apply rule t.csv",
        "audit t.csv",
        "solve task.json --explain",
        "batch < task.json",
    ] {
        let command = format!("'{}' {arguments}", crate::LIKEWISE);
        let run = folder.command("script").args(["-qec", &command, "/dev/null"]).output().unwrap();
        let shown = String::from_utf8(run.stdout).unwrap();
        let is_marked = shown.contains('�') || shown.contains("\\u009b");
        assert!(run.status.success() && is_marked, "{arguments}: {shown}");
        assert!(!shown.contains(['\x1B', '\x07', '\u{9B}']), "{arguments}: {shown:?}");
    }
}

#[test]
fn a_guard_apostrophe_is_not_part_of_the_value() {
    let table = "Item,Tag\nOak Desk,=oak\nElm Chair,'=elm\nAsh Shelf,'=ash\nFir Bench,\n";
    let run = Folder::new().pipe("fill - --strict", table);
    assert!(run.text().ends_with("'=ash\nFir Bench,'=fir\n"), "{}", run.text());
    assert!(!run.messages.contains("'="), "{}", run.messages);
    comes_back("Tag,Word\n=oak,oak\n=birch,birch\n'=elm,{elm}\n");
    comes_back("Tag,Quoted\n@oak,'@oak'\nelm,{'elm'}\n");
    let run = Folder::new().pipe("fill - --no-guard", "Word,Tag\noak,'@oak\nelm,\n");
    assert!(run.text().ends_with("elm,'@elm\n"), "{}", run.text());
}

#[test]
fn a_separator_inside_the_text_does_not_split_it() {
    for table in [
        "City,In|Out,Code\nOslo,3|4,OSL\nLima,5|6,{LIM}\nRiga,7|8,{RIG}\n",
        "City,In;Out,Code\nOslo,3;4,OSL\nLima,5;6{,LIM}\nRiga,7;8{,RIG}\n",
        "City|In,Out|Code\nOslo|3,4|OSL\nLima|5,6|{LIM}\nRiga|7,8|{RIG}\n",
    ] {
        comes_back(table);
    }
    let table = "Seat\nRow 1, aisle\nRow 2, aisle\n\n\n";
    fill(table).says(4, "split at `,`");
    let run = Folder::new().pipe("fill - --separator tab", table);
    assert!(run.text().ends_with("Row 3, aisle\nRow 4, aisle\n"), "{}", run.text());
}

#[test]
fn two_stray_quotes_do_not_merge_rows_silently() {
    let table =
        "Size\tCity\tCode\nS\tOslo\tOSL\n\"M\tLima\t{LIM}\nL\tRiga\t{RIG}\n9\"\tBern\t{BER}\n";
    comes_back(table);
    comes_back("Note\tCity\tCode\nS\tOslo\tOSL\n\"a\nb\"\tLima\t{LIM}\n");
    comes_back("City\tCode\tNote\nOslo\tOSL\tS\nLima\t{LIM}\t\"a\n\tb\"\nRiga\t{RIG}\tL\n");
    fill("Size,City,Code\nS,Oslo,OSL\n\"M,Lima,\nL,Riga,\n9\",Bern,\n")
        .says(0, "Row 3 has a quoted cell of 3 lines");
}
