//! What a person sees when filling real columns.

use super::*;
use crate::languages::Sheet;

const NAMES: [&str; 6] = [
    "Ada Lovelace",
    "Alan Turing",
    "Grace Hopper",
    "Edsger Dijkstra",
    "Barbara Liskov",
    "Tony Hoare",
];

fn fill(inputs: &[impl AsRef<str>], outputs: &[&str]) -> Filled {
    let column = Cells::collect(inputs.iter().map(AsRef::as_ref)).unwrap();
    let table = Batch::new(column.len(), [column.column()]).unwrap();
    let mut session = Session::new(Sheet::default());
    for (row, &output) in table.rows().zip(outputs) {
        session.set_example(row, output).unwrap();
    }
    session.fill(&table, None).unwrap()
}

fn suspects(filled: &Filled) -> Vec<(u64, &str)> {
    filled.learned.suspects().iter().map(|it| (it.row(), it.expected().text)).collect()
}

#[test]
fn a_slip_is_not_explained_by_a_contrived_program() {
    for typed in ["Hoper", "Hoppe", "Hhopper", "Hpoper", "Turing"] {
        let filled = fill(&NAMES, &["Lovelace", "Turing", typed, "Dijkstra", "Liskov"]);
        assert_eq!(suspects(&filled), [(2, "Hopper")], "{typed}");
        assert_eq!([2, 5].map(|row| filled.checked.cells().get(row).text), [typed, "Hoare"]);
    }
}

#[test]
fn confirming_a_slip_makes_no_other_example_a_suspect() {
    let cities =
        ["Cairo, 24", "Karachi, 25", "Dhaka, 27", "Beijing, 28", "Mumbai, 29", "Shiraz, 2"];
    let column = Cells::collect(cities).unwrap();
    let table = Batch::new(column.len(), [column.column()]).unwrap();
    let mut session = Session::new(Sheet::default());
    // Removing every `h` would fit the second, and make a slip of the third.
    for (row, output) in table.rows().zip(["Cairo", "Karaci", "Dhaka", "Beijing", "Mumbai"]) {
        session.set_example(row, output).unwrap();
    }
    session.confirm_example(1).unwrap();
    let filled = session.fill(&table, None).unwrap();
    assert!(filled.learned.program().is_ok());
    assert_eq!(suspects(&filled), []);
}

#[test]
fn a_hyphen_dropped_twice_is_a_rule_and_not_two_slips() {
    let inputs = ["Mei-Ling Chen", "Ada King", "Tom Roy", "Anne-Marie Bell", "Jean-Luc Roux"];
    let filled = fill(&inputs, &["meiling.chen", "ada.king", "tom.roy", "annemarie.bell"]);
    assert_eq!(filled.checked.cells().get(4).text, "jeanluc.roux");
}

#[test]
fn a_new_case_is_not_a_slip() {
    let inputs = ["Ada Lovelace", "Alan Turing", "Hopper, Grace", "Tony Hoare", "Liskov, Barbara"];
    let filled = fill(&inputs, &["Lovelace", "Turing", "Hopper", "Hoare"]);
    assert_eq!(suspects(&filled), []);
    assert_eq!(filled.checked.cells().get(4).text, "Liskov");
}

#[test]
fn a_value_seen_once_is_a_case_if_other_rows_take_it() {
    let filled =
        fill(&["78", "91", "66", "85", "12", "9", "95"], &["Pass", "Pass", "Pass", "Pass", "Fail"]);
    assert_eq!(suspects(&filled), []);
    assert_eq!([5, 6].map(|row| filled.checked.cells().get(row).text), ["Fail", "Pass"]);
}

#[test]
fn a_series_may_repeat_its_inputs_or_have_none() {
    assert_eq!(fill(&["x"; 4], &["1", "2", "3"]).checked.cells().get(3).text, "4");
    assert_eq!(fill(&[""; 4], &["1", "2", "3"]).checked.cells().get(3).text, "4");
}

#[test]
fn one_strange_row_in_a_long_column_is_marked_and_asked_about() {
    let mut inputs: Vec<String> = (0..20_000).map(|row| format!("item-{}", row * 7)).collect();
    inputs[18_000] = "item-12 (was 9)".into();
    let Filled { learned, checked } = fill(&inputs, &["0", "7", "14"]);
    assert_eq!(checked.unsure().collect::<Vec<_>>(), [18_000]);
    assert!(matches!(checked.doubts()[18_000], Some(Doubt::Unusual | Doubt::Rivals)));
    assert_eq!(learned.question().unwrap().row(), 18_000);
}

#[test]
fn only_a_column_with_a_rule_is_offered() {
    assert!(fill(&NAMES, &["Lovelace"]).learned.worth_offering());
    assert!(fill(&NAMES, &["A. Lovelace", "A. Turing"]).learned.worth_offering());
    for outputs in [&["London"][..], &["yes", "yes"], &["Analyst", "Logician"], &["36", "41"]] {
        assert!(!fill(&NAMES, outputs).learned.worth_offering(), "{outputs:?}");
    }
}

#[test]
fn a_threshold_goes_by_the_columns_decimal_mark() {
    let amounts = ["50", "1500", "200", "8000", "90", "2000", "1.200", "12.000", "3,5", "2.500,5"];
    let filled = fill(&amounts, &["low", "high"].repeat(3));
    let rest: Vec<_> = filled.checked.cells().iter().skip(6).map(|cell| cell.text).collect();
    assert_eq!(rest, ["high", "high", "low", "high"]);
}

#[test]
fn a_formula_is_right_on_a_row_that_no_sample_would_have() {
    let mut names = NAMES.repeat(400);
    names[1] = "Mary Ann Evans";
    let program = fill(&names, &["Lovelace", "Evans"]).learned.program().unwrap().clone();
    let formula = |names: &[&str]| {
        let column = Cells::collect(names.iter().copied()).unwrap();
        program.formula(
            &crate::Spreadsheet::excel(),
            &Batch::new(names.len(), [column.column()]).unwrap(),
        )
    };
    assert_eq!(formula(&names).unwrap(), formula(&names[..6]).unwrap());
    assert_ne!(formula(&names).unwrap(), formula(&names[2..]).unwrap());
}

#[test]
fn days_are_not_counted_across_a_year_that_was_not_given() {
    let spans = [
        "3 Mar to 9 Mar",
        "1 Apr to 20 May",
        "4 Jun to 5 Jul",
        "27 Feb to 2 Mar",
        "28 Dec to 3 Jan",
        "1 Sep to 3 Oct",
    ];
    let filled = fill(&spans, &["6", "49", "31"]);
    let rest: Vec<_> = filled.checked.cells().iter().skip(3).map(|cell| cell.value()).collect();
    assert_eq!(rest, [None, None, Some("32")]);
}
