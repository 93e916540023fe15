//! The patterns that a task's own examples suggest: delimiters, labels and shapes.

use alloc::string::String;
use alloc::vec::Vec;

use super::super::roots::Root;
use super::super::sample::{GAP, Sample, offset_in, runs};
use super::{Offered, Role};
use crate::budget::{Budget, Stop};
use crate::gather::Gather;
use crate::languages::sheet::text::{Pattern, Scan, Shape, Sorts, trim, units};
use crate::languages::sheet::weights::{Weight, weights};
use crate::order::Ordered;

weights! {
    DELIMITER = 1.0;
    LONG_DELIMITER = 1.3;
    EITHER_DELIMITER = 2.5;
    LABEL = 1.8;
    KEYWORD = 2.5;
    LETTER_AS_DELIMITER = 4.0;
    /// For a literal that none of the other rows have.
    RARE_LITERAL = 3.0;
    EXACT_SHAPE = 2.2;
    LOOSE_SHAPE = 2.6;
}

const MOST_LITERALS: usize = 24;
const MOST_SHAPES: usize = 6;
const LONGEST_SHAPE: usize = 40;
const LONGEST_DELIMITER: usize = 12;
/// How many words and gaps of a cell are looked at.
const WORDS_READ: usize = 64;
/// How much dearer a literal beside a target may be, and still be kept before another.
const BESIDE_A_TARGET: f32 = 3.0;

pub(super) fn patterns(
    sample: &Sample<'_>,
    roots: &[Root<'_>],
    budget: &mut Budget<'_>,
) -> Result<Vec<Offered>, Stop> {
    let mut ranked = Vec::new();
    for root in roots {
        let mut seen = Vec::new();
        for row in sample.examples.iter() {
            for literal in literals(root, row) {
                if !seen.contains(&literal) {
                    seen.push(literal);
                    ranked.extend(literal.offered(sample, root, row));
                    sample.pay(0, budget)?;
                }
            }
            sample.pay(8 * seen.len(), budget)?;
        }
    }
    ranked.order_by(|a: &(f32, Offered), b| a.0.total_cmp(&b.0));
    let mut patterns: Vec<Offered> = Vec::new();
    let others = shapes(sample, roots)
        .take(MOST_SHAPES)
        .chain(roots.iter().flat_map(|root| mark_sets(sample, root)).take(6));
    for offered in ranked.into_iter().take(MOST_LITERALS).map(|(_, literal)| literal).chain(others)
    {
        if patterns.iter().all(|known| known.pattern != offered.pattern) {
            patterns.push(offered);
        }
    }
    Ok(patterns)
}

/// A slice of an example's cell.
#[derive(Clone, Copy, PartialEq)]
enum Literal<'a> {
    Mark(&'a str),
    Marks(&'a str),
    Word(&'a str),
    /// A word with the punctuation on one side of it.
    Label(&'a str),
    /// A letter or digit right beside a target, as in `4x3`.
    Letter(&'a str),
}

fn literals<'a>(root: &Root<'a>, row: usize) -> Vec<Literal<'a>> {
    let text = root.subject.values[row].unwrap_or("");
    let mut literals = Vec::new();
    for gap in runs(text, GAP).take(WORDS_READ).filter(|&gap| gap != " ") {
        let marks =
            units(gap).filter(|(sort, _)| !sort.meets(Sorts::SPACE)).take(LONGEST_DELIMITER);
        literals.extend(marks.map(|(_, place)| Literal::Mark(&gap[place])));
        let wide = gap.matches('\t').chain(gap.matches("  ")).take(1);
        let wholes = [trim(gap), gap]
            .into_iter()
            .filter(|it| !trim(it).is_empty() && (2..=LONGEST_DELIMITER).contains(&it.len()));
        literals.extend(wholes.chain(wide).map(Literal::Marks));
    }
    for word in runs(text, Sorts::LETTER).take(WORDS_READ) {
        let start = offset_in(text, word);
        let mut after = Scan { text, at: start + word.len() };
        after.run(GAP);
        let before =
            text[..start].trim_end_matches(|c: char| c.is_ascii_punctuation() || c == ' ').len();
        let labels = [trim(&text[start..after.at]), trim(&text[before..start + word.len()])];
        literals.push(Literal::Word(word));
        literals.extend(labels.into_iter().filter(|&label| label != word).map(Literal::Label));
    }
    for place in root.targets[row].places.iter().take(4) {
        let beside = [
            text.get(place.start.wrapping_sub(1)..place.start),
            text.get(place.end..place.end + 1),
        ];
        let letters =
            beside.into_iter().flatten().filter(|it| Sorts::at(it, 0).meets(Sorts::ALPHANUMERIC));
        literals.extend(letters.map(Literal::Letter));
    }
    literals
}

impl Literal<'_> {
    /// With the rank by which to keep it. A word must recur down the column to be a landmark.
    fn offered(self, sample: &Sample<'_>, root: &Root<'_>, row: usize) -> Option<(f32, Offered)> {
        let (text, weight, may_be_rare): (_, Weight, _) = match self {
            Self::Mark(text) => (text, DELIMITER, true),
            Self::Marks(text) => (text, LONG_DELIMITER, true),
            Self::Word(text) => (text, KEYWORD, false),
            Self::Label(text) => (text, LABEL, false),
            Self::Letter(text) => (text, LETTER_AS_DELIMITER, false),
        };
        let start = offset_in(root.subject.values[row]?, text);
        let near_edge = root.targets[row].near_edge;
        let is_near =
            [start, start + text.len()].iter().any(|&at| near_edge.get(at) == Some(&true));
        let others = (sample.examples | sample.evidence).filter(|other| other != row);
        let finder = Pattern::literal(text);
        let having = others.filter(|other| {
            let cell = root.subject.values[other].unwrap_or("");
            sample.scanned(cell);
            finder.matches(cell).next().is_some()
        });
        let lacking = 1.0 - having.len() as f32 / others.len().max(1) as f32;
        (may_be_rare || lacking < 0.7 || is_near && !having.is_empty()).then(|| {
            let pattern =
                if matches!(self, Self::Word(_)) { Pattern::Keyword(text.into()) } else { finder };
            let cost = sample.cost(weight) + lacking * lacking * sample.cost(RARE_LITERAL);
            (
                cost - if is_near { BESIDE_A_TARGET } else { 0.0 },
                Offered::new(pattern, Role::Delimiter, cost),
            )
        })
    }
}

/// The marks that come before the best targets, those that come after, and those that no output
/// keeps: each as one pattern, if the examples show several.
fn mark_sets(sample: &Sample<'_>, root: &Root<'_>) -> Vec<Offered> {
    let mut sets = [const { String::new() }; 3];
    for row in sample.shown.iter() {
        let text = root.subject.values[row].unwrap_or("");
        let best = root.targets[row].places.first();
        let before = best.and_then(|it| text[..it.start].trim_end().chars().next_back());
        let after = best.and_then(|it| text[it.end..].trim_start().chars().next());
        let is_dropped =
            |&c: &char| sample.shown.iter().all(|row| !sample.outputs[row].contains(c));
        let dropped = text.chars().take(256).filter(|it| !it.is_alphanumeric()).filter(is_dropped);
        let marks = before
            .map(|it| (0, it))
            .into_iter()
            .chain(after.map(|it| (1, it)))
            .chain(dropped.map(|it| (2, it)));
        for (set, mark) in marks.filter(|(_, mark)| Sorts::of(*mark).meets(Sorts::PUNCTUATION)) {
            if !sets[set].contains(mark) {
                sets[set].push(mark);
            }
        }
    }
    let offer = |marks: &String| {
        let count = marks.chars().count();
        let cost = sample.cost(EITHER_DELIMITER) + libm::logf(count as f32 / 2.0);
        (2..=6)
            .contains(&count)
            .then(|| Offered::new(Pattern::AnyOf(marks.as_str().into()), Role::Delimiter, cost))
    };
    sets.iter().filter_map(offer).gather()
}

/// The shapes of the best targets that have a digit or are in capitals.
fn shapes(sample: &Sample<'_>, roots: &[Root<'_>]) -> impl Iterator<Item = Offered> {
    let examples = roots.iter().flat_map(|root| sample.shown.iter().map(move |row| (root, row)));
    let targets = examples.flat_map(|(root, row)| {
        let text = root.subject.values[row].unwrap_or("");
        root.targets[row].places.iter().take(2).map(move |place| &text[place.clone()])
    });
    let is_coded = |target: &&str| {
        let ends = Sorts::at(target, 0) | Sorts::before(target, target.len());
        (2..LONGEST_SHAPE).contains(&target.len())
            && (target.contains(char::is_numeric) || !target.contains(char::is_lowercase))
            && (!ends.meets(Sorts::PUNCTUATION) || !target.ends_with([',', '.', '-', '/', ':']))
    };
    targets.filter(is_coded).flat_map(|target| {
        let is_one_run =
            [Sorts::DIGIT, Sorts::LETTER].iter().any(|&it| runs(target, it).next() == Some(target));
        let kinds = [(true, EXACT_SHAPE), (false, LOOSE_SHAPE)].into_iter().take(if is_one_run {
            1
        } else {
            2
        });
        kinds.map(|(exact, weight)| {
            Offered::new(Pattern::Shape(Shape::of(target, exact)), Role::Token, sample.cost(weight))
        })
    })
}
