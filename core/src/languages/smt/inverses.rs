//! What the arguments of an operator must be for it to meet a goal.

use alloc::vec::Vec;

use super::bits::Bitwise;
use super::domain::{Bound, Interning};
use super::operator::{Numeric, Operator};
use super::strings::{self, EMPTY, NONE, Store, Textual, count, find, slice};
use super::value::ones;
use crate::budget::{Budget, Stop};
use crate::grammar::{Inverses, RuleId, UNDEFINED, Want, Word};

const NOTHING: u8 = 0b000;
const FIRST: u8 = 0b001;
const SECOND: u8 = 0b010;
const THIRD: u8 = 0b100;

impl Inverses for Bound<'_> {
    fn ways(&self, rule: RuleId) -> &[u8] {
        use {Bitwise as B, Numeric as N, Textual as T};
        match self.rules[rule as usize].1 {
            Some(Operator::Bitwise(operator, _)) => match operator {
                B::Not | B::Negate | B::ShiftLeftBy(_) | B::ShiftRightBy(_) => &[NOTHING],
                B::And | B::Or | B::Xor | B::Add | B::Multiply => &[FIRST],
                B::Subtract => &[FIRST, SECOND],
                B::ShiftLeft | B::ShiftRight => &[SECOND],
                _ => &[],
            },
            Some(Operator::Numeric(operator)) => match operator {
                N::Not | N::Negate => &[NOTHING],
                N::And | N::Or | N::Add | N::Multiply | N::Equal => &[FIRST],
                N::Subtract => &[FIRST, SECOND],
                _ => &[],
            },
            Some(Operator::Textual(operator)) => match operator {
                T::FromInt | T::ToInt => &[NOTHING],
                T::At | T::Substring => &[FIRST],
                T::Concat => &[FIRST, SECOND],
                T::Replace => &[FIRST, FIRST | SECOND, SECOND | THIRD],
                _ => &[],
            },
            Some(Operator::Ite) | None => &[],
        }
    }

    fn invert(
        &mut self,
        rule: RuleId,
        known: &[&[Word]],
        goal: &[Want],
        wanted: &mut Vec<Want>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let given = known.iter().position(|column| !column.is_empty());
        let other = |row: usize| given.map_or(0, |at| known[at][row]);
        let is_first = given == Some(0);
        match self.rules[rule as usize].1 {
            Some(Operator::Bitwise(operator, width)) => by_row(goal, wanted, |row, want| {
                Ok(bits(operator, ones(width), want, other(row), is_first).map(|it| [it]))
            }),
            Some(Operator::Numeric(operator)) => by_row(goal, wanted, |row, want| {
                let other = Some(other(row)).filter(|&other| other != UNDEFINED);
                Ok(other
                    .and_then(|other| number(operator, want, other as i64, is_first))
                    .map(|it| [it]))
            }),
            Some(Operator::Textual(operator)) => {
                text(operator, known, goal, wanted, &mut Interning(&mut self.strings, budget))
            }
            Some(Operator::Ite) | None => Ok(()),
        }
    }
}

/// Appends one alternative for `N` unknown arguments, unless some row rules it out.
#[inline]
fn by_row<const N: usize>(
    goal: &[Want],
    wanted: &mut Vec<Want>,
    mut invert: impl FnMut(usize, Want) -> Result<Option<[Want; N]>, Stop>,
) -> Result<(), Stop> {
    let start = wanted.len();
    for (row, &want) in goal.iter().enumerate() {
        let wants = if want == Want::ANY { Some([Want::ANY; N]) } else { invert(row, want)? };
        let Some(wants) = wants else {
            wanted.truncate(start);
            break;
        };
        if N == 1 {
            wanted.push(wants[0]);
            continue;
        }
        if row == 0 {
            wanted.resize(start + N * goal.len(), Want::ANY);
        }
        for (argument, want) in wants.into_iter().enumerate() {
            wanted[start + argument * goal.len() + row] = want;
        }
    }
    Ok(())
}

/// For a vector with the bits `all`. `other` is the known argument, the first or else the second.
#[inline]
fn bits(operator: Bitwise, all: Word, want: Want, other: Word, is_first: bool) -> Option<Want> {
    let Want::Bits { word, mask } = want else { return None };
    let mask = mask & all;
    // A carry comes from below, so only the run of known bits from the lowest survives a sum.
    let low = mask & !mask.wrapping_add(1);
    let summed = |word: Word| (low == mask).then_some((word, low));
    let shifted_left = |by: u32| (word & !(all << by) == 0).then_some((word >> by, mask >> by));
    let shifted_right = |by: u32| (word & !(all >> by) == 0).then_some((word << by, mask << by));
    let distance = || u32::try_from(other).ok().filter(|&by| by < all.count_ones());
    let (word, mask) = match operator {
        Bitwise::Not => (!word, mask),
        Bitwise::Xor => (word ^ other, mask),
        Bitwise::And if word & !other == 0 => (word, mask & other),
        Bitwise::Or if other & mask & !word == 0 => (word, mask & !other),
        Bitwise::Negate => summed(word.wrapping_neg())?,
        Bitwise::Add => summed(word.wrapping_sub(other))?,
        Bitwise::Subtract if is_first => summed(other.wrapping_sub(word))?,
        Bitwise::Subtract => summed(word.wrapping_add(other))?,
        Bitwise::Multiply if other & 1 == 1 => summed(word.wrapping_mul(reciprocal(other)))?,
        Bitwise::ShiftLeftBy(by) => shifted_left(by)?,
        Bitwise::ShiftRightBy(by) => shifted_right(by)?,
        Bitwise::ShiftLeft => shifted_left(distance()?)?,
        Bitwise::ShiftRight => shifted_right(distance()?)?,
        _ => return None,
    };
    Some(if mask & all == 0 {
        Want::ANY
    } else {
        Want::Bits { word: word & mask & all, mask: mask | !all }
    })
}

/// Of an odd number modulo 2⁶⁴. Each of Newton's steps doubles the bits that are right.
fn reciprocal(odd: Word) -> Word {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))))
}

#[inline]
fn number(operator: Numeric, want: Want, other: i64, is_first: bool) -> Option<Want> {
    let exactly = |number: i64| Want::exactly(number as Word);
    let whole = want.word().map(|word| word as i64);
    match operator {
        Numeric::Not | Numeric::And | Numeric::Or => {
            let logic = [(Numeric::And, Bitwise::And), (Numeric::Or, Bitwise::Or)];
            let same = logic.iter().find(|it| it.0 == operator).map_or(Bitwise::Not, |it| it.1);
            bits(same, 1, want, other as Word, is_first)
        }
        Numeric::Equal if whole? == 1 => Some(exactly(other)),
        Numeric::Equal if (0..64).contains(&other) => Some(Want::Among(!(1 << other))),
        Numeric::Equal => Some(Want::AtLeast(other.checked_add(1)?)),
        Numeric::Add => moved(want, other.checked_neg()?),
        Numeric::Subtract if !is_first => moved(want, other),
        Numeric::Subtract | Numeric::Negate => match want {
            Want::Among(set) => moved(Want::Among(set.reverse_bits()), other.checked_sub(63)?),
            Want::AtLeast(least) => other.checked_sub(least).map(exactly),
            Want::Bits { .. } => other.checked_sub(whole?).map(exactly),
        },
        Numeric::Multiply if other == 0 => want.admits(0).then_some(Want::ANY),
        Numeric::Multiply if whole?.checked_rem(other)? == 0 => Some(exactly(whole? / other)),
        _ => None,
    }
}

/// The integers that `want` admits, each plus `by`. A set loses those that leave its range.
fn moved(want: Want, by: i64) -> Option<Want> {
    match want {
        Want::AtLeast(least) => least.checked_add(by).map(Want::AtLeast),
        Want::Bits { .. } => Some(Want::exactly((want.word()? as i64).checked_add(by)? as Word)),
        Want::Among(set) => {
            let distance = u32::try_from(by.unsigned_abs()).ok()?;
            let kept =
                if by < 0 { set.unbounded_shr(distance) } else { set.unbounded_shl(distance) };
            among(kept).or_else(|| moved(Want::exactly(set.trailing_zeros().into()), by))
        }
    }
}

/// A set of one is an exact want, which the bank answers by index.
fn among(set: u64) -> Option<Want> {
    match set.count_ones() {
        0 => None,
        1 => Some(Want::exactly(set.trailing_zeros().into())),
        _ => Some(Want::Among(set)),
    }
}

fn text(
    operator: Textual,
    known: &[&[Word]],
    goal: &[Want],
    wanted: &mut Vec<Want>,
    store: &mut Interning<'_, '_>,
) -> Result<(), Stop> {
    store.1.charge(2)?;
    let is_loose = |want: &Want| want.word().is_none() && *want != Want::ANY;
    if goal.iter().any(is_loose) || known.iter().any(|column| column.contains(&UNDEFINED)) {
        return Ok(());
    }
    let whole = |want: Want| want.word().unwrap_or(EMPTY);
    let one = |word: Option<Word>| word.map(|word| [Want::exactly(word)]);
    store.charge(known[0].first().map_or(0, |&text| store.get(text).len()))?;
    match (operator, known) {
        (Textual::FromInt, _) => by_row(goal, wanted, |_, want| {
            let number = strings::to_int(store.get(whole(want)));
            let is_spelled = number != UNDEFINED && operator.spell(store, number)? == whole(want);
            Ok(one(is_spelled.then_some(number)))
        }),
        (Textual::ToInt, _) => by_row(goal, wanted, |_, want| {
            let is_number = whole(want) as i64 >= 0 || whole(want) == NONE;
            Ok(one(is_number.then(|| Textual::FromInt.spell(store, whole(want))).transpose()?))
        }),
        (Textual::Concat, [head, tail]) => by_row(goal, wanted, |row, want| {
            let text = store.get(whole(want));
            let rest = match head.get(row) {
                Some(&head) => {
                    text.strip_prefix(store.get(head)).map(|it| text.len() - it.len()..text.len())
                }
                None => text.strip_suffix(store.get(tail[row])).map(|it| 0..it.len()),
            };
            Ok(one(rest.map(|rest| slice(store, whole(want), rest)).transpose()?))
        }),
        (Textual::At, [texts, _]) => by_row(goal, wanted, |row, want| {
            let (text, part) = (store.get(texts[row]), store.get(whole(want)));
            Ok(match count(part) {
                0 => Some([Want::AtLeast(count(text) as i64)]),
                1 => places(text, part).map(|it| [it]),
                _ => None,
            })
        }),
        (Textual::Substring, [texts, ..]) => [true, false].into_iter().try_for_each(|to_the_end| {
            by_row(goal, wanted, |row, want| {
                Ok(span(store.get(texts[row]), store.get(whole(want)), to_the_end))
            })
        }),
        (Textual::Replace, [texts, [], []]) => {
            by_row(goal, wanted, |row, want| difference(store, texts[row], whole(want)))
        }
        (Textual::Replace, [texts, olds, []]) => {
            by_row(goal, wanted, |row, want| replacement(store, texts[row], olds[row], whole(want)))
        }
        (Textual::Replace, [_, olds, news]) => by_row(goal, wanted, |row, want| {
            let (whole, old, new) = (whole(want), olds[row], news[row]);
            let is_restorable = new != EMPTY && find(store.get(whole), store.get(new)).is_some();
            let before =
                is_restorable.then(|| strings::replace(store, [whole, new, old])).transpose()?;
            Ok(match before.filter(|&before| before != UNDEFINED) {
                Some(before) if strings::replace(store, [before, old, new])? == whole => {
                    one(Some(before))
                }
                _ => one(find(store.get(whole), store.get(old)).is_none().then_some(whole)),
            })
        }),
        _ => Ok(()),
    }
}

/// Where a part that is not empty occurs: all the early places, or else the first.
fn places(text: &[u8], part: &[u8]) -> Option<Want> {
    let first = find(text, part)?;
    let later = |&at: &usize| Some(at + 1 + find(&text[at + 1..], part)?);
    let positions = core::iter::successors(Some(first), later).map(|at| count(&text[..at]));
    let early = positions.take_while(|&at| at < 64).fold(0, |set, at| set | 1 << at);
    among(early).or(Some(Want::exactly(count(&text[..first]) as Word)))
}

/// The start and length that cut `part` from `text`. One that runs to the end may be overlong.
fn span(text: &[u8], part: &[u8], to_the_end: bool) -> Option<[Want; 2]> {
    let length = count(part);
    match (length, to_the_end) {
        (0, true) => Some([Want::AtLeast(count(text) as i64), Want::ANY]),
        (0, false) => Some([Want::ANY, Want::exactly(0)]),
        (_, true) if text.ends_with(part) => {
            Some([Want::exactly((count(text) - length) as Word), Want::AtLeast(length as i64)])
        }
        _ => Some([places(text, part)?, Want::exactly(length as Word)]),
    }
}

/// What to replace by what: the texts without the start and end that they share.
fn difference(store: &mut impl Store, from: Word, to: Word) -> Result<Option<[Want; 2]>, Stop> {
    if from == to {
        return Ok(Some([Want::ANY; 2]));
    }
    let [a, b] = [from, to].map(|word| str::from_utf8(store.get(word)).unwrap_or(""));
    let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let head: usize = a.chars().zip(b.chars()).map_while(same).sum();
    let tail: usize = a[head..].chars().rev().zip(b[head..].chars().rev()).map_while(same).sum();
    let (old, new) = (head..a.len() - tail, head..b.len() - tail);
    if a.find(&a[old.clone()]) != Some(head) {
        return Ok(None);
    }
    Ok(Some([slice(store, from, old)?, slice(store, to, new)?].map(Want::exactly)))
}

/// What must take the place of `old` in `from` to give `to`.
fn replacement(
    store: &mut impl Store,
    from: Word,
    old: Word,
    to: Word,
) -> Result<Option<[Want; 1]>, Stop> {
    let [a, old, b] = [from, old, to].map(|word| store.get(word));
    let Some(at) = find(a, old) else { return Ok((from == to).then_some([Want::ANY])) };
    let new = b.strip_prefix(&a[..at]).and_then(|rest| rest.strip_suffix(&a[at + old.len()..]));
    let new = new.map(|new| at..at + new.len()).map(|new| slice(store, to, new));
    Ok(new.transpose()?.map(|new| [Want::exactly(new)]))
}
