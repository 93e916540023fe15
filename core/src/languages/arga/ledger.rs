//! Sets what changes paint against the examples' outputs, in the form that the search reads.

use alloc::vec::Vec;

use super::scene::Scene;
use crate::budget::{Budget, Stop};
use crate::grammar::{Dab, Split};
use crate::languages::picture::{Bits, Color, MARGIN, Picture, Plane, Region};

/// A change is dropped unless it can mend one in so many of the wrong cells.
const LEAST_SHARE: u32 = 24;

/// The stroke that does nothing.
pub(super) const BLANK: u32 = 0;

/// An example's output, and where its cells are among the places of the split.
struct Target<'a> {
    output: Picture<'a>,
    background: Color,
    first_word: usize,
    /// How many words a row of cells takes.
    stride: usize,
}

impl Target<'_> {
    fn words(&self, row: i32) -> core::ops::Range<usize> {
        let first = self.first_word + row as usize * self.stride;
        first..first + self.stride
    }
}

pub(super) struct Ledger<'a> {
    pub(super) split: Split,
    targets: Vec<Target<'a>>,
    /// How much more each stroke mends than it spoils.
    gains: Vec<u32>,
    /// What a change must gain in all.
    pub(super) least_gain: u32,
}

/// Where the strokes of one change begin.
#[derive(Clone, Copy)]
pub(super) struct Page(usize);

impl<'a> Ledger<'a> {
    /// The first scenes are the examples.
    pub(super) fn new(scenes: &[Scene<'a>], outputs: &[Picture<'a>]) -> Self {
        let (mut split, mut targets) = (Split::default(), Vec::new());
        for scene in scenes {
            split.rows.push(split.items()..split.items() + scene.objects.len());
        }
        for (Scene { grid, frame, background, .. }, &output) in scenes.iter().zip(outputs) {
            let (first_word, stride) = (split.errors.len(), frame.columns().len().div_ceil(64));
            targets.push(Target { output, background: *background, first_word, stride });
            for row in frame.rows() {
                let wrong = |all, it: &Plane| all | it.1.row(row) & !output.plane(it.0).row(row);
                split.errors.extend(&words(grid.planes().iter().fold(0, wrong))[..stride]);
            }
        }
        split.strokes.push(0..0);
        let errors: u32 = split.errors.iter().map(|word| word.count_ones()).sum();
        Self { split, targets, gains: [0].into(), least_gain: errors.div_ceil(LEAST_SHARE).max(1) }
    }

    pub(super) fn gain(&self, stroke: u32) -> u32 {
        self.gains[stroke as usize]
    }

    pub(super) fn new_page(&self) -> Page {
        Page(self.gains.len())
    }

    /// Whether the last strokes gain enough between them.
    pub(super) fn is_promising(&self, page: Page) -> bool {
        self.gains[page.0..].iter().sum::<u32>() >= self.least_gain
    }

    /// Forgets the last strokes.
    pub(super) fn tear_out(&mut self, Page(first): Page) {
        self.split.strokes.truncate(first);
        self.split.dabs.truncate(self.split.strokes[first - 1].end as usize);
        self.gains.truncate(first);
    }

    /// A bit for each colour that an example's output has in some wrong cell of the area.
    pub(super) fn wanted_colors(&self, example: usize, area: Region<'_>) -> u16 {
        let (target, mut colors) = (&self.targets[example], 0);
        for (row, &bits) in area.rows().zip(area.bits()) {
            let errors = self.split.errors[target.words(row)].iter().rev();
            let wrong =
                bits & errors.fold(0, |all: Bits, &it| all << 64 | Bits::from(it)) << MARGIN;
            for (color, plane) in target.output.planes().iter().filter(|_| wrong != 0) {
                colors |= u16::from(plane.row(row) & wrong != 0) << color;
            }
        }
        colors
    }

    /// Notes a stroke on an example, and gives its number.
    pub(super) fn record(
        &mut self,
        example: usize,
        left: Region<'_>,
        painted: &[Plane<'_>],
        budget: &mut Budget<'_>,
    ) -> Result<u32, Stop> {
        let (target, dabs) = (&self.targets[example], &mut self.split.dabs);
        let first = dabs.len();
        let layers = painted.iter().map(|&(color, cells)| (color, cells, false));
        for (color, cells, is_clearing) in layers.chain([(target.background, left, true)]) {
            let wanted = target.output.plane(color);
            budget.reserve(dabs, cells.bits().len() * target.stride)?;
            for (row, &bits) in cells.rows().zip(cells.bits()) {
                let (right, wrong) =
                    (words(bits & wanted.row(row)), words(bits & !wanted.row(row)));
                for ((word, right), wrong) in target.words(row).zip(right).zip(wrong) {
                    let dab = Dab { word: word as u32, is_clearing, right, wrong };
                    dabs.extend((right | wrong != 0).then_some(dab));
                }
            }
        }
        let dabs = first as u32..dabs.len() as u32;
        budget.charge(2 + dabs.len())?;
        if dabs.is_empty() {
            return Ok(BLANK);
        }
        let stroke = self.split.strokes.len() as u32;
        budget.push(&mut self.split.strokes, dabs)?;
        budget.push(&mut self.gains, self.split.effect(stroke, &self.split.errors).gain())?;
        Ok(stroke)
    }
}

/// The cells of a row of the grid, from its first column.
fn words(bits: Bits) -> [u64; 2] {
    [(bits >> MARGIN) as u64, (bits >> (MARGIN + 64)) as u64]
}
