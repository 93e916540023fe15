//! A program of the language as a typed tree: how it runs, prints, parses and reads in words.

mod assumptions;
mod describe;
mod list;
mod parse;
mod print;
mod run;
mod typed;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::formula::Formula;
use super::quantity::{AmbiguousReader, Quantity, Typing};
use super::text::{Cut, Edit, Pattern, Tidy, vocabulary};

pub(super) use assumptions::create_zone_hasher;
pub(super) use list::{End, List, Order, Split, Stage};
pub(super) use run::Context;

/// A whole program.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) text: Text,
    pub(super) typing: Option<Typing>,
    /// The columns that it reads, in order.
    pub(super) columns: Vec<usize>,
    pub(super) has_branches: bool,
    /// The texts that it reads in a fixed date order or with a fixed decimal mark.
    pub(super) ambiguous_inputs: Vec<(Text, AmbiguousReader)>,
}

/// An expression whose value is a text, or nothing where it does not apply. Clones share it.
#[derive(Clone, Debug)]
pub(super) struct Text(Arc<Node>);

#[derive(Debug)]
pub(super) enum Node {
    Column(usize),
    /// The item at hand, within a list's `map` or `filter`.
    Item,
    Constant(Box<str>),
    Cut(Text, Cut),
    Edit(Text, Edit),
    /// The first text without the second, and with single spaces.
    Without(Text, Text),
    List(Text, List),
    Quantity(Vec<Text>, Quantity),
    Formula(Formula),
    Concat(Vec<Text>),
    /// The parts that are not blank, with a separator between them.
    JoinFilled(Box<str>, Vec<Text>),
    If(Test, Text, Text),
    /// The first if it applies, and otherwise the second.
    Or(Text, Text),
    /// The value listed for a key, whatever its case. It does not apply to any other key.
    Lookup(Text, Vec<(Box<str>, Box<str>)>),
}

/// A condition. It is false where a text in it does not apply.
#[derive(Clone, Debug)]
pub(super) enum Test {
    /// At least this many matches.
    Has(Text, Pattern, usize),
    Matches(Text, Anchor, Pattern),
    Compare(Text, Comparison, Text),
    Not(Box<Test>),
}

vocabulary! {
    Anchor {
        Start "starts" "{} starts with {}",
        End "ends" "{} ends with {}",
    }
}

vocabulary! {
    Comparison {
        /// Whatever the case.
        Same "same" "{} is {}",
        AtLeast "at-least" "{} is at least {}",
        Above "above" "{} is more than {}",
    }
}

impl From<Node> for Text {
    fn from(node: Node) -> Self {
        Self(Arc::new(node))
    }
}

impl Text {
    pub(super) fn constant(text: &str) -> Self {
        Node::Constant(text.into()).into()
    }

    pub(super) fn cut(&self, cut: Cut) -> Self {
        Node::Cut(self.untrimmed().clone(), cut).into()
    }

    pub(super) fn edit(&self, edit: Edit) -> Self {
        Node::Edit(self.clone(), edit).into()
    }

    /// Without an outer `trim`, for a use that trims anyway.
    pub(super) fn untrimmed(&self) -> &Self {
        if let Node::Edit(inner, Edit::Tidy(Tidy::Trim)) = self.node() { inner } else { self }
    }

    #[inline]
    pub(super) fn node(&self) -> &Node {
        &self.0
    }
}
