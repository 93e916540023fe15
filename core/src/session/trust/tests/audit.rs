use core::ops::ControlFlow;

use super::*;
use crate::budget::Stop;
use crate::learn::Objective;
use crate::trust::{AuditSearch, Finding};

/// The first column is wanted. The second is the same in all but the last `margin` of 5 examples.
fn with_margin(margin: usize) -> Exercise {
    let (first, second) = ("7 9 11 13 15 19 21", ["17", "23", "31", "41", "52", "67", "80"]);
    let second: Vec<_> =
        first.split(' ').take(5 - margin).chain(second[5 - margin..].iter().copied()).collect();
    let mut exercise = Exercise::toy(&[first, &second.join(" ")], "7 9 11 13 15");
    exercise.session.options_mut().objective = Objective::ZeroOne;
    exercise
}

fn retyping(max_edits: u32, search: AuditSearch) -> AuditOptions {
    let (inputs, deletions, insertions, steps) = (false, false, false, u64::MAX);
    let all = AuditOptions::default();
    AuditOptions { max_edits, search, inputs, deletions, insertions, steps, ..all }
}

/// Makes the edits as a host would, and holds the finding to the fill that follows.
fn replay(exercise: &Exercise, finding: &Finding) {
    let mut edited = exercise.clone();
    for edit in finding.edits() {
        let row = edit.row() as usize;
        for (column, input) in edited.columns.iter_mut().zip(edit.inputs().iter()) {
            let cells =
                column.iter().enumerate().map(|(at, it)| if at == row { input } else { it });
            *column = Cells::collect(cells).unwrap();
        }
        if edit.kind() == EditKind::Deletion {
            assert!(edited.session.retract(edit.row()));
        } else {
            edited.retype(row, edit.output().text);
        }
    }
    let [before, after] =
        [exercise, &edited].map(|it| it.session.clone().fill(&it.table(), None).unwrap().checked);
    let is_edited = |row| finding.edits().iter().any(|edit| edit.row() == row as u64);
    let cells = before.cells().iter().zip(after.cells().iter()).enumerate();
    let changed = cells.filter(|&(row, (old, new))| !is_edited(row) && old.value() != new.value());
    let changed: Vec<_> = changed.map(|(row, (_, new))| (row as u64, new.text)).collect();
    let listed = finding.changes().listed().iter().map(|it| (it.row(), it.after().text));
    assert!(listed.eq(changed.iter().copied().take(64)), "{finding:?}");
    assert_eq!(finding.changes().count(), changed.len());
}

#[test]
fn a_rival_is_held_off_by_the_examples_on_which_it_differs() {
    for (margin, threshold) in [(1, 1), (2, 1), (3, 2), (5, 3)] {
        let exercise = with_margin(margin);
        let margins = exercise.session.margins(&exercise.table(), None).unwrap();
        let rival = margins.rivals().iter().find(|it| it.program().to_string() == "x1").unwrap();
        assert!(rival.separating().iter().copied().eq(5 - margin as u64..5));
        assert_eq!((rival.threshold(), rival.changes().count()), (Some(threshold), 2));
        replay(&exercise, margins.finding().unwrap());
    }
}

#[test]
fn the_row_to_label_is_one_on_which_the_closest_rival_differs() {
    let exercise = Exercise::toy(&["7 9 11 13 15", "7 9 11 40 15"], "7 9");
    let margins = exercise.session.margins(&exercise.table(), None).unwrap();
    let closest = &margins.rivals()[0];
    assert_eq!((closest.separating(), margins.row_to_label()), (&[][..], Some(3)));
}

#[test]
fn an_exact_audit_finds_the_fewest_edits_and_counts_what_it_cleared() {
    let exercise = with_margin(3);
    let none = exercise.audit(retyping(1, AuditSearch::Exact));
    assert!(none.finding().is_none());
    assert!((0..5).all(|row| none.pool().iter().any(|edit| edit.row() == row)));
    assert_eq!((none.tried(), none.cleared()), (none.pool().len(), 1));
    let found = exercise.audit(retyping(3, AuditSearch::Exact));
    assert_eq!((found.finding().unwrap().edits().len(), found.cleared()), (2, 1));
    replay(&exercise, found.finding().unwrap());
}

#[test]
fn greedy_search_stalls_on_a_plateau_unless_the_rivals_lead_it() {
    let finds = |search, ranked| {
        with_margin(3).audit(AuditOptions { ranked, ..retyping(2, search) }).finding().is_some()
    };
    assert!(!finds(AuditSearch::Greedy, false));
    assert!(finds(AuditSearch::Beam(32), false) && finds(AuditSearch::Greedy, true));
}

#[test]
fn each_kind_of_edit_is_found_and_holds_when_made() {
    let none = AuditOptions { outputs: false, ..retyping(1, AuditSearch::Exact) };
    let tail = (60..160).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    let long = [["7 9 11 ", &tail].concat(), ["7 9 31 5 ", &tail[3..]].concat()];
    // Whichever column wins a tie, one of these two depends on its third example. They differ on
    // one row to fill, which the sample need not hold.
    let mut exercises =
        ["7 9 11", "7 9 31"].map(|it| Exercise::toy(&[&long[0], &long[1]], it)).to_vec();
    exercises.push(Exercise::toy(&["7 9 11 13", "7 9 31 41"], "7 9"));
    exercises.push(Exercise::toy(&["7 9 11", "17 23 31"], "7"));
    for (kind, options) in [
        (EditKind::Output, AuditOptions { outputs: true, ..none }),
        (EditKind::Inputs, AuditOptions { inputs: true, ..none }),
        (EditKind::Deletion, AuditOptions { deletions: true, ..none }),
        (EditKind::Insertion, AuditOptions { insertions: true, ..none }),
    ] {
        let mut found = 0;
        for exercise in &exercises {
            let audit = exercise.audit(options);
            assert!(audit.pool().iter().all(|edit| edit.kind() == kind));
            found += audit.finding().map(|finding| replay(exercise, finding)).iter().count();
        }
        assert!(found > 0, "{kind:?}");
    }
}

#[test]
fn a_confirmed_example_is_never_edited() {
    let mut exercise = with_margin(1);
    exercise.session.confirm_example(4).unwrap();
    let audit = exercise.audit(AuditOptions::default());
    assert!(!audit.pool().is_empty() && audit.pool().iter().all(|edit| edit.row() != 4));
    let margins = exercise.session.margins(&exercise.table(), None).unwrap();
    assert!(margins.rivals().iter().all(|rival| !rival.separating().contains(&4)));
}

#[test]
fn an_audit_that_runs_short_or_is_cancelled_clears_nothing() {
    let (exercise, options) = (with_margin(5), retyping(1, AuditSearch::Exact));
    let short = exercise.audit(AuditOptions { steps: 1, ..options });
    assert_eq!((short.stop(), short.tried(), short.cleared()), (Stop::Steps, 1, 0));
    let mut polls = 0;
    let mut count = |_| {
        polls += 1;
        ControlFlow::Continue(())
    };
    exercise.session.audit(&exercise.table(), &options, Some(&mut count)).unwrap();
    let mut left = (1..polls * 9 / 10).map(|_| ControlFlow::Continue(()));
    let mut poll = |_| left.next().unwrap_or(ControlFlow::Break(()));
    let cancelled = exercise.session.audit(&exercise.table(), &options, Some(&mut poll)).unwrap();
    assert_eq!((cancelled.stop(), cancelled.cleared()), (Stop::Cancelled, 0));
}

#[test]
fn an_audit_of_a_vote_needs_more_edits_than_its_radius() {
    let (exercise, vote) = (with_margin(5), VoteOptions { groups: 5, ..VoteOptions::default() });
    let audit =
        exercise.audit(AuditOptions { vote: Some(vote), ..retyping(3, AuditSearch::Greedy) });
    assert_eq!(
        (exercise.vote(vote).radius(), audit.finding().unwrap().edits().len()),
        (Some(2), 3)
    );
}

#[test]
fn an_audit_of_a_vote_may_remove_every_example() {
    let (outputs, deletions, vote) = (false, true, Some(VoteOptions::default()));
    let options = AuditOptions { outputs, deletions, vote, ..retyping(2, AuditSearch::Exact) };
    let audit = Exercise::toy(&["7 9 11"], "7 9").audit(options);
    assert_eq!((audit.tried(), audit.cleared()), (3, 2));
}
