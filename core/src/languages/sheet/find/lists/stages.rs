//! What can be done to the items of a list, and how likely each is.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::super::Effort;
use super::super::patterns::{Offered, Role};
use super::super::sample::{Sample, runs};
use crate::gather::Gather;
use crate::languages::sheet::program::{Anchor, Node, Order, Stage, Test, Text};
use crate::languages::sheet::text::{
    Case, Class, Cut, Edit, NamePart, Pattern, Sorts, Take, Tidy, Token,
};
use crate::languages::sheet::weights::{Weight, weights};

weights! {
    INITIALS = 0.8;
    MAP = 1.5;
    MAP_EDIT = 3.5;
    FILTER = 2.5;
    FILTER_BY_CAPITAL = 0.5;
    FILTER_SMALL_WORDS = 0.5;
    FILTER_BY_CLASS = 1.5;
    FILTER_BY_LENGTH = 3.0;
    SORT = 2.5;
    REVERSE = 2.2;
    UNIQUE = 2.0;
    OTHER_ORDER = 3.5;
    EVERY = 3.5;
}

pub(super) const MAP_CASE: Weight = Weight::new("MAP_CASE", 1.5);

const DEAREST_CUT_OF_AN_ITEM: f32 = 4.0;
const LITERALS_FILTERED_BY: usize = 12;

#[derive(Clone)]
pub(super) struct Stages {
    pub(super) stages: Vec<Stage>,
    pub(super) cost: f32,
}

fn one(stage: Stage, cost: f32) -> Stages {
    Stages { stages: [stage].into(), cost }
}

/// Each of `firsts` followed by each of `seconds`.
fn product(firsts: &[Stages], seconds: &[Stages]) -> Vec<Stages> {
    let both = |a: &Stages, b: &Stages| Stages {
        stages: [&a.stages[..], &b.stages].concat(),
        cost: a.cost + b.cost,
    };
    firsts.iter().flat_map(|first| seconds.iter().map(move |second| both(first, second))).gather()
}

pub(super) fn item() -> Text {
    Node::Item.into()
}

/// The stages that are new at this effort.
pub(super) fn pipelines(sample: &Sample<'_>, patterns: &[Offered], effort: Effort) -> Vec<Stages> {
    let initial = Cut { take: Take::Match, pattern: Pattern::One(Class::Character), index: 1 };
    let initials = [one(Stage::Map(item().cut(initial)), sample.cost(INITIALS))];
    let order = |order, weight| [one(Stage::Order(order), sample.cost(weight))];
    let (reverse, sort, unique) =
        (order(Order::Reverse, REVERSE), order(Order::Sort, SORT), order(Order::Unique, UNIQUE));
    let tidied = || [&sort[..], &unique, &product(&unique, &sort)].concat();
    match effort {
        Effort::Glance => {
            [[Stages { stages: Vec::new(), cost: 0.0 }], initials, reverse, sort, unique].concat()
        }
        Effort::Look => {
            let filters = filters(sample, patterns);
            let lowered = [one(
                Stage::Map(item().edit(Edit::Case(Case::Lower, sample.case_mappings[0].0))),
                sample.cost(MAP_CASE),
            )];
            let every =
                (2..=4).flat_map(|step| (1..=step).map(move |first| Stage::Every { step, first }));
            [
                product(&filters, &initials),
                filters,
                maps(sample, patterns),
                product(&lowered, &tidied()),
                product(&unique, &sort),
                product(&sort, &reverse),
                [order(Order::Collapse, OTHER_ORDER), order(Order::ByLength, OTHER_ORDER)].concat(),
                every.map(|stage| one(stage, sample.cost(EVERY))).gather(),
            ]
            .concat()
        }
        Effort::Hunt => product(&maps(sample, patterns), &[&initials[..], &tidied()].concat()),
    }
}

fn filters(sample: &Sample<'_>, patterns: &[Offered]) -> Vec<Stages> {
    let starts = |class| Test::Matches(item(), Anchor::Start, Pattern::One(class));
    let has = |pattern| Test::Has(item(), pattern, 1);
    let of_length =
        |least| (Test::Has(item(), Pattern::One(Class::Character), least), FILTER_BY_LENGTH);
    let tests = [
        (starts(Class::Capital), FILTER_BY_CAPITAL),
        (has(Pattern::Token(Token::SmallWord)), FILTER_SMALL_WORDS),
        (starts(Class::Letter), FILTER_BY_CLASS),
        (has(Pattern::One(Class::Digit)), FILTER_BY_CLASS),
        (has(Pattern::One(Class::Space)), FILTER_BY_CLASS),
        (has(Pattern::One(Class::Lowercase)), FILTER_BY_CLASS),
        (has(Pattern::Name(NamePart::Suffix)), FILTER_BY_CLASS),
    ];
    let tests = tests
        .into_iter()
        .chain((2..=5).map(of_length))
        .map(|(it, weight)| (it, sample.cost(weight)));
    let literals = patterns
        .iter()
        .filter(|it| matches!(it.pattern, Pattern::Literal(_) | Pattern::Keyword(_)));
    let tests = tests
        .chain(literals.take(LITERALS_FILTERED_BY).map(|it| (has(it.pattern.clone()), it.cost)));
    let both_ways =
        tests.flat_map(|(test, cost)| [(test.clone(), cost), (Test::Not(Box::new(test)), cost)]);
    both_ways.map(|(test, cost)| one(Stage::Filter(test), cost + sample.cost(FILTER))).gather()
}

/// What can be done to each item: one cut near an end of it, or one edit.
fn maps(sample: &Sample<'_>, patterns: &[Offered]) -> Vec<Stages> {
    let cut = |text: &Text, take, pattern, index| text.cut(Cut { take, pattern, index });
    let mut bodies = Vec::new();
    for offered in patterns {
        let indices: &[i32] =
            if offered.role == Role::Counter { &[2, 3, 4, -1, -2, -3, -4] } else { &[1, -1, 2] };
        for (index, &(take, weight)) in
            indices.iter().flat_map(|&it| offered.takes(it > 0).iter().map(move |take| (it, take)))
        {
            let cost = offered.cost_at(sample, index) + sample.cost(weight);
            if cost <= DEAREST_CUT_OF_AN_ITEM {
                bodies.push((cut(&item(), take, offered.pattern.clone(), index), cost));
            }
        }
    }
    let digits = item().edit(Edit::Keep(Pattern::One(Class::Digit)));
    let mut edited = alloc::vec![digits.clone(), item().edit(Edit::Tidy(Tidy::Unpad))];
    let first_numbers =
        sample.shown.iter().flat_map(|row| runs(sample.outputs[row], Sorts::DIGIT).take(1));
    let mut widths: Vec<_> = first_numbers.map(|digits| digits.len() as i32).gather();
    widths.dedup();
    for width in widths {
        edited.push(item().edit(Edit::Pad(width, '0')));
        edited.push(cut(&digits, Take::From, Pattern::One(Class::Character), -width));
    }
    bodies.extend(edited.into_iter().map(|body| (body, sample.cost(MAP_EDIT))));
    bodies.into_iter().map(|(body, cost)| one(Stage::Map(body), cost + sample.cost(MAP))).gather()
}
