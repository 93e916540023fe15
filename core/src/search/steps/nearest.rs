//! The single steps that come nearest to a task's outputs: the seat of the papers' synthesiser.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::solve::STEP_COST;
use super::{Scene, Taken, Trail};
use crate::budget::{Budget, Stop};
use crate::grammar::{
    Edge, Enumerable, Example, MAX_ARITY, RuleId, Spelling, Stepping, Task, Tree, UNDEFINED,
    Unbound, Word,
};
use crate::order::Ordered;
use crate::search::Candidate;
use crate::search::machine::Machine;
use crate::term::Terms;

/// Something with its distance from a goal, which is 0 if it is there.
pub(super) type Near<T> = (f32, T);

impl Trail {
    /// Up to a beam of next steps toward `subgoal` or else the outputs, nearest first.
    pub(crate) fn nearest(
        &self,
        scene: Scene<'_>,
        subgoal: Option<&[Example<'_>]>,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Near<Taken>>, Unbound> {
        let width = scene.options.steps.width();
        let mut programs = budget.transient(|budget| {
            self.ahead(scene, subgoal, |Scene { language, task, .. }| {
                Ok::<_, Unbound>(match language.stepping() {
                    Some(Stepping::Parts { language, .. }) => {
                        parts(&mut *language.bind(task, &[], budget)?, task, terms, budget)?
                    }
                    _ => rules(language.enumerable(task, budget)?, task, width, terms, budget)?,
                })
            })
        })?;
        programs.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cost.total_cmp(&b.1.cost)));
        let mut steps = Vec::new();
        for (distance, program) in programs.into_iter().take(width) {
            // A term of another sort may be no program on its own.
            match self.run(scene, program, terms, budget) {
                Ok(step) => steps.push((distance, step)),
                Err(Unbound::Refused(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(steps)
    }
}

/// The parts that the outputs begin with, by how much they leave to spell.
fn parts(
    spelling: &mut dyn Spelling,
    task: Task<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
) -> Result<Vec<Near<Candidate>>, Stop> {
    let (start, mut edges) = (alloc::vec![0; task.examples.len()], Vec::new());
    spelling.starting_at(&start, &mut edges, budget)?;
    while edges.is_empty() && spelling.widen(budget)? {
        spelling.starting_at(&start, &mut edges, budget)?;
    }
    let left = |part| {
        let spelled = |row| spelling.value(part, row).map_or(0, str::len);
        task.examples.iter().map(|it| it.output.text.len() - spelled(it.row)).sum::<usize>()
    };
    let near = |edge: &Edge| {
        let program = spelling.term(edge.part, terms)?;
        Ok((left(edge.part) as f32, Candidate { program, cost: edge.cost }))
    };
    edges.iter().map(near).collect()
}

/// The nearest of the rules applied to inputs and constants, each with values of its own.
fn rules(
    Enumerable { grammar, mut domain, outputs }: Enumerable<'_>,
    task: Task<'_>,
    width: usize,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
) -> Result<Vec<Near<Candidate>>, Stop> {
    let rows: Vec<_> = task.examples.iter().map(|example| example.row).collect();
    let (mut machine, mut values) = (Machine::new(&grammar, &mut *domain), outputs.clone());
    let mut leaves: Vec<Vec<(RuleId, Vec<Word>)>> = alloc::vec![Vec::new(); grammar.sorts.len()];
    let mut best: Vec<Near<(Tree, Vec<Word>)>> = Vec::new();
    let all = (0..).zip(&grammar.rules);
    let (nullary, others): (Vec<_>, Vec<_>) = all.partition(|(_, rule)| rule.arguments.is_empty());
    for (id, rule) in nullary.into_iter().chain(others) {
        let counts = rule.arguments.iter().map(|&sort| leaves[sort].len());
        for mut choice in 0..counts.fold(1, usize::saturating_mul) {
            let pick = |&sort: &usize| {
                let at = choice % leaves[sort].len();
                choice /= leaves[sort].len();
                &leaves[sort][at]
            };
            let chosen: ArrayVec<_, MAX_ARITY> = rule.arguments.iter().map(pick).collect();
            let columns: ArrayVec<_, MAX_ARITY> = chosen.iter().map(|leaf| &leaf.1[..]).collect();
            machine.apply(id, &rows, &columns, &mut values, budget)?;
            budget.charge(4 + rows.len() + leaves[rule.sort].len() + best.len())?;
            budget.count_programs(1)?;
            let tree: Tree = [id].into_iter().chain(chosen.iter().map(|leaf| leaf.0)).collect();
            drop((columns, chosen));
            let gap = |(&value, &output): (&Word, &Word)| match rule.sort == grammar.start {
                true if value == output => 0.0,
                true => machine.domain.distance(value, output),
                false => 1.0,
            };
            let fails = grammar.sorts[rule.sort].partial && values.contains(&UNDEFINED);
            if fails || leaves[rule.sort].iter().any(|leaf| leaf.1 == values) {
                continue;
            }
            let distance: f32 = values.iter().zip(&outputs).map(gap).sum();
            let is_known = best.iter().any(|known| known.0 == distance && known.1.1 == values);
            if !is_known && (distance == 0.0 || tree.len() > 1) {
                let at = best.partition_point(|known| known.0 <= distance);
                best.insert(at, (distance, (tree, values.clone())));
                best.truncate(width);
            }
            if rule.arguments.is_empty() {
                budget.charge_bytes(size_of_val(&values[..]))?;
                leaves[rule.sort].push((id, values.clone()));
            }
        }
    }
    let near = |(distance, (tree, _)): Near<(Tree, _)>| {
        Ok((distance, Candidate { program: grammar.term(&tree, terms)?, cost: STEP_COST }))
    };
    best.into_iter().map(near).collect()
}
