//! Runs a program on one row.

use alloc::string::String;

use arrayvec::ArrayVec;
use bumpalo::Bump;

use super::code::{Call, Code, Node, NodeId};
use super::primitives::MAX_PARAMETERS;
use super::value::{List, Parameter, Value, list};
use crate::grammar::{Kind, Row, Runner};
use crate::languages::picture::{Picture, Scratch};

/// The items of the functions around a node, from the innermost.
struct Scope<'a, 's> {
    item: Value<'a>,
    outer: Option<&'s Scope<'a, 's>>,
}

struct Run<'a, 'r> {
    code: &'r Code,
    input: &'r dyn Fn(usize) -> Option<Value<'a>>,
    s: &'r Scratch<'a>,
    /// The outcome of each node that depends on no item, once it is known.
    known: &'r mut [Option<Option<Value<'a>>>],
}

impl<'a> Run<'a, '_> {
    fn value(&mut self, node: NodeId, scope: Option<&Scope<'a, '_>>) -> Option<Value<'a>> {
        if let Some(known) = self.known[node] {
            return known;
        }
        let value = match &self.code.nodes[node] {
            &Node::Integer(integer) => Some(integer.into()),
            &Node::Input(column) => (self.input)(column),
            &Node::Item(outwards) => {
                core::iter::successors(scope, |it| it.outer).nth(outwards).map(|it| it.item)
            }
            Node::Hole(_) => None,
            Node::Call(call) => self.call(call, scope),
        };
        self.known[node] = (self.code.nesting[node] == 0).then_some(value);
        value
    }

    fn call(&mut self, call: &Call, scope: Option<&Scope<'a, '_>>) -> Option<Value<'a>> {
        let (mapping, mut values) =
            (call.primitive.mapping(), ArrayVec::<_, MAX_PARAMETERS>::new());
        self.s.charge(1);
        for (at, &node) in call.arguments.iter().enumerate().filter(|_| !self.s.is_spent()) {
            let is_function = mapping.is_some_and(|[_, function]| function == at);
            values.push(if is_function { Value::List(&[]) } else { self.value(node, scope)? });
        }
        if let Some([items, function]) = mapping {
            let items_given = List::of(*values.get(items)?)?;
            let [kept, results] = self.map(call.arguments[function], items_given, scope);
            (values[items], *values.get_mut(function)?) = (kept.into(), results.into());
        }
        call.primitive.call(&values, self.s)
    }

    /// The items to which a function applies, and its results.
    #[inline(never)]
    fn map(
        &mut self,
        body: NodeId,
        items: List<'a>,
        outer: Option<&Scope<'a, '_>>,
    ) -> [List<'a>; 2] {
        let (s, mut pairs) = (self.s, alloc::vec::Vec::new());
        for &item in items.iter().take_while(|_| !s.is_spent()) {
            s.charge(2);
            pairs.extend(self.value(body, Some(&Scope { item, outer })).map(|it| [item, it]));
        }
        [0, 1].map(|side| list(pairs.iter().map(|pair| pair[side]), s))
    }
}

impl Code {
    /// Its value, given that of each input.
    pub(super) fn value<'a>(
        &self,
        input: &dyn Fn(usize) -> Option<Value<'a>>,
        s: &Scratch<'a>,
    ) -> Option<Value<'a>> {
        let known = s.slice(self.nodes.len(), |_| None);
        Run { code: self, input, s, known }.value(self.root, None)
    }

    fn inputs(&self) -> impl Iterator<Item = usize> {
        self.nodes
            .iter()
            .filter_map(|node| if let &Node::Input(it) = node { Some(it) } else { None })
    }
}

impl Runner for Code {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        let s = &Scratch::new(scratch);
        let value =
            self.value(&|at| Picture::read(row.cell(at).text, s).ok().map(Value::from), s)?;
        Picture::of(value)?.write(text).map(|()| (Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        self.inputs().max().map_or(0, |column| column + 1)
    }

    fn reads(&self, column: usize) -> bool {
        self.inputs().any(|it| it == column)
    }
}
