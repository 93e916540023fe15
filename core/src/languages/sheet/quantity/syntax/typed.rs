//! The term `(typed BODY TYPE [FORMAT] [DISPLAY])`.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::{Parser, Printer, malformed};
use crate::error::Error;
use crate::languages::sheet::quantity::number::Notation;
use crate::languages::sheet::quantity::typing::display::{Affixes, NumberDisplay, ValueDisplay};
use crate::languages::sheet::quantity::typing::{ParseMode, Typing};
use crate::term::{Full, TermId, Terms};

impl Typing {
    pub(in crate::languages::sheet) fn print(
        &self,
        body: TermId,
        terms: &mut Terms,
    ) -> Result<TermId, Full> {
        let mut arguments = vec![body, print_parse_mode(&self.parse_mode, terms)?];
        if let Some(number_format) = &self.number_format {
            arguments.push(terms.text(number_format)?);
        }
        if let Some(display) = &self.display {
            arguments.push(print_display(display, terms)?);
        }
        terms.call("typed", &arguments)
    }

    /// The typing and the term that it wraps; `None` if the term is not typed.
    pub(in crate::languages::sheet) fn parse(
        terms: &Terms,
        term: TermId,
    ) -> Result<Option<(Self, TermId)>, Error> {
        let Some(("typed", arguments)) = terms.as_call(term) else { return Ok(None) };
        let parse_arguments = || {
            let [body, parse_mode, rest @ ..] = arguments else { return None };
            let number_format = rest.first().and_then(|&first| terms.as_text(first));
            let display = match rest[usize::from(number_format.is_some())..] {
                [] => None,
                [display] => Some(parse_display(terms, display)?),
                _ => return None,
            };
            let parse_mode = parse_parse_mode(terms, *parse_mode)?;
            Some((
                Self { parse_mode, number_format: number_format.map(String::from), display },
                *body,
            ))
        };
        parse_arguments().map(Some).ok_or_else(|| malformed("typed"))
    }
}

fn print_parse_mode(parse_mode: &ParseMode, terms: &mut Terms) -> Result<TermId, Full> {
    let (operator, symbol) = match parse_mode {
        ParseMode::Number(notation) => ("number", notation.name()),
        ParseMode::Amount(notation) => ("amount", notation.name()),
        ParseMode::Duration { in_seconds: true } => ("duration", "second"),
        ParseMode::Duration { in_seconds: false } => ("duration", "minute"),
        ParseMode::Date(reader) => return Printer::without_inputs(terms).reading(reader),
        ParseMode::Boolean([false_text, true_text]) => {
            let texts = [terms.text(false_text)?, terms.text(true_text)?];
            return terms.call("boolean", &texts);
        }
    };
    let symbol = terms.symbol(symbol)?;
    terms.call(operator, &[symbol])
}

fn parse_parse_mode(terms: &Terms, term: TermId) -> Option<ParseMode> {
    let parser = Parser::new(terms);
    Some(match terms.as_call(term)? {
        ("number", &[notation]) => ParseMode::Number(parser.word(notation, Notation::named)?),
        ("amount", &[notation]) => ParseMode::Amount(parser.word(notation, Notation::named)?),
        ("duration", &[unit]) => ParseMode::Duration { in_seconds: parse_unit(terms, unit)? == 1 },
        ("boolean", &[false_text, true_text]) => ParseMode::Boolean([
            terms.as_text(false_text)?.into(),
            terms.as_text(true_text)?.into(),
        ]),
        _ => ParseMode::Date(parser.reading(term)?),
    })
}

/// The seconds in the last part of a duration.
fn parse_unit(terms: &Terms, term: TermId) -> Option<u16> {
    match terms.as_symbol(term)? {
        "second" => Some(1),
        "minute" => Some(60),
        _ => None,
    }
}

fn print_display(display: &ValueDisplay, terms: &mut Terms) -> Result<TermId, Full> {
    let mut arguments = Vec::new();
    let mut add_affixes = |Affixes { prefix, suffix }: &Affixes| {
        arguments.extend([terms.text(prefix)?, terms.text(suffix)?]);
        Ok::<_, Full>(())
    };
    let (operator, settings) = match display {
        ValueDisplay::Number(NumberDisplay { format, is_percentage, positive, negative }) => {
            add_affixes(positive)?;
            add_affixes(negative)?;
            let operator = if *is_percentage { "display-percentage" } else { "display-number" };
            (operator, Printer::without_inputs(terms).format(format)?)
        }
        ValueDisplay::Date(pattern, affixes) => {
            add_affixes(affixes)?;
            ("display-date", Printer::without_inputs(terms).print_pattern(pattern)?)
        }
        ValueDisplay::Duration(parts, unit) => {
            arguments.push(terms.symbol(if *unit == 1 { "second" } else { "minute" })?);
            ("display-duration", Printer::without_inputs(terms).print_parts(parts)?)
        }
    };
    arguments.extend(settings);
    terms.call(operator, &arguments)
}

fn parse_display(terms: &Terms, term: TermId) -> Option<ValueDisplay> {
    let parser = Parser::new(terms);
    let parse_affixes = |texts: &[TermId]| {
        Some(Affixes {
            prefix: terms.as_text(texts[0])?.into(),
            suffix: terms.as_text(texts[1])?.into(),
        })
    };
    let (operator, arguments) = terms.as_call(term)?;
    Some(match (operator, arguments) {
        ("display-number" | "display-percentage", [_, _, _, _, settings @ ..]) => {
            ValueDisplay::Number(NumberDisplay {
                format: parser.parse_number_format(settings)?,
                is_percentage: operator == "display-percentage",
                positive: parse_affixes(&arguments[..2])?,
                negative: parse_affixes(&arguments[2..4])?,
            })
        }
        ("display-date", [_, _, pattern @ ..]) => {
            ValueDisplay::Date(parser.parse_pattern(pattern)?, parse_affixes(arguments)?)
        }
        ("display-duration", [unit, parts @ ..]) => {
            ValueDisplay::Duration(parser.parse_parts(parts)?, parse_unit(terms, *unit)?)
        }
        _ => return None,
    })
}
