//! Tasks, engines and measures, shared by the corpus test, the benchmark and the trainer.

pub mod benchmark;
mod engine;
pub mod heap;
pub mod measure;
pub mod people;
pub mod strain;
pub mod suite;
mod task;

pub use engine::{Engine, Example, Likewise, Outcome};
pub use task::Task;

/// A failure is only ever shown, so any error will do.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
