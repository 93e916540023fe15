//! Fills the bank bottom-up, a level of cost at a time.
//!
//! A level is a set of jobs: a rule, and for each argument all the terms of one cost. The jobs take
//! turns, a run of candidates each, so a level that is cut off at the beam's width holds a fair
//! share of every rule, and the beam can pause anywhere for the other searches.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use hashbrown::HashMap;

use super::bank::{Bank, Entry};
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::grammar::{Cost, Grammar, MAX_ARITY, NODE_COST, Role, RuleId, Sort, UNDEFINED, Word};
use crate::guide::{ANYWHERE, Context, Guide};

/// The values that one call evaluates: enough to pay for the call, and few enough for the cache.
const LANES: usize = 256;

/// A level is also cut off once it has tried this many candidates for each term of its width.
const TRIES_PER_TERM: usize = 8;

/// No term costs more. Without a limit, a grammar of a few lines can double a term until it overflows.
const MAX_COST: Cost = 4096 * NODE_COST;

/// How far below a hole the guide's knowledge of it is followed.
const CONTEXT_DEPTH: usize = 8;

/// The terms of one sort, by their cost in one context.
struct Rack {
    sort: Sort,
    context: Context,
    /// In order of cost, and none empty.
    levels: Vec<(Cost, Vec<Entry>)>,
}

impl Rack {
    fn level(&self, cost: Cost) -> Result<usize, usize> {
        self.levels.binary_search_by_key(&cost, |level| level.0)
    }

    fn entries(&self, cost: Cost) -> &[Entry] {
        self.level(cost).map_or(&[], |at| &self.levels[at].1)
    }
}

struct Job {
    rule: RuleId,
    /// The cost of each argument.
    costs: ArrayVec<Cost, MAX_ARITY>,
    /// The next candidate, as a position in each argument's level.
    next: [u32; MAX_ARITY],
}

/// How far a beam goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// How many terms of one sort to keep among those whose costs are within one node's.
    pub(crate) width: usize,
    /// How often a sort is cut off at the width before it stops growing. The other sorts go on, so
    /// a sort with few behaviours reaches deeper than one with many.
    pub(crate) cuts: usize,
}

/// How one sort has fared.
#[derive(Clone, Copy, Default)]
struct Growth {
    /// The band of costs that `kept` and `tried` are counted in.
    band: Cost,
    kept: usize,
    tried: usize,
    is_cut: bool,
    cuts: usize,
}

pub(crate) struct Beam<'a> {
    pub(crate) bank: Bank<'a>,
    /// Whether to keep a term that does not apply to some of the keys.
    pub(crate) keeps_partial: bool,
    guide: &'a dyn Guide,
    /// For each rule, whether to make its terms.
    is_wanted: Vec<bool>,
    racks: Vec<Rack>,
    /// For each rule, the rack that each argument comes from.
    sources: Vec<ArrayVec<usize, MAX_ARITY>>,
    level: Cost,
    jobs: VecDeque<Job>,
    reach: Reach,
    growth: Vec<Growth>,
    has_gaps: bool,
    /// How many entries the racks hold, and the most bytes that they have been charged for.
    racked: usize,
    rack_bytes: usize,
    /// The bank's rows, once for each candidate of a run.
    rows: Vec<usize>,
    children: Vec<Entry>,
    columns: [Vec<Word>; MAX_ARITY],
    values: Vec<Word>,
}

impl<'a> Beam<'a> {
    /// An empty beam, to be [`restart`](Self::restart)ed before use.
    pub(crate) fn new(grammar: &'a Grammar, guide: &'a dyn Guide) -> Self {
        let mut beam = Self {
            bank: Bank::new(grammar),
            keeps_partial: false,
            guide,
            is_wanted: Vec::new(),
            racks: Vec::new(),
            sources: Vec::new(),
            level: 0,
            jobs: VecDeque::new(),
            reach: Reach { width: 0, cuts: 0 },
            growth: alloc::vec![Growth::default(); grammar.sorts.len()],
            has_gaps: false,
            racked: 0,
            rack_bytes: 0,
            rows: Vec::new(),
            children: Vec::new(),
            columns: Default::default(),
            values: Vec::new(),
        };
        beam.steer(guide);
        beam
    }

    pub(crate) fn guide(&self) -> &'a dyn Guide {
        self.guide
    }

    /// Takes its costs from another guide, from the next restart on.
    pub(crate) fn steer(&mut self, guide: &'a dyn Guide) {
        let (mut racks, mut known) = (Vec::new(), HashMap::new());
        let mut rack = |sort, context| {
            *known.entry((sort, context)).or_insert_with(|| {
                racks.push(Rack { sort, context, levels: Vec::new() });
                racks.len() - 1
            })
        };
        let sources = (0..).zip(&self.bank.grammar.rules).map(|(id, rule)| {
            let holes = rule.arguments.iter().enumerate();
            holes.map(|(at, &sort)| rack(sort, guide.inside(ANYWHERE, id, at))).collect()
        });
        self.sources = sources.collect();
        (self.racks, self.guide) = (racks, guide);
    }

    /// Starts again from an empty bank on these rows, of which there is at least one.
    pub(crate) fn restart(&mut self, keys: &[usize], others: &[usize], reach: Reach) {
        self.bank.reset(keys, others);
        self.racks.iter_mut().for_each(|rack| rack.levels.clear());
        self.jobs.clear();
        self.growth.fill(Growth::default());
        (self.level, self.reach, self.has_gaps, self.racked) = (0, reach, false, 0);
        let reachable = self.bank.grammar.reachable();
        self.is_wanted = self.bank.grammar.rules.iter().map(|rule| reachable[rule.sort]).collect();
        self.rows = self.bank.rows().repeat(LANES.div_ceil(self.bank.rows().len()));
        self.values.resize(self.rows.len(), 0);
    }

    /// The cost of the terms that it is making.
    pub(crate) fn level(&self) -> Cost {
        self.level
    }

    /// Leaves a rule to another search, until the next restart.
    pub(crate) fn skip(&mut self, rule: RuleId) {
        self.is_wanted[rule as usize] = false;
    }

    /// Whether some term was too large to make, or had no value on some key.
    pub(crate) fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    /// Whether a wider beam would have made more terms.
    pub(crate) fn was_cut(&self) -> bool {
        self.growth.iter().any(|growth| growth.cuts > 0)
    }

    fn has_room(&mut self, sort: Sort) -> bool {
        let (growth, band) = (&mut self.growth[sort], self.level / NODE_COST);
        if growth.band != band {
            *growth = Growth { band, cuts: growth.cuts, ..Growth::default() };
        }
        let width = self.reach.width.div_ceil(self.bank.grammar.sorts[sort].thinning);
        if !growth.is_cut && (growth.kept >= width || growth.tried / TRIES_PER_TERM >= width) {
            (growth.is_cut, growth.cuts) = (true, growth.cuts + 1);
        }
        !growth.is_cut
    }

    /// Tries one run of candidates. Gives `false` once no term is left to make.
    pub(crate) fn advance(
        &mut self,
        machine: &mut Machine<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let mut job = loop {
            match self.jobs.pop_front() {
                Some(job) if self.has_room(self.bank.grammar.rule(job.rule).sort) => break job,
                Some(_) => {}
                None if self.open_next_level(budget)? => {}
                None => return Ok(false),
            }
        };
        let (rule, (count, more)) = (job.rule, self.gather(&mut job));
        if more {
            self.jobs.push_back(job);
        }
        let lanes = count * self.bank.rows().len();
        let columns = self.columns[..self.sources[rule as usize].len()].iter();
        let arguments: ArrayVec<_, MAX_ARITY> = columns.map(Vec::as_slice).collect();
        machine.apply(rule, &self.rows[..lanes], &arguments, &mut self.values[..lanes], budget)?;
        drop(arguments);
        self.admit(rule, count, budget)?;
        budget.charge(3 * count + lanes / 4)?;
        budget.count_programs(count).map(|()| true)
    }

    /// Lays out the arguments of a job's next run. Gives its length, and whether more follow.
    fn gather(&mut self, job: &mut Job) -> (usize, bool) {
        let rule = self.bank.grammar.rule(job.rule);
        let sources = self.sources[job.rule as usize].iter().zip(&job.costs);
        let levels: ArrayVec<_, MAX_ARITY> =
            sources.map(|(&rack, &cost)| self.racks[rack].entries(cost)).collect();
        let mirrored = self.is_symmetric(job.rule) && job.costs[0] == job.costs[1];
        self.children.clear();
        self.columns.iter_mut().for_each(Vec::clear);
        let run = self.rows.len() / self.bank.rows().len();
        for count in 1..=run {
            for (at, level) in levels.iter().enumerate() {
                let entry = level[job.next[at] as usize];
                self.children.push(entry);
                self.columns[at].extend_from_slice(self.bank.values(rule.arguments[at], entry));
            }
            let Some(at) =
                (0..levels.len()).rfind(|&at| job.next[at] as usize + 1 < levels[at].len())
            else {
                return (count, false);
            };
            job.next[at] += 1;
            let restart = if mirrored { job.next[at] } else { 0 };
            job.next[at + 1..].fill(restart);
        }
        (run, true)
    }

    fn is_symmetric(&self, rule: RuleId) -> bool {
        self.bank.grammar.rule(rule).role == Role::Commutative
            && matches!(self.sources[rule as usize][..], [left, right] if left == right)
    }

    fn admit(&mut self, rule: RuleId, count: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (sort, arity) = (self.bank.grammar.rule(rule).sort, self.sources[rule as usize].len());
        let (keys, first) = (self.bank.keys(), self.bank.len(sort));
        let most_undefined = if self.keeps_partial { keys - 1 } else { 0 };
        let partial = self.bank.grammar.sorts[sort].partial;
        for (at, values) in self.values.chunks(self.bank.rows().len()).take(count).enumerate() {
            let undefined =
                values[..keys * usize::from(partial)].iter().filter(|&&it| it == UNDEFINED).count();
            self.has_gaps |= undefined > 0;
            if undefined <= most_undefined {
                let children = &self.children[at * arity..][..arity];
                self.bank.add(rule, children, self.level, values, budget)?;
            }
        }
        let added = first..self.bank.len(sort);
        self.growth[sort].kept += added.len();
        self.growth[sort].tried += count;
        for rack in self.racks.iter_mut().filter(|rack| rack.sort == sort) {
            self.racked += added.len();
            budget.charge_growth(&mut self.rack_bytes, 2 * size_of::<Entry>() * self.racked)?;
            budget.charge(added.len() * if rack.context == ANYWHERE { 1 } else { 3 })?;
            for entry in added.clone() {
                let cost = cost_in(&self.bank, self.guide, rack.context, (sort, entry), 0);
                let cost = cost.max(self.level);
                let at = rack.level(cost).unwrap_or_else(|at| {
                    rack.levels.insert(at, (cost, Vec::new()));
                    at
                });
                rack.levels[at].1.try_reserve(1).map_err(|_| Stop::Bytes)?;
                rack.levels[at].1.push(entry);
            }
        }
        Ok(())
    }

    /// Moves to the next cost that some term has, if any has.
    fn open_next_level(&mut self, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        let (done, mut next) = (self.level, None);
        for rule in 0..self.sources.len() as RuleId {
            let sort = self.bank.grammar.rule(rule).sort;
            let is_spent = self.growth[sort].cuts >= self.reach.cuts;
            if is_spent || !self.is_wanted[rule as usize] {
                continue;
            }
            let mut job = Job { rule, costs: ArrayVec::new(), next: [0; MAX_ARITY] };
            self.plan(&mut job, self.guide.cost(ANYWHERE, rule), done, &mut next, budget)?;
        }
        self.level = next.unwrap_or(done);
        Ok(next.is_some())
    }

    /// Chooses costs for the remaining arguments of `job`, in every way, and keeps as jobs those
    /// whose total is `next`: the least so far that is above `done`.
    fn plan(
        &mut self,
        job: &mut Job,
        total: Cost,
        done: Cost,
        next: &mut Option<Cost>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.charge(1)?;
        if total > MAX_COST {
            self.has_gaps = true;
            return Ok(());
        }
        let Some(&rack) = self.sources[job.rule as usize].get(job.costs.len()) else {
            if total > done && next.is_none_or(|next| total <= next) {
                if next.replace(total) != Some(total) {
                    self.jobs.clear();
                }
                if self.jobs.len() == self.jobs.capacity() {
                    budget.charge_bytes(self.jobs.len() * size_of::<Job>())?;
                    self.jobs.try_reserve(1).map_err(|_| Stop::Bytes)?;
                }
                self.jobs.push_back(Job { costs: job.costs.clone(), ..*job });
            }
            return Ok(());
        };
        let mut least = if self.is_symmetric(job.rule) { job.costs.iter().sum() } else { 0 };
        if job.costs.len() + 1 == self.sources[job.rule as usize].len() {
            least = least.max((done + 1).saturating_sub(total));
        }
        let first = self.racks[rack].level(least).unwrap_or_else(|at| at);
        for at in first..self.racks[rack].levels.len() {
            let cost = self.racks[rack].levels[at].0;
            if next.is_some_and(|next| total + cost > next) {
                break;
            }
            job.costs.push(cost);
            self.plan(job, total + cost, done, next, budget)?;
            job.costs.pop();
        }
        Ok(())
    }
}

/// What a term of the bank costs in a hole.
fn cost_in(
    bank: &Bank<'_>,
    guide: &dyn Guide,
    context: Context,
    (sort, entry): (Sort, Entry),
    depth: usize,
) -> Cost {
    if context == ANYWHERE || depth == CONTEXT_DEPTH {
        return bank.cost(sort, entry);
    }
    let (rule, children) = bank.node(sort, entry);
    let mut arguments = 0..bank.grammar.rule(rule).arguments.len();
    if arguments.all(|at| guide.inside(context, rule, at) == guide.inside(ANYWHERE, rule, at)) {
        let below = bank.cost(sort, entry).saturating_sub(guide.cost(ANYWHERE, rule));
        return guide.cost(context, rule) + below;
    }
    let below =
        |(at, child)| cost_in(bank, guide, guide.inside(context, rule, at), child, depth + 1);
    guide.cost(context, rule) + children.enumerate().map(below).sum::<Cost>()
}
