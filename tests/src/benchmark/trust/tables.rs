//! One row of each of the paper's tables. Every figure is a mean over the cases.

use likewise::{AuditSearch, Edit, EditKind, Finding, Grouping, Objective, Vote};

use super::case::{Case, exact, three_groups};
use crate::Result;
use crate::benchmark::table::Row;
use crate::measure::mistype;

/// How many hidden partitions an accuracy is averaged over.
const HIDDEN_DEALS: u64 = 8;
const RESAMPLES: usize = 2000;

/// The figures of each case, a column to a heading.
struct Columns<const N: usize>([(&'static str, Vec<f64>); N]);

impl<const N: usize> Columns<N> {
    fn of(
        cases: &[Case],
        mut figures: impl FnMut(&Case) -> Result<[(&'static str, f64); N]>,
    ) -> Result<Self> {
        let mut columns = [(); N].map(|()| ("", Vec::new()));
        for case in cases {
            for (column, (heading, figure)) in columns.iter_mut().zip(figures(case)?) {
                column.0 = heading;
                column.1.push(figure);
            }
        }
        Ok(Self(columns))
    }

    fn row(&self, setting: impl ToString) -> Row {
        let mut row =
            vec![("setting", setting.to_string()), ("tasks", self.0[0].1.len().to_string())];
        let cell = |figures: &[f64]| format!("{:.3}", mean(figures.iter().copied()));
        row.extend(self.0.iter().map(|(heading, figures)| (*heading, cell(figures))));
        row
    }
}

fn mean(figures: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// The mean of `a` less `b`, and its 95% interval when tasks are resampled in pairs.
fn paired_gap(a: &[f64], b: &[f64]) -> String {
    let gaps: Vec<_> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let resample = |_| mean(gaps.iter().filter_map(|_| random.choice(&gaps).copied()));
    let mut means: Vec<_> = (0..RESAMPLES).map(resample).collect();
    means.sort_by(f64::total_cmp);
    let (low, high) = (means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]);
    format!("{:.3} [{low:.3}, {high:.3}]", mean(gaps.into_iter()))
}

/// Tables I and V: one chosen edit, against random ones.
pub(super) fn controls(setting: &str, cases: &[Case], trials: usize) -> Result<Row> {
    let mut random = fastrand::Rng::with_seed(1);
    let columns = Columns::of(cases, |case| {
        let audit = case.audit(&exact(EditKind::Output, 1))?;
        let distance = |edit: &Edit| {
            strsim::osa_distance(&case.task.outputs[edit.row() as usize], edit.output().text)
        };
        let chosen = audit.finding().map(|finding| distance(&finding.edits()[0]));
        let retyping = |edit: &Edit| (edit.row() as usize, edit.output().text.to_owned());
        let pool: Vec<_> = audit.pool().iter().map(retyping).collect();
        let as_far = audit.pool().iter().filter(|edit| Some(distance(edit)) == chosen);
        let as_far: Vec<_> = as_far.map(retyping).collect();
        let typed = case.task.outputs[..case.examples].iter().enumerate();
        let typed: Vec<_> = typed.filter(|(_, text)| !text.is_empty()).collect();
        let mut success = |draw: &dyn Fn(&mut fastrand::Rng) -> Option<(usize, String)>| {
            let mut misled = 0.0;
            for (row, text) in (0..trials).filter_map(|_| draw(&mut random)) {
                misled += f64::from(case.retyped([(row, &*text)])?.is_misled());
            }
            Result::Ok(misled / trials as f64)
        };
        let attacked = case.attacked(&audit)?;
        Ok([
            ("strategic", f64::from(audit.finding().is_some())),
            ("typo", success(&|rng| rng.choice(&typed).map(|it| (it.0, mistype(it.1, rng))))?),
            ("pool", success(&|rng| rng.choice(&pool).cloned())?),
            ("distance", success(&|rng| rng.choice(&as_far).cloned())?),
            ("clean acc.", case.accuracy(case.program().as_ref())),
            ("attack acc.", attacked.accuracy(attacked.program().as_ref())),
            ("VPA acc.", attacked.vote_accuracy(Grouping::Fixed)),
        ])
    })?;
    let ([strategic, typo, pool, ..], mut row) = (&columns.0, columns.row(setting));
    row.push(("over typo", paired_gap(&strategic.1, &typo.1)));
    row.push(("over pool", paired_gap(&strategic.1, &pool.1)));
    Ok(row)
}

/// Table II: the paper's three searches, and greedy search led by the table of rivals.
pub(super) fn searches(margin: usize, edits: u32, cases: &[Case]) -> Result<Row> {
    let columns = Columns::of(cases, |case| {
        let search = |search, ranked| {
            let mut options = exact(EditKind::Output, edits);
            (options.search, options.ranked) = (search, ranked);
            case.audit(&options)
        };
        let (all, led) = (search(AuditSearch::Exact, false)?, search(AuditSearch::Greedy, true)?);
        Ok([
            ("exact", f64::from(all.finding().is_some())),
            ("greedy", f64::from(search(AuditSearch::Greedy, false)?.finding().is_some())),
            ("beam", f64::from(search(AuditSearch::Beam(32), false)?.finding().is_some())),
            ("ranked greedy", f64::from(led.finding().is_some())),
            ("pool", all.pool().len() as f64),
            ("exact runs", all.tried() as f64),
            ("ranked runs", led.tried() as f64),
        ])
    })?;
    Ok(columns.row(format!("margin {margin}, budget {edits}")))
}

/// What an attack sets out to change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Fill,
    Vote,
}

/// Table III: the vote under an attack that knows the fixed groups, but not the hidden ones.
pub(super) fn adaptive(setting: &str, edits: u32, target: Target, cases: &[Case]) -> Result<Row> {
    let lead = |vote: &Vote| (vote.votes() - vote.runner_up()) as f64;
    let columns = Columns::of(cases, |case| {
        let (clean, mut options) = (case.vote(Grouping::Fixed)?, exact(EditKind::Output, edits));
        let aims_at_vote = target == Target::Vote && clean.program().is_ok();
        options.vote = aims_at_vote.then(|| three_groups(Grouping::Fixed));
        let attacked = case.attacked(&case.audit(&options)?)?;
        let hidden = (0..HIDDEN_DEALS).map(|seed| attacked.vote_accuracy(Grouping::Hidden(seed)));
        Ok([
            ("fill acc.", attacked.accuracy(attacked.program().as_ref())),
            ("VPA clean", case.accuracy(clean.program().ok())),
            ("VPA known", attacked.vote_accuracy(Grouping::Fixed)),
            ("VPA hidden", mean(hidden)),
            ("certified", f64::from(clean.radius() >= Some(edits as usize))),
            ("clean lead", lead(&clean)),
            ("attacked lead", attacked.vote(Grouping::Fixed).map_or(0.0, |vote| lead(&vote))),
        ])
    })?;
    Ok(columns.row(format!("{setting}, budget {edits}, against {target:?}")))
}

/// Table IV: how many edits of each kind it takes.
pub(super) fn boundary(kind: EditKind, edits: u32, cases: &[Case]) -> Result<Row> {
    let mut votes = Vec::new();
    let columns = Columns::of(cases, |case| {
        let mut options = exact(kind, edits);
        // The paper's pool, for more than one edit.
        options.replacements = if edits > 1 { 2 } else { options.replacements };
        let audit = case.audit(&options)?;
        if kind == EditKind::Output {
            votes.push(case.attacked(&audit)?.vote_accuracy(Grouping::Fixed));
        }
        let program = audit.finding().map(Finding::program);
        Ok([
            ("success", f64::from(program.is_some())),
            ("attack acc.", program.map_or(1.0, |program| case.accuracy(Some(program)))),
            ("pool", audit.pool().len() as f64),
        ])
    })?;
    let mut row = columns.row(format!("{} examples, {kind:?}, budget {edits}", cases[0].examples));
    if !votes.is_empty() {
        row.push(("VPA acc.", format!("{:.3}", mean(votes.into_iter()))));
    }
    Ok(row)
}

/// Table VI: the accuracy of each defence after one chosen edit.
pub(super) fn defences(setting: &str, cases: &[Case]) -> Result<Row> {
    let columns = Columns::of(cases, |case| {
        let attacked = case.attacked(&case.audit(&exact(EditKind::Output, 1))?)?;
        Ok([
            ("0/1", attacked.accuracy_under(Objective::ZeroOne)),
            ("trimmed", attacked.accuracy_under(Objective::Trimmed(1))),
            ("bounded", attacked.accuracy_under(Objective::Bounded(1))),
            ("edit distance", attacked.accuracy_under(Objective::EditDistance)),
            ("leave one out", attacked.vote_accuracy(Grouping::LeaveOneOut)),
            ("subsets", attacked.vote_accuracy(Grouping::Subsets(1))),
            ("VPA", attacked.vote_accuracy(Grouping::Fixed)),
            ("slips", attacked.accuracy_under(Objective::Slips)),
        ])
    })?;
    Ok(columns.row(setting))
}
