use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Batch, Cells, ErrorKind, Request, Session, Sheet};

const TABLE: &str = "\
Employee|Tax ID|Email|Country|Salary|Team|Hired|Hours|Rate|Phone|Notes
Ada Lovelace|512-40-1187|u71@mail.test|France|81250|Design|2019-03-14|12|7.5|+1 415 555 0132|Asked for a longer leave in the spring of next year
Alan Turing|633-18-9924|u29@mail.test|Japan|64900|Sales|2021-11-02|31|4.25|+1 212 555 0178|Was warned twice about the late reports last month
Grace Hopper|207-55-3061|u83@mail.test|Kenya|97300|Legal|2017-06-25|18|9.75|+1 646 555 0119|Will move to another office at the end of summer
Edsger Dijkstra|448-92-7750|u46@mail.test|Peru|58100|Sales|2022-01-19|25|6.5|+1 310 555 0164|Has not yet signed the new terms of the contract
Barbara Ann Liskov|391-07-2248|u15@mail.test|Japan|73650|Design|2020-08-30|9|8.25|+1 503 555 0147|Is due for a review of pay before the winter
Tony Hoare|775-63-4402|u58@mail.test|France|69400|Legal|2018-12-07|40|5.5|+1 702 555 0193|Works from home on three days of every week now";

fn create_session(table: &str, output_header: &str, outputs: &[&str]) -> Session {
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('|').collect()).collect();
    let columns: Vec<_> = (0..rows[0].len())
        .map(|column| Cells::collect(rows[1..].iter().map(|row| row[column])).unwrap())
        .collect();
    let batch = Batch::new(rows.len() - 1, columns.iter().map(Cells::column)).unwrap();
    let mut session = Session::new(Sheet::default());
    session.set_headers(&rows[0]).unwrap();
    session.set_output_header(output_header).unwrap();
    session.add_rows(&batch).unwrap();
    for (row, &output) in batch.rows().zip(outputs) {
        session.set_example(row, output).unwrap();
    }
    session
}

fn get_selected_headers(session: &Session) -> String {
    let columns = session.prompt_columns().unwrap();
    columns.iter().map(|&column| &*session.headers[column]).collect::<Vec<_>>().join(", ")
}

fn assert_selections(table: &str, cases: &[(&str, &[&str], &str)]) {
    let actual: Vec<_> = cases
        .iter()
        .map(|(header, outputs, _)| get_selected_headers(&create_session(table, header, outputs)))
        .collect();
    assert_eq!(actual, cases.iter().map(|case| case.2).collect::<Vec<_>>());
}

#[test]
fn a_fitting_or_nearly_fitting_program_selects_its_columns() {
    assert_selections(
        TABLE,
        &[
            ("", &["Lovelace"], "Employee"),
            ("", &["A.L.", "A.T."], "Employee"),
            ("", &["AL"], "Employee"),
            ("", &["Lovelace", "Turing", "Hoper", "Dijkstra"], "Employee"),
            ("", &["90", "131.75"], "Hours, Rate"),
            ("", &["Thursday", "Tuesday"], "Hired"),
            ("", &["1187", "9924"], "Tax ID"),
            ("", &["INV-001", "INV-002", "INV-003"], ""),
        ],
    );
}

#[test]
fn a_task_with_no_credible_program_selects_a_few_columns_of_a_suitable_class() {
    assert_selections(
        TABLE,
        &[
            ("Capital", &["Paris"], "Employee, Country, Team"),
            ("Capital", &["Paris", "Tokyo"], "Employee, Country, Team"),
            ("Capital", &["Paris", "Tokyo", "Nairobi"], "Employee, Country, Team"),
            ("", &["Ada (Paris)", "Alan (Tokyo)"], "Employee, Country, Team"),
            ("Dial", &["33", "81"], "Country, Salary, Team, Hours, Rate"),
            ("Due", &["2020-10-07", "2023-06-07"], "Hired, Rate"),
        ],
    );
    assert_selections(
        "Pupil|Score\nAda|91\nAlan|55\nGrace|74",
        &[("", &["A", "F"], "Pupil, Score")],
    );
    let phones = "Line|Tax ID\n+1 415 555 0132|512-40-1187\n+1 212 555 0178|633-18-9924";
    assert_selections(phones, &[("", &["California"], "Line, Tax ID")]);
}

#[test]
fn the_instruction_and_the_output_header_select_the_columns_that_they_name() {
    assert_selections(TABLE, &[("country_code", &["FR", "JP", "KE"], "Country")]);
    let mut session = create_session(TABLE, "", &["Paris", "Tokyo"]);
    session.set_instruction("The capitals of the countries").unwrap();
    assert_eq!(get_selected_headers(&session), "Country");
    let mut session = create_session(TABLE, "", &["California", "New York"]);
    session.set_instruction("the state of the phone's area code").unwrap();
    assert_eq!(get_selected_headers(&session), "Phone");
}

#[test]
fn every_prompt_omits_unselected_columns_and_keeps_the_column_letters() {
    let mut session = create_session(TABLE, "", &["90", "131.75"]);
    session.add_proposal("=B2&C2&E2").unwrap();
    session.add_proposal("=H2+I2").unwrap();
    session.add_proposal("=H2*I2+0*E2").unwrap();
    for request in
        [Request::Program, Request::Algorithms(2), Request::Programs("x"), Request::Retry]
    {
        let prompt = session.proposal_prompt(request).unwrap();
        assert!(prompt.contains(r#"["12", "7.5"] -> "90""#), "{prompt}");
        assert!(request == Request::Algorithms(2) || prompt.contains(": H2, I2."), "{prompt}");
        for withheld in ["Ada", "512-40", "mail.test", "81250", "Salary", "France"] {
            assert!(!prompt.contains(withheld), "{withheld} is in {prompt}");
        }
    }
    let retry = session.proposal_prompt(Request::Retry).unwrap();
    assert!(retry.contains(r#"gives "19.5", not "90""#), "{retry}");
    assert!(retry.contains("reads an input that is not shown"), "{retry}");
}

#[test]
fn a_question_omits_unselected_columns_and_candidates_computed_from_them() {
    let table = "Name|Alias|Tax ID\nAda Lovelace|Ada|512-40-1187\nAlan Turing|Prof|633-18-9924";
    let mut session = create_session(table, "", &["Ada"]);
    let question = session.learn(None).unwrap().question().unwrap().clone();
    let prompt = session.prompt(&question);
    assert!(prompt.contains(r#"Row: ["Alan Turing", "Prof"]"#), "{prompt}");
    assert!(prompt.contains("- \"Prof\"") && !prompt.contains("512"), "{prompt}");
    session.set_prompt_columns(Some(&[0])).unwrap();
    let prompt = session.prompt(&question);
    assert!(prompt.contains("- \"Alan\"") && !prompt.contains("Prof"), "{prompt}");
}

#[test]
fn the_host_sets_and_resets_the_columns() {
    let mut session = create_session(TABLE, "", &["Lovelace"]);
    session.set_prompt_columns(Some(&[5, 3, 5])).unwrap();
    let prompt = session.proposal_prompt(Request::Program).unwrap();
    assert!(prompt.contains(r#"["France", "Design"] -> "Lovelace""#), "{prompt}");
    assert!(prompt.contains(": D2, F2.") && !prompt.contains("Turing"), "{prompt}");
    assert_eq!(session.set_prompt_columns(Some(&[11])).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(get_selected_headers(&session), "Country, Team");
    session.set_prompt_columns(None).unwrap();
    assert_eq!(get_selected_headers(&session), "Employee");
}

#[test]
fn the_fallback_is_bounded_in_a_very_wide_table() {
    let create_row = |prefix: &str| {
        let cells = (b'a'..=b'z').map(|letter| format!("{prefix}{}", char::from(letter)));
        cells.collect::<Vec<_>>().join("|")
    };
    let table = ["h", "uv", "wx", "yz"].map(create_row).join("\n");
    assert_selections(&table, &[("", &["Paris", "Lima"], "hx, hy, hz")]);
}
