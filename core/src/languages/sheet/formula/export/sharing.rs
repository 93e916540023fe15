//! Names what a formula repeats, with `LET`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::super::Expression;
use super::super::functions::Function;
use super::super::write::{Style, Styled};
use crate::gather::Gather;
use crate::map::Map;

const MOST_NAMES: usize = 8;
/// A name must save this many characters to be worth reading.
const LEAST_SAVING: usize = 24;

fn source(expression: &Expression) -> String {
    Styled(expression, Style::default()).to_string()
}

pub(super) fn shared(expression: Expression) -> Expression {
    let has_names = expression.parts().iter().any(|part| matches!(part, Expression::Name(_)));
    let Some(function) = Function::named("LET").filter(|_| !has_names) else { return expression };
    // The body, and then each named part, which only those before it use.
    let mut parts = alloc::vec![expression];
    let name = |index: usize| Expression::Name(format!("part_{index}").into());
    while let Some(repeated) = most_repeated(&parts).filter(|_| parts.len() <= MOST_NAMES) {
        let (sought, name) = (source(&repeated), name(parts.len()));
        parts.iter_mut().for_each(|part| {
            part.visit(|it| {
                if source(it) == sought {
                    *it = name.clone()
                }
            })
        });
        parts.push(repeated);
    }
    let body = parts.remove(0);
    let bindings =
        parts.into_iter().enumerate().rev().flat_map(|(index, part)| [name(index + 1), part]);
    let arguments: Vec<_> = bindings.chain([body]).gather();
    match <[_; 1]>::try_from(arguments) {
        Ok([body]) => body,
        Err(arguments) => Expression::Call(function, arguments),
    }
}

/// The longest call that is worth a name, and that has none within it.
fn most_repeated(expressions: &[Expression]) -> Option<Expression> {
    let mut counts = Map::new();
    for part in expressions
        .iter()
        .flat_map(Expression::parts)
        .filter(|it| matches!(it, Expression::Call(..)))
    {
        counts.get_or(source(part), || (part, 0)).1 += 1;
    }
    let worthwhile = counts.entries().iter().filter(|(source, (part, count))| {
        let has_names = part.parts().iter().any(|it| matches!(it, Expression::Name(_)));
        !has_names && source.len().saturating_sub(8) * (count - 1) >= LEAST_SAVING
    });
    worthwhile
        .max_by_key(|(source, _)| (source.len(), source))
        .map(|(_, (part, _))| (*part).clone())
}
