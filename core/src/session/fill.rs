//! Learning, checking and applying in one call, for a table that is in memory.

use super::pace::Pace;
use super::{Checked, Learned, Session};
use crate::budget::{Poll, Stop};
use crate::error::Error;
use crate::grammar::Batch;

/// How often to learn again with the rows that checking puts forward.
const RETRIES: usize = 2;

/// A filled column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filled {
    /// The program, the suspects and the question.
    pub learned: Learned,
    /// The cells and their doubts: empty if [`Learned::program`] says that there is no program.
    pub checked: Checked,
}

impl Session {
    /// Fills the whole of `table`, which takes the place of any rows added before.
    ///
    /// It learns, checks every row, and learns again if that turns up kinds of row that the sample
    /// lacked. The limits hold for each search. It fails as [`Session::learn`] does.
    ///
    /// If `poll` cancels, a few thousand rows are still filled with the best program so far. Any
    /// others are left empty, and marked [`Doubt::Cancelled`](crate::Doubt::Cancelled).
    pub fn fill(&mut self, table: &Batch<'_>, poll: Option<Poll<'_>>) -> Result<Filled, Error> {
        let pace = &mut Pace::new(poll);
        Self::require_width_of(self.any_given(), table.width())?;
        self.clear_rows();
        self.add_rows_at(table, pace)?;
        let mut learned = self.learn(Some(&mut |progress| pace.poll(progress)))?;
        let mut checked = Checked::default();
        if learned.program().is_ok() {
            learned.check_at(table, &mut checked, pace)?;
        }
        for _ in 0..RETRIES {
            let is_settled = checked.rows_to_keep().is_empty();
            if is_settled || pace.is_cancelled || learned.stop() != Stop::Finished {
                break;
            }
            checked.rows_to_keep().iter().try_for_each(|&row| self.keep_row(table.row(row)))?;
            let again = self.learn(Some(&mut |progress| pace.poll(progress)))?;
            if again.stop() == Stop::Bytes {
                learned.1 = Stop::Bytes;
            }
            if again.stop() != Stop::Finished || again.program().is_err() {
                break;
            }
            // A whole column from the earlier program is better than a part from this one.
            let mut rechecked = Checked::default();
            again.check_at(table, &mut rechecked, pace)?;
            if !pace.is_cancelled {
                (learned, checked) = (again, rechecked);
            }
        }
        if pace.is_cancelled {
            learned.1 = Stop::Cancelled;
        }
        Ok(Filled { learned, checked })
    }
}
