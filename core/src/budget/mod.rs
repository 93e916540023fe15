//! Work steps, bytes and the host's poll callback.
//!
//! The engine has no clock, so a limit on time would make results differ from run to run. Work is
//! counted in steps instead, and a host with a deadline enforces it from its poll callback.

mod arena;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub(crate) use arena::ArenaAccount;

/// Steps between two calls of the poll callback: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 1 << 14;

/// How much one run may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Work steps. A step is about ten nanoseconds of a desktop core. A run may take more if it has
    /// many examples or very long ones, in proportion to their size.
    pub steps: u64,
    /// Bytes held at one time.
    pub bytes: usize,
    /// Programs enumerated.
    pub programs: u64,
}

impl Default for Limits {
    /// Suits a fill that a person is waiting for.
    fn default() -> Self {
        Self { steps: 15_000_000, bytes: 32 << 20, programs: u64::MAX }
    }
}

/// What a run has spent so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Work steps taken.
    pub steps: u64,
    /// Bytes held now.
    pub bytes: usize,
    /// Programs enumerated.
    pub programs: u64,
}

/// Why a search ended. Whatever the reason, the result is the best found so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It had nothing more worth trying.
    Finished,
    /// It reached the limit on steps.
    Steps,
    /// It reached the limit on bytes, or the allocator refused.
    Bytes,
    /// It reached the limit on programs.
    Programs,
    /// The poll callback asked it to stop.
    Cancelled,
    /// It tried every program of the grammar, so no other fits the examples.
    Exhausted,
}

/// The host's callback for progress, deadline and cancel. `Break` ends the run.
pub type Poll<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// The running account of one run. Every loop that can run long charges it.
pub(crate) struct Budget<'a> {
    limits: Limits,
    spent: Progress,
    /// The step count at which the limit and the callback are next looked at.
    checkpoint: u64,
    poll: Option<Poll<'a>>,
    cancelled: bool,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: Limits, poll: Option<Poll<'a>>) -> Self {
        Self { limits, spent: Progress::default(), checkpoint: 0, poll, cancelled: false }
    }

    pub(crate) fn spent(&self) -> Progress {
        self.spent
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.limits.steps.saturating_sub(self.spent.steps)
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.limits.bytes.saturating_sub(self.spent.bytes)
    }

    #[inline]
    pub(crate) fn charge(&mut self, steps: usize) -> Result<(), Stop> {
        self.spent.steps = self.spent.steps.saturating_add(steps as u64);
        if self.spent.steps < self.checkpoint { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        let spent = self.spent;
        self.cancelled = self.cancelled || self.poll.as_mut().is_some_and(|p| p(spent).is_break());
        if self.cancelled {
            return Err(Stop::Cancelled);
        }
        if spent.steps > self.limits.steps {
            return Err(Stop::Steps);
        }
        self.checkpoint = spent.steps.saturating_add(POLL_INTERVAL).min(self.limits.steps);
        Ok(())
    }

    #[inline]
    pub(crate) fn count_programs(&mut self, programs: usize) -> Result<(), Stop> {
        self.spent.programs += programs as u64;
        if self.spent.programs > self.limits.programs { Err(Stop::Programs) } else { Ok(()) }
    }

    /// Runs `work` with at most `steps` of what is left. It sees [`Stop::Steps`] when they are gone.
    pub(crate) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.steps_left().saturating_sub(steps);
        self.limits.steps -= held_back;
        self.checkpoint = self.checkpoint.min(self.limits.steps);
        let result = work(self);
        self.limits.steps = self.limits.steps.saturating_add(held_back);
        result
    }

    /// As [`Budget::within`], but leaves as many steps and programs for later as there were.
    pub(crate) fn besides<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (before, result) = (self.spent, self.within(steps, work));
        let Self { limits, spent, .. } = self;
        limits.steps = limits.steps.saturating_add(spent.steps - before.steps);
        limits.programs = limits.programs.saturating_add(spent.programs - before.programs);
        result
    }

    /// Runs `work`, of whose steps only one in `factor` counts against the limit.
    pub(crate) fn discounted<T>(&mut self, factor: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (limit, before) = (self.limits.steps, self.spent.steps);
        self.limits.steps =
            limit.saturating_add(self.steps_left().max(1).saturating_mul(factor - 1));
        let result = work(self);
        let spent = self.spent.steps - before;
        self.limits.steps = limit.saturating_add(spent - spent / factor);
        self.checkpoint = self.checkpoint.min(self.limits.steps);
        result
    }

    /// Runs `work`, whose length the input sets, without counting its steps against the limit.
    pub(crate) fn unlimited<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.discounted(u64::MAX, work)
    }

    /// Runs `work` with a third of the steps and a quarter of the bytes that are left held back.
    pub(crate) fn sparing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let spared = self.bytes_left() / 4;
        self.limits.bytes -= spared;
        let result = self.within(self.steps_left() / 3 * 2, work);
        self.limits.bytes += spared;
        result
    }

    /// Runs `work`, which frees all that it allocates, and takes those bytes off the account.
    pub(crate) fn transient<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.spent.bytes;
        let result = work(self);
        self.spent.bytes = before;
        result
    }

    pub(crate) fn charge_bytes(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes_left() {
            return Err(Stop::Bytes);
        }
        self.spent.bytes += bytes;
        Ok(())
    }

    /// Charges for a structure that now holds `bytes`, of which `charged` are already paid for.
    pub(crate) fn charge_growth(&mut self, charged: &mut usize, bytes: usize) -> Result<(), Stop> {
        self.charge_bytes(bytes.saturating_sub(*charged))?;
        *charged = bytes.max(*charged);
        Ok(())
    }

    /// Makes room for `more` items, so that pushing them cannot allocate.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let size = size_of::<T>().max(1);
        let needed = more - (items.capacity() - items.len());
        // Doubling stops short of the limit, so that the last bytes can be used too.
        let growth = needed.max(items.capacity().max(8).min(self.bytes_left() / size / 2));
        self.charge_bytes(growth.saturating_mul(size))?;
        items.try_reserve_exact(items.capacity() - items.len() + growth).map_err(|_| Stop::Bytes)
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(steps: u64, bytes: usize) -> Budget<'static> {
        Budget::new(Limits { steps, bytes, programs: 2 }, None)
    }

    #[test]
    fn each_limit_stops_with_its_own_reason() {
        let mut budget = budget(10, 64);
        assert_eq!((budget.charge(10), budget.charge(1)), (Ok(()), Err(Stop::Steps)));
        assert_eq!(budget.count_programs(3), Err(Stop::Programs));
        let mut words = Vec::new();
        let stop = (0..).find_map(|n: u64| budget.push(&mut words, n).err());
        assert_eq!((stop, words.len()), (Some(Stop::Bytes), 8));
    }

    #[test]
    fn a_share_runs_out_without_ending_the_whole() {
        let mut budget = budget(100, 0);
        assert_eq!(budget.within(5, |share| share.charge(6)), Err(Stop::Steps));
        assert_eq!((budget.charge(4), budget.steps_left()), (Ok(()), 90));
    }

    #[test]
    fn work_that_does_not_count_leaves_the_steps_even_within_a_share() {
        let mut budget = budget(100, 0);
        budget.within(50, |share| share.besides(10, |it| it.charge(10))).unwrap();
        budget.within(50, |share| share.unlimited(|it| it.charge(1000))).unwrap();
        budget.discounted(4, |it| it.charge(200)).unwrap();
        assert_eq!(budget.steps_left(), 50);
    }

    #[test]
    fn a_cancel_is_final() {
        let mut polls = 0;
        let mut poll = |_| {
            polls += 1;
            if polls == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut budget = Budget::new(Limits::default(), Some(&mut poll));
        assert_eq!((0..).find_map(|_| budget.charge(100).err()), Some(Stop::Cancelled));
        assert_eq!(budget.charge(1), Err(Stop::Cancelled));
    }
}
