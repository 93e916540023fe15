//! Integers and lists, and their text in a cell. An integer is held as a list of one item.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::error::{Error, ErrorKind};
use crate::grammar::{Kind, Task};
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    List,
}

/// Passes each item of a cell to `take`, or gives `None` if the cell holds no value.
pub(super) fn read(text: &str, mut take: impl FnMut(i32)) -> Option<Type> {
    let text = text.trim_ascii();
    let Some(inside) = text.strip_prefix('[') else {
        take(text.parse().ok()?);
        return Some(Type::Number);
    };
    let inside = inside.strip_suffix(']')?.trim_ascii();
    for item in inside.split(',').filter(|_| !inside.is_empty()) {
        take(item.trim_ascii().parse().ok()?);
    }
    Some(Type::List)
}

pub(super) fn write(kind: Type, items: &[i32], text: &mut String) -> Option<(Kind, f64)> {
    if kind == Type::Number {
        write!(text, "{}", items[0]).ok()?;
        return Some((Kind::Number, items[0].into()));
    }
    text.push('[');
    for (index, item) in items.iter().enumerate() {
        write!(text, "{}{item}", if index == 0 { "" } else { "," }).ok()?;
    }
    text.push(']');
    Some((Kind::Text, 0.0))
}

/// The items of a cell, if it holds a value of this type.
pub(super) fn items(text: &str, kind: Type) -> Option<Vec<i32>> {
    let mut items = Vec::new();
    (read(text, |item| items.push(item))? == kind).then_some(items)
}

/// The types of a task, which its first example sets, and its outputs.
pub(super) struct Signature {
    pub(super) inputs: Vec<Type>,
    pub(super) output: Type,
    pub(super) outputs: Vec<Vec<i32>>,
}

impl Signature {
    pub(super) fn of(task: Task<'_>) -> Result<Self, Error> {
        let fault = |row: usize, code, english, text: &str| {
            let shown: String = text.chars().take(60).collect();
            let message = Message::new(code, english).with(task.rows.row(row).id()).with(shown);
            Error::new(ErrorKind::Invalid, message)
        };
        let first = task.examples[0];
        let type_of = |text: &str| {
            let english = "row {} has `{}`, which is neither an integer nor a list such as [3,-1]";
            read(text, drop).ok_or_else(|| fault(first.row, "not-a-list", english, text))
        };
        let inputs = task.rows.row(first.row).cells().map(|cell| type_of(cell.text));
        let inputs = inputs.collect::<Result<_, _>>()?;
        let (output, mut outputs) = (type_of(first.output.text)?, Vec::new());
        let mut written = String::new();
        for example in task.examples {
            // Outputs are compared by their text, so there is one way to write each.
            written.clear();
            let items = items(example.output.text, output)
                .filter(|items| write(output, items, &mut written).is_some())
                .filter(|_| written == example.output.text);
            let english = "row {} has the example `{}`; write every example as an integer, or \
                           every one as a list without spaces such as [3,-1]";
            let misshapen = || fault(example.row, "list-example", english, example.output.text);
            outputs.push(items.ok_or_else(misshapen)?);
        }
        Ok(Self { inputs, output, outputs })
    }
}
