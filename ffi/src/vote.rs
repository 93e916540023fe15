//! The vote among groups of examples.

use core::ffi::c_void;

use engine::{Ballot, Grouping, Verdict, VoteOptions};

use self::{lw_grouping::*, lw_verdict::*};
use crate::batch::lw_batch;
use crate::boundary::{
    Enum, Growable, Options, Out, Outcome, Parts, Record, Ref, guard_out, require_feature,
};
use crate::message::lw_message;
use crate::poll::{lw_poll, lw_stop, polling};
use crate::program::lw_rule;
use crate::session::lw_session;
use crate::status::lw_status;

/// How examples are dealt into groups.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_grouping {
    /// Disjoint groups, dealt in turn down the table.
    LW_GROUPING_FIXED = 0,
    /// Disjoint groups, shuffled by the seed first.
    LW_GROUPING_HIDDEN = 1,
    /// For each example, a group of all the others. These overlap, and so certify nothing.
    LW_GROUPING_LEAVE_ONE_OUT = 2,
    /// Halves of the examples, each drawn afresh by the seed. These overlap too.
    LW_GROUPING_SUBSETS = 3,
}

/// How a vote is held.
#[repr(C)]
pub(crate) struct lw_vote_options {
    /// `sizeof(lw_vote_options)`.
    size: usize,
    grouping: Enum<lw_grouping>,
    /// How many groups there are. The default gives each about two examples.
    groups: u32,
    /// For the groupings that name it.
    seed: u64,
}

// SAFETY: it begins with its size, and the rest is numbers.
unsafe impl Growable for lw_vote_options {
    const END: usize = core::mem::offset_of!(Self, seed) + size_of::<u64>();
}

impl lw_vote_options {
    pub(crate) fn get(&self) -> Outcome<VoteOptions> {
        let mut options = VoteOptions::default();
        options.groups = self.groups;
        options.grouping = self.grouping.choose(&[
            (LW_GROUPING_FIXED, Grouping::Fixed),
            (LW_GROUPING_HIDDEN, Grouping::Hidden(self.seed)),
            (LW_GROUPING_LEAVE_ONE_OUT, Grouping::LeaveOneOut),
            (LW_GROUPING_SUBSETS, Grouping::Subsets(self.seed)),
        ])?;
        Ok(options)
    }
}

/// What a vote shows.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_verdict {
    /// The winner has a radius of one or more.
    LW_VERDICT_CERTIFIED = 1,
    /// Under-specified: the winner leads, but one retyped example might undo that.
    LW_VERDICT_THIN = 2,
    /// Under-specified: two ways of filling the column have as many votes.
    LW_VERDICT_TIED = 3,
    /// The winner leads well, but among groups that overlap, so nothing is certified.
    LW_VERDICT_UNCERTIFIED = 4,
    /// No group found a program, or the vote was stopped.
    LW_VERDICT_NO_WINNER = 5,
}

impl From<Verdict> for lw_verdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Certified => LW_VERDICT_CERTIFIED,
            Verdict::Thin => LW_VERDICT_THIN,
            Verdict::Tied => LW_VERDICT_TIED,
            Verdict::NoWinner => LW_VERDICT_NO_WINNER,
            _ => LW_VERDICT_UNCERTIFIED,
        }
    }
}

/// One group's part in a vote.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_ballot {
    /// The rows of its examples.
    ids: *const u64,
    id_count: usize,
    /// What it learned. With no program, it casts no vote.
    rule: lw_rule,
    /// Whether that gives the winning cell on every row to fill.
    agrees: bool,
}

impl lw_ballot {
    fn new(ballot: &Ballot, parts: &Parts) -> Outcome<Self> {
        Ok(Self {
            ids: parts.array(ballot.rows(), |&id| Ok(id))?,
            id_count: ballot.rows().len(),
            rule: lw_rule::new(ballot.program(), parts)?,
            agrees: ballot.agrees(),
        })
    }
}

/// The outcome of a vote. Only the library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_vote {
    verdict: lw_verdict,
    /// `LW_STOP_FINISHED`, or why there was no count.
    stop: lw_stop,
    /// The verdict in words.
    message: *const lw_message,
    /// The simplest program that gives the winning cells. It need not agree with that of a fill.
    winner: lw_rule,
    /// If up to this many examples are given any other outputs, the same vote gives the same text
    /// on every row to fill. That does not make the cells right, nor cover other rows or edits of
    /// other kinds. It is 0 unless the verdict is `LW_VERDICT_CERTIFIED`.
    radius: usize,
    /// The votes for the winning cells.
    votes: usize,
    /// The most votes for any other cells.
    runner_up: usize,
    /// How many rows to fill the programs were compared on.
    rows: usize,
    ballots: *const lw_ballot,
    ballot_count: usize,
}

/// # Votes, margins and audits
///
/// Deals the examples into groups, learns a program from each, and has those vote on the rows of
/// `table` that have no example. Each group gets the whole of the session's limits, and none of its
/// proposals, subgoals, hints or kept rows. `options` and `poll` may be null.
#[unsafe(no_mangle)]
extern "C" fn lw_session_vote(
    session: Ref<lw_session>,
    table: Options<lw_batch>,
    options: Options<lw_vote_options>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_vote>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("trust");
        let (session, options) = (&session.get()?.0, options.or_default()?.get()?);
        let vote = (table.get()?).whole(|table| {
            Ok(polling(poll, context, |poll| session.vote(table, &options, poll))?)
        })?;
        Record::new(|parts| {
            Ok(lw_vote {
                verdict: vote.verdict().into(),
                stop: vote.stop().into(),
                message: lw_message::optional(Some(vote.message()), parts)?,
                winner: lw_rule::new(vote.program().ok(), parts)?,
                radius: vote.radius().unwrap_or(0),
                votes: vote.votes(),
                runner_up: vote.runner_up(),
                rows: vote.rows(),
                ballots: parts.array(vote.ballots(), |ballot| lw_ballot::new(ballot, parts))?,
                ballot_count: vote.ballots().len(),
            })
        })
    })
}

/// Frees a vote.
#[unsafe(no_mangle)]
extern "C" fn lw_vote_free(vote: Record<lw_vote>) {
    drop(vote);
}
