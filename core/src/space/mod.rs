//! The version space: what each hypothesis gives on each row, and the question that splits them.
//!
//! This is SYNTRA's table (Program Synthesis via Test-Time Transduction), with a weight on each
//! hypothesis. The paper's own algorithm is [`Policy::Maximin`], which ignores the weights.

mod answer;
mod hosted;
mod policy;
mod program;
mod prompt;
mod question;
mod record;
mod reply;
mod saved;
mod table;
mod weights;

pub use answer::Answer;
pub(crate) use answer::{Evidence, weigh};
pub use hosted::VersionSpace;
pub use policy::Policy;
pub(crate) use program::Layout;
pub use program::Program;
pub(crate) use prompt::*;
pub use question::{Choice, Question};
pub(crate) use record::{Record, Records};
pub(crate) use saved::load;
pub(crate) use table::Table;
pub(crate) use weights::heaviest;

#[cfg(test)]
mod tests;
