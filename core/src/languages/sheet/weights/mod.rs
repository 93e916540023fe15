//! The log-linear weights that rank programs.
//!
//! A weight is declared beside the code that uses it, with a prior cost in nats. The trainer's
//! table moves each prior by name, at compile time.

mod fitted;

/// What one feature of a program costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    #[cfg(feature = "training")]
    name: &'static str,
    #[cfg(feature = "training")]
    prior: f32,
    cost: f32,
}

impl Weight {
    pub(super) const fn new(name: &'static str, prior: f32) -> Self {
        let mut cost = prior;
        let mut table = fitted::SHIFTS;
        while let [(fitted, shift), rest @ ..] = table {
            if fitted.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
                cost += *shift;
            }
            table = rest;
        }
        Self {
            #[cfg(feature = "training")]
            name,
            #[cfg(feature = "training")]
            prior,
            cost,
        }
    }
}

/// Declares weights: `NAME = prior;`. Names are unique across the language.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $prior:expr;)*) => {
        $($(#[$doc])* const $name: $crate::languages::sheet::weights::Weight =
            $crate::languages::sheet::weights::Weight::new(stringify!($name), $prior);)*
    };
}
pub(super) use weights;

/// Reads weights. Outside training, each is a constant.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weights {
    /// The trainer's shift for the weight of a given name, in place of the table's.
    #[cfg(feature = "training")]
    pub(super) shift: Option<fn(&'static str) -> f32>,
}

impl Weights {
    #[inline]
    pub(super) fn of(self, weight: Weight) -> f32 {
        #[cfg(feature = "training")]
        if let Some(shift) = self.shift {
            return weight.prior + shift(weight.name);
        }
        weight.cost
    }
}
