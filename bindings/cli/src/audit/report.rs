//! An audit in a spreadsheet user's words.

use std::fmt::Display;

use likewise::{
    Audit, Changes, Error, Finding, Learned, Margins, Program, Rival, Stop, Verdict, Vote,
};

use crate::summary::{Rows, counted};
use crate::terminal::harmless;

/// The most items that any list shows.
const SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Report {
    pub(super) text: String,
}

impl Report {
    fn line(&mut self, depth: usize, words: impl Display) {
        self.text += &format!("{}{}\n", "  ".repeat(depth), harmless(&words.to_string()));
    }

    fn heading(&mut self, words: &str) {
        self.text.push('\n');
        self.line(0, words);
    }

    pub(super) fn fill(
        &mut self,
        learned: &Learned,
        program: &Program,
        examples: usize,
        open: usize,
    ) {
        let (examples, open) = (counted(examples, "example"), counted(open, "row"));
        self.line(
            0,
            format_args!("{} has {examples} and {open} to fill.", program.output_header()),
        );
        self.line(0, format_args!("Rule: {}", rule(program)));
        for suspect in learned.suspects().iter().take(SHOWN) {
            self.line(0, format_args!("Is this a slip? {}", sentence(suspect.message())));
        }
        if learned.suspects().len() > SHOWN {
            let all = counted(learned.suspects().len(), "example");
            self.line(0, format_args!("In all, {all} look mistyped."));
        }
    }

    pub(super) fn no_fill(&mut self, error: &Error) {
        self.line(0, sentence(error));
    }

    pub(super) fn margins(&mut self, margins: &Margins) {
        self.heading("Could another rule be meant?");
        let found = counted(margins.rivals_found(), "other rule");
        match margins.rivals() {
            [] => self.line(1, "No rule was found that fills the column differently."),
            _ => self.line(
                1,
                format_args!("Found {found} that would fill it differently. The closest:"),
            ),
        }
        margins.rivals().iter().take(SHOWN).for_each(|rival| self.rival(rival));
        if let Some(finding) = margins.finding() {
            self.finding("Retyping", finding);
        }
        if let Some(row) = margins.row_to_label() {
            self.line(1, format_args!("One more example would help most in row {row}."));
        }
        if margins.stop() != Stop::Finished {
            self.line(1, "Memory ran short, so this part is incomplete.");
        }
    }

    fn rival(&mut self, rival: &Rival) {
        self.line(1, format_args!("- {}", rule(rival.program())));
        let held = match rival.separating() {
            [] => "No example tells it from the rule in use.".into(),
            [row] => format!("Only the example in row {row} tells it from the rule in use."),
            all => format!("The examples in {} tell it from the rule in use.", rows(all)),
        };
        self.line(2, held);
        let cells = counted(rival.changes().count(), "cell");
        if let Some(first) = rival.changes().listed().first() {
            self.line(2, format_args!("It differs in {cells}: {}.", first.message()));
        }
    }

    /// `shown` is a finding that the report has already spelt out.
    pub(super) fn audit(&mut self, audit: &Audit, shown: Option<&Finding>) {
        self.heading("What is the least that would change the fill?");
        let (tried, pool) = (counted(audit.tried(), "set"), counted(audit.pool().len(), "edit"));
        let is_least = |shown: &Finding| {
            let is_no_better = |it: &Finding| {
                it.edits() == shown.edits() || it.edits().len() > shown.edits().len()
            };
            audit.finding().is_none_or(is_no_better)
        };
        match audit.finding() {
            _ if shown.is_some_and(is_least) => {
                self.line(1, "The least that was found is the retyping above.");
            }
            Some(finding) => self.finding("Editing", finding),
            None => self
                .line(1, "Nothing that was tried changed it. That is no proof that nothing would."),
        }
        self.line(1, format_args!("Tried {tried} of edits, made from a pool of {pool}."));
        if audit.cleared() > 0 {
            let size = counted(audit.cleared(), "edit");
            self.line(1, format_args!("No set of up to {size} from that pool changes the fill."));
        }
        if audit.stop() == Stop::Steps {
            self.line(1, "Those were the likeliest; `--thorough` tries the rest.");
        }
    }

    fn finding(&mut self, action: &str, finding: &Finding) {
        let edits = counted(finding.edits().len(), "example");
        let cells = counted(finding.changes().count(), "filled cell");
        self.line(1, format_args!("{action} {edits} would change {cells}. If you"));
        finding.edits().iter().for_each(|edit| self.line(2, edit.message()));
        self.line(1, format_args!("the rule becomes: {}", rule(finding.program())));
        self.changes(finding.changes());
    }

    fn changes(&mut self, changes: &Changes) {
        changes.listed().iter().take(SHOWN).for_each(|change| self.line(2, change.message()));
        if changes.count() > SHOWN {
            self.line(2, format_args!("and {} more", changes.count() - SHOWN));
        }
    }

    pub(super) fn vote(&mut self, vote: &Vote) {
        self.heading("Do separate groups of the examples lead to the same fill?");
        self.line(1, sentence(vote.message()));
        for ballot in vote.ballots().iter().filter(|ballot| !ballot.agrees()).take(SHOWN) {
            let outcome = ballot.program().map_or("no rule".into(), rule);
            self.line(1, format_args!("- From {} alone: {outcome}", rows(ballot.rows())));
        }
        if vote.verdict() == Verdict::Certified {
            self.line(1, "That holds for the vote alone, and does not make its cells right.");
            self.line(1, "It does not cover edits to inputs, or adding or removing an example.");
        }
    }

    /// `differing` has the rows where the vote departs from the fill, if there is a fill.
    pub(super) fn winner(&mut self, program: &Program, differing: Option<Vec<u64>>) {
        match differing.as_deref() {
            Some([]) => return self.line(1, "The vote gives the same cells as the rule in use."),
            Some(all) => {
                self.line(
                    1,
                    format_args!("The vote differs from the rule in use in {}.", rows(all)),
                );
            }
            None => {}
        }
        self.line(1, format_args!("Its rule, which `--save-vote` keeps: {}", rule(program)));
    }
}

fn rule(program: &Program) -> String {
    program.description().map_or_else(|| program.to_string(), |words| words.to_string())
}

/// A row's id is its number in a spreadsheet, which counts from 1.
fn rows(ids: &[u64]) -> Rows {
    let mut rows = Rows::default();
    rows.extend(ids.iter().map(|&id| id as usize - 1));
    rows
}

fn sentence(words: impl Display) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
