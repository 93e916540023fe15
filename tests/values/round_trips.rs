//! Seeded typed columns: values by number formats by rules.

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{DateTime, date};
use likewise::Kind;

use super::{Table, Value, create_date, create_number, create_text};

const ROW_COUNT: usize = 12;
const EXAMPLE_COUNT: usize = 3;
const SEED_COUNT: u64 = 4;

/// A row's inputs, and the rule's value there.
type Rule<T> = fn(&mut Rng) -> (Vec<Value>, T);

fn draw_amount(rng: &mut Rng) -> f64 {
    let max_cents = 10_i64.pow(rng.u32(1..9));
    rng.i64(1..max_cents) as f64 / 100.0
}

/// A number that displays fewer digits than it has.
fn create_rounded_input(number: f64) -> Value {
    create_number(&format!("{number:.0}"), number)
}

fn apply_to_amount(rng: &mut Rng, rule: fn(f64) -> f64) -> (Vec<Value>, f64) {
    let amount = draw_amount(rng);
    (vec![create_rounded_input(amount)], rule(amount))
}

fn apply_to_amounts(rng: &mut Rng, rule: fn(f64, f64) -> f64) -> (Vec<Value>, f64) {
    let (left, right) = (draw_amount(rng), draw_amount(rng));
    (vec![create_rounded_input(left), create_rounded_input(right)], rule(left, right))
}

const NUMBER_RULES: [(&str, Rule<f64>); 11] = [
    ("copy", |rng| apply_to_amount(rng, |amount| amount)),
    ("half", |rng| apply_to_amount(rng, |amount| amount / 2.0)),
    ("third", |rng| apply_to_amount(rng, |amount| amount / 3.0)),
    ("tax", |rng| apply_to_amount(rng, |amount| amount * 1.07)),
    ("thousandth", |rng| apply_to_amount(rng, |amount| amount / 1000.0)),
    ("negation", |rng| apply_to_amount(rng, |amount| -amount)),
    ("fee", |rng| apply_to_amount(rng, |amount| amount + 2.5)),
    ("difference", |rng| apply_to_amounts(rng, |left, right| left - right)),
    ("product", |rng| apply_to_amounts(rng, |left, right| left * right)),
    ("quotient", |rng| apply_to_amounts(rng, |left, right| left / right)),
    ("extraction", |rng| {
        let weight = rng.i64(1..99_999) as f64 / 10_f64.powi(rng.i32(0..5));
        (vec![create_text(&format!("net {weight} kg"))], weight)
    }),
];

const NUMBER_FORMATS: [fn(f64) -> String; 7] = [
    |_| String::new(),
    |number| number.to_string(),
    |number| format!("{number:.0}"),
    |number| format!("${number:.2}"),
    |number| format!("{:.1}%", 100.0 * number),
    |number| format!("{:.0}", number / 1000.0),
    |number| format!("{number:.2E}"),
];

fn convert_to_serial(time: DateTime) -> f64 {
    time.duration_since(date(1899, 12, 30).at(0, 0, 0, 0)).as_secs_f64() / 86_400.0
}

fn draw_time(rng: &mut Rng) -> DateTime {
    let midnight = date(1925, 1, 1).at(0, 0, 0, 0) + rng.i64(0..45_000).days();
    if rng.bool() { midnight } else { midnight + rng.i64(0..86_400).seconds() }
}

fn apply_to_time(rng: &mut Rng, rule: fn(DateTime) -> DateTime) -> (Vec<Value>, DateTime) {
    let time = draw_time(rng);
    (
        vec![create_date(&time.strftime("%-m/%-d/%y").to_string(), convert_to_serial(time))],
        rule(time),
    )
}

const DATE_RULES: [(&str, Rule<DateTime>); 7] = [
    ("copy", |rng| apply_to_time(rng, |time| time)),
    ("fortnight", |rng| apply_to_time(rng, |time| time + 14.days())),
    ("decade", |rng| apply_to_time(rng, |time| time + 10.years())),
    ("hours", |rng| apply_to_time(rng, |time| time + 5.hours())),
    ("month end", |rng| apply_to_time(rng, |time| time.last_of_month().start_of_day())),
    ("date of a text", |rng| {
        let time = draw_time(rng).start_of_day();
        (vec![create_text(&time.strftime("due %-d %B %Y").to_string())], time)
    }),
    ("time of a text", |rng| {
        let time = draw_time(rng);
        (vec![create_text(&time.strftime("at %Y-%m-%d %H:%M:%S").to_string())], time)
    }),
];

const DATE_FORMATS: [&str; 6] = ["", "%-m/%-d/%y", "%d-%b", "%b-%y", "%Y-%m-%d %H:%M", "%A"];

const DURATION_RULES: [(&str, Rule<f64>); 3] = [
    ("minutes", |rng| {
        let minutes = f64::from(rng.u32(1..6000)) / 2.0;
        (vec![create_rounded_input(minutes)], minutes / 1440.0)
    }),
    ("text", |rng| {
        let (hours, minutes) = (rng.u32(0..50), rng.u32(0..60));
        (
            vec![create_text(&format!("{hours}h {minutes}m"))],
            f64::from(60 * hours + minutes) / 1440.0,
        )
    }),
    ("elapsed", |rng| {
        let (start, seconds) = (draw_time(rng), rng.i64(60..200_000));
        let ends = [start, start + seconds.seconds()];
        let display =
            |time: DateTime| create_date(&time.date().to_string(), convert_to_serial(time));
        (ends.map(display).into(), seconds as f64 / 86_400.0)
    }),
];

/// Fills a column for each seed, and asserts that every cell is right or marked. Nearly all must be
/// right, so that marking everything does not pass.
fn assert_round_trips<T>(
    rules: &[(&str, Rule<T>)],
    format_count: usize,
    create_output: impl Fn(T, usize) -> Value,
) {
    let (mut failures, mut wrong_count, mut cell_count) = (Vec::new(), 0, 0);
    for (name, rule) in rules {
        for (format, seed) in
            (0..format_count).flat_map(|format| (0..SEED_COUNT).map(move |seed| (format, seed)))
        {
            let rng = &mut Rng::with_seed(seed * 100 + format as u64);
            let (rows, outputs): (Vec<_>, Vec<_>) = (0..ROW_COUNT).map(|_| rule(rng)).unzip();
            let expected: Vec<_> =
                outputs.into_iter().map(|output| create_output(output, format)).collect();
            let get_column = |index: usize| rows.iter().map(|row| row[index].clone()).collect();
            let columns: Vec<_> = (0..rows[0].len()).map(get_column).collect();
            let filled = Table::new(&columns, &expected[..EXAMPLE_COUNT]).fill();
            for (row, expected) in expected.iter().enumerate().skip(EXAMPLE_COUNT) {
                let cell = filled.checked.cells().get(row);
                let is_right = cell.kind == expected.kind
                    && (cell.number - expected.number).abs()
                        <= 1e-13 * expected.number.abs().max(1.0);
                (wrong_count, cell_count) = (wrong_count + usize::from(!is_right), cell_count + 1);
                if !is_right && filled.checked.doubts().get(row) == Some(&None) {
                    let program = filled.learned.program().unwrap();
                    failures.push(format!(
                        "{name}, seed {seed}: {cell:?} for {expected:?} by {program}"
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        wrong_count * 20 <= cell_count,
        "{wrong_count} of {cell_count} cells are marked and wrong"
    );
}

#[test]
fn numbers_keep_their_values() {
    assert_round_trips(&NUMBER_RULES, NUMBER_FORMATS.len(), |number, format| {
        create_number(&NUMBER_FORMATS[format](number), number)
    });
}

#[test]
fn dates_keep_their_values() {
    assert_round_trips(&DATE_RULES, DATE_FORMATS.len(), |time, format| {
        create_date(&time.strftime(DATE_FORMATS[format]).to_string(), convert_to_serial(time))
    });
}

#[test]
fn durations_keep_their_values() {
    assert_round_trips(&DURATION_RULES, 2, |days, format| {
        let minutes = (days * 1440.0 + 1e-9) as u64;
        let text = [String::new(), format!("{}:{:02}", minutes / 60, minutes % 60)][format].clone();
        Value { kind: Kind::Duration, text, number: days }
    });
}
