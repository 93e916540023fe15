//! That real spreadsheets agree is checked by the benchmark's `formulas`, on the corpus.

use super::*;
use crate::grammar::{Batch, Cell, Cells};

fn formula_for<'a>(
    program: &str,
    host: &Spreadsheet,
    cells: impl IntoIterator<Item: Into<Cell<'a>>>,
) -> Result<String, Error> {
    let (mut terms, cells) = (Terms::default(), Cells::collect(cells).unwrap());
    let (term, rows) =
        (terms.read(program).unwrap(), Batch::new(cells.len(), [cells.column()]).unwrap());
    let values =
        values(&Program::parse(&terms, term).unwrap().text, &rows.rows().collect::<Vec<_>>());
    export(
        &terms,
        term,
        host,
        &rows.rows().zip(values.iter().map(Option::as_deref)).collect::<Vec<_>>(),
    )
}

fn plain() -> Spreadsheet {
    Spreadsheet { functions: Vec::new(), ..Spreadsheet::excel() }
}

#[test]
fn a_formula_has_only_what_its_rows_need_and_its_host_has() {
    let program = r#"(upper (after x0 "@" 1))"#;
    assert_eq!(
        formula_for(program, &Spreadsheet::excel(), ["a@b"]).unwrap(),
        r#"=UPPER(TEXTAFTER(A2,"@"))"#
    );
    let guarded = r#"=IFERROR(UPPER(TRIM(REPLACE(A2,1,FIND("@",A2),""))),"")"#;
    assert_eq!(formula_for(program, &plain(), ["a@ b", "none"]).unwrap(), guarded);
}

#[test]
fn text_stays_text() {
    let formula = formula_for("(concat \"\"\")&SYSTEM(\"\"\n\" x0)", &plain(), ["a"]);
    assert_eq!(formula.unwrap_err().message().code(), "no-faithful-formula");
    let formula = formula_for("(concat \"\"\")&SYSTEM(\"\"\n\" x0)", &Spreadsheet::excel(), ["a"]);
    assert_eq!(formula.unwrap(), r#"=""")&SYSTEM("""&UNICHAR(10)&A2"#);
    let long = formula_for(&format!("\"{}\"", "x".repeat(600)), &plain(), ["a"]).unwrap();
    assert!(long.split('&').map(str::len).eq([257, 256, 94]));
}

#[test]
fn what_hosts_would_disagree_on_is_refused() {
    let typed = Cell { kind: Kind::Number, text: "$1.50", number: 1.5 };
    for (program, cell) in [
        ("(through x0 character 2)", Cell::from("👍ab")),
        ("(upper x0)", typed),
        ("(swap-case x0)", Cell::from("aB")),
    ] {
        assert_eq!(
            formula_for(program, &Spreadsheet::excel(), [cell]).unwrap_err().kind(),
            ErrorKind::Unsupported
        );
    }
}

#[test]
fn a_host_with_a_decimal_comma_gets_no_code_that_it_would_misread() {
    let german = Spreadsheet {
        decimal_comma: true,
        is_english: false,
        first_row: 5,
        ..Spreadsheet::libreoffice()
    };
    let program = "(write-number (* (read-number x0 only point) 1.5) (decimals 2 2))";
    let expected = r#"=SUBSTITUTE(FIXED(NUMBERVALUE(A5;".";",")*1,5;2;TRUE);",";".")"#;
    assert_eq!(formula_for(program, &german, ["2.2"]).unwrap(), expected);
}

#[test]
fn a_long_part_that_is_repeated_gets_a_name() {
    let program = r#"(sentence (before (after x0 "subject:" 1) "; and so on" 1))"#;
    let formula =
        formula_for(program, &Spreadsheet::excel(), ["subject:hELLO; and so on"]).unwrap();
    assert!(
        formula.starts_with("=LET(part_1,TEXTBEFORE(")
            && formula.ends_with("LOWER(REPLACE(part_1,1,1,\"\")))"),
        "{formula}"
    );
}

#[test]
fn a_typed_program_gives_values_and_not_their_text() {
    let twice = "(write-number (* (read-number x0 only point) 2) (decimals 2 2) (currency \"$\"))";
    let day = "(as date (day-first dot) (pivot 1930))";
    for (body, reading, cell, expected) in [
        (twice, "(number point)", "1.25", "=ROUND(VALUE(A2)*2,2)"),
        ("x0", "(number point)", "€1,200.5", r#"=VALUE(SUBSTITUTE(SUBSTITUTE(A2,"€",""),",",""))"#),
        ("x0", "(amount point)", "7%", r#"=VALUE(SUBSTITUTE(A2,"%",""))/100"#),
        ("x0", "(duration minute)", "36:15", r#"=(VALUE(LEFT(A2,FIND(":",A2)-1))*60+"#),
        ("x0", r#"(boolean "no" "yes")"#, "yes", r#"=EXACT(A2,"yes")"#),
        ("x0", day, "2021-03-05", "=DATE("),
    ] {
        let formula = formula_for(&format!("(typed {body} {reading})"), &plain(), [cell]).unwrap();
        assert!(formula.starts_with(expected), "{formula}");
    }
}
