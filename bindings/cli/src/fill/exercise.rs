//! A table with its column to fill, in the engine's terms. Any command that learns from a table
//! starts here.

use likewise::{Batch, Cell, Cells, Conventions, Kind, MAX_EXAMPLES, Program, Session, Sheet};

use super::locale::Locale;
use crate::failure::{Result, Status};
use crate::table::{
    Body, Layout, Reading, Table, is_empty, no_examples, occupancy, partly_filled, too_many_cells,
};

#[derive(clap::Args)]
pub(crate) struct Choosing {
    /// The column to fill, by name, letter or number [default: the partly filled one]
    #[arg(short, long, value_name = "COLUMN")]
    column: Option<String>,
    /// A column to learn from; may be repeated [default: all the others]
    #[arg(long, value_name = "COLUMN")]
    from: Vec<String>,
    /// A partly typed column that shows a step on the way; may be repeated
    #[arg(long, value_name = "COLUMN")]
    helper: Vec<String>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    locale: Locale,
}

impl Choosing {
    fn helpers(&self, layout: &Layout) -> Result<Vec<usize>> {
        self.helper.iter().map(|name| layout.column(name)).collect()
    }

    /// The table's layout and data rows, the column to fill, and the columns to learn from.
    fn locate(&self, table: &Table) -> Result<(Layout, Body, usize, Vec<usize>)> {
        let grid = table.grid();
        let mut layout = Layout::find(grid, &self.reading.hints, &[])?;
        if layout.names.len() == 1 && matches!(table, Table::Text(..)) {
            layout = layout.keeping_blank_rows();
        }
        let body = layout.body(grid, 0, true);
        let mut columns = occupancy(grid, &body.rows, layout.names.len());
        let helpers = self.helpers(&layout)?;
        // A helper or a column of marks is not waiting to be filled, however few values it has.
        helpers.iter().for_each(|&helper| columns[helper].values = body.rows.len());
        if let Some(marks) = layout.marks {
            columns[marks].values = body.rows.len();
        }
        let target = match &self.column {
            Some(reference) => layout.column(reference)?,
            None => partly_filled(&layout, &columns, body.rows.len())?,
        };
        if helpers.contains(&target) {
            return Err(Status::Usage.because("`--helper` names the column to fill"));
        }
        if columns[target].values == 0 {
            let message = no_examples(&layout, &[target], body.rows.len());
            return Err(Status::NoExamples.because(message));
        }
        // A long row may have pushed an input into the column, unless all the examples' rows are long.
        let is_long = |&row: &usize| grid.row(row).len() > layout.sound_width(target);
        let mut typed = body.rows.iter().copied().filter(|&row| !grid.is_open(row, target));
        if let Some(row) = typed.clone().find(is_long).filter(|_| !typed.all(|row| is_long(&row))) {
            return Err(too_many_cells(row));
        }
        let mut inputs: Vec<_> =
            self.from.iter().map(|name| layout.column(name)).collect::<Result<_>>()?;
        if inputs.is_empty() {
            let is_input = |at: usize| {
                at != target
                    && Some(at) != layout.marks
                    && !helpers.contains(&at)
                    && columns[at].values > 0
                    && !grid.is_column_hidden(at)
            };
            inputs.extend((0..columns.len()).filter(|&at| is_input(at)));
        } else if inputs.contains(&target) {
            return Err(Status::Usage.because("`--from` names the column to fill"));
        }
        Ok((layout, body, target, inputs))
    }
}

/// The engine counts rows within `body.rows`, and names each by its number in a spreadsheet.
pub(crate) struct Exercise {
    pub(crate) table: Table,
    pub(crate) layout: Layout,
    pub(crate) body: Body,
    pub(crate) target: usize,
    /// The table's column for each of the engine's.
    pub(crate) inputs: Vec<usize>,
    /// Whether `--from` named the inputs, in which case a prompt shows them all.
    has_named_inputs: bool,
    helpers: Vec<usize>,
    pub(super) conventions: Conventions,
    pub(super) cells: Vec<Cells>,
    ids: Vec<u64>,
}

impl Exercise {
    pub(crate) fn read(choosing: &Choosing) -> Result<Self> {
        Self::choose(choosing).map_err(|failure| choosing.reading.blame(failure))
    }

    fn choose(choosing: &Choosing) -> Result<Self> {
        let look_further: &[_] = match choosing.column {
            Some(_) => &[Status::NoExamples, Status::Usage],
            None => &[Status::NoExamples],
        };
        let source = choosing.reading.open(&[])?;
        let (table, (layout, body, target, inputs)) =
            source.read(look_further, |table| choosing.locate(table))?;
        let cells = table.grid().gather(&body.rows, &inputs)?;
        let ids = body.rows.iter().map(|&row| row as u64 + 1).collect();
        let conventions = choosing.locale.conventions();
        let helpers = choosing.helpers(&layout)?;
        let has_named_inputs = !choosing.from.is_empty();
        Ok(Self {
            table,
            layout,
            body,
            target,
            inputs,
            has_named_inputs,
            helpers,
            conventions,
            cells,
            ids,
        })
    }

    /// Leaves out the rows that a workbook hides, so that no prompt can show them.
    pub(crate) fn remove_hidden_rows(&mut self) -> Result<()> {
        let grid = self.table.grid();
        self.body.rows.retain(|&row| !grid.is_row_hidden(row));
        self.ids.retain(|&id| !grid.is_row_hidden(id as usize - 1));
        self.cells = grid.gather(&self.body.rows, &self.inputs)?;
        Ok(())
    }

    pub(crate) fn batch(&self) -> Result<Batch<'_>> {
        Ok(Batch::new(self.ids.len(), self.cells.iter().map(Cells::column))?.with_ids(&self.ids)?)
    }

    /// What the column to fill already holds in a data row.
    pub(crate) fn typed(&self, index: usize) -> Option<Cell<'_>> {
        Some(self.table.grid().own_cell(self.body.rows[index], self.target))
            .filter(|&cell| !is_empty(cell))
    }

    /// Whether a data row has a cell to fill.
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.table.grid().is_open(self.body.rows[index], self.target)
    }

    /// The data rows that hold an example, with that example.
    pub(crate) fn examples(&self) -> impl Iterator<Item = (usize, Cell<'_>)> {
        let typed = (0..self.ids.len()).filter_map(|index| Some((index, self.typed(index)?)));
        typed.filter(|(_, cell)| cell.kind != Kind::Error).take(MAX_EXAMPLES)
    }

    /// The number of the header's row, if the program gives its cell too.
    pub(super) fn header_that_fits(&self, program: &Program) -> Result<Option<usize>> {
        let Some(header) = self.layout.header else { return Ok(None) };
        let (cells, mut output) =
            (self.table.grid().gather(&[header], &self.inputs)?, Cells::default());
        program.apply(&Batch::new(1, cells.iter().map(Cells::column))?, &mut output)?;
        let name = &self.layout.names[self.target];
        Ok((!name.is_empty() && output.get(0).text == name).then_some(header + 1))
    }

    /// Prints which inputs the prompts of `session` show, if they omit any.
    pub(super) fn report_prompt_columns(&self, session: &Session) -> Result<()> {
        let columns = session.prompt_columns()?;
        if columns.len() < self.inputs.len() {
            let labels = self.layout.labels(columns.iter().map(|&column| self.inputs[column]));
            let labels = if columns.is_empty() { "no input column" } else { &labels };
            crate::terminal::note(format_args!(
                "The prompt shows {labels}; `--from` names the columns to show."
            ));
        }
        Ok(())
    }

    /// A session with the headers, the examples and the helpers.
    pub(crate) fn session(&self) -> Result<Session> {
        let (mut session, rows) =
            (Session::new(Sheet::new(self.conventions.clone())), self.batch()?);
        session.set_headers(self.inputs.iter().map(|&column| self.layout.label(column)))?;
        session.set_output_header(&self.layout.label(self.target))?;
        if self.has_named_inputs {
            session.set_prompt_columns(Some(&Vec::from_iter(0..self.inputs.len())))?;
        }
        self.examples().try_for_each(|(index, cell)| session.set_example(rows.row(index), cell))?;
        for (subgoal, &helper) in self.helpers.iter().enumerate() {
            let cells = self.body.rows.iter().map(|&row| self.table.grid().cell(row, helper));
            for (row, cell) in rows.rows().zip(cells).filter(|&(_, cell)| !is_empty(cell)) {
                session.set_subgoal(subgoal, row, cell)?;
            }
        }
        Ok(session)
    }
}
