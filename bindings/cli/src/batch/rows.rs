//! The request that gives rows, some with their outputs, in any language.

use std::borrow::Cow;
use std::time::Instant;

use likewise::{Batch, Cell, Cells, Filled, Session};
use serde_json::Value;

use super::reply::{Ask, Column, Reply};
use super::request::Request;
use crate::deadline::Deadline;
use crate::failure::{Result, Status};

/// Short rows are padded, so a request can stand for more cells than it spells out.
const MAX_CELLS: usize = 100_000_000;

/// A session with all that a request gives, its deadline, and the request's input columns.
pub(super) fn prepare(
    request: &Request,
    received: Instant,
) -> Result<(Session, Deadline, Vec<Cells>)> {
    let Request { inputs, outputs, headers, .. } = request;
    if inputs.len() != outputs.len() {
        let (inputs, outputs) = (inputs.len(), outputs.len());
        let message = format!(
            "`inputs` has {inputs} rows and `outputs` has {outputs}; use null for an output to fill"
        );
        return Err(Status::Usage.because(message));
    }
    let (mut session, deadline) = request.session(request.language()?, received)?;

    let columns = columns(inputs)?;
    let rows = Batch::new(inputs.len(), columns.iter().map(Cells::column))?;
    session.set_headers(headers.iter().take(columns.len()))?;
    session.set_output_header(headers.get(columns.len()).map_or("", String::as_str))?;
    for (row, output) in rows.rows().zip(outputs).filter(|(_, output)| !output.is_null()) {
        session.set_example(row, &*text(output))?;
    }
    request.confirmed.iter().try_for_each(|&row| session.confirm_example(row))?;
    request.stepping.give(&mut session, &rows)?;
    Ok((session, deadline, columns))
}

pub(super) fn answer(request: &Request, received: Instant) -> Result<Reply> {
    let (mut session, deadline, columns) = prepare(request, received)?;
    let rows = Batch::new(request.inputs.len(), columns.iter().map(Cells::column))?;
    let is_fill = request.language()?.name() == "sheet";
    let are_strings = is_fill || request.outputs.iter().any(Value::is_string);
    let value = |cell: Cell<'_>| match cell.value() {
        None => Value::Null,
        Some(text) if are_strings => text.into(),
        Some(text) => serde_json::from_str(text).unwrap_or_default(),
    };
    if let Some(walk) = &request.stepping.walk {
        return walk.answer(&session, deadline, &value);
    }
    let Filled { learned, checked, .. } = session.fill(&rows, Some(&mut |_| deadline.poll()))?;
    let shown = request.stepping.explain(learned.program().ok(), &rows, &value)?;
    let column = learned.program().is_ok().then(|| Column {
        outputs: checked.cells().iter().map(value).collect(),
        unsure: checked.unsure().collect(),
        ask: learned.question().map(|question| Ask {
            row: question.row(),
            options: question.choices().iter().map(|choice| value(choice.value())).collect(),
        }),
        suspects: learned.suspects().iter().map(|suspect| suspect.row()).collect(),
    });
    let feedback = request.hints.feedback(&session, &learned)?;
    Ok(Reply { column, feedback, shown, ..Reply::from(&learned) })
}

fn columns(rows: &[Vec<Value>]) -> Result<Vec<Cells>> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width > likewise::MAX_COLUMNS || width.saturating_mul(rows.len()) > MAX_CELLS {
        return Err(
            Status::TooLarge.because("a request has at most 16,384 columns and 100 million cells")
        );
    }
    let mut columns = vec![Cells::default(); width];
    for row in rows {
        for (index, column) in columns.iter_mut().enumerate() {
            column.push((&*text(row.get(index).unwrap_or(&Value::Null))).into())?;
        }
    }
    Ok(columns)
}

/// Every cell reaches the engine as text: numbers, lists and grids as compact JSON.
pub(super) fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Null => "".into(),
        other => other.to_string().into(),
    }
}
