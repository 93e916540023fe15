//! A language that the host declares.

#![cfg_attr(not(feature = "host"), allow(unused, reason = "each call only refuses"))]

use alloc::vec::Vec;
use core::ffi::c_void;

#[cfg(feature = "host")]
use engine::{HostOperator, HostOutput, HostType, HostValue, Representation};

use self::lw_representation::*;
use crate::boundary::{
    Enum, Failure, Mut, Out, Own, Record, Ref, guard, guard_out, slice, with_feature,
};
use crate::language::lw_language;
use crate::message::lw_message;
use crate::status::lw_status;
use crate::text::lw_text;

/// A language of your own, as it is being declared. Its types are the nonterminals of its grammar.
pub(crate) struct lw_grammar(#[cfg(feature = "host")] engine::HostGrammar);

/// How the values of a type cross to and from your callbacks. Two are equal if they cross alike.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum lw_representation {
    /// Any `int64_t` but the least: the faster of the two. Its cell is the number in decimal.
    LW_REPRESENTATION_INTEGER = 0,
    /// Text as long as a cell's, in any format of yours. Its cell is that text.
    LW_REPRESENTATION_TEXT = 1,
}

/// A value of one of your types. Only the field of the type's representation counts.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_value {
    integer: i64,
    text: lw_text,
}

/// Sets `result`, which starts as 0 and "", and returns true, or returns false if it does not apply.
/// The arguments' texts are UTF-8 and live until it returns. The result's text may be a part of
/// them, or lie in a buffer of yours: it is copied before this thread calls you again.
///
/// It must give the same result for the same arguments, and is called on any thread that learns or
/// applies a program. `context` must outlive all that is made from the grammar.
pub(crate) type lw_callback = Option<
    extern "C" fn(context: *mut c_void, arguments: *const lw_value, result: &mut lw_value) -> bool,
>;

/// cbindgen:ignore
#[cfg(feature = "host")]
mod callback {
    use super::*;

    /// An inverse takes a result and all but one of at most eight arguments.
    const MAX_ARGUMENTS: usize = 8;

    pub(super) struct Callback {
        function: extern "C" fn(*mut c_void, *const lw_value, &mut lw_value) -> bool,
        context: *mut c_void,
    }

    // SAFETY: the header tells the host that its callbacks run on any thread.
    unsafe impl Send for Callback {}
    // SAFETY: as above.
    unsafe impl Sync for Callback {}

    impl Callback {
        pub(super) fn new(function: lw_callback, context: *mut c_void) -> Result<Self, Failure> {
            Ok(Self { function: function.ok_or(Failure::null("callback"))?, context })
        }

        pub(super) fn call<'a>(
            &self,
            values: impl Iterator<Item = HostValue<'a>>,
            output: &mut HostOutput<'_>,
        ) {
            let mut result = lw_value { integer: 0, text: lw_text::lend("") };
            let mut arguments = [result; MAX_ARGUMENTS];
            for (argument, value) in arguments.iter_mut().zip(values) {
                *argument =
                    lw_value { integer: value.integer(), text: lw_text::lend(value.text()) };
            }
            if (self.function)(self.context, arguments.as_ptr(), &mut result) {
                // The host need not have set the other field.
                if output.representation() == Representation::Integer {
                    output.set_integer(result.integer);
                } else if let Ok(text) = result.text.get("result") {
                    output.push_text(&text);
                }
            }
        }
    }
}

/// # A language of your own
///
/// Makes a grammar with nothing in it. It needs the feature `host`.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_new(
    out: Out<Own<lw_grammar>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("host", { Ok(Own::new(lw_grammar(engine::HostGrammar::default()))) })
    })
}

/// Frees a grammar. The languages made from it are not affected.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_free(grammar: Own<lw_grammar>) {
    grammar.free();
}

/// Adds a type. Types are numbered from 0 as they are added, so an enum of yours can name them.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_type(
    grammar: Mut<lw_grammar>,
    representation: Enum<lw_representation>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            let representation = representation.choose(&[
                (LW_REPRESENTATION_INTEGER, Representation::Integer),
                (LW_REPRESENTATION_TEXT, Representation::Text),
            ])?;
            Ok(grammar.get()?.0.add_type(representation).map(drop)?)
        })
    })
}

/// Lets programs read an input column as a value of a type, under the name `x0`, `x1`, and so on.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_input(
    grammar: Mut<lw_grammar>,
    column: usize,
    of: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", { Ok(grammar.get()?.0.add_input(column, HostType(of))?) })
    })
}

/// Adds a constant of an integer type.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_integer(
    grammar: Mut<lw_grammar>,
    value: i64,
    of: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            Ok(grammar.get()?.0.add_constant(HostValue::Integer(value), HostType(of))?)
        })
    })
}

/// Adds a constant of a text type.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_text(
    grammar: Mut<lw_grammar>,
    value: lw_text,
    of: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            Ok(grammar
                .get()?
                .0
                .add_constant(HostValue::Text(&value.get("value")?), HostType(of))?)
        })
    })
}

/// Adds an operator on up to eight arguments of the given types, which programs write as
/// `(name arguments...)`, or as `name` if it has none. `out`, if not null, gets its number.
#[unsafe(no_mangle)]
unsafe extern "C" fn lw_grammar_add_operator(
    grammar: Mut<lw_grammar>,
    name: lw_text,
    arguments: *const usize,
    argument_count: usize,
    result: usize,
    callback: lw_callback,
    context: *mut c_void,
    out: Out<usize>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            // SAFETY: the host's array has the length that it states.
            let arguments = unsafe { slice(arguments, argument_count, "arguments") }?;
            let arguments: Vec<_> = arguments.iter().map(|&of| HostType(of)).collect();
            let callback = callback::Callback::new(callback, context)?;
            let operator = grammar.get()?.0.add_operator(
                &name.get("name")?,
                &arguments,
                HostType(result),
                move |values, output| callback.call(values.iter().copied(), output),
            )?;
            out.write_if_wanted(|| Ok(operator.0))
        })
    })
}

/// Adds `(name test yes no)`, which is `yes` where `test` is the integer 1 and `no` elsewhere.
/// With one on the type of whole programs, the search can split the examples into cases.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_conditional(
    grammar: Mut<lw_grammar>,
    name: lw_text,
    test: usize,
    of: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            Ok(grammar.get()?.0.add_conditional(
                &name.get("name")?,
                HostType(test),
                HostType(of),
            )?)
        })
    })
}

/// Adds `(name left right)`, which joins two texts. The search then spells outputs piece by piece.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_concatenation(
    grammar: Mut<lw_grammar>,
    name: lw_text,
    of: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            Ok(grammar.get()?.0.add_concatenation(&name.get("name")?, HostType(of))?)
        })
    })
}

/// Says that swapping the two arguments of the operator with this number never changes its value.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_set_commutative(
    grammar: Mut<lw_grammar>,
    number: usize,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", { Ok(grammar.get()?.0.set_commutative(HostOperator(number))?) })
    })
}

/// Lets the search work back through the operator with this number. The callback gets a result and
/// then the other arguments in order, and gives what `argument`, counted from 0, must be. It may
/// guess: a program is always checked by running it.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_add_inverse(
    grammar: Mut<lw_grammar>,
    number: usize,
    argument: usize,
    callback: lw_callback,
    context: *mut c_void,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard(error, || {
        with_feature!("host", {
            let callback = callback::Callback::new(callback, context)?;
            Ok(grammar.get()?.0.add_inverse(
                HostOperator(number),
                argument,
                move |result, others, output| {
                    callback.call([result].into_iter().chain(others.iter().copied()), output);
                },
            )?)
        })
    })
}

/// Makes the language, as declared so far, whose programs give a value of the type `result`.
#[unsafe(no_mangle)]
extern "C" fn lw_grammar_language(
    grammar: Ref<lw_grammar>,
    result: usize,
    out: Out<Own<lw_language>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("host", {
            Ok(Own::new(lw_language(grammar.get()?.0.language(HostType(result))?)))
        })
    })
}
