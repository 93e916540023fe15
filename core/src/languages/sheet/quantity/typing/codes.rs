//! The spreadsheet number format that stands for a display.

use alloc::format;
use alloc::string::String;

use super::display::{Affixes, NumberDisplay, ValueDisplay};
use crate::languages::sheet::quantity::date::{Field, Item, List};
use crate::languages::sheet::quantity::number::Ending;

impl ValueDisplay {
    /// `None` for a date field that number formats have no code for.
    pub(super) fn build_number_format(&self) -> Option<String> {
        Some(match self {
            Self::Number(display) => build_sections(display),
            Self::Date(pattern, Affixes { prefix, suffix }) => {
                let codes: String =
                    pattern.items.iter().map(get_item_code).collect::<Option<_>>()?;
                format!("{}{codes}{}", quote_literal(prefix), quote_literal(suffix))
            }
            Self::Duration(parts, unit) => {
                let (first, rest) = match (parts.rest.len(), unit) {
                    (2, _) => ("h", ":mm:ss"),
                    (_, 1) => ("m", ":ss"),
                    _ => ("h", ":mm"),
                };
                format!("[{}]{rest}", first.repeat(parts.width.into()))
            }
        })
    }
}

/// Text that a format shows as it is, whatever codes it holds.
fn quote_literal(text: &str) -> String {
    if text.chars().all(|symbol| " $-/:()".contains(symbol)) {
        return text.into();
    }
    format!("\"{}\"", text.replace('"', "\"\\\"\""))
}

/// The section for positive numbers, then that for negative ones unless it only adds a minus.
fn build_sections(display: &NumberDisplay) -> String {
    if display.is_general() {
        return "General".into();
    }
    let NumberDisplay { format, positive, negative, .. } = display;
    let mut digits = match format.group {
        Some(_) => "#,##0".into(),
        None => "0".repeat(format.width.into()),
    };
    let (min_decimals, max_decimals) = (format.decimals.least, format.decimals.most);
    if max_decimals > 0 {
        let optional = "#".repeat((max_decimals - min_decimals).into());
        digits = format!("{digits}.{}{optional}", "0".repeat(min_decimals.into()));
    }
    if format.ending != Ending::None {
        digits.push_str("E+00");
    }
    let build_section = |Affixes { prefix, suffix }: &Affixes| {
        let suffix = match suffix.split_once('%') {
            Some((space, rest)) => format!("{}%{}", quote_literal(space), quote_literal(rest)),
            None => quote_literal(suffix),
        };
        format!("{}{digits}{suffix}", quote_literal(prefix))
    };
    if negative.prefix.strip_prefix('-') == Some(&positive.prefix)
        && negative.suffix == positive.suffix
    {
        return build_section(positive);
    }
    format!("{};{}", build_section(positive), build_section(negative))
}

fn get_item_code(item: &Item) -> Option<String> {
    let (letter, count) = match *item {
        Item::Text(text) => {
            return Some(if &text == "." { ".".into() } else { quote_literal(&text) });
        }
        Item::Digits(Field::Year | Field::ShortYear, width) => ("y", width),
        Item::Digits(Field::Month | Field::Minute, width) => ("m", width),
        Item::Digits(Field::Day, width) => ("d", width),
        Item::Digits(Field::Hour | Field::Hour12, width) => ("h", width),
        Item::Digits(Field::Second, width) => ("s", width),
        Item::Digits(Field::Millisecond, width) => ("0", width),
        Item::Name(List::ShortMonths, _) => ("m", 3),
        Item::Name(List::Months | List::MonthsAlone, _) => ("m", 4),
        Item::Name(List::ShortWeekdays, _) => ("d", 3),
        Item::Name(List::Weekdays, _) => ("d", 4),
        Item::Name(List::Meridiems | List::DottedMeridiems, _) => ("AM/PM", 1),
        Item::Digits(..) | Item::OrdinalDay | Item::Offset { .. } => return None,
    };
    Some(letter.repeat(count.into()))
}
