//! The public entry to margins, votes and audits. None of them changes the session.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::pace::Pace;
use super::study::Study;
use super::{Learned, Material, Session, Typed};
use crate::budget::{Budget, Poll};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Batch, Cells};
use crate::message::Message;
use crate::order::Ordered;
use crate::space::Program;
use crate::trust::{
    self, Audit, AuditOptions, Candidate, Edit, EditKind, Margins, OpenRows, Reach, Subject, Vote,
    VoteOptions,
};

/// The most examples for margins or an audit. A vote takes any number.
const MAX_AUDITED_EXAMPLES: usize = 2_000;

impl Session {
    /// Fills `table`, and measures how firmly the examples hold the result against its rivals.
    ///
    /// It fails as [`Session::fill`] does, and if there is no program or no row to fill. The limits
    /// hold for each of its searches, and `poll` sees the steps of them all.
    pub fn margins(&self, table: &Batch<'_>, poll: Option<Poll<'_>>) -> Result<Margins, Error> {
        self.examine(table, None, poll, trust::margins)
    }

    /// Fills `table`, and looks for the fewest edits to the examples that change the result.
    ///
    /// It fails as [`Session::margins`] does.
    pub fn audit(
        &self,
        table: &Batch<'_>,
        options: &AuditOptions,
        poll: Option<Poll<'_>>,
    ) -> Result<Audit, Error> {
        let audit =
            |subject: &Subject, account: &mut Budget| trust::audit(subject, options, account);
        self.examine(table, options.vote.as_ref(), poll, audit)
    }

    /// Deals the examples into groups, learns a program from each, and has those vote on the rows
    /// of `table` that have no example. See [`Vote::radius`] for what that certifies.
    ///
    /// Each group gets the whole of the limits, the table's inputs and the headers. It gets no
    /// proposal, subgoal, hint or kept row, since any of them may echo another group's outputs.
    pub fn vote(
        &self,
        table: &Batch<'_>,
        options: &VoteOptions,
        poll: Option<Poll<'_>>,
    ) -> Result<Vote, Error> {
        let mut account = trust::account(self.options.limits, poll);
        self.vote_on(table, &self.open_rows(table)?, options, &mut account)
    }

    fn vote_on(
        &self,
        table: &Batch<'_>,
        open: &OpenRows<'_>,
        options: &VoteOptions,
        account: &mut Budget<'_>,
    ) -> Result<Vote, Error> {
        self.require_width(table.width())?;
        // Built up from nothing, so that whatever a session comes to hold is left out by default.
        let mut blank = Self {
            options: self.options.clone(),
            headers: self.headers.clone(),
            output_header: self.output_header.clone(),
            ..Self::new(self.language.clone())
        };
        trust::metered(account, |poll| blank.add_rows_at(table, &mut Pace::new(Some(poll))))?;
        let mut examples: Vec<&Typed> = self.examples.values().collect();
        examples.order_by_key(|typed| (typed.record.position, typed.record.id));
        let ids: Vec<_> = examples.iter().map(|typed| typed.record.id).collect();
        let learn = |members: &[usize], poll: Poll<'_>| {
            let own = members.iter().map(|&member| (ids[member], examples[member].clone()));
            let learned = Self { examples: own.collect(), ..blank.clone() }.learn(Some(poll))?;
            let hypotheses = &learned.0.study.lesson.hypotheses;
            let program = learned.winner().ok().map(|at| &hypotheses[at]);
            let program = program.map(|it| (it.program.clone(), it.cost));
            Ok(Candidate { program, stop: learned.stop() })
        };
        trust::vote(&ids, open, options, learn, account)
    }

    fn open_rows<'a>(&self, table: &'a Batch<'a>) -> Result<OpenRows<'a>, Error> {
        Material::require_examples(self)?;
        OpenRows::of(table, |row| !self.examples.get(&row.id()).is_some_and(|it| it.record.is(row)))
    }

    /// Lends `work` the cells that a fill of `table` gives, or those of a `vote`.
    fn examine<T>(
        &self,
        table: &Batch<'_>,
        vote: Option<&VoteOptions>,
        poll: Option<Poll<'_>>,
        work: impl FnOnce(&Subject<'_>, &mut Budget<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.examples.len() > MAX_AUDITED_EXAMPLES {
            let message = Message::new("too-many-to-audit", "an audit takes at most {} examples");
            return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_AUDITED_EXAMPLES)));
        }
        let open = &self.open_rows(table)?;
        let account = &mut trust::account(self.options.limits, poll);
        let mut session = self.clone();
        let learned = trust::metered(account, |poll| session.fill(table, Some(poll)))?.learned;
        // A remembered search would cost no steps, and so change how far an audit gets.
        session.studies.clear();
        let elect = |session: &Self, options, poll: Poll<'_>| {
            let mut account = trust::account(self.options.limits, Some(poll));
            session.vote_on(table, open, options, &mut account)?.program().cloned()
        };
        let program = &match vote {
            Some(options) => trust::metered(account, |poll| elect(self, options, poll))?,
            None => learned.program()?.clone(),
        };
        // After a cancel these are too few, and the inquiry ends before it reads them.
        let filled = trust::metered(account, |poll| apply(program, table, poll))?;
        let refill = |edits: &[&Edit], reach, poll: Poll<'_>| -> Result<Program, Error> {
            let mut edited = session.clone();
            edits.iter().try_for_each(|edit| edited.make(edit))?;
            match (vote, reach) {
                (Some(options), _) => elect(&edited, options, poll),
                (None, Reach::Sample) => edited.learn(Some(poll))?.program().cloned(),
                (None, Reach::Table) => edited.fill(table, Some(poll))?.learned.program().cloned(),
            }
        };
        let Study { material, lesson } = &*learned.0.study;
        let (records, winner) = (&material.records.rows, learned.winner()?);
        material.with_task(&session, |task| {
            let (options, filled, refill) = (&self.options, &filled, &refill);
            let subject = Subject {
                task,
                records,
                options,
                lesson,
                winner,
                program,
                filled,
                open,
                refill,
                is_vote: vote.is_some(),
            };
            work(&subject, account)
        })
    }

    fn make(&mut self, edit: &Edit) -> Result<(), Error> {
        if edit.kind == EditKind::Deletion {
            self.retract(edit.row());
            return Ok(());
        }
        self.insert_example(edit.record.clone(), edit.output(), false)
    }
}

fn apply(program: &Program, table: &Batch<'_>, poll: Poll<'_>) -> Result<Cells, Error> {
    program.require_columns(table)?;
    let (mut pace, mut scratch, mut cells) = (Pace::new(Some(poll)), Bump::new(), Cells::default());
    let mut goes_on = pace.pass(1);
    let mut rows = table.rows().take_while(|&row| goes_on(row));
    rows.try_for_each(|row| program.run(row, &mut scratch, &mut cells)).map(|()| cells)
}

impl Learned {
    /// The hypothesis that its program belongs to.
    fn winner(&self) -> Result<usize, Error> {
        let (program, lesson) = (self.program()?, &self.0.study.lesson);
        let index = lesson.programs.iter().position(|(other, _)| other.term == program.term);
        Ok(index.map_or(0, |index| lesson.table.hypothesis_of(index)))
    }
}

#[cfg(test)]
mod tests;
