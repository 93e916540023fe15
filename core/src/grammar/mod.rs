//! What a language is, and the cells and tasks that it works on.

mod batch;
mod cell;
mod column;
mod distance;
mod domain;
mod editing;
mod equality;
mod interner;
mod language;
mod nearness;
mod parse;
mod pieces;
mod rules;
mod stepping;
mod task;
#[cfg(test)]
mod toy;

pub use batch::{Batch, Row};
pub use cell::{Cell, Kind, MAX_CELL_BYTES};
pub use column::{Cells, Column};
pub(crate) use distance::{edit_distance, edit_distance_up_to};
pub(crate) use domain::*;
pub(crate) use editing::*;
pub(crate) use equality::*;
pub(crate) use interner::*;
pub use language::AnyLanguage;
pub(crate) use language::{AssumptionHasher, Language, Proposed, Runner, ValueSyntax};
pub(crate) use nearness::*;
pub(crate) use pieces::*;
pub(crate) use rules::*;
pub(crate) use stepping::*;
pub(crate) use task::{Example, Task};
#[cfg(test)]
pub(crate) use toy::Toy;
