//! Strings, integers, booleans and bit-vectors with the meaning of SMT-LIB 2.6, and SyGuS problems.
//!
//! A program is the body of a problem's function. On its own, as when it is saved, it is a list of
//! `define-fun`s of which the last is the function and the others are its macros.

mod bits;
mod code;
mod compile;
mod constants;
mod domain;
mod inverses;
mod operator;
mod problem;
mod runner;
mod strings;
mod syntax;
mod value;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use code::{Code, Macros, Node};
use compile::{Compiler, malformed, parameters, read_type};
pub use problem::Sygus;
use value::Type;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::grammar::{AnyLanguage, Enumerable, Grammar, Language, Runner, Sort, Task, Unbound};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

#[derive(Debug)]
struct Signature {
    name: String,
    parameters: Vec<(String, Type)>,
    result: Type,
    /// All three, as the problem wrote them.
    text: String,
}

/// A problem's grammar.
#[derive(Debug, Default)]
struct Syntax {
    grammar: Grammar,
    /// The meaning of each rule.
    codes: Vec<Code>,
    /// The nonterminals that derive every constant of their type.
    open_constants: Vec<(Sort, Type)>,
}

/// Without a problem, it only runs programs that stand on their own.
#[derive(Debug, Default)]
pub(super) struct Smt {
    problem: Option<(Signature, Syntax)>,
    macros: Macros,
    /// The macros as the problem wrote them, each followed by a space.
    definitions: String,
}

impl From<Smt> for AnyLanguage {
    fn from(smt: Smt) -> Self {
        Self(Arc::new(smt))
    }
}

impl Smt {
    fn problem(&self) -> Result<&(Signature, Syntax), Error> {
        let english = "`smt` takes its signature and grammar from a SyGuS problem; read one first";
        let refusal = || Error::new(ErrorKind::Invalid, Message::new("smt-no-problem", english));
        self.problem.as_ref().ok_or_else(refusal)
    }

    fn definition(&self, body: &impl fmt::Display) -> String {
        let signature = self.problem.as_ref().map_or("", |problem| &problem.0.text);
        format!("(define-fun {signature} {body})")
    }
}

/// The definitions of a program that stands on its own.
fn definitions(terms: &Terms, program: TermId) -> Option<Vec<TermId>> {
    let is_definition = |term| matches!(terms.as_call(term), Some(("define-fun", _)));
    match terms.get(program) {
        _ if is_definition(program) => Some([program].into()),
        Term::List(all @ &[first, ..]) if is_definition(first) => Some(all.into()),
        _ => None,
    }
}

impl Language for Smt {
    fn name(&self) -> &'static str {
        "smt"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        let mut compiler = Compiler::new(terms, self.macros.clone());
        let Some(mut definitions) = definitions(terms, program).filter(|_| self.problem.is_none())
        else {
            let (signature, syntax) = self.problem()?;
            compiler.declare(&signature.parameters, Node::Input);
            let code = compiler.compile(program, signature.result)?;
            syntax.require_derivable(terms, program)?;
            return Ok(Box::new(code));
        };
        let parts = |definition| match terms.as_call(definition) {
            Some(("define-fun", &[name, list, sort, body])) => Ok([name, list, sort, body]),
            _ => Err(malformed(terms, definition)),
        };
        let [_, list, sort, body] = parts(definitions.pop().unwrap_or(program))?;
        definitions.into_iter().try_for_each(|definition| compiler.define(parts(definition)?))?;
        compiler.declare(&parameters(terms, list)?, Node::Input);
        Ok(Box::new(compiler.compile(body, read_type(terms, sort)?)?))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        budget: &mut Budget,
    ) -> Result<Enumerable<'a>, Unbound> {
        let (signature, syntax) = self.problem()?;
        domain::bind(signature, syntax, task, budget)
    }

    fn finds_near_misses(&self) -> bool {
        true
    }

    fn standalone(&self, terms: &Terms, program: TermId) -> String {
        match self.problem {
            Some(_) => {
                format!("({}{})", self.definitions, self.definition(&terms.display(program)))
            }
            None => terms.display(program).to_string(),
        }
    }

    fn input_name(&self, column: usize) -> String {
        let parameter = self.problem.as_ref().and_then(|problem| problem.0.parameters.get(column));
        parameter.map_or_else(|| format!("x{column}"), |parameter| parameter.0.clone())
    }

    fn reads_blank_rows(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests;
