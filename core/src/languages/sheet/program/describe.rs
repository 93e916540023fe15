//! A program in plain words: "the last word of Name, in capitals".

use alloc::string::String;
use alloc::vec::Vec;

use super::super::text::{CaseMapping, Class, Cut, Edit, Pattern, Take};
use super::{End, List, Node, Split, Stage, Test, Text};
use crate::gather::Gather;
use crate::message::Message;

/// A list in a description shows this many of its members.
const LISTED: usize = 12;

#[inline(never)]
fn say<const N: usize>(
    code: &'static str,
    english: &'static str,
    phrases: [Message; N],
) -> Message {
    phrases.into_iter().fold(Message::new(code, english), Message::with_phrase)
}

fn quoted(text: &str) -> Message {
    match text {
        "" => Message::new("nothing", "nothing"),
        " " => Message::new("a-space", "a space"),
        _ => Message::new("quoted", "“{}”").with(text),
    }
}

fn ordinal(index: i32) -> Message {
    let count = index.unsigned_abs();
    let forward = match count {
        1 => Message::new("first", "first"),
        2 => Message::new("second", "second"),
        3 => Message::new("third", "third"),
        _ => match (count % 10, count % 100 / 10) {
            (1, 0 | 2..) => Message::new("ordinal-st", "{}st"),
            (2, 0 | 2..) => Message::new("ordinal-nd", "{}nd"),
            (3, 0 | 2..) => Message::new("ordinal-rd", "{}rd"),
            _ => Message::new("ordinal-th", "{}th"),
        }
        .with(count),
    };
    match index {
        0.. => forward,
        -1 => Message::new("last", "last"),
        _ => say("from-end", "{}-last", [forward]),
    }
}

/// Folds phrases into one, with a two-place `english` between each two.
fn sequence(
    code: &'static str,
    english: &'static str,
    phrases: impl Iterator<Item = Message>,
) -> Message {
    folded(code, english, phrases.take(LISTED + 1).gather())
}

#[inline(never)]
fn folded(code: &'static str, english: &'static str, phrases: Vec<Message>) -> Message {
    let more = |at| (at == LISTED).then(|| Message::new("and-more", "more"));
    let shown = phrases.into_iter().enumerate().map(|(at, phrase)| more(at).unwrap_or(phrase));
    shown.reduce(|all, next| say(code, english, [all, next])).unwrap_or_else(|| quoted(""))
}

fn pairs(pairs: impl Iterator<Item = (Message, Message)>) -> Message {
    sequence("list", "{}, {}", pairs.map(|(key, value)| say("pair", "{} to {}", [key, value])))
}

fn noun(pattern: &Pattern) -> Message {
    match pattern {
        Pattern::Literal(text) if **text == *" " => Class::Space.phrase(),
        Pattern::Literal(text) | Pattern::Keyword(text) => quoted(text),
        Pattern::One(class)
        | Pattern::Run(class @ (Class::Space | Class::LineBreak | Class::Separator)) => {
            class.phrase()
        }
        Pattern::Run(Class::NonSpace) => Message::new("word", "word"),
        Pattern::Run(Class::Digit) => Message::new("digits", "run of digits"),
        Pattern::Run(Class::Letter) => Message::new("letters", "run of letters"),
        Pattern::Run(Class::Alphanumeric) => {
            Message::new("alphanumerics", "run of letters and digits")
        }
        Pattern::Run(class) => say("run", "run of each {}", [class.phrase()]),
        Pattern::AnyOf(marks) => say("any-of", "one of the marks {}", [quoted(marks)]),
        Pattern::Token(token) => token.phrase(),
        Pattern::Enclosed(brackets) => brackets.phrase(),
        Pattern::Name(part) => part.phrase(),
        Pattern::Shape(shape) => say("shape", "text shaped like {}", [quoted(&shape.0)]),
    }
}

/// The noun for one match, where it makes no difference how many come in a row.
fn each(pattern: &Pattern) -> Message {
    if let Pattern::Run(class) = pattern { class.phrase() } else { noun(pattern) }
}

impl Text {
    pub(crate) fn describe(&self, headers: &[String]) -> Message {
        let of = |text: &Text| text.describe(headers);
        match self.node() {
            Node::Column(column) => {
                match headers.get(*column).filter(|header| !header.is_empty()) {
                    Some(header) => Message::new("named-column", "{}").with(header),
                    None => Message::new("column", "column {}").with(column + 1),
                }
            }
            Node::Item => Message::new("item", "the item"),
            Node::Constant(text) => quoted(text),
            Node::Cut(text, cut) => describe_cut(cut, of(text)),
            Node::Edit(text, edit) => describe_edit(edit, of(text)),
            Node::Without(text, part) => say("without", "{} without {}", [of(text), of(part)]),
            Node::List(text, list) => list.describe(of(text), headers),
            Node::Quantity(inputs, quantity) => {
                quantity.describe(&inputs.iter().map(of).gather::<Vec<_>>())
            }
            Node::Formula(formula) => Message::new("formula", "the formula {}").with(formula),
            Node::Concat(parts) => sequence("concat", "{}, then {}", parts.iter().map(of)),
            Node::JoinFilled(separator, parts) => {
                let parts = sequence("and", "{} and {}", parts.iter().map(of));
                say(
                    "join-filled",
                    "{}, joined by {} and skipping blanks",
                    [parts, quoted(separator)],
                )
            }
            Node::If(test, yes, no) => {
                say("if", "if {}, {}; otherwise {}", [test.describe(headers), of(yes), of(no)])
            }
            Node::Or(first, second) => say("or", "{}; failing that, {}", [of(first), of(second)]),
            Node::Lookup(key, table) => {
                let table = pairs(table.iter().map(|(key, value)| (quoted(key), quoted(value))));
                say("lookup", "{}, looked up: {}", [of(key), table])
            }
        }
    }
}

fn describe_cut(cut: &Cut, text: Message) -> Message {
    let count = cut.index.unsigned_abs();
    match (cut.take, &cut.pattern, cut.index) {
        (Take::Match, Pattern::Name(part), _) => {
            say("name-part", "the {} in {}", [part.phrase(), text])
        }
        (Take::Through, Pattern::One(Class::Character), 1)
        | (Take::From, Pattern::One(Class::Character), -1) => {
            describe_cut(&Cut { take: Take::Match, ..cut.clone() }, text)
        }
        (Take::Through, Pattern::One(Class::Character), 2..) => {
            Message::new("first-characters", "the first {} characters of {}")
                .with(count)
                .with_phrase(text)
        }
        (Take::From, Pattern::One(Class::Character), ..-1) => {
            Message::new("last-characters", "the last {} characters of {}")
                .with(count)
                .with_phrase(text)
        }
        (Take::Strip, pattern, 1..) => {
            say("strip-start", "{} without a leading {}", [text, noun(pattern)])
        }
        (Take::Strip, pattern, _) => {
            say("strip-end", "{} without a trailing {}", [text, noun(pattern)])
        }
        (take, pattern, index) => {
            take.phrase().with_phrase(ordinal(index)).with_phrase(noun(pattern)).with_phrase(text)
        }
    }
}

fn describe_edit(edit: &Edit, text: Message) -> Message {
    match edit {
        Edit::Case(case, CaseMapping::Default) => case.phrase().with_phrase(text),
        Edit::Case(case, CaseMapping::Turkic) => {
            say("turkic-case", "{} by Turkish rules", [case.phrase().with_phrase(text)])
        }
        Edit::Tidy(tidy) => tidy.phrase().with_phrase(text),
        Edit::Keep(pattern) => say("keep", "each {} of {}", [each(pattern), text]),
        Edit::Replace(old, new) if new.is_empty() => {
            say("remove", "{} without any {}", [text, each(old)])
        }
        Edit::Replace(old, new) => {
            say("replace", "{}, with each {} changed to {}", [text, noun(old), quoted(new)])
        }
        Edit::Substitute(table) => say(
            "substitute",
            "{}, changing {}",
            [text, pairs(table.iter().map(|(old, new)| (noun(old), quoted(new))))],
        ),
        Edit::Pad(width, with) => {
            let padded = match width {
                0.. => say("pad-left", "{}, padded on the left with “{}” to {} characters", [text]),
                _ => say("pad-right", "{}, padded on the right with “{}” to {} characters", [text]),
            };
            padded.with(with).with(width.unsigned_abs())
        }
        Edit::Regroup(template) => {
            say("regroup", "the last digits of {}, written as {}", [text, quoted(template)])
        }
        Edit::Mask(mask) => {
            let english = "{}, with each {} but the first {} and the last {} hidden by “{}”";
            let masked = say("mask", english, [text, mask.class.phrase()]);
            masked.with(mask.shown_first).with(mask.shown_last).with(mask.with)
        }
    }
}

impl Test {
    fn describe(&self, headers: &[String]) -> Message {
        let of = |text: &Text| text.describe(headers);
        match self {
            Self::Has(text, Pattern::One(Class::Character), 1) => {
                say("filled", "{} is not blank", [of(text)])
            }
            Self::Has(text, pattern, 1) => say("has", "{} has some {}", [of(text), noun(pattern)]),
            Self::Has(text, pattern, count) => say(
                "has-many",
                "{} reaches its {} {}",
                [of(text), ordinal(*count as i32), noun(pattern)],
            ),
            Self::Matches(text, anchor, pattern) => {
                let found = say("some", "some {}", [noun(pattern)]);
                anchor.phrase().with_phrase(of(text)).with_phrase(found)
            }
            Self::Compare(left, comparison, right) => {
                comparison.phrase().with_phrase(of(left)).with_phrase(of(right))
            }
            Self::Not(test) => say("not", "it is not so that {}", [test.describe(headers)]),
        }
    }
}

impl List {
    fn describe(&self, text: Message, headers: &[String]) -> Message {
        let items = match &self.split {
            Split::At(pattern) => {
                say("split", "the parts of {} between each {}", [text, noun(pattern)])
            }
            Split::Matches(pattern) => say("matches", "every {} of {}", [noun(pattern), text]),
            Split::Groups(size @ 0..) => say("groups", "{} in groups of {}", [text]).with(size),
            Split::Groups(size) => {
                say("groups-from-end", "{} in groups of {} from the right", [text])
                    .with(size.unsigned_abs())
            }
        };
        let items = self.stages.iter().fold(items, |items, stage| match stage {
            Stage::Filter(test) => say("filter", "{}, where {}", [items, test.describe(headers)]),
            Stage::Map(body) => say("map", "{}, each as {}", [items, body.describe(headers)]),
            Stage::Order(order) => order.phrase().with_phrase(items),
            Stage::Every { step, first } => {
                let [step, first] = [step, first].map(|count| ordinal(*count as i32));
                say("every", "{}, taking every {} from the {}", [items, step, first])
            }
        });
        match &self.end {
            End::Count => say("count", "the count of {}", [items]),
            End::Pick(index) => say("pick", "the {} of {}", [ordinal(*index), items]),
            End::Join { separator, last } if separator != last => say(
                "join-last",
                "{}, joined by {} and lastly by {}",
                [items, quoted(separator), quoted(last)],
            ),
            End::Join { last, .. } if last.is_empty() => {
                say("join-together", "{}, run together", [items])
            }
            End::Join { last, .. } => say("join", "{}, joined by {}", [items, quoted(last)]),
        }
    }
}
