//! The ways to read a number from a source, priced by what all its rows look like.

use alloc::vec;
use alloc::vec::Vec;

use rust_decimal::Decimal;

use super::{Priced, Search, Surveys};
use crate::budget::Stop;
use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::Which;
use crate::languages::sheet::quantity::number::{Family, Notation, Numerals, UNITS, unit_after};
use crate::languages::sheet::quantity::value::{Key, Keys, Number, Summary};
use crate::languages::sheet::weights::weights;
use crate::order::Ordered;

weights! {
    /// Times the share of cells in which words surround the number.
    NUMBER_IN_TEXT = 1.0;
    /// Times the share of cells with several numbers, on which it fails.
    ONLY_OF_SEVERAL = 6.0;
    FIRST_NUMBER = 1.4;
    LAST_NUMBER = 1.5;
    NTH_NUMBER = 2.6;
    /// The mark that neither the column nor the host has.
    OTHER_MARK = 0.7;
    MARK_AGAINST_COLUMN = 4.0;
    DIGIT_RUNS = 1.5;
    /// The column has several units, and the number is taken without its own.
    UNITS_IGNORED = 2.0;
    /// Every cell is one number, and their decimals vary: digits are not at fixed places.
    VARYING_DECIMALS = -1.0;
    /// Every cell is one number, and some have decimals.
    DECIMAL_COLUMN = -0.7;
    BLANK_AS_ZERO = 0.2;
    NUMBER_SUMMARY = 2.2;
    MEASURE = 1.5;
    /// Times the share of cells with a word that is no unit of the family.
    UNKNOWN_UNIT = 3.0;
    /// A kilobyte of 1,000 bytes.
    METRIC_BYTES = 0.3;
}

/// How many numbers from either end of a cell can be picked.
const MAX_PICKS: usize = 6;

/// Longer cells are not amounts with units.
const MAX_MEASURE_BYTES: usize = 48;

/// An expression with its value on each example.
#[derive(Clone)]
pub(super) struct Operand {
    pub(super) number: Priced<Number>,
    pub(super) values: Vec<Decimal>,
}

impl Operand {
    /// Whether it makes sense of a cell such as `25:30`, whose parts are otherwise fields.
    pub(super) fn suits_time(&self) -> bool {
        matches!(
            self.number.value,
            Number::Measure(..) | Number::Read(_, Which::FIRST | Which::LAST | Which::Only, _)
        )
    }

    /// Whether it takes a blank for zero, which suits sums alone.
    pub(super) fn is_addend(&self) -> bool {
        matches!(self.number.value, Number::Summary(Summary::Addend, ..))
    }
}

/// Counts of cells, or of their numerals.
#[derive(Default)]
struct Census {
    cells: usize,
    in_text: usize,
    several: usize,
    most_numerals: usize,
    most_runs: usize,
    /// Some numeral is more than a run of digits.
    punctuated: bool,
    ambiguous: bool,
    /// The counts of decimals that were seen, as bits.
    decimals: u32,
    /// Numerals that show the mark to be a point, and a comma.
    marks: [usize; 2],
    blanks: usize,
    labelled: usize,
    /// The indices of the units that were seen, as bits.
    units: u64,
    /// Cells with a unit of each family.
    families: [usize; Family::ALL.len()],
}

impl Census {
    fn add(&mut self, cell: Cell<'_>) {
        let text = cell.text;
        let mut count = 0;
        self.blanks += usize::from(cell.kind == Kind::Blank);
        for numeral in Numerals::new(text, Notation::Point).take(4 * MAX_PICKS) {
            if count == 0 && text.len() <= MAX_MEASURE_BYTES {
                self.add_label(text[numeral.span.end..].trim_end());
            }
            count += 1;
            self.ambiguous |= numeral.ambiguous;
            self.decimals |= 1 << numeral.decimals.min(31);
            self.punctuated |=
                numeral.span.len() > numeral.digits || numeral.value < Some(Decimal::ZERO);
            if let Some(notation) = numeral.infer_notation() {
                self.marks[usize::from(notation == Notation::Comma)] += 1;
            }
        }
        self.families[Family::Time as usize] += usize::from(cell.kind == Kind::Duration);
        if cell.kind == Kind::Number || count > 0 {
            self.cells += 1;
            self.in_text +=
                usize::from(text.chars().filter(|c| c.is_alphabetic()).nth(3).is_some());
            self.several += usize::from(count > 1 && cell.kind != Kind::Number);
            self.most_numerals = self.most_numerals.max(count);
            let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            self.most_runs = self.most_runs.max(runs.filter(|run| run[0].is_ascii_digit()).count());
        }
    }

    fn has_mixed_units(&self) -> bool {
        let seen = || UNITS.iter().enumerate().filter(|(index, _)| self.units >> index & 1 == 1);
        seen().zip(seen().skip(1)).any(|((_, a), (_, b))| a.family == b.family)
    }

    fn add_label(&mut self, after: &str) {
        if after.is_empty() {
            return;
        }
        self.labelled += 1;
        for (family, count) in Family::ALL.into_iter().zip(&mut self.families) {
            let unnamed = match family {
                Family::Time => after.starts_with(':'),
                Family::Count => after.matches('/').count() == 1 || after.contains(['½', '¼', '¾']),
                _ => false,
            };
            let unit = unit_after(after, family);
            self.units |= unit.map_or(0, |index| 1 << index);
            *count += usize::from(unnamed || unit.is_some());
        }
    }
}

impl Search<'_, '_> {
    /// The readings of some sources that have a value on every example.
    pub(super) fn number_operands(
        &mut self,
        surveys: &mut Surveys,
        keys: &[Key],
    ) -> Result<Vec<Operand>, Stop> {
        let mut operands = Vec::new();
        for &key in keys {
            let cells = self.table.sources[key].cells;
            let is_numeric =
                |cell: &Cell| cell.kind == Kind::Number || cell.text.contains(char::is_numeric);
            self.charge_reading(&[key], 1)?;
            let mut filled =
                self.rows.iter().map(|&row| &cells[row]).filter(|cell| cell.kind != Kind::Blank);
            if !filled.all(is_numeric) {
                continue;
            }
            if !surveys.numbers.iter().any(|(surveyed, _)| *surveyed == key) {
                let readings = self.survey_numbers(key)?;
                self.budget.charge_bytes(size_of_val(&readings[..]))?;
                self.budget.push(&mut surveys.numbers, (key, readings))?;
            }
            for number in surveys.numbers.iter().filter(|one| one.0 == key).flat_map(|one| &one.1) {
                if let Some(operand) = self.operand(number.clone())? {
                    self.budget.push(&mut operands, operand)?;
                }
            }
        }
        operands.order_by(|a, b| a.number.cost.total_cmp(&b.number.cost));
        Ok(operands)
    }

    pub(super) fn operand(&mut self, number: Priced<Number>) -> Result<Option<Operand>, Stop> {
        self.charge_reading(&number.keys, self.rows.len())?;
        Ok(self.on_examples(|row| number.value.on(row)).map(|values| Operand { number, values }))
    }

    fn census(&mut self, key: Key) -> Result<Census, Stop> {
        let mut census = Census::default();
        for &cell in self.table.sources[key].cells {
            self.budget.charge(20 + cell.text.len())?;
            census.add(cell);
        }
        Ok(census)
    }

    /// Whether a source has decimal commas, and a number that would be another with decimal points.
    pub(super) fn depends_on_commas(&mut self, key: Key) -> Result<bool, Stop> {
        let census = self.census(key)?;
        Ok(census.ambiguous && self.notations(&census)[0].0 == Notation::Comma)
    }

    fn survey_numbers(&mut self, key: Key) -> Result<Vec<Priced<Number>>, Stop> {
        let census = self.census(key)?;
        let share = |count: usize, of: usize| count as f32 / of.max(1) as f32;
        let mut readings = Vec::new();
        for (notation, cost) in self.notations(&census) {
            let mut add = |number, more: f32| {
                readings.push(Priced {
                    value: number,
                    keys: Keys::from_iter([key]),
                    cost: cost + more,
                });
            };
            let in_text = share(census.in_text, census.cells) * self.cost(NUMBER_IN_TEXT);
            let is_runs = notation == Notation::Digits;
            let most = if is_runs { census.most_runs } else { census.most_numerals };
            if !is_runs || most == 1 {
                let several = share(census.several, census.cells) * self.cost(ONLY_OF_SEVERAL);
                let is_numeric = census.several + census.in_text == 0 && census.decimals > 1;
                let shape = if census.decimals.is_power_of_two() {
                    DECIMAL_COLUMN
                } else {
                    VARYING_DECIMALS
                };
                let cost = in_text
                    + several
                    + if census.has_mixed_units() {
                        self.cost(UNITS_IGNORED)
                    } else {
                        self.cost_if(is_numeric, shape)
                    };
                add(Number::Read(key, Which::Only, notation), cost);
                if census.blanks > 0 && census.cells > 0 && !is_runs {
                    add(
                        Number::Summary(Summary::Addend, key, notation),
                        cost + self.cost(BLANK_AS_ZERO),
                    );
                }
            }
            if most > 1 {
                for skipped in 0..most.min(MAX_PICKS) as u8 {
                    let [first, last] =
                        if skipped == 0 { [FIRST_NUMBER, LAST_NUMBER] } else { [NTH_NUMBER; 2] };
                    add(Number::Read(key, Which::FromStart(skipped), notation), self.cost(first));
                    add(Number::Read(key, Which::FromEnd(skipped), notation), self.cost(last));
                }
                for &summary in Summary::ALL.iter().filter(|&&one| one != Summary::Addend) {
                    add(Number::Summary(summary, key, notation), self.cost(NUMBER_SUMMARY));
                }
            }
            for unit in
                UNITS.iter().filter(|unit| !is_runs && census.families[unit.family as usize] > 0)
            {
                let unknown =
                    1.0 - share(census.families[unit.family as usize], census.labelled).min(1.0);
                let metric = self.cost_if(unit.family == Family::MetricBytes, METRIC_BYTES);
                let cost = self.cost(MEASURE) + unknown * self.cost(UNKNOWN_UNIT) + metric;
                add(Number::Measure(key, unit, notation), cost);
            }
        }
        Ok(readings)
    }

    /// The column's own mark if it shows one, and otherwise the host's. Its rival comes too, if some
    /// cell depends on the choice.
    fn notations(&self, census: &Census) -> Vec<(Notation, f32)> {
        let [points, commas] = census.marks;
        let mut marks = [Notation::Point, Notation::Comma];
        marks.rotate_left(usize::from(
            commas > points || (commas == points && self.conventions.decimal_comma),
        ));
        let mut notations = vec![(marks[0], 0.0)];
        if census.ambiguous {
            let settled = (points == 0) != (commas == 0);
            notations.push((
                marks[1],
                self.cost(if settled { MARK_AGAINST_COLUMN } else { OTHER_MARK }),
            ));
        }
        if census.punctuated {
            notations.push((Notation::Digits, self.cost(DIGIT_RUNS)));
        }
        notations
    }
}
