//! How proposals steer a search.

/// What a search takes from the proposals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuideMode {
    /// Their fragments, and which rule they use in which place.
    #[default]
    Context,
    /// Only how often they use each rule: a static prior, to compare with.
    Frequency,
    /// Nothing: they are not read, even if one fits.
    None,
}

/// The weight of each signal in the score of a rule, beside a floor of weight 1 that keeps every
/// rule within reach. 0 turns a signal off, as does any weight that is not a positive number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signals {
    /// Proposals use the rule in the same place.
    pub prefix: f32,
    /// The rule is, or builds, a fragment that proposals repeat.
    pub reuse: f32,
    /// The rule leads to a term of the size that proposals have there.
    pub size: f32,
}

impl Default for Signals {
    fn default() -> Self {
        Self { prefix: 1.0, reuse: 1.0, size: 1.0 }
    }
}

/// How proposals steer a search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GuideOptions {
    /// What is taken from them.
    pub mode: GuideMode,
    /// The weights of [`GuideMode::Context`].
    pub signals: Signals,
}
