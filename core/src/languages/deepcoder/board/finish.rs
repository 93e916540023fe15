//! The last two statements of a program: the first is sifted by what the second would want of it.
//!
//! A way to end is a bit. The lowest bits pair the sifted value with an assigned statement, the
//! next with an input, and the highest are the operators on one list.

use alloc::vec::Vec;

use super::{Board, Variable, each_pairing};
use crate::budget::{Budget, Stop};
use crate::grammar::{Assigned, MAX_STATEMENTS};
use crate::languages::deepcoder::operator::{Join, Map, Operator};
use crate::languages::deepcoder::shelf::Statement;
use crate::languages::deepcoder::sieve::{Known, Sieve, Wants, Ways, members};
use crate::languages::deepcoder::value::Type;

/// Inputs share this many ways between them.
const INPUT_WAYS: usize = 9;
const FIRST_UNARY_WAY: usize = MAX_STATEMENTS + INPUT_WAYS;

/// The example that the sieve looks at.
const SIFTED: usize = 0;

type Report<'a> = dyn FnMut(&Board, [Statement; 2], &mut Budget<'_>) -> Result<(), Stop> + 'a;

/// What one way to end wants.
#[derive(Default)]
pub(super) struct Ending {
    list: Wants,
    number: bool,
}

impl Ending {
    #[inline]
    pub(super) fn toggle(&self, way: Ways, sieve: &mut Sieve) {
        sieve.toggle(way, &self.list, self.number);
    }
}

/// The ways to end that read all of `unread`.
#[inline]
fn reading(unread: Assigned) -> Ways {
    match unread {
        0 => Ways::MAX,
        _ if unread.is_power_of_two() => unread.into(),
        _ => 0,
    }
}

impl Board {
    /// Opens the ways to end that need no assigned statement.
    pub(super) fn open_fixed_endings(&mut self) {
        for way in 0..INPUT_WAYS {
            let mut ending = Ending::default();
            for &input in self.variables.iter().skip(way).step_by(INPUT_WAYS) {
                self.add_endings(input, &mut ending);
            }
            ending.toggle(1 << (MAX_STATEMENTS + way), &mut self.sieve);
        }
        for (way, &operator) in (FIRST_UNARY_WAY..).zip(&self.unary) {
            if let Some(list) = self.wants(operator, |_| Some(Known::Neither)) {
                Ending { list, number: false }.toggle(1 << way, &mut self.sieve);
            }
        }
    }

    /// Adds what is wanted of a value that is paired with `partner` to give the outputs.
    #[inline]
    pub(super) fn add_endings(&self, partner: Variable, ending: &mut Ending) {
        let first = |row| self.shelf.get(partner.record, row).map(Known::First);
        let second = |row| self.shelf.get(partner.record, row).map(Known::Second);
        let mut counted = [Operator::Take, Operator::Drop, Operator::Access].into_iter();
        if partner.kind == Type::Number {
            counted.filter_map(|it| self.wants(it, first)).for_each(|it| ending.list.widen(it));
            return;
        }
        ending.number |= counted.any(|operator| self.wants(operator, second).is_some());
        let zips = Join::ALL.map(|join| self.wants(Operator::Zip(join), first));
        let zips = zips.into_iter().chain([self.wants(Operator::Zip(Join::Sub), second)]);
        zips.flatten().for_each(|wants| ending.list.widen(wants));
    }

    /// What an operator wants on the sifted example, if it can give the output of every one.
    #[inline(always)]
    fn wants<'a>(
        &self,
        operator: Operator,
        known: impl Fn(usize) -> Option<Known<'a>>,
    ) -> Option<Wants> {
        let mut wants = None;
        for row in (SIFTED..self.goal.len()).rev().filter(|_| operator.result() == self.goal_type) {
            wants =
                Some(Wants::of(operator, known(row)?, &self.goal[row], self.shelf.longest(row))?);
        }
        wants
    }

    /// Reports each pair of statements that ends a program.
    pub(super) fn each_ending(
        &mut self,
        first_offer: usize,
        unread: Assigned,
        budget: &mut Budget<'_>,
        report: &mut Report<'_>,
    ) -> Result<(), Stop> {
        let stunted = self.frames.last().map_or(0, |frame| frame.stunted);
        if unread & stunted != 0 && self.sieve.open(Type::Number) == 0 {
            return Ok(());
        }
        let mut sifted = core::mem::take(&mut self.sifted);
        sifted.clear();
        let most = self.offers.len() + self.unary.len() + 6 * self.variables.len();
        budget.reserve(&mut sifted, most)?;
        let mut tried = self.sift_offers(first_offer, unread, &mut sifted);
        if !self.frames.is_empty() {
            tried += self.sift_new_statements(unread, &mut sifted)?;
        }
        budget.charge(4 + tried * (8 + self.shelf.longest(SIFTED)) / 32)?;
        budget.count_programs(tried)?;
        for &(statement, ways) in &sifted {
            self.conclude(statement, ways, budget, report)?;
        }
        self.sifted = sifted;
        Ok(())
    }

    /// Those of `ways` that may take a value.
    #[inline(always)]
    fn admitting(&self, ways: Ways, kind: Type, value: Option<&[i32]>) -> Ways {
        match (kind, value) {
            (Type::List, Some(items)) => match self.sieve.by_length(ways, items.len()) {
                0 => 0,
                ways => self.sieve.by_items(ways, |at| items[at].into()),
            },
            (Type::Number, Some(_)) => ways & self.sieve.open(Type::Number),
            (_, None) => 0,
        }
    }

    /// Sifts the offers from `first` on, and says how many there were to try.
    fn sift_offers(&self, first: usize, unread: Assigned, sifted: &mut Sifted) -> usize {
        // No offer reads the last assigned statement, so the last statement of all must.
        let newest = self.variables.last().map_or(0, |variable| variable.assigned);
        let ways = reading(newest) & (self.sieve.open(Type::List) | self.sieve.open(Type::Number));
        if ways == 0 {
            return 0;
        }
        let mut tried = 0;
        for offer in (first..self.offers.len()).filter(|&at| unread & !self.reads[at] == newest) {
            let (statement, value) =
                (self.offers[offer], self.shelf.get(self.inputs + offer, SIFTED));
            keep(sifted, statement, self.admitting(ways, statement.operator.result(), value));
            tried += 1;
        }
        tried
    }

    /// Sifts the statements that read the last assigned one, and says how many there were to try.
    fn sift_new_statements(
        &mut self,
        unread: Assigned,
        sifted: &mut Sifted,
    ) -> Result<usize, Stop> {
        let (newest, mut tried) = (self.variables[self.variables.len() - 1], 0);
        let ways = reading(unread & !newest.assigned);
        let own = |operator| Statement { operator, arguments: [newest.record; 2] };
        if newest.kind == Type::List && ways != 0 {
            let items = self.shelf.get(newest.record, SIFTED).unwrap_or_default();
            let as_long = self.sieve.by_length(ways, items.len());
            for map in Map::ALL.into_iter().filter(|_| as_long != 0) {
                let ways = self.sieve.by_items(as_long, |at| map.of(items[at]));
                keep(sifted, own(Operator::Map(map)), ways);
            }
            // A scan keeps the first item.
            let scanned = self.sieve.by_first(as_long, items);
            for at in Map::ALL.len()..self.unary.len() {
                let ways = match self.unary[at] {
                    Operator::Scan(_) => scanned,
                    Operator::Reverse | Operator::Sort | Operator::Zip(_) => as_long,
                    _ => ways,
                };
                self.sift(own(self.unary[at]), ways, sifted);
            }
            tried += self.unary.len();
        }
        for at in 0..self.variables.len() - 1 {
            let other = self.variables[at];
            let ways = reading(unread & !(newest.assigned | other.assigned));
            if ways == 0 {
                continue;
            }
            tried += 6;
            if (other.kind, newest.kind) != (Type::List, Type::List) {
                each_pairing((other, newest), |statement| {
                    self.sift(statement, ways, sifted);
                    Ok(())
                })?;
                continue;
            }
            let [left, right] = [other, newest].map(|it| self.shelf.get(it.record, SIFTED));
            let (left, right) = (left.unwrap_or_default(), right.unwrap_or_default());
            let as_long = self.sieve.by_length(ways, left.len().min(right.len()));
            if as_long == 0 {
                continue;
            }
            let mut zip = |join: Join, [left, right]: [&[i32]; 2], arguments| {
                let ways = self.sieve.by_items(as_long, |at| join.of(left[at], right[at]));
                keep(sifted, Statement { operator: Operator::Zip(join), arguments }, ways);
            };
            for join in Join::ALL {
                zip(join, [left, right], [other.record, newest.record]);
            }
            zip(Join::Sub, [right, left], [newest.record, other.record]);
        }
        Ok(tried)
    }

    /// Sifts a statement by running it, for an operator that does not work item by item.
    #[inline(always)]
    fn sift(&mut self, statement: Statement, ways: Ways, sifted: &mut Sifted) {
        let (kind, record) = (statement.operator.result(), self.spare());
        if ways & self.sieve.open(kind) != 0 {
            self.shelf.run(statement, record, SIFTED);
            keep(sifted, statement, self.admitting(ways, kind, self.shelf.get(record, SIFTED)));
        }
    }

    /// Runs each last statement of `ways` after `statement`, and reports those that fit.
    fn conclude(
        &mut self,
        statement: Statement,
        ways: Ways,
        budget: &mut Budget<'_>,
        report: &mut Report<'_>,
    ) -> Result<(), Stop> {
        let record = self.spare();
        let sifted = Variable { record, kind: statement.operator.result(), assigned: 0 };
        // The rows on which `statement` has run.
        let mut ready = 0;
        let mut attempt = |board: &mut Self, last: Statement| {
            budget.charge(1 + board.shelf.stride() / 16)?;
            let fits = |row: usize| {
                if row == ready {
                    board.shelf.run(statement, record, row);
                    ready += 1;
                }
                board
                    .shelf
                    .run(last, record + 1, row)
                    .is_some_and(|it| it.iter().eq(&board.goal[row]))
            };
            let fits = last.operator.result() == board.goal_type && (0..board.goal.len()).all(fits);
            if fits { report(board, [statement, last], budget) } else { Ok(()) }
        };
        for way in members(ways) {
            let partners = if let Some(unary) = way.checked_sub(FIRST_UNARY_WAY) {
                attempt(self, Statement { operator: self.unary[unary], arguments: [record; 2] })?;
                continue;
            } else if let Some(input) = way.checked_sub(MAX_STATEMENTS) {
                input..self.inputs
            } else {
                self.inputs + way..self.inputs + way + 1
            };
            for partner in partners.step_by(INPUT_WAYS) {
                each_pairing((self.variables[partner], sifted), |last| attempt(self, last))?;
            }
        }
        Ok(())
    }
}

/// Statements that passed the sieve, each with the ways that may take it.
pub(super) type Sifted = Vec<(Statement, Ways)>;

#[inline(always)]
fn keep(sifted: &mut Sifted, statement: Statement, ways: Ways) {
    if ways != 0 {
        sifted.push((statement, ways));
    }
}
