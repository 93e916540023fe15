//! Writes a quantity as a term. A setting that has its default is left out.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Display;

use super::EPOCHS;
use crate::gather::Gather;
use crate::languages::sheet::quantity::date::{
    Case, DateReader, Item, Pattern, SYMBOLS, Separator,
};
use crate::languages::sheet::quantity::exact::Exact;
use crate::languages::sheet::quantity::number::{Ending, NumberFormat, Parts, Rounding};
use crate::languages::sheet::quantity::value::{Date, Key, Number};
use crate::languages::sheet::quantity::{Quantity, Shown, Which, input};
use crate::term::{Full, TermId, Terms};

type Printed = Result<TermId, Full>;

impl Quantity {
    pub(in crate::languages::sheet) fn print(
        &self,
        inputs: &[TermId],
        terms: &mut Terms,
    ) -> Printed {
        let mut printer = Printer { terms, keys: &self.keys, inputs };
        let low = printer.shown(&self.shown)?;
        let Some(range) = &self.range else { return Ok(low) };
        let arguments = [low, printer.terms.text(&range.separator)?, printer.word(range.width)?];
        printer.terms.call("write-range", &arguments)
    }
}

pub(crate) struct Printer<'a> {
    terms: &'a mut Terms,
    keys: &'a [Key],
    inputs: &'a [TermId],
}

impl<'a> Printer<'a> {
    pub(crate) fn without_inputs(terms: &'a mut Terms) -> Self {
        Self { terms, keys: &[], inputs: &[] }
    }

    fn word(&mut self, word: impl Display) -> Printed {
        self.terms.symbol(&word.to_string())
    }

    /// `(operator terms… words…)`
    fn call(&mut self, operator: &str, terms: &[TermId], words: &[&dyn Display]) -> Printed {
        let mut arguments = terms.to_vec();
        for word in words {
            arguments.push(self.word(word)?);
        }
        self.terms.call(operator, &arguments)
    }

    /// `(operator "text" words…)`
    fn quoting(&mut self, operator: &str, text: impl Display, words: &[&dyn Display]) -> Printed {
        let text = self.terms.text(&text.to_string())?;
        self.call(operator, &[text], words)
    }

    fn input(&mut self, key: Key) -> Printed {
        input(self.keys, self.inputs, key).map_or_else(|| self.terms.text(""), |&term| Ok(term))
    }

    fn shown(&mut self, shown: &Shown) -> Printed {
        match shown {
            Shown::Number(number, format) => {
                let arguments = [vec![self.number(number)?], self.format(format)?].concat();
                self.terms.call("write-number", &arguments)
            }
            Shown::Parts(number, parts) => {
                let arguments = [vec![self.number(number)?], self.print_parts(parts)?].concat();
                self.terms.call("write-parts", &arguments)
            }
            Shown::System(number, system, width, case) => {
                let number = self.number(number)?;
                self.call("write-in", &[number], &[&system.name(), width, &case.name()])
            }
            Shown::Date(date, pattern) => {
                let arguments = [vec![self.date(date)?], self.print_pattern(pattern)?].concat();
                self.terms.call("write-date", &arguments)
            }
            Shown::Exact(exact) => self.print_exact(exact),
        }
    }

    fn print_exact(&mut self, exact: &Exact) -> Printed {
        let (operator, operand) = match exact {
            Exact::Number(number) => ("exact-number", self.number(number)?),
            Exact::Date(date) => ("exact-date", self.date(date)?),
            Exact::Duration(seconds) => ("exact-duration", self.number(seconds)?),
            Exact::Cell(key, epoch) => {
                let name =
                    EPOCHS.iter().find(|(_, known)| known == epoch).map_or("", |entry| entry.0);
                let input = self.input(*key)?;
                return self.call("exact-cell", &[input], &[&name]);
            }
        };
        self.terms.call(operator, &[operand])
    }

    pub(super) fn print_parts(&mut self, parts: &Parts) -> Result<Vec<TermId>, Full> {
        let mut arguments = vec![self.word(parts.width)?];
        for part in &parts.rest {
            arguments.push(self.quoting("part", part.separator, &[&part.radix, &part.width])?);
        }
        if let Some(label) = parts.last_label {
            arguments.push(self.terms.text(&label)?);
        }
        Ok(arguments)
    }

    pub(super) fn print_pattern(&mut self, pattern: &Pattern) -> Result<Vec<TermId>, Full> {
        let mut arguments = vec![self.word(pattern.language.code)?];
        for &item in &pattern.items {
            arguments.push(self.item(item)?);
        }
        Ok(arguments)
    }

    pub(super) fn format(&mut self, format: &NumberFormat) -> Result<Vec<TermId>, Full> {
        let (usual, decimals) = (NumberFormat::GENERAL, format.decimals);
        let mut settings = Vec::new();
        if (format.width, format.fill) != (usual.width, usual.fill) {
            settings.push(self.call("width", &[], &[&format.width, &format.fill.name()])?);
        }
        if decimals != usual.decimals {
            settings.push(self.call("decimals", &[], &[&decimals.least, &decimals.most])?);
        }
        if format.aligned > 0 {
            settings.push(self.call("align", &[], &[&format.aligned])?);
        }
        if format.negative != usual.negative {
            settings.push(self.call("negative", &[], &[&format.negative.name()])?);
        }
        let mark = Some(format.mark).filter(|&mark| mark != usual.mark);
        for (name, sign) in [("mark", mark), ("group", format.group), ("currency", format.currency)]
        {
            settings.extend(sign.map(|sign| self.quoting(name, sign, &[])).transpose()?);
        }
        self.flags(
            &[("keep-zeros", decimals.keep_zeros), ("indian", format.indian)],
            &mut settings,
        )?;
        settings.push(match format.ending {
            Ending::None => return Ok(settings),
            Ending::Ordinal => self.call("ordinal", &[], &[])?,
            Ending::Abbreviation { base, suffixes } => {
                let texts: Result<Vec<_>, _> = suffixes.iter().map(|s| self.terms.text(s)).gather();
                self.call("abbreviate", &texts?, &[&base])?
            }
            Ending::Exponent { letter, plus, digits } => {
                let sign = if plus { "+" } else { "" };
                self.quoting("exponent", format_args!("{letter}{sign}"), &[&digits])?
            }
        });
        Ok(settings)
    }

    fn flags(&mut self, flags: &[(&str, bool)], settings: &mut Vec<TermId>) -> Result<(), Full> {
        for (name, _) in flags.iter().filter(|(_, is_set)| *is_set) {
            settings.push(self.call(name, &[], &[])?);
        }
        Ok(())
    }

    fn item(&mut self, item: Item) -> Printed {
        match item {
            Item::Text(text) => self.terms.text(&text),
            Item::Name(list, case) if case != Case::Usual => {
                let usual = self.item(Item::Name(list, Case::Usual))?;
                self.call(case.name(), &[usual], &[])
            }
            _ => self.word(SYMBOLS.iter().find(|(_, one)| *one == item).map_or("?", |one| one.0)),
        }
    }

    fn which(&mut self, which: Which) -> Printed {
        match which {
            Which::Only => self.word("only"),
            Which::FromStart(skipped) => self.word(1 + i16::from(skipped)),
            Which::FromEnd(skipped) => self.word(-1 - i16::from(skipped)),
        }
    }

    fn rounded(&mut self, operator: &str, value: TermId, rounding: &Rounding) -> Printed {
        let words: [&dyn Display; 3] = [&rounding.mode.name(), &rounding.step, &rounding.offset];
        self.call(operator, &[value], &words[..if rounding.offset.is_zero() { 2 } else { 3 }])
    }

    fn number(&mut self, number: &Number) -> Printed {
        let (operator, terms, words) = match number {
            Number::Constant(value) => return self.word(value),
            Number::Position => ("position", vec![], vec![]),
            Number::Read(key, which, notation) => {
                ("read-number", vec![self.input(*key)?, self.which(*which)?], vec![notation.name()])
            }
            Number::Summary(summary, key, notation) => {
                ("summarise", vec![self.input(*key)?], vec![summary.name(), notation.name()])
            }
            Number::Measure(key, unit, notation) => {
                ("measure", vec![self.input(*key)?], vec![unit.name, notation.name()])
            }
            Number::Decode(key, system) => {
                ("read-in", vec![self.input(*key)?], vec![system.name()])
            }
            Number::Field(field, date) => ("field", vec![self.date(date)?], vec![field.name()]),
            Number::Between(period, ends) => {
                ("between", vec![self.date(&ends[0])?, self.date(&ends[1])?], vec![period.name()])
            }
            Number::Absolute(number) => ("abs", vec![self.number(number)?], vec![]),
            Number::Arithmetic(operator, pair) => {
                (operator.name(), vec![self.number(&pair[0])?, self.number(&pair[1])?], vec![])
            }
            Number::Round(number, rounding) => {
                let value = self.number(number)?;
                return self.rounded("round", value, rounding);
            }
        };
        self.call(operator, &terms, &words.iter().map(|word| word as _).gather::<Vec<_>>())
    }

    fn date(&mut self, date: &Date) -> Printed {
        match date {
            Date::Constant(moment) => self.quoting("moment", moment, &[]),
            Date::Read(keys, reader) => {
                let mut arguments =
                    keys.iter().map(|&key| self.input(key)).gather::<Result<Vec<_>, _>>()?;
                arguments.extend([self.which(reader.which)?, self.reading(reader)?]);
                self.terms.call("read-date", &arguments)
            }
            Date::Shift(date, count, period) => {
                let arguments = [self.date(date)?, self.number(count)?];
                self.call("shift", &arguments, &[&period.name()])
            }
            Date::Edge(side, period, date) => {
                let date = self.date(date)?;
                self.call(side.name(), &[date], &[&period.name()])
            }
            Date::Round(date, rounding) => {
                let value = self.date(date)?;
                self.rounded("round-time", value, rounding)
            }
            Date::Utc(date) => {
                let date = self.date(date)?;
                self.call("utc", &[date], &[])
            }
        }
    }

    /// All of a reader's settings but which moment it takes.
    pub(crate) fn reading(&mut self, reader: &DateReader) -> Printed {
        let order = reader.order;
        let day_first = Separator::ALL.iter().filter(|one| order.day_first & one.bit() != 0);
        let day_first: Result<Vec<_>, _> = day_first.map(|one| self.word(one.name())).gather();
        let mut settings = vec![
            self.word(reader.bare.name())?,
            self.call("day-first", &day_first?, &[])?,
            self.call("pivot", &[], &[&order.pivot])?,
        ];
        if let Some((name, _)) = EPOCHS[1..].iter().find(|(_, epoch)| *epoch == reader.epoch) {
            settings.push(self.call("epoch", &[], &[name])?);
        }
        let flags = [
            ("year-first", order.year_first),
            ("year-day-month", order.day_after_year),
            ("either-order", reader.either_order),
        ];
        self.flags(&flags, &mut settings)?;
        self.terms.call("as", &settings)
    }
}
