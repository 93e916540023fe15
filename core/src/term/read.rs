//! Reads s-expressions in SMT-LIB's syntax: `;` starts a comment, and `""` is a quote in a string.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::{Full, MAX_DEPTH, Term, TermId, Terms};
use crate::error::{Error, ErrorKind};
use crate::message::Message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Open,
    Close,
    Symbol(&'a str),
    Text(Cow<'a, str>),
    /// A quote that nothing closes.
    StrayQuote,
}

/// The tokens of a source, each with its byte offset. It never fails, so damaged text can be read.
pub(crate) struct Tokens<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = self.source[self.at..].trim_ascii_start();
        while rest.starts_with(';') {
            rest = rest.split_once('\n')?.1.trim_ascii_start();
        }
        let (token, len) = match rest.as_bytes().first()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b'"' => string(rest).unwrap_or((Token::StrayQuote, 1)),
            _ => {
                let len = symbol_len(rest);
                (Token::Symbol(&rest[..len]), len)
            }
        };
        let start = self.source.len() - rest.len();
        self.at = start + len;
        Some((start, token))
    }
}

/// A symbol between bars may hold anything but a bar.
fn symbol_len(rest: &str) -> usize {
    let ends = |byte: u8| byte.is_ascii_whitespace() || matches!(byte, b'(' | b')' | b'"' | b';');
    let barred = rest.strip_prefix('|').and_then(|inside| Some(inside.find('|')? + 2));
    barred.or_else(|| rest.bytes().position(ends)).unwrap_or(rest.len())
}

fn string(rest: &str) -> Option<(Token<'_>, usize)> {
    let mut len = 0;
    while rest[len..].starts_with('"') {
        len += rest[len + 1..].find('"')? + 2;
    }
    let inside = &rest[1..len - 1];
    let text =
        if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() };
    Some((Token::Text(text), len))
}

impl Terms {
    /// Every expression of `source`, in order.
    pub(crate) fn read_all(&mut self, source: &str) -> Result<Vec<TermId>, Error> {
        let fault = |at: usize, code, english| {
            let line = source[..at].matches('\n').count() + 1;
            Error::new(ErrorKind::Syntax, Message::new(code, english).with(line))
        };
        let mut items = Vec::new();
        // For each unclosed bracket: its offset, and where its items start.
        let mut open = Vec::new();
        for (at, token) in Tokens::new(source) {
            let item = match token {
                Token::Open if open.len() == MAX_DEPTH => return Err(Full::Depth.into()),
                Token::Open => {
                    open.push((at, items.len()));
                    continue;
                }
                Token::Close => {
                    let Some((_, first)) = open.pop() else {
                        return Err(fault(at, "stray-bracket", "line {}: a `)` closes nothing"));
                    };
                    let list = self.add(Term::List(&items[first..]))?;
                    items.truncate(first);
                    list
                }
                Token::Symbol(name) => self.symbol(name)?,
                Token::Text(text) => self.text(&text)?,
                Token::StrayQuote => {
                    return Err(fault(at, "open-string", "line {}: a string is never closed"));
                }
            };
            items.try_reserve(1)?;
            items.push(item);
        }
        match open.pop() {
            Some((at, _)) => Err(fault(at, "open-bracket", "line {}: a `(` is never closed")),
            None => Ok(items),
        }
    }

    /// The one expression of `source`.
    pub(crate) fn read(&mut self, source: &str) -> Result<TermId, Error> {
        match self.read_all(source)?[..] {
            [term] => Ok(term),
            ref found => Err(Error::new(
                ErrorKind::Syntax,
                Message::new("one-expression", "expected one expression, found {}")
                    .with(found.len()),
            )),
        }
    }
}
