//! Spellings of cuts.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Exporter, Source, Subject, patterns, quoted, with_trimmed};
use crate::gather::Gather;
use crate::languages::sheet::text::{Class, Cut, NamePart, Pattern, Take, Token};

/// Marks places in a text. Should a cell hold one, the check fails.
pub(super) const MARK: &str = "¦";

impl Exporter<'_> {
    pub(super) fn cut(&self, subject: &Subject, cut: &Cut) -> Vec<Source> {
        let mut spellings = Vec::new();
        for t in with_trimmed(subject.source.clone()) {
            if cut.pattern == Pattern::One(Class::Character) {
                spellings.extend(by_count(&t, cut).filter(|_| subject.is_countable));
                continue;
            }
            for cut in near_cuts(cut) {
                spellings.extend(self.by_delimiter(&t, &cut));
                spellings.extend(self.by_regex(&t, &cut).into_iter().flatten());
            }
        }
        spellings.into_iter().flat_map(with_trimmed).gather()
    }

    fn by_delimiter(&self, t: &str, cut: &Cut) -> Vec<Source> {
        let Cut { take, index, .. } = *cut;
        let delimiter = match (&cut.pattern, take) {
            (Pattern::Literal(text), _) => text,
            (Pattern::Run(Class::Space), _) => " ",
            (Pattern::Run(Class::LineBreak), _) => "\n",
            (Pattern::Run(Class::NonSpace), Take::Match) => return fields(t, " ", index),
            _ => return Vec::new(),
        };
        let d = quoted(delimiter);
        match take {
            Take::Field => fields(t, delimiter, index),
            Take::Before => beside(t, delimiter, index, true),
            Take::After => beside(t, delimiter, index, false),
            Take::Through => {
                beside(t, delimiter, index, true).iter().map(|it| format!("{it}&{d}")).gather()
            }
            Take::From => {
                beside(t, delimiter, index, false).iter().map(|it| format!("{d}&{it}")).gather()
            }
            Take::Match | Take::Inside | Take::Strip => Vec::new(),
        }
    }

    fn by_regex(&self, t: &str, cut: &Cut) -> Option<Vec<Source>> {
        let Cut { take, index, .. } = *cut;
        let plain = patterns::regex(&cut.pattern)?;
        let r = if plain.contains('|') { format!("(?:{plain})") } else { plain.clone() };
        let (first, without) =
            (|it: String| self.regex_match(t, &it, 1), |it: String| self.regex_replace(t, &it, ""));
        let mut spellings = Vec::from_iter(match (take, index) {
            (Take::Match, 1..) => Some(self.regex_match(t, &plain, index as usize)),
            (Take::Match, -1) => Some(first(format!("{r}$"))),
            (Take::Before | Take::Field, 1) => Some(without(format!("{r}.*"))),
            (Take::After, 1) => Some(without(format!("^.*?{r}"))),
            (Take::After | Take::Field, -1) => Some(without(format!("^.*{r}"))),
            (Take::From, 1) => Some(first(format!("{r}.*"))),
            (Take::Through, 1) => Some(first(format!("^.*?{r}"))),
            (Take::Strip, 1) => Some(without(format!("^{r}"))),
            (Take::Strip | Take::Before, -1) => Some(without(format!("{r}$"))),
            _ => None,
        });
        if take == Take::Inside {
            let matches = self.by_regex(t, &Cut { take: Take::Match, ..cut.clone() })?;
            return Some(matches.iter().map(|it| self.regex_replace(it, "^.|.$", "")).gather());
        }
        // With a mark on each side of every match, any cut is one at a delimiter.
        let marked = self.regex_replace(t, &plain, &format!("{MARK}$0{MARK}"));
        let (near, far) = (2 * index - index.signum(), 2 * index);
        let (start, end) = if index > 0 { (near, far) } else { (far, near) };
        let unmarked = |parts: Vec<Source>| {
            parts.iter().map(|it| format!("SUBSTITUTE({it},\"{MARK}\",\"\")")).gather()
        };
        spellings.extend::<Vec<_>>(match take {
            Take::Match => fields(&marked, MARK, far),
            Take::Field => fields(&marked, MARK, near),
            Take::Before => unmarked(beside(&marked, MARK, start, true)),
            Take::Through => unmarked(beside(&marked, MARK, end, true)),
            Take::From => unmarked(beside(&marked, MARK, start, false)),
            Take::After => unmarked(beside(&marked, MARK, end, false)),
            Take::Inside | Take::Strip => Vec::new(),
        });
        Some(spellings)
    }

    /// The number of matches.
    pub(super) fn counts(&self, t: &str, pattern: &Pattern) -> Vec<Source> {
        let plain = match pattern {
            Pattern::Literal(text) => Some(occurrences(t, text)),
            Pattern::One(Class::Character) => Some(format!("LEN(TRIM({t}))")),
            _ => None,
        };
        let marked = patterns::regex(pattern)
            .map(|regex| occurrences(&self.regex_replace(t, &regex, MARK), MARK));
        plain.into_iter().chain(marked).gather()
    }
}

/// The cut, and plainer ones that do the same on regular cells.
fn near_cuts(cut: &Cut) -> Vec<Cut> {
    let of = |take, pattern, index| Cut { take, pattern, index };
    let word = |index| of(Take::Match, Pattern::Run(Class::NonSpace), index);
    let at = |take, delimiter, index| of(take, Pattern::literal(delimiter), index);
    let near = match (cut.take, &cut.pattern) {
        (Take::Match, Pattern::Name(NamePart::Title)) => [word(1)].into(),
        (Take::Match, Pattern::Name(NamePart::First)) => [word(1), word(2), word(-1)].into(),
        (Take::Match, Pattern::Name(NamePart::Middle)) => [word(2)].into(),
        (Take::Match, Pattern::Name(NamePart::Suffix)) => [word(-1)].into(),
        (Take::Match, Pattern::Name(NamePart::Surname)) => {
            [word(-1), at(Take::Field, ",", 1), at(Take::After, " ", 1)].into()
        }
        (Take::Match, Pattern::Name(NamePart::Given))
        | (Take::Before, Pattern::Name(NamePart::Surname)) => {
            [at(Take::Before, " ", -1), at(Take::After, ",", 1)].into()
        }
        (_, Pattern::Name(_)) => [at(Take::After, " ", 1), at(Take::Before, " ", -1)].into(),
        (Take::Match, Pattern::Token(Token::Host)) => {
            [at(Take::After, "@", 1), at(Take::Field, "www.", -1)].into()
        }
        (
            Take::Match,
            Pattern::Run(Class::Letter | Class::Alphanumeric) | Pattern::Token(Token::Name),
        ) => [word(cut.index)].into(),
        _ => Vec::new(),
    };
    near.into_iter().chain([cut.clone()]).gather()
}

fn by_count(t: &str, cut: &Cut) -> Option<Source> {
    let count = cut.index.unsigned_abs();
    let times = if count == 1 { String::new() } else { format!(",{count}") };
    Some(match (cut.take, cut.index) {
        (Take::Match, 1) | (Take::Through, 1..) => format!("LEFT({t}{times})"),
        (Take::Match, -1) | (Take::From, ..0) => format!("RIGHT({t}{times})"),
        (Take::Match, 1..) => format!("MID({t},{count},1)"),
        (Take::Match, _) => format!("LEFT(RIGHT({t},{count}))"),
        (Take::After, 1..) => format!("REPLACE({t},1,{count},\"\")"),
        (Take::Before, ..0) => format!("LEFT({t},LEN({t})-{count})"),
        _ => return None,
    })
}

pub(super) fn occurrences(t: &str, delimiter: &str) -> Source {
    let difference = format!("(LEN({t})-LEN(SUBSTITUTE({t},{},\"\")))", quoted(delimiter));
    match delimiter.chars().count() {
        1 => difference,
        len => format!("({difference}/{len})"),
    }
}

/// What is before, or after, one occurrence of a delimiter.
fn beside(t: &str, delimiter: &str, index: i32, is_before: bool) -> Vec<Source> {
    let d = quoted(delimiter);
    let instance = match index {
        1.. => format!("{index}"),
        -1 => occurrences(t, delimiter),
        _ => format!("{}-{}", occurrences(t, delimiter), -index - 1),
    };
    let place = match index {
        1 => format!("FIND({d},{t})"),
        _ => format!("FIND(\"§\",SUBSTITUTE({t},{d},\"§\",{instance}))"),
    };
    let index = if index == 1 { String::new() } else { format!(",{index}") };
    let past = match delimiter.chars().count() {
        1 => place.clone(),
        len => format!("{place}+{}", len - 1),
    };
    match is_before {
        true => [format!("TEXTBEFORE({t},{d}{index})"), format!("LEFT({t},{place}-1)")].into(),
        false => {
            [format!("TEXTAFTER({t},{d}{index})"), format!("REPLACE({t},1,{past},\"\")")].into()
        }
    }
}

fn fields(t: &str, delimiter: &str, index: i32) -> Vec<Source> {
    let d = quoted(delimiter);
    let is_forward = index > 0;
    let rests = match index.abs() {
        1 => alloc::vec![String::from(t)],
        _ => beside(t, delimiter, index - index.signum(), !is_forward),
    };
    // One more delimiter at the far end makes the last field like the others.
    let closed =
        rests.iter().map(|it| if is_forward { format!("{it}&{d}") } else { format!("{d}&{it}") });
    let mut spellings: Vec<_> =
        closed.flat_map(|it| beside(&it, delimiter, index.signum(), is_forward)).gather();
    if !is_forward {
        // Excel has an argument for that.
        spellings.retain(|it| !it.starts_with("TEXTAFTER"));
        spellings.extend(rests.iter().map(|it| format!("TEXTAFTER({it},{d},-1,0,1)")));
    }
    // Each field gets a slot as long as the whole text, so none is ever cut short.
    let (spread, slots) =
        (format!("SUBSTITUTE({t},{d},REPT(\" \",LEN({t})))"), index.unsigned_abs());
    spellings.push(match index {
        -1 => format!("TRIM(RIGHT({spread},LEN({t})))"),
        1.. => format!("TRIM(MID({spread},{}*LEN({t})+1,LEN({t})))", slots - 1),
        _ => format!("TRIM(LEFT(RIGHT({spread},{slots}*LEN({t})),LEN({t})))"),
    });
    spellings
}
