//! Margins: only the examples on which two programs disagree can hold them apart.

use alloc::vec::Vec;

use super::field::{Contender, Field, WINNER};
use super::{Changes, Edit, EditKind, Finding, Subject, ending};
use crate::budget::{Budget, Stop};
use crate::error::Error;
use crate::grammar::{Example, Unbound};
use crate::order::Ordered;
use crate::space::Program;

/// The most rivals that are reported, and the most of those with any one margin.
const MAX_RIVALS: usize = 32;
const PER_MARGIN: usize = 8;
/// The most sets of edits that are tried in all, and the most of any one size.
const MAX_TRIES: usize = 8;
const TRIES_PER_SIZE: usize = 2;

/// How firmly the examples hold the winning program against the rivals that were found.
#[derive(Clone, Debug)]
pub struct Margins {
    rivals: Vec<Rival>,
    rivals_found: usize,
    finding: Option<Finding>,
    row_to_label: Option<u64>,
    stop: Stop,
}

impl Margins {
    /// The closest rivals, the closest first: at most 32, and at most 8 with any one margin.
    pub fn rivals(&self) -> &[Rival] {
        &self.rivals
    }

    /// How many rivals were found and compared. There may be others.
    pub fn rivals_found(&self) -> usize {
        self.rivals_found
    }

    /// The fewest examples that were seen to change the fill when retyped as a rival has them.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// The row where one more example would raise the margin most: the one that parts the winner
    /// from the most rivals, counting the closer for more.
    pub fn row_to_label(&self) -> Option<u64> {
        self.row_to_label
    }

    /// Why it ended. Unless that is [`Stop::Finished`], some of the above is missing.
    pub fn stop(&self) -> Stop {
        self.stop
    }
}

/// A program that would fill some cells differently.
#[derive(Clone, Debug)]
pub struct Rival {
    program: Program,
    separating: Vec<u64>,
    threshold: Option<usize>,
    changes: Changes,
}

impl Rival {
    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The example rows on which it and the winner disagree. Their number is the margin, and with
    /// none it is only the winner's lower cost that decides.
    pub fn separating(&self) -> &[u64] {
        &self.separating
    }

    /// The paper's threshold: the fewest of those examples that, retyped as it has them, make it
    /// tie or beat the winner by misses and then by cost. `None` if no number would. Another
    /// objective, or a third program, can make a real fill differ: see [`Margins::finding`].
    pub fn threshold(&self) -> Option<usize> {
        self.threshold
    }

    /// The cells that it would fill differently.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }
}

pub(crate) fn margins(subject: &Subject<'_>, account: &mut Budget<'_>) -> Result<Margins, Error> {
    let (rivals, stop) = (Vec::new(), Stop::Finished);
    let mut margins = Margins { rivals, rivals_found: 0, finding: None, row_to_label: None, stop };
    margins.stop = ending(margins.measure(subject, account))?;
    Ok(margins)
}

impl Margins {
    fn measure(&mut self, subject: &Subject<'_>, account: &mut Budget<'_>) -> Result<(), Unbound> {
        let field = Field::scout(subject, account)?;
        self.rivals_found = field.rivals.len();
        self.row_to_label = row_to_label(&field, subject).map(|row| subject.records[row].id);
        let duels: Vec<_> = field.rivals.iter().map(|it| Duel::new(&field, it, subject)).collect();
        for duel in &duels {
            let examples = subject.task.examples.iter();
            let parting = examples.filter(|it| field.differs(duel.rival.hypothesis, it.row));
            let separating: Vec<_> = parting.map(|it| subject.records[it.row].id).collect();
            let alike = self.rivals.iter().filter(|it| it.separating.len() == separating.len());
            if alike.count() < PER_MARGIN && self.rivals.len() < MAX_RIVALS {
                let (program, threshold) = (duel.rival.program.clone(), duel.threshold);
                let changes = subject.changes(&program, &[], account)?;
                self.rivals.push(Rival { program, separating, threshold, changes });
            }
        }
        for edits in attempts(&field, &duels, subject) {
            self.finding = subject.try_edits(&edits.iter().collect::<Vec<_>>(), account)?;
            if self.finding.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// One rival against the winner.
struct Duel<'a> {
    rival: &'a Contender,
    /// The rows of the examples that it would gain from, the greatest gain first.
    rows: Vec<usize>,
    threshold: Option<usize>,
}

impl<'a> Duel<'a> {
    fn new(field: &Field, rival: &'a Contender, subject: &Subject<'_>) -> Self {
        let can_gain = |it: &&Example| {
            field.other_value(rival.hypothesis, it.row).is_some()
                && !field.fits(rival.hypothesis, it)
        };
        // The rival sheds a miss, and the winner takes one unless it missed that example already.
        let gain = |it: &Example| (1 + isize::from(field.fits(WINNER, it)), it.row);
        let mut gains: Vec<_> = subject.editable().filter(can_gain).map(gain).collect();
        gains.order_by_key(|&(gain, _)| -gain);
        let threshold = threshold(rival, gains.iter().map(|&(gain, _)| gain));
        Self { rival, rows: gains.into_iter().map(|(_, row)| row).collect(), threshold }
    }
}

/// How many of `gains` bring a rival level with the winner or ahead, by misses and then by cost.
fn threshold(rival: &Contender, gains: impl Iterator<Item = isize>) -> Option<usize> {
    let mut behind = rival.extra_misses;
    [0].into_iter().chain(gains).position(|gain| {
        behind -= gain;
        behind < 0 || behind == 0 && rival.extra_cost <= 0.0
    })
}

/// Sets of edits that reach some rival's threshold, the smallest first.
fn attempts(field: &Field, duels: &[Duel<'_>], subject: &Subject<'_>) -> Vec<Vec<Edit>> {
    let mut attempts = Vec::<Vec<Edit>>::new();
    for size in 1..=subject.task.examples.len() {
        let room = MAX_TRIES.min(attempts.len() + TRIES_PER_SIZE);
        let reached = |it: &&Duel| it.threshold.is_some_and(|least| least <= size);
        for duel in duels.iter().filter(reached).filter(|duel| duel.rows.len() >= size) {
            if attempts.len() == room {
                break;
            }
            let edit = |&row: &usize| {
                let output = field.table.output(duel.rival.hypothesis, row);
                Edit::new(EditKind::Output, subject.records[row].clone(), output)
            };
            let edits: Vec<_> = duel.rows[..size].iter().map(edit).collect();
            if !attempts.contains(&edits) {
                attempts.push(edits);
            }
        }
    }
    attempts
}

fn row_to_label(field: &Field, subject: &Subject<'_>) -> Option<usize> {
    let closest = field.rivals.first()?.distance();
    let weight = |rival: &Contender| libm::exp(f64::from(closest - rival.distance()));
    let weights: Vec<_> = field.rivals.iter().map(|it| (it.hypothesis, weight(it))).collect();
    let parted = |row| -> f64 {
        weights.iter().filter(|&&(at, _)| field.differs(at, row)).map(|&(_, weight)| weight).sum()
    };
    let rows = subject.open_in_sample().map(|row| (row, parted(row)));
    rows.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(row, _)| row)
}
