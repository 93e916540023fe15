//! Likewise learns a program from a few examples.
//!
//! ```
//! # #[cfg(feature = "sheet")] {
//! use likewise::{Batch, Cells, Session, Sheet};
//!
//! let names = Cells::collect(["Ada Lovelace", "Alan Turing", "Grace Hopper"])?;
//! let table = Batch::new(names.len(), [names.column()])?;
//!
//! let mut session = Session::new(Sheet::default());
//! session.set_example(table.row(0), "Lovelace, Ada")?;
//! let filled = session.fill(&table, None)?;
//! assert_eq!(filled.checked.cells().get(2).text, "Hopper, Grace");
//! # }
//! # Ok::<(), likewise::Error>(())
//! ```
//!
//! Start at [`Session`]. One pipeline serves every language. Proposals feed a `guide`, a `search`
//! turns examples into candidate terms, `learn` weighs them in a version `space`, and a `session`
//! reads the result off that table. Each module below uses only those declared before it.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(all(
        feature = "arga",
        feature = "deepcoder",
        feature = "grid",
        feature = "host",
        feature = "regex",
        feature = "robustfill",
        feature = "smt"
    )),
    allow(dead_code, unused_imports, reason = "the stages serve languages that are left out")
)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod order;

mod gather;

mod map;

mod message;

mod error;

mod budget;

mod term;

mod grammar;

mod guide;

mod search;

mod space;

mod learn;

mod trust;

mod languages;

mod session;

pub use budget::{Limits, Poll, Progress, Stop};
pub use error::{Error, ErrorKind};
pub use grammar::{AnyLanguage, Batch, Cell, Cells, Column, Kind, MAX_CELL_BYTES, Row};
pub use guide::{GuideMode, GuideOptions, Signals};
#[cfg(any(
    feature = "arga",
    feature = "deepcoder",
    feature = "grid",
    feature = "host",
    feature = "robustfill",
    feature = "sheet",
    feature = "smt"
))]
pub use languages::*;
pub use learn::{Doubt, Objective, Options};
pub use message::{Argument, Message};
pub use search::{SearchOptions, StepForm, StepOptions, Strategy};
pub use session::{
    Checked, Filled, Learned, MAX_COLUMNS, MAX_EXAMPLES, Request, Review, Session, Step, Suspect,
    Validity, Walk,
};
pub use space::{Answer, Choice, Policy, Program, Question, VersionSpace};
pub use trust::{
    Audit, AuditOptions, AuditSearch, Ballot, Change, Changes, Edit, EditKind, Finding, Grouping,
    Margins, Rival, Verdict, Vote, VoteOptions,
};

/// Runs the examples in the manual. The tests of the whole workspace have all these features.
#[cfg(all(
    doctest,
    feature = "arga",
    feature = "sheet",
    feature = "smt",
    feature = "host",
    feature = "deepcoder",
    feature = "grid"
))]
#[doc = include_str!("../../docs/arga.md")]
#[doc = include_str!("../../docs/doubts.md")]
#[doc = include_str!("../../docs/grids.md")]
#[doc = include_str!("../../docs/host-language.md")]
#[doc = include_str!("../../docs/rust.md")]
#[doc = include_str!("../../docs/steps.md")]
#[doc = include_str!("../../docs/sygus.md")]
#[doc = include_str!("../../docs/trust.md")]
struct Manual;
