//! Words for people, kept as a code with arguments so that a host can translate them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// An error, a reason for doubt or a description. It displays as English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    code: &'static str,
    english: &'static str,
    arguments: Vec<Argument>,
}

/// What stands for one `{}` of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Data that needs no translation: a number, a header, the text of a cell.
    Text(String),
    /// A phrase with a code of its own.
    Message(Message),
}

impl Message {
    /// `english` has one `{}` for each argument that follows.
    #[inline(never)]
    pub(crate) const fn new(code: &'static str, english: &'static str) -> Self {
        Self { code, english, arguments: Vec::new() }
    }

    pub(crate) fn with(self, text: impl fmt::Display) -> Self {
        self.with_text(&text)
    }

    #[inline(never)]
    fn with_text(mut self, text: &dyn fmt::Display) -> Self {
        self.arguments.push(Argument::Text(text.to_string()));
        self
    }

    pub(crate) fn with_phrase(mut self, phrase: Message) -> Self {
        self.arguments.push(Argument::Message(phrase));
        self
    }

    /// The key to translate by, such as `examples-conflict`. It is stable across releases.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The English wording, with `{}` where each argument goes.
    pub fn template(&self) -> &'static str {
        self.english
    }

    /// The arguments, in the order of the English wording.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arguments = self.arguments.iter();
        for words in self.english.split("{}") {
            f.write_str(words)?;
            match arguments.next() {
                Some(Argument::Text(text)) => f.write_str(text)?,
                Some(Argument::Message(phrase)) => phrase.fmt(f)?,
                None => {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_data_even_when_they_look_like_placeholders() {
        let column = Message::new("column", "column {}").with("{}");
        let word = Message::new("word", "word {} of {}.").with(2).with_phrase(column);
        assert_eq!(word.to_string(), "word 2 of column {}.");
    }
}
