//! Numbers that are read or written in another system than decimal digits.

use alloc::vec::Vec;

use super::number_readings::Operand;
use super::{Priced, Search, is_boundary};
use crate::budget::Stop;
use crate::languages::sheet::quantity::date::Case;
use crate::languages::sheet::quantity::number::System;
use crate::languages::sheet::quantity::value::{Inputs, Key, Keys, Number};
use crate::languages::sheet::quantity::{Shown, number_in};
use crate::languages::sheet::weights::weights;

weights! {
    READ_IN_SYSTEM = 2.0;
    WRITE_IN_SYSTEM = 4.5;
    /// A letter or a digit may be such a number by luck.
    ONE_LETTER_NUMBER = 3.0;
    PADDED_IN_SYSTEM = 0.5;
}

impl Search<'_, '_> {
    /// The sources that are numbers in another system, where that is not just their digits.
    pub(super) fn decoded(&mut self, keys: &[Key]) -> Result<Vec<Operand>, Stop> {
        let mut operands = Vec::new();
        for &key in keys {
            let row = self.table.row(self.rows[0]);
            let text = row.cell(key).text;
            for &system in System::ALL {
                if system.read(text).is_some_and(|value| text.parse() != Ok(value)) {
                    let cost = self.cost(READ_IN_SYSTEM)
                        + self.cost_if(text.len() == 1, ONE_LETTER_NUMBER);
                    let value = Number::Decode(key, system);
                    operands.extend(self.operand(Priced {
                        value,
                        keys: Keys::from_iter([key]),
                        cost,
                    })?);
                }
            }
        }
        Ok(operands)
    }

    /// Whether some source is a short whole number on the first example, with a word or two at most.
    pub(super) fn reads_one_number(&self, keys: &[Key]) -> bool {
        let row = self.table.row(self.rows[0]);
        let mut cells = keys.iter().map(|&key| row.cell(key)).filter(|cell| cell.text.len() <= 16);
        cells.any(|cell| number_in(cell).is_some_and(|number| number.is_integer()))
    }

    pub(super) fn encode(&mut self, operands: &[Operand]) -> Result<(), Stop> {
        for operand in
            operands.iter().filter(|one| matches!(one.number.value, Number::Read(..))).take(4)
        {
            let value = operand.values[0];
            let Some(value) = u64::try_from(value).ok().filter(|_| value.is_integer()) else {
                continue;
            };
            for &system in System::ALL {
                self.budget.charge(20 + self.outputs[0].len())?;
                self.text.clear();
                if system.write(value, 1, &mut self.text).is_none()
                    || self.text.parse() == Ok(value)
                {
                    continue;
                }
                let Some(width) = padded_width(self.outputs[0], &self.text) else { continue };
                let is_padded = width > self.text.len();
                let cost = self.cost(WRITE_IN_SYSTEM)
                    + self.cost_if(self.rows.len() * width == 1, ONE_LETTER_NUMBER);
                let is_digits = matches!(system, System::Hexadecimal | System::Binary);
                let cases: &[Case] = match system {
                    System::Binary => &[Case::Usual],
                    System::Words => &[Case::Usual, Case::Title, Case::Upper],
                    System::Roman | System::Hexadecimal => &[Case::Upper, Case::Usual],
                };
                for &case in cases {
                    let shown = |width| move |number| Shown::System(number, system, width, case);
                    if !is_padded {
                        self.offer(operand.number.then(cost, shown(1)), None, &[])?;
                    }
                    if is_digits && (2..=32).contains(&width) {
                        let cost = cost + self.cost(PADDED_IN_SYSTEM);
                        self.offer(operand.number.then(cost, shown(width as u8)), None, &[])?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The length of `text` with the zeros before it, where it stands apart in `output` in any case.
fn padded_width(output: &str, text: &str) -> Option<usize> {
    let mut windows = output.as_bytes().windows(text.len()).enumerate();
    windows.find_map(|(at, window)| {
        window.eq_ignore_ascii_case(text.as_bytes()).then_some(())?;
        let (start, end) = (output[..at].trim_end_matches('0').len(), at + text.len());
        (is_boundary(output, start) && is_boundary(output, end)).then_some(end - start)
    })
}
