//! The rows that the finder works on, and values on all of them at once.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use bumpalo::Bump;

use super::super::Sheet;
use super::super::program::{Context, Node, Text};
use super::super::quantity::Typing;
use super::super::text::{CaseMapping, Edit, Sorts, units};
use super::super::weights::{Weight, Weights, weights};
use super::case_mappings::{CaseMappings, list_case_mappings};
use crate::budget::{ArenaAccount, Budget, Stop};
use crate::gather::Gather;
use crate::grammar::{Example, RowSet, Task, either};

weights! {
    /// From 0, where only the likelier of two like expressions counts, to 1, where both do in full.
    POOLING = 0.6;
}

/// How much text is scanned in one step of the budget.
const BYTES_PER_STEP: usize = 4;

/// An expression's value on each row; `None` where it does not apply.
pub(super) type Values<'a> = &'a [Option<&'a str>];

/// An expression that others are built on.
#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub(super) text: Text,
    pub(super) values: Values<'a>,
    pub(super) cost: f32,
}

pub(super) struct Sample<'a> {
    pub(super) task: Task<'a>,
    pub(super) scratch: &'a Bump,
    weights: Weights,
    /// Whether the rows are the items of a list, in one column.
    pub(super) is_nested: bool,
    pub(super) examples: RowSet,
    /// The examples whose output is not blank.
    pub(super) shown: RowSet,
    /// The rows that have no example and are not blank.
    pub(super) evidence: RowSet,
    pub(super) case_mappings: CaseMappings,
    /// Set if the examples are typed.
    pub(super) typing: Option<Typing>,
    /// By row: an example's text, which is canonical if it is typed. Empty where there is none.
    pub(super) outputs: Vec<&'a str>,
    /// The outputs as [`Self::lowered`] gives them.
    pub(super) lowered_outputs: Vec<&'a str>,
    buffer: RefCell<String>,
    /// Bytes written or scanned since the budget was last charged.
    unpaid: Cell<usize>,
    account: ArenaAccount,
}

impl<'a> Sample<'a> {
    pub(super) fn new(
        sheet: &Sheet,
        task: Task<'a>,
        scratch: &'a Bump,
        typing: Option<Typing>,
    ) -> Self {
        let (mut outputs, mut buffer) = (alloc::vec![""; task.rows.len()], String::new());
        for &Example { row, output, .. } in task.examples {
            buffer.clear();
            let written =
                typing.as_ref().and_then(|typing| typing.write_expected_text(output, &mut buffer));
            outputs[row] = if written.is_some() { scratch.alloc_str(&buffer) } else { output.text };
        }
        let examples = task.example_rows();
        let mut sample = Self {
            task,
            scratch,
            weights: sheet.weights,
            case_mappings: list_case_mappings(sheet, task),
            typing,
            is_nested: false,
            examples,
            shown: examples.filter(|row| !outputs[row].is_empty()),
            evidence: task.evidence_rows(),
            outputs,
            lowered_outputs: Vec::new(),
            buffer: RefCell::default(),
            unpaid: Cell::new(0),
            account: ArenaAccount::default(),
        };
        sample.lowered_outputs =
            sample.outputs.iter().map(|output| sample.lowered(output)).gather();
        sample
    }

    /// The expression that reads the input column at `index`.
    pub(super) fn get_column(&self, index: usize) -> Text {
        if self.is_nested { Node::Item } else { Node::Column(index) }.into()
    }

    pub(super) fn rows(&self) -> usize {
        self.outputs.len()
    }

    #[inline]
    pub(super) fn cost(&self, weight: Weight) -> f32 {
        self.weights.of(weight)
    }

    /// The cost of two expressions that behave alike. Their weights add, but not in full, since
    /// they are mostly near copies of each other.
    #[inline]
    pub(super) fn pooled(&self, a: f32, b: f32) -> f32 {
        let softness = self.cost(POOLING);
        if (a - b).abs() > 6.0 * softness {
            a.min(b)
        } else {
            softness * either(a / softness, b / softness)
        }
    }

    /// Notes a pass over `text`, to be paid for at the next [`Self::pay`].
    #[inline]
    pub(super) fn scanned(&self, text: &str) {
        self.unpaid.set(self.unpaid.get() + 12 + text.len());
    }

    #[inline]
    pub(super) fn note_steps(&self, steps: usize) {
        self.unpaid.set(self.unpaid.get() + steps * BYTES_PER_STEP);
    }

    /// Charges for `steps`, for the text scanned, and for the growth of the scratch arena.
    pub(super) fn pay(&self, steps: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.account.settle(self.scratch, budget)?;
        budget.charge(steps + self.unpaid.take() / BYTES_PER_STEP)
    }

    pub(super) fn context(&self, row: usize) -> Context<'a> {
        let row = self.task.rows.row(row);
        Context {
            row,
            item: if self.is_nested { row.cell(0).text } else { "" },
            scratch: self.scratch,
        }
    }

    pub(super) fn with_buffer<T>(&self, work: impl FnOnce(&mut String) -> T) -> T {
        let mut buffer = self.buffer.borrow_mut();
        buffer.clear();
        work(&mut buffer)
    }

    pub(super) fn values(&self, value: impl FnMut(usize) -> Option<&'a str>) -> Values<'a> {
        self.scratch.alloc_slice_fill_with(self.rows(), value)
    }

    pub(super) fn value(&self, text: &Text, row: usize) -> Option<&'a str> {
        let value = self.with_buffer(|buffer| text.value(&self.context(row), buffer));
        self.unpaid.set(self.unpaid.get() + 150 + 4 * value.map_or(0, str::len));
        value
    }

    pub(super) fn edited(&self, text: &'a str, edit: &Edit) -> Option<&'a str> {
        self.edited_in(self.scratch, text, edit)
    }

    pub(super) fn edited_in<'b>(
        &self,
        arena: &'b Bump,
        text: &'b str,
        edit: &Edit,
    ) -> Option<&'b str> {
        self.scanned(text);
        self.with_buffer(|buffer| {
            edit.write(text, buffer)?;
            Some(if buffer == text { text } else { &*arena.try_alloc_str(buffer).ok()? })
        })
    }

    /// `text` in small letters, but for the few whose length would change, so offsets carry over.
    pub(super) fn lowered(&self, text: &'a str) -> &'a str {
        if text.is_ascii() && !text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return text;
        }
        self.scanned(text);
        if text.is_ascii() {
            let lowered = self.scratch.alloc_str(text);
            lowered.make_ascii_lowercase();
            return lowered;
        }
        self.scratch.alloc_str(&text.chars().map(small).collect::<String>())
    }

    /// Whether an example's output has `value` in it, in some case.
    pub(super) fn hints_at(&self, row: usize, value: &str) -> bool {
        self.contains_ignoring_case(row, value)
            || self.case_mappings.len() > 1 && self.contains_turkic(row, value)
    }

    /// `İ` and `ı` change length with their case, so [`Self::lowered`] leaves them.
    #[cold]
    fn contains_turkic(&self, row: usize, value: &str) -> bool {
        if !(1..=2 * self.outputs[row].len()).contains(&value.len()) {
            return false;
        }
        self.scanned(self.outputs[row]);
        self.with_buffer(|lowered| {
            CaseMapping::Turkic.write_lower(value, lowered);
            let value_length = lowered.len();
            CaseMapping::Turkic.write_lower(self.outputs[row], lowered);
            lowered[value_length..].contains(&lowered[..value_length])
        })
    }

    fn contains_ignoring_case(&self, row: usize, value: &str) -> bool {
        let output = self.lowered_outputs[row];
        if !(1..=output.len()).contains(&value.len()) {
            return false;
        }
        self.scanned(value);
        self.with_buffer(|lowered| {
            if value.is_ascii() {
                lowered.push_str(value);
                lowered.make_ascii_lowercase();
            } else {
                lowered.extend(value.chars().map(small));
            }
            output.contains(&**lowered)
        })
    }

    /// The distinct runs of spaces and punctuation in the outputs.
    pub(super) fn output_gaps(&self) -> Vec<&'a str> {
        const MOST: usize = 6;
        let mut gaps = Vec::new();
        for gap in self.shown.iter().flat_map(|row| runs(self.outputs[row], GAP)) {
            if gaps.len() < MOST && !gaps.contains(&gap) {
                gaps.push(gap);
            }
        }
        gaps
    }
}

fn small(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    match c.to_lowercase().next().filter(|it| it.len_utf8() == c.len_utf8()) {
        Some('ς') => 'σ',
        small => small.unwrap_or(c),
    }
}

pub(super) const GAP: Sorts = Sorts::ANY.without(Sorts::ALPHANUMERIC);

/// The longest stretches of `text` that are all of these sorts.
pub(super) fn runs(text: &str, sorts: Sorts) -> impl Iterator<Item = &str> {
    let mut units = units(text).peekable();
    core::iter::from_fn(move || {
        let mut run = units.find(|(sort, _)| sort.meets(sorts))?.1;
        while let Some((_, next)) = units.next_if(|(sort, _)| sort.meets(sorts)) {
            run.end = next.end;
        }
        Some(&text[run])
    })
}

/// Where `part`, a slice of `whole`, starts in it.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
