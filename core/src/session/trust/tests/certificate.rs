//! The certificate, put to every edit that it covers.

use alloc::format;

use super::*;
use crate::trust::Grouping;

/// Visits each way of giving up to `most` examples, from row `from` on, one of their `outputs`.
fn each_edit(
    exercise: &Exercise,
    outputs: &[Vec<String>],
    (from, most): (usize, usize),
    edited: &mut Vec<u64>,
    visit: &mut impl FnMut(&Exercise, &[u64]),
) {
    for row in (from..outputs.len()).filter(|_| most > 0) {
        edited.push(row as u64);
        for output in &outputs[row] {
            let mut exercise = exercise.clone();
            exercise.retype(row, output);
            visit(&exercise, edited);
            each_edit(&exercise, outputs, (row + 1, most - 1), edited, visit);
        }
        edited.pop();
    }
}

/// Tries every edit within the radius, and gives that radius.
fn verify(exercise: &Exercise, options: VoteOptions, outputs: &[Vec<String>]) -> usize {
    let vote = exercise.vote(options);
    let Some(radius) = vote.radius() else { return 0 };
    let cells = exercise.cells(vote.program().unwrap());
    each_edit(exercise, outputs, (0, radius), &mut Vec::new(), &mut |edited, rows| {
        let again = edited.vote(options);
        assert_eq!(edited.cells(again.program().unwrap()), cells, "edited {rows:?}");
        // The reason why: a group with no edited row learns the very same program.
        for (before, after) in vote.ballots().iter().zip(again.ballots()) {
            assert_eq!(before.rows(), after.rows());
            if !before.rows().iter().any(|row| rows.contains(row)) {
                assert_eq!(before.program().map(Program::save), after.program().map(Program::save));
            }
        }
    });
    radius
}

#[test]
fn no_edit_within_the_radius_changes_a_vote() {
    let rules: [fn(i64, i64) -> i64; 4] = [|x, _| x, |x, y| x + y, |x, y| x * y, |_, y| y - 1];
    let mut random = fastrand::Rng::with_seed(6);
    let mut radii = Vec::new();
    for task in 0..12 {
        let (examples, groups) = [(6, 3), (8, 4), (5, 5)][task % 3];
        // Some tables have more rows than a sample holds.
        let height = examples + [3, 40][task % 2];
        let rows: Vec<_> = (0..height).map(|_| [random.i64(3..30), random.i64(3..30)]).collect();
        let columns = [0, 1].map(|at| rows.iter().map(|row| row[at].to_string()).collect());
        let given = |rule: &fn(i64, i64) -> i64, &[x, y]: &[i64; 2]| rule(x, y).to_string();
        let typed: Vec<_> = rows[..examples].iter().map(|it| given(&rules[task % 4], it)).collect();
        let mut exercise = Exercise::new(Toy, &columns, &typed);
        exercise.session.options_mut().limits.steps = 20_000;
        // What any of the rules gives, and what no program can.
        let outputs = |row| rules.iter().map(|it| given(it, row)).chain(["?".into()]).collect();
        let outputs: Vec<_> = rows[..examples].iter().map(outputs).collect();
        let grouping = if task < 6 { Grouping::Fixed } else { Grouping::Hidden(task as u64) };
        radii.push(verify(&exercise, VoteOptions { grouping, groups }, &outputs));
    }
    assert!(radii.contains(&1) && radii.contains(&2), "too little was certified: {radii:?}");
}

#[cfg(feature = "sheet")]
#[test]
fn no_edit_within_the_radius_changes_a_vote_on_a_sheet() {
    let (first, last) = (["Ada", "Grace", "Kurt", "Emmy", "Alan"], ["Noether", "Hopper", "Gödel"]);
    let name = |row: usize| format!("{} {}{}", first[row % 5], last[row % 3], "!".repeat(row / 9));
    let names: Vec<_> = (0..45).map(name).collect();
    let typed: Vec<_> = (0..6).map(|row| format!("Dr {}", first[row % 5])).collect();
    let mut exercise = Exercise::new(crate::Sheet::default(), &[names], &typed);
    exercise.session.options_mut().limits.steps = 1_000_000;
    let outputs = |row: usize| {
        let titled = [format!("Dr {}", last[row % 3]), format!("Mx {}", first[row % 5])];
        titled.into_iter().chain([String::new(), name(row)]).collect()
    };
    let outputs: Vec<_> = (0..6).map(outputs).collect();
    assert_eq!(verify(&exercise, VoteOptions::default(), &outputs), 1);
}

#[test]
fn one_edit_more_than_the_radius_can_change_a_vote() {
    let mut exercise = Exercise::toy(&["7 9 11 13", "17 23 31 40"], "7 9 11");
    assert_eq!(exercise.vote(VoteOptions::default()).radius(), Some(1));
    exercise.retype(0, "17");
    exercise.retype(1, "23");
    assert_eq!(exercise.cells(exercise.vote(VoteOptions::default()).program().unwrap()), ["40"]);
}

#[test]
fn nothing_that_may_echo_other_outputs_reaches_a_group() {
    // The two columns agree on the examples, so the least nudge would decide between them.
    let plain = Exercise::toy(&["7 9 11 13 15", "7 9 11 40 50"], "7 9 11");
    let mut nudged = plain.clone();
    let (session, table) = (&mut nudged.session, plain.table());
    let other =
        if plain.cells(session.learn(None).unwrap().program().unwrap())[0] == "13" { 1 } else { 0 };
    session.add_proposal(&format!("x{other}")).unwrap();
    session.set_subgoal(0, table.row(3), table.row(3).cell(other)).unwrap();
    let filled = session.fill(&table, None).unwrap().learned;
    session.keep_row(table.row(4)).unwrap();
    session.set_prefix(table.row(3), table.row(3).cell(other).text).unwrap();
    let programs = |exercise: &Exercise| -> Vec<_> {
        let vote = exercise.vote(VoteOptions::default());
        vote.ballots().iter().map(|ballot| ballot.program().unwrap().to_string()).collect()
    };
    assert_eq!(programs(&nudged), programs(&plain));
    assert_ne!(programs(&plain)[0], filled.program().unwrap().to_string(), "the nudge is too weak");
}
