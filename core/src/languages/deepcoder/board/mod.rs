//! The statements of a program in the making, and those that could come next.
//!
//! Inputs and offers are records on a shelf, inputs first. The two records after them are scratch
//! space for the last two statements of a program, which are never kept.

mod finish;

use alloc::format;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::operator::{Join, Operator};
use super::shelf::{Shelf, Statement};
use super::sieve::Sieve;
use super::value::{self, Signature, Type};
use crate::budget::{Budget, Stop};
use crate::grammar::{Assigned, Statements, Task, Unbound};
use crate::term::{Full, Term, TermId, Terms};
use finish::{Ending, Sifted};

/// An input or an assigned statement.
#[derive(Clone, Copy)]
struct Variable {
    record: usize,
    kind: Type,
    /// Itself as a set, which is empty for an input.
    assigned: Assigned,
}

/// What assigning a statement changed.
struct Frame {
    offers: usize,
    ending: Ending,
    /// The statements so far whose lists are too short to become the output.
    stunted: Assigned,
}

pub(super) struct Board {
    /// Its rows are the examples, the most telling first, and then the other rows.
    shelf: Shelf,
    goal: Vec<Vec<i32>>,
    goal_type: Type,
    inputs: usize,
    variables: Vec<Variable>,
    frames: Vec<Frame>,
    offers: Vec<Statement>,
    reads: Vec<Assigned>,
    /// A digest of each record.
    prints: Vec<u64>,
    /// The operators on one list, those that give a list first.
    unary: Vec<Operator>,
    sieve: Sieve,
    sifted: Sifted,
}

impl Board {
    pub(super) fn new(
        task: Task<'_>,
        other_rows: &[usize],
        bound: i32,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Unbound> {
        let Signature { inputs, output, outputs } = Signature::of(task)?;
        let mut examples: Vec<_> = task.examples.iter().map(|it| it.row).zip(outputs).collect();
        let telling = |items: &[i32]| items.len() + items.iter().filter(|&&n| n != 0).count();
        examples.sort_by_key(|(_, items)| core::cmp::Reverse(telling(items)));
        let (mut rows, goal): (Vec<_>, Vec<_>) = examples.into_iter().unzip();
        rows.extend(other_rows);
        let cells = |&row: &usize| {
            let cells = task.rows.row(row).cells().zip(&inputs);
            cells.map(|(cell, &kind)| value::items(cell.text, kind)).collect()
        };
        let rows: Vec<Vec<_>> = rows.iter().map(cells).collect();
        let longest = rows.iter().map(|row| row.iter().flatten().map(Vec::len).max().unwrap_or(0));
        let is_unary = |it: &Operator| it.arguments().len() == 1 || *it == Operator::Zip(Join::Sub);
        let mut board = Self {
            shelf: Shelf::new(longest, bound),
            sieve: Sieve::new(if output == Type::List { goal[0].len() } else { 0 }),
            goal,
            goal_type: output,
            inputs: inputs.len(),
            variables: Vec::new(),
            frames: Vec::new(),
            offers: Vec::new(),
            reads: Vec::new(),
            prints: Vec::new(),
            sifted: Vec::new(),
            unary: Operator::all().filter(is_unary).collect(),
        };
        board.shelf.make_room(inputs.len() + 2, budget)?;
        for record in 0..inputs.len() {
            for (row, cells) in rows.iter().enumerate() {
                board.shelf.set(record, row, cells[record].as_deref());
            }
            let values = rows.iter().map(|cells| cells[record].as_deref());
            board.prints.push(values.fold(inputs[record] as u64, digest));
        }
        // No statement lengthens a list or passes the bound.
        let is_within_reach = board.goal.iter().enumerate().all(|(row, items)| {
            items.len() <= board.shelf.longest(row)
                && items.iter().all(|it| (-bound..=bound).contains(it))
        });
        for (record, kind) in inputs.into_iter().enumerate() {
            board.variables.push(Variable { record, kind, assigned: 0 });
            if is_within_reach {
                board.extend(budget)?;
            }
        }
        board.open_fixed_endings();
        Ok(board)
    }

    /// The first record that holds no input or offer.
    #[inline]
    fn spare(&self) -> usize {
        self.prints.len()
    }

    /// Offers a statement, unless it fails on an example or gives nothing new.
    #[inline]
    fn offer(&mut self, new: Statement, reads: Assigned, budget: &mut Budget) -> Result<(), Stop> {
        let (record, mut print) = (self.spare(), new.operator.result() as u64);
        budget.charge(2 + self.shelf.stride() / 8 + record / 64)?;
        budget.count_programs(1)?;
        for row in 0..self.shelf.rows() {
            match self.shelf.run(new, record, row) {
                None if row < self.goal.len() => return Ok(()),
                value => print = digest(print, value),
            }
        }
        if self.prints.contains(&print) {
            return Ok(());
        }
        self.shelf.make_room(record + 3, budget)?;
        budget.push(&mut self.offers, new)?;
        budget.push(&mut self.reads, reads)?;
        budget.push(&mut self.prints, print)
    }

    fn gives_goal(&self, record: usize, kind: Type) -> bool {
        let fits = |(row, goal): (usize, &Vec<i32>)| self.shelf.get(record, row) == Some(goal);
        kind == self.goal_type && self.goal.iter().enumerate().all(fits)
    }

    /// The program that ends in `statements`, which stand for the spare records.
    fn term(&self, statements: &[Statement], terms: &mut Terms) -> Result<TermId, Full> {
        let assigned = self.variables[self.inputs..].iter();
        let assigned = assigned.map(|it| (it.record, self.offers[it.record - self.inputs]));
        let mut made: Vec<(usize, TermId)> = Vec::new();
        for (record, statement) in assigned.chain((self.spare()..).zip(statements.iter().copied()))
        {
            let mut items = ArrayVec::<_, 4>::new();
            for word in statement.operator.words() {
                items.push(terms.symbol(word)?);
            }
            for &argument in &statement.arguments[..statement.operator.arguments().len()] {
                items.push(match made.iter().find(|made| made.0 == argument) {
                    Some(&(_, term)) => term,
                    None => input(argument, terms)?,
                });
            }
            made.push((record, terms.add(Term::List(&items))?));
        }
        Ok(made[made.len() - 1].1)
    }
}

fn input(column: usize, terms: &mut Terms) -> Result<TermId, Full> {
    terms.symbol(&format!("x{column}"))
}

/// The arithmetic is our own, so that digests are the same on every platform.
#[inline]
fn digest(print: u64, value: Option<&[i32]>) -> u64 {
    let mix =
        |print: u64, word: u64| (print.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let print = mix(print, value.map_or(2, |items| 4 + 2 * items.len() as u64));
    value.unwrap_or_default().iter().fold(print, |print, &item| mix(print, item as u64))
}

/// Visits each statement on two different variables.
#[inline(always)]
fn each_pairing(
    (one, other): (Variable, Variable),
    mut visit: impl FnMut(Statement) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut visit = |operator, first: Variable, last: Variable| {
        visit(Statement { operator, arguments: [first.record, last.record] })
    };
    let (number, list) = match (one.kind, other.kind) {
        (Type::List, Type::List) => {
            for join in Join::ALL {
                visit(Operator::Zip(join), one, other)?;
            }
            return visit(Operator::Zip(Join::Sub), other, one);
        }
        (Type::Number, Type::List) => (one, other),
        (Type::List, Type::Number) => (other, one),
        (Type::Number, Type::Number) => return Ok(()),
    };
    let operators = [Operator::Take, Operator::Drop, Operator::Access];
    operators.into_iter().try_for_each(|operator| visit(operator, number, list))
}

impl Statements for Board {
    fn offers(&self) -> &[Assigned] {
        &self.reads
    }

    fn assign(&mut self, offer: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        budget.charge(4 + self.shelf.stride() / 4)?;
        let (record, kind) = (self.inputs + offer, self.offers[offer].operator.result());
        let variable = Variable { record, kind, assigned: 1 << self.frames.len() };
        let is_short = |(row, goal): (usize, &Vec<i32>)| {
            self.shelf.get(record, row).is_none_or(|items| items.len() < goal.len())
        };
        let mut stunted = self.frames.last().map_or(0, |frame| frame.stunted);
        let mut ending = Ending::default();
        if (kind, self.goal_type) == (Type::List, Type::List)
            && self.goal.iter().enumerate().any(is_short)
        {
            stunted |= variable.assigned;
        } else {
            self.add_endings(variable, &mut ending);
        }
        ending.toggle(variable.assigned.into(), &mut self.sieve);
        self.frames.push(Frame { offers: self.offers.len(), ending, stunted });
        self.variables.push(variable);
        Ok(())
    }

    fn extend(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let newest = self.variables[self.variables.len() - 1];
        for at in (0..self.unary.len()).filter(|_| newest.kind == Type::List) {
            let statement = Statement { operator: self.unary[at], arguments: [newest.record; 2] };
            self.offer(statement, newest.assigned, budget)?;
        }
        for at in 0..self.variables.len() - 1 {
            let other = self.variables[at];
            let reads = newest.assigned | other.assigned;
            each_pairing((other, newest), |statement| self.offer(statement, reads, budget))?;
        }
        Ok(())
    }

    fn retract(&mut self) {
        let (Some(frame), Some(variable)) = (self.frames.pop(), self.variables.pop()) else {
            return;
        };
        frame.ending.toggle(variable.assigned.into(), &mut self.sieve);
        self.offers.truncate(frame.offers);
        self.reads.truncate(frame.offers);
        self.prints.truncate(self.inputs + frame.offers);
    }

    fn meet(&self, terms: &mut Terms, found: &mut Vec<TermId>) -> Result<(), Full> {
        for variable in &self.variables[..self.inputs] {
            if self.gives_goal(variable.record, variable.kind) {
                found.push(input(variable.record, terms)?);
            }
        }
        for (record, &offer) in (self.inputs..).zip(&self.offers) {
            if self.gives_goal(record, offer.operator.result()) {
                found.push(self.term(&[offer], terms)?);
            }
        }
        Ok(())
    }

    fn finish(
        &mut self,
        first_offer: usize,
        unread: Assigned,
        terms: &mut Terms,
        found: &mut Vec<TermId>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        self.each_ending(first_offer, unread, budget, &mut |board, statements, budget| {
            budget.charge(40 * (2 + board.frames.len()))?;
            budget.push(found, board.term(&statements, terms)?)
        })
    }
}
