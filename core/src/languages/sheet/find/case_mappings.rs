//! Which case mappings a task may mean: the locale says first, and the letters in its cells next.

use arrayvec::ArrayVec;

use super::super::Sheet;
use super::super::text::CaseMapping;
use super::super::weights::weights;
use crate::grammar::{Cell, Task};

weights! {
    /// The mapping that the locale does not have.
    OTHER_CASE_MAPPING = 2.5;
}

/// If this fraction of the rows has a Turkish letter, the two mappings are equally likely.
const TURKIC_ROW_FRACTION: f32 = 0.5;

/// Each mapping with its cost, the likelier first.
pub(super) type CaseMappings = ArrayVec<(CaseMapping, f32), 2>;

pub(super) fn list_case_mappings(sheet: &Sheet, task: Task<'_>) -> CaseMappings {
    let other_cost = sheet.weights.of(OTHER_CASE_MAPPING);
    if matches!(&sheet.conventions.language, b"tr" | b"az") {
        return [(CaseMapping::Turkic, 0.0), (CaseMapping::Default, other_cost)].into();
    }
    let is_turkic = |cell: Cell<'_>| {
        !cell.text.is_ascii() && cell.text.contains(['İ', 'ı', 'Ğ', 'ğ', 'Ş', 'ş'])
    };
    let row_count = task.rows.rows().filter(|row| row.cells().any(is_turkic)).count()
        + task.examples.iter().filter(|example| is_turkic(example.output)).count();
    let mut mappings = CaseMappings::from_iter([(CaseMapping::Default, 0.0)]);
    if row_count > 0 {
        let evidence = row_count as f32 / task.rows.len() as f32 / TURKIC_ROW_FRACTION;
        mappings.push((CaseMapping::Turkic, other_cost * (1.0 - evidence).max(0.0)));
    }
    mappings
}
