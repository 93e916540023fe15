//! The format codes of `TEXT`, in English: `#,##0.00`, `dd/mm/yyyy`, `[h]:mm`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rust_decimal::{Decimal, RoundingStrategy};

use super::super::quantity::serials::{moment_at, month_name, weekday_name};
use super::value::significant;

const LONGEST_CODE: usize = 255;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Literal(char),
    /// `0`, `#` or `?`.
    Digit(char),
    Point,
    Comma,
    /// A letter of a date or time, in small, and how often it is repeated.
    Field(char, usize),
    /// `[h]` or `[m]`: the seconds in one such unit.
    Elapsed(i64, usize),
    Meridiem,
}

pub(super) fn format(number: f64, code: &str) -> Option<String> {
    let sections = sections(Some(code).filter(|code| code.len() <= LONGEST_CODE)?)?;
    let (signs, number) = match &sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, -number),
        [_, _, zero, ..] if number == 0.0 => (zero, number),
        _ => (sections.first()?, number),
    };
    if code.eq_ignore_ascii_case("general") || code == "@" {
        Some(significant(number).to_string())
    } else if signs.iter().any(|sign| matches!(sign, Sign::Field(..) | Sign::Elapsed(..))) {
        date(number, signs)
    } else {
        digits(number, signs)
    }
}

fn sections(mut code: &str) -> Option<Vec<Vec<Sign>>> {
    let mut sections = alloc::vec![Vec::new()];
    while let Some(first) = code.chars().next() {
        let (signs, small) = (sections.last_mut()?, first.to_ascii_lowercase());
        let mut rest = &code[first.len_utf8()..];
        match small {
            ';' => sections.push(Vec::new()),
            '"' => {
                let quoted;
                (quoted, rest) = rest.split_once('"')?;
                signs.extend(quoted.chars().map(Sign::Literal));
            }
            '\\' | '_' => {
                let next = rest.chars().next()?;
                signs.push(Sign::Literal(if small == '_' { ' ' } else { next }));
                rest = &rest[next.len_utf8()..];
            }
            '[' => {
                let inside;
                (inside, rest) = rest.split_once(']')?;
                let unit = [("h", 3600), ("m", 60), ("s", 1)]
                    .into_iter()
                    .find(|it| inside.to_lowercase().starts_with(it.0));
                // Colours do not matter, but a condition or a language other than English would.
                if inside.starts_with(['<', '>', '='])
                    || inside.starts_with("$-") && !inside.contains("409") && !inside.contains("en")
                {
                    return None;
                }
                signs.extend(
                    unit.filter(|_| inside.len() <= 2)
                        .map(|(_, seconds)| Sign::Elapsed(seconds, inside.len())),
                );
            }
            'a' if code.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("AM/PM")) => {
                signs.push(Sign::Meridiem);
                rest = &code[5..];
            }
            'y' | 'm' | 'd' | 'h' | 's' => {
                rest = code.trim_start_matches([small, small.to_ascii_uppercase()]);
                signs.push(Sign::Field(small, code.len() - rest.len()));
            }
            '0' | '#' | '?' => signs.push(Sign::Digit(first)),
            '.' => signs.push(Sign::Point),
            ',' => signs.push(Sign::Comma),
            _ => signs.push(Sign::Literal(first)),
        }
        code = rest;
    }
    Some(sections)
}

fn date(serial: f64, signs: &[Sign]) -> Option<String> {
    let seconds = libm::round(serial * 86_400.0);
    let at = moment_at(seconds / 86_400.0)?;
    let letter = |sign: &Sign| match *sign {
        Sign::Field(letter, _) => Some(letter),
        Sign::Elapsed(..) => Some('h'),
        _ => None,
    };
    let mut text = String::new();
    for (index, &sign) in signs.iter().enumerate() {
        // An `m` is minutes after hours or before seconds, and otherwise the month.
        let is_minutes = || {
            signs[..index].iter().rev().find_map(letter) == Some('h')
                || signs[index + 1..].iter().find_map(letter) == Some('s')
        };
        let number = |value: i64, width: usize| format!("{value:0width$}");
        text += &match sign {
            Sign::Field('y', 1..=2) => number((at.year() % 100).into(), 2),
            Sign::Field('y', _) => number(at.year().into(), 4),
            Sign::Field('m', width @ 1..=2) => {
                number(if is_minutes() { at.minute() } else { at.month() }.into(), width)
            }
            Sign::Field('m', width) => month_name(at, width == 3).into(),
            Sign::Field('d', width @ 1..=2) => number(at.day().into(), width),
            Sign::Field('d', width) => weekday_name(at, width == 3).into(),
            Sign::Field('h', width) if signs.contains(&Sign::Meridiem) => {
                number(((at.hour() + 11) % 12 + 1).into(), width.min(2))
            }
            Sign::Field('h', width) => number(at.hour().into(), width.min(2)),
            Sign::Field(_, width) => number(at.second().into(), width.min(2)),
            Sign::Elapsed(unit, width) => number(seconds as i64 / unit, width),
            Sign::Meridiem => if at.hour() < 12 { "AM" } else { "PM" }.into(),
            Sign::Literal(c) | Sign::Digit(c) => c.into(),
            Sign::Point => ".".into(),
            Sign::Comma => ",".into(),
        };
    }
    Some(text)
}

fn digits(number: f64, signs: &[Sign]) -> Option<String> {
    let is_digit = |sign: &Sign| matches!(sign, Sign::Digit(_));
    let (whole_signs, fraction_signs) =
        signs.split_at(signs.iter().position(|&it| it == Sign::Point).unwrap_or(signs.len()));
    let (first, last) = (signs.iter().position(is_digit), signs.iter().rposition(is_digit));
    // A comma among the digits groups them, and each one after them divides by a thousand.
    let is_grouped = whole_signs
        .iter()
        .take(last.unwrap_or(0))
        .skip(first.unwrap_or(0))
        .any(|&it| it == Sign::Comma);
    let thousands = last
        .map_or(0, |last| signs[last + 1..].iter().take_while(|&&it| it == Sign::Comma).count());
    let percents = signs.iter().filter(|&&it| it == Sign::Literal('%')).count();
    let scaled = number.abs() * libm::pow(10.0, 2.0 * percents as f64 - 3.0 * thousands as f64);
    let decimals = fraction_signs.iter().filter(|it| is_digit(it)).count();
    let exact: Decimal = significant(scaled).to_string().parse().ok()?;
    let rounded =
        exact.round_dp_with_strategy(decimals as u32, RoundingStrategy::MidpointAwayFromZero);
    let written = rounded.normalize().to_string();
    let (whole, fraction) = written.split_once('.').unwrap_or((&written, ""));
    let padding = |placeholder| match placeholder {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    };

    // The whole part is filled from the right, and its first place takes all the digits left.
    let (mut backwards, mut written_digits) = (Vec::new(), 0);
    let mut whole = whole.trim_start_matches('0').chars().rev();
    for (index, &sign) in whole_signs.iter().enumerate().rev() {
        let Sign::Digit(placeholder) = sign else {
            backwards.extend(if let Sign::Literal(c) = sign { Some(c) } else { None });
            continue;
        };
        let next = whole.next().or(padding(placeholder));
        for digit in next.into_iter().chain(whole.by_ref().take(if Some(index) == first {
            usize::MAX
        } else {
            0
        })) {
            backwards.extend(
                (is_grouped && digit != ' ' && written_digits > 0 && written_digits % 3 == 0)
                    .then_some(','),
            );
            backwards.push(digit);
            written_digits += 1;
        }
    }
    let mut text: String = (number < 0.0 && !rounded.is_zero())
        .then_some('-')
        .into_iter()
        .chain(backwards.into_iter().rev())
        .collect();
    let mut fraction = fraction.chars();
    for &sign in fraction_signs {
        match sign {
            Sign::Digit(placeholder) => text.extend(fraction.next().or(padding(placeholder))),
            Sign::Literal(c) => text.push(c),
            Sign::Point => text.extend(whole.by_ref().rev().chain(['.'])),
            _ => {}
        }
    }
    Some(text)
}
