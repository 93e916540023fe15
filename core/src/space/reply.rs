//! Finds which choice a model's free text means.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Choice;
use super::prompt::Shown;
use crate::grammar::edit_distance;
use crate::order::Ordered;

/// A reply may differ from a choice in one character of this many.
const CHARACTERS_PER_EDIT: usize = 5;

/// The choice that `reply` names, or else the only one that is nearest and near.
pub(super) fn nearest<'a>(reply: &str, choices: &'a [Choice]) -> Option<&'a Choice> {
    let readings = readings(reply);
    let shown: Vec<String> = choices.iter().map(|it| Shown(it.value()).to_string()).collect();
    let as_shown = |reading: &&str| shown.iter().position(|shown| shown == reading);
    let as_is = |&reading: &&str| choices.iter().position(|it| it.value().value() == Some(reading));
    if let Some(index) = readings.iter().find_map(|it| as_shown(it).or_else(|| as_is(it))) {
        return choices.get(index);
    }
    let readings: Vec<String> = readings.iter().map(|reading| reading.to_lowercase()).collect();
    let distance = |choice: &Choice| {
        let text = choice.value().value()?.to_lowercase();
        let edits = readings.iter().map(|reading| edit_distance(reading, &text)).min()?;
        (edits <= text.chars().count() / CHARACTERS_PER_EDIT).then_some(edits)
    };
    let mut near: Vec<_> = choices.iter().filter_map(|it| Some((distance(it)?, it))).collect();
    near.order_by_key(|&(edits, _)| edits);
    match near[..] {
        [(first, _), (second, _), ..] if first == second => None,
        _ => near.first().map(|&(_, choice)| choice),
    }
}

/// The parts of a reply that may be its answer, the most literal first.
fn readings(reply: &str) -> Vec<&str> {
    let marker = "answer:";
    let marked = reply.to_ascii_lowercase().rfind(marker).map(|at| &reply[at + marker.len()..]);
    let is_content = |line: &&str| !line.starts_with("```") && !line.trim_matches('*').is_empty();
    let mut lines = marked.unwrap_or(reply).lines().map(str::trim).filter(is_content);
    let line = if marked.is_some() { lines.next() } else { lines.next_back() };
    let after = |lead_in| Some(line?.rsplit_once(lead_in)?.1);
    let parts = [Some(marked.unwrap_or(reply)), line, after(" is "), after(": ")];
    let mut readings = Vec::new();
    for part in parts.into_iter().flatten().map(str::trim).filter(|part| !part.is_empty()) {
        let plain = part.trim_matches(['*', '`', ' ']);
        let clause = plain.trim_end_matches(['.', '!']).trim_end_matches(['*', '`']);
        readings.extend([part, plain, clause, clause.trim_matches(['"', '\'', '“', '”'])]);
    }
    readings.retain(|reading| !reading.is_empty());
    readings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::Cell;

    fn meant(reply: &str) -> Option<usize> {
        let texts = ["OR", "USA", "", "Acme Inc.", "Acme Inc", "say \"hi\"", "Washington"];
        let cells = texts.map(Cell::from).into_iter().chain([Cell::ERROR]);
        let choices: Vec<_> = cells.map(Choice::of).collect();
        let found = nearest(reply, &choices)?;
        choices.iter().position(|choice| choice.value() == found.value())
    }

    #[test]
    fn a_reply_is_read_as_models_write_it() {
        let replies = [
            ("USA", 1),
            ("OR is a state, so no.\n\n**Answer:** \"USA\"\nHope that helps!", 1),
            ("Not OR.\nThe right output is `usa`.", 1),
            ("```\nOR\n```", 0),
            ("Answer: \"\"", 2),
            ("Answer: Acme Inc.", 3),
            ("Answer: \"Acme Inc\".", 4),
            (r#"ANSWER: "say \"hi\"""#, 5),
            ("Washingtn", 6),
            ("Answer: an error", 7),
        ];
        for (reply, choice) in replies {
            assert_eq!(meant(reply), Some(choice), "{reply}");
        }
    }

    #[test]
    fn a_reply_that_is_near_no_choice_or_two_is_refused() {
        for reply in ["", "Answer:", "Answer: none", "Canada", "US", "It is not USA", "Acme Inc,"] {
            assert_eq!(meant(reply), None, "{reply}");
        }
    }
}
