mod audit;
mod certificate;
mod vote;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::*;
use crate::grammar::{AnyLanguage, Toy};

/// A table whose first rows have examples.
#[derive(Clone)]
struct Exercise {
    columns: Vec<Cells>,
    session: Session,
}

impl Exercise {
    fn new<T: AsRef<str>>(
        language: impl Into<AnyLanguage>,
        columns: &[Vec<T>],
        outputs: &[T],
    ) -> Self {
        let column = |texts: &Vec<T>| Cells::collect(texts.iter().map(T::as_ref)).unwrap();
        let columns = columns.iter().map(column).collect();
        let mut exercise = Self { columns, session: Session::new(language) };
        for (row, output) in outputs.iter().enumerate() {
            exercise.retype(row, output.as_ref());
        }
        exercise
    }

    /// In the toy language, with cells split at spaces.
    fn toy(columns: &[&str], outputs: &str) -> Self {
        let columns: Vec<Vec<_>> = columns.iter().map(|it| it.split(' ').collect()).collect();
        let mut exercise = Self::new(Toy, &columns, &outputs.split(' ').collect::<Vec<_>>());
        exercise.session.options_mut().limits.steps = 60_000;
        exercise
    }

    fn table(&self) -> Batch<'_> {
        batch(&self.columns)
    }

    fn retype(&mut self, row: usize, output: &str) {
        self.session.set_example(batch(&self.columns).row(row), output).unwrap();
    }

    fn vote(&self, options: VoteOptions) -> Vote {
        self.session.vote(&self.table(), &options, None).unwrap()
    }

    fn audit(&self, options: AuditOptions) -> Audit {
        self.session.audit(&self.table(), &options, None).unwrap()
    }

    /// What `program` gives on the rows with no example, with `!` where it has no value.
    fn cells(&self, program: &Program) -> Vec<String> {
        let mut cells = Cells::default();
        program.apply(&self.table(), &mut cells).unwrap();
        let open = cells.iter().skip(self.session.examples.len());
        open.map(|cell| cell.value().unwrap_or("!").to_string()).collect()
    }
}

fn batch(columns: &[Cells]) -> Batch<'_> {
    Batch::new(columns[0].len(), columns.iter().map(Cells::column)).unwrap()
}

#[test]
fn each_inquiry_needs_an_example_and_a_row_to_fill() {
    let mut exercise = Exercise::toy(&["3 4"], "3 4");
    let codes = |it: &Exercise| {
        let (session, table) = (&it.session, &it.table());
        let errors = [
            session.margins(table, None).unwrap_err(),
            session.vote(table, &VoteOptions::default(), None).unwrap_err(),
            session.audit(table, &AuditOptions::default(), None).unwrap_err(),
        ];
        errors.map(|error| error.message().code())
    };
    assert_eq!(codes(&exercise), ["no-rows-to-fill"; 3]);
    exercise.session = Session::new(Toy);
    assert_eq!(codes(&exercise), ["no-examples"; 3]);
}

#[cfg(feature = "deepcoder")]
#[test]
fn lists_are_examined_like_any_other_cells() {
    let inputs = ["[3,9,1,4]", "[8,2,7,5]", "[6,11,2,9]", "[5,13,4,8]"];
    let outputs = ["[1,3,4,9]", "[2,5,7,8]", "[2,6,9,11]", "[4,5,8,13]"];
    let language = AnyLanguage::named("deepcoder").unwrap();
    let mut exercise = Exercise::new(language, &[inputs.into()], &outputs[..3]);
    exercise.session.options_mut().limits.steps = 300_000;
    let margins = exercise.session.margins(&exercise.table(), None).unwrap();
    assert_eq!(margins.stop(), crate::Stop::Finished);
    let audit = exercise.audit(AuditOptions { max_edits: 1, steps: 1, ..AuditOptions::default() });
    assert_eq!(audit.tried(), 1);
    exercise.retype(1, inputs[1]);
    let vote = exercise.vote(VoteOptions::default());
    assert_eq!(
        (vote.votes(), exercise.cells(vote.program().unwrap())),
        (2, [outputs[3].into()].into())
    );
}

#[cfg(all(feature = "grid", feature = "arga"))]
#[test]
fn a_vote_on_grids_outlasts_a_wrong_example() {
    let inputs = ["[[1,0,1]]", "[[0,1,1,0]]", "[[1,1,0,0,1]]", "[[0,0,1,0]]"];
    let outputs = ["[[2,0,2]]", "[[0,2,2,0]]", "[[3,3,0,0,3]]"];
    for name in ["grid", "arga"] {
        let language = AnyLanguage::named(name).unwrap();
        let exercise = Exercise::new(language, &[inputs.into()], &outputs);
        let vote = exercise.vote(VoteOptions::default());
        let cells = exercise.cells(vote.program().unwrap());
        assert_eq!((vote.votes(), cells), (2, ["[[0,0,2,0]]".into()].into()), "{name}");
    }
}
