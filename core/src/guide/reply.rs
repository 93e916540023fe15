//! Finds the code in a reply, whatever its language: in fences, among prose, or inside JSON.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

const FENCE: &str = "```";

/// The parts of `reply` that may be code. A part may hold several programs, or only prose.
pub(super) fn snippets(reply: &str) -> Vec<Cow<'_, str>> {
    let answer = reply.rsplit_once("</think>").map_or(reply, |(_, answer)| answer);
    let answer = answer.trim_start_matches('\u{feff}').trim();
    // A fence inside a JSON string belongs to that string.
    let parts = if json(answer) == Some(answer) { [answer].into() } else { unfenced(answer) };
    let mut snippets = Vec::new();
    for part in parts {
        let Some(wrapper) = json(part) else {
            snippets.push(part.into());
            continue;
        };
        for value in string_values(wrapper) {
            snippets.extend(unfenced(&value).into_iter().map(|code| String::from(code).into()));
        }
    }
    snippets
}

/// The fenced blocks if there are any, else the spans between backticks, else the whole text.
fn unfenced(text: &str) -> Vec<&str> {
    // A model that continues its prompt begins with code, and may close a fence it never opened.
    let is_code = text.trim_start().starts_with(['(', '=']);
    let mut parts: Vec<_> = if let Some((before, _)) = text.split_once(FENCE) {
        let blocks = text.split(FENCE).skip(1).step_by(2).map(without_label);
        is_code.then_some(before).into_iter().chain(blocks).collect()
    } else if is_code {
        Vec::new()
    } else {
        text.split('`').skip(1).step_by(2).filter(|span| span.contains(['(', '='])).collect()
    };
    if parts.is_empty() {
        parts.push(text);
    }
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// A block without the name of a language on its opening line.
fn without_label(block: &str) -> &str {
    let is_label = |line: &str| line.trim().chars().all(|it| it.is_alphanumeric() || it == '-');
    block.split_once('\n').filter(|(line, _)| is_label(line)).map_or(block, |(_, code)| code)
}

/// The text from where a JSON wrapper begins: an array at the very start, or an object anywhere.
fn json(text: &str) -> Option<&str> {
    if text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', '{'])) {
        return Some(text);
    }
    let opens_object = |rest: &&str| {
        let key = rest[1..].trim_start().strip_prefix('"').unwrap_or_default();
        let after = key.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        after.len() < key.len() && after.strip_prefix('"').is_some_and(follows_key)
    };
    text.match_indices('{').map(|(at, _)| &text[at..]).find(opens_object)
}

fn follows_key(rest: &str) -> bool {
    rest.trim_start().starts_with(':')
}

/// The strings that are not keys. A JSON parser would refuse a reply that was cut off.
fn string_values(mut json: &str) -> impl Iterator<Item = String> {
    core::iter::from_fn(move || {
        loop {
            let mut rest = json.split_once('"')?.1.chars();
            let mut value = String::new();
            while let Some(character) = rest.next().filter(|&it| it != '"') {
                value.extend(if character == '\\' { escaped(&mut rest) } else { Some(character) });
            }
            json = rest.as_str();
            if !follows_key(json) {
                return Some(value);
            }
        }
    })
}

/// Reads what follows a backslash.
fn escaped(rest: &mut core::str::Chars<'_>) -> Option<char> {
    match rest.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let text = rest.as_str();
            let unit = |at: usize| u16::from_str_radix(text.get(at..at + 4)?, 16).ok();
            let character =
                char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            *rest = text[6 * character.len_utf16() - 2..].chars();
            Some(character)
        }
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_found_in_every_wrapping() {
        let cases: [(&str, &[&str]); 12] = [
            ("  =A2 ", &["=A2"]),
            ("Try (this):\n```excel\r\n=A2\n```\nor\n```\n=B2", &["=A2", "=B2"]),
            ("```=A2```", &["=A2"]),
            ("(f x))\n```\n", &["(f x))"]),
            ("Call `LEN`, as in `=LEN(A2)`.", &["=LEN(A2)"]),
            ("(f \"`\" (g \"`\"))", &["(f \"`\" (g \"`\"))"]),
            ("<think>```\n=A1\n```</think>=A2", &["=A2"]),
            (r#"{"code": "=A2&\"\u00e9\ud83d\ude00\"", "n": 1}"#, &["=A2&\"é😀\""]),
            (r#"["```lisp\n(f x)\n```", "(g"#, &["(f x)", "(g"]),
            ("Here:\n```json\n{ \"formula\" : \"=A2\" }\n```", &["=A2"]),
            (r#"Sure! {"formula": "=A2"}"#, &["=A2"]),
            (r#"=TEXTSPLIT(A2,{"a",":"})"#, &[r#"=TEXTSPLIT(A2,{"a",":"})"#]),
        ];
        for (reply, code) in cases {
            assert_eq!(snippets(reply), code, "{reply}");
        }
    }
}
