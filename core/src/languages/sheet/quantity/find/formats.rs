//! The number formats that could have written some numerals. What the numerals show is taken as it
//! is; each setting that they leave open multiplies the formats.

use alloc::vec;
use alloc::vec::Vec;

use super::{Search, common, vary};
use crate::gather::Gather;
use crate::languages::sheet::quantity::number::{
    ABBREVIATIONS, Decimals, Ending, Fill, Negative, NumberFormat, Numeral, is_currency,
};
use crate::languages::sheet::weights::weights;

weights! {
    FIXED_DECIMALS = 0.3;
    /// As many as it takes.
    FREE_DECIMALS = 0.8;
    DECIMALS_AS_READ = 0.5;
    /// As many as it takes, but at least those of the examples.
    LEAST_DECIMALS = 2.8;
    /// As many as it takes, up to those of the examples.
    CAPPED_DECIMALS = 1.5;
    CAPPED_DECIMALS_AS_READ = 2.2;
    GROUPING = 0.3;
    GROUPING_UNSEEN = 2.0;
    /// Amounts of money are mostly grouped.
    MONEY_UNGROUPED = 0.4;
    ZERO_PADDING = 0.8;
    ZERO_PADDING_UNSEEN = 2.5;
    PADDING_AS_READ = 0.7;
    SPACE_PADDING = 1.0;
    ALIGNED_DECIMALS = 0.3;
    CURRENCY_SIGN = 0.8;
    PLUS_SIGN = 1.5;
    ORDINAL_ENDING = 1.0;
    ABBREVIATED = 1.8;
    /// A rival base or set of suffixes, for each one before it.
    RIVAL_ABBREVIATION = 0.3;
}

/// A numeral in its output.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    numeral: &'a Numeral,
    before: &'a str,
    digits: &'a str,
    after: &'a str,
}

impl<'a> Written<'a> {
    pub(super) fn new(output: &'a str, numeral: &'a Numeral) -> Self {
        let span = numeral.span.clone();
        Self {
            numeral,
            before: &output[..span.start],
            after: &output[span.end..],
            digits: &output[span],
        }
    }

    fn is_negative(&self) -> bool {
        self.numeral.value.is_some_and(|value| value.is_sign_negative())
    }

    fn before_currency(&self) -> &'a str {
        self.before.trim_end_matches(is_currency)
    }
}

type Formats = Vec<(NumberFormat, f32)>;

/// The least of some widths, if it is one that a format can have.
fn least(widths: impl Iterator<Item = usize>) -> Option<u8> {
    widths.min().filter(|&width| width <= 28).map(|width| width as u8)
}

impl Search<'_, '_> {
    pub(super) fn formats(&self, all: &[Written], cost: f32) -> Formats {
        let group = all.iter().find_map(|one| one.numeral.group);
        let comma = group.map_or(self.expects_decimal_comma(), |group| group == '.');
        let mark =
            all.iter().find_map(|one| one.numeral.mark).unwrap_or(if comma { ',' } else { '.' });
        let currency = common(all.iter().map(|one| one.before.chars().next_back()));
        let currency = currency.flatten().filter(|&sign| is_currency(sign));
        let mut formats = vec![(NumberFormat { mark, ..NumberFormat::GENERAL }, cost)];
        formats =
            vary(&formats, &self.decimals(all), |format, decimals| format.decimals = decimals);
        formats =
            vary(&formats, &self.widths(all), |format, width| (format.width, format.fill) = width);
        formats = vary(&formats, &self.groups(all, mark, currency), |format, group| {
            (format.group, format.indian) = group
        });
        formats = vary(&formats, &self.signs(all), |format, negative| format.negative = negative);
        formats = vary(&formats, &self.endings(all), |format, ending| format.ending = ending);
        if currency.is_some() {
            formats = vary(
                &formats,
                &[(None, 0.0), (currency, self.cost(CURRENCY_SIGN))],
                |format, sign| format.currency = sign,
            );
        }
        if let Some(width) = aligned_width(all, mark) {
            formats = vary(
                &formats,
                &[(0, 0.0), (width, self.cost(ALIGNED_DECIMALS))],
                |format, width| format.aligned = width,
            );
        }
        formats
    }

    fn decimals(&self, all: &[Written]) -> Vec<(Decimals, f32)> {
        let shown = all.iter().map(|one| one.numeral.decimals.min(28) as u8);
        let (fewest, most) = (shown.clone().min().unwrap_or(0), shown.max().unwrap_or(0));
        let mut options = vec![(Decimals::AS_READ, self.cost(DECIMALS_AS_READ))];
        let zero_shown =
            all.iter().any(|one| one.numeral.decimals > 0 && one.digits.ends_with('0'));
        let free = Decimals { least: if zero_shown { fewest } else { 0 }, ..Decimals::GENERAL };
        if fewest == most {
            options.push((Decimals::fixed(most), self.cost(FIXED_DECIMALS)));
        }
        if most <= free.most {
            // Those who show a percentage with decimals show them all with as many.
            let is_fixed =
                zero_shown || (fewest == most && most > 0 && all[0].after.starts_with('%'));
            options.push((free, self.cost(if is_fixed { LEAST_DECIMALS } else { FREE_DECIMALS })));
        }
        if most > free.least {
            options.push((Decimals { most, ..free }, self.cost(CAPPED_DECIMALS)));
        }
        // A canonical text drops the zeros that end the number, and its format shows them.
        if let Some(displayed) = self.output_type.decimal_count.filter(|&count| count > most) {
            options.push((Decimals { most: displayed, ..Decimals::GENERAL }, 0.0));
        }
        if most > 0 {
            options
                .push((Decimals { most, ..Decimals::AS_READ }, self.cost(CAPPED_DECIMALS_AS_READ)));
        }
        options
    }

    fn widths(&self, all: &[Written]) -> Vec<((u8, Fill), f32)> {
        let padded = all.iter().any(|one| one.numeral.zero_padded);
        let mut options = vec![((1, Fill::AsRead), self.cost(PADDING_AS_READ))];
        let narrowest = least(all.iter().map(|one| one.numeral.digits));
        if !padded {
            options.push(((u8::from(narrowest != Some(0)), Fill::Zeros), 0.0));
        }
        // Wide or uneven numbers are not a fixed width that happens to be full.
        let is_even =
            common(all.iter().map(|one| one.numeral.digits)).is_some_and(|width| width <= 6);
        if let Some(width @ 2..) = narrowest.filter(|_| padded || is_even) {
            options.push((
                (width, Fill::Zeros),
                self.cost(if padded { ZERO_PADDING } else { ZERO_PADDING_UNSEEN }),
            ));
        }
        let signed = |one: &Written<'_>| one.before.len() - usize::from(one.before.ends_with('-'));
        let spaced = |one: &Written| {
            one.before[..signed(one)].ends_with("  ") || &one.before[..signed(one)] == " "
        };
        let field = |one: &Written| {
            one.before.len() - one.before[..signed(one)].trim_end_matches(' ').len()
                + one.numeral.digits
        };
        if let Some(width) = least(all.iter().map(field)).filter(|_| all.iter().any(spaced)) {
            options.push(((width, Fill::Spaces), self.cost(SPACE_PADDING)));
        }
        options
    }

    fn groups(
        &self,
        all: &[Written],
        mark: char,
        currency: Option<char>,
    ) -> Vec<((Option<char>, bool), f32)> {
        let widest = all.iter().map(|one| one.numeral.digits).max().unwrap_or(0);
        let indian =
            all.iter().any(|one| one.numeral.indian) || (currency == Some('₹') && widest < 6);
        match all.iter().find_map(|one| one.numeral.group) {
            Some(group) => vec![((Some(group), indian), self.cost(GROUPING))],
            None if widest > 3 => vec![((None, false), 0.0)],
            None => {
                let costs = match currency {
                    Some(_) => [self.cost(MONEY_UNGROUPED), 0.0],
                    None => [0.0, self.cost(GROUPING_UNSEEN)],
                };
                let group = Some(if mark == '.' { ',' } else { '.' });
                [(None, false), (group, indian)].into_iter().zip(costs).gather()
            }
        }
    }

    fn signs(&self, all: &[Written]) -> Vec<(Negative, f32)> {
        let style = match all.iter().find(|one| one.is_negative()) {
            Some(one) if one.before.contains('(') && one.after.starts_with(')') => {
                Negative::Brackets
            }
            Some(one) if one.before_currency().ends_with('−') => Negative::TrueMinus,
            Some(one) if !one.before.contains('-') && one.after.starts_with('-') => {
                Negative::Trailing
            }
            _ => Negative::Minus,
        };
        let plus = all.iter().any(|one| one.before_currency().ends_with('+'));
        [(style, 0.0)]
            .into_iter()
            .chain(plus.then(|| (Negative::Signed, self.cost(PLUS_SIGN))))
            .gather()
    }

    fn endings(&self, all: &[Written]) -> Vec<(Ending, f32)> {
        let exponent = |one: &Written| {
            let (_, power) = one.digits.split_once(['e', 'E'])?;
            let letter = if one.digits.contains('e') { 'e' } else { 'E' };
            Some((
                letter,
                power.starts_with(['+', '-']),
                power.trim_start_matches(['+', '-']).len() as u8,
            ))
        };
        if let Some(all) = all.iter().map(exponent).gather::<Option<Vec<_>>>() {
            let digits = all.iter().map(|one| one.2).min().unwrap_or(1);
            return vec![(
                Ending::Exponent { letter: all[0].0, plus: all.iter().all(|one| one.1), digits },
                0.0,
            )];
        }
        let is_ordinal =
            |one: &Written| ["st", "nd", "rd", "th"].iter().any(|end| one.after.starts_with(end));
        let ordinal =
            all.iter().all(is_ordinal).then(|| (Ending::Ordinal, self.cost(ORDINAL_ENDING)));
        [(Ending::None, 0.0)].into_iter().chain(ordinal).gather()
    }

    /// The formats with each set of suffixes that some output has one of.
    pub(super) fn abbreviations(&self, all: &[Written], formats: &Formats) -> Formats {
        let has = |one: &Written, suffix: &&str| {
            one.after
                .strip_prefix(suffix)
                .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let mut endings = Vec::new();
        for suffixes in &ABBREVIATIONS {
            if all.iter().any(|one| suffixes[1..].iter().any(|suffix| has(one, suffix))) {
                for base in [1024, 1000].into_iter().skip(usize::from(suffixes[0].is_empty())) {
                    let cost = self.cost(ABBREVIATED)
                        + endings.len() as f32 * self.cost(RIVAL_ABBREVIATION);
                    endings.push((Ending::Abbreviation { base, suffixes }, cost));
                }
            }
        }
        if endings.is_empty() {
            return Vec::new();
        }
        // A number too small for a suffix has no decimals, which says nothing about the others.
        let most = all.iter().map(|one| one.numeral.decimals.min(28) as u8).max().unwrap_or(0);
        let fixed = [
            (Decimals::fixed(most), 0.0),
            (Decimals { most: most.max(1), ..Decimals::GENERAL }, self.cost(FREE_DECIMALS)),
        ];
        let plain = formats.iter().filter(|(f, _)| {
            f.decimals == Decimals::AS_READ && f.fill == Fill::Zeros && f.width == 1
        });
        let formats = vary(&plain.copied().gather::<Vec<_>>(), &fixed, |format, decimals| {
            format.decimals = decimals
        });
        vary(&formats, &endings, |format, ending| format.ending = ending)
    }
}

/// The width of a column of decimals that spaces fill, as in `1.5  ` and `18.   `.
fn aligned_width(all: &[Written], mark: char) -> Option<u8> {
    let spaces = |one: &Written<'_>| {
        let after =
            if one.numeral.decimals == 0 { one.after.strip_prefix(mark)? } else { one.after };
        let rest = after.trim_start_matches(' ');
        Some((after.len() - rest.len(), rest.is_empty()))
    };
    let filled: Vec<_> = all.iter().map(spaces).gather::<Option<_>>()?;
    filled.iter().any(|&(spaces, at_end)| spaces > usize::from(!at_end)).then_some(())?;
    least(all.iter().zip(&filled).map(|(one, (spaces, _))| one.numeral.decimals + spaces))
}
