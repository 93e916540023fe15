//! The result of learning: an immutable snapshot.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Session;
use super::outlook::Outlook;
use super::study::Study;
use crate::budget::{Progress, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::Cell;
use crate::learn::Familiar;
use crate::message::Message;
use crate::order::Ordered;
use crate::space::{Choice, Program, Question, Record, heaviest};

/// What a session learned. It never changes, is cheap to clone, and outlives its session.
#[derive(Clone, Debug)]
pub struct Learned(pub(super) Arc<Snapshot>, pub(super) Stop);

#[derive(Debug)]
pub(super) struct Snapshot {
    pub(super) study: Arc<Study>,
    /// The program that fills the column, then its rivals, each with its share of the weight.
    pub(super) programs: Vec<(Program, f32)>,
    pub(super) familiar: Familiar,
    /// The id of each example's row and its index among the examples, in the order of the ids.
    pub(super) examples: Vec<(u64, usize)>,
    suspects: Vec<Suspect>,
    question: Option<Question>,
    worth_offering: bool,
}

/// An example that looks mistyped. The column is filled from the others.
#[derive(Clone, Debug)]
pub struct Suspect {
    row: u64,
    typed: Choice,
    expected: Choice,
}

impl Suspect {
    /// The host's id for its row.
    pub fn row(&self) -> u64 {
        self.row
    }

    /// What was typed there.
    pub fn typed(&self) -> Cell<'_> {
        self.typed.value()
    }

    /// What the program gives there: an error cell if it does not apply.
    pub fn expected(&self) -> Cell<'_> {
        self.expected.value()
    }

    /// The suspicion in words.
    pub fn message(&self) -> Message {
        let about =
            |code, english| Message::new(code, english).with(self.row).with(self.typed().text);
        match self.expected().value() {
            Some(expected) => {
                about("suspect", "row {} has \"{}\", but the other examples suggest \"{}\"")
                    .with(expected)
            }
            None => about(
                "suspect-no-value",
                "row {} has \"{}\", which the other examples do not explain",
            ),
        }
    }
}

impl Learned {
    pub(super) fn new(study: Arc<Study>, session: &Session) -> Result<Self, Error> {
        let Study { material, lesson } = &*study;
        let hint = |(row, record): (usize, &Record)| Some((row, &session.hints.get(&record.id)?.1));
        let mut hints = material.records.rows.iter().enumerate().filter_map(hint);
        let weights = lesson.weights(hints.clone(), session.options.policy);
        let ids = material.examples.iter().map(|(_, typed)| typed.record.id);
        let mut snapshot = Snapshot {
            study: study.clone(),
            programs: Vec::new(),
            familiar: Familiar::default(),
            examples: ids.zip(0..).collect(),
            suspects: Vec::new(),
            question: None,
            worth_offering: false,
        };
        snapshot.examples.order();
        if let Some(best) = heaviest(&weights) {
            let (hypothesis, typical) = (&lesson.hypotheses[best], session.sample.typical());
            snapshot.familiar =
                material.with_task(session, |task| Ok(Familiar::new(task, hypothesis, typical)))?;
            let outlook = Outlook::new(session, &study, &weights, best, &snapshot.familiar)?;
            let meets_hints = hints.all(|(row, hint)| hint.admits(lesson.table.output(best, row)));
            snapshot.worth_offering = meets_hints && outlook.is_worth_offering();
            snapshot.question = outlook.question(session.options.policy);
            snapshot.programs = study.ranked(&weights, best);
            snapshot.suspects = study.suspects(best);
        }
        Ok(Self(Arc::new(snapshot), lesson.stop))
    }

    /// The heaviest program, or an error of the kind [`ErrorKind::NoProgram`] that says why there
    /// is none.
    pub fn program(&self) -> Result<&Program, Error> {
        self.0.programs.first().map(|(program, _)| program).ok_or_else(|| {
            let message = match self.stop() {
                Stop::Finished | Stop::Exhausted => Message::new(
                    "no-program",
                    "no rule explains these examples; check them for slips, and that the inputs \
                     hold all that the outputs need",
                ),
                Stop::Cancelled => Message::new(
                    "no-program-cancelled",
                    "the search was stopped before it found a rule",
                ),
                _ => Message::new(
                    "no-program-within-limits",
                    "no rule was found within the limits; check the examples for slips, or raise \
                     the limits",
                ),
            };
            Error::new(ErrorKind::NoProgram, message)
        })
    }

    /// That program and then its rivals, each with its share of the weight.
    pub fn programs(&self) -> &[(Program, f32)] {
        &self.0.programs
    }

    /// Why the search ended, or that the rest of a fill was cancelled or ran out of bytes.
    pub fn stop(&self) -> Stop {
        self.1
    }

    /// The work that it took.
    pub fn spent(&self) -> Progress {
        self.0.study.lesson.spent
    }

    /// The examples that the program does not fit, in the order of the table.
    pub fn suspects(&self) -> &[Suspect] {
        &self.0.suspects
    }

    /// Whether the result is good enough to show a person who has not asked for it.
    pub fn worth_offering(&self) -> bool {
        self.0.worth_offering
    }

    /// The question that would settle most, if one is worth asking.
    pub fn question(&self) -> Option<&Question> {
        self.0.question.as_ref()
    }
}

impl Study {
    /// The best program, then the others by weight. Programs that agree on the sample stay apart,
    /// since they may part on a later row.
    fn ranked(&self, weights: &[f32], best: usize) -> Vec<(Program, f32)> {
        let lesson = &self.lesson;
        let mut all: Vec<_> = (lesson.programs.iter().enumerate())
            .map(|(index, (program, cost))| {
                let at = lesson.table.hypothesis_of(index);
                let part = libm::expf(lesson.hypotheses[at].cost - cost);
                (at, program, weights[at] * part)
            })
            .collect();
        let first = all.iter().position(|&(at, ..)| at == best).map(|index| all.remove(index));
        all.retain(|&(.., weight)| weight > 0.0);
        all.order_by(|a, b| b.2.total_cmp(&a.2));
        let kept = first.into_iter().chain(all);
        kept.map(|(_, program, weight)| (program.clone(), weight)).collect()
    }

    fn suspects(&self, best: usize) -> Vec<Suspect> {
        let suspect = |&miss: &usize| {
            let (row, typed) = &self.material.examples[miss];
            let expected = Choice::of(self.lesson.table.output(best, *row));
            let mut values = [typed.output.clone(), expected];
            Choice::distinguish_texts(&mut values, self.lesson.hypotheses[best].program.language());
            let [entered, expected] = values;
            Suspect { row: typed.record.id, typed: entered, expected }
        };
        self.lesson.hypotheses[best].misses.iter().map(suspect).collect()
    }
}
