//! Reads a formula as Excel, LibreOffice and language models write it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::functions::Function;
use super::{Expression, Formula, MAX_LENGTH, MAX_NESTING, Operator};
use crate::error::{Error, ErrorKind};
use crate::message::Message;

/// A formula at the start of some text.
pub(super) struct Read {
    pub(super) formula: Formula,
    /// How many bytes of the text it took.
    pub(super) len: usize,
    /// Whether brackets had to be closed for it.
    pub(super) is_mended: bool,
}

impl Formula {
    /// The formula that is all of `source`.
    pub(in crate::languages::sheet) fn parse(source: &str, from_1904: bool) -> Result<Self, Error> {
        match read(source, from_1904)? {
            Read { formula, len, is_mended: false } if len == source.trim_end().len() => {
                Ok(formula)
            }
            Read { len, .. } => Err(unexpected(&source[len..])),
        }
    }
}

pub(super) fn read(source: &str, from_1904: bool) -> Result<Read, Error> {
    let source = &source[..source.floor_char_boundary(4 * MAX_LENGTH)];
    let mut reader =
        Reader { rest: source, names: Vec::new(), row: None, depth: 0, is_mended: false };
    reader.take("=");
    let expression = reader.expression(0)?;
    // One level of brackets can hold a chain of each kind of operator.
    if expression.depth() > 2 * MAX_NESTING {
        return Err(too_deep());
    }
    let len = source.len() - reader.rest.len();
    if source[..len].chars().count() > MAX_LENGTH {
        let message = Message::new("formula-too-long", "a formula has at most {} characters");
        return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_LENGTH)));
    }
    Ok(Read { formula: Formula::new(expression, from_1904), len, is_mended: reader.is_mended })
}

#[cold]
fn fault(code: &'static str, english: &'static str, about: &str) -> Error {
    Error::new(
        ErrorKind::Syntax,
        Message::new(code, english).with(&about[..about.floor_char_boundary(24)]),
    )
}

fn too_deep() -> Error {
    let message = Message::new("formula-too-deep", "a formula nests at most {} levels deep");
    Error::new(ErrorKind::TooLarge, message.with(MAX_NESTING))
}

fn unexpected(rest: &str) -> Error {
    match rest.trim() {
        "" => fault("formula-unfinished", "the formula ends too soon{}", ""),
        rest => fault("formula-syntax", "the formula cannot be read from `{}`", rest),
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The names that are bound here.
    names: Vec<&'a str>,
    /// The row that references are to.
    row: Option<u32>,
    depth: usize,
    is_mended: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let word;
        (word, self.rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        word
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '.' | '$'))
    }

    fn close(&mut self, bracket: &str) -> Result<(), Error> {
        let is_closed = self.take(bracket);
        self.is_mended |= !is_closed;
        let is_at_end = self.rest.lines().next().is_none_or(|line| line.trim().is_empty());
        if is_closed || is_at_end { Ok(()) } else { Err(unexpected(self.rest)) }
    }

    fn operator(&self) -> Option<Operator> {
        // A new line that starts with `=` or a dash is the next formula or the next point of a list.
        let rest = self.rest.trim_start();
        let is_new_line =
            self.depth <= 1 && self.rest[..self.rest.len() - rest.len()].contains('\n');
        let found = Operator::ALL.iter().find(|(_, sign, _)| rest.starts_with(sign))?;
        (!is_new_line || found.0 == Operator::Join).then_some(found.0)
    }

    /// An expression whose operators all bind more tightly than `binding`.
    fn expression(&mut self, binding: u8) -> Result<Expression, Error> {
        let mut left = self.nested(Self::operand)?;
        while let Some(level) = self.operator().map(Operator::binding).filter(|&it| it > binding) {
            let mut rest = Vec::new();
            while let Some(operator) = self.operator().filter(|it| it.binding() == level) {
                self.take(operator.sign());
                rest.push((operator, self.nested(|reader| reader.expression(level))?));
            }
            left = Expression::Chain(Box::new(left), rest);
        }
        Ok(left)
    }

    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Expression, Error>,
    ) -> Result<Expression, Error> {
        if self.depth > MAX_NESTING {
            return Err(too_deep());
        }
        self.depth += 1;
        let expression = read(self);
        self.depth -= 1;
        expression
    }

    fn operand(&mut self) -> Result<Expression, Error> {
        while self.take("+") || self.take("@") {}
        let operand = if self.take("-") {
            match self.nested(Self::operand)? {
                Expression::Number(number) => Expression::Number(-number),
                other => Expression::Negation(Box::new(other)),
            }
        } else if self.take("(") {
            let inner = self.expression(0)?;
            self.close(")").map(|()| inner)?
        } else if self.take("{") {
            Expression::Array(self.list("}", None)?)
        } else {
            self.atom()?
        };
        let hundredth = || alloc::vec![(Operator::Divide, Expression::Number(100.0))];
        Ok(if self.take("%") { Expression::Chain(Box::new(operand), hundredth()) } else { operand })
    }

    fn atom(&mut self) -> Result<Expression, Error> {
        let start = self.rest.trim_start();
        if start.starts_with(['"', '“']) {
            return self.text();
        }
        if start.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return self.number().ok_or_else(|| unexpected(start));
        }
        let word = self.word();
        if self.rest.starts_with('(') && self.take("(") {
            return self.call(word);
        }
        if self.names.iter().any(|name| name.eq_ignore_ascii_case(word)) {
            return Ok(Expression::Name(word.to_ascii_lowercase().into()));
        }
        if let Some(truth) = ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(word)) {
            return Ok(Expression::Boolean(truth == 1));
        }
        let first = self.column(word).ok_or_else(|| unexpected(start))??;
        if !self.rest.starts_with(':') || !self.take(":") {
            return Ok(Expression::Cell(first));
        }
        let word = self.word();
        let last = self.column(word).ok_or_else(|| unexpected(start))??;
        Ok(Expression::Range(first.min(last), first.max(last)))
    }

    fn text(&mut self) -> Result<Expression, Error> {
        let (start, mut text) = (self.rest, String::new());
        let closing = if self.take("“") { '”' } else { '"' };
        while closing == '”' && text.is_empty() || self.take("\"") {
            let (part, rest) = self.rest.split_once(closing).ok_or_else(|| unexpected(start))?;
            text.push_str(part);
            self.rest = rest;
            if closing == '”' || !rest.starts_with('"') {
                break;
            }
            text.push('"');
        }
        Ok(Expression::Text(text.into()))
    }

    fn number(&mut self) -> Option<Expression> {
        let start = self.rest.trim_start();
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        if let Some(exponent) = self.rest.strip_prefix(['E', 'e']) {
            self.rest = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            self.take_while(|c| c.is_ascii_digit());
        }
        let number: f64 = start[..start.len() - self.rest.len()].parse().ok()?;
        number.is_finite().then_some(Expression::Number(number))
    }

    /// The column of a reference such as `$B2`; `None` if `word` is no reference.
    fn column(&mut self, word: &str) -> Option<Result<usize, Error>> {
        let (column, row) = reference(word)?;
        Some(match *self.row.get_or_insert(row) == row {
            true => Ok(column),
            false => Err(fault(
                "formula-other-row",
                "`{}` is on another row; a formula may read only its own",
                word,
            )),
        })
    }

    fn call(&mut self, name: &str) -> Result<Expression, Error> {
        let name = name.trim_start_matches("_xlfn.").trim_start_matches("_xlws.");
        let function = Function::named(name)
            .ok_or_else(|| fault("formula-unknown-function", "`{}` is not available", name))?;
        if function.name == "ROW"
            && let Some(row) = self.counted_row()
        {
            // `ROW(A1)` counts from the first row of the table, wherever that is.
            let offset = alloc::vec![(Operator::Add, Expression::Number(f64::from(row) - 2.0))];
            return Ok(Expression::Chain(Box::new(Expression::Call(function, Vec::new())), offset));
        }
        let bound = self.names.len();
        let arguments = self.list(")", Some(function.name))?;
        self.names.truncate(bound);
        if !function.arguments.contains(&arguments.len()) {
            return Err(fault(
                "formula-arguments",
                "`{}` has the wrong number of arguments",
                function.name,
            ));
        }
        Ok(Expression::Call(function, arguments))
    }

    fn counted_row(&mut self) -> Option<u32> {
        let (word, rest) = self.rest.split_once(')')?;
        reference(word.trim()).inspect(|_| self.rest = rest).map(|(_, row)| row)
    }

    /// The items up to a closing bracket.
    fn list(&mut self, bracket: &str, function: Option<&str>) -> Result<Vec<Expression>, Error> {
        let mut items = Vec::new();
        if self.take(bracket) {
            return Ok(items);
        }
        loop {
            let binds =
                function == Some("LAMBDA") || function == Some("LET") && items.len() % 2 == 0;
            items.push(match self.binding().filter(|_| binds) {
                Some((name, rest)) => {
                    self.names.push(name);
                    self.rest = rest;
                    Expression::Name(name.to_ascii_lowercase().into())
                }
                None if self.rest.trim_start().starts_with([',', ';', ')']) => Expression::Omitted,
                None => self.expression(0)?,
            });
            if !self.take(",") && !self.take(";") {
                return self.close(bracket).map(|()| items);
            }
        }
    }

    /// The word that comes next and what follows it, if that is a separator.
    fn binding(&self) -> Option<(&'a str, &'a str)> {
        let mut ahead = Reader { names: Vec::new(), ..*self };
        let name = ahead.word();
        (!name.is_empty() && ahead.rest.trim_start().starts_with([',', ';']))
            .then_some((name, ahead.rest))
    }
}

/// The column, from 0, and the row of a reference.
fn reference(word: &str) -> Option<(usize, u32)> {
    let word = word.strip_prefix('$').unwrap_or(word);
    let (letters, row) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let place = |column: usize, letter: u8| {
        column * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1
    };
    let column = (1..=3).contains(&letters.len()).then(|| letters.bytes().fold(0, place) - 1)?;
    Some((column, row.strip_prefix('$').unwrap_or(row).parse().ok()?))
}
