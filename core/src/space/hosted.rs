//! Questions and elimination for programs that the host runs itself.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Answer, Choice, Evidence, Policy, Question, Record, Setting, Table, heaviest, weigh};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Batch, Cell, Cells};
use crate::message::Message;

/// Chooses among programs that the engine cannot run, such as Python from a model, by their
/// outputs alone. Outputs are equal if their texts are, and all errors are equal.
///
/// ```
/// use likewise::{Answer, Batch, Cells, VersionSpace};
///
/// // What three programs give on three rows.
/// let outputs = [["2", "4", "6"], ["2", "4", "8"], ["1", "4", "9"]];
/// let outputs = outputs.map(|column| Cells::collect(column).unwrap());
/// let mut space = VersionSpace::new(&Batch::new(3, outputs.iter().map(Cells::column))?, &[])?;
/// space.set_example(0, "2")?;
///
/// let question = space.question().unwrap();
/// assert_eq!(question.row(), 2);
/// space.answer(&question, Answer::Value("8".into()))?;
/// assert_eq!(space.best(), Some(1));
/// # Ok::<(), likewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VersionSpace {
    table: Table,
    ids: Vec<u64>,
    row_with_id: HashMap<u64, usize>,
    /// The prior weight of each program, and the sum for each hypothesis.
    priors: Vec<f64>,
    totals: Vec<f64>,
    evidence: BTreeMap<usize, Evidence>,
    policy: Policy,
}

impl VersionSpace {
    /// `outputs` has a column for each program, with an error cell where it failed. `weights` has
    /// a positive prior weight for each program, on any scale, or is empty for equal weights.
    pub fn new(outputs: &Batch<'_>, weights: &[f32]) -> Result<Self, Error> {
        let programs = outputs.width();
        if programs > Table::MAX_PROGRAMS {
            let message = Message::new("too-many-programs", "a table has at most {} programs");
            return Err(Error::new(ErrorKind::TooLarge, message.with(Table::MAX_PROGRAMS)));
        }
        let mut priors: Vec<f64> = weights.iter().map(|&weight| weight.into()).collect();
        priors.resize(if weights.is_empty() { programs } else { weights.len() }, 1.0);
        if priors.len() != programs || !priors.iter().all(|&it| it > 0.0 && it.is_finite()) {
            let english = "give one positive, finite weight for each of the {} programs, or none";
            return Err(invalid(Message::new("bad-weights", english).with(programs)));
        }
        let table = Table::read(programs, outputs.len(), |at, row| outputs.row(row).cell(at))?;
        let mut totals = alloc::vec![0.0; table.hypotheses()];
        priors.iter().enumerate().for_each(|(at, prior)| totals[table.hypothesis_of(at)] += prior);
        let ids: Vec<_> = outputs.rows().map(|row| row.id()).collect();
        let row_with_id: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        if row_with_id.len() < ids.len() {
            return Err(invalid(Message::new("repeated-id", "two rows have the same id")));
        }
        let (evidence, policy) = Default::default();
        Ok(Self { table, ids, row_with_id, priors, totals, evidence, policy })
    }

    /// Says how questions are chosen.
    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    /// Eliminates the programs that do not give `output` on the row with this id.
    pub fn set_example<'a>(&mut self, row: u64, output: impl Into<Cell<'a>>) -> Result<(), Error> {
        self.evidence.insert(self.index(row)?, Evidence::Sure(Choice::of(output.into())));
        Ok(())
    }

    /// The question that would settle most, if one is worth asking. It carries no inputs.
    pub fn question(&self) -> Option<Question> {
        let weights = self.shares();
        heaviest(&weights)?;
        let cover = |row| (!self.evidence.contains_key(&row)).then_some(1.0);
        let row = self.policy.choose(&self.table, &weights, cover)?;
        let record = Record { id: self.ids[row], position: row as u64, cells: Arc::default() };
        Some(Question { record, choices: Choice::on_row(&self.table, &weights, row, |_| None) })
    }

    /// Takes an answer, in place of any earlier one for that row. A value that no program gives
    /// eliminates them all. A skip or a model's answer never replaces a person's.
    pub fn answer(&mut self, question: &Question, answer: Answer<'_>) -> Result<(), Error> {
        let (row, evidence) = (self.index(question.row())?, question.evidence(answer)?);
        let is_sure = |evidence: &Evidence| matches!(evidence, Evidence::Sure(_));
        if is_sure(&evidence) || !self.evidence.get(&row).is_some_and(is_sure) {
            self.evidence.insert(row, evidence);
        }
        Ok(())
    }

    /// Takes back the answer or example for the row with this id, and says whether there was one.
    pub fn retract(&mut self, row: u64) -> bool {
        self.row_with_id.get(&row).is_some_and(|row| self.evidence.remove(row).is_some())
    }

    /// The text that puts `question` to a language model. `inputs` has the table's rows in the
    /// same order, and only the columns to show. `instruction` may be empty.
    pub fn prompt(
        &self,
        question: &Question,
        inputs: &Batch<'_>,
        instruction: &str,
    ) -> Result<String, Error> {
        if inputs.len() != self.ids.len() {
            let message =
                Message::new("other-length", "the inputs have {} rows, and the outputs {}");
            return Err(invalid(message.with(inputs.len()).with(self.ids.len())));
        }
        let cells = |row| Cells::collect(inputs.row(row).cells());
        let mut known = Vec::new();
        for (&row, evidence) in &self.evidence {
            if let Evidence::Sure(output) = evidence {
                known.push((cells(row)?, output.value()));
            }
        }
        let setting = Setting {
            instruction,
            columns: &(0..inputs.width()).collect::<Vec<_>>(),
            headers: &[],
            output_header: "",
            examples: &known.iter().map(|(cells, output)| (cells, *output)).collect::<Vec<_>>(),
        };
        Ok(setting.question(&cells(self.index(question.row())?)?, question.choices().iter()))
    }

    /// The heaviest program of the heaviest hypothesis, unless all are eliminated.
    pub fn best(&self) -> Option<usize> {
        let best = heaviest(&self.shares())?;
        let members = (0..self.priors.len()).filter(|&at| self.table.hypothesis_of(at) == best);
        members.min_by(|&a, &b| self.priors[b].total_cmp(&self.priors[a]))
    }

    /// Each program's share of the weight: 0 if it is eliminated.
    pub fn weights(&self) -> Vec<f32> {
        let shares = self.shares();
        let weight = |(program, prior): (usize, &f64)| {
            let hypothesis = self.table.hypothesis_of(program);
            shares[hypothesis] * (prior / self.totals[hypothesis]) as f32
        };
        self.priors.iter().enumerate().map(weight).collect()
    }

    /// How many different behaviours are left.
    pub fn hypotheses(&self) -> usize {
        self.shares().iter().filter(|&&share| share > 0.0).count()
    }

    /// The outputs that the remaining programs give on the row with this id, heaviest first.
    pub fn alternatives(&self, row: u64) -> Result<Vec<Choice>, Error> {
        Ok(Choice::on_row(&self.table, &self.shares(), self.index(row)?, |_| None))
    }

    fn shares(&self) -> Vec<f32> {
        let costs = self.totals.iter().map(|&total| -libm::log(total) as f32).collect();
        let evidence = self.evidence.iter().map(|(&row, evidence)| (row, evidence));
        weigh(&self.table, costs, evidence, self.policy)
    }

    fn index(&self, row: u64) -> Result<usize, Error> {
        let missing = || invalid(Message::new("no-such-row", "there is no row {}").with(row));
        self.row_with_id.get(&row).copied().ok_or_else(missing)
    }
}

fn invalid(message: Message) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
