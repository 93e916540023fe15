//! A language of rules over the objects of a grid, after ARGA and in the syntax of HySynth.

mod brushes;
mod catalog;
mod changes;
mod domain;
mod editor;
mod grammar;
mod ledger;
mod measure;
mod partners;
mod program;
mod proposals;
mod reading;
mod repertoire;
mod scene;
mod sitting;
mod survey;
mod syntax;
mod tidy;
mod values;
mod vocabulary;
mod words;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::budget::{Budget, Stop};
use crate::error::Error;
use crate::grammar::{
    AnyLanguage, Cells, Enumerable, Language, Proposed, Runner, Task, Unbound, nats,
};
use crate::guide::read_brackets;
use crate::languages::picture::{Picture, Scratch};
use crate::term::{TermId, Terms};

/// A language of rules that change the objects of a grid, such as
/// `(do (read parts foreground) (rule (vars (this)) (filter) (apply (move_node down))))`.
///
/// A cell is a grid as JSON without spaces, with the integers 0 to 9 for colours: `[[0,1],[1,0]]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arga;

impl From<Arga> for AnyLanguage {
    fn from(language: Arga) -> Self {
        Self(Arc::new(language))
    }
}

impl Language for Arga {
    fn name(&self) -> &'static str {
        "arga"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(syntax::Expr::read(terms, program)?))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<Enumerable<'a>, Unbound> {
        domain::bind(task, budget)
    }

    fn tidy(&self, terms: &mut Terms, program: TermId) -> TermId {
        tidy::tidy(terms, program).unwrap_or(program)
    }

    fn wariness(&self) -> f32 {
        2.0
    }

    fn read_proposals(
        &self,
        code: &str,
        task: Task<'_>,
        terms: &mut Terms,
        budget: &mut Budget<'_>,
    ) -> Option<Vec<Result<Proposed, Error>>> {
        let mut programs = Vec::new();
        for proposed in read_brackets(code, &[], terms).ok()? {
            // Whoever reads proposals meets a spent budget again, and reports it.
            let Ok(read) = proposals::with_readings(proposed.program, task, terms, budget) else {
                break;
            };
            programs.extend(read.into_iter().map(|program| Ok(Proposed { program, ..proposed })));
        }
        Some(programs)
    }

    fn oddity(&self, task: Task<'_>, outputs: &Cells) -> f32 {
        nats(proposals::oddity(task, outputs))
    }

    fn brief(&self, _: Task<'_>) -> Option<String> {
        Some(include_str!("brief.txt").into())
    }
}

/// Charges for the work that was done in an arena.
fn pay(s: &Scratch<'_>, budget: &mut Budget<'_>) -> Result<(), Stop> {
    budget.charge(4 + s.work() / 2)
}

/// How many cells of `wanted` a grid lacks, or has in another colour.
fn differences(grid: Picture<'_>, wanted: Picture<'_>) -> i32 {
    let planes = wanted.planes().iter().flat_map(|&(color, cells)| {
        let had = grid.plane(color);
        cells.rows().map(move |row| (cells.row(row) & !had.row(row)).count_ones() as i32)
    });
    planes.sum()
}

#[cfg(test)]
mod tests;
