//! A column to fill, with the right value of every row.

use likewise::{Batch, Cells};

/// A column to fill, with the right value of every row.
#[derive(Clone, Debug)]
pub struct Task {
    /// Unique within its suite.
    pub name: String,
    /// The names of the inputs, then that of the output. Most public suites have none.
    pub headers: Vec<String>,
    /// The input columns. A series has none.
    pub inputs: Vec<Cells>,
    /// The right output of each row.
    pub outputs: Vec<String>,
}

impl Task {
    /// A task from rows that hold their inputs and then their output.
    pub fn new(
        name: String,
        headers: Vec<String>,
        mut rows: Vec<Vec<String>>,
    ) -> crate::Result<Self> {
        let width =
            if headers.is_empty() { rows.first().map_or(0, Vec::len) } else { headers.len() };
        if width == 0 || rows.len() < 2 || rows.iter().any(|row| row.len() != width) {
            return Err(format!("{name} needs two rows or more, all of one width").into());
        }
        let outputs = rows.iter_mut().filter_map(Vec::pop).collect();
        let column = |at: usize| Cells::collect(rows.iter().map(|row| row[at].as_str()));
        let inputs = (0..width - 1).map(column).collect::<Result<_, _>>()?;
        Ok(Self { name, headers, inputs, outputs })
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.outputs.len()
    }

    /// The inputs of one row.
    pub fn row(&self, row: usize) -> Vec<&str> {
        self.inputs.iter().map(|column| column.get(row).text).collect()
    }

    /// Every row, as the engine takes them.
    pub fn batch(&self) -> Batch<'_> {
        Batch::new(self.height(), self.inputs.iter().map(Cells::column))
            .expect("a task's columns are equally long")
    }
}
