//! Spells a goal as a concatenation, with parts from the bank and parts that are subgoals.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::{Deadline, Stepwise, reach};
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Edge, NODE_COST, Parts, Role, RuleId, Sort, Tree, Want, Word, nats};
use crate::guide::ANYWHERE;
use crate::search::concat::{Goal, best_paths};

/// How many of the bank's terms may serve as parts.
const MOST_PARTS: usize = 512;

/// How many paths to find where rows without an example can tell them apart.
const RIVAL_PATHS: usize = 8;

/// With less effort than this, spelling would be given up half way.
const LEAST_EFFORT: u64 = 2000;

/// The longest piece that is proposed as a subgoal, in characters.
const LONGEST_PIECE: usize = 256;

struct Part {
    tree: Tree,
    cost: Cost,
    /// On each of the bank's rows.
    values: Vec<Word>,
}

struct Speller<'s, 'a, 'm> {
    stepwise: &'s mut Stepwise<'a, 'm>,
    sort: Sort,
    /// What joining a part costs.
    joint: Cost,
    /// Each output, with the position of its row among the bank's.
    outputs: &'s [(usize, &'s str)],
    /// The first `banked` come from the bank.
    parts: Vec<Part>,
    banked: usize,
    /// The values of the leaves that differ between rows: the inputs, in effect.
    sources: Vec<&'a [Word]>,
    /// Each piece that has been a subgoal, and its part.
    pieces: HashMap<Vec<Want>, Option<u32>>,
    /// The offsets at which such a part ends.
    seams: HashSet<Vec<usize>>,
    deadline: Deadline,
    /// The bytes charged for things that outlive the search for paths.
    lasting_bytes: usize,
}

impl Stepwise<'_, '_> {
    /// The cheapest concatenations that meet an exact goal, if the sort has such a rule.
    pub(super) fn spell(
        &mut self,
        sort: Sort,
        goal: &[Want],
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Tree>, Stop> {
        let (bank, grammar) = (self.bank, self.bank.grammar);
        let joins = |&&rule: &&RuleId| {
            grammar.rule(rule).role == Role::Concatenation
                && grammar.rule(rule).arguments == [sort; 2]
        };
        let rule = grammar.sorts[sort].rules.iter().find(joins).filter(|_| effort >= LEAST_EFFORT);
        let Some(&rule) = rule else { return Ok(Vec::new()) };
        let text = |want: &Want| Some(String::from(self.machine.domain.text(want.word()?)?));
        let Some(texts) = goal.iter().map(text).collect::<Option<Vec<_>>>() else {
            return Ok(Vec::new());
        };
        let focus = self.lookup.focus().iter().copied();
        let outputs: Vec<_> = focus.zip(texts.iter().map(String::as_str)).collect();
        let other_rows: Vec<_> = (bank.keys()..bank.rows().len()).collect();
        let paths = if other_rows.is_empty() || self.goals.len() > 1 { 1 } else { RIVAL_PATHS };
        let goal = Goal {
            examples: &outputs,
            other_rows: &other_rows,
            paths,
            width: 3,
            most: f32::INFINITY,
        };

        let mut speller = Speller {
            joint: self.guide.cost(ANYWHERE, rule),
            stepwise: self,
            sort,
            outputs: &outputs,
            parts: Vec::new(),
            banked: 0,
            sources: Vec::new(),
            pieces: HashMap::new(),
            seams: HashSet::new(),
            deadline: Deadline::after(effort, budget),
            lasting_bytes: 0,
        };
        speller.read_bank(effort / 8, budget)?;
        let paths = budget.transient(|budget| best_paths(&mut speller, &goal, budget))?;
        budget.charge_bytes(speller.lasting_bytes)?;
        let paths = paths.iter().filter(|path| !path.parts.is_empty());
        Ok(paths.map(|path| speller.joined(rule, &path.parts)).collect())
    }
}

impl Speller<'_, '_, '_> {
    /// Takes the terms whose value is somewhere in each output.
    fn read_bank(&mut self, effort: u64, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (bank, domain) = (self.stepwise.bank, &*self.stepwise.machine.domain);
        let mut seen = HashSet::new();
        for (entry, values) in (0..reach(effort)).zip(bank.behaviours(self.sort)) {
            budget.charge(2 + self.outputs[0].1.len() / 32)?;
            let cost = bank.cost(self.sort, entry);
            let varies = || bank.keys() == 1 || values.iter().any(|&word| word != values[0]);
            if cost <= NODE_COST && self.sources.len() < 8 && varies() {
                self.sources.push(values);
            }
            let occurs = |&(row, output): &(usize, &str)| {
                domain
                    .text(values[row])
                    .is_some_and(|it| it.len() <= output.len() && output.contains(it))
            };
            if self.outputs.iter().all(occurs) {
                budget.charge(4 * values.len())?;
                let rows =
                    self.outputs.iter().map(|output| output.0).chain(bank.keys()..values.len());
                if seen.insert(rows.map(|row| values[row]).collect::<Vec<_>>()) {
                    let tree = bank.tree(self.sort, entry);
                    self.parts.push(Part { tree, cost, values: values.to_vec() });
                }
            }
            if self.parts.len() == MOST_PARTS {
                break;
            }
        }
        self.banked = self.parts.len();
        Ok(())
    }

    /// A balanced tree, so that a long path does not make a deep term.
    fn joined(&self, rule: RuleId, parts: &[u32]) -> Tree {
        if let [part] = parts {
            return self.parts[*part as usize].tree.clone();
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        [[rule].into(), self.joined(rule, left), self.joined(rule, right)].concat()
    }

    fn edge(&self, part: u32) -> Edge {
        Edge { part, cost: nats(self.parts[part as usize].cost + self.joint) }
    }

    /// Likely lengths of the next piece on each row: as much as can be copied from one input, the
    /// same number of characters on every row, and one token.
    fn likely_pieces(&self, rests: &[&str]) -> Vec<Vec<usize>> {
        let (domain, mut likely) = (&*self.stepwise.machine.domain, Vec::new());
        for source in &self.sources {
            let copied = |(&(row, _), rest): (&(usize, &str), &&str)| {
                let source = domain.text(source[row]).unwrap_or("");
                let ends: Vec<_> = ends(rest).take(LONGEST_PIECE).collect();
                ends.partition_point(|&end| source.contains(&rest[..end]))
            };
            let longest: Vec<_> = self.outputs.iter().zip(rests).map(copied).collect();
            let shortest = longest.iter().copied().min().unwrap_or(0);
            if shortest > 0 {
                let tokens = rests.iter().zip(&longest).map(|(rest, &most)| token(rest).min(most));
                let (tokens, even) = (tokens.collect(), alloc::vec![shortest; rests.len()]);
                likely.extend([longest, even, tokens]);
            }
        }
        likely
    }

    /// The part for a piece of so many characters on each row, if a program for it can be found.
    fn piece(
        &mut self,
        rests: &[&str],
        lengths: &[usize],
        budget: &mut Budget<'_>,
    ) -> Result<Option<u32>, Stop> {
        let stepwise = &mut *self.stepwise;
        let want = |(rest, &length): (&&str, &usize)| {
            let piece = &rest[..ends(rest).nth(length - 1).unwrap_or(0)];
            stepwise.machine.domain.word(piece, budget).map(Want::exactly)
        };
        let goal = rests.iter().zip(lengths).map(want).collect::<Result<Vec<_>, _>>()?;
        if let Some(&part) = self.pieces.get(&goal) {
            return Ok(part);
        }
        let is_whole = stepwise.goals.last().is_some_and(|whole| whole.1 == goal);
        let effort = if is_whole { 0 } else { self.deadline.left(budget) / 8 };
        let mut part = None;
        if let Some(tree) = stepwise.solve(self.sort, &goal, effort, false, budget)?.pop() {
            let mut values = alloc::vec![0; stepwise.bank.rows().len()];
            stepwise.machine.run(&tree, stepwise.bank.rows(), &[], &mut values, budget)?;
            part = Some(self.parts.len() as u32);
            self.parts.push(Part { cost: stepwise.cost(&tree), tree, values });
        }
        self.pieces.insert(goal, part);
        Ok(part)
    }
}

impl Parts for Speller<'_, '_, '_> {
    fn starting_at(
        &mut self,
        offsets: &[usize],
        edges: &mut Vec<Edge>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let outputs = self.outputs;
        let rests: Vec<_> = outputs.iter().zip(offsets).map(|(it, &at)| &it.1[at..]).collect();
        budget.charge(20 + self.banked)?;
        let continues = |&part: &u32| {
            let on_row = |(&(row, _), rest): (&(usize, &str), &&str)| {
                self.value(part, row).is_some_and(|text| rest.starts_with(text))
            };
            outputs.iter().zip(&rests).all(on_row)
        };
        edges.extend((0..self.banked as u32).filter(continues).map(|part| self.edge(part)));

        let is_seam = outputs.iter().zip(offsets).all(|(it, &at)| starts_token(it.1, at));
        if self.deadline.left(budget) == 0 || !is_seam && !self.seams.contains(offsets) {
            return Ok(());
        }
        let bytes = budget.spent().bytes;
        budget.charge(20 * self.sources.len() * rests.len())?;
        for lengths in self.likely_pieces(&rests) {
            if let Some(part) = self.piece(&rests, &lengths, budget)? {
                let end = |(it, at): (&(usize, _), &usize)| {
                    at + self.value(part, it.0).map_or(0, str::len)
                };
                self.seams.insert(outputs.iter().zip(offsets).map(end).collect());
                edges.push(self.edge(part));
            }
        }
        self.lasting_bytes += budget.spent().bytes - bytes;
        Ok(())
    }

    fn value(&self, part: u32, row: usize) -> Option<&str> {
        self.stepwise.machine.domain.text(self.parts[part as usize].values[row])
    }
}

/// The offset after each character.
fn ends(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().map(|(at, character)| at + character.len_utf8())
}

/// How many characters the first run of letters and digits has, or 1 if there is no such run.
fn token(text: &str) -> usize {
    text.chars().take_while(|character| character.is_alphanumeric()).count().max(1)
}

fn starts_token(text: &str, at: usize) -> bool {
    !(text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric))
}
