//! A term with its names looked up and its types checked.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::primitives::{MAX_PARAMETERS, Primitive};
use super::value::{MAX_INTEGER, Type};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

/// An index into [`Code::nodes`].
pub(super) type NodeId = usize;

pub(super) enum Node {
    Integer(i32),
    Input(usize),
    /// The item of the function around it or, for 1, of the function around that.
    Item(usize),
    /// In a rule of the grammar, an argument, counted from the left.
    Hole(usize),
    Call(Call),
}

pub(super) struct Call {
    pub(super) primitive: &'static Primitive,
    /// Of the primitive.
    pub(super) number: u32,
    pub(super) arguments: ArrayVec<NodeId, MAX_PARAMETERS>,
}

/// A subterm that is written twice is one node.
#[derive(Default)]
pub(super) struct Code {
    pub(super) nodes: Vec<Node>,
    /// For each node, how many functions must be around it for its items to have a meaning.
    pub(super) nesting: Vec<usize>,
    pub(super) root: NodeId,
}

struct Compiler<'a> {
    terms: &'a Terms,
    is_hole: &'a dyn Fn(&str) -> bool,
    code: Code,
    holes: usize,
    known: BTreeMap<TermId, NodeId>,
}

impl Code {
    pub(super) fn compile(
        terms: &Terms,
        program: TermId,
        is_hole: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let (code, known) = Default::default();
        let mut compiler = Compiler { terms, is_hole, code, holes: 0, known };
        let root = compiler.add(program)?;
        Ok(Self { root, ..compiler.code })
    }

    /// A whole program.
    pub(super) fn program(terms: &Terms, program: TermId) -> Result<Self, Error> {
        let code = Self::compile(terms, program, &|_| false)?;
        let fault = if code.nesting[code.root] > 0 {
            Message::new("grid-free-item", "`it` or `that` is used outside its function")
        } else if !Type::Grid.admits(code.type_of(code.root)) {
            Message::new("grid-result", "the program gives something other than a grid")
        } else {
            return Ok(code);
        };
        Err(Error::new(ErrorKind::Syntax, fault))
    }

    fn type_of(&self, node: NodeId) -> Type {
        match &self.nodes[node] {
            Node::Integer(_) => Type::Integer,
            Node::Input(_) => Type::Grid,
            Node::Item(_) | Node::Hole(_) => Type::Any,
            Node::Call(call) => call.primitive.result,
        }
    }

    fn push(&mut self, node: Node) -> NodeId {
        self.nesting.push(match &node {
            Node::Item(outwards) => outwards + 1,
            Node::Call(Call { primitive, arguments, .. }) => {
                let free = |(&argument, &(_, kind)): (&NodeId, _)| {
                    self.nesting[argument].saturating_sub(usize::from(kind == Type::Function))
                };
                arguments.iter().zip(primitive.parameters).map(free).max().unwrap_or(0)
            }
            _ => 0,
        });
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

impl Compiler<'_> {
    fn add(&mut self, term: TermId) -> Result<NodeId, Error> {
        if let Some(&node) = self.known.get(&term) {
            return Ok(node);
        }
        let holes = self.holes;
        let node = match (self.terms.get(term), self.terms.as_call(term)) {
            (Term::Symbol(name), _) if (self.is_hole)(name) => {
                self.holes += 1;
                Node::Hole(holes)
            }
            (Term::Symbol(name), _) => match leaf(name) {
                Some(leaf) => leaf,
                None => self.call(term, name, &[])?,
            },
            (_, Some((name, arguments))) => self.call(term, name, arguments)?,
            _ => return Err(self.unknown(term)),
        };
        let node = self.code.push(node);
        if self.holes == holes {
            self.known.insert(term, node);
        }
        Ok(node)
    }

    fn call(&mut self, term: TermId, name: &str, given: &[TermId]) -> Result<Node, Error> {
        let (number, primitive) = Primitive::named(name).ok_or_else(|| self.unknown(term))?;
        if given.len() != primitive.parameters.len() {
            return Err(self.misused(term, primitive));
        }
        let mut arguments = ArrayVec::new();
        for (&argument, &(_, wanted)) in given.iter().zip(primitive.parameters) {
            let bare = if wanted == Type::Function { self.bare_function(argument) } else { None };
            let node = bare.map_or_else(|| self.add(argument), Ok)?;
            if !wanted.admits(self.code.type_of(node)) {
                return Err(self.misused(term, primitive));
            }
            arguments.push(node);
        }
        Ok(Node::Call(Call { primitive, number, arguments }))
    }

    /// The name of a primitive with one parameter stands for its call on `it`.
    fn bare_function(&mut self, term: TermId) -> Option<NodeId> {
        let name = self.terms.as_symbol(term).filter(|name| !(self.is_hole)(name))?;
        let (number, primitive) = Primitive::named(name).filter(|it| it.1.parameters.len() == 1)?;
        let arguments = [self.code.push(Node::Item(0))].into_iter().collect();
        Some(self.code.push(Node::Call(Call { primitive, number, arguments })))
    }

    fn excerpt(&self, term: TermId) -> String {
        let head = self.terms.as_call(term).filter(|_| self.terms.size(term) > 40);
        let shown = head.map_or_else(|| self.terms.display(term).to_string(), |it| it.0.into());
        shown.chars().take(80).collect()
    }

    fn unknown(&self, term: TermId) -> Error {
        let message = Message::new("grid-unknown", "`{}` is no input, integer or primitive");
        Error::new(ErrorKind::Syntax, message.with(self.excerpt(term)))
    }

    fn misused(&self, term: TermId, primitive: &Primitive) -> Error {
        let message = Message::new("grid-arguments", "the arguments in `{}` do not suit {}");
        Error::new(ErrorKind::Syntax, message.with(self.excerpt(term)).with(primitive.to_string()))
    }
}

fn leaf(name: &str) -> Option<Node> {
    let integer = name.parse().ok().filter(|it: &i32| it.unsigned_abs() <= MAX_INTEGER as u32);
    let input = || name.strip_prefix('x')?.parse::<u16>().ok().map(usize::from);
    let item = || ["it", "that"].iter().position(|&it| it == name);
    integer
        .map(Node::Integer)
        .or_else(|| input().map(Node::Input))
        .or_else(|| item().map(Node::Item))
}
