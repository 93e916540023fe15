//! Which row to ask about.

use alloc::vec::Vec;

use super::table::Table;

/// A question is worth a person's time when the likeliest answer has less of the weight than this.
const WORTH_ASKING: f32 = 0.88;

/// All the weight, in fixed point. Integer sums vectorise, and tie exactly.
const WHOLE: f32 = (1u32 << 30) as f32;

/// How the next question is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// The row whose likeliest output is least likely, until no row is in real doubt.
    #[default]
    Weighted,
    /// SYNTRA's rule: the row whose worst answer eliminates the most hypotheses, until one is
    /// left. Ties go to the row with the shortest options.
    Maximin,
    /// Any row on which hypotheses differ, picked by this seed: the paper's baseline.
    Random(u64),
}

impl Policy {
    /// `weights` sum to 1. `cover` gives the chance that some hypothesis is right on a row, or
    /// `None` for a row that is not to be asked about.
    pub(crate) fn choose(
        self,
        table: &Table,
        weights: &[f32],
        cover: impl Fn(usize) -> Option<f32>,
    ) -> Option<usize> {
        let rows = (0..table.rows()).filter_map(|row| Some((row, cover(row)?)));
        let alive = || weights.iter().map(|&weight| u32::from(weight > 0.0)).collect::<Vec<_>>();
        match self {
            Self::Weighted => {
                let units: Vec<_> = weights.iter().map(|weight| (weight * WHOLE) as u32).collect();
                least_settled(table, &units, rows, (WORTH_ASKING * WHOLE) as u32)
            }
            Self::Maximin => {
                let alive = alive();
                least_settled(table, &alive, rows.map(|(row, _)| (row, 1.0)), alive.iter().sum())
            }
            Self::Random(seed) => {
                let alive = alive();
                let first = alive.iter().position(|&unit| unit > 0)?;
                let total: u32 = alive.iter().sum();
                let open = |&row: &usize| {
                    let options = table.options(row);
                    held(options, &alive, options[first]) < total
                };
                let open: Vec<_> = rows.map(|(row, _)| row).filter(open).collect();
                let draw = fastrand::Rng::with_seed(seed ^ u64::from(total)).u64(..);
                open.get(draw.checked_rem(open.len() as u64)? as usize).copied()
            }
        }
    }
}

/// The row whose heaviest option is lightest, if that is under `limit`.
fn least_settled(
    table: &Table,
    units: &[u32],
    rows: impl Iterator<Item = (usize, f32)>,
    limit: u32,
) -> Option<usize> {
    // The heaviest option, the length of all the options, and the row.
    let mut best = (limit, 0, None);
    let mut sums = Vec::new();
    for (row, cover) in rows {
        let scaled = |units: u32| (f64::from(units) * f64::from(cover)) as u32;
        let options = table.options(row);
        // One option's weight is quick to sum, and rules out most rows.
        let at_least = scaled(held(options, units, table.common_option(row)));
        if at_least > best.0 || at_least >= limit {
            continue;
        }
        sums.clear();
        sums.resize(table.option_count(row), 0);
        options.iter().zip(units).for_each(|(&option, unit)| sums[usize::from(option)] += unit);
        let offered = sums.iter().enumerate().filter(|&(_, &sum)| sum > 0);
        let length: usize = offered.map(|(option, _)| table.value(row, option).text.len()).sum();
        let heaviest = scaled(sums.iter().copied().max().unwrap_or(0));
        if (heaviest, length) < (best.0, best.1) {
            best = (heaviest, length, Some(row));
        }
    }
    best.2
}

/// The weight of the hypotheses that give `option`.
fn held(options: &[u16], units: &[u32], option: u16) -> u32 {
    let masked = |(&given, &unit): (&u16, &u32)| unit & u32::from(given == option).wrapping_neg();
    options.iter().zip(units).map(masked).fold(0, u32::wrapping_add)
}
