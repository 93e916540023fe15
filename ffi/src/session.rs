//! A session: rows, examples and proposals go in, and results come out.

use alloc::vec::Vec;
use core::ffi::c_void;

use engine::Session;

use crate::batch::lw_batch;
use crate::boundary::{
    Mut, Options, Out, Outcome, Own, Record, Ref, guard, guard_out, slice, with_feature,
};
use crate::cell::lw_cell;
use crate::cells::lw_cells;
use crate::column::lw_column;
use crate::language::lw_language;
use crate::message::lw_message;
use crate::options::lw_options;
use crate::poll::{lw_poll, polling};
use crate::result::lw_result;
use crate::status::lw_status;
use crate::text::lw_text;

/// What is known about one column to fill. It holds the examples and a bounded sample of the rows,
/// so its size does not grow with the table's.
pub(crate) struct lw_session(pub(crate) Session);

/// # Sessions
///
/// Makes a session with no rows and default options. A null `language` is `sheet`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_new(
    language: Ref<lw_language>,
    out: Out<Own<lw_session>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let language = match language.optional()? {
            Some(language) => language.0.clone(),
            None => with_feature!("sheet", { Ok(engine::Sheet::default().into()) })?,
        };
        Ok(Own::new(lw_session(Session::new(language))))
    })
}

/// Makes a copy that goes its own way, such as one for a worker thread.
#[unsafe(no_mangle)]
extern "C" fn lw_session_clone(
    session: Ref<lw_session>,
    out: Out<Own<lw_session>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || Ok(Own::new(lw_session(session.get()?.0.clone()))))
}

/// Frees a session.
#[unsafe(no_mangle)]
extern "C" fn lw_session_free(session: Own<lw_session>) {
    session.free();
}

/// Replaces all the options. Null restores the defaults.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_options(
    session: Mut<lw_session>,
    options: Options<lw_options>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        *session.get()?.0.options_mut() = options.or_default()?.get()?;
        Ok(())
    })
}

/// Names the input columns, for descriptions, prompts and saved programs.
#[unsafe(no_mangle)]
unsafe extern "C" fn lw_session_set_headers(
    session: Mut<lw_session>,
    names: *const lw_text,
    count: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        // SAFETY: the host's array has the length that it states.
        let names = unsafe { slice(names, count, "names") }?.iter().map(|name| name.get("names"));
        Ok(session.get()?.0.set_headers(names.collect::<Outcome<Vec<_>>>()?)?)
    })
}

/// Names the column to fill.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_output_header(
    session: Mut<lw_session>,
    name: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.set_output_header(&name.get("name")?)?))
}

/// Shows the session more of the table, of which it keeps a sample. How the rows are cut into
/// batches makes no difference.
#[unsafe(no_mangle)]
extern "C" fn lw_session_add_rows(
    session: Mut<lw_session>,
    rows: Options<lw_batch>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let session = &mut session.get()?.0;
        rows.get()?.in_parts(|rows| Ok(session.add_rows(rows)?))
    })
}

/// Puts the row at `index` in the sample for good, such as one of `lw_marks.rows_to_keep`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_keep_row(
    session: Mut<lw_session>,
    rows: Options<lw_batch>,
    index: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || rows.get()?.row(index, |row| Ok(session.get()?.0.keep_row(row)?)))
}

/// Forgets the rows, as when the table has been edited. The examples stay.
#[unsafe(no_mangle)]
extern "C" fn lw_session_clear_rows(
    session: Mut<lw_session>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || session.get().map(|mut session| session.0.clear_rows()))
}

/// Says what the row at `index` should give, replacing any example for the row with that id.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_example(
    session: Mut<lw_session>,
    rows: Options<lw_batch>,
    index: usize,
    output: lw_cell,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let session = &mut session.get()?.0;
        let set =
            |row: engine::Row| output.read("output", |cell| Ok(session.set_example(row, cell)?));
        rows.get()?.row(index, set)
    })
}

/// Takes each cell of a partly filled column, unless it is blank, as the example for its row. The
/// column may end before the rows do. If an example is refused, those above it stay.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_examples(
    session: Mut<lw_session>,
    rows: Options<lw_batch>,
    outputs: Option<&lw_column>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let (session, rows) = (&mut session.get()?.0, rows.get()?);
        rows.each_given(outputs, "outputs", |row, cell| Ok(session.set_example(row, cell)?))
    })
}

/// Says that a person has vouched for the example in the row with this id, so it is no slip.
#[unsafe(no_mangle)]
extern "C" fn lw_session_confirm_example(
    session: Mut<lw_session>,
    id: u64,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.confirm_example(id)?))
}

/// Adds a language model's raw reply, as a hint for the search.
#[unsafe(no_mangle)]
extern "C" fn lw_session_add_proposal(
    session: Mut<lw_session>,
    reply: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.add_proposal(&reply.get("reply")?)?))
}

/// Forgets every proposal.
#[unsafe(no_mangle)]
extern "C" fn lw_session_clear_proposals(
    session: Mut<lw_session>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || session.get().map(|mut session| session.0.clear_proposals()))
}

/// Finds the programs that explain the examples, and weighs them. `poll` may be null.
///
/// It fails if there is no example, or if two contradict each other and nothing shows which is the
/// slip. A search that is cancelled, runs out or finds nothing is a success, and the session stays
/// usable: see `lw_result_summary`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_learn(
    session: Mut<lw_session>,
    poll: lw_poll,
    context: *mut c_void,
    out: Out<Own<lw_result>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let session = &mut session.get()?.0;
        Ok(Own::new(lw_result(polling(poll, context, |poll| session.learn(poll))?)))
    })
}

/// Fills the whole of `table`, which takes the place of any rows added before, into `cells`.
///
/// It learns, checks every row, and learns again if that turns up kinds of row that the sample
/// lacked. It fails as `lw_session_learn` does, and with `LW_NO_PROGRAM` if it has nothing to fill
/// with. `poll` may be null, and so may `out` if the cells are all that you want.
///
/// If `poll` cancels, a few thousand rows are still filled with the best program so far. Any others
/// are left empty, and marked `LW_DOUBT_CANCELLED`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_fill(
    session: Mut<lw_session>,
    table: Options<lw_batch>,
    poll: lw_poll,
    context: *mut c_void,
    cells: Mut<lw_cells>,
    out: Out<Own<lw_result>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let (session, mut cells) = (&mut session.get()?.0, cells.get()?);
        let fill =
            |table: &engine::Batch| Ok(polling(poll, context, |poll| session.fill(table, poll))?);
        let filled = table.get()?.whole(fill)?;
        filled.learned.program()?;
        cells.check(|checked| {
            *checked = filled.checked;
            Ok(())
        })?;
        out.write_if_wanted(|| Ok(Own::new(lw_result(filled.learned))))
    })
}
