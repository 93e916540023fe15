//! Arithmetic, logic and the named directions.

use super::super::value::{List, Number, Parameter, Value, list};
use crate::languages::picture::{Point, Scratch};

const ONE: Number = Number::Integer(1);
const TWO: Number = Number::Integer(2);

primitives! { s;
    /// Yes.
    fn r#true() -> bool { true }
    /// No.
    fn r#false() -> bool { false }
    /// The vector (0, 0): the top left cell of a grid.
    fn origin() -> Point { Point::ORIGIN }
    /// (-1, 0).
    fn up() -> Point { Point::UP }
    /// (1, 0).
    fn down() -> Point { Point::DOWN }
    /// (0, -1).
    fn left() -> Point { Point::LEFT }
    /// (0, 1).
    fn right() -> Point { Point::RIGHT }
    /// (-1, -1).
    fn up_left() -> Point { Point::UP + Point::LEFT }
    /// (-1, 1).
    fn up_right() -> Point { Point::UP + Point::RIGHT }
    /// (1, -1).
    fn down_left() -> Point { Point::DOWN + Point::LEFT }
    /// (1, 1).
    fn down_right() -> Point { Point::DOWN + Point::RIGHT }
    /// Up and down.
    fn vertical() -> List<'a> { list(Point::STEPS[..2].iter().copied(), s) }
    /// Left and right.
    fn horizontal() -> List<'a> { list(Point::STEPS[2..4].iter().copied(), s) }
    /// Up, down, left and right.
    fn straight() -> List<'a> { list(Point::STEPS[..4].iter().copied(), s) }
    /// The four diagonal directions.
    fn diagonal() -> List<'a> { list(Point::STEPS[4..].iter().copied(), s) }
    /// All eight directions.
    fn around() -> List<'a> { list(Point::STEPS, s) }
    /// The direction and its opposite.
    fn bothways(vector: Point) -> List<'a> { list([vector, -vector], s) }

    /// The vector of a row and a column.
    fn astuple(row: i32, column: i32) -> Point { Point::new(row, column) }
    /// (row, 0).
    fn toivec(row: i32) -> Point { Point::new(row, 0) }
    /// (0, column).
    fn tojvec(column: i32) -> Point { Point::new(0, column) }
    /// The sum. Arithmetic on a vector goes part by part.
    fn add(a: Number, b: Number) -> Number { a.zip(b, i32::checked_add)? }
    /// The difference.
    fn subtract(a: Number, b: Number) -> Number { a.zip(b, i32::checked_sub)? }
    /// The product.
    fn multiply(a: Number, b: Number) -> Number { a.zip(b, i32::checked_mul)? }
    /// The quotient, rounded down where `b` is positive.
    fn divide(a: Number, b: Number) -> Number { a.zip(b, i32::checked_div_euclid)? }
    /// The remainder, which is never negative.
    fn modulo(a: Number, b: Number) -> Number { a.zip(b, i32::checked_rem_euclid)? }
    /// Negated.
    fn invert(number: Number) -> Number { subtract(s, Number::Integer(0), number)? }
    /// Times 2.
    fn double(number: Number) -> Number { multiply(s, number, TWO)? }
    /// Divided by 2.
    fn halve(number: Number) -> Number { divide(s, number, TWO)? }
    /// Plus 1.
    fn increment(number: Number) -> Number { add(s, number, ONE)? }
    /// Minus 1.
    fn decrement(number: Number) -> Number { subtract(s, number, ONE)? }
    /// One further from 0, unless it is 0.
    fn crement(number: Number) -> Number { add(s, number, sign(s, number)?)? }
    /// -1, 0 or 1.
    fn sign(number: Number) -> Number { number.zip(number, |it, _| Some(it.signum()))? }

    /// Whether 2 divides it.
    fn even(integer: i32) -> bool { integer % 2 == 0 }
    /// Whether it is above 0.
    fn positive(integer: i32) -> bool { integer > 0 }
    /// Whether `a` is above `b`.
    fn greater(a: i32, b: i32) -> bool { a > b }
    /// Whether the two are the same.
    fn equality(a: Value<'a>, b: Value<'a>) -> bool { super::lists::same(a, b, s) }
    /// Not.
    fn flip(boolean: bool) -> bool { !boolean }
    /// And.
    fn both(a: bool, b: bool) -> bool { a && b }
    /// Or.
    fn either(a: bool, b: bool) -> bool { a || b }
    /// `a` if the condition holds, else `b`. Both must apply.
    fn branch(condition: bool, a: Value<'a>, b: Value<'a>) -> Value<'a> {
        if condition { a } else { b }
    }
}
