//! Divide and conquer: programs that each fit some examples, joined by a small decision tree.

use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::bank::Bank;
use super::coverage::{Coverage, Covering, Examples};
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Grammar, Role, RuleId, Sort, Tree, UNDEFINED, Word};
use crate::order::Ordered;

/// No decision tree is deeper, which leaves room in a term for its conditions and branches.
const MAX_LEVELS: usize = 48;

/// How many conditions of one bank are taken that split its keys alike.
const ALIKE: u8 = 2;

/// The most examples that one tree suggests as keys.
const STRAYS: usize = 6;

/// How large a decision tree is.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) cost: Cost,
    pub(super) branches: usize,
}

/// What came of joining the partial programs.
pub(super) enum Joined {
    Tree(Tree, Shape),
    /// No condition tells these two examples apart, and no program fits both.
    Confused([usize; 2]),
    /// The tree would cost more than a program that is known to fit.
    TooDear,
}

pub(super) struct Cases {
    rule: RuleId,
    test: Sort,
    truth: Word,
    /// Cheapest first, and no two split the examples alike.
    conditions: Vec<Covering>,
    tried: HashSet<Tree>,
    splits: HashSet<Examples>,
    /// An example from each of the last tree's smallest branches, if it had more than a few.
    pub(super) strays: Vec<usize>,
}

impl Cases {
    /// For a grammar whose programs can branch into programs.
    pub(super) fn new(grammar: &Grammar) -> Option<Self> {
        let start = grammar.start;
        grammar.sorts[start].rules.iter().find_map(|&rule| {
            let Role::Conditional { truth } = grammar.rule(rule).role else { return None };
            let &[test, yes, no] = &grammar.rule(rule).arguments[..] else { return None };
            let (conditions, tried, splits, strays) = Default::default();
            (yes == start && no == start).then_some(Self {
                rule,
                test,
                truth,
                conditions,
                tried,
                splits,
                strays,
            })
        })
    }

    /// The conditionals that a bank can do without, because they can be moved to the top.
    pub(super) fn lifted(&self, grammar: &Grammar) -> Vec<RuleId> {
        let lifts = |&id: &RuleId| {
            let rule = grammar.rule(id);
            rule.role == grammar.rule(self.rule).role
                && rule.arguments == [self.test, rule.sort, rule.sort]
        };
        (0..grammar.rules.len() as RuleId).filter(lifts).collect()
    }

    /// Takes up to `most` of the bank's cheapest conditions that are new.
    pub(super) fn collect(
        &mut self,
        bank: &Bank<'_>,
        mut most: usize,
        coverage: &mut Coverage,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (truth, every_key) = (self.truth, u64::MAX >> (64 - bank.keys()));
        let mut seen = HashMap::<u64, u8>::new();
        for entry in 0..bank.len(self.test) {
            budget.charge(1)?;
            let keys = bank.values(self.test, entry)[..bank.keys()].iter();
            let split = keys.fold(0, |bits, &word| bits << 1 | u64::from(word == truth));
            if split == 0 || split == every_key {
                continue;
            }
            let alike = seen.entry(split.min(split ^ every_key)).or_default();
            if *alike == ALIKE {
                continue;
            }
            *alike += 1;
            if self.consider(bank.tree(self.test, entry), coverage, machine, budget)? {
                most -= 1;
            }
            if most == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Keeps a condition if it splits the examples in a new way. Says whether it had to be run.
    fn consider(
        &mut self,
        tree: Tree,
        coverage: &mut Coverage,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        budget.charge(20)?;
        if self.tried.contains(&tree) {
            return Ok(false);
        }
        budget.charge_bytes(256 + size_of_val(&tree[..]) + coverage.rows.len() / 8)?;
        self.tried.try_reserve(1).and(self.splits.try_reserve(1)).map_err(|_| Stop::Bytes)?;
        self.tried.insert(tree.clone());
        let values = coverage.values(&tree, machine, budget)?;
        if machine.grammar.sorts[self.test].partial && values.contains(&UNDEFINED) {
            return Ok(true);
        }
        let examples = Examples::matching(values, values, |value, _| value == self.truth);
        if self.splits.insert(coverage.all.side(&examples, examples.contains(0))) {
            let cost = machine.grammar.cost(&tree);
            Covering { tree, cost, examples }.file(&mut self.conditions, budget)?;
        }
        Ok(true)
    }

    /// Joins partial programs that between them fit every example.
    pub(super) fn join(
        &mut self,
        coverage: &Coverage,
        grammar: &Grammar,
        budget: &mut Budget<'_>,
    ) -> Result<Joined, Stop> {
        let ceiling = coverage.least_cost().unwrap_or(Cost::MAX);
        let (mut tree, mut cost, mut branches) = (Tree::new(), 0, Vec::new());
        let mut pending = alloc::vec![(coverage.all.clone(), 0)];
        while let Some((examples, level)) = pending.pop().filter(|_| cost < ceiling) {
            budget.charge(coverage.partial.len())?;
            let part = if let Some(leaf) = leaf(&coverage.partial, &examples) {
                branches.extend(examples.iter().next().map(|first| (examples.len(), first)));
                leaf
            } else {
                let labels = labels(&coverage.partial, &examples, budget)?;
                let best = self.best_split(&examples, &labels, &coverage.partial, budget)?;
                let Some(condition) = best.filter(|_| level < MAX_LEVELS) else {
                    return Ok(Joined::Confused(confused(&examples, labels[0], labels[1])));
                };
                let sides = [false, true].map(|holds| examples.side(&condition.examples, holds));
                pending.extend(sides.map(|side| (side, level + 1)));
                tree.push(self.rule);
                cost += grammar.rule(self.rule).cost;
                condition
            };
            tree.extend(&part.tree);
            cost += part.cost;
        }
        branches.order();
        let strays = branches.iter().take(branches.len().saturating_sub(3).min(STRAYS));
        self.strays = strays.map(|branch| branch.1).collect();
        let shape = Shape { cost, branches: branches.len() };
        Ok(if cost < ceiling { Joined::Tree(tree, shape) } else { Joined::TooDear })
    }

    /// The condition that ends the matter most cheaply or, if none does, leaves least disorder.
    fn best_split(
        &self,
        examples: &Examples,
        labels: &[&Examples],
        programs: &[Covering],
        budget: &mut Budget<'_>,
    ) -> Result<Option<&Covering>, Stop> {
        let (total, words) = (examples.len(), examples.words().len());
        let (mut ending, mut tidiest) = (None::<(Cost, _)>, None::<(f32, _)>);
        for condition in &self.conditions {
            if ending.is_some_and(|(cost, _)| cost <= condition.cost) {
                break;
            }
            budget.charge(1 + words / 4)?;
            if [0, total].contains(&examples.shared(&condition.examples)) {
                continue;
            }
            budget.charge(10 + programs.len() / 4 + labels.len() * (4 + words))?;
            let sides = [true, false].map(|holds| examples.side(&condition.examples, holds));
            let leaves = sides.iter().map(|side| Some(leaf(programs, side)?.cost));
            if let Some(leaves) = leaves.sum::<Option<Cost>>() {
                if ending.is_none_or(|(cost, _)| condition.cost + leaves < cost) {
                    ending = Some((condition.cost + leaves, condition));
                }
            } else if ending.is_none() {
                let disorder = sides.map(|side| disorder(side, labels)).iter().sum::<f32>();
                if tidiest.is_none_or(|(least, _)| disorder < least) {
                    tidiest = Some((disorder, condition));
                }
            }
        }
        Ok(ending.map(|best| best.1).or(tidiest.map(|best| best.1)))
    }
}

/// The cheapest program that fits all these examples.
fn leaf<'a>(programs: &'a [Covering], examples: &Examples) -> Option<&'a Covering> {
    programs.iter().find(|program| examples.is_within(&program.examples))
}

/// What a few programs fit that between them fit all the examples: a greedy cover.
fn labels<'a>(
    programs: &'a [Covering],
    examples: &Examples,
    budget: &mut Budget<'_>,
) -> Result<Vec<&'a Examples>, Stop> {
    let (mut labels, mut rest) = (Vec::new(), examples.clone());
    while rest.len() > 0 {
        budget.charge(programs.len() * (1 + rest.words().len() / 4))?;
        let widest = programs.iter().rev().max_by_key(|program| rest.shared(&program.examples));
        let label = &widest.expect("every example is covered").examples;
        rest = rest.side(label, false);
        labels.push(label);
    }
    Ok(labels)
}

/// The entropy of some examples' labels, times their number. An example with several labels takes
/// the commonest here, or else the first.
fn disorder(mut rest: Examples, labels: &[&Examples]) -> f32 {
    let spread =
        |count: usize| if count < 2 { 0.0 } else { count as f32 * libm::logf(count as f32) };
    let commonest = labels.iter().rev().max_by_key(|label| rest.shared(label));
    let mut disorder = spread(rest.len());
    for label in commonest.into_iter().chain(labels) {
        disorder -= spread(rest.remove(label));
    }
    disorder
}

/// An example for each of two labels that the other lacks.
fn confused(examples: &Examples, a: &Examples, b: &Examples) -> [usize; 2] {
    [(a, b), (b, a)].map(|(with, without)| {
        examples.side(with, true).side(without, false).iter().next().unwrap_or(0)
    })
}
