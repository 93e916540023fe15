//! Which parts are on offer: few at first, and more each time that they spell nothing.
//!
//! Every prefix of a copied stretch is a part too, and following them all visits a state for each
//! character. So the early rounds offer only the parts that spell nearly the most.

/// The characters that an operator may write when an edit applies to its result.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Never,
    InEveryOutput,
    InAnyOutput,
}

#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// How many characters an example a part may fall short of the longest.
    pub(super) slack: usize,
    /// Whether an edit may apply to the result of an operator.
    pub(super) composed: bool,
    pub(super) written: Written,
    /// Whether an operator may give nothing on some of the examples.
    pub(super) gaps: bool,
    /// Whether to try what is nearly always another way to write a simpler part: edits that only
    /// shorten their text, and positions that wrap around twice.
    pub(super) thorough: bool,
}

const ANY: usize = usize::MAX;

const PLAIN: Reach =
    Reach { slack: 1, composed: false, written: Written::Never, gaps: false, thorough: false };
const COMPOSED: Reach = Reach { composed: true, ..PLAIN };
const WRITING: Reach = Reach { slack: 2, written: Written::InEveryOutput, ..COMPOSED };

/// Roughly in order of the time that they take.
const ROUNDS: [Reach; 10] = [
    PLAIN,
    COMPOSED,
    WRITING,
    Reach { slack: ANY, ..PLAIN },
    Reach { slack: ANY, ..COMPOSED },
    Reach { written: Written::InAnyOutput, ..WRITING },
    Reach { slack: ANY, ..WRITING },
    Reach { gaps: true, ..WRITING },
    Reach { slack: ANY, thorough: true, ..COMPOSED },
    Reach { slack: ANY, composed: true, written: Written::InAnyOutput, gaps: true, thorough: true },
];

/// The first round and those after it. Rows to fill call for the likeliest program, and not only
/// for one that fits, so they skip the narrowest.
pub(super) fn rounds(has_rows_to_fill: bool) -> (Reach, &'static [Reach]) {
    let first = if has_rows_to_fill { 2 } else { 0 };
    (ROUNDS[first], &ROUNDS[first + 1..])
}
