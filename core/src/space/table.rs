//! Hypotheses by rows. Each output is a small id, so that splitting the hypotheses reads no text.

use alloc::vec::Vec;

use crate::error::Error;
use crate::grammar::{Cell, Cells};
use crate::map::Map;

/// The outputs of some programs. Programs that agree on every row are one hypothesis.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// For each row, each hypothesis's option there.
    options: Vec<u16>,
    /// The options of every row, one row after another.
    values: Cells,
    rows: Vec<Summary>,
    /// For each program, its hypothesis. Hypotheses are in the order of their first programs.
    hypothesis_of: Vec<u16>,
    hypotheses: usize,
}

#[derive(Clone, Copy, Debug)]
struct Summary {
    first_value: usize,
    options: usize,
    /// The option that most programs give.
    common: u16,
}

impl Table {
    pub(crate) const MAX_PROGRAMS: usize = u16::MAX as usize;

    /// Reads `output(program, row)` for at most [`Table::MAX_PROGRAMS`] programs.
    pub(crate) fn read<'a>(
        programs: usize,
        rows: usize,
        output: impl Fn(usize, usize) -> Cell<'a>,
    ) -> Result<Self, Error> {
        let mut table = Self::default();
        table.options.try_reserve_exact(programs.saturating_mul(rows))?;
        table.rows.try_reserve_exact(rows)?;
        let (mut known, mut counts) = (Map::new(), Vec::<u16>::new());
        for row in 0..rows {
            known.clear();
            counts.clear();
            let first_value = table.values.len();
            let mut last = None;
            for cell in (0..programs).map(|program| output(program, row)) {
                let key = cell.get_value_key();
                let option = match last {
                    Some((last_key, option)) if last_key == key => option,
                    _ => *known.get_or(key, || counts.len() as u16),
                };
                if usize::from(option) == counts.len() {
                    table.values.push(cell)?;
                    counts.push(0);
                }
                counts[usize::from(option)] += 1;
                table.options.push(option);
                last = Some((key, option));
            }
            let common = (0..).zip(&counts).max_by_key(|&(_, count)| count).map_or(0, |it| it.0);
            table.rows.push(Summary { first_value, options: counts.len(), common });
        }
        table.merge(programs);
        Ok(table)
    }

    /// Keeps one column of `options` for each behaviour.
    fn merge(&mut self, programs: usize) {
        let mut classes = alloc::vec![0u16; programs];
        let mut count = programs.min(1);
        let mut refined = Map::new();
        for (row, summary) in self.options.chunks(programs.max(1)).zip(&self.rows) {
            if count < programs && summary.options > 1 {
                refined.clear();
                for (class, &option) in classes.iter_mut().zip(row) {
                    let next = refined.len() as u16;
                    *class = *refined.get_or((*class, option), || next);
                }
                count = refined.len();
            }
        }
        if count < programs {
            let mut seen = 0;
            let is_first = |&class: &u16| (class == seen).then(|| seen += 1).is_some();
            let firsts: Vec<bool> = classes.iter().map(is_first).collect();
            let mut keep = firsts.iter().cycle();
            self.options.retain(|_| keep.next() == Some(&true));
        }
        (self.hypothesis_of, self.hypotheses) = (classes, count);
    }

    pub(crate) fn hypotheses(&self) -> usize {
        self.hypotheses
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn hypothesis_of(&self, program: usize) -> usize {
        self.hypothesis_of[program].into()
    }

    /// Each hypothesis's option on `row`.
    pub(crate) fn options(&self, row: usize) -> &[u16] {
        &self.options[row * self.hypotheses..][..self.hypotheses]
    }

    pub(crate) fn option_count(&self, row: usize) -> usize {
        self.rows[row].options
    }

    pub(crate) fn common_option(&self, row: usize) -> u16 {
        self.rows[row].common
    }

    pub(crate) fn value(&self, row: usize, option: usize) -> Cell<'_> {
        self.values.get(self.rows[row].first_value + option)
    }

    pub(crate) fn output(&self, hypothesis: usize, row: usize) -> Cell<'_> {
        self.value(row, self.options(row)[hypothesis].into())
    }
}
