//! Wherever a search is stopped, it ends cleanly with the reason, and leaves its session usable.

use std::ops::ControlFlow;

use likewise::{Doubt, Learned, Progress, Session, Sheet, Stop};
use likewise_tests::{heap, strain};

use super::on_small_stack;

const STEPS: u64 = 1_500_000;
/// What a cancel may take, in steps: 5 ms.
const DELAY: u64 = 500_000;

/// Runs `test` on each search, with few enough steps to sweep.
fn each_search(test: impl Fn(&str, &Session) + Sync) {
    for (name, mut session) in strain::searches().unwrap() {
        session.options_mut().limits.steps = STEPS;
        on_small_stack(&name, || test(&name, &session));
    }
}

fn programs(learned: &Learned) -> Vec<String> {
    learned.programs().iter().map(|(program, _)| program.to_string()).collect()
}

/// A poll callback that cancels at one call only, and notes the progress at each.
fn cancel_at(moment: usize, polls: &mut Vec<Progress>) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        let gap = progress.steps.saturating_sub(polls.last().map_or(0, |last| last.steps));
        assert!(gap < DELAY, "{gap} steps without a poll");
        polls.push(progress);
        if polls.len() == moment { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn the_peak_stays_within_a_tenth_of_the_limit_on_bytes() {
    each_search(|name, session| {
        let unhindered = session.clone().learn(None).unwrap();
        for bytes in [0, 1 << 12, 1 << 16].into_iter().chain((2..12).map(|it| (it * it * it) << 16))
        {
            let mut session = session.clone();
            session.options_mut().limits.bytes = bytes;
            let (learned, peak) = heap::peak_of(|| session.learn(None).unwrap());
            let least = if ["grid", "arga"].contains(&name) { 1 << 20 } else { 512 << 10 };
            assert!(peak <= bytes.max(least) / 10 * 11, "{name} held {peak} of {bytes}");
            assert!(
                [Stop::Bytes, Stop::Steps, unhindered.stop()].contains(&learned.stop()),
                "{name}"
            );
            if learned.stop() == Stop::Finished {
                assert_eq!(
                    learned.program().is_ok(),
                    unhindered.program().is_ok(),
                    "{name}, {bytes}"
                );
            }
            if peak < bytes / 4 {
                break;
            }
        }
    });
}

#[test]
fn a_cancel_at_any_moment_is_honoured_and_changes_no_later_result() {
    each_search(|name, session| {
        let mut polls = Vec::new();
        let whole = session.clone().learn(Some(&mut cancel_at(0, &mut polls))).unwrap();

        let mut session = session.clone();
        for moment in (1..=polls.len()).step_by(polls.len().div_ceil(12)) {
            let mut polls = Vec::new();
            let learned = session.learn(Some(&mut cancel_at(moment, &mut polls))).unwrap();
            assert_eq!((learned.stop(), polls.len()), (Stop::Cancelled, moment), "{name}");
            assert!(learned.spent().steps - polls[moment - 1].steps < DELAY, "{name}, {moment}");
        }
        assert_eq!(programs(&session.learn(None).unwrap()), programs(&whole), "{name}");
    });
}

#[test]
fn a_search_that_is_stopped_late_gives_the_best_so_far() {
    let task = strain::wide(4).unwrap();
    let mut session = strain::session(Sheet::default(), &task, 5, &[2]).unwrap();
    let mut polls = Vec::new();
    session.clone().fill(&task.batch(), Some(&mut cancel_at(0, &mut polls))).unwrap();
    let late = &mut Vec::new();
    let filled = session.fill(&task.batch(), Some(&mut cancel_at(polls.len() - 2, late))).unwrap();
    assert_eq!(filled.learned.stop(), Stop::Cancelled);
    assert_eq!(filled.checked.cells().get(99).text, task.outputs[99]);

    let is_right_but_short_of = |bytes| {
        let mut session = session.clone();
        session.options_mut().limits.bytes = bytes;
        let filled = session.fill(&task.batch(), None).unwrap();
        filled.learned.stop() == Stop::Bytes
            && filled.checked.cells().get(99).text == task.outputs[99]
    };
    assert!((4..16).map(|it| it << 17).any(is_right_but_short_of));
}

#[test]
fn a_cancelled_fill_marks_the_rows_that_it_did_not_reach() {
    let task = strain::tall(60_000).unwrap();
    let (table, last) = (task.batch(), task.height() - 1);
    let mut session = strain::session(Sheet::default(), &task, 2, &[]).unwrap();
    session.set_example(table.row(last), &*task.outputs[last]).unwrap();
    let mut polls = Vec::new();
    session.clone().fill(&table, Some(&mut cancel_at(0, &mut polls))).unwrap();

    let mut reached = Vec::new();
    for moment in (1..polls.len()).step_by(polls.len() / 16) {
        let filled = session.clone().fill(&table, Some(&mut cancel_at(moment, &mut Vec::new())));
        let likewise::Filled { learned, checked, .. } = filled.unwrap();
        assert_eq!(learned.stop(), Stop::Cancelled);
        if learned.program().is_err() {
            continue;
        }
        assert_eq!(checked.cells().get(last).text, task.outputs[last]);
        let is_left = |row: usize| checked.doubts()[row] == Some(Doubt::Cancelled);
        assert!((0..last).all(|row| is_left(row) <= checked.cells().get(row).value().is_none()));
        assert!((0..last).map(is_left).is_sorted());
        reached.push((0..last).position(is_left).unwrap_or(last));
    }
    assert!(reached[0] < last / 4 && reached[reached.len() - 1] > last / 2, "{reached:?}");
}
