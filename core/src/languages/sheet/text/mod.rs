//! Operations on text, as plain functions that the interpreter and the finder both call.

mod bytes;
mod case;
mod class;
mod cut;
mod edit;
mod fold;
mod name;
mod normal;
mod pattern;
mod shape;
mod token;

pub(super) use bytes::append;
pub(super) use case::{Case, CaseMapping};
pub(super) use class::{Class, Scan, Sorts, is_token_edge, trim, units};
pub(super) use cut::{Cut, MAX_INDEX, Take};
pub(super) use edit::{Edit, MAX_SUBSTITUTIONS, Mask, Tidy, check_length, same_ignoring_case};
pub(super) use name::NamePart;
pub(super) use normal::{Depth, is_mark};
pub(super) use pattern::{Brackets, Pattern};
pub(super) use shape::Shape;
pub(super) use token::{MINUS_SIGNS, Token};

/// Declares a set of choices, each with its name in a program and its English in a description.
macro_rules! vocabulary {
    ($(#[$doc:meta])* $set:ident { $($(#[$note:meta])* $choice:ident $name:literal $english:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(in crate::languages::sheet) enum $set { $($(#[$note])* $choice,)* }

        impl $set {
            pub(in crate::languages::sheet) const ALL: &[Self] = &[$(Self::$choice),*];

            pub(in crate::languages::sheet) fn name(self) -> &'static str {
                match self { $(Self::$choice => $name,)* }
            }

            pub(in crate::languages::sheet) fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }

            pub(in crate::languages::sheet) fn phrase(self) -> crate::message::Message {
                crate::message::Message::new(self.name(), match self { $(Self::$choice => $english,)* })
            }
        }
    };
}
pub(super) use vocabulary;
