//! Numbers that a row implies without showing them, for conditions to compare with thresholds.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Fit, Priced, Search, Surveys};
use crate::budget::Stop;
use crate::gather::Gather;
use crate::languages::sheet::quantity::date::{Field, Period};
use crate::languages::sheet::quantity::number::{Notation, NumberFormat};
use crate::languages::sheet::quantity::value::Number;
use crate::languages::sheet::quantity::{Quantity, Shown, Which};
use crate::languages::sheet::weights::weights;

weights! {
    ASPECT_OF_DATE = 0.4;
    ASPECT_OF_TWO_DATES = -1.0;
}

const MAX_DATES: usize = 4;

impl Search<'_, '_> {
    pub(super) fn aspects(&mut self, surveys: &mut Surveys) -> Result<Vec<Fit>, Stop> {
        let mut all = self.date_operands(surveys, &self.keys(true))?;
        all.retain(|dates| !dates.is_bare());
        all.truncate(MAX_DATES);
        let mut numbers: Vec<Priced<Number>> = Vec::new();
        for (index, dates) in all.iter().enumerate() {
            let date = &dates.readings[0];
            for field in [Field::Weekday, Field::Month, Field::Year, Field::Hour] {
                if field.of(&dates.moments[0]).is_some()
                    && (dates.has_time() || !field.is_of_clock())
                {
                    numbers.push(date.then(self.cost(ASPECT_OF_DATE), |date| {
                        Number::Field(field, Arc::new(date))
                    }));
                }
            }
            let period = if dates.has_time() { Period::Minute } else { Period::Day };
            for earlier in all[..index].iter().filter(|earlier| earlier.is_apart_from(dates)) {
                let from = earlier.readings[0].then(self.cost(ASPECT_OF_TWO_DATES), |date| date);
                numbers.extend(
                    from.with(date, |from, to| Number::Between(period, Arc::new([from, to]))),
                );
            }
        }
        for key in self.keys(true) {
            if self.depends_on_commas(key)? {
                let value = Number::Read(key, Which::Only, Notation::Comma);
                numbers.push(Priced { value, keys: [key].into_iter().collect(), cost: 0.0 });
            }
        }
        let fit = |Priced { value, keys, cost }| {
            self.fit(
                Quantity { keys, shown: Shown::Number(value, NumberFormat::GENERAL), range: None },
                cost,
            )
        };
        Ok(numbers.into_iter().map(fit).gather())
    }
}
