//! A toy arithmetic language that keeps the traits honest, for the tests of every stage.
//!
//! ```text
//! Int   0 | 1 | 2 | x0 | x1 | … | (+ Int Int) | (- Int Int) | (* Int Int) | (/ Int Int)
//!       | (if Test Int Int)
//! Test  (< Int Int)
//! ```
//! A cell is an integer in decimal. Overflow and division by zero do not apply.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::*;
use crate::budget::{Budget, Stop};
use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::term::{TermId, Terms};

pub(crate) struct Toy;

impl From<Toy> for AnyLanguage {
    fn from(toy: Toy) -> Self {
        Self(Arc::new(toy))
    }
}

#[derive(Clone, Copy)]
enum Operator {
    Constant(i64),
    Input(usize),
    Add,
    Subtract,
    Multiply,
    Divide,
    If,
    Less,
}

const INT: Sort = 0;
const TEST: Sort = 1;
const CALLS: [(&str, Operator, Sort, &[Sort], Role); 6] = [
    ("+", Operator::Add, INT, &[INT, INT], Role::Commutative),
    ("-", Operator::Subtract, INT, &[INT, INT], Role::Plain),
    ("*", Operator::Multiply, INT, &[INT, INT], Role::Commutative),
    ("/", Operator::Divide, INT, &[INT, INT], Role::Plain),
    ("if", Operator::If, INT, &[TEST, INT, INT], Role::Conditional { truth: 1 }),
    ("<", Operator::Less, TEST, &[INT, INT], Role::Plain),
];

impl Operator {
    fn value(self, row: Row<'_>, argument: impl Fn(usize) -> Option<i64>) -> Option<i64> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Input(column) => row.cell(column).text.parse().ok(),
            Self::Add => argument(0)?.checked_add(argument(1)?),
            Self::Subtract => argument(0)?.checked_sub(argument(1)?),
            Self::Multiply => argument(0)?.checked_mul(argument(1)?),
            Self::Divide => argument(0)?.checked_div(argument(1)?),
            Self::If => argument(if argument(0)? == 1 { 1 } else { 2 }),
            Self::Less => Some((argument(0)? < argument(1)?).into()),
        }
    }
}

impl Language for Toy {
    fn name(&self) -> &'static str {
        "toy"
    }

    fn compile(&self, terms: &Terms, program: TermId) -> Result<Box<dyn Runner>, Error> {
        let message = Message::new("not-toy", "not a program of the toy language");
        let program = Node::read(terms, program).ok_or(Error::new(ErrorKind::Syntax, message))?;
        Ok(Box::new(program))
    }

    fn enumerable<'a>(
        &'a self,
        task: Task<'a>,
        _: &mut Budget<'_>,
    ) -> Result<Enumerable<'a>, Unbound> {
        let (mut grammar, mut operators) = (Grammar::default(), Vec::new());
        grammar.start = grammar.add_sort(true);
        grammar.add_sort(true);
        for column in 0..task.rows.width() {
            grammar.add_rule(INT, Form::symbol(format!("x{column}")));
            operators.push(Operator::Input(column));
        }
        for number in 0..3 {
            grammar.add_rule(INT, Form::symbol(number.to_string()));
            operators.push(Operator::Constant(number));
        }
        for (name, operator, sort, arguments, role) in CALLS {
            grammar.add_rule(sort, Form::call(name, arguments)).role = role;
            operators.push(operator);
        }
        // No program gives an output that is no number, and none gives this one either.
        let output = |it: &Example| it.output.text.parse().unwrap_or(i64::MIN + 1) as Word;
        let outputs = task.examples.iter().map(output).collect();
        let domain = Box::new(Arithmetic { rows: task.rows, operators });
        Ok(Enumerable { grammar, domain, outputs })
    }
}

struct Node(Operator, Vec<Node>);

impl Node {
    fn read(terms: &Terms, term: TermId) -> Option<Self> {
        if let Some(name) = terms.as_symbol(term) {
            let input = name.strip_prefix('x').and_then(|it| it.parse().ok()).map(Operator::Input);
            return Some(Self(input.or(name.parse().ok().map(Operator::Constant))?, Vec::new()));
        }
        let (name, arguments) = terms.as_call(term)?;
        let call = CALLS.iter().find(|call| call.0 == name && call.3.len() == arguments.len())?;
        let arguments: Option<_> = arguments.iter().map(|&it| Self::read(terms, it)).collect();
        Some(Self(call.1, arguments?))
    }

    fn value(&self, row: Row<'_>) -> Option<i64> {
        self.0.value(row, |index| self.1[index].value(row))
    }
}

impl Runner for Node {
    fn run(&self, row: Row<'_>, _: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        text.push_str(&self.value(row)?.to_string());
        Some((Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        let own = if let Operator::Input(column) = self.0 { column + 1 } else { 0 };
        self.1.iter().map(Self::width).fold(own, usize::max)
    }
}

struct Arithmetic<'a> {
    rows: &'a Batch<'a>,
    operators: Vec<Operator>,
}

impl Domain for Arithmetic<'_> {
    fn apply(
        &mut self,
        rule: RuleId,
        rows: &[usize],
        arguments: &[&[Word]],
        values: &mut [Word],
        _: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        for (lane, value) in values.iter_mut().enumerate() {
            let argument = |at: usize| Some(arguments[at][lane] as i64).filter(|&n| n != i64::MIN);
            let number = self.operators[rule as usize].value(self.rows.row(rows[lane]), argument);
            *value = number.map_or(UNDEFINED, |number| number as Word);
        }
        Ok(())
    }

    fn distance(&self, value: Word, output: Word) -> f32 {
        let gap = (value as i64).abs_diff(output as i64) as f32;
        gap / (gap + 4.0)
    }

    fn inverses(&mut self) -> Option<&mut dyn Inverses> {
        Some(self)
    }
}

impl Inverses for Arithmetic<'_> {
    fn ways(&self, rule: RuleId) -> &[u8] {
        match self.operators[rule as usize] {
            Operator::Add | Operator::Multiply => &[0b01],
            _ => &[],
        }
    }

    fn invert(
        &mut self,
        rule: RuleId,
        known: &[&[Word]],
        goal: &[Want],
        wanted: &mut Vec<Want>,
        _: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let partner = |(want, &known): (&Want, &Word)| {
            let (whole, known) = (want.word()? as i64, known as i64);
            let partner = match self.operators[rule as usize] {
                Operator::Add => whole.checked_sub(known)?,
                _ => whole.checked_div(known).filter(|partner| partner * known == whole)?,
            };
            Some(Want::exactly(partner as Word))
        };
        let partners: Option<Vec<_>> = goal.iter().zip(known[0]).map(partner).collect();
        wanted.extend(partners.into_iter().flatten());
        Ok(())
    }
}
