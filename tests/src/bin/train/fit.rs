//! Finds the shifts that give most weight to the right programs, while keeping near the priors.

use crate::lesson::Lesson;
use crate::shifts::Shifts;

/// How far a weight is expected to lie from its prior, in nats.
const SPREAD: f32 = 0.35;
const STEPS: usize = 400;
/// The furthest that a weight moves in one step.
const STRIDE: f32 = 0.01;

/// Each rival's share of the weight.
fn shares(lesson: &Lesson, shifts: &Shifts) -> Vec<f32> {
    let moves: Vec<_> =
        lesson.origin.iter().map(|(name, from)| shifts.get(name).unwrap_or(&0.0) - from).collect();
    let rivals = lesson.rivals.iter();
    let costs: Vec<f32> = rivals
        .map(|it| it.cost + it.slopes.iter().zip(&moves).map(|(a, b)| a * b).sum::<f32>())
        .collect();
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    let total: f32 = costs.iter().map(|cost| (least - cost).exp()).sum();
    costs.iter().map(|cost| (least - cost).exp() / total).collect()
}

fn expected_credit(lesson: &Lesson, shares: &[f32]) -> f32 {
    lesson.rivals.iter().zip(shares).map(|(rival, share)| rival.credit * share).sum()
}

pub(crate) fn loss(lessons: &[Lesson], shifts: &Shifts) -> f32 {
    let loss = |lesson| -expected_credit(lesson, &shares(lesson, shifts)).ln();
    lessons.iter().map(loss).sum::<f32>() / lessons.len() as f32
}

pub(crate) fn fit(lessons: &[Lesson], mut shifts: Shifts) -> Shifts {
    for step in 0..STEPS {
        let mut gradient: Shifts =
            shifts.iter().map(|(&name, shift)| (name, shift / (SPREAD * SPREAD))).collect();
        for lesson in lessons {
            let shares = shares(lesson, &shifts);
            let credit = expected_credit(lesson, &shares);
            for (at, &(name, _)) in lesson.origin.iter().enumerate() {
                let rivals = lesson.rivals.iter().zip(&shares);
                let pull = rivals
                    .map(|(rival, share)| share * (rival.credit / credit - 1.0) * rival.slopes[at]);
                *gradient.entry(name).or_default() += pull.sum::<f32>();
            }
        }
        let stride = STRIDE * (1.0 - step as f32 / STEPS as f32);
        for (name, slope) in gradient {
            *shifts.entry(name).or_default() -= stride * slope.clamp(-1.0, 1.0);
        }
    }
    shifts
}
