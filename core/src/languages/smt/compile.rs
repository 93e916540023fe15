//! Checks the sorts of a term and turns it into code.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::bits::Bitwise;
use super::code::{Code, Macro, Macros, Node, Register};
use super::operator::{Association, Numeric, Operator};
use super::value::{Type, Value};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

/// The most nodes that the terms of one file or program may have, with their macros expanded.
const MAX_NODES: usize = 1 << 17;

/// An error about a term, of which it quotes the start.
pub(super) fn fault(kind: ErrorKind, message: Message, terms: &Terms, term: TermId) -> Error {
    let mut text = terms.display(term).to_string();
    if let Some((cut, _)) = text.char_indices().nth(80) {
        text.replace_range(cut.., "…");
    }
    Error::new(kind, message.with(text))
}

pub(super) fn malformed(terms: &Terms, term: TermId) -> Error {
    fault(ErrorKind::Syntax, Message::new("smt-malformed", "`{}` is not well formed"), terms, term)
}

pub(super) fn read_type(terms: &Terms, sort: TermId) -> Result<Type, Error> {
    Type::read(terms, sort).ok_or_else(|| {
        let english = "the sort `{}` is not Bool, Int, String or a bit-vector of up to 64 bits";
        fault(ErrorKind::Unsupported, Message::new("smt-sort", english), terms, sort)
    })
}

/// The items of a list.
pub(super) fn items(terms: &Terms, list: TermId) -> Result<&[TermId], Error> {
    if let Term::List(items) = terms.get(list) { Ok(items) } else { Err(malformed(terms, list)) }
}

/// The names and sorts of `((x Int) …)`.
pub(super) fn parameters(terms: &Terms, list: TermId) -> Result<Vec<(String, Type)>, Error> {
    let parameter = |&item: &TermId| match terms.as_call(item) {
        Some((name, &[sort])) => Ok((name.into(), read_type(terms, sort)?)),
        _ => Err(malformed(terms, item)),
    };
    items(terms, list)?.iter().map(parameter).collect()
}

pub(super) struct Compiler<'a> {
    terms: &'a Terms,
    pub(super) macros: Macros,
    /// What each name stands for, innermost binding last.
    bindings: HashMap<&'a str, Vec<Register>>,
    variables: HashMap<String, (Node, Type)>,
    /// A name that makes a new hole wherever it stands, with its sort's number and type.
    pub(super) nonterminals: HashMap<&'a str, (usize, Type)>,
    holes: usize,
    nodes: Vec<(Node, Type)>,
    known: HashMap<Node, Register>,
    made: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(terms: &'a Terms, macros: Macros) -> Self {
        let (bindings, variables, nonterminals, nodes, known) = Default::default();
        Self { terms, macros, bindings, variables, nonterminals, holes: 0, nodes, known, made: 0 }
    }

    /// Lets the terms that follow use these names, and no earlier ones, as inputs or as holes.
    pub(super) fn declare(&mut self, parameters: &[(String, Type)], node: fn(usize) -> Node) {
        let variable = |(at, (name, of)): (_, &(String, Type))| (name.clone(), (node(at), *of));
        self.variables = parameters.iter().enumerate().map(variable).collect();
    }

    /// Reads the arguments of a `define-fun` as a macro.
    pub(super) fn define(&mut self, [name, list, sort, body]: [TermId; 4]) -> Result<(), Error> {
        let name = self.terms.as_symbol(name).ok_or_else(|| malformed(self.terms, name))?;
        let parameters = parameters(self.terms, list)?;
        self.declare(&parameters, Node::Hole);
        let body = self.compile(body, read_type(self.terms, sort)?)?;
        let parameters = parameters.into_iter().map(|parameter| parameter.1).collect();
        self.macros.insert(name.into(), Macro { parameters, body });
        Ok(())
    }

    pub(super) fn compile(&mut self, term: TermId, expected: Type) -> Result<Code, Error> {
        self.known = HashMap::new();
        self.holes = 0;
        let result = self.term(term)?;
        let code = Code::of(core::mem::take(&mut self.nodes), result);
        if code.result() == expected {
            return Ok(code);
        }
        let message = Message::new("smt-wrong-sort", "expected a term of the sort {}, found `{}`");
        Err(fault(ErrorKind::Syntax, message.with(expected), self.terms, term))
    }

    fn add(&mut self, node: Node, of: Type) -> Result<Register, Error> {
        self.made += 1;
        if self.made > MAX_NODES {
            let english = "the terms have more than {} nodes once their macros are expanded";
            let message = Message::new("smt-too-large", english).with(MAX_NODES);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let node = self.specialised(node);
        let register = *self.known.entry(node.clone()).or_insert(self.nodes.len() as Register);
        if register as usize == self.nodes.len() {
            self.nodes.try_reserve(1)?;
            self.nodes.push((node, of));
        }
        Ok(register)
    }

    /// A shift by a constant is a faster operator, and one with an inverse.
    fn specialised(&self, node: Node) -> Node {
        let Node::Apply(Operator::Bitwise(shift, width), [a, b, _]) = node else { return node };
        let Node::Constant(Value::Packed(_, by)) = self.nodes[b as usize].0 else { return node };
        let shift = match shift {
            Bitwise::ShiftLeft if by < width.into() => Bitwise::ShiftLeftBy(by as u32),
            Bitwise::ShiftRight if by < width.into() => Bitwise::ShiftRightBy(by as u32),
            _ => return node,
        };
        Node::Apply(Operator::Bitwise(shift, width), [a; 3])
    }

    /// The only function that recurses, and so kept small.
    fn term(&mut self, term: TermId) -> Result<Register, Error> {
        let terms = self.terms;
        let Term::List(&[head, ref arguments @ ..]) = terms.get(term) else {
            return self.leaf(term);
        };
        match terms.as_symbol(head) {
            Some("_") => return self.leaf(term),
            Some("let") => return self.scoped(term, arguments),
            _ => {}
        }
        let mut operands = Vec::new();
        for &argument in arguments {
            operands.push(self.term(argument)?);
        }
        self.call(term, head, &operands)
    }

    #[inline(never)]
    fn scoped(&mut self, term: TermId, parts: &[TermId]) -> Result<Register, Error> {
        let (terms, mut bound) = (self.terms, Vec::new());
        let &[list, body] = parts else { return Err(malformed(terms, term)) };
        for &binding in items(terms, list)? {
            // SyGuS-IF 1 puts a sort between the name and its value.
            let Some((name, &([value] | [_, value]))) = terms.as_call(binding) else {
                return Err(malformed(terms, binding));
            };
            bound.push((name, self.term(value)?));
        }
        bound.iter().for_each(|&(name, value)| self.bindings.entry(name).or_default().push(value));
        let result = self.term(body);
        bound.iter().for_each(|(name, _)| _ = self.bindings.get_mut(name).map(Vec::pop));
        result
    }

    #[inline(never)]
    fn leaf(&mut self, term: TermId) -> Result<Register, Error> {
        let name = self.terms.as_symbol(term).unwrap_or("");
        if let Some(&(_, of)) = self.nonterminals.get(name) {
            self.holes += 1;
            return self.add(Node::Hole(self.holes - 1), of);
        }
        if let Some(&register) = self.bindings.get(name).and_then(|values| values.last()) {
            return Ok(register);
        }
        if let Some((node, of)) = self.variables.get(name) {
            return self.add(node.clone(), *of);
        }
        match Value::literal(self.terms, term) {
            Some(value) => self.add(Node::Constant(value.clone().into_owned()), value.of()),
            None if self.macros.contains_key(name) => self.call(term, term, &[]),
            None if name.is_empty()
                || name.starts_with(|it: char| it.is_ascii_digit() || "#-".contains(it)) =>
            {
                let english = "`{}` is not a string of characters, or an integer or bit-vector of up to 64 bits";
                Err(fault(
                    ErrorKind::Unsupported,
                    Message::new("smt-constant", english),
                    self.terms,
                    term,
                ))
            }
            None => {
                let english = "`{}` is not declared";
                Err(fault(
                    ErrorKind::Syntax,
                    Message::new("smt-unknown-name", english),
                    self.terms,
                    term,
                ))
            }
        }
    }

    #[inline(never)]
    fn call(
        &mut self,
        term: TermId,
        head: TermId,
        operands: &[Register],
    ) -> Result<Register, Error> {
        let terms = self.terms;
        let index = |&index: &TermId| terms.as_symbol(index)?.parse().ok();
        let (name, indices) = match terms.as_call(head) {
            Some(("_", [name, indices @ ..])) => (*name, indices.iter().map(index).collect()),
            _ => (head, Some(Vec::new())),
        };
        let applied = match terms.as_symbol(name).zip(indices) {
            Some((name, _)) if self.macros.contains_key(name) => self.expand(name, operands)?,
            Some((name, indices)) => match Association::of(name).filter(|_| operands.len() > 2) {
                Some(association) => self.associate(name, association, operands)?,
                None => self.apply(name, &indices, operands)?,
            },
            None => None,
        };
        applied.ok_or_else(|| {
            let english = "`{}` has an unknown operator, or arguments of the wrong number or sort";
            fault(ErrorKind::Unsupported, Message::new("smt-operator", english), terms, term)
        })
    }

    fn types(&self, operands: &[Register]) -> Vec<Type> {
        operands.iter().map(|&operand| self.nodes[operand as usize].1).collect()
    }

    fn apply(&mut self, name: &str, indices: &[u32], operands: &[Register]) -> Applied {
        let Some((operator, of)) = Operator::named(name, indices, &self.types(operands)) else {
            return Ok(None);
        };
        let operands = [0, 1, 2].map(|at| operands[at.min(operands.len() - 1)]);
        self.add(Node::Apply(operator, operands), of).map(Some)
    }

    fn associate(
        &mut self,
        name: &str,
        association: Association,
        operands: &[Register],
    ) -> Applied {
        let (last, mut result) = (operands.len() - 1, None);
        for at in 0..last {
            let partners = if let Association::Pairs = association { last } else { at + 1 };
            for next in at + 1..=partners {
                let pair = match association {
                    Association::Left => [result.unwrap_or(operands[0]), operands[next]],
                    Association::Right => [operands[last - next], result.unwrap_or(operands[last])],
                    Association::Chain | Association::Pairs => [operands[at], operands[next]],
                };
                let Some(mut value) = self.apply(name, &[], &pair)? else { return Ok(None) };
                if let (Association::Chain | Association::Pairs, Some(others)) =
                    (&association, result)
                {
                    let both = Node::Apply(Operator::Numeric(Numeric::And), [others, value, value]);
                    value = self.add(both, Type::Bool)?;
                }
                result = Some(value);
            }
        }
        Ok(result)
    }

    fn expand(&mut self, name: &str, operands: &[Register]) -> Applied {
        if self.macros[name].parameters != self.types(operands) {
            return Ok(None);
        }
        let mut moved: Vec<Register> = Vec::new();
        for (node, of) in self.macros[name].body.nodes.clone() {
            moved.push(match node {
                Node::Hole(at) => operands[at],
                Node::Apply(operator, inner) => {
                    self.add(Node::Apply(operator, inner.map(|it| moved[it as usize])), of)?
                }
                leaf => self.add(leaf, of)?,
            });
        }
        Ok(moved.pop())
    }
}

/// The result of a call, or `None` if its operator does not take such arguments.
type Applied = Result<Option<Register>, Error>;
