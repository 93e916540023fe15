//! The inverse of an output's size: the measures of the input that give its height and its width.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::grammar::Cost;
use crate::languages::picture::Point;
use crate::order::Ordered;

/// How many ways to say each side are kept.
const WAYS: usize = 2;

/// An integer expression, with its cost and its value on each example.
#[derive(Clone)]
pub(super) struct Measure {
    pub(super) cost: Cost,
    pub(super) form: String,
    pub(super) values: Vec<i32>,
}

impl Measure {
    fn joined(&self, name: &str, other: &Self, join: fn(i32, i32) -> i32, cost: Cost) -> Self {
        Self {
            cost: self.cost + other.cost + cost,
            form: format!("({name} {} {})", self.form, other.form),
            values: self.values.iter().zip(&other.values).map(|(&a, &b)| join(a, b)).collect(),
        }
    }

    fn constant(value: i32, examples: usize) -> Self {
        Self { cost: 2, form: format!("{value}"), values: alloc::vec![value; examples] }
    }

    /// With the constant added that makes it give `sides`, if there is a small one.
    fn fitted(self, sides: &[i32]) -> Option<Self> {
        let gap = sides.first()? - self.values.first()?;
        let is_even = sides.iter().zip(&self.values).all(|(side, value)| side - value == gap);
        let fitted = Some(self).filter(|_| is_even && gap.abs() <= 2)?;
        let by = Self::constant(gap, sides.len());
        Some(if gap == 0 { fitted } else { fitted.joined("add", &by, |a, b| a + b, 4) })
    }
}

/// The cheapest expressions that give `sides`. The first two measures are the input's sides.
fn ways(measures: &[Measure], sides: &[i32]) -> Vec<Measure> {
    let constant = |value| Measure::constant(value, sides.len());
    if sides.iter().all(|&side| side == sides[0]) {
        return [constant(sides[0])].into();
    }
    let mut ways = Vec::new();
    for measure in measures {
        let scaled = (2..=4).flat_map(|factor| {
            let by = constant(factor);
            [
                measure.joined("multiply", &by, |a, b| a * b, 2),
                measure.joined("divide", &by, |a, b| a / b, 4),
            ]
        });
        let mixed = measures.iter().take(2).flat_map(|side| {
            [
                side.joined("multiply", measure, |a, b| a * b, 2),
                side.joined("add", measure, |a, b| a + b, 6),
            ]
        });
        ways.extend(
            [measure.clone()]
                .into_iter()
                .chain(scaled)
                .chain(mixed)
                .filter_map(|it| it.fitted(sides)),
        );
    }
    ways.order_by_key(|way| way.cost);
    ways.truncate(WAYS);
    ways
}

/// Expressions for the shapes of the outputs, with their costs.
pub(super) fn shapes(measures: &[Measure], outputs: &[Point]) -> Vec<(Cost, String)> {
    let heights = ways(measures, &Vec::from_iter(outputs.iter().map(|it| it.row)));
    let widths = ways(measures, &Vec::from_iter(outputs.iter().map(|it| it.column)));
    let pairs = heights.iter().flat_map(|height| widths.iter().map(move |width| (height, width)));
    pairs
        .map(|(a, b)| (a.cost.max(b.cost) + 2, format!("(astuple {} {})", a.form, b.form)))
        .collect()
}
