//! The operators on the input, with their texts on the examples.
//!
//! Substrings and spans number thousands, so they are kept as their two ends, and paired up only
//! from a start that suits the outputs.

use alloc::vec::Vec;
use core::ops::Range;

use super::clue::{Openers, openers};
use super::reach::{Reach, Written};
use crate::budget::{Budget, Stop};
use crate::grammar::Interner;
use crate::languages::robustfill::operator::{
    Boundary, Case, Cut, Edit, INDICES, MAX_POSITION, Position, Side, Stem, between, clamped,
    offset,
};
use crate::languages::robustfill::token::{DELIMITERS, Pattern, Token, is_delimiter};

/// A stem's text on one example.
pub(super) struct Text {
    bytes: Range<usize>,
    pub(super) openers: Openers,
}

/// One end of a cut, and where it falls on each row.
pub(super) struct End<T> {
    pub(super) named: T,
    pub(super) places: Vec<Option<usize>>,
}

#[derive(Default)]
pub(super) struct Stems {
    /// The stems that are no substring or span, once for each behaviour.
    listed: Vec<Stem>,
    texts: Vec<Text>,
    bytes: Vec<u8>,
    examples: usize,
    pub(super) boundaries: Vec<End<Boundary>>,
    /// The first and the last character of a substring.
    pub(super) positions: [Vec<End<Position>>; 2],
    /// For each example, those of its input from each place on.
    pub(super) openers: Vec<Vec<Openers>>,
}

impl Stems {
    /// The stems within `reach`. `inputs` are those of the examples and then of the other rows.
    pub(super) fn new(
        inputs: &[Vec<u8>],
        outputs: &[Vec<u8>],
        reach: Reach,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let mut stems = Self { examples: outputs.len(), ..Self::default() };
        let examples = &inputs[..outputs.len()];
        let characters = written_characters(outputs, reach);
        let edits = edits(examples, &characters).map(Stem::Edit);
        stems.list(edits.chain(cuts().map(Stem::Cut)), inputs, reach, budget)?;
        budget.charge(inputs.iter().map(|input| 500 + 100 * input.len()).sum())?;
        stems.boundaries = boundaries(inputs, outputs.len(), reach);
        stems.positions = [0, 1].map(|past| positions(examples, past, reach));
        let from_each_place = |input: &Vec<u8>| {
            (0..=input.len()).map(|at| openers(&input[at..], reach.composed)).collect()
        };
        stems.openers = examples.iter().map(from_each_place).collect();
        Ok(stems)
    }

    /// Each listed stem with its text on each example.
    pub(super) fn listed(&self) -> impl ExactSizeIterator<Item = (Stem, &[Text])> {
        self.listed.iter().copied().zip(self.texts.chunks(self.examples))
    }

    #[inline]
    pub(super) fn bytes(&self, text: &Text) -> &[u8] {
        &self.bytes[text.bytes.clone()]
    }

    /// Keeps the cheapest stem of each behaviour.
    fn list(
        &mut self,
        stems: impl Iterator<Item = Stem>,
        inputs: &[Vec<u8>],
        reach: Reach,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        // No input has this byte, so it can end each row's text.
        const END: u8 = u8::MAX;
        let (mut behaviours, mut behaviour) = (Interner::default(), Vec::new());
        let mut room = alloc::vec![0; inputs.iter().map(Vec::len).max().unwrap_or(0)];
        'stems: for stem in stems {
            behaviour.clear();
            budget.count_programs(1)?;
            for (row, input) in inputs.iter().enumerate() {
                budget.charge(work(input.len()))?;
                let text = stem.of(input, &mut room);
                if text.is_empty() && row < self.examples && !reach.gaps {
                    continue 'stems;
                }
                behaviour.extend_from_slice(text);
                behaviour.push(END);
            }
            if let Some(known) =
                self.listed.get_mut(behaviours.intern(&behaviour, budget)? as usize)
            {
                *known = if stem.cost() < known.cost() { stem } else { *known };
                continue;
            }
            budget.push(&mut self.listed, stem)?;
            budget.reserve(&mut self.bytes, behaviour.len())?;
            for text in behaviour.split(|&byte| byte == END).take(self.examples) {
                let bytes = self.bytes.len()..self.bytes.len() + text.len();
                self.bytes.extend_from_slice(text);
                budget.push(
                    &mut self.texts,
                    Text { bytes, openers: openers(text, reach.composed) },
                )?;
            }
        }
        Ok(())
    }
}

/// The work steps of running an operator on a text of this length.
pub(super) fn work(len: usize) -> usize {
    3 + len / 4 + len * len / 2048
}

impl End<Boundary> {
    #[inline]
    pub(super) fn until<'a>(&self, end: &Self, row: usize, input: &'a [u8]) -> &'a [u8] {
        between(input, self.places[row], end.places[row])
    }
}

/// The characters that a stem may write. An edit around it may hide them, so besides those that
/// the outputs show there is one of each class.
fn written_characters(outputs: &[Vec<u8>], reach: Reach) -> Vec<u8> {
    let least = match reach.written {
        Written::Never => return Vec::new(),
        Written::InEveryOutput => outputs.len(),
        Written::InAnyOutput => 1,
    };
    let shown = |byte: &u8| outputs.iter().filter(|output| output.contains(byte)).count() >= least;
    let all = (0..128).filter(|&byte| Token::Character.holds(byte));
    all.filter(|byte| b"0Aa &".contains(byte) || shown(byte)).collect()
}

fn edits(inputs: &[Vec<u8>], characters: &[u8]) -> impl Iterator<Item = Edit> {
    let of_tokens = Token::ALL.into_iter().flat_map(move |token| {
        let news = [None].into_iter().chain(characters.iter().copied().map(Some));
        let substitutions = news.flat_map(move |new| {
            let single = INDICES.map(|index| Edit::Substitute(token, index, new));
            [Edit::SubstituteAll(token, new)].into_iter().chain(single)
        });
        let firsts = INDICES.map(|index| Edit::First(token, index));
        [Edit::All(token)].into_iter().chain(firsts).chain(substitutions)
    });
    let olds = DELIMITERS.iter().filter(|old| inputs.iter().any(|input| input.contains(old)));
    let replacements = olds.flat_map(move |&old| {
        characters.iter().filter(|&&new| is_delimiter(new)).map(move |&new| Edit::Replace(old, new))
    });
    [Edit::Trim].into_iter().chain(Case::ALL.map(Edit::Case)).chain(of_tokens).chain(replacements)
}

fn cuts() -> impl Iterator<Item = Cut> {
    let tokens = Token::ALL.into_iter().flat_map(|it| INDICES.map(|index| Cut::Token(it, index)));
    Pattern::all().flat_map(|pattern| [Cut::Upto(pattern), Cut::From(pattern)]).chain(tokens)
}

/// The cheapest boundary at each tuple of places.
fn boundaries(inputs: &[Vec<u8>], examples: usize, reach: Reach) -> Vec<End<Boundary>> {
    let mut all = Vec::new();
    for pattern in Pattern::all() {
        let missing =
            inputs[..examples].iter().filter(|it| pattern.find(it).next().is_none()).count();
        if missing == examples || missing > 0 && !reach.gaps {
            continue;
        }
        let matches: Vec<Vec<_>> =
            inputs.iter().map(|input| pattern.find(input).collect()).collect();
        for index in INDICES {
            for named in [Side::Start, Side::End].map(|side| Boundary(pattern, index, side)) {
                let places = matches.iter().map(|found| named.among(found.iter().cloned()));
                all.push(End { named, places: places.collect() });
            }
        }
    }
    all.sort_by(|a, b| {
        a.places.cmp(&b.places).then_with(|| a.named.cost().total_cmp(&b.named.cost()))
    });
    all.dedup_by(|dearer, cheaper| dearer.places == cheaper.places);
    all
}

/// Each position, placed before its character or `past` it.
fn positions(inputs: &[Vec<u8>], past: isize, reach: Reach) -> Vec<End<Position>> {
    let longest = inputs.iter().map(Vec::len).max().unwrap_or(0);
    // Further back than the start, a position wraps around once more.
    let most = if reach.thorough { 2 * longest + 1 } else { longest };
    let most = most.min(MAX_POSITION as usize) as Position;
    let end = |named| {
        let place = |input: &Vec<u8>| Some(clamped(offset(named, input.len()) + past, input.len()));
        End { named, places: inputs.iter().map(place).collect() }
    };
    (-most..=most).map(end).collect()
}
