//! Reads a quantity from a term, and checks every setting so that running it cannot go wrong.

use alloc::sync::Arc;
use core::ops::RangeInclusive;
use core::str::FromStr;

use arrayvec::ArrayVec;
use rust_decimal::Decimal;

use super::EPOCHS;
use crate::error::{Error, ErrorKind};
use crate::languages::sheet::quantity::date::{
    Bare, Case, DateReader, Field, Item, LANGUAGES, Pattern, Period, SYMBOLS, Separator, Side,
};
use crate::languages::sheet::quantity::exact::Exact;
use crate::languages::sheet::quantity::number::{
    ABBREVIATIONS, Ending, Fill, Mode, Negative, Notation, NumberFormat, Part, Parts, Rounding,
    System, Unit,
};
use crate::languages::sheet::quantity::value::{Date, Key, Number, Operator, Summary};
use crate::languages::sheet::quantity::{
    Conventions, Epoch, Literal, MAX_INPUTS, Quantity, Range, Shown, Which,
};
use crate::message::Message;
use crate::term::{TermId, Terms};

/// Bounds the depth of recursion and the time spent on a row.
const MAX_OPERATORS: usize = 32;
const MAX_ITEMS: usize = 64;
const MAX_WIDTH: u8 = 40;

impl Quantity {
    /// The quantity and the terms of its inputs; `None` if the term's operator is not a quantity's.
    pub(in crate::languages::sheet) fn parse(
        terms: &Terms,
        term: TermId,
    ) -> Result<Option<(Self, ArrayVec<TermId, MAX_INPUTS>)>, Error> {
        const WRITERS: [&str; 9] = [
            "write-number",
            "write-parts",
            "write-in",
            "write-date",
            "write-range",
            "exact-number",
            "exact-date",
            "exact-duration",
            "exact-cell",
        ];
        let Some((operator, _)) = terms.as_call(term).filter(|call| WRITERS.contains(&call.0))
        else {
            return Ok(None);
        };
        let mut parser = Parser::new(terms);
        let quantity = parser.quantity(term).ok_or_else(|| malformed(operator))?;
        Ok(Some((quantity, parser.inputs)))
    }
}

pub(crate) fn malformed(operator: &str) -> Error {
    let english = "`{}` has a missing, unknown or oversized argument";
    Error::new(ErrorKind::Syntax, Message::new("bad-quantity", english).with(operator))
}

pub(crate) struct Parser<'a> {
    terms: &'a Terms,
    inputs: ArrayVec<TermId, MAX_INPUTS>,
    operators: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(terms: &'a Terms) -> Self {
        Self { terms, inputs: ArrayVec::new(), operators: 0 }
    }

    fn quantity(&mut self, term: TermId) -> Option<Quantity> {
        let (low, range) = match self.terms.as_call(term)? {
            ("write-range", &[low, separator, width]) => (
                low,
                Some(Range { separator: self.literal(separator)?, width: self.decimal(width)? }),
            ),
            _ => (term, None),
        };
        let shown = self.shown(low)?;
        (range.is_none() || !matches!(shown, Shown::Exact(_))).then_some(())?;
        Some(Quantity { keys: (0..self.inputs.len()).collect(), shown, range })
    }

    pub(crate) fn word<T>(&self, term: TermId, named: impl Fn(&str) -> Option<T>) -> Option<T> {
        named(self.terms.as_symbol(term)?)
    }

    fn within<T: FromStr + PartialOrd>(&self, term: TermId, range: RangeInclusive<T>) -> Option<T> {
        self.word(term, |word| word.parse().ok()).filter(|value| range.contains(value))
    }

    fn decimal(&self, term: TermId) -> Option<Decimal> {
        self.word(term, |word| Decimal::from_str_exact(word).ok())
    }

    fn literal(&self, term: TermId) -> Option<Literal> {
        Literal::from(self.terms.as_text(term)?).ok()
    }

    fn sign(&self, term: TermId) -> Option<char> {
        self.terms.as_text(term)?.parse().ok()
    }

    fn input(&mut self, term: TermId) -> Option<Key> {
        if !self.inputs.contains(&term) {
            self.inputs.try_push(term).ok()?;
        }
        self.inputs.iter().position(|&input| input == term)
    }

    fn operator(&mut self, term: TermId) -> Option<(&'a str, &'a [TermId])> {
        self.operators += 1;
        self.terms.as_call(term).filter(|_| self.operators <= MAX_OPERATORS)
    }

    fn shown(&mut self, term: TermId) -> Option<Shown> {
        Some(match self.terms.as_call(term)? {
            ("write-number", [number, settings @ ..]) => {
                Shown::Number(self.number(*number)?, self.parse_number_format(settings)?)
            }
            ("write-parts", [number, parts @ ..]) => {
                Shown::Parts(self.number(*number)?, self.parse_parts(parts)?)
            }
            ("write-in", &[number, system, width, case]) => {
                let (system, case) =
                    (self.word(system, System::named)?, self.word(case, Case::named)?);
                Shown::System(
                    self.number(number)?,
                    system,
                    self.within(width, 1..=MAX_WIDTH)?,
                    case,
                )
            }
            ("write-date", [date, pattern @ ..]) => {
                Shown::Date(self.date(*date)?, self.parse_pattern(pattern)?)
            }
            ("exact-number", &[number]) => Shown::Exact(Exact::Number(self.number(number)?)),
            ("exact-date", &[date]) => Shown::Exact(Exact::Date(self.date(date)?)),
            ("exact-duration", &[seconds]) => Shown::Exact(Exact::Duration(self.number(seconds)?)),
            ("exact-cell", &[text, epoch]) => {
                Shown::Exact(Exact::Cell(self.input(text)?, self.parse_epoch(epoch)?))
            }
            _ => return None,
        })
    }

    pub(super) fn parse_number_format(&self, settings: &[TermId]) -> Option<NumberFormat> {
        let mut format = NumberFormat::GENERAL;
        settings.iter().try_for_each(|&setting| self.set(setting, &mut format))?;
        Some(format)
    }

    /// Parses `WIDTH PART… [LABEL]`.
    pub(super) fn parse_parts(&self, arguments: &[TermId]) -> Option<Parts> {
        let (width, rest) = arguments.split_first()?;
        let last_label = rest.last().and_then(|&last| self.literal(last));
        let rest = Some(&rest[..rest.len() - usize::from(last_label.is_some())])
            .filter(|rest| rest.len() <= 3)?;
        let rest = rest.iter().map(|&part| self.part(part)).collect::<Option<_>>()?;
        Some(Parts { width: self.within(*width, 1..=MAX_WIDTH)?, rest, last_label })
    }

    /// Parses `LANGUAGE ITEM…`.
    pub(super) fn parse_pattern(&self, arguments: &[TermId]) -> Option<Pattern> {
        let (code, items) =
            arguments.split_first().filter(|(_, items)| items.len() <= MAX_ITEMS)?;
        let language =
            self.word(*code, |code| LANGUAGES.iter().find(|known| known.code == code))?;
        let items = items.iter().map(|&item| self.item(item)).collect::<Option<_>>()?;
        Some(Pattern { items, language })
    }

    fn parse_epoch(&self, term: TermId) -> Option<Epoch> {
        self.word(term, |name| Some(EPOCHS.iter().find(|(known, _)| *known == name)?.1))
    }

    fn set(&self, setting: TermId, format: &mut NumberFormat) -> Option<()> {
        match self.terms.as_call(setting)? {
            ("width", &[width, fill]) => {
                format.width = self.within(width, 0..=MAX_WIDTH)?;
                format.fill = self.word(fill, Fill::named)?;
            }
            ("decimals", &[least, most]) => {
                format.decimals.most = self.within(most, 0..=28)?;
                format.decimals.least = self.within(least, 0..=format.decimals.most)?;
            }
            ("keep-zeros", []) => format.decimals.keep_zeros = true,
            ("align", &[width]) => format.aligned = self.within(width, 0..=MAX_WIDTH)?,
            ("negative", &[style]) => format.negative = self.word(style, Negative::named)?,
            ("mark", &[sign]) => format.mark = self.sign(sign)?,
            ("group", &[sign]) => format.group = Some(self.sign(sign)?),
            ("currency", &[sign]) => format.currency = Some(self.sign(sign)?),
            ("indian", []) => format.indian = true,
            ("ordinal", []) => format.ending = Ending::Ordinal,
            ("abbreviate", [texts @ .., base]) => {
                let texts = texts.iter().map(|&text| self.terms.as_text(text));
                let suffixes = ABBREVIATIONS.iter().find(|all| texts.clone().eq(all.map(Some)))?;
                format.ending =
                    Ending::Abbreviation { base: self.within(*base, 1000..=1024)?, suffixes };
            }
            ("exponent", &[text, digits]) => {
                let text = self.terms.as_text(text)?;
                let letter = text.strip_suffix('+').unwrap_or(text).parse().ok()?;
                let digits = self.within(digits, 1..=3)?;
                format.ending = Ending::Exponent { letter, plus: text.ends_with('+'), digits };
            }
            _ => return None,
        }
        Some(())
    }

    fn part(&self, term: TermId) -> Option<Part> {
        let ("part", &[separator, radix, width]) = self.terms.as_call(term)? else { return None };
        let (radix, width) =
            (self.within(radix, 2..=u16::MAX)?, self.within(width, 1..=MAX_WIDTH)?);
        Some(Part { separator: self.literal(separator)?, radix, width })
    }

    fn item(&self, term: TermId) -> Option<Item> {
        let symbol =
            |term| self.word(term, |word| Some(SYMBOLS.iter().find(|one| one.0 == word)?.1));
        match self.terms.as_call(term) {
            Some((case, &[name])) => match symbol(name)? {
                Item::Name(list, _) => Some(Item::Name(list, Case::named(case)?)),
                _ => None,
            },
            _ => symbol(term).or_else(|| self.literal(term).map(Item::Text)),
        }
    }

    fn which(&self, term: TermId) -> Option<Which> {
        match self.within(term, -255_i16..=255) {
            Some(count @ 1..) => Some(Which::FromStart(count as u8 - 1)),
            Some(count @ ..=-1) => Some(Which::FromEnd(count.unsigned_abs() as u8 - 1)),
            _ => self.word(term, |word| (word == "only").then_some(Which::Only)),
        }
    }

    fn rounding(&self, arguments: &[TermId]) -> Option<Rounding> {
        let (mode, step, offset) = match *arguments {
            [mode, step] => (mode, step, Decimal::ZERO),
            [mode, step, offset] => (mode, step, self.decimal(offset)?),
            _ => return None,
        };
        let step = self.decimal(step).filter(|&step| step > Decimal::ZERO)?;
        Some(Rounding { mode: self.word(mode, Mode::named)?, step, offset })
    }

    fn number(&mut self, term: TermId) -> Option<Number> {
        if let Some(value) = self.decimal(term) {
            return Some(Number::Constant(value));
        }
        Some(match self.operator(term)? {
            ("position", []) => Number::Position,
            ("read-number", &[text, which, notation]) => Number::Read(
                self.input(text)?,
                self.which(which)?,
                self.word(notation, Notation::named)?,
            ),
            ("summarise", &[text, summary, notation]) => {
                let summary = self.word(summary, Summary::named)?;
                Number::Summary(summary, self.input(text)?, self.word(notation, Notation::named)?)
            }
            ("measure", &[text, unit, notation]) => {
                let unit = self.word(unit, Unit::named)?;
                Number::Measure(self.input(text)?, unit, self.word(notation, Notation::named)?)
            }
            ("read-in", &[text, system]) => {
                Number::Decode(self.input(text)?, self.word(system, System::named)?)
            }
            ("field", &[date, field]) => {
                Number::Field(self.word(field, Field::named)?, Arc::new(self.date(date)?))
            }
            ("between", &[from, to, period]) => {
                let ends = Arc::new([self.date(from)?, self.date(to)?]);
                Number::Between(self.word(period, Period::named)?, ends)
            }
            ("abs", &[number]) => Number::Absolute(Arc::new(self.number(number)?)),
            ("round", [number, rest @ ..]) => {
                Number::Round(Arc::new(self.number(*number)?), self.rounding(rest)?)
            }
            (operator, &[a, b]) => {
                self.number(a)?.with(Operator::named(operator)?, self.number(b)?)
            }
            _ => return None,
        })
    }

    fn date(&mut self, term: TermId) -> Option<Date> {
        Some(match self.operator(term)? {
            ("moment", &[text]) => {
                let reader = DateReader::of_host(&Conventions::default());
                Date::Constant(reader.read(self.terms.as_text(text)?.into())?)
            }
            ("read-date", [texts @ .., which, reading])
                if (1..=MAX_INPUTS).contains(&texts.len()) =>
            {
                let keys = texts.iter().map(|&text| self.input(text)).collect::<Option<_>>()?;
                Date::Read(
                    keys,
                    DateReader { which: self.which(*which)?, ..self.reading(*reading)? },
                )
            }
            ("shift", &[date, count, period]) => {
                self.date(date)?.shifted(self.number(count)?, self.word(period, Period::named)?)
            }
            ("round-time", [date, rest @ ..]) => {
                Date::Round(Arc::new(self.date(*date)?), self.rounding(rest)?)
            }
            ("utc", &[date]) => Date::Utc(Arc::new(self.date(date)?)),
            (side, &[date, period]) => Date::Edge(
                Side::named(side)?,
                self.word(period, Period::named)?,
                Arc::new(self.date(date)?),
            ),
            _ => return None,
        })
    }

    /// A reader of the first moment.
    pub(crate) fn reading(&self, term: TermId) -> Option<DateReader> {
        let ("as", [bare, settings @ ..]) = self.terms.as_call(term)? else { return None };
        let bare = self.word(*bare, Bare::named)?;
        let mut reader = DateReader { bare, ..DateReader::of_host(&Conventions::default()) };
        for &setting in settings {
            match self.terms.as_call(setting)? {
                ("day-first", separators) => {
                    let add = |bits, &one| Some(bits | self.word(one, Separator::named)?.bit());
                    reader.order.day_first = separators.iter().try_fold(0, add)?;
                }
                ("pivot", &[year]) => reader.order.pivot = self.within(year, 0..=u16::MAX)?,
                ("epoch", &[year]) => reader.epoch = self.parse_epoch(year)?,
                ("year-first", []) => reader.order.year_first = true,
                ("year-day-month", []) => reader.order.day_after_year = true,
                ("either-order", []) => reader.either_order = true,
                _ => return None,
            }
        }
        Some(reader)
    }
}
