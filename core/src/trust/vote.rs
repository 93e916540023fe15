//! Version-space partition aggregation: a program from each group of examples, and a vote.
//!
//! If one example reaches one group alone, then retyping it changes one ballot at most, which
//! narrows the winner's lead by two at most. That is the whole of the certificate. The caller keeps
//! the groups apart; this module sees to it that no group's failure becomes another's.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::changes::Evaluator;
use super::{OpenRows, VoteOptions, ending, is_fatal, metered};
use crate::budget::{Budget, Poll, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::Unbound;
use crate::message::Message;
use crate::space::Program;

/// What a vote shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Verdict {
    /// The winner has a radius of one or more.
    Certified = 1,
    /// Under-specified: the winner leads, but one retyped example might undo that.
    Thin = 2,
    /// Under-specified: two ways of filling the column have as many votes.
    Tied = 3,
    /// The winner leads well, but among groups that overlap, so nothing is certified.
    Uncertified = 4,
    /// No group found a program, or the vote was stopped.
    NoWinner = 5,
}

/// What one group learned.
pub(crate) struct Candidate {
    /// With its cost.
    pub(crate) program: Option<(Program, f32)>,
    pub(crate) stop: Stop,
}

/// One group's part in a vote.
#[derive(Clone, Debug)]
pub struct Ballot {
    rows: Vec<u64>,
    program: Option<(Program, f32)>,
    /// Ballots with the same cells on every row to fill have the same signature.
    signature: usize,
    agrees: bool,
    /// Its search ran short of memory, and so may end otherwise on another day.
    is_unsteady: bool,
}

impl Ballot {
    /// The rows of the group's examples, in the order of the table.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// The program that it learned. With none, it casts no vote.
    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref().map(|(program, _)| program)
    }

    /// Whether that program gives the winning cell on every row to fill.
    pub fn agrees(&self) -> bool {
        self.agrees
    }
}

/// The outcome of a vote.
#[derive(Clone, Debug)]
pub struct Vote {
    ballots: Vec<Ballot>,
    winner: Option<Program>,
    votes: usize,
    runner_up: usize,
    radius: Option<usize>,
    verdict: Verdict,
    rows: usize,
    stop: Stop,
}

impl Vote {
    /// The simplest of the programs that give the cells with the most votes. It need not agree
    /// with the program of a fill, and the radius says nothing of that one.
    pub fn program(&self) -> Result<&Program, Error> {
        self.winner.as_ref().ok_or_else(|| Error::new(ErrorKind::NoProgram, self.message()))
    }

    /// What it shows.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The certificate: if up to this many examples are given any other outputs, the same vote
    /// gives the same text on every row to fill. `None` for a tie, or groups that overlap.
    ///
    /// It does not say that those cells are right. Nor does it cover other rows, edits to inputs,
    /// or adding or removing an example, which deals the groups anew.
    pub fn radius(&self) -> Option<usize> {
        self.radius
    }

    /// The votes for the winning cells.
    pub fn votes(&self) -> usize {
        self.votes
    }

    /// The most votes for any other cells.
    pub fn runner_up(&self) -> usize {
        self.runner_up
    }

    /// How many rows to fill the programs were compared on.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each group's part.
    pub fn ballots(&self) -> &[Ballot] {
        &self.ballots
    }

    /// [`Stop::Finished`], or why there was no count.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The verdict in words.
    pub fn message(&self) -> Message {
        let tally =
            |code, english| Message::new(code, english).with(self.votes).with(self.ballots.len());
        match self.verdict {
            Verdict::Certified => tally(
                "vote-certified",
                "{} of {} groups agree; however you retype up to {} of the examples, the vote \
                 gives the same cells in every row to fill",
            )
            .with(self.radius.unwrap_or(0)),
            Verdict::Thin => tally(
                "vote-thin",
                "under-specified: {} of {} groups agree, too few to rule out that one wrong \
                 example changes the vote; add examples",
            ),
            Verdict::Tied => tally(
                "vote-tied",
                "under-specified: {} of {} groups fill the column one way and as many another; \
                 add examples",
            ),
            Verdict::Uncertified => tally(
                "vote-uncertified",
                "{} of {} groups agree, but they share examples, so this guarantees nothing",
            ),
            Verdict::NoWinner if self.stop == Stop::Finished => {
                Message::new("vote-no-program", "no group of the examples gave a rule")
            }
            Verdict::NoWinner => Message::new("vote-stopped", "the vote was stopped"),
        }
    }
}

/// `examples` are the ids of their rows. `learn` is given the indices of one group's examples, and
/// must depend on the outputs of no others.
pub(crate) fn vote(
    examples: &[u64],
    open: &OpenRows<'_>,
    options: &VoteOptions,
    learn: impl Fn(&[usize], Poll<'_>) -> Result<Candidate, Error>,
    account: &mut Budget<'_>,
) -> Result<Vote, Error> {
    let (count, mut ballots) = (options.count(examples.len())?, Vec::new());
    let mut poll_groups = || -> Result<(), Unbound> {
        let mut refusals = Vec::new();
        for group in 0..count {
            let members = options.members(group, count, examples.len());
            let learned = metered(account, |poll| learn(&members, poll));
            account.charge(examples.len())?;
            account.charge_bytes(8 * members.len())?;
            // An output that the language refuses must cost one ballot, not the whole vote.
            let Candidate { program, stop } = match learned {
                Err(error) if is_fatal(&error) => return Err(error.into()),
                Err(error) => {
                    refusals.push(error);
                    Candidate { program: None, stop: Stop::Finished }
                }
                Ok(candidate) => candidate,
            };
            let rows = members.iter().map(|&member| examples[member]).collect();
            let is_unsteady = stop == Stop::Bytes;
            ballots.push(Ballot { rows, program, signature: 0, agrees: false, is_unsteady });
        }
        if refusals.len() == count
            && let Some(error) = refusals.into_iter().next()
        {
            return Err(error.into());
        }
        sign(&mut ballots, open, account)
    };
    let stop = ending(poll_groups())?;
    let mut vote = Vote {
        ballots,
        winner: None,
        votes: 0,
        runner_up: 0,
        radius: None,
        verdict: Verdict::NoWinner,
        rows: open.len(),
        stop,
    };
    if stop == Stop::Finished {
        vote.count(options.is_disjoint());
    }
    Ok(vote)
}

/// Gives two ballots one signature exactly if their programs agree on every open row.
fn sign(ballots: &mut [Ballot], open: &OpenRows, account: &mut Budget) -> Result<(), Unbound> {
    // Groups mostly learn the very same program, which need be run once, or not at all.
    let mut programs = Vec::<Program>::new();
    let mut saved = HashMap::new();
    for ballot in ballots.iter_mut() {
        let Some((program, _)) = &ballot.program else { continue };
        ballot.signature = *saved.entry(program.save()).or_insert_with(|| {
            programs.push(program.clone());
            programs.len() - 1
        });
    }
    let (mut classes, mut count) = (alloc::vec![0; programs.len()], 1);
    let (mut evaluator, mut refined) = (Evaluator::default(), HashMap::new());
    for (_, row) in open.iter() {
        if count >= programs.len() {
            break;
        }
        refined.clear();
        for (program, class) in programs.iter().zip(&mut classes) {
            let value = evaluator.run(program, row, account)?.get_value_key().to_owned();
            let next = refined.len();
            *class = *refined.entry((*class, value)).or_insert(next);
        }
        count = refined.len();
    }
    for ballot in ballots.iter_mut().filter(|ballot| ballot.program.is_some()) {
        ballot.signature = classes[ballot.signature];
    }
    Ok(())
}

impl Vote {
    fn count(&mut self, is_disjoint: bool) {
        let all = self.tally(|_| true);
        let cast = self.ballots.iter().filter_map(|it| Some((it.signature, it.program.as_ref()?)));
        let best = cast.min_by(|a, b| all[b.0].cmp(&all[a.0]).then(a.1.1.total_cmp(&b.1.1)));
        let Some((signature, (program, _))) = best else { return };
        self.winner = Some(program.clone());
        let runner_up = |tally: &[usize]| {
            let others = tally.iter().enumerate().filter(|&(other, _)| other != signature);
            others.map(|(_, &votes)| votes).max().unwrap_or(0)
        };
        (self.votes, self.runner_up) = (all[signature], runner_up(&all));
        // An unsteady group is counted against the winner, however it voted this time.
        let steady = self.tally(|ballot| !ballot.is_unsteady);
        let unsteady = self.ballots.iter().filter(|ballot| ballot.is_unsteady).count();
        let spare = steady[signature].checked_sub(runner_up(&steady) + unsteady + 1);
        let radius = spare.map(|spare| spare / 2);
        self.radius = radius.filter(|_| is_disjoint);
        self.verdict = match radius {
            _ if self.votes == self.runner_up => Verdict::Tied,
            None | Some(0) => Verdict::Thin,
            Some(_) if is_disjoint => Verdict::Certified,
            Some(_) => Verdict::Uncertified,
        };
        for ballot in &mut self.ballots {
            ballot.agrees = ballot.program.is_some() && ballot.signature == signature;
        }
    }

    /// The votes for each signature.
    fn tally(&self, counts: impl Fn(&Ballot) -> bool) -> Vec<usize> {
        let mut tally = alloc::vec![0; self.ballots.len()];
        let cast = self.ballots.iter().filter(|it| it.program.is_some() && counts(it));
        cast.for_each(|ballot| tally[ballot.signature] += 1);
        tally
    }
}
