//! Finds the date formats that write some moments as stretches of their outputs.
//!
//! It walks all the outputs at once, so a format fits every example by construction.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{alignments, order_of_parts};
use crate::gather::Gather;
use crate::languages::sheet::quantity::date::{
    Case, Field, Item, LANGUAGES, List, Meaning, Moment, Pattern, SYMBOLS, known, meaning,
};
use crate::languages::sheet::quantity::{Conventions, Literal};
use crate::languages::sheet::weights::{Weights, weights};
use crate::order::Ordered;

weights! {
    /// Each sign of a text between parts, after the first.
    DATE_TEXT_SIGN = 0.2;
    DATE_TEXT_WORD = 0.5;
    OTHER_LANGUAGE = 1.2;
    /// For each language before it in the list.
    RARER_LANGUAGE = 0.1;
}

/// The words that a format may hold. Any other is a constant or a cut, beside the date.
const WORDS: [&str; 34] = [
    "t", "q", "fy", "w", "wk", "week", "kw", "h", "m", "s", "min", "st", "nd", "rd", "th", "the",
    "of", "at", "on", "de", "del", "um", "à", "г", "utc", "年", "月", "日", "時", "时", "分", "년",
    "월", "일",
];

const MAX_PARTS: usize = 10;
const MAX_TOKENS: usize = 32;
const BEAM: usize = 10;

/// A set of languages, as bits.
type Languages = u16;
const ANY_LANGUAGE: Languages = (1 << LANGUAGES.len()) - 1;

/// A format, and what it spells of the first output.
pub(crate) struct Stretch {
    pub(crate) pattern: Pattern,
    pub(crate) span: Range<usize>,
    pub(crate) cost: f32,
}

/// A text, which may be empty, and the item after it.
struct Step {
    text: Literal,
    item: Item,
    languages: Languages,
    ends: Vec<usize>,
}

#[derive(Clone)]
struct Prefix {
    items: Vec<Item>,
    languages: Languages,
    text_cost: f32,
    cost: f32,
}

pub(crate) struct Speller<'a> {
    outputs: &'a [&'a str],
    moments: &'a [Moment],
    conventions: &'a Conventions,
    weights: Weights,
    text: String,
    /// Budget steps spent, for the caller to charge.
    pub(super) work: usize,
}

impl<'a> Speller<'a> {
    pub(crate) fn new(
        outputs: &'a [&'a str],
        moments: &'a [Moment],
        conventions: &'a Conventions,
        weights: Weights,
    ) -> Self {
        Self { outputs, moments, conventions, weights, text: String::new(), work: 0 }
    }

    /// Formats that start and end where a date or a time does, the cheapest first.
    pub(crate) fn stretches(&mut self) -> Vec<Stretch> {
        let starts: Vec<Vec<usize>> =
            self.outputs.iter().map(|output| token_starts(output)).gather();
        let mut stretches: Vec<Stretch> = Vec::new();
        for tokens in alignments(&starts) {
            let (first, mut previous) = (stretches.len(), 0);
            for token in tokens {
                let start = *token[0];
                let ours = &stretches[first..];
                let inside = ours.iter().any(|stretch| stretch.span.contains(&start));
                if !inside
                    || ours.iter().any(|stretch| (previous + 1..=start).contains(&stretch.span.end))
                {
                    self.walk(token.into_iter().copied().gather(), &mut stretches);
                }
                previous = start;
            }
        }
        stretches.order_by(|a, b| a.cost.total_cmp(&b.cost));
        stretches
    }

    fn walk(&mut self, starts: Vec<usize>, stretches: &mut Vec<Stretch>) {
        let start = starts[0];
        let empty =
            Prefix { items: Vec::new(), languages: ANY_LANGUAGE, text_cost: 0.0, cost: 0.0 };
        // Each place reached, with the formats that reach it. Every step moves the first output on.
        let mut places = vec![(starts, vec![empty])];
        for _ in 0..4 * MAX_PARTS {
            let Some(index) = (0..places.len()).min_by_key(|&index| places[index].0[0]) else {
                break;
            };
            let (at, mut prefixes) = places.swap_remove(index);
            prefixes.order_by(|a, b| a.cost.total_cmp(&b.cost));
            prefixes.truncate(BEAM);
            let steps = self.steps(&at, at[0] == start);
            let at_boundary =
                self.outputs.iter().zip(&at).all(|(output, &at)| is_boundary(output, at));
            for prefix in prefixes {
                let last = prefix.items.last();
                let goes_on = |step: &Step| {
                    last.is_some_and(|last| order_of_parts::continues(last, &step.item))
                };
                if last.is_some()
                    && at_boundary
                    && !steps.iter().any(|step| step.text.len() <= 2 && goes_on(step))
                {
                    self.finish(&prefix, start..at[0], stretches);
                }
                for step in steps.iter().filter(|step| step.languages & prefix.languages != 0) {
                    self.work += 25;
                    let longer = self.extend(&prefix, step);
                    match places.iter_mut().find(|(ends, _)| *ends == step.ends) {
                        Some((_, prefixes)) => prefixes.push(longer),
                        None => places.push((step.ends.clone(), vec![longer])),
                    }
                }
            }
        }
    }

    fn extend(&self, prefix: &Prefix, step: &Step) -> Prefix {
        let mut items = Vec::with_capacity(prefix.items.len() + 2);
        items.extend_from_slice(&prefix.items);
        items.extend((!step.text.is_empty()).then_some(Item::Text(step.text)));
        items.push(step.item);
        let signs = step.text.chars().filter(|c| !c.is_alphabetic()).count().saturating_sub(1);
        let text_cost = prefix.text_cost
            + signs as f32 * self.weights.of(DATE_TEXT_SIGN)
            + words(&step.text).count() as f32 * self.weights.of(DATE_TEXT_WORD);
        let languages = prefix.languages & step.languages;
        let language_cost =
            self.languages(languages).map(|(_, cost)| cost).fold(f32::MAX, f32::min);
        let cost = text_cost + order_of_parts::cost(&items, self.weights) + language_cost;
        Prefix { items, languages, text_cost, cost }
    }

    fn languages(&self, set: Languages) -> impl Iterator<Item = (usize, f32)> {
        let cost = |index: usize| match index {
            _ if LANGUAGES[index].code.as_bytes() == self.conventions.language => 0.0,
            _ => {
                self.weights.of(RARER_LANGUAGE) * (index + 1) as f32
                    + if index > 0 { self.weights.of(OTHER_LANGUAGE) } else { 0.0 }
            }
        };
        (0..LANGUAGES.len())
            .filter(move |index| set >> index & 1 == 1)
            .map(move |index| (index, cost(index)))
    }

    /// Adds the format in its likeliest languages.
    fn finish(&self, prefix: &Prefix, span: Range<usize>, stretches: &mut Vec<Stretch>) {
        let mut languages: Vec<_> = self.languages(prefix.languages).gather();
        languages.order_by(|a, b| a.1.total_cmp(&b.1));
        let cost = prefix.cost - languages[0].1;
        // English or the host's own language needs no rival.
        let is_foreign = languages[0].1 > self.weights.of(OTHER_LANGUAGE);
        for &(index, more) in languages.iter().take(if is_foreign { 3 } else { 1 }) {
            let pattern = Pattern { items: prefix.items.clone(), language: &LANGUAGES[index] };
            stretches.push(Stretch { pattern, span: span.clone(), cost: cost + more });
        }
    }

    /// Every item that comes next in all the outputs, after a text that they share.
    fn steps(&mut self, at: &[usize], is_first: bool) -> Vec<Step> {
        let mut steps = Vec::new();
        let rest = &self.outputs[0][at[0]..];
        let limit = rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len());
        for len in 0..=limit.min(Literal::new().capacity()) {
            let Some(text) = rest.get(..len).and_then(|text| Literal::from(text).ok()) else {
                continue;
            };
            if !self.outputs.iter().zip(at).all(|(output, &at)| output[at..].starts_with(&*text)) {
                break;
            }
            let is_known = |word: &str| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
            let announces = ["Q", "q", "W", "w", "KW", "H", "FY"].contains(&&text[..]);
            if len == 0
                || (is_boundary(rest, len)
                    && words(&text).all(is_known)
                    && (!is_first || announces))
            {
                self.items_after(text, at, &mut steps);
            }
        }
        steps
    }

    fn items_after(&mut self, text: Literal, at: &[usize], steps: &mut Vec<Step>) {
        let rest = &self.outputs[0][at[0] + text.len()..];
        let has_time = self.moments.iter().any(|moment| moment.has(known::TIME));
        let Some(next) = rest.chars().next() else { return };
        let mut add = |speller: &mut Self, item, language: usize, languages| {
            let Some(ends) = speller.ends(item, language, at, text.len()) else { return false };
            match steps
                .iter_mut()
                .find(|step| step.item == item && step.ends == ends && step.text == text)
            {
                Some(step) => step.languages |= languages,
                None => steps.push(Step { text, item, languages, ends }),
            }
            true
        };
        if !next.is_alphabetic() {
            for &(_, item) in &SYMBOLS {
                let is_possible = match item {
                    Item::Digits(field, _) => {
                        next.is_ascii_digit() && (has_time || !field.is_of_clock())
                    }
                    Item::OrdinalDay => next.is_ascii_digit(),
                    Item::Offset { .. } => matches!(next, '+' | '-'),
                    _ => false,
                };
                _ = is_possible && add(self, item, 0, ANY_LANGUAGE);
            }
            return;
        }
        let word = words(rest).next().unwrap_or("");
        let value = |field: Field| field.of(&self.moments[0]).map(|value| value as i8);
        let (lists, languages): (&[List], _) = match meaning(word) {
            _ if has_time
                && ["am", "pm", "a", "p"].iter().any(|one| one.eq_ignore_ascii_case(word)) =>
            {
                (&[List::Meridiems, List::DottedMeridiems], 1)
            }
            // A word such as `mar` is a weekday too.
            Some(Meaning::Month(_)) if word.eq_ignore_ascii_case("mar") => {
                (&[List::ShortMonths, List::ShortWeekdays], LANGUAGES.len())
            }
            Some(Meaning::Month(month)) if value(Field::Month) == Some(month) => {
                (&[List::Months, List::MonthsAlone, List::ShortMonths], LANGUAGES.len())
            }
            Some(Meaning::Weekday(_)) => (&[List::Weekdays, List::ShortWeekdays], LANGUAGES.len()),
            _ => return,
        };
        let other_case = match (next.is_lowercase(), word.chars().skip(1).all(char::is_uppercase)) {
            (true, _) => Case::Lower,
            (false, true) => Case::Upper,
            (false, false) => Case::Title,
        };
        for (index, language) in LANGUAGES.iter().enumerate().take(languages) {
            let set = if languages == 1 { ANY_LANGUAGE } else { 1 << index };
            for &list in lists {
                if list != List::MonthsAlone || language.names(list) != language.names(List::Months)
                {
                    _ = [Case::Usual, other_case]
                        .into_iter()
                        .any(|case| add(self, Item::Name(list, case), index, set));
                }
            }
        }
    }

    /// Where the item ends in each output, if each has it `skip` bytes after `at`.
    fn ends(
        &mut self,
        item: Item,
        language: usize,
        at: &[usize],
        skip: usize,
    ) -> Option<Vec<usize>> {
        let mut ends = Vec::new();
        for ((output, moment), at) in self.outputs.iter().zip(self.moments).zip(at) {
            self.work += 4;
            self.text.clear();
            item.write(moment, &LANGUAGES[language], &mut self.text)?;
            let end = at + skip + self.text.len();
            let is_whole = || matches!(item, Item::Digits(..)) || is_boundary(output, end);
            (output[at + skip..].starts_with(&self.text) && is_whole()).then(|| ends.push(end))?;
        }
        Some(ends)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether `at` is outside every run of digits and of letters.
pub(super) fn is_boundary(text: &str, at: usize) -> bool {
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        (Some(a), Some(b)) => {
            !(a.is_ascii_digit() && b.is_ascii_digit() || a.is_alphabetic() && b.is_alphabetic())
        }
        _ => true,
    }
}

fn token_starts(text: &str) -> Vec<usize> {
    let starts =
        text.char_indices().filter(|&(at, c)| c.is_alphanumeric() && is_boundary(text, at));
    starts.map(|(at, _)| at).take(MAX_TOKENS).gather()
}
