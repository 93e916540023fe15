//! What became of each proposal.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Session;
use super::study::Material;
use crate::budget::{Budget, Poll, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Grammar, HOLE, Language, Proposed, Task, Unbound};
use crate::guide::{Repairer, Speller, read_replies};
use crate::learn::Trial;
use crate::message::Message;
use crate::term::{TermId, Terms};

/// How much of a proposal could be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Validity {
    /// It is a program of the language as it stands. It may still miss examples.
    Valid,
    /// It had to be changed, or only parts of it could be kept.
    Repaired,
    /// Nothing in it belongs to the language.
    Useless,
}

/// The report on one reply. Of several programs in a reply, it tells of the best.
#[derive(Clone, Debug)]
pub struct Review {
    validity: Validity,
    program: Option<String>,
    fits: Vec<u64>,
    fault: Option<Message>,
    /// The first example that it misses, as an index, and what it gives there.
    pub(super) miss: Option<(usize, Option<String>)>,
    /// The input columns that it reads, if it ran.
    pub(super) columns: Vec<usize>,
}

impl Review {
    /// How much of it could be used.
    pub fn validity(&self) -> Validity {
        self.validity
    }

    /// The program as the engine took it, with `?` for each hole, unless it is useless.
    pub fn program(&self) -> Option<&str> {
        self.program.as_deref()
    }

    /// The ids of the rows whose examples it fits. A program with a hole fits none.
    pub fn fits(&self) -> &[u64] {
        &self.fits
    }

    /// Whether it fits every example.
    pub fn fits_all(&self) -> bool {
        !self.fits.is_empty() && self.miss.is_none()
    }

    /// Why it is not valid.
    pub fn fault(&self) -> Option<&Message> {
        self.fault.as_ref()
    }

    fn useless(fault: Message) -> Self {
        let (validity, fault) = (Validity::Useless, Some(fault));
        Self { validity, program: None, fits: Vec::new(), fault, miss: None, columns: Vec::new() }
    }
}

impl Session {
    /// Reads, repairs and runs each proposal, and reports on them in the order they were added.
    /// It fails if there is no example, if it runs into the session's limits, or if it is cancelled.
    pub fn review_proposals(&self, poll: Option<Poll<'_>>) -> Result<Vec<Review>, Error> {
        let budget = &mut self.errand(poll);
        Material::of(self)?.with_task(self, |task| reviews(&*self.language.0, task, budget))
    }

    /// The budget of a call that runs proposals but does not search.
    pub(super) fn errand<'a>(&self, poll: Option<Poll<'a>>) -> Budget<'a> {
        Budget::new(crate::Limits { programs: u64::MAX, ..self.options.limits }, poll)
    }
}

pub(super) fn unfinished(stop: Stop) -> Error {
    if stop == Stop::Cancelled {
        let message = Message::new("proposals-cancelled", "reading the proposals was stopped");
        return Error::new(ErrorKind::Cancelled, message);
    }
    let english = "the proposals cannot be read within the limits; give fewer, or raise the limits";
    Error::new(ErrorKind::TooLarge, Message::new("proposals-past-limits", english))
}

/// The task's grammar, for a language that has one.
#[inline(always)]
pub(super) fn grammar_of(
    language: &dyn Language,
    task: Task<'_>,
    budget: &mut Budget<'_>,
) -> Result<Option<Grammar>, Error> {
    // No language of such a build has one, and saying so lets the linker drop all that reads it.
    if cfg!(not(any(test, feature = "enumeration"))) {
        return Ok(None);
    }
    match language.enumerable(task, budget) {
        Ok(enumerable) => Ok(Some(enumerable.grammar)),
        Err(Unbound::Refused(error)) if error.kind() == ErrorKind::Unsupported => Ok(None),
        Err(Unbound::Refused(error)) => Err(error),
        Err(Unbound::Stopped(stop)) => Err(unfinished(stop)),
    }
}

pub(super) fn reviews(
    language: &dyn Language,
    task: Task<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Review>, Error> {
    let grammar = grammar_of(language, task, budget)?;
    let grammar = grammar.as_ref().map(|grammar| (grammar, Speller::new(grammar)));
    let mut reviewer = Reviewer { language, task, grammar, terms: Terms::default() };
    let readings = read_replies(language, task, &mut reviewer.terms, budget);
    if readings.len() < task.proposals.len() {
        return Err(unfinished(budget.charge(0).err().unwrap_or(Stop::Bytes)));
    }
    let best = |reading: Vec<Result<Proposed, Error>>| {
        let reviews = reading.into_iter().map(|read| match read {
            Ok(proposed) => budget.transient(|budget| reviewer.review(proposed, budget)),
            Err(error) => Ok(Review::useless(error.message().clone())),
        });
        let reviews = reviews.collect::<Result<Vec<_>, _>>().map_err(unfinished)?;
        let best = reviews.into_iter().min_by_key(|it| (Reverse(it.fits.len()), it.validity));
        let nothing = || Message::new("no-proposal", "the reply holds no program");
        Ok(best.unwrap_or_else(|| Review::useless(nothing())))
    };
    readings.into_iter().map(best).collect()
}

struct Reviewer<'a> {
    language: &'a dyn Language,
    task: Task<'a>,
    grammar: Option<(&'a Grammar, Speller)>,
    terms: Terms,
}

impl Reviewer<'_> {
    fn review(&mut self, proposed: Proposed, budget: &mut Budget<'_>) -> Result<Review, Stop> {
        let fault = match self.run(proposed.program, budget)? {
            Ok(review) if !proposed.mended => return Ok(review),
            Ok(review) => {
                let fault = Message::new("proposal-mended", "its brackets or quotes do not match");
                return Ok(Review { validity: Validity::Repaired, fault: Some(fault), ..review });
            }
            Err(error) => error.message().clone(),
        };
        let grammar = self.grammar.as_ref().filter(|_| cfg!(any(test, feature = "enumeration")));
        let Some((grammar, speller)) = grammar else { return Ok(Review::useless(fault)) };
        let sketch = Repairer::new(grammar, &mut self.terms).sketch(proposed.program, budget)?;
        if !sketch.is_useful() {
            return Ok(Review::useless(fault));
        }
        let repaired = speller.term(&sketch.tree, &mut self.terms)?;
        let ran = if sketch.tree.contains(&HOLE) { None } else { self.run(repaired, budget)?.ok() };
        let review = ran.unwrap_or_else(|| self.unproven(repaired));
        Ok(Review { validity: Validity::Repaired, fault: Some(fault), ..review })
    }

    fn unproven(&self, program: TermId) -> Review {
        let program = Some(self.terms.display(program).to_string());
        Review {
            validity: Validity::Valid,
            program,
            fits: Vec::new(),
            fault: None,
            miss: None,
            columns: Vec::new(),
        }
    }

    /// Runs a program on the examples, or says why it does not compile.
    fn run(&self, program: TermId, budget: &mut Budget<'_>) -> Result<Result<Review, Error>, Stop> {
        let mut trial = match Trial::new(self.language, self.task, &self.terms, program) {
            Ok(trial) => trial,
            Err(error) => return Ok(Err(error)),
        };
        let mut review = self.unproven(program);
        review.columns.extend(trial.get_columns());
        for (index, example) in self.task.examples.iter().enumerate() {
            let row = self.task.rows.row(example.row);
            let output = trial.run(row, budget)?;
            if output.has_same_value(example.output) {
                review.fits.push(row.id());
            } else if review.miss.is_none() {
                review.miss = Some((index, output.value().map(String::from)));
            }
        }
        Ok(Ok(review))
    }
}
