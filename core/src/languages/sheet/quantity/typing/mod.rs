//! Typed outputs. Where the examples are numbers, dates, durations or booleans, a program gives a
//! value of that kind, and the cell's text only displays it.

mod codes;
pub(super) mod display;

use alloc::string::String;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use self::display::ValueDisplay;
use super::date::{DateReader, Moment, Period, known};
use super::exact::{Exact, SECONDS_PER_DAY, TypedValue};
use super::number::{Notation, Numerals, Unit, measure, number_at};
use super::value::{Date, Keys, Number};
use super::{Arithmetic, Conventions, Epoch, Quantity, Shown, Which};
use crate::grammar::{Cell, Example, Kind};

/// The display is inferred from at most this many examples, of at most this many bytes each.
const MAX_DISPLAY_EXAMPLES: usize = 8;
const MAX_DISPLAY_BYTES: usize = 64;

/// The type of a program's output, and how it is displayed.
#[derive(Clone, Debug)]
pub(in crate::languages::sheet) struct Typing {
    pub(super) parse_mode: ParseMode,
    pub(super) number_format: Option<String>,
    /// Without one, a value that was parsed keeps its text, and any other is written unformatted.
    pub(super) display: Option<ValueDisplay>,
}

/// How a text becomes a value, where the program's body gives text.
#[derive(Clone, Debug)]
pub(super) enum ParseMode {
    Number(Notation),
    /// With its percent sign, suffix or fraction.
    Amount(Notation),
    /// The clock's last part counts seconds if this is set, and otherwise `2:15` is hours first.
    Duration {
        in_seconds: bool,
    },
    Date(DateReader),
    /// The texts of false and true.
    Boolean([String; 2]),
}

impl Typing {
    /// `None` unless the typed examples are of one kind, and no text example spells such a value.
    pub(in crate::languages::sheet) fn infer(
        examples: &[Example<'_>],
        conventions: &Conventions,
    ) -> Option<Self> {
        let outputs = examples.iter().map(|example| example.output);
        let typed_cells = outputs.clone().filter(|cell| cell.kind.is_typed());
        let kind = typed_cells.clone().next()?.kind;
        typed_cells.clone().all(|cell| cell.kind == kind).then_some(())?;
        let parse_mode = match kind {
            Kind::Number => ParseMode::Number(Notation::Point),
            Kind::Duration => ParseMode::Duration { in_seconds: false },
            Kind::DateTime => ParseMode::Date(DateReader::of_host(conventions)),
            _ => ParseMode::Boolean([(false, "FALSE"), (true, "TRUE")].map(|(truth, default)| {
                let example = typed_cells.clone().find(|cell| (cell.number != 0.0) == truth);
                example.map_or(default, |cell| cell.text).into()
            })),
        };
        // Text that reads as a value was typed as text on purpose, as `007` is.
        let mut text_cells = outputs.filter(|cell| cell.kind == Kind::Text);
        text_cells.all(|cell| parse_mode.parse_value(cell.text).is_none()).then_some(())?;

        let displayed = typed_cells.take(MAX_DISPLAY_EXAMPLES).map(|cell| {
            let value = TypedValue::from_cell(cell, conventions.epoch)?;
            (cell.text.len() <= MAX_DISPLAY_BYTES).then_some((cell.text, value))
        });
        let displayed = displayed.collect::<Option<Vec<_>>>();
        let display = displayed.and_then(|examples| ValueDisplay::infer(&examples, conventions));
        let number_format = display.as_ref().and_then(ValueDisplay::build_number_format);
        Some(Self { parse_mode, number_format, display })
    }

    pub(in crate::languages::sheet) fn get_kind(&self) -> Kind {
        match self.parse_mode {
            ParseMode::Number(_) | ParseMode::Amount(_) => Kind::Number,
            ParseMode::Duration { .. } => Kind::Duration,
            ParseMode::Date(_) => Kind::DateTime,
            ParseMode::Boolean(_) => Kind::Boolean,
        }
    }

    pub(in crate::languages::sheet) fn get_epoch(&self) -> Epoch {
        match self.parse_mode {
            ParseMode::Date(reader) => reader.epoch,
            _ => Epoch::default(),
        }
    }

    pub(in crate::languages::sheet) fn get_number_format(&self) -> Option<&str> {
        self.number_format.as_deref()
    }

    /// The most decimal places that the examples' format shows, if it limits them.
    pub(super) fn get_decimal_count(&self) -> Option<u8> {
        self.display.as_ref()?.get_decimal_count()
    }

    /// Appends the text that a program's body has to give for `example`, a typed cell.
    pub(in crate::languages::sheet) fn write_expected_text(
        &self,
        example: Cell<'_>,
        out: &mut String,
    ) -> Option<()> {
        match TypedValue::from_cell(example, self.get_epoch())? {
            value @ TypedValue::Boolean(_) => self.write_display(value, out),
            value => value.write_canonical(out),
        }
    }

    /// Appends the display of `value`, and gives its cell's kind and number.
    pub(in crate::languages::sheet) fn write_cell(
        &self,
        value: TypedValue,
        out: &mut String,
    ) -> Option<(Kind, f64)> {
        self.write_display(value, out)?;
        value.convert_to_cell(self.get_epoch())
    }

    /// Makes a cell of the text in `out[start..]`. Text that spells no value stays text.
    pub(in crate::languages::sheet) fn convert_text(
        &self,
        out: &mut String,
        start: usize,
    ) -> Option<(Kind, f64)> {
        let value = self.parse_mode.parse_value(&out[start..]);
        let Some((value, cell)) =
            value.zip(value.and_then(|value| value.convert_to_cell(self.get_epoch())))
        else {
            return Some((Kind::Text, 0.0));
        };
        if self.display.is_some() {
            out.truncate(start);
            self.write_display(value, out)?;
        }
        Some(cell)
    }

    fn write_display(&self, value: TypedValue, out: &mut String) -> Option<()> {
        if let (ParseMode::Boolean(texts), TypedValue::Boolean(truth)) = (&self.parse_mode, value) {
            out.push_str(&texts[usize::from(truth)]);
            return Some(());
        }
        let start = out.len();
        self.display.as_ref().and_then(|display| display.write(value, out)).or_else(|| {
            out.truncate(start);
            value.write_unformatted(out)
        })
    }

    /// The value of this type that a formula's `number` stands for.
    pub(in crate::languages::sheet) fn convert_formula_result(
        &self,
        number: f64,
    ) -> Option<TypedValue> {
        TypedValue::from_cell(Cell { kind: self.get_kind(), text: "", number }, Epoch::Year1899)
    }

    /// The quantity that does the same for a formula's result as text, unless the type is boolean.
    pub(in crate::languages::sheet) fn build_formula_converter(&self) -> Option<Quantity> {
        let number = Number::Read(0, Which::Only, Notation::Point);
        let origin = Date::Constant(Moment::on(Epoch::Year1899.origin(), known::DATE));
        let exact = match self.get_kind() {
            Kind::Number => Exact::Number(number),
            Kind::DateTime => Exact::Date(origin.shifted(number, Period::Day)),
            Kind::Duration => Exact::Duration(number.times(SECONDS_PER_DAY)),
            _ => return None,
        };
        Some(Quantity { keys: Keys::from_iter([0]), shown: Shown::Exact(exact), range: None })
    }
}

impl ParseMode {
    fn parse_value(&self, text: &str) -> Option<TypedValue> {
        let measure_in = |unit, notation| measure(text.into(), Unit::named(unit)?, notation);
        Some(match self {
            Self::Number(notation) => {
                TypedValue::Number(number_at(text.into(), Which::Only, *notation)?)
            }
            Self::Amount(notation) => TypedValue::Number(measure_in("one", *notation)?),
            Self::Duration { in_seconds: true } => {
                TypedValue::Duration(measure_in("second", Notation::Point)?)
            }
            Self::Duration { in_seconds: false } => {
                let seconds = measure_in("minute", Notation::Point)?.times(Decimal::from(60))?;
                // The division into minutes leaves an error in the last of 28 digits.
                TypedValue::Duration(seconds.round_dp(9))
            }
            Self::Date(reader) => TypedValue::Date(reader.read(text.into())?),
            Self::Boolean(texts) => {
                TypedValue::Boolean(texts.iter().position(|known| known == text)? == 1)
            }
        })
    }
}

/// The number of the cell that a spreadsheet would make of `text`, typed in a column of `kind`.
pub(in crate::languages::sheet) fn parse_entry(
    text: &str,
    kind: Kind,
    conventions: &Conventions,
) -> Option<f64> {
    let notation = if conventions.decimal_comma { Notation::Comma } else { Notation::Point };
    let is_code = || {
        text.contains(char::is_alphabetic)
            || Numerals::new(text, notation).any(|numeral| numeral.zero_padded)
    };
    let parse_mode = match kind {
        Kind::Number if !is_code() => ParseMode::Amount(notation),
        Kind::DateTime => ParseMode::Date(DateReader::of_host(conventions)),
        Kind::Duration if text.contains(':') => ParseMode::Duration { in_seconds: false },
        Kind::Boolean => {
            let truth = ["false", "true"].iter().position(|name| name.eq_ignore_ascii_case(text));
            return truth.map(|truth| truth as f64);
        }
        _ => return None,
    };
    Some(parse_mode.parse_value(text)?.convert_to_cell(conventions.epoch)?.1)
}
