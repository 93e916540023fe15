//! `grid` as the searches see it: a grammar for one task, and its meaning on interned values.

mod comparison;
mod evaluator;
mod inverses;
mod memo;
mod rules;
mod sizes;
mod store;

use alloc::boxed::Box;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::code::Code;
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{
    Critic, Domain, Enumerable, Grammar, Inverses, MAX_ARITY, Mosaic, RuleId, Task, Unbound, Word,
};
use crate::languages::picture::{Habits, Picture, Scratch};
use crate::message::Message;
use crate::order::Ordered;

use evaluator::{Evaluator, MOST_OBJECTS, Scene};
use inverses::Inverse;
use rules::{Constants, Rules};
use sizes::Measure;
use store::Id;

/// How many of the largest objects are kept of a reading that finds too many.
const LARGEST: usize = 10;

struct Meaning {
    code: Code,
    inverse: Option<Inverse>,
}

#[derive(Default)]
struct Solver {
    meanings: Vec<Meaning>,
    scenes: Vec<Scene>,
    evaluator: Evaluator,
    habits: Habits,
}

/// About what the grammar holds, with the code of its rules.
const GRAMMAR_BYTES: usize = 320 << 10;

pub(super) fn bind<'a>(task: Task<'_>, budget: &mut Budget<'_>) -> Result<Enumerable<'a>, Unbound> {
    if task.rows.width() != 1 {
        let message = Message::new("grid-inputs", "`grid` learns from one column of grids, not {}");
        return Err(Error::new(ErrorKind::Invalid, message.with(task.rows.width())).into());
    }
    budget.charge_bytes(GRAMMAR_BYTES)?;
    let (solver, grammar, outputs) = Solver::new(task, budget)?;
    Ok(Enumerable { grammar, domain: Box::new(solver), outputs })
}

impl Solver {
    /// With the grammar for the task, and the examples' outputs.
    fn new(task: Task<'_>, budget: &mut Budget<'_>) -> Result<(Self, Grammar, Vec<Word>), Unbound> {
        let (mut solver, mut constants) = (Self::default(), Constants::default());
        let outputs = solver.read(task, &mut constants, budget)?;
        let mut rules = Rules::new(&constants)?;
        solver.add_readings(task, &constants, &mut rules, budget)?;
        if !constants.keeps_shape() {
            solver.add_shapes(task, &constants, &mut rules, budget)?;
        }
        let Rules { grammar, meanings, .. } = rules;
        Ok((Self { meanings, ..solver }, grammar, outputs))
    }

    /// Takes in the rows and the examples, and gives the outputs.
    fn read(
        &mut self,
        task: Task<'_>,
        constants: &mut Constants,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Unbound> {
        let (store, mut bump, mut outputs) = (&mut self.evaluator.store, Bump::new(), Vec::new());
        for row in task.rows.rows() {
            bump.reset();
            let input = Picture::read(row.cell(0).text, &Scratch::new(&bump)).ok();
            let input = input.map_or(Ok(Id::NONE), |it| store.id(it.into(), budget))?;
            budget.charge(row.cell(0).text.len())?;
            budget.push(&mut self.scenes, Scene { input, items: Vec::new(), it: Id::NONE })?;
        }
        for example in task.examples {
            bump.reset();
            let s = &Scratch::new(&bump);
            let input = Picture::read(task.rows.row(example.row).cell(0).text, s)?;
            let output = Picture::read_example(example.output.text, s)?;
            constants.note(input, output);
            self.habits.note(input, output, s);
            budget.charge(s.work())?;
            outputs.push(store.id(output.into(), budget)?.word());
        }
        Ok(outputs)
    }

    /// The value on each row of a form without holes, unless it does not apply to some example.
    fn values(
        &mut self,
        code: &Code,
        task: Task<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Id>>, Stop> {
        let run = |scene: &Scene| self.evaluator.interpret(code, scene.input, budget);
        let values = self.scenes.iter().map(run).collect::<Result<Vec<_>, _>>()?;
        Ok(task.examples.iter().all(|it| values[it.row] != Id::NONE).then_some(values))
    }

    /// Adds each way to read the inputs as objects, and makes those objects the rows' items.
    fn add_readings(
        &mut self,
        task: Task<'_>,
        constants: &Constants,
        rules: &mut Rules,
        budget: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        for (cost, form) in rules::readings(constants) {
            let sifted = alloc::format!("(largest {form} {LARGEST})");
            for (cost, form) in [(cost, form), (cost + 4, sifted)] {
                let Some(lists) = self.values(&rules.compile(&form)?, task, budget)? else { break };
                let store = &self.evaluator.store;
                let is_crowded = |list: Id| store.entries(list).len() > MOST_OBJECTS;
                if !task.examples.iter().any(|example| is_crowded(lists[example.row])) {
                    for (scene, list) in self.scenes.iter_mut().zip(lists) {
                        if is_crowded(list) {
                            scene.input = Id::NONE;
                        } else {
                            scene.items.extend(store.entries(list));
                        }
                    }
                    rules.add("Objects", cost, &form)?;
                    break;
                }
            }
        }
        for scene in &mut self.scenes {
            scene.items.order();
            scene.items.dedup();
            budget.charge_bytes(size_of::<Id>() * scene.items.capacity())?;
            scene.it = self.evaluator.store.table(&scene.items, budget)?;
        }
        Ok(())
    }

    /// Adds the likeliest ways to work out the shape of an output.
    fn add_shapes(
        &mut self,
        task: Task<'_>,
        constants: &Constants,
        rules: &mut Rules,
        budget: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        let mut measures = Vec::new();
        for (cost, form) in rules::measures(constants) {
            let Some(all) = self.values(&rules.compile(&form)?, task, budget)? else { continue };
            let values = task.examples.iter().filter_map(|it| all[it.row].as_integer()).collect();
            measures.push(Measure { cost, form, values });
        }
        budget.charge(100 * measures.len() * (4 + task.examples.len()))?;
        for (cost, form) in sizes::shapes(&measures, &constants.output_shapes) {
            rules.add("Shape", cost, &form)?;
        }
        Ok(())
    }
}

impl Domain for Solver {
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let code = &self.meanings[rule as usize].code;
        for (lane, value) in values.iter_mut().enumerate() {
            let holes: ArrayVec<_, MAX_ARITY> =
                arguments.iter().map(|it| Id::of(it[lane])).collect();
            let scene = &self.scenes[rows[lane]];
            *value = self.evaluator.run(code, code.root, &holes, scene, budget)?.word();
        }
        Ok(())
    }

    fn has_values(&self, row: usize) -> bool {
        self.scenes[row].input != Id::NONE
    }

    fn distance(&self, value: Word, output: Word) -> f32 {
        self.share_wrong(Id::of(value), Id::of(output))
    }

    fn inverses(&mut self) -> Option<&mut dyn Inverses> {
        Some(self)
    }

    fn mosaic(&mut self) -> Option<&mut dyn Mosaic> {
        Some(self)
    }

    fn critic(&mut self) -> Option<&mut dyn Critic> {
        Some(self)
    }
}

#[cfg(test)]
mod tests;
