//! Questions and answers.

use engine::{Answer, Question};

use self::lw_answer_kind::*;
use crate::batch::lw_batch;
use crate::boundary::{Enum, Mut, Options, Out, Outcome, Own, Record, Ref, guard, guard_out};
use crate::cell::lw_cell;
use crate::choices::lw_choices;
use crate::message::lw_message;
use crate::result::lw_result;
use crate::session::lw_session;
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// What should this row's output be?
pub(crate) struct lw_question(pub(crate) Question);

/// The form of an answer.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_answer_kind {
    /// A person picked the choice at the index `choice`.
    LW_ANSWER_CHOICE = 0,
    /// A person gave `value`, which need not be among the choices.
    LW_ANSWER_VALUE = 1,
    /// Do not ask about this row again.
    LW_ANSWER_SKIP = 2,
    /// `value.text` is a language model's whole reply. It counts for the nearest choice, and for
    /// less than a person's answer; if no choice is near, it is refused.
    LW_ANSWER_MODEL = 3,
}

/// An answer to a question.
#[repr(C)]
pub(crate) struct lw_answer {
    kind: Enum<lw_answer_kind>,
    choice: usize,
    value: lw_cell,
}

impl lw_answer {
    pub(crate) fn read(&self, work: impl FnOnce(Answer<'_>) -> Outcome) -> Outcome {
        let kinds = [LW_ANSWER_CHOICE, LW_ANSWER_VALUE, LW_ANSWER_SKIP, LW_ANSWER_MODEL];
        match self.kind.choose(&kinds.map(|kind| (kind, kind)))? {
            LW_ANSWER_CHOICE => work(Answer::Choice(self.choice)),
            LW_ANSWER_VALUE => self.value.read("value", |value| work(Answer::Value(value))),
            LW_ANSWER_SKIP => work(Answer::Skip),
            LW_ANSWER_MODEL => self.value.read("value", |value| work(Answer::Model(value.text))),
        }
    }
}

/// # Questions and answers
///
/// Gives the question that would settle most, or null if none is worth asking.
#[unsafe(no_mangle)]
extern "C" fn lw_result_question(
    result: Ref<lw_result>,
    out: Out<Own<lw_question>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        Ok(Own::optional(result.get()?.0.question().cloned().map(lw_question)))
    })
}

/// Gives the row that the question is about, and the outputs to choose from.
#[unsafe(no_mangle)]
extern "C" fn lw_question_choices(
    question: Ref<lw_question>,
    out: Out<Record<lw_choices>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        let question = &question.get()?.0;
        lw_choices::record(question.row(), question.inputs().iter(), question.choices())
    })
}

/// Frees a question.
#[unsafe(no_mangle)]
extern "C" fn lw_question_free(question: Own<lw_question>) {
    question.free();
}

/// Takes an answer, in place of any earlier one for that row. Learn again to see its effect.
///
/// A person's answer becomes a confirmed example. A model's answer only shifts the weights. That
/// or a skip is ignored if the row has been given an example since.
#[unsafe(no_mangle)]
extern "C" fn lw_session_answer(
    session: Mut<lw_session>,
    question: Ref<lw_question>,
    answer: lw_answer,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        answer.read(|answer| Ok(session.get()?.0.answer(&question.get()?.0, answer)?))
    })
}

/// Says how the cell that is being typed in the row at `index` begins, in place of anything known
/// about that row. It narrows the hypotheses, and is never taken for an example or a slip.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_prefix(
    session: Mut<lw_session>,
    rows: Options<lw_batch>,
    index: usize,
    prefix: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        let prefix = prefix.get("prefix")?;
        rows.get()?.row(index, |row| Ok(session.get()?.0.set_prefix(row, &prefix)?))
    })
}

/// Takes back the answer, prefix or example for the row with this id, if it has one.
#[unsafe(no_mangle)]
extern "C" fn lw_session_retract(
    session: Mut<lw_session>,
    id: u64,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || session.get().map(|mut session| _ = session.0.retract(id)))
}

/// Says in plain language what the column should hold. Only prompts use it.
#[unsafe(no_mangle)]
extern "C" fn lw_session_set_instruction(
    session: Mut<lw_session>,
    instruction: lw_text,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || Ok(session.get()?.0.set_instruction(&instruction.get("instruction")?)?))
}

/// Gives the text that puts `question` to a language model, whose reply is an `LW_ANSWER_MODEL`.
#[unsafe(no_mangle)]
extern "C" fn lw_session_prompt(
    session: Ref<lw_session>,
    question: Ref<lw_question>,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || lw_string::record(&session.get()?.0.prompt(&question.get()?.0)))
}
