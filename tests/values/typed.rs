//! Typed examples are compared by value, and a number format only displays the result.

use likewise::{Answer, Cells, Conventions, Epoch, Kind, Program, Spreadsheet};

use super::{Table, Value, create_date, create_number, create_text};

fn create_numbers(numbers: &[f64]) -> Vec<Value> {
    numbers.iter().map(|&number| create_number(&number.to_string(), number)).collect()
}

#[test]
fn a_format_rounds_the_text_and_not_the_value() {
    let examples = [create_number("11", 10.75), create_number("5", 4.5)];
    let table = Table::new(&[create_numbers(&[43.0, 18.0, 1.0, -90.0])], &examples);
    assert_eq!(table.fill_values(), [create_number("0", 0.25), create_number("-23", -22.5)]);
    assert_eq!(table.fill().learned.program().unwrap().number_format(), Some("0"));
}

#[test]
fn examples_that_are_rounded_teach_the_rounding() {
    let examples =
        [create_number("3.33", 3.33), create_number("6.67", 6.67), create_number("4.00", 4.0)];
    let table = Table::new(&[create_numbers(&[10.0, 20.0, 12.0, 1.0])], &examples);
    assert_eq!(table.fill_values(), [create_number("0.33", 0.33)]);
}

#[test]
fn a_copied_input_keeps_the_digits_that_its_format_hides() {
    let inputs =
        vec![create_number("40", 40.0), create_number("7", 7.0), create_number("0", 1.0 / 3.0)];
    let table = Table::new(std::slice::from_ref(&inputs), &inputs[..2]);
    assert_eq!(table.fill_values()[0].number, 1.0 / 3.0);
}

#[test]
fn the_display_follows_the_examples() {
    let duration = |text, number| Value { kind: Kind::Duration, ..create_number(text, number) };
    for (example, number_format, expected) in [
        (create_number("$1,204.50", 1204.5), Some("$#,##0.00"), create_number("-$0.10", -0.104)),
        (create_number("$12.50", 12.5), Some("$#,##0.00"), create_number("$1,204.00", 1204.0)),
        (create_number("(3.10)", -3.1), Some("0.00;(0.00)"), create_number("7.00", 7.0)),
        (create_number("1.204", 1204.0), Some("#,##0"), create_number("2.500", 2500.25)),
        (create_number("25.6%", 0.2561), Some("0.0%"), create_number("0.0%", -0.0001)),
        (create_number("12 m", 12.0), Some("0\" m\""), create_number("3 m", 3.25)),
        (create_number("12", 12.0), Some("General"), create_number("0.3", 0.3)),
        (create_number("1,234", 1_234_000.0), None, create_number("56000", 56_000.0)),
        (create_date("24/03/23", 45_009.0), Some("dd/mm/yy"), create_date("01/02/31", 47_880.75)),
        (create_date("24-Mar", 45_009.0), Some("dd-mmm"), create_date("01-Feb", 47_880.0)),
        (create_date("6:15 PM", 73.0 / 96.0), Some("h:mm AM/PM"), create_date("6:00 AM", 0.25)),
        (duration("36:00", 1.5), Some("[h]:mm"), duration("6:00", 21_601.0 / 86_400.0)),
    ] {
        let inputs = [&example, &expected].map(|value| Value { text: "#".into(), ..value.clone() });
        let table = Table::new(&[inputs.into()], std::slice::from_ref(&example));
        assert_eq!(table.fill_values(), [expected]);
        assert_eq!(table.fill().learned.program().unwrap().number_format(), number_format);
    }
}

#[test]
fn cells_without_display_text_are_learned_from_their_values() {
    let inputs = [45_000.0, 45_100.5, 47_000.25].map(|serial| create_date("", serial));
    let table =
        Table::new(&[inputs.into()], &[create_date("", 45_030.0), create_date("", 45_130.5)]);
    assert_eq!(table.fill_values(), [create_date("2028-10-04 06:00:00", 47_030.25)]);

    let inputs = [7.5, 12.0, 0.125].map(|number| create_number("", number));
    let table = Table::new(&[inputs.into()], &[create_text("No. 7.5"), create_text("No. 12")]);
    assert_eq!(table.fill_values(), [create_text("No. 0.125")]);
}

#[test]
fn long_integers_keep_every_digit() {
    for digits in
        [["5105105105105100", "6011000990139427"], ["1234567890123456789", "9223372036854775807"]]
    {
        let expected = digits.map(|digits| create_number(digits, digits.parse().unwrap()));
        let inputs = digits.map(|digits| create_text(&format!("ref {digits}")));
        assert_eq!(Table::new(&[inputs.into()], &expected[..1]).fill_values(), expected[1..]);
    }
}

#[test]
fn rows_that_display_alike_do_not_contradict() {
    let inputs = [1.2, 1.4, 0.9].map(|number| create_number("1", number));
    let table =
        Table::new(&[inputs.into()], &[create_number("12", 12.0), create_number("14", 14.0)]);
    assert_eq!(table.fill_values(), [create_number("9", 9.0)]);
}

#[test]
fn a_typo_that_the_format_hides_is_suspected() {
    let examples = [2.25, 3.75, 5.3, 8.25, 9.75]
        .map(|number: f64| create_number(&format!("{number:.0}"), number));
    let table = Table::new(&[create_numbers(&[3.0, 5.0, 7.0, 11.0, 13.0, 1.0])], &examples);
    let filled = table.fill();
    let suspects = filled.learned.suspects();
    assert_eq!(
        suspects
            .iter()
            .map(|suspect| (suspect.row(), suspect.expected().number))
            .collect::<Vec<_>>(),
        [(2, 5.25)]
    );
    assert_eq!(
        suspects[0].message().to_string(),
        "row 2 has \"5.3\", but the other examples suggest \"5.25\""
    );
}

#[test]
fn text_in_a_typed_column_is_marked() {
    let inputs =
        ["2024-03-15", "2023-11-02", "2025-01-20", "2022-08-09", "2021-05-30"].map(create_text);
    let examples = [create_date("3/15/24", 45_366.0), create_date("11/2/23", 45_232.0)];
    let table = Table::new(&[[&inputs[..], &[create_text("2024-13-45")]].concat()], &examples);
    let texts = table.fill_texts();
    assert_eq!(texts[..3], ["1/20/25", "8/9/22", "5/30/21"]);
    assert!(texts[3].ends_with('?'), "{texts:?}");
}

#[test]
fn a_proposal_is_compared_by_value() {
    let columns = [create_numbers(&[3.0, 40.0, 5.0]), create_numbers(&[2.5, 31.0, 0.125])];
    let examples = [create_number("$38.50", 38.5), create_number("$6,201.00", 6201.0)];
    let table = Table { proposals: vec!["=5*A2*B2+1"], ..Table::new(&columns, &examples) };
    assert_eq!(table.fill_values(), [create_number("$4.13", 4.125)]);

    // In the 1904 date system, and once as a near miss that the search repairs.
    for reply in ["=EOMONTH(A2,5)+3", "=EOMONTH(A2,5)+4"] {
        let inputs = [43_844.0, 43_880.0, 44_000.0].map(|serial| create_date("", serial));
        let examples = [create_date("7/3/24", 44_014.0), create_date("8/3/24", 44_045.0)];
        let mut table = Table { proposals: vec![reply], ..Table::new(&[inputs.into()], &examples) };
        table.conventions.epoch = Epoch::Year1904;
        assert_eq!(table.fill_values(), [create_date("12/3/24", 44_167.0)], "{reply}");
    }
}

#[test]
fn an_answer_in_text_is_read_as_the_examples_are_typed() {
    let inputs = ["7 of 7", "4.25 of 9", "3 of 8"].map(create_text);
    let table = Table::new(&[inputs.into()], &[create_number("7", 7.0)]);
    let (mut session, batch) = (table.create_session(), table.create_batch());
    let first = session.fill(&batch, None).unwrap();
    let question = first.learned.question().unwrap();
    let answer = batch.row(question.row() as usize).cell(0).text.split(' ').next().unwrap();
    session.answer(question, Answer::Value(answer.into())).unwrap();
    let filled = session.fill(&batch, None).unwrap();
    let cells: Vec<_> =
        filled.checked.cells().iter().map(|cell| (cell.kind, cell.number)).collect();
    assert_eq!(cells, [7.0, 4.25, 3.0].map(|number| (Kind::Number, number)));
}

#[test]
fn a_decimal_comma_in_the_locale_changes_no_value() {
    let inputs = ["12 €", "7 €", "1.500 €", "3,25 €"].map(create_text);
    let examples = [create_number("12,00", 12.0), create_number("7,00", 7.0)];
    let table = Table {
        conventions: Conventions::of_locale("de"),
        ..Table::new(&[inputs.into()], &examples)
    };
    assert_eq!(
        table.fill_values(),
        [create_number("1500,00", 1500.0), create_number("3,25", 3.25)]
    );
}

#[test]
fn a_saved_program_and_a_formula_give_the_value() {
    let columns =
        [create_numbers(&[105.3, 12_345.67, 8.0]), create_numbers(&[104.9, 12_345.12, 0.004])];
    let examples =
        [create_number("0.40", 105.3 - 104.9), create_number("0.55", 12_345.67 - 12_345.12)];
    let table = Table::new(&columns, &examples);
    let program = Program::load(&table.fill().learned.program().unwrap().save()).unwrap();
    let mut cells = Cells::default();
    program.apply(&table.create_batch(), &mut cells).unwrap();
    assert_eq!(cells.get(2), create_number("8.00", 7.996).as_cell());
    assert_eq!(
        program.formula(&Spreadsheet::excel(), &table.create_batch()).unwrap(),
        "=VALUE(A2)-VALUE(B2)"
    );
}
