//! How far to trust one cell.
//!
//! The weights say how likely each hypothesis is, given that one of them is right. Often none is,
//! so a cell's confidence is its value's share of the weight times the *cover*: the chance that
//! some hypothesis is right on that row. The cover is a logistic model of a few signs that need no
//! knowledge of the language. `benchmark calibration` shows whether its weights still hold.

use alloc::vec::Vec;
use core::fmt;

use super::{Classes, Hypothesis, Shape};
use crate::grammar::{AssumptionHasher, Cell, Cells, Kind, Row, Task};
use crate::message::Message;
use crate::order::Ordered;

/// A cell with less confidence than this is marked.
const SURE: f32 = 0.77;
/// The bar is higher for a row that resembles no example, where few rows are such strangers:
/// marking those costs the reader little.
const SURE_OF_RARE: f32 = 0.9;
/// Strangers are rare if at most one row in this many is one.
const RARE: f32 = 3.0;

/// The log odds of cover when nothing speaks against it. Each sign below is taken off them.
const ODDS: f32 = 4.5;
/// For each nat that the program costs, shared among the examples.
const DEAR: f32 = 0.11;
/// The program reads none of the inputs, also shared among the examples.
const IGNORES_INPUTS: f32 = 2.1;
/// The output is an input cell unchanged, as when a rule finds nothing to act on.
const UNCHANGED: f32 = 1.8;
/// The output has a class of character that no example has, or lacks one that all have.
const ODD_OUTPUT: f32 = 1.2;

/// The row breaks an assumption of the program, or its output is text where the examples' outputs
/// are typed. This alone brings the cover below one half.
const UNPROVEN: f32 = ODDS;

/// Why a cell is marked as unsure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Doubt {
    /// The program does not apply to the row, so the cell has no value.
    NoValue = 1,
    /// Other programs that fit the examples give another value.
    Rivals = 2,
    /// No example resembles the row.
    Unusual = 3,
    /// The examples are too few to bear out so involved a program.
    ThinEvidence = 4,
    /// The fill was cancelled before it reached the row, so the cell has no value.
    Cancelled = 5,
}

impl Doubt {
    /// The reason in words.
    pub fn message(self) -> Message {
        match self {
            Self::NoValue => Message::new("doubt-no-value", "the rule does not apply to this row"),
            Self::Rivals => Message::new("doubt-rivals", "the examples also allow another value"),
            Self::Unusual => Message::new("doubt-unusual", "no example resembles this row"),
            Self::ThinEvidence => {
                Message::new("doubt-thin-evidence", "too few examples bear out the rule")
            }
            Self::Cancelled => {
                Message::new("doubt-cancelled", "the fill was stopped before this row")
            }
        }
    }
}

/// What the examples that a program fits have shown.
#[derive(Default)]
pub(crate) struct Familiar {
    /// The columns that the program reads, or all if it reads none.
    columns: Vec<usize>,
    /// The examples' outlines in those columns, sorted.
    outlines: Vec<Shape>,
    in_some_output: Classes,
    in_every_output: Classes,
    /// Whether the program's outputs on the examples are typed, and none of them is text.
    has_only_typed_outputs: bool,
    /// With its hashes of the examples' rows, sorted.
    assumptions: Option<(AssumptionHasher, Vec<u64>)>,
    /// What speaks against the program, whatever the row.
    against_program: f32,
    /// For each set of a row's signs, as bits.
    verdicts: [Verdict; 16],
}

impl fmt::Debug for Familiar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Familiar").field("verdicts", &self.verdicts).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Verdict {
    against_row: f32,
    cover: f32,
    /// The least confidence that goes unmarked.
    bar: f32,
}

impl Familiar {
    /// `typical` are the cells of rows drawn evenly from the table.
    pub(crate) fn new<'a>(
        task: Task<'_>,
        best: &Hypothesis,
        typical: impl ExactSizeIterator<Item = &'a Cells>,
    ) -> Self {
        let fits = |(index, _): &(usize, _)| best.misses.binary_search(index).is_err();
        let fitted = task.examples.iter().enumerate().filter(fits).map(|(_, example)| example);
        let mut columns: Vec<_> = best.program.columns().collect();
        let mut against_program =
            DEAR * best.program.language().0.wariness() * best.total().max(0.0);
        if columns.is_empty() && task.rows.width() > 0 {
            columns.extend(0..task.rows.width());
            against_program += IGNORES_INPUTS;
        }
        let outputs = fitted.clone().map(|example| Classes::of(example.output.text));
        let mut familiar = Self {
            columns,
            in_some_output: outputs.clone().reduce(Classes::union).unwrap_or_default(),
            in_every_output: outputs.reduce(Classes::intersection).unwrap_or_default(),
            against_program: against_program / fitted.clone().count() as f32,
            ..Self::default()
        };
        let program = &best.program;
        familiar.has_only_typed_outputs =
            program.is_typed() && fitted.clone().all(|example| example.output.kind != Kind::Text);
        let rows = fitted.map(|example| task.rows.row(example.row));
        let hasher =
            program.language().0.create_assumption_hasher(&program.terms, program.term, task);
        familiar.assumptions = hasher.map(|hasher| {
            let mut hashes: Vec<u64> = rows.clone().map(&hasher).collect();
            hashes.order();
            (hasher, hashes)
        });
        familiar.outlines = rows.map(|row| familiar.outline(|column| row.cell(column))).collect();
        familiar.outlines.order();
        let drawn = typical.len().max(task.examples.len());
        let strangers = typical.filter(|cells| familiar.is_stranger(|column| cells.get(column)));
        let rarity = (drawn + 1) as f32 / (strangers.count() + 1) as f32;

        // A row that resembles no example counts by how rare such rows are.
        let weights = [libm::logf(rarity), UNCHANGED, ODD_OUTPUT, UNPROVEN];
        familiar.verdicts = core::array::from_fn(|signs| {
            let holds = |bit: usize| signs >> bit & 1 == 1;
            let against_row: f32 =
                (0..weights.len()).filter(|&bit| holds(bit)).map(|bit| weights[bit]).sum();
            let is_rare_stranger = holds(0) && rarity >= RARE;
            Verdict {
                against_row,
                cover: 1.0 / (1.0 + libm::expf(familiar.against_program + against_row - ODDS)),
                bar: if is_rare_stranger { SURE_OF_RARE } else { SURE },
            }
        });
        familiar
    }

    /// The chance that some hypothesis is right on a row where the best gives `output`.
    pub(crate) fn cover(&self, row: Row<'_>, output: Cell<'_>) -> f32 {
        output.value().map_or(0.0, |_| self.verdict(row, output).cover)
    }

    /// The confidence in an output that has this `share` of the weight, and any doubt about it.
    pub(crate) fn assess(&self, row: Row<'_>, output: Cell, share: f32) -> (f32, Option<Doubt>) {
        if output.value().is_none() {
            return (0.0, Some(Doubt::NoValue));
        }
        let Verdict { against_row, cover, bar } = self.verdict(row, output);
        let doubt = match cover * share {
            confidence if confidence >= bar => None,
            _ if share < cover => Some(Doubt::Rivals),
            _ if against_row > self.against_program => Some(Doubt::Unusual),
            _ => Some(Doubt::ThinEvidence),
        };
        (cover * share, doubt)
    }

    fn verdict(&self, row: Row<'_>, output: Cell<'_>) -> Verdict {
        let classes = Classes::of(output.text);
        let breaks_assumption = |(hasher, hashes): &(AssumptionHasher, Vec<u64>)| {
            hashes.binary_search(&hasher(row)).is_err()
        };
        let signs = [
            self.is_stranger(|column| row.cell(column)),
            self.columns.iter().any(|&column| row.cell(column).has_same_value(output)),
            !(self.in_some_output.includes(classes) && classes.includes(self.in_every_output)),
            self.has_only_typed_outputs && output.kind == Kind::Text
                || self.assumptions.as_ref().is_some_and(breaks_assumption),
        ];
        self.verdicts[signs.iter().rev().fold(0, |bits, &holds| bits << 1 | usize::from(holds))]
    }

    fn is_stranger<'a>(&self, cell: impl Fn(usize) -> Cell<'a>) -> bool {
        self.outlines.binary_search(&self.outline(cell)).is_err()
    }

    fn outline<'a>(&self, cell: impl Fn(usize) -> Cell<'a>) -> Shape {
        Shape::outline(self.columns.iter().map(|&column| cell(column)))
    }
}
