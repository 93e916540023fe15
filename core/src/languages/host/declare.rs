//! How a host declares its language.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::{Host, HostOutput, HostValue, Meaning, Operator, Representation};
use crate::error::{Error, ErrorKind};
use crate::grammar::{AnyLanguage, Form, Grammar, MAX_ARITY, MAX_CELL_BYTES, Role, Sort};
use crate::message::Message;
use crate::term::{Token, Tokens};

/// The most types, and the most inputs, constants and operators together.
const MAX_TYPES: usize = 256;
const MAX_RULES: usize = 20_000;

/// A type of a [`HostGrammar`]. They are numbered from 0 as they are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostType(pub usize);

/// An operator of a [`HostGrammar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostOperator(pub usize);

/// A language of the host's own, as it is being declared.
///
/// Types are the grammar's nonterminals, so two types of one representation keep terms apart. A
/// callback must give the same value for the same arguments, and may be called from any thread
/// that learns or applies a program.
///
/// ```
/// use likewise::{Batch, Cells, HostGrammar, HostValue, Representation, Session};
///
/// let mut grammar = HostGrammar::default();
/// let number = grammar.add_type(Representation::Integer)?;
/// grammar.add_input(0, number)?;
/// grammar.add_constant(HostValue::Integer(1), number)?;
/// grammar.add_operator("times", &[number, number], number, |arguments, output| {
///     output.set_integer(arguments[0].integer().checked_mul(arguments[1].integer()));
/// })?;
///
/// let mut session = Session::new(grammar.language(number)?);
/// let sides = Cells::collect(["2", "3"])?;
/// let rows = Batch::new(2, [sides.column()])?;
/// session.set_example(rows.row(0), "4")?;
/// session.set_example(rows.row(1), "9")?;
/// assert_eq!(session.learn(None)?.program()?.to_string(), "(times x0 x0)");
/// # Ok::<(), likewise::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct HostGrammar {
    pub(super) grammar: Grammar,
    pub(super) types: Vec<Representation>,
    /// One for each rule.
    pub(super) operators: Vec<Operator>,
}

impl fmt::Debug for HostGrammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grammar.fmt(f)
    }
}

fn require(holds: bool, code: &'static str, english: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::Invalid, Message::new(code, english))) }
}

fn require_room(has_room: bool) -> Result<(), Error> {
    let english = "a language has at most {} types and {} rules, and an operator {} arguments";
    let message =
        || Message::new("host-too-large", english).with(MAX_TYPES).with(MAX_RULES).with(MAX_ARITY);
    if has_room { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
}

impl HostGrammar {
    /// Adds a type.
    pub fn add_type(&mut self, representation: Representation) -> Result<HostType, Error> {
        require_room(self.types.len() < MAX_TYPES)?;
        self.types.push(representation);
        Ok(HostType(self.grammar.add_sort(true)))
    }

    /// Lets programs read an input column as a value of a type, under the name `x0`, `x1`, ….
    pub fn add_input(&mut self, column: usize, of: HostType) -> Result<(), Error> {
        require(column < u16::MAX.into(), "host-column", "no table has so many columns")?;
        self.add_rule(Form::Symbol(format!("x{column}")), of, Meaning::Input(column)).map(drop)
    }

    /// Adds a constant, which programs write as a number or as a string literal. For a constant
    /// with a name, add an operator without arguments.
    pub fn add_constant(&mut self, value: HostValue<'_>, of: HostType) -> Result<(), Error> {
        let (number, text) = (value.integer(), String::from(value.text()));
        let (form, representation) = match value {
            HostValue::Integer(_) => (Form::Symbol(number.to_string()), Representation::Integer),
            HostValue::Text(_) => (Form::Text(text.clone()), Representation::Text),
        };
        self.require_representation(of, representation)?;
        let is_valid = number != i64::MIN && text.len() <= MAX_CELL_BYTES;
        require(is_valid, "host-constant", "the constant is too large for a value")?;
        let evaluate = Arc::new(move |_: &[HostValue<'_>], output: &mut HostOutput<'_>| {
            output.set_integer(number);
            output.push_text(&text);
        });
        self.add_rule(form, of, Meaning::Callback(evaluate)).map(drop)
    }

    /// Adds an operator, which programs write as `(name arguments…)`, or as `name` if it has none.
    /// Operators may share a name if their types differ.
    pub fn add_operator(
        &mut self,
        name: &str,
        arguments: &[HostType],
        result: HostType,
        evaluate: impl Fn(&[HostValue<'_>], &mut HostOutput<'_>) + Send + Sync + 'static,
    ) -> Result<HostOperator, Error> {
        self.add_rule(self.call(name, arguments)?, result, Meaning::Callback(Arc::new(evaluate)))
    }

    /// Adds `(name test yes no)`, which is `yes` where `test` is the integer 1 and `no` elsewhere.
    /// With one on the type of whole programs, the search can split the examples into cases.
    pub fn add_conditional(
        &mut self,
        name: &str,
        test: HostType,
        of: HostType,
    ) -> Result<(), Error> {
        self.require_representation(test, Representation::Integer)?;
        let operator =
            self.add_rule(self.call(name, &[test, of, of])?, of, Meaning::Conditional)?;
        self.grammar.rules[operator.0].role = Role::Conditional { truth: 1 };
        Ok(())
    }

    /// Adds `(name left right)`, which joins two texts. The search then spells outputs piece by
    /// piece, which goes much further than enumeration does.
    pub fn add_concatenation(&mut self, name: &str, of: HostType) -> Result<(), Error> {
        self.require_representation(of, Representation::Text)?;
        let operator = self.add_operator(name, &[of, of], of, |arguments, output| {
            arguments.iter().for_each(|argument| output.push_text(argument.text()));
        })?;
        self.grammar.rules[operator.0].role = Role::Concatenation;
        Ok(())
    }

    /// Says that swapping an operator's two arguments never changes its value.
    pub fn set_commutative(&mut self, operator: HostOperator) -> Result<(), Error> {
        let is_even = matches!(self.arguments(operator)?, [left, right] if left == right);
        require(is_even, "host-commutative", "only two arguments of one type can commute")?;
        self.grammar.rules[operator.0].role = Role::Commutative;
        Ok(())
    }

    /// Lets the search work back through an operator. Given a result and the other arguments in
    /// order, `invert` gives what `argument`, counted from 0, must be. It may guess, or give
    /// nothing: a program is always checked by running it.
    pub fn add_inverse(
        &mut self,
        operator: HostOperator,
        argument: usize,
        invert: impl Fn(HostValue<'_>, &[HostValue<'_>], &mut HostOutput<'_>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let arity = self.arguments(operator)?.len();
        require(argument < arity, "host-argument", "the operator has no such argument")?;
        let Operator { ways, inverses, .. } = &mut self.operators[operator.0];
        let way = u8::MAX >> (8 - arity) & !(1 << argument);
        require(!ways.contains(&way), "host-inverse", "that argument already has an inverse")?;
        ways.push(way);
        inverses.push(Arc::new(invert));
        Ok(())
    }

    /// The language, as declared so far, whose programs give a value of `result`.
    pub fn language(&self, result: HostType) -> Result<AnyLanguage, Error> {
        let mut host = self.clone();
        host.grammar.start = self.sort(result)?;
        Ok(AnyLanguage(Arc::new(Host(Arc::new(host)))))
    }

    fn sort(&self, of: HostType) -> Result<Sort, Error> {
        require(of.0 < self.types.len(), "host-type", "the grammar has no such type").map(|()| of.0)
    }

    fn arguments(&self, operator: HostOperator) -> Result<&[Sort], Error> {
        let rule = self.grammar.rules.get(operator.0);
        require(rule.is_some(), "host-operator", "the grammar has no such operator")?;
        Ok(&self.grammar.rules[operator.0].arguments)
    }

    fn require_representation(&self, of: HostType, needed: Representation) -> Result<(), Error> {
        let english = "the type has the wrong representation for this";
        require(self.types[self.sort(of)?] == needed, "host-representation", english)
    }

    fn call(&self, name: &str, arguments: &[HostType]) -> Result<Form, Error> {
        require_room(arguments.len() <= MAX_ARITY)?;
        let is_symbol = Tokens::new(name).next() == Some((0, Token::Symbol(name)));
        let english = "an operator's name is one word, without brackets, quotes, bars or `;`";
        require(is_symbol && !name.contains('|'), "host-name", english)?;
        let sorts = arguments.iter().map(|&of| self.sort(of)).collect::<Result<Vec<_>, _>>()?;
        Ok(if sorts.is_empty() { Form::symbol(name) } else { Form::call(name, &sorts) })
    }

    fn add_rule(
        &mut self,
        form: Form,
        of: HostType,
        meaning: Meaning,
    ) -> Result<HostOperator, Error> {
        require_room(self.operators.len() < MAX_RULES)?;
        let sort = self.sort(of)?;
        let mut rules = self.grammar.sorts[sort].rules.iter();
        let is_new = rules.all(|&rule| self.grammar.rule(rule).form != form);
        require(is_new, "host-duplicate", "the type already has this input, constant or operator")?;
        self.grammar.add_rule(sort, form);
        self.operators.push(Operator { meaning, ways: Vec::new(), inverses: Vec::new() });
        Ok(HostOperator(self.operators.len() - 1))
    }
}
