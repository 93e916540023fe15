//! Hash-consed s-expressions in an arena, addressed by 32-bit ids.
//!
//! Terms know no language: one arena holds candidates, proposals, SyGuS files and saved programs,
//! and a language gives a term its meaning when it compiles it. Equal terms have equal ids.

mod print;
mod read;
mod subterms;

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::Stop;
use crate::error::{Error, ErrorKind};
use crate::message::Message;

pub(crate) use read::{Token, Tokens};
pub(crate) use subterms::{calls, replace};

/// No term nests deeper, so a walk over one may recurse even on a small stack.
pub(crate) const MAX_DEPTH: usize = 128;

/// A term of one [`Terms`]. Children have smaller ids than their parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TermId(u32);

/// One level of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term<'a> {
    /// An operator, a variable or a number.
    Symbol(&'a str),
    /// A string literal, without its quotes.
    Text(&'a str),
    List(&'a [TermId]),
}

/// Why the arena cannot take a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Full {
    Memory,
    Depth,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Symbol,
    Text,
    List,
}

#[derive(Clone, Debug)]
struct Node {
    shape: Shape,
    depth: u8,
    size: u32,
    /// Into `text` or `children`, by shape.
    content: Range<u32>,
}

#[derive(Clone, Debug, Default)]
struct Storage {
    nodes: Vec<Node>,
    children: Vec<TermId>,
    text: String,
}

impl Storage {
    fn get(&self, id: TermId) -> Term<'_> {
        let node = &self.nodes[id.0 as usize];
        let content = node.content.start as usize..node.content.end as usize;
        match node.shape {
            Shape::Symbol => Term::Symbol(&self.text[content]),
            Shape::Text => Term::Text(&self.text[content]),
            Shape::List => Term::List(&self.children[content]),
        }
    }

    fn push(&mut self, term: Term<'_>) -> Result<TermId, Full> {
        let node = match term {
            Term::Symbol(name) => self.leaf(Shape::Symbol, name)?,
            Term::Text(text) => self.leaf(Shape::Text, text)?,
            Term::List(items) => self.list(items)?,
        };
        let id = u32::try_from(self.nodes.len()).map_err(|_| Full::Memory)?;
        self.nodes.try_reserve(1).map_err(|_| Full::Memory)?;
        self.nodes.push(node);
        Ok(TermId(id))
    }

    fn leaf(&mut self, shape: Shape, text: &str) -> Result<Node, Full> {
        let content = range(self.text.len(), text.len())?;
        self.text.try_reserve(text.len()).map_err(|_| Full::Memory)?;
        self.text.push_str(text);
        Ok(Node { shape, depth: 0, size: 1, content })
    }

    fn list(&mut self, items: &[TermId]) -> Result<Node, Full> {
        let nodes = items.iter().map(|item| &self.nodes[item.0 as usize]);
        let depth = nodes.clone().map(|node| node.depth).max().unwrap_or(0) + 1;
        if usize::from(depth) > MAX_DEPTH {
            return Err(Full::Depth);
        }
        let size = nodes.fold(0, |size: u32, node| size.saturating_add(node.size));
        let content = range(self.children.len(), items.len())?;
        self.children.try_reserve(items.len()).map_err(|_| Full::Memory)?;
        self.children.extend_from_slice(items);
        Ok(Node { shape: Shape::List, depth, size, content })
    }
}

fn range(start: usize, len: usize) -> Result<Range<u32>, Full> {
    let end = u32::try_from(start + len).map_err(|_| Full::Memory)?;
    Ok(start as u32..end)
}

/// The arena.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    storage: Storage,
    index: HashTable<TermId>,
    hasher: DefaultHashBuilder,
}

impl Terms {
    pub(crate) fn get(&self, id: TermId) -> Term<'_> {
        self.storage.get(id)
    }

    pub(crate) fn add(&mut self, term: Term<'_>) -> Result<TermId, Full> {
        let Self { storage, index, hasher } = self;
        let hash = hasher.hash_one(term);
        if let Some(&id) = index.find(hash, |&id| storage.get(id) == term) {
            return Ok(id);
        }
        let id = storage.push(term)?;
        let rehash = |&id: &TermId| hasher.hash_one(storage.get(id));
        index.try_reserve(1, rehash).map_err(|_| Full::Memory)?;
        index.insert_unique(hash, id, rehash);
        Ok(id)
    }

    pub(crate) fn symbol(&mut self, name: &str) -> Result<TermId, Full> {
        self.add(Term::Symbol(name))
    }

    pub(crate) fn text(&mut self, text: &str) -> Result<TermId, Full> {
        self.add(Term::Text(text))
    }

    /// `(operator arguments…)`
    pub(crate) fn call(&mut self, operator: &str, arguments: &[TermId]) -> Result<TermId, Full> {
        let items = [&[self.symbol(operator)?], arguments].concat();
        self.add(Term::List(&items))
    }

    pub(crate) fn as_symbol(&self, id: TermId) -> Option<&str> {
        if let Term::Symbol(name) = self.get(id) { Some(name) } else { None }
    }

    pub(crate) fn as_text(&self, id: TermId) -> Option<&str> {
        if let Term::Text(text) = self.get(id) { Some(text) } else { None }
    }

    /// The operator and arguments of a list that starts with a symbol.
    pub(crate) fn as_call(&self, id: TermId) -> Option<(&str, &[TermId])> {
        let Term::List([operator, arguments @ ..]) = self.get(id) else { return None };
        Some((self.as_symbol(*operator)?, arguments))
    }

    /// How many symbols and literals the term prints as. For a program, that is its node count.
    pub(crate) fn size(&self, id: TermId) -> usize {
        self.storage.nodes[id.0 as usize].size as usize
    }

    /// How deep its brackets nest.
    pub(crate) fn depth(&self, id: TermId) -> usize {
        self.storage.nodes[id.0 as usize].depth.into()
    }

    /// The memory held, for whoever grows the arena to charge to its budget.
    pub(crate) fn bytes(&self) -> usize {
        let Storage { nodes, children, text } = &self.storage;
        nodes.capacity() * size_of::<Node>()
            + children.capacity() * size_of::<TermId>()
            + text.capacity()
            + self.index.allocation_size()
    }
}

impl Full {
    /// For a term that can be done without: nothing if it would be too deep.
    pub(crate) fn unless_too_deep(made: Result<TermId, Self>) -> Result<Option<TermId>, Stop> {
        match made {
            Err(Self::Depth) => Ok(None),
            made => Ok(Some(made?)),
        }
    }
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Stop::Bytes
    }
}

impl From<Full> for Error {
    fn from(full: Full) -> Self {
        match full {
            Full::Memory => Error::out_of_memory(),
            Full::Depth => Error::new(
                ErrorKind::TooLarge,
                Message::new("too-deep", "brackets nest more than {} levels deep").with(MAX_DEPTH),
            ),
        }
    }
}

#[cfg(test)]
mod tests;
