//! `--ask`: the engine's questions on standard error, and a person's answers from standard input.

use std::io::{self, Write};

use likewise::{Answer, Filled, Question, Session};

use super::Exercise;
use crate::failure::{Failure, Result};
use crate::terminal::note;

const MOST_CHOICES: usize = 5;

/// Asks until no question is worth asking or the input ends, and gives the last fill.
pub(super) fn hold(
    exercise: &Exercise,
    session: &mut Session,
    mut filled: Filled,
) -> Result<Filled> {
    let (rows, mut lines) = (exercise.batch()?, io::stdin().lines());
    let wants_numbers = exercise.examples().any(|(_, cell)| cell.text.contains(char::is_numeric));
    while let Some(question) = filled.learned.question() {
        pose(exercise, question);
        let Some(line) = lines.next().transpose().map_err(Failure::reading)? else { break };
        let answer = understand(&line, question);
        if matches!(answer, Answer::Value(_)) && is_whole_number(&line) && !wants_numbers {
            note(format_args!("There is no choice {0}; type ={0} for that value.", line.trim()));
            continue;
        }
        session.answer(question, answer)?;
        match session
            .fill(&rows, None)
            .and_then(|next| next.learned.program().map(drop).map(|()| next.clone()))
        {
            Ok(next) => filled = next,
            Err(error) => {
                note(format_args!("That answer was set aside: {error}."));
                session.retract(question.row());
            }
        }
    }
    Ok(filled)
}

fn pose(exercise: &Exercise, question: &Question) {
    note(format_args!(
        "What should {} be in row {}?",
        exercise.layout.label(exercise.target),
        question.row()
    ));
    for (&column, cell) in exercise.inputs.iter().zip(question.inputs().iter()) {
        note(format_args!("  {}: {}", exercise.layout.label(column), cell.text));
    }
    for (number, choice) in (1..=MOST_CHOICES).zip(question.choices()) {
        let rule = choice.description().map(|words| format!("  ({words})")).unwrap_or_default();
        note(format_args!("  [{number}] {}{rule}", choice.value().text));
    }
    write!(io::stderr(), "A number, the value (=2 for the value 2), or Enter to skip: ").ok();
}

fn is_whole_number(line: &str) -> bool {
    line.trim().parse::<usize>().is_ok()
}

fn understand<'a>(line: &'a str, question: &Question) -> Answer<'a> {
    let offered = 1..=question.choices().len().min(MOST_CHOICES);
    match line.trim().parse::<usize>() {
        _ if line.trim().is_empty() => Answer::Skip,
        Ok(number) if offered.contains(&number) && number.to_string() == line.trim() => {
            Answer::Choice(number - 1)
        }
        _ => Answer::Value(line.strip_prefix('=').unwrap_or(line).into()),
    }
}
