//! Pieces that rewrite a subject: keeping, removing, replacing, folding, padding and masking.
//!
//! These have no useful inverse, so short chains of them are run forward on the examples. Their
//! arguments still come from the output, which keeps the chains few.

use alloc::vec::Vec;

use bumpalo::Bump;

use super::super::text::{Class, Edit, Mask, Pattern, Sorts, Tidy, Token, units};
use super::super::weights::{Weight, weights};
use super::patterns::{Offered, Role};
use super::pool::Pool;
use super::sample::{Sample, Subject};
use super::{Effort, constant};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::map::Set;
use crate::order::Ordered;

weights! {
    KEEP_DIGITS = 3.2;
    KEEP_LETTERS = 4.0;
    KEEP_CAPITALS = 3.8;
    KEEP_ALPHANUMERICS = 4.0;
    KEEP_OTHER = 5.0;
    REMOVE_SPACES = 3.2;
    REMOVE_CLASS = 4.2;
    REMOVE = 2.5;
    REMOVE_TOKEN = 3.5;
    REPLACE = 2.2;
    SQUEEZE = 2.5;
    FOLD = 2.5;
    SPELL_UMLAUTS = 2.5;
    NORMALISE = 3.0;
    SLUG = 3.5;
    MIRROR = 5.0;
    UNPAD = 3.0;
    REGROUP = 5.0;
    PAD = 3.5;
    MASK = 4.0;
    /// For each end of a mask that shows some characters.
    MASK_SHOWS = 0.7;
    /// An edit of a part of a cell whose result a cut gives too.
    EDIT_AS_CUT = 1.5;
}

/// How many results of one edit are edited again.
const MOST_CHAINED: usize = 48;

const FIXED: &[(Edit, Weight)] = &[
    (Edit::Keep(Pattern::One(Class::Digit)), KEEP_DIGITS),
    (Edit::Keep(Pattern::One(Class::Letter)), KEEP_LETTERS),
    (Edit::Keep(Pattern::One(Class::Capital)), KEEP_CAPITALS),
    (Edit::Keep(Pattern::One(Class::Alphanumeric)), KEEP_ALPHANUMERICS),
    (Edit::Keep(Pattern::One(Class::Lowercase)), KEEP_OTHER),
    (Edit::Tidy(Tidy::Squeeze), SQUEEZE),
    (Edit::Tidy(Tidy::Fold), FOLD),
    (Edit::Tidy(Tidy::Umlauts), SPELL_UMLAUTS),
    (Edit::Tidy(Tidy::Narrow), NORMALISE),
    (Edit::Tidy(Tidy::Compose), NORMALISE),
    (Edit::Tidy(Tidy::Decompose), NORMALISE),
    (Edit::Tidy(Tidy::Slug), SLUG),
    (Edit::Tidy(Tidy::Mirror), MIRROR),
    (Edit::Tidy(Tidy::Unpad), UNPAD),
];

/// One or two edits that count as one step.
struct Step {
    edit: Edit,
    /// Closes the gaps that a removal leaves.
    squeezes: bool,
    cost: f32,
}

pub(super) fn find<'a>(
    sample: &Sample<'a>,
    subjects: &[Subject<'a>],
    patterns: &[Offered],
    effort: Effort,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let steps = steps(sample, patterns);
    let mut barren = Set::new();
    for subject in subjects {
        let examples: Vec<_> = sample.examples.iter().map(|row| subject.values[row]).gather();
        if !barren.contains(&examples) && !chain(sample, subject, &steps, effort, pool, budget)? {
            barren.insert(examples);
        }
    }
    Ok(())
}

/// Offers the chains that are new at this effort, and says whether there were any.
fn chain<'a>(
    sample: &Sample<'a>,
    subject: &Subject<'a>,
    steps: &[Step],
    effort: Effort,
    pool: &mut Pool<'a>,
    budget: &mut Budget<'_>,
) -> Result<bool, Stop> {
    let squeeze = Edit::Tidy(Tidy::Squeeze);
    let on_examples =
        |values: &[Option<&'a str>]| sample.shown.iter().map(|row| values[row]).gather::<Vec<_>>();
    let mut seen = Set::<_>::from_iter([on_examples(subject.values)]);
    let (mut level, mut found) = (alloc::vec![subject.clone()], false);
    // Most results are of no use, and would fill the scratch arena if the cells are long.
    let mut trial = Bump::new();
    for depth in
        [Effort::Glance, Effort::Look, Effort::Hunt].into_iter().take_while(|&it| it <= effort)
    {
        let mut next = Vec::new();
        for from in &level {
            for step in steps.iter().chain(&fitted_steps(sample, from)) {
                sample.pay(1, budget)?;
                trial.reset();
                let values = trial.alloc_slice_fill_copy(sample.rows(), None);
                for row in sample.shown.iter() {
                    let edited =
                        from.values[row].and_then(|it| sample.edited_in(&trial, it, &step.edit));
                    let squeezes = step.squeezes && edited != from.values[row];
                    values[row] = if squeezes {
                        edited.and_then(|it| sample.edited_in(&trial, it, &squeeze))
                    } else {
                        edited
                    };
                }
                if sample.shown.iter().all(|row| values[row] == from.values[row]) {
                    continue;
                }
                let make = || {
                    let text = from.text.edit(step.edit.clone());
                    if step.squeezes { text.edit(squeeze.clone()) } else { text }
                };
                let cost = from.cost + step.cost;
                if depth == effort
                    && pool.wants(sample, |row| {
                        values[row].filter(|it| it.len() > 1 || sample.outputs[row].len() == 1)
                    })
                {
                    let is_cut = |row: usize| {
                        from.values[row]
                            .zip(values[row])
                            .is_none_or(|(all, part)| all.contains(part))
                    };
                    let extra = if sample.shown.iter().all(is_cut) {
                        sample.cost(EDIT_AS_CUT)
                    } else {
                        0.0
                    };
                    pool.try_text(sample, make(), cost + extra, budget)?;
                    found = true;
                }
                if depth < effort && could_lead_on(sample, values) {
                    let values =
                        sample.values(|row| Some(&*sample.scratch.alloc_str(values[row]?)));
                    if seen.insert(on_examples(values)) {
                        next.push(Subject { text: make(), values, cost });
                    }
                }
            }
        }
        next.order_by(|a, b| a.cost.total_cmp(&b.cost));
        next.truncate(MOST_CHAINED);
        level = next;
    }
    Ok(found)
}

/// Whether an edit has left enough of the text for another to make a part of the output.
fn could_lead_on(sample: &Sample<'_>, values: &[Option<&str>]) -> bool {
    sample.shown.iter().any(|row| {
        let output = sample.lowered_outputs[row].as_bytes();
        let letters = values[row].unwrap_or("").bytes().filter(u8::is_ascii_alphanumeric).take(32);
        letters.filter(|letter| output.contains(&letter.to_ascii_lowercase())).count() >= 2
    })
}

fn steps(sample: &Sample<'_>, patterns: &[Offered]) -> Vec<Step> {
    let plain = |edit, cost| Step { edit, squeezes: false, cost };
    let mut steps: Vec<_> =
        FIXED.iter().map(|(edit, weight)| plain(edit.clone(), sample.cost(*weight))).gather();
    let mut remove = |pattern: Pattern, cost: f32| {
        let squeezed = Step { edit: Edit::remove(pattern.clone()), squeezes: true, cost };
        steps.extend([plain(Edit::remove(pattern), cost + 0.5), squeezed]);
    };
    for class in [Class::Punctuation, Class::Digit, Class::Letter, Class::Capital, Class::Lowercase]
    {
        remove(Pattern::One(class), sample.cost(REMOVE_CLASS));
    }
    for Offered { pattern, role, cost } in patterns {
        use Token::{Amount, Code, Email, Hashtag, Measure, Mention, Number, Phone, Url};
        match (role, pattern) {
            (Role::Delimiter, Pattern::Literal(_) | Pattern::Keyword(_) | Pattern::AnyOf(_))
            | (Role::Enclosure, _) => {
                remove(pattern.clone(), cost + sample.cost(REMOVE));
            }
            (_, Pattern::Run(Class::Emoji | Class::Caseless))
            | (
                _,
                Pattern::Token(
                    Amount | Code | Email | Hashtag | Measure | Mention | Number | Phone | Url,
                ),
            ) => {
                remove(pattern.clone(), cost + sample.cost(REMOVE_TOKEN));
            }
            _ => {}
        }
    }
    steps.push(plain(Edit::remove(Pattern::One(Class::Space)), sample.cost(REMOVE_SPACES)));
    let gaps = sample.output_gaps();
    for Offered { pattern, cost, .. } in patterns.iter().filter(|it| it.role == Role::Delimiter) {
        let is_label = matches!(pattern, Pattern::Keyword(_))
            || matches!(pattern, Pattern::Literal(it) if it.contains(char::is_alphanumeric));
        for gap in gaps.iter().filter(|_| !is_label) {
            let cost = cost + sample.cost(REPLACE) + constant::spelling(sample, gap);
            steps.push(plain(Edit::Replace(pattern.clone(), (*gap).into()), cost));
        }
    }
    steps
}

/// The edits whose numbers are read off an output.
fn fitted_steps(sample: &Sample<'_>, subject: &Subject<'_>) -> Vec<Step> {
    let mut edits = Vec::new();
    for (row, text) in sample.shown.iter().filter_map(|row| Some((row, subject.values[row]?))) {
        let found =
            paddings(text, sample.outputs[row]).into_iter().map(|it| (it, sample.cost(PAD)));
        let found = found.chain(masks(sample, text, sample.outputs[row]));
        for found in found.chain(regroupings(sample, text, sample.outputs[row])) {
            if !edits.contains(&found) {
                edits.push(found);
            }
        }
    }
    edits.into_iter().map(|(edit, cost)| Step { edit, squeezes: false, cost }).gather()
}

fn paddings(text: &str, output: &str) -> Vec<Edit> {
    let mut paddings = Vec::new();
    for (at, _) in output.match_indices(text).take(if text.is_empty() { 0 } else { 2 }) {
        for with in ['0', ' ', '*', '_', '.', '-', '#', 'X', 'x'] {
            let before = output[..at].chars().rev().take_while(|&c| c == with).count();
            let after = output[at + text.len()..].chars().take_while(|&c| c == with).count();
            // A single mark is a separator, unless it is a zero.
            for (count, side) in
                [(before, 1), (after, -1)].into_iter().filter(|it| it.0 > usize::from(with != '0'))
            {
                paddings.push(Edit::Pad(side * (units(text).count() + count) as i32, with));
            }
        }
    }
    paddings
}

fn masks(sample: &Sample<'_>, text: &str, output: &str) -> Vec<(Edit, f32)> {
    const MOST_SHOWN: usize = 6;
    let is_repeated = |with: &char| {
        output.matches(*with).count() > text.matches(*with).count() + usize::from(*with != '*')
    };
    let Some(with) = ['*', '•', 'X', 'x', '#', '●'].into_iter().find(is_repeated) else {
        return Vec::new();
    };
    let (mut masks, [marks, own]) = (Vec::new(), [output, text].map(|it| it.matches(with).count()));
    for class in [Class::Character, Class::Digit, Class::Alphanumeric, Class::Letter] {
        let total = units(text).filter(|(sort, _): &(Sorts, _)| sort.meets(class.sorts())).count();
        for (shown_first, shown_last) in
            (0..=MOST_SHOWN).flat_map(|first| (0..=MOST_SHOWN).map(move |last| (first, last)))
        {
            let hidden = total.saturating_sub(shown_first + shown_last);
            if hidden == 0 || !(hidden..=hidden + own).contains(&marks) {
                continue;
            }
            let edit = Edit::Mask(Mask { class, shown_first, shown_last, with });
            let stands_alone =
                |masked: &str| output.contains(masked) && masked.matches(with).count() == marks;
            sample.scanned(text);
            if sample
                .with_buffer(|buffer| edit.write(text, buffer).is_some() && stands_alone(buffer))
            {
                let ends = usize::from(shown_first > 0) + usize::from(shown_last > 0);
                masks.push((edit, sample.cost(MASK) + ends as f32 * sample.cost(MASK_SHOWS)));
            }
        }
    }
    masks
}

/// Templates for the last digits of `text`, where enough of them come in order in `output`.
fn regroupings(sample: &Sample<'_>, text: &str, output: &str) -> Vec<(Edit, f32)> {
    const DIGITS: core::ops::RangeInclusive<usize> = 7..=24;
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).take(DIGITS.end() + 1).gather();
    if !DIGITS.contains(&digits.len()) || output.contains('#') {
        return Vec::new();
    }
    let (places, shown): (Vec<usize>, Vec<u8>) =
        output.bytes().enumerate().filter(|(_, it)| it.is_ascii_digit()).take(64).unzip();
    // The first few that match may be a prefix that the output adds of its own.
    let counts = (*DIGITS.start()..=digits.len()).rev();
    let stretches = counts.filter_map(|count| {
        let first = shown.windows(count).position(|it| it == &digits[digits.len() - count..])?;
        Some(&output[places[first]..=places[first + count - 1]])
    });
    let template = |stretch: &str| {
        let marks = stretch.replace(|c: char| c.is_ascii_digit(), "");
        let template = stretch.replace(|c: char| c.is_ascii_digit(), "#");
        (Edit::Regroup(template.into()), sample.cost(REGROUP) + constant::spelling(sample, &marks))
    };
    stretches.take(4).map(template).gather()
}
