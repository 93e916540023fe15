//! A learned program as a spreadsheet formula.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::{Error, ErrorKind};
use crate::grammar::{Batch, Cells};
use crate::languages::{Spreadsheet, export};
use crate::message::Message;
use crate::space::Program;

impl Program {
    /// The program as a formula that gives the same text on these rows, and `""` where the program
    /// does not apply. It is an error of the kind [`ErrorKind::Unsupported`] if there is none.
    ///
    /// A formula is plainer than its program, and may differ on a row unlike any of these.
    pub fn formula(&self, spreadsheet: &Spreadsheet, rows: &Batch<'_>) -> Result<String, Error> {
        if self.language().name() != "sheet" {
            let message = Message::new("formula-language", "a program in `{}` has no formula");
            return Err(Error::new(ErrorKind::Unsupported, message.with(self.language().name())));
        }
        if rows.is_empty() {
            let message =
                Message::new("formula-no-rows", "a formula needs some rows to be checked on");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.require_columns(rows)?;
        let checked = rows.rows();
        let (mut cells, mut scratch) = (Cells::default(), bumpalo::Bump::new());
        checked.clone().try_for_each(|row| self.run(row, &mut scratch, &mut cells))?;
        let expected: Vec<_> = checked.zip(cells.iter().map(|cell| cell.value())).collect();
        export(&self.terms, self.term, spreadsheet, &expected)
    }
}
