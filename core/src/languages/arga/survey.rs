//! Tries the catalog on the objects of one reading, the cheapest first while the effort lasts.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::catalog::{Article, Catalog, Own};
use super::ledger::{BLANK, Ledger, Page};
use super::partners::{ALONE, Partners};
use super::pay;
use super::scene::{Focus, Scene};
use super::sitting::Sitting;
use super::vocabulary::Brush;
use crate::budget::{Budget, Stop};
use crate::grammar::{Allowance, Change, Cost, Piece, Split};
use crate::languages::picture::{Color, Picture, Region, Scratch};
use crate::order::Ordered;

/// How many choices of a partner are kept for one change.
const CHOICES: usize = 12;

/// The stroke on one object with each of its nearest others, and last with none.
type WithEach = [u32; ALONE as usize + 1];

/// How a change fares with one choice of partners.
struct Pairing<'a> {
    test: &'a Piece,
    choice: &'a [u8],
    gain: u32,
    /// On how many objects it gains nothing.
    flops: usize,
}

impl Pairing<'_> {
    /// Whether a dearer choice is of no interest beside it. One that does as well for little more
    /// may be the better on other rows.
    fn beats(&self, other: &Self) -> bool {
        let is_tie = (self.gain, self.flops) == (other.gain, other.flops);
        let is_rival = is_tie && other.test.cost <= self.test.cost + 8;
        self.gain >= other.gain && self.flops <= other.flops && !is_rival
    }
}

pub(super) struct Survey<'a> {
    catalog: &'a Catalog,
    ledger: Ledger<'a>,
    /// The steps for each part of the survey.
    effort: u64,
    /// The most that the changes and the filter of a rule may cost.
    ceiling: Cost,
}

impl<'a> Survey<'a> {
    /// The first scenes are the examples.
    pub(super) fn take(
        scenes: &[Scene<'a>],
        outputs: &[Picture<'a>],
        catalog: &'a Catalog,
        Allowance { steps: effort, cost }: Allowance,
        budget: &mut Budget<'_>,
    ) -> Result<Split, Stop> {
        let ceiling = cost.saturating_sub(catalog.rule_cost);
        let mut survey = Self { catalog, ledger: Ledger::new(scenes, outputs), effort, ceiling };
        let (examples, all) = (&scenes[..outputs.len()], &mut Sitting::new(scenes));
        survey.try_own(examples, budget)?;
        let least_paired = catalog.paired.first().map_or(ceiling, |it| it.piece.cost);
        let allowance = Allowance { steps: effort, cost: ceiling.saturating_sub(least_paired) };
        let partners = Partners::find(all, catalog, allowance, budget)?;
        if let Some(partners) = &partners {
            survey.try_paired(examples, partners, budget)?;
        }
        if let Some(least) = survey.ledger.split.changes.iter().map(|it| it.cost).min() {
            survey.try_tests(all, partners, cost.saturating_sub(least), budget)?;
        }
        Ok(survey.ledger.split)
    }

    fn try_tests(
        &mut self,
        sitting: &mut Sitting<'_>,
        partners: Option<Partners>,
        ceiling: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (end, tests) = (budget.spent().steps + self.effort, &mut self.ledger.split.tests);
        let word = |holds: &[bool]| holds.iter().rev().fold(0, |all, &it| all << 1 | u64::from(it));
        for test in self.catalog.tests.iter().take_while(|it| it.piece.cost <= ceiling) {
            let holds = sitting.each(budget, |_, focus| focus.holds(&test.expr))?;
            tests.push((test.piece.clone(), holds.chunks(64).map(word).collect()));
            if budget.spent().steps > end {
                break;
            }
        }
        for (test, choice) in partners.iter().flat_map(|it| &it.choices[1..]) {
            budget.charge(12 + choice.len() / 4)?;
            let holds: Vec<_> = choice.iter().map(|&partner| partner != ALONE).collect();
            tests.push((self.catalog.exists.of([test]), holds.chunks(64).map(word).collect()));
        }
        Ok(())
    }

    fn try_own(&mut self, scenes: &[Scene<'_>], budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (end, catalog) = (budget.spent().steps + self.effort, self.catalog);
        let (mut sitting, mut bump) = (Sitting::new(scenes), Bump::new());
        let colors =
            catalog.colors.iter().map(|color| sitting.each(budget, |_, it| it.color(color)));
        let colors = colors.collect::<Result<Vec<_>, _>>()?;
        let ceiling = self.ceiling;
        for own in catalog.own.iter().take_while(|it| it.least_cost() <= ceiling) {
            bump.reset();
            let (s, page) = (&Scratch::new(&bump), self.ledger.new_page());
            let objects =
                objects(scenes).map(|(row, this)| (row, Focus::on(&scenes[row], this, s)));
            match own {
                Own::Painting(brush, colored) => {
                    self.try_brush(objects, *brush, colored, &colors, budget)?
                }
                Own::Any(change) => {
                    budget.count_programs(1)?;
                    let strokes = objects.map(|(row, focus)| self.note(row, focus, change, budget));
                    let strokes = strokes.collect::<Result<_, _>>()?;
                    self.keep_if_promising(&change.piece, strokes, page, budget)?;
                }
            }
            pay(s, budget)?;
            if budget.spent().steps > end {
                break;
            }
        }
        Ok(())
    }

    /// `colors` has what each colour of the catalog is for each object.
    fn try_brush<'t>(
        &mut self,
        objects: impl Iterator<Item = (usize, Focus<'t>)>,
        brush: Brush,
        colored: &[Article],
        colors: &[Vec<Option<Color>>],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.count_programs(colored.len())?;
        let area = |focus: Focus<'t>| match focus.s.is_spent() {
            true => Region::EMPTY,
            false => focus.area(brush, &colored[0].expr[0], &focus.scene.objects[focus.this]),
        };
        let areas: Vec<_> = objects.map(|(row, focus)| (row, area(focus))).collect();
        let wanted: Vec<_> = areas.iter().map(|it| self.ledger.wanted_colors(it.0, it.1)).collect();
        budget.charge(areas.iter().map(|it| 2 + it.1.bits().len()).sum())?;
        let is_wanted =
            |(color, wanted): (&Option<Color>, &u16)| color.is_some_and(|it| wanted >> it & 1 == 1);
        for (change, colors) in colored.iter().zip(colors) {
            budget.charge(1 + areas.len() / 8)?;
            if colors.iter().zip(&wanted).any(is_wanted) {
                let page = self.ledger.new_page();
                let strokes = areas.iter().zip(colors).map(|(&(row, area), color)| {
                    let painted = color.map(|color| (color, area));
                    self.ledger.record(row, Region::EMPTY, painted.as_slice(), budget)
                });
                let strokes = strokes.collect::<Result<_, _>>()?;
                self.keep_if_promising(&change.piece, strokes, page, budget)?;
            }
        }
        Ok(())
    }

    fn try_paired(
        &mut self,
        scenes: &[Scene<'_>],
        partners: &Partners,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (end, mut bump) = (budget.spent().steps + self.effort, Bump::new());
        let (chosen, mut table) = (partners.chosen(), Vec::new());
        objects(scenes).try_for_each(|_| budget.push(&mut table, [BLANK; _]))?;
        let ceiling = self.ceiling;
        for change in self.catalog.paired.iter().take_while(|it| it.piece.cost <= ceiling) {
            budget.count_programs(1)?;
            let page = self.ledger.new_page();
            for (item, (row, this)) in objects(scenes).enumerate() {
                bump.reset();
                let (s, others) = (&Scratch::new(&bump), partners.nearest[item].iter().enumerate());
                for (at, &other) in others.filter(|(at, _)| chosen[item] >> at & 1 == 1) {
                    let focus = Focus::on(&scenes[row], this, s).with(other as usize);
                    table[item][at] = self.note(row, focus, change, budget)?;
                }
                pay(s, budget)?;
            }
            let is_kept = self.ledger.is_promising(page)
                && self.pair(&change.piece, &table, partners, budget)?;
            if !is_kept {
                self.ledger.tear_out(page);
            }
            if budget.spent().steps > end {
                break;
            }
        }
        Ok(())
    }

    /// Keeps a change with the choices of partners that suit it, and says whether there are any.
    fn pair(
        &mut self,
        change: &Piece,
        table: &[WithEach],
        partners: &Partners,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let stroke = |(strokes, &at): (&WithEach, &u8)| strokes[usize::from(at)];
        let mut kept = Vec::<Pairing<'_>>::new();
        for (test, choice) in &partners.choices {
            budget.charge(2 + table.len() / 4)?;
            let strokes = table.iter().zip(choice).map(stroke).filter(|&it| it != BLANK);
            let gains = strokes.map(|stroke| self.ledger.gain(stroke));
            let (gain, flops) = (gains.clone().sum(), gains.filter(|&gain| gain == 0).count());
            let pairing = Pairing { test, choice, gain, flops };
            if gain >= self.ledger.least_gain && !kept.iter().any(|it| it.beats(&pairing)) {
                kept.push(pairing);
            }
        }
        kept.order_by_key(|it| (u32::MAX - it.gain, it.test.cost + 12 * u32::from(it.flops > 0)));
        for Pairing { test, choice, .. } in kept.iter().take(CHOICES) {
            self.keep(change, test, table.iter().zip(*choice).map(stroke).collect(), budget)?;
        }
        Ok(!kept.is_empty())
    }

    fn keep_if_promising(
        &mut self,
        change: &Piece,
        strokes: Vec<u32>,
        page: Page,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        if self.ledger.is_promising(page) {
            return self.keep(change, &Piece::default(), strokes, budget);
        }
        self.ledger.tear_out(page);
        Ok(())
    }

    fn keep(
        &mut self,
        change: &Piece,
        partner: &Piece,
        strokes: Vec<u32>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.charge_bytes(4 * strokes.len())?;
        let cost = self.catalog.rule_cost + change.cost + partner.cost;
        let (tree, partner) = (change.tree.clone(), partner.tree.clone());
        budget.push(&mut self.ledger.split.changes, Change { tree, partner, cost, strokes })
    }

    fn note(
        &mut self,
        row: usize,
        focus: Focus<'_>,
        change: &Article,
        budget: &mut Budget<'_>,
    ) -> Result<u32, Stop> {
        let stroke = focus.stroke(&change.expr);
        stroke.map_or(Ok(BLANK), |it| self.ledger.record(row, it.left, it.painted.planes(), budget))
    }
}

/// The scene of each object, and its number there.
fn objects<'a>(scenes: &'a [Scene<'_>]) -> impl Iterator<Item = (usize, usize)> + 'a {
    let counts = scenes.iter().map(|scene| scene.objects.len()).enumerate();
    counts.flat_map(|(row, count)| (0..count).map(move |this| (row, this)))
}
