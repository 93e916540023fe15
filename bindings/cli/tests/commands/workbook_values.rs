//! A workbook stores the rule's value, whatever its number format displays.

use crate::Folder;
use crate::workbook_fixtures::{FixtureCell, Value, build_workbook, read_column};

const EXAMPLE_COUNT: usize = 3;
const ROW_COUNT: usize = 10;

/// Fills a seeded column in both file formats, and compares each stored value with `rule`'s.
fn assert_round_trip(
    number_format: &str,
    create_value: fn(f64) -> Value,
    draw_input: fn(&mut fastrand::Rng) -> f64,
    rule: fn(f64) -> f64,
) {
    let rng = &mut fastrand::Rng::with_seed(number_format.len() as u64);
    let inputs: Vec<f64> = (0..ROW_COUNT).map(|_| draw_input(rng)).collect();
    let mut rows: Vec<Vec<FixtureCell>> = vec![vec!["Input".into(), "Output".into()]];
    for (index, &input) in inputs.iter().enumerate() {
        let numbers = [input, rule(input)].into_iter().take(1 + usize::from(index < EXAMPLE_COUNT));
        rows.push(numbers.map(|number| create_value(number).with_format(number_format)).collect());
    }
    let directory = Folder::new();
    for extension in ["xlsx", "ods"] {
        directory.write(&format!("input.{extension}"), build_workbook(extension, &rows));
        directory.run(&format!("fill input.{extension} -o output.{extension}")).text();
        let stored = read_column(&directory.path(&format!("output.{extension}")), 1);
        for (value, &input) in stored[1..].iter().zip(&inputs) {
            let (Value::Number(number) | Value::Date(number)) = *value else {
                panic!("{extension}, {number_format}: {value:?} is stored for {input}");
            };
            let is_close = (number - rule(input)).abs() <= 1e-13 * number.abs();
            assert!(is_close, "{extension}, {number_format}: {number} is stored for {input}");
            assert_eq!(*value, create_value(number));
        }
        assert_eq!(stored.len(), 1 + ROW_COUNT);
    }
}

#[test]
fn numbers_keep_the_digits_that_their_format_hides() {
    let rules: [fn(f64) -> f64; 3] = [|x| x / 4.0, |x| x * 1.07, |x| x / 3.0];
    for number_format in ["General", "0", "0.00", "0%", "#,##0,", "$#,##0.00"] {
        for rule in rules {
            let draw_input = |rng: &mut fastrand::Rng| f64::from(rng.u32(1..900_000)) / 100.0;
            assert_round_trip(number_format, Value::Number, draw_input, rule);
        }
    }
}

#[test]
fn dates_keep_their_century_and_time() {
    let rules: [fn(f64) -> f64; 2] = [|serial| serial + 30.0, |serial| serial + 3000.0];
    for number_format in ["m/d/yy", "d-mmm", "mmm-yy", "yyyy-mm-dd"] {
        for rule in rules {
            let draw_input = |rng: &mut fastrand::Rng| f64::from(rng.u32(360_000..400_000)) / 8.0;
            assert_round_trip(number_format, Value::Date, draw_input, rule);
        }
    }
}
