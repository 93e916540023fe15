//! `likewise audit`: how far the fill of a column can be trusted. It leaves the table as it is.

mod report;

use std::path::PathBuf;

use clap::ValueEnum;
use likewise::{AuditOptions, AuditSearch, Cells, Grouping, VoteOptions};

use crate::failure::Result;
use crate::fill::{Choosing, Exercise};
use crate::output::{self, Output, check_program_path, keep_apart};
use crate::terminal::note;
use report::Report;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Try sets of up to this many edits
    #[arg(long, value_name = "COUNT", default_value_t = AuditOptions::default().max_edits,
          value_parser = clap::value_parser!(u32).range(1..))]
    edits: u32,
    /// Try only these kinds of edit
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    only: Vec<Kind>,
    /// Which sets of edits are extended by one more
    #[arg(long, default_value = "beam")]
    search: Search,
    /// Try every set that the search makes, however long that takes
    #[arg(long)]
    thorough: bool,
    /// How the vote deals the examples into groups
    #[arg(long, default_value = "fixed")]
    grouping: Deal,
    /// How many groups vote [default: about one for every two examples]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    groups: Option<u32>,
    /// The seed of the groupings `hidden` and `subsets`
    #[arg(long, required_if_eq("grouping", "hidden"))]
    seed: Option<u64>,
    /// Keep the program that wins the vote in this file, for `likewise apply`
    #[arg(long, value_name = "FILE")]
    save_vote: Option<PathBuf>,
    #[command(flatten)]
    choosing: Choosing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Outputs,
    Inputs,
    Deletions,
    Insertions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Search {
    Beam,
    Greedy,
    Exact,
}

#[derive(Clone, Copy, ValueEnum)]
enum Deal {
    Fixed,
    Hidden,
    LeaveOneOut,
    Subsets,
}

impl Arguments {
    fn audit_options(&self) -> AuditOptions {
        let mut options = AuditOptions::default();
        options.max_edits = self.edits;
        [options.outputs, options.inputs, options.deletions, options.insertions] =
            [Kind::Outputs, Kind::Inputs, Kind::Deletions, Kind::Insertions]
                .map(|kind| self.only.is_empty() || self.only.contains(&kind));
        options.search = match self.search {
            Search::Beam => options.search,
            Search::Greedy => AuditSearch::Greedy,
            Search::Exact => AuditSearch::Exact,
        };
        if self.thorough {
            options.steps = u64::MAX;
        }
        options
    }

    fn vote_options(&self) -> VoteOptions {
        let (mut options, seed) = (VoteOptions::default(), self.seed.unwrap_or(0));
        options.groups = self.groups.unwrap_or(0);
        options.grouping = match self.grouping {
            Deal::Fixed => Grouping::Fixed,
            Deal::Hidden => Grouping::Hidden(seed),
            Deal::LeaveOneOut => Grouping::LeaveOneOut,
            Deal::Subsets => Grouping::Subsets(seed),
        };
        options
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let save = arguments.save_vote.as_deref();
    keep_apart(save, Some(&arguments.choosing.reading.table))?;
    check_program_path(save)?;
    let exercise = Exercise::read(&arguments.choosing)?;
    exercise.layout.notes(&exercise.body.left_out).iter().for_each(note);
    let (mut session, rows) = (exercise.session()?, exercise.batch()?);
    let filled = session.fill(&rows, None)?;
    let vote = session.vote(&rows, &arguments.vote_options(), None)?;

    let mut report = Report::default();
    match filled.learned.program() {
        Ok(program) => {
            report.fill(&filled.learned, program, exercise.examples().count(), vote.rows());
            let margins = session.margins(&rows, None)?;
            let options = arguments.audit_options();
            let audit = session.audit(&rows, &options, None)?;
            report.margins(&margins);
            report.audit(&audit, margins.finding().filter(|_| options.outputs));
        }
        // Groups that hold no wrong example may agree on a rule that the whole set does not give.
        Err(error) if vote.program().is_ok() => report.no_fill(&error),
        Err(error) => return Err(error.into()),
    }
    report.vote(&vote);
    if let Ok(winner) = vote.program() {
        let mut voted = Cells::default();
        winner.apply(&rows, &mut voted)?;
        let cells = filled.checked.cells().iter().zip(voted.iter()).enumerate();
        let differing = cells.filter(|(_, (ours, theirs))| ours.value() != theirs.value());
        let open = differing.map(|(index, _)| index).filter(|&it| exercise.is_open(it));
        let has_fill = filled.learned.program().is_ok();
        report.winner(winner, has_fill.then(|| open.map(|it| rows.row(it).id()).collect()));
    }

    if let Some(path) = save {
        output::save(vote.program()?, path)?;
    }
    let mut output = Output::create(None)?;
    output.write(report.text.as_bytes())?;
    output.finish()
}
