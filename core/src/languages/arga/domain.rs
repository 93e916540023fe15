//! The language bound to a task. A whole program stands for the grid that it gives, and any part of
//! one for its own tree, since what a rule does depends on all the steps before it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::catalog::{Catalog, Palette};
use super::grammar::Meanings;
use super::syntax::Expr;
use super::vocabulary::{Op, Sort};
use super::{pay, program};
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::grammar::{
    Cost, Critic, Domain, Editor, Enumerable, Interner, RuleId, Task, Tree, UNDEFINED, Unbound,
    Word,
};
use crate::languages::picture::{Habits, Picture, Scratch};
use crate::message::Message;

/// The most rules in a tree that a search makes.
const MAX_NODES: usize = 512;

pub(super) struct Bound {
    pub(super) meanings: Meanings,
    pub(super) grids: Grids,
    trees: Interner,
    /// The grid of each row.
    pub(super) inputs: Vec<Word>,
    /// How many grids the task itself holds.
    given: usize,
    pub(super) palette: Palette,
    habits: Habits,
    pub(super) catalog: Option<Catalog>,
    bump: Bump,
}

#[derive(Default)]
pub(super) struct Grids {
    interner: Interner,
    bytes: Vec<u8>,
}

impl Grids {
    fn word(&mut self, grid: Option<Picture<'_>>, budget: &mut Budget<'_>) -> Result<Word, Stop> {
        let Some(grid) = grid else { return Ok(UNDEFINED) };
        self.bytes.clear();
        grid.pack(&mut self.bytes);
        budget.charge(8 + self.bytes.len() / 8)?;
        self.interner.intern(&self.bytes, budget)
    }

    pub(super) fn get<'a>(&self, word: Word, s: &Scratch<'a>) -> Option<Picture<'a>> {
        (word != UNDEFINED).then(|| Picture::unpack(&mut self.interner.get(word), s))
    }
}

pub(super) fn bind<'a>(task: Task<'_>, budget: &mut Budget<'_>) -> Result<Enumerable<'a>, Unbound> {
    if task.rows.width() != 1 {
        let message = Message::new("arga-inputs", "`arga` learns from one column of grids, not {}");
        return Err(Error::new(ErrorKind::Invalid, message.with(task.rows.width())).into());
    }
    let (mut grids, mut bump, mut palette) = (Grids::default(), Bump::new(), Palette::default());
    let (mut inputs, mut outputs, mut habits) = (Vec::new(), Vec::new(), Habits::default());
    for row in task.rows.rows() {
        bump.reset();
        let s = &Scratch::new(&bump);
        let word = grids.word(Picture::read(row.cell(0).text, s).ok(), budget)?;
        budget.push(&mut inputs, word).and(pay(s, budget))?;
    }
    for example in task.examples {
        bump.reset();
        let s = &Scratch::new(&bump);
        let input = Picture::read(task.rows.row(example.row).cell(0).text, s)?;
        let output = Picture::read_example(example.output.text, s)?;
        for &(color, cells) in input.planes().iter().chain(output.planes()) {
            palette.seen |= 1 << color;
            palette.painted |= u16::from(!cells.is_within(input.plane(color))) << color;
        }
        habits.note(input, output, s);
        let word = grids.word(Some(output), budget)?;
        budget.push(&mut outputs, word).and(pay(s, budget))?;
    }
    let ((meanings, grammar), given) = (Meanings::with_grammar(), grids.interner.len());
    let trees = Interner::default();
    let bound =
        Bound { meanings, grids, trees, inputs, given, palette, habits, catalog: None, bump };
    Ok(Enumerable { grammar, domain: Box::new(bound), outputs })
}

impl Bound {
    /// The bytes of a rule's tree, unless that is too large.
    fn join(&self, rule: RuleId, arguments: impl Iterator<Item = Word>) -> Option<Vec<u8>> {
        let mut bytes = Vec::from((rule as u16).to_le_bytes());
        for word in arguments {
            bytes.extend(self.trees.get(Some(word).filter(|&it| it != UNDEFINED)?));
        }
        (bytes.len() <= 2 * MAX_NODES).then_some(bytes)
    }

    /// The program of a tree, if it could be read again and declares what it uses.
    fn checked(&self, bytes: &[u8]) -> Option<Expr> {
        let rules = bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it).into());
        let (program, mut steps) = (self.meanings.expr(&rules.collect::<Tree>()), Vec::new());
        if program.is_too_deep() {
            return None;
        }
        program.flatten(&[Op::Do], &mut steps);
        let is_faulty = |step: &&Expr| step.op == Op::Rule { has_other: false } && step.has_other();
        (!steps.iter().any(is_faulty)).then_some(program)
    }

    fn run(&mut self, program: &Expr, row: usize, budget: &mut Budget<'_>) -> Result<Word, Stop> {
        self.bump.reset();
        let s = &Scratch::new(&self.bump);
        let output =
            self.grids.get(self.inputs[row], s).and_then(|it| program::run(program, it, s));
        pay(s, budget)?;
        self.grids.word(output, budget)
    }
}

impl Domain for Bound {
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (mut word, mut program) = (UNDEFINED, None);
        let is_program = self.meanings.sort(rule) == Sort::Program;
        for (lane, value) in values.iter_mut().enumerate() {
            if lane == 0 || arguments.iter().any(|it| it[lane] != it[lane - 1]) {
                let bytes = self.join(rule, arguments.iter().map(|it| it[lane]));
                budget.charge(6 + bytes.as_ref().map_or(0, Vec::len))?;
                (word, program) = match bytes {
                    Some(bytes) if is_program => (UNDEFINED, self.checked(&bytes)),
                    Some(bytes) => (self.trees.intern(&bytes, budget)?, None),
                    None => (UNDEFINED, None),
                };
            }
            *value = program.as_ref().map_or(Ok(word), |it| self.run(it, rows[lane], budget))?;
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.grids.interner.truncate(self.given);
        self.trees.truncate(0);
    }

    /// The root of the share of wrong cells, since most cells are right from the start.
    fn distance(&self, value: Word, output: Word) -> f32 {
        let bump = Bump::new();
        let s = &Scratch::new(&bump);
        let share = |(value, output): (Picture<'_>, Picture<'_>)| {
            super::differences(value, output) as f32 / output.region().len() as f32
        };
        let grids = self.grids.get(value, s).zip(self.grids.get(output, s));
        grids.map_or(1.0, |grids| libm::sqrtf(share(grids)).clamp(f32::EPSILON, 1.0))
    }

    fn critic(&mut self) -> Option<&mut dyn Critic> {
        Some(self)
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }
}

impl Critic for Bound {
    fn oddity(&mut self, row: usize, value: Word, budget: &mut Budget<'_>) -> Result<Cost, Stop> {
        self.bump.reset();
        let s = &Scratch::new(&self.bump);
        let Some(input) = self.grids.get(self.inputs[row], s) else { return Ok(0) };
        let oddity = self.habits.oddity(input, self.grids.get(value, s), s);
        pay(s, budget).map(|()| oddity)
    }
}
