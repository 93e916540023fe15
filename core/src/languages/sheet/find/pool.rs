//! The pieces found so far, one for each behaviour.

use alloc::vec::Vec;

use super::super::program::{Node, Text};
use super::super::text::{Case, Edit};
use super::super::weights::{Weight, weights};
use super::misfit::Misfit;
use super::sample::{Sample, Subject, Values};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::RowSet;
use crate::map::Map;

weights! {
    UPPER = 1.0;
    LOWER = 1.0;
    TITLE = 1.4;
    NAME_CASE = 1.3;
    HEADLINE = 2.2;
    SENTENCE = 1.8;
    CAPITALISE = 2.2;
    UNCAPITALISE = 2.2;
    SWAP_CASE = 4.0;
    /// A piece that is simply left out where it does not apply.
    OPTIONAL = 4.0;
}

const CASES: [(Case, Weight); 9] = [
    (Case::Upper, UPPER),
    (Case::Lower, LOWER),
    (Case::Title, TITLE),
    (Case::Name, NAME_CASE),
    (Case::Headline, HEADLINE),
    (Case::Sentence, SENTENCE),
    (Case::Capitalise, CAPITALISE),
    (Case::Uncapitalise, UNCAPITALISE),
    (Case::Swap, SWAP_CASE),
];

/// A dearer piece that fits only some examples does so by chance.
const DEAREST_OPTIONAL: f32 = 7.0;

/// Marks the id of a part as that of a constant.
const CONSTANT: u32 = 1 << 31;

pub(super) struct Piece<'a> {
    /// The likeliest of the expressions that behave so, and its own cost.
    text: (Text, f32),
    pub(super) values: Values<'a>,
    /// The examples whose output has its value in it.
    pub(super) occurs: RowSet,
    /// Of all those expressions together.
    pub(super) cost: f32,
    pub(super) misfit: Misfit,
}

#[derive(Default)]
pub(super) struct Pool<'a> {
    pub(super) pieces: Vec<Piece<'a>>,
    index: Map<Values<'a>, usize>,
    constants: Vec<&'a str>,
    serves_all: bool,
}

impl<'a> Pool<'a> {
    /// From now on, takes only pieces that occur in every output on which they apply.
    pub(super) fn serve_all(&mut self) {
        self.serves_all = true;
    }

    /// Whether a piece with these values on the examples could be of use, in some case.
    pub(super) fn wants<'v>(
        &self,
        sample: &Sample<'a>,
        value: impl Fn(usize) -> Option<&'v str>,
    ) -> bool {
        let mut is_hinted = false;
        for row in sample.shown.iter() {
            match value(row).filter(|value| !value.is_empty()) {
                Some(value) if sample.hints_at(row, value) => is_hinted = true,
                Some(_) if self.serves_all => return false,
                _ => {}
            }
        }
        is_hinted
    }

    /// Runs an expression, and offers it if it is of use.
    pub(super) fn try_text(
        &mut self,
        sample: &Sample<'a>,
        text: Text,
        cost: f32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        if self.wants(sample, |row| sample.value(&text, row)) {
            let values = sample.values(|row| sample.value(&text, row));
            self.offer(sample, &Subject { text, values, cost }, None, budget)?;
        }
        sample.pay(0, budget)
    }

    /// Adds an expression, and each change of its case that an example shows.
    pub(super) fn offer(
        &mut self,
        sample: &Sample<'a>,
        subject: &Subject<'a>,
        misfit: Option<Misfit>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        self.add(sample, subject.clone(), misfit, budget)?;
        let recased = sample.shown.filter(|row| {
            subject.values[row].is_some_and(|value| {
                sample.hints_at(row, value)
                    && (value.len() < 3 || !sample.outputs[row].contains(value))
            })
        });
        let mappings = sample.case_mappings.iter().filter(|_| !recased.is_empty());
        for ((case, weight), &(mapping, mapping_cost)) in
            mappings.flat_map(|mapping| CASES.map(|case| (case, mapping)))
        {
            let edit = Edit::Case(case, mapping);
            let value = |row: usize| sample.edited(subject.values[row]?, &edit);
            let is_shown = |row| {
                value(row).is_some_and(|it| {
                    Some(it) != subject.values[row] && sample.outputs[row].contains(it)
                })
            };
            if recased.iter().any(is_shown) {
                let (values, cost) =
                    (sample.values(value), subject.cost + sample.cost(weight) + mapping_cost);
                self.add(
                    sample,
                    Subject { text: subject.text.edit(edit), values, cost },
                    misfit,
                    budget,
                )?;
            }
        }
        Ok(())
    }

    /// Adds an expression as it is. Without a `misfit`, that of its values is taken.
    pub(super) fn add(
        &mut self,
        sample: &Sample<'a>,
        Subject { text, values, cost }: Subject<'a>,
        misfit: Option<Misfit>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        sample.pay(2 * values.len() + 8, budget)?;
        budget.count_programs(1)?;
        let occurs = sample
            .examples
            .filter(|row| values[row].is_some_and(|it| sample.outputs[row].contains(it)));
        if occurs.iter().all(|row| values[row] == Some("")) {
            return Ok(());
        }
        let misfit = misfit.unwrap_or_else(|| Misfit::of(sample, values, occurs));
        sample.note_steps(8 * values.len());
        if let Some(&known) = self.index.get(&values) {
            let known = &mut self.pieces[known];
            let total = sample.pooled(known.cost + known.misfit.total(), cost + misfit.total());
            if cost + misfit.total() < known.text.1 + known.misfit.total() {
                (known.text, known.misfit) = ((text, cost), misfit);
            }
            known.cost = total - known.misfit.total();
            return Ok(());
        }
        budget.charge_bytes(256)?;
        self.index.insert(values, self.pieces.len());
        budget.push(
            &mut self.pieces,
            Piece { text: (text.clone(), cost), values, occurs, cost, misfit },
        )?;

        let failing = sample.shown.filter(|row| values[row].is_none());
        if !failing.is_empty()
            && cost <= DEAREST_OPTIONAL
            && (failing | occurs).includes(sample.shown)
        {
            let text = Node::Or(text, Text::constant("")).into();
            let values = sample.values(|row| values[row].or(Some("")));
            let optional = Subject { text, values, cost: cost + sample.cost(OPTIONAL) };
            self.add(sample, optional, Some(misfit.without_failures()), budget)?;
        }
        Ok(())
    }

    pub(super) fn add_constant(
        &mut self,
        text: &'a str,
        budget: &mut Budget<'_>,
    ) -> Result<u32, Stop> {
        budget.push(&mut self.constants, text)?;
        Ok(CONSTANT | (self.constants.len() - 1) as u32)
    }

    pub(super) fn constant(&self, part: u32) -> Option<&'a str> {
        (part & CONSTANT != 0).then(|| self.constants[(part & !CONSTANT) as usize])
    }

    #[inline]
    pub(super) fn value(&self, part: u32, row: usize) -> Option<&'a str> {
        self.constant(part).or_else(|| self.pieces[part as usize].values[row])
    }

    pub(super) fn concatenation(&self, parts: &[u32]) -> Text {
        let text = |run: &[u32]| match self.constant(run[0]) {
            Some(_) => Text::constant(
                &run.iter().filter_map(|&it| self.constant(it)).collect::<alloc::string::String>(),
            ),
            None => self.pieces[run[0] as usize].text.0.clone(),
        };
        let mut texts: Vec<_> = parts.chunk_by(|a, b| a & b & CONSTANT != 0).map(text).gather();
        match texts.len() {
            0 | 1 => texts.pop().unwrap_or_else(|| Text::constant("")),
            _ => Node::Concat(texts).into(),
        }
    }
}
