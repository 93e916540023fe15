//! Counts which rules the proposals use in which place.
//!
//! A place is known in two ways: by the path to it from the root, and by its parent alone. The
//! first is exact but needs a search that works from the top; the second serves every search.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::fragments::occurs;
use super::{Context, Witness};
use crate::budget::{Budget, Stop};
use crate::grammar::{Grammar, HOLE, MAX_ARITY, RuleId, Sort};

/// The context of a hole that no proposal has. Its place counts every node of every proposal.
pub(super) const ELSEWHERE: Context = 1;
pub(super) const ROOT: Context = 2;

/// Once there are this many places, no more are known by their path.
const MAX_PATHS: usize = 192;

/// The share of a node that its own rule keeps, where fragments start there too.
const PLAIN_SHARE: f32 = 0.25;

/// What the proposals put in one place.
#[derive(Default)]
pub(super) struct Place {
    /// `None` for the places that take any.
    pub(super) sort: Option<Sort>,
    /// For a place that is known by its path, the one that is known by its parent.
    pub(super) wider: Option<Context>,
    /// The weight of the nodes at which each rule or macro occurs.
    pub(super) uses: BTreeMap<RuleId, f32>,
    /// The weight of all its nodes, holes among them.
    pub(super) total: f32,
    /// The weighted sum of the logarithms of the sizes of its subtrees.
    pub(super) log_sizes: f32,
}

/// How a place is reached from that of its parent.
#[derive(Default)]
pub(super) struct Routes {
    /// For each rule, the place of each argument.
    by_parent: Vec<[Context; MAX_ARITY]>,
    by_path: hashbrown::HashMap<(Context, RuleId, usize), Context>,
    /// Whether each place is known by its path.
    on_path: Vec<bool>,
}

impl Routes {
    #[inline]
    pub(super) fn inside(&self, context: Context, rule: RuleId, argument: usize) -> Context {
        let on_path = self.on_path[context as usize];
        let exact = on_path.then(|| self.by_path.get(&(context, rule, argument))).flatten();
        *exact.unwrap_or(&self.by_parent[rule as usize][argument])
    }
}

pub(super) struct Census<'a> {
    grammar: &'a Grammar,
    /// Indexed by context.
    pub(super) places: Vec<Place>,
    pub(super) routes: Routes,
    /// For each rule, the weight of its nodes and the weighted sum of their log sizes.
    pub(super) sizes: Vec<(f32, f32)>,
}

impl<'a> Census<'a> {
    /// `grammar` has the fragments as macros.
    pub(super) fn take(
        grammar: &'a Grammar,
        witnesses: &[Witness],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let by_parent = alloc::vec![[ELSEWHERE; MAX_ARITY]; grammar.rules.len()];
        let routes = Routes { by_parent, ..Routes::default() };
        let sizes = alloc::vec![(0.0, 0.0); grammar.rules.len()];
        let mut census = Self { grammar, places: Vec::new(), routes, sizes };
        for (sort, on_path) in [(None, false), (None, false), (Some(grammar.start), true)] {
            census.add_place(Place { sort, ..Place::default() }, on_path);
        }
        let macros =
            (0..).zip(&grammar.rules).filter_map(|(id, it)| Some((id, it.body.as_deref()?)));
        let macros: Vec<_> = macros.collect();
        for witness in witnesses {
            for (index, tree) in witness.sketch.trees().enumerate() {
                budget.charge(tree.len() * (32 + macros.len()))?;
                budget.charge_bytes(tree.len() * 64)?;
                census.count(tree, (index == 0).then_some(ROOT), witness.weight, &macros);
            }
        }
        for &(id, body) in &macros {
            census.route_holes(id, body);
        }
        Ok(census)
    }

    fn add_place(&mut self, place: Place, on_path: bool) -> Context {
        self.places.push(place);
        self.routes.on_path.push(on_path);
        self.places.len() as Context - 1
    }

    fn count(
        &mut self,
        tree: &[RuleId],
        root: Option<Context>,
        weight: f32,
        macros: &[(RuleId, &[RuleId])],
    ) {
        let (grammar, mut rules) = (self.grammar, Vec::new());
        let mut pending = alloc::vec![[None, root]];
        for (at, &rule) in tree.iter().enumerate() {
            let [by_parent, by_path] = pending.pop().unwrap_or_default();
            rules.clear();
            if rule != HOLE {
                let found = macros.iter().filter(|(_, body)| occurs(grammar, body, tree, at));
                rules.extend(found.map(|&(id, _)| id).chain([rule]));
            }
            let log_size = weight * libm::logf((grammar.subtree_end(tree, at) - at) as f32);
            for context in [Some(ELSEWHERE), by_parent, by_path].into_iter().flatten() {
                let place = &mut self.places[context as usize];
                (place.total, place.log_sizes) = (place.total + weight, place.log_sizes + log_size);
                for &id in &rules {
                    *place.uses.entry(id).or_default() +=
                        weight * share(id == rule, rules.len() - 1);
                }
            }
            for &id in &rules {
                let size = &mut self.sizes[id as usize];
                *size = (size.0 + weight, size.1 + log_size);
            }
            let arity = grammar.rules.get(rule as usize).map_or(0, |rule| rule.arguments.len());
            pending.extend((0..arity).rev().map(|argument| self.enter(by_path, rule, argument)));
        }
    }

    /// The places of an argument by its parent and by its path, which are made on first use.
    fn enter(
        &mut self,
        path: Option<Context>,
        rule: RuleId,
        argument: usize,
    ) -> [Option<Context>; 2] {
        let sort = Some(self.grammar.rule(rule).arguments[argument]);
        if self.routes.by_parent[rule as usize][argument] == ELSEWHERE {
            let place = self.add_place(Place { sort, ..Place::default() }, false);
            self.routes.by_parent[rule as usize][argument] = place;
        }
        let wider = Some(self.routes.by_parent[rule as usize][argument]);
        let Some(key) = path.map(|path| (path, rule, argument)) else { return [wider, None] };
        if self.places.len() < MAX_PATHS && !self.routes.by_path.contains_key(&key) {
            let place = self.add_place(Place { sort, wider, ..Place::default() }, true);
            self.routes.by_path.insert(key, place);
        }
        [wider, self.routes.by_path.get(&key).copied()]
    }

    /// Gives each hole of a macro the place that it has under its parent in the macro's body.
    fn route_holes(&mut self, id: RuleId, body: &[RuleId]) {
        let (mut pending, mut holes) = (Vec::new(), 0);
        for &rule in body {
            let place = pending.pop().unwrap_or(ELSEWHERE);
            if rule == HOLE {
                self.routes.by_parent[id as usize][holes] = place;
                holes += 1;
            } else {
                let arity = self.grammar.rule(rule).arguments.len();
                pending.extend(self.routes.by_parent[rule as usize][..arity].iter().rev());
            }
        }
    }
}

/// The share of a node that goes to its own rule, or to one of the fragments that start there.
fn share(is_plain: bool, fragments: usize) -> f32 {
    match (is_plain, fragments) {
        (_, 0) => 1.0,
        (true, _) => PLAIN_SHARE,
        (false, _) => (1.0 - PLAIN_SHARE) / fragments as f32,
    }
}
