//! From a tree to a term. `parse` is its inverse.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::super::text::{CaseMapping, Edit, Pattern};
use super::{End, List, Node, Split, Stage, Test, Text};
use crate::gather::Gather;
use crate::term::{Full, Term, TermId, Terms};

/// One argument of an operator.
#[derive(Clone, Copy)]
enum Part<'a> {
    Text(&'a Text),
    Test(&'a Test),
    Pattern(&'a Pattern),
    Quoted(&'a str),
    Character(char),
    Number(i64),
    Symbol(&'a str),
    Printed(TermId),
}

impl Part<'_> {
    fn print(self, terms: &mut Terms) -> Result<TermId, Full> {
        match self {
            Self::Text(text) => text.print(terms),
            Self::Test(test) => test.print(terms),
            Self::Pattern(pattern) => print_pattern(pattern, terms),
            Self::Quoted(text) => terms.text(text),
            Self::Character(c) => terms.text(c.encode_utf8(&mut [0; 4])),
            Self::Number(number) => terms.symbol(&number.to_string()),
            Self::Symbol(name) => terms.symbol(name),
            Self::Printed(term) => Ok(term),
        }
    }
}

#[inline(never)]
fn list(terms: &mut Terms, operator: Option<&str>, parts: &[Part<'_>]) -> Result<TermId, Full> {
    let mut items = Vec::from_iter(operator.map(|it| terms.symbol(it)).transpose()?);
    for part in parts {
        items.push(part.print(terms)?);
    }
    terms.add(Term::List(&items))
}

fn call<'a>(
    terms: &mut Terms,
    operator: &str,
    parts: impl AsRef<[Part<'a>]>,
) -> Result<TermId, Full> {
    list(terms, Some(operator), parts.as_ref())
}

/// `(operator subject (key "value")…)`
fn table<'a>(
    terms: &mut Terms,
    operator: &str,
    subject: &Text,
    pairs: impl Iterator<Item = (Part<'a>, &'a str)>,
) -> Result<TermId, Full> {
    let pairs =
        pairs.map(|(key, value)| list(terms, None, &[key, Part::Quoted(value)]).map(Part::Printed));
    let pairs: Vec<_> = pairs.gather::<Result<_, _>>()?;
    call(terms, operator, [&[Part::Text(subject)], &pairs[..]].concat())
}

impl Text {
    pub(crate) fn print(&self, terms: &mut Terms) -> Result<TermId, Full> {
        use Part::{Number, Pattern, Quoted, Test, Text};
        match self.node() {
            Node::Column(column) => terms.symbol(&format!("x{column}")),
            Node::Item => terms.symbol("item"),
            Node::Constant(text) => terms.text(text),
            Node::Cut(text, cut) => call(
                terms,
                cut.take.name(),
                [Text(text), Pattern(&cut.pattern), Number(cut.index.into())],
            ),
            Node::Edit(text, edit) => print_edit(text, edit, terms),
            Node::Without(text, part) => call(terms, "without", [Text(text), Text(part)]),
            Node::List(text, list) => list.print(text, terms),
            Node::Quantity(inputs, quantity) => {
                let inputs: Vec<_> =
                    inputs.iter().map(|it| it.print(terms)).gather::<Result<_, _>>()?;
                quantity.print(&inputs, terms)
            }
            Node::Formula(formula) => {
                let epoch = formula.from_1904.then_some(Part::Symbol("from-1904"));
                call(
                    terms,
                    "formula",
                    [Quoted(&formula.to_string())].into_iter().chain(epoch).gather::<Vec<_>>(),
                )
            }
            Node::Concat(parts) => call(terms, "concat", parts.iter().map(Text).gather::<Vec<_>>()),
            Node::JoinFilled(separator, parts) => call(
                terms,
                "join-filled",
                [Quoted(separator)].into_iter().chain(parts.iter().map(Text)).gather::<Vec<_>>(),
            ),
            Node::If(test, yes, no) => call(terms, "if", [Test(test), Text(yes), Text(no)]),
            Node::Or(first, second) => call(terms, "or", [Text(first), Text(second)]),
            Node::Lookup(key, pairs) => table(
                terms,
                "lookup",
                key,
                pairs.iter().map(|(key, value)| (Quoted(key), &**value)),
            ),
        }
    }
}

fn print_edit(text: &Text, edit: &Edit, terms: &mut Terms) -> Result<TermId, Full> {
    use Part::{Character, Number, Pattern, Quoted, Symbol};
    let subject = Part::Text(text);
    match edit {
        Edit::Case(case, CaseMapping::Default) => call(terms, case.name(), [subject]),
        Edit::Case(case, CaseMapping::Turkic) => {
            call(terms, case.name(), [subject, Symbol("turkic")])
        }
        Edit::Tidy(tidy) => call(terms, tidy.name(), [subject]),
        Edit::Keep(pattern) => call(terms, "keep", [subject, Pattern(pattern)]),
        Edit::Replace(old, new) if new.is_empty() => call(terms, "remove", [subject, Pattern(old)]),
        Edit::Replace(old, new) => call(terms, "replace", [subject, Pattern(old), Quoted(new)]),
        Edit::Substitute(pairs) => {
            table(terms, "substitute", text, pairs.iter().map(|(old, new)| (Pattern(old), &**new)))
        }
        Edit::Pad(width, with) => {
            call(terms, "pad", [subject, Number((*width).into()), Character(*with)])
        }
        Edit::Regroup(template) => call(terms, "regroup", [subject, Quoted(template)]),
        Edit::Mask(mask) => {
            let [first, last] =
                [mask.shown_first, mask.shown_last].map(|count| Number(count as i64));
            call(
                terms,
                "mask",
                [subject, Symbol(mask.class.name()), first, last, Character(mask.with)],
            )
        }
    }
}

fn print_pattern(pattern: &Pattern, terms: &mut Terms) -> Result<TermId, Full> {
    match pattern {
        Pattern::Literal(text) => terms.text(text),
        Pattern::Keyword(word) => call(terms, "keyword", [Part::Quoted(word)]),
        Pattern::AnyOf(marks) => call(terms, "any-of", [Part::Quoted(marks)]),
        Pattern::One(class) => terms.symbol(class.name()),
        Pattern::Run(class) => terms.symbol(&format!("{}+", class.name())),
        Pattern::Token(token) => terms.symbol(token.name()),
        Pattern::Enclosed(brackets) => terms.symbol(brackets.name()),
        Pattern::Name(part) => terms.symbol(part.name()),
        Pattern::Shape(shape) => call(terms, "shape", [Part::Quoted(&shape.0)]),
    }
}

impl Test {
    fn print(&self, terms: &mut Terms) -> Result<TermId, Full> {
        use Part::{Number, Pattern, Test, Text};
        match self {
            Self::Has(text, pattern, count) => {
                call(terms, "has", [Text(text), Pattern(pattern), Number(*count as i64)])
            }
            Self::Matches(text, anchor, pattern) => {
                call(terms, anchor.name(), [Text(text), Pattern(pattern)])
            }
            Self::Compare(left, comparison, right) => {
                call(terms, comparison.name(), [Text(left), Text(right)])
            }
            Self::Not(test) => call(terms, "not", [Test(test)]),
        }
    }
}

impl List {
    fn print(&self, text: &Text, terms: &mut Terms) -> Result<TermId, Full> {
        use Part::{Number, Pattern, Printed, Quoted, Test, Text};
        let mut items = Printed(match &self.split {
            Split::At(pattern) => call(terms, "split", [Text(text), Pattern(pattern)]),
            Split::Matches(pattern) => call(terms, "matches", [Text(text), Pattern(pattern)]),
            Split::Groups(size) => call(terms, "groups", [Text(text), Number((*size).into())]),
        }?);
        for stage in &self.stages {
            items = Printed(match *stage {
                Stage::Filter(ref test) => call(terms, "filter", [items, Test(test)]),
                Stage::Map(ref body) => call(terms, "map", [items, Text(body)]),
                Stage::Order(order) => call(terms, order.name(), [items]),
                Stage::Every { step, first } => {
                    call(terms, "every", [items, Number(step as i64), Number(first as i64)])
                }
            }?);
        }
        match &self.end {
            End::Join { separator, last } if separator == last => {
                call(terms, "join", [items, Quoted(last)])
            }
            End::Join { separator, last } => {
                call(terms, "join", [items, Quoted(separator), Quoted(last)])
            }
            End::Count => call(terms, "count", [items]),
            End::Pick(index) => call(terms, "pick", [items, Number((*index).into())]),
        }
    }
}
