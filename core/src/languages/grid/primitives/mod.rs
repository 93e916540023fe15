//! The primitives. Each is declared once, and its comment is its entry in prompts and the manual.

use core::fmt;

use super::value::{Type, Value};
use crate::languages::picture::Scratch;

/// The most arguments of a primitive.
pub(super) const MAX_PARAMETERS: usize = 4;

pub(super) struct Primitive {
    identifier: &'static str,
    about: &'static str,
    pub(super) parameters: &'static [(&'static str, Type)],
    pub(super) result: Type,
    run: for<'a> fn(&[Value<'a>], &Scratch<'a>) -> Option<Value<'a>>,
}

/// Declares functions of a scratch arena `$s` and their own parameters, and a `TABLE` of them. A
/// body says with `?` that the primitive does not apply.
macro_rules! primitives {
    ($s:ident; $(
        $(#[doc = $about:literal])+
        fn $name:ident($($parameter:ident: $rust:ty),* $(,)?) -> $result:ty $body:block
    )*) => {
        $(pub(super) fn $name<'a>($s: &Scratch<'a>, $($parameter: $rust),*) -> Option<$result> {
            $s.charge(2);
            if $s.is_spent() {
                return None;
            }
            Some($body)
        })*

        pub(super) const TABLE: &[super::Primitive] = &[$({
            fn run<'a>(arguments: &[Value<'a>], s: &Scratch<'a>) -> Option<Value<'a>> {
                let &[$($parameter),*] = arguments else { return None };
                $name(s, $(Parameter::of($parameter)?),*).map(Value::from)
            }
            const fn declare<'a>(_: &'a ()) -> super::Primitive {
                super::Primitive {
                    identifier: stringify!($name),
                    about: concat!($($about),+),
                    parameters: &[$((stringify!($parameter), <$rust as Parameter<'a>>::TYPE)),*],
                    result: <$result as Parameter<'a>>::TYPE,
                    run,
                }
            }
            declare(&())
        }),*];
    };
}

mod copies;
mod grids;
mod lists;
mod measures;
mod motion;
mod numbers;
mod objects;
mod painting;
mod patterns;
mod scaling;
mod shapes;

/// The primitives by topic.
pub(super) const TOPICS: [(&str, &[Primitive]); 11] = [
    ("Numbers, vectors and truth", numbers::TABLE),
    ("Lists", lists::TABLE),
    ("Reading a grid as objects", objects::TABLE),
    ("Measures", measures::TABLE),
    ("Shapes", shapes::TABLE),
    ("Moving and turning", motion::TABLE),
    ("Copies", copies::TABLE),
    ("Painting", painting::TABLE),
    ("Cutting and joining grids", grids::TABLE),
    ("Scaling", scaling::TABLE),
    ("Patterns", patterns::TABLE),
];

impl Primitive {
    /// The primitive of this name, with a number that no other has.
    pub(super) fn named(name: &str) -> Option<(u32, &'static Self)> {
        (0..).zip(TOPICS.iter().flat_map(|topic| topic.1)).find(|(_, it)| it.name() == name)
    }

    pub(super) fn name(&self) -> &'static str {
        self.identifier.trim_start_matches("r#")
    }

    /// If it takes a function, the positions of the list and of the function.
    pub(super) fn mapping(&self) -> Option<[usize; 2]> {
        let position = |wanted| self.parameters.iter().position(|it| it.1 == wanted);
        Some([position(Type::List)?, position(Type::Function)?])
    }

    /// Its value, where it applies. In place of a function it takes a list of that one's results.
    pub(super) fn call<'a>(&self, arguments: &[Value<'a>], s: &Scratch<'a>) -> Option<Value<'a>> {
        (self.run)(arguments, s).filter(|value| value.is_within_limits() && !s.is_spent())
    }
}

impl fmt::Display for Primitive {
    /// Its signature and meaning, on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.parameters.is_empty() { ("", "") } else { ("(", ")") };
        write!(f, "`{open}{}", self.name())?;
        for (name, kind) in self.parameters {
            let is_evident = alloc::format!("{kind:?}").eq_ignore_ascii_case(name);
            if is_evident { write!(f, " {kind:?}") } else { write!(f, " {name}:{kind:?}") }?;
        }
        write!(f, "{close}` → {:?}.{}", self.result, self.about)
    }
}
