//! The edits run backwards: which of them could turn a text into what an output has next.
//!
//! There are thousands of stems and hundreds of edits, so compositions are never listed. The first
//! place where a stem's text departs from the output tells which families of edits are worth
//! running, and what character they must write. A clue may admit too much. It admits too little
//! only where an edit hides behind a coincidence.

use crate::languages::robustfill::operator::{Case, Edit, INDICES, is_space};
use crate::languages::robustfill::token::{Token, is_delimiter};

/// The characters that a text can begin with, whatever their case. Some share a bit.
pub(super) type Openers = u64;

/// The character of a text at `at`, or its end, as a set.
#[inline]
pub(super) fn opener(text: &[u8], at: usize) -> Openers {
    1 << (text.get(at).map_or(0, u8::to_ascii_uppercase) & 63)
}

/// What a text begins with, as it is or once `edited` in a way that writes nothing in front.
pub(super) fn openers(text: &[u8], edited: bool) -> Openers {
    if text.is_empty() {
        return Openers::MAX;
    }
    let mut openers = opener(text, 0);
    if edited {
        openers |=
            opener(text, 1) | opener(text, text.iter().take_while(|&&it| is_space(it)).count());
        for token in Token::ALL.into_iter().filter(|&token| token != Token::Character) {
            let Some(first) = token.find(text).next() else { continue };
            openers |= match first.start {
                0 => opener(text, first.end) | opener(text, leading_run(token, text).0),
                later => opener(text, later),
            };
        }
    }
    openers
}

/// The length and number of the tokens that a text starts with.
#[inline]
fn leading_run(token: Token, text: &[u8]) -> (usize, usize) {
    let (mut len, mut tokens) = (0, 0);
    while let more @ 1.. = token.leading(&text[len..]) {
        (len, tokens) = (len + more, tokens + 1);
    }
    (len, tokens)
}

#[inline]
pub(super) fn common_length(text: &[u8], output: &[u8]) -> usize {
    text.iter().zip(output).take_while(|(ours, theirs)| ours == theirs).count()
}

#[inline]
pub(super) fn begins(output: &[u8], text: &[u8]) -> bool {
    common_length(text, output) == text.len()
}

/// No clue points to more edits than this.
pub(super) const MOST_EDITS: usize = 5 + Token::ALL.len() * 4 * (1 + INDICES.len());

/// A set of families of edits.
type Families = u32;

const CASE: Families = 1;
const TRIM: Families = 1 << 1;
const REPLACE: Families = 1 << 2;
const REMOVE: Families = 1 << 3;
const SUBSTITUTE: Families = 1 << 4;
// Each of these is the first of eight: a family for each kind of token.
const KEEP: Families = 1 << 8;
const REMOVE_ALL: Families = 1 << 16;
const SUBSTITUTE_ALL: Families = 1 << 24;
/// The families that write a character of their own.
const WRITING: Families = REPLACE | SUBSTITUTE | (0xFF * SUBSTITUTE_ALL);

/// What some rows say about the edits of one stem.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    /// The families that may fit every row.
    possible: Families,
    /// Those that, on some row, would spell more than the text has in common with the output.
    useful: Families,
    /// The kinds of token that hold the first wrong character of every row, as a bit set.
    tokens: u8,
    /// The character that an edit must write, if a row has shown it.
    written: Option<u8>,
}

impl Clue {
    /// What no row says.
    pub(super) const NONE: Self =
        Self { possible: Families::MAX, useful: 0, tokens: u8::MAX, written: None };

    pub(super) fn is_spent(&self) -> bool {
        self.possible == 0
    }

    /// Adds a row whose text departs from the output after `common` characters.
    pub(super) fn add(&mut self, text: &[u8], output: &[u8], common: usize) {
        let open = core::mem::take(&mut self.possible);
        let (left, wanted) = (&text[common..], &output[common..]);
        if output.get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text)) {
            self.admit(CASE, true);
        }
        if is_space(text[0]) || is_space(left[0]) {
            self.admit(TRIM, is_space(text[0]));
        }
        if is_delimiter(left[0]) && wanted.first().is_some_and(|&byte| is_delimiter(byte)) {
            self.admit(REPLACE, true);
        }
        if open & (REMOVE | SUBSTITUTE) != 0 {
            self.admit_changing_one(left, wanted, common);
        }
        for token in Token::ALL {
            let keeps = open & KEEP << token as usize != 0;
            if keeps && output.first().is_some_and(|&first| token.holds(first)) {
                self.admit_keeping(token, text, output, common);
            }
            if !token.holds(left[0]) {
                self.tokens &= !(1 << token as usize);
            } else if open & (REMOVE_ALL | SUBSTITUTE_ALL) << token as usize != 0 {
                self.admit_changing_all(token, left, wanted, common);
            }
        }
        // What looks like a removal may be a substitution that wrote what was there already.
        let removals = self.possible & (REMOVE | (0xFF * REMOVE_ALL));
        let disguised =
            common > 0 && removals != 0 && self.written.is_none_or(|it| it == text[common - 1]);
        if disguised {
            self.admit(((removals & REMOVE) << 1) | ((removals & !REMOVE) << 8), true);
        } else if wanted.first().is_none_or(|&new| *self.written.get_or_insert(new) != new) {
            self.possible &= !WRITING;
        }
        self.possible &= open;
    }

    #[inline]
    fn admit(&mut self, families: Families, useful: bool) {
        self.possible |= families;
        self.useful |= if useful { families } else { 0 };
    }

    /// A token that goes is one character, or letters and digits.
    #[inline]
    fn admit_changing_one(&mut self, left: &[u8], wanted: &[u8], common: usize) {
        for gone in 1..=Token::Alphanumeric.leading(left).max(1) {
            let (kept, is_partial) = (&left[gone..], gone < common + left.len());
            if is_partial && begins(wanted, kept) {
                self.admit(REMOVE, !kept.is_empty());
            }
            if wanted.split_first().is_some_and(|(_, rest)| begins(rest, kept)) {
                self.admit(SUBSTITUTE, is_partial);
            }
        }
    }

    /// Looks at what follows the tokens that `left` starts with.
    #[inline]
    fn admit_changing_all(&mut self, token: Token, left: &[u8], wanted: &[u8], common: usize) {
        let (len, tokens) = leading_run(token, left);
        let goes_on = |written: usize| match left.get(len) {
            Some(next) => wanted.get(written) == Some(next),
            None => wanted.len() >= written && common + written > 0,
        };
        if goes_on(0) {
            self.admit(REMOVE_ALL << token as usize, len < left.len());
        }
        if goes_on(tokens) && wanted.iter().take(tokens).all(|&byte| byte == wanted[0]) {
            self.admit(SUBSTITUTE_ALL << token as usize, len < left.len() || common + tokens > 1);
        }
    }

    #[inline]
    fn admit_keeping(&mut self, token: Token, text: &[u8], output: &[u8], common: usize) {
        let mut spelled = 0;
        for found in token.find(text) {
            if !begins(&output[spelled..], &text[found.clone()]) {
                break;
            }
            spelled += found.len();
            self.admit(KEEP << token as usize, found.end > common);
        }
    }

    /// Visits the edits that it points to, given a row where the text departs, if it does on any.
    pub(super) fn each_edit(
        self,
        may_shorten: bool,
        (text, output): (&[u8], &[u8]),
        visit: &mut dyn FnMut(Edit),
    ) {
        let families = self.possible & if may_shorten { Families::MAX } else { self.useful };
        let has = |family| families & family != 0;
        let common = common_length(text, output);
        let had = text.get(common).copied();
        if has(CASE) {
            Case::ALL.into_iter().for_each(|case| visit(Edit::Case(case)));
        }
        if has(TRIM) {
            visit(Edit::Trim);
        }
        if let (true, Some(old), Some(&new)) = (has(REPLACE), had, output.get(common)) {
            visit(Edit::Replace(old, new));
        }
        // A disguised character is the last that the two have in common.
        let guesses = [output.get(common), output[..common].last()].map(|it| it.copied());
        let written = self.written.map_or(guesses, |written| [Some(written), None]);
        let written =
            written.map(|it| it.filter(|&it| had.is_some() && Token::Character.holds(it)));
        for token in Token::ALL.into_iter().filter(|_| families != 0) {
            if has(KEEP << token as usize) {
                visit(Edit::All(token));
                INDICES.into_iter().for_each(|index| visit(Edit::First(token, index)));
            }
            for new in [None].into_iter().chain(written.into_iter().filter(Option::is_some)) {
                let (one, all) =
                    if new.is_some() { (SUBSTITUTE, SUBSTITUTE_ALL) } else { (REMOVE, REMOVE_ALL) };
                if has(all << token as usize) {
                    visit(Edit::SubstituteAll(token, new));
                }
                if has(one) && self.tokens >> token as usize & 1 == 1 {
                    each_index(token, text, had, |index| {
                        visit(Edit::Substitute(token, index, new))
                    });
                }
            }
        }
    }
}

/// Visits the indices of the tokens that hold `had`, or of all if there is none.
fn each_index(token: Token, text: &[u8], had: Option<u8>, mut visit: impl FnMut(i8)) {
    let count = token.find(text).count() as isize;
    for (at, found) in (0..).zip(token.find(text)) {
        if had.is_none_or(|had| text[found].contains(&had)) {
            let indices = [at + 1, at - count].into_iter().filter_map(|it| it.try_into().ok());
            indices.filter(|index| INDICES.contains(index)).for_each(&mut visit);
        }
    }
}
