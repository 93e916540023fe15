//! The parts with which the rest of every output begins.

use alloc::vec::Vec;

use super::clue::{Clue, MOST_EDITS, Openers, begins, common_length, opener};
use super::reach::Reach;
use super::stems::{End, Stems, work};
use crate::budget::{Budget, Stop};
use crate::languages::robustfill::operator::{Cut, Edit, Part, Stem};
use crate::languages::robustfill::token::Token;

pub(super) struct Match {
    pub(super) part: Part,
    pub(super) cost: f32,
    /// How much it spells on all the examples.
    pub(super) length: usize,
    /// A digest of how much on each.
    pub(super) lengths: u64,
}

pub(super) struct Matcher<'a> {
    inputs: &'a [Vec<u8>],
    /// What each output has left to spell.
    rests: &'a [&'a [u8]],
    reach: Reach,
    /// Whether the stems are now being tried within edits, and not as they are.
    editing: bool,
    /// The text of the stem in hand on each example.
    texts: Vec<&'a [u8]>,
    room: &'a mut [u8],
    found: Matches,
}

struct Matches {
    all: Vec<Match>,
    longest: usize,
    /// How far below the longest a match may fall.
    slack: usize,
}

impl Matches {
    #[inline]
    fn least(&self) -> usize {
        self.longest.saturating_sub(self.slack).max(1)
    }

    /// Keeps `part`, unless it has no length on one of the examples or falls too short.
    #[inline]
    fn consider(&mut self, part: Part, mut lengths: impl Iterator<Item = Option<usize>>) {
        let add = |(sum, digest): (usize, u64), length: Option<usize>| {
            Some((sum + length?, digest.wrapping_mul(0x1_0000_01B3).wrapping_add(length? as u64)))
        };
        if let Some((length, lengths)) = lengths.try_fold((0, 0), add)
            && length >= self.least()
        {
            self.longest = self.longest.max(length);
            self.all.push(Match { part, cost: part.cost(), length, lengths });
        }
    }
}

impl<'a> Matcher<'a> {
    pub(super) fn new(
        inputs: &'a [Vec<u8>],
        rests: &'a [&'a [u8]],
        reach: Reach,
        room: &'a mut [u8],
    ) -> Self {
        let slack = reach.slack.saturating_mul(rests.len());
        let (inputs, found) =
            (&inputs[..rests.len()], Matches { all: Vec::new(), longest: 0, slack });
        Self { inputs, rests, reach, editing: false, texts: Vec::new(), room, found }
    }

    pub(super) fn run(mut self, stems: &'a Stems, budget: &mut Budget) -> Result<Vec<Match>, Stop> {
        if !self.reach.gaps && self.rests.iter().any(|rest| rest.is_empty()) {
            return Ok(Vec::new());
        }
        if let Some(&first) = self.rests[0].first().filter(|&&it| Token::Character.holds(it)) {
            let lengths = self.rests.iter().map(|rest| begins(rest, &[first]).then_some(1));
            self.found.consider(Part::Character(first), lengths);
        }
        // Plain matches come first, and set the length that an edited one must come near.
        self.try_stems(stems, budget)?;
        self.editing = true;
        self.try_stem(Stem::Input, self.inputs.iter().map(Vec::as_slice), budget)?;
        if self.reach.composed {
            self.try_stems(stems, budget)?;
        }
        let least = self.found.least();
        self.found.all.retain(|it| it.length >= least || matches!(it.part, Part::Character(_)));
        Ok(self.found.all)
    }

    fn try_stems(&mut self, stems: &'a Stems, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let inputs = self.inputs;
        budget.charge(stems.listed().len() / 2 + stems.boundaries.len())?;
        for (stem, texts) in stems.listed() {
            if self.may_open(texts.iter().map(|text| text.openers)) {
                self.try_stem(stem, texts.iter().map(|text| stems.bytes(text)), budget)?;
            }
        }
        for start in &stems.boundaries {
            let ends = if self.may_start(start, stems) { &stems.boundaries[..] } else { &[] };
            for end in ends {
                let texts = inputs.iter().enumerate().map(|(row, it)| start.until(end, row, it));
                self.try_stem(Stem::Cut(Cut::Span(start.named, end.named)), texts, budget)?;
            }
        }
        let [firsts, lasts] = &stems.positions;
        for first in firsts {
            for last in if self.may_start(first, stems) { &lasts[..] } else { &[] } {
                let cut = Cut::Substr(first.named, last.named);
                self.try_stem(Stem::Cut(cut), inputs.iter().map(|input| cut.of(input)), budget)?;
            }
        }
        Ok(())
    }

    /// Whether a cut from here is worth trying. One that gives nothing on a row may start anywhere.
    #[inline]
    fn may_start<T>(&self, start: &End<T>, stems: &Stems) -> bool {
        let places = start.places.iter().zip(&stems.openers);
        let mut openers = places.map(|(place, all)| place.map_or(0, |at| all[at]));
        if self.reach.gaps {
            let opens = |(openers, rest): (Openers, _)| openers & opener(rest, 0) != 0;
            return openers.clone().zip(self.rests.iter().copied()).any(opens)
                || self.may_open(&mut openers);
        }
        self.may_open(openers)
    }

    /// Whether the outputs can begin as texts with these openers do, or with one character that an
    /// edit writes in front of them.
    #[inline]
    fn may_open(&self, openers: impl Iterator<Item = Openers>) -> bool {
        let (mut written, mut unexplained) = (None, 0);
        for (openers, rest) in openers.zip(self.rests) {
            if openers & opener(rest, 0) != 0 {
                continue;
            }
            if !self.editing || *written.get_or_insert(rest.first()) != rest.first() {
                return false;
            }
            // Nothing follows the character where it takes the place of the whole text.
            unexplained +=
                usize::from(openers & opener(rest, 1) == 0 && rest.get(1) != rest.first());
        }
        2 * unexplained <= self.rests.len()
    }

    #[inline]
    fn try_stem(
        &mut self,
        stem: Stem,
        texts: impl Iterator<Item = &'a [u8]>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.charge(2)?;
        self.texts.clear();
        for (text, rest) in texts.zip(self.rests) {
            if text.is_empty() && !self.reach.gaps || !self.editing && !begins(rest, text) {
                return Ok(());
            }
            self.texts.push(text);
        }
        budget.reserve(&mut self.found.all, MOST_EDITS)?;
        let lengths = self.texts.iter().map(|text| text.len());
        if !self.editing {
            self.found.consider(Part::Made(stem, None), lengths.map(Some));
        } else if lengths.sum::<usize>() >= self.found.least() {
            self.try_edits(stem, budget)?;
        }
        Ok(())
    }

    /// Considers the edits of the stem in hand that its clues point to.
    fn try_edits(&mut self, stem: Stem, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let rows = self.texts.iter().copied().zip(self.rests.iter().copied());
        let (mut clue, mut witness, mut common) = (Clue::NONE, None, 0);
        for (text, rest) in rows.clone() {
            let same = common_length(text, rest);
            common += same;
            if same < text.len() {
                budget.charge(work(text.len()))?;
                clue.add(text, rest, same);
                witness = witness.or(Some((text, rest)));
            }
            if clue.is_spent() {
                return Ok(());
            }
        }
        // An edit that only shortens the text is of use where nothing else gets as far.
        let may_shorten = self.reach.thorough || common > self.found.longest;
        let witness = witness.unwrap_or((self.texts[0], self.rests[0]));
        let (least, mut tried) = (usize::from(!self.reach.gaps), 0);
        clue.each_edit(may_shorten, witness, &mut |edit: Edit| {
            let mut length = |(text, rest): (&[u8], &[u8])| {
                let edited = edit.of(text, self.room);
                (edited.len() >= least && begins(rest, edited)).then_some(edited.len())
            };
            if length(witness).is_some() {
                self.found.consider(Part::Made(stem, Some(edit)), rows.clone().map(length));
            }
            tried += 1;
        });
        budget.charge(2 * tried * work(witness.0.len()))?;
        budget.count_programs(tried)
    }
}
