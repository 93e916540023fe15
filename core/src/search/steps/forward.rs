//! The loop without subgoals, as in REGISM: run the steps that come nearest to the outputs.

use alloc::vec::Vec;

use super::nearest::Near;
use super::{Scene, Trail};
use crate::budget::Budget;
use crate::grammar::Unbound;
use crate::order::Ordered;
use crate::search::Candidate;
use crate::term::Terms;

pub(super) fn run(
    scene: Scene<'_>,
    terms: &mut Terms,
    budget: &mut Budget<'_>,
    found: &mut Vec<Candidate>,
) -> Result<(), Unbound> {
    let mut beam = alloc::vec![Trail::default()];
    for _ in 0..scene.options.steps.max_steps {
        let mut next = Vec::new();
        for trail in &beam {
            for (distance, step) in trail.nearest(scene, None, terms, budget)? {
                let Some(longer) = trail.then(scene, step) else { continue };
                found.extend(longer.program(scene, terms));
                next.push((distance, longer));
            }
        }
        beam = best(scene, next);
        if !found.is_empty() || beam.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The nearest trails that fill a beam, of which no two have come to the same place.
pub(super) fn best(scene: Scene<'_>, mut trails: Vec<Near<Trail>>) -> Vec<Trail> {
    trails.order_by(|a, b| a.0.total_cmp(&b.0));
    let mut beam: Vec<Trail> = Vec::new();
    for (_, trail) in trails {
        let is_new = beam.iter().all(|known| !known.is_level_with(scene, &trail));
        if beam.len() < scene.options.steps.width() && is_new {
            beam.push(trail);
        }
    }
    beam
}
