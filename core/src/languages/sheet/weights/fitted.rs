//! Written by the trainer: how far the corpus moves each weight from its prior.

pub(super) const SHIFTS: &[(&str, f32)] = &[];
