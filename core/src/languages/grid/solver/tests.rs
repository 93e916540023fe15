use alloc::string::{String, ToString};

use super::*;
use crate::grammar::{Example, Language, Sort, Tree};
use crate::languages::grid::value::Parameter;
use crate::search::steps::tests::output;
use crate::term::Terms;
use crate::{Batch, Cells, Grid, Limits};

/// Appends a random tree of a sort and gives its value, unless it would be deeper than `room`.
fn grow(
    (solver, grammar): (&mut Solver, &Grammar),
    (sort, room): (Sort, usize),
    rng: &mut fastrand::Rng,
    tree: &mut Tree,
) -> Option<Word> {
    let fits = |&&rule: &&RuleId| room > 0 || grammar.rule(rule).arguments.is_empty();
    let rule = *rng.choice(Vec::from_iter(grammar.sorts[sort].rules.iter().filter(fits)))?;
    tree.push(rule);
    let mut words = Vec::new();
    for &sort in &grammar.rule(rule).arguments {
        words.push(grow((solver, grammar), (sort, rng.usize(..room)), rng, tree)?);
    }
    let (arguments, mut value) = (Vec::from_iter(words.chunks(1)), [0]);
    let budget = &mut Budget::new(Limits::default(), None);
    solver.apply(rule, &[0], &arguments, &mut value, budget).unwrap();
    Some(value[0])
}

#[test]
fn the_search_and_the_interpreter_agree() {
    let grid = "[[1,1,0,0,5,0,0],[1,0,0,0,5,0,3],[0,0,2,0,5,0,0],[5,5,5,5,5,5,5],[0,4,4,0,5,0,0]]";
    let inputs = Cells::collect([grid]).unwrap();
    let task = Task {
        rows: &Batch::new(1, [inputs.column()]).unwrap(),
        examples: &[Example { row: 0, output: grid.into(), confirmed: false }],
        headers: &[],
        output_header: "",
        proposals: &[],
        fragments: &[],
        subgoals: &[],
    };
    let (mut solver, grammar, _) =
        Solver::new(task, &mut Budget::new(Limits::default(), None)).unwrap();
    let (rng, mut compared) = (&mut fastrand::Rng::with_seed(3), 0);
    for _ in 0..4000 {
        let (mut tree, mut terms, bump) = (Tree::new(), Terms::default(), Bump::new());
        let Some(word) = grow((&mut solver, &grammar), (grammar.start, 6), rng, &mut tree) else {
            continue;
        };
        let (mut text, s) = (String::new(), &Scratch::new(&bump));
        let value = solver.evaluator.store.value(Id::of(word), s).and_then(Picture::of);
        let searched = value.and_then(|it| it.write(&mut text)).map(|()| text);
        let term = grammar.term(&tree, &mut terms).unwrap();
        for term in [term, Grid.tidy(&mut terms, term)] {
            let program = terms.display(term).to_string();
            assert_eq!(output(&Grid, &program, &[grid]).unwrap(), searched, "{program}");
        }
        compared += usize::from(searched.is_some());
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn every_line_of_the_grammar_is_read() {
    let sections = rules::SORTS.iter().map(|sort| sort.0).chain(["Readings", "Measures"]);
    let lines = rules::GRAMMAR.lines().filter(|line| line.starts_with(' '));
    assert_eq!(sections.flat_map(rules::section).count(), lines.count());
}
