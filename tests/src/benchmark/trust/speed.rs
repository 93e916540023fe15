//! How long a person waits for a vote or an audit, and what the hurry costs.

use std::time::{Duration, Instant};

use likewise::{AuditOptions, Verdict, VoteOptions};

use super::case::Case;
use crate::benchmark::accuracy::Tasks;
use crate::benchmark::table::{self, Row, milliseconds, quantile};
use crate::{Likewise, Result};

#[derive(clap::Args)]
pub(in crate::benchmark) struct Arguments {
    #[command(flatten)]
    tasks: Tasks,
    /// Also time an audit that tries its whole pool, to see what the default one misses
    #[arg(long)]
    thorough: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (tasks, Likewise(session)) = (arguments.tasks.read()?, Likewise::default());
    let cases = |examples| -> Result<Vec<_>> {
        let long_enough = tasks.iter().filter(|task| task.height() > examples);
        let cases = long_enough.map(|task| Case::new(task, &session, examples, usize::MAX));
        Ok(cases
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .filter(|it| it.program().is_some())
            .collect())
    };
    let (five, mut options) = (cases(5)?, AuditOptions::default());
    options.max_edits = 1;
    let mut rows = vec![
        timed("vote over 10: certified", &cases(10)?, |case| {
            let vote = case.session.vote(&case.task.batch(), &VoteOptions::default(), None)?;
            Ok(vote.verdict() == Verdict::Certified)
        })?,
        timed("margins of 5: found", &five, |case| {
            Ok(case.session.margins(&case.task.batch(), None)?.finding().is_some())
        })?,
        timed("audit of 5: found", &five, |case| Ok(case.audit(&options)?.finding().is_some()))?,
    ];
    if arguments.thorough {
        options.steps = u64::MAX;
        let finds = |case: &Case| Ok(case.audit(&options)?.finding().is_some());
        rows.push(timed("thorough audit of 5: found", &five, finds)?);
    }
    table::print(&rows);
    Ok(())
}

fn timed(name: &str, cases: &[Case], work: impl Fn(&Case) -> Result<bool>) -> Result<Row> {
    let (mut times, mut yes) = (Vec::<Duration>::new(), 0);
    for case in cases {
        let start = Instant::now();
        yes += usize::from(work(case)?);
        times.push(start.elapsed());
    }
    let mut row =
        vec![("call: outcome", name.into()), ("tasks", format!("{yes} of {}", cases.len()))];
    let shares = [("median ms", 0.5), ("p90 ms", 0.9), ("most ms", 1.0)];
    row.extend(shares.map(|(heading, share)| (heading, milliseconds(quantile(&mut times, share)))));
    Ok(row)
}
