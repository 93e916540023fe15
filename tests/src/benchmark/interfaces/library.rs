//! The features through the Rust API. The programs in other languages follow this one.

use likewise::{
    Answer, AuditOptions, Batch, Cells, Checked, Program, Session, Sheet, Spreadsheet, VoteOptions,
};

use super::Stopwatch;
use super::tickets::{PROPOSAL, Tickets};
use crate::Result;

pub(super) fn time(table: &Tickets, watch: &mut Stopwatch) -> Result<()> {
    let Tickets { tickets, owners, wanted, mistyped } = table;
    let column = |cells: &[String]| Cells::collect(cells.iter().map(String::as_str));
    let (tickets, owners) = (column(tickets)?, column(owners)?);
    let rows = Batch::new(wanted.len(), [tickets.column(), owners.column()])?;
    let with = |examples: &[String]| -> Result<_> {
        let mut session = Session::new(Sheet::default());
        for (row, example) in rows.rows().zip(examples) {
            session.set_example(row, example.as_str())?;
        }
        Ok(session)
    };
    let last = |cells: &Cells| Ok(cells.get(cells.len() - 1).text.to_owned());

    let filled = with(&wanted[..3])?.fill(&rows, None)?;
    if !filled.checked.cells().iter().map(|cell| cell.text).eq(wanted) {
        return Err("three examples do not give the wanted column".into());
    }
    let (program, mut checked) = (filled.learned.program()?, Checked::default());
    let saved = program.save();

    watch.time("Fill", || last(with(&wanted[..3])?.fill(&rows, None)?.checked.cells()))?;
    watch.time("Doubts", || {
        Ok(with(&wanted[..1])?.fill(&rows, None)?.checked.unsure().count().to_string())
    })?;
    watch.time("Check", || {
        filled.learned.check(&rows, &mut checked)?;
        last(checked.cells())
    })?;
    watch.time("Question and answer", || {
        let mut session = with(&wanted[..1])?;
        let first = session.fill(&rows, None)?;
        let question = first.learned.question().ok_or("there is no question")?;
        session.answer(question, Answer::Value(wanted[question.row() as usize].as_str().into()))?;
        last(session.fill(&rows, None)?.checked.cells())
    })?;
    watch.time("Slip", || {
        let filled = with(mistyped)?.fill(&rows, None)?;
        Ok(filled.learned.suspects().first().ok_or("no slip was found")?.row().to_string())
    })?;
    watch.time("Proposal", || {
        let mut session = with(&wanted[..1])?;
        session.add_proposal(PROPOSAL)?;
        last(session.fill(&rows, None)?.checked.cells())
    })?;
    watch.time("Formula", || Ok(program.formula(&Spreadsheet::excel(), &rows)?))?;
    watch.time("Load and describe", || {
        Ok(Program::load(&saved)?.description().ok_or("there is no description")?.to_string())
    })?;
    watch.time("Save", || Ok(program.save().matches('\n').count().to_string()))?;
    watch.time("Load and apply", || {
        let mut cells = Cells::default();
        Program::load(&saved)?.apply(&rows, &mut cells)?;
        last(&cells)
    })?;
    watch.time("Vote", || {
        Ok(with(&wanted[..6])?.vote(&rows, &VoteOptions::default(), None)?.votes().to_string())
    })?;
    watch.time("Audit", || {
        let mut session = with(&wanted[..3])?;
        session.add_rows(&rows)?;
        Ok(session.audit(&rows, &AuditOptions::default(), None)?.tried().to_string())
    })
}
