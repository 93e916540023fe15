//! What the arguments of a rule must be for it to give a certain grid.

use alloc::vec::Vec;

use super::super::code::{Code, Node};
use super::super::primitives::Primitive;
use super::super::value::{Grid, Parameter, Value};
use super::Solver;
use super::store::Id;
use crate::budget::{Budget, Stop};
use crate::grammar::{Inverses, RuleId, Want, Word};
use crate::languages::picture::{Point, Scratch};

/// Into how many equal parts a grid may be cut, of which a concatenation begins with the first.
const CUTS: [i32; 4] = [2, 3, 4, 5];

#[derive(Clone, Copy)]
pub(super) enum Inverse {
    /// This primitive, given the goal and any other argument, gives the first.
    By(&'static Primitive),
    /// The goal is cut across this axis.
    Cut(Point),
}

impl Inverse {
    /// For a rule that is one primitive on its holes.
    pub(super) fn of(code: &Code) -> Option<Self> {
        let Node::Call(call) = &code.nodes[code.root] else { return None };
        let is_hole = |&node: &usize| matches!(code.nodes[node], Node::Hole(_));
        let name = match call.arguments.iter().all(is_hole).then(|| call.primitive.name())? {
            "hconcat" => return Some(Self::Cut(Point::RIGHT)),
            "vconcat" => return Some(Self::Cut(Point::DOWN)),
            name @ ("hmirror" | "vmirror" | "dmirror" | "cmirror" | "rot180" | "switch") => name,
            "rot90" => "rot270",
            "rot270" => "rot90",
            "upscale" => "downscale",
            "pad" => "trim",
            _ => return None,
        };
        Primitive::named(name).map(|(_, primitive)| Self::By(primitive))
    }

    /// The unknown arguments in one alternative.
    fn arguments<'a>(
        self,
        alternative: usize,
        goal: Grid<'a>,
        known: &[Value<'a>],
        s: &Scratch<'a>,
    ) -> Option<[Option<Value<'a>>; 2]> {
        match self {
            Self::By(primitive) => {
                let others = known.iter().copied().take(primitive.parameters.len() - 1);
                let arguments = s.collect([goal.into()].into_iter().chain(others));
                Some([Some(primitive.call(arguments, s)?), None])
            }
            Self::Cut(axis) => {
                let shape = goal.shape();
                let length = shape.row * axis.row + shape.column * axis.column;
                let cut = Some(length / CUTS[alternative])
                    .filter(|it| it * CUTS[alternative] == length)?;
                let parts = [
                    (Point::ORIGIN, shape - axis * (length - cut)),
                    (axis * cut, shape - axis * cut),
                ];
                Some(parts.map(|(start, shape)| goal.part(start, shape, s).map(Value::from)))
            }
        }
    }
}

impl Inverses for Solver {
    fn ways(&self, rule: RuleId) -> &[u8] {
        let meaning = &self.meanings[rule as usize];
        let holes = meaning.code.nodes.iter().filter(|node| matches!(node, Node::Hole(_))).count();
        match meaning.inverse {
            None => &[],
            Some(Inverse::Cut(_)) => &[0],
            // Every argument but the first is known.
            Some(Inverse::By(_)) => &[0, 0b10, 0b110][holes - 1..holes],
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
        let Some(inverse) = self.meanings[rule as usize].inverse else { return Ok(()) };
        let alternatives = if matches!(inverse, Inverse::Cut(_)) { CUTS.len() } else { 1 };
        for alternative in 0..alternatives {
            let columns = self.evaluator.with_scratch(budget, |store, s, budget| {
                let mut columns = [Vec::new(), Vec::new()];
                for (row, want) in goal.iter().enumerate() {
                    let value = |word| store.value(Id::of(word), s);
                    let known = s.collect(known.iter().filter_map(|it| value(*it.get(row)?)));
                    let goal = want.word().and_then(value).and_then(Grid::of);
                    let Some(found) =
                        goal.and_then(|it| inverse.arguments(alternative, it, known, s))
                    else {
                        return Ok(Default::default());
                    };
                    for (column, argument) in columns.iter_mut().zip(found.into_iter().flatten()) {
                        column.push(Want::exactly(store.id(argument, budget)?.word()));
                    }
                }
                Ok(columns)
            })?;
            wanted.extend(columns.into_iter().flatten());
        }
        Ok(())
    }
}
