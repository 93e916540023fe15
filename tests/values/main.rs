//! A filled cell holds the rule's value, or it is marked.

mod ambiguity;
mod round_trips;
mod typed;

use likewise::{Batch, Cell, Cells, Conventions, Filled, Kind, Session, Sheet};

/// An owned cell.
#[derive(Clone, Debug, PartialEq)]
struct Value {
    kind: Kind,
    text: String,
    number: f64,
}

impl Value {
    fn as_cell(&self) -> Cell<'_> {
        Cell { kind: self.kind, text: &self.text, number: self.number }
    }
}

fn create_text(text: &str) -> Value {
    Value { kind: Cell::from(text).kind, text: text.into(), number: 0.0 }
}

fn create_number(text: &str, number: f64) -> Value {
    Value { kind: Kind::Number, text: text.into(), number }
}

fn create_date(text: &str, serial: f64) -> Value {
    Value { kind: Kind::DateTime, text: text.into(), number: serial }
}

/// Input columns, whose first rows have examples.
#[derive(Default)]
struct Table {
    columns: Vec<Cells>,
    examples: Vec<Value>,
    row_count: usize,
    conventions: Conventions,
    proposals: Vec<&'static str>,
}

impl Table {
    fn new(columns: &[Vec<Value>], examples: &[Value]) -> Self {
        let collect =
            |column: &Vec<Value>| Cells::collect(column.iter().map(Value::as_cell)).unwrap();
        Self {
            columns: columns.iter().map(collect).collect(),
            examples: examples.into(),
            row_count: columns[0].len(),
            ..Self::default()
        }
    }

    fn from_texts(inputs: &[&str], examples: &[&str]) -> Self {
        let convert =
            |texts: &[&str]| texts.iter().map(|text| create_text(text)).collect::<Vec<_>>();
        Self::new(&[convert(inputs)], &convert(examples))
    }

    fn create_batch(&self) -> Batch<'_> {
        Batch::new(self.row_count, self.columns.iter().map(Cells::column)).unwrap()
    }

    fn create_session(&self) -> Session {
        let (mut session, batch) =
            (Session::new(Sheet::new(self.conventions.clone())), self.create_batch());
        for (row, example) in self.examples.iter().enumerate() {
            session.set_example(batch.row(row), example.as_cell()).unwrap();
        }
        self.proposals.iter().for_each(|reply| session.add_proposal(reply).unwrap());
        session
    }

    fn fill(&self) -> Filled {
        self.create_session().fill(&self.create_batch(), None).unwrap()
    }

    /// The text of each filled cell, with `?` after it if it is marked.
    fn fill_texts(&self) -> Vec<String> {
        let checked = self.fill().checked;
        let format_cell = |(cell, doubt): (Cell<'_>, &Option<_>)| {
            format!("{}{}", cell.text, if doubt.is_some() { "?" } else { "" })
        };
        checked
            .cells()
            .iter()
            .zip(checked.doubts())
            .skip(self.examples.len())
            .map(format_cell)
            .collect()
    }

    fn fill_values(&self) -> Vec<Value> {
        let filled = self.fill();
        let cells = filled.checked.cells().iter().skip(self.examples.len());
        cells.map(|Cell { kind, text, number }| Value { kind, text: text.into(), number }).collect()
    }
}
