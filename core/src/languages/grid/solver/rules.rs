//! The part of the language that is searched, read from `grammar.txt` and fitted to a task.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::super::code::Code;
use super::Meaning;
use super::inverses::Inverse;
use crate::error::Error;
use crate::grammar::{Cost, Form, Grammar, Role};
use crate::languages::picture::{COLORS, Picture, Point};
use crate::term::{Term, TermId, Terms};

pub(super) const GRAMMAR: &str = include_str!("grammar.txt");

/// Each sort, and how many times fewer terms of it are kept. The first is that of a program.
pub(super) const SORTS: [(&str, usize); 18] = [
    ("Grid", 1),
    ("Cells", 1),
    ("Object", 1),
    ("Objects", 6),
    ("Sequence", 48),
    ("Color", 24),
    ("Integer", 24),
    ("Vector", 12),
    ("Shape", 24),
    ("Direction", 48),
    ("Directions", 48),
    ("Room", 48),
    ("$cells", 12),
    ("$object", 12),
    ("$vector", 24),
    ("$color", 48),
    ("$integer", 48),
    ("$boolean", 24),
];

/// Where the outputs have the shapes of the inputs, layers do the work, and few grids are needed.
const GRID_THINNING: usize = 6;

/// What the examples suggest.
#[derive(Default)]
pub(super) struct Constants {
    /// For each colour, how many inputs and how many outputs have it.
    colors: [[usize; 2]; COLORS],
    pub(super) output_shapes: Vec<Point>,
    changes_shape: bool,
}

impl Constants {
    pub(super) fn note(&mut self, input: Picture<'_>, output: Picture<'_>) {
        for (side, grid) in [input, output].into_iter().enumerate() {
            grid.planes().iter().for_each(|plane| self.colors[usize::from(plane.0)][side] += 1);
        }
        self.output_shapes.extend(output.frame().map(|frame| frame.shape()));
        self.changes_shape |= input.region() != output.region();
    }

    pub(super) fn keeps_shape(&self) -> bool {
        !self.changes_shape
    }

    /// The colours that occur, with their costs. One that is in every example is likelier to be
    /// meant for its own sake.
    fn colors(&self) -> impl Iterator<Item = (usize, Cost)> {
        let cost =
            |counts: &[usize; 2]| if counts.contains(&self.output_shapes.len()) { 6 } else { 10 };
        let colors = self.colors.iter().enumerate().filter(|(_, counts)| **counts != [0, 0]);
        colors.map(move |(color, counts)| (color, cost(counts)))
    }

    /// The shape of every output, if they have the same.
    fn output_shape(&self) -> Option<String> {
        let shape = self.output_shapes.first().filter(|_| self.changes_shape)?;
        let is_constant = self.output_shapes.iter().all(|it| it == shape);
        is_constant.then(|| format!("(astuple {} {})", shape.row, shape.column))
    }
}

/// The rules of `grammar.txt` for one sort: each is a cost and a form.
pub(super) fn section(sort: &str) -> impl Iterator<Item = (Cost, &'static str)> {
    let lines =
        GRAMMAR.lines().skip_while(move |line| line.strip_suffix(':') != Some(sort)).skip(1);
    let rule = |line: &'static str| {
        let (cost, form) = line.trim_start().split_once(' ')?;
        Some((cost.parse().ok()?, form))
    };
    lines.take_while(|line| !line.ends_with(':')).filter_map(rule)
}

/// The ways to read the input as a list of objects.
pub(super) fn readings(constants: &Constants) -> impl Iterator<Item = (Cost, String)> {
    let tiles = constants.output_shape().map(|shape| (10, format!("(tiles x0 {shape})")));
    section("Readings").map(|(cost, form)| (cost, form.into())).chain(tiles)
}

/// The integers that the size of an output may go by.
pub(super) fn measures(constants: &Constants) -> impl Iterator<Item = (Cost, String)> {
    let counts =
        constants.colors().map(|(color, cost)| (cost + 2, format!("(colorcount x0 {color})")));
    section("Measures").map(|(cost, form)| (cost, form.into())).chain(counts)
}

pub(super) struct Rules {
    pub(super) grammar: Grammar,
    pub(super) meanings: Vec<Meaning>,
    terms: Terms,
}

fn sort_named(name: &str) -> Option<usize> {
    SORTS.iter().position(|sort| sort.0 == name)
}

impl Rules {
    pub(super) fn new(constants: &Constants) -> Result<Self, Error> {
        let grammar = Grammar { is_sample: true, ..Grammar::default() };
        let mut rules = Self { grammar, meanings: Vec::new(), terms: Terms::default() };
        for (_, thinning) in SORTS {
            let sort = rules.grammar.add_sort(true);
            rules.grammar.sorts[sort].thinning = thinning;
        }
        for (color, cost) in constants.colors() {
            rules.add("Color", cost, &format!("{color}"))?;
        }
        if constants.keeps_shape() {
            rules.grammar.sorts[rules.grammar.start].thinning = GRID_THINNING;
        }
        for (sort, _) in SORTS {
            section(sort).try_for_each(|(cost, form)| rules.add(sort, cost, form))?;
        }
        Ok(rules)
    }

    pub(super) fn compile(&mut self, form: &str) -> Result<Code, Error> {
        let term = self.terms.read(form)?;
        Code::compile(&self.terms, term, &|name| sort_named(name).is_some())
    }

    /// Adds a rule. Its form may be followed by a role.
    pub(super) fn add(&mut self, sort: &str, cost: Cost, rule: &str) -> Result<(), Error> {
        let (form, role) = rule.split_once(" as ").unwrap_or((rule, ""));
        let (code, term) = (self.compile(form)?, self.terms.read(form)?);
        let (sort, form) = (sort_named(sort).unwrap_or_default(), self.form(term));
        let rule = self.grammar.add_rule(sort, form);
        rule.cost = cost;
        rule.role = match role {
            "overlay" => Role::Overlay,
            "intersection" => Role::Intersection,
            "difference" => Role::Difference,
            _ => Role::Plain,
        };
        let inverse = Inverse::of(&code).filter(|_| sort == self.grammar.start);
        self.meanings.push(Meaning { code, inverse });
        Ok(())
    }

    fn form(&self, term: TermId) -> Form {
        match self.terms.get(term) {
            Term::Symbol(name) => sort_named(name).map_or_else(|| Form::symbol(name), Form::Hole),
            Term::Text(text) => Form::Text(text.into()),
            Term::List(items) => Form::List(items.iter().map(|&item| self.form(item)).collect()),
        }
    }
}
