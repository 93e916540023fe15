//! Finds the pieces that a task's outputs can be made of.
//!
//! Enumerating the language would take far longer than a frame. Instead each kind of piece is read
//! off the examples: cuts from where an output's text lies in the inputs, separators and constants
//! from the output itself. Pieces that behave alike on the sampled rows are merged and their weights
//! add; how a piece behaves on the rows without an example then tells the rest apart.

mod case_mappings;
mod conditions;
mod constant;
mod edits;
mod lists;
mod misfit;
mod patterns;
mod pool;
mod proposed;
mod quantities;
mod records;
mod rewrites;
mod roots;
mod sample;
mod spelling;
mod targets;
mod views;

use alloc::vec::Vec;

use bumpalo::Bump;

use self::patterns::Offered;
use self::pool::Pool;
use self::quantities::Quantities;
use self::roots::Root;
use self::sample::{Sample, Subject};
use self::spelling::Speller;
use self::views::{Reach, Views};
use super::Sheet;
use super::program::{Node, Test, Text};
use super::quantity::Typing;
use super::weights::weights;
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Condition, Edge, Guard, Parts, Pieces, Prices, RowSet, Task};
use crate::term::{Full, TermId, Terms};

weights! {
    BRANCH = 3.0;
    FALLBACK = 2.5;
    BRANCHES_FAIL = 8.0;
}

/// A program is worth no more effort if it costs at most this, and so much for each piece.
const GOOD_AT_A_GLANCE: f32 = 2.5;
const GOOD: f32 = 8.0;
const GOOD_PER_PIECE: f32 = 5.0;
/// More pieces than these may well be a list.
const PIECES_AT_A_GLANCE: usize = 3;

/// A program explains nothing if it costs this much more than the examples typed out.
const DEARER_THAN_TYPING: f32 = 15.0;

/// How hard one round looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    /// Enough for most tasks, in a fraction of a millisecond.
    Glance,
    Look,
    /// Only for pieces that serve every example.
    Hunt,
}

pub(super) struct Finder<'a> {
    sheet: &'a Sheet,
    sample: Sample<'a>,
    effort: Option<Effort>,
    /// The first `width` of them are columns.
    roots: Vec<Root<'a>>,
    width: usize,
    patterns: Vec<Offered>,
    views: Views<'a>,
    /// The likeliest parts of cells.
    parts: Vec<Subject<'a>>,
    quantities: Quantities<'a>,
    pool: Pool<'a>,
    speller: Speller,
    tests: Option<Vec<(Test, Condition)>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(sheet: &'a Sheet, task: Task<'a>, scratch: &'a Bump) -> Self {
        let typing = Typing::infer(task.examples, &sheet.conventions);
        let quantities = Quantities::new(task, &sheet.conventions, sheet.weights, typing.as_ref());
        Self {
            sheet,
            sample: Sample::new(sheet, task, scratch, typing),
            effort: None,
            roots: Vec::new(),
            width: 0,
            patterns: Vec::new(),
            views: Views::default(),
            parts: Vec::new(),
            quantities,
            pool: Pool::default(),
            speller: Speller::default(),
            tests: None,
        }
    }

    fn columns(&self) -> Vec<Subject<'a>> {
        self.roots.iter().take(self.width).map(|it| it.subject.clone()).gather()
    }

    fn glance(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.roots =
            roots::columns(&self.sample, self.sheet.conventions.epoch, &mut self.pool, budget)?;
        self.width = self.roots.len();
        let columns = self.columns();
        self.quantities.add_columns(&self.sample, &columns);
        records::join_columns(&self.sample, &columns, &mut self.pool, budget)?;
        records::look_up(&self.sample, &columns, &mut self.pool, budget)?;
        let proposed = proposed::find(self.sheet, &self.sample, &mut self.pool, budget)?;
        self.roots.extend(proposed);
        targets::mark(&self.sample, &mut self.roots, 0, budget)?;
        self.width = roots::keep_likeliest(&self.sample, &mut self.roots, self.width);
        self.patterns = patterns::offered(&self.sample, &self.roots, budget)?;
        self.views.add_roots(&self.roots, 0, &self.sample);
        self.cut(&[(Reach::Holding, 0), (Reach::Exact, 8)], budget)?;
        let subjects: Vec<_> = self.roots.iter().map(|it| it.subject.clone()).gather();
        self.rework(&subjects, Effort::Glance, budget)
    }

    fn look(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (columns, first_new) = (self.columns(), self.roots.len());
        self.rework(&columns, Effort::Look, budget)?;
        rewrites::substitute(&self.sample, &columns, &mut self.pool, budget)?;
        records::join_labelled(&self.sample, &columns, &mut self.pool, budget)?;
        records::remove_columns(&self.sample, &columns, &mut self.pool, budget)?;
        roots::add_cleaned(&self.sample, &columns, &mut self.roots, budget)?;
        targets::mark(&self.sample, &mut self.roots, first_new, budget)?;
        self.views.add_roots(&self.roots, first_new, &self.sample);
        self.cut(&[(Reach::Any, 0), (Reach::Exact, 64)], budget)?;
        self.parts = self.views.subjects(&self.sample, &self.roots, 48);
        let mut subjects: Vec<_> =
            self.roots[first_new..].iter().map(|it| it.subject.clone()).gather();
        subjects.extend_from_slice(&self.parts);
        self.rework(&subjects, Effort::Glance, budget)?;
        records::look_up(
            &self.sample,
            &self.parts[..self.parts.len().min(16)],
            &mut self.pool,
            budget,
        )?;
        lists::find_nested(
            self.sheet,
            &self.sample,
            &columns,
            &self.patterns,
            &mut self.pool,
            budget,
        )?;
        self.cut(&[(Reach::Holding, 8), (Reach::Exact, 96)], budget)
    }

    fn hunt(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.pool.serve_all();
        self.rework(&self.columns(), Effort::Hunt, budget)?;
        self.cut(&[(Reach::Any, 16)], budget)?;
        let subjects = self.views.subjects(&self.sample, &self.roots, 300);
        self.quantities.add_parts(&self.sample, self.views.numeric(&self.sample, &self.roots, 32));
        self.rework(&subjects, Effort::Glance, budget)?;
        let parts = core::mem::take(&mut self.parts);
        self.cut(&[(Reach::Holding, 24), (Reach::Exact, 300)], budget)?;
        self.rework(&parts[..parts.len().min(12)], Effort::Look, budget)?;
        self.cut(&[(Reach::Holding, 24), (Reach::Exact, 300)], budget)
    }

    /// Cuts the most promising few views at each reach in turn, and offers the results.
    fn cut(&mut self, passes: &[(Reach, usize)], budget: &mut Budget<'_>) -> Result<(), Stop> {
        let Self { sample, roots, patterns, views, pool, .. } = self;
        let cut =
            passes.iter().try_for_each(|&pass| views.refine(sample, roots, patterns, pass, budget));
        views.publish(sample, roots, pool, budget).and(cut)
    }

    /// Offers the edits and lists of the subjects that are new at this effort.
    fn rework(
        &mut self,
        subjects: &[Subject<'a>],
        effort: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        edits::find(&self.sample, subjects, &self.patterns, effort, &mut self.pool, budget)?;
        lists::find(&self.sample, subjects, &self.patterns, effort, &mut self.pool, budget)
    }
}

impl Parts for Finder<'_> {
    fn starting_at(
        &mut self,
        offsets: &[usize],
        edges: &mut Vec<Edge>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        self.speller.starting_at(&self.sample, &mut self.pool, offsets, edges, budget)
    }

    fn value(&self, part: u32, row: usize) -> Option<&str> {
        self.pool.value(part, row)
    }
}

impl<'a> Pieces<'a> for Finder<'a> {
    fn gather(&mut self, budget: &mut Budget<'_>) -> Option<Result<(), Stop>> {
        let (effort, round): (_, fn(&mut Self, &mut Budget<'_>) -> _) = match self.effort {
            None => (Effort::Glance, Self::glance),
            Some(Effort::Glance) => (Effort::Look, Self::look),
            Some(Effort::Look) => (Effort::Hunt, Self::hunt),
            Some(Effort::Hunt) => return None,
        };
        self.effort = Some(effort);
        Some(round(self, budget))
    }

    fn aim(&mut self, examples: RowSet, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let effort = self.effort.unwrap_or(Effort::Glance);
        let (sample, pool) = (&self.sample, &mut self.pool);
        let share = budget.steps_left() / 2;
        match budget
            .within(share, |budget| self.quantities.find(sample, examples, effort, pool, budget))
        {
            Ok(()) | Err(Stop::Steps) => self.speller.aim(sample, pool, examples, budget),
            stopped => stopped,
        }
    }

    fn conditions(&mut self, budget: &mut Budget<'_>) -> Result<Vec<Condition>, Stop> {
        if self.tests.is_none() {
            let aspects = self.quantities.aspects(&self.sample, budget)?;
            self.tests = Some(conditions::find(
                &self.sample,
                &self.columns(),
                &aspects,
                &self.patterns,
                budget,
            )?);
        }
        Ok(self.tests.iter().flatten().map(|&(_, condition)| condition).gather())
    }

    fn get_expected_text(&self, row: usize) -> &'a str {
        self.sample.outputs[row]
    }

    fn prices(&self) -> Prices {
        let [branch, fallback, failure] =
            [BRANCH, FALLBACK, BRANCHES_FAIL].map(|it| self.sample.cost(it));
        let typed = |row| constant::cost(&self.sample, row, self.sample.outputs[row]);
        let most = self.sample.examples.iter().map(typed).sum::<f32>() + DEARER_THAN_TYPING;
        Prices { branch, fallback, failure, most }
    }

    fn is_convincing(&self, branches: &[(Guard, &[u32])], cost: f32) -> bool {
        let (sample, is_glance) = (&self.sample, self.effort == Some(Effort::Glance));
        let first = sample.shown.iter().next().unwrap_or(0);
        let (mut allowed, mut pieces) = (if is_glance { GOOD_AT_A_GLANCE } else { GOOD }, 0);
        for &part in branches.iter().flat_map(|(_, parts)| *parts) {
            allowed += match self.pool.constant(part).filter(|_| branches.len() == 1) {
                // More effort explains no punctuation, and no words that the inputs lack.
                Some(text) => {
                    let is_suspect = match (is_glance, sample.shown.len()) {
                        (_, 2..) => false,
                        (true, _) => text.contains(char::is_alphanumeric),
                        (false, _) => {
                            text.contains(char::is_numeric)
                                || constant::copying(sample, first, text) > 0.0
                        }
                    };
                    if is_suspect { GOOD_PER_PIECE } else { constant::cost(sample, first, text) }
                }
                None => {
                    pieces += 1;
                    if is_glance && pieces > PIECES_AT_A_GLANCE { 0.0 } else { GOOD_PER_PIECE }
                }
            };
        }
        cost <= allowed
    }

    fn program(&self, branches: &[(Guard, &[u32])], terms: &mut Terms) -> Result<TermId, Full> {
        let tests = self.tests.as_deref().unwrap_or(&[]);
        let texts =
            branches.iter().rev().map(|&(guard, parts)| (guard, self.pool.concatenation(parts)));
        let program = texts.reduce(|(_, otherwise), (guard, text)| {
            let node = match guard {
                Guard::Applies => Node::Or(text, otherwise),
                Guard::When(test, true) => Node::If(tests[test].0.clone(), text, otherwise),
                Guard::When(test, false) => Node::If(tests[test].0.clone(), otherwise, text),
            };
            (guard, node.into())
        });
        let text = program.map_or_else(|| Text::constant(""), |(_, text)| text);
        let body = text.print(terms)?;
        match &self.sample.typing {
            Some(typing) => typing.print(body, terms),
            None => Ok(body),
        }
    }
}
