//! Regular expressions, under the names that Excel, Google Sheets and LibreOffice give them.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use regex_automata::meta::Regex;
use regex_automata::util::captures::Captures;
use regex_automata::util::syntax;

use super::super::value::{Failure, Outcome, Value};
use super::{Arguments, Function, each, truth, whole};
use crate::gather::Gather;

/// The most memory for one compiled pattern.
const MAX_BYTES: usize = 1 << 20;
/// Groups, repetitions and sequences each count. A level takes about a KiB of stack to compile.
const MAX_NESTING: u32 = 24;
/// The fuel for compiling a pattern, and for each byte that it is run on.
const COMPILING: usize = 1 << 16;
const MATCHING: usize = 4;

pub(super) const FUNCTIONS: &[Function] = &[
    each("REGEXTEST", 2..=3, is_found),
    each("REGEXMATCH", 2..=2, is_found),
    whole("REGEXEXTRACT", 2..=4, |a| {
        let (text, found) = (a.text(0)?, matches(a, a.value(3)?.truth()?)?);
        let first = found.first().ok_or(Failure)?;
        let group = |of: &Captures, at| {
            Ok(Value::Text(of.get_group(at).map_or("", |span| &text[span.range()])))
        };
        match a.integer_or(2, 0)? {
            // As in Google Sheets. A model that writes a group means it, whichever host it has in mind.
            0 if !a.is_given(2) && first.group_len() == 2 => group(first, 1),
            0 => group(first, 0),
            1 => a.machine.array(found.iter().map(|it| group(it, 0))),
            _ => a.machine.array((1..first.group_len()).map(|at| group(first, at))),
        }
    }),
    each("REGEXREPLACE", 3..=5, |a| {
        replace(a, &matches(a, a.value(4)?.truth()?)?, a.integer_or(3, 0)?)
    }),
    each("REGEX", 2..=4, |a| {
        let found = matches(a, false)?;
        let which = if a.text(3)? == "g" { 0 } else { a.integer_or(3, 1)? };
        if a.is_given(2) {
            return replace(a, &found, which);
        }
        let found = found
            .get((which as usize).wrapping_sub(1))
            .and_then(Captures::get_match)
            .ok_or(Failure)?;
        Ok(Value::Text(&a.text(0)?[found.range()]))
    }),
];

/// The patterns that a formula spells out, compiled once for all rows.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Compiled(Arc<[(String, Regex)]>);

impl Compiled {
    pub(in super::super) fn of(expression: &super::Expression) -> Self {
        use super::Expression::{Call, Text};
        let mut compiled: Vec<(String, Regex)> = Vec::new();
        for part in expression.parts() {
            if let Call(function, arguments) = part
                && let (true, [_, Text(pattern), ..]) =
                    (function.name.starts_with("REGEX"), &arguments[..])
                && compiled.len() < 16
                && compiled.iter().all(|(known, _)| **known != **pattern)
            {
                compiled
                    .extend(compile(pattern, false).map(|regex| (String::from(&**pattern), regex)));
            }
        }
        Self(compiled.into())
    }
}

fn compile(pattern: &str, ignores_case: bool) -> Option<Regex> {
    let syntax = syntax::Config::new().case_insensitive(ignores_case).nest_limit(MAX_NESTING);
    let limits = Regex::config().nfa_size_limit(Some(MAX_BYTES));
    Regex::builder().syntax(syntax).configure(limits).build(pattern).ok()
}

/// The matches of the second argument in the first.
fn matches(a: &Arguments<'_, '_>, ignores_case: bool) -> Result<Vec<Captures>, Failure> {
    let (text, pattern) = (a.text(0)?, a.text(1)?);
    let known = a.machine.patterns.0.iter().find(|(known, _)| known == pattern && !ignores_case);
    let fresh;
    let regex = match known {
        Some((_, regex)) => regex,
        None => {
            a.machine.spend(COMPILING)?;
            fresh = compile(pattern, ignores_case).ok_or(Failure)?;
            &fresh
        }
    };
    // Each search may read to the end of the text.
    let paid = |found| a.machine.spend(MATCHING * text.len() / 8 + 32).map(|()| found);
    a.machine.spend(MATCHING * text.len())?;
    regex.captures_iter(text).map(paid).gather()
}

fn is_found<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    truth(!matches(a, a.value(2)?.truth()?)?.is_empty())
}

/// Replaces every match if `which` is 0, and otherwise the one counted from 1 or back from -1.
fn replace<'a>(a: &Arguments<'_, 'a>, found: &[Captures], which: i32) -> Outcome<'a> {
    let (text, mut template) = (a.text(0)?, String::new());
    // A group's number ends at its digit, where the library would read on into a name.
    let mut signs = a.text(2)?.chars().peekable();
    while let Some(sign) = signs.next() {
        match signs.next_if(|next| sign == '$' && next.is_ascii_digit()) {
            Some(digit) => template.extend(['$', '{', digit, '}']),
            None if sign == '$' => template.push_str("$$"),
            None => template.push(sign),
        }
    }
    let chosen = if which < 0 {
        found.len().wrapping_add_signed(which as isize)
    } else {
        (which as usize).wrapping_sub(1)
    };
    let (mut replaced, mut copied) = (String::new(), 0);
    for (_, captures) in found.iter().enumerate().filter(|(at, _)| which == 0 || *at == chosen) {
        let span = captures.get_match().ok_or(Failure)?.span();
        a.machine.spend(template.len().saturating_mul(1 + span.len() / 4))?;
        replaced.push_str(&text[core::mem::replace(&mut copied, span.end)..span.start]);
        captures.interpolate_string_into(text, &template, &mut replaced);
    }
    a.machine.joined([&replaced, &text[copied..]])
}
