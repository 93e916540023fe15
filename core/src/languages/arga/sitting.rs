//! The scenes of several rows under one reading, with their objects numbered across them.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::scene::{Focus, Scene};
use crate::budget::{Budget, Stop};
use crate::languages::picture::Scratch;

pub(super) struct Sitting<'a> {
    pub(super) scenes: &'a [Scene<'a>],
    bump: Bump,
}

impl<'a> Sitting<'a> {
    pub(super) fn new(scenes: &'a [Scene<'a>]) -> Self {
        Self { scenes, bump: Bump::new() }
    }

    pub(super) fn items(&self) -> usize {
        self.scenes.iter().map(|scene| scene.objects.len()).sum()
    }

    /// What `work` makes of each object, given its number among all.
    pub(super) fn each<T>(
        &mut self,
        budget: &mut Budget<'_>,
        mut work: impl FnMut(usize, Focus<'_>) -> T,
    ) -> Result<Vec<T>, Stop> {
        let mut results = Vec::with_capacity(self.items());
        for scene in self.scenes {
            self.bump.reset();
            let s = &Scratch::new(&self.bump);
            for this in 0..scene.objects.len() {
                results.push(work(results.len(), Focus::on(scene, this, s)));
            }
            super::pay(s, budget)?;
        }
        Ok(results)
    }
}
