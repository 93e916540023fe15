//! Fragments that outlive their task, as text with one to a line:
//!
//! ```text
//! (fragment smt (+ (str.indexof name ? 0) 1))
//! ```

use alloc::format;
use alloc::string::{String, ToString};

use super::review::{grammar_of, unfinished};
use super::study::Material;
use super::{Learned, Session};
use crate::error::{Error, ErrorKind};
use crate::guide::{Speller, useful_fragments};
use crate::message::Message;
use crate::term::Terms;

/// The most saved fragments that a session takes.
const MAX_FRAGMENTS: usize = 1000;

/// The longest text of saved fragments, in bytes.
const MAX_BYTES: usize = 1 << 20;

impl Session {
    /// The fragments, of the proposals or given to this session, that are part of the program it
    /// learned. The texts of several sessions can be joined, and given to
    /// [`add_fragments`](Self::add_fragments). They may hold constants from the examples.
    ///
    /// It is empty for a language that has no grammar, such as `sheet`.
    pub fn useful_fragments(&self, learned: &Learned) -> Result<String, Error> {
        let (program, language) = (learned.program()?.to_string(), &*self.language.0);
        let budget = &mut self.errand(None);
        Material::of(self)?.with_task(self, |task| {
            let Some(grammar) = grammar_of(language, task, budget)? else {
                return Ok(String::new());
            };
            let useful = useful_fragments(language, task, &grammar, &program, budget);
            let speller = Speller::new(&grammar);
            let line =
                |tree| Ok(format!("(fragment {} {})\n", language.name(), speller.text(tree)?));
            useful.map_err(unfinished)?.iter().map(|tree| line(tree)).collect()
        })
    }

    /// Takes fragments that earlier sessions saved, to guide the search even without proposals.
    /// Those of other languages are skipped, and a part that this task's grammar lacks is a hole.
    pub fn add_fragments(&mut self, saved: &str) -> Result<(), Error> {
        let too_many = || {
            let english = "a session takes at most {} fragments, in texts of at most {} bytes";
            let message = Message::new("too-many-fragments", english);
            Error::new(ErrorKind::TooLarge, message.with(MAX_FRAGMENTS).with(MAX_BYTES))
        };
        if saved.len() > MAX_BYTES {
            return Err(too_many());
        }
        let (mut terms, mut fragments) = (Terms::default(), self.fragments.clone());
        for (entry, number) in terms.read_all(saved.trim_start_matches('\u{feff}'))?.iter().zip(1..)
        {
            let Some(("fragment", &[language, fragment])) = terms.as_call(*entry) else {
                let english = "entry {} is not a saved fragment: `(fragment LANGUAGE TERM)`";
                let message = Message::new("not-a-fragment", english).with(number);
                return Err(Error::new(ErrorKind::Syntax, message));
            };
            let fragment = terms.display(fragment).to_string();
            let is_ours = terms.as_symbol(language) == Some(self.language.name());
            if is_ours && !fragments.contains(&fragment) {
                fragments.push(fragment);
            }
            if fragments.len() > MAX_FRAGMENTS {
                return Err(too_many());
            }
        }
        self.fragments = fragments;
        self.studies.clear();
        Ok(())
    }

    /// Forgets the fragments that it was given.
    pub fn clear_fragments(&mut self) {
        self.fragments.clear();
        self.studies.clear();
    }
}
