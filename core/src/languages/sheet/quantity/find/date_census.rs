//! What the cells of a column say about how its dates are spelled.

use crate::grammar::{Cell, Kind};
use crate::languages::sheet::quantity::date::{Bare, DateReader, Found, Order, Separator, known};

/// The dates written with one separator.
#[derive(Clone, Copy, Default)]
pub(super) struct Votes {
    /// Those that can only be month first, and only day first.
    pub(super) sure: [usize; 2],
    pub(super) ambiguous: usize,
}

#[derive(Default)]
pub(super) struct Census {
    pub(super) cells: usize,
    pub(super) dated: usize,
    /// Cells with more than a year.
    pub(super) beyond_year: usize,
    pub(super) weak: usize,
    pub(super) most: usize,
    pub(super) short_years: bool,
    /// The highest day of the dates in digits that start with their year.
    pub(super) day_after_year: i8,
    /// The layout of the first date, and whether another differs.
    pub(super) layout: Option<u64>,
    pub(super) mixed: bool,
    pub(super) votes: [Votes; Separator::ALL.len()],
    /// Cells that each way of taking short texts reads otherwise than a plain reader does.
    pub(super) bare: [usize; Bare::ALL.len()],
    /// Cells that are nothing but one sure date or time.
    pub(super) whole: usize,
    /// Cells of one or two digits, and of three or four.
    pub(super) runs: [usize; 2],
}

impl Census {
    pub(super) fn add(&mut self, cell: Cell<'_>, host: &DateReader) {
        self.cells += usize::from(!cell.is_empty());
        if cell.kind == Kind::DateTime {
            (self.dated, self.beyond_year, self.whole) =
                (self.dated + 1, self.beyond_year + 1, self.whole + 1);
            return;
        }
        let reader =
            DateReader { order: Order { day_first: 0, year_first: false, ..host.order }, ..*host };
        let (mut count, mut sure) = (0, false);
        for found in reader.moments(cell.text).take(4) {
            let shows = found.shows;
            count += 1;
            sure |= !shows.weak && found.moment.known != known::MONTH | known::DAY;
            self.whole += usize::from(is_whole(&found, cell.text));
            self.beyond_year += usize::from(found.moment.known != known::YEAR);
            self.short_years |= shows.short_year;
            if shows.year_leads {
                self.day_after_year = self.day_after_year.max(found.moment.at.day());
            }
            if count == 1 && found.moment.has(known::DATE) {
                let layout = layout(&cell.text[found.span]);
                self.mixed |= *self.layout.get_or_insert(layout) != layout;
            }
            if let Some(separator) = shows.separator {
                let votes = &mut self.votes[separator as usize];
                *(if shows.ambiguous {
                    &mut votes.ambiguous
                } else {
                    &mut votes.sure[usize::from(shows.swapped)]
                }) += 1;
            }
        }
        self.dated += usize::from(count > 0);
        self.weak += usize::from(count > 0 && !sure);
        self.most = self.most.max(count);
        if !sure && cell.text.len() <= 12 {
            let plain = reader.read(cell);
            for (count, &bare) in self.bare.iter_mut().zip(Bare::ALL).skip(1) {
                *count += usize::from(
                    DateReader { bare, ..reader }
                        .read(cell)
                        .is_some_and(|moment| Some(moment) != plain),
                );
            }
            if (1..=4).contains(&cell.text.len())
                && cell.text.bytes().all(|byte| byte.is_ascii_digit())
            {
                self.runs[usize::from(cell.text.len() > 2)] += 1;
            }
        }
    }
}

/// Whether a text is one unmistakable moment, with room for no more than its zone.
pub(super) fn is_whole(found: &Found, text: &str) -> bool {
    let is_zone =
        |rest: &str| rest.is_empty() || (found.moment.offset.is_some() && rest.len() <= 10);
    !found.shows.weak
        && text[..found.span.start].trim().is_empty()
        && is_zone(text[found.span.end..].trim())
}

/// The first four runs of a date, as bytes: letters, short digits, long digits, or a sign.
fn layout(date: &str) -> u64 {
    let class = |byte: &u8| {
        if byte.is_ascii_digit() {
            b'0'
        } else if byte.is_ascii_punctuation() || *byte == b' ' {
            *byte
        } else {
            b'a'
        }
    };
    let runs = date.as_bytes().chunk_by(|a, b| class(a) == class(b)).take(4);
    runs.fold(0, |layout, run| {
        layout << 8 | u64::from(class(&run[0]) + u8::from(run.len() > 2 && run[0].is_ascii_digit()))
    })
}
