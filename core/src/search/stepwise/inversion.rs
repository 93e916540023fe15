//! One step back from a goal: each way to invert each rule, with its subgoals put to the bank.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::{Deadline, Frontier, Step, Stepwise, reach};
use crate::budget::{Budget, Stop};
use crate::grammar::{MAX_ARITY, NODE_COST, Role, RuleId, Sort, Want};
use crate::guide::ANYWHERE;
use crate::order::Ordered;

/// How many unanswered steps of one way to invert a rule are kept to go deeper.
const OPEN_PER_WAY: usize = 24;

/// How many known arguments of a rule that commutes are tried as each other's partners.
const PARTNERS: usize = 256;

/// One way to invert a rule for one goal.
struct Inversion<'a> {
    goal: &'a [Want],
    way: u8,
    share: u64,
    deadline: Deadline,
}

impl Stepwise<'_, '_> {
    /// Inverts every rule in every way, with known arguments from the cheapest up.
    pub(super) fn take_one_step(
        &mut self,
        sort: Sort,
        goal: &[Want],
        frontier: &mut Frontier,
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (grammar, deadline) = (self.bank.grammar, Deadline::after(effort, budget));
        let Some(inverses) = self.machine.domain.inverses() else { return Ok(()) };
        let is_inner = |&&rule: &&RuleId| {
            grammar.rule(rule).body.is_none() && !grammar.rule(rule).arguments.is_empty()
        };
        let rules = grammar.sorts[sort].rules.iter().filter(is_inner);
        let mut ways: Vec<_> = rules
            .flat_map(|&rule| inverses.ways(rule).iter().map(move |&way| (rule, way)))
            .collect();
        budget.charge(8 + ways.len())?;
        // Those that need least of the bank come first, and leave their share to the others.
        ways.order_by_key(|(_, way)| way.count_ones());
        for (done, &(rule, way)) in ways.iter().enumerate() {
            let share = deadline.left(budget) / (ways.len() - done) as u64;
            let cost = self.guide.cost(ANYWHERE, rule);
            let mut step = Step { rule, known: ArrayVec::new(), cost };
            frontier.first_open = frontier.open.len();
            frontier.inverted = 0;
            frontier.pivots.clear();
            let tuples = 1 + share / u64::from(1 + way.count_ones().pow(4));
            let inversion =
                Inversion { goal, way, share, deadline: Deadline::after(share, budget) };
            self.choose(&mut step, tuples, &inversion, frontier, budget)?;
        }
        Ok(())
    }

    /// Chooses the remaining known arguments of a step. The product of their ranks in the bank
    /// stays below `tuples`, so that one may be dear if the others are cheap.
    fn choose(
        &mut self,
        step: &mut Step,
        tuples: u64,
        inversion: &Inversion<'_>,
        frontier: &mut Frontier,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (at, cost) = (step.known.len(), step.cost);
        let Some(&sort) = self.bank.grammar.rule(step.rule).arguments.get(at) else {
            return self.invert(step, inversion, frontier, budget);
        };
        step.known.push(None);
        if inversion.way >> at & 1 == 0 {
            self.choose(step, tuples, inversion, frontier, budget)?;
        } else {
            for entry in 0..self.bank.len(sort).min(reach(tuples)) {
                (step.known[at], step.cost) = (Some(entry), cost + self.bank.cost(sort, entry));
                if self.is_beaten(step.cost + NODE_COST, frontier) {
                    break;
                }
                self.choose(step, tuples / (u64::from(entry) + 1), inversion, frontier, budget)?;
                if inversion.deadline.left(budget) == 0 {
                    break;
                }
            }
        }
        step.known.pop();
        step.cost = cost;
        Ok(())
    }

    fn invert(
        &mut self,
        step: &Step,
        inversion: &Inversion<'_>,
        frontier: &mut Frontier,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (goal, sorts) = (inversion.goal, &self.bank.grammar.rule(step.rule).arguments);
        budget.charge(3)?;
        let (focus, mut known) = (self.lookup.focus(), [&[][..]; MAX_ARITY]);
        for ((column, &sort), entry) in known.iter_mut().zip(sorts).zip(&step.known) {
            *column =
                entry.map_or(&[][..], |entry| &self.bank.values(sort, entry)[..self.bank.keys()]);
        }
        if focus.len() < self.bank.keys() {
            frontier.columns.resize(sorts.len() * focus.len(), 0);
            for (column, copy) in
                known.iter_mut().zip(frontier.columns.chunks_exact_mut(focus.len()))
            {
                if !column.is_empty() {
                    copy.iter_mut().zip(focus).for_each(|(word, &key)| *word = column[key]);
                    *column = copy;
                }
            }
        }
        frontier.wanted.clear();
        if let Some(inverses) = self.machine.domain.inverses() {
            inverses.invert(
                step.rule,
                &known[..sorts.len()],
                goal,
                &mut frontier.wanted,
                budget,
            )?;
        }
        budget.charge(frontier.wanted.len() / 2)?;
        if frontier.wanted.is_empty() {
            return Ok(());
        }
        let unknowns = sorts.len() - inversion.way.count_ones() as usize;
        let wanted = core::mem::take(&mut frontier.wanted);
        for subgoals in wanted.chunks_exact(unknowns * goal.len()) {
            self.look_up(step, subgoals, inversion, frontier, budget)?;
        }
        frontier.wanted = wanted;
        Ok(())
    }

    /// Puts a step's subgoals to the bank, and keeps the step open if that fails.
    fn look_up(
        &mut self,
        step: &Step,
        subgoals: &[Want],
        inversion: &Inversion<'_>,
        frontier: &mut Frontier,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (rule, goal) = (self.bank.grammar.rule(step.rule), inversion.goal);
        let (mut whole, mut rest) = (step.known.clone(), subgoals.chunks(goal.len()));
        for (&sort, entry) in rule.arguments.iter().zip(&mut whole).filter(|it| it.1.is_none()) {
            let subgoal = rest.next().unwrap_or_default();
            if self.goals.iter().any(|goal| goal.0 == sort && goal.1 == subgoal) {
                return Ok(());
            }
            let is_loose = subgoal.iter().any(|want| want.word().is_none());
            *entry = if is_loose && rule.role == Role::Commutative {
                // The partner would do as the known argument too, so it is among those that did.
                let pivots = &frontier.pivots;
                budget.charge(pivots.len() / 4)?;
                pivots
                    .iter()
                    .copied()
                    .find(|&it| self.lookup.meets(self.bank.values(sort, it), subgoal))
            } else {
                let reach = reach(inversion.share / (1 + frontier.inverted));
                self.lookup.find(self.bank, sort, subgoal, reach, budget)?
            };
            if entry.is_none() {
                break;
            }
        }
        frontier.inverted += 1;
        if frontier.pivots.len() < PARTNERS {
            frontier.pivots.extend(step.known.iter().flatten().next());
        }
        if whole.iter().all(Option::is_some) {
            let tree = self.assemble(&Step { known: whole, ..*step }, Vec::new());
            return self.accept(tree, goal, frontier, budget);
        }
        let open = &frontier.open[frontier.first_open..];
        if open.len() < OPEN_PER_WAY && open.iter().all(|open| open.1 != subgoals) {
            budget.charge(6)?;
            frontier.open.push((step.clone(), subgoals.to_vec()));
        }
        Ok(())
    }
}
