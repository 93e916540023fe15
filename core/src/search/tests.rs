use alloc::string::{String, ToString};

use super::*;
use crate::budget::Limits;
use crate::grammar::{Batch, Cells, Example, Toy};

const LIMITS: Limits = Limits { steps: 5_000_000, bytes: 32 << 20, programs: u64::MAX };

fn alone(strategy: Strategy) -> SearchOptions {
    SearchOptions { strategy, ..SearchOptions::default() }
}

/// The candidates for rows of one input, of which the first have `outputs`, cheapest first.
fn search(
    inputs: &[i64],
    outputs: &[i64],
    options: &SearchOptions,
    limits: Limits,
) -> (Vec<String>, Stop) {
    let column = |numbers: &mut dyn Iterator<Item = i64>| {
        let texts: Vec<_> = numbers.map(|number| number.to_string()).collect();
        Cells::collect(texts.iter().map(String::as_str)).unwrap()
    };
    let inputs = column(&mut inputs.iter().copied());
    let rows = Batch::new(inputs.len(), [inputs.column()]).unwrap();
    let outputs = column(&mut outputs.iter().copied());
    let example = |(row, output)| Example { row, output, confirmed: false };
    let examples: Vec<_> = outputs.iter().enumerate().map(example).collect();
    let task = Task {
        rows: &rows,
        examples: &examples,
        headers: &[],
        output_header: "",
        proposals: &[],
        fragments: &[],
        subgoals: &[],
    };
    let (mut terms, mut budget) = (Terms::default(), Budget::new(limits, None));
    let Found { mut candidates, stop, .. } =
        run(&Toy, task, options, &mut terms, &mut budget).unwrap();
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    (
        candidates.iter().map(|candidate| terms.display(candidate.program).to_string()).collect(),
        stop,
    )
}

/// The candidates for examples of a function that fit them all.
fn fits(inputs: &[i64], function: fn(i64) -> i64, options: &SearchOptions) -> Vec<String> {
    let outputs: Vec<_> = inputs.iter().map(|&x| function(x)).collect();
    let mut found = search(inputs, &outputs, options, LIMITS).0;
    found.retain(|program| inputs.iter().all(|&x| value(program, x) == Some(function(x))));
    found
}

fn value(program: &str, x: i64) -> Option<i64> {
    let (mut terms, mut text) = (Terms::default(), String::new());
    let (program, input) =
        (terms.read(program).unwrap(), Cells::collect([&*x.to_string()]).unwrap());
    let rows = Batch::new(1, [input.column()]).unwrap();
    Toy.compile(&terms, program).unwrap().run(rows.row(0), &bumpalo::Bump::new(), &mut text)?;
    text.parse().ok()
}

#[test]
fn rows_without_an_example_keep_rivals_apart() {
    let (found, _) = search(&[2, 5], &[4], &SearchOptions::default(), LIMITS);
    assert_eq!(found[..3], ["(+ x0 x0)", "(+ x0 2)", "(+ 2 2)"]);
    let (found, stop) = search(&[2], &[4], &SearchOptions::default(), LIMITS);
    assert_eq!((found.len(), stop), (1, Stop::Finished));
}

#[test]
fn a_narrow_beam_widens_until_it_succeeds() {
    let options = SearchOptions { beam_width: 1, ..alone(Strategy::Beam) };
    assert_eq!(value(&fits(&[3, 7, 12, -5], |x| x * x - x / 2, &options)[0], 100), Some(9950));
}

#[test]
fn an_example_that_refutes_the_keys_is_heeded() {
    let inputs = Vec::from_iter(0..200);
    for strategy in [Strategy::Auto, Strategy::Beam, Strategy::Genetic] {
        assert!(!fits(&inputs, |x| x / 2 * 2, &alone(strategy)).is_empty(), "{strategy:?}");
    }
    assert!(!fits(&inputs, |x| if x == 1 { 0 } else { x }, &alone(Strategy::Auto)).is_empty());
}

#[test]
fn the_genetic_search_repeats_itself_for_one_seed() {
    let found = |seed| {
        fits(
            &[3, 7, 12, -5],
            |x| x * x + x + 2,
            &SearchOptions { seed, ..alone(Strategy::Genetic) },
        )
    };
    let programs = [1, 1, 2, 3, 4].map(|seed| found(seed).remove(0));
    assert_eq!(programs[0], programs[1]);
    assert!(programs[2..].iter().any(|other| *other != programs[0]), "{programs:?}");
}

#[test]
fn working_back_reaches_further_than_the_beam() {
    let function = |x| (x * x + 1) * (x * x * x - 2) * (x + x + 1) + x;
    assert_eq!(
        value(&fits(&[3, 7, 12, -5], function, &alone(Strategy::Stepwise))[0], 20),
        Some(function(20))
    );
    assert!(fits(&[3, 7, 12, -5], function, &alone(Strategy::Beam)).is_empty());
}

#[test]
fn cases_take_as_few_branches_as_they_can() {
    let function = |x| if x < 0 { x * x * x + 1 } else { x * x - x / 2 };
    let program = &fits(&Vec::from_iter(-20..20), function, &SearchOptions::default())[0];
    assert_eq!(program.matches("if").count(), 1, "{program}");
    assert_eq!([-50, 50].map(|x| value(program, x)), [-50, 50].map(|x| Some(function(x))));
}

#[test]
fn a_program_that_misses_one_example_is_offered() {
    let (found, _) =
        search(&[3, 4, 5, 6, 7], &[9, 16, 25_252_521, 36, 49], &SearchOptions::default(), LIMITS);
    assert_eq!(found[0], "(* x0 x0)");
}

#[test]
fn each_limit_ends_a_hopeless_search() {
    let (inputs, outputs) = ([1, 1, 2], [987_654_321_987, -123_456_789_123, 555_555_555_557]);
    let stop = |limits| search(&inputs, &outputs, &SearchOptions::default(), limits).1;
    assert_eq!(stop(Limits { steps: 200_000, ..LIMITS }), Stop::Steps);
    assert_eq!(stop(Limits { bytes: 20_000, ..LIMITS }), Stop::Bytes);
    assert_eq!(stop(Limits { programs: 1000, ..LIMITS }), Stop::Programs);
}
