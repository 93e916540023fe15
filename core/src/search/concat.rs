//! Concatenation, as a best-path search over tuples of output offsets.
//!
//! A state says how much of each example's output is spelled. A part that continues every output
//! at once is an edge, so paths fit all the examples by construction and none is ever tested. Paths
//! that spell the same text on the rows without an example are one path, with their summed weight.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::budget::{Budget, Stop};
use crate::grammar::{Edge, Parts, either};
use crate::map::Map;
use crate::order::Ordered;

/// Paths dearer than a state's best by this many nats carry no weight worth keeping.
const HORIZON: f32 = 12.0;

/// What to spell, and how widely to look.
pub(crate) struct Goal<'a> {
    /// Each example's row and output.
    pub(crate) examples: &'a [(usize, &'a str)],
    /// The rows that tell paths apart.
    pub(crate) other_rows: &'a [usize],
    /// How many different paths to find.
    pub(crate) paths: usize,
    /// How many states to expand among those that have spelled equally much.
    pub(crate) width: usize,
    /// A beginning that costs more is given up.
    pub(crate) most: f32,
}

pub(crate) struct Path {
    pub(crate) parts: Vec<u32>,
    pub(crate) cost: f32,
    /// Equal for paths that spell the same on the other rows.
    pub(crate) print: u64,
}

/// The cheapest ways to spell the outputs, cheapest first.
pub(crate) fn best_paths(
    parts: &mut dyn Parts,
    goal: &Goal<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Path>, Stop> {
    let graph = Graph::explore(parts, goal, budget)?;
    let mut tails = Tails { rows: goal.other_rows, tails: Vec::new(), prints: Vec::new() };
    // For each state, its best ways to the end, as a range of `tails`.
    let mut best: Vec<Range<usize>> = alloc::vec![0..0; graph.states.len()];
    for &state in graph.order.iter().rev() {
        best[state] = if Some(state) == graph.end {
            tails.end(budget)?
        } else {
            let links = &graph.links[graph.states[state].links.clone()];
            tails.extend(parts, links, &best, goal.paths, budget)?
        };
    }
    Ok(best[0].clone().map(|tail| tails.path(tail)).collect())
}

struct State {
    offsets: Vec<usize>,
    /// The cheapest way here.
    cost: f32,
    links: Range<usize>,
}

struct Link {
    edge: Edge,
    to: usize,
}

struct Graph {
    states: Vec<State>,
    links: Vec<Link>,
    /// The expanded states, each before those that it links to.
    order: Vec<usize>,
    end: Option<usize>,
}

impl Graph {
    fn explore(parts: &mut dyn Parts, goal: &Goal, budget: &mut Budget) -> Result<Self, Stop> {
        let lengths: Vec<usize> = goal.examples.iter().map(|(_, output)| output.len()).collect();
        let start = State { offsets: alloc::vec![0; lengths.len()], cost: 0.0, links: 0..0 };
        let mut ids = Map::<_, _>::from_iter([(start.offsets.clone(), 0)]);
        let mut graph =
            Self { states: [start].into(), links: Vec::new(), order: Vec::new(), end: None };
        // States wait under the sum of their offsets, which every edge raises.
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        let (mut edges, mut next) = (Vec::new(), Vec::new());
        while let Some(Reverse((spelled, first))) = waiting.pop() {
            let mut level = alloc::vec![first];
            while let Some(&Reverse((_, state))) = waiting.peek().filter(|it| it.0.0 == spelled) {
                level.push(state);
                waiting.pop();
            }
            level.order_by(|&a, &b| graph.states[a].cost.total_cmp(&graph.states[b].cost));
            for &from in level.iter().take(goal.width) {
                budget.push(&mut graph.order, from)?;
                if graph.states[from].offsets == lengths {
                    graph.end = Some(from);
                    continue;
                }
                let whole =
                    ids.get(&lengths).map_or(goal.most, |&end| graph.states[end].cost + HORIZON);
                if graph.states[from].cost > whole.min(goal.most) {
                    continue;
                }
                edges.clear();
                parts.starting_at(&graph.states[from].offsets, &mut edges, budget)?;
                budget.charge(edges.len() * (2 + lengths.len()))?;
                let first_link = graph.links.len();
                for &edge in &edges {
                    let rows = goal.examples.iter().map(|&(row, _)| row);
                    let steps = rows.map(|row| parts.value(edge.part, row).map_or(0, str::len));
                    next.clear();
                    next.extend(steps.zip(&graph.states[from].offsets).map(|(step, at)| at + step));
                    let sum: usize = next.iter().sum();
                    if sum == spelled {
                        continue;
                    }
                    let cost = graph.states[from].cost + edge.cost;
                    let to = ids.get(&next).copied().unwrap_or(graph.states.len());
                    if let Some(known) = graph.states.get_mut(to) {
                        known.cost = known.cost.min(cost);
                    } else {
                        budget.charge_bytes(4 * size_of_val(&next[..]) + 64)?;
                        let state = State { offsets: next.clone(), cost, links: 0..0 };
                        budget.push(&mut graph.states, state)?;
                        ids.insert(next.clone(), to);
                        waiting.push(Reverse((sum, to)));
                    }
                    budget.push(&mut graph.links, Link { edge, to })?;
                }
                graph.states[from].links = first_link..graph.links.len();
            }
        }
        Ok(graph)
    }
}

/// A way from some state to the end: a first part, and the tail that follows it.
#[derive(Clone, Copy)]
struct Tail {
    first: Option<(u32, usize)>,
    cost: f32,
    /// Where its prints start: one for each of the other rows.
    prints: usize,
    digest: u64,
}

struct Tails<'a> {
    rows: &'a [usize],
    tails: Vec<Tail>,
    prints: Vec<u64>,
}

/// A print is a polynomial hash of the text spelled on a row, so it does not depend on how that
/// text was cut into parts. The arithmetic is our own, and the same on every platform.
const EMPTY: u64 = 1;
const FAILED: u64 = 0;

fn prepend(text: &str, print: u64) -> u64 {
    let add =
        |print: u64, byte| print.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(u64::from(byte));
    text.bytes().rev().fold(print, add)
}

impl Tails<'_> {
    fn end(&mut self, budget: &mut Budget) -> Result<Range<usize>, Stop> {
        let tail = Tail { first: None, cost: 0.0, prints: self.prints.len(), digest: 0 };
        budget.reserve(&mut self.prints, self.rows.len())?;
        self.prints.extend(self.rows.iter().map(|_| EMPTY));
        budget.push(&mut self.tails, tail)?;
        Ok(self.tails.len() - 1..self.tails.len())
    }

    /// The `keep` best tails that start with one of `links`.
    fn extend(
        &mut self,
        parts: &dyn Parts,
        links: &[Link],
        best: &[Range<usize>],
        keep: usize,
        budget: &mut Budget,
    ) -> Result<Range<usize>, Stop> {
        let cost = |link: &Link, rest: usize| link.edge.cost + self.tails[rest].cost;
        let cheapest =
            links.iter().filter_map(|link| Some(cost(link, best[link.to].clone().next()?)));
        let limit = cheapest.fold(f32::INFINITY, f32::min) + HORIZON;
        let mut ways: Vec<(f32, u32, usize)> = Vec::new();
        for link in links {
            let all = best[link.to].clone().map(|rest| (cost(link, rest), link.edge.part, rest));
            ways.extend(all.take_while(|way| way.0 <= limit));
        }
        budget.charge(links.len() + 4 * ways.len())?;
        ways.order_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        ways.truncate(2 * keep);

        let first = self.tails.len();
        for (cost, part, rest) in ways {
            let tail = self.prepended(parts, part, rest, cost, budget)?;
            match self.tails[first..].iter_mut().find(|known| known.digest == tail.digest) {
                Some(known) => {
                    known.cost = either(known.cost, cost);
                    self.prints.truncate(tail.prints);
                }
                None => budget.push(&mut self.tails, tail)?,
            }
        }
        self.tails[first..].order_by(|a, b| a.cost.total_cmp(&b.cost));
        self.tails.truncate(first + keep);
        Ok(first..self.tails.len())
    }

    fn prepended(
        &mut self,
        parts: &dyn Parts,
        part: u32,
        rest: usize,
        cost: f32,
        budget: &mut Budget,
    ) -> Result<Tail, Stop> {
        budget.reserve(&mut self.prints, self.rows.len())?;
        let mut tail =
            Tail { first: Some((part, rest)), cost, prints: self.prints.len(), digest: 0 };
        let mut bytes = 0;
        for (index, &row) in self.rows.iter().enumerate() {
            let following = self.prints[self.tails[rest].prints + index];
            let text = parts.value(part, row).filter(|_| following != FAILED);
            let print = text.map_or(FAILED, |text| prepend(text, following));
            self.prints.push(print);
            tail.digest = (tail.digest.rotate_left(23) ^ print).wrapping_mul(0xD6E8_FEB8_6659_FD93);
            bytes += text.map_or(0, str::len);
        }
        budget.charge(self.rows.len() + bytes / 8)?;
        Ok(tail)
    }

    fn path(&self, tail: usize) -> Path {
        let steps =
            core::iter::successors(self.tails[tail].first, |&(_, rest)| self.tails[rest].first);
        let Tail { cost, digest, .. } = self.tails[tail];
        Path { parts: steps.map(|(part, _)| part).collect(), cost, print: digest }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;

    /// Parts as their cost and their values on two examples and one other row.
    struct Listed(&'static [(f32, [&'static str; 3])]);
    const OUTPUTS: [(usize, &str); 2] = [(0, "ab-"), (1, "c-")];

    impl Parts for Listed {
        fn starting_at(
            &mut self,
            at: &[usize],
            edges: &mut Vec<Edge>,
            _: &mut Budget,
        ) -> Result<(), Stop> {
            for (part, &(cost, values)) in (0..).zip(self.0) {
                if OUTPUTS.iter().all(|&(row, output)| output[at[row]..].starts_with(values[row])) {
                    edges.push(Edge { part, cost });
                }
            }
            Ok(())
        }

        fn value(&self, part: u32, row: usize) -> Option<&str> {
            Some(self.0[part as usize].1[row])
        }
    }

    #[test]
    fn paths_that_agree_on_the_other_rows_pool_their_weight() {
        let mut parts = Listed(&[
            (1.0, ["-", "-", "-"]),
            (2.0, ["ab", "c", "rival"]),
            (2.2, ["ab", "c", "xy"]),
            (1.1, ["a", "", "x"]),
            (1.1, ["b", "c", "y"]),
            (0.1, ["", "", "loop"]),
            (0.1, ["ab", "", "dead end"]),
        ]);
        let goal = Goal { examples: &OUTPUTS, other_rows: &[2], paths: 4, width: 8, most: 9.0 };
        let paths =
            best_paths(&mut parts, &goal, &mut Budget::new(Limits::default(), None)).unwrap();
        assert_eq!(paths.len(), 2);
        assert!((paths[0].cost - (3.2 - core::f32::consts::LN_2)).abs() < 1e-4);
        assert_eq!((&paths[1].parts[..], paths[1].cost), (&[1, 0][..], 3.0));
    }
}
