//! The patterns worth trying on a task: the built-in ones that match, and its own delimiters,
//! labels and shapes.

mod built_in;
mod own;

use alloc::vec::Vec;

use self::built_in::BUILT_IN;
use super::roots::Root;
use super::sample::Sample;
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::grammar::RowSet;
use crate::languages::sheet::text::{MAX_INDEX, Pattern, Take};
use crate::languages::sheet::weights::{Weight, weights};
use crate::map::Map;
use crate::order::Ordered;

weights! {
    FIELD = 1.0;
    BESIDE_DELIMITER = 1.8;
    WITH_DELIMITER = 3.2;
    THE_DELIMITER = 5.0;
    STRIP_DELIMITER = 2.5;
    TOKEN = 1.0;
    BESIDE_TOKEN = 2.8;
    WITH_TOKEN = 2.8;
    BETWEEN_TOKENS = 3.8;
    STRIP_TOKEN = 3.5;
    INSIDE = 0.8;
    AT_CHARACTER = 1.2;
    COUNT_TAKEN = 1.2;
    COUNT_DROPPED = 2.2;

    SECOND = 0.9;
    /// Times the logarithm of the index, past the second.
    LATER = 1.0;
    LATER_CHARACTER = 0.6;
    FROM_THE_END = 0.2;
}

/// How people use a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// It lies between the things that they want.
    Delimiter,
    /// It is the thing.
    Token,
    Enclosure,
    NamePart,
    /// They count characters.
    Counter,
}

pub(super) struct Offered {
    pub(super) pattern: Pattern,
    pub(super) role: Role,
    pub(super) cost: f32,
}

impl Offered {
    fn new(pattern: Pattern, role: Role, cost: f32) -> Self {
        Self { pattern, role, cost }
    }

    /// The cuts to try at one match, each with its weight. `forward` is from the left.
    pub(super) fn takes(&self, forward: bool) -> &'static [(Take, Weight)] {
        use Take::*;
        match self.role {
            Role::Delimiter => &[
                (Field, FIELD),
                (Before, BESIDE_DELIMITER),
                (After, BESIDE_DELIMITER),
                (From, WITH_DELIMITER),
                (Through, WITH_DELIMITER),
                (Match, THE_DELIMITER),
                (Strip, STRIP_DELIMITER),
            ],
            Role::Token => &[
                (Match, TOKEN),
                (Before, BESIDE_TOKEN),
                (After, BESIDE_TOKEN),
                (From, WITH_TOKEN),
                (Through, WITH_TOKEN),
                (Field, BETWEEN_TOKENS),
                (Strip, STRIP_TOKEN),
            ],
            Role::Enclosure => &[(Inside, INSIDE), (Match, WITH_TOKEN), (Strip, STRIP_DELIMITER)],
            Role::NamePart if forward => {
                &[(Match, TOKEN), (Before, BESIDE_TOKEN), (Strip, STRIP_DELIMITER)]
            }
            Role::NamePart => &[],
            Role::Counter if forward => {
                &[(Match, AT_CHARACTER), (Through, COUNT_TAKEN), (After, COUNT_DROPPED)]
            }
            Role::Counter => &[(Match, AT_CHARACTER), (From, COUNT_TAKEN), (Before, COUNT_DROPPED)],
        }
    }

    /// The cost of the pattern and of counting to one of its matches.
    pub(super) fn cost_at(&self, sample: &Sample<'_>, index: i32) -> f32 {
        let later = if self.role == Role::Counter { LATER_CHARACTER } else { LATER };
        let counting = match index.unsigned_abs() {
            1 => 0.0,
            2 => sample.cost(SECOND),
            steps => sample.cost(SECOND) + sample.cost(later) * libm::logf(steps as f32 / 2.0),
        };
        self.cost + counting + if index < 0 { sample.cost(FROM_THE_END) } else { 0.0 }
    }
}

pub(super) fn offered(
    sample: &Sample<'_>,
    roots: &[Root<'_>],
    budget: &mut Budget<'_>,
) -> Result<Vec<Offered>, Stop> {
    let built_in = BUILT_IN
        .iter()
        .map(|(it, role, weight)| Offered::new(it.clone(), *role, sample.cost(*weight)));
    let mut all: Vec<_> = built_in.chain(own::patterns(sample, roots, budget)?).gather();
    all.order_by(|a, b| a.cost.total_cmp(&b.cost));

    // On most columns, many patterns find just the same. The likeliest stands for them all.
    let mut offered: Vec<Offered> = Vec::new();
    let (mut index, mut found) = (Map::new(), Vec::new());
    for candidate in all {
        found.clear();
        let mut scan = |rows: RowSet| {
            let cells = roots
                .iter()
                .flat_map(|root| rows.iter().map(|row| root.subject.values[row].unwrap_or("")));
            let mut matches = 0;
            for cell in cells.inspect(|cell| sample.scanned(cell)) {
                let places =
                    candidate.pattern.matches(cell).take(MAX_INDEX).inspect(|_| matches += 1);
                found.extend(places.map(|it| (it.start as u64) << 32 | it.end as u64).chain([0]));
            }
            matches > 0
        };
        if scan(sample.examples) {
            scan(sample.evidence);
            let key: &[u64] = sample.scratch.alloc_slice_copy(&found);
            let place = *index.get_or((candidate.role, key), || offered.len());
            match offered.get_mut(place) {
                Some(known) => known.cost = sample.pooled(known.cost, candidate.cost),
                None => offered.push(candidate),
            }
        } else if candidate.role == Role::NamePart {
            // A part of a cell can be a name although the cell is not.
            offered.push(candidate);
        }
        sample.pay(8, budget)?;
    }
    Ok(offered)
}
