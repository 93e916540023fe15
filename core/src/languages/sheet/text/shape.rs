//! Text that looks like an example: `999-9999`, `A9*`.

use alloc::string::String;
use alloc::sync::Arc;
use core::ops::Range;

use super::class::{Scan, Sorts, is_token_edge, units};

/// `9` is a digit, `A` a capital and `a` any other letter; a `*` after one of them allows more.
/// Any other character stands for itself, and one `\` before it makes sure of that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) struct Shape(pub(crate) Arc<str>);

const MARKS: [(char, Sorts); 3] =
    [('9', Sorts::DIGIT), ('A', Sorts::UPPER), ('a', Sorts::LETTER.without(Sorts::UPPER))];

impl Shape {
    /// The shape of `example`. Runs of small letters may have any length; so may other runs,
    /// unless it is to be `exact`.
    pub(crate) fn of(example: &str, exact: bool) -> Self {
        let mut shape = String::new();
        let mut open_run = None;
        for (sort, place) in units(example) {
            let mark = MARKS.iter().find(|(_, sorts)| sort.meets(*sorts)).map(|&(mark, _)| mark);
            match mark {
                Some(mark) if exact && mark != 'a' => shape.push(mark),
                Some(_) if mark == open_run => {}
                Some(mark) => shape.extend([mark, '*']),
                None if example[place.clone()].starts_with(['*', '\\']) => {
                    shape.extend(["\\", &example[place]])
                }
                None => shape.push_str(&example[place]),
            }
            open_run = mark;
        }
        Self(shape.into())
    }

    pub(super) fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        let mut scan = Scan { text, at: from };
        while scan.at < text.len() {
            let mut ahead = scan;
            if self.pass(&mut ahead) && ahead.at > scan.at && is_token_edge(text, ahead.at) {
                return Some(scan.at..ahead.at);
            }
            if scan.run(Sorts::DIGIT) == 0 && scan.run(Sorts::LETTER) == 0 {
                scan.one(Sorts::ANY);
            }
        }
        None
    }

    fn pass(&self, scan: &mut Scan) -> bool {
        let mut shape = Scan { text: &self.0, at: 0 };
        while let Some(first) = shape.rest().chars().next() {
            let escaped = shape.one_of(&['\\']);
            let start = shape.at;
            shape.one(Sorts::ANY);
            let passed = match MARKS.iter().find(|(mark, _)| *mark == first && !escaped) {
                Some(&(_, sorts)) if shape.one_of(&['*']) => scan.run(sorts) > 0,
                Some(&(_, sorts)) => scan.one(sorts),
                None => scan.rest().starts_with(&self.0[start..shape.at]) && scan.one(Sorts::ANY),
            };
            if !passed {
                return false;
            }
        }
        true
    }
}
