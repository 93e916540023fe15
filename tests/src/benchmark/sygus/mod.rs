//! SyGuS problems solved, the time and the size of the answers, beside other solvers.

mod expression;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use likewise::{Strategy, Sygus};

use super::table::{self, Row, milliseconds, quantile};
use crate::{Result, suite};
use expression::Expression;

/// Each takes a file in SyGuS-IF 2 as its last argument.
const PEERS: [(&str, &[&str]); 2] =
    [("cvc5", &["--lang=sygus2", "--dag-thresh=0"]), ("dryadsynth-bv", &[])];

const ALONE: [(&str, Strategy); 3] =
    [("beam", Strategy::Beam), ("genetic", Strategy::Genetic), ("stepwise", Strategy::Stepwise)];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A folder with .sl files, at any depth
    folder: PathBuf,
    /// Only one problem in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The time for one problem
    #[arg(long, default_value = "1")]
    seconds: f64,
    /// Also run each of our searches alone
    #[arg(long)]
    alone: bool,
    /// Leave out the other solvers
    #[arg(long)]
    no_peers: bool,
}

struct Attempt {
    /// Of the answer, if there was one in time.
    size: Option<usize>,
    time: Duration,
    programs: u64,
}

impl Attempt {
    fn new(answer: &str, time: Duration, cap: Duration, programs: u64) -> Self {
        let answer = expression::read(answer).ok().filter(|_| time <= cap.mul_f64(1.1));
        let size = answer.and_then(|all| all.iter().find_map(Expression::defined_size));
        Self { size, time: time.min(cap), programs }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let cap = Duration::try_from_secs_f64(arguments.seconds)?;
    let files = suite::files(&arguments.folder, ".sl")?.into_iter().step_by(arguments.every.get());
    let problems = files.map(fs::read_to_string).collect::<std::io::Result<Vec<_>>>()?;
    if problems.is_empty() {
        return Err(format!("{} has no .sl file", arguments.folder.display()).into());
    }
    let ours = |strategy| {
        problems.iter().map(|text| solve(text, strategy, cap)).collect::<Result<Vec<_>>>()
    };
    let auto = ours(Strategy::Auto)?;
    let mut rows = vec![row("likewise", &auto, &auto)];
    for (name, strategy) in ALONE.into_iter().filter(|_| arguments.alone) {
        rows.push(row(name, &ours(strategy)?, &auto));
    }
    for (name, options) in PEERS.into_iter().filter(|_| !arguments.no_peers) {
        let attempts = problems.iter().map(|text| ask(name, options, text, cap));
        match attempts.collect::<Result<Option<Vec<_>>>>()? {
            Some(attempts) => rows.push(row(name, &attempts, &auto)),
            None => eprintln!("{name} is not installed"),
        }
    }
    table::print(&rows);
    Ok(())
}

/// Times all from the text to the answer. Contradictory examples count as unsolved.
fn solve(text: &str, strategy: Strategy, cap: Duration) -> Result<Attempt> {
    let start = Instant::now();
    let problem = match Sygus::read(text) {
        Err(error) if error.kind() == likewise::ErrorKind::Contradiction => {
            return Ok(Attempt::new("", start.elapsed(), cap, 0));
        }
        problem => problem?,
    };
    let mut session = problem.session()?;
    session.options_mut().search.strategy = strategy;
    let mut poll =
        |_| if start.elapsed() < cap { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let learned = session.learn(Some(&mut poll))?;
    Ok(Attempt::new(&problem.answer(&learned), start.elapsed(), cap, learned.spent().programs))
}

/// Times a peer's whole process, if it is installed. Its answer is taken on trust.
fn ask(program: &str, options: &[&str], text: &str, cap: Duration) -> Result<Option<Attempt>> {
    let folder = tempfile::tempdir()?;
    let [problem, answer] = ["problem.sl", "answer"].map(|name| folder.path().join(name));
    let commands = expression::read(text)?;
    fs::write(
        &problem,
        Vec::from_iter(commands.iter().map(|it| it.modernised().to_string())).join("\n"),
    )?;
    let mut command = Command::new(program);
    command.args(options).arg(problem).stdout(File::create(&answer)?).stderr(Stdio::null());
    let start = Instant::now();
    let mut peer = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        peer => peer?,
    };
    while peer.try_wait()?.is_none() && start.elapsed() < cap {
        std::thread::sleep(Duration::from_micros(500));
    }
    let time = start.elapsed();
    peer.kill()?;
    peer.wait()?;
    Ok(Some(Attempt::new(&fs::read_to_string(answer)?, time, cap, 0)))
}

/// Sizes are compared on the problems that both solved.
fn row(name: &str, attempts: &[Attempt], ours: &[Attempt]) -> Row {
    let total = |attempts: &[Attempt]| attempts.iter().map(|it| it.time).sum::<Duration>();
    let solved = attempts.iter().filter(|it| it.size.is_some()).count();
    let sizes: Vec<_> =
        attempts.iter().zip(ours).filter_map(|(it, ours)| Some([it.size?, ours.size?])).collect();
    let mean_size =
        |whose: usize| sizes.iter().map(|it| it[whose]).sum::<usize>() as f64 / sizes.len() as f64;
    let mut times: Vec<_> = attempts.iter().map(|it| it.time).collect();
    let programs: u64 = attempts.iter().map(|it| it.programs).sum();
    let rate = (programs > 0)
        .then(|| format!("{:.1}", programs as f64 / 1e6 / total(attempts).as_secs_f64()));
    vec![
        ("solver", name.into()),
        ("solved", format!("{solved} of {}", attempts.len())),
        ("mean ms", milliseconds(total(attempts) / attempts.len() as u32)),
        ("median ms", milliseconds(quantile(&mut times, 0.5))),
        ("time ratio", format!("{:.1}", total(attempts).div_duration_f64(total(ours)))),
        ("size", format!("{:.1}", mean_size(0))),
        ("our size there", format!("{:.1}", mean_size(1))),
        ("million programs/s", rate.unwrap_or_default()),
    ]
}
