//! Quantities as terms. `docs/quantities.md` lists the operators.

mod parse;
mod print;
mod typed;

use parse::{Parser, malformed};
use print::Printer;

use super::Epoch;

const EPOCHS: [(&str, Epoch); 3] =
    [("1900", Epoch::Year1900), ("1904", Epoch::Year1904), ("1899", Epoch::Year1899)];
