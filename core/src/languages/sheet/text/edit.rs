//! Rewrites a text.

use alloc::string::String;
use alloc::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::{Case, CaseMapping, Class, Depth, Pattern, Sorts, fold, trim, units, vocabulary};
use crate::grammar::MAX_CELL_BYTES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) enum Edit {
    Case(Case, CaseMapping),
    Tidy(Tidy),
    /// The matches alone.
    Keep(Pattern),
    /// Each match becomes the text, which may be empty.
    Replace(Pattern, Arc<str>),
    /// Several replacements in one pass. Where matches start together, the earlier pair wins.
    Substitute(Arc<[(Pattern, Arc<str>)]>),
    /// To a width in characters: on the left, or on the right if the width is negative.
    Pad(i32, char),
    Mask(Mask),
    /// The last digits, one for each `#` of the template. A few may be left over, as a country
    /// code is.
    Regroup(Arc<str>),
}

vocabulary! {
    /// The edits that take no argument.
    Tidy {
        Trim "trim" "{}",
        Squeeze "squeeze" "{}, with single spaces",
        Fold "fold" "{}, without accents",
        Umlauts "spell-umlauts" "{}, with umlauts spelled out",
        Narrow "narrow" "{}, in ordinary-width characters",
        Compose "compose" "{}, with accents composed",
        Decompose "decompose" "{}, with accents decomposed",
        Slug "slug" "{}, as a slug",
        Unpad "unpad" "{}, without leading zeros",
        Mirror "mirror" "{}, backwards",
    }
}

/// Hides the characters of a class, but for the first and last few of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::languages::sheet) struct Mask {
    pub(crate) class: Class,
    pub(crate) shown_first: usize,
    pub(crate) shown_last: usize,
    pub(crate) with: char,
}

/// `None` once what was written since `start` is too long for a cell. A loop that can multiply
/// its input checks this, so that no program can exhaust memory.
#[inline]
pub(in crate::languages::sheet) fn check_length(out: &str, start: usize) -> Option<()> {
    (out.len() - start <= MAX_CELL_BYTES).then_some(())
}

pub(in crate::languages::sheet) fn same_ignoring_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let (a, b) = (Depth::Canonical.compose(a), Depth::Canonical.compose(b));
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

impl Edit {
    pub(crate) fn remove(pattern: Pattern) -> Self {
        Self::Replace(pattern, "".into())
    }

    #[inline]
    pub(crate) fn write(&self, text: &str, out: &mut String) -> Option<()> {
        let start = out.len();
        match self {
            Self::Case(case, mapping) => case.write(text, *mapping, out),
            Self::Tidy(tidy) => tidy.write(text, out),
            Self::Keep(pattern) => {
                pattern.matches(text).for_each(|found| out.push_str(&text[found]))
            }
            Self::Replace(pattern, new) => {
                let mut copied = 0;
                for found in pattern.matches(text) {
                    out.extend([&text[copied..found.start], new]);
                    copied = found.end;
                    check_length(out, start)?;
                }
                out.push_str(&text[copied..]);
            }
            Self::Substitute(pairs) => substitute(pairs, text, out)?,
            Self::Pad(width, with) => {
                let missing = (width.unsigned_abs() as usize).saturating_sub(units(text).count());
                let (before, after) = if *width > 0 { ("", text) } else { (text, "") };
                out.push_str(before);
                out.extend(core::iter::repeat_n(with, missing.min(MAX_CELL_BYTES + 1)));
                out.push_str(after);
            }
            Self::Mask(mask) => mask.write(text, out),
            Self::Regroup(template) => regroup(template, text, out)?,
        }
        check_length(out, start)
    }
}

impl Tidy {
    #[inline]
    fn write(self, text: &str, out: &mut String) {
        match self {
            Self::Trim => out.push_str(trim(text)),
            Self::Squeeze => {
                let mut end = None;
                for word in Pattern::Run(Class::NonSpace).matches(text) {
                    // A gap that has no width is inside a word.
                    let is_gap = end
                        .replace(word.end)
                        .is_some_and(|end| text[end..word.start].contains(char::is_whitespace));
                    out.extend([if is_gap { " " } else { "" }, &text[word]]);
                }
            }
            Self::Fold => fold::fold(text, &mut |c| out.push(c)),
            Self::Umlauts => fold::spell_umlauts(text, out),
            Self::Narrow => out.push_str(&Depth::Compatible.compose(text)),
            Self::Compose => out.push_str(&Depth::Canonical.compose(text)),
            Self::Decompose => out.extend(Depth::Canonical.decompose(text)),
            Self::Slug => fold::slug(text, out),
            Self::Unpad => {
                let text = trim(text);
                let zeros = text.bytes().take_while(|&byte| byte == b'0').count();
                let keeps_one = zeros > 0 && !Sorts::at(text, zeros).meets(Sorts::ALPHANUMERIC);
                out.push_str(&text[zeros - usize::from(keeps_one)..]);
            }
            Self::Mirror => out.extend(text.graphemes(true).rev()),
        }
    }
}

impl Mask {
    fn write(self, text: &str, out: &mut String) {
        let sorts = self.class.sorts();
        let total = units(text).filter(|(sort, _)| sort.meets(sorts)).count();
        let hidden = self.shown_first..total.saturating_sub(self.shown_last);
        let mut seen = 0;
        for (sort, place) in units(text) {
            match sort.meets(sorts) && hidden.contains(&seen) {
                true => out.push(self.with),
                false => out.push_str(&text[place]),
            }
            seen += usize::from(sort.meets(sorts));
        }
    }
}

fn regroup(template: &str, text: &str, out: &mut String) -> Option<()> {
    const MOST_LEFT_OVER: usize = 4;
    let digits = text.chars().filter(char::is_ascii_digit);
    let left_over = digits.clone().count().checked_sub(template.matches('#').count())?;
    let mut digits = digits.skip(left_over);
    out.extend(template.chars().filter_map(|c| if c == '#' { digits.next() } else { Some(c) }));
    (left_over <= MOST_LEFT_OVER).then_some(())
}

/// The most pairs in one substitution.
pub(in crate::languages::sheet) const MAX_SUBSTITUTIONS: usize = 32;

fn substitute(pairs: &[(Pattern, Arc<str>)], text: &str, out: &mut String) -> Option<()> {
    let (start, mut copied) = (out.len(), 0);
    let mut next: arrayvec::ArrayVec<_, MAX_SUBSTITUTIONS> =
        pairs.iter().take(MAX_SUBSTITUTIONS).map(|(old, _)| old.find(text, 0)).collect();
    loop {
        let waiting =
            next.iter().zip(pairs).filter_map(|(found, (_, new))| Some((found.clone()?, new)));
        let Some((found, new)) = waiting.min_by_key(|(found, _)| found.start) else { break };
        out.extend([&text[copied..found.start], new]);
        copied = found.end;
        check_length(out, start)?;
        for (found, (old, _)) in next.iter_mut().zip(pairs) {
            if found.as_ref().is_some_and(|found| found.start < copied) {
                *found = old.find(text, copied);
            }
        }
    }
    out.push_str(&text[copied..]);
    Some(())
}
