//! Programs as versioned text, in the syntax of terms.
//!
//! ```text
//! (likewise 1)
//! (language sheet)
//! (inputs 2 "First" "Last")
//! (output "Initials")
//! (blank-rows blank)
//! (program …)
//! ```

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use super::program::{Layout, Program};
use crate::error::{Error, ErrorKind};
use crate::grammar::AnyLanguage;
use crate::message::Message;
use crate::term::{TermId, Terms, Token, Tokens};

const VERSION: &str = "1";

impl Program {
    /// The longest text that [`Program::load`] reads, in bytes.
    const MAX_SAVED_BYTES: usize = 16 << 20;

    /// The program as readable text, which this and every later release can load.
    pub fn save(&self) -> String {
        let Layout { language, width, headers, output_header, fills_blank_rows } = &*self.layout;
        let quoted = |text: &String| format!(" \"{}\"", text.replace('"', "\"\""));
        format!(
            "(likewise {VERSION})\n(language {}{})\n(inputs {width}{})\n(output{})\n\
             (blank-rows {})\n(program {})\n",
            language.name(),
            language.0.settings().map_or(String::new(), |settings| format!(" {settings}")),
            headers.iter().map(quoted).collect::<String>(),
            quoted(output_header),
            if *fills_blank_rows { "filled" } else { "blank" },
            language.0.standalone(&self.terms, self.term),
        )
    }

    /// Reads what [`Program::save`] wrote, in a language that the host has declared.
    pub fn load_in(language: impl Into<AnyLanguage>, text: &str) -> Result<Self, Error> {
        let language = language.into();
        load(text, |name| {
            if name == language.name() {
                return Ok(language);
            }
            let message = Message::new("other-language", "the program is in `{}`, not `{}`");
            Err(Error::new(ErrorKind::Invalid, message.with(name).with(language.name())))
        })
    }
}

pub(crate) fn load(
    text: &str,
    language: impl FnOnce(&str) -> Result<AnyLanguage, Error>,
) -> Result<Program, Error> {
    if text.len() > Program::MAX_SAVED_BYTES {
        let message = Message::new("program-too-large", "a saved program has at most {} bytes");
        return Err(Error::new(ErrorKind::TooLarge, message.with(Program::MAX_SAVED_BYTES)));
    }
    // Some editors begin a file with a byte order mark.
    let text = text.trim_start_matches('\u{feff}');
    require_version(text)?;
    let mut terms = Terms::default();
    let entries = terms.read_all(text)?;
    let saved = Entries { terms: &terms, entries: &entries };
    let named = language(saved.get("language", |items| terms.as_symbol(*items.first()?))?)?;
    let language = saved.get("language", |items| match *items {
        [_] => Some(named),
        [_, settings] => named.0.with_settings(&terms, settings),
        _ => None,
    })?;
    let (width, headers) = saved.get("inputs", |items| {
        let (&width, names) = items.split_first()?;
        let names = names.iter().map(|&id| terms.as_text(id).map(String::from));
        Some((terms.as_symbol(width)?.parse().ok()?, names.collect::<Option<_>>()?))
    })?;
    let output_header = saved.one("output", |id| terms.as_text(id))?.into();
    let fills_blank_rows = saved.one("blank-rows", |id| match terms.as_symbol(id)? {
        "filled" => Some(true),
        "blank" => Some(false),
        _ => None,
    })?;
    let term = saved.one("program", Some)?;
    let layout = Layout { language, width, headers, output_header, fills_blank_rows };
    Program::compile(Arc::new(layout), Arc::new(terms), term)
}

/// The version is read first, since the rest of another version's text may not parse.
fn require_version(text: &str) -> Result<(), Error> {
    let mut tokens = Tokens::new(text).map(|(_, token)| token);
    match [tokens.next(), tokens.next(), tokens.next()] {
        [Some(Token::Open), Some(Token::Symbol("likewise")), Some(Token::Symbol(version))] => {
            let english = "the program was saved in format {}, and this release reads format {}";
            let message = Message::new("newer-program", english).with(version).with(VERSION);
            (version == VERSION).then_some(()).ok_or(Error::new(ErrorKind::Unsupported, message))
        }
        _ => {
            let english = "this is not a saved program: it does not begin with `(likewise {})`";
            Err(Error::new(ErrorKind::Syntax, Message::new("not-a-program", english).with(VERSION)))
        }
    }
}

struct Entries<'a> {
    terms: &'a Terms,
    entries: &'a [TermId],
}

impl Entries<'_> {
    /// Reads the items of the only entry called `key`.
    fn get<T>(&self, key: &str, read: impl FnOnce(&[TermId]) -> Option<T>) -> Result<T, Error> {
        let calls = self.entries.iter().filter_map(|&entry| self.terms.as_call(entry));
        let mut found = calls.filter(|&(name, _)| name == key);
        let only = found.next().filter(|_| found.next().is_none());
        only.and_then(|(_, items)| read(items)).ok_or_else(|| {
            let english = "the saved program's `({} …)` line is missing, repeated or damaged";
            Error::new(ErrorKind::Syntax, Message::new("damaged-program", english).with(key))
        })
    }

    fn one<T>(&self, key: &str, read: impl FnOnce(TermId) -> Option<T>) -> Result<T, Error> {
        self.get(key, |items| if let &[item] = items { read(item) } else { None })
    }
}
