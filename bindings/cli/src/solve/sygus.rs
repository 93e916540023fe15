//! A SyGuS problem, answered as a solver does.

use likewise::{ErrorKind, Learned, Sygus};

use super::{Run, print};
use crate::failure::Result;

pub(super) fn solve(text: &str, run: &Run<'_>) -> Result<()> {
    let problem = match Sygus::read(text) {
        Ok(problem) => problem,
        Err(error) => {
            if error.kind() == ErrorKind::Contradiction {
                print("infeasible")?;
            }
            return Err(run.about_file(error.into()));
        }
    };
    let answer = |learned: &Learned| print(&problem.answer(learned));
    run.solve(problem.session()?, &problem.rows()?, answer)
}
