//! Text that can be read in two ways is settled by its column or the locale, or else marked.

use likewise::{Cells, Conventions, DateOrder, ErrorKind, Program};

use super::{Table, create_text};

/// Asserts that each filled cell is `expected` or is marked.
fn assert_right_or_marked(table: &Table, expected: &[&str]) {
    let texts = table.fill_texts();
    let is_acceptable =
        |(text, expected): (&String, &&str)| text == expected || text.ends_with('?');
    assert!(
        texts.len() == expected.len() && texts.iter().zip(expected).all(is_acceptable),
        "{texts:?}"
    );
}

#[test]
fn the_column_settles_the_century() {
    let table = Table::from_texts(
        &["4/17/28", "9/21/29", "6/19/33", "2/14/41"],
        &["2028-04-17", "2029-09-21"],
    );
    assert_eq!(table.fill_texts(), ["2033-06-19", "2041-02-14"]);
    let table = Table::from_texts(
        &["4/17/38", "9/21/32", "6/19/27", "2/14/41"],
        &["1938-04-17", "1932-09-21"],
    );
    assert_eq!(table.fill_texts(), ["1927-06-19", "1941-02-14"]);
    let table =
        Table::from_texts(&["04/27", "11/29", "06/31", "02/28"], &["April 2027", "November 2029"]);
    assert_eq!(table.fill_texts(), ["June 2031", "February 2028"]);
}

#[test]
fn a_century_that_the_column_leaves_open_is_marked() {
    let inputs = ["4/17/24", "9/21/25", "6/19/26", "2/14/74"];
    for examples in [["2024-04-17", "2025-09-21"], ["2024-05-17", "2025-10-21"]] {
        let texts = Table::from_texts(&inputs, &examples).fill_texts();
        assert_eq!(
            texts.iter().map(|text| text.ends_with('?')).collect::<Vec<_>>(),
            [false, true],
            "{texts:?}"
        );
    }
}

#[test]
fn a_pivot_that_the_host_sets_decides() {
    let mut table =
        Table::from_texts(&["4/17/98", "9/21/99", "6/19/01"], &["1998-04-17", "1999-09-21"]);
    table.conventions.pivot = 1900;
    assert_eq!(table.fill_texts(), ["1901-06-19"]);
}

#[test]
fn each_row_has_its_own_offset_or_a_mark() {
    let inputs = [
        "2023-02-03 10:00 EET",
        "2023-03-09 17:45 EET",
        "2023-08-03 10:00 EEST",
        "2023-08-03 10:00 AST",
    ];
    let table = Table::from_texts(&inputs, &["2023-02-03 08:00", "2023-03-09 15:45"]);
    assert_eq!(table.fill_texts(), ["2023-08-03 07:00", "?"]);

    let inputs = ["08:10 Jul 4, 2021 EDT", "09:30 Jan 5, 2021 EST", "11:00 Aug 6, 2021 EDT"];
    let table = Table::from_texts(&inputs, &["2021-07-04 12:10"]);
    assert_right_or_marked(&table, &["2021-01-05 14:30", "2021-08-06 15:00"]);
}

#[test]
fn a_fixed_shift_is_marked_in_another_zone() {
    let zones = ["Europe/Lisbon", "Europe/Lisbon", "Asia/Tokyo", "Asia/Tokyo", "Europe/Lisbon"];
    let times = [
        "2023-07-03 10:00",
        "2023-08-09 17:45",
        "2023-07-05 11:30",
        "2023-07-06 12:15",
        "2023-07-07 09:05",
    ];
    let examples = ["2023-07-03 09:00", "2023-08-09 16:45"].map(create_text);
    let joined = times.iter().zip(zones).map(|(time, zone)| create_text(&format!("{time} {zone}")));
    for columns in
        [vec![joined.collect()], vec![times.map(create_text).into(), zones.map(create_text).into()]]
    {
        let texts = Table::new(&columns, &examples).fill_texts();
        assert_eq!(texts, ["2023-07-05 10:30?", "2023-07-06 11:15?", "2023-07-07 08:05"]);
    }
}

#[test]
fn every_minus_sign_is_negative() {
    let inputs =
        ["-2,310.20", "4,000.00", "\u{2010}1,800.10", "\u{2011}7.25", "﹣5,120.00", "－9.50"];
    let table = Table::from_texts(&inputs, &["-2310.20", "4000.00"]);
    assert_right_or_marked(&table, &["-1800.10", "-7.25", "-5120.00", "-9.50"]);
    assert!(table.fill_values().iter().all(|value| value.text.starts_with('-')));
}

#[test]
fn a_cell_has_one_decimal_mark() {
    let table = Table::from_texts(&["4", "7", "9", "2,250"], &["8", "14", "18"]);
    assert_eq!(table.fill_values()[0].text, "4500");
}

#[test]
fn turkish_changes_the_case_of_i_in_its_own_way() {
    let inputs = ["CAN ÖZ", "ILGIN KAYA", "İLKER TAŞ"];
    let table = Table {
        conventions: Conventions::of_locale("tr"),
        ..Table::from_texts(&inputs, &["Can Öz"])
    };
    let texts: Vec<_> = table.fill_values().into_iter().map(|value| value.text).collect();
    assert_eq!(texts, ["Ilgın Kaya", "İlker Taş"]);
    // Without the locale, an example shows it.
    let table = Table::from_texts(&["çiğdem", "ali"], &["ÇİĞDEM"]);
    assert_eq!(table.fill_values()[0].text, "ALİ");
    let table = Table::from_texts(&["can öz", "ali"], &["CAN ÖZ"]);
    assert_eq!(table.fill_values()[0].text, "ALI");
}

#[test]
fn a_series_follows_the_date_order_of_the_host() {
    for (date_order, examples, expected) in [
        (DateOrder::MonthFirst, ["10/01/2023", "11/01/2023"], ["12/01/2023", "01/01/2024"]),
        (DateOrder::MonthFirst, ["10/05/2023", "11/05/2023"], ["12/05/2023", "01/05/2024"]),
        (DateOrder::DayFirst, ["10/01/2023", "11/01/2023"], ["12/01/2023", "13/01/2023"]),
        (DateOrder::DayFirst, ["01/10/2023", "01/11/2023"], ["01/12/2023", "01/01/2024"]),
    ] {
        let mut table = Table::from_texts(&[""; 4], &examples);
        table.conventions.date_order = date_order;
        let texts: Vec<_> = table.fill_values().into_iter().map(|value| value.text).collect();
        assert_eq!(texts, expected);
    }
}

#[test]
fn a_saved_program_refuses_rows_in_another_convention() {
    for (learned_on, examples, other_rows, mixed_rows, code) in [
        (
            ["7/19/2022", "8/2/2022"],
            ["19 Jul 2022", "2 Aug 2022"],
            ["5/6/2022", "30/6/2022"],
            ["5/6/2022", "30/6/2022", "6/30/2022"],
            "rows-are-day-first",
        ),
        (
            ["19/7/2022", "2/8/2022"],
            ["19 Jul 2022", "2 Aug 2022"],
            ["5/6/2022", "6/30/2022"],
            ["5/6/2022", "30/6/2022", "6/30/2022"],
            "rows-are-month-first",
        ),
        (
            ["1,200.5", "7.25"],
            ["3601.5", "21.75"],
            ["2,400", "8,5"],
            ["2,400", "8,5", "9.5"],
            "rows-have-decimal-commas",
        ),
    ] {
        let saved =
            Table::from_texts(&learned_on, &examples).fill().learned.program().unwrap().save();
        let apply = |rows: &[&str]| {
            Program::load(&saved)
                .unwrap()
                .apply(&Table::from_texts(rows, &[]).create_batch(), &mut Cells::default())
        };
        let error = apply(&other_rows).unwrap_err();
        assert_eq!((error.kind(), error.message().code()), (ErrorKind::Invalid, code));
        assert!(apply(&mixed_rows).is_ok() && apply(&other_rows[1..]).is_ok());
    }
}
