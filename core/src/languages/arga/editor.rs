//! The language as the search by items sees it: a view is a reading, and an edit is a rule.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::catalog::Catalog;
use super::domain::Bound;
use super::pay;
use super::reading::Reading;
use super::scene::Scene;
use super::survey::Survey;
use super::vocabulary::{Op, Sort};
use crate::budget::{Budget, Stop};
use crate::grammar::{
    Allowance, Edit, Editor, Grammar, Logic, MAX_ARITY, Piece, Price, Progress, RuleId, Split,
    Stage, Tree, Word,
};
use crate::languages::picture::{Picture, Scratch};
use crate::map::Map;

impl Bound {
    /// The scene of each row, unless one takes too much work.
    fn scenes<'a>(
        &self,
        progress: Progress<'_>,
        view: &[RuleId],
        bump: &'a Bump,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Scene<'a>>>, Stop> {
        let reading = Reading::of(&self.meanings.expr(view));
        let read = |(&row, &value): (&usize, &Word)| {
            let s = &Scratch::new(bump);
            let background = self.grids.get(self.inputs[row], s).and_then(Picture::background);
            let scene = || Scene::new(self.grids.get(value, s)?, background?, reading?, s);
            let scene = scene();
            pay(s, budget).and(budget.charge_bytes(24 * s.work())).map(|()| scene)
        };
        progress.rows.iter().zip(progress.values).map(read).collect()
    }

    fn rule(&self, Edit { filter, partner, change }: &Edit) -> Tree {
        let has_other = self.meanings.expr(change).has_other();
        let tests = usize::from(!filter.is_empty()) + usize::from(!partner.is_empty());
        let mut tree = alloc::vec![
            self.meanings.rule(Sort::Step, Op::Rule { has_other }, 2),
            self.meanings.rule(Sort::Filter, Op::Filter, tests.min(1)),
        ];
        tree.extend((tests == 2).then_some(self.meanings.rule(Sort::Test, Op::And, 2)));
        tree.extend([filter, partner, change].into_iter().flatten());
        tree
    }
}

impl Editor for Bound {
    fn stock(
        &mut self,
        grammar: &Grammar,
        price: Price,
        budget: &mut Budget,
    ) -> Result<Logic, Stop> {
        let catalog = Catalog::new(&self.meanings, grammar, self.palette, price, budget)?;
        Ok(self.catalog.insert(catalog).logic)
    }

    fn input(&self, row: usize) -> Word {
        self.inputs[row]
    }

    fn views(&mut self, progress: Progress<'_>, budget: &mut Budget) -> Result<Vec<Piece>, Stop> {
        let (mut views, mut bump) = (Map::new(), Bump::new());
        let frame =
            |word: Word| self.grids.get(word, &Scratch::new(&bump)).and_then(Picture::frame);
        if progress.values.iter().zip(progress.outputs).any(|(&a, &b)| frame(a) != frame(b)) {
            return Ok(Vec::new());
        }
        for view in self.catalog.iter().flat_map(|catalog| &catalog.readings) {
            bump.reset();
            let scenes = budget.transient(|it| self.scenes(progress, &view.tree, &bump, it))?;
            let Some(scenes) = scenes else { continue };
            let mut objects = Vec::new();
            for scene in &scenes {
                objects.extend((scene.objects.len() as u32).to_le_bytes());
                scene.objects.iter().for_each(|object| object.region().pack(&mut objects));
            }
            if scenes[..progress.outputs.len()].iter().any(|scene| !scene.objects.is_empty()) {
                views.get_or(objects, || view.clone());
            }
        }
        Ok(views.into_entries().map(|(_, view)| view).collect())
    }

    fn split(
        &mut self,
        progress: Progress<'_>,
        view: &[RuleId],
        allowance: Allowance,
        budget: &mut Budget<'_>,
    ) -> Result<Split, Stop> {
        let bump = Bump::new();
        let scenes = self.scenes(progress, view, &bump, budget)?;
        let Some((scenes, catalog)) = scenes.zip(self.catalog.as_ref()) else {
            return Ok(Split::default());
        };
        let outputs =
            progress.outputs.iter().filter_map(|&it| self.grids.get(it, &Scratch::new(&bump)));
        Survey::take(&scenes, &outputs.collect::<Vec<_>>(), catalog, allowance, budget)
    }

    /// A `do` of the grammar has few steps, so its last may be another that holds the rest.
    fn program(&self, stages: &[Stage]) -> Tree {
        let steps = stages.iter().flat_map(|Stage { view, edits }| {
            [view.clone()].into_iter().chain(edits.iter().map(|edit| self.rule(edit)))
        });
        let (steps, mut tree) = (steps.collect::<Vec<_>>(), Tree::new());
        let (mut rest, mut sort) = (&steps[..], Sort::Program);
        while rest.len() > MAX_ARITY {
            tree.push(self.meanings.rule(sort, Op::Do, MAX_ARITY));
            tree.extend(rest[..MAX_ARITY - 1].iter().flatten());
            (rest, sort) = (&rest[MAX_ARITY - 1..], Sort::Step);
        }
        tree.push(self.meanings.rule(sort, Op::Do, rest.len()));
        tree.extend(rest.iter().flatten());
        tree
    }
}
