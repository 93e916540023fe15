//! The text of a workbook's typed cell in a file that has no number formats.

use std::borrow::Cow;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};
use likewise::{Cell, Kind};

pub(super) const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
pub(super) const DAY_SECONDS: f64 = 86_400.0;

/// The display text if it shows the whole value, and otherwise the value with no format. A value
/// whose format hides it altogether stays hidden.
pub(super) fn get_lossless_text(cell: Cell<'_>) -> Cow<'_, str> {
    let is_lossless = match cell.kind {
        _ if cell.text.is_empty() => true,
        Kind::Number => shows_number(cell),
        Kind::DateTime | Kind::Duration => shows_fields(cell),
        _ => true,
    };
    if is_lossless { cell.text.into() } else { format_value(cell.kind, cell.number).into() }
}

/// A value with no number format: 15 digits or a whole integer, ISO 8601, or `h:mm:ss`.
pub(super) fn format_value(kind: Kind, number: f64) -> String {
    let duration = convert_to_duration(number);
    match kind {
        Kind::Boolean => (number != 0.0).to_string().to_uppercase(),
        Kind::Duration => {
            let (sign, hours) = (if number < 0.0 { "-" } else { "" }, duration.as_hours().abs());
            let clock = Time::midnight().wrapping_add(duration.abs()).to_string();
            format!("{sign}{hours}{}", &clock[2..])
        }
        Kind::DateTime => match DAY_ZERO.saturating_add(duration) {
            value if (0.0..1.0).contains(&number) => value.time().to_string(),
            value if value.time() == Time::midnight() => value.date().to_string(),
            value => format!("{} {}", value.date(), value.time()),
        },
        _ if number.fract() == 0.0 => number.to_string(),
        _ => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
    }
}

/// `days` to the millisecond.
pub(super) fn convert_to_duration(days: f64) -> SignedDuration {
    SignedDuration::from_millis((days * DAY_SECONDS * 1000.0).round() as i64)
}

fn shows_number(cell: Cell<'_>) -> bool {
    let digits: String = cell.text.matches(|c: char| c.is_ascii_digit() || c == '.').collect();
    let scale = if cell.text.contains('%') { 100.0 } else { 1.0 };
    let expected = cell.number.abs() * scale;
    let is_same = |shown: f64| (shown - expected).abs() <= 1e-14 * expected.min(1e13);
    let shows_sign = cell.number >= 0.0 || cell.text.contains(['-', '−', '(']);
    shows_sign && digits.parse().is_ok_and(is_same)
}

/// Whether each field that is not zero has a number of its own in the text. A month may be a name.
fn shows_fields(cell: Cell<'_>) -> bool {
    let parse_fields = |text: &str| -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect()
    };
    let mut expected = parse_fields(&format_value(cell.kind, cell.number));
    let has_date = cell.kind == Kind::DateTime && !(0.0..1.0).contains(&cell.number);
    let is_afternoon = cell.text.to_ascii_uppercase().contains("PM");
    if let Some(hour @ 13..) =
        expected.get_mut(if has_date { 3 } else { 0 }).filter(|_| is_afternoon)
    {
        *hour -= 12;
    }
    if has_date && expected.len() > 2 && cell.text.matches(char::is_alphabetic).count() > 2 {
        expected.remove(1);
    }
    let mut shown = parse_fields(cell.text);
    expected.into_iter().filter(|&field| field != 0).all(|field| {
        shown.iter().position(|&number| number == field).map(|index| shown.remove(index)).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_hides_part_of_its_value_is_replaced() {
        for (kind, text, number, expected) in [
            (Kind::Number, "$1,204.50", 1204.5, "$1,204.50"),
            (Kind::Number, "7.5%", 0.075, "7.5%"),
            (Kind::Number, "00501", 501.0, "00501"),
            (Kind::Number, "0.1", 0.0625, "0.0625"),
            (Kind::Number, "87", 87_000.0, "87000"),
            (Kind::Number, "5", -5.0, "-5"),
            (Kind::DateTime, "15 Mar 2023", 45_000.0, "15 Mar 2023"),
            (Kind::DateTime, "3/15/2023 6:00 PM", 45_000.75, "3/15/2023 6:00 PM"),
            (Kind::DateTime, "3/15/23", 45_000.0, "2023-03-15"),
            (Kind::DateTime, "2023-03-15", 45_000.75, "2023-03-15 18:00:00"),
            (Kind::Duration, "36:00", 1.5, "36:00"),
            (Kind::Duration, "12:00", 1.5, "36:00:00"),
        ] {
            assert_eq!(get_lossless_text(Cell { kind, text, number }), expected);
        }
    }
}
