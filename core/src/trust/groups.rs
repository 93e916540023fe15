//! Dealing examples into groups. The deal sees how many there are and nothing else, so no edit to
//! an output can move an example to another group.

use alloc::vec::Vec;

use crate::error::{Error, ErrorKind};
use crate::message::Message;
use crate::order::Ordered;

/// The most groups in a vote.
const MAX_GROUPS: usize = 1_000;

/// How examples are dealt into groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Disjoint groups, dealt in turn down the table.
    #[default]
    Fixed,
    /// Disjoint groups, shuffled by this seed first.
    Hidden(u64),
    /// For each example, a group of all the others. These overlap, and so certify nothing.
    LeaveOneOut,
    /// Halves of the examples, each drawn afresh by this seed. These overlap too.
    Subsets(u64),
}

/// How a vote is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VoteOptions {
    /// How examples are dealt into groups.
    pub grouping: Grouping,
    /// How many groups there are; never more disjoint ones than examples. With 0, it is an odd
    /// number from 3 to 15 that gives each about two. [`Grouping::LeaveOneOut`] ignores it.
    pub groups: u32,
}

impl VoteOptions {
    pub(super) fn is_disjoint(&self) -> bool {
        matches!(self.grouping, Grouping::Fixed | Grouping::Hidden(_))
    }

    /// How many groups `examples` examples make.
    pub(super) fn count(&self, examples: usize) -> Result<usize, Error> {
        let wanted = match self.groups {
            0 => ((examples / 2).clamp(3, 15) - 1) | 1,
            groups => groups as usize,
        };
        let count = match self.grouping {
            Grouping::Fixed | Grouping::Hidden(_) => wanted.min(examples),
            Grouping::LeaveOneOut if examples == 1 => {
                let english = "to leave one example out takes at least two";
                return Err(Error::new(ErrorKind::Invalid, Message::new("one-example", english)));
            }
            Grouping::LeaveOneOut => examples,
            Grouping::Subsets(_) => wanted,
        };
        if count > MAX_GROUPS {
            let message = Message::new("too-many-groups", "a vote has at most {} groups");
            return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_GROUPS)));
        }
        Ok(count)
    }

    /// The indices of the examples in one of `count` groups, in order.
    pub(super) fn members(&self, group: usize, count: usize, examples: usize) -> Vec<usize> {
        let mut members: Vec<_> = match self.grouping {
            Grouping::Fixed => (group..examples).step_by(count).collect(),
            Grouping::Hidden(seed) => shuffled(examples, seed).skip(group).step_by(count).collect(),
            Grouping::LeaveOneOut => (0..examples).filter(|&other| other != group).collect(),
            Grouping::Subsets(seed) => {
                let seed = fastrand::Rng::with_seed(seed).u64(..).wrapping_add(group as u64);
                shuffled(examples, seed).take(examples.div_ceil(2)).collect()
            }
        };
        members.order();
        members
    }
}

/// Sorting by tickets gives one order on every platform; a shuffle that draws `usize`s does not.
fn shuffled(count: usize, seed: u64) -> impl Iterator<Item = usize> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tickets: Vec<_> = (0..count).map(|index| (random.u64(..), index)).collect();
    tickets.order();
    tickets.into_iter().map(|(_, index)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deal(grouping: Grouping, examples: usize) -> Vec<Vec<usize>> {
        let options = VoteOptions { grouping, groups: 0 };
        let count = options.count(examples).unwrap();
        (0..count).map(|group| options.members(group, count, examples)).collect()
    }

    #[test]
    fn disjoint_groups_hold_each_example_once() {
        for examples in 1..70 {
            for grouping in [Grouping::Fixed, Grouping::Hidden(examples as u64)] {
                let groups = deal(grouping, examples);
                assert!(groups.iter().all(|group| !group.is_empty()));
                let mut all = groups.concat();
                all.sort_unstable();
                assert!(all.into_iter().eq(0..examples), "{grouping:?} {examples}");
            }
        }
        assert_ne!(deal(Grouping::Hidden(1), 10), deal(Grouping::Hidden(2), 10));
    }

    #[test]
    fn groups_are_odd_in_number_unless_the_examples_are_too_few() {
        let counts = [1, 2, 3, 5, 9, 10, 14, 500].map(|it| deal(Grouping::Fixed, it).len());
        assert_eq!(counts, [1, 2, 3, 3, 3, 5, 7, 15]);
        assert_eq!(deal(Grouping::LeaveOneOut, 3), [[1, 2], [0, 2], [0, 1]]);
        assert!(deal(Grouping::Subsets(7), 5).iter().all(|group| group.len() == 3));
    }
}
