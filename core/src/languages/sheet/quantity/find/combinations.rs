//! Formulas over several numbers of a row.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rust_decimal::Decimal;

use super::constants::exact;
use super::number_changes::is_near;
use super::number_readings::Operand;
use super::targets::Target;
use super::{Priced, Search};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::number::Notation;
use crate::languages::sheet::quantity::value::{Number, Operator};
use crate::languages::sheet::weights::{Weight, weights};

weights! {
    TWO_NUMBERS = 1.2;
    TWO_NUMBERS_AND_PERCENT = 2.2;
    TWO_NUMBERS_COMPARED = 3.0;
    SEVERAL_NUMBERS = 2.5;
}

/// In postfix, over the operands `a` to `d` and the constants `2`, `3` and `h` (a hundred).
/// The count is of leading operands whose order does not matter.
type Formula = (&'static str, usize, Weight);

const FORMULAS: [Formula; 24] = [
    ("ab+", 2, TWO_NUMBERS),
    ("ab*", 2, TWO_NUMBERS),
    ("ab-", 0, TWO_NUMBERS),
    ("ab/", 0, TWO_NUMBERS),
    ("ab/h*", 0, TWO_NUMBERS_AND_PERCENT),
    ("ab*h/", 2, TWO_NUMBERS_AND_PERCENT),
    ("ab-b/", 0, TWO_NUMBERS_AND_PERCENT),
    ("ab-b/h*", 0, TWO_NUMBERS_AND_PERCENT),
    ("ab-a/h*", 0, TWO_NUMBERS_AND_PERCENT),
    ("aab*+", 0, TWO_NUMBERS_AND_PERCENT),
    ("aab*-", 0, TWO_NUMBERS_AND_PERCENT),
    ("aab*h/+", 0, TWO_NUMBERS_AND_PERCENT),
    ("aab*h/-", 0, TWO_NUMBERS_AND_PERCENT),
    ("ab+2/", 2, TWO_NUMBERS_AND_PERCENT),
    ("ab<", 2, TWO_NUMBERS_COMPARED),
    ("ab>", 2, TWO_NUMBERS_COMPARED),
    ("ab>ab<-", 2, TWO_NUMBERS_COMPARED),
    ("ab+c+", 3, SEVERAL_NUMBERS),
    ("ab+c+3/", 3, SEVERAL_NUMBERS),
    ("ab*c*", 3, SEVERAL_NUMBERS),
    ("ab*c+", 2, SEVERAL_NUMBERS),
    ("ab*c-", 2, SEVERAL_NUMBERS),
    ("ab+c-", 2, SEVERAL_NUMBERS),
    ("ab+c+d+", 4, SEVERAL_NUMBERS),
];

/// How many of the cheapest operands a formula may draw from, by how many it takes.
const POOLS: [usize; 5] = [0, 0, 10, 5, 5];

fn evaluate<T: Clone>(
    formula: &str,
    operand: impl Fn(usize) -> T,
    constant: impl Fn(Decimal) -> T,
    apply: impl Fn(Operator, T, T) -> Option<T>,
) -> Option<T> {
    let mut stack = ArrayVec::<T, 4>::new();
    for symbol in formula.bytes() {
        let value = match symbol {
            b'a'..=b'd' => operand(usize::from(symbol - b'a')),
            b'2' | b'3' => constant((symbol - b'0').into()),
            b'h' => constant(Decimal::ONE_HUNDRED),
            _ => {
                let operator = Operator::ALL[b"+-*/<>".iter().position(|&one| one == symbol)?];
                let right = stack.pop()?;
                apply(operator, stack.pop()?, right)?
            }
        };
        stack.push(value);
    }
    stack.pop()
}

/// Whether two of the operands read one cell with different decimal marks. A cell has one.
fn mixes_notations<'a>(operands: impl Iterator<Item = &'a Number> + Clone) -> bool {
    let list_keys = |expected: Notation| {
        operands.clone().filter_map(move |operand| match *operand {
            Number::Read(key, _, notation) | Number::Summary(_, key, notation) => {
                (notation == expected).then_some(key)
            }
            _ => None,
        })
    };
    list_keys(Notation::Point).any(|key| list_keys(Notation::Comma).any(|other| other == key))
}

impl Search<'_, '_> {
    pub(super) fn combine(
        &mut self,
        operands: &[Operand],
        addends: &[Operand],
        targets: &[Target],
    ) -> Result<(), Stop> {
        let mut numbers: Vec<&Operand> = Vec::new();
        for operand in operands.iter().filter(|one| matches!(one.number.value, Number::Read(..))) {
            // A number counts from either end of its cell, and its further readings add nothing.
            let is_same = |old: &&&Operand| {
                old.values == operand.values && old.number.keys == operand.number.keys
            };
            if numbers.len() < POOLS[2] && numbers.iter().filter(is_same).count() < 2 {
                numbers.push(operand);
            }
        }
        let is_whole = |number: &&Operand| {
            addends.iter().all(|addend| addend.number.keys != number.number.keys)
        };
        let summands: Vec<&Operand> =
            addends.iter().chain(numbers.iter().copied().filter(is_whole)).gather();
        for formula in FORMULAS.iter().filter(|_| exact(targets).next().is_some()) {
            let is_sum = formula.0.bytes().all(|symbol| b"abcd+-".contains(&symbol));
            self.try_formula(formula, if is_sum { &summands } else { &numbers }, targets)?;
        }
        Ok(())
    }

    fn try_formula(
        &mut self,
        &(formula, unordered, weight): &Formula,
        pool: &[&Operand],
        targets: &[Target],
    ) -> Result<(), Stop> {
        let arity = (b'a'..=b'd').filter(|name| formula.as_bytes().contains(name)).count();
        let size = pool.len().min(POOLS[arity]);
        for code in 0..if size < arity { 0 } else { size.pow(arity as u32) } {
            let picks: ArrayVec<usize, 4> =
                (0..arity as u32).map(|at| code / size.pow(at) % size).collect();
            if !picks[..unordered].is_sorted()
                || (1..arity).any(|at| picks[..at].contains(&picks[at]))
                || mixes_notations(picks.iter().map(|&pick| &pool[pick].number.value))
            {
                continue;
            }
            self.budget.charge(10 + 3 * targets.len())?;
            let Some(first) =
                evaluate(formula, |at| pool[picks[at]].values[0], |c| c, Operator::apply)
            else {
                continue;
            };
            for target in
                exact(targets).filter(|target| is_near(first, target.values[0], target.unit))
            {
                let leaf = |at: usize| pool[picks[at]].number.value.clone();
                let number =
                    evaluate(formula, leaf, Number::Constant, |op, a, b| Some(a.with(op, b)));
                let number = number.map(|number| Priced::constant(number, self.cost(weight)));
                let priced = picks.iter().fold(number, |number, &pick| {
                    number?.with(&pool[pick].number, |whole, _| whole)
                });
                if let Some(operand) =
                    priced.map(|number| self.operand(number)).transpose()?.flatten()
                {
                    self.reach(&operand, target, false)?;
                }
            }
        }
        Ok(())
    }
}
