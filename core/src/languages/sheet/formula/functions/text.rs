//! Functions of text. Characters are counted as code points.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::Range;

use super::super::codes;
use super::super::value::{Failure, Outcome, Value, finite};
use super::{Arguments, Function, MANY, count, each, truth, whole};
use crate::gather::Gather;

pub(super) const FUNCTIONS: &[Function] = &[
    each("LEN", 1..=1, |a| count(a.text(0)?.chars().count())),
    each("LEFT", 1..=2, |a| Ok(Value::Text(split(a.text(0)?, a.count_or(1, 1)?).0))),
    each("RIGHT", 1..=2, |a| {
        let text = a.text(0)?;
        Ok(Value::Text(split(text, text.chars().count().saturating_sub(a.count_or(1, 1)?)).1))
    }),
    each("MID", 3..=3, |a| Ok(Value::Text(split(from(a, 0, 1)?.1, a.count_or(2, 0)?).0))),
    each("REPLACE", 4..=4, |a| {
        let (before, rest) = from(a, 0, 1)?;
        a.machine.joined([before, a.text(3)?, split(rest, a.count_or(2, 0)?).1])
    }),
    each("FIND", 2..=3, |a| locate(a, |text, sought| text.find(sought))),
    each("SEARCH", 2..=3, |a| {
        a.machine.spend(a.text(0)?.len().saturating_mul(a.text(1)?.len()) / 8)?;
        locate(a, search)
    }),
    each("SUBSTITUTE", 3..=4, substitute),
    each("TRIM", 1..=1, |a| {
        let words = a.text(0)?.split(' ').filter(|word| !word.is_empty());
        a.machine.joined(words.flat_map(|word| [" ", word]).skip(1))
    }),
    each("CLEAN", 1..=1, |a| a.machine.joined(a.text(0)?.split(|c| c < ' '))),
    each("UPPER", 1..=1, |a| a.machine.text(&a.text(0)?.to_uppercase())),
    each("LOWER", 1..=1, |a| a.machine.text(&a.text(0)?.to_lowercase())),
    each("PROPER", 1..=1, |a| a.machine.text(&proper(a.text(0)?))),
    each("REPT", 2..=2, |a| a.machine.joined(repeat_n(a.text(0)?, a.count_or(1, 0)?))),
    each("EXACT", 2..=2, |a| truth(a.text(0)? == a.text(1)?)),
    each("CHAR", 1..=1, character),
    each("UNICHAR", 1..=1, character),
    each("CODE", 1..=1, code),
    each("UNICODE", 1..=1, code),
    each("T", 1..=1, |a| {
        Ok(if let text @ Value::Text(_) = a.value(0)? { text } else { Value::Text("") })
    }),
    each("VALUE", 1..=1, |a| finite(a.number(0)?)),
    each("NUMBERVALUE", 1..=3, |a| {
        let [mark, group] = [(1, "."), (2, ",")]
            .map(|(at, usual)| if a.is_given(at) { a.text(at) } else { Ok(usual) });
        let digits =
            a.text(0)?.replace(mark?, "\0").replace(group?, "").replace(' ', "").replace('\0', ".");
        finite(if digits.is_empty() { 0.0 } else { digits.parse().map_err(|_| Failure)? })
    }),
    each("TEXT", 2..=2, |a| match a.number(0) {
        Ok(number) => a.machine.text(&codes::format(number, a.text(1)?).ok_or(Failure)?),
        Err(_) => a.text(0).map(Value::Text),
    }),
    each("FIXED", 1..=3, |a| fixed(a, if a.number_or(2, 0.0)? == 0.0 { "#,##0" } else { "0" })),
    each("DOLLAR", 1..=2, |a| fixed(a, "$#,##0")),
    each("CONCATENATE", 1..=MANY, concat),
    whole("CONCAT", 1..=MANY, concat),
    whole("TEXTJOIN", 3..=MANY, |a| {
        let (separator, skips_blanks) = (a.text(0)?, a.value(1)?.truth()?);
        let texts =
            a.texts(a.flat(2))?.into_iter().filter(|text| !(skips_blanks && text.is_empty()));
        a.machine.joined(texts.flat_map(|text| [separator, text]).skip(1))
    }),
    whole("TEXTBEFORE", 2..=6, |a| beside(a, |text, found| &text[..found.start])),
    whole("TEXTAFTER", 2..=6, |a| beside(a, |text, found| &text[found.end..])),
    whole("TEXTSPLIT", 2..=6, |a| {
        let (text, skips_blanks) = (a.text(0)?, a.value(3)?.truth()?);
        let delimiters = a.texts([1, 2].into_iter().flat_map(|at| a.items(at).iter().copied()))?;
        let mut start = 0;
        let ends = places(a, text, &delimiters, a.value(4)?.truth()?)?
            .into_iter()
            .chain(Some(text.len()..text.len()));
        let parts = ends.map(|end| &text[core::mem::replace(&mut start, end.end)..end.start]);
        a.machine.array(
            parts.filter(|part| !(skips_blanks && part.is_empty())).map(|it| Ok(Value::Text(it))),
        )
    }),
];

/// After `count` characters, or at the end.
fn split(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at))
}

/// One argument, split at the position that another gives, counting from 1.
fn from<'a>(
    a: &Arguments<'_, 'a>,
    text: usize,
    position: usize,
) -> Result<(&'a str, &'a str), Failure> {
    Ok(split(a.text(text)?, a.count_or(position, 1)?.checked_sub(1).ok_or(Failure)?))
}

fn locate<'a>(a: &Arguments<'_, 'a>, find: fn(&str, &str) -> Option<usize>) -> Outcome<'a> {
    let (skipped, rest) = from(a, 1, 2)?;
    let found = find(rest, a.text(0)?).ok_or(Failure)?;
    count(skipped.chars().count() + rest[..found].chars().count() + 1)
}

/// Whatever the case, with the wildcards `?` and `*`, which `~` makes plain.
fn search(text: &str, sought: &str) -> Option<usize> {
    let small = |c: char| c.to_lowercase().next();
    let mut stretches = alloc::vec![Vec::new()];
    let mut signs = sought.chars();
    while let Some(sign) = signs.next() {
        match sign {
            '*' => stretches.push(Vec::new()),
            '?' => stretches.last_mut()?.push(None),
            '~' => stretches.last_mut()?.push(small(signs.next().unwrap_or('~'))),
            _ => stretches.last_mut()?.push(small(sign)),
        }
    }
    let letters: Vec<_> = text.chars().map(small).gather();
    let (mut first, mut next) = (None, 0);
    for stretch in stretches {
        let fits = |at: &usize| {
            stretch.iter().zip(&letters[*at..]).all(|(sign, it)| sign.is_none() || sign == it)
        };
        let start = (next..=letters.len().checked_sub(stretch.len())?).find(fits)?;
        (first, next) = (first.or(Some(start)), start + stretch.len());
    }
    Some(split(text, first?).0.len())
}

fn substitute<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    let (text, old, new) = (a.text(0)?, a.text(1)?, a.text(2)?);
    if old.is_empty() {
        return Ok(Value::Text(text));
    }
    if !a.is_given(3) {
        return a.machine.joined(text.split(old).flat_map(|part| [new, part]).skip(1));
    }
    match text.match_indices(old).nth(a.count_or(3, 1)?.checked_sub(1).ok_or(Failure)?) {
        Some((at, _)) => a.machine.joined([&text[..at], new, &text[at + old.len()..]]),
        None => Ok(Value::Text(text)),
    }
}

fn proper(text: &str) -> String {
    let (mut proper, mut in_word) = (String::new(), false);
    for c in text.chars() {
        match core::mem::replace(&mut in_word, c.is_alphabetic()) {
            true => proper.extend(c.to_lowercase()),
            false => proper.extend(c.to_uppercase()),
        }
    }
    proper
}

fn character<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    let character =
        char::from_u32(a.count_or(0, 0)? as u32).filter(|&c| c != '\0').ok_or(Failure)?;
    a.machine.text(character.encode_utf8(&mut [0; 4]))
}

fn code<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    count(a.text(0)?.chars().next().ok_or(Failure)? as usize)
}

fn concat<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    a.machine.joined(a.texts(a.flat(0))?)
}

fn fixed<'a>(a: &Arguments<'_, 'a>, whole_part: &str) -> Outcome<'a> {
    let decimals = a.count_or(1, 2)?.min(20);
    let code = [whole_part, if decimals > 0 { "." } else { "" }, &"0".repeat(decimals)].concat();
    a.machine.text(&codes::format(a.number(0)?, &code).ok_or(Failure)?)
}

/// Where any of the delimiters occurs.
fn places(
    a: &Arguments<'_, '_>,
    text: &str,
    delimiters: &[&str],
    ignores_case: bool,
) -> Result<Vec<Range<usize>>, Failure> {
    a.machine.spend(text.len().saturating_mul(delimiters.len()) / 4)?;
    let mut places: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.char_indices() {
        let is_here = |it: &&&str| {
            let here = text.get(at..at + it.len()).filter(|here| !here.is_empty());
            here.is_some_and(|here| here == **it || ignores_case && here.eq_ignore_ascii_case(it))
        };
        if places.last().is_none_or(|last| last.end <= at) {
            places.extend(delimiters.iter().find(is_here).map(|found| at..at + found.len()));
        }
    }
    Ok(places)
}

fn beside<'a>(a: &Arguments<'_, 'a>, part: fn(&'a str, &Range<usize>) -> &'a str) -> Outcome<'a> {
    let (delimiters, instance) = (a.texts(a.items(1).iter().copied())?, a.integer_or(2, 1)?);
    let steps = (instance.unsigned_abs() as usize).checked_sub(1).ok_or(Failure)?;
    let of_one = |text: Outcome<'a>| {
        let text = text?.text(a.machine)?;
        let mut places = places(a, text, &delimiters, a.value(3)?.truth()?)?;
        let far_end = if instance > 0 { text.len() } else { 0 };
        if instance < 0 {
            places.reverse();
        }
        places.extend(a.value(4)?.truth()?.then_some(far_end..far_end));
        places.get(steps).map_or_else(|| a.fallback(5), |found| Ok(Value::Text(part(text, found))))
    };
    match a.value(0)? {
        Value::Array(texts) => a.machine.array(texts.iter().copied().map(of_one)),
        text => of_one(Ok(text)),
    }
}
