//! Takes out of a program what only the sorts of the search needed.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::primitives::Primitive;
use super::value::Type;
use crate::term::{Full, Term, TermId, Terms};

pub(super) struct Tidier<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) known: BTreeMap<(TermId, Type), TermId>,
}

impl Tidier<'_> {
    /// A plainer term that means the same as an argument of this type.
    pub(super) fn tidy(&mut self, term: TermId, wanted: Type) -> Result<TermId, Full> {
        if let Some(&known) = self.known.get(&(term, wanted)) {
            return Ok(known);
        }
        let tidied = match (self.terms.as_call(term), wanted) {
            (Some(("toindices", &[inner])), Type::Cells)
            | (Some(("initset", &[inner])), Type::Directions) => self.tidy(inner, wanted)?,
            (Some((name, arguments)), _) => match Primitive::named(name) {
                Some((_, primitive)) => self.call(primitive, arguments.to_vec(), wanted)?,
                None => term,
            },
            (None, _) => term,
        };
        self.known.insert((term, wanted), tidied);
        Ok(tidied)
    }

    fn call(
        &mut self,
        primitive: &Primitive,
        mut arguments: Vec<TermId>,
        wanted: Type,
    ) -> Result<TermId, Full> {
        let name = primitive.name();
        for (at, (argument, &(_, kind))) in
            arguments.iter_mut().zip(primitive.parameters).enumerate()
        {
            let ignores_colors = match name {
                "size" => true,
                "intersection" | "difference" => at == 1 || wanted == Type::Cells,
                "mapply" | "shift" => at == 0 && wanted == Type::Cells,
                _ => false,
            };
            *argument = self.tidy(*argument, if ignores_colors { Type::Cells } else { kind })?;
            if let (Type::Function, Term::List(&[function, item])) =
                (kind, self.terms.get(*argument))
                && self.terms.as_symbol(item) == Some("it")
            {
                *argument = function;
            }
        }
        match (name, &arguments[..]) {
            ("mapply", &[it, items]) if self.terms.as_symbol(it) == Some("it") => {
                self.terms.call("merge", &[items])
            }
            _ => self.terms.call(name, &arguments),
        }
    }
}
