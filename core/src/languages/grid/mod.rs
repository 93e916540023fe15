//! A language of grids, objects and sets of cells, for ARC's puzzles. It is modelled on Michael
//! Hodel's, and keeps his names where the meaning is the same.

mod code;
mod primitives;
mod program;
mod solver;
mod tidy;
mod value;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt::Write;

use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{AnyLanguage, Enumerable, Language, Runner, Task, Unbound};
use crate::term::{TermId, Terms};

const SYNTAX: &str = "\
Write the program as one s-expression that gives the output grid. The input grid is `x0`. \
Colours are the integers 0 to 9, computed or not. A vector is a row and a column, from (0, 0) at \
the top left. Cells have no colours, an Object has, and a Grid is an object that fills a \
rectangle at the origin. A Patch is any of those, may be empty, and serves as Cells. A Number is \
an integer or a vector, and Directions are a vector or a list of vectors. A Function is an \
expression in `it`, which stands for each item of the list in turn, such as `(outbox it)`, or \
just the name of a primitive, such as `size`; items to which it does not apply are left out. In \
a function within a function, `that` is the outer item. `(let ((name value) …) body)` names \
values. These are all the primitives.";

/// A language of coloured grids, such as `(fill x0 4 (holes (ofcolor x0 3)))`.
///
/// A cell is a grid as JSON without spaces, with the integers 0 to 9 for colours: `[[0,1],[1,0]]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grid;

impl From<Grid> for AnyLanguage {
    fn from(language: Grid) -> Self {
        Self(Arc::new(language))
    }
}

impl Language for Grid {
    fn name(&self) -> &'static str {
        "grid"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(code::Code::program(terms, program)?))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<Enumerable<'a>, Unbound> {
        solver::bind(task, budget)
    }

    fn tidy(&self, terms: &mut Terms, program: TermId) -> TermId {
        let mut tidier = tidy::Tidier { terms, known: Default::default() };
        tidier.tidy(program, value::Type::Grid).unwrap_or(program)
    }

    fn wariness(&self) -> f32 {
        3.0
    }

    fn finds_near_misses(&self) -> bool {
        true
    }

    fn brief(&self, _: Task<'_>) -> Option<String> {
        Some(alloc::format!("{SYNTAX}\n{}", reference()))
    }
}

/// Every primitive with its meaning, as Markdown.
fn reference() -> String {
    let mut text = String::new();
    for (topic, primitives) in primitives::TOPICS {
        _ = writeln!(text, "\n## {topic}\n");
        primitives.iter().for_each(|primitive| _ = writeln!(text, "- {primitive}"));
    }
    text
}

#[cfg(test)]
mod tests;
