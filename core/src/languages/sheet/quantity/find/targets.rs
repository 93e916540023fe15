//! The numbers in the outputs, which the operators must reach.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rust_decimal::Decimal;

use super::formats::Written;
use super::{Search, alignments, common, significant};
use crate::gather::Gather;
use crate::grammar::{Kind, get_compared_decimals};
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::number::{
    Ending, Family, Fill, Notation, NumberFormat, Numeral, Numerals, Part, Parts, UNITS,
    digit_count, is_currency, magnitude, measure, power_of_ten, radix_after, unit_after,
};
use crate::languages::sheet::quantity::value::Number;
use crate::languages::sheet::quantity::{Literal, Range, Shown};
use crate::languages::sheet::weights::weights;

weights! {
    /// The output's mark is not the host's.
    OUTPUT_IN_OTHER_NOTATION = 2.0;
    /// The output's digits are taken apart from the sign or mark beside them.
    OUTPUT_DIGIT_RUN = 1.5;
    MIXED_UNITS = 1.5;
    /// Dearer than a constant for the last label, which it takes the place of.
    ZERO_PARTS_LEFT_OUT = 8.0;
    PART_PADDING_UNSEEN = 0.7;
    RANGE_OF_NUMBERS = 1.0;
    RANGE_SEPARATOR_BYTE = 0.2;
}

/// How many numbers of an output are looked at.
const MAX_NUMERALS: usize = 10;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(NumberFormat),
    Parts(Parts),
}

impl Form {
    /// Whether it adds nothing around the digits.
    pub(super) fn is_plain(&self) -> bool {
        let Form::Number(format) = self else { return true };
        (format.currency, format.aligned, format.ending) == (None, 0, Ending::None)
            && format.fill != Fill::Spaces
    }

    pub(super) fn showing(&self, number: Number) -> Shown {
        match self {
            Form::Number(format) => Shown::Number(number, *format),
            Form::Parts(parts) => Shown::Parts(number, parts.clone()),
        }
    }
}

/// One number in each output.
pub(super) struct Target<'s> {
    pub(super) values: Vec<Decimal>,
    /// The digits that a fit must cover.
    pub(super) texts: Vec<&'s str>,
    /// The value of the last decimal place shown.
    pub(super) unit: Decimal,
    /// The format rounds to significant digits, so the values are only a guide.
    pub(super) is_scaled: bool,
    pub(super) is_last: bool,
    pub(super) forms: Vec<(Form, f32)>,
    /// Set if the values are the low ends of ranges.
    pub(super) range: Option<Range>,
}

impl Target<'_> {
    /// Whether a constant is shorter than what it would explain.
    pub(super) fn is_worth(&self, constant: Decimal) -> bool {
        let explained =
            self.texts.iter().flat_map(|text| text.bytes()).filter(u8::is_ascii_digit).count();
        (digit_count(significant(constant).0) as usize)
            < explained.max(2) + usize::from(self.texts.len() > 1)
    }

    /// The example that says most about a factor.
    pub(super) fn anchor(&self) -> usize {
        (0..self.values.len()).max_by_key(|&index| self.values[index].abs()).unwrap_or(0)
    }
}

impl<'s> Search<'s, '_> {
    pub(super) fn targets(&self) -> Vec<Target<'s>> {
        let mut targets = Vec::new();
        if !self.outputs.iter().all(|output| output.bytes().any(|byte| byte.is_ascii_digit())) {
            return targets;
        }
        let mut notations = [Notation::Point, Notation::Comma, Notation::Digits];
        notations[..2].rotate_left(self.expects_decimal_comma().into());
        let costs = [0.0, self.cost(OUTPUT_IN_OTHER_NOTATION), self.cost(OUTPUT_DIGIT_RUN)];
        let mut seen: Vec<Vec<Numeral>> = Vec::new();
        for (notation, cost) in notations.into_iter().zip(costs) {
            if notation == Notation::Comma && self.output_type.kind.is_typed() {
                continue;
            }
            let read = |output: &&str| Numerals::new(output, notation).take(MAX_NUMERALS).gather();
            let numerals: Vec<Vec<Numeral>> = self.outputs.iter().map(read).gather();
            if notation == Notation::Digits {
                targets.extend(self.in_labelled_parts(&numerals));
            }
            for slots in alignments(&numerals) {
                for (index, slot) in slots.iter().enumerate() {
                    if notation == Notation::Digits {
                        targets.extend(
                            (2..=4).filter_map(|len| self.in_parts(slots.get(index..index + len)?)),
                        );
                    }
                    let is_new = !seen.iter().any(|old| old.iter().eq(slot.iter().copied()));
                    if is_new {
                        seen.push(slot.iter().copied().cloned().gather());
                        targets.extend(self.single(slot, index + 1 == slots.len(), cost));
                    }
                    let highs = slots[index + 1..].iter().take(2).filter(|_| is_new);
                    targets.extend(highs.filter_map(|high| self.ranged(slot, high, cost)));
                }
            }
        }
        targets
    }

    fn written<'n>(&self, slot: &[&'n Numeral]) -> Vec<Written<'n>>
    where
        's: 'n,
    {
        self.outputs
            .iter()
            .zip(slot)
            .map(|(output, numeral)| Written::new(output, numeral))
            .gather()
    }

    /// What lies between two numerals, if it is the same in every output.
    fn between(&self, left: &[&Numeral], right: &[&Numeral]) -> Option<&'s str> {
        common((0..left.len()).map(|i| self.outputs[i].get(left[i].span.end..right[i].span.start)))?
    }

    fn target(
        &self,
        from: &[&Numeral],
        to: &[&Numeral],
        forms: Vec<(Form, f32)>,
    ) -> Option<Target<'s>> {
        let decimals = from.iter().chain(to).map(|numeral| numeral.decimals).max()?;
        let values: Vec<Decimal> =
            from.iter().map(|numeral| numeral.value).gather::<Option<_>>()?;
        let mut decimals = decimals as i32;
        if self.output_type.kind == Kind::Number {
            // The canonical text of a larger number has fewer decimal places.
            let compared = values.iter().map(|&value| get_compared_decimals(magnitude(value)));
            decimals = compared.fold(decimals, i32::min);
        }
        Some(Target {
            values,
            texts: (0..from.len())
                .map(|i| &self.outputs[i][from[i].span.start..to[i].span.end])
                .gather(),
            unit: power_of_ten(-decimals)?,
            is_scaled: from.iter().any(|numeral| numeral.exponent.is_some()),
            is_last: false,
            forms,
            range: None,
        })
    }

    /// The number as it stands and, if a suffix may scale it, as abbreviated.
    fn single(
        &self,
        slot: &[&Numeral],
        is_last: bool,
        cost: f32,
    ) -> impl Iterator<Item = Target<'s>> + use<'s> {
        let written = self.written(slot);
        let formats = self.formats(&written, cost);
        let abbreviated = self.abbreviations(&written, &formats);
        let target = |formats: Vec<(NumberFormat, f32)>| {
            let forms = formats.into_iter().map(|(format, cost)| (Form::Number(format), cost));
            self.target(slot, slot, forms.gather()).filter(|target| !target.forms.is_empty())
        };
        let plain = target(formats).map(|target| Target { is_last, ..target });
        plain
            .into_iter()
            .chain(target(abbreviated).map(|target| Target { is_scaled: true, ..target }))
    }

    fn ranged(&self, low: &[&Numeral], high: &[&Numeral], cost: f32) -> Option<Target<'s>> {
        let widths = low.iter().zip(high).map(|(low, high)| high.value?.minus(low.value?));
        let width = common(widths)?.filter(|&width| width > Decimal::ZERO)?.normalize();
        let separator = self.between(low, high)?.trim_end_matches(is_currency);
        if !(separator.contains(['-', '–', '—', '~', '<'])
            || [" to ", "..", ", "].contains(&separator))
        {
            return None;
        }
        let cost = cost
            + self.cost(RANGE_OF_NUMBERS)
            + separator.len() as f32 * self.cost(RANGE_SEPARATOR_BYTE);
        let formats = self.formats(&[self.written(low), self.written(high)].concat(), cost);
        let forms = formats.into_iter().map(|(format, cost)| (Form::Number(format), cost));
        let range = Some(Range { separator: Literal::from(separator).ok()?, width });
        Some(Target { range, ..self.target(low, high, forms.gather())? })
    }

    /// Whole outputs such as `2h 15m`, `2h` and `45m`, in the units of the one that has most.
    fn in_labelled_parts(&self, numerals: &[Vec<Numeral>]) -> Option<Target<'s>> {
        let (output, fullest) =
            self.outputs.iter().zip(numerals).max_by_key(|(_, all)| all.len())?;
        let last_label = Literal::from(&output[fullest.last()?.span.end..]).ok()?;
        let mut families = [Family::Time, Family::Length, Family::Mass].into_iter();
        let unit = &UNITS[families.find_map(|family| unit_after(&last_label, family))?];
        let mut rest = ArrayVec::new();
        for pair in fullest.windows(2) {
            let separator = Literal::from(&output[pair[0].span.end..pair[1].span.start]).ok()?;
            rest.try_push(Part { separator, radix: radix_after(&separator)?, width: 1 }).ok()?;
        }
        let parts = Some(Parts { width: 1, rest, last_label: Some(last_label) })
            .filter(|parts| !parts.rest.is_empty())?;
        let amount = |&output: &&str| measure(output.into(), unit, Notation::Point);
        Some(Target {
            values: self.outputs.iter().map(amount).gather::<Option<_>>()?,
            texts: self.outputs.clone(),
            unit: Decimal::ONE,
            is_scaled: false,
            is_last: true,
            forms: alloc::vec![(Form::Parts(parts), self.cost(ZERO_PARTS_LEFT_OUT))],
            range: None,
        })
    }

    /// Runs of digits as one amount in mixed units.
    fn in_parts(&self, slots: &[Vec<&Numeral>]) -> Option<Target<'s>> {
        let padding =
            |slot: &[&Numeral]| slot.iter().find(|n| n.zero_padded).map(|n| n.digits.min(9) as u8);
        let mut rest = ArrayVec::new();
        let mut target = self.target(&slots[0], slots.last()?, Vec::new())?;
        let mut is_open = false;
        for pair in slots.windows(2) {
            let separator = self.between(&pair[0], &pair[1])?;
            let radix = if separator == ":" { 60 } else { radix_after(separator)? };
            for (total, numeral) in target.values.iter_mut().zip(&pair[1]) {
                let part = numeral.value.filter(|&part| part < radix.into())?;
                *total = total.times(radix.into())?.plus(part)?;
            }
            let usual = if separator == ":" { 2 } else { 1 };
            is_open |= usual == 1 && padding(&pair[1]).is_none();
            let separator = Literal::from(separator).ok()?;
            rest.push(Part { separator, radix, width: padding(&pair[1]).unwrap_or(usual) });
        }
        for (index, total) in target.values.iter_mut().enumerate() {
            total.set_sign_negative(&self.outputs[index][..slots[0][index].span.start] == "-");
        }
        let (cost, unseen) = (self.cost(MIXED_UNITS), self.cost(PART_PADDING_UNSEEN));
        let parts = Parts { width: padding(&slots[0]).unwrap_or(1), rest, last_label: None };
        target.forms.push((Form::Parts(Parts { width: 2, ..parts.clone() }), cost + unseen));
        if is_open {
            let rest = parts.rest.iter().map(|part| Part { width: 2, ..*part }).collect();
            target.forms.push((Form::Parts(Parts { rest, ..parts }), cost + unseen));
        }
        target.forms.push((Form::Parts(parts), cost));
        Some(target)
    }
}
