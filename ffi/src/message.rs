//! Words for people, as a tree that C reads without further calls.

use alloc::string::ToString;
use core::ptr::null;

use engine::{Argument, Message};

use crate::boundary::{Outcome, Parts, Record};
use crate::text::lw_text;

/// An error, a reason for doubt or a description. Show `text`, or translate by `code` and fill in
/// the arguments. Only the library makes one, and all its parts live until it is freed.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct lw_message {
    /// The whole message in English.
    text: lw_text,
    /// A key that is stable across releases, such as `examples-conflict`. It is empty in an
    /// argument that needs no translation: a number, a header, the text of a cell.
    code: lw_text,
    /// The English wording, with `{}` where each argument goes.
    wording: lw_text,
    /// What stands for each `{}`, in order.
    arguments: *const *const lw_message,
    argument_count: usize,
}

impl lw_message {
    pub(crate) fn record(message: &Message) -> Outcome<Record<Self>> {
        Record::new(|parts| Self::new(message, parts))
    }

    /// Copies a message into a record, or gives null.
    pub(crate) fn optional(message: Option<Message>, parts: &Parts) -> Outcome<*const Self> {
        message.map_or(Ok(null()), |message| parts.one(Self::new(&message, parts)?))
    }

    fn new(message: &Message, parts: &Parts) -> Outcome<Self> {
        let (code, wording) = (message.code(), message.template());
        Self::assemble(&message.to_string(), code, wording, message.arguments(), parts)
    }

    /// A message that does not come from the engine. `subject` stands for its `{}`, if it has one.
    pub(crate) fn about(
        code: &'static str,
        wording: &'static str,
        subject: &str,
        parts: &Parts,
    ) -> Outcome<Self> {
        let arguments = wording.contains("{}").then(|| Argument::Text(subject.into()));
        Self::assemble(&wording.replace("{}", subject), code, wording, arguments.as_slice(), parts)
    }

    fn assemble(
        text: &str,
        code: &'static str,
        wording: &'static str,
        arguments: &[Argument],
        parts: &Parts,
    ) -> Outcome<Self> {
        let place = |argument: &Argument| {
            parts.one(match argument {
                Argument::Text(text) => Self::assemble(text, "", "", &[], parts)?,
                Argument::Message(phrase) => Self::new(phrase, parts)?,
            })
        };
        Ok(Self {
            text: lw_text::copy(text, parts)?,
            code: lw_text::copy(code, parts)?,
            wording: lw_text::copy(wording, parts)?,
            arguments: parts.array(arguments, place)?,
            argument_count: arguments.len(),
        })
    }
}

/// Frees a message, with its arguments.
#[unsafe(no_mangle)]
extern "C" fn lw_message_free(message: Record<lw_message>) {
    drop(message);
}
