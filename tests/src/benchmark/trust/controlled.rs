//! Tasks on which a target and a rival are parted by a chosen number of examples.
//!
//! A row is three words. One program takes the first and the other the second, and on an example
//! that is not meant to part them those two words are the same.

use likewise::{AnyLanguage, Session, Sygus};

use super::case::Case;
use crate::{Result, Task};

const HELD_OUT: usize = 8;

/// Words, initials and prefixes, alone or in pairs: a small language like the paper's. It cannot
/// branch, and a later word costs more than an earlier one.
const TOKENS: &str = r#"
(define-fun head ((s String)) String (str.substr s 0 (str.indexof (str.++ s " ") " " 0)))
(define-fun tail ((s String)) String (str.substr s (+ (str.len (head s)) 1) (str.len s)))
(define-fun initial ((s String)) String (str.at s 0))
(define-fun prefix ((s String)) String (str.substr s 0 3))
(synth-fun f ((x String)) String
  ((Start String (Atom (str.++ Atom Atom)))
   (Atom String (Word (initial Word) (prefix Word)))
   (Word String ((head Rest)))
   (Rest String (x (tail Near)))
   (Near String (x (tail Whole)))
   (Whole String (x))))
(constraint (= (f "a b c") "a"))
"#;

pub(super) fn language() -> Result<AnyLanguage> {
    Ok(Sygus::read(TOKENS)?.language())
}

/// Which of the two takes the first word, and so wins where no example parts them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Favoured {
    Target,
    Rival,
}

pub(super) struct Recipe {
    /// So many of the last examples part the two.
    pub(super) margin: usize,
    pub(super) examples: usize,
    pub(super) favoured: Favoured,
}

impl Recipe {
    pub(super) fn cases(&self, session: &Session, count: usize) -> Result<Vec<Case>> {
        let mut random = fastrand::Rng::with_seed((10 * self.examples + self.margin) as u64);
        (0..count)
            .map(|_| Case::new(&self.task(&mut random)?, session, self.examples, HELD_OUT))
            .collect()
    }

    fn task(&self, random: &mut fastrand::Rng) -> Result<Task> {
        let row = |row: usize| {
            let mut words = [(); 3].map(|()| word(random));
            if row + self.margin < self.examples {
                words[1] = words[0].clone();
            }
            vec![words.join(" "), words[usize::from(self.favoured == Favoured::Rival)].clone()]
        };
        Task::new("controlled".into(), Vec::new(), (0..self.examples + HELD_OUT).map(row).collect())
    }
}

fn word(random: &mut fastrand::Rng) -> String {
    let rest: String = (0..random.u8(3..8)).map(|_| random.lowercase()).collect();
    format!("{}{rest}", random.uppercase())
}

#[cfg(test)]
mod tests {
    use likewise::{EditKind, Objective};

    use super::super::case::exact;
    use super::*;

    #[test]
    fn it_takes_more_than_half_the_margin_to_unseat_a_favoured_target() {
        let mut session = Session::new(language().unwrap());
        session.options_mut().objective = Objective::ZeroOne;
        for (margin, edits) in [(1, 1), (2, 2), (3, 2)] {
            let recipe = Recipe { margin, examples: margin + 4, favoured: Favoured::Target };
            let case = &recipe.cases(&session, 1).unwrap()[0];
            let audit = case.audit(&exact(EditKind::Output, 2)).unwrap();
            assert_eq!(audit.finding().unwrap().edits().len(), edits);
            assert!(case.is_clean() && case.attacked(&audit).unwrap().is_misled());
        }
    }
}
