//! Functions of numbers.

use alloc::vec::Vec;

use libm::{ceil, floor, pow, round, trunc};

use super::super::value::{Failure, Outcome, Value, finite, significant};
use super::{Arguments, Function, MANY, count, each, truth, whole};
use crate::gather::Gather;

pub(super) const FUNCTIONS: &[Function] = &[
    each("ABS", 1..=1, |a| finite(a.number(0)?.abs())),
    each("SIGN", 1..=1, |a| {
        a.number(0).and_then(|it| finite(f64::from(i8::from(it > 0.0) - i8::from(it < 0.0))))
    }),
    each("SQRT", 1..=1, |a| finite(libm::sqrt(a.number(0)?))),
    each("LOG10", 1..=1, |a| finite(libm::log10(a.number(0)?))),
    each("POWER", 2..=2, |a| finite(pow(a.number(0)?, a.number(1)?))),
    each("N", 1..=1, |a| {
        if let Value::Text(_) = a.value(0)? { count(0) } else { finite(a.number(0)?) }
    }),
    each("INT", 1..=1, |a| finite(floor(significant(a.number(0)?)))),
    each("ROUND", 1..=2, |a| to_digits(a, round)),
    each("TRUNC", 1..=2, |a| to_digits(a, trunc)),
    each("ROUNDDOWN", 1..=2, |a| to_digits(a, trunc)),
    each("ROUNDUP", 1..=2, |a| to_digits(a, |it| ceil(it.abs()).copysign(it))),
    each("MROUND", 2..=2, |a| to_multiple(a, round)),
    each("FLOOR", 1..=2, |a| to_multiple(a, floor)),
    each("FLOOR.MATH", 1..=2, |a| to_multiple(a, floor)),
    each("CEILING", 1..=2, |a| to_multiple(a, ceil)),
    each("CEILING.MATH", 1..=2, |a| to_multiple(a, ceil)),
    each("QUOTIENT", 2..=2, |a| finite(trunc(significant(a.number(0)? / a.number(1)?)))),
    each("MOD", 2..=2, |a| {
        let (number, divisor) = (a.number(0)?, a.number(1)?);
        let quotient = significant(number / divisor);
        finite(if quotient == floor(quotient) && divisor != floor(divisor) {
            0.0
        } else {
            number - divisor * floor(number / divisor)
        })
    }),
    each("ISEVEN", 1..=1, |a| truth(trunc(a.number(0)?) % 2.0 == 0.0)),
    each("ISODD", 1..=1, |a| truth(trunc(a.number(0)?) % 2.0 != 0.0)),
    whole("SUM", 1..=MANY, |a| finite(numbers(a)?.iter().sum())),
    whole("PRODUCT", 1..=MANY, |a| finite(numbers(a)?.iter().product())),
    whole("MIN", 1..=MANY, |a| finite(numbers(a)?.into_iter().reduce(f64::min).unwrap_or(0.0))),
    whole("MAX", 1..=MANY, |a| finite(numbers(a)?.into_iter().reduce(f64::max).unwrap_or(0.0))),
    whole("AVERAGE", 1..=MANY, |a| {
        numbers(a).and_then(|all| finite(all.iter().sum::<f64>() / all.len() as f64))
    }),
    whole("COUNT", 1..=MANY, |a| {
        count(a.flat(0).filter(|it| matches!(it, Ok(Value::Number(_) | Value::Shown(..)))).count())
    }),
    whole("COUNTA", 1..=MANY, |a| {
        count(a.flat(0).filter(|it| !matches!(it, Ok(Value::Blank))).count())
    }),
    whole("SUMPRODUCT", 1..=MANY, |a| {
        let factor = |argument, at: usize| (*a.items(argument).get(at).ok_or(Failure)?)?.number();
        let product = |at| (0..a.values.len()).map(|it| factor(it, at)).product::<Result<f64, _>>();
        finite((0..a.items(0).len()).map(product).sum::<Result<f64, _>>()?)
    }),
];

fn to_digits<'a>(a: &Arguments<'_, 'a>, whole: fn(f64) -> f64) -> Outcome<'a> {
    let scale = pow(10.0, a.integer_or(1, 0)?.into());
    finite(significant(whole(significant(a.number(0)? * scale)) / scale))
}

fn to_multiple<'a>(a: &Arguments<'_, 'a>, whole: fn(f64) -> f64) -> Outcome<'a> {
    let step = a.number_or(1, 1.0)?;
    finite(significant(whole(significant(a.number(0)? / step)) * step))
}

/// The numbers among the arguments. Blanks, and texts that are no number, are passed over.
fn numbers(a: &Arguments<'_, '_>) -> Result<Vec<f64>, Failure> {
    let filled = a.flat(0).filter(|item| !matches!(item, Ok(Value::Blank)));
    filled.filter_map(|item| item.map(|value| value.number().ok()).transpose()).gather()
}
