//! A program as a spreadsheet formula.

#![cfg_attr(not(feature = "sheet"), allow(dead_code, unused, reason = "the call only refuses"))]

use crate::batch::lw_batch;
use crate::boundary::{Enum, Growable, Options, Out, Record, Ref, guard_out, with_feature};
use crate::message::lw_message;
use crate::program::lw_program;
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// The spreadsheet whose functions and separator a formula has by default.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_dialect {
    /// Excel for Microsoft 365.
    LW_DIALECT_EXCEL = 0,
    /// LibreOffice Calc 7.4 or later.
    LW_DIALECT_LIBREOFFICE = 1,
}

/// The spreadsheet that a formula is for, and where the row lies in it.
#[repr(C)]
pub(crate) struct lw_spreadsheet {
    /// `sizeof(lw_spreadsheet)`.
    size: usize,
    dialect: Enum<lw_dialect>,
    /// The sheet's number for the table's first row, from which a series counts. The default is 2.
    first_row: u32,
    /// How the formula refers to each input, such as `C5` or `[@Name]`. The default is columns A,
    /// B and so on, on the first row.
    references: *const lw_text,
    reference_count: usize,
    /// If not null, all that it has of the functions that not every spreadsheet does: `LET`,
    /// `TEXTBEFORE`, `REGEX` and so on.
    functions: *const lw_text,
    function_count: usize,
    /// What goes between arguments: `','` or `';'`.
    separator: u32,
    /// Not 0 if it reads and shows `1,5` for one and a half.
    decimal_comma: u32,
    /// Not 0 if its `TEXT` takes codes, or gives names, in a language other than English.
    is_localised: u32,
    /// Must be 0. It keeps the struct from ending in padding.
    reserved: u32,
}

// SAFETY: it begins with its size, and the rest is numbers and raw pointers.
unsafe impl Growable for lw_spreadsheet {
    const END: usize = core::mem::offset_of!(Self, reserved) + size_of::<u32>();
}

#[cfg(feature = "sheet")]
impl lw_spreadsheet {
    fn get(&self) -> crate::boundary::Outcome<engine::Spreadsheet> {
        use engine::Spreadsheet;

        use self::lw_dialect::*;
        use crate::boundary::{Failure, Outcome, slice};

        crate::options::require_zero(self.reserved)?;
        let strings = |texts, count, name| -> Outcome<_> {
            // SAFETY: the host's array has the length that it states.
            let texts: &[lw_text] = unsafe { slice(texts, count, name) }?;
            texts.iter().map(|text| Ok(text.get(name)?.into_owned())).collect()
        };
        let dialects = [
            (LW_DIALECT_EXCEL, Spreadsheet::excel as fn() -> _),
            (LW_DIALECT_LIBREOFFICE, Spreadsheet::libreoffice),
        ];
        let mut spreadsheet = self.dialect.choose(&dialects)?();
        crate::options::set_unless_zero(&mut spreadsheet.first_row, self.first_row);
        spreadsheet.references = strings(self.references, self.reference_count, "references")?;
        if !self.functions.is_null() {
            spreadsheet.functions = strings(self.functions, self.function_count, "functions")?;
        }
        spreadsheet.separator = match self.separator {
            0 if self.decimal_comma != 0 => ';',
            0 => spreadsheet.separator,
            given => char::from_u32(given).ok_or_else(|| Failure::out_of_range("separator"))?,
        };
        spreadsheet.decimal_comma = self.decimal_comma != 0;
        spreadsheet.is_english = self.is_localised == 0;
        Ok(spreadsheet)
    }
}

/// # Formulas
///
/// Gives the program as a formula, checked to give the same text on `rows`. Where there is none,
/// the status is `LW_UNSUPPORTED`. A null `spreadsheet` is English Excel.
#[unsafe(no_mangle)]
extern "C" fn lw_program_formula(
    program: Ref<lw_program>,
    spreadsheet: Options<lw_spreadsheet>,
    rows: Options<lw_batch>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("sheet", {
            let (program, spreadsheet) = (&program.get()?.0, spreadsheet.or_default()?.get()?);
            rows.get()?.whole(|rows| lw_string::record(&program.formula(&spreadsheet, rows)?))
        })
    })
}
