//! Works back from the outputs: the loop of ExeDec, with exact inverses in place of its models.
//!
//! A *step* is a rule with some arguments from the bank. Its inverse turns a goal into subgoals for
//! the other arguments, and the bank answers those by index, so the two searches meet in the
//! middle. If no step is answered at once, the cheapest share what is left of the goal's effort,
//! and go deeper. Where an inverse rules out most steps, the few that remain go a long way.

mod inversion;
mod lookup;
mod spelling;

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::bank::{Bank, Entry};
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, MAX_ARITY, NODE_COST, RuleId, Sort, Tree, Want, Word};
use crate::guide::{ANYWHERE, Guide};
use crate::order::Ordered;

pub(super) use lookup::Lookup;

/// A subgoal that would get fewer work steps than this is only looked up.
const LEAST_EFFORT: u64 = 200;

/// The most steps that follow one another.
const MAX_STEPS: usize = 12;

#[derive(Clone)]
struct Step {
    rule: RuleId,
    /// Each argument, if it comes from the bank.
    known: ArrayVec<Option<Entry>, MAX_ARITY>,
    /// Of the rule and those arguments.
    cost: Cost,
}

/// What has been learned about one goal.
#[derive(Default)]
struct Frontier {
    /// Cheapest last.
    solutions: Vec<Tree>,
    least: Option<Cost>,
    /// Steps with the subgoals of their other arguments.
    open: Vec<(Step, Vec<Want>)>,
    /// For the way in hand: where its open steps start, how often it has given subgoals, and the
    /// first of the bank's terms with which it did.
    first_open: usize,
    inverted: u64,
    pivots: Vec<Entry>,
    /// Scratch space for the known arguments and their subgoals.
    columns: Vec<Word>,
    wanted: Vec<Want>,
}

pub(super) struct Stepwise<'a, 'm> {
    bank: &'a Bank<'a>,
    guide: &'a dyn Guide,
    machine: &'a mut Machine<'m>,
    lookup: &'a mut Lookup,
    /// The goals being worked on, outermost first.
    goals: Vec<(Sort, Vec<Want>)>,
}

/// The share of a goal's effort that one part of the work may spend, as a step count to stop at.
#[derive(Clone, Copy)]
struct Deadline(u64);

impl Deadline {
    fn after(effort: u64, budget: &Budget<'_>) -> Self {
        Self(budget.spent().steps.saturating_add(effort))
    }

    fn left(self, budget: &Budget<'_>) -> u64 {
        self.0.saturating_sub(budget.spent().steps)
    }
}

impl<'a, 'm> Stepwise<'a, 'm> {
    pub(super) fn new(
        bank: &'a Bank<'a>,
        guide: &'a dyn Guide,
        machine: &'a mut Machine<'m>,
        lookup: &'a mut Lookup,
    ) -> Self {
        Self { bank, guide, machine, lookup, goals: Vec::new() }
    }

    /// Programs that give `outputs` on the keys at the positions `focus`, cheapest last.
    pub(super) fn programs(
        &mut self,
        focus: &[usize],
        outputs: &[Word],
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Tree>, Stop> {
        self.lookup.turn_to(self.bank, focus, effort / 4);
        let goal: Vec<_> = focus.iter().map(|&key| Want::exactly(outputs[key])).collect();
        self.solve(self.bank.grammar.start, &goal, effort, true, budget)
    }

    fn solve(
        &mut self,
        sort: Sort,
        goal: &[Want],
        effort: u64,
        may_join: bool,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Tree>, Stop> {
        let deadline = Deadline::after(effort, budget);
        if let Some(entry) = self.lookup.find(self.bank, sort, goal, reach(effort), budget)? {
            return Ok([self.bank.tree(sort, entry)].into());
        }
        if effort < LEAST_EFFORT || self.goals.len() == MAX_STEPS {
            return Ok(Vec::new());
        }
        self.goals.push((sort, goal.to_vec()));
        let mut frontier = Frontier::default();
        self.take_one_step(sort, goal, &mut frontier, effort / 2, budget)?;
        if may_join {
            for tree in self.spell(sort, goal, deadline.left(budget) / 2, budget)? {
                self.accept(tree, goal, &mut frontier, budget)?;
            }
        }
        self.go_deeper(goal, &mut frontier, deadline, budget)?;
        self.goals.pop();
        Ok(frontier.solutions)
    }

    /// Whether a program of this cost is of no interest beside those already found.
    fn is_beaten(&self, cost: Cost, frontier: &Frontier) -> bool {
        let has_rivals = self.goals.len() == 1 && self.bank.rows().len() > self.bank.keys();
        frontier
            .least
            .is_some_and(|least| cost >= least + if has_rivals { 2 * NODE_COST } else { 0 })
    }

    /// Shares the remaining effort among the open steps, by their weight, until one succeeds.
    fn go_deeper(
        &mut self,
        goal: &[Want],
        frontier: &mut Frontier,
        deadline: Deadline,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let mut open = core::mem::take(&mut frontier.open);
        open.order_by_key(|(step, _)| step.cost);
        let cheapest = open.first().map_or(0, |(step, _)| step.cost);
        let weight =
            |step: &Step| 1 << 12 >> (3 * (step.cost - cheapest) / (2 * NODE_COST)).min(12);
        let mut weights: u64 = open.iter().map(|(step, _)| weight(step)).sum();
        'steps: for (step, subgoals) in &open {
            let effort = deadline.left(budget) / weights * weight(step)
                + deadline.left(budget) % weights * weight(step) / weights;
            weights -= weight(step);
            // What the bank could not answer is no smaller than three nodes.
            if effort < LEAST_EFFORT || self.is_beaten(step.cost + 3 * NODE_COST, frontier) {
                break;
            }
            let sorts = self.bank.grammar.rule(step.rule).arguments.iter().zip(&step.known);
            let sorts = sorts.filter(|(_, known)| known.is_none());
            let mut trees = Vec::new();
            for ((&sort, _), subgoal) in sorts.zip(subgoals.chunks(goal.len())) {
                match self.solve(sort, subgoal, effort, true, budget)?.pop() {
                    Some(tree) => trees.push(tree),
                    None => continue 'steps,
                }
            }
            self.accept(self.assemble(step, trees), goal, frontier, budget)?;
        }
        Ok(())
    }

    /// The tree of a step, given those of its unknown arguments.
    fn assemble(&self, step: &Step, unknown: Vec<Tree>) -> Tree {
        let (mut tree, mut unknown) = (alloc::vec![step.rule], unknown.into_iter());
        for (&sort, entry) in self.bank.grammar.rule(step.rule).arguments.iter().zip(&step.known) {
            let known = entry.map(|entry| self.bank.tree(sort, entry));
            tree.extend(known.or_else(|| unknown.next()).unwrap_or_default());
        }
        tree
    }

    /// Keeps a tree if it is cheap enough and really meets the goal, for an inverse may guess.
    fn accept(
        &mut self,
        tree: Tree,
        goal: &[Want],
        frontier: &mut Frontier,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let cost = self.cost(&tree);
        budget.charge(4 * tree.len())?;
        if self.is_beaten(cost, frontier) {
            return Ok(());
        }
        let rows: Vec<_> = self.lookup.focus().iter().map(|&key| self.bank.rows()[key]).collect();
        let mut values = alloc::vec![0; rows.len()];
        self.machine.run(&tree, &rows, &[], &mut values, budget)?;
        if goal.iter().zip(values).all(|(want, value)| want.admits(value)) {
            frontier.least = Some(frontier.least.map_or(cost, |least| least.min(cost)));
            let at = frontier.solutions.partition_point(|known| self.cost(known) > cost);
            frontier.solutions.insert(at, tree);
            frontier.solutions.drain(..frontier.solutions.len().saturating_sub(32));
        }
        Ok(())
    }

    fn cost(&self, tree: &[RuleId]) -> Cost {
        tree.iter().map(|&rule| self.guide.cost(ANYWHERE, rule)).sum()
    }
}

/// How many terms of the bank to read with this much effort.
fn reach(effort: u64) -> Entry {
    effort.try_into().unwrap_or(Entry::MAX)
}
