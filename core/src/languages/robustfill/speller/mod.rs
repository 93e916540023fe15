//! The parts that can come next in the outputs.

mod clue;
mod matches;
mod prior;
mod reach;
mod stems;

use alloc::vec::Vec;

use super::operator::Part;
use super::program::{self, MAX_INPUT};
use super::token::Token;
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Edge, Interner, Parts, Spelling, Task, Unbound, Word, either};
use crate::message::Message;
use crate::term::{Full, TermId, Terms};
use matches::{Match, Matcher};
use reach::Reach;
use stems::{Stems, work};

/// How many of the parts that spell the same text are run on the rows without an example.
const RIVALS: usize = 24;

pub(super) struct Speller {
    /// The task's rows that it looks at: the examples, then others to which programs apply.
    rows: Vec<usize>,
    inputs: Vec<Vec<u8>>,
    outputs: Vec<Vec<u8>>,
    reach: Reach,
    wider: &'static [Reach],
    stems: Stems,
    /// The parts that have been offered, and for each its text on each of the rows.
    parts: Vec<Part>,
    values: Vec<Word>,
    texts: Interner,
    room: Vec<u8>,
}

impl Speller {
    pub(super) fn new(
        task: Task<'_>,
        other_rows: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Unbound> {
        let input = |&row: &usize| program::input(task.rows.row(row));
        let mut rows: Vec<_> = task.examples.iter().map(|example| example.row).collect();
        if let Some(&row) = rows.iter().find(|row| input(row).is_none()) {
            let english = "`robustfill` needs ASCII text of at most {} characters in the first \
                           column, which row {} does not have";
            let message = Message::new("robustfill-input", english).with(MAX_INPUT);
            return Err(
                Error::new(ErrorKind::Invalid, message.with(task.rows.row(row).id())).into()
            );
        }
        rows.extend(other_rows.iter().filter(|row| input(row).is_some()));
        let inputs: Vec<Vec<u8>> = rows.iter().filter_map(input).map(Vec::from).collect();
        let outputs: Vec<Vec<u8>> = task.examples.iter().map(|it| it.output.text.into()).collect();
        let (reach, wider) = reach::rounds(!other_rows.is_empty());
        let is_within_reach = inputs.iter().zip(&outputs).all(|(input, output)| {
            output.iter().all(|byte| Token::Character.holds(*byte) || input.contains(byte))
        });
        let wider = if is_within_reach { wider } else { &[] };
        Ok(Self {
            stems: Stems::new(&inputs, &outputs, reach, budget)?,
            room: alloc::vec![0; Part::room(inputs.iter().map(Vec::len).max().unwrap_or(0))],
            rows,
            inputs,
            outputs,
            reach,
            wider,
            parts: Vec::new(),
            values: Vec::new(),
            texts: Interner::default(),
        })
    }

    /// Offers the cheapest of some parts that spell the same text: one for each behaviour on the
    /// other rows, with the weight of all that share it.
    fn offer(
        &mut self,
        same: &[Match],
        edges: &mut Vec<Edge>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (first, rows) = (edges.len(), self.rows.len());
        for &Match { part, cost, .. } in
            same.iter().take(if rows > self.outputs.len() { RIVALS } else { 1 })
        {
            budget.charge(rows * work(self.room.len()))?;
            let start = self.values.len();
            for input in &self.inputs {
                let word = self.texts.intern(part.of(input, &mut self.room), budget)?;
                budget.push(&mut self.values, word)?;
            }
            let (earlier, values) = self.values.split_at(start);
            let is_alike =
                |edge: &&mut Edge| earlier[edge.part as usize * rows..][..rows] == *values;
            if let Some(edge) = edges[first..].iter_mut().find(is_alike) {
                edge.cost = either(edge.cost, cost);
                self.values.truncate(start);
            } else {
                edges.push(Edge { part: self.parts.len() as u32, cost });
                budget.push(&mut self.parts, part)?;
            }
        }
        Ok(())
    }
}

impl Parts for Speller {
    fn starting_at(
        &mut self,
        offsets: &[usize],
        edges: &mut Vec<Edge>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let rests: Vec<_> = self.outputs.iter().zip(offsets).map(|(it, &at)| &it[at..]).collect();
        let matcher = Matcher::new(&self.inputs, &rests, self.reach, &mut self.room);
        let mut matches = budget.transient(|budget| matcher.run(&self.stems, budget))?;
        budget.charge(4 * matches.len())?;
        matches.sort_by(|a, b| {
            (b.length, b.lengths).cmp(&(a.length, a.lengths)).then(a.cost.total_cmp(&b.cost))
        });
        let mut groups = matches.chunk_by(|a, b| a.lengths == b.lengths);
        groups.try_for_each(|same| self.offer(same, edges, budget))
    }

    fn value(&self, part: u32, row: usize) -> Option<&str> {
        let at = self.rows.iter().position(|&known| known == row)?;
        str::from_utf8(self.texts.get(self.values[part as usize * self.rows.len() + at])).ok()
    }
}

impl Spelling for Speller {
    fn widen(&mut self, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        let Some((&reach, wider)) = self.wider.split_first() else { return Ok(false) };
        (self.reach, self.wider) = (reach, wider);
        self.stems = Stems::new(&self.inputs, &self.outputs, self.reach, budget)?;
        Ok(true)
    }

    fn term(&self, part: u32, terms: &mut Terms) -> Result<TermId, Full> {
        self.parts[part as usize].term(terms)
    }
}
