//! Writes a formula as text, with no bracket that it can do without.

use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use super::{Expression, Formula};

/// How a host spells things. The default is English Excel, with the table at A2.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    /// By column.
    pub(super) references: &'a [String],
    pub(super) first_row: u32,
    pub(super) separator: char,
    pub(super) decimal_comma: bool,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self { references: &[], first_row: 2, separator: ',', decimal_comma: false }
    }
}

/// An expression that displays as a whole formula.
pub(super) struct Styled<'a>(pub(super) &'a Expression, pub(super) Style<'a>);

impl fmt::Display for Styled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('=')?;
        self.1.write(self.0, 0, f)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Styled(&self.expression, Style::default()).fmt(f)
    }
}

impl Style<'_> {
    /// In brackets, unless its operators bind more tightly than `binding`.
    fn write(
        self,
        expression: &Expression,
        binding: u8,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        match expression {
            Expression::Number(number) if self.decimal_comma => {
                f.write_str(&number.to_string().replace('.', ","))
            }
            Expression::Number(number) => write!(f, "{number}"),
            Expression::Text(text) => write!(f, "\"{}\"", text.replace('"', "\"\"")),
            Expression::Boolean(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
            Expression::Omitted => Ok(()),
            Expression::Cell(column) => self.write_cell(*column, f),
            Expression::Range(first, last) => {
                self.write_cell(*first, f)?;
                f.write_char(':')?;
                self.write_cell(*last, f)
            }
            Expression::Name(name) => f.write_str(name),
            Expression::Array(items) => self.write_list(['{', '}'], items, f),
            Expression::Negation(inner) => {
                f.write_char('-')?;
                self.write(inner, u8::MAX, f)
            }
            Expression::Chain(first, rest) => {
                let own = rest.first().map_or(u8::MAX, |(operator, _)| operator.binding());
                f.write_str(if own > binding { "" } else { "(" })?;
                self.write(first, own - 1, f)?;
                for (operator, operand) in rest {
                    f.write_str(operator.sign())?;
                    // It makes no difference which texts are joined first.
                    self.write(operand, own - u8::from(operator.sign() == "&"), f)?;
                }
                f.write_str(if own > binding { "" } else { ")" })
            }
            Expression::Call(function, arguments)
                if function.name == "ROW" && arguments.is_empty() && self.first_row != 2 =>
            {
                write!(f, "(ROW(){:+})", 2 - i64::from(self.first_row))
            }
            Expression::Call(function, arguments) => {
                f.write_str(function.name)?;
                self.write_list(['(', ')'], arguments, f)
            }
        }
    }

    fn write_list(
        self,
        [open, close]: [char; 2],
        items: &[Expression],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        f.write_char(open)?;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                f.write_char(self.separator)?;
            }
            self.write(item, 0, f)?;
        }
        f.write_char(close)
    }

    fn write_cell(self, column: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(reference) = self.references.get(column) {
            return f.write_str(reference);
        }
        let places = [
            column.checked_sub(702).map(|it| it / 676),
            column.checked_sub(26).map(|it| it / 26),
            Some(column),
        ];
        places
            .into_iter()
            .flatten()
            .try_for_each(|place| f.write_char(char::from(b'A' + (place % 26) as u8)))?;
        write!(f, "{}", self.first_row)
    }
}
