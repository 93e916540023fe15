//! A SyGuS problem whose constraints are examples.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use bumpalo::Bump;
use hashbrown::{HashMap, HashSet};

use super::code::{Macros, Node};
use super::compile::{Compiler, fault, malformed, parameters, read_type};
use super::value::{Type, Value};
use super::{Signature, Smt, syntax};
use crate::budget::Limits;
use crate::error::{Error, ErrorKind};
use crate::grammar::{AnyLanguage, Batch, Cell, Cells, Kind, MAX_CELL_BYTES};
use crate::message::Message;
use crate::term::{TermId, Terms};

/// A problem in SyGuS-IF 1 or 2: one function to find, and constraints that are all examples.
///
/// ```
/// let problem = likewise::Sygus::read(
///     "(synth-fun f ((x Int)) Int ((Start Int (x 1 (+ Start Start)))))
///      (constraint (= (f 2) 5))
///      (constraint (= (f 10) 21))",
/// )?;
/// let learned = problem.session()?.learn(None)?;
/// assert_eq!(problem.answer(&learned), "(\n(define-fun f ((x Int)) Int (+ x (+ x 1)))\n)");
/// # Ok::<(), likewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sygus {
    language: Arc<Smt>,
    inputs: Vec<Cells>,
    outputs: Cells,
}

impl Sygus {
    /// The longest text that [`Sygus::read`] takes, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The limits that suit a problem: 256 MiB, and the work of about a minute.
    pub const LIMITS: Limits =
        Limits { steps: 6_000_000_000, bytes: 256 << 20, programs: u64::MAX };

    /// Reads the text of a file. Any other kind of specification is
    /// [`Unsupported`](ErrorKind::Unsupported). Examples that no function could fit are a
    /// [`Contradiction`](ErrorKind::Contradiction), to which a solver answers `infeasible`.
    pub fn read(text: &str) -> Result<Self, Error> {
        if text.len() > Self::MAX_BYTES {
            let message = Message::new("sygus-too-large", "a problem has at most {} bytes");
            return Err(Error::new(ErrorKind::TooLarge, message.with(Self::MAX_BYTES)));
        }
        let mut terms = Terms::default();
        let commands = terms.read_all(text.trim_start_matches('\u{feff}'))?;
        let (signature, groups) = function(&mut terms, &commands)?;
        let terms = &terms;
        let (mut compiler, mut definitions) = (Compiler::new(terms, Macros::new()), String::new());
        let mut constraints = Vec::new();
        for &command in &commands {
            match terms.as_call(command).ok_or_else(|| malformed(terms, command))? {
                ("constraint", &[constraint]) => constraints.push(constraint),
                ("define-fun", &[name, list, sort, body]) => {
                    compiler.define([name, list, sort, body])?;
                    definitions += &format!("{} ", terms.display(command));
                }
                ("synth-fun" | "check-synth" | "declare-var", _) => {}
                ("set-logic" | "set-info" | "set-option" | "set-options" | "set-feature", _) => {}
                ("constraint" | "define-fun", _) => return Err(malformed(terms, command)),
                _ => {
                    let english = "only problems given by examples are solved, and not `{}`";
                    let message = Message::new("sygus-command", english);
                    return Err(fault(ErrorKind::Unsupported, message, terms, command));
                }
            }
        }
        let syntax = syntax::read(terms, groups, &signature, &mut compiler)?;
        compiler.declare(&[], Node::Input);
        let mut examples = Examples::new(terms, &signature, compiler);
        constraints.reverse();
        while let Some(constraint) = constraints.pop() {
            match terms.as_call(constraint) {
                Some(("and", parts)) if examples.conjunctions.insert(constraint) => {
                    constraints.extend(parts.iter().rev());
                }
                Some(("and", _)) => {}
                _ => examples.add(constraint)?,
            }
        }
        let Examples { compiler, inputs, outputs, .. } = examples;
        let problem = Some((signature, syntax));
        Ok(Self {
            language: Arc::new(Smt { problem, macros: compiler.macros, definitions }),
            inputs,
            outputs,
        })
    }

    /// The language of the problem's signature, macros and grammar, for rows of the host's own.
    pub fn language(&self) -> AnyLanguage {
        AnyLanguage(self.language.clone())
    }

    /// The inputs of the distinct examples, a column for each parameter.
    pub fn rows(&self) -> Result<Batch<'_>, Error> {
        Batch::new(self.outputs.len(), self.inputs.iter().map(Cells::column))
    }

    /// The outputs of those examples.
    pub fn outputs(&self) -> &Cells {
        &self.outputs
    }

    /// A program of the problem's language as the `define-fun` of its function.
    pub(crate) fn definition(&self, body: &impl core::fmt::Display) -> String {
        self.language.definition(body)
    }
}

/// The signature and grammar of the one `synth-fun`.
fn function(terms: &mut Terms, commands: &[TermId]) -> Result<(Signature, TermId), Error> {
    let calls = commands.iter().filter_map(|&command| Some((command, terms.as_call(command)?)));
    let functions: Vec<_> = calls.filter(|(_, call)| call.0 == "synth-fun").collect();
    let &[(command, (_, parts))] = &functions[..] else {
        let english = "a problem needs exactly one `synth-fun`, and this has {}";
        let message = Message::new("sygus-functions", english).with(functions.len());
        return Err(Error::new(ErrorKind::Unsupported, message));
    };
    // Version 2 declares the nonterminals in a list of their own, which says nothing new.
    let (&[name, list, sort], grammar @ ([] | [_] | [_, _])) =
        parts.split_first_chunk().ok_or_else(|| malformed(terms, command))?
    else {
        return Err(malformed(terms, command));
    };
    let signature = Signature {
        name: terms.as_symbol(name).ok_or_else(|| malformed(terms, name))?.into(),
        parameters: parameters(terms, list)?,
        result: read_type(terms, sort)?,
        text: [name, list, sort].map(|part| terms.display(part).to_string()).join(" "),
    };
    let groups = match grammar.last() {
        Some(&groups) => groups,
        None => terms.read(&syntax::default(&signature))?,
    };
    Ok((signature, groups))
}

struct Examples<'a, 's> {
    terms: &'a Terms,
    signature: &'s Signature,
    compiler: Compiler<'a>,
    inputs: Vec<Cells>,
    outputs: Cells,
    conjunctions: HashSet<TermId>,
    /// The output for each tuple of inputs.
    rows: HashMap<Vec<Value<'a>>, Value<'a>>,
    scratch: Bump,
}

impl<'a, 's> Examples<'a, 's> {
    fn new(terms: &'a Terms, signature: &'s Signature, compiler: Compiler<'a>) -> Self {
        let inputs = alloc::vec![Cells::default(); signature.parameters.len()];
        let (outputs, conjunctions, rows, scratch) = Default::default();
        Self { terms, signature, compiler, inputs, outputs, conjunctions, rows, scratch }
    }

    /// The arguments of a call of the function.
    fn arguments(&self, term: TermId) -> Option<&'a [TermId]> {
        let bare = self.terms.as_symbol(term).map(|name| (name, &[][..]));
        let (name, arguments) = self.terms.as_call(term).or(bare)?;
        (name == self.signature.name && arguments.len() == self.inputs.len()).then_some(arguments)
    }

    fn add(&mut self, constraint: TermId) -> Result<(), Error> {
        let terms = self.terms;
        let refusal = || {
            let english = "only examples, such as `(= (f 1) 2)`, are solved, and `{}` is not one";
            fault(
                ErrorKind::Unsupported,
                Message::new("sygus-constraint", english),
                terms,
                constraint,
            )
        };
        let truth = |word| {
            Some(Value::Packed(Type::Bool, word)).filter(|it| it.of() == self.signature.result)
        };
        let (call, output) = match terms.as_call(constraint) {
            Some(("=", &[call, output])) if self.arguments(call).is_some() => {
                (call, self.value(output, self.signature.result)?)
            }
            Some(("=", &[output, call])) => (call, self.value(output, self.signature.result)?),
            Some(("not", &[call])) => (call, truth(0)),
            _ => (constraint, truth(1)),
        };
        let (arguments, output) = self.arguments(call).zip(output).ok_or_else(refusal)?;
        let mut inputs = Vec::with_capacity(arguments.len());
        for (&argument, &(_, of)) in arguments.iter().zip(&self.signature.parameters) {
            inputs.push(self.value(argument, of)?.ok_or_else(refusal)?);
        }
        if let Some(known) = self.rows.get(&inputs) {
            let english =
                "the examples contradict each other: one gives \"{}\" and another \"{}\" for `{}`";
            let message = || Message::new("sygus-conflict", english).with(known).with(&output);
            let conflict = || fault(ErrorKind::Contradiction, message(), terms, call);
            return if *known == output { Ok(()) } else { Err(conflict()) };
        }
        for (cells, value) in
            self.inputs.iter_mut().zip(&inputs).chain([(&mut self.outputs, &output)])
        {
            cells.push_with(64, |text| {
                _ = core::fmt::write(text, format_args!("{value}"));
                Some((Kind::Text, 0.0))
            })?;
            if cells.get(cells.len() - 1) == Cell::ERROR {
                let message =
                    Message::new("sygus-string-too-long", "a string has at most {} bytes");
                return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_CELL_BYTES)));
            }
        }
        self.rows.try_reserve(1).map_err(|_| Error::out_of_memory())?;
        self.rows.insert(inputs, output);
        Ok(())
    }

    /// The value of a term, or `None` if it depends on a variable or on the function.
    fn value(&mut self, term: TermId, of: Type) -> Result<Option<Value<'a>>, Error> {
        if let Some(literal) = Value::literal(self.terms, term).filter(|literal| literal.of() == of)
        {
            return Ok(Some(literal));
        }
        let code = match self.compiler.compile(term, of) {
            Err(error) if matches!(error.message().code(), "smt-unknown-name" | "smt-operator") => {
                return Ok(None);
            }
            code => code?,
        };
        let mut text = String::new();
        self.scratch.reset();
        let written = code.write(|_| Cell::ERROR, &self.scratch, &mut text);
        Ok(written.and_then(|()| Some(of.parse(&text)?.into_owned())))
    }
}
