//! All that a search takes from a task's proposals and saved fragments.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::census::Census;
use super::frequency::Frequencies;
use super::scores::Scores;
use super::{Guide, GuideMode, GuideOptions, Repairer, Sketch, fragments, read_replies, tally};
use crate::budget::{Budget, Stop};
use crate::grammar::{Grammar, HOLE, Language, Task, Tree};
use crate::term::Terms;

/// The most distinct programs that are heeded: the most frequent.
const MAX_WITNESSES: usize = 256;

/// The nodes of a larger proposal together count for no more than this many.
const USUAL_NODES: f32 = 12.0;

/// The most fragments that one task adds to a library.
const MAX_USEFUL: usize = 16;

pub(crate) struct Advice {
    pub(crate) guide: Box<dyn Guide>,
    /// Repaired programs to start from, the most frequent first. They may have holes.
    pub(crate) seeds: Vec<Tree>,
}

impl Advice {
    /// Adds the fragments to `grammar` as macros. Gives `None` if there is no advice, or if making
    /// it would take more than half of the steps.
    pub(crate) fn of(
        language: &dyn Language,
        task: Task<'_>,
        grammar: &mut Grammar,
        options: &GuideOptions,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        if task.proposals.is_empty() && task.fragments.is_empty() {
            return None;
        }
        let advise = |budget: &mut Budget<'_>| {
            let testimony = Testimony::hear(language, task, grammar, budget).ok()?;
            testimony.advise(grammar, options, budget).ok()?
        };
        budget.within(budget.steps_left() / 2, |budget| budget.transient(advise))
    }
}

/// The fragments of the task's proposals and library that are part of `program`.
pub(crate) fn useful_fragments(
    language: &dyn Language,
    task: Task<'_>,
    grammar: &Grammar,
    program: &str,
    budget: &mut Budget<'_>,
) -> Result<Vec<Tree>, Stop> {
    let mut terms = Terms::default();
    let Ok(program) = terms.read(program) else { return Ok(Vec::new()) };
    let sketch = Repairer::new(grammar, &mut terms).sketch(program, budget)?;
    let is_used = |fragment: &Tree| {
        let occurs = |tree, start| fragments::occurs(grammar, fragment, tree, start);
        sketch.trees().any(|tree| (0..tree.len()).any(|start| occurs(tree, start)))
    };
    let mut fragments =
        Testimony::hear(language, task, grammar, budget)?.fragments(grammar, budget)?;
    fragments.retain(is_used);
    fragments.truncate(MAX_USEFUL);
    Ok(fragments)
}

/// A distinct proposal, repaired.
pub(super) struct Witness {
    pub(super) sketch: Sketch,
    /// What each of its nodes counts for.
    pub(super) weight: f32,
}

impl Witness {
    /// A model repeats its mistakes too, and a long program is often one stuck in a loop, so
    /// neither votes nor nodes count in full.
    fn new(sketch: Sketch, votes: u32) -> Self {
        let nodes: usize = sketch.trees().map(Vec::len).sum();
        let weight = libm::sqrtf(votes as f32) * (USUAL_NODES / nodes as f32).min(1.0);
        Self { sketch, weight }
    }
}

/// A task's proposals and saved fragments, as trees of its grammar.
struct Testimony {
    witnesses: Vec<Witness>,
    saved: Vec<Tree>,
}

impl Testimony {
    fn hear(
        language: &dyn Language,
        task: Task<'_>,
        grammar: &Grammar,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let mut terms = Terms::default();
        let read = |budget: &mut Budget<'_>| read_replies(language, task, &mut terms, budget);
        let programs = tally(&budget.within(budget.steps_left() / 4, read));
        let library: Vec<_> = task.fragments.iter().filter_map(|it| terms.read(it).ok()).collect();
        let mut repairer = Repairer::new(grammar, &mut terms);
        let (mut witnesses, mut saved) = (Vec::new(), Vec::new());
        for &(program, votes) in programs.iter().take(MAX_WITNESSES) {
            let sketch = repairer.sketch(program, budget)?;
            witnesses.extend(sketch.is_useful().then(|| Witness::new(sketch, votes)));
        }
        for term in library {
            let piece = repairer.piece(term, budget)?;
            saved.extend(fragments::is_fragment(&piece).then_some(piece));
        }
        Ok(Self { witnesses, saved })
    }

    fn fragments(&self, grammar: &Grammar, budget: &mut Budget<'_>) -> Result<Vec<Tree>, Stop> {
        let mut fragments = fragments::mine(grammar, &self.witnesses, budget)?;
        for piece in &self.saved {
            budget.charge(fragments.len())?;
            if !fragments.contains(piece) {
                fragments.push(piece.clone());
            }
        }
        Ok(fragments)
    }

    fn advise(
        mut self,
        grammar: &mut Grammar,
        options: &GuideOptions,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Advice>, Stop> {
        let is_static = options.mode == GuideMode::Frequency;
        let is_aligned = !is_static && options.signals.prefix > 0.0;
        let trees = self.witnesses.iter().map(|witness| &witness.sketch.tree);
        let seeds = trees.filter(|tree| is_aligned && tree[0] != HOLE).cloned().collect();
        if !is_static && options.signals.reuse > 0.0 {
            for body in self.fragments(grammar, budget)? {
                grammar.add_macro(body);
            }
            let loose = |piece| Sketch { tree: [HOLE].into(), pieces: [piece].into() };
            self.witnesses.extend(self.saved.into_iter().map(|it| Witness::new(loose(it), 1)));
        }
        if self.witnesses.is_empty() {
            return Ok(None);
        }
        let guide: Box<dyn Guide> = if is_static {
            Box::new(Frequencies::count(grammar, &self.witnesses))
        } else {
            let census = Census::take(grammar, &self.witnesses, budget)?;
            Box::new(Scores::compile(grammar, census, options.signals, budget)?)
        };
        Ok(Some(Advice { guide, seeds }))
    }
}
