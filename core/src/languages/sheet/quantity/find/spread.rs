//! Prices a number's formats by what they would do to the rows without an example.

use rust_decimal::Decimal;

use super::targets::{Form, Target};
use super::{Priced, Search};
use crate::budget::Stop;
use crate::grammar::Kind;
use crate::languages::sheet::quantity::Arithmetic;
use crate::languages::sheet::quantity::exact::Exact;
use crate::languages::sheet::quantity::number::{Decimals, Fill, NumberFormat};
use crate::languages::sheet::quantity::value::{Inputs, Number};
use crate::languages::sheet::weights::weights;

weights! {
    A_NUMBER = 2.0;
    /// The examples only copy the number, as a cut would.
    NUMBER_UNCHANGED = 1.0;
    /// The format would round other rows, though it rounds no example.
    ROUNDING_UNSEEN = 2.0;
    /// Other rows would show a fraction that never ends.
    ENDLESS_DECIMALS = 2.5;
    /// Other rows would lose their leading zeros, though no example does.
    UNPADDING_UNSEEN = 1.5;
    /// Other rows would lose the zeros that end their decimals.
    TRAILING_ZEROS_DROPPED = 0.8;
}

/// What an expression's values are like.
#[derive(Default)]
pub(super) struct Spread {
    /// On the examples: it is the target without rounding; the inputs hold the target's very
    /// digits; and it picks them from among others, as a cut does better.
    pub(super) is_exact: bool,
    pub(super) is_copy: bool,
    pub(super) is_cut: bool,
    /// On the rows at large, if it varies.
    pub(super) extent: Option<Decimal>,
    pub(super) decimals: u32,
    pub(super) trailing_zeros: bool,
    pub(super) negative: bool,
    pub(super) padded: bool,
    /// Some row has leading zeros, and no example does.
    pub(super) padded_elsewhere: bool,
}

impl Search<'_, '_> {
    pub(super) fn spread(&mut self, number: &Priced<Number>) -> Result<Spread, Stop> {
        let (mut spread, mut ends) = (Spread::default(), None);
        for row in self.table.sample() {
            self.budget
                .charge(number.keys.iter().map(|&key| 10 + row.cell(key).text.len()).sum())?;
            let Some(value) = number.value.on(&row) else { continue };
            let (least, most) = ends.unwrap_or((value, value));
            ends = Some((value.min(least), value.max(most)));
            let decimals = value.normalize().scale();
            spread.decimals = spread.decimals.max(decimals);
            spread.trailing_zeros |= decimals < value.scale();
            spread.negative |= value.is_sign_negative();
            let has_zero = || number.keys.iter().any(|&key| row.cell(key).text.contains('0'));
            spread.padded =
                spread.padded || (has_zero() && number.value.padded_width(&row).is_some());
        }
        spread.extent = ends.and_then(|(least, most)| most.minus(least)).filter(|e| !e.is_zero());
        let is_bare = |&row: &usize| number.value.padded_width(&self.table.row(row)).is_none();
        spread.padded_elsewhere = spread.padded && self.rows.iter().all(is_bare);
        Ok(spread)
    }

    /// Offers a number in each of the target's formats, priced by what it would do to other rows.
    pub(super) fn offer_number(
        &mut self,
        number: &Priced<Number>,
        target: &Target,
        spread: &Spread,
    ) -> Result<(), Stop> {
        let exact =
            match (self.output_type.kind, target.forms.first()) {
                (Kind::Number, Some((Form::Number(_), _))) => {
                    Some(number.then(self.cost(A_NUMBER), Exact::Number))
                }
                (Kind::Duration, Some((Form::Parts(parts), _))) => {
                    // A canonical duration has three parts. With two, the number counts minutes.
                    let unit_seconds = Decimal::from(if parts.rest.len() == 1 { 60 } else { 1 });
                    Some(number.then(self.cost(A_NUMBER), |count| {
                        Exact::Duration(count.times(unit_seconds))
                    }))
                }
                _ => None,
            };
        if let Some(exact) = exact
            && self.add_exact_value(exact)?
        {
            return Ok(());
        }
        for (form, cost) in
            target.forms.iter().filter(|(form, _)| !(spread.is_cut && form.is_plain()))
        {
            let evidence = match form {
                Form::Number(format) => self.evidence(&number.value, format, target, spread),
                Form::Parts(_) => Some(0.0),
            };
            let Some(evidence) = evidence else { continue };
            let cost = cost
                + evidence
                + self.cost(A_NUMBER)
                + self.cost_if(spread.is_copy && form.is_plain(), NUMBER_UNCHANGED);
            self.offer(
                number.then(cost, |number| form.showing(number)),
                target.range,
                &target.texts,
            )?;
        }
        Ok(())
    }

    /// What the rows at large say against a format. `None` if another format does the same to them
    /// and is the safer one for rows to come: the weights of the two would add, for no reason.
    fn evidence(
        &self,
        number: &Number,
        format: &NumberFormat,
        target: &Target,
        spread: &Spread,
    ) -> Option<f32> {
        let general = u32::from(Decimals::GENERAL.most);
        let (least, most) = (u32::from(format.decimals.least), u32::from(format.decimals.most));
        let is_rounded = matches!(number, Number::Round(..)) || target.range.is_some();
        let rounds = !is_rounded && spread.decimals > most;
        let is_whole = if is_rounded {
            target.unit == Decimal::ONE
        } else {
            spread.decimals == 0 && !spread.trailing_zeros
        };
        let is_redundant = match format.decimals {
            _ if target.is_scaled => format.decimals == Decimals::AS_READ,
            Decimals { keep_zeros: true, .. } => {
                is_whole || !keeps_its_zeros(number) || (most < general && !rounds)
            }
            _ if least == most => is_whole && !is_rounded && most == 0,
            _ if most < general => !rounds,
            _ => is_whole && is_rounded,
        };
        if is_redundant || (format.fill == Fill::AsRead && !spread.padded) {
            return None;
        }
        let is_endless = spread.decimals > 2 * general && !is_rounded && !keeps_its_zeros(number);
        let trims = spread.trailing_zeros
            && keeps_its_zeros(number)
            && !format.decimals.keep_zeros
            && least < most;
        let unpads = spread.padded_elsewhere && (format.fill, format.width) == (Fill::Zeros, 1);
        Some(
            self.cost_if(
                spread.is_exact && rounds && !is_endless && most < general,
                ROUNDING_UNSEEN,
            ) + self.cost_if(is_endless && most >= general, ENDLESS_DECIMALS)
                + self.cost_if(trims, TRAILING_ZEROS_DROPPED)
                + self.cost_if(unpads, UNPADDING_UNSEEN),
        )
    }

    /// Offers a number that is the target already.
    pub(super) fn offer_exact(
        &mut self,
        number: &Priced<Number>,
        target: &Target,
    ) -> Result<(), Stop> {
        self.offer_number(
            number,
            target,
            &Spread { decimals: target.unit.scale(), ..Spread::default() },
        )
    }
}

/// Whether the zeros that end the number's decimals are those that its cell had.
fn keeps_its_zeros(number: &Number) -> bool {
    let is_point_shift = |factor: &Decimal| factor.mantissa().abs() == 1;
    match number {
        Number::Read(..) => true,
        Number::Absolute(number) => keeps_its_zeros(number),
        Number::Arithmetic(_, pair) => {
            matches!(&**pair, [Number::Read(..), Number::Constant(factor)] if is_point_shift(factor))
        }
        _ => false,
    }
}
