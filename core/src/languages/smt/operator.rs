//! The operators of SMT-LIB 2.6: their names, their sorts, and their meaning on columns of words.
//!
//! The choice of operator is made outside the loop over a column, so that the loop vectorises.

use super::bits::Bitwise;
use super::strings::{Store, Textual};
use super::value::Type;
use crate::budget::Stop;
use crate::grammar::{UNDEFINED, Word};

/// An operator on integers or booleans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Numeric {
    Not,
    And,
    Or,
    Implies,
    Equal,
    Distinct,
    Negate,
    Abs,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Ite,
    Numeric(Numeric),
    Textual(Textual),
    /// With the width of its first argument.
    Bitwise(Bitwise, u32),
}

/// How an operator takes more than two arguments.
pub(super) enum Association {
    Left,
    Right,
    /// It holds of each neighbouring pair.
    Chain,
    /// It holds of every pair.
    Pairs,
}

impl Association {
    pub(super) fn of(name: &str) -> Option<Self> {
        match name {
            "and" | "or" | "xor" | "+" | "-" | "*" | "div" | "str.++" | "concat" | "bvand"
            | "bvor" | "bvxor" | "bvadd" | "bvmul" => Some(Self::Left),
            "=>" => Some(Self::Right),
            "=" | "<" | "<=" | ">" | ">=" | "str.<" | "str.<=" => Some(Self::Chain),
            "distinct" => Some(Self::Pairs),
            _ => None,
        }
    }
}

impl Operator {
    /// The operator that `(_ name indices…)` or `name` is on such arguments, and what it gives.
    pub(super) fn named(name: &str, indices: &[u32], arguments: &[Type]) -> Option<(Self, Type)> {
        use Type::{Bits, Bool};
        match (indices, arguments) {
            ([], &[Bool, yes, no]) if name == "ite" && yes == no => Some((Self::Ite, yes)),
            (_, [Bits(width), ..]) => Bitwise::named(name, indices, arguments)
                .map(|(operator, result)| (Self::Bitwise(operator, *width), result)),
            ([], _) => Numeric::named(name, arguments)
                .map(|(operator, result)| (Self::Numeric(operator), result))
                .or_else(|| Textual::named(name, arguments).map(|it| (Self::Textual(it.0), it.1))),
            _ => None,
        }
    }

    pub(super) fn arity(self) -> usize {
        use {Bitwise as B, Numeric as N, Textual as T};
        match self {
            Self::Ite | Self::Textual(T::Substring | T::Replace | T::ReplaceAll | T::IndexOf) => 3,
            Self::Numeric(N::Not | N::Negate | N::Abs)
            | Self::Textual(
                T::FromInt | T::FromCode | T::Length | T::ToInt | T::ToCode | T::IsDigit,
            )
            | Self::Bitwise(
                B::Not | B::Negate | B::ShiftLeftBy(_) | B::ShiftRightBy(_) | B::RotateLeft(_),
                _,
            )
            | Self::Bitwise(B::Extract { .. } | B::SignExtend { .. } | B::Repeat { .. }, _) => 1,
            _ => 2,
        }
    }

    pub(super) fn commutes(self) -> bool {
        use Numeric::*;
        match self {
            Self::Numeric(it) => matches!(it, And | Or | Equal | Distinct | Add | Multiply),
            Self::Bitwise(it, _) => it.commutes(),
            _ => self == Self::Textual(Textual::Equal),
        }
    }

    /// Columns past the operator's arity are ignored.
    pub(super) fn apply(
        self,
        [a, b, c]: [&[Word]; 3],
        values: &mut [Word],
        store: &mut impl Store,
    ) -> Result<(), Stop> {
        match self {
            Self::Ite => {
                for (value, ((&test, &yes), &no)) in values.iter_mut().zip(a.iter().zip(b).zip(c)) {
                    *value = if test == UNDEFINED {
                        test
                    } else if test == 1 {
                        yes
                    } else {
                        no
                    };
                }
            }
            Self::Numeric(operator) => operator.apply(a, b, values),
            Self::Bitwise(operator, width) => operator.apply(width, a, b, values),
            Self::Textual(operator) => return operator.apply([a, b, c], values, store),
        }
        Ok(())
    }
}

impl Numeric {
    fn named(name: &str, arguments: &[Type]) -> Option<(Self, Type)> {
        use Numeric::*;
        use Type::{Bool, Int};
        Some(match (name, arguments) {
            ("not", [Bool]) => (Not, Bool),
            ("and", [Bool, Bool]) => (And, Bool),
            ("or", [Bool, Bool]) => (Or, Bool),
            ("=>", [Bool, Bool]) => (Implies, Bool),
            ("=", [Bool, Bool] | [Int, Int]) => (Equal, Bool),
            ("xor", [Bool, Bool]) | ("distinct", [Bool, Bool] | [Int, Int]) => (Distinct, Bool),
            ("-", [Int]) => (Negate, Int),
            ("abs", [Int]) => (Abs, Int),
            ("+", [Int, Int]) => (Add, Int),
            ("-", [Int, Int]) => (Subtract, Int),
            ("*", [Int, Int]) => (Multiply, Int),
            ("div", [Int, Int]) => (Divide, Int),
            ("mod", [Int, Int]) => (Modulo, Int),
            ("<", [Int, Int]) => (Less, Bool),
            ("<=", [Int, Int]) => (AtMost, Bool),
            (">", [Int, Int]) => (Greater, Bool),
            (">=", [Int, Int]) => (AtLeast, Bool),
            _ => return None,
        })
    }

    /// SMT-LIB leaves division by zero open, and its integers do not overflow: both are undefined.
    fn apply(self, a: &[Word], b: &[Word], values: &mut [Word]) {
        fn each(a: &[Word], b: &[Word], values: &mut [Word], f: impl Fn(i64, i64) -> Option<i64>) {
            for (value, (&a, &b)) in values.iter_mut().zip(a.iter().zip(b)) {
                let result = f(a as i64, b as i64).filter(|_| a != UNDEFINED && b != UNDEFINED);
                *value = result.map_or(UNDEFINED, |result| result as Word);
            }
        }
        match self {
            Self::Not => each(a, a, values, |a, _| Some(a ^ 1)),
            Self::And => each(a, b, values, |a, b| Some(a & b)),
            Self::Or => each(a, b, values, |a, b| Some(a | b)),
            Self::Equal => each(a, b, values, |a, b| Some((a == b).into())),
            Self::Distinct => each(a, b, values, |a, b| Some((a != b).into())),
            Self::Negate => each(a, a, values, |a, _| a.checked_neg()),
            Self::Abs => each(a, a, values, |a, _| a.checked_abs()),
            Self::Add => each(a, b, values, i64::checked_add),
            Self::Subtract => each(a, b, values, i64::checked_sub),
            Self::Multiply => each(a, b, values, i64::checked_mul),
            Self::Divide => each(a, b, values, i64::checked_div_euclid),
            Self::Modulo => each(a, b, values, i64::checked_rem_euclid),
            Self::Less => each(a, b, values, |a, b| Some((a < b).into())),
            Self::AtMost | Self::Implies => each(a, b, values, |a, b| Some((a <= b).into())),
            Self::Greater => Self::Less.apply(b, a, values),
            Self::AtLeast => Self::AtMost.apply(b, a, values),
        }
    }
}
