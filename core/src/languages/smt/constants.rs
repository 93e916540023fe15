//! The constants that stand in for a grammar's `(Constant …)`, read off the examples.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Signature;
use super::value::{Type, Value, escape, ones};
use crate::grammar::{Example, Form, Task, UNDEFINED, Word};

/// How many constants one rule stands for, and how many examples are read for them.
const MOST: usize = 32;
const EXAMPLES: usize = 16;

/// The inputs of an example that have one type, and its output if that has it too.
struct Cells<'a> {
    inputs: Vec<Value<'a>>,
    output: Option<Value<'a>>,
}

/// Likeliest first.
pub(super) fn likely(of: Type, signature: &Signature, task: Task<'_>) -> Vec<Value<'static>> {
    let cells = |example: &Example<'_>| {
        let (row, columns) = (task.rows.row(example.row), signature.parameters.iter().enumerate());
        let inputs =
            columns.filter(|(_, it)| it.1 == of).filter_map(|(at, _)| of.parse(row.cell(at).text));
        let output = of.parse(example.output.text).filter(|_| signature.result == of);
        Cells {
            inputs: inputs.map(Value::into_owned).collect(),
            output: output.map(Value::into_owned),
        }
    };
    let examples: Vec<_> = task.examples.iter().take(EXAMPLES).map(cells).collect();
    let mut values = Vec::new();
    let mut add = |value: Value<'static>| {
        if values.len() < MOST && !values.contains(&value) {
            values.push(value);
        }
    };
    match of {
        Type::Text => texts(&examples, &mut |text| add(Value::Text(String::from(text).into()))),
        Type::Bool => [0, 1].into_iter().for_each(|word| add(Value::Packed(of, word))),
        Type::Bits(width) => {
            words(&examples, true, &mut |word| add(Value::Packed(of, word & ones(width))))
        }
        Type::Int => words(&examples, false, &mut |word| {
            add(Value::Packed(of, if word == UNDEFINED { 0 } else { word }));
        }),
    }
    values
}

/// Small numbers, then what takes an input to the output in more than one example, then outputs.
fn words(examples: &[Cells<'_>], are_bits: bool, add: &mut dyn FnMut(Word)) {
    let word =
        |value: &Value<'_>| if let Value::Packed(_, word) = *value { Some(word) } else { None };
    [0, 1, 2, Word::MAX].into_iter().for_each(&mut *add);
    let outputs = || examples.iter().filter_map(|example| word(example.output.as_ref()?));
    for column in 0..examples[0].inputs.len().min(MOST) {
        let pair = |it: &Cells<'_>| {
            Some((word(it.inputs.get(column)?)? as i64, word(it.output.as_ref()?)? as i64))
        };
        let pairs: Vec<_> = examples.iter().filter_map(pair).collect();
        let mut gaps = Vec::new();
        for (&(x, y), &(next_x, next_y)) in pairs.iter().zip(pairs.iter().cycle().skip(1)) {
            let slope = next_y.wrapping_sub(y).checked_div(next_x.wrapping_sub(x)).unwrap_or(0);
            let mut own = alloc::vec![y.wrapping_sub(x), y.wrapping_add(x), y];
            own.extend(if are_bits {
                [x ^ y; 2]
            } else {
                [slope, y.wrapping_sub(slope.wrapping_mul(x))]
            });
            own.sort_unstable();
            own.dedup();
            own.iter().filter(|gap| gaps.contains(*gap)).for_each(|&gap| add(gap as Word));
            gaps.extend(own);
        }
    }
    if are_bits {
        add(outputs().fold(0, |any, output| any | output));
        add(outputs().fold(Word::MAX, |all, output| all & output));
    }
    (3..=5).chain([8, 10]).for_each(&mut *add);
    outputs().take(4).for_each(add);
}

/// What the outputs start and end with, their tokens that no input has, and every separator.
fn texts(examples: &[Cells<'_>], add: &mut dyn FnMut(&str)) {
    fn text<'a>(value: &'a Value<'_>) -> &'a str {
        if let Value::Text(text) = value { text } else { "" }
    }
    add("");
    add(" ");
    let outputs = || examples.iter().flat_map(|example| &example.output).map(text);
    if let Some(first) = outputs().next() {
        let cuts = || first.char_indices().map(|cut| cut.0).chain([first.len()]);
        let prefixes = cuts().take(MOST * 8).map(|cut| &first[..cut]);
        let suffixes = cuts().rev().take(MOST * 8).map(|cut| &first[cut..]);
        add(prefixes
            .take_while(|it| outputs().all(|output| output.starts_with(it)))
            .last()
            .unwrap_or(""));
        add(suffixes
            .take_while(|it| outputs().all(|output| output.ends_with(it)))
            .last()
            .unwrap_or(""));
    }
    let is_separator = |character: char| !character.is_alphanumeric();
    let inputs = examples.iter().flat_map(|example| &example.inputs).map(text);
    outputs()
        .chain(inputs)
        .flat_map(|cell| cell.matches(is_separator).take(MOST))
        .for_each(&mut *add);
    for Cells { inputs, output } in examples {
        let tokens = output.iter().flat_map(|output| text(output).split(is_separator)).take(MOST);
        tokens
            .filter(|token| !inputs.iter().any(|input| text(input).contains(token)))
            .for_each(&mut *add);
    }
}

/// A value as SMT-LIB writes it.
pub(super) fn form(value: &Value<'_>) -> Form {
    match *value {
        Value::Text(ref text) => Form::Text(escape(text)),
        Value::Packed(Type::Int, word) if (word as i64) < 0 => {
            Form::List([Form::symbol("-"), Form::symbol(word.wrapping_neg().to_string())].into())
        }
        _ => Form::symbol(value.to_string()),
    }
}
