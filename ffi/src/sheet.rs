//! The language of spreadsheet fills, with the host's conventions.

#![cfg_attr(not(feature = "sheet"), allow(dead_code, unused, reason = "the call only refuses"))]

use crate::boundary::{Enum, Growable, Options, Out, Own, Record, guard_out, with_feature};
use crate::language::lw_language;
use crate::message::lw_message;
use crate::status::lw_status;
use crate::text::lw_text;

/// How to read a date such as `03/04/05`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_date_order {
    /// As the locale does.
    LW_DATE_ORDER_LOCALE = 0,
    /// `12/31/99`
    LW_DATE_ORDER_MONTH_FIRST = 1,
    /// `31/12/99`
    LW_DATE_ORDER_DAY_FIRST = 2,
    /// `99/12/31`
    LW_DATE_ORDER_YEAR_FIRST = 3,
}

/// What parts a number from its fraction.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_decimal {
    /// As the locale has it.
    LW_DECIMAL_LOCALE = 0,
    /// `1.5`
    LW_DECIMAL_POINT = 1,
    /// `1,5`
    LW_DECIMAL_COMMA = 2,
}

/// How a spreadsheet numbers its days.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_epoch {
    /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was, as in Excel.
    LW_EPOCH_1900 = 0,
    /// Day 0 is 1 January 1904, as in Excel's other date system.
    LW_EPOCH_1904 = 1,
    /// Day 0 is 30 December 1899, as in LibreOffice.
    LW_EPOCH_1899 = 2,
}

/// How the host reads and writes numbers and dates. The locale only breaks ties: what a column or
/// an example shows comes first.
#[repr(C)]
pub(crate) struct lw_conventions {
    /// `sizeof(lw_conventions)`.
    size: usize,
    /// Named as in `de`, `en-GB` or `pt_BR.UTF-8`. The default is `en-US`.
    locale: lw_text,
    date_order: Enum<lw_date_order>,
    decimal: Enum<lw_decimal>,
    epoch: Enum<lw_epoch>,
    /// The first of the hundred years that a two-digit year can mean. The default, 1930, reads `29`
    /// as 2029.
    pivot: u32,
}

// SAFETY: it begins with its size, and the rest is numbers and a raw pointer.
unsafe impl Growable for lw_conventions {
    const END: usize = core::mem::offset_of!(Self, pivot) + size_of::<u32>();
}

#[cfg(feature = "sheet")]
impl lw_conventions {
    fn get(&self) -> crate::boundary::Outcome<engine::Conventions> {
        use engine::{Conventions, DateOrder, Epoch};

        use self::{lw_date_order::*, lw_decimal::*, lw_epoch::*};
        use crate::boundary::Failure;

        let mut conventions = Conventions::of_locale(&self.locale.get("locale")?);
        conventions.date_order = self.date_order.choose(&[
            (LW_DATE_ORDER_LOCALE, conventions.date_order),
            (LW_DATE_ORDER_MONTH_FIRST, DateOrder::MonthFirst),
            (LW_DATE_ORDER_DAY_FIRST, DateOrder::DayFirst),
            (LW_DATE_ORDER_YEAR_FIRST, DateOrder::YearFirst),
        ])?;
        conventions.decimal_comma = self.decimal.choose(&[
            (LW_DECIMAL_LOCALE, conventions.decimal_comma),
            (LW_DECIMAL_POINT, false),
            (LW_DECIMAL_COMMA, true),
        ])?;
        conventions.epoch = self.epoch.choose(&[
            (LW_EPOCH_1900, Epoch::Year1900),
            (LW_EPOCH_1904, Epoch::Year1904),
            (LW_EPOCH_1899, Epoch::Year1899),
        ])?;
        let pivot = self.pivot.try_into().map_err(|_| Failure::out_of_range("pivot"))?;
        crate::options::set_unless_zero(&mut conventions.pivot, pivot);
        Ok(conventions)
    }
}

/// Makes the language of spreadsheet fills, for a host with these conventions. Null is the default.
#[unsafe(no_mangle)]
extern "C" fn lw_language_new_sheet(
    conventions: Options<lw_conventions>,
    out: Out<Own<lw_language>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("sheet", {
            let sheet = engine::Sheet::new(conventions.or_default()?.get()?);
            Ok(Own::new(lw_language(sheet.into())))
        })
    })
}
