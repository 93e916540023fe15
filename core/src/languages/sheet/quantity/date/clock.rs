//! Reads times of day and their zones.

use core::ops::Range;

use jiff::civil::Time;

use super::cursor::{Cursor, Run};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) time: Time,
    /// The seconds in the smallest unit that was written: 3600, 60 or 1.
    pub(crate) precision: u16,
    /// It was written `24:00`.
    pub(super) ends_day: bool,
}

impl Cursor<'_> {
    /// A time of day. With `bare`, digits need no colon or `pm` to be one: `9`, `930`, `9.30`.
    pub(super) fn clock(&mut self, bare: bool) -> Option<Clock> {
        self.attempt(|cursor| {
            if let Some(index) = cursor.one_of(&["midnight", "noon"]) {
                let time = Time::new(12 * index as i8, 0, 0, 0).ok()?;
                return Some(Clock { time, precision: 3600, ends_day: false });
            }
            let (mut parts, mut count) = packed(cursor.digits(1, 6)?);
            let links: &[u8] = if bare { b":.hH -" } else { b":.hH" };
            let link = cursor.peek(0);
            let was_packed = count > 1;
            while !was_packed && count < 3 && links.contains(&link) && cursor.chains(&[link]) {
                cursor.at += 1;
                let short = link == b':' || link == b' ';
                parts[count] = cursor.digits(if short { 1 } else { 2 }, 2)?.value;
                count += 1;
            }
            let nanoseconds = if count == 3 { cursor.nanoseconds().unwrap_or(0) } else { 0 };
            let afternoon = cursor.meridiem();
            let marked = count > 1 && !was_packed && link != b'.';
            (bare || marked || afternoon.is_some()).then_some(())?;
            let hour = match (parts, afternoon) {
                ([hour @ 0..=12, ..], Some(afternoon)) => hour % 12 + 12 * i64::from(afternoon),
                ([24, 0, 0], None) => 0,
                (_, Some(false)) => return None,
                ([hour, ..], _) => hour,
            };
            let time = Time::new(hour as i8, parts[1] as i8, parts[2] as i8, nanoseconds).ok()?;
            Some(Clock { time, precision: [3600, 60, 1][count - 1], ends_day: parts[0] == 24 })
        })
    }

    fn nanoseconds(&mut self) -> Option<i32> {
        self.attempt(|cursor| {
            // A comma also separates fields, so it counts only before the three digits of a log.
            let comma = cursor.eat(b".,")? == b',';
            let run = if comma { cursor.digits(3, 3) } else { cursor.digits(1, 9) }?;
            Some(run.value as i32 * 10_i32.pow(9 - run.len as u32))
        })
    }

    /// Whether the `am` or `pm` here is `pm`.
    fn meridiem(&mut self) -> Option<bool> {
        let attached = self.peek(0).is_ascii_alphabetic();
        self.attempt(|cursor| {
            let index = cursor.spaces().one_of(&["am", "pm", "a", "p"])?;
            let dotted = |cursor: &mut Self| {
                cursor.eat(b".")?;
                cursor.spaces().one_of(&["m"])?;
                Some(cursor.eat(b"."))
            };
            let whole = index < 2 || cursor.attempt(dotted).is_some();
            (whole || (attached && cursor.rest().is_empty())).then_some(index % 2 == 1)
        })
    }
}

/// The hours, minutes and seconds in a run such as `930`, and how many of them it gives.
pub(super) fn packed(Run { value, len }: Run) -> ([i64; 3], usize) {
    match len {
        ..=2 => ([value, 0, 0], 1),
        3 | 4 => ([value / 100, value % 100, 0], 2),
        _ => ([value / 10_000, value / 100 % 100, value % 100], 3),
    }
}

/// The times of day in a text, whatever is around them.
pub(crate) fn clocks(text: &str) -> impl Iterator<Item = (Clock, Range<usize>)> {
    let mut cursor = Cursor { text, at: 0 };
    core::iter::from_fn(move || {
        while cursor.at < text.len() {
            let start = cursor.at;
            if !cursor.is_chained(b":")
                && let Some(clock) = cursor.clock(false)
            {
                return Some((clock, start..cursor.at));
            }
            cursor.next_token();
        }
        None
    })
}
