//! The operators on bit-vectors. A vector is the low bits of a word, whose other bits are 0.

use super::value::{Type, ones};
use crate::grammar::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bitwise {
    Not,
    Negate,
    And,
    Or,
    Xor,
    Nand,
    Nor,
    Xnor,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    SignedDivide,
    SignedRemainder,
    SignedModulo,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    /// Shifts by a constant below the width, which a processor does to several words at once.
    ShiftLeftBy(u32),
    ShiftRightBy(u32),
    RotateLeft(u32),
    /// Whether the arguments compare as one of these: less, equal, greater.
    Compare {
        signed: bool,
        holds: [bool; 3],
    },
    /// With the width of the second argument.
    Concat(u32),
    Extract {
        low: u32,
        width: u32,
    },
    SignExtend {
        width: u32,
    },
    Repeat {
        width: u32,
    },
}

impl Bitwise {
    pub(super) const EQUAL: Self = Self::Compare { signed: false, holds: [false, true, false] };

    pub(super) fn named(name: &str, indices: &[u32], arguments: &[Type]) -> Option<(Self, Type)> {
        use Bitwise::*;
        match (name, indices, arguments) {
            ("concat", [], &[Type::Bits(a), Type::Bits(b)]) => {
                Some((Concat(b), Type::bits(a + b)?))
            }
            (_, [], &[a, b]) if a == b => Self::binary(name, a),
            (_, _, &[Type::Bits(from)]) => {
                let (operator, width) = match (name, indices) {
                    ("bvnot", []) => (Not, from),
                    ("bvneg", []) => (Negate, from),
                    ("rotate_left", [by]) => (RotateLeft(by % from), from),
                    ("rotate_right", [by]) => (RotateLeft((from - by % from) % from), from),
                    ("extract", &[high, low]) if low <= high && high < from => {
                        (Extract { low, width: high - low + 1 }, high - low + 1)
                    }
                    ("zero_extend", &[by @ ..64]) => (Extract { low: 0, width: from }, from + by),
                    ("sign_extend", &[by @ ..64]) => (SignExtend { width: from + by }, from + by),
                    ("repeat", &[times @ ..=64]) => (Repeat { width: from * times }, from * times),
                    _ => return None,
                };
                Some((operator, Type::bits(width)?))
            }
            _ => None,
        }
    }

    fn binary(name: &str, of: Type) -> Option<(Self, Type)> {
        use Bitwise::*;
        let compare =
            |holds| Some((Compare { signed: name.starts_with("bvs"), holds }, Type::Bool));
        let operator = match name {
            "bvand" => And,
            "bvor" => Or,
            "bvxor" => Xor,
            "bvnand" => Nand,
            "bvnor" => Nor,
            "bvxnor" => Xnor,
            "bvadd" => Add,
            "bvsub" => Subtract,
            "bvmul" => Multiply,
            "bvudiv" => Divide,
            "bvurem" => Remainder,
            "bvsdiv" => SignedDivide,
            "bvsrem" => SignedRemainder,
            "bvsmod" => SignedModulo,
            "bvshl" => ShiftLeft,
            "bvlshr" => ShiftRight,
            "bvashr" => SignedShiftRight,
            "bvcomp" => return Some((Self::EQUAL, Type::Bits(1))),
            "=" => return compare([false, true, false]),
            "distinct" => return compare([true, false, true]),
            "bvult" | "bvslt" => return compare([true, false, false]),
            "bvule" | "bvsle" => return compare([true, true, false]),
            "bvugt" | "bvsgt" => return compare([false, false, true]),
            "bvuge" | "bvsge" => return compare([false, true, true]),
            _ => return None,
        };
        Some((operator, of))
    }

    pub(super) fn commutes(self) -> bool {
        use Bitwise::*;
        match self {
            Compare { holds, .. } => holds[0] == holds[2],
            _ => matches!(self, And | Or | Xor | Nand | Nor | Xnor | Add | Multiply),
        }
    }

    /// `from` is the width of the first argument.
    pub(super) fn apply(self, from: u32, a: &[Word], b: &[Word], values: &mut [Word]) {
        fn each(a: &[Word], b: &[Word], values: &mut [Word], f: impl Fn(Word, Word) -> Word) {
            values.iter_mut().zip(a.iter().zip(b)).for_each(|(value, (&a, &b))| *value = f(a, b));
        }
        let (mask, last) = (ones(from), Word::from(from - 1));
        let signed = |word: Word| (word << (64 - from)) as i64 >> (64 - from);
        let by_signs = |f: fn(i64, i64) -> i64| move |a, b| f(signed(a), signed(b)) as Word & mask;
        match self {
            Self::Not => each(a, a, values, |a, _| !a & mask),
            Self::Negate => each(a, a, values, |a, _| a.wrapping_neg() & mask),
            Self::And => each(a, b, values, |a, b| a & b),
            Self::Or => each(a, b, values, |a, b| a | b),
            Self::Xor => each(a, b, values, |a, b| a ^ b),
            Self::Nand => each(a, b, values, |a, b| !(a & b) & mask),
            Self::Nor => each(a, b, values, |a, b| !(a | b) & mask),
            Self::Xnor => each(a, b, values, |a, b| !(a ^ b) & mask),
            Self::Add => each(a, b, values, |a, b| a.wrapping_add(b) & mask),
            Self::Subtract => each(a, b, values, |a, b| a.wrapping_sub(b) & mask),
            Self::Multiply => each(a, b, values, |a, b| a.wrapping_mul(b) & mask),
            Self::Divide => each(a, b, values, |a, b| a.checked_div(b).unwrap_or(mask)),
            Self::Remainder => each(a, b, values, |a, b| a.checked_rem(b).unwrap_or(a)),
            Self::SignedDivide => each(a, b, values, by_signs(divide)),
            Self::SignedRemainder => each(a, b, values, by_signs(remainder)),
            Self::SignedModulo => each(a, b, values, by_signs(modulo)),
            Self::ShiftLeft => each(a, b, values, |a, b| if b > last { 0 } else { a << b & mask }),
            Self::ShiftRight => each(a, b, values, |a, b| if b > last { 0 } else { a >> b }),
            Self::SignedShiftRight => {
                each(a, b, values, |a, b| (signed(a) >> b.min(last)) as Word & mask)
            }
            Self::ShiftLeftBy(by) => each(a, a, values, |a, _| a << by & mask),
            Self::ShiftRightBy(by) => each(a, a, values, |a, _| a >> by),
            Self::RotateLeft(by) => {
                each(a, a, values, |a, _| (a << by | a >> ((from - by) % from)) & mask)
            }
            Self::EQUAL => each(a, b, values, |a, b| (a == b).into()),
            Self::Compare { signed, holds } => {
                let bias = Word::from(signed) << last;
                let order = |a: Word, b: Word| ((a ^ bias).cmp(&(b ^ bias)) as i8 + 1) as usize;
                each(a, b, values, |a, b| holds[order(a, b)].into());
            }
            Self::Concat(low) => each(a, b, values, |a, b| a << low | b),
            Self::Extract { low, width } => each(a, a, values, |a, _| a >> low & ones(width)),
            Self::SignExtend { width } => {
                each(a, a, values, |a, _| signed(a) as Word & ones(width))
            }
            Self::Repeat { width } => each(a, a, values, |a, _| a.wrapping_mul(ones(width) / mask)),
        }
    }
}

fn divide(a: i64, b: i64) -> i64 {
    match b {
        0 if a < 0 => 1,
        0 => -1,
        _ => a.wrapping_div(b),
    }
}

/// With the sign of `a`.
fn remainder(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { a.wrapping_rem(b) }
}

/// With the sign of `b`.
fn modulo(a: i64, b: i64) -> i64 {
    let rest = remainder(a, b);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}
