//! Quantities in plain words. A format is described by a sample of it.

use alloc::string::String;

use jiff::civil::datetime;
use rust_decimal::Decimal;

use super::date::{Bare, Moment, Period, Separator, Side, known};
use super::exact::Exact;
use super::number::{Decimals, Mode, NumberFormat, Rounding, System, decimal};
use super::value::{Date, Key, Number, Operator, Summary};
use super::{Quantity, Shown, Which, input};
use crate::message::Message;

/// No two of its fields are equal, and its short ones show whether they are padded.
const SAMPLE_MOMENT: Moment = Moment {
    at: datetime(2031, 4, 9, 17, 8, 6, 0),
    known: known::DATE | known::TIME,
    offset: Some(0),
};

impl Quantity {
    /// A noun phrase, given one for each input.
    pub(in crate::languages::sheet) fn describe(&self, inputs: &[Message]) -> Message {
        let words = Words { keys: &self.keys, inputs };
        let mut sample = String::new();
        let value = match &self.shown {
            Shown::Number(number, format) => {
                let plain = NumberFormat { decimals: Decimals::GENERAL, ..*format };
                if plain != NumberFormat::GENERAL || format.decimals.most < Decimals::GENERAL.most {
                    let value = match format.decimals.most {
                        _ if format.width > 1 => decimal(7, 0),
                        0 => decimal(1234, 0),
                        _ => decimal(12_345_678, 4),
                    };
                    format.write(value, 1, &mut sample);
                }
                words.number(number)
            }
            Shown::Parts(number, parts) => {
                parts.write(decimal(125, 0), &mut sample);
                words.number(number)
            }
            Shown::System(number, system, ..) => {
                phrase("written-in", "{}, in {}", [words.number(number), numerals(*system)])
            }
            Shown::Date(date, pattern) => {
                pattern.write(&SAMPLE_MOMENT, &mut sample);
                words.date(date)
            }
            Shown::Exact(Exact::Number(number)) => words.number(number),
            Shown::Exact(Exact::Date(date)) => words.date(date),
            Shown::Exact(Exact::Duration(seconds)) => phrase(
                "duration-in-seconds",
                "{}, as a duration in seconds",
                [words.number(seconds)],
            ),
            Shown::Exact(Exact::Cell(key, _)) => words.input(*key),
        };
        let value = match (&self.range, &self.shown) {
            (None, _) => value,
            (Some(range), shown) => {
                let width = match shown {
                    Shown::Date(..) => length(range.width),
                    _ => constant(range.width),
                };
                phrase("range", "a range of {} that starts at {}", [width, value])
            }
        };
        if sample.is_empty() {
            value
        } else {
            phrase("written-like", "{}, written like “{}”", [value]).with(sample)
        }
    }
}

#[inline(never)]
fn phrase<const N: usize>(
    code: &'static str,
    english: &'static str,
    parts: [Message; N],
) -> Message {
    parts.into_iter().fold(Message::new(code, english), Message::with_phrase)
}

fn constant(value: impl core::fmt::Display) -> Message {
    Message::new("quantity", "{}").with(value)
}

/// The name of a unit or a field, which is also its key for translation.
fn unit(name: &str) -> Message {
    Message::new("unit", "{}").with(name.replace('-', " "))
}

fn numerals(system: System) -> Message {
    match system {
        System::Roman => Message::new("roman", "Roman numerals"),
        System::Hexadecimal => Message::new("hexadecimal", "hexadecimal"),
        System::Binary => Message::new("binary", "binary"),
        System::Words => Message::new("number-words", "English words"),
    }
}

fn count(amount: Message, period: Period) -> Message {
    let code = if amount == constant(1) { ("one-period", "{} {}") } else { ("periods", "{} {}s") };
    phrase(code.0, code.1, [amount, unit(period.name())])
}

/// Seconds, in the largest unit of the clock that divides them.
fn length(seconds: Decimal) -> Message {
    let units = [(3600, Period::Hour), (60, Period::Minute)];
    let whole = units.map(|(size, period)| (seconds / Decimal::from(size), period));
    let (amount, period) =
        whole.into_iter().find(|one| one.0.is_integer()).unwrap_or((seconds, Period::Second));
    count(constant(amount.normalize()), period)
}

fn rounded(value: Message, rounding: &Rounding, amount: impl Fn(Decimal) -> Message) -> Message {
    let (code, english) = match rounding.mode {
        Mode::Nearest => ("rounded", "{}, rounded to the nearest {}"),
        Mode::NearestEven => ("rounded-even", "{}, rounded to the nearest {} with halves to even"),
        Mode::Down => ("rounded-down", "{}, rounded down to a multiple of {}"),
        Mode::Up => ("rounded-up", "{}, rounded up to a multiple of {}"),
        Mode::TowardZero => ("rounded-inward", "{}, rounded toward zero to a multiple of {}"),
        Mode::AwayFromZero => ("rounded-outward", "{}, rounded away from zero to a multiple of {}"),
    };
    let rounded = phrase(code, english, [value, amount(rounding.step)]);
    if rounding.offset.is_zero() {
        return rounded;
    }
    phrase("counted-from", "{} counted from {}", [rounded, amount(rounding.offset)])
}

fn pick(which: Which, thing: Message, text: Message) -> Message {
    let nth = |skipped: u8| constant(u16::from(skipped) + 1);
    match which {
        Which::Only => phrase("only-quantity", "the {} in {}", [thing, text]),
        Which::FIRST => phrase("first-quantity", "the first {} in {}", [thing, text]),
        Which::LAST => phrase("last-quantity", "the last {} in {}", [thing, text]),
        Which::FromStart(n) => phrase("nth-quantity", "{} {} in {}", [thing, nth(n), text]),
        Which::FromEnd(n) => {
            phrase("nth-last-quantity", "{} {} from the end of {}", [thing, nth(n), text])
        }
    }
}

struct Words<'a> {
    keys: &'a [Key],
    inputs: &'a [Message],
}

impl Words<'_> {
    fn input(&self, key: Key) -> Message {
        input(self.keys, self.inputs, key).cloned().unwrap_or_else(|| constant(""))
    }

    fn number(&self, number: &Number) -> Message {
        match number {
            Number::Constant(value) => constant(value),
            Number::Position => Message::new("position", "the count of rows above"),
            Number::Read(key, which, _) => {
                pick(*which, Message::new("number", "number"), self.input(*key))
            }
            Number::Summary(summary, key, _) => {
                let text = self.input(*key);
                let (code, english) = match summary {
                    Summary::Addend => ("number-or-zero", "the number in {}, if any"),
                    Summary::Sum => ("sum-of", "the sum of the numbers in {}"),
                    Summary::Product => ("product-of", "the product of the numbers in {}"),
                    Summary::Mean => ("mean-of", "the mean of the numbers in {}"),
                    Summary::Least => ("least-of", "the smallest number in {}"),
                    Summary::Greatest => ("greatest-of", "the largest number in {}"),
                };
                phrase(code, english, [text])
            }
            Number::Measure(key, wanted, _) => {
                phrase("measure", "{} in units of one {}", [self.input(*key), unit(wanted.name)])
            }
            Number::Decode(key, system) => {
                phrase("read-in", "{}, read as {}", [self.input(*key), numerals(*system)])
            }
            Number::Field(field, date) => {
                phrase("field", "the {} of {}", [unit(field.name()), self.date(date)])
            }
            Number::Between(period, ends) => {
                let parts = [unit(period.name()), self.date(&ends[0]), self.date(&ends[1])];
                phrase("between", "the {}s from {} to {}", parts)
            }
            Number::Absolute(number) => {
                phrase("unsigned", "{} without its sign", [self.number(number)])
            }
            Number::Arithmetic(operator, pair) => self.arithmetic(*operator, pair),
            Number::Round(number, rounding) => rounded(self.number(number), rounding, constant),
        }
    }

    fn arithmetic(&self, operator: Operator, pair: &[Number; 2]) -> Message {
        let (code, english) = match operator {
            Operator::Add => ("plus", "{} plus {}"),
            Operator::Subtract => ("minus", "{} minus {}"),
            Operator::Multiply => ("times", "{} times {}"),
            Operator::Divide => ("divided-by", "{} divided by {}"),
            Operator::Least => ("smaller-of", "the smaller of {} and {}"),
            Operator::Greatest => ("larger-of", "the larger of {} and {}"),
        };
        let operand = |number: &Number| match number {
            Number::Arithmetic(..) | Number::Round(..) => {
                phrase("bracketed", "({})", [self.number(number)])
            }
            _ => self.number(number),
        };
        phrase(code, english, pair.each_ref().map(operand))
    }

    fn date(&self, date: &Date) -> Message {
        match date {
            Date::Constant(moment) => constant(moment),
            Date::Read(keys, reader) => {
                let texts = keys.iter().map(|&key| self.input(key));
                let text = texts.reduce(|a, b| phrase("and", "{} and {}", [a, b]));
                let day_first = reader.order.day_first & !Separator::Dot.bit() != 0;
                let thing = match reader.bare {
                    Bare::Time | Bare::Packed => Message::new("time", "time"),
                    Bare::Month | Bare::MonthAndYear => Message::new("month", "month"),
                    _ if reader.order.year_first => {
                        Message::new("date-year-first", "year-first date")
                    }
                    _ if day_first => Message::new("date-day-first", "day-first date"),
                    _ => Message::new("date", "date or time"),
                };
                let which = if reader.which == Which::FIRST { Which::Only } else { reader.which };
                pick(which, thing, text.unwrap_or_else(|| constant("")))
            }
            Date::Shift(date, Number::Constant(amount), period) if amount.is_sign_negative() => {
                phrase(
                    "earlier",
                    "{} before {}",
                    [count(constant(amount.abs()), *period), self.date(date)],
                )
            }
            Date::Shift(date, amount @ Number::Constant(_), period) => phrase(
                "later",
                "{} after {}",
                [count(self.number(amount), *period), self.date(date)],
            ),
            Date::Shift(date, amount, period) => {
                let parts = [self.date(date), unit(period.name()), self.number(amount)];
                phrase("moved-by", "{} plus as many {}s as {}", parts)
            }
            Date::Edge(side, period, date) => {
                let (code, english) = match side {
                    Side::Start => ("start-of", "the first day of the {} of {}"),
                    Side::End => ("end-of", "the last day of the {} of {}"),
                };
                phrase(code, english, [unit(period.name()), self.date(date)])
            }
            Date::Round(date, rounding) => rounded(self.date(date), rounding, length),
            Date::Utc(date) => phrase("in-utc", "{} in UTC", [self.date(date)]),
        }
    }
}
