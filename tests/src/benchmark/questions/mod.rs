//! SYNTRA's comparison, with our search in the place of the model that writes programs.

mod columns;
mod contest;
mod speed;

use fastrand::Rng;
use likewise::Policy;

use self::contest::{Answerer, Contest};
use super::accuracy::Tasks;
use super::table::{self, Row};
use crate::{Result, Task};

const HEIGHTS: [usize; 5] = [5, 20, 100, 300, 1000];

#[derive(clap::Subcommand)]
pub(super) enum Arguments {
    /// On the tasks of a suite
    Suite(Tasks),
    /// On generated columns, as they grow from 5 to 1,000 rows
    Growth,
    /// The time to choose among 1,000 hypotheses on 10,000 rows
    Speed,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    match arguments {
        Arguments::Suite(tasks) => compare(&tasks.read()?),
        Arguments::Growth => HEIGHTS.iter().try_for_each(|&height| {
            println!("{height} rows");
            compare(&columns::generate(height)?)
        }),
        Arguments::Speed => speed::run(),
    }
}

fn compare(tasks: &[Task]) -> Result<()> {
    let contests: Vec<_> = tasks.iter().map(Contest::of).collect::<Result<_>>()?;
    let contests: Vec<_> = contests.into_iter().flatten().collect();
    println!("{} of {} tasks have both right and wrong hypotheses\n", contests.len(), tasks.len());
    let mean = |sum: f64| sum / contests.len() as f64;
    let unasked = |name: &str, right: fn(&Contest) -> Result<f64>| -> Result<Row> {
        let right = 100.0 * mean(contests.iter().map(right).sum::<Result<_>>()?);
        Ok(vec![("method", name.into()), ("right", format!("{right:.1}"))])
    };
    let mut rows = vec![
        unasked("random hypothesis", Contest::random_hypothesis)?,
        unasked("random program", Contest::random_program)?,
        unasked("majority vote", Contest::majority_vote)?,
        unasked("heaviest hypothesis", Contest::heaviest)?,
    ];
    let policies = [
        ("random row", Policy::Random(0)),
        ("maximin", Policy::Maximin),
        ("weighted", Policy::Weighted),
    ];
    for (name, policy) in policies {
        let mut row = vec![("method", name.into())];
        for (answerer, headings) in [
            (Answerer::Truthful, ["right", "questions"]),
            (Answerer::Erring, ["right, erring", "questions, erring"]),
        ] {
            let (mut right, mut questions, mut random) = (0.0, 0.0, Rng::with_seed(1));
            for contest in &contests {
                let (share_right, asked) = contest.ask(policy, answerer, &mut random)?;
                (right, questions) = (right + share_right, questions + asked);
            }
            row.push((headings[0], format!("{:.1}", 100.0 * mean(right))));
            row.push((headings[1], format!("{:.2}", mean(questions))));
        }
        rows.push(row);
    }
    table::print(&rows);
    println!();
    Ok(())
}
