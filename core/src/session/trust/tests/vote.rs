use core::ops::ControlFlow;

use super::*;
use crate::budget::Stop;
use crate::trust::{Ballot, Grouping, Verdict};

const COLUMNS: [&str; 2] = ["7 9 11 13 15 19 21", "17 23 31 41 52 67 80"];

fn singly(examples: u32) -> VoteOptions {
    VoteOptions { groups: examples, ..VoteOptions::default() }
}

fn tally(vote: &Vote) -> (usize, usize, Option<usize>, Verdict) {
    (vote.votes(), vote.runner_up(), vote.radius(), vote.verdict())
}

#[test]
fn the_radius_is_what_the_lead_can_spare() {
    let vote = |outputs| Exercise::toy(&COLUMNS, outputs).vote(singly(5));
    assert_eq!(tally(&vote("7 9 11 13 15")), (5, 0, Some(2), Verdict::Certified));
    assert_eq!(tally(&vote("7 9 11 13 52")), (4, 1, Some(1), Verdict::Certified));
    assert_eq!(tally(&vote("7 9 11 41 52")), (3, 2, Some(0), Verdict::Thin));
    assert_eq!(tally(&vote("7 9 ? 41 52")), (2, 2, None, Verdict::Tied));
    assert_eq!(tally(&vote("? ? ? ? ?")), (0, 0, None, Verdict::NoWinner));
    let agreeing: Vec<_> = vote("7 23 ? 13 15").ballots().iter().map(Ballot::agrees).collect();
    assert_eq!(agreeing, [true, false, false, true, true]);
}

#[test]
fn programs_are_one_vote_only_if_they_agree_on_every_row_to_fill() {
    let column = |head: &str, last: &str| [head, &" 5".repeat(500), " ", last].concat();
    let vote = |last| {
        let columns = [column("7 9 11", "5"), column("17 23 31", last)];
        Exercise::toy(&[&columns[0], &columns[1]], "7 9 31").vote(singly(3))
    };
    assert_eq!((vote("5").votes(), vote("6").votes(), vote("6").rows()), (3, 2, 501));
}

#[test]
fn groups_that_overlap_certify_nothing() {
    for grouping in [Grouping::LeaveOneOut, Grouping::Subsets(1)] {
        let vote =
            Exercise::toy(&COLUMNS, "7 9 11 13 15").vote(VoteOptions { grouping, groups: 5 });
        assert_eq!(tally(&vote), (5, 0, None, Verdict::Uncertified));
    }
}

#[test]
fn a_group_that_contradicts_itself_loses_its_own_vote_only() {
    let exercise = Exercise::toy(&["7 9 11 7 15 19 21"], "7 9 11 8 15 19");
    assert_eq!(tally(&exercise.vote(singly(3))), (2, 0, Some(0), Verdict::Thin));
}

#[test]
fn a_cancelled_vote_has_no_winner() {
    let exercise = Exercise::toy(&COLUMNS, "7 9 11 13 15");
    let mut poll = |_| ControlFlow::Break(());
    let vote = exercise.session.vote(&exercise.table(), &singly(5), Some(&mut poll)).unwrap();
    assert_eq!((vote.stop(), vote.radius()), (Stop::Cancelled, None));
    assert_eq!(vote.program().unwrap_err().message().code(), "vote-stopped");
}
