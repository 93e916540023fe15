//! A language that the host declares: its types, constants, and operators as callbacks.

mod declare;
mod domain;
mod value;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Write;

use arrayvec::ArrayVec;
use bumpalo::Bump;

pub use declare::{HostGrammar, HostOperator, HostType};
pub use value::{HostOutput, HostValue, Representation};

use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{Enumerable, Kind, Language, MAX_ARITY, Row, Runner, Task, Tree, Unbound};
use crate::term::{TermId, Terms};

type Evaluate = dyn Fn(&[HostValue<'_>], &mut HostOutput<'_>) + Send + Sync;
type Invert = dyn Fn(HostValue<'_>, &[HostValue<'_>], &mut HostOutput<'_>) + Send + Sync;

/// What a rule does.
#[derive(Clone)]
enum Meaning {
    Input(usize),
    /// Gives its second argument where the first is 1, and its third elsewhere. The other may fail.
    Conditional,
    /// Is called only where every argument applies.
    Callback(Arc<Evaluate>),
}

#[derive(Clone)]
struct Operator {
    meaning: Meaning,
    /// For each inverse, the arguments that it is given, as bits.
    ways: Vec<u8>,
    inverses: Vec<Arc<Invert>>,
}

struct Host(Arc<HostGrammar>);

impl Language for Host {
    fn name(&self) -> &'static str {
        "host"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        let tree = self.0.grammar.parse(terms, program, &|_, _| false)?;
        Ok(Box::new(Compiled { host: self.0.clone(), tree }))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        budget: &mut Budget,
    ) -> Result<Enumerable<'a>, Unbound> {
        domain::bind(&self.0, task, budget)
    }

    fn finds_near_misses(&self) -> bool {
        true
    }
}

struct Compiled {
    host: Arc<HostGrammar>,
    tree: Tree,
}

impl Compiled {
    fn inputs(&self) -> impl Iterator<Item = usize> {
        self.tree.iter().filter_map(|&rule| match self.host.operators[rule as usize].meaning {
            Meaning::Input(column) => Some(column),
            _ => None,
        })
    }
}

impl Runner for Compiled {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        let stack = scratch.try_alloc_slice_fill_copy(self.tree.len(), None::<HostValue>).ok()?;
        let (mut top, start) = (stack.len(), text.len());
        for &id in self.tree.iter().rev() {
            let rule = self.host.grammar.rule(id);
            let (of, arguments) =
                (self.host.types[rule.sort], &stack[top..][..rule.arguments.len()]);
            let value = match &self.host.operators[id as usize].meaning {
                Meaning::Input(column) => of.read(row.cell(*column)),
                Meaning::Conditional => {
                    arguments[0].and_then(|test| arguments[if test.integer() == 1 { 1 } else { 2 }])
                }
                Meaning::Callback(evaluate) => {
                    let known: Option<ArrayVec<_, MAX_ARITY>> = arguments.iter().copied().collect();
                    let made =
                        known.and_then(|known| of.make(text, |output| evaluate(&known, output)));
                    let kept = made.and_then(|value| value.copy_in(scratch));
                    text.truncate(start);
                    kept
                }
            };
            top = top + rule.arguments.len() - 1;
            stack[top] = value;
        }
        write!(text, "{}", stack[top]?).ok().map(|()| (Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        self.inputs().max().map_or(0, |last| last + 1)
    }

    fn reads(&self, column: usize) -> bool {
        self.inputs().any(|input| input == column)
    }
}

#[cfg(test)]
mod tests;
