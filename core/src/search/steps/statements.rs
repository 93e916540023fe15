//! Programs in order of their number of statements, however often each result is used.
//!
//! A bank of trees would pay for a shared result each time. Here a partial program is a set of
//! statements, and each set is visited once: after choosing an offer, only later offers are open.
//! The language meets the last two statements from the outputs, so they are never assigned.

use alloc::vec::Vec;

use crate::budget::{Budget, Stop};
use crate::grammar::{Assigned, MAX_STATEMENTS, Statements};
use crate::term::{TermId, Terms};

/// The most programs worth finding.
const ENOUGH: usize = 200;

/// Rivals of the first program get as many work steps as it took, and this many more.
const RIVAL_STEPS: u64 = 400_000;

pub(super) struct Deepening<'a> {
    pub(super) board: &'a mut dyn Statements,
    pub(super) terms: &'a mut Terms,
    pub(super) found: &'a mut Vec<TermId>,
}

impl Deepening<'_> {
    /// Finds a shortest program of at most `most` statements, and then `rivals` if asked for.
    pub(super) fn run(
        &mut self,
        most: usize,
        rivals: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let start = budget.spent().steps;
        self.board.meet(self.terms, self.found)?;
        // How many statements come before the last two.
        let mut depths = (0..most.saturating_sub(1).min(MAX_STATEMENTS)).peekable();
        while let Some(&depth) = depths.peek().filter(|_| self.found.is_empty()) {
            self.descend(Place::start(depth, 1), budget)?;
            depths.next_if(|_| self.found.is_empty());
        }
        if !rivals || self.found.is_empty() {
            return Ok(());
        }
        let allowance = 2 * (budget.spent().steps - start) + RIVAL_STEPS;
        let whole = budget.steps_left();
        let mut more = |budget: &mut Budget<'_>| {
            let mut depths = depths.by_ref().take(2);
            depths.try_for_each(|depth| self.descend(Place::start(depth, ENOUGH), budget))
        };
        match budget.within(allowance, &mut more) {
            Err(Stop::Steps) if allowance < whole => Ok(()),
            outcome => outcome,
        }
    }

    fn descend(&mut self, at: Place, budget: &mut Budget<'_>) -> Result<(), Stop> {
        if at.left == 0 {
            return self.board.finish(at.first_offer, at.unread, self.terms, self.found, budget);
        }
        if at.assigned > 0 {
            self.board.extend(budget)?;
        }
        budget.charge(1 + self.board.offers().len() / 8)?;
        // The latest offers build on the latest statements, as most programs do.
        for offer in (at.first_offer..self.board.offers().len()).rev() {
            let unread = at.unread & !self.board.offers()[offer] | 1 << at.assigned;
            if self.found.len() >= at.wanted {
                break;
            }
            // Each statement to come reads at most two results, and adds one.
            if unread.count_ones() as usize <= at.left + 2 {
                self.board.assign(offer, budget)?;
                let (assigned, left) = (at.assigned + 1, at.left - 1);
                self.descend(
                    Place { first_offer: offer + 1, unread, assigned, left, ..at },
                    budget,
                )?;
                self.board.retract();
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Place {
    first_offer: usize,
    /// The statements that nothing reads yet. A shortest program leaves none.
    unread: Assigned,
    assigned: usize,
    /// How many more to assign before the last two.
    left: usize,
    /// How many programs to stop at.
    wanted: usize,
}

impl Place {
    fn start(left: usize, wanted: usize) -> Self {
        Self { first_offer: 0, unread: 0, assigned: 0, left, wanted }
    }
}
