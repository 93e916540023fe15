//! Spellings of edits and lists.

use alloc::format;
use alloc::vec::Vec;

use super::cuts::MARK;
use super::{Exporter, Source, Subject, patterns, quoted, with_trimmed};
use crate::gather::Gather;
use crate::languages::sheet::program::{End, List, Node, Split, Stage};
use crate::languages::sheet::text::{
    Case, CaseMapping, Class, Cut, Edit, Mask, Pattern, Take, Tidy,
};

impl Exporter<'_> {
    pub(super) fn edit(&self, subject: &Subject, edit: &Edit) -> Vec<Source> {
        let t = &subject.source;
        let digits = || self.regex_replace(t, r"\D", "");
        match edit {
            Edit::Case(case, CaseMapping::Default) => recased(t, *case).into_iter().gather(),
            Edit::Case(case, CaseMapping::Turkic) => {
                let mapped = match case {
                    Case::Upper => format!("SUBSTITUTE({t},\"i\",\"İ\")"),
                    _ => format!("SUBSTITUTE(SUBSTITUTE({t},\"I\",\"ı\"),\"İ\",\"i\")"),
                };
                [t, &mapped].into_iter().filter_map(|text| recased(text, *case)).gather()
            }
            Edit::Tidy(Tidy::Trim) => [
                with_trimmed(t.clone()).into(),
                alloc::vec![self.regex_replace(t, r"^\s+|\s+$", "")],
            ]
            .concat(),
            Edit::Tidy(Tidy::Squeeze) => [t.clone(), self.regex_replace(t, r"\s+", " ")]
                .map(|it| format!("TRIM({it})"))
                .into(),
            Edit::Tidy(Tidy::Unpad) => [self.regex_replace(t, r"^0+(\w)", "$1")].into(),
            Edit::Tidy(Tidy::Slug) => {
                let words = self.regex_replace(t, r"[^\p{L}0-9]+", " ");
                [format!("LOWER(SUBSTITUTE(TRIM({words}),\" \",\"-\"))")].into()
            }
            Edit::Keep(pattern) => self.kept(t, pattern, ""),
            Edit::Replace(old, new) => self.replaced(t, old, new),
            Edit::Substitute(pairs) => {
                let step = |t: Source, (old, new): &(Pattern, alloc::sync::Arc<str>)| {
                    self.replaced(&t, old, new).into_iter().next()
                };
                pairs.iter().try_fold(t.clone(), step).into_iter().gather()
            }
            Edit::Pad(width, with) if subject.is_countable => {
                let padding = format!(
                    "REPT({},MAX(0,{}-LEN({t})))",
                    quoted(with.encode_utf8(&mut [0; 4])),
                    width.unsigned_abs()
                );
                [if *width > 0 { format!("{padding}&({t})") } else { format!("({t})&{padding}") }]
                    .into()
            }
            Edit::Mask(Mask { shown_first, shown_last, with, class }) if subject.is_countable => {
                let with = &alloc::string::String::from(*with);
                let hidden =
                    format!("MID({t},{},LEN({t})-{})", shown_first + 1, shown_first + shown_last);
                let regex = patterns::class(*class, true).unwrap_or(".".into());
                let plain = format!("REPT({},LEN({t})-{})", quoted(with), shown_first + shown_last);
                let masks =
                    [plain].into_iter().chain(self.regex_replace_plainly(&hidden, &regex, with));
                masks
                    .map(|mask| format!("LEFT({t},{shown_first})&{mask}&RIGHT({t},{shown_last})"))
                    .gather()
            }
            Edit::Regroup(template) => {
                let (mut left, digits) = (template.matches('#').count(), digits());
                let runs = template.as_bytes().chunk_by(|a, b| (*a == b'#') == (*b == b'#'));
                let parts = runs.map(|run| match str::from_utf8(run) {
                    Ok(text) if run[0] != b'#' => quoted(text),
                    _ => {
                        left -= run.len();
                        format!("LEFT(RIGHT({digits},{}),{})", left + run.len(), run.len())
                    }
                });
                [super::joined(parts)].into()
            }
            Edit::Tidy(_) | Edit::Pad(..) | Edit::Mask(_) => Vec::new(),
        }
    }

    /// `None` for a replacement that a host would read as more than text.
    fn regex_replace_plainly(&self, t: &str, regex: &str, new: &str) -> Option<Source> {
        (!new.contains(['$', '\\'])).then(|| self.regex_replace(t, regex, new))
    }

    fn replaced(&self, t: &str, old: &Pattern, new: &str) -> Vec<Source> {
        let literal = match old {
            Pattern::Literal(text) => Some(&**text),
            Pattern::One(Class::Space) | Pattern::Run(Class::Space) => Some(" "),
            _ => None,
        };
        let plain = literal.map(|old| format!("SUBSTITUTE({t},{},{})", quoted(old), quoted(new)));
        plain
            .into_iter()
            .chain(
                patterns::regex(old).and_then(|regex| self.regex_replace_plainly(t, &regex, new)),
            )
            .gather()
    }

    /// The matches, with a separator between them.
    fn kept(&self, t: &str, pattern: &Pattern, separator: &str) -> Vec<Source> {
        let plain = match pattern {
            Pattern::One(class) | Pattern::Run(class) if separator.is_empty() => {
                patterns::class(*class, false)
            }
            _ => None,
        };
        let general = patterns::regex(pattern).map(|regex| {
            let marked = self.regex_replace(t, &regex, &format!("{MARK}$0‖"));
            let inner =
                self.regex_replace(&marked, &format!("^[^{MARK}]*{MARK}?|‖[^{MARK}]*$"), "");
            format!(
                "SUBSTITUTE({},\"‖\",{})",
                self.regex_replace(&inner, &format!("‖[^{MARK}]*{MARK}"), "‖"),
                quoted(separator)
            )
        });
        plain.map(|others| self.regex_replace(t, &others, "")).into_iter().chain(general).gather()
    }

    pub(super) fn list(&self, t: &str, list: &List) -> Vec<Source> {
        let is_initial = |stage: &Stage| {
            let first =
                Cut { take: Take::Match, pattern: Pattern::One(Class::Character), index: 1 };
            matches!(stage, Stage::Map(body) if matches!(body.node(), Node::Cut(item, cut) if *cut == first && matches!(item.node(), Node::Item)))
        };
        match (&list.split, &list.stages[..], &list.end) {
            (Split::Matches(pattern), [], End::Count) => self.counts(t, pattern),
            (Split::At(pattern), [], End::Count) => {
                self.counts(t, pattern).iter().map(|it| format!("{it}+1")).gather()
            }
            (Split::Matches(pattern), [], End::Join { separator, .. }) => {
                self.kept(t, pattern, separator)
            }
            (Split::At(pattern), [], End::Join { separator, .. }) => {
                let spaced = patterns::regex(pattern).map(|regex| format!(r"\s*(?:{regex})\s*"));
                let spaced =
                    spaced.and_then(|regex| self.regex_replace_plainly(t, &regex, separator));
                self.replaced(t, pattern, separator).into_iter().chain(spaced).gather()
            }
            (Split::Groups(size @ 1..), [], End::Join { separator, .. }) => {
                let spaced = self.regex_replace(t, &format!(".{{{size}}}"), "$0 ");
                [format!("SUBSTITUTE(TRIM({spaced}),\" \",{})", quoted(separator))].into()
            }
            (Split::Groups(size), [], End::Join { separator, .. }) => {
                let (last, separator) = (-size, quoted(separator));
                [format!("LEFT({t},LEN({t})-{last})&{separator}&RIGHT({t},{last})")].into()
            }
            (Split::Matches(_), [stage], End::Join { separator, .. }) if is_initial(stage) => {
                let spaced = |word| {
                    format!(
                        "SUBSTITUTE(TRIM({}),\" \",{})",
                        self.regex_replace(t, word, "$1 "),
                        quoted(separator)
                    )
                };
                let words = [r"\s*(\S)\S*", r"\P{L}*(\p{L})\p{L}*\P{L}*"];
                let together = words
                    .iter()
                    .filter(|_| separator.is_empty())
                    .map(|word| self.regex_replace(t, word, "$1"));
                words.map(spaced).into_iter().chain(together).gather()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn recased(t: &str, case: Case) -> Option<Source> {
    let rest = format!("REPLACE({t},1,1,\"\")");
    Some(match case {
        Case::Upper => format!("UPPER({t})"),
        Case::Lower => format!("LOWER({t})"),
        Case::Title | Case::Name | Case::Headline => format!("PROPER({t})"),
        Case::Sentence => format!("UPPER(LEFT({t}))&LOWER({rest})"),
        Case::Capitalise => format!("UPPER(LEFT({t}))&{rest}"),
        Case::Uncapitalise => format!("LOWER(LEFT({t}))&{rest}"),
        Case::Swap => return None,
    })
}
