//! The paper's corruption search, as a check of one's own examples.
//!
//! A run on examples that no program fits is slow, so trying every edit would keep a person
//! waiting. The table of rivals puts the likeliest sets of edits first, and real runs then go down
//! that list for as long as the steps last.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::pool::Pool;
use super::{Edit, Finding, Subject, VoteOptions, ending};
use crate::budget::{Budget, Stop};
use crate::error::Error;
use crate::grammar::Unbound;
use crate::message::Message;
use crate::order::Ordered;

/// The most sets of one size that are ranked.
const MAX_SETS: usize = 1 << 16;

/// Which sets of edits are extended by one more edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AuditSearch {
    /// All of them.
    Exact,
    /// The first alone.
    Greedy,
    /// The first so many.
    Beam(u32),
}

/// What an audit tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The most edits in a set.
    pub max_edits: u32,
    /// How larger sets are made from smaller ones.
    pub search: AuditSearch,
    /// Whether the rivals decide which sets come first. The paper keeps the order of the pool.
    pub ranked: bool,
    /// The work after which no further set of the same size is tried. `u64::MAX` tries them all.
    pub steps: u64,
    /// The most edits of each kind for each example.
    pub replacements: u32,
    /// Whether it retypes examples.
    pub outputs: bool,
    /// Whether it changes their inputs.
    pub inputs: bool,
    /// Whether it removes them.
    pub deletions: bool,
    /// Whether it adds new ones.
    pub insertions: bool,
    /// Audits the cells that this vote gives, in place of those of a fill.
    pub vote: Option<VoteOptions>,
}

impl Default for AuditOptions {
    /// Suits an audit that a person is waiting for.
    fn default() -> Self {
        Self {
            max_edits: 2,
            search: AuditSearch::Beam(32),
            ranked: true,
            steps: 3_000_000,
            replacements: 3,
            outputs: true,
            inputs: true,
            deletions: true,
            insertions: true,
            vote: None,
        }
    }
}

/// What an audit found, and how much it tried. To find nothing proves nothing beyond that.
#[derive(Clone, Debug)]
pub struct Audit {
    finding: Option<Finding>,
    pool: Vec<Edit>,
    tried: usize,
    cleared: usize,
    stop: Stop,
}

impl Audit {
    /// The smallest set of edits that was seen to change the fill.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// The single edits that the sets were made from. Confirmed examples are left alone.
    pub fn pool(&self) -> &[Edit] {
        &self.pool
    }

    /// How many sets it made, and learned again with.
    pub fn tried(&self) -> usize {
        self.tried
    }

    /// Every set of up to this many edits from the pool was tried, and none changed the fill.
    /// A set that leaves the same program on the sample is not tried on the whole table.
    pub fn cleared(&self) -> usize {
        self.cleared
    }

    /// Why it ended: [`Stop::Steps`] if it found nothing and left some sets untried for want of
    /// steps.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The outcome in words.
    pub fn message(&self) -> Message {
        self.finding.as_ref().map(Finding::message).unwrap_or_else(|| {
            let english = "no change to the fill was found in {} tries from a pool of {} edits, \
                           which is no proof that none exists";
            Message::new("audit-found-none", english).with(self.tried).with(self.pool.len())
        })
    }
}

pub(crate) fn audit(
    subject: &Subject<'_>,
    options: &AuditOptions,
    account: &mut Budget<'_>,
) -> Result<Audit, Error> {
    let mut audit =
        Audit { finding: None, pool: Vec::new(), tried: 0, cleared: 0, stop: Stop::Finished };
    let outcome = Pool::of(subject, options, account).and_then(|pool| {
        let outcome = audit.search(subject, &pool, options, account);
        audit.pool = pool.edits;
        outcome
    });
    audit.stop = ending(outcome)?;
    Ok(audit)
}

/// Indices into the pool, in order.
type Set = Vec<usize>;

impl Audit {
    fn search(
        &mut self,
        subject: &Subject<'_>,
        pool: &Pool,
        options: &AuditOptions,
        account: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        let width = match options.search {
            AuditSearch::Exact => usize::MAX,
            AuditSearch::Greedy => 1,
            AuditSearch::Beam(width) => (width as usize).max(1),
        };
        let (mut frontier, mut is_whole, mut ran_short) = (Vec::from([Set::new()]), true, false);
        for size in 1..=options.max_edits as usize {
            let sets = account.transient(|account| extend(&frontier, pool, options, account))?;
            if sets.is_empty() {
                break;
            }
            let last_step = account.spent().steps.saturating_add(options.steps);
            for set in &sets {
                if account.spent().steps > last_step {
                    ran_short = true;
                    break;
                }
                let edits: Vec<_> = set.iter().map(|&edit| &pool.edits[edit]).collect();
                self.finding = subject.try_edits(&edits, account)?;
                self.tried += 1;
                if self.finding.is_some() {
                    return Ok(());
                }
            }
            is_whole &= !ran_short && sets.len() < MAX_SETS;
            if is_whole {
                self.cleared = size;
            }
            is_whole &= sets.len() <= width;
            frontier = sets;
            frontier.truncate(width);
        }
        if ran_short { Err(Stop::Steps.into()) } else { Ok(()) }
    }
}

/// The sets that have one edit more than some set of `frontier`, in the order to try them.
fn extend(
    frontier: &[Set],
    pool: &Pool,
    options: &AuditOptions,
    account: &mut Budget<'_>,
) -> Result<Vec<Set>, Stop> {
    let (mut sets, mut seen) = (Vec::new(), HashSet::new());
    let pairs = frontier.iter().flat_map(|set| (0..pool.edits.len()).map(move |edit| (set, edit)));
    for (smaller, edit) in pairs {
        account.charge(4 + smaller.len())?;
        if smaller.iter().any(|&other| pool.edits[other].row() == pool.edits[edit].row()) {
            continue;
        }
        let mut set = smaller.clone();
        set.insert(set.partition_point(|&other| other < edit), edit);
        seen.try_reserve(1).map_err(|_| Stop::Bytes)?;
        if seen.insert(set.clone()) {
            account.charge(pool.forecast_steps())?;
            account.charge_bytes(2 * (size_of::<Set>() + size_of_val(&set[..])))?;
            let forecast = if options.ranked { pool.forecast(&set) } else { 0.0 };
            account.push(&mut sets, (forecast, set))?;
        }
        if sets.len() == MAX_SETS {
            break;
        }
    }
    sets.order_by(|a, b| a.0.total_cmp(&b.0));
    Ok(sets.into_iter().map(|(_, set)| set).collect())
}
