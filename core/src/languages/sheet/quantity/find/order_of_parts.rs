//! How likely a date format is: which part follows which, and whether it is padded.

use crate::languages::sheet::quantity::date::{Case, Field, Item, List};
use crate::languages::sheet::weights::{Weight, Weights, weights};

weights! {
    DATE_PART = 0.15;
    UNUSUAL_ORDER_OF_PARTS = 1.5;
    REPEATED_PART = 4.0;
    /// A minute or second that follows something other than the next larger unit.
    BROKEN_CLOCK = 3.0;
    /// Another part after the `Q` of a quarter or the `W` of a week.
    MISANNOUNCED_PART = 3.0;
    /// A format of one number, which a cut may explain as well.
    LONE_DATE_NUMBER = 0.6;
    SHORT_YEAR = 0.5;
    /// A quarter, week or occurrence without the letter or sign that announces it.
    UNANNOUNCED_PART = 3.0;
    RARE_DATE_PART = 1.5;
    SUNDAY_WEEK = 0.7;
    /// A week beside the calendar year, or the week's year without a week.
    MISMATCHED_YEAR = 1.5;
    /// The clock of twelve without its `pm`, or that of twenty-four with one.
    MISMATCHED_CLOCK = 1.5;
    /// Padding that goes a little against custom, and that goes much against it.
    PADDING_LESS_USUAL = 0.4;
    PADDING_UNUSUAL = 2.0;
    NAME_IN_OTHER_CASE = 0.4;
    /// `May` is a whole name and a short one.
    SHORT_NAME = 0.1;
}

/// What an item tells, however it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Weekday,
    Occurrence,
    Day,
    DayOfYear,
    Week,
    Month,
    Quarter,
    Year,
    Hour,
    Minute,
    Second,
    Millisecond,
    Meridiem,
    Offset,
}

impl Role {
    fn of(item: &Item) -> Option<Self> {
        Some(match item {
            Item::Text(_) => return None,
            Item::OrdinalDay => Role::Day,
            Item::Offset { .. } => Role::Offset,
            Item::Name(List::ShortMonths | List::Months | List::MonthsAlone, _) => Role::Month,
            Item::Name(List::ShortWeekdays | List::Weekdays, _) => Role::Weekday,
            Item::Name(List::Meridiems | List::DottedMeridiems, _) => Role::Meridiem,
            Item::Digits(field, _) => match field {
                Field::Year | Field::ShortYear | Field::WeekYear => Role::Year,
                Field::Half | Field::Quarter => Role::Quarter,
                Field::Month => Role::Month,
                Field::Week | Field::SundayWeek => Role::Week,
                Field::DayOfYear => Role::DayOfYear,
                Field::Day => Role::Day,
                Field::Weekday => Role::Weekday,
                Field::Occurrence => Role::Occurrence,
                Field::Hour | Field::Hour12 => Role::Hour,
                Field::Minute => Role::Minute,
                Field::Second => Role::Second,
                Field::Millisecond => Role::Millisecond,
            },
        })
    }

    fn is_usually_before(self, next: Self) -> bool {
        use Role::*;
        let usual: &[Role] = match self {
            Weekday => &[Day, Month, Year, Hour, Week, Occurrence],
            Occurrence | Day => &[Month, Year, Hour],
            Month => &[Day, Year, Hour],
            Year => &[Month, Quarter, Week, DayOfYear, Hour],
            Quarter | DayOfYear => &[Year],
            Week => &[Year, Weekday],
            Hour => &[Minute, Meridiem],
            Minute => &[Second, Meridiem, Offset],
            Second => &[Millisecond, Meridiem, Offset],
            Millisecond | Meridiem => &[Meridiem, Offset],
            Offset => &[],
        };
        usual.contains(&next)
    }
}

/// Whether `next` goes on with the date or the time that `last` is part of.
pub(super) fn continues(last: &Item, next: &Item) -> bool {
    let (Some(last), Some(next)) = (Role::of(last), Role::of(next)) else { return false };
    last != Role::Weekday && last.is_usually_before(next) && next != Role::Hour
}

/// The cost of a format's items, apart from its texts.
pub(super) fn cost(items: &[Item], weights: Weights) -> f32 {
    let has =
        |field| items.iter().any(|item| matches!(item, Item::Digits(one, _) if *one == field));
    let has_meridiem = items.iter().any(|item| Role::of(item) == Some(Role::Meridiem));
    let mut cost = 0.0;
    let mut add =
        |applies: bool, weight: Weight| cost += if applies { weights.of(weight) } else { 0.0 };
    let (mut seen, mut last) = (0_u16, None::<Role>);
    for (index, item) in items.iter().enumerate() {
        let Some(role) = Role::of(item) else { continue };
        add(true, DATE_PART);
        add(seen & 1 << role as u16 != 0, REPEATED_PART);
        let is_unusual = last.is_some_and(|last| !last.is_usually_before(role));
        add(is_unusual, UNUSUAL_ORDER_OF_PARTS);
        add(
            is_unusual && matches!(role, Role::Minute | Role::Second | Role::Millisecond),
            BROKEN_CLOCK,
        );
        (seen, last) = (seen | 1 << role as u16, Some(role));
        match *item {
            Item::Name(list, case) => {
                add(case != Case::Usual, NAME_IN_OTHER_CASE);
                add(matches!(list, List::ShortMonths | List::ShortWeekdays), SHORT_NAME);
            }
            Item::Digits(field, width) => {
                let before =
                    if let [.., Item::Text(text)] = &items[..index] { text.trim_end() } else { "" };
                let announced = |signs: &[char]| before.ends_with(signs);
                add(
                    announced(&['Q']) && role != Role::Quarter
                        || announced(&['W']) && role != Role::Week,
                    MISANNOUNCED_PART,
                );
                match field {
                    Field::ShortYear => add(true, SHORT_YEAR),
                    Field::Year => add(has(Field::Week), MISMATCHED_YEAR),
                    Field::WeekYear => add(!has(Field::Week), REPEATED_PART),
                    Field::Half => add(!announced(&['H', 'S']), REPEATED_PART),
                    Field::Quarter => add(!announced(&['Q', 'q', 'T']), UNANNOUNCED_PART),
                    Field::Week | Field::SundayWeek => {
                        add(!announced(&['W', 'w', 'k']), UNANNOUNCED_PART);
                        add(field == Field::SundayWeek, SUNDAY_WEEK);
                    }
                    Field::Occurrence => {
                        add(!announced(&['#']), UNANNOUNCED_PART);
                        add(true, RARE_DATE_PART);
                    }
                    Field::DayOfYear | Field::Weekday => add(true, RARE_DATE_PART),
                    Field::Hour | Field::Hour12 => {
                        add(has_meridiem != (field == Field::Hour12), MISMATCHED_CLOCK)
                    }
                    Field::Month
                    | Field::Day
                    | Field::Minute
                    | Field::Second
                    | Field::Millisecond => {}
                }
                if let Some((padded, strength)) = custom(items, index, field) {
                    add(padded != (width > 1), strength);
                }
                add(items.len() == 1, LONE_DATE_NUMBER);
            }
            _ => {}
        }
    }
    cost
}

/// Whether custom pads the number at `index`, and what it costs to do otherwise.
fn custom(items: &[Item], index: usize, field: Field) -> Option<(bool, Weight)> {
    let (before, after) = (&items[..index], &items[index + 1..]);
    let is_digits = |item: Option<&Item>| matches!(item, Some(Item::Digits(..)));
    let padding = |items: &[Item], fields: &[Field]| {
        items.iter().find_map(|item| match item {
            Item::Digits(field, width) if fields.contains(field) => Some(*width > 1),
            _ => None,
        })
    };
    let date_padding = padding(before, &[Field::Day, Field::Month]);
    let after_year = padding(before, &[Field::Year, Field::WeekYear]).is_some();
    let is_dashed =
        items.iter().any(|item| matches!(item, Item::Text(text) if text == "-" || text == "."));
    Some(match field {
        Field::Year | Field::ShortYear | Field::WeekYear | Field::Millisecond => return None,
        Field::Half | Field::Quarter | Field::Weekday | Field::Occurrence => return None,
        _ if is_digits(before.last()) || is_digits(after.first()) => (true, PADDING_UNUSUAL),
        Field::Day | Field::Month => match date_padding {
            Some(padded) => (padded, PADDING_UNUSUAL),
            None if after_year && is_dashed => (true, PADDING_UNUSUAL),
            // Those who write the day first in digits mostly pad it.
            None => (is_dashed || padding(after, &[Field::Month]).is_some(), PADDING_LESS_USUAL),
        },
        Field::Week | Field::SundayWeek | Field::DayOfYear => (after_year, PADDING_LESS_USUAL),
        Field::Hour => {
            let is_clock = padding(after, &[Field::Minute]).is_some()
                && !after.iter().any(|item| Role::of(item) == Some(Role::Meridiem));
            (date_padding.unwrap_or(is_clock), PADDING_LESS_USUAL)
        }
        Field::Hour12 => (false, PADDING_LESS_USUAL),
        Field::Minute | Field::Second => {
            (true, if index > 0 { PADDING_UNUSUAL } else { PADDING_LESS_USUAL })
        }
    })
}
