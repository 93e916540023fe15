//! The time from the moment at which a host wants to stop until the call returns.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use likewise::{Poll, Session, Sheet};
use likewise_tests::benchmark::table::{Row, milliseconds, quantile};
use likewise_tests::{Result, strain};

/// How many moments are tried, spread evenly over a run that nothing stops.
const MOMENTS: u32 = 20;

pub(crate) fn figures(only: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, session) in strain::searches()?.into_iter().filter(|it| it.0.contains(only)) {
        rows.push(measured(name, &session, |session, poll| Ok(session.learn(Some(poll))?))?);
    }
    let tables: [(_, fn() -> _, _); 4] = [
        ("fill, 1000000 rows", || strain::tall(1_000_000), 2),
        ("fill, 200 columns", || strain::wide(200), 2),
        ("fill, 32767 characters", || strain::long(32_767, str::to_uppercase), 2),
        ("fill, 1000 examples", || strain::tall(2_000), 1_000),
    ];
    for (name, task, examples) in tables.into_iter().filter(|it| it.0.contains(only)) {
        let task = task()?;
        let (table, session) =
            (task.batch(), strain::session(Sheet::default(), &task, examples, &[])?);
        let fill = |session: &mut Session, poll: Poll| Ok(session.fill(&table, Some(poll))?);
        rows.push(measured(name.into(), &session, fill)?);
    }
    Ok(rows)
}

fn measured<T>(
    name: String,
    session: &Session,
    call: impl Fn(&mut Session, Poll<'_>) -> Result<T>,
) -> Result<Row> {
    let run = |allowed: Duration| {
        let (mut session, start) = (session.clone(), Instant::now());
        let mut poll = |_| match start.elapsed() < allowed {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        call(&mut session, &mut poll).map(|_result| start.elapsed())
    };
    let whole = run(Duration::MAX)?;
    let moments = (0..MOMENTS).map(|moment| whole * moment / MOMENTS);
    let mut delays: Vec<_> =
        moments.map(|at| Ok(run(at)?.saturating_sub(at))).collect::<Result<_>>()?;
    Ok(vec![
        ("call", name),
        ("whole ms", milliseconds(whole)),
        ("median delay ms", milliseconds(quantile(&mut delays, 0.5))),
        ("worst delay ms", milliseconds(quantile(&mut delays, 1.0))),
    ])
}
