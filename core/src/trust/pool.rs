//! The edits that an audit may make, and what the table of rivals forecasts for each.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::changes::Evaluator;
use super::field::{Contender, Field, MISS, WINNER, stand_ins};
use super::{AuditOptions, Edit, EditKind, Subject};
use crate::budget::Budget;
use crate::error::Error;
use crate::grammar::{Cell, Cells, Example, Kind, Unbound};
use crate::order::Ordered;
use crate::space::{Record, Records};

pub(super) struct Pool {
    pub(super) edits: Vec<Edit>,
    /// How far each rival is behind the winner, in nats.
    distances: Vec<f32>,
    /// For each edit and rival, the examples that the rival gains on the winner.
    gains: Vec<i8>,
}

impl Pool {
    pub(super) fn of(
        subject: &Subject<'_>,
        options: &AuditOptions,
        account: &mut Budget<'_>,
    ) -> Result<Self, Unbound> {
        let field = &Field::scout(subject, account)?;
        let distances = field.rivals.iter().map(Contender::distance).collect();
        let pool = Self { edits: Vec::new(), distances, gains: Vec::new() };
        let mut builder = Builder { subject, field, pool, most: options.replacements as usize };
        for example in subject.editable() {
            if options.outputs {
                builder.add_outputs(example, account)?;
            }
            if options.inputs {
                builder.add_inputs(example, account)?;
            }
            if options.deletions && subject.task.examples.len() > 1 {
                let record = subject.records[example.row].clone();
                let edit = Edit::new(EditKind::Deletion, record, example.output);
                builder.add(edit, Some(example), |_, _| Ok(true), account)?;
            }
        }
        if options.insertions {
            builder.add_insertions(account)?;
        }
        Ok(builder.pool)
    }

    /// How far behind a set of edits leaves the closest rival that each of them helps; infinity
    /// if they help no rival in common.
    pub(super) fn forecast(&self, set: &[usize]) -> f32 {
        let rivals = self.distances.len();
        let left = |(rival, distance): (usize, &f32)| {
            let gains = set.iter().map(|edit| self.gains[edit * rivals + rival]);
            gains
                .into_iter()
                .try_fold(*distance, |left, gain| (gain > 0).then(|| left - MISS * f32::from(gain)))
        };
        self.distances.iter().enumerate().filter_map(left).fold(f32::INFINITY, f32::min)
    }

    /// The steps that one forecast takes.
    pub(super) fn forecast_steps(&self) -> usize {
        16 + self.distances.len() / 4
    }
}

struct Builder<'a> {
    subject: &'a Subject<'a>,
    field: &'a Field,
    pool: Pool,
    /// The most edits of one kind for one example.
    most: usize,
}

impl Builder<'_> {
    /// Adds an edit that does away with `replaced`. `fits` says whether a hypothesis, or the rival
    /// if it is one, fits what the edit leaves in its place.
    fn add(
        &mut self,
        edit: Edit,
        replaced: Option<&Example<'_>>,
        mut fits: impl FnMut(Option<&Contender>, &mut Budget<'_>) -> Result<bool, Unbound>,
        account: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        let field = self.field;
        let fitted = |hypothesis| replaced.is_none_or(|example| field.fits(hypothesis, example));
        let winner_gains = i8::from(fits(None, account)?) - i8::from(fitted(WINNER));
        account.charge(2 * field.rivals.len())?;
        account.charge_bytes(edit.output().text.len() + edit.inputs().buffers().0.len())?;
        for rival in &field.rivals {
            let gains = i8::from(fits(Some(rival), account)?) - i8::from(fitted(rival.hypothesis));
            account.push(&mut self.pool.gains, gains - winner_gains)?;
        }
        Ok(account.push(&mut self.pool.edits, edit)?)
    }

    /// Adds the edit that types `output` on `row`.
    fn add_typed(
        &mut self,
        typed: Example<'_>,
        replaced: Option<&Example<'_>>,
        account: &mut Budget<'_>,
    ) -> Result<(), Unbound> {
        let kind = if replaced.is_some() { EditKind::Output } else { EditKind::Insertion };
        let edit = Edit::new(kind, self.subject.records[typed.row].clone(), typed.output);
        let field = self.field;
        let fits = |rival: Option<&Contender>, _: &mut Budget<'_>| {
            Ok(field.fits(rival.map_or(WINNER, |it| it.hypothesis), &typed))
        };
        self.add(edit, replaced, fits, account)
    }

    fn add_outputs(&mut self, example: &Example, account: &mut Budget) -> Result<(), Unbound> {
        let (subject, field) = (self.subject, self.field);
        let theirs =
            field.rivals.iter().filter_map(|it| field.other_value(it.hypothesis, example.row));
        let mut taken = Vec::from([example.output.text]);
        for output in theirs.chain(stand_ins(subject, *example)) {
            account.charge(taken.len())?;
            if taken.len() > self.most {
                break;
            }
            // To empty the cell is to remove the example, as a person sees it.
            if !output.text.is_empty() && !taken.contains(&output.text) {
                taken.push(output.text);
                self.add_typed(Example { output, ..*example }, Some(example), account)?;
            }
        }
        Ok(())
    }

    /// The inputs with a rival's value and the typed one exchanged, so that the rival may give
    /// what was typed; then the inputs of the next row, as after a sort that missed a column.
    fn add_inputs(&mut self, example: &Example, account: &mut Budget) -> Result<(), Unbound> {
        let (records, field) = (self.subject.records, self.field);
        let own = &records[example.row];
        let mut taken = Vec::from([own.cells.clone()]);
        let theirs =
            field.rivals.iter().filter_map(|it| field.other_value(it.hypothesis, example.row));
        let exchanged = theirs.map(|it| exchange(&own.cells, example.output.text, it.text));
        let next = records[(example.row + 1) % records.len()].cells.clone();
        for cells in exchanged.map(|cells| cells.map(Arc::new)).chain([Ok(next)]) {
            let cells = cells?;
            account.charge(taken.len() * (4 + cells.buffers().0.len() / 8))?;
            if taken.len() > self.most {
                break;
            }
            if taken.contains(&cells) {
                continue;
            }
            taken.push(cells.clone());
            let record = Record { cells, ..own.clone() };
            let alone = Records::new([record.clone()].into())?;
            let (batch, mut evaluator) = (alone.batch()?, Evaluator::default());
            let fits = |rival: Option<&Contender>, account: &mut Budget<'_>| {
                let program = rival.map_or(&field.winner, |it| &it.program);
                Ok(evaluator.run(program, batch.row(0), account)?.has_same_value(example.output))
            };
            let edit = Edit::new(EditKind::Inputs, record, example.output);
            self.add(edit, Some(example), fits, account)?;
        }
        Ok(())
    }

    /// What the closest rivals give on rows to fill, if they differ on some other row as well.
    fn add_insertions(&mut self, account: &mut Budget<'_>) -> Result<(), Unbound> {
        const ROWS_PER_RIVAL: usize = 2;
        let (subject, field) = (self.subject, self.field);
        let open: Vec<_> = subject.open_in_sample().collect();
        let mut taken = Vec::new();
        for &Contender { hypothesis, .. } in &field.rivals {
            let parting = open.iter().filter(|&&row| field.differs(hypothesis, row));
            if parting.clone().count() < 2 {
                continue;
            }
            let valued =
                parting.filter_map(|&row| Some((row, field.other_value(hypothesis, row)?)));
            for (row, output) in valued.filter(|it| !it.1.text.is_empty()).take(ROWS_PER_RIVAL) {
                let has_room = taken.len() < self.most.saturating_mul(subject.task.examples.len());
                if has_room && !taken.contains(&(row, output.text)) {
                    taken.push((row, output.text));
                    self.add_typed(Example { row, output, confirmed: false }, None, account)?;
                }
            }
        }
        Ok(())
    }
}

/// `cells` with the first `a` and the first `b` in their text exchanged, if they hold both apart.
fn exchange(cells: &Cells, a: &str, b: &str) -> Result<Cells, Error> {
    let find = |word: &str| {
        let texts = cells.iter().enumerate().filter(|(_, cell)| cell.kind == Kind::Text);
        let mut places = texts.filter_map(|(column, cell)| Some((column, cell.text.find(word)?)));
        places.next().filter(|_| !word.is_empty())
    };
    let (Some(at_a), Some(at_b)) = (find(a), find(b)) else { return Ok(cells.clone()) };
    // The later first, so that the other's offset still holds.
    let mut swaps = [(at_a, a, b), (at_b, b, a)];
    swaps.order_by_key(|&(at, ..)| core::cmp::Reverse(at));
    let [(later, ..), (earlier, word, _)] = swaps;
    if (earlier.0, earlier.1 + word.len()) > later {
        return Ok(cells.clone());
    }
    let mut exchanged = Cells::default();
    for (column, cell) in cells.iter().enumerate() {
        let mut text = String::from(cell.text);
        for &((_, start), old, new) in swaps.iter().filter(|swap| swap.0.0 == column) {
            text.replace_range(start..start + old.len(), new);
        }
        exchanged.push(Cell { text: &text, ..cell })?;
    }
    Ok(exchanged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_exchanged_within_a_cell_or_between_two_unless_they_overlap() {
        let exchanged = |cells: [&str; 2], a, b| exchange(&Cells::collect(cells)?, a, b);
        let cells = |cells: [&str; 2]| Cells::collect(cells);
        assert_eq!(exchanged(["Zoë Hopper", "x"], "Zoë", "Hopper"), cells(["Hopper Zoë", "x"]));
        assert_eq!(exchanged(["Ann Lee", "Oslo"], "Oslo", "Lee"), cells(["Ann Oslo", "Lee"]));
        assert_eq!(exchanged(["Annabel", "x"], "Anna", "nab"), cells(["Annabel", "x"]));
        assert_eq!(exchanged(["Ann", "x"], "Ann", "Bo"), cells(["Ann", "x"]));
    }
}
