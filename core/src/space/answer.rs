//! Answers, and what they do to the weights.

use alloc::string::String;
use alloc::vec::Vec;

use super::reply::nearest;
use super::weights::shares;
use super::{Choice, Policy, Question, Table};
use crate::error::{Error, ErrorKind};
use crate::grammar::Cell;
use crate::message::Message;

/// The cost in nats of disagreeing with a model, which is taken to be right nine times in ten.
const MODEL_ERROR: f32 = 2.9;

/// An answer to a [`Question`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Answer<'a> {
    /// A person picked the choice at this index.
    Choice(usize),
    /// A person gave this value, which need not be among the choices.
    Value(Cell<'a>),
    /// Do not ask about this row again.
    Skip,
    /// A language model's whole reply. It counts for the nearest choice, and for less than a
    /// person's answer; if no choice is near, it is refused.
    Model(&'a str),
}

/// What is known about a row's output.
#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    Sure(Choice),
    Likely(Choice),
    /// The start of a cell that is being typed.
    Prefix(String),
    Skipped,
}

impl Question {
    pub(crate) fn evidence(&self, answer: Answer<'_>) -> Result<Evidence, Error> {
        let refusal = |message| Error::new(ErrorKind::Invalid, message);
        let bare = |choice: &Choice| Choice::of(choice.value());
        match answer {
            Answer::Choice(index) => {
                self.choices.get(index).map(bare).map(Evidence::Sure).ok_or_else(|| {
                    let english = "the question has {} choices, so none has the index {}";
                    refusal(
                        Message::new("no-such-choice", english)
                            .with(self.choices.len())
                            .with(index),
                    )
                })
            }
            Answer::Value(value) => Ok(Evidence::Sure(Choice::of(value))),
            Answer::Skip => Ok(Evidence::Skipped),
            Answer::Model(reply) => {
                nearest(reply, &self.choices).map(bare).map(Evidence::Likely).ok_or_else(|| {
                    let english =
                        "the reply is near none of the choices for row {}; ask again or skip it";
                    refusal(Message::new("reply-unmatched", english).with(self.row()))
                })
            }
        }
    }
}

impl Evidence {
    /// Whether a hypothesis that gives `output` agrees with it.
    pub(crate) fn admits(&self, output: Cell<'_>) -> bool {
        match self {
            Self::Sure(choice) | Self::Likely(choice) => output.has_same_value(choice.value()),
            Self::Prefix(prefix) => output.value().is_some_and(|text| text.starts_with(prefix)),
            Self::Skipped => true,
        }
    }
}

/// The share of each hypothesis, from its cost and the evidence on some rows of the table.
pub(crate) fn weigh<'a>(
    table: &Table,
    mut costs: Vec<f32>,
    evidence: impl Iterator<Item = (usize, &'a Evidence)>,
    policy: Policy,
) -> Vec<f32> {
    let mut overruled = alloc::vec![0u32; costs.len()];
    for (row, evidence) in evidence {
        let admits = |option| evidence.admits(table.value(row, option));
        let admitted: Vec<bool> = (0..table.option_count(row)).map(admits).collect();
        let agree = table.options(row).iter().map(|&option| admitted[usize::from(option)]);
        let is_met = agree.clone().zip(&costs).any(|(agrees, cost)| agrees && cost.is_finite());
        for (hypothesis, _) in agree.enumerate().filter(|&(_, agrees)| !agrees) {
            match evidence {
                Evidence::Likely(_) => overruled[hypothesis] += 1,
                Evidence::Prefix(_) if !is_met => {}
                _ => costs[hypothesis] = f32::INFINITY,
            }
        }
    }
    let alive = costs.iter().zip(&overruled).filter(|(cost, _)| cost.is_finite());
    let fewest = alive.map(|(_, &times)| times).min();
    shares(costs.iter().zip(&overruled).map(|(cost, &times)| match policy {
        Policy::Weighted => cost + MODEL_ERROR * times as f32,
        // The paper's policies count hypotheses, so an answer must eliminate to have any effect.
        _ if Some(times) == fewest => *cost,
        _ => f32::INFINITY,
    }))
}
