//! Solving a SyGuS problem is a session like any other.

use alloc::format;
use alloc::string::String;

use super::{Learned, Session};
use crate::budget::Stop;
use crate::error::Error;
use crate::languages::Sygus;

impl Sygus {
    /// A session with the problem's examples, all confirmed, under [`Sygus::LIMITS`].
    pub fn session(&self) -> Result<Session, Error> {
        let mut session = Session::new(self.language());
        session.options_mut().limits = Self::LIMITS;
        self.add_examples(&mut session).map(|()| session)
    }

    /// Gives the problem's examples, all confirmed, to a session in its [language](Sygus::language).
    pub fn add_examples(&self, session: &mut Session) -> Result<(), Error> {
        for (row, output) in self.rows()?.rows().zip(self.outputs().iter()) {
            session.set_example(row, output)?;
            session.confirm_example(row.id())?;
        }
        Ok(())
    }

    /// What a SyGuS solver prints: the function's `define-fun` between brackets, `infeasible` if
    /// the whole grammar was tried, and otherwise `fail`.
    pub fn answer(&self, learned: &Learned) -> String {
        match learned.program() {
            Ok(program) if learned.suspects().is_empty() => {
                format!("(\n{}\n)", self.definition(program))
            }
            _ if learned.stop() == Stop::Exhausted => "infeasible".into(),
            _ => "fail".into(),
        }
    }
}
