//! From a term to a tree, checking everything that the interpreter relies on.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::{NonZeroI32, NonZeroUsize};
use core::str::FromStr;

use super::super::formula::Formula;
use super::super::quantity::{AmbiguousReader, Quantity, Typing};
use super::super::text::{
    Brackets, Case, CaseMapping, Class, Cut, Edit, MAX_SUBSTITUTIONS, Mask, NamePart, Pattern,
    Shape, Take, Tidy, Token,
};
use super::{Anchor, Comparison, End, List, Node, Order, Program, Split, Stage, Test, Text};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::order::Ordered;
use crate::term::{Term, TermId, Terms, calls};

/// How deep operators may nest. Learned programs stay under half of it.
const MAX_NESTING: usize = 32;

impl Program {
    pub(crate) fn parse(terms: &Terms, program: TermId) -> Result<Self, Error> {
        let typed = Typing::parse(terms, program)?;
        let formulas = formulas(terms, program)?;
        let mut parser = Parser {
            terms,
            formulas,
            columns: Vec::new(),
            has_branches: false,
            ambiguous_inputs: Vec::new(),
            depth: 0,
            in_list: false,
        };
        let text = parser.text(typed.as_ref().map_or(program, |&(_, body)| body))?;
        Ok(Self {
            text,
            typing: typed.map(|(typing, _)| typing),
            columns: parser.columns,
            has_branches: parser.has_branches,
            ambiguous_inputs: parser.ambiguous_inputs,
        })
    }
}

/// Every formula of a program, in the order of the ids. They are read first, since the stack has no
/// room for a deep one on top of a deep program.
fn formulas(terms: &Terms, program: TermId) -> Result<Vec<(TermId, Formula)>, Error> {
    let mut formulas = Vec::new();
    for call in calls(terms, program) {
        let (source, from_1904) = match terms.as_call(call) {
            Some(("formula", &[source])) => (source, false),
            Some(("formula", &[source, epoch])) if terms.as_symbol(epoch) == Some("from-1904") => {
                (source, true)
            }
            _ => continue,
        };
        if let Some(source) = terms.as_text(source) {
            formulas.push((call, Formula::parse(source, from_1904)?));
        }
    }
    formulas.order_by_key(|&(call, _)| call);
    Ok(formulas)
}

struct Parser<'a> {
    terms: &'a Terms,
    formulas: Vec<(TermId, Formula)>,
    columns: Vec<usize>,
    has_branches: bool,
    ambiguous_inputs: Vec<(Text, AmbiguousReader)>,
    depth: usize,
    /// Lists do not nest, so a program's time is linear in the length of a cell.
    in_list: bool,
}

impl<'a> Parser<'a> {
    #[cold]
    fn unexpected(&self, term: TermId) -> Error {
        let found: String = self.terms.display(term).to_string().chars().take(60).collect();
        let message =
            Message::new("sheet-syntax", "`{}` has no meaning at its place in the program");
        Error::new(ErrorKind::Syntax, message.with(found))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_NESTING {
            let message = Message::new("sheet-too-deep", "operators nest more than {} levels deep");
            return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_NESTING)));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn call(&self, term: TermId) -> Result<(&'a str, &'a [TermId]), Error> {
        self.terms.as_call(term).ok_or_else(|| self.unexpected(term))
    }

    fn quoted(&self, term: TermId) -> Result<&'a str, Error> {
        self.terms.as_text(term).ok_or_else(|| self.unexpected(term))
    }

    fn symbol<T>(&self, term: TermId, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Error> {
        self.terms.as_symbol(term).and_then(read).ok_or_else(|| self.unexpected(term))
    }

    fn number<T: FromStr>(&self, term: TermId) -> Result<T, Error> {
        self.symbol(term, |digits| digits.parse().ok())
    }

    fn index(&self, term: TermId) -> Result<i32, Error> {
        self.number(term).map(NonZeroI32::get)
    }

    fn character(&self, term: TermId) -> Result<char, Error> {
        self.quoted(term)?.parse().map_err(|_| self.unexpected(term))
    }

    fn pair(&self, term: TermId) -> Result<(TermId, &'a str), Error> {
        let Term::List(&[key, value]) = self.terms.get(term) else {
            return Err(self.unexpected(term));
        };
        Ok((key, self.quoted(value)?))
    }

    fn read(&mut self, column: usize) {
        if let Err(place) = self.columns.binary_search(&column) {
            self.columns.insert(place, column);
        }
    }

    fn formula(&mut self, term: TermId) -> Result<Node, Error> {
        let place = self.formulas.binary_search_by_key(&term, |it| it.0);
        let place = place.ok().filter(|_| !self.in_list).ok_or_else(|| self.unexpected(term))?;
        let formula = self.formulas[place].1.clone();
        formula.columns().into_iter().for_each(|column| self.read(column));
        Ok(Node::Formula(formula))
    }

    fn texts(&mut self, terms: &[TermId]) -> Result<Vec<Text>, Error> {
        terms.iter().map(|&term| self.text(term)).collect()
    }

    fn text(&mut self, term: TermId) -> Result<Text, Error> {
        let node = match self.terms.get(term) {
            Term::Text(text) => Node::Constant(text.into()),
            Term::Symbol("item") if self.in_list => Node::Item,
            Term::Symbol(_) => {
                let column: u16 = self.symbol(term, |name| name.strip_prefix('x')?.parse().ok())?;
                self.read(column.into());
                Node::Column(column.into())
            }
            Term::List(_) => self.nested(|parser| parser.operator(term))?,
        };
        Ok(node.into())
    }

    fn operator(&mut self, term: TermId) -> Result<Node, Error> {
        let (name, arguments) = self.call(term)?;
        self.has_branches |= matches!(name, "if" | "or" | "formula" | "join" | "count" | "pick");
        Ok(match (name, arguments) {
            ("formula", _) => self.formula(term)?,
            ("concat", parts) => Node::Concat(self.texts(parts)?),
            ("join-filled", &[separator, ref parts @ ..]) => {
                Node::JoinFilled(self.quoted(separator)?.into(), self.texts(parts)?)
            }
            ("if", &[test, yes, no]) => Node::If(self.test(test)?, self.text(yes)?, self.text(no)?),
            ("or", &[first, second]) => Node::Or(self.text(first)?, self.text(second)?),
            ("without", &[text, part]) => Node::Without(self.text(text)?, self.text(part)?),
            ("lookup", &[key, ref pairs @ ..]) => {
                let pairs = pairs.iter().map(|&pair| {
                    let (key, value) = self.pair(pair)?;
                    Ok((self.quoted(key)?.into(), value.into()))
                });
                let pairs = pairs.collect::<Result<_, Error>>()?;
                Node::Lookup(self.text(key)?, pairs)
            }
            ("join" | "count" | "pick", _) if !self.in_list => self.list(term)?,
            _ => self.cut_edit_or_quantity(term)?,
        })
    }

    fn cut_edit_or_quantity(&mut self, term: TermId) -> Result<Node, Error> {
        let (name, arguments) = self.call(term)?;
        if let (Some(take), &[text, pattern, index]) = (Take::named(name), arguments) {
            let cut = Cut { take, pattern: self.pattern(pattern)?, index: self.index(index)? };
            return Ok(Node::Cut(self.text(text)?, cut));
        }
        if let [text, rest @ ..] = arguments
            && let Some(edit) = self.edit(name, rest)?
        {
            return Ok(Node::Edit(self.text(*text)?, edit));
        }
        let (quantity, inputs) =
            Quantity::parse(self.terms, term)?.ok_or_else(|| self.unexpected(term))?;
        let inputs = self.texts(&inputs)?;
        if !self.in_list {
            let readers = quantity.list_ambiguous_readers().into_iter();
            self.ambiguous_inputs
                .extend(readers.map(|(index, reader)| (inputs[index].clone(), reader)));
        }
        Ok(Node::Quantity(inputs, quantity))
    }

    fn edit(&self, name: &str, arguments: &[TermId]) -> Result<Option<Edit>, Error> {
        Ok(Some(match (name, arguments) {
            (_, []) => {
                let case = Case::named(name).map(|case| Edit::Case(case, CaseMapping::Default));
                return Ok(case.or(Tidy::named(name).map(Edit::Tidy)));
            }
            (_, &[mapping]) if self.terms.as_symbol(mapping) == Some("turkic") => {
                return Ok(Case::named(name).map(|case| Edit::Case(case, CaseMapping::Turkic)));
            }
            ("keep", &[pattern]) => Edit::Keep(self.pattern(pattern)?),
            ("remove", &[pattern]) => Edit::remove(self.pattern(pattern)?),
            ("replace", &[old, new]) => Edit::Replace(self.pattern(old)?, self.quoted(new)?.into()),
            ("regroup", &[template]) => Edit::Regroup(self.quoted(template)?.into()),
            ("pad", &[width, with]) => Edit::Pad(self.index(width)?, self.character(with)?),
            ("mask", &[class, first, last, with]) => Edit::Mask(Mask {
                class: self.symbol(class, Class::named)?,
                shown_first: self.number(first)?,
                shown_last: self.number(last)?,
                with: self.character(with)?,
            }),
            ("substitute", pairs) if pairs.len() <= MAX_SUBSTITUTIONS => {
                let pairs = pairs.iter().map(|&pair| {
                    let (old, new) = self.pair(pair)?;
                    Ok((self.pattern(old)?, new.into()))
                });
                Edit::Substitute(pairs.collect::<Result<_, Error>>()?)
            }
            _ => return Ok(None),
        }))
    }

    fn pattern(&self, term: TermId) -> Result<Pattern, Error> {
        match (self.terms.as_text(term), self.terms.as_call(term)) {
            (Some(literal), _) => Ok(Pattern::literal(literal)),
            (_, Some(("keyword", &[word]))) => Ok(Pattern::Keyword(self.quoted(word)?.into())),
            (_, Some(("any-of", &[marks]))) => Ok(Pattern::AnyOf(self.quoted(marks)?.into())),
            (_, Some(("shape", &[shape]))) => Ok(Pattern::Shape(Shape(self.quoted(shape)?.into()))),
            _ => self.symbol(term, |name| {
                (name.strip_suffix('+').and_then(Class::named).map(Pattern::Run))
                    .or_else(|| Class::named(name).map(Pattern::One))
                    .or_else(|| Token::named(name).map(Pattern::Token))
                    .or_else(|| Brackets::named(name).map(Pattern::Enclosed))
                    .or_else(|| NamePart::named(name).map(Pattern::Name))
            }),
        }
    }

    fn test(&mut self, term: TermId) -> Result<Test, Error> {
        let (name, arguments) = self.call(term)?;
        Ok(match (name, Anchor::named(name), Comparison::named(name), arguments) {
            ("not", .., &[test]) => Test::Not(Box::new(self.nested(|parser| parser.test(test))?)),
            ("has", .., &[text, pattern, count]) => {
                Test::Has(self.text(text)?, self.pattern(pattern)?, self.number(count)?)
            }
            (_, Some(anchor), _, &[text, pattern]) => {
                Test::Matches(self.text(text)?, anchor, self.pattern(pattern)?)
            }
            (_, _, Some(comparison), &[left, right]) => {
                Test::Compare(self.text(left)?, comparison, self.text(right)?)
            }
            _ => return Err(self.unexpected(term)),
        })
    }

    fn list(&mut self, term: TermId) -> Result<Node, Error> {
        let join = |separator, last| -> Result<_, Error> {
            Ok(End::Join {
                separator: self.quoted(separator)?.into(),
                last: self.quoted(last)?.into(),
            })
        };
        let (end, mut items) = match self.call(term)? {
            ("join", &[items, separator]) => (join(separator, separator)?, items),
            ("join", &[items, separator, last]) => (join(separator, last)?, items),
            ("count", &[items]) => (End::Count, items),
            ("pick", &[items, index]) => (End::Pick(self.index(index)?), items),
            _ => return Err(self.unexpected(term)),
        };
        let mut stages = Vec::new();
        let (text, split) = loop {
            match self.call(items)? {
                ("split", &[text, pattern]) => break (text, Split::At(self.pattern(pattern)?)),
                ("matches", &[text, pattern]) => {
                    break (text, Split::Matches(self.pattern(pattern)?));
                }
                ("groups", &[text, size]) => break (text, Split::Groups(self.index(size)?)),
                (_, &[inner, ..]) => {
                    stages.insert(0, self.stage(core::mem::replace(&mut items, inner))?)
                }
                _ => return Err(self.unexpected(items)),
            }
        };
        Ok(Node::List(self.text(text)?, List { split, stages, end }))
    }

    fn stage(&mut self, term: TermId) -> Result<Stage, Error> {
        self.in_list = true;
        let stage = match self.call(term)? {
            ("filter", &[_, test]) => Stage::Filter(self.test(test)?),
            ("map", &[_, body]) => Stage::Map(self.text(body)?),
            ("every", &[_, step, first]) => Stage::Every {
                step: self.number(step).map(NonZeroUsize::get)?,
                first: self.number(first)?,
            },
            (name, [_]) => Stage::Order(Order::named(name).ok_or_else(|| self.unexpected(term))?),
            _ => return Err(self.unexpected(term)),
        };
        self.in_list = false;
        Ok(stage)
    }
}
