//! Evaluates the body of a typed program to a value, and writes that value's display.

use alloc::string::String;

use super::super::quantity::Typing;
use super::run::evaluate_inputs;
use super::{Context, Node, Text};
use crate::grammar::Kind;

impl Text {
    /// Appends the cell's display text, and gives its kind and number. An exact quantity and a
    /// formula's number become the value directly; any other branch gives a text to be parsed.
    /// On `None`, `out` may end with a part of the text.
    #[inline(never)]
    pub(crate) fn write_typed(
        &self,
        typing: &Typing,
        context: &Context<'_>,
        out: &mut String,
    ) -> Option<(Kind, f64)> {
        let start = out.len();
        let value = match self.untrimmed().node() {
            Node::If(test, yes, no) => {
                return if test.holds(context, out) { yes } else { no }
                    .write_typed(typing, context, out);
            }
            Node::Or(first, second) => {
                return first.write_typed(typing, context, out).or_else(|| {
                    out.truncate(start);
                    second.write_typed(typing, context, out)
                });
            }
            Node::Quantity(inputs, quantity) if quantity.is_exact() => quantity
                .evaluate_exact(&evaluate_inputs(inputs, context, out)?, context.row.position()),
            Node::Formula(formula) => match formula.evaluate_number(context) {
                Some(number) => Some(typing.convert_formula_result(number)?),
                None => None,
            },
            _ => None,
        };
        match value {
            Some(value) => typing.write_cell(value, out),
            None => self.write(context, out).and_then(|()| typing.convert_text(out, start)),
        }
    }
}
