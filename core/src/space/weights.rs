//! From costs to weights.

use alloc::vec::Vec;

/// The shares, summing to 1, of alternatives with these costs in nats. An infinite cost gets 0,
/// and only an infinite one.
pub(super) fn shares(costs: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<f32> = costs.collect();
    let least = shares.iter().copied().fold(f32::INFINITY, f32::min);
    for share in &mut shares {
        *share = if share.is_finite() { libm::expf((least - *share).max(-60.0)) } else { 0.0 };
    }
    let total = shares.iter().sum::<f32>().max(1.0);
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

/// The first of the greatest weights, unless all are 0.
pub(crate) fn heaviest(weights: &[f32]) -> Option<usize> {
    let most = weights.iter().copied().fold(0.0, f32::max);
    weights.iter().position(|&weight| weight == most && most > 0.0)
}
