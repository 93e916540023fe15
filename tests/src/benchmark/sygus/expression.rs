//! Just enough of s-expressions to hand a problem to a peer and to size its answer.

use std::fmt;

use crate::Result;

#[derive(Clone)]
pub(super) enum Expression {
    Atom(String),
    List(Vec<Expression>),
}

use Expression::{Atom, List};

pub(super) fn read(mut text: &str) -> Result<Vec<Expression>> {
    let mut open = vec![Vec::new()];
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        let mut item = None;
        match first {
            '(' => open.push(Vec::new()),
            ')' => item = open.pop().map(List),
            ';' => length = text.find('\n').unwrap_or(text.len()),
            _ if first.is_whitespace() => {}
            '"' => {
                length = 0;
                while text[length..].starts_with('"') {
                    length += text[length + 1..].find('"').ok_or("a string is never closed")? + 2;
                }
                item = Some(Atom(text[..length].into()));
            }
            _ => {
                let ends = |it: char| it.is_whitespace() || "()\";".contains(it);
                length = text.find(ends).unwrap_or(text.len());
                item = Some(Atom(text[..length].into()));
            }
        }
        open.last_mut().ok_or("a bracket closes nothing")?.extend(item);
        text = &text[length..];
    }
    Ok(open.pop().filter(|_| open.is_empty()).ok_or("a bracket is never closed")?)
}

impl Expression {
    fn items(&self) -> &[Self] {
        if let List(items) = self { items } else { &[] }
    }

    fn is(&self, name: &str) -> bool {
        matches!(self.items().first(), Some(Atom(head)) if head == name)
    }

    /// The same in SyGuS-IF 2, which is all that cvc5 reads.
    pub(super) fn modernised(&self) -> Self {
        let atom = |name: &str| Atom(name.into());
        let mut items: Vec<_> = self.items().iter().map(Self::modernised).collect();
        match self {
            Atom(name) if name == "int.to.str" => return atom("str.from_int"),
            Atom(name) if name == "str.to.int" => return atom("str.to_int"),
            Atom(name) if name.parse::<i64>().is_ok_and(i64::is_negative) => {
                items = vec![atom("-"), atom(&name[1..])];
            }
            Atom(_) => return self.clone(),
            _ if self.is("BitVec") => items.insert(0, atom("_")),
            _ if self.is("synth-fun") && items.len() == 5 => {
                let declaration =
                    |group: &Self| List(group.items().iter().take(2).cloned().collect());
                items.insert(4, List(items[4].items().iter().map(declaration).collect()));
            }
            List(_) => {}
        }
        List(items)
    }

    /// The node count of the body of the first `define-fun` in it.
    pub(super) fn defined_size(&self) -> Option<usize> {
        if self.is("define-fun") {
            return self.items().last().map(Self::size);
        }
        self.items().iter().find_map(Self::defined_size)
    }

    /// A negative number is one node however it is written.
    fn size(&self) -> usize {
        match self.items() {
            [_, Atom(number)] if self.is("-") && number.parse::<u64>().is_ok() => 1,
            items => items.iter().map(Self::size).sum::<usize>().max(1),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Atom(text) => f.write_str(text),
            List(items) => {
                write!(f, "({})", Vec::from_iter(items.iter().map(Self::to_string)).join(" "))
            }
        }
    }
}
