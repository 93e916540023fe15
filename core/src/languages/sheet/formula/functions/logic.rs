//! Conditions, tests of a value's kind, and the functions that bind names.

use super::super::Expression;
use super::super::eval::{Machine, Names, Scope};
use super::super::value::{Failure, Outcome, Value};
use super::{Arguments, Function, MANY, Meaning, each, truth, whole};

pub(super) const FUNCTIONS: &[Function] = &[
    Function { name: "LET", arguments: 3..=MANY, meaning: Meaning::Binding(let_) },
    Function {
        name: "LAMBDA",
        arguments: 2..=3,
        meaning: Meaning::Binding(|_, _, _| Err(Failure)),
    },
    Function { name: "MAP", arguments: 2..=2, meaning: Meaning::Binding(map) },
    Function { name: "BYROW", arguments: 2..=2, meaning: Meaning::Binding(map) },
    Function { name: "BYCOL", arguments: 2..=2, meaning: Meaning::Binding(map) },
    Function { name: "REDUCE", arguments: 3..=3, meaning: Meaning::Binding(reduce) },
    whole("IF", 2..=3, |a| {
        let branch = |test: Outcome<'_>| Ok(if test?.truth()? { 1 } else { 2 });
        let value = |at| if at < a.values.len() { a.value(at) } else { truth(false) };
        let Value::Array(tests) = a.value(0)? else { return value(branch(a.value(0))?) };
        a.machine.array(tests.iter().enumerate().map(|(at, &test)| match value(branch(test)?)? {
            Value::Array(items) => *items.get(at).ok_or(Failure)?,
            single => Ok(single),
        }))
    }),
    each("IFS", 2..=MANY, |a| {
        for pair in a.values.chunks_exact(2) {
            if pair[0]?.truth()? {
                return pair[1];
            }
        }
        Err(Failure)
    }),
    each("SWITCH", 3..=MANY, |a| {
        let (key, pairs) = (a.value(0)?, a.values[1..].chunks_exact(2));
        let default = pairs.remainder().first();
        let found = pairs.clone().find(|pair| pair[0].is_ok_and(|it| it.compare(key).is_eq()));
        *found.map(|pair| &pair[1]).or(default).ok_or(Failure)?
    }),
    each("CHOOSE", 2..=MANY, |a| {
        a.fallback(Some(a.count_or(0, 0)?).filter(|&it| it > 0).ok_or(Failure)?)
    }),
    each("IFERROR", 2..=2, if_error),
    each("IFNA", 2..=2, if_error),
    whole("AND", 1..=MANY, |a| truth(true_count(a)? == a.flat(0).count())),
    whole("OR", 1..=MANY, |a| truth(true_count(a)? > 0)),
    whole("XOR", 1..=MANY, |a| truth(true_count(a)? % 2 == 1)),
    each("NOT", 1..=1, |a| truth(!a.value(0)?.truth()?)),
    each("TRUE", 0..=0, |_| truth(true)),
    each("FALSE", 0..=0, |_| truth(false)),
    each("NA", 0..=0, |_| Err(Failure)),
    each("ISERROR", 1..=1, is_error),
    each("ISERR", 1..=1, is_error),
    each("ISNA", 1..=1, is_error),
    each("ISBLANK", 1..=1, |a| truth(matches!(a.value(0), Ok(Value::Blank)))),
    each("ISTEXT", 1..=1, |a| truth(matches!(a.value(0), Ok(Value::Text(_))))),
    each("ISNUMBER", 1..=1, |a| {
        truth(matches!(a.value(0), Ok(Value::Number(_) | Value::Shown(..))))
    }),
];

fn if_error<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    a.value(0).or(a.value(1))
}

fn is_error<'a>(a: &Arguments<'_, 'a>) -> Outcome<'a> {
    truth(a.value(0).is_err())
}

fn true_count(a: &Arguments<'_, '_>) -> Result<usize, Failure> {
    a.flat(0).map(|item| Ok(usize::from(item?.truth()?))).sum()
}

fn let_<'a>(machine: &Machine<'a>, arguments: &[Expression], names: Names<'_, 'a>) -> Outcome<'a> {
    let (body, bindings) = arguments.split_last().ok_or(Failure)?;
    let mut names = names;
    for binding in bindings.chunks(2) {
        let [Expression::Name(name), value] = binding else { return Err(Failure) };
        let scope = Scope { name, value: machine.value(value, names), outer: names };
        names = Some(machine.context.scratch.alloc(scope));
    }
    machine.value(body, names)
}

/// Calls a `LAMBDA` that is written out in place.
fn apply<'a>(
    machine: &Machine<'a>,
    lambda: &Expression,
    values: &[Outcome<'a>],
    names: Names<'_, 'a>,
) -> Outcome<'a> {
    let Expression::Call(Function { name: "LAMBDA", .. }, parts) = lambda else {
        return Err(Failure);
    };
    let (body, parameters) =
        parts.split_last().filter(|(_, it)| it.len() == values.len()).ok_or(Failure)?;
    let mut names = names;
    for (parameter, &value) in parameters.iter().zip(values) {
        let Expression::Name(name) = parameter else { return Err(Failure) };
        names = Some(machine.context.scratch.alloc(Scope { name, value, outer: names }));
    }
    machine.value(body, names)
}

fn map<'a>(machine: &Machine<'a>, arguments: &[Expression], names: Names<'_, 'a>) -> Outcome<'a> {
    let array = Arguments { machine, values: &[machine.value(&arguments[0], names)] };
    machine.array(array.flat(0).map(|item| apply(machine, &arguments[1], &[item], names)))
}

fn reduce<'a>(
    machine: &Machine<'a>,
    arguments: &[Expression],
    names: Names<'_, 'a>,
) -> Outcome<'a> {
    let array = Arguments { machine, values: &[machine.value(&arguments[1], names)] };
    let step = |total, item| apply(machine, &arguments[2], &[total, item], names);
    array.flat(0).fold(machine.value(&arguments[0], names), step)
}
