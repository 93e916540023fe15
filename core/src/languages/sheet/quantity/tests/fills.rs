use alloc::format;

use super::*;
use crate::message::Message;

fn best(inputs: &str, examples: &[&str], conventions: &Conventions) -> Vec<Fill> {
    let (columns, len) = table(inputs);
    fills(&columns, len, examples, conventions)
}

/// Each case is its inputs, its outputs, and how many of those are given.
fn check(cases: &[(&str, &str, usize)]) {
    let mut faults = String::new();
    for &(inputs, outputs, given) in cases {
        let outputs: Vec<_> = outputs.split("; ").collect();
        match best(inputs, &outputs[..given], &Conventions::default()).first() {
            Some(fill) if fill.cells == outputs => {}
            Some(fill) => faults += &format!("\n{inputs}: {:?} by {}", fill.cells, fill.term),
            None => faults += &format!("\n{inputs}: nothing fits"),
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn numbers_are_rounded_scaled_and_formatted() {
    check(&[
        ("2.718; 3; -0.004; 99.999; n/a", "2.72; 3.00; 0.00; 100.00; ?", 1),
        ("1234567; 12; -4500", "1,234,567; 12; -4,500", 1),
        ("1234.5; -7", "$1,234.50; -$7.00", 1),
        ("1234.5; 0.25", "1.234,50; 0,25", 1),
        ("-12.5; 3", "(12.50); 3.00", 1),
        ("1234567; 4321", "12,34,567; 4,321", 1),
        ("73; 1204; 5", "00073; 01204; 00005", 1),
        ("1437; 92; 655", "1440; 90; 660", 1),
        ("7.12; 3.38; 9.9", "7.00; 3.50; 10.00", 3),
        ("1875; 40; -3", "18.75; 0.40; -0.03", 1),
        ("1534000; 2500; 12; 999999", "1.5M; 2.5K; 12; 1.0M", 2),
        ("123456; 0.00042", "1.23E+05; 4.20E-04", 1),
        ("2; 11; 23", "2nd; 11th; 23rd", 1),
        ("1; 2; 3; 10", "2; 4; 6; 20", 2),
        ("95; 7; 1500", "1:35; 0:07; 25:00", 1),
        ("14; 1990; 0", "XIV; MCMXC; ?", 1),
        ("MMXXIV; ix", "2024; 9", 1),
        ("171; 5", "00ab; 0005", 1),
        ("21; 1300", "Twenty-one; One thousand three hundred", 1),
        ("135; 45; 120; 0", "2h 15m; 45m; 2h; 0m", 2),
        ("37; 40; 5", "30-39; 40-49; 0-9", 1),
        ("$312; $48", "$250 to $500; $0 to $250", 1),
        ("-243; 0.0; 1.25", "-0.243; 0.0000; 0.00125", 1),
        ("37; 40; 5", "21-40; 21-40; 1-20", 1),
    ]);
}

#[test]
fn arithmetic_is_solved_for() {
    check(&[
        ("A-0107; B2-0099; C7", "0108; 0100; 8", 3),
        ("250; 19.99", "300.00; 23.99", 2),
        ("25; -40; 37", "77.0; -40.0; 98.6", 1),
        ("3|4.15; 2|10", "12.45; 20.00", 1),
        ("80|92; 50|45; 0|1", "15; -10; ?", 2),
        ("17, 4, 38; 5; 1, 2", "59; 5; 3", 1),
        ("12|30|9; 4||9", "51; 13", 1),
        ("1.2 m; 45 cm; 300 mm", "120; 45; 30", 1),
        ("1h 25m; 40 min; 2 hrs", "85; 40; 120", 1),
        ("2.5k; 3M; 40", "2500; 3000000; 40", 1),
        ("2024-02-20|2024-03-09; 1 Jan 2020|3 Jan 2020", "18; 2", 1),
        ("09:10|17:45; 22:00|06:30", "8:35; 8:30", 1),
    ]);
}

#[test]
fn dates_are_rewritten_and_moved() {
    check(&[
        ("14 Mar 2022; July 4, 2021; 25.12.19", "2022-03-14; 2021-07-04; 2019-12-25", 1),
        ("3/4/2021; 25/12/2020", "3 April 2021; 25 December 2020", 1),
        ("2022-03-15; 2021-08-01", "martes, 15 de marzo; domingo, 1 de agosto", 1),
        ("2022-03-22; 2021-08-01", "MAR 22nd; AUG 1st", 1),
        ("2022-11-15; 2021-01-01", "Q4 2022; Q1 2021", 1),
        ("2022-11-15; 2021-01-01", "2022-W46; 2020-W53", 1),
        ("15|Nov|2022; 1|May|2021", "20221115; 20210501", 1),
        ("Mar-23; Jan-00", "2023-03; 2000-01", 1),
        ("2023-05-10; 2023-03-31; 2022-12-25", "FY24 Q1; FY23 Q4; FY23 Q3", 1),
        ("2023-08-10; 2023-03-31", "H2 2023; H1 2023", 1),
        ("2015-12-11; 2016-03-07", "12 Nov 2015; 3 Jul 2016", 2),
        ("3; 12", "March; December", 1),
        ("2023-04-18; 2024-02-03", "2023-04-30; 2024-02-29", 1),
        ("2023-04-18; 2023-12-31", "2023-04-25; 2024-01-07", 1),
        ("2023-04-18|45; 2023-12-31|1", "2023-06-02; 2024-01-01", 1),
        ("1700000000; 86400", "2023-11-14 22:13; 1970-01-02 00:00", 1),
        ("2023-05-10T01:30+02:00; 2023-05-10T09:00-05:00", "2023-05-09 23:30; 2023-05-10 14:00", 1),
    ]);
}

#[test]
fn times_are_rounded_and_put_in_ranges() {
    check(&[
        ("17:05; 00:30", "5:05 pm; 12:30 am", 1),
        ("9|45; 6|5", "09:45; 06:05", 1),
        ("1745; 905; 7", "5:45 PM; 9:05 AM; 12:07 AM", 1),
        ("10:52; 23:14; 9:44", "10:45; 23:00; 09:30", 2),
        ("15:10; 23:59", "2PM-4PM; 10PM-12AM", 1),
        ("9:41; 13:02", "9:30 to 9:59; 13:00 to 13:29", 1),
    ]);
}

#[test]
fn series_follow_the_position() {
    check(&[
        ("; ; ", "0099; 0100; 0101", 1),
        ("a; b; c", "10; 7.5; 5", 2),
        ("a; b; c", "1; 2; 3", 1),
        ("; ; ", "Saturday; Sunday; Monday", 1),
        ("; ; ", "Nov 2023; Dec 2023; Jan 2024", 1),
        ("; ; ", "2024-02-20; 2024-02-27; 2024-03-05", 2),
        ("; ; ", "2024-02-29; 2024-03-31; 2024-04-30", 2),
        ("; ; ", "Q4 2023; Q1 2024; Q2 2024", 1),
        ("; ; ", "9:00; 9:45; 10:30", 2),
    ]);
}

#[test]
fn where_nothing_decides_the_host_does_and_the_other_reading_is_a_rival() {
    for (inputs, example, american, german) in [
        ("5/5/2020; 1/2/2020", "5 May 2020", "2 January 2020", "1 February 2020"),
        ("7; 1.500", "7.00", "1.50", "1500.00"),
    ] {
        for (locale, first, rival) in [("en-US", american, german), ("de", german, american)] {
            let conventions = Conventions { language: *b"en", ..Conventions::of_locale(locale) };
            let fills = best(inputs, &[example], &conventions);
            assert_eq!(fills[0].cells[1], first);
            assert!(fills.iter().any(|fill| fill.cells[1] == rival), "{inputs} in {locale}");
        }
    }
}

#[test]
fn one_example_is_not_explained_by_odd_constants() {
    for (inputs, example) in [
        ("Ann; Bo", "1987"),
        ("2140; 2500", "1822-3644"),
        ("5021; 17", "8814"),
        ("2023-04-18 10:00; 2024-01-01 09:30", "2023-03-20 09:49"),
    ] {
        let fills = best(inputs, &[example], &Conventions::default());
        assert_eq!(fills.first().map(|fill| &fill.term), None);
    }
}

#[test]
fn the_pivot_places_short_years() {
    for (pivot, year) in [(1930, "1945-02-01"), (1950, "2045-02-01")] {
        let conventions = Conventions { pivot, ..Conventions::default() };
        assert_eq!(best("3 Mar 99; 1 Feb 45", &["1999-03-03"], &conventions)[0].cells[1], year);
    }
}

#[test]
fn a_fit_has_a_term_and_a_description() {
    for (inputs, example, term, words) in [
        (
            "1437; 92",
            "1,440",
            r#"(write-number (round (read-number 0 only point) nearest 10) (decimals 0 0) (group ","))"#,
            "the number in Cell, rounded to the nearest 10, written like “1,234”",
        ),
        (
            "25/12/2020",
            "Dec 2020",
            r#"(write-date (read-date 0 1 (as date (day-first slash dot dash blank) (pivot 1930))) en MMM " " YYYY)"#,
            "the day-first date in Cell, written like “Apr 2031”",
        ),
    ] {
        let fill = &best(inputs, &[example], &Conventions::default())[0];
        assert_eq!(fill.term, term);
        assert_eq!(fill.quantity.describe(&[Message::new("cell", "Cell")]).to_string(), words);
    }
}
