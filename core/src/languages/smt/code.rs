//! An expression as straight-line code, with macros expanded and each distinct subterm once.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::bits::Bitwise;
use super::operator::{Numeric, Operator};
use super::strings::{Store, Textual};
use super::value::{Type, Value};
use crate::budget::Stop;
use crate::grammar::{Role, UNDEFINED, Word};

/// The position of a node in its code.
pub(super) type Register = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Constant(Value<'static>),
    /// A column of the table.
    Input(usize),
    /// An argument of a rule or of a macro.
    Hole(usize),
    /// Operands past the operator's arity repeat the last.
    Apply(Operator, [Register; 3]),
}

/// Operands come before their uses, and the last node is the result.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub(super) nodes: Vec<(Node, Type)>,
}

/// A `define-fun`.
#[derive(Clone, Debug)]
pub(super) struct Macro {
    pub(super) parameters: Vec<Type>,
    pub(super) body: Code,
}

pub(super) type Macros = HashMap<String, Macro>;

impl Code {
    /// The nodes that `result` depends on.
    pub(super) fn of(mut nodes: Vec<(Node, Type)>, result: Register) -> Self {
        nodes.truncate(result as usize + 1);
        let mut is_used = alloc::vec![false; nodes.len()];
        is_used[result as usize] = true;
        for (at, (node, _)) in nodes.iter().enumerate().rev() {
            if let (Node::Apply(_, operands), true) = (node, is_used[at]) {
                operands.iter().for_each(|&operand| is_used[operand as usize] = true);
            }
        }
        let (mut kept, mut moved) = (Vec::new(), Vec::new());
        for ((mut node, of), is_used) in nodes.into_iter().zip(is_used) {
            moved.push(kept.len() as Register);
            if let Node::Apply(_, operands) = &mut node {
                *operands = operands.map(|operand| moved[operand as usize]);
            }
            kept.extend(is_used.then_some((node, of)));
        }
        Self { nodes: kept }
    }

    pub(super) fn result(&self) -> Type {
        self.nodes[self.nodes.len() - 1].1
    }

    pub(super) fn node(&self, register: Register) -> &Node {
        &self.nodes[register as usize].0
    }

    pub(super) fn root(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1].0
    }

    /// The operator, if the code only applies one to its `arity` holes, in order.
    pub(super) fn operator(&self, arity: usize) -> Option<Operator> {
        let &Node::Apply(operator, operands) = self.root() else { return None };
        let is_hole =
            |(at, &operand): (usize, _)| *self.node(operand) == Node::Hole(at.min(arity - 1));
        (operator.arity() == arity && operands.iter().enumerate().all(is_hole)).then_some(operator)
    }

    /// What a search may assume about a rule with this meaning.
    pub(super) fn role(&self, arity: usize) -> Role {
        match self.operator(arity) {
            Some(Operator::Ite) => Role::Conditional { truth: 1 },
            Some(Operator::Textual(Textual::Concat)) => Role::Concatenation,
            Some(operator) if operator.commutes() => Role::Commutative,
            _ => match self.compared_with() {
                Some(truth) if arity == 3 => Role::Conditional { truth },
                _ => Role::Plain,
            },
        }
    }

    /// The constant `c` of `(ite (= first c) second third)`.
    fn compared_with(&self) -> Option<Word> {
        let &Node::Apply(Operator::Ite, [test, yes, no]) = self.root() else { return None };
        let &Node::Apply(
            Operator::Numeric(Numeric::Equal) | Operator::Bitwise(Bitwise::EQUAL, _),
            [a, b, _],
        ) = self.node(test)
        else {
            return None;
        };
        let (hole, constant) = if *self.node(a) == Node::Hole(0) { (a, b) } else { (b, a) };
        let &Node::Constant(Value::Packed(_, truth)) = self.node(constant) else { return None };
        let holes = [hole, yes, no].map(|register| self.node(register));
        (holes == [&Node::Hole(0), &Node::Hole(1), &Node::Hole(2)]).then_some(truth)
    }

    /// Sets `values` to the result's column. `registers` has room for a column of every other
    /// node, and `input` fills one from the table. Gives whether every test was defined, for a
    /// bit-vector that rests on one has no way to show it.
    pub(super) fn evaluate<S: Store>(
        &self,
        holes: &[&[Word]],
        mut input: impl FnMut(usize, Type, &mut [Word], &mut S) -> Result<(), Stop>,
        registers: &mut [Word],
        values: &mut [Word],
        store: &mut S,
    ) -> Result<bool, Stop> {
        let (lanes, mut is_defined) = (values.len(), true);
        for (at, (node, of)) in self.nodes.iter().enumerate() {
            let (done, rest) = registers.split_at_mut(at * lanes);
            let is_result = at + 1 == self.nodes.len();
            let column = if is_result { &mut *values } else { &mut rest[..lanes] };
            match *node {
                Node::Constant(Value::Packed(_, word)) => column.fill(word),
                Node::Constant(Value::Text(ref text)) => column.fill(store.add(text)?),
                Node::Input(index) => input(index, *of, column, store)?,
                Node::Hole(index) if is_result => column.copy_from_slice(holes[index]),
                Node::Hole(_) => {}
                Node::Apply(operator, operands) => {
                    let operands = operands.map(|operand| match *self.node(operand) {
                        Node::Hole(index) => holes[index],
                        _ => &done[operand as usize * lanes..][..lanes],
                    });
                    is_defined &=
                        operator != Operator::Ite || of.is_partial() || operands[0][0] != UNDEFINED;
                    operator.apply(operands, column, store)?;
                }
            }
        }
        Ok(is_defined)
    }
}
