//! Finds the formulas in what a language model wrote.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::super::program::{Node, Text};
use super::Expression;
use super::read::{Read, read};
use super::write::{Style, Styled};
use crate::error::Error;
use crate::grammar::Proposed;
use crate::term::Terms;

/// How a prompt asks for a program.
pub(in crate::languages::sheet) const BRIEF: &str = "Write each program as one Excel formula for row 2, \
    starting with =. The input cells \
    are text. Read no other row, and use no table on a sheet: list any lookup in the formula, as \
    SWITCH does. LET, TEXTBEFORE, TEXTAFTER and TEXTSPLIT are available.";

/// The most formulas that are tried in one snippet.
const MOST: usize = 32;

/// Each formula in `code`, or why it cannot be read. One starts at an `=` that starts a line or
/// follows a space; a snippet that is a formula may leave that out.
pub(in crate::languages::sheet) fn read_proposals(
    code: &str,
    from_1904: bool,
    terms: &mut Terms,
) -> Vec<Result<Proposed, Error>> {
    let mut propose = |Read { formula, is_mended, .. }: Read| {
        let program = Text::from(Node::Formula(formula)).print(terms)?;
        Ok(Proposed { program, mended: is_mended })
    };
    let code = code.trim();
    if let Some(whole) = read(code, from_1904)
        .ok()
        .filter(|it| it.len == code.len() && !it.formula.columns().is_empty())
    {
        return [propose(whole)].into();
    }
    let (mut found, mut end) = (Vec::new(), 0);
    for (at, _) in code.match_indices('=') {
        let starts = code[..at]
            .chars()
            .next_back()
            .is_none_or(|c| c.is_whitespace() || matches!(c, ':' | '*' | '"'));
        let is_code =
            code[at + 1..].starts_with(|c: char| c.is_ascii_alphanumeric() || "\"($-".contains(c));
        if at >= end && starts && is_code && found.len() < MOST {
            let formula = read(&code[at..], from_1904);
            end = at
                + formula
                    .as_ref()
                    .map_or_else(|_| code[at..].lines().next().map_or(0, str::len), |it| it.len);
            found.push(formula.and_then(&mut propose));
        }
    }
    found
}

/// The reference by which a proposal reads the input `column`, such as `C2`.
pub(in crate::languages::sheet) fn format_reference(column: usize) -> String {
    Styled(&Expression::Cell(column), Style::default()).to_string().replace('=', "")
}
