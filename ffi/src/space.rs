//! Questions and elimination for programs that the host runs itself.

use engine::{Cell, VersionSpace};

use crate::batch::lw_batch;
use crate::boundary::{
    Enum, Mut, Options, Out, Own, Record, Ref, guard, guard_out, require_feature, slice,
};
use crate::cell::lw_cell;
use crate::choices::lw_choices;
use crate::message::lw_message;
use crate::options::lw_policy;
use crate::question::{lw_answer, lw_question};
use crate::status::lw_status;
use crate::text::{lw_string, lw_text};

/// Chooses among programs that the engine cannot run, such as Python from a model, by their outputs
/// alone. Outputs are equal if their texts are, and all errors are equal.
pub(crate) struct lw_space(VersionSpace);

/// Where the programs of a space stand. Only the library makes one, and all its parts live until
/// it is freed.
#[repr(C)]
pub(crate) struct lw_standing {
    /// How many different behaviours are left.
    hypotheses: usize,
    /// The heaviest program of the heaviest behaviour, or `SIZE_MAX` if all are eliminated.
    best: usize,
    /// Each program's share of the weight: 0 if it is eliminated.
    weights: *const f32,
    program_count: usize,
}

/// # Programs that the host runs itself
///
/// `outputs` has a column for each program, with an error cell where it failed. `weights` has a
/// positive prior weight for each program, on any scale, or is empty for equal weights.
#[unsafe(no_mangle)]
unsafe extern "C" fn lw_space_new(
    outputs: Options<lw_batch>,
    weights: *const f32,
    weight_count: usize,
    out: Out<Own<lw_space>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("space");
        // SAFETY: the host's array has the length that it states.
        let weights = unsafe { slice(weights, weight_count, "weights") }?;
        outputs.get()?.whole(|outputs| Ok(Own::new(lw_space(VersionSpace::new(outputs, weights)?))))
    })
}

/// Frees a space.
#[unsafe(no_mangle)]
extern "C" fn lw_space_free(space: Own<lw_space>) {
    space.free();
}

/// Says how questions are chosen. `seed` is for `LW_POLICY_RANDOM`.
#[unsafe(no_mangle)]
extern "C" fn lw_space_set_policy(
    space: Mut<lw_space>,
    policy: Enum<lw_policy>,
    seed: u64,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("space");
        space.get()?.0.set_policy(policy.get(seed)?);
        Ok(())
    })
}

/// Eliminates the programs that do not give `output` on the row with this id.
#[unsafe(no_mangle)]
extern "C" fn lw_space_set_example(
    space: Mut<lw_space>,
    id: u64,
    output: lw_cell,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("space");
        output.read("output", |cell| Ok(space.get()?.0.set_example(id, cell)?))
    })
}

/// Gives the question that would settle most, which has no inputs, or null if none is worth asking.
#[unsafe(no_mangle)]
extern "C" fn lw_space_question(
    space: Ref<lw_space>,
    out: Out<Own<lw_question>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("space");
        Ok(Own::optional(space.get()?.0.question().map(lw_question)))
    })
}

/// Gives the text that puts `question` to a language model. `inputs` has the table's rows in the
/// same order, and `instruction` may be empty.
#[unsafe(no_mangle)]
extern "C" fn lw_space_prompt(
    space: Ref<lw_space>,
    question: Ref<lw_question>,
    inputs: Options<lw_batch>,
    instruction: lw_text,
    out: Out<Record<lw_string>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("space");
        let (space, question) = (&space.get()?.0, &question.get()?.0);
        let instruction = instruction.get("instruction")?;
        inputs
            .get()?
            .whole(|inputs| lw_string::record(&space.prompt(question, inputs, &instruction)?))
    })
}

/// Takes an answer, in place of any earlier one for that row. A value that no program gives
/// eliminates them all. A skip or a model's answer never replaces a person's.
#[unsafe(no_mangle)]
extern "C" fn lw_space_answer(
    space: Mut<lw_space>,
    question: Ref<lw_question>,
    answer: lw_answer,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("space");
        answer.read(|answer| Ok(space.get()?.0.answer(&question.get()?.0, answer)?))
    })
}

/// Takes back the answer or example for the row with this id, if it has one.
#[unsafe(no_mangle)]
extern "C" fn lw_space_retract(
    space: Mut<lw_space>,
    id: u64,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        require_feature!("space");
        space.get().map(|mut space| _ = space.0.retract(id))
    })
}

/// Gives the outputs that the remaining programs have on the row with this id.
#[unsafe(no_mangle)]
extern "C" fn lw_space_alternatives(
    space: Ref<lw_space>,
    id: u64,
    out: Out<Record<lw_choices>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("space");
        lw_choices::record(id, core::iter::empty::<Cell>(), &space.get()?.0.alternatives(id)?)
    })
}

/// Says which programs are left, and which is best.
#[unsafe(no_mangle)]
extern "C" fn lw_space_standing(
    space: Ref<lw_space>,
    out: Out<Record<lw_standing>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        require_feature!("space");
        let space = &space.get()?.0;
        let weights = space.weights();
        Record::new(|parts| {
            Ok(lw_standing {
                hypotheses: space.hypotheses(),
                best: space.best().unwrap_or(usize::MAX),
                program_count: weights.len(),
                weights: parts.array(weights, Ok)?,
            })
        })
    })
}

/// Frees a standing.
#[unsafe(no_mangle)]
extern "C" fn lw_standing_free(standing: Record<lw_standing>) {
    drop(standing);
}
