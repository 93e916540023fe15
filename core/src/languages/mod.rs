//! The languages, a cargo feature each.

#[cfg(feature = "arga")]
mod arga;
#[cfg(feature = "deepcoder")]
mod deepcoder;
#[cfg(feature = "grid")]
mod grid;
#[cfg(feature = "host")]
mod host;
#[cfg(any(feature = "grid", feature = "arga"))]
mod picture;
#[cfg(feature = "robustfill")]
mod robustfill;
#[cfg(feature = "sheet")]
mod sheet;
#[cfg(feature = "smt")]
mod smt;

#[cfg(feature = "arga")]
pub use arga::Arga;
#[cfg(feature = "deepcoder")]
pub use deepcoder::DeepCoder;
#[cfg(feature = "grid")]
pub use grid::Grid;
#[cfg(feature = "host")]
pub use host::*;
#[cfg(feature = "robustfill")]
pub use robustfill::RobustFill;
#[cfg(feature = "sheet")]
pub use sheet::*;
#[cfg(feature = "smt")]
pub use smt::Sygus;

use crate::error::{Error, ErrorKind};
use crate::grammar::AnyLanguage;
use crate::message::Message;
use crate::space::{Program, load};

impl Program {
    /// Reads what [`Program::save`] wrote.
    pub fn load(text: &str) -> Result<Self, Error> {
        load(text, AnyLanguage::named)
    }
}

impl AnyLanguage {
    /// The language of this name with its default settings, if this build has it.
    pub fn named(name: &str) -> Result<Self, Error> {
        match name {
            #[cfg(feature = "arga")]
            "arga" => Ok(Arga.into()),
            #[cfg(feature = "deepcoder")]
            "deepcoder" => Ok(DeepCoder::default().into()),
            #[cfg(feature = "grid")]
            "grid" => Ok(Grid.into()),
            #[cfg(feature = "robustfill")]
            "robustfill" => Ok(RobustFill.into()),
            #[cfg(feature = "sheet")]
            "sheet" => Ok(Sheet::default().into()),
            #[cfg(feature = "smt")]
            "smt" => Ok(smt::Smt::default().into()),
            _ => Err(Error::new(
                ErrorKind::Unsupported,
                Message::new("unknown-language", "this build has no language called `{}`")
                    .with(name),
            )),
        }
    }
}
