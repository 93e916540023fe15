//! Programs a step at a time: subgoals, explanations and the loop in the host's hands.

use alloc::vec::Vec;
use core::ffi::c_void;

use engine::{Cells, Step, Walk};

use crate::batch::lw_batch;
use crate::boundary::{
    Mut, Options, Out, Outcome, Own, Parts, Record, Ref, guard, guard_out, require_feature,
};
use crate::cell::lw_cell;
use crate::column::{Scratch, lw_column};
use crate::message::lw_message;
use crate::poll::{lw_poll, polling};
use crate::program::lw_program;
use crate::session::lw_session;
use crate::status::lw_status;
use crate::text::lw_text;

/// One step of a program, with its values.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_step {
    /// The step as an s-expression. In an explanation, `#1` stands for the first step.
    text: lw_text,
    /// What it gives in plain words, or null.
    description: *const lw_message,
    /// What it gives on each row: an error cell where it does not apply.
    values: *const lw_cell,
}

/// Some steps. Only the library makes one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_steps {
    steps: *const lw_step,
    step_count: usize,
    /// How many values each step has.
    row_count: usize,
}

/// A program that the host builds a step at a time. Clone it to keep a beam of them.
pub(crate) struct lw_walk(Walk);

/// What the steps of a walk leave to do, on the rows that have an example. Only the library makes
/// one, and all its parts live until it is freed.
#[repr(C)]
pub(crate) struct lw_walk_task {
    /// The id of each row.
    ids: *const u64,
    row_count: usize,
    /// The columns that the next step may read as `x0`, `x1` and so on, one after another. The
    /// values of each step join them, except in `robustfill`.
    inputs: *const lw_cell,
    column_count: usize,
    /// What is still to be made. In `robustfill`, the text of each step comes off the front.
    outputs: *const lw_cell,
}

fn copy<'a>(
    columns: impl IntoIterator<Item = &'a Cells>,
    parts: &Parts,
) -> Outcome<*const lw_cell> {
    parts.array(columns.into_iter().flat_map(Cells::iter), |cell| lw_cell::copy(cell, parts))
}

impl lw_steps {
    fn record(steps: Vec<Step>, row_count: usize) -> Outcome<Record<Self>> {
        Record::new(|parts| {
            let step = |step: &Step| {
                Ok(lw_step {
                    text: lw_text::copy(step.text(), parts)?,
                    description: lw_message::optional(step.description().cloned(), parts)?,
                    values: copy([step.values()], parts)?,
                })
            };
            Ok(Self { steps: parts.array(&steps, step)?, step_count: steps.len(), row_count })
        })
    }
}

/// # Steps
///
/// Gives the program as steps with their values on `rows`, each after the steps that it reads.
#[unsafe(no_mangle)]
extern "C" fn lw_program_explain(
    program: Ref<lw_program>,
    rows: Options<lw_batch>,
    out: Out<Record<lw_steps>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        let program = &program.get()?.0;
        rows.get()?.whole(|rows| lw_steps::record(program.explain(rows)?, rows.len()))
    })
}

/// Frees the steps.
#[unsafe(no_mangle)]
extern "C" fn lw_steps_free(steps: Record<lw_steps>) {
    drop(steps);
}

/// Takes each cell of a partly filled column, unless it is blank, as what an intermediate step
/// should give on its row. Subgoals are numbered from 0 in the order in which a program would reach
/// them. A wrong one costs time and never the answer. The column may end before the rows do.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_subgoal(
    session: Mut<lw_session>,
    subgoal: usize,
    rows: Options<lw_batch>,
    values: Option<&lw_column>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("steps");
        let (session, rows) = (&mut session.get()?.0, rows.get()?);
        rows.each_given(values, "values", |row, cell| Ok(session.set_subgoal(subgoal, row, cell)?))
    })
}

/// Forgets every subgoal.
#[unsafe(no_mangle)]
extern "C" fn lw_session_clear_subgoals(
    session: Mut<lw_session>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || session.get().map(|mut session| session.0.clear_subgoals()))
}

/// Starts a walk on the session's examples and options as they are now.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_new(
    session: Ref<lw_session>,
    out: Out<Own<lw_walk>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        Ok(Own::new(lw_walk(session.get()?.0.walk()?)))
    })
}

/// Makes a copy that goes its own way.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_clone(
    walk: Ref<lw_walk>,
    out: Out<Own<lw_walk>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        Ok(Own::new(lw_walk(walk.get()?.0.clone())))
    })
}

/// Frees a walk.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_free(walk: Own<lw_walk>) {
    walk.free();
}

/// Gives the task that is left, for a model to look at.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_current_task(
    walk: Ref<lw_walk>,
    out: Out<Record<lw_walk_task>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        let walk = &walk.get()?.0;
        Record::new(|parts| {
            Ok(lw_walk_task {
                ids: parts.array(walk.rows(), |&id| Ok(id))?,
                row_count: walk.rows().len(),
                inputs: copy(walk.inputs(), parts)?,
                column_count: walk.inputs().len(),
                outputs: copy([walk.outputs()], parts)?,
            })
        })
    })
}

/// Frees the task.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_task_free(task: Record<lw_walk_task>) {
    drop(task);
}

/// Solves what is left of the task, and gives the first step of each solution, the likeliest
/// first. Their values are the subgoals. `poll` may be null.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_subgoals(
    walk: Ref<lw_walk>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_steps>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        let walk = &walk.get()?.0;
        lw_steps::record(polling(poll, context, |poll| walk.subgoals(poll))?, walk.rows().len())
    })
}

/// Gives the steps that reach `subgoal` or else come nearest to it, the best first. It has a cell
/// for each row of the task, or an error cell where it says nothing. If it is null, they are the
/// single steps that come nearest to the outputs. `poll` may be null.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_suggest_steps(
    walk: Ref<lw_walk>,
    subgoal: Option<&lw_column>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Record<lw_steps>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        let (walk, mut scratch) = (&walk.get()?.0, Scratch::default());
        let source = subgoal.map(lw_column::check).transpose()?;
        let subgoal =
            source.as_ref().map(|it| it.column(0..it.length, &mut scratch)).transpose()?;
        let steps = polling(poll, context, |poll| walk.suggest_steps(subgoal, poll))?;
        lw_steps::record(steps, walk.rows().len())
    })
}

/// Runs a step, written as an s-expression on the task's inputs, and updates the task. If the step
/// cannot be read, does not apply to every example or departs from an output, nothing changes.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_take(
    walk: Mut<lw_walk>,
    step: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("steps");
        Ok(walk.get()?.0.take(&step.get("step")?)?)
    })
}

/// Gives the whole program once the steps give every output, and `LW_NO_PROGRAM` until then.
#[unsafe(no_mangle)]
extern "C" fn lw_walk_program(
    walk: Ref<lw_walk>,
    out: Out<Own<lw_program>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("steps");
        Ok(Own::new(lw_program(walk.get()?.0.program()?)))
    })
}
